"""Erasing a player, or a whole server."""

from bot.models.player import FORGOTTEN
from bot.models.standings import WinsAndLosses
from bot.storage import matches, standings
from bot.storage.database import Database, Transaction

# A large server is erased in several transactions, so that turns never wait long.
_MATCHES_AT_A_TIME = 100
_PLAYERS_OWN = (
    "seats",
    "rivals",
    "ratings",
    "members",
    "preferences",
    "exercises",
    "puzzle_progress",
)


async def erase_player(tx: Transaction, player_id: int) -> None:
    """Erase a player everywhere. Their opponents keep their games, with nobody in that seat."""
    values = {"player": player_id, "nobody": FORGOTTEN}
    finished = "SELECT match_id FROM seats JOIN games ON id = game WHERE player = :player"
    theirs = f"id IN ({finished} UNION ALL {matches.IDS_IN_PROGRESS})"
    # A direct message's id would point to them, so its matches go altogether.
    await tx.run(f"DELETE FROM matches WHERE {theirs} AND +server = 0", values)
    await tx.run(
        f"""UPDATE matches SET
            white = iif(white = :player, :nobody, white),
            black = iif(black = :player, :nobody, black)
        WHERE {theirs}""",
        values,
    )
    await tx.run("UPDATE games SET aborted_by = :nobody WHERE aborted_by = :player", values)
    rivalries = await tx.run(
        """DELETE FROM rivals WHERE (player, server, opponent) IN
        (SELECT opponent, server, player FROM rivals WHERE player = :player) RETURNING *""",
        values,
    )
    for rival_id, server_id, _, *counts in rivalries:
        await standings.add_to_rivalry(
            tx, rival_id, server_id, opponent_id=FORGOTTEN, games=WinsAndLosses(*counts)
        )
    for table in _PLAYERS_OWN:
        await tx.run(f"DELETE FROM {table} WHERE player = :player", values)
    await tx.run("DELETE FROM challenges WHERE :player IN (challenger, opponent)", values)


async def erase_some_of_server(tx: Transaction, server_id: int) -> bool:
    """Erase one batch of a server's data. Returns True once all of it is gone."""
    batch = "SELECT id FROM matches WHERE server = ? LIMIT ?"
    delete = f"DELETE FROM matches WHERE id IN ({batch}) RETURNING id"
    if await tx.run(delete, [server_id, _MATCHES_AT_A_TIME]):
        return False
    members = "SELECT player, server FROM members WHERE server = ?"
    await tx.run(f"DELETE FROM rivals WHERE (player, server) IN ({members})", [server_id])
    for table in ("ratings", "members", "challenges", "servers"):
        await tx.run(f"DELETE FROM {table} WHERE server = ?", [server_id])
    return True


async def empty_write_ahead_log(db: Database) -> None:
    """Finish an erasure: deleted rows are overwritten in the database, but linger in its log."""
    await db.run("PRAGMA wal_checkpoint(TRUNCATE)")
