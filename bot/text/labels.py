"""Terms and games' names as players read them."""

from bot.models.clubs.repeat import Every
from bot.models.clubs.standings import WinsAndLosses
from bot.models.clubs.tournament import Format
from bot.models.games.stored_game import StoredGame
from bot.models.terms import Pace, Terms
from bot.models.translatable import N_
from bot.text.names import names_of
from bot.text.translations import Translations
from engine.rules import Rules
from rendering.names import Names

RULES = {
    Rules.EXPRESS: N_("Express"),
    Rules.RISING: N_("Rising Express"),
    Rules.LADDER: N_("Ladder"),
    Rules.CLASSIC: N_("Classic Plakoto"),
}
PACES = {
    Pace.LIVE: N_("Live: 5 minutes a turn"),
    Pace.ONE_DAY: N_("1 day a turn"),
    Pace.THREE_DAYS: N_("3 days a turn"),
}
LEVELS = {"easy": N_("Easy"), "normal": N_("Normal"), "expert": N_("Expert")}
THEMES = {"olive": N_("Olive"), "aegean": N_("Aegean"), "contrast": N_("High contrast")}
FORMATS = {
    Format.KNOCKOUT: N_("Knockout"),
    Format.LEAGUE: N_("League: everyone plays everyone"),
    Format.SWISS: N_("Swiss"),
}
REPEATS = {Every.WEEK: N_("Every week"), Every.MONTH: N_("Every month")}
GRADE_MEANINGS = {
    "A": N_("better than the Normal computer's average, and close to Expert"),
    "B": N_("about the Normal computer's average"),
    "C": N_("between the Easy and the Normal computer's averages"),
    "D": N_("about the Easy computer's average"),
    "E": N_("worse than the Easy computer's average"),
}


def terms_line(terms: Terms, translations: Translations) -> str:
    """All of a match's terms, as in "Express · 1 day a turn · Rated"."""
    _ = translations.gettext
    parts = [_(RULES[terms.rules]), _(PACES[terms.pace])]
    if terms.length > 1:
        parts.append(_("Match to {length}").format(length=terms.length))
    if terms.level:
        parts.append(_("Level: {level}").format(level=_(LEVELS[terms.level])))
    elif terms.hints:
        parts.append(_("Hints allowed, unrated"))
    else:
        parts.append(_("Rated") if terms.rated else _("Unrated"))
    return " · ".join(parts)


def count_points(count: int, translations: Translations) -> str:
    """A number of a match's points, as in "2 points"."""
    return translations.ngettext("{count} point", "{count} points", count).format(count=count)


def percent(chance: float) -> str:
    """A chance from 0 to 1, as in "53.2%"."""
    return f"{chance:.1%}"


def opponent_name(stored: StoredGame, player_id: int, translations: Translations) -> str:
    """The name of whoever a player is up against."""
    white, black = names_of(stored.match, translations)
    return black if stored.match.players[0].id == player_id else white


def game_name(stored: StoredGame, player_id: int, translations: Translations) -> str:
    """What tells one of a player's games from their others, as in "Game #12 · Maria"."""
    _ = translations.gettext
    name = _("Practice game #{number}") if stored.policy.is_practice else _("Game #{number}")
    return f"{name.format(number=stored.id)} · {opponent_name(stored, player_id, translations)}"


def wins_and_losses(games: WinsAndLosses, translations: Translations) -> str:
    """A count of games, as in "won 3, lost 1, drawn 0"."""
    line = translations.gettext("won {wins}, lost {losses}, drawn {draws}")
    return line.format(**games._asdict())


def running_score(names: Names, rivalry: WinsAndLosses, translations: Translations) -> str:
    """Two people's score in all their games. The names are ready to print, in `rivalry`'s order."""
    score = f"{names[0]} {rivalry.wins} – {rivalry.losses} {names[1]}"
    return translations.gettext("Head to head: {score}").format(score=score)
