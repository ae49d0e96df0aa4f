"""Cutting a typed start time into its phrases, in English or Greek. No word is passed over."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import Final, TypeAlias, TypeVar

from babel.dates import get_day_names, get_month_names

from bot.models.errors import Refusal
from bot.models.refusals.times import TimeRefusal
from bot.models.terms import DAY, HOUR, MINUTE
from bot.text.clubs.zones import zones_named
from bot.text.typed_words import bare

T = TypeVar("T")


class Part(Enum):
    """What a phrase tells. A start has at most one of each."""

    LENGTH = auto()  # in 2 hours
    DATE = auto()  # 16 Jan
    NEAR_DAY = auto()  # tomorrow
    WEEKDAY = auto()
    THIS = auto()
    PERIOD = auto()  # evening
    CLOCK = auto()
    ZONE = auto()


Phrases: TypeAlias = dict[Part, re.Match[str]]


def _by_word(*meanings: tuple[T, str]) -> dict[str, T]:
    """A table from each word to its meaning. Each meaning comes with its words, between commas."""
    return {bare(word): meaning for meaning, words in meanings for word in words.split(", ")}


def _any(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


_WIDTHS: Final = ("wide", "abbreviated")
WEEKDAYS = _by_word(
    *(it for w in _WIDTHS for code in ("en", "el") for it in get_day_names(w, locale=code).items()),
    *enumerate(["δευτ", "tues", "weds", "thur, thurs", "παρασκ", "σαββ"]),
)
MONTHS = _by_word(
    *(
        month
        for width in _WIDTHS
        for context in ("format", "stand-alone")
        for code in ("en", "el")
        for month in get_month_names(width, context, code).items()
    ),
    *enumerate(["Γενάρη", "Φλεβάρη, Φεβρ", "Μάρτη", "Απρίλη", "Μάη", "Ιούνη", "Ιούλη"], 1),
    *enumerate(["Sept, Σεπτ, Σεπτέμβρη", "Οκτώβρη", "Νοέμβρη", "Δεκέμβρη"], 9),
)
NEAR_DAYS = _by_word(
    (-1, "yesterday, χθες, χτες"),
    (0, "today, σήμερα"),
    (1, "tomorrow, tmr, tmrw, αύριο"),
    (2, "day after tomorrow, μεθαύριο"),
)
# These are the hours of each part of the day. From 24 on, they are past its midnight.
PERIODS = _by_word(
    (range(1, 12), "morning, πρωί"),
    (range(11, 18), "μεσημέρι"),
    (range(12, 21), "afternoon, απόγευμα"),
    (range(16, 24), "evening, βραδάκι"),
    (range(17, 28), "tonight, απόψε, απόψε το βράδυ, βράδυ"),
    (range(18, 28), "night, νύχτα"),
)
TONIGHT = ("tonight", "αποψε")
NAMED_HOURS = _by_word((12, "noon, midday"), (24, "midnight, μεσάνυχτα"))
UNITS = _by_word(
    (1, "s, sec, secs, second, seconds, δευτερόλεπτα"),
    (MINUTE, "m, min, mins, minute, minutes, λ, λεπτό, λεπτά"),
    (HOUR, "h, hr, hrs, hour, hours, ω, ώρα, ώρες"),
    (DAY, "d, day, days, μέρα, μέρες, ημέρα, ημέρες"),
    (7 * DAY, "w, wk, wks, week, weeks, βδομάδα, βδομάδες, εβδομάδα, εβδομάδες"),
)
COUNTS = _by_word(
    (0.5, "half a, half an, μισή"),
    (1, "a, an, one, μία, ένα"),
    (1.5, "μιάμιση"),
    (2, "two, δύο"),
    (3, "three, τρεις, τρία"),
)

_END = r"(?![^\W\d])"  # No letter follows.
_NUMBER_END = r"(?!\d|[:./]\d)"
AMOUNT = re.compile(
    rf"(\d{{1,5}}(?:[.,](?:25|75|50|\d))?|{_any(COUNTS)}(?= )) ?({_any(UNITS)}){_END}"
    r"( and a half\b| και μιση\b)?"
)
_MERIDIEM = rf" ?(?P<half>[ap](?=\.?m)|[πμ](?=\.?μ))\.?[mμ]{_END}"
_DAY = rf"(?P<day>\d\d?)(?:st|nd|rd|th|ησ?|{_NUMBER_END}(?! ?[apπμ]\.?[mμ]\b))"
_MONTH = rf"(?P<month>{_any(MONTHS)}){_END}\.?"
_YEAR = r"(?P<year>20\d\d)"
_OFFSET = rf"(?P<hours>1[0-4]|0?\d)(?::?(?P<minutes>[0-5]\d))?{_NUMBER_END}"
# A bare minus could make a range, as in 08:00-09:00. These are the places where it does not.
_BEFORE_MINUS = r"(?<=t\d\d:\d\d)|(?<=:\d\d:\d\d)|(?:(?<=:\d\d )|(?<=-\d\d [12]\d:\d\d))(?!-0[0-3])"

# At each place in the text, the first pattern that matches is taken. None marks what tells
# nothing, such as "at" or a comma.
_PATTERNS: list[tuple[Part | TimeRefusal | None, str]] = [
    (Part.LENGTH, r"(?:in|σε) \d\d? ?[hω] ?(?P<minutes>[0-5]\d)$"),  # in 1h30
    (
        Part.LENGTH,
        rf"(?:in |σε )?{AMOUNT.pattern}(?:(?: and| και|,)? ?{AMOUNT.pattern})*"
        r"(?: from now\b| απο τωρα\b)?",
    ),
    # These are 2027-01-16, 16.1.27, 16/1, 16th of January and January 16.
    (Part.DATE, rf"{_YEAR}([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?:t(?=\d)|{_NUMBER_END})"),
    (Part.DATE, rf"(?P<one>\d\d?)([-/.])(?P<other>\d\d?)\2(?P<year>(?:20)?\d\d){_NUMBER_END}"),
    (Part.DATE, rf"(?P<one>\d\d?)/(?P<other>\d\d?){_NUMBER_END}"),
    (Part.DATE, rf"{_DAY}(?: of)?[ -]?{_MONTH}(?:,?[ -]{_YEAR}\b)?"),
    (Part.DATE, rf"{_MONTH}(?: the)? ?{_DAY}(?:,? {_YEAR}\b)?"),
    (TimeRefusal.START_DAY_UNCLEAR, r"(?:next|επομεν\w+|αλλ[οη]|\d\d?(?:st|nd|rd|th))\b"),
    (Part.NEAR_DAY, rf"{_any(NEAR_DAYS)}{_END}"),
    (Part.WEEKDAY, rf"{_any(WEEKDAYS)}{_END}"),
    (Part.THIS, r"(?:this|αυτο|αυτη)\b"),
    (Part.PERIOD, rf"(?:in the )?(?P<name>{_any(PERIODS)}){_END}"),
    (Part.CLOCK, rf"(?:12(?::00)? )?(?P<name>{_any(NAMED_HOURS)}){_END}"),
    (TimeRefusal.START_IS_RANGE, r"\d\d? ?[-–] ?\d"),
    (
        Part.CLOCK,
        r"(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
        rf"{_NUMBER_END}(?:{_MERIDIEM}| o['’]?clock\b| η ωρα\b)?",
    ),
    # These are offsets. A zone's name is looked for where no pattern matches.
    (Part.ZONE, rf"(?:(?:utc|gmt) ?(?=[-+])|(?=\+\d))(?P<sign>[-+]) ?{_OFFSET}"),
    (Part.ZONE, rf"(?:{_BEFORE_MINUS})(?P<sign>-)(?=0){_OFFSET}"),
    # At the end, "AT" is Atlantic Time.
    (None, rf"(?!at\W*$)(?:at|on|the|στισ|στη|στην|τη|την|το|τα|ωρα){_END}"),
    (None, r"[ @()]|[,.!](?!\d)|(?<=[^\W\d])[,.]|(?<= )[-–](?= )"),
    (TimeRefusal.START_IS_RANGE, r"(?<=.)(?:[-–]|to|until|till|or|εωσ|μεχρι|με|η) ?\d"),
]
_ZONE_NAME = re.compile(r"(?:in )?(?P<name>.*[^ ,.!)])")
# In "in 2 moons", the word at fault comes after this.
_LEAD_IN = re.compile(rf"(?:in|σε) (?:(?:\d+|{_any(COUNTS)}) )?")
_SAID_TWICE = {Part.CLOCK: TimeRefusal.START_IS_RANGE, Part.WEEKDAY: TimeRefusal.START_DAY_UNCLEAR}


def phrases_in(text: str) -> Phrases:
    """Each phrase of a text, by what it tells. Raises Refusal for a word that is in none."""
    words = text.replace("−", "-").split()
    plain, position = " ".join(map(bare, words)), 0
    phrases: Phrases = {}
    while position < len(plain):
        found = _phrase_at(plain, position)
        if not found and Part.CLOCK in phrases:  # Before it, "wet" is more likely a slip for "wed".
            found = _zone_at(plain, position)
        if not found:
            lead_in = _LEAD_IN.match(plain, position)
            typed = words[plain.count(" ", 0, lead_in.end() if lead_in else position)]
            raise Refusal(TimeRefusal.START_WORD_UNKNOWN, typed=typed)
        (part, phrase), typed = found, words[plain.count(" ", 0, position)]
        if isinstance(part, TimeRefusal):
            raise Refusal(part, typed=typed)
        if part in phrases:
            raise Refusal(_SAID_TWICE.get(part, TimeRefusal.START_WORD_CONFLICTS), typed=typed)
        if part:
            phrases[part] = phrase
        position = phrase.end()
    return phrases


def _phrase_at(text: str, position: int) -> tuple[Part | TimeRefusal | None, re.Match[str]] | None:
    for part, pattern in _PATTERNS:
        if phrase := re.compile(pattern).match(text, position):
            return part, phrase
    return None


def _zone_at(text: str, position: int) -> tuple[Part, re.Match[str]] | None:
    """The longest run of words from here that names a zone."""
    for gap in reversed(list(re.compile(" |$").finditer(text, position))):
        phrase = _ZONE_NAME.match(text, position, gap.start())
        if phrase and zones_named(phrase["name"]):
            return Part.ZONE, phrase
    return None
