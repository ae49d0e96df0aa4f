"""How a game moves on. Each function returns the next `StoredGame`, and stores nothing.

They are pure: the time and a new game's dice are passed in.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.models.games.agreed_finish import Suggestion
from bot.models.games.dice import Dice
from bot.models.games.draft import Draft
from bot.models.games.match import Match
from bot.models.games.no_shows import must_show_up
from bot.models.games.play_log import ChosenBy, LoggedPlay, after_last_choice
from bot.models.games.presence import PRESENT_SECONDS, WATCHING_SECONDS, Presence
from bot.models.games.stored_game import Ending, Outcome, StoredGame
from bot.models.games.turn_clock import LONGEST_SHORT_STOP, TurnClock
from bot.models.now import Now
from bot.models.player import Player
from bot.models.terms import Pace
from engine import Game, Result
from engine.outcomes import few_outcomes
from engine.position import Side
from engine.turn import Turn

# The scheduler sends a board that is still unseen this many seconds after its change.
RETRY_SECONDS = 10


def new_game(
    match: Match,
    dice: Dice,
    now: Now,
    *,
    presence: Presence,
    position: Game | None = None,
    clock: TurnClock = TurnClock(0),
) -> StoredGame:
    """The match's newest game, rolled up to the first choice. `clock` is the last game's."""
    side, dice = dice.choose_starter()
    stored = StoredGame(
        match=match,
        game_in_match=match.game_count,
        score_before=match.score,
        started_unix_time=now.unix_time,
        dice=dice,
        game=position or Game(match.terms.rules, side=side),
        start=position,
        clock=clock,
        presence=presence,
    )
    return _next_turn(stored, now)


def acted(stored: StoredGame, side: Side, now: Now) -> StoredGame:
    """Note that a player is at the table. This alone changes nothing that the channel sees."""
    clock = (
        stored.clock.ping_postponed(now.clock_time) if side is stored.game.side else stored.clock
    )
    return replace(stored, presence=stored.presence.after_action(side, now.clock_time), clock=clock)


def played(stored: StoredGame, turn: Turn, chosen_by: ChosenBy, now: Now) -> StoredGame:
    """Make the play, and go on until somebody has a choice. Raises IllegalPlay if more is owed."""
    if chosen_by is ChosenBy.PLAYER:
        side, suggestion = stored.game.side, stored.suggestion
        stored = replace(
            _read_by_mover(_answered(stored, now)),
            agreement=stored.agreement.after_play_by(side),
            suggestion=suggestion and suggestion.seen_by(side, stored.play_count),
        )
    return _next_turn(_logged(stored, turn, chosen_by), now)


def drafted(stored: StoredGame, draft: Draft, now: Now) -> StoredGame:
    """Change the draft, which is shown by editing the board."""
    return redrawn(replace(stored, draft=draft), now)


def taken_back(stored: StoredGame, log: list[LoggedPlay], now: Now) -> StoredGame:
    """Go back to before the last play that a person chose. The same rolls follow it again."""
    chosen = [index for index, play in enumerate(log) if play.chosen_by is ChosenBy.PLAYER]
    count = chosen[-1]
    later = [*(play.game for play in log[count + 1 :]), stored.game]
    rolls_used = stored.dice.rolls_used - sum(not game.takeover for game in later)
    stored = replace(
        stored,
        game=log[count].game,
        dice=replace(stored.dice, rolls_used=rolls_used),
        play_count=count,
        takebacks=stored.takebacks + 1,
        is_taken_back=True,
        recent_plays=tuple(log[chosen[-2] if len(chosen) > 1 else 0 : count]),
        draft=Draft(),
        suggestion=None,
    )
    return _turn_passed(stored, now)


def left_to_computer(stored: StoredGame, now: Now) -> StoredGame:
    """Let the computer make all the remaining plays of both sides."""
    agreement = replace(stored.agreement, offered_by=None, play_count=stored.play_count)
    stored = replace(stored, autoplay_sides=frozenset(Side), agreement=agreement, draft=Draft())
    return _turn_passed(stored, now)


def judged(stored: StoredGame, trailing: Side | None, now: Now) -> StoredGame:
    """Show or hide the suggestion to finish. A board that its mover may be tapping is left."""
    people = frozenset(side for side in Side if not stored.is_automatic(side))
    unseen = stored.suggestion.unseen if stored.suggestion else people
    is_there = stored.presence.has_acted(stored.game.side, now.clock_time, within=PRESENT_SECONDS)
    if is_there or not stored.policy.can_post or stored.is_refused:
        return replace(stored, suggestion=Suggestion(trailing, stored.play_count + 1, unseen))
    return redrawn(replace(stored, suggestion=Suggestion(trailing, stored.play_count, unseen)), now)


def reposted(stored: StoredGame, now: Now, *, pings: Iterable[Side] = ()) -> StoredGame:
    """Show the game on a new message. It also carries any ping that has not been sent yet."""
    unsent = stored.board.pings if stored.board.needs_new_message else frozenset()
    stored = redrawn(stored, now)
    board = replace(stored.board, repost_version=stored.version, pings=unsent | frozenset(pings))
    return replace(stored, board=board)


def mover_pinged(stored: StoredGame, now: Now) -> StoredGame:
    """Call the mover to a new board. It holds a reminder if their time is running out."""
    if stored.outcome:
        return reposted(stored, now)
    clock = stored.clock.pinged(stored.pace, now.clock_time)
    if not stored.policy.can_post:  # A direct message may follow, if they do not come.
        clock = replace(clock, ping_when_left=clock.left_at(now.clock_time) - WATCHING_SECONDS)
    both_may_forfeit = clock.reminders_given and must_show_up(stored)
    pings = Side if both_may_forfeit else [stored.game.side]
    return reposted(replace(stored, clock=clock), now, pings=pings)


def redrawn(stored: StoredGame, now: Now) -> StoredGame:
    """Make a new version of the game, which is shown by editing the board."""
    board, version = stored.board, stored.version + 1
    stored = _wait_reviewed(stored, now)
    if not stored.policy.has_channel:
        board = replace(board, shown_version=version)
    elif stored.policy.can_post:  # Elsewhere, the next tap is the only retry that there can be.
        board = replace(board, retry_at=now.clock_time + RETRY_SECONDS)
    return replace(stored, version=version, board=board)


def resigned(stored: StoredGame, loser: Side, now: Now, *, whole_match: bool = False) -> StoredGame:
    """Give up this game, and perhaps the rest of the match with it."""
    outcome = Outcome(Ending.RESIGNED, Result(loser.other, stored.stake(loser)), now.unix_time)
    return _ended(acted(stored, loser, now), outcome, now, ends_match=whole_match)


def lost_on_time(stored: StoredGame, now: Now) -> StoredGame:
    """The mover loses the game and the match. If the other never came, nobody wins."""
    loser = stored.game.side
    result = None if must_show_up(stored) else Result(loser.other, stored.stake(loser))
    outcome = Outcome(Ending.TIME, result, now.unix_time)
    return _ended(stored, outcome, now, ends_match=True)


def aborted(stored: StoredGame, by: Player | None, now: Now) -> StoredGame:
    """End the game and the match with no result."""
    if by and (side := stored.match.side_of(by.id)):
        stored = acted(stored, side, now)
    outcome = Outcome(Ending.ABORTED, None, now.unix_time, aborted_by=by)
    return _ended(stored, outcome, now, ends_match=True)


def clock_after_any_stop(stored: StoredGame, now: Now) -> TurnClock:
    """The game's clock. After a long stop, a live match is slow until both players are back."""
    is_live, clock = stored.match.terms.pace is Pace.LIVE, stored.clock
    # Where a win on time has to be claimed, the mover can come back long after their deadline.
    is_overdue = now.clock_time - (clock.deadline or now.clock_time) > LONGEST_SHORT_STOP
    if is_live and stored.has_clock and (is_overdue or clock.is_long_stopped(now.clock_time)):
        return replace(clock, awaited=frozenset(Side))
    return clock


def _answered(stored: StoredGame, now: Now) -> StoredGame:
    """Count a play towards making a match live again. Each side must answer the other promptly."""
    clock, side = clock_after_any_stop(_wait_reviewed(stored, now), now), stored.game.side
    if not clock.awaited:
        return stored
    if stored.match.terms.is_against_computer:
        awaited: frozenset[Side] = frozenset()
    elif _is_fresh(stored, side.other, now):
        awaited = clock.awaited - {side}
    else:
        awaited = frozenset(Side)
    return replace(stored, clock=replace(clock, awaited=awaited, stopped_at=None))


def _wait_reviewed(stored: StoredGame, now: Now) -> StoredGame:
    """Wait for both sides again, if the one who answered promptly may have left since."""
    clock = stored.clock
    if len(clock.awaited) != 1 or stored.outcome:
        return stored
    (answered,) = frozenset(Side) - clock.awaited
    if _is_fresh(stored, answered, now):
        return stored
    return replace(stored, clock=replace(clock, awaited=frozenset(Side)))


def _is_fresh(stored: StoredGame, waiting: Side, now: Now) -> bool:
    """True if the turn began under five minutes ago, and this side may still be watching it."""
    used = stored.pace.seconds - stored.clock.left_at(now.clock_time)
    if stored.clock.is_extended or used < 0:  # Each gift added a whole turn.
        used %= stored.pace.seconds
    return (
        stored.presence.has_acted(waiting, now.clock_time, within=Pace.LIVE.seconds)
        and used <= Pace.LIVE.seconds
        and not any(map(stored.away_until, Side))
    )


def _read_by_mover(stored: StoredGame) -> StoredGame:
    """Keep only the recent plays that the mover's opponent has yet to be told of."""
    other = stored.game.side.other
    is_person = stored.match.players[other.seat].is_person
    untold = after_last_choice(stored.recent_plays, other) if is_person else ()
    return replace(stored, recent_plays=untold)


def _next_turn(stored: StoredGame, now: Now) -> StoredGame:
    while not stored.game.result:
        game, dice = stored.dice.roll_if_due(stored.game)
        stored = replace(stored, game=game, dice=dice)
        turn = _forced_turn(stored)
        if turn is None:
            return _turn_passed(stored, now)
        stored = _logged(stored, turn, ChosenBy.NOBODY)
    outcome = Outcome(Ending.PLAYED, stored.game.result, now.unix_time)
    return _ended(stored, outcome, now, ends_match=False)


def _turn_passed(stored: StoredGame, now: Now) -> StoredGame:
    """Give the mover a whole turn, on a clock that starts once Discord has accepted their board."""
    stored = replace(stored, clock=clock_after_any_stop(stored, now))
    clock = stored.clock.renewed(stored.pace.seconds, now.clock_time)
    stored = replace(stored, clock=clock, board=replace(stored.board, pings=frozenset()))
    if stored.match.terms.is_against_computer or stored.awaits_computer:
        return redrawn(stored, now)
    side, clock = stored.game.side, replace(clock, ping_when_left=clock.left - WATCHING_SECONDS)
    is_there = stored.presence.has_acted(side, now.clock_time, within=PRESENT_SECONDS)
    if is_there and stored.policy.can_post:  # Elsewhere, no ping could follow later.
        return redrawn(replace(stored, clock=clock), now)
    return mover_pinged(stored, now)


def _forced_turn(stored: StoredGame) -> Turn | None:
    turn = stored.game.turn
    if not turn.can_go_on:
        return turn
    only = few_outcomes(turn, 1) if stored.mover.preferences.forced_plays else None
    return only[0] if only else None


def _logged(stored: StoredGame, turn: Turn, chosen_by: ChosenBy) -> StoredGame:
    logged = LoggedPlay.of(stored.game, turn, chosen_by)
    return replace(
        stored,
        game=stored.game.after(turn),
        play_count=stored.play_count + 1,
        is_taken_back=False,
        recent_plays=(*stored.recent_plays, logged),
        draft=Draft(),
    )


def _ended(stored: StoredGame, outcome: Outcome, now: Now, *, ends_match: bool) -> StoredGame:
    match = stored.match.after_game(outcome.result, is_last=ends_match)
    is_played_out = outcome.ending is Ending.PLAYED
    stored = replace(
        stored if is_played_out else _read_by_mover(stored),
        match=match,
        outcome=outcome,
        clock=clock_after_any_stop(stored, now).renewed(0, now.clock_time),
        draft=Draft(),
        board=replace(stored.board, pings=frozenset()),
    )
    # The winner starts a match's next game, and is called to that board instead.
    called_later = None if match.is_over else outcome.result and outcome.result.winner
    absent = [
        side
        for side in Side
        if match.players[side.seat].is_person
        and side is not called_later
        and not stored.presence.has_acted(side, now.clock_time, within=WATCHING_SECONDS)
    ]
    return (
        redrawn(stored, now)
        if is_played_out and not absent
        else reposted(stored, now, pings=absent)
    )
