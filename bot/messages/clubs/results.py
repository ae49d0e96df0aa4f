"""Results in one line each, as they stand: for the results channel, and for a list."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from bot.messages.markdown import board_link, bold
from bot.messages.message import MAX_LABEL
from bot.models.clubs.result_post import AwardLine
from bot.models.clubs.tournament import PairingState, Tournament
from bot.models.games.match import Verdict, score_after
from bot.models.games.no_shows import absent_sides, is_double_forfeit
from bot.models.games.stored_game import Ending, StoredGame
from bot.text.clubs.editions import dated_name
from bot.text.games.results import verdict_line
from bot.text.labels import RULES
from bot.text.names import entrant_names, names_of
from bot.text.translations import Translations, public_translations
from rendering.names import shortened


class ResultLine(NamedTuple):
    """A line for the results channel."""

    text: str
    has_result: bool  # Otherwise it is worth only an edit, and not a new message.


def match_line(finished: Sequence[StoredGame], tournament: Tournament | None) -> ResultLine:
    """A match's line, worked out from its games and from any verdict on it."""
    last, match = finished[-1], finished[-1].match
    translations = public_translations(match.place, match.settings)
    _, names = translations.gettext, [bold(name) for name in names_of(match, translations)]
    counted = [it for it in finished if it.result and it.outcome and not it.outcome.is_voided]
    has_result = True
    if match.verdict:
        parts = _decided(match.verdict, names, translations)
    elif is_double_forfeit(last):
        parts = [" – ".join(names), _("Both forfeit")]
    elif last.result and counted:
        parts = _played(last, counted, _voided(finished), names, translations)
    else:
        parts = [" – ".join(names), _("Voided") if _voided(finished) else _("No result")]
        has_result = False
    if tournament and not (match.verdict or match.winner):
        walkover = _walkover_in_place_of(last, tournament, translations)
        parts, has_result = parts + walkover, has_result or bool(walkover)
    # A board that is still to be replaced will be deleted.
    link = match.place.link_to(None) if last.is_owed_a_board else board_link(last)
    event = [bold(dated_name(tournament))] if tournament else []
    parts += [_(RULES[match.terms.rules]), *event, link]
    return ResultLine(" · ".join(parts), has_result)


def award_line(award: AwardLine, tournament: Tournament) -> ResultLine:
    """The line of a pairing that an organiser decided before it had a match."""
    translations = public_translations(tournament.place, tournament.settings)
    _, entrants = translations.gettext, entrant_names(tournament, translations)
    names = [bold(entrants[award.white]), bold(entrants[award.black])]
    parts = [" – ".join(names), _("No result")]
    if pairing := award.pairing_in(tournament):
        parts = _decided(pairing.verdict, names, translations)
    parts += [_(RULES[tournament.terms.rules]), bold(dated_name(tournament))]
    parts.append(_("Round {number}").format(number=award.round))
    parts.append(tournament.place.link_to(tournament.message_id))
    return ResultLine(" · ".join(parts), pairing is not None)


def voided_note(finished: Sequence[StoredGame], translations: Translations) -> str:
    """Name those of a match's games that a moderator has voided. It is empty if there are none."""
    numbers = ", ".join(f"#{each.id}" for each in _voided(finished))
    return numbers and translations.gettext("Voided in this match: {games}").format(games=numbers)


def result_label(stored: StoredGame, translations: Translations) -> str:
    """One short line that tells a result from others of the same two players."""
    assert stored.outcome is not None
    assert stored.result is not None
    ended = datetime.fromtimestamp(stored.outcome.unix_time, stored.match.settings.zone)
    names, winner = list(names_of(stored.match, translations)), stored.result.winner
    if winner:
        names[winner.seat] = f"🏆 {names[winner.seat]}"
    players, rules = (" – " if winner else " 🤝 ").join(names), RULES[stored.game.rules]
    label = f"#{stored.id} · {ended:%Y-%m-%d %H:%M} · {players} · {translations.gettext(rules)}"
    return shortened(label, MAX_LABEL)


def _voided(finished: Sequence[StoredGame]) -> list[StoredGame]:
    """The games that a moderator voided, as against those that a verdict overruled."""
    return [
        it for it in finished if it.outcome and it.outcome.is_voided and not it.outcome.is_overruled
    ]


def _walkover_in_place_of(
    last: StoredGame, tournament: Tournament, translations: Translations
) -> list[str]:
    """Who won a match that was to be played again, if their opponent has left the tournament."""
    for it in tournament.pairings:
        is_unplayed = it.state is PairingState.WALKOVER and not it.match_id
        if is_unplayed and it.thread_id == last.channel_id and it.winner is not None:
            winner = bold(entrant_names(tournament, translations)[it.winner])
            return [f"🏆 {winner}", translations.gettext("Walkover")]
    return []


def _decided(verdict: Verdict, names: list[str], translations: Translations) -> list[str]:
    trophy = "🏆 " if verdict.winner else ""
    return [" – ".join(names), trophy + verdict_line(verdict, names, translations)]


def _played(
    last: StoredGame,
    counted: list[StoredGame],
    voided: list[StoredGame],
    names: list[str],
    translations: Translations,
) -> list[str]:
    """The score of the games that count, and the winner unless their win rested on a voided one."""
    _, match, score = translations.gettext, last.match, (0, 0)
    for each in counted:
        score = score_after(score, each.result)
    is_walkover = match.tournament_id and absent_sides(last)
    parts = [" – ".join(names) if is_walkover else f"{names[0]} {score[0]} – {score[1]} {names[1]}"]
    if match.winner:
        parts.append(f"🏆 {names[match.winner.seat]}")
    if is_walkover:
        parts.append(_("Walkover"))
    elif match.winner and last.outcome and last.outcome.ending is Ending.TIME:
        parts.append(_("On time"))
    elif match.winner and score[match.winner.seat] < match.terms.length:
        parts.append(_("By resignation"))
    return [*parts, voided_note(voided, translations)] if voided else parts
