import pytest

from rendering.lesson import render_pin
from rendering.themes import THEMES
from tests.rendering.looking import Wordy, amount, opened


@pytest.mark.parametrize("theme", THEMES)
def test_the_lesson_shows_a_step_then_the_pin(theme):
    picture = opened(render_pin(theme=theme))
    third = picture.width // 3
    step, pin = (picture.crop((left, 0, left + third, picture.height)) for left in (0, third))
    assert amount(step, THEMES[theme].played) > 500
    assert amount(step, THEMES[theme].pin) == 0
    assert amount(pin, THEMES[theme].pin) > 500


def test_longer_captions_get_more_lines():
    english, wordy = opened(render_pin()), opened(render_pin(words=Wordy()))
    assert wordy.width == english.width
    assert wordy.height > english.height
