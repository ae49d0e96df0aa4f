"""A match's review: the summary that its channel sees, and one player's worst plays."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bot.messages import actions
from bot.messages.boards.view import BoardView
from bot.messages.learning.coaching import match_note
from bot.messages.learning.mistake import mistake_beside_best, retry_button
from bot.messages.learning.play_views import numbering_note
from bot.messages.markdown import small
from bot.messages.message import MAX_CONTENT, Button, Colour, Message, Upload
from bot.models.learning.reviews import Account, Errors, ReviewedGame, worst_plays
from bot.text.labels import GRADE_MEANINGS, percent
from engine.ai.advice import Advice
from engine.ai.review import Mistake
from engine.position import Side
from rendering.charts import render_chances
from rendering.names import shortened

_MOST_GAMES_LISTED = 13  # Only draws can make a match longer.


def summary(games: Sequence[ReviewedGame], view: BoardView) -> Message:
    """What decided it, and each player's grade, with a chart of all the games."""
    _, last = view.translations.gettext, games[-1].stored
    if len(games) == 1:
        title = _("Review of game #{number}").format(number=last.id)
    else:
        title = _("Review of the match, up to game #{number}").format(number=last.id)
    lines = [f"**{title}**", _what_decided(games, view)]
    if len(games) == 1 and not games[0].deciding_mistake:
        lines.append(_account_line(games[0].account, view))
    lines += [_grade_line(games, view, side) for side in Side]
    if len(games) > 1:
        lines += [_game_line(game, view) for game in games[-_MOST_GAMES_LISTED:]]
    for rank, (game, mistake) in enumerate(worst_plays(games, None), 1):
        name, where = view.narrator.names[mistake.side.seat], _where(game, mistake, view)
        lines.append(small(f"({rank}) {where}: {name} −{percent(mistake.cost)}"))
    note = _("These are points of winning chance, as the computer sees it.")
    if not all(game.deciding_mistake for game in games):
        note += " " + _(
            "Play is the difference in errors, kept within the whole change, and the dice get the "
            "rest."
        )
    lines += [small(note), *match_note(last, view.translations)]
    if last.needs and last.match.terms.length > 1:
        lines.append(small(_("A grade's cost is measured against one game, and not the match.")))
    return Message(
        shortened("\n".join(lines), MAX_CONTENT),
        uploads=[_chart(games, view)],
        rows=[[Button(_("My worst plays"), actions.ShowMistake(last.id, 0), Colour.BLUE)]],
    )


def mistake_page(
    games: Sequence[ReviewedGame],
    view: BoardView,
    side: Side | None,
    index: int,
    advice: Sequence[Advice],
) -> Message:
    """One of a side's worst plays, beside the best. A spectator, with no side, gets anybody's."""
    _, worst = view.translations.gettext, worst_plays(games, side)
    if not worst:
        none = _("The computer found no mistakes to show you.")
        return Message("\n".join([none, *match_note(games[-1].stored, view.translations)]))
    index, last_id = min(index, len(worst) - 1), games[-1].stored.id
    game, mistake = worst[index]
    page = mistake_beside_best(game.log[mistake.index], mistake, view, reader=side, advice=advice)
    title = _("Worst play {number} of {count}").format(number=index + 1, count=len(worst))
    buttons = [
        retry_button(game.stored.id, mistake, view.translations),
        Button("◀", actions.ShowMistake(last_id, max(index - 1, 0)), is_enabled=index > 0),
        Button("▶", actions.ShowMistake(last_id, index + 1), is_enabled=index + 1 < len(worst)),
        Button(_("Step through it"), actions.ViewPlay(game.stored.id, mistake.index + 1, 0)),
    ]
    lines = [f"**{title}** · {_where(game, mistake, view)}", page.content]
    return replace(page, content="\n".join([*lines, *numbering_note(view, side)]), rows=[buttons])


def _what_decided(games: Sequence[ReviewedGame], view: BoardView) -> str:
    _, last = view.translations.gettext, games[-1]
    winner = (
        last.stored.match.winner
        if last.stored.ends_match
        else last.stored.result and last.stored.result.winner
    )
    if not winner:
        return _("Nobody won.")
    if last.ended_early:
        return _("It ended early, before the dice or the play had decided it.")
    if len(games) == 1 and (mistake := last.deciding_mistake):
        return _deciding_line(last, mistake, view)
    signed = [(it.account, 1 if it.account.side is winner else -1) for it in games]
    dice, play = (
        sum(it.dice * sign for it, sign in signed),
        sum(it.play * sign for it, sign in signed),
    )
    if not (dice or play):
        return _("It was decided before it began.")
    if play > dice:
        return _("The play decided it: {name} gave away less.").format(
            name=view.narrator.names[winner.seat]
        )
    return _("The dice decided it more than the play did.")


def _deciding_line(game: ReviewedGame, mistake: Mistake, view: BoardView) -> str:
    after = game.chances_of(mistake.side)[mistake.index + 1]
    line = view.translations.gettext(
        "Play {play} decided it: {name} had {before} with the best play, and {after} with that one."
    )
    return line.format(
        play=mistake.index + 1,
        name=view.narrator.names[mistake.side.seat],
        before=f"{min(after + mistake.cost, 1):.0%}",
        after=f"{after:.0%}",
    )


def _account_line(account: Account, view: BoardView) -> str:
    line = view.translations.gettext(
        "{name} went from {start}% to {end}%: dice {dice}, play {play}."
    )
    return line.format(
        name=view.narrator.names[account.side.seat],
        start=account.start,
        end=account.end,
        dice=f"{account.dice:+}",
        play=f"{account.play:+}",
    )


def _grade_line(games: Sequence[ReviewedGame], view: BoardView, side: Side) -> str:
    _, name = view.translations.gettext, view.narrator.names[side.seat]
    errors = Errors.total(game.errors_of(side) for game in games)
    if not errors.grade:
        return f"> {name}: {_('Too few plays for a grade.')}"
    line = _("Grade **{grade}**, at {cost} a decision: {meaning}")
    return f"> {name}: " + line.format(
        grade=errors.grade, cost=f"{errors.rate:.2%}", meaning=_(GRADE_MEANINGS[errors.grade])
    )


def _game_line(game: ReviewedGame, view: BoardView) -> str:
    _, account, mistake = view.translations.gettext, game.account, game.deciding_mistake
    line = _("Game {number} ({grades}): {name} {start}% → {end}%, dice {dice}, play {play}")
    if mistake:
        line = _("Game {number} ({grades}): {name} {start}% → {end}%, decided by play {play}")
    return line.format(
        number=game.stored.game_in_match,
        grades="/".join(game.errors_of(side).grade or "–" for side in Side),
        name=view.narrator.names[account.side.seat],
        start=account.start,
        end=account.end,
        dice=f"{account.dice:+}",
        play=mistake.index + 1 if mistake else f"{account.play:+}",
    )


def _where(game: ReviewedGame, mistake: Mistake, view: BoardView) -> str:
    _, stored = view.translations.gettext, game.stored
    where = _("Game {game}, play {play}") if stored.match.terms.length > 1 else _("Play {play}")
    return where.format(game=stored.game_in_match, play=mistake.index + 1)


def _chart(games: Sequence[ReviewedGame], view: BoardView) -> Upload:
    chances = [chance for game in games for chance in game.chances_of(Side.WHITE)]
    starts = list(accumulate((len(game.chances_of(Side.WHITE)) for game in games[:-1]), initial=0))
    start_of = {game.stored.id: start for game, start in zip(games, starts, strict=True)}
    chart = render_chances(
        chances,
        names=view.drawn_names,
        worst=[start_of[game.stored.id] + it.index for game, it in worst_plays(games, None)],
        new_games=starts[1:],
        theme=view.theme,
        words=view.translations,
    )
    alt = view.translations.gettext(
        "A chart of White's winning chance, turn by turn, from {first} to {last}."
    ).format(first=percent(chances[0]), last=percent(chances[-1]))
    return Upload("chances.png", chart, alt)
