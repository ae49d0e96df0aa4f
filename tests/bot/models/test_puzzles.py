import pytest

from bot.models.learning.puzzles import PuzzleProgress, end_of, number_on, puzzle_numbered
from bot.models.terms import DAY, HOUR


def test_the_puzzle_changes_at_midnight_utc():
    assert end_of(7) % 86400 == 0
    assert (number_on(end_of(7) - 1), number_on(end_of(7))) == (7, 8)


def test_a_late_answer_to_an_old_puzzle_leaves_the_streak_alone():
    progress = PuzzleProgress(last_answered=9, streak=4)
    now = end_of(9) + HOUR
    assert progress.after_daily(8, now, is_solved=False) == progress
    assert progress.after_daily(10, now, is_solved=False).streak_at(now) == 0
    assert progress.after_daily(10, now + 5 * DAY, is_solved=True).streak_at(now + DAY) == 5


def streak_after(hours, offset):
    """The streak of somebody who solves at these hours from a midnight of their own zone."""
    progress = PuzzleProgress()
    for hour in hours:
        now = end_of(7) + (hour - offset) * HOUR
        progress = progress.after_daily(number_on(now), now, is_solved=True)
    return progress.streak_at(now)


def test_a_streak_survives_a_drift_across_midnight_utc():
    assert streak_after([12, 24 + 12, 48 + 18], offset=-8) == 3


@pytest.mark.parametrize("offset", [-11, -8, 0, 2, 5.5, 14])
def test_only_a_missed_day_ends_a_streak_in_any_zone(offset):
    assert streak_after([0.1, 24 + 23.9], offset) == 2
    assert streak_after([12, 48 + 12], offset) == 1


def test_an_extra_puzzle_is_never_todays():
    progress, today = PuzzleProgress(), 50
    for _ in range(2000):
        progress = PuzzleProgress(last_extra=progress.next_extra(today))
        assert puzzle_numbered(progress.last_extra) != puzzle_numbered(today)


def test_a_puzzle_that_is_opened_just_in_time_keeps_the_streak():
    seen = end_of(9) + 2 * 3600
    opened = seen + 2 * DAY - 120
    progress = PuzzleProgress(last_answered=10, streak=2, last_seen=seen).after_opening(opened)
    assert progress.after_daily(12, opened + 240, is_solved=True).streak == 3


def test_a_puzzle_that_was_left_open_does_not_bridge_a_later_failure():
    now = end_of(9) - 1
    progress = PuzzleProgress(7, 3).after_daily(9, now, is_solved=False)
    progress = progress.after_daily(8, now, is_solved=True)
    assert progress.streak_at(now) == 0
    assert progress.after_daily(10, now + DAY, is_solved=True).streak_at(now + DAY) == 1
