"""How much of a game its channel has seen."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.position import Side


class Progress(NamedTuple):
    """How far a game has got, in the database or on one of its boards."""

    version: int
    play_count: int = 0  # A board that has only menus does not say.
    is_final: bool = False


@dataclass(frozen=True, kw_only=True)
class PostedBoard:
    """The message that shows a game in its channel, and what is still to be sent there."""

    message_id: int | None = None
    shown_version: int = 0
    shown_play_count: int = 0
    repost_version: int = 0  # This version needed a new message. Later ones edit it.
    pings: frozenset[Side] = frozenset()  # The new message notifies these sides.
    retry_at: float | None = None  # At this clock time, the scheduler sends what is still owed.
    paused_at: float | None = None  # This is in clock time, and stays if the game ends paused.
    hidden_from: frozenset[Side] = frozenset()  # These sides' players cannot see the channel.
    is_opening_shown: bool = False  # The opening message holds the terms and the dice's hash.
    challenge_message_id: int | None = None  # This message is turned into the opening one.
    calls_both: bool = False  # The players are elsewhere, so the first messages ping both.

    @property
    def needs_new_message(self) -> bool:
        """False if the posted message can be edited instead."""
        return self.message_id is None or self.shown_version < self.repost_version


@dataclass(frozen=True, kw_only=True)
class OldBoard:
    """A board that a newer message has replaced, and that has not yet been tidied away."""

    message_id: int
    stored_id: int
    play_count: int  # It showed the game after this many plays.
    is_replied_to: bool = False  # Deleting it would break the new board's reply.
