"""Reading when something is to start. Every word is used, or else the text is refused."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from bot.models.errors import Refusal
from bot.models.refusals.times import TimeRefusal
from bot.models.terms import DAY, MINUTE
from bot.models.translatable import N_
from bot.text.clubs import time_phrases as words
from bot.text.clubs.time_phrases import Part, Phrases, phrases_in
from bot.text.clubs.zones import is_out_of_season, read_zone
from bot.text.translations import Translations

MOST_DAYS_AHEAD = 90

_DISCORD_TIME = re.compile(r"<t:([0-9]{1,12})(?::\w)?>")
_HOUR_OF_DAY = re.compile(r"\d{3,4} ?[hω]\w*|(?:0\d|[6-9]|1\d|2[0-3]) ?(?:h|hrs?|ω|ωρα)")
_DAY_PARTS = (Part.LENGTH, Part.DATE, Part.NEAR_DAY)
_WEEKDAY_NAMES = (
    N_("Monday"),
    N_("Tuesday"),
    N_("Wednesday"),
    N_("Thursday"),
    N_("Friday"),
    N_("Saturday"),
    N_("Sunday"),
)


def read_start(text: str, now: float, zone: tzinfo = UTC) -> int:
    """The Unix time that a text means, in this zone unless it names another. Raises Refusal.

    The names of zones take a moment to load at first, so call it in a thread.
    """
    text = text.strip().strip("`")
    stamp = _DISCORD_TIME.fullmatch(text)
    when = int(stamp[1]) if stamp else _moment(phrases_in(text), now, zone)
    if when <= now:
        raise Refusal(TimeRefusal.START_IS_PAST)
    if when > now + MOST_DAYS_AHEAD * DAY:
        raise Refusal(TimeRefusal.START_OUT_OF_RANGE, count=MOST_DAYS_AHEAD)
    return round(when)


def moment_in_words(unix_time: int, zone: ZoneInfo, translations: Translations) -> str:
    """A moment with its weekday and its zone, which `read_start` reads back."""
    moment = datetime.fromtimestamp(unix_time, zone)
    weekday = translations.gettext(_WEEKDAY_NAMES[moment.weekday()])
    return f"{weekday} {moment:%Y-%m-%d %H:%M} {zone.key}"


def _moment(phrases: Phrases, now: float, zone: tzinfo) -> float:
    if phrases.keys() == {Part.LENGTH}:
        if _may_be_a_time_of_day(length := phrases[Part.LENGTH]):
            raise Refusal(TimeRefusal.START_MAY_BE_A_WAIT)
        return now + _seconds_in(length)
    if Part.LENGTH in phrases and _seconds_in(phrases[Part.LENGTH]) % DAY:
        raise _conflict(phrases[Part.LENGTH])
    if Part.CLOCK not in phrases:
        raise Refusal(TimeRefusal.START_NEEDS_TIME)
    told_zone = phrases[Part.ZONE].groupdict() if Part.ZONE in phrases else {}
    own_zone, zone = zone, _zone_in(told_zone) if told_zone else zone
    at, is_after_midnight = _time_of_day(phrases[Part.CLOCK], phrases.get(Part.PERIOD))
    day = _day(phrases, datetime.fromtimestamp(now, zone), at, is_after_midnight=is_after_midnight)
    there, here = (datetime.fromtimestamp(now, each).date() for each in (zone, own_zone))
    is_from_today = (
        phrases.keys() & {Part.LENGTH, Part.NEAR_DAY, Part.THIS} and Part.DATE not in phrases
    )
    # "Tomorrow" is another day in each zone, and `Sunday 17.01` may be a date.
    if (is_from_today and there != here) or _may_be_a_date(phrases, there):
        raise Refusal(TimeRefusal.START_DAY_UNCLEAR)
    moment = datetime.combine(day, at, zone)
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise Refusal(TimeRefusal.START_IN_CLOCK_CHANGE)
    if is_out_of_season(letters := told_zone.get("name", "").removesuffix(" time"), moment):
        raise Refusal(TimeRefusal.START_ZONE_OUT_OF_SEASON, typed=letters.upper())
    return moment.timestamp()


def _may_be_a_time_of_day(length: re.Match[str]) -> bool:
    """True for a wait with no "in" that follows a word such as "at", or that reads like `20h`."""
    is_led_in = length.string[: length.start()].strip(" (") and not length[0].startswith(
        ("in ", "σε ")
    )
    return bool(is_led_in or _HOUR_OF_DAY.fullmatch(length[0]))


def _may_be_a_date(phrases: Phrases, today: date) -> bool:
    """True if a time with a dot, read as a day and a month, falls soon on any weekday given."""
    dotted = re.fullmatch(r"(\d+)\.(\d+)", phrases[Part.CLOCK][0])
    if not dotted or phrases.keys() - {Part.CLOCK, Part.WEEKDAY}:
        return False
    found = _date(None, dotted[2], int(dotted[1]), today)
    is_soon = found and 0 <= (found - today).days <= MOST_DAYS_AHEAD
    weekday = phrases.get(Part.WEEKDAY)
    return bool(
        found and is_soon and (not weekday or found.weekday() == words.WEEKDAYS[weekday[0]])
    )


def _seconds_in(length: re.Match[str]) -> float:
    seconds = float(MINUTE * int(length.groupdict().get("minutes", 0)))
    for count, unit, and_a_half in words.AMOUNT.findall(length[0]):
        number = words.COUNTS.get(count) or float(count.replace(",", "."))
        seconds += (number + 0.5 * bool(and_a_half)) * words.UNITS[unit]
    return seconds


def _zone_in(told: dict[str, str]) -> tzinfo:
    if "name" in told:
        return ZoneInfo(read_zone(told["name"]))
    offset = timedelta(hours=int(told["hours"]), minutes=int(told["minutes"] or 0))
    return timezone(-offset if told["sign"] == "-" else offset)


def _time_of_day(clock: re.Match[str], period: re.Match[str] | None) -> tuple[time, bool]:
    """The time, and whether it is told as the end of a night that began the day before."""
    told = clock.groupdict()
    minute, second = int(told.get("minute") or 0), int(told.get("second") or 0)
    hour = words.NAMED_HOURS[told["name"]] if "name" in told else int(told["hour"])
    half = told.get("half")
    hours = range(25) if not half else range(1, 24) if half in "pμ" else range(13)
    if hour not in hours or max(minute, second) > 59:
        raise Refusal(TimeRefusal.START_DOES_NOT_EXIST, typed=clock[0])
    # A number alone may be a day of the month.
    if not ("name" in told or told["minute"] or half or (period and 1 <= hour <= 12)):
        raise Refusal(TimeRefusal.START_NEEDS_TIME)
    if half:
        hour = hour % 12 + 12 * (half in "pμ")
    if period:
        modulus = 24 if half or "name" in told or not 1 <= hour <= 12 else 12
        fitting = [it for it in words.PERIODS[period["name"]] if (it - hour) % modulus == 0]
        if not fitting:
            raise _conflict(period)
        hour = fitting[0]
    return time(hour % 24, minute, second), hour >= 24


def _day(phrases: Phrases, now: datetime, at: time, *, is_after_midnight: bool) -> date:
    """The day that the phrases name. With none, or a weekday alone, it is the next that fits."""
    today, period = now.date(), phrases.get(Part.PERIOD)
    days = {_named_day(part, phrases[part], today) for part in _DAY_PARTS if part in phrases}
    weekday = words.WEEKDAYS[phrases[Part.WEEKDAY][0]] if Part.WEEKDAY in phrases else None
    if Part.THIS in phrases and weekday is not None:
        days.add(today + timedelta((weekday - today.weekday()) % 7))
    elif Part.THIS in phrases and not period:
        raise _conflict(phrases[Part.THIS])
    elif Part.THIS in phrases or (period and period["name"].startswith(words.TONIGHT)):
        days.add(today)
    first = today + timedelta(days=at <= now.time())
    if is_after_midnight:
        # "Saturday night 1:00" is on Saturday to some people, and on Sunday to others.
        if days - {today} or weekday is not None or Part.DATE in phrases:
            raise Refusal(TimeRefusal.START_AFTER_MIDNIGHT)
        return first
    if not days:
        return first if weekday is None else first + timedelta((weekday - first.weekday()) % 7)
    if len(days) > 1:
        raise Refusal(TimeRefusal.START_DAY_UNCLEAR)
    if weekday not in (None, (day := days.pop()).weekday()):
        raise Refusal(TimeRefusal.START_ON_OTHER_WEEKDAY, typed=day.isoformat())
    return day


def _named_day(part: Part, phrase: re.Match[str], today: date) -> date:
    if part is Part.LENGTH:
        return today + timedelta(seconds=_seconds_in(phrase))
    if part is Part.NEAR_DAY:
        return today + timedelta(words.NEAR_DAYS[phrase[0]])
    told = phrase.groupdict()
    if "one" in told:
        orders = [(told["one"], told["other"]), (told["other"], told["one"])]
    else:
        orders = [(told["month"], told["day"])]
    found = {_date(told.get("year"), month, int(day), today) for month, day in orders}
    dates = [it for it in found if it]
    if not dates:
        raise Refusal(TimeRefusal.START_DOES_NOT_EXIST, typed=phrase[0])
    if len(dates) > 1:
        raise Refusal(TimeRefusal.START_DAY_UNCLEAR)
    return dates[0]


def _date(year: str | None, month: str, day: int, today: date) -> date | None:
    """A date, if there is such. With no year, one of the last weeks is past, and not a year off."""
    earliest = today - timedelta(MOST_DAYS_AHEAD)
    for each in [2000 + int(year) % 100] if year else [earliest.year, earliest.year + 1]:
        with suppress(ValueError):
            found = date(each, words.MONTHS.get(month) or int(month), day)
            if year or found >= earliest:
                return found
    return None


def _conflict(phrase: re.Match[str]) -> Refusal:
    typed = phrase[0].upper().lower()  # This brings back Greek's final sigma.
    return Refusal(TimeRefusal.START_WORD_CONFLICTS, typed=typed)
