"""A game's number, as a user gave it."""

import re

from bot.tables.refusals import Refusal, Why


def game_number(text: str) -> int:
    """From "12", "#12", or a whole line of a list."""
    match = re.match(r"\s*#?\s*([0-9]{1,15})(?![0-9])", text)
    if not match:
        raise Refusal(Why.NO_SUCH_GAME)
    return int(match[1])
