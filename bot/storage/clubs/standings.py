"""Totals and rivalries. They are kept as games end, so a listing reads few rows.

A row of `seats` is one person's part in one finished game.
"""

from dataclasses import replace
from itertools import takewhile

from bot.models.clubs.standings import RatingChange, Totals, WinsAndLosses
from bot.models.games.stored_game import StoredGame
from bot.models.player import Player
from bot.models.player_stats import PlayerStats
from bot.storage import columns
from bot.storage.clubs import ratings, tournaments
from bot.storage.database import Reader, Transaction
from bot.storage.learning import reviews
from engine.rules import Rules

_RIVALS_SHOWN = _GRADES_SHOWN = 10
_LONGEST_STREAK = 1000


async def add_seat(
    tx: Transaction, stored: StoredGame, player_id: int, change: RatingChange | None
) -> None:
    """Put a finished game in a player's history, with what it did to their rating."""
    assert stored.outcome is not None
    seat = [player_id, stored.match.place.server_id]
    ((last,),) = await tx.all(
        "SELECT max(end_order) FROM seats WHERE player = ? AND server = ?", seat
    )
    # Several games can end in one second.
    end_order = max(1000 * stored.outcome.unix_time, (last or 0) + 1)
    await tx.run(
        """INSERT INTO seats
        (player, server, game, rules, end_order, rating, change, mu_change, sigma_change, season)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [*seat, stored.id, stored.game.rules, end_order, *(change or (None, None, None, None, 0))],
    )


async def count_streak(db: Reader, player_id: int, server_id: int) -> int:
    """A player's wins in a row, or their losses as a negative number, from the games themselves."""
    rows = await db.all(
        """SELECT games.winner, white = player AS is_white
        FROM seats JOIN games ON games.id = game JOIN matches ON matches.id = match_id
        WHERE player = ? AND seats.server = ? AND points IS NOT NULL AND NOT is_voided
        ORDER BY end_order DESC, game DESC LIMIT ?""",
        [player_id, server_id, _LONGEST_STREAK],
    )
    gains = [0 if not won else 1 if (won == "w") == bool(white) else -1 for won, white in rows]
    return sum(takewhile(lambda gain: gain == gains[0], gains))


async def totals_of(db: Reader, player_id: int, server_id: int) -> Totals:
    """A player's totals in a server, which are all 0 for a stranger."""
    sql = "SELECT totals FROM members WHERE player = ? AND server = ?"
    row = await db.one(sql, [player_id, server_id])
    totals = columns.from_json(Totals, row["totals"] if row else None)
    return replace(totals, score=WinsAndLosses(*totals.score), faces=tuple(totals.faces))


async def save_totals(tx: Transaction, player_id: int, server_id: int, totals: Totals) -> None:
    """Replace the totals of somebody who is stored as a member."""
    sql = "UPDATE members SET totals = ? WHERE player = ? AND server = ?"
    await tx.run(sql, [columns.as_json(totals), player_id, server_id])


async def add_to_rivalry(
    tx: Transaction, player_id: int, server_id: int, *, opponent_id: int, games: WinsAndLosses
) -> None:
    """Count games in one player's record against another. The other's record is not touched."""
    await tx.run(
        """INSERT INTO rivals VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (player, server, opponent) DO UPDATE SET
        wins = rivals.wins + excluded.wins,
        losses = rivals.losses + excluded.losses,
        draws = rivals.draws + excluded.draws""",
        [player_id, server_id, opponent_id, *games],
    )


async def rivalry_of(db: Reader, player_id: int, server_id: int, opponent_id: int) -> WinsAndLosses:
    """One player's record against another."""
    sql = "SELECT wins, losses, draws FROM rivals WHERE player = ? AND server = ? AND opponent = ?"
    return WinsAndLosses(*(await db.one(sql, [player_id, server_id, opponent_id]) or ()))


async def stats_of(db: Reader, player: Player, server_id: int) -> PlayerStats:
    """Gather a player's statistics."""
    skills = await ratings.skills_of(db, player.id, server_id)
    most_played = next(iter(skills), Rules.EXPRESS)
    return PlayerStats(
        player=player,
        totals=await totals_of(db, player.id, server_id),
        skills=skills,
        recent_ratings=await ratings.recent_changes(db, player.id, server_id, most_played),
        tournaments_won=await tournaments.count_won(db, player.id, server_id),
        recent_errors=await reviews.recent_errors(db, player.id, server_id, limit=_GRADES_SHOWN),
    )


async def rivals_of(
    db: Reader, player_id: int, server_id: int, *, only_id: int | None
) -> list[tuple[Player, WinsAndLosses]]:
    """A player's record against those whom they have played most, or against one opponent."""
    rows = await db.all(
        f"""SELECT opponent, name, username, wins, losses, draws
        FROM rivals
        LEFT JOIN members ON members.player = opponent AND members.server = rivals.server
        WHERE rivals.player = ? AND rivals.server = ? AND wins + losses + draws > 0
            {"AND opponent = ?" if only_id else "ORDER BY wins + losses + draws DESC LIMIT ?"}""",
        [player_id, server_id, only_id or _RIVALS_SHOWN],
    )
    return [(columns.member_from(row[0], row), WinsAndLosses(*[*row][3:])) for row in rows]
