-- What players and servers have chosen, as JSON objects. A missing key means the default.
BEGIN;

CREATE TABLE preferences (
    player  INTEGER PRIMARY KEY,
    choices TEXT NOT NULL
);

CREATE TABLE servers (
    server  INTEGER PRIMARY KEY,
    choices TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO servers (server) SELECT DISTINCT server FROM members WHERE server != 0;

PRAGMA user_version = 2;
COMMIT;
