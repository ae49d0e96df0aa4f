"""A transaction that changes games. Every match starts here, and every game and match ends here."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

from bot.models.dice import SEED_BYTES, Dice
from bot.models.errors import Refusal, RefusalReason
from bot.models.match import Match
from bot.models.presence import Presence
from bot.models.stored_game import StoredGame
from bot.services import progress
from bot.services.results import record_result
from bot.services.services import Services
from bot.storage import games, matches, players, servers
from bot.storage.database import Transaction
from engine import Game
from engine.position import Side


def new_seed() -> bytes:
    """The secret from which all of one game's rolls follow."""
    return secrets.token_bytes(SEED_BYTES)


@dataclass(frozen=True)
class GameTransaction:
    """Read through `tx`, work out the next game with `progress`, and `save` it."""

    tx: Transaction
    now: progress.Now
    changed: dict[int, StoredGame] = field(default_factory=dict)  # It holds each channel's newest.

    async def start_match(
        self,
        match: Match,
        *,
        opener: Side | None = None,
        presence: Presence = Presence(),
        position: Game | None = None,
        challenge_message_id: int | None = None,
    ) -> StoredGame:
        """Store a match and its first game. Raises Refusal if the channel has a game already."""
        if await games.is_busy(self.tx, match.place.channel_id):
            raise Refusal(RefusalReason.CHANNEL_BUSY)
        await servers.add(self.tx, match.place.server_id)
        for player in match.players:
            await players.add_member(self.tx, match.place.server_id, player)
        dice = Dice(new_seed(), position.side if position else opener)
        match = await matches.add(self.tx, match)
        first = progress.new_game(match, dice, self.now, presence=presence, position=position)
        board = replace(first.board, challenge_message_id=challenge_message_id)
        return await self._add_game(replace(first, board=board))

    async def save(self, old: StoredGame, new: StoredGame) -> StoredGame:
        """Store a change with all that follows from it. Raises GameChanged if `old` is stale."""
        await games.save(self.tx, old, new)
        if new.version != old.version:
            self.changed[new.channel_id] = new
        if new.outcome and not old.outcome:
            await self._end_game(new)
        return new

    async def _add_game(self, stored: StoredGame) -> StoredGame:
        self.changed[stored.channel_id] = stored = await games.add(self.tx, stored)
        if stored.outcome:  # From a given position, every turn may have been forced.
            await self._end_game(stored)
        return stored

    async def _end_game(self, stored: StoredGame) -> None:
        await record_result(self.tx, stored)
        match = stored.match
        if not match.is_over:
            match = replace(match, game_count=match.game_count + 1)
            dice = Dice(new_seed(), opener=stored.result.winner if stored.result else None)
            await self._add_game(progress.new_game(match, dice, self.now, presence=stored.presence))
        await matches.save(self.tx, match)


@asynccontextmanager
async def game_transaction(services: Services) -> AsyncIterator[GameTransaction]:
    """Commit and tell nobody. A change that players should see uses `changes.changing_games`."""
    async with services.db.transaction() as tx:
        clock = services.clock
        yield GameTransaction(tx, progress.Now(clock.now(), int(clock.unix_time())))
