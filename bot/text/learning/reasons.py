"""Why one play is better than another, in the game's words.

The computer gives no reasons of its own. Each sentence is a counted difference between the two
plays, in the better one's favour, and those that usually matter most come first.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from bot.models.learning import position_counts
from bot.text.games.plays import listed
from bot.text.games.viewpoint import MOVERS, Viewpoint
from bot.text.translations import Translations
from engine import Game
from engine.position import START, Position, mirror
from engine.turn import Kind, Turn

_MOST_GIVEN = 2
CLOSE = 0.02  # Plays are close if their winning chances differ by less.
_EQUAL = 0.002


def reason_for(
    game: Game,
    best: Turn,
    other: Turn | None,
    translations: Translations,
    *,
    gap: float,
    viewpoint: Viewpoint = MOVERS,
) -> str:
    """One or two sentences on what sets `best` apart from `other`, which it leads by `gap`."""
    _, result = translations.gettext, game.after(best).result
    if other is None:
        return _("It is the only way to play this.")
    if result and result == game.after(other).result:
        return _("Both end the game in the same way.")
    if result and result.winner is game.side:
        return _("It wins at once.")
    if game.rules.stake(best.position.own) < game.rules.stake(other.position.own):
        return _("After it, a loss would cost one point. After the other, it could cost two.")
    if gap < _EQUAL:
        return _("Their winning chances are close.")
    differences = _Comparison(game, best, other, translations, viewpoint).differences()
    found = list(islice(differences, _MOST_GIVEN))
    if gap < CLOSE:
        return " ".join([_("Their winning chances are close."), *found[:1]])
    return " ".join(found) or _(
        "Nothing that I can count sets it apart: it is the computer's judgement."
    )


class _Comparison:
    """Two finished turns from one position."""

    def __init__(
        self, game: Game, best: Turn, other: Turn, translations: Translations, viewpoint: Viewpoint
    ) -> None:
        self._game, self._best, self._other = game, best, other
        self._translations, self._viewpoint = translations, viewpoint

    def differences(self) -> Iterator[str]:
        _, game = self._translations.gettext, self._game
        result, others = game.after(self._best).result, game.after(self._other).result
        if result:
            yield _("It draws at once.") if result.winner is None else _("It ends the game.")
        elif others:
            is_draw = others.winner is None
            yield (
                _("The other play draws at once.")
                if is_draw
                else _("The other play ends the game.")
            )
        elif self._best.start.is_race:
            yield from chain(self._express(), self._race())
        else:
            yield from chain(
                self._mothers(),
                self._pins(),
                self._express(),
                self._safety(),
                self._structure(),
                self._race(),
                self._timing(),
                self._development(),
            )

    def _mothers(self) -> Iterator[str]:
        _, best, other = self._translations.gettext, self._best.position, self._other.position
        if best.opposing.mother_pinned and not other.opposing.mother_pinned:
            if self._best.start.opposing.mother_pinned:
                yield self._filled(_("It keeps {opposing} mother pinned."))
            elif best.own.counts[START]:  # They may yet draw, by pinning the mover's.
                yield self._filled(_("It pins {opposing} mother."))
            else:
                yield self._filled(_("It pins {opposing} mother, which nearly always wins."))
        if START in position_counts.lone_checkers(other) - position_counts.lone_checkers(best):
            yield self._filled(_("It does not leave {own} mother unguarded."))

    def _pins(self) -> Iterator[str]:
        ngettext, before = self._translations.ngettext, position_counts.pins(self._best.start)
        extra = self._only_in_best(position_counts.pins) - {mirror(START)}
        if points := extra - before:
            new = ngettext(
                "It pins {opposing} checker on {points}.",
                "It pins {opposing} checkers on {points}.",
                len(points),
            )
            yield self._filled(new, points)
        if points := extra & before:
            kept = ngettext(
                "It keeps {own} pin on {points}.", "It keeps {own} pins on {points}.", len(points)
            )
            yield self._filled(kept, points)

    def _express(self) -> Iterator[str]:
        _ = self._translations.gettext
        spends, other_spends = (turn.kind is Kind.EXPRESS for turn in (self._best, self._other))
        if other_spends and not spends:
            yield _("It keeps this Express for later.")
        elif spends and not other_spends:
            sentence = _("It spends the Express, for {best} steps against {second}.")
            yield sentence.format(best=len(self._best.steps), second=len(self._other.steps))
        yield from self._fewer(
            self._numbers_given,
            _("It leaves fewer numbers for {opposing} takeover: {best} against {second}."),
        )

    def _safety(self) -> Iterator[str]:
        _ = self._translations.gettext
        if START in self._only_in_best(position_counts.lone_checkers):
            return  # No count of other checkers makes up for the mother.
        risk = _(
            "It is safer: {best} of {opposing} 36 rolls reach a lone checker, against {second}."
        )
        lone = _("It leaves fewer lone checkers in {opposing} reach: {best} against {second}.")
        direct = _(
            "It leaves fewer single numbers that pin {own} checkers: {best} against {second}."
        )
        yield from islice(
            chain(
                self._fewer(partial(position_counts.pinning_rolls, self._game), risk),
                self._fewer(self._count_reached, lone),
                self._fewer(lambda turn: position_counts.pinning_numbers(turn.position), direct),
            ),
            1,
        )

    def _structure(self) -> Iterator[str]:
        _, ngettext = self._translations.gettext, self._translations.ngettext
        extra = self._only_in_best(position_counts.blocks) - position_counts.pins(
            self._other.position
        )
        if points := extra - position_counts.blocks(self._best.start):
            made = ngettext(
                "It makes a block on {points}.", "It makes blocks on {points}.", len(points)
            )
            yield self._filled(made, points)
        elif extra:
            kept = ngettext(
                "It keeps {own} block on {points}.",
                "It keeps {own} blocks on {points}.",
                len(extra),
            )
            yield self._filled(kept, extra)
        wall = _("It closes more points in a row ahead of their checkers: {best} against {second}.")
        yield from self._more(lambda turn: position_counts.longest_wall(turn.position), wall)
        if not position_counts.pins(self._other.position) <= position_counts.pins(
            self._best.position
        ):
            return  # The other play already holds a pin, which this one could only threaten.
        threat = _(
            "It threatens more: {best} of {own} 36 rolls reach a lone checker, against {second}."
        )
        yield from self._more(partial(position_counts.threatening_rolls, self._game), threat)

    def _race(self) -> Iterator[str]:
        _ = self._translations.gettext
        off = _("It bears off more checkers: {best} against {second}.")
        yield from self._more(lambda turn: turn.position.own.off - turn.start.own.off, off)
        if self._best.position.is_race:
            home = _("It leaves fewer checkers outside {own} home: {best} against {second}.")
            yield from self._fewer(lambda turn: position_counts.outside_home(turn.position), home)
            pips = _("It leaves {own} checkers fewer pips to go: {best} against {second}.")
            yield from self._fewer(lambda turn: turn.position.own.pips, pips)
            near = _("It brings {own} checkers nearer home: {best} pips from it against {second}.")
            yield from self._fewer(lambda turn: position_counts.pips_from_home(turn.position), near)

    def _timing(self) -> Iterator[str]:
        _ = self._translations.gettext
        if self._best.position.is_race:
            return
        spare = _("It keeps more moves in hand: {best} pips against {second}.")
        yield from self._more(lambda turn: turn.position.own.pips, spare)
        numbers = _("It leaves more numbers that {own} checkers can play: {best} against {second}.")
        yield from self._more(lambda turn: position_counts.playable_numbers(turn.position), numbers)
        buried = _("It buries fewer checkers on {own} last two points: {best} against {second}.")
        yield from self._fewer(lambda turn: position_counts.buried(turn.position), buried)
        out = _("It keeps more checkers outside {own} home: {best} against {second}.")
        yield from self._more(lambda turn: position_counts.outside_home(turn.position), out)

    def _development(self) -> Iterator[str]:
        _ = self._translations.gettext
        start = _("It develops more: {best} left on {own} starting point against {second}.")
        yield from self._fewer(lambda turn: turn.position.own.counts[START], start)
        stack = _("It stacks less: {own} tallest point has {best} against {second}.")
        yield from self._fewer(lambda turn: max(turn.position.own.counts[1:]), stack)

    def _only_in_best(self, points_of: Callable[[Position], frozenset[int]]) -> frozenset[int]:
        return points_of(self._best.position) - points_of(self._other.position)

    def _more(
        self, count: Callable[[Turn], int | None], sentence: str, sign: int = 1
    ) -> Iterator[str]:
        best, second = count(self._best), count(self._other)
        if best is not None and second is not None and sign * (best - second) > 0:
            yield self._filled(sentence, best=best, second=second)

    def _fewer(self, count: Callable[[Turn], int | None], sentence: str) -> Iterator[str]:
        return self._more(count, sentence, sign=-1)

    def _filled(self, sentence: str, points: frozenset[int] = frozenset(), **counts: int) -> str:
        _, viewpoint = self._translations.gettext, self._viewpoint
        return sentence.format(
            own=_(viewpoint.own),
            opposing=_(viewpoint.opposing),
            points=listed(map(viewpoint.point, points)),
            **counts,
        )

    def _count_reached(self, turn: Turn) -> int | None:
        reached = position_counts.reached_checkers(self._game, turn)
        return None if reached is None else len(reached)

    def _numbers_given(self, turn: Turn) -> int:
        after = self._game.after(turn)
        return len(after.dice) if after.takeover else 0
