import pytest

from bot.models.errors import Refusal
from bot.text.times import read_start

NOW = 1_798_761_600  # This is the start of 2027, in UTC.


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("in 2h", 2),
        ("1h30m", 1.5),
        ("In 1 day and 2 hours", 26),
        ("1,5 h", 1.5),
        ("σε 2 ώρες", 2),
        ("σε 3 μέρες", 72),
        ("2027-01-01 18:00", 18),
        ("2027-01-01 18:00 utc", 18),
        ("2027-01-01 18:00 +02:00", 16),
        (f"<t:{NOW + 7200}:F>", 2),
    ],
)
def test_a_start_is_read_as_people_type_it(text, hours):
    assert read_start(text, NOW) == NOW + hours * 3600


@pytest.mark.parametrize("text", ["", "soon", "2", "2 moons", "18:00", "0m", "91d", "2026-01-01"])
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal):
        read_start(text, NOW)
