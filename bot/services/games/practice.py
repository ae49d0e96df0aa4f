"""Practice games: against the computer, in no channel, and with no clock.

Each is a stored game in channel 0, and is never owed a board.
"""

from bot.models.errors import Refusal
from bot.models.games.match import Match
from bot.models.games.presence import Presence
from bot.models.games.stored_game import StoredGame
from bot.models.place import PRACTICE
from bot.models.player import COMPUTER, Player
from bot.models.refusals.learning import LearningRefusal
from bot.models.server import Settings
from bot.models.terms import Terms
from bot.services.games import progress
from bot.services.games.changes import changing_games
from bot.services.games.turns import require_in_progress, require_side
from bot.services.learning.exercises import check_not_in_rated_game
from bot.services.services import Services
from bot.storage.games import games
from engine import Game
from engine.position import Side
from engine.rules import Rules

MOST_PRACTICE_GAMES = 10


async def start_practice(
    services: Services, player: Player, *, level: str, position: Game | None = None
) -> StoredGame:
    """Start a game of Express, or play on from a position as the side that is to act in it."""
    async with changing_games(services) as change:
        in_progress = await games.practice_in_progress(change.tx, player.id)
        for stored in in_progress:
            # A second tap, or a second thought, finds the game that nobody has touched yet.
            if stored.is_unplayed and (stored.start, stored.match.terms.level) == (position, level):
                used = progress.acted(stored, require_side(stored, player.id), change.now)
                return await change.save(stored, progress.redrawn(used, change.now))
        if len(in_progress) >= MOST_PRACTICE_GAMES:
            raise Refusal(LearningRefusal.TOO_MANY_PRACTICE_GAMES, count=MOST_PRACTICE_GAMES)
        if position:
            await check_not_in_rated_game(change.tx, player.id, position)
        computer, is_black = Player(COMPUTER), position and position.side is Side.BLACK
        match = Match(
            place=PRACTICE,
            settings=Settings(),
            players=(computer, player) if is_black else (player, computer),
            terms=Terms(position.rules if position else Rules.EXPRESS, rated=False, level=level),
        )
        presence = Presence((change.now.clock_time, change.now.clock_time))
        return await change.start_match(match, position=position, presence=presence)


async def abort_practice(services: Services, stored_id: int, player: Player) -> None:
    """End one of the player's practice games with no result, however far it has got."""
    async with changing_games(services) as change:
        stored = require_in_progress(await games.get(change.tx, stored_id))
        require_side(stored, player.id)
        await change.save(stored, progress.aborted(stored, player, change.now))
