"""Reading when something is to start, as an organiser types it."""

import re
from datetime import UTC, datetime

from bot.models.errors import Refusal, RefusalReason
from bot.models.terms import DAY, HOUR, MINUTE

MOST_DAYS_AHEAD = 90

_UNITS = {
    "m|mins?|minutes?|λ|λεπτ[όάοα]": MINUTE,
    "h|hrs?|hours?|ω|[ώω]ρ(?:α|ες)": HOUR,
    "d|days?|η?μ[έε]ρ(?:α|ες)": DAY,
    "w|weeks?|ε?βδομ[άα]δ(?:α|ες)": 7 * DAY,
}
_AMOUNT = re.compile(r"\s*([0-9]{1,5}(?:[.,][0-9]+)?)\s*([^\W\d]+)\s*(?:,|and\b|και\b)?")
_DISCORD_TIME = re.compile(r"<t:([0-9]{1,12})(?::\w)?>")


def read_start(text: str, now: float) -> int:
    """The Unix time in "in 2h 30m", "2027-01-31 18:00" or a Discord timestamp. Raises Refusal."""
    text = text.strip().strip("`")
    when = _moment(text) or now + _seconds(re.sub(r"^(?:in|σε)\s+", "", text.lower()))
    if not now < when <= now + MOST_DAYS_AHEAD * DAY:
        raise Refusal(RefusalReason.START_OUT_OF_RANGE, count=MOST_DAYS_AHEAD)
    return round(when)


def _moment(text: str) -> float | None:
    if stamp := _DISCORD_TIME.fullmatch(text):
        return int(stamp[1]) or 1
    try:
        moment = datetime.fromisoformat(re.sub(r"\s*(?:UTC|GMT)\s*|\s+(?=\+)", "", text.upper()))
    except ValueError:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _seconds(text: str) -> float:
    if not text or _AMOUNT.sub("", text):
        raise Refusal(RefusalReason.START_UNREADABLE)
    total = 0.0
    for amount, word in _AMOUNT.findall(text):
        unit = next((it for names, it in _UNITS.items() if re.fullmatch(names, word)), None)
        if unit is None:
            raise Refusal(RefusalReason.START_UNREADABLE)
        total += float(amount.replace(",", ".")) * unit
    return total
