"""What a person means by a command: the channel's game, a practice game or an exercise."""

from math import inf
from typing import NamedTuple

from bot.models.errors import Refusal, UnreadableGame
from bot.models.games.stored_game import StoredGame
from bot.models.learning.exercise import Exercise
from bot.models.place import Place
from bot.models.refusals.games import GameRefusal
from bot.models.terms import DAY, HOUR, MINUTE
from bot.storage.database import Reader
from bot.storage.games import games
from bot.storage.learning import exercises

# A command may mean a practice game for this long after its player's last act, and after its end.
_IN_PLAY_SECONDS, _FINISHED_SECONDS = 15 * MINUTE, HOUR
# A command may mean an exercise for an hour, or for a day if it could mean nothing else.
_EXERCISE_SECONDS, _LEFT_EXERCISE_SECONDS = HOUR, DAY
_JUST_OVER_SECONDS = MINUTE


class Asker(NamedTuple):
    """Who wants to act, where and when. A tap also says what it was meant for."""

    player_id: int
    place: Place
    clock_time: float = 0
    stored_id: int | None = None
    version: int | None = None
    play_count: int | None = None
    may_mean_exercise: bool = False

    def is_up_to_date(self, stored: StoredGame) -> bool:
        """False if the tap was meant for another game, version or turn."""
        return (
            self.stored_id in (None, stored.id)
            and self.version in (None, stored.version)
            and self.play_count in (None, stored.play_count)
        )


class WhichGame(Exception):
    """A command could mean any of these games, or this exercise, so nothing was done.

    With no games, it can only mean the exercise.
    """

    def __init__(self, candidates: list[StoredGame], exercise: Exercise | None = None) -> None:
        super().__init__()
        self.candidates, self.exercise = candidates, exercise


async def game_meant(db: Reader, asker: Asker, *, may_watch: bool = False) -> StoredGame:
    """The game that a command or a tap is about. Raises WhichGame in doubt, and Refusal if none is.

    It may be over, or somebody else's. With `may_watch`, a game that they only watch counts too.
    """
    if asker.stored_id is None:
        meant = await _meant_by_command(db, asker, may_watch=may_watch)
    elif (here := await games.latest(db, asker.place.channel_id)) and here.id == asker.stored_id:
        meant = here
    else:
        named = await games.get(db, asker.stored_id)
        meant = named if named and not named.policy.has_channel else here
    if meant is None:
        raise Refusal(GameRefusal.NO_GAME)
    return meant


async def finished_game_meant(db: Reader, asker: Asker, unix_time: float) -> StoredGame:
    """The channel's last finished game, or a practice game that the asker has just finished."""
    here = next(iter(await games.finished_in(db, asker.place.channel_id, limit=1)), None)
    practice = await games.last_finished_practice(db, asker.player_id)
    if practice and here and practice.outcome and here.outcome:
        is_own_later = _last_acted(here, asker) > _last_acted(practice, asker)
        is_stale = unix_time - practice.outcome.unix_time > _FINISHED_SECONDS
        return here if is_own_later or is_stale else practice
    if meant := practice or here:
        return meant
    raise Refusal(GameRefusal.NO_FINISHED_GAME)


async def practice_to_abort(db: Reader, asker: Asker, *, is_moderator: bool) -> StoredGame | None:
    """The practice game that /abort means, or None for the channel's. It raises as `game_meant`."""
    try:
        meant = await _meant_by_command(db, asker, may_moderate=is_moderator)
    except UnreadableGame:
        return None
    if meant is None or meant.policy.has_channel:
        return None
    if not _is_in_play(meant, asker):  # It cannot be undone, and they may have forgotten the game.
        raise WhichGame([meant])
    return meant


async def _meant_by_command(
    db: Reader, asker: Asker, *, may_watch: bool = False, may_moderate: bool = False
) -> StoredGame | None:
    here, practice, exercise = await _within_reach(db, asker)
    live = here if here and not here.outcome else None
    own = live if live and (may_moderate or live.match.side_of(asker.player_id)) else None
    if exercise and not exercise.is_over and _seconds_since(exercise, asker) < _EXERCISE_SECONDS:
        raise WhichGame([live] if live and (own or may_watch) else [], exercise)
    # An answer that is sent twice must not become a play.
    if exercise and (own or practice) and _seconds_since(exercise, asker) < _JUST_OVER_SECONDS:
        raise WhichGame([own] if own else practice, exercise)
    if practice and _is_in_play(practice[0], asker):
        if own and _last_acted(own, asker) < _last_acted(practice[0], asker):
            raise WhichGame([practice[0], own])
        return own or practice[0]
    if own or (may_watch and live):
        return live
    if not (may_watch and here):
        await point_elsewhere(db, asker)
        if exercise and _seconds_since(exercise, asker) < _LEFT_EXERCISE_SECONDS:
            raise WhichGame(practice, exercise)
    if len(practice) > 1:
        raise WhichGame(practice)
    return practice[0] if practice else here


async def _within_reach(
    db: Reader, asker: Asker
) -> tuple[StoredGame | None, list[StoredGame], Exercise | None]:
    """The channel's game, the practice games from the last used, and an exercise seen since."""
    reading, exercise = games.latest_and_practice(db, asker.place.channel_id, asker.player_id), None
    if asker.may_mean_exercise:
        (here, practice), exercise = await db.both(
            reading, exercises.last_shown(db, asker.player_id)
        )
    else:
        here, practice = await reading
    practice.sort(key=lambda each: _last_acted(each, asker), reverse=True)
    last_act = max((_last_acted(it, asker) for it in (here, *practice) if it), default=-inf)
    return here, practice, exercise if exercise and (exercise.shown_at or 0) >= last_act else None


async def point_elsewhere(db: Reader, asker: Asker) -> None:
    """Raise a Refusal that links to the asker's game in this server, if they have one.

    A game in one of this channel's threads comes first, and then one that waits for them.
    """
    here = asker.place
    own = await games.in_progress(db, asker.player_id) if here.policy.has_server else []
    nearest = max(
        (stored for stored in own if stored.match.place.server_id == here.server_id),
        key=lambda it: (
            it.match.place.parent_id == here.channel_id,
            it.mover.id == asker.player_id,
        ),
        default=None,
    )
    if nearest and nearest.is_paused:
        raise Refusal(GameRefusal.GAME_IS_PAUSED, count=nearest.id)
    if nearest:
        link = nearest.match.place.link_to(nearest.board.message_id)
        raise Refusal(GameRefusal.GAME_IS_ELSEWHERE, link=link)


def _last_acted(stored: StoredGame, asker: Asker) -> float:
    side = stored.match.side_of(asker.player_id)
    moment = stored.presence.last_acted[side.seat] if side else None
    return -inf if moment is None else moment


def _is_in_play(practice: StoredGame, asker: Asker) -> bool:
    return asker.clock_time - _last_acted(practice, asker) < _IN_PLAY_SECONDS


def _seconds_since(exercise: Exercise, asker: Asker) -> float:
    return asker.clock_time - (exercise.shown_at or 0)
