"""Questions that are asked before acting: whether to, and in which game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.messages import actions
from bot.messages.markdown import bold, escaped
from bot.messages.message import MAX_BUTTON, Button, Colour, Message, in_rows
from bot.models.games.stored_game import StoredGame
from bot.text.labels import count_points, game_name
from bot.text.names import names_of
from bot.text.translations import Translations
from engine import Result
from engine.position import Side
from rendering.names import shortened


def close_button(stored: StoredGame, translations: Translations) -> Button:
    """The button that takes a private panel away, or brings a private board back in its place."""
    action = actions.Dismiss() if stored.policy.has_channel else actions.ShowBoard(stored.id)
    return Button(translations.gettext("Close"), action)


def ask_which_game(
    candidates: Sequence[StoredGame],
    action_for: Callable[[StoredGame], actions.Action],
    player_id: int,
    translations: Translations,
) -> Message:
    """Ask which game a command was for, with a button that carries it out in each."""
    buttons = [
        Button(shortened(game_name(it, player_id, translations), MAX_BUTTON), action_for(it))
        for it in candidates
    ]
    return Message(translations.gettext("Which game do you mean?"), rows=in_rows(buttons))


def ask_to_resign(
    stored: StoredGame, side: Side, translations: Translations, *, plays_again: bool = False
) -> Message:
    """Say what resigning would cost this side, and ask whether to."""
    _, match, stake = translations.gettext, stored.match, stored.stake(side)
    after = match.after_game(Result(side.other, stake), is_last=False)
    winner = bold(names_of(match, translations)[side.other.seat])
    title = escaped(game_name(stored, match.players[side.seat].id, translations))
    question = _("Resign this game? {name} would win {points}.")
    lines = [question.format(name=winner, points=count_points(stake, translations))]
    if stake > 1:
        lines.append(_("It counts double because you have borne nothing off."))
    if not after.is_over:
        score = _("The match would go on at {yours} to {theirs}.")
        lines.append(
            score.format(yours=after.score[side.seat], theirs=after.score[side.other.seat])
        )
    elif match.tournament_id:
        lines.append(
            _("That would lose you the match, and in a knockout your place in the tournament.")
        )
    elif match.terms.length > 1:
        lines.append(_("That would lose you the match."))
    if stored.changes_ratings and stored.has_played(side):
        lines.append(_("It counts towards your rating."))
    resign = Button(_("Resign"), actions.Resign(stored.id), Colour.RED)
    if plays_again:
        resign = Button(_("Resign and play again"), actions.StartAgain(stored.id), Colour.RED)
    return _ask_to_end(stored, f"**{title}**\n{' '.join(lines)}", resign, translations)


def ask_to_abort(stored: StoredGame, translations: Translations) -> Message:
    """Ask whether to call off a match that has not begun."""
    _ = translations.gettext
    abort = Button(_("Abort"), actions.Abort(stored.id), Colour.RED)
    return _ask_to_end(stored, _("Call this game off, with no result?"), abort, translations)


def ask_to_claim_win(stored: StoredGame, translations: Translations) -> Message:
    """Ask whether to end a game on time."""
    _ = translations.gettext
    question = _("Your opponent's time has run out. This ends the game and the match.")
    claim = Button(_("Claim the win on time"), actions.ClaimWin(stored.id), Colour.RED)
    return _ask_to_end(stored, question, claim, translations)


def _ask_to_end(
    stored: StoredGame, question: str, ending: Button, translations: Translations
) -> Message:
    # Playing on comes first, since a second tap on the button that asks this would land there.
    keep = replace(close_button(stored, translations), label=translations.gettext("Keep playing"))
    return Message(question, rows=[[keep, ending]])
