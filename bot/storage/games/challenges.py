"""Challenges. One is deleted when it is answered, or once its message says that it has expired."""

from dataclasses import replace

from bot.models.games.challenge import Challenge
from bot.models.place import NO_SERVER
from bot.storage import columns
from bot.storage.database import Reader, Row, Transaction, Writer

_AT_ERASURE = 0  # An erased person's challenges expire at this clock time, which is always past.
_SELECT = f"""
    SELECT *, {columns.select_settings("challenges")},
        {columns.select_player("challenges", "challenger")},
        {columns.select_player("challenges", "opponent")}
    FROM challenges"""


async def get(db: Reader, challenge_id: int) -> Challenge | None:
    """The challenge with this id, or None once it is closed."""
    row = await db.one(f"{_SELECT} WHERE id = ?", [challenge_id])
    return _challenge_from(row) if row else None


async def rematch_of(db: Reader, stored_id: int, now: float) -> Challenge | None:
    """The rematch that is on offer after this game, if any."""
    row = await db.one(f"{_SELECT} WHERE rematch_of = ? AND expires > ?", [stored_id, now])
    return _challenge_from(row) if row else None


async def expired_in(db: Reader, channel_id: int, now: float) -> Challenge | None:
    """One of the channel's challenges whose time is up, if there is any."""
    sql = f"{_SELECT} WHERE expires <= :now AND retry <= :now AND channel = :channel LIMIT 1"
    row = await db.one(sql, {"now": now, "channel": channel_id})
    return _challenge_from(row) if row else None


async def made_by(db: Reader, challenger_id: int, now: float) -> list[Challenge]:
    """The challenges that a player has made and that are still open, everywhere, oldest first."""
    sql = f"{_SELECT} WHERE challenger = ? AND +expires > ? ORDER BY id"
    return [_challenge_from(row) for row in await db.all(sql, [challenger_id, now])]


async def received_by(db: Reader, opponent_id: int, now: float) -> list[Challenge]:
    """The open challenges that name this player, everywhere, oldest first."""
    sql = f"{_SELECT} WHERE opponent = ? AND +expires > ? ORDER BY id"
    return [_challenge_from(row) for row in await db.all(sql, [opponent_id, now])]


async def open_to_anyone(db: Reader, server_id: int, now: float) -> list[Challenge]:
    """A server's challenges that name no opponent, oldest first."""
    sql = f"{_SELECT} WHERE server = ? AND opponent IS NULL AND +expires > ? ORDER BY id"
    return [_challenge_from(row) for row in await db.all(sql, [server_id, now])]


async def add(tx: Transaction, challenge: Challenge) -> Challenge:
    """Store a challenge, and return it with its id. A rematch replaces one that has expired."""
    if challenge.rematch_of:
        sql = "UPDATE challenges SET rematch_of = NULL WHERE rematch_of = ?"
        await tx.run(sql, [challenge.rematch_of])
    values = columns.place_values(challenge.place) | {
        "challenger": challenge.challenger.id,
        "opponent": challenge.opponent and challenge.opponent.id,
        "opponent_known_as": challenge.opponent.name if challenge.opponent else "",
        "terms": columns.as_json(challenge.terms),
        "in_thread": challenge.wants_thread,
        "opener": challenge.opener,
        "rematch_of": challenge.rematch_of,
        "expires": challenge.expires,
    }
    ((challenge_id,),) = await tx.all(columns.insert_sql("challenges", values), values)
    return replace(challenge, id=challenge_id)


async def save_message_id(db: Writer, challenge_id: int, message_id: int) -> None:
    """Remember which message to edit when the challenge closes with nobody tapping it."""
    await db.run("UPDATE challenges SET message = ? WHERE id = ?", [message_id, challenge_id])


async def remove(db: Writer, challenge_id: int) -> bool:
    """Delete a challenge. Returns False if it was gone already, or closed by an erasure."""
    sql = "DELETE FROM challenges WHERE id = ? AND expires != ? RETURNING id"
    return bool(await db.run(sql, [challenge_id, _AT_ERASURE]))


async def remove_expired(db: Writer, challenge: Challenge) -> None:
    """Delete a challenge whose message has been rewritten, unless an erasure has come since."""
    sql = "DELETE FROM challenges WHERE id = ? AND (expires != ? OR ?)"
    await db.run(sql, [challenge.id, _AT_ERASURE, challenge.expires == _AT_ERASURE])


async def postpone_expired(db: Writer, challenge_id: int, until: float) -> None:
    """Leave an expired challenge's message alone until this clock time."""
    await db.run("UPDATE challenges SET retry = ? WHERE id = ?", [until, challenge_id])


async def close_those_of(tx: Transaction, player_id: int) -> None:
    """Close the challenges from and to a person who is being erased.

    One in a server expires, so that its message is rewritten. Elsewhere no message can be.
    """
    theirs, values = "(challenger = :player OR opponent = :player)", {"player": player_id}
    await tx.run(f"DELETE FROM challenges WHERE {theirs} AND +server = {NO_SERVER}", values)
    expired = f"expires = {_AT_ERASURE}, opponent_known_as = ''"
    await tx.run(f"UPDATE challenges SET {expired} WHERE {theirs}", values)


def _challenge_from(row: Row) -> Challenge:
    # An opponent who has never used the bot is known only for as long as the challenge is open.
    opponent = columns.player_from(row, "opponent")
    opponent = replace(opponent, name=opponent.name or row["opponent_known_as"])
    return Challenge(
        place=columns.place_from(row),
        settings=columns.settings_from(row["settings"]),
        terms=columns.terms_from(row["terms"]),
        challenger=columns.player_from(row, "challenger"),
        opponent=opponent if row["opponent"] else None,
        wants_thread=bool(row["in_thread"]),
        opener=columns.side_from(row["opener"]),
        rematch_of=row["rematch_of"],
        expires=row["expires"],
        message_id=row["message"],
        id=row["id"],
    )
