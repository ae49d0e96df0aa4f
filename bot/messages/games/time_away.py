"""The page on which a player stops their clocks, and what others are told of that."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from bot.messages import actions
from bot.messages.markdown import board_link, small
from bot.messages.message import Button, Colour, Menu, MenuEntry, Message, Row
from bot.models.games.stored_game import StoredGame
from bot.models.games.time_away import DAYS_A_YEAR, AwayStatus
from bot.text.translations import Translations
from engine.position import Side

_GAMES_LINKED = 8
_EVERY_DAY_UP_TO = 21  # Longer periods go in threes, so that all fit one menu.


def away_button(translations: Translations) -> Button:
    """The button that leads to the page."""
    return Button(translations.gettext("Going away"), actions.ShowAway())


def away_lines(stored: StoredGame, names: Sequence[str], translations: Translations) -> list[str]:
    """A line for each player whose clock in this game stands still until a date."""
    line = "🌴 " + translations.gettext(
        "{name} is away until {when}, and their clock stands still."
    )
    return [
        line.format(name=names[side.seat], when=f"<t:{until}:f>")
        for side in Side
        if (until := stored.away_until(side))
    ]


def away_until(unix_time: int, translations: Translations, *, is_reader: bool = False) -> str:
    """A few words that follow an absent player's name, or that tell the reader that they are."""
    _ = translations.gettext
    words = _("you are away until {when}") if is_reader else _("away until {when}")
    return "🌴 " + words.format(when=f"<t:{unix_time}:d>")


def away_page(
    status: AwayStatus,
    games: Sequence[StoredGame],
    translations: Translations,
    *,
    unix_time: int,
    zone: tzinfo,
) -> Message:
    """How a player stands, with a menu of the dates that their allowance reaches."""
    _, current = translations.gettext, status.current
    lines = [
        f"🌴 **{_('Going away')}**",
        _(
            "This stops your own clock in all your slow games, and your opponents see the date. "
            "You get no pings for those games, or for challenges, and can still play. "
            "Tournaments go on, and so does a game with 5 minutes a turn."
        ),
    ]
    # A live game that is paused goes on as a slow one.
    timed = (it for it in games if it.match.tournament_id or not it.is_paused)
    if going_on := [it for it in timed if it.policy.has_channel and not it.allows_time_away]:
        links = ", ".join(f"[#{it.id}](<{board_link(it)}>)" for it in going_on[:_GAMES_LINKED])
        lines.append("⚠️ " + _("Your clock runs on in {games}.").format(games=links))
    if current:
        lines.append(_("**You are away until {when}.**").format(when=f"<t:{current.until}:F>"))
    left = _(
        "Days left: {left} of the {count} that you have in any year. A day begun counts whole."
    )
    days_left = status.days_allowed - (current.days if current else 0)
    lines.append(small(left.format(left=days_left, count=DAYS_A_YEAR)))
    entries = [
        MenuEntry(
            _("Until {date}").format(date=datetime.fromtimestamp(period.until, zone).date()),
            str(days),
            translations.ngettext("{count} day", "{count} days", days).format(count=days),
        )
        for days in range(1, status.days_allowed + 1)
        if (days <= _EVERY_DAY_UP_TO or days % 3 == 0 or days == status.days_allowed)
        and (period := status.period_of(days, unix_time))
    ]
    placeholder = _("Change the date…") if current else _("Stop my clocks until…")
    menu: Row = Menu(placeholder, actions.PickDaysAway(), entries) if entries else []
    back = [Button(_("I am back"), actions.ComeBack(), Colour.GREEN)] if current else []
    return Message("\n".join(lines), rows=[menu, [*back, Button(_("Close"), actions.Dismiss())]])
