"""One mistake beside the best play, as a review and the viewer both show it."""

from collections.abc import Sequence

from bot.messages import actions
from bot.messages.boards.view import BoardView
from bot.messages.learning.coaching import finished_turn, in_words
from bot.messages.learning.play_views import view_of_turn
from bot.messages.message import Button, CaptionedPicture, Colour, Message
from bot.models.games.play_log import LoggedPlay
from bot.text.games.plays import roll_of
from bot.text.games.viewpoint import Viewpoint
from bot.text.labels import percent
from bot.text.learning.reasons import reason_for
from bot.text.learning.spend_or_keep import spend_or_keep_lines
from bot.text.translations import Translations
from engine.ai.advice import Advice
from engine.ai.review import Mistake
from engine.position import Side


def mistake_beside_best(
    played: LoggedPlay,
    mistake: Mistake,
    view: BoardView,
    *,
    reader: Side | None,
    advice: Sequence[Advice],
) -> Message:
    """What the play cost and why, with a picture of each.

    `advice` is from `spend_or_keep_advice`.
    """
    _, translations, game = view.translations.gettext, view.translations, played.game
    viewpoint = Viewpoint.of(reader, mover=game.side, numbering=view.side)
    best = finished_turn(game, mistake.better)
    reason = reason_for(
        game, best, played.turn, translations, gap=mistake.game_cost, viewpoint=viewpoint
    )
    name, roll = view.narrator.names[mistake.side.seat], roll_of(game, translations)
    lines = [
        _("{name} had {roll} to play.").format(name=name, roll=roll),
        "❌ "
        + _("The computer rates the best play {cost} better.").format(cost=percent(mistake.cost)),
        f"💡 {reason}",
        *spend_or_keep_lines(game, advice, translations, in_words_for=viewpoint),
    ]
    as_played, as_best = (in_words(turn, translations, viewpoint) for turn in (played.turn, best))
    captions = {
        "played.png": _("Played: {play}").format(play=as_played),
        "best.png": _("Best: {play}").format(play=as_best),
    }
    return Message(
        "\n".join(lines),
        uploads=[
            view_of_turn(view, game, played.turn).picture("played.png"),
            view_of_turn(view, game, best).picture("best.png"),
        ],
        captioned=[CaptionedPicture(caption, name) for name, caption in captions.items()],
    )


def retry_button(stored_id: int, mistake: Mistake, translations: Translations) -> Button:
    """The button that sets a mistake's position as an exercise."""
    return Button(
        translations.gettext("Try it again"), actions.Retry(stored_id, mistake.index), Colour.GREEN
    )
