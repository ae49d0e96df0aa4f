"""The three levels of the computer player."""

from collections.abc import Callable
from math import sqrt
from random import Random

import numpy as np

from engine.ai.appraisal import EQUITY, appraise, chance
from engine.ai.boards import PINNED, Floats
from engine.ai.search import Judge, Options, options
from engine.game import Game
from engine.play import Play

EXPERT_WIDTH = 12
_CASUAL_WIDTH = 3

# Looking ahead is slow, so it is kept for the few plays that are close to the best in a game that is still open.
_SHORTLIST, _CLOSE = 4, 0.08
_DECIDED = 0.25  # the doubt left at a winning chance of about 98.5%

# In points, in an even game.
_NORMAL_BLUR, _EASY_BLUR = 0.06, 0.45
_LURE_OF_A_PIN, _LURE_OF_A_STEP = 0.3, 0.1


def choose_play(game: Game, level: str) -> Play:
    """The play for a rolled game or a takeover at "easy", "normal" or "expert". A game always gets the same answer.

    Raises ValueError for any other level, or if there is nothing to play.
    """
    return choose_by(appraise, game, level)


def choose_by(judge: Judge, game: Game, level: str) -> Play:
    if level not in _LEVELS:
        raise ValueError(f"the level must be one of {', '.join(_LEVELS)}")
    width, pick = _LEVELS[level]
    found = options(game, width, judge)
    return found.play(pick(found))


def _expert(found: Options) -> int:
    doubt, values = _doubt(found), found.plays.values[:_SHORTLIST, EQUITY]
    close = np.flatnonzero(values >= values[0] - _CLOSE * doubt)
    if doubt < _DECIDED or len(close) == 1:
        return 0
    return int(close[found.looking_ahead(close)[:, EQUITY].argmax()])


def _normal(found: Options) -> int:
    """Judges well but loosely."""
    return _misjudge(found, _NORMAL_BLUR * _noise(found))


def _easy(found: Options) -> int:
    """Judges poorly, grabs pins, and moves as far as it may: it seldom keeps an Express or stops a takeover."""
    pins = (found.plays.boards[:, 1] == PINNED).sum(axis=1, dtype=np.float32)
    lure = _LURE_OF_A_PIN * pins + _LURE_OF_A_STEP * found.plays.played.astype(np.float32)
    return _misjudge(found, _EASY_BLUR * _noise(found) + lure)


def _misjudge(found: Options, errors: Floats) -> int:
    if found.game.position.is_race:  # even a beginner runs home and bears off
        return 0
    return int((found.plays.values[:, EQUITY] + errors * _doubt(found)).argmax())


def _doubt(found: Options) -> float:
    """From 1 in an even game to 0 in a decided one. Differences between plays shrink with it."""
    best = float(chance(found.plays.values[0]))
    return 2 * sqrt(best * (1 - best))


def _noise(found: Options) -> Floats:
    random = Random(found.game.to_text())
    return np.array([random.gauss() for _ in found.plays.task], np.float32)


_LEVELS: dict[str, tuple[int, Callable[[Options], int]]] = {
    "easy": (_CASUAL_WIDTH, _easy),
    "normal": (_CASUAL_WIDTH, _normal),
    "expert": (EXPERT_WIDTH, _expert),
}
