"""A season's table, and its podium before and after the season is closed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.messages import actions
from bot.messages.listings import PAGE_SIZE
from bot.messages.markdown import bold, mention, small
from bot.messages.message import MAX_CONTENT, Button, Colour, Message
from bot.messages.pager import pager
from bot.messages.ways_on import ways_to_play
from bot.models.clubs.leaderboard import Standing
from bot.models.clubs.standings import PROVISIONAL_GAMES, PROVISIONAL_OPPONENTS, Skill
from bot.text.labels import RULES
from bot.text.names import names_apart
from bot.text.translations import Translations
from engine.rules import Rules
from rendering.names import shortened

_MEDALS = "🥇🥈🥉"

Podiums = Mapping[Rules, Sequence[Standing]]
_ROOM_FOR_NOTE = 100


def leaderboard_page(
    leaders: Sequence[Standing],
    translations: Translations,
    *,
    rules: Rules,
    page: int,
    past_season: int,
    own: Standing | None,
) -> Message:
    """One page of a table, and the asker's own line. One more than fits means that more follow."""
    _, shown = translations.gettext, list(leaders[:PAGE_SIZE])
    lines = [f"**{_('Leaderboard')}** · {_(RULES[rules])}"]
    if past_season:
        lines[0] += " · " + _("Season {number}").format(number=past_season)
    if own and own not in shown:
        shown = sorted([*shown, own], key=lambda each: each.place)
    for each, line in zip(shown, _lines(shown, translations), strict=True):
        lines.append(f"`{each.place:>2}` {line}{' ◀' if each == own else ''}")
    lines += _notes(shown, translations) if leaders else [_("No rated games yet.")]
    index = list(Rules).index(rules)
    to_page: Callable[[int], actions.Action] = partial(actions.LeaderboardPage, index)
    if past_season:
        to_page = partial(actions.SeasonPage, past_season, index)
    arrows = pager(to_page, page, has_more=len(leaders) > PAGE_SIZE)
    return Message("\n".join(lines), rows=[arrows if leaders else ways_to_play(translations)])


def ask_to_close_season(
    season: int, podiums: Podiums, barred_ids: Sequence[int], translations: Translations
) -> Message:
    """Show the podium that closing the season would announce, and ask whether to."""
    _ = translations.gettext
    question = _(
        "Close season {number}? Its table is kept and announced here, and every rating in this "
        "server starts afresh. This cannot be undone."
    )
    lines = [question.format(number=season), *_podium_lines(podiums, translations)]
    if barred_ids:
        barred = _("Barred, and so left off this season's table for good: {names}")
        lines.append(barred.format(names=", ".join(map(mention, barred_ids))))
    close = Button(_("Close the season"), actions.CloseSeason(season), Colour.RED)
    buttons = [Button(_("Cancel"), actions.Dismiss()), close]
    return Message(shortened("\n".join(lines), MAX_CONTENT - _ROOM_FOR_NOTE), rows=[buttons])


def asked_again(question: Message, translations: Translations) -> Message:
    """The same question, for when its podium is not the one that was shown."""
    note = translations.gettext("The podium has changed since I asked, so nothing was closed.")
    return replace(question, content=f"⚠️ {note}\n{question.content}")


def season_closed(season: int, podiums: Podiums, translations: Translations) -> Message:
    """The top of each rule set's table, and a button for the whole of it."""
    _ = translations.gettext
    lines = [
        f"**{_('Season {number} is over.').format(number=season)}**",
        *_podium_lines(podiums, translations),
        small(_("A new season has begun, with every rating afresh.")),
    ]
    buttons = [
        Button(
            _("Whole table: {rules}").format(rules=_(RULES[rules])),
            actions.SeasonPage(season, list(Rules).index(rules), 1),
        )
        for rules in podiums
    ]
    return Message(shortened("\n".join(lines), MAX_CONTENT), rows=[buttons])


def rating_line(skill: Skill, translations: Translations) -> str:
    """A rating with its games, wins and losses, as in "1579? · 3 games (2–1)"."""
    played = translations.ngettext("{count} game", "{count} games", skill.games)
    mark = "?" if skill.is_provisional else ""
    record = f" ({skill.wins}–{skill.losses})" if skill.wins or skill.losses else ""
    return f"{skill.rating}{mark} · {played.format(count=skill.games)}{record}"


def provisional_note(translations: Translations) -> str:
    """The small print that explains a rating's question mark."""
    note = translations.gettext(
        "? means provisional: under {count} rated games, or {opponents} opponents."
    )
    return small(note.format(count=PROVISIONAL_GAMES, opponents=PROVISIONAL_OPPONENTS))


def _lines(standings: Sequence[Standing], translations: Translations) -> Iterator[str]:
    names = names_apart([each.player for each in standings], translations)
    for each, name in zip(standings, names, strict=True):
        score = "" if each.score is None else f"`{each.score:>+4}` "
        yield f"{score}{bold(name)} {rating_line(each.skill, translations)}"


def _notes(shown: Sequence[Standing], translations: Translations) -> Iterator[str]:
    _ = translations.gettext
    if shown[0].score is None:
        yield small(_("In this season, provisional ratings ranked below the others."))
    else:
        note = _(
            "Places go by the score before each name: the rating's lead over {rating}, which "
            "counts for more with more games and opponents."
        )
        yield small(note.format(rating=Skill().rating))
    if any(each.skill.is_provisional for each in shown):
        yield provisional_note(translations)


def _podium_lines(podiums: Podiums, translations: Translations) -> Iterator[str]:
    _ = translations.gettext
    for rules, best in podiums.items():
        yield _(RULES[rules])
        for each, line in zip(best, _lines(best, translations), strict=True):
            yield f"{_MEDALS[each.place - 1] if each.has_medal else f'`{each.place:>2}`'} {line}"
    if not podiums:
        yield _("No rated games yet.")
    elif not all(each.has_medal for best in podiums.values() for each in best):
        note = _("A medal needs a rating of at least {rating}, and no more losses than wins.")
        yield small(note.format(rating=Skill().rating))
