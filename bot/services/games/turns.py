"""What a player can do on their turn. Refusal and IllegalPlay mean that nothing changed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.models.errors import Refusal
from bot.models.games.draft import Draft, DraftMove
from bot.models.games.draft_choices import with_express, with_move, with_steps
from bot.models.games.play_log import ChosenBy, LoggedPlay
from bot.models.games.stored_game import StoredGame
from bot.models.games.typed_play import read_typed
from bot.models.now import Now
from bot.models.refusals.games import GameRefusal
from bot.services.games import progress, timing
from bot.services.games.changes import changing_game, changing_games
from bot.services.games.meant_game import Asker, game_meant
from bot.services.services import Services
from bot.storage.database import Reader
from bot.storage.games import games
from engine import Game
from engine.position import Side, Step

# This soon after a player's own play, a tap or a command may be that play's, sent again.
_REPEATED_TAP_SECONDS, _REPEATED_COMMAND_SECONDS = 2, 10
_UNNOTICED_WAIT_SECONDS = 1


def require_in_progress(stored: StoredGame | None) -> StoredGame:
    """Return the game, or raise Refusal if there is none or it is over."""
    if stored is None:
        raise Refusal(GameRefusal.NO_GAME)
    if stored.outcome:
        raise Refusal(GameRefusal.GAME_OVER if stored.match.is_over else GameRefusal.MATCH_GOES_ON)
    return stored


def require_side(stored: StoredGame, player_id: int) -> Side:
    """Return the player's side, or raise Refusal for a spectator."""
    side = stored.match.side_of(player_id)
    if side is None:
        raise Refusal(GameRefusal.NOT_PLAYING)
    return side


async def require_own_turn(db: Reader, asker: Asker) -> StoredGame:
    """Return the game that the asker means, or raise Refusal unless they are to act in it."""
    stored = require_in_progress(await game_meant(db, asker))
    side = require_side(stored, asker.player_id)
    if not asker.is_up_to_date(stored):
        raise Refusal(GameRefusal.OUT_OF_DATE)
    if side in stored.autoplay_sides:
        raise Refusal(GameRefusal.COMPUTER_IS_PLAYING)
    if side is not stored.game.side:
        raise Refusal(GameRefusal.NOT_YOUR_TURN)
    return stored


async def type_play(services: Services, asker: Asker, text: str) -> StoredGame:
    """Make a typed play, or add part of one to the draft. The board follows on a new message."""
    async with changing_games(services, channel_id=asker.place.channel_id) as change:
        stored, now = await require_own_turn(change.tx, asker), change.now
        typed = read_typed(stored.game, stored.draft, text)
        last = _play_just_made(stored, now, within=_REPEATED_COMMAND_SECONDS)
        present = _acted(services, stored, now)
        if typed.is_final and not (last and last.notation == str(typed.turn.play)):
            new = progress.played(present, typed.turn, ChosenBy.PLAYER, now)
        else:
            new = progress.drafted(present, typed.draft, now)
        return await change.save(stored, progress.reposted(new, now))


async def take_steps(services: Services, asker: Asker, steps: tuple[Step, ...]) -> StoredGame:
    """Add a button's steps to the draft. With none, decline a takeover."""
    return await _add_to_draft(services, asker, partial(with_steps, steps=steps))


async def pick_move(services: Services, asker: Asker, move: DraftMove) -> StoredGame:
    """Add a menu's move to the draft."""
    return await _add_to_draft(services, asker, partial(with_move, move=move))


async def take_express(services: Services, asker: Asker) -> StoredGame:
    """Choose to play a double as 16 steps."""
    return await _add_to_draft(services, asker, with_express)


async def undo(services: Services, asker: Asker) -> StoredGame:
    """Take back the draft's last move."""

    def act(stored: StoredGame, now: Now) -> StoredGame:
        if not stored.draft:
            raise Refusal(GameRefusal.OUT_OF_DATE)
        return progress.drafted(stored, stored.draft.undone(), now)

    return await _on_own_turn(services, asker, act)


async def confirm(services: Services, asker: Asker) -> StoredGame:
    """Play the draft. An empty one declines a takeover."""

    def act(stored: StoredGame, now: Now) -> StoredGame:
        return progress.played(stored, stored.drafted_turn, ChosenBy.PLAYER, now)

    return await _on_own_turn(services, asker, act)


async def play_whole(
    services: Services, asker: Asker, move: DraftMove, *, takebacks: int = 0
) -> StoredGame:
    """Make a play that a hint gave after this many takebacks, in place of any draft."""

    def act(stored: StoredGame, now: Now) -> StoredGame:
        if stored.takebacks != takebacks:
            raise Refusal(GameRefusal.OUT_OF_DATE)
        return progress.played(stored, move.applied_to(stored.game.turn), ChosenBy.PLAYER, now)

    return await _on_own_turn(services, asker, act)


async def take_back(services: Services, asker: Asker) -> StoredGame:
    """Undo the asker's last play against the computer, and all that followed it."""
    async with changing_games(services, channel_id=asker.place.channel_id) as change:
        stored = await require_own_turn(change.tx, asker)
        if not stored.match.terms.is_against_computer or stored.is_opening:
            raise Refusal(GameRefusal.NOTHING_TO_TAKE_BACK)
        log = await games.log_of(change.tx, stored.id)
        present = progress.acted(stored, stored.game.side, change.now)
        return await change.save(stored, progress.taken_back(present, log, change.now))


async def repost_board(services: Services, stored_id: int, asker_id: int) -> None:
    """Bring a game down on a new message. If it was paused, the mover is called back to it."""
    async with changing_game(services, stored_id) as change:
        if (stored := await games.get(change.tx, stored_id)) is None:
            raise Refusal(GameRefusal.NO_GAME)
        side = stored.match.side_of(asker_id)
        new = progress.acted(stored, side, change.now) if side else stored
        repost: Callable[[StoredGame, Now], StoredGame] = progress.reposted
        if side is not stored.game.side and stored.is_refused:
            repost = progress.mover_pinged
        elif side is not stored.game.side and _take_doubt(services, stored):
            repost = timing.called_in_doubt
        await change.save(stored, repost(new, change.now))


async def note_presence(services: Services, stored_id: int, player_id: int) -> StoredGame:
    """Return a game in progress, and count looking at it as being at the table."""
    async with changing_game(services, stored_id) as change:
        stored = require_in_progress(await games.get(change.tx, stored_id))
        if side := stored.match.side_of(player_id):
            await change.save(stored, progress.acted(stored, side, change.now))
    return stored


async def _on_own_turn(
    services: Services, asker: Asker, act: Callable[[StoredGame, Now], StoredGame]
) -> StoredGame:
    async with changing_games(services, channel_id=asker.place.channel_id) as change:
        stored = await require_own_turn(change.tx, asker)
        return await change.save(stored, act(_acted(services, stored, change.now), change.now))


async def _add_to_draft(
    services: Services, asker: Asker, add: Callable[[Game, Draft], Draft]
) -> StoredGame:
    async with changing_games(services, channel_id=asker.place.channel_id) as change:
        stored, now = await require_own_turn(change.tx, asker), change.now
        draft = add(stored.game, stored.draft)
        new = _acted(services, stored, now)
        if draft != stored.draft:
            turn = draft.turn_in(stored.game)
            is_whole = draft.moves[-1].is_whole or not turn.can_go_on
            may_be_repeat = _play_just_made(stored, now, within=_REPEATED_TAP_SECONDS)
            if is_whole and not (stored.mover.preferences.confirm or may_be_repeat):
                new = progress.played(new, turn, ChosenBy.PLAYER, now)
            else:
                new = progress.drafted(new, draft, now)
        return await change.save(stored, new)


def _acted(services: Services, stored: StoredGame, now: Now) -> StoredGame:
    """Note that the mover is at the table, and give back the time that the bot kept them."""
    waited = services.arrivals.take_wait(stored.channel_id, stored.mover.id, now.clock_time)
    if waited > _UNNOTICED_WAIT_SECONDS:
        stored = replace(stored, clock=stored.clock.delayed(waited))
    return progress.acted(stored, stored.game.side, now)


def _take_doubt(services: Services, stored: StoredGame) -> bool:
    """True, once, for a turn from before the last start, in a channel that cannot be read."""
    known = services.unchecked_games.pop(stored.id, None) if stored.policy.is_reply_only else None
    return known is not None and known.play_count == stored.play_count


def _play_just_made(stored: StoredGame, now: Now, *, within: float) -> LoggedPlay | None:
    """The mover's last play, if it has led straight to this turn and they have not yet begun it."""
    side, told = stored.game.side, stored.plays_to_tell(stored.game.side)
    is_fresh = not stored.draft and stored.presence.has_acted(side, now.clock_time, within=within)
    chosen = [play for play in told if play.chosen_by is ChosenBy.PLAYER]
    return chosen[-1] if is_fresh and chosen and chosen[-1].game.side is side else None
