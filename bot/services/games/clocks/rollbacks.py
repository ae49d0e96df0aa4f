"""Games that are known to have gone further than the database has them, as after a plain copy."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from bot.models.games.posted_board import OldBoard
from bot.models.games.turn_clock import MOST_TURNS_OF_TIME
from bot.services.games import timing
from bot.services.games.ratings import recount_ratings
from bot.services.games.transaction import game_transaction
from bot.services.services import Services
from bot.storage import schedule
from bot.storage.clubs import tournaments
from bot.storage.games import games, old_boards, outside_notes

log = logging.getLogger(__name__)


async def find_those_noted_outside(services: Services) -> None:
    """Find the games in progress that the `.ended` file says have ended or moved."""
    if services.erased_file:
        in_progress = await schedule.games_in_progress(services.db)
        noted = outside_notes.games_beyond(services.erased_file, in_progress)
        for stored in await games.with_ids(services.db, [stored_id for stored_id, _ in noted]):
            if version := noted.get(outside_notes.key_of(stored)):
                await note_ahead(services, stored.id, seen_version=version, are_dice_seen=True)


async def note_ahead(
    services: Services,
    stored_id: int,
    *,
    seen_version: int,
    are_dice_seen: bool,
    board_ids: Iterable[int] = (),
) -> None:
    """Owe a game a new board in place of these, and unrate it if later turns were seen."""
    if are_dice_seen:
        log.warning("Game %d is now unrated: it went further than the database has it", stored_id)
    async with game_transaction(services) as change:
        if (stored := await games.get(change.tx, stored_id)) is None:
            return
        if (
            are_dice_seen
            and stored.outcome
            and stored.changes_ratings
            and not stored.outcome.is_voided
        ):
            await recount_ratings(change.tx, stored, times=-1)
        # The lost versions are passed over, so that none of their buttons comes to count again.
        version, is_restored = (
            max(stored.version, seen_version),
            stored.is_restored or are_dice_seen,
        )
        seen = replace(stored, version=version, is_restored=is_restored)
        # A board that tells of no restore must not bring nearer a deadline that gifts had put off.
        turns = 1 if are_dice_seen else MOST_TURNS_OF_TIME
        await change.save(stored, timing.with_a_whole_turn(seen, change.now, turns=turns))
        for message_id in set(board_ids) - {stored.board.message_id}:
            old = OldBoard(message_id=message_id, stored_id=stored.id, play_count=stored.play_count)
            await old_boards.add(change.tx, stored.channel_id, old)
        if stored.match.tournament_id:
            await tournaments.set_due(change.tx, stored.match.tournament_id, 0)
