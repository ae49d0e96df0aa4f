"""What a finished game adds to its players' histories, totals and rivalries."""

from dataclasses import replace

from bot.models.play_log import LoggedPlay
from bot.models.standings import Totals, WinsAndLosses
from bot.models.stored_game import StoredGame
from bot.services.ratings import update_ratings
from bot.storage import games, standings
from bot.storage.database import Transaction
from engine.position import NUMBERS, Side
from engine.turn import Kind


async def record_result(tx: Transaction, stored: StoredGame) -> None:
    """Count a game that has just ended. An aborted or a practice one goes only into histories."""
    match, server_id = stored.match, stored.match.place.server_id
    result, changes = None if stored.is_practice else stored.result, {}
    if result and stored.changes_ratings:
        changes = await update_ratings(tx, match, result.winner)
    log = await games.log_of(tx, stored.id) if result else []
    for side, player, opponent in zip(Side, match.players, match.players[::-1], strict=True):
        if not player.is_person:
            continue
        await standings.add_seat(tx, stored, player.id, changes.get(player.id))
        if result:
            this_game = WinsAndLosses(
                wins=int(result.winner is side),
                losses=int(result.winner is side.other),
                draws=int(result.winner is None),
            )
            own_plays = [play for play in log if play.game.side is side]
            totals = _added(
                await standings.totals_of(tx, player.id, server_id), this_game, own_plays
            )
            await standings.save_totals(tx, player.id, server_id, totals)
            await standings.add_to_rivalry(
                tx, player.id, server_id, opponent_id=opponent.id, games=this_game
            )


def _added(totals: Totals, this_game: WinsAndLosses, plays: list[LoggedPlay]) -> Totals:
    rolls = [play.game.dice for play in plays if not play.game.takeover]
    thrown = [number for roll in rolls for number in roll]
    takeovers = [play for play in plays if play.game.takeover and play.turn.steps]
    gain = this_game.wins - this_game.losses
    return replace(
        totals,
        score=WinsAndLosses(*map(sum, zip(totals.score, this_game, strict=True))),
        streak=totals.streak + gain if totals.streak * gain > 0 else gain,
        pins=totals.pins + sum(len(play.turn.play.pins) for play in plays),
        expresses=totals.expresses + sum(play.turn.kind is Kind.EXPRESS for play in plays),
        takeovers=totals.takeovers + len(takeovers),
        doubles=totals.doubles + sum(first == second for first, second in rolls),
        faces=tuple(totals.faces[number - 1] + thrown.count(number) for number in NUMBERS),
    )
