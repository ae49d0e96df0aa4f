"""All that the loopback tests know of the schema. They reach it through `Room` and `Host`."""

import json
import sqlite3
from contextlib import closing, contextmanager
from typing import NamedTuple

from engine import Game

STAGED_SEED = bytes([1]) * 32  # A staged position has this, so that the rolls after it are known.


def query(path, sql, *values):
    with closing(_connect(path)) as connection:
        return connection.execute(sql, values).fetchall()


def _connect(path):
    connection = sqlite3.connect(path, timeout=20, isolation_level=None)
    connection.row_factory = sqlite3.Row
    return connection


class GameState(NamedTuple):
    """One stored game, in the players' terms."""

    number: int
    game_in_match: int
    player_ids: tuple[int, int]
    channel: int
    pace: str
    game_id: str
    draft: str
    play_count: int
    takebacks: int
    seed: bytes
    ending: str | None
    winner: str | None
    deadline: float | None
    time_left: float  # This is exact only while there is no deadline.
    version: int
    is_shown: bool
    board_id: int | None

    @property
    def game(self):
        return Game.from_text(self.game_id)


class DatabaseFile:
    def __init__(self, path):
        self.path, self._connection, self._is_kept_open = path, None, False

    @contextmanager
    def kept_open(self):
        """Use one connection while the bot runs. Tests poll, and opening one is most of a query."""
        self._is_kept_open = True
        try:
            yield
        finally:
            if self._connection:
                self._connection.close()
            self._connection, self._is_kept_open = None, False

    def sql(self, sql, *values):
        if not self._is_kept_open:
            return query(self.path, sql, *values)
        self._connection = self._connection or _connect(self.path)
        return self._connection.execute(sql, values).fetchall()

    def games(self, channel=None, *, limit=-1):
        """The games of one channel, or of all, newest first."""
        rows = self.sql(
            f"""SELECT games.*, white, black, terms FROM games JOIN matches ON matches.id = match_id
            WHERE {"games.channel = ?" if channel else "?"} ORDER BY games.id DESC LIMIT ?""",
            channel or True,
            limit,
        )
        return [
            GameState(
                number=row["id"],
                game_in_match=row["game_in_match"],
                player_ids=(row["white"], row["black"]),
                channel=row["channel"],
                pace=json.loads(row["terms"])["pace"],
                game_id=row["state"],
                draft=row["draft"],
                play_count=row["plays"],
                takebacks=row["takebacks"],
                seed=row["seed"],
                ending=row["ending"],
                winner=row["winner"],
                deadline=row["deadline"],
                time_left=row["time_left"],
                version=row["version"],
                is_shown=row["shown"] == row["version"],
                board_id=row["message"],
            )
            for row in rows
        ]

    def plays(self):
        """The Game ID before every logged play, and who chose it, by game and play number."""
        rows = self.sql("SELECT game, number, before, chosen FROM plays")
        return {(game, number): (before, chosen) for game, number, before, chosen in rows}

    def dump(self):
        """Every stored value, as text to search."""
        tables = self.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        return repr([tuple(row) for (name,) in tables for row in self.sql(f"SELECT * FROM {name}")])

    def wrong_totals(self):
        """Describe each stored total that differs from the games that it counts."""
        seat_side = "iif(player = white, 'w', 'b')"
        seats = "FROM seats JOIN games ON games.id = game JOIN matches ON matches.id = match_id"
        own_games = f"{seats} WHERE player = it.player AND seats.server = it.server"
        own_games += " AND place_kind != 'practice' AND NOT is_voided"
        season = "(SELECT season FROM servers WHERE server = it.server)"
        results = f"""(SELECT json_array(
            count(iif(games.winner = {seat_side}, 1, NULL)),
            count(iif(games.winner != {seat_side}, 1, NULL)),
            count(iif(games.winner IS NULL AND points = 0, 1, NULL))) {own_games})"""
        points = "(SELECT total(points) FROM games WHERE match_id = it.id AND winner = '{}')"
        checks = {
            "members": f"coalesce(json_extract(totals, '$.score'), '[0,0,0]') != {results}",
            "ratings": f"""games != (SELECT count(rating) {own_games}
                AND rules = it.rules AND season = {season})""",
            "rivals": f"""(SELECT json_array(sum(wins), sum(losses), sum(draws)) FROM rivals
                WHERE player = it.player AND server = it.server) != {results}""",
            "matches": f"""white_score != {points.format("w")}
                OR black_score != {points.format("b")}
                OR game_count != (SELECT count(*) FROM games WHERE match_id = it.id)
                OR is_over = (SELECT max(ended IS NULL) FROM games WHERE match_id = it.id)""",
        }
        return [
            f"{table}: {tuple(row)}"
            for table, is_wrong in checks.items()
            for row in self.sql(f"SELECT * FROM {table} AS it WHERE {is_wrong}")
        ]

    def set_position(self, number, game_id):
        update = "UPDATE games SET state = ?, draft = '', seed = ?, rolls = 0 WHERE id = ?"
        self.sql(update, game_id, STAGED_SEED, number)

    def set_position_unseen(self, number, game_id):
        """Leave a game as a kill does just after a play, before its board is sent."""
        self.sql(
            """UPDATE games SET state = ?, version = version + 1, repost_version = version + 1,
            deadline = NULL, next_clock_event = NULL, retry = 1e9 WHERE id = ?""",
            game_id,
            number,
        )

    def spoil_position(self, number):
        self.sql("UPDATE games SET state = 'nonsense' WHERE id = ?", number)

    def spoil_deadline(self, number):
        self.sql("UPDATE games SET deadline = 'soon' WHERE id = ?", number)

    def spoil_first_plays(self):
        self.sql("UPDATE plays SET play = '24/23' WHERE number = 0")

    def lose_the_log(self):
        self.sql("ALTER TABLE plays RENAME TO gone")

    def knows_challenge_message(self, message):
        return bool(self.sql("SELECT 1 FROM challenges WHERE message = ?", int(message["id"])))

    def forget_challenge_message(self, message):
        self.sql("UPDATE challenges SET message = NULL WHERE message = ?", int(message["id"]))

    def bring_tournament_forward(self, seconds):
        self.sql(
            "UPDATE tournaments SET starts = starts - ?, due = 0 WHERE stage = 'open'", seconds
        )

    def is_marked_removed(self, guild):
        return bool(self.sql("SELECT 1 FROM servers WHERE server = ? AND removed", guild))

    def age_removal(self, guild, days):
        self.sql("UPDATE servers SET removed = removed - ? WHERE server = ?", days * 86400, guild)

    def program_state(self, key):
        return next(iter(self.sql("SELECT value FROM program_state WHERE key = ?", key)), [None])[0]

    def age_clock(self, seconds):
        """Make it seem this much longer since the bot last confirmed its clock."""
        older = "json_set(value, '$.monotonic', json_extract(value, '$.monotonic') - ?)"
        self.sql(f"UPDATE program_state SET value = {older} WHERE key = 'clock'", seconds)

    def add_unknown_keys(self):
        """Store what a later version might: one more key in every JSON object."""
        columns = {"preferences": "choices", "servers": "choices", "matches": "terms"}
        for table, column in (columns | {"challenges": "terms", "members": "totals"}).items():
            self.sql(f"UPDATE {table} SET {column} = json_set({column}, '$.unknown', 1)")

    def add_unknown_values(self, player_id, guild):
        """Store a theme, a rule set and a pace that a later version might have."""
        self.sql(
            """UPDATE preferences SET choices = '{"theme":"new"}' WHERE player = ?""", player_id
        )
        self.sql(
            """UPDATE servers SET choices = '{"rules":"new","pace":"new"}' WHERE server = ?""",
            guild,
        )

    def redate(self, key, unix_time):
        """Change the date at which the program believes that it stored its clock or a login."""
        update = "UPDATE program_state SET value = json_set(value, '$.unix', ?) WHERE key = ?"
        self.sql(update, unix_time, key)

    def clear_games(self):
        """Leave nothing that could fall due when a later test moves the clock."""
        self.sql("DELETE FROM challenges")
        for table in ("old_boards", "announcements", "finished_threads"):
            self.sql(f"DELETE FROM {table}")
        self.sql("UPDATE tournaments SET due = NULL, stage = 'cancelled'")
        self.sql("UPDATE games SET next_clock_event = NULL, retry = NULL, shown = version")
