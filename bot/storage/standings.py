"""Totals, rivalries and ratings. They are kept as games end, so a listing reads few rows.

A row of `seats` is one person's part in one finished game.
"""

from dataclasses import replace

from bot.models.player import Player
from bot.models.standings import PlayerStats, RatingChange, Skill, Totals, WinsAndLosses
from bot.models.stored_game import StoredGame
from bot.storage import columns, reviews
from bot.storage.database import Reader, Transaction
from engine.rules import Rules

_RIVALS_SHOWN, _RATINGS_CHARTED, _GRADES_SHOWN = 3, 100, 10


async def add_seat(
    tx: Transaction, stored: StoredGame, player_id: int, change: RatingChange | None
) -> None:
    """Put a finished game in a player's history, with what it did to their rating."""
    values = [player_id, stored.match.place.server_id, stored.id, stored.game.rules]
    await tx.run(
        "INSERT INTO seats (player, server, game, rules, rating, change) VALUES (?, ?, ?, ?, ?, ?)",
        [*values, *(change or (None, None))],
    )


async def rating_changes_in(db: Reader, stored_id: int) -> dict[int, RatingChange]:
    """What a game did to each rating, by player id. It is empty for an unrated game."""
    sql = "SELECT player, rating, change FROM seats WHERE game = ? AND rating IS NOT NULL"
    return {player_id: RatingChange(*rest) for player_id, *rest in await db.all(sql, [stored_id])}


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
        """INSERT INTO rivals VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        wins = wins + excluded.wins,
        losses = losses + excluded.losses,
        draws = draws + excluded.draws""",
        [player_id, server_id, opponent_id, *games],
    )


async def skills_of(db: Reader, player_id: int, server_id: int) -> dict[Rules, Skill]:
    """A player's skill at each rule set at which they are rated, the most played first."""
    rows = await db.all(
        """SELECT rules, mu, sigma, games FROM ratings WHERE player = ? AND server = ?
        ORDER BY games DESC""",
        [player_id, server_id],
    )
    return {Rules(rules): Skill(*skill) for rules, *skill in rows}


async def save_skill(
    tx: Transaction, player_id: int, server_id: int, *, rules: Rules, skill: Skill
) -> None:
    """Replace a player's skill at one rule set."""
    sql = "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)"
    await tx.run(sql, [player_id, server_id, rules, *skill])


async def leaders(
    db: Reader, server_id: int, rules: Rules, *, limit: int, offset: int
) -> list[tuple[Player, Skill]]:
    """A page of the server's rated players, best first."""
    rows = await db.all(
        """SELECT player, name, mu, sigma, games FROM ratings JOIN members USING (player, server)
        WHERE server = ? AND rules = ? ORDER BY mu DESC, player LIMIT ? OFFSET ?""",
        [server_id, rules, limit, offset],
    )
    return [(Player(player_id, name), Skill(*skill)) for player_id, name, *skill in rows]


async def stats_of(db: Reader, player: Player, server_id: int, *, asker_id: int) -> PlayerStats:
    """Gather a player's statistics. Their rivals include the asker, if the two have played."""
    skills = await skills_of(db, player.id, server_id)
    recent = await db.all(
        """SELECT rating, change FROM seats INDEXED BY seats_rated
        WHERE player = ? AND server = ? AND rules = ? AND rating IS NOT NULL
        ORDER BY game DESC LIMIT ?""",
        [player.id, server_id, next(iter(skills), None), _RATINGS_CHARTED],
    )
    return PlayerStats(
        player=player,
        totals=await totals_of(db, player.id, server_id),
        skills=skills,
        rivals=await _rivals_of(db, player.id, server_id, asker_id),
        recent_ratings=[RatingChange(*row) for row in reversed(recent)],
        recent_errors=await reviews.recent_errors(db, player.id, server_id, limit=_GRADES_SHOWN),
    )


async def _rivals_of(
    db: Reader, player_id: int, server_id: int, asker_id: int
) -> list[tuple[Player, WinsAndLosses]]:
    select = """SELECT opponent, wins, losses, draws,
        (SELECT name FROM members WHERE player = opponent AND server = rivals.server)
        FROM rivals WHERE player = ? AND server = ?"""
    rows = await db.all(f"{select} AND opponent = ?", [player_id, server_id, asker_id])
    most_played = f"{select} ORDER BY wins + losses + draws DESC LIMIT ?"
    rows += await db.all(most_played, [player_id, server_id, _RIVALS_SHOWN])
    rivals = {Player(rival_id, name or ""): WinsAndLosses(*rest) for rival_id, *rest, name in rows}
    return list(rivals.items())
