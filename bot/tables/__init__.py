"""Challenges, turns, clocks and results. Knows nothing of Discord, so the terminal uses it too."""
