"""The computer player. `advice` and `review` put the same judgement to coaching."""

from engine.ai.player import choose_play

__all__ = ["choose_play"]
