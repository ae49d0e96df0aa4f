"""The answer to /lobby, and the offer of a challenge that is already waiting."""

from collections.abc import Sequence

from bot.messages import actions
from bot.messages.games.time_away import away_until
from bot.messages.markdown import board_link, bold, small
from bot.messages.message import MAX_CONTENT, MAX_LABEL, Button, Colour, Menu, MenuEntry, Message
from bot.messages.pager import pager
from bot.messages.ways_on import ways_to_play
from bot.models.games.challenge import Challenge
from bot.models.games.stored_game import StoredGame
from bot.text.labels import terms_line
from bot.text.names import name_of, names_apart, names_of
from bot.text.translations import Translations
from rendering.names import shortened
from rendering.status import pips_text

PAGE_SIZE = 5  # A game's line has three names and a long link.


def lobby_page(
    challenges: Sequence[Challenge],
    games: Sequence[StoredGame],
    translations: Translations,
    *,
    player_id: int,
    page: int,
    has_more: bool,
) -> Message:
    """One page of a server's open challenges, and then of its games in progress."""
    _, lines, entries = translations.gettext, [], []
    if challenges:
        lines.append(f"**{_('Looking for a game')}**")
    people = {each.challenger.id: each.challenger for each in challenges}
    names = dict(zip(people, names_apart([*people.values()], translations), strict=True))
    for challenge in challenges:
        name = names[challenge.challenger.id]
        terms = terms_line(challenge.terms, translations)
        who = bold(name) + _if_away(challenge.challenger.away_until, translations)
        lines.append(f"{who} · {terms} · <#{challenge.place.channel_id}>")
        if challenge.challenger.id != player_id:
            entries.append(MenuEntry(name, str(challenge.id), shortened(terms, MAX_LABEL)))
    if games:
        lines.append(f"**{_('Being played')}**")
    lines += [_game_line(stored, translations) for stored in games]
    if not lines:
        lines.append(_("Nobody is playing or waiting here."))
    lines.append(
        small(_("A /challenge with no opponent waits here for a week, unless it is live."))
    )
    accept = Menu(_("Accept a challenge…"), actions.PickChallengeToAccept(), entries)
    return Message(
        shortened("\n".join(lines), MAX_CONTENT),
        rows=[
            accept if entries else [],
            pager(actions.LobbyPage, page, has_more=has_more),
            ways_to_play(translations),
        ],
    )


def waiting_offer(waiting: Challenge, translations: Translations, *, wants_thread: bool) -> Message:
    """What somebody is asked when their open challenge has the terms of one that waits."""
    _ = translations.gettext
    line = _("{name} is already waiting for a game on the same terms.").format(
        name=bold(name_of(waiting.challenger, translations))
    )
    buttons = [
        Button(_("Play them"), actions.AcceptWaiting(waiting.id), Colour.GREEN),
        Button(_("Post mine anyway"), actions.PostAnyway(waiting.id, int(wants_thread))),
    ]
    return Message(f"{line}\n{small(terms_line(waiting.terms, translations))}", rows=[buttons])


def _game_line(stored: StoredGame, translations: Translations) -> str:
    """Who plays, how they stand and whose turn it is. A single game's score is its pips."""
    white, black = names = names_of(stored.match, translations)
    if stored.match.terms.length > 1:
        score = f"{bold(white)} {stored.score[0]} – {stored.score[1]} {bold(black)}"
    else:
        pips = [pips_text(checkers.pips, translations) for checkers in stored.game.checkers]
        score = f"{bold(white)} ({pips[0]}) – {bold(black)} ({pips[1]})"
    turn = translations.gettext("{name} to play").format(name=bold(names[stored.game.side.seat]))
    if stored.is_paused:
        turn = translations.gettext("paused")
    turn += _if_away(stored.away_until(stored.game.side), translations)
    return f"{score} · {turn} · {board_link(stored)}"


def _if_away(until: int | None, translations: Translations) -> str:
    return f" {away_until(until, translations)}" if until else ""
