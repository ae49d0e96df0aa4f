"""Finding a time zone by its city, its country or its abbreviation, in any of our languages."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from bot.models.errors import Refusal
from bot.models.refusals.times import TimeRefusal
from bot.text.translations import languages
from bot.text.typed_words import bare

# These are listed here because the zone database also gives them to places that nobody means.
_ABBREVIATIONS = {
    "UTC": "UTC GMT Z",
    "Europe/Athens": "EET EEST Eastern_European",
    "Europe/Berlin": "CET CEST Central_European",
    "Europe/Lisbon": "WET WEST",
    "Europe/London": "BST UK",
    "Europe/Istanbul": "TRT",
    "Europe/Moscow": "MSK",
    "America/New_York": "ET EST EDT Eastern",
    "America/Chicago": "CT CST CDT Central",
    "America/Denver": "MT MST MDT Mountain",
    "America/Phoenix": "MST",
    "America/Los_Angeles": "PT PST PDT Pacific",
    "America/Anchorage": "AKST AKDT",
    "America/Halifax": "AST ADT",
    "America/Puerto_Rico": "AST",
    "America/Sao_Paulo": "BRT",
    "Africa/Johannesburg": "SAST",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Asia/Kolkata": "IST",
    "Asia/Jerusalem": "IST IDT",
    "Europe/Dublin": "IST",
    "Asia/Karachi": "PKT",
    "Asia/Shanghai": "CST",
    "Asia/Hong_Kong": "HKT",
    "Asia/Singapore": "SGT",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST ACDT",
    "Australia/Sydney": "AEST AEDT",
    "Australia/Brisbane": "AEST",
    "Pacific/Auckland": "NZST NZDT",
    "Pacific/Honolulu": "HST",
}
_OTHER_COUNTRY_NAMES = {
    "GR": "Greek Hellas Thessaloniki Θεσσαλονίκη Ελλάς Ελλάδας Ελλάδος Αθήνας Αθηνών",
    "CY": "Κύπρου",
    "CZ": "Czech_Republic",
    "GB": "Britain England Scotland Wales Αγγλία",
    "KR": "Korea",
    "NL": "Holland Ολλανδία",
    "TR": "Turkey",
    "US": "US USA ΗΠΑ",
}
# The database gives each of these names to a place on another continent.
_NAMESAKES = {"Georgia": "America/New_York", "Victoria": "America/Vancouver"}
# These end a zone's name, as in Pacific/Easter, but alone they mean something else.
_ORDINARY_WORDS = {"christmas", "easter", "reunion", "midway", "wake", "general", "center", "act"}
_ORDINARY_WORDS |= {"north", "south", "east", "west", "continental"}


def read_zone(text: str) -> str:
    """The name of the one time zone that a text means. Raises Refusal."""
    zones = zones_named(text.partition("·")[0])  # A suggestion's label adds the time after this.
    if len(zones) > 1:
        raise Refusal(TimeRefusal.SEVERAL_ZONES, typed=", ".join(zones))
    if not zones:
        known = {word for name in _zones_by_name() for word in name.split()}
        unknown = (it for it in re.findall(r"[^\s,]+", text) if set(_plain(it).split()) - known)
        raise Refusal(TimeRefusal.NO_SUCH_ZONE, typed=next(unknown, text))
    return zones[0]


def zones_named(text: str) -> list[str]:
    """The zones of which this whole text is a name. "Athens, Greece" must fit both its names."""
    first, *others = (_zones_by_name().get(_plain(name), []) for name in text.split(","))
    fitting = (zone for zone in first if all(zone in it for it in others))
    # Of the zones that keep the same clocks, a well-known one stands for the rest.
    return _with_different_clocks(sorted(fitting, key=lambda zone: zone not in _ABBREVIATIONS))


def zones_like(text: str) -> list[str]:
    """Suggestions: the zones that a text names, and then those with a word that it begins."""
    begun = f" {_plain(text)}"
    others = (it for name, zones in _zones_by_name().items() if begun in f" {name}" for it in zones)
    return list(dict.fromkeys([*zones_named(text), *others]))


def is_out_of_season(letters: str, moment: datetime) -> bool:
    """True if these letters name a zone's winter time in summer, or its summer time in winter."""
    seasons = {moment.replace(month=month, day=1).tzname() for month in (1, 7)}
    return letters.upper() in seasons - {moment.tzname()}


def _plain(name: str) -> str:
    words = " ".join(re.sub(r"[\s_./]|(?<=\w)-(?=[^\W\d])", " ", bare(name)).split())
    return words.replace("&", "and").removeprefix("ωρα ").removesuffix(" time")


def _with_different_clocks(zones: Iterable[str]) -> list[str]:
    """The first of each group of zones whose clocks agree all this year."""
    days = [datetime(datetime.now(UTC).year, month, 15) for month in range(1, 13)]
    firsts: dict[object, str] = {}
    for zone in zones:
        firsts.setdefault(tuple(map(ZoneInfo(zone).utcoffset, days)), zone)
    return list(firsts.values())


@cache
def _zones_by_name() -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for name, zone in _names_and_zones():
        found[_plain(name)].append(zone)
    return dict(found)


def _names_and_zones() -> Iterable[tuple[str, str]]:
    for zone, abbreviations in _ABBREVIATIONS.items():
        yield from ((letters, zone) for letters in abbreviations.split())
    yield from _NAMESAKES.items()
    locales = [Locale.parse(code, sep="-") for code in languages()]
    # This table lists a country's main zone before any that keeps the same clocks.
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in table.splitlines() if not line.startswith("#")]
    for country, _, zone, *_ in rows:
        yield from ((name, zone) for name in _OTHER_COUNTRY_NAMES.get(country, "").split())
        for locale in locales:
            yield locale.territories.get(country, zone), zone
            city = get_timezone_location(ZoneInfo(zone), locale=locale, return_city=True)
            yield zone if _plain(city) in _ORDINARY_WORDS else city, zone
    # The names under Etc have their signs the other way round from how people write them.
    for name in sorted(it for it in available_timezones() if "/" in it and "Etc/" not in it):
        zone, city = get_global("zone_aliases").get(name, name), name.rpartition("/")[2]
        yield name, zone
        if _plain(city) not in _ORDINARY_WORDS:
            yield city, zone
