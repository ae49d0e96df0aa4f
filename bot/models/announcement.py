"""A public message that no interaction waits for. It is stored until it has been posted."""

from dataclasses import dataclass
from enum import StrEnum

from bot.models.server import Place


class AnnouncementKind(StrEnum):
    """The values are stored. The subject is a tournament, but for the last two."""

    CHECK_IN = "check-in"
    ROUNDS = "rounds"  # Its detail is the first and the last that have begun, as in "2 3".
    TROUBLE = "trouble"  # Its detail is a `Trouble`.
    DECISION = "decision"  # Its detail is the pairing's round and number, as in "2 0".
    ENDING = "ending"
    MATCH = "match"  # Its subject is the match's last game.
    SEASON = "season"  # Its subject is the number of the season that was closed.


@dataclass(frozen=True)
class Announcement:
    """It is worded when it is posted, from its subject as that then stands."""

    place: Place
    kind: AnnouncementKind
    subject: int
    detail: str = ""
    id: int = 0
