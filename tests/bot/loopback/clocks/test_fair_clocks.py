"""A clock runs only once Discord has accepted the board, and while the bot can answer there."""

import asyncio
import re
import time
from dataclasses import replace

import pytest

from tests.bot.loopback.clocks.test_paused_games import bring
from tests.fake_discord import EVERYDAY, Fault, Perm, Thread
from tests.room import DAY, HOUR, MINUTE, Room

OPENING = "express 24x15 24x15 - - w 63"
POSTS = r"/callback$|POST /channels/\d+/messages$"


async def thread_in(room, **options):
    inside = Room(room.host, room.guild)
    room.discord.threads[inside.channel] = Thread(room.channel, **options)
    return await inside.opened()


async def make_read_only(room):
    room.discord.permissions[room.channel] = EVERYDAY & ~Perm.SEND
    await room.opened()


def seconds_shown(board):
    return int(re.search(r"<t:(\d+):R>", board["content"])[1]) - time.time()


async def test_no_time_passes_before_the_board_is_shown(room):
    await room.start(OPENING, pace="live")
    room.discord.faults.append(Fault(POSTS, 503, times=1000))
    typing = asyncio.create_task(room.discord.slash(room.white, "move", play="24/15"))
    await room.until(lambda: room.state.play_count)
    for _ in range(3):
        await room.pass_time(7 * MINUTE)
    typing.cancel()
    room.discord.faults.clear()
    await room.pass_time(10)
    assert seconds_shown(await room.settled()) == pytest.approx(DAY, abs=5)


async def test_a_failed_reminder_stops_the_clock_where_it_stood(room):
    await room.start(OPENING, pace="live")
    room.discord.faults.append(Fault(POSTS, 503, times=1000))
    await room.pass_time(4 * MINUTE)
    await room.pass_time(2 * MINUTE)
    room.discord.faults.clear()
    await room.pass_time(10)
    assert seconds_shown(await room.settled()) == pytest.approx(MINUTE, abs=5)


@pytest.mark.parametrize("is_told", [True, False], ids=["told", "not told"])
@pytest.mark.parametrize("loss", ["deleted", "locked", "hidden", "removed"])
async def test_a_channel_that_is_lost_after_the_last_reminder_costs_no_game(room, loss, is_told):
    discord, inside = room.discord, await thread_in(room)
    await inside.start(OPENING, pace="live")
    await inside.pass_time(4 * MINUTE)
    if loss == "hidden":
        discord.permissions[room.channel] = 0
    told = {
        "deleted": lambda: discord.delete_channel(room.channel),
        "locked": lambda: discord.update_thread(inside.channel, locked=True),
        "hidden": lambda: discord.announce_channel(room.channel, room.guild),
        "removed": lambda: discord.remove_bot(room.guild),
    }
    if is_told:
        await told[loss]()
        await inside.until(lambda: inside.state.deadline is None)
    elif loss == "deleted":
        del discord.channels[inside.channel]
    elif loss == "locked":
        discord.threads[inside.channel].locked = True
    elif loss == "removed":
        discord.removed.add(room.guild)
    await inside.pass_time(DAY)
    assert (inside.is_over, inside.state.deadline) == (False, None)
    assert inside.state.time_left == pytest.approx(MINUTE, abs=5)


async def test_unlocking_a_thread_resumes_its_game_with_what_was_left(room):
    inside = await thread_in(room)
    await inside.start(OPENING, pace="live")
    await inside.pass_time(2 * MINUTE)
    await room.discord.update_thread(inside.channel, locked=True)
    await inside.until(lambda: inside.state.deadline is None)
    await inside.pass_time(2 * MINUTE)
    board = await inside.after(room.discord.update_thread(inside.channel, locked=False))
    assert inside.pinged(board) == [inside.white.id]
    assert seconds_shown(board) == pytest.approx(3 * MINUTE, abs=5)


async def test_a_thread_that_is_locked_and_at_once_unlocked_plays_on(room):
    inside = await thread_in(room)
    await inside.start(OPENING)
    before = inside.state.version
    for locked in (True, False):
        await room.discord.update_thread(inside.channel, locked=locked)
    await inside.until(lambda: inside.state.version > before)
    assert inside.pinged(await inside.settled()) == [inside.white.id]


async def test_a_refusal_that_arrives_after_the_thread_is_unlocked_pauses_nothing(room):
    inside = await thread_in(room)
    await inside.start(OPENING, pace="live")
    refusal = Fault(f"POST /channels/{inside.channel}/messages$", 403, code=160005, delay=0.5)
    room.discord.faults.append(refusal)
    reminding = asyncio.create_task(inside.pass_time(4 * MINUTE))
    await inside.until(lambda: not refusal.times)
    for locked in (True, False):
        await room.discord.update_thread(inside.channel, locked=locked)
    await reminding
    assert inside.pinged(await inside.settled()) == [inside.white.id]


@pytest.mark.slow
async def test_channels_that_open_or_close_while_the_bot_is_down_are_noticed(host):
    async with host.running():
        room, hidden = await host.room(), await host.room()
        archived, still_locked = await thread_in(room), await thread_in(room)
        for each in (archived, still_locked, hidden):
            await each.start(OPENING)
        for each in (archived, still_locked):
            await host.discord.update_thread(each.channel, locked=True, archived=True)
            await each.until(lambda: each.state.deadline is None)  # noqa: B023
    host.discord.threads[archived.channel].locked = False
    host.discord.permissions[hidden.channel] = 0
    async with host.running():
        assert archived.pinged(await archived.settled()) == [archived.white.id]
        await hidden.until(lambda: hidden.state.deadline is None)
        assert still_locked.state.deadline is None
    assert not [call for call in host.discord.calls if call.status == 403]


@pytest.mark.slow
async def test_a_thread_or_a_player_that_is_shut_while_the_bot_is_down_is_noticed(host):
    async with host.running():
        room, hidden = await host.room(), await host.room()
        locked, deleted, archived = [await thread_in(room) for _ in range(3)]
        for each in (archived, locked, deleted, hidden):
            await each.start(OPENING)
        await host.pass_time()
    await host.discord.update_thread(archived.channel, archived=True)
    await host.discord.update_thread(locked.channel, locked=True, archived=True)
    await host.discord.delete_channel(deleted.channel)
    host.discord.hidden_from[hidden.channel].add(hidden.white.id)
    async with host.running():
        for each in (locked, deleted, hidden):
            await each.until(lambda: each.state.deadline is None)  # noqa: B023
        assert archived.state.deadline


async def test_games_in_locked_threads_are_left_alone_when_channels_change(shared, room):
    inside, other = await thread_in(room), await shared.room(guild=room.guild)
    await inside.start()
    await inside.pass_time()
    await room.discord.update_thread(inside.channel, locked=True)
    await inside.until(lambda: inside.state.deadline is None)
    called = len(room.discord.calls)
    for index in range(10):
        room.discord.permissions[other.channel] = EVERYDAY if index % 2 else Perm.VIEW
        for channel in (other.channel, room.channel):
            await room.discord.announce_channel(channel, room.guild)
    await other.start()
    assert not [call for call in room.discord.calls[called:] if str(inside.channel) in call.route]


async def test_a_stalling_player_still_loses_where_the_bot_can_only_answer(room):
    await room.start(OPENING, pace="live")
    await room.pass_time(MINUTE)
    await make_read_only(room)
    await room.ask(room.black, "help")
    await keep_asking_for_the_board(room)
    assert (room.state.ending, room.state.winner) == ("time", "b")


async def test_a_called_mover_keeps_that_deadline_where_the_bot_can_only_answer(room):
    await room.start(OPENING)
    await make_read_only(room)
    await room.pass_time(2 * DAY + MINUTE)
    await room.pass_time(DAY)
    call = await room.after(room.discord.slash(room.black, "board"))
    assert room.pinged(call) == [room.white.id]
    await room.until(lambda: "no reminder will come" in call["content"])
    left = seconds_shown(call)
    await room.pass_time(left - 2 * HOUR)
    assert "stands still" not in room.board["content"]
    await room.pass_time(2 * HOUR - MINUTE)
    assert not room.is_over
    await room.pass_time(2 * MINUTE)
    assert room.state.ending == "time"


async def test_a_prompt_board_in_a_read_only_channel_holds_too(room):
    await room.start(OPENING)
    await make_read_only(room)
    await room.pass_time(2 * DAY + MINUTE)
    await room.after(room.discord.slash(room.black, "board"))
    for hours in (22, 3):
        await room.pass_time(hours * HOUR)
    assert room.state.ending == "time"


@pytest.mark.parametrize("act", ["board", "gift"])
async def test_a_look_at_a_game_that_stays_paused_does_not_put_off_its_end(room, act):
    await room.start(OPENING)
    room.discord.permissions[room.channel] = EVERYDAY & ~Perm.VIEW
    await room.opened()
    await room.until(lambda: room.state.deadline is None)
    await room.pass_time(29 * DAY)
    if act == "board":
        shown = await room.discord.slash(room.black, "board")
    else:
        shown = await room.press(room.black, await room.more(room.black), "Give")
    assert "runs out" not in shown.callback["data"]["content"]
    await room.pass_time(MINUTE)
    await room.pass_time(DAY)
    assert room.state.ending == "aborted"


async def test_reminders_come_again_once_a_read_only_channel_opens(room):
    await room.start(OPENING)
    await make_read_only(room)
    for seconds in (2 * DAY + MINUTE, HOUR):
        await room.pass_time(seconds)
    await room.after(room.discord.slash(room.black, "board"))
    room.discord.permissions[room.channel] = EVERYDAY
    await room.opened()
    await room.pass_time(22 * HOUR)
    assert "Reminder" in (await room.settled())["content"]


async def keep_asking_for_the_board(room):
    for _ in range(8):
        await room.pass_time(7 * HOUR)
        if not room.is_over:
            await room.discord.slash(room.black, "board")
            await room.pass_time()


@pytest.mark.parametrize("how", ["hidden", "put out"])
async def test_no_clock_runs_where_the_bot_cannot_tell_who_sees_the_board(room, how):
    inside = await thread_in(room, private=True)
    thread = room.discord.threads[inside.channel]
    thread.members |= {inside.white.id, inside.black.id}
    await inside.start(OPENING, pace="live")
    await inside.pass_time(MINUTE)
    if how == "hidden":
        room.discord.permissions[room.channel] = EVERYDAY & ~Perm.VIEW
        await room.opened()
    else:
        thread.joined = False
    await keep_asking_for_the_board(inside)
    assert not inside.is_over
    await inside.until(lambda: "the clock stands still" in inside.board["content"])
    await inside.discord.slash(inside.white, "move", play="24/15")
    await inside.until(lambda: inside.state.play_count and "Alpha" in inside.board["content"])
    await inside.until(lambda: "the clock stands still" in inside.board["content"])

    beside = await room.host.room(guild=room.guild)
    beside.white, beside.black = (
        replace(each, channel=beside.channel) for each in (inside.white, inside.black)
    )
    await beside.after(bring(beside, beside.white))
    await beside.pass_time(DAY + MINUTE)
    assert (beside.state.ending, beside.state.winner) == ("time", "w")


async def test_nobody_loses_on_time_while_discord_cannot_confirm_the_channel(room):
    await room.start(OPENING, pace="live")
    await room.pass_time(4 * MINUTE)
    room.discord.faults.append(Fault(rf"GET /channels/{room.channel}$", 503))
    await room.pass_time(2 * MINUTE)
    assert seconds_shown(await room.settled()) == pytest.approx(MINUTE, abs=5)
    await room.pass_time(2 * MINUTE)
    assert room.state.ending == "time"


async def test_a_private_thread_asks_for_the_bot_to_be_added_first(room):
    inside = await thread_in(room, private=True, joined=False)
    assert "Mention me here" in await inside.refused(inside.white, "challenge")
    await room.discord.add_bot_to_thread(inside.channel)
    assert await inside.start()


@pytest.mark.slow
async def test_a_silent_network_costs_no_time_and_health_says_so(host):
    async with host.running():
        await host.set_constant("bot.delivery.connection.connection_check.ANSWER_SECONDS", 0.3)
        room = await host.room()
        await room.start(OPENING, pace="live")
        await room.pass_time(4 * MINUTE)
        await room.pass_time(seconds_shown(room.board) - 3)
        host.discord.go_silent()
        await asyncio.sleep(4.5)  # Only real time shows what the clock does by itself.
        host.database.age_clock(26)
        assert "Unhealthy" in (await host.run("health"))[1]
        await host.discord.end_silence()
        await room.until(lambda: "answering again" in host.log)
        await room.move("24/15")
    assert not room.is_over
    assert host.log.count("stopped answering") == 1


@pytest.mark.slow
@pytest.mark.parametrize("shift", [-3600, 40 * DAY])
@pytest.mark.sqlite
async def test_the_wall_clock_may_jump(host, shift):
    async with host.running():
        room = await host.room()
        await room.start(OPENING, pace="live")
        await host.run("backup")
        await host.shift_wall_clock(shift)
        await host.do_what_is_dated()
        assert seconds_shown(await room.move("24/15")) == pytest.approx(5 * MINUTE, abs=5)
        assert len(list(host.folder.glob("backups/*.db"))) == 1
        assert await host.run("health") == (0, "Healthy.\n")
        await room.pass_time(5 * MINUTE)
        assert room.state.ending == "time"
    host.database.age_clock(31)
    assert "Unhealthy" in (await host.run("health"))[1]
