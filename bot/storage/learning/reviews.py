"""The computer's reviews. Each is kept, since it takes seconds to make."""

import json

from bot.models.learning.reviews import Errors
from bot.storage import columns
from bot.storage.database import Reader, Transaction, Writer
from engine import Play
from engine.ai.review import Mistake, Review
from engine.position import Side, Step


async def get(db: Reader, stored_id: int) -> Review | None:
    """A game's review, if it has one."""
    row = await db.one("SELECT findings FROM reviews WHERE game = ?", [stored_id])
    if row is None:
        return None
    found = json.loads(row["findings"])
    return Review(
        chances=tuple(found["chances"]),
        luck=tuple(found["luck"]),
        decisions=tuple(found["decisions"]),
        mistakes=tuple(
            Mistake(index, Side(side), _play_from(steps, pins), cost, game_cost)
            for index, side, steps, pins, cost, game_cost in found["mistakes"]
        ),
    )


async def add(tx: Transaction, stored_id: int, review: Review) -> None:
    """Keep a review, unless the game has one already or has been erased."""
    mistakes = [
        (it.index, it.side, it.better.steps, sorted(it.better.pins), it.cost, it.game_cost)
        for it in review.mistakes
    ]
    findings = {
        "chances": [round(chance, 4) for chance in review.chances],
        "luck": review.luck,
        "decisions": review.decisions,
        "mistakes": mistakes,
    }
    await tx.run(
        """INSERT INTO reviews (game, findings) SELECT id, ? FROM games WHERE id = ?
        ON CONFLICT (game) DO NOTHING""",
        [json.dumps(findings, separators=(",", ":")), stored_id],
    )


async def is_posted(db: Reader, stored_id: int) -> bool:
    """True if the game's channel has a summary that goes up to this game."""
    return bool(await db.one("SELECT 1 FROM reviews WHERE game = ? AND is_posted", [stored_id]))


async def set_posted(db: Writer, stored_id: int, *, is_posted: bool) -> bool:
    """Mark the summary as posted or not. Returns False if that is no change."""
    sql = "UPDATE reviews SET is_posted = :new WHERE game = :id AND is_posted != :new RETURNING 1"
    return bool(await db.run(sql, {"new": is_posted, "id": stored_id}))


async def save_errors(tx: Transaction, stored_id: int, player_id: int, errors: Errors) -> None:
    """Add a reviewed game to a player's trend."""
    sql = "UPDATE seats SET error_cost = ?, decisions = ? WHERE game = ? AND player = ?"
    await tx.run(sql, [*errors, stored_id, player_id])


async def recent_errors(db: Reader, player_id: int, *server_ids: int, limit: int) -> list[Errors]:
    """A player's last reviewed games in these servers, oldest first."""
    rows = await db.all(
        f"""SELECT error_cost, decisions FROM seats INDEXED BY seats_reviewed
        WHERE player = ? AND server IN ({columns.placeholders(server_ids)})
        AND decisions IS NOT NULL ORDER BY end_order DESC, game DESC LIMIT ?""",
        [player_id, *server_ids, limit],
    )
    return [Errors(*row) for row in reversed(rows)]


def _play_from(steps: list[list[int]], pins: list[int]) -> Play:
    return Play(tuple(Step(*step) for step in steps), frozenset(pins))
