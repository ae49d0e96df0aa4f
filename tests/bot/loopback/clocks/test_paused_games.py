"""No game or tournament is stranded by a channel that has gone."""

from dataclasses import replace

import pytest

from tests.club import Club
from tests.fake_discord import EVERYDAY, Perm, Thread
from tests.room import DAY, MINUTE, Room, control


async def lose_channel(room, **options):
    """Start a game and delete its channel. Returns another channel, with the same people."""
    beside = await room.host.room(guild=room.guild)
    beside.white, beside.black, beside.spectator = room.white, room.black, room.spectator
    beside.enter(beside.channel)
    await room.start(**options)
    await room.move()
    await room.discord.delete_channel(room.channel)
    await room.until(lambda: not room.state.is_shown)
    return beside


async def bring(room, who):
    return await room.answer(await room.press(who, await room.ask(who, "games"), "Bring #"))


async def test_either_player_carries_the_game_on_elsewhere(room):
    beside = await lose_channel(room, length=3)
    left = room.state
    await beside.start()
    assert "already has a game" in (await bring(beside, beside.black))["content"]
    await beside.resign(beside.white)
    await room.pass_time(20 * DAY)
    assert f"#{left.number} is paused" in await beside.refused(beside.black, "move", play="1")
    page = await beside.ask(beside.black, "games")
    assert "with no result" in page["content"]
    button, second = control(page, "Bring #")["custom_id"], dict(page)

    board = await beside.after(room.discord.click(beside.black, page, button))

    assert (beside.state.number, beside.state.game_id) == (left.number, left.game_id)
    pinged = {who for message in beside.public[-2:] for who in beside.pinged(message)}
    assert (pinged, beside.pinged(board)) == ({room.white.id, room.black.id}, [beside.mover.id])
    await room.pass_time(MINUTE)
    again = await room.discord.click(beside.black, second, button)
    assert "no paused game" in await beside.refusal(again)
    await room.pass_time(2.9 * DAY)
    await beside.tap_any_play()
    await beside.resign(beside.white)
    assert beside.state.game_in_match == 2
    assert "Ratings" in "".join(message["content"] for message in beside.public[-3:])
    await beside.move()


@pytest.mark.parametrize("how", ["hidden", "private thread"])
async def test_it_cannot_be_taken_where_the_opponent_cannot_follow(room, how):
    beside = await lose_channel(room)
    if how == "hidden":
        room.discord.hidden_from[beside.channel].add(room.black.id)
    else:
        room.discord.threads[beside.channel + 7] = Thread(beside.channel, private=True)
        beside.enter(beside.channel + 7)
    await beside.opened()
    assert "your opponent can see" in (await bring(beside, beside.white))["content"]
    assert beside.state is None


async def test_a_moderator_ends_it_from_another_channel(room):
    beside, number = await lose_channel(room), str(room.state.number)
    moderator = replace(beside.spectator, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    outsider = replace((await room.host.room()).white, permissions=moderator.permissions)
    assert "no paused game" in await beside.refused(outsider, "moderate abort", game=number)
    assert "moderator" in await beside.refused(beside.white, "moderate abort", game=number)
    offered = await room.discord.slash(moderator, "moderate abort", focused="game", game="")
    assert [choice["value"] for choice in offered.callback["data"]["choices"]] == [number]
    assert "no result" in await beside.read(moderator, "moderate abort", game=number)
    assert room.state.ending == "aborted"
    assert f"#{number}" in await beside.read(moderator, "moderate log")


async def test_it_ends_by_itself_with_no_result_after_thirty_days(room):
    beside = await lose_channel(room)
    await room.pass_time(29 * DAY)
    assert not room.is_over
    await room.pass_time(1.01 * DAY)
    assert (room.state.ending, room.state.winner) == ("aborted", None)
    assert "no games in progress" in await beside.read(beside.white, "games")
    assert "No rated games" in await beside.leaderboard()


async def test_a_game_that_an_earlier_release_paused_gets_its_thirty_days_too(room):
    await lose_channel(room)
    number = room.state.number
    room.database.sql(
        "UPDATE games SET paused_at = NULL, next_clock_event = 0 WHERE id = ?", number
    )
    for days in (0, 29):
        await room.pass_time(days * DAY)
        assert not room.is_over
    await room.pass_time(1.01 * DAY)
    assert room.is_over


@pytest.mark.slow
@pytest.mark.parametrize("is_running", [True, False])
async def test_an_open_tournament_goes_with_its_channel(host, is_running):
    def stage():
        return host.database.sql("SELECT stage FROM tournaments")[0][0]

    async with host.running():
        room = await host.room()
        await Room(host, room.guild).opened()
        await Club(room, 0).opened("knockout")
        await room.pass_time(DAY)
        if is_running:
            await host.discord.delete_channel(room.channel)
            await room.until(lambda: stage() == "cancelled")
            return
    await host.discord.delete_channel(room.channel)
    async with host.running():
        await room.until(lambda: stage() == "cancelled")


async def test_an_outdated_button_points_to_its_players_paused_game(room):
    beside = await lose_channel(room)
    panel = await beside.challenge()
    panel["components"][0]["components"][0]["custom_id"] = "more:1@earlier"
    assert "is paused" in await beside.refusal(await beside.press(beside.white, panel, "Accept"))
