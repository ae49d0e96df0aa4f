import sqlite3
from dataclasses import replace

import pytest

from bot.storage import games, standings
from bot.storage.errors import Overtaken
from bot.tables import endings, lobby, results
from bot.tables.audit import audit_games
from bot.tables.refusals import Refusal
from engine.rules import Rules
from tests.bot.seating import BLACK, WHITE, play_on, seat
from tests.games import RULE_SETS


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_what_is_stored_is_what_was_played(club, rules):
    table = await seat(club, rules)
    while not table.ending:
        table = await play_on(club, table, 1, seed=table.plays)
        assert replace(await games.get(club.db, table.id), players=table.players) == table
    assert [fault async for _, fault in audit_games(club.db)] == [None]
    assert table.seed.hex() not in repr(table)
    assert repr(table.seed) not in repr(table)


async def test_a_play_from_an_old_reading_stores_nothing(club):
    table = await seat(club)
    first = await play_on(club, table, 1)
    with pytest.raises(Overtaken):
        await play_on(club, table, 1)
    assert len(await games.log_of(club.db, table.id)) == first.plays


async def test_a_result_and_its_ratings_are_one_transaction_applied_once(club, monkeypatch):
    async def full(*_):
        raise sqlite3.OperationalError

    table = await seat(club, length=3)
    with monkeypatch.context() as patch:
        patch.setattr(results.standings, "add_to_rivalry", full)
        with pytest.raises(sqlite3.OperationalError):
            await endings.resign(club, table.id, WHITE.id)
    assert not (await games.get(club.db, table.id)).ending
    assert await standings.skills_of(club.db, BLACK.id, 1) == {}

    await endings.resign(club, table.id, WHITE.id)
    with pytest.raises(Refusal):
        await endings.resign(club, table.id, BLACK.id)
    assert (await standings.skills_of(club.db, BLACK.id, 1))[Rules.EXPRESS].games == 1
    following = await games.latest(club.db, 5)
    assert (following.number, following.score, following.opener) == (2, (0, 1), "b")
    assert following.seed != table.seed


async def test_games_in_progress_are_limited(club):
    for channel in range(lobby.MOST_GAMES):
        await seat(club, channel=channel)
    with pytest.raises(Refusal, match="TOO_MANY_GAMES"):
        await seat(club, channel=1000)
