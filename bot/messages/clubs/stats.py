"""A player's statistics in one server."""

from collections.abc import Iterator

from bot.messages.actions import ShowRivals, ShowStats
from bot.messages.clubs.leaderboard import provisional_note, rating_line
from bot.messages.learning.record import grade_lines, level_lines
from bot.messages.markdown import bold
from bot.messages.message import Button, Message, Upload
from bot.messages.ways_on import ways_to_play
from bot.models.clubs.standings import Totals, WinsAndLosses
from bot.models.learning.learner import LearnerRecord
from bot.models.player import Player
from bot.models.player_stats import PlayerStats
from bot.text.labels import RULES, wins_and_losses
from bot.text.names import drawn_names, name_of, names_apart
from bot.text.translations import Translations
from engine.position import NUMBERS
from rendering.charts import render_ratings


def stats_page(
    stats: PlayerStats, translations: Translations, *, theme: str, own: LearnerRecord | None
) -> Message:
    """A player's record, ratings and dice, with a chart if they have a rating.

    `own` is their record against the computer, for a page that only they see.
    """
    _, totals = translations.gettext, stats.totals
    name = bold(name_of(stats.player, translations))
    learning = [*level_lines(own, translations)] if own else []
    learning += grade_lines(own.grades if own else stats.recent_errors, translations)
    if stats.is_empty:
        nothing = _("{name} has no results here yet.").format(name=name)
        content = "\n".join([name, *learning]) if own and own.levels else nothing
        return Message(content, rows=[ways_to_play(translations)])
    lines = [
        f"{name} · {wins_and_losses(totals.score, translations)}",
        *_counts(totals, translations),
    ]
    if stats.tournaments_won:
        lines.append("🏆 " + _("Tournaments won: {count}").format(count=stats.tournaments_won))
    for rules, skill in stats.skills.items():
        line = _("Rating at {rules}: {rating}")
        lines.append(line.format(rules=_(RULES[rules]), rating=rating_line(skill, translations)))
    if any(skill.is_provisional for skill in stats.skills.values()):
        lines.append(provisional_note(translations))
    lines += [*learning, *_dice(totals, translations)]
    chart = [_rating_chart(stats, translations, theme)] if stats.recent_ratings else []
    buttons = [Button(_("Head to head"), ShowRivals(stats.player.id))]
    buttons += [] if own else [Button(_("My statistics"), ShowStats())]
    return Message("\n".join(lines), uploads=chart, rows=[buttons])


def rivals_page(rivals: list[tuple[Player, WinsAndLosses]], translations: Translations) -> Message:
    """The reader's own record against others. It is private, since some games' places are."""
    _ = translations.gettext
    if not rivals:
        return Message(_("You have finished no game with them here yet."))
    lines = [f"**{_('Your record against')}**"]
    names = names_apart([rival for rival, _games in rivals], translations)
    for name, (_rival, games) in zip(names, rivals, strict=True):
        lines.append(f"{bold(name)}: {wins_and_losses(games, translations)}")
    return Message("\n".join(lines))


def _rating_chart(stats: PlayerStats, translations: Translations, theme: str) -> Upload:
    _, ratings = translations.gettext, stats.rating_history
    (name,) = drawn_names([stats.player], translations)
    chart = render_ratings(ratings, name=name, theme=theme, words=translations)
    alt = _("A chart of the rating at {rules}, from {first} to {last}.").format(
        rules=_(RULES[next(iter(stats.skills))]), first=ratings[0], last=ratings[-1]
    )
    return Upload("rating.png", chart, alt)


def _counts(totals: Totals, translations: Translations) -> Iterator[str]:
    _, ngettext, count = translations.gettext, translations.ngettext, abs(totals.streak)
    if totals.streak > 0:
        yield ngettext("Streak: {count} win", "Streak: {count} wins", count).format(count=count)
    elif totals.streak < 0:
        yield ngettext("Streak: {count} loss", "Streak: {count} losses", count).format(count=count)
    counts = _("Pins: {pins} · Expresses: {expresses} · Takeovers: {takeovers}")
    yield counts.format(pins=totals.pins, expresses=totals.expresses, takeovers=totals.takeovers)


def _dice(totals: Totals, translations: Translations) -> Iterator[str]:
    _, thrown = translations.gettext, sum(totals.faces)
    if not thrown:
        return
    yield f"**{_('Dice')}**"
    faces = " · ".join(f"`{number}` {totals.faces[number - 1]}" for number in NUMBERS)
    yield _("{faces} (expected: {expected} each)").format(faces=faces, expected=f"{thrown / 6:.1f}")
    doubles = translations.ngettext(
        "Doubles: {doubles} in {rolls} roll (expected: {expected})",
        "Doubles: {doubles} in {rolls} rolls (expected: {expected})",
        thrown // 2,
    )
    yield doubles.format(doubles=totals.doubles, rolls=thrown // 2, expected=f"{thrown / 12:.1f}")
