from bot.models.puzzles import PuzzleProgress, end_of, number_on, puzzle_numbered


def test_the_puzzle_changes_at_midnight_utc():
    assert end_of(7) % 86400 == 0
    assert (number_on(end_of(7) - 1), number_on(end_of(7))) == (7, 8)


def test_a_late_answer_to_an_old_puzzle_leaves_the_streak_alone():
    progress = PuzzleProgress(last_solved=9, streak=4)
    assert progress.after_daily(8, is_solved=False) == progress
    assert progress.after_daily(10, is_solved=False).streak_on(10) == 0
    assert progress.after_daily(10, is_solved=True).streak_on(11) == 5


def test_an_extra_puzzle_is_never_todays():
    progress, today = PuzzleProgress(), 50
    for _ in range(2000):
        progress = PuzzleProgress(last_extra=progress.next_extra(today))
        assert puzzle_numbered(progress.last_extra) != puzzle_numbered(today)
