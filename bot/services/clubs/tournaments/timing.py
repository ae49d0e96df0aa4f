"""When a tournament's entrants are called, and when it may start. These functions are pure.

A live match gives five minutes, so nobody is held to a live start that they were not told of.
"""

from dataclasses import replace

from bot.models.clubs.tournament import CHECK_IN_SECONDS, Stage, Tournament
from bot.models.games.turn_clock import LONGEST_SHORT_STOP
from bot.models.now import Now
from bot.models.terms import DAY, HOUR, MINUTE

_LIVE_NOTICE, _SLOW_NOTICE = 30 * MINUTE, DAY
_LEAST_LIVE_NOTICE = 10 * MINUTE
_CHECK_IN_SLACK = MINUTE


def call_time(tournament: Tournament) -> int | None:
    """When the entrants are due their call, if they are. It is at least halfway to the start."""
    starts = tournament.starts
    if tournament.stage is not Stage.OPEN or not starts or tournament.called_for == starts:
        return None
    notice = _LIVE_NOTICE if tournament.is_live else _SLOW_NOTICE
    return starts - min(notice, (starts - tournament.opened) // 2)


def needs_notice(tournament: Tournament, unix_time: int) -> bool:
    """True for a live tournament whose entrants may have gone off since they joined."""
    starts = tournament.starts or 0
    is_called = tournament.called_for == starts > unix_time
    is_on_the_spot = max(unix_time, starts) - tournament.opened <= _LIVE_NOTICE and not is_called
    is_waiting = tournament.stage is Stage.OPEN and bool(tournament.entrants)
    return tournament.is_live and is_waiting and not is_on_the_spot


def moved_with_notice(tournament: Tournament, starts: int, unix_time: int) -> Tournament:
    """Give it another start, but bring it no nearer than its entrants can be called to."""
    if needs_notice(tournament, unix_time):
        earliest = unix_time + _LEAST_LIVE_NOTICE
        starts = max(starts, min(earliest, tournament.starts or earliest))
    return _moved(tournament, starts, unix_time)


def is_start_missed(waiting: Tournament, unix_time: int) -> bool:
    """True once it is too late to start with no more than a call."""
    return unix_time - (waiting.starts or unix_time) > (HOUR if waiting.is_live else DAY)


def kept_to_time(waiting: Tournament, unix_time: int, *, is_call_unsent: bool) -> Tournament:
    """Call the entrants when that is due. If the call or the start was missed, move the start."""
    if not waiting.starts:
        return waiting
    late, repeat = unix_time - waiting.starts, waiting.repeat
    if is_start_missed(waiting, unix_time):
        if repeat:
            date = repeat.first_start_after(max(unix_time + _LIVE_NOTICE, repeat.latest_date))
            return _moved(
                replace(waiting, repeat=replace(repeat, latest_date=date)), date, unix_time
            )
        return _moved(waiting, None, unix_time) if waiting.is_live else waiting
    is_call_late = call_time(waiting) is not None and late > -_LEAST_LIVE_NOTICE
    is_call_late |= is_call_unsent and late > -_LEAST_LIVE_NOTICE / 2
    if (is_call_late and needs_notice(waiting, unix_time)) or (
        waiting.is_live and late > LONGEST_SHORT_STOP
    ):
        return _moved(waiting, unix_time + _LEAST_LIVE_NOTICE, unix_time)
    return _called_if_due(waiting, unix_time) if late < 0 else waiting


def was_check_in_stopped(tournament: Tournament, now: Now, *, stuck_since: int | None) -> bool:
    """True if it has stood still for long, or its question has been stuck on its way for long."""
    ends = now.unix_time + (tournament.check_in_ends or 0) - now.clock_time
    stood_still = ends - (tournament.starts or 0) - CHECK_IN_SECONDS
    return max(stood_still, now.unix_time - (stuck_since or now.unix_time)) > _CHECK_IN_SLACK


def check_in_dropped(tournament: Tournament) -> Tournament:
    """Go back to before a check-in that some may have had no chance to answer."""
    entrants = tuple(replace(each, is_present=False) for each in tournament.entrants)
    return replace(tournament, stage=Stage.OPEN, entrants=entrants)


def _moved(tournament: Tournament, starts: int | None, unix_time: int) -> Tournament:
    """Give it another start. If that is near, announcing the move also calls the entrants."""
    soon = unix_time + (_LEAST_LIVE_NOTICE if tournament.is_live else _SLOW_NOTICE // 2)
    return _called_if_due(replace(tournament, starts=starts), soon)


def _called_if_due(tournament: Tournament, unix_time: int) -> Tournament:
    due = call_time(tournament)
    is_due = due is not None and due <= unix_time
    return replace(tournament, called_for=tournament.starts) if is_due else tournament
