"""Reading a Game ID that a player has pasted, and saying what is wrong with a bad one."""

import re

from bot.models.translatable import N_
from bot.text.translations import Translations
from engine import Game
from engine.game_id import MAX_LENGTH, BadGameId, Fault

EXAMPLE = "express 24x15 24x15 - - w 63"

_QUOTED = re.compile(r"`([^`]+)`")
_DASH_IN_ROLL = re.compile(r"(?<=\s\d)-(?=\d$)")  # Boards write a roll as 6-3.
_FAULTS = {
    Fault.TOO_LONG: N_("It is longer than {detail} characters."),
    Fault.FIELD_COUNT: N_("It needs seven parts with spaces between them, and this has {detail}."),
    Fault.RULES: N_("It must begin with one of these: {detail}."),
    Fault.SIDE: N_("Its sixth part, the side to play, must be w or b."),
    Fault.ROLL: N_("Its last part must be a roll such as 63, a takeover such as t63, or -."),
    Fault.STACK: N_("I cannot read {detail} as checkers. Write them as 13, 24x15 or 7p."),
    Fault.POINT: N_("{detail} is not on a point from 1 to 24."),
    Fault.EMPTY_STACK: N_("{detail} has no checkers, so leave it out."),
    Fault.POINT_TWICE: N_("One side lists point {detail} more than once."),
    Fault.CHECKER_COUNT: N_("One side has more than {detail} checkers."),
    Fault.SPENT: N_("Spent doubles must be different numbers from 1 to 6, or -."),
    Fault.SHARED_POINT: N_("Both sides are on White's {detail}, so mark one lone checker with p."),
    Fault.EMPTY_PIN: N_("The pinned checker on White's {detail} has nothing on top of it."),
    Fault.BOTH_OFF: N_("Both sides cannot have borne off every checker."),
    Fault.NO_EXPRESS: N_("The rule set {detail} has no Express, so nothing can be spent."),
    Fault.NO_TAKEOVER: N_("The rule set {detail} has no takeover."),
    Fault.LONG_TAKEOVER: N_("A takeover has {detail} numbers at most."),
    Fault.ROLL_AFTER_END: N_("That game is over, so its last part must be -."),
}


def read_pasted(text: str) -> Game:
    """Read a Game ID, alone or with its label. Raises BadGameId."""
    if len(text) <= MAX_LENGTH:
        quoted = _QUOTED.search(text)
        text = quoted[1] if quoted else text.rpartition(":")[2].rstrip(". ")
        text = _DASH_IN_ROLL.sub("", text)
    return Game.from_text(text)


def refused_game_id(error: BadGameId, translations: Translations) -> str:
    """Say why a Game ID was refused, and where to get one."""
    _ = translations.gettext
    # The detail may be the player's own text, which stays text between backticks.
    detail = re.sub(r"[`@]", "?", error.detail)[:40]
    is_typed = error.fault in (Fault.STACK, Fault.POINT, Fault.EMPTY_STACK)
    fault = _(_FAULTS[error.fault]).format(detail=f"` {detail} `" if is_typed else detail)
    advice = _("One looks like {example}, and /board gives a game's own.")
    return f"{_('That is not a Game ID.')} {fault}\n{advice.format(example=f'`{EXAMPLE}`')}"
