"""What an organiser or a moderator is asked before a result changes."""

from collections.abc import Iterator, Sequence

from bot.messages import actions
from bot.messages.clubs.results import result_label
from bot.messages.markdown import bold, escaped, mention, small
from bot.messages.message import MAX_CONTENT, ROW_SIZE, Button, Colour, Message
from bot.models.clubs.correction import Consequences, Correction, Removal
from bot.models.clubs.tournament import Pairing, Tournament
from bot.text.clubs.editions import dated_name
from bot.text.games.results import result_sentence
from bot.text.names import name_of, names_apart, names_in, names_of
from bot.text.translations import Translations
from rendering.names import shortened


def question(
    correction: Correction, found: Consequences, confirm: actions.Action, translations: Translations
) -> Message:
    """Say all that a correction would change, and ask whether to make it."""
    _ = translations.gettext
    changes = [*_in_tournament(found, translations), *_in_games(correction, found, translations)]
    lines = [_opening(correction, found, translations), *(f"- {line}" for line in changes)]
    buttons = [Button(_("Cancel"), actions.Dismiss()), Button(_("Do it"), confirm, Colour.RED)]
    return Message(shortened("\n".join(lines), MAX_CONTENT), rows=[buttons])


def barred(member_id: int, entered: Sequence[Tournament], translations: Translations) -> Message:
    """Confirm a bar, and offer to take the member out of each tournament that they are in."""
    _ = translations.gettext
    lines = [_("They are barred, and off the leaderboard. Games that they have begun go on.")]
    if entered:
        still = _(
            "They are still in these tournaments, and play on unless you withdraw them: {names}"
        )
        lines.append(still.format(names=", ".join(bold(dated_name(each)) for each in entered)))
    buttons = [
        Button(
            _("Withdraw from {name}").format(name=dated_name(it)),
            actions.AskToRemove(it.id, member_id),
        )
        for it in entered[:ROW_SIZE]
    ]
    return Message("\n".join(lines), rows=[buttons])


def _opening(correction: Correction, found: Consequences, translations: Translations) -> str:
    _ = translations.gettext
    title = bold(dated_name(found.tournament)) if found.tournament else ""
    if isinstance(correction, Removal):
        line = _(
            "Withdraw {name} from {title}? They keep their points, and cannot rejoin once it has "
            "begun."
        )
        return line.format(name=mention(correction.player_id), title=title)
    if found.game:
        white, black = map(bold, names_of(found.game.match, translations))
        line = _("Void game #{number}, between {white} and {black}? This cannot be undone.")
        line = line.format(number=found.game.id, white=white, black=black)
        return f"{line}\n{small(escaped(result_label(found.game, translations)))}"
    return _("Record this result in {title}? It is announced, with your reason.").format(
        title=title
    )


def _in_tournament(found: Consequences, translations: Translations) -> Iterator[str]:
    _, tournament, pairing = translations.gettext, found.tournament, found.pairing
    if tournament and found.game and not pairing:
        yield _("It also leaves the standings of {name}, which was cancelled.").format(
            name=bold(dated_name(tournament))
        )
    if not (tournament and pairing):
        return

    def about(each: Pairing, sentence: str) -> str:
        return f"{' – '.join(map(bold, names_in(tournament, each, translations)))}: {sentence}"

    names = [bold(name) for name in names_in(tournament, pairing, translations)]
    again = _("The match is played again.")
    yield about(
        pairing, result_sentence(pairing.verdict, names, translations) if pairing.is_over else again
    )
    if found.game and pairing.is_over and pairing.match_id != found.game.match.id:
        yield _("It cannot be played again, since a player has left.")
    yield from (about(each, _("This later match is called off.")) for each in found.dropped)
    for players, line in (
        (found.back_in, _("{name} is back in the tournament.")),
        (found.withdrawn, _("{name} is withdrawn, and any later match of theirs is a walkover.")),
    ):
        yield from (line.format(name=bold(name_of(each, translations))) for each in players)
    before, after = found.champions
    if before and before != after:
        yield _("{name} loses the title.").format(name=bold(name_of(before, translations)))
    if after and before != after:
        yield _("{name} wins the tournament.").format(name=bold(name_of(after, translations)))


def _in_games(
    correction: Correction, found: Consequences, translations: Translations
) -> Iterator[str]:
    _ = translations.gettext
    is_removal = isinstance(correction, Removal)
    for stored_ids, line in (
        (found.stopped, _("Resigned for them: {games}") if is_removal else _("Stopped: {games}")),
        (found.voided, _("No longer counted in ratings and totals: {games}")),
        (found.counted_again, _("Counted again in ratings and totals: {games}")),
    ):
        if stored_ids:
            yield line.format(
                games=", ".join(_("Game #{number}").format(number=it) for it in stored_ids)
            )
    names = names_apart([move.player for move in found.ratings], translations)
    moves = [
        f"{bold(name)} {it.before} → {it.after}"
        for name, it in zip(names, found.ratings, strict=True)
    ]
    yield (
        _("Ratings: {changes}").format(changes=", ".join(moves))
        if moves
        else _("No rating changes.")
    )
