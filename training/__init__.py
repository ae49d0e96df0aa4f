"""Trains the computer player's network by self-play. Run it as `python -m training`."""
