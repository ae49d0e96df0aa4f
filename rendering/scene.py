"""The checkers to show, and which of them have just moved, from one player's seat."""

from collections import Counter
from typing import NamedTuple

from engine.game import Game
from engine.play import Part, join
from engine.position import OFF, POINTS, Checkers, Side, Step, mirror
from rendering.marks import Marks


class Stack(NamedTuple):
    """What stands on one point, or lies in one tray."""

    side: Side = Side.WHITE
    height: int = 0  # not counting a pinned checker
    pinning: bool = False
    arrived: int = 0
    left: int = 0
    making: bool = False  # those that arrived or left did so in a play not yet confirmed


EMPTY = Stack()


class Scene:
    def __init__(self, game: Game, side: Side | str | None, marks: Marks) -> None:
        self.side = Side(side or game.side)
        self.checkers: tuple[Checkers, Checkers] = game.checkers
        self.mover, self.steps = _last_steps(marks)
        self.making = False
        if marks.making and marks.making.steps:
            own, opposing = marks.making.position
            self.checkers = (own, opposing) if game.side is Side.WHITE else (opposing, own)
            self.mover, self.steps, self.making = game.side, marks.making.steps, True
        self.parts: list[Part] = join(self.steps)  # in the mover's numbering
        self._arrived = Counter(part.target for part in self.parts)
        self._left = Counter(part.source for part in self.parts)

    def numbered(self, side: Side, point: int) -> int:
        """Turn a point of this side's into the viewer's numbering, or back."""
        return point if side is self.side else mirror(point)

    def stacks(self) -> dict[int, Stack]:
        """By point, in the viewer's numbering. A point with nothing to show is left out."""
        stacks = {}
        for side, (counts, pinned) in zip(Side, self.checkers, strict=True):
            pinned_by_side = self.checkers[side.other.seat].pinned
            for point in POINTS:
                if counts[point] and point not in pinned:
                    stack = Stack(side, counts[point], mirror(point) in pinned_by_side)
                    stacks[self.numbered(side, point)] = self._with_arrivals(stack, point)
        for point, left in self._left.items():
            seen = self.numbered(self.mover, point)
            stacks[seen] = stacks.get(seen, EMPTY)._replace(left=left, making=self.making)
        return stacks

    def tray(self, side: Side) -> Stack:
        return self._with_arrivals(Stack(side, self.checkers[side.seat].off), OFF)

    def _with_arrivals(self, stack: Stack, point: int) -> Stack:
        if stack.side is not self.mover or point not in self._arrived:
            return stack
        return stack._replace(arrived=min(self._arrived[point], stack.height), making=self.making)


def _last_steps(marks: Marks) -> tuple[Side, tuple[Step, ...]]:
    """The steps of whoever moved last, since the other last moved: both sides' at once would be a muddle."""
    plays = [(Side(side), play) for side, play in marks.last if play.steps]
    mover = plays[-1][0] if plays else Side.WHITE
    steps: tuple[Step, ...] = ()
    for side, play in plays:
        steps = steps + play.steps if side is mover else ()
    return mover, steps
