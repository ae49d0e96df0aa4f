"""What delivery reports of each board. A player's clock starts and stops by these reports."""

from contextlib import suppress
from dataclasses import replace
from math import inf

from bot.models.errors import GameChanged
from bot.models.games.clock_reading import ClockState, read_clock
from bot.models.games.no_shows import is_yet_to_play
from bot.models.games.posted_board import OldBoard
from bot.models.games.stored_game import StoredGame
from bot.models.reach import Reach
from bot.services.games import progress, timing
from bot.services.games.transaction import game_transaction
from bot.services.services import Services
from bot.storage import schedule
from bot.storage.clubs import tournaments
from bot.storage.database import Reader
from bot.storage.games import games, old_boards
from engine.turn import Kind


async def needs_full_explanation(db: Reader, stored: StoredGame) -> bool:
    """True on a newcomer's first Express offer in this game, and on their first takeover."""
    game = stored.game
    if stored.outcome or not stored.mover.is_newcomer:
        return False
    if game.turn.kind not in (Kind.OFFER, Kind.TAKEOVER):
        return False
    earlier = (play.game for play in await games.log_of(db, stored.id))
    return not any(it.side is game.side and it.turn.kind is game.turn.kind for it in earlier)


async def risks_place(db: Reader, stored: StoredGame) -> bool:
    """True on a reminder to somebody who would be put out of a tournament as a no-show."""
    tournament_id = stored.match.tournament_id
    if tournament_id and stored.clock.reminders_given and is_yet_to_play(stored, stored.game.side):
        tournament = await tournaments.get(db, tournament_id)
        return tournament is not None and not tournament.is_slow_league
    return False


async def retry_interrupted(services: Services) -> set[int]:
    """After a start, owe every unseen board at once. Returns the ids of their games."""
    await schedule.make_retries_due(services.db)
    return set(await schedule.games_owed_a_board(services.db))


async def opening_accepted(services: Services, opened: StoredGame) -> None:
    """Store that the channel has the game's opening message."""
    async with game_transaction(services, channel_id=opened.channel_id) as change:
        if stored := await games.get(change.tx, opened.id):
            board = replace(stored.board, is_opening_shown=True)
            await change.save(stored, replace(stored, board=board))


async def board_accepted(
    services: Services,
    shown: StoredGame,
    message_id: int,
    *,
    reach: Reach = Reach.OPEN,
    replies_to_id: int | None = None,
) -> None:
    """Store that the channel has seen this version, and start the mover's clock.

    If the board is a new message, the one that it replaces is noted, to be tidied away.
    """
    while True:
        with suppress(GameChanged):  # Another process has changed the game just now.
            return await _note_board(services, shown, message_id, reach, replies_to_id)


async def _note_board(
    services: Services, shown: StoredGame, message_id: int, reach: Reach, replies_to_id: int | None
) -> None:
    async with game_transaction(services, channel_id=shown.channel_id) as change:
        stored, now = await games.get(change.tx, shown.id), change.now
        if stored is None:
            return  # It was erased meanwhile.
        old_id = stored.board.message_id if stored.policy.can_post else None
        if old_id and old_id != message_id:
            old = OldBoard(
                message_id=old_id,
                stored_id=stored.id,
                play_count=stored.board.shown_play_count,
                is_replied_to=old_id == replies_to_id,
            )
            await old_boards.add(change.tx, stored.channel_id, old)
            is_closed = reach is Reach.CLOSED
            await old_boards.set_postponed(change.tx, stored.channel_id, is_postponed=is_closed)
        board = replace(
            stored.board,
            message_id=message_id,
            shown_version=shown.version,
            shown_play_count=shown.play_count,
            retry_at=None if shown.version == stored.version else stored.board.retry_at,
        )
        new = replace(stored, board=board)
        state = read_clock(new, now).state
        is_same_turn = shown.play_count == stored.play_count
        if reach is Reach.CLOSED and not stored.outcome:
            # The bot can answer there, but cannot tell whether the mover sees that.
            new = replace(new, clock=stored.clock.given_back(now.clock_time))
            new = new if new.is_owed_a_board else timing.paused(new, now)
        elif is_same_turn and state in (ClockState.RUNNING, ClockState.UNSEEN):
            clock = stored.clock.started(now.clock_time)
            if state is ClockState.UNSEEN and _is_resumed(stored):
                clock = replace(clock, is_unreminded=reach is not Reach.OPEN)
            new = replace(new, clock=clock)
            # Time ran out while the channel was in doubt, and this board shows that it is open.
            is_waiting = services.arrivals.earliest(stored.channel_id, (stored.mover.id,)) < inf
            if stored.clock.deadline is None and not (stored.clock.left or is_waiting):
                new = progress.lost_on_time(new, now)
        await change.save(stored, new)


def _is_resumed(stored: StoredGame) -> bool:
    """True if a turn whose clock is to start has been stopped, and is not a new one."""
    board = stored.board
    was_shown = board.shown_version > 0 and board.shown_play_count == stored.play_count
    return was_shown or stored.clock.was_called


async def board_failed(
    services: Services, channel_id: int, reach: Reach, *, tried: StoredGame | None, since: float
) -> None:
    """Stop the clock as of the try's start. Try again soon, or pause if that cannot help."""
    async with game_transaction(services) as change:
        soon = change.now.clock_time + progress.RETRY_SECONDS
        for stored in await games.owed_a_board(change.tx, channel_id):
            if not stored.policy.can_post:
                continue
            # A game that changed during the try may have been resumed in a reopened channel.
            has_changed = tried and tried.id == stored.id and tried.version != stored.version
            will_retry = reach is Reach.UNKNOWN or (has_changed and not stored.is_refused)
            stop = stored.clock.given_back if reach is Reach.CLOSED else stored.clock.stopped
            board = replace(stored.board, retry_at=soon if will_retry else None)
            await change.save(stored, replace(stored, board=board, clock=stop(since)))
