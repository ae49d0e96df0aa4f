"""Why a request is turned down. `bot.ui.errors` words these for players."""

from enum import Enum, auto


class Why(Enum):
    NO_GAME = auto()
    GAME_OVER = auto()
    NOT_PLAYING = auto()
    NOT_YOUR_TURN = auto()
    BOT_IS_PLAYING = auto()
    OLD_BOARD = auto()
    TOO_LATE_TO_ABORT = auto()
    NO_HINTS = auto()

    SELF_CHALLENGE = auto()
    OTHER_BOT = auto()
    LEVEL_FOR_PERSON = auto()
    PERSON_IN_DM = auto()
    CHANNEL_BUSY = auto()
    CHANNEL_NOT_ALLOWED = auto()
    MISSING_PERMISSIONS = auto()
    NO_THREAD = auto()
    TOO_MANY_CHALLENGES = auto()
    TOO_MANY_GAMES = auto()
    OPPONENT_HAS_TOO_MANY_GAMES = auto()
    CHALLENGE_CLOSED = auto()
    OWN_CHALLENGE = auto()
    NOT_CHALLENGED = auto()
    NOT_CHALLENGER = auto()
    REMATCH_OFFERED = auto()
    OPPONENT_GONE = auto()

    NO_FINISHED_GAME = auto()
    NO_SUCH_GAME = auto()
    MANAGERS_ONLY = auto()
    TOO_MANY_CHANNELS = auto()
    TOO_FAST = auto()


class Refusal(Exception):
    """Nothing was changed. `count` is the limit or the wait, and `names` the permissions or channels meant."""

    def __init__(self, why: Why, *, count: int = 0, names: tuple[str, ...] = ()) -> None:
        super().__init__(why)
        self.why, self.count, self.names = why, count, names
