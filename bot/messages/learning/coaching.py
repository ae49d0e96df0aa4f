"""Ranked plays: a hint during a game, and the analysis of any position."""

from collections.abc import Iterator

from bot.messages import actions
from bot.messages.boards.content import game_id_line
from bot.messages.boards.view import BoardView
from bot.messages.games.confirmations import close_button
from bot.messages.learning.play_views import numbering_note, view_of_turn
from bot.messages.markdown import small
from bot.messages.message import Button, Colour, Menu, MenuEntry, Message
from bot.models.games.draft import DraftMove
from bot.models.games.stored_game import StoredGame
from bot.text.games.plays import journeys, roll_of
from bot.text.games.viewpoint import MOVERS, Viewpoint
from bot.text.labels import LEVELS, percent
from bot.text.learning.reasons import reason_for
from bot.text.learning.spend_or_keep import spend_or_keep_lines
from bot.text.translations import Translations
from engine import Game, Play
from engine.ai.advice import Advice
from engine.rules import Rules
from engine.turn import Kind, Turn


def hint(stored: StoredGame, view: BoardView, advice: list[Advice]) -> Message:
    """The best plays, with a picture of the first, and a button that makes each."""
    _ = view.translations.gettext
    lines = [
        _("The best plays, with your chance of winning after each:"),
        *_ranked(view, advice, MOVERS),
    ]
    lines.append(small(_("The picture shows the first. Nothing has been played.")))
    buttons = [
        Button(
            _("Play {rank}").format(rank=rank),
            actions.PlayHint(
                stored.id, stored.play_count, stored.takebacks, str(DraftMove.of(play))
            ),
            Colour.GREEN if rank == 1 else Colour.GREY,
        )
        for rank, (play, _chance) in enumerate(advice, 1)
    ]
    return Message(
        "\n".join([*lines, *match_note(stored, view.translations)]),
        uploads=[view.showing(view.game, advice[0].play).picture("hint.png")],
        rows=[[*buttons, close_button(stored, view.translations)]],
    )


def analysis(exercise_id: int, view: BoardView, advice: list[Advice], shown: int) -> Message:
    """The best plays in a position, with a picture of one of them."""
    _, game, shown = view.translations.gettext, view.game, min(shown, len(advice) - 1)
    title = _("{name}, with {roll} to play. The chance of winning after each play:").format(
        name=view.narrator.names[game.side.seat], roll=roll_of(game, view.translations)
    )
    note = _("The picture shows play {rank}.").format(rank=shown + 1)
    buttons = [
        Button(str(index + 1), actions.ShowAnalysis(exercise_id, index), is_enabled=index != shown)
        for index in range(len(advice))
    ]
    ranked = _ranked(view, advice, Viewpoint.of(None, mover=game.side, numbering=view.side))
    return Message(
        "\n".join([title, *ranked, small(note), *numbering_note(view, None), game_id_line(view)]),
        uploads=[view_of_turn(view, game, finished_turn(game, advice[shown].play)).picture()],
        rows=[buttons, play_on_menu(exercise_id, view.translations)],
    )


def analysis_before_roll(exercise_id: int, view: BoardView, chance: float) -> Message:
    """The winning chance in a position that has no plays to rank."""
    _, game = view.translations.gettext, view.game
    if game.result:
        lines, rows = [_("The game is over.")], []
    else:
        line = _("{name}: to roll, with a winning chance of {chance}.")
        lines = [line.format(name=view.narrator.names[game.side.seat], chance=percent(chance))]
        lines.append(small(_("To rank plays, put a roll such as 63 in place of the last dash.")))
        rows = [play_on_menu(exercise_id, view.translations)]
    return Message("\n".join([*lines, game_id_line(view)]), uploads=[view.picture()], rows=rows)


def play_on_menu(exercise_id: int, translations: Translations) -> Menu:
    """The offer of a practice game from an exercise's position, at each level."""
    _ = translations.gettext
    entries = [MenuEntry(_(label), level) for level, label in LEVELS.items()]
    return Menu(_("Play on from here against the computer…"), actions.PlayOn(exercise_id), entries)


def match_note(stored: StoredGame, translations: Translations) -> list[str]:
    """A line of small print, on what a chance means where a game can be won by two points."""
    _ = translations.gettext
    if not stored.needs:
        return []
    if stored.match.terms.length > 1:
        return [small(_("These are chances of winning the whole match."))]
    return [small(_("Only winning counts here, and not by how many points."))]


def finished_turn(game: Game, play: Play) -> Turn:
    """The game's turn, once this whole play is made."""
    return game.turn.then(*play.steps).finish()


def in_words(turn: Turn, translations: Translations, viewpoint: Viewpoint = MOVERS) -> str:
    """A whole play as its checkers' journeys, marked if it spends an Express."""
    _ = translations.gettext
    steps = journeys(turn.steps, translations, viewpoint) or _("Pass")
    return f"{steps} · ⚡ {_('spends the Express')}" if turn.kind is Kind.EXPRESS else steps


def _ranked(view: BoardView, advice: list[Advice], viewpoint: Viewpoint) -> Iterator[str]:
    _, turns = view.translations.gettext, [finished_turn(view.game, it.play) for it in advice]
    for rank, (turn, (_play, chance)) in enumerate(zip(turns, advice, strict=True), 1):
        result = view.game.after(turn).result
        worth = _("A draw") if result and result.winner is None else percent(chance)
        yield f"{rank}. {in_words(turn, view.translations)} · {worth}"
    if any(each.chance > advice[0].chance for each in advice) and view.game.rules is Rules.CLASSIC:
        yield small(
            _(
                "The order also counts two-point wins and losses, so the first need not win most "
                "often."
            )
        )
    second = turns[1] if len(turns) > 1 else None
    yield from spend_or_keep_lines(view.game, advice, view.translations)
    gap = advice[0].chance - advice[1].chance if second else 0
    reason = reason_for(
        view.game, turns[0], second, view.translations, gap=gap, viewpoint=viewpoint
    )
    yield "💡 " + (_("Why 1 and not 2? {reason}").format(reason=reason) if second else reason)
