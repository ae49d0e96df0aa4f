"""Games and their logs.

A function that returns one game raises UnreadableGame if its row cannot be read. One that returns
a list leaves such a game out.
"""

import logging
from collections.abc import AsyncIterator, Iterable
from dataclasses import replace

from bot.models.errors import UnreadableGame
from bot.models.games.play_log import ChosenBy, LoggedPlay
from bot.models.games.stored_game import StoredGame
from bot.models.place import NO_SERVER, Place
from bot.storage import columns
from bot.storage.database import Reader, Row, Transaction, Values
from bot.storage.games import game_rows, matches

log = logging.getLogger(__name__)

# Games that were moved to one channel can tie, and then the one that ends last is the newest.
_NEWEST_FIRST = "ORDER BY coalesce(moved_order, 2 * games.id) DESC, ended DESC NULLS FIRST"
IS_FIRST_IN_CHANNEL = """games.id = (SELECT id FROM games AS there
    WHERE there.channel = games.channel ORDER BY coalesce(moved_order, 2 * id) LIMIT 1)"""
_IS_PRACTICE = (
    f"match_id IN ({matches.IDS_IN_PROGRESS}) AND ended IS NULL AND place_kind = 'practice'"
)
_OWED = f"FROM games INDEXED BY games_unseen WHERE channel = ? AND {game_rows.OWED}"


async def get(db: Reader, stored_id: int) -> StoredGame | None:
    """The game with this id, finished or not."""
    return await _first(db, "games.id = ?", [stored_id])


async def with_ids(db: Reader, stored_ids: list[int]) -> list[StoredGame]:
    """These games, newest first."""
    where = f"games.id IN ({columns.placeholders(stored_ids)}) ORDER BY games.id DESC"
    return await _readable(db, where, stored_ids) if stored_ids else []


async def last_of_matches(db: Reader, match_ids: list[int]) -> list[StoredGame]:
    """The newest game of each of these matches."""
    where = f"match_id IN ({columns.placeholders(match_ids)}) AND game_in_match = game_count"
    return await _readable(db, where, match_ids) if match_ids else []


async def restored_among(db: Reader, match_ids: list[int]) -> set[int]:
    """Those of these matches that have a game whose dice may have been seen."""
    among = f"match_id IN ({columns.placeholders(match_ids)})"
    sql = f"SELECT match_id FROM games WHERE {among} AND is_restored"
    return {match_id for (match_id,) in await db.all(sql, match_ids)}


async def latest(db: Reader, channel_id: int) -> StoredGame | None:
    """The channel's game in progress, or else the last that it had."""
    return await _first(db, f"games.channel = ? {_NEWEST_FIRST} LIMIT 1", [channel_id])


async def latest_and_practice(
    db: Reader, channel_id: int, player_id: int
) -> tuple[StoredGame | None, list[StoredGame]]:
    """What `latest` and `practice_in_progress` give, in one query."""
    newest = f"SELECT id FROM games WHERE channel = :channel {_NEWEST_FIRST} LIMIT 1"
    practice = f"""SELECT games.id FROM games JOIN matches ON matches.id = match_id
        WHERE {_IS_PRACTICE}"""
    sql = f"{game_rows.SELECT} WHERE games.id IN (SELECT ({newest}) UNION ALL {practice})"
    rows = await db.all(sql, {"channel": channel_id, "player": player_id})
    here = [game_rows.game_from(row) for row in rows if row["channel"] == channel_id]
    return next(iter(here), None), _readable_of(row for row in rows if row["channel"] != channel_id)


async def place_of(db: Reader, stored_id: int) -> Place | None:
    """Where a game is played, or None if it has been erased."""
    sql = f"""SELECT games.channel, {matches.GAMES_PLACE}
        FROM games JOIN matches ON matches.id = match_id WHERE games.id = ?"""
    row = await db.one(sql, [stored_id])
    return columns.place_from(row) if row else None


async def oldest_owed_a_board(db: Reader, channel_id: int) -> StoredGame | None:
    """The first game in the channel with a version that the channel has not seen."""
    return await _first(db, f"games.id = (SELECT min(id) {_OWED})", [channel_id])


async def owed_a_board(db: Reader, channel_id: int) -> list[StoredGame]:
    """Every game in the channel with a version that the channel has not seen."""
    return await _readable(db, f"games.id IN (SELECT id {_OWED})", [channel_id])


async def paused_in(db: Reader, server_id: int) -> list[StoredGame]:
    """The server's games whose last board was refused, or that are hidden from their mover."""
    ids = f"""SELECT id FROM games INDEXED BY games_paused WHERE {game_rows.REFUSED}
        UNION SELECT id FROM games WHERE {game_rows.HIDDEN}"""
    found = await _readable(db, f"games.id IN ({ids}) AND +server = ?", [server_id])
    return [stored for stored in found if stored.is_paused]


async def in_progress(db: Reader, player_id: int) -> list[StoredGame]:
    """A player's unfinished games in all servers, oldest first."""
    where = f"match_id IN ({matches.IDS_IN_PROGRESS}) AND ended IS NULL ORDER BY games.id"
    return await _readable(db, where, {"player": player_id})


async def practice_in_progress(db: Reader, player_id: int) -> list[StoredGame]:
    """A player's unfinished practice games."""
    return await _readable(db, _IS_PRACTICE, {"player": player_id})


async def last_finished_practice(db: Reader, player_id: int) -> StoredGame | None:
    """The practice game that a player finished last."""
    own = f"SELECT game FROM seats WHERE player = ? AND seats.server = {NO_SERVER}"
    where = f"games.id IN ({own}) AND place_kind = 'practice' ORDER BY ended DESC, games.id DESC"
    return await _first(db, f"{where} LIMIT 1", [player_id])


async def places_in_play(db: Reader, server_id: int) -> dict[int, Place]:
    """Where each of a server's unfinished games is, by the game's id."""
    rows = await db.all(
        f"""SELECT games.id, games.channel, {matches.GAMES_PLACE}
        FROM matches JOIN games ON match_id = matches.id
        WHERE server = ? AND NOT is_over AND ended IS NULL""",
        [server_id],
    )
    return {row["id"]: columns.place_from(row) for row in rows}


async def are_any(db: Reader) -> bool:
    """True if the database holds a game, finished or not."""
    return bool(await db.one("SELECT 1 FROM games LIMIT 1"))


async def is_busy(db: Reader, channel_id: int) -> bool:
    """True if the channel has a game in progress, even one that cannot be read."""
    sql = "SELECT 1 FROM games WHERE channel = ? AND ended IS NULL AND channel != 0"
    return bool(await db.one(sql, [channel_id]))


async def finished_in(db: Reader, channel_id: int, *, limit: int) -> list[StoredGame]:
    """The channel's finished games, newest first."""
    where = f"games.channel = ? AND ended IS NOT NULL {_NEWEST_FIRST} LIMIT ?"
    return await _readable(db, where, [channel_id, limit])


async def results_in_server(db: Reader, server_id: int, *, limit: int) -> list[StoredGame]:
    """The games of a server's newest matches whose result counts, or may again, newest first."""
    newest = "SELECT id FROM matches WHERE server = ? ORDER BY id DESC LIMIT ?"
    where = f"match_id IN ({newest}) AND points IS NOT NULL AND (is_overruled OR NOT is_voided)"
    return await _readable(db, f"{where} ORDER BY ended DESC, games.id DESC", [server_id, limit])


async def finished_of_match(db: Reader, match_id: int) -> list[StoredGame]:
    """A match's finished games, in order."""
    return await _readable(db, "match_id = ? AND ended IS NOT NULL ORDER BY games.id", [match_id])


async def finished_by(
    db: Reader, player_id: int, server_id: int, *, limit: int, offset: int = 0
) -> list[StoredGame]:
    """A player's finished games in one server, and those in no server, the last to end first."""
    own = "SELECT end_order, game FROM seats WHERE player = :player AND server ="
    page = f"""{own} :server UNION {own} {NO_SERVER}
        ORDER BY end_order DESC, game DESC LIMIT :limit OFFSET :offset"""
    values = {"player": player_id, "server": server_id, "limit": limit, "offset": offset}
    ids = [stored_id for _, stored_id in await db.all(page, values)]
    return sorted(await with_ids(db, ids), key=lambda stored: ids.index(stored.id))


async def every_id(db: Reader) -> AsyncIterator[int]:
    """The ids of all games in order, read a batch at a time."""
    last = 0
    while rows := await db.all("SELECT id FROM games WHERE id > ? ORDER BY id LIMIT 1000", [last]):
        for (last,) in rows:
            yield last


async def log_of(db: Reader, stored_id: int) -> list[LoggedPlay]:
    """Every play of a game, in order."""
    sql = "SELECT before, play, chosen FROM plays WHERE game = ? ORDER BY number"
    rows = await db.all(sql, [stored_id])
    return [LoggedPlay(game_id, notation, ChosenBy(by)) for game_id, notation, by in rows]


async def add(tx: Transaction, stored: StoredGame) -> StoredGame:
    """Store a new game with any plays that it began with, and return it with its id."""
    values = game_rows.fixed_values(stored) | game_rows.changing_values(stored)
    ((stored_id,),) = await tx.all(columns.insert_sql("games", values), values)
    stored = replace(stored, id=stored_id)
    await _extend_log(tx, stored, stored.play_count)
    return stored


async def save(tx: Transaction, old: StoredGame, new: StoredGame) -> None:
    """Store a change, and keep the log in step. Raises GameChanged if `old` is out of date."""
    values = game_rows.changing_values(new)
    update = f"UPDATE games SET {columns.assignments(values)} WHERE id = :id AND version = :old"
    await tx.update_row(update, values | {"id": old.id, "old": old.version})
    if new.play_count < old.play_count:
        await tx.run("DELETE FROM plays WHERE game = ? AND number >= ?", [new.id, new.play_count])
    else:
        await _extend_log(tx, new, new.play_count - old.play_count)


async def move_if_paused(tx: Transaction, stored: StoredGame, place: Place) -> bool:
    """Move a paused game and its match to another place, which has none of its messages yet."""
    moved = await tx.run(
        f"""UPDATE games SET channel = :channel, message = NULL, challenge_message = NULL,
            is_opening_shown = FALSE, calls_both = TRUE, hidden_from = '',
            moved_order = 2 * (SELECT max(id) FROM games) + 1
        WHERE id = :id AND ended IS NULL AND ({game_rows.REFUSED} OR {game_rows.HIDDEN})
        RETURNING id""",
        {"channel": place.channel_id, "id": stored.id},
    )
    if moved:
        await tx.run(
            """UPDATE games SET (own_parent, own_private) =
                (SELECT parent, private FROM matches WHERE id = match_id)
            WHERE match_id = ? AND ended IS NOT NULL AND own_parent IS NULL""",
            [stored.match.id],
        )
        values = columns.place_values(place)
        update = f"UPDATE matches SET {columns.assignments(values)} WHERE id = :id"
        await tx.run(update, values | {"id": stored.match.id})
    return bool(moved)


async def set_voided(
    tx: Transaction, stored_id: int, *, is_voided: bool, is_overruled: bool
) -> None:
    """Store whether a finished game counts."""
    sql = "UPDATE games SET is_voided = ?, is_overruled = ? WHERE id = ?"
    await tx.run(sql, [is_voided, is_overruled, stored_id])


async def set_aside(tx: Transaction, stored_id: int, unix_time: int) -> None:
    """Free the channel of a game that cannot be read. Its position and log stay as they are."""
    aborted = await tx.run(
        """UPDATE games SET ended = ?, ending = 'aborted', deadline = NULL,
            next_clock_event = NULL, retry = NULL, shown = version
        WHERE id = ? AND ended IS NULL RETURNING match_id""",
        [unix_time, stored_id],
    )
    for (match_id,) in aborted:
        await tx.run("UPDATE matches SET is_over = TRUE WHERE id = ?", [match_id])
        # /forget-me finds a player's finished games by their seats.
        for side in ("white", "black"):
            await tx.run(
                f"""INSERT INTO seats (player, server, game, rules)
                SELECT {side}, server, ?, '' FROM matches WHERE id = ? AND {side} > 0
                ON CONFLICT DO NOTHING""",
                [stored_id, match_id],
            )


async def _extend_log(tx: Transaction, stored: StoredGame, count: int) -> None:
    new_plays = stored.recent_plays[len(stored.recent_plays) - count :]
    for number, play in enumerate(new_plays, stored.play_count - count):
        values = [stored.id, number, play.game_id, play.notation, play.chosen_by]
        await tx.run("INSERT INTO plays VALUES (?, ?, ?, ?, ?)", values)


async def _first(db: Reader, where: str, values: Values) -> StoredGame | None:
    row = await db.one(f"{game_rows.SELECT} WHERE {where}", values)
    return game_rows.game_from(row) if row else None


async def _readable(db: Reader, where: str, values: Values) -> list[StoredGame]:
    return _readable_of(await db.all(f"{game_rows.SELECT} WHERE {where}", values))


def _readable_of(rows: Iterable[Row]) -> list[StoredGame]:
    found = []
    for row in rows:
        try:
            found.append(game_rows.game_from(row))
        except UnreadableGame as error:
            log.error("Left out of a listing: %s", error)
    return found
