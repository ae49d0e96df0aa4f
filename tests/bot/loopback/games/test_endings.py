import asyncio
import re
import time
from dataclasses import replace

import pytest

from tests.fake_discord import EVERYDAY, Perm
from tests.room import DAY, control, enabled_labels


def shown_deadline(board):
    return int(re.search(r"<t:(\d+):R>", board["content"])[1])


async def test_the_deadline_is_a_timestamp_that_drafting_does_not_move(room):
    board = await room.start("express 24x15 24x15 - - w 63", pace="live")
    assert abs(shown_deadline(board) - time.time() - 300) < 30
    deadline = room.state.deadline
    await room.tap("24 → 18")
    await room.tap("Undo")
    assert room.state.deadline == deadline


async def test_a_reminder_comes_once_and_then_the_game_ends(room):
    await room.start(length=3)
    late, version = room.mover, room.state.version
    await room.pass_time(2 * DAY + 10)
    await room.until(lambda: room.state.version > version)
    reminder = await room.settled()
    assert "Reminder" in reminder["content"]
    assert "lose the match" in reminder["content"]
    assert room.pinged(reminder) == [late.id]
    await room.pass_time(60)
    assert room.board is reminder
    await room.pass_time(DAY)
    await room.until(lambda: room.is_over)
    final = await room.settled()
    assert f"**{late.name}** ran out of time" in final["content"]
    assert "loses the match too" in final["content"]
    assert room.state.seed.hex() in await room.exported_by_tap(final)


@pytest.mark.slow
async def test_time_that_the_bot_was_down_is_not_counted(host):
    async with host.running():
        room = await host.room()
        await room.start(pace="live")
        await room.pass_time(280)
    host.database.redate("clock", time.time() - DAY)
    async with host.running():
        await room.pass_time()
        await room.pass_time(30)
        await room.settled()
        await room.pass_time(DAY - 60)  # After a long stop, a live turn has a day.
        assert not room.is_over
        await room.pass_time(90)
        assert room.state.ending == "time"


@pytest.mark.parametrize("first", range(3))
async def test_a_play_racing_a_resignation_or_the_clock_ends_the_game_once(room, first):
    await room.start("express 3,1 6x15 - - w 64")
    question = await room.ask(room.white, "resign")
    racers = [
        room.discord.slash(room.white, "move", play="3/off 1/off"),
        room.press(room.white, question, "Resign"),
        room.pass_time(3 * DAY),
    ]
    await asyncio.gather(*racers[first:], *racers[:first])
    await room.settled()
    state = room.state
    endings = [("played", "w", 1), ("resigned", "b", 0), ("time", "b", 0)]
    assert (state.ending, state.winner, state.play_count) in endings
    assert room.database.wrong_totals() == []
    assert (await room.read(room.white, "history")).count("**Beta**") == 1


async def test_games_lists_own_turns_first_and_resigns_a_lost_channel(shared, room):
    await room.start("express 24x15 24x15 - - b 63")
    other = await shared.room()
    other.white = replace(room.white, channel=other.channel, guild=other.guild)
    await other.start("express 24x15 24x15 - - w 63")
    listing = await room.ask(room.white, "games")
    assert "Your turn · time runs out <t:" in listing["content"].splitlines()[1]
    assert listing["components"][0]["components"][0]["url"].endswith(
        f"/{other.channel}/{other.board['id']}"
    )
    await room.discord.delete_channel(other.channel)
    await room.until(lambda: other.state.deadline is None)
    listing = await room.ask(room.white, "games")
    first, second = listing["content"].splitlines()[1:]
    assert "Paused" in first
    assert "with no result" in first
    assert "Their turn" in second
    show, resign = (control(listing, it)["custom_id"] for it in ("Show a game", "Resign a game"))
    position = await room.answer(
        await room.discord.click(room.white, listing, show, str(other.state.number))
    )
    assert other.state.game_id in position["content"]
    assert room.picture(position).startswith(b"\x89PNG")
    question = await room.answer(
        await room.discord.click(room.white, listing, resign, str(other.state.number))
    )
    await room.press(room.white, question, "Resign")
    await room.until(lambda: other.state.ending == "resigned")
    assert not room.is_over


async def test_resigning_asks_first(room):
    await room.start(rules="classic")
    question = await room.ask(room.white, "resign")
    assert "**Beta** would win 2 points" in question["content"]
    await room.press(room.white, question, "Keep playing")
    assert not room.is_over
    assert (
        "🏆 **Beta** wins 2 points. **Alpha** resigned."
        in (await room.resign(room.white))["content"]
    )


async def test_a_player_may_abort_only_before_any_play(room):
    await room.start()
    assert "not playing" in await room.refused(room.spectator, "abort")
    final = await room.after(room.discord.slash(room.black, "abort"))
    assert "**Beta** aborted the game" in final["content"]
    assert room.state.seed.hex() in await room.exported_by_tap(final)
    await room.start()
    await room.move()
    assert "Only a moderator" in await room.refused(room.white, "abort")
    await room.after(
        room.discord.slash(
            replace(room.spectator, permissions=EVERYDAY | Perm.MANAGE_MESSAGES), "abort"
        )
    )
    assert (room.state.ending, room.state.winner) == ("aborted", None)
    assert "**Gamma** aborted the game" in room.board["content"]
    assert "No rated games" in await room.leaderboard(rules=room.game.rules.value)


async def test_a_match_goes_on_by_itself_until_it_is_won(room):
    await room.start("classic 3,1 6x14 - - w 64", length=3)
    board = await room.move("3/off 1/off")
    ended = room.public[-3]
    assert "Match to 3: **Alpha** 1 – 0 **Beta**." in ended["content"]
    assert enabled_labels(ended) == ["Review", "Replay", "Export"]
    assert (room.state.game_in_match, room.mover) == (2, room.white)
    assert "White 1, Black 0" in board["attachments"][0]["description"]
    assert "Only a moderator" in await room.refused(room.black, "abort")

    await room.stage("classic 24p,10x13,4 24,12x13,1 - - w 21")
    await room.move("4/1")
    assert room.state.game_in_match == 3
    assert "White 1, Black 0" in room.board["attachments"][0]["description"]

    assert "lose you the match" in await room.read(room.black, "resign")
    final = await room.resign(room.black)
    assert "**Alpha** wins the match: **Alpha** 3 – 0 **Beta**." in final["content"]
    assert control(final, "Rematch")
    assert "Alpha wins the match" in final["attachments"][0]["description"]


async def test_a_last_board_tells_the_play_that_ended_the_game(room):
    await room.start("express 3,2 6x15 - - w 21")
    final = await room.move("3/off")
    assert re.search(r"\*\*Alpha\*\* rolled \d-\d", final["content"])
