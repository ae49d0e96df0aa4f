import sqlite3
from dataclasses import replace

import pytest

from bot.models.errors import GameChanged, Refusal
from bot.services import challenges
from bot.services.audit import audit_games
from bot.services.games import progress, resigning, results, shown_boards, turns
from bot.services.games.transaction import game_transaction
from bot.storage.clubs import ratings
from bot.storage.games import games
from engine import Game
from engine.rules import Rules
from tests.bot.playing import BLACK, WHITE, play_on, start
from tests.games import RULE_SETS


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_what_is_stored_is_what_was_played(services, rules):
    stored = await start(services, rules)
    while not stored.outcome:
        stored = await play_on(services, stored, 1, seed=stored.play_count)
        read = await games.get(services.db, stored.id)
        assert replace(read, match=replace(read.match, players=stored.match.players)) == stored
        assert read.game == Game.from_text(stored.game.to_text())
    assert [fault async for _, fault in audit_games(services.db)] == [None]
    assert stored.dice.seed.hex() not in repr(stored)
    assert repr(stored.dice.seed) not in repr(stored)


async def test_a_change_from_an_old_reading_stores_nothing(services):
    old = await start(services)
    await play_on(services, old, 1)
    with pytest.raises(GameChanged):
        async with game_transaction(services) as change:
            await change.save(old, progress.aborted(old, WHITE, change.now))
    assert not (await games.get(services.db, old.id)).outcome


async def test_accepting_a_board_keeps_what_changed_while_it_was_on_its_way(services):
    first = await start(services)
    await shown_boards.board_accepted(services, first, 100)
    sent = await play_on(services, first, 1)
    services.clock.confirmed = 30
    await turns.note_presence(services, sent.id, sent.mover.id)
    await shown_boards.board_accepted(services, sent, 101)
    stored = await games.get(services.db, sent.id)
    assert (stored.board.message_id, stored.presence.last_acted[sent.game.side.seat]) == (101, 30)


async def test_listeners_hear_of_each_commit_and_of_no_refusal(services):
    heard = []
    services.change_listeners.append(heard.append)
    stored = await play_on(services, await start(services, channel_id=7), 1)
    with pytest.raises(Refusal):
        await resigning.resign(services, stored.id, player_id=99)
    assert [it.channel_id for it in heard] == [7, 7]


async def test_a_result_and_its_ratings_are_one_transaction_applied_once(services, monkeypatch):
    async def full(*_, **__):
        raise sqlite3.OperationalError

    stored = await play_on(services, await start(services, length=3), 4)
    with monkeypatch.context() as patch:
        patch.setattr(results.standings, "add_to_rivalry", full)
        with pytest.raises(sqlite3.OperationalError):
            await resigning.resign(services, stored.id, WHITE.id)
    assert not (await games.get(services.db, stored.id)).outcome
    assert await ratings.skills_of(services.db, WHITE.id, 1) == {}

    await resigning.resign(services, stored.id, WHITE.id)
    with pytest.raises(Refusal):
        await resigning.resign(services, stored.id, BLACK.id)
    assert (await ratings.skills_of(services.db, WHITE.id, 1))[Rules.EXPRESS].games == 1
    second = await games.latest(services.db, 5)
    assert (second.game_in_match, second.score_before, second.dice.opener) == (2, (0, 1), "b")
    assert second.match.id == stored.match.id
    assert second.dice.seed != stored.dice.seed


async def test_games_in_progress_are_limited(services):
    for channel_id in range(challenges.MOST_GAMES):
        await start(services, channel_id=channel_id)
    with pytest.raises(Refusal, match="TOO_MANY_GAMES"):
        await start(services, channel_id=1000)
