"""The rules of Plakoto Express, as pure values and functions.

Only the names below are public; the submodules serve this project and may change.
"""

from engine.errors import IllegalPlay
from engine.game import Game
from engine.play import Play
from engine.rules import Result

__all__ = ["Game", "IllegalPlay", "Play", "Result"]
