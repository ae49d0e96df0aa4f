"""This season's ratings, and what each game did to them."""

from bot.models.clubs.leaderboard import score_of
from bot.models.clubs.rating_rules import RatedGame
from bot.models.clubs.standings import RatingChange, Skill
from bot.storage.database import Reader, Transaction
from engine.rules import Rules

SKILL = ", ".join(Skill._fields)
_RECENT = 100
_LAST_SEATS = """FROM seats INDEXED BY seats_rated
    WHERE player = :player AND seats.server = :server AND rules = :rules AND rating IS NOT NULL
    AND season = (SELECT season FROM servers WHERE servers.server = :server)
    ORDER BY end_order DESC, game DESC LIMIT :limit"""


async def season_of(db: Reader, server_id: int) -> int:
    """The number of the server's present season, counted from 1."""
    row = await db.one("SELECT season FROM servers WHERE server = ?", [server_id])
    return int(row["season"]) if row else 1


async def skills_of(db: Reader, player_id: int, server_id: int) -> dict[Rules, Skill]:
    """A player's skill at each rule set at which they are rated, the most played first."""
    sql = f"SELECT rules, {SKILL} FROM ratings WHERE player = ? AND server = ? ORDER BY games DESC"
    rows = await db.all(sql, [player_id, server_id])
    return {Rules(rules): Skill(*skill) for rules, *skill in rows}


async def of_entrants(
    db: Reader, tournament_id: int, server_id: int, rules: Rules
) -> dict[int, float]:
    """The estimate of each entrant who is rated, by player id."""
    sql = """SELECT player, mu FROM entrants JOIN ratings USING (player)
        WHERE tournament = ? AND server = ? AND rules = ?"""
    return {
        row["player"]: row["mu"] for row in await db.all(sql, [tournament_id, server_id, rules])
    }


async def save_skill(
    tx: Transaction, player_id: int, server_id: int, *, rules: Rules, skill: Skill
) -> None:
    """Replace a player's skill at one rule set. With no games behind it, they are unrated."""
    key = [player_id, server_id, rules]
    await tx.run("DELETE FROM ratings WHERE player = ? AND server = ? AND rules = ?", key)
    if skill.games:
        await tx.run(
            f"""INSERT INTO ratings (player, server, rules, score, {SKILL})
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            [*key, score_of(skill), *skill],
        )


async def changes_in(
    db: Reader, stored_id: int, *, is_voided: bool = False
) -> dict[int, RatingChange]:
    """What a game did to each rating, by player id. It is empty for an unrated game."""
    rating = "voided_rating" if is_voided else "rating"
    sql = f"""SELECT player, {rating}, change, mu_change, sigma_change, season FROM seats
        WHERE game = ? AND {rating} IS NOT NULL"""
    return {player_id: RatingChange(*rest) for player_id, *rest in await db.all(sql, [stored_id])}


async def set_counted(tx: Transaction, stored_id: int, *, is_counted: bool) -> None:
    """Take a game out of its players' rated games and trends, or put its rating back."""
    if is_counted:
        change = "rating = voided_rating, voided_rating = NULL"
    else:
        change = "voided_rating = rating, rating = NULL, decisions = NULL"
    await tx.run(f"UPDATE seats SET {change} WHERE game = ?", [stored_id])


async def recent_changes(
    db: Reader, player_id: int, server_id: int, rules: Rules
) -> list[RatingChange]:
    """What a player's last rated games of this season did, oldest first."""
    sql = f"SELECT rating, change, mu_change {_LAST_SEATS}"
    values = {"player": player_id, "server": server_id, "rules": rules, "limit": _RECENT}
    return [RatingChange(*row) for row in reversed(await db.all(sql, values))]


async def recent_games(
    db: Reader, player_id: int, server_id: int, rules: Rules, *, limit: int = _RECENT
) -> list[RatedGame]:
    """A player's last rated games of this season."""
    rows = await db.all(
        f"""SELECT CASE WHEN white = :player THEN black ELSE white END,
            CASE WHEN games.winner IS NULL THEN 0
                WHEN (games.winner = 'w') = (white = :player) THEN 1 ELSE -1 END
        FROM games JOIN matches ON matches.id = match_id
        WHERE games.id IN (SELECT game {_LAST_SEATS})""",
        {"player": player_id, "server": server_id, "rules": rules, "limit": limit},
    )
    return [RatedGame(*row) for row in rows]
