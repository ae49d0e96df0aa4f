"""How a game and its match ended, in sentences."""

from collections.abc import Sequence
from typing import assert_never

from bot.models.games.match import Verdict
from bot.models.games.no_shows import absent_sides, is_double_forfeit
from bot.models.games.stored_game import Ending, Outcome, StoredGame
from bot.text.games.narration import Narrator
from bot.text.labels import count_points
from bot.text.translations import Translations
from engine.position import Side
from engine.rules import Result, Rules


def ending_lines(stored: StoredGame, narrator: Narrator, *, aborter: str = "") -> list[str]:
    """Tell a finished game's result. `aborter` is the name, ready to print, of who aborted it."""
    _, outcome, result = narrator.translations.gettext, stored.outcome, stored.result
    assert outcome is not None
    verdict = stored.match.verdict
    decided = [verdict_line(verdict, narrator.names, narrator.translations)] if verdict else []
    if result is None and decided:
        return decided
    if is_double_forfeit(stored):
        return [_("One player ran out of time and the other never came, so both forfeit.")]
    if result is None and aborter:
        return [_("{name} aborted the game, so it has no result.").format(name=aborter)]
    if result is None and stored.board.paused_at is not None and not stored.match.tournament_id:
        return [_("The game was paused for 30 days, so it has ended with no result.")]
    if result is None:
        return [_("The game was aborted, with no result.")]
    line = _result(stored, outcome, result, narrator)
    if outcome.is_overruled:
        why = (
            _("So this game does not count.")
            if decided
            else _("After an organiser's correction, this game does not count.")
        )
        lines = [*decided, why, line]
    elif outcome.is_voided:
        lines = [*decided, _("A moderator has voided this result."), line]
    else:
        score = [_match(stored, outcome, narrator)] if stored.match.terms.length > 1 else []
        lines = [f"{'🏆' if result.winner else '🤝'} {line}", *score, *decided]
        if stored.match.tournament_id and absent_sides(stored) and not decided:
            lines.append(_("It is a walkover, since the loser had made no play."))
    if (agreed := stored.agreement.play_count) is not None:
        count = stored.play_count - agreed
        finished = narrator.translations.ngettext(
            "By agreement, the computer made the last {count} play.",
            "By agreement, the computer made the last {count} plays, for both sides.",
            count,
        )
        lines.append(finished.format(count=count))
    if count := stored.takebacks:
        taken = narrator.translations.ngettext(
            "{count} play was taken back.", "{count} plays were taken back.", count
        )
        lines.append(taken.format(count=count))
    return lines


def verdict_line(verdict: Verdict, names: Sequence[str], translations: Translations) -> str:
    """What an organiser decided of a match. The names are ready to print."""
    _ = translations.gettext
    if verdict.winner:
        return _("An organiser gave the match to {name}.").format(name=names[verdict.winner.seat])
    if verdict is Verdict.DRAW:
        return _("An organiser declared the match a draw.")
    return _("An organiser declared that both forfeit the match.")


def _result(stored: StoredGame, outcome: Outcome, result: Result, narrator: Narrator) -> str:
    _ = narrator.translations.gettext
    if result.winner:
        return _win(stored, outcome, result.winner, narrator).format(
            winner=narrator.names[result.winner.seat],
            loser=narrator.names[result.winner.other.seat],
            points=count_points(result.points, narrator.translations),
        )
    if all(checkers.mother_pinned for checkers in stored.game.checkers):
        return _("A draw: both mothers are pinned.")
    return _("A draw: nobody can move.")


def _win(stored: StoredGame, outcome: Outcome, winner: Side, narrator: Narrator) -> str:
    _, game = narrator.translations.gettext, stored.game
    match outcome.ending:
        case Ending.RESIGNED:
            return _("{winner} wins {points}. {loser} resigned.")
        case Ending.TIME:
            return _("{winner} wins {points}. {loser} ran out of time.")
        case Ending.PLAYED:
            if game.rules is Rules.CLASSIC and game.checkers[winner.other.seat].mother_pinned:
                return _("{winner} wins {points} for pinning the mother.")
            return _("{winner} has borne off every checker, and wins {points}.")
        case Ending.ABORTED:
            raise ValueError("an aborted game has no winner")
        case _:
            assert_never(outcome.ending)


def _match(stored: StoredGame, outcome: Outcome, narrator: Narrator) -> str:
    _, match, (white, black) = narrator.translations.gettext, stored.match, narrator.names
    score = f"{white} {stored.score[0]} – {stored.score[1]} {black}"
    if not stored.ends_match or match.winner is None:
        return _("Match to {length}: {score}.").format(length=match.terms.length, score=score)
    if outcome.ending is Ending.TIME:
        sentence = _("Running out of time loses the match too, so {name} wins it: {score}.")
    else:
        sentence = _("{name} wins the match: {score}.")
    return sentence.format(name=narrator.names[match.winner.seat], score=score)


def result_sentence(verdict: Verdict, names: Sequence[str], translations: Translations) -> str:
    """A result in a few words. The names are ready to print."""
    _ = translations.gettext
    if verdict.winner:
        return _("The winner is {name}.").format(name=names[verdict.winner.seat])
    return _("It is a draw.") if verdict is Verdict.DRAW else _("Both forfeit.")
