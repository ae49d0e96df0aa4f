"""Ways out for a game whose channel is closed: to another channel, or to an end with no result."""

from bot.models.errors import Refusal
from bot.models.games import timetable
from bot.models.games.posted_board import OldBoard
from bot.models.games.stored_game import StoredGame
from bot.models.place import Place
from bot.models.refusals.challenges import ChallengeRefusal
from bot.models.refusals.games import GameRefusal
from bot.services.games import progress, timing
from bot.services.games.changes import changing_games
from bot.services.games.turns import require_in_progress, require_side
from bot.services.services import Services
from bot.storage.clubs import tournaments
from bot.storage.database import Reader
from bot.storage.games import games, old_boards


async def require_paused(db: Reader, stored_id: int, server_id: int) -> StoredGame:
    """Return one of this server's paused games, or raise Refusal."""
    stored = await games.get(db, stored_id)
    is_here = stored and stored.policy.has_server and stored.match.place.server_id == server_id
    if not (stored and is_here and stored.is_paused and not stored.outcome):
        raise Refusal(GameRefusal.NOT_PAUSED)
    return stored


async def move(services: Services, stored_id: int, player_id: int, place: Place) -> None:
    """Carry a paused game on in another place, with a whole turn. Raises Refusal if it cannot."""
    async with changing_games(services) as change:
        old = await require_paused(change.tx, stored_id, place.server_id)
        require_side(old, player_id)
        tournament = await tournaments.get(change.tx, old.match.tournament_id or 0)
        if tournament and not tournament.is_over:
            raise Refusal(GameRefusal.TOURNAMENT_MOVES_IT)
        if await games.is_busy(change.tx, place.channel_id):
            raise Refusal(ChallengeRefusal.CHANNEL_BUSY)
        await games.move_if_paused(change.tx, old, place)
        if message_id := old.board.message_id:
            left = OldBoard(message_id=message_id, stored_id=old.id, play_count=old.play_count)
            await old_boards.add(change.tx, old.channel_id, left)
        moved = require_in_progress(await games.get(change.tx, stored_id))
        await change.save(moved, timing.with_a_whole_turn(moved, change.now))


async def end_if_left_too_long(services: Services, stored_id: int) -> None:
    """End a match with no result, once its game has been paused for as long as one may be."""
    async with changing_games(services) as change:
        stored = await games.get(change.tx, stored_id)
        if stored is None or stored.outcome or not stored.is_paused:
            return
        if (due := timetable.next_event(stored)) is None:
            await change.save(stored, stored)  # An earlier release timed its pause otherwise.
        elif due <= change.now.clock_time:
            await change.save(stored, progress.aborted(stored, None, change.now))
