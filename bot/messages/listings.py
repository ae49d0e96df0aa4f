"""Paged lists: games in progress, finished games, and the leaderboard. Pages count from 1."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.messages import actions
from bot.messages.markdown import board_link, bold, countdown, small
from bot.messages.message import Button, LinkButton, Menu, MenuEntry, Message
from bot.models.player import Player
from bot.models.standings import PROVISIONAL_GAMES, Skill
from bot.models.stored_game import Ending, StoredGame
from bot.text.labels import RULES, name_of, names_of
from bot.text.translations import Translations
from engine.rules import Rules

PAGE_SIZE = 10
_GAMES_PAGE_SIZE = 8  # Each has a long link.


def games_page(
    games: Sequence[StoredGame],
    translations: Translations,
    *,
    player_id: int,
    channel_id: int,
    page: int,
    unix_time_at: Callable[[float], int],
) -> Message:
    """One page of all a player's games in progress, with those that wait for them first."""
    _ = translations.gettext
    if not games:
        return Message(_("You have no games in progress. Start one with /challenge."))
    games = sorted(
        games, key=lambda it: (it.is_practice, it.mover.id != player_id, it.clock.deadline or 0)
    )
    page = min(page, (len(games) - 1) // _GAMES_PAGE_SIZE + 1)
    lines, entries = [f"**{_('Your games')}**"], []
    for stored in games[(page - 1) * _GAMES_PAGE_SIZE : page * _GAMES_PAGE_SIZE]:
        opponent = _opponent_name(stored, player_id, translations)
        turn = "🎲 " + _("Your turn") if stored.mover.id == player_id else _("Their turn")
        if stored.clock.deadline is not None:
            turn += f" {countdown(unix_time_at(stored.clock.deadline))}"
        elif stored.is_paused:
            turn = _("Paused: I cannot post there")
        where = _("Practice: open it below") if stored.is_practice else board_link(stored)
        lines.append(f"#{stored.id} {bold(opponent)} · {turn} · {where}")
        entries.append(MenuEntry(f"#{stored.id} {opponent}", str(stored.id)))
    show = Menu(_("Show a game…"), actions.PickGameToShow(), entries)
    resign = Menu(_("Resign a game…"), actions.PickGameToResign(), entries)
    waiting = [
        it for it in games if it.mover.id == player_id and not (it.is_paused or it.is_practice)
    ]
    # The asker can already see the game in the channel that they asked from.
    waiting.sort(key=lambda each: each.channel_id == channel_id)
    onward = [LinkButton(_("Go to your next game"), board_link(each)) for each in waiting[:1]]
    pager = _pager(actions.GamesPage, page, has_more=len(games) > page * _GAMES_PAGE_SIZE)
    return Message("\n".join(lines), rows=[onward, show, resign, pager])


def history_page(
    games: Sequence[StoredGame], translations: Translations, *, player_id: int, page: int
) -> Message:
    """One page of a player's finished games. One game more than fits means that more follow."""
    _ = translations.gettext
    if not games:
        return Message(_("You have finished no games here yet. Start one with /challenge."))
    lines = [f"**{_('Your finished games')}**"]
    for stored in games[:PAGE_SIZE]:
        assert stored.outcome is not None
        opponent = bold(_opponent_name(stored, player_id, translations))
        outcome = _outcome(stored, player_id, translations).format(name=opponent)
        rules, day = _(RULES[stored.game.rules]), f"<t:{stored.outcome.unix_time}:d>"
        kind = _("Practice") if stored.is_practice else rules
        lines.append(f"#{stored.id} {outcome} · {kind} · {day}")
    lines.append(small(_("Give a game's number to /replay, /review or /export.")))
    pager = _pager(actions.HistoryPage, page, has_more=len(games) > PAGE_SIZE)
    return Message("\n".join(lines), rows=[pager])


def leaderboard_page(
    leaders: Sequence[tuple[Player, Skill]], translations: Translations, *, rules: Rules, page: int
) -> Message:
    """One page of ratings. One player more than fits means that more follow."""
    _, shown = translations.gettext, leaders[:PAGE_SIZE]
    lines = [f"**{_('Leaderboard')}** · {_(RULES[rules])}"]
    for rank, (player, skill) in enumerate(shown, (page - 1) * PAGE_SIZE + 1):
        name = bold(name_of(player, translations))
        lines.append(f"`{rank:>2}` {name} {rating_line(skill, translations)}")
    if not leaders:
        lines.append(_("No rated games yet. Start one with /challenge."))
    if any(skill.is_provisional for _player, skill in shown):
        lines.append(provisional_note(translations))
    to_page = partial(actions.LeaderboardPage, list(Rules).index(rules))
    pager = _pager(to_page, page, has_more=len(leaders) > PAGE_SIZE)
    return Message("\n".join(lines), rows=[pager])


def rating_line(skill: Skill, translations: Translations) -> str:
    """A rating and the games behind it, as in "1579? · 1 game"."""
    played = translations.ngettext("{count} game", "{count} games", skill.games)
    mark = "?" if skill.is_provisional else ""
    return f"{skill.rating}{mark} · {played.format(count=skill.games)}"


def provisional_note(translations: Translations) -> str:
    """The small print that explains a rating's question mark."""
    note = translations.gettext("? means provisional: under {count} rated games.")
    return small(note.format(count=PROVISIONAL_GAMES))


def _pager(to_page: Callable[[int], actions.Action], page: int, *, has_more: bool) -> list[Button]:
    if page == 1 and not has_more:
        return []
    return [
        Button("◀", to_page(page - 1), is_enabled=page > 1),
        Button("▶", to_page(page + 1), is_enabled=has_more),
    ]


def _opponent_name(stored: StoredGame, player_id: int, translations: Translations) -> str:
    white, black = names_of(stored.match, translations)
    return black if stored.match.players[0].id == player_id else white


def _outcome(stored: StoredGame, player_id: int, translations: Translations) -> str:
    _, result = translations.gettext, stored.result
    if result is None or stored.outcome is None:
        return _("Aborted, against {name}")
    if result.winner is None:
        return _("Drew with {name}")
    has_won = result.winner is stored.match.side_of(player_id)
    parts = [_("Beat {name}") if has_won else _("Lost to {name}")]
    if stored.outcome.ending is Ending.RESIGNED:
        parts.append(_("by resignation"))
    elif stored.outcome.ending is Ending.TIME:
        parts.append(_("on time"))
    if result.points > 1:
        parts.append("(×2)")
    return " ".join(parts)
