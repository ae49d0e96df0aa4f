"""A transaction that changes games. Every match starts here, and every game and match ends here."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

from bot.models.errors import Refusal
from bot.models.games.clock_reading import ClockState, read_clock
from bot.models.games.dice import SEED_BYTES, Dice
from bot.models.games.match import Match
from bot.models.games.presence import Presence
from bot.models.games.stored_game import StoredGame
from bot.models.games.turn_clock import TurnClock
from bot.models.now import Now
from bot.models.place import Place
from bot.models.refusals.challenges import ChallengeRefusal
from bot.models.terms import DAY, MINUTE
from bot.services.games import progress, timing
from bot.services.games.result_posts import owe_line
from bot.services.games.results import record_result
from bot.services.services import Services
from bot.storage import players, servers
from bot.storage.clubs import tournaments
from bot.storage.database import Transaction
from bot.storage.games import finished_threads, games, long_stops, matches, outside_notes
from engine import Game
from engine.position import Side

_OPEN_AFTER_MATCH = DAY  # An archived thread's Review and Rematch buttons do not work.
_LINE_WAITS = MINUTE  # A results line links to the last board, and waits this long for it.


def new_seed() -> bytes:
    """The secret from which all of one game's rolls follow."""
    return secrets.token_bytes(SEED_BYTES)


@dataclass(frozen=True)
class GameTransaction:
    """Read through `tx`, work out the next game with `progress`, and `save` it."""

    tx: Transaction
    now: Now
    changed: dict[int, StoredGame] = field(default_factory=dict)  # It holds each channel's newest.
    to_note_outside: list[StoredGame] = field(default_factory=list)

    async def start_match(
        self,
        match: Match,
        *,
        opener: Side | None = None,
        presence: Presence = Presence(),
        position: Game | None = None,
        challenge_message_id: int | None = None,
        calls_both: bool = False,
    ) -> StoredGame:
        """Store a match and its first game. Raises Refusal if the channel has a game already."""
        if await games.is_busy(self.tx, match.place.channel_id):
            raise Refusal(ChallengeRefusal.CHANNEL_BUSY)
        await servers.add(self.tx, match.place.server_id)
        for player in match.players:
            await players.add_member(self.tx, match.place.server_id, player)
        dice = Dice(new_seed(), position.side if position else opener)
        match = await matches.add(self.tx, match)
        is_late = match.tournament_id and await long_stops.was_stopped(self.tx, match.tournament_id)
        clock = timing.clock_of_late_match(match.terms.pace) if is_late else TurnClock(0)
        first = progress.new_game(
            match, dice, self.now, presence=presence, position=position, clock=clock
        )
        board = replace(
            first.board, challenge_message_id=challenge_message_id, calls_both=calls_both
        )
        await finished_threads.remove(self.tx, match.place.channel_id)
        return await self._add_game(replace(first, board=board))

    async def save(self, old: StoredGame, new: StoredGame) -> StoredGame:
        """Store a change with all that follows from it. Raises GameChanged if `old` is stale."""
        new = self._with_pause_timed(old, self._with_time_away(new))
        await games.save(self.tx, old, new)
        if new.version != old.version:
            self.changed[new.channel_id] = new
        if new.match.tournament_id and new.clock.awaited and not old.clock.awaited:
            await long_stops.note_stopped(self.tx, new.match.tournament_id)
        if old.clock.was_called and new.play_count > old.play_count:
            self.to_note_outside.append(new)  # It may be in a channel that an older copy lacks.
        if new.outcome and not old.outcome:
            await self._end_game(new)
        elif old.is_owed_a_board and not new.is_owed_a_board:
            await owe_line(self.tx, new)
        return new

    async def archive_later(self, thread: Place) -> None:
        """Have a thread with no game archived in a while, unless another starts there."""
        await finished_threads.archive_at(self.tx, thread, self.now.clock_time + _OPEN_AFTER_MATCH)

    def _with_time_away(self, stored: StoredGame) -> StoredGame:
        if read_clock(stored, self.now).state is not ClockState.AWAY:
            return stored
        return replace(stored, clock=stored.clock.stopped(self.now.clock_time))

    def _with_pause_timed(self, old: StoredGame, new: StoredGame) -> StoredGame:
        """A pause counts on until a board reaches the mover, or a play is made."""
        since = new.board.paused_at if new.play_count == old.play_count else None
        if new.is_paused and not new.outcome:
            since = self.now.clock_time if since is None else since
        elif not (new.outcome or new.is_owed_a_board):
            since = None
        is_same = since == new.board.paused_at
        return new if is_same else replace(new, board=replace(new.board, paused_at=since))

    async def _add_game(self, stored: StoredGame) -> StoredGame:
        self.changed[stored.channel_id] = stored = await games.add(self.tx, stored)
        if stored.outcome:  # From a given position, every turn may have been forced.
            await self._end_game(stored)
        return stored

    async def _end_game(self, stored: StoredGame) -> None:
        # Games in other channels, and outside servers in other processes, share these totals.
        await self.tx.lock(f"results {stored.match.place.server_id}")
        await record_result(self.tx, stored)
        self.to_note_outside.append(stored)
        match = stored.match
        if not match.is_over:
            match = replace(match, game_count=match.game_count + 1)
            dice = Dice(new_seed(), opener=stored.result.winner if stored.result else None)
            await self._add_game(
                progress.new_game(
                    match, dice, self.now, presence=stored.presence, clock=stored.clock
                )
            )
        else:
            await self._end_match(stored)
        await matches.save(self.tx, match)

    async def _end_match(self, last: StoredGame) -> None:
        match, place = last.match, last.match.place
        if place.parent_id and place.policy.can_post:
            await self.archive_later(place)
        if match.tournament_id:
            await tournaments.set_due(self.tx, match.tournament_id, 0)
        await owe_line(self.tx, last, due=self.now.clock_time + _LINE_WAITS)


@asynccontextmanager
async def game_transaction(
    services: Services, *, channel_id: int | None = None, everywhere: bool = False
) -> AsyncIterator[GameTransaction]:
    """Commit and tell nobody. A change that players should see uses `changes.changing_games`."""
    async with services.db.transaction(only=channel_id, everywhere=everywhere) as tx:
        yield (change := GameTransaction(tx, services.clock.moment()))
    if services.erased_file and change.to_note_outside:
        outside_notes.note_games(services.erased_file, change.to_note_outside)
