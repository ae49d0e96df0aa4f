from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.models.errors import Refusal
from bot.text.clubs.times import moment_in_words, read_start
from bot.text.errors import explain
from bot.text.translations import ENGLISH, translations_for

ATHENS = ZoneInfo("Europe/Athens")
NOW = datetime(2026, 12, 30, 12, tzinfo=ATHENS).timestamp()  # This is a Wednesday.

READ = {
    "12-30 13:00": ["in an hour", "σε μία ώρα", "1h", "in 60 min", "1 ω"],
    "12-30 13:30": [
        "in 1h30",
        "1h30m",
        "1,5 h",
        "in an hour and a half",
        "in 1.5 hours",
        "σε 1 ώρα και 30 λεπτά",
    ],
    "12-30 12:30": ["in half an hour", "30m", "σε 30 λεπτά"],
    "12-30 18:00": [
        "18:00",
        "6pm",
        "6 p.m.",
        "Wednesday 18:00",
        "tonight 6pm",
        "30 Dec 18:00",
        "16:00 UTC",
        "σήμερα 18:00",
        "απόψε στις 6 μμ",
    ],
    "12-31 10:00": ["10:00", "tomorrow 10am", "10am tomorrow"],
    "12-31 12:00": ["tomorrow noon", "in 1 day", "tomorrow 12pm", "24h"],
    "12-31 14:00": ["In 1 day and 2 hours"],
    "12-31 19:00": ["tomorrow 7pm", "αύριο 19:00", "ΑΥΡΙΟ 19.00", "αύριο στις 7 μ.μ."],
    "01-01 18:00": ["μεθαύριο 18:00", "in 2 days at 18:00"],
    "01-02 12:00": ["σε 3 μέρες", "in 3 days", "3d"],
    "01-02 19:00": ["Saturday 19:00", "this sat at 7pm", "Sat @ 7pm", "το Σάββατο στις 7 μμ"],
    "01-06 12:00": ["1w", "in a week", "σε 1 εβδομάδα"],
    "01-16 09:00": ["2027-01-16 9:00"],
    "01-16 18:30": ["2027-01-16 18.30", "Jan 16th, 6:30 pm"],
    "01-16 18:00": [
        "2027-01-16 6pm",
        "2027-01-16 18:00 UTC+2",
        "2027-01-16 18:00 +02:00",
        "2027-01-16T16:00Z",
        "2027-01-16 11:00 -05:00",
        "2027-01-16 11:00 GMT-5",
        "2027-01-16 11:00-05:00",
        "16 Γενάρη 6μμ",
        "16-Jan-2027 6pm (Athens)",
        "16 Jan 18:00",
        "Sat 16 Jan 18:00",
        "16/01 18:00",
        "1/16/2027 18:00",
        "16.01.2027 18:00",
        "16 Ιανουαρίου 18:00",
        "16 Jan 16:00 Europe/London",
        "`<t:1800115200:F>`",
    ],
    "12-30 14:00": ["2 hours from now", "σε δύο ώρες", "σήμερα στις 2 το μεσημέρι"],
    "12-30 19:00": ["7pm Athens", "7pm EET", "19:00 ώρα Ελλάδας", "noon New York time", "6pm CET"],
    "12-30 21:30": ["tonight 9:30", "this evening at 9.30", "απόψε το βράδυ 9:30", "9:30 at night"],
    "12-31 00:00": ["midnight", "tonight at 12", "απόψε τα μεσάνυχτα", "24:00"],
    "12-31 01:00": ["tonight 1:00", "1am", "6pm in New York, USA"],
    "12-31 07:30": ["tomorrow 7:30", "tomorrow morning 7:30", "αύριο το πρωί στις 7:30"],
    "12-31 15:00": ["tomorrow afternoon 3:00", "tomorrow at 3 in the afternoon"],
    "12-31 19:30": ["tomorrow evening 7:30", "αύριο απόγευμα 7:30", "Thu, 31 Dec - 19:30"],
    "01-02 21:00": ["Σάββατο βράδυ 9:00", "Σάββατο στις 9 η ώρα το βράδυ"],
    "01-02 21:30": ["Saturday night 9:30"],
    "02-03 18:00": ["2027-02-03 18:00", "3 Feb 18:00"],
}
REFUSED = {
    "START_WORD_UNKNOWN": [
        "7pm AT",
        "soon",
        "2 moons",
        "January 18:00",
        "sat or sun 19:00",
        "in 1:30",
    ],
    "START_ON_OTHER_WEEKDAY": ["Fri 16 Jan 18:00", "tomorrow Sunday 7pm"],
    "START_WORD_CONFLICTS": [
        "tonight 4:30",
        "7am tonight",
        "morning 19:00",
        "tomorrow in 2 hours",
        "this 7pm",
    ],
    "START_MAY_BE_A_WAIT": ["1900 hrs", "0800 hours", "20h", "at 3 hours", "στις 20 ώρα"],
    "START_DOES_NOT_EXIST": ["00:30 pm", "25:00", "13am", "7:75", "31 Feb 18:00", "13/13 18:00"],
    "START_NEEDS_TIME": [
        *("", "2027-01-16 +02:00", "2027-01-16", "tomorrow", "tomorrow at 7", "03/04", "16 Jan"),
        *("tomorrow evening", "στις 16 το βράδυ"),
    ],
    "START_IS_RANGE": [
        *("18:00-20:00", "6-8pm", "tomorrow 6 to 8pm", "16-17 Jan 18:00", "10:00-11:00"),
        *("08:00-09:00", "Sat 22:00-02:00", "2027-01-16 08:00-09:00", "6 - 7 Jan evening"),
        *("16 18:00", "2027-01-16 22:00-01:00", "Sat 22:00 -01:00"),
    ],
    "START_DAY_UNCLEAR": [
        *("16.01", "03/02 18:00", "next Saturday 19:00", "sat sun 19:00"),
        *("the 8th 19:00", "tomorrow tonight 9:00", "το άλλο Σάββατο 19:00"),
    ],
    "START_AFTER_MIDNIGHT": ["Saturday midnight", "Saturday night 1:00", "αύριο βράδυ 12:30"],
    "SEVERAL_ZONES": [
        "7pm Georgia",
        "7pm Victoria",
        "19:00 IST",
        "tomorrow 19:00 CST",
        "7pm Australia",
    ],
    "START_ZONE_OUT_OF_SEASON": ["20 March 19:00 EST", "tomorrow 19:00 in CEST"],
    "START_IN_CLOCK_CHANGE": ["2027-03-28 03:30"],
    "START_OUT_OF_RANGE": ["91d", "16 July 18:00", "in 99999 weeks at 18:00"],
    "START_IS_PAST": [
        *("2026-01-01 18:00", "today 9:00", "yesterday 7pm", "16 Dec 18:00", "this morning 9:00"),
        *("this Wednesday 10:00", "<t:1000>", "2001-01-01 18:00"),
    ],
}


@pytest.mark.parametrize(("text", "when"), [(it, when) for when in READ for it in READ[when]])
def test_a_start_is_read_as_people_type_it(text, when):
    assert f"{datetime.fromtimestamp(read_start(text, NOW, ATHENS), ATHENS):%m-%d %H:%M}" == when


@pytest.mark.parametrize(("text", "cause"), [(it, why) for why in REFUSED for it in REFUSED[why]])
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        read_start(text, NOW, ATHENS)
    assert refused.value.reason.name == cause


@pytest.mark.parametrize("locale", ["en-US", "el"])
@pytest.mark.parametrize("zone", ["UTC", "America/New_York"])
def test_the_moment_that_is_shown_reads_back(locale, zone):
    for when in range(int(NOW) + 3600, int(NOW) + 60 * 86400, 5 * 86400 + 3660):
        shown = moment_in_words(when, ZoneInfo(zone), translations_for(locale))
        assert read_start(shown, NOW, ATHENS) == when


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("tomorrow Eveningish 7:30", "Eveningish"),
        ("in 2 moons", "moons"),
        ("σε δέκα λεπτά", "δέκα"),
        ("2 hours ago", "ago"),
        ("every Saturday 19:00", "every"),
        ("7pm Christmas", "Christmas"),
        ("7pm Athens Georgia", "Georgia"),
        ("wet 7pm", "wet"),
        ("8 παρά το βράδυ", "παρά"),
        ("7 και μισή το βράδυ", "και"),
        (".5 hours", ".5"),
        ("-2 hours", "-2"),
        ("7pm `@everyone", "'@everyone"),
    ],
)
def test_the_word_that_was_not_used_is_named(text, word):
    with pytest.raises(Refusal) as refused:
        read_start(text, NOW, ATHENS)
    assert f"`{word}`" in explain(refused.value, ENGLISH)


def moment_or_none(text):
    try:
        return read_start(text, NOW, ATHENS)
    except Refusal:
        return None


# Each of these would move any start below, or make it no single moment.
MEANINGFUL = [
    *("evening", "afternoon", "night", "tonight", "pm", "βράδυ", "απόγευμα", "απόψε", "μμ"),
    *("next", "last", "every", "not", "before", "after", "ago", "until", "past", "half", "quarter"),
    *("επόμενο", "κάθε", "όχι", "πριν", "μετά", "παρά", "μισή", "yesterday", "χθες", "μεθαύριο"),
    *("Tokyo", "Τόκιο", "Japan", "PST", "UTC", "UTC-3", "+5", "Monday", "Τρίτη", "March", "2028"),
    *("week", "weekend", "month", "εβδομάδα", "midnight", "5", "45m", "9d", "Easter"),
]
starts = st.one_of(
    st.tuples(
        st.sampled_from(["", "tomorrow", "αύριο", "Saturday", "το Σάββατο", "16 Jan", "in 4 days"]),
        st.sampled_from(["", "at", "στις", "@"]),
        st.builds("{}:{:02}".format, st.integers(5, 11), st.integers(0, 59)),
    ),
    st.tuples(
        st.sampled_from(["in", "σε", ""]),
        st.integers(2, 50).map(str),
        st.sampled_from(["hours", "min", "ώρες", "days"]),
    ),
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(starts, st.integers(0, 6))
def test_a_word_that_changes_the_meaning_never_leaves_the_moment_unchanged(start, place):
    words = " ".join(start).split()
    moment = moment_or_none(" ".join(words))
    assert moment
    for word in MEANINGFUL:
        text = " ".join([*words[:place], word, *words[place:]])
        assert moment_or_none(text) != moment, text


PIECES = [*MEANINGFUL, *"079:.,/-+th ´İ٣", "12", "24", "31", "am", "Jan", "in", "σε", "this"]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["", " "]))
def test_any_text_is_a_start_in_range_or_is_refused(pieces, gap):
    moment = moment_or_none(gap.join(pieces))
    assert moment is None or NOW < moment <= NOW + 90 * 86400


@pytest.mark.parametrize("text", ["tomorrow 19:00 Honolulu", "Κυριακή 17.01"])
def test_a_day_that_two_readers_would_take_differently_is_refused(text):
    with pytest.raises(Refusal, match="START_DAY_UNCLEAR"):
        read_start(text, NOW - 3600, ATHENS)
