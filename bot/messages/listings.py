"""Paged lists: games in progress, and finished games. Pages count from 1."""

from collections.abc import Sequence

from bot.messages import actions
from bot.messages.games.finished_game import label
from bot.messages.games.received import answer_buttons, received_lines
from bot.messages.games.time_away import away_button, away_until
from bot.messages.markdown import board_link, bold, countdown, small
from bot.messages.message import (
    MAX_CONTENT,
    MAX_LABEL,
    ROW_SIZE,
    Button,
    LinkButton,
    Menu,
    MenuEntry,
    Message,
    Row,
)
from bot.messages.pager import pager
from bot.messages.ways_on import panel_button, ways_to_play
from bot.models.games import timetable
from bot.models.games.challenge import Challenge
from bot.models.games.clock_reading import ClockState, read_clock
from bot.models.games.match import Verdict
from bot.models.games.no_shows import is_double_forfeit
from bot.models.games.stored_game import Ending, StoredGame
from bot.models.now import Now
from bot.models.place import Place
from bot.text.labels import RULES, opponent_name, terms_line
from bot.text.names import name_of
from bot.text.translations import Translations
from engine.position import Side
from rendering.names import shortened

PAGE_SIZE = 10
_GAMES_PAGE_SIZE = 8  # Each has a long link.
_BROUGHT_LISTED = 4  # They share a row with a link.
_CHALLENGES_LISTED = 4  # The menu has them all.


def games_page(
    games: Sequence[StoredGame],
    challenges: Sequence[Challenge],
    translations: Translations,
    *,
    received: Sequence[Challenge],
    player_id: int,
    here: Place,
    page: int,
    now: Now,
) -> Message:
    """One page of a player's games, with those that wait for them first, and their challenges."""
    _, (challenge_lines, cancel) = translations.gettext, _own_challenges(challenges, translations)
    challenge_lines = [*received_lines(received, translations), *challenge_lines]
    answers = answer_buttons(received, here, translations)
    if not games:
        lines = [_("You have no games in progress."), *challenge_lines]
        rows = [answers, cancel, ways_to_play(translations), [away_button(translations)]]
        return Message("\n".join(lines), rows=rows)
    games = sorted(
        games,
        key=lambda it: (
            not it.policy.has_channel,
            it.mover.id != player_id,
            read_clock(it, now).deadline or 0,
        ),
    )
    page = min(page, (len(games) - 1) // _GAMES_PAGE_SIZE + 1)
    lines, entries = [f"**{_('Your games')}**"], []
    for stored in games[(page - 1) * _GAMES_PAGE_SIZE : page * _GAMES_PAGE_SIZE]:
        opponent = opponent_name(stored, player_id, translations)
        turn = "🎲 " + _("Your turn") if stored.mover.id == player_id else _("Their turn")
        reading = read_clock(stored, now)
        if reading.has_run_out:
            turn += " · " + _("time has run out")
        elif reading.state is ClockState.RUNNING:
            turn += " · " + _("time runs out {when}").format(when=countdown(reading.deadline or 0))
        elif reading.state is ClockState.UNSEEN and stored.policy.is_reply_only:
            turn += " · " + _("the clock starts at the next tap")
        elif stored.is_paused:
            turn = _("Paused: its channel is closed to me or to a player")
        for side in Side:
            if until := stored.away_until(side):
                is_own = stored.match.side_of(player_id) is side
                turn += f" · {away_until(until, translations, is_reader=is_own)}"
        where = board_link(stored) if stored.policy.has_channel else _("Practice: open it below")
        if stored.is_paused and (due := timetable.next_event(stored)):
            ends = countdown(round(now.unix_time + due - now.clock_time))
            where = _("It ends {when}, with no result").format(when=ends)
        lines.append(f"#{stored.id} {bold(opponent)} · {turn} · {where}")
        entries.append(MenuEntry(f"#{stored.id} {opponent}", str(stored.id)))
    show = Menu(_("Show a game…"), actions.PickGameToShow(), entries)
    resign = Menu(_("Resign a game…"), actions.PickGameToResign(), entries)
    waiting = [
        it
        for it in games
        if it.mover.id == player_id and it.policy.has_channel and not it.is_paused
    ]
    # The asker can already see the game in the channel that they asked from.
    waiting.sort(key=lambda each: each.channel_id == here.channel_id)
    onward: list[Button | LinkButton] = [
        LinkButton(_("Go to your next game"), board_link(each)) for each in waiting[:1]
    ]
    onward += [
        Button(_("Bring #{number} here").format(number=it.id), actions.BringGameHere(it.id))
        for it in games
        if it.is_paused and not it.match.tournament_id
        if it.policy.has_server and it.match.place.server_id == here.server_id
    ][:_BROUGHT_LISTED]
    arrows = pager(actions.GamesPage, page, has_more=len(games) > page * _GAMES_PAGE_SIZE)
    last = [*arrows, away_button(translations), panel_button(translations)]
    content = shortened("\n".join([*lines, *challenge_lines]), MAX_CONTENT)
    return Message(content, rows=[[*answers, *onward][:ROW_SIZE], show, resign, cancel, last])


def history_page(
    games: Sequence[StoredGame], translations: Translations, *, player_id: int, page: int
) -> Message:
    """One page of a player's finished games. One game more than fits means that more follow."""
    _ = translations.gettext
    if not games:
        return Message(_("You have finished no games here yet."), rows=[ways_to_play(translations)])
    lines = [f"**{_('Your finished games')}**"]
    for stored in games[:PAGE_SIZE]:
        assert stored.outcome is not None
        opponent = bold(opponent_name(stored, player_id, translations))
        outcome = _outcome(stored, player_id, translations).format(name=opponent)
        rules, day = _(RULES[stored.game.rules]), f"<t:{stored.outcome.unix_time}:d>"
        kind = _("Practice") if stored.policy.is_practice else rules
        lines.append(f"#{stored.id} {outcome} · {kind} · {day}")
    lines.append(small(_("Give a game's number to /replay, /review or /export.")))
    arrows = pager(actions.HistoryPage, page, has_more=len(games) > PAGE_SIZE)
    entries = [
        MenuEntry(label(stored, translations), str(stored.id)) for stored in games[:PAGE_SIZE]
    ]
    look = Menu(_("Look through a game…"), actions.PickGameToView(), entries)
    return Message("\n".join(lines), rows=[look, [*arrows, panel_button(translations)]])


def _own_challenges(
    challenges: Sequence[Challenge], translations: Translations
) -> tuple[list[str], Row]:
    """The lines that list a player's challenges, and the menu that cancels one."""
    _, entries = translations.gettext, []
    for challenge in challenges:
        name = name_of(challenge.opponent, translations) if challenge.opponent else _("Anyone")
        terms = shortened(terms_line(challenge.terms, translations), MAX_LABEL)
        entries.append(MenuEntry(name, str(challenge.id), terms))
    if not entries:
        return [], []
    lines = [f"**{_('Your challenges')}** ({len(entries)})"]
    lines += [f"{bold(it.label)} · {it.description}" for it in entries[:_CHALLENGES_LISTED]]
    return lines, Menu(_("Cancel a challenge…"), actions.PickChallengeToCancel(), entries)


def _outcome(stored: StoredGame, player_id: int, translations: Translations) -> str:
    _, result = translations.gettext, stored.result
    verdict = stored.match.verdict
    outcome = stored.outcome
    is_set_aside = outcome and (outcome.is_overruled or (outcome.is_voided and stored.ends_match))
    if verdict and (result is None or is_set_aside):
        if verdict.winner:
            is_own = verdict.winner is stored.match.side_of(player_id)
            return _("Awarded to you, against {name}") if is_own else _("Awarded to {name}")
        is_draw = verdict is Verdict.DRAW
        return _("Declared drawn, with {name}") if is_draw else _("Both forfeited, with {name}")
    if is_double_forfeit(stored):
        return _("Both forfeited, with {name}")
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
    if stored.outcome.is_voided:
        parts.append(_("(voided)"))
    return " ".join(parts)
