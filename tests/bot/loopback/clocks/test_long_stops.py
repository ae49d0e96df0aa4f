"""Nobody loses to a clock that they were not called to."""

import time
from contextlib import asynccontextmanager

import pytest

from tests.bot.loopback.clocks.test_fair_clocks import (
    OPENING,
    make_read_only,
    seconds_shown,
    thread_in,
)
from tests.bot.loopback.clocks.test_paused_games import bring, lose_channel
from tests.bot.loopback.clocks.test_time_away import go_away
from tests.club import Club
from tests.fake_discord import EVERYDAY, Perm
from tests.room import DAY, HOUR, MINUTE

SLOWED = "a turn has a day until you both answer"


@asynccontextmanager
async def back_after(host, seconds):
    host.database.redate("clock", time.time() - seconds)
    async with host.running():
        await host.pass_time()
        await host.pass_time(15)
        yield


def is_called(room, seconds):
    is_pinged = room.pinged(room.board) == [room.mover.id]
    return is_pinged and seconds_shown(room.board) == pytest.approx(seconds, abs=60)


async def play_a_turn(room):
    mover = room.mover
    while room.mover == mover:
        await room.move()


@pytest.mark.slow
async def test_after_a_night_of_downtime_every_mover_has_a_true_and_fair_deadline(host):
    async with host.running():
        live, short, ample, lobby = [await host.room() for _ in range(4)]
        await short.start(OPENING, pace="day")
        await host.pass_time(23.5 * HOUR)
        await ample.start(OPENING)
        await live.start(OPENING, pace="live")
        challenge = await lobby.challenge(pace="live")
        await host.pass_time(4.5 * MINUTE)
        pings, before = ample.ping_count, ample.board["content"]
    async with back_after(host, 8 * HOUR):
        assert is_called(live, DAY)
        assert SLOWED in live.board["content"]
        assert is_called(short, 12 * HOUR)
        assert ample.ping_count == pings
        assert ample.board["content"] != before
        assert seconds_shown(ample.board) == pytest.approx(3 * DAY - 4.5 * MINUTE, abs=60)
        assert "has expired" in challenge["content"]
        await host.pass_time(23 * HOUR)
        assert not live.is_over
        await host.pass_time(2 * HOUR)
        assert live.state.ending == "time"


@pytest.mark.slow
async def test_a_short_restart_only_corrects_a_near_deadline_on_its_board(host):
    async with host.running():
        live, slow = await host.room(), await host.room()
        board = await live.start(OPENING, pace="live")
        await slow.start(OPENING)
        words, deadline, version = board["content"], live.state.deadline, slow.state.version
    async with back_after(host, MINUTE):
        assert await live.settled() is board
        assert board["content"] != words
        assert (live.state.deadline, slow.state.version) == (deadline, version)


@pytest.mark.slow
async def test_a_deadline_that_goes_by_in_a_short_restart_is_given_anew(host):
    async with host.running():
        room = await host.room()
        await room.start(OPENING, pace="live")
        await host.pass_time(4.5 * MINUTE)
        pings = room.ping_count
    async with back_after(host, 2 * MINUTE):
        assert (room.ping_count, seconds_shown(room.board) > 45) == (pings + 1, True)
        await host.pass_time(MINUTE)
        assert room.state.ending == "time"


@pytest.mark.slow
async def test_short_stops_in_a_row_are_a_long_one(host):
    async with host.running():
        room = await host.room()
        await room.start(OPENING, pace="live")
    for _ in range(2):
        async with back_after(host, 100):
            await room.settled()
    assert is_called(room, DAY)


async def test_a_channel_that_is_hidden_for_the_last_hours_gives_them_back(room):
    await room.start(OPENING)
    await room.pass_time(3 * DAY - 2 * HOUR)
    room.discord.hidden_from[room.channel].add(room.white.id)
    await room.opened()
    await room.until(lambda: room.state.deadline is None)
    await room.pass_time(2 * HOUR - MINUTE)
    room.discord.hidden_from[room.channel].clear()
    await room.after(room.opened())
    assert is_called(room, 12 * HOUR)


@pytest.mark.parametrize("plays", [["24/15"], ["24/18", "18/15"]])
async def test_a_play_starts_no_clock_for_a_player_who_is_still_shut_out(room, plays):
    await room.start(OPENING)
    room.discord.hidden_from[room.channel].add(room.black.id)
    await room.opened()
    await room.pass_time()
    for play in plays:
        await room.read(room.white, "move", play=play)
    await room.until(lambda: room.mover == room.black and room.state.deadline is None)
    await room.pass_time(47 * HOUR)
    room.discord.hidden_from[room.channel].clear()
    await room.after(room.opened())
    assert is_called(room, 3 * DAY)


async def test_a_thread_that_opens_again_leaves_a_minute_at_least(room):
    inside = await thread_in(room)
    await inside.start(OPENING, pace="live")
    await inside.pass_time(5 * MINUTE - 15)
    await room.discord.update_thread(inside.channel, locked=True)
    await inside.until(lambda: inside.state.deadline is None)
    board = await inside.after(room.discord.update_thread(inside.channel, locked=False))
    assert seconds_shown(board) == pytest.approx(MINUTE, abs=5)


async def test_a_channel_that_is_hidden_from_the_mover_pauses_the_game(room):
    await room.start(OPENING)
    room.discord.hidden_from[room.channel].add(room.white.id)
    await room.opened()
    await room.pass_time(4 * DAY)
    assert (room.is_over, room.state.deadline) == (False, None)
    room.enter((await room.host.room(guild=room.guild)).channel)
    await room.after(bring(room, room.white))
    assert is_called(room, 3 * DAY)


async def hide_by_role(room, who):
    room.discord.roles_of[who.id].add(role := room.channel + 9)
    room.discord.hidden_from_roles[room.channel].add(role)
    return await room.after(room.opened())


async def test_a_board_says_whose_clock_stands_still_because_they_cannot_see_it(room):
    await room.start(OPENING)
    board = await hide_by_role(room, room.white)
    assert "**Alpha** cannot see this channel" in board["content"]
    assert "<t:" not in board["content"]
    assert "paused" in await room.read(room.spectator, "lobby")
    answer = await room.tap_page(room.black, await room.more(room.black), "Give them more time")
    assert "stands still" in answer["content"]
    await room.pass_time(DAY)
    room.discord.roles_of[room.white.id].clear()
    await room.after(room.host.do_what_is_dated())
    assert is_called(room, 6 * DAY)


async def test_a_player_who_can_see_again_just_plays_on(room):
    await room.start(OPENING)
    await hide_by_role(room, room.white)
    room.discord.roles_of[room.white.id].clear()
    await play_a_turn(room)
    await play_a_turn(room)
    await room.until(lambda: room.state.deadline)
    assert "cannot see" not in (await room.settled())["content"]


async def test_a_player_who_is_put_out_of_a_private_thread_does_not_lose_on_time(room):
    inside = await thread_in(room, private=True)
    members = room.discord.threads[inside.channel].members
    members |= {inside.white.id, inside.black.id}
    await inside.start(OPENING)
    members.remove(inside.white.id)
    await inside.pass_time(4 * DAY)
    assert "cannot see this channel" in inside.board["content"]
    members.add(inside.white.id)
    await inside.after(room.host.do_what_is_dated())
    assert is_called(inside, 3 * DAY)


async def test_a_mover_who_could_not_see_their_reminders_is_called_once_they_can(room):
    room.discord.hidden_from_roles[room.channel].add(role := room.channel + 9)
    await room.opened()
    await room.start(OPENING)
    await room.pass_time()
    room.discord.roles_of[room.white.id].add(role)
    await room.pass_time(3 * DAY - MINUTE)
    room.discord.hidden_from_roles[room.channel].clear()
    await room.after(room.opened())
    assert is_called(room, 3 * DAY)
    await room.pass_time(3 * DAY + MINUTE)
    assert room.state.ending == "time"


async def test_a_channel_that_is_locked_after_the_last_reminder_costs_no_game(room):
    await room.start(OPENING)
    await room.pass_time(3 * DAY - 2 * HOUR)
    await make_read_only(room)
    await room.pass_time(DAY)
    del room.discord.permissions[room.channel]
    await room.after(room.opened())
    assert is_called(room, 12 * HOUR)


async def test_a_live_game_that_is_brought_elsewhere_is_slow_until_both_are_back(room):
    beside = await lose_channel(room, pace="live", length=3)
    await room.pass_time(20 * DAY)
    waiting = beside.black if room.mover.id == beside.white.id else beside.white
    await beside.after(bring(beside, waiting))
    assert is_called(beside, DAY)
    await room.pass_time(8 * HOUR)
    await play_a_turn(beside)
    assert is_called(beside, DAY)
    await play_a_turn(beside)  # The first player may have left, believing that they had a day.
    assert seconds_shown(beside.board) > 23 * HOUR
    assert "this game is live again" in beside.board["content"]
    await room.pass_time(8 * HOUR)
    await beside.resign(beside.mover)
    assert beside.state.game_in_match == 2
    assert SLOWED in beside.board["content"]
    for _ in range(2):
        await play_a_turn(beside)
    assert seconds_shown(beside.board) == pytest.approx(5 * MINUTE, abs=5)


@pytest.mark.parametrize("meanwhile", ["goes away", "gives time", "waits for the reminder"])
async def test_a_game_does_not_turn_live_on_a_player_who_has_left(room, meanwhile):
    beside = await lose_channel(room, pace="live")
    await room.pass_time(DAY)
    await beside.after(bring(beside, beside.white))
    await room.pass_time(HOUR)
    await play_a_turn(beside)
    leaver = beside.mover
    await play_a_turn(beside)
    assert "this game is live again" in beside.board["content"]
    if meanwhile == "goes away":
        await go_away(beside, leaver, 14)
    elif meanwhile == "gives time":
        await room.pass_time(8 * HOUR)
        await beside.after(beside.press(leaver, await beside.more(leaver), "Give"))
    else:
        await room.pass_time(18.5 * HOUR)
    assert "this game is live again" not in beside.board["content"]
    assert "Play was interrupted" in beside.board["content"]
    await play_a_turn(beside)
    await room.pass_time(HOUR)
    assert not beside.is_over


async def test_a_late_play_is_no_prompt_answer_to_a_gift(room):
    beside = await lose_channel(room, pace="live")
    await room.pass_time(DAY)
    await beside.after(bring(beside, beside.white))
    await room.pass_time(10 * HOUR)
    giver = beside.black if beside.mover == beside.white else beside.white
    await beside.after(beside.press(giver, await beside.more(giver), "Give"))
    for _ in range(2):
        await play_a_turn(beside)
    assert seconds_shown(beside.board) > 23 * HOUR


async def test_a_play_in_a_channel_that_has_reopened_unseen_starts_no_live_clock(room):
    inside = await thread_in(room)
    await inside.start(OPENING, pace="live")
    await room.discord.update_thread(inside.channel, locked=True)
    await inside.until(lambda: inside.state.deadline is None)
    await room.pass_time(DAY)
    room.discord.threads[inside.channel].locked = False
    await play_a_turn(inside)
    assert is_called(inside, DAY)


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "seconds"), [("live", DAY), ("day", 12 * HOUR)])
async def test_no_win_is_claimed_after_downtime_until_the_mover_is_called(host, pace, seconds):
    async with host.running():
        room = host.room_without_bot()
        await room.start(OPENING, pace=pace)
        await host.pass_time(4.5 * MINUTE)
    async with back_after(host, 8 * HOUR):
        await host.pass_time(2 * DAY)
        await room.after(room.press(room.black, room.board, "More"))
        assert is_called(room, seconds)


@pytest.mark.slow
async def test_a_win_that_could_be_claimed_outlasts_downtime(host):
    async with host.running():
        room = host.room_without_bot()
        await room.start(OPENING)
        await host.pass_time(4 * DAY)
    async with back_after(host, 8 * HOUR):
        board = await room.after(room.discord.slash(room.white, "board"))
        assert "Time has run out" in board["content"]
        assert "time has run out" in await room.read(room.white, "games")
        question = await room.tap_page(room.black, await room.more(room.black), "Claim")
        await room.after(room.press(room.black, question, "Claim"))
        assert room.state.ending == "time"


@pytest.mark.slow
@pytest.mark.parametrize("down", [170, 8 * HOUR])
async def test_downtime_counts_towards_a_live_play_being_late(host, down):
    async with host.running():
        room = host.room_without_bot()
        await room.start(OPENING, pace="live")
        await host.pass_time(5 * MINUTE + 20)
    async with back_after(host, down):
        await room.move()
        assert is_called(room, DAY)


@pytest.mark.slow
async def test_without_the_bot_the_first_board_after_downtime_always_pings(host):
    async with host.running():
        room = host.room_without_bot()
        await room.start(OPENING)
    async with back_after(host, 10 * MINUTE):
        old_id = room.board["id"]
        await room.press(room.black, room.board, "More")
        assert (await room.settled())["id"] != old_id
        assert room.pinged(room.board) == [room.white.id]


@pytest.mark.slow
async def test_a_board_that_cannot_be_checked_since_a_restart_calls_its_mover_once(host):
    async with host.running():
        room = host.room_without_bot()
        await room.start(OPENING)
        await room.move()
    async with host.running():
        await host.pass_time(4 * DAY)
        await room.after(room.discord.slash(room.white, "board"))
        assert is_called(room, 12 * HOUR)
        await host.pass_time(13 * HOUR)
        assert not room.pinged(await room.after(room.discord.slash(room.white, "board")))


@pytest.mark.slow
async def test_a_live_tournaments_next_match_waits_for_its_players_after_downtime(host):
    async with host.running():
        club = await Club(await host.room(), 4).started("knockout", matches=2, pace="live")
        semifinals = club.matches
    async with back_after(host, 8 * HOUR):
        for match in semifinals:
            await match.lose(match.white)
        await club.room.until(lambda: len(club.matches) == 1 and club.matches[0].state.is_shown)
        assert is_called(club.matches[0], DAY)


async def test_a_tournaments_match_has_a_limit_on_gifts_of_time(room):
    (match,) = (await Club(room, 2).started("knockout", matches=1)).matches
    giver = match.black if match.mover == match.white else match.white
    answers = []
    for _ in range(3):
        await match.pass_time(23 * HOUR)
        tap = await match.press(giver, await match.more(giver), "Give")
        answers.append((await match.answer(tap))["content"])
    assert ["now runs out" in each for each in answers] == [True, True, False]
    assert "2 times a match" in answers[-1]


@pytest.mark.parametrize(("kind", "is_put_out"), [("swiss", True), ("league", False)])
async def test_a_reminder_says_whether_a_no_show_would_be_put_out(room, kind, is_put_out):
    (match,) = (await Club(room, 2).started(kind, matches=1)).matches
    await match.pass_time(19 * HOUR)
    assert "Reminder" in match.board["content"]
    assert ("put out" in match.board["content"]) is is_put_out


async def test_a_mover_who_was_called_by_a_post_is_still_owed_their_reminders(room):
    await room.start(OPENING)
    page = await go_away(room, room.white, 1)
    await room.after(room.press(room.white, page, "I am back"))
    await make_read_only(room)
    for _ in range(4):
        await room.pass_time(DAY + MINUTE)
    assert not room.is_over
    assert "the clock stands still" in room.board["content"]


async def test_a_channel_that_is_read_only_at_the_deadline_shows_its_pause(room):
    await room.start(OPENING)
    for seconds in (2 * DAY + MINUTE, 22 * HOUR):
        await room.pass_time(seconds)
    await make_read_only(room)
    await room.pass_time(3 * HOUR)
    assert "the clock stands still" in room.board["content"]


async def test_trying_to_play_counts_as_being_there(room):
    await room.start(OPENING)
    await room.pass_time(10)
    pings = room.ping_count
    for _ in range(4):
        await room.refused(room.white, "move", play="24/1")
        await room.pass_time(20)
    assert room.ping_count == pings


@pytest.mark.parametrize("granted", [EVERYDAY & ~Perm.SEND, Perm.VIEW])
async def test_a_read_only_channels_board_says_that_it_is_paused_and_then_over(room, granted):
    board = await room.start(OPENING)
    room.discord.permissions[room.channel] = granted
    await room.opened()
    await room.pass_time(2 * DAY + HOUR)
    assert "I cannot post" in board["content"]
    assert "<t:" not in board["content"]
    await room.pass_time(31 * DAY)
    assert "paused for 30 days" in board["content"]


@pytest.mark.slow
async def test_a_challenge_expires_on_the_date_that_it_shows_though_the_bot_was_down(host):
    async with host.running():
        challenge = await (await host.room()).challenge()
        await host.pass_time()
    async with back_after(host, 2 * DAY):
        await host.pass_time(5 * DAY - HOUR)
        assert "has expired" not in challenge["content"]
        await host.pass_time(2 * HOUR)
        assert "has expired" in challenge["content"]


@pytest.mark.slow
async def test_a_direct_message_names_no_deadline_that_waits_for_a_tap(host):
    async with host.running():
        chat = host.room_without_bot()
        await chat.start(OPENING)
        await chat.pass_time(MINUTE)
        await chat.ask(chat.white, "preferences", direct_messages=True)
    async with back_after(host, HOUR):
        await host.pass_time(2 * DAY)
        (notice,) = host.discord.posted[host.discord.dms[chat.white.id]]
        assert "<t:" not in host.discord.messages[notice]["content"]


async def test_a_gift_of_time_does_not_spoil_a_prompt_answer(room):
    beside = await lose_channel(room, pace="live")
    await room.pass_time(HOUR)
    await beside.after(bring(beside, beside.white))
    for _ in range(2):
        giver = beside.mover
        await play_a_turn(beside)
    await beside.tap_page(giver, await beside.more(giver), "Give them more time")
    await play_a_turn(beside)
    assert seconds_shown(beside.board) == pytest.approx(5 * MINUTE, abs=30)


async def test_no_clock_runs_for_a_challenger_who_was_shut_out_before_the_game_began(room):
    challenge = await room.challenge()
    room.discord.hidden_from[room.channel].add(room.white.id)
    await room.opened()
    await room.after(room.press(room.black, challenge, "Accept"))
    await room.pass_time()
    while room.mover == room.black:
        await room.move()
    await room.pass_time()
    assert "**Alpha** cannot see this channel" in room.board["content"]


async def test_time_can_be_given_in_a_live_game_that_has_yet_to_go_on_slowly(room):
    await room.start(OPENING, pace="live")
    await hide_by_role(room, room.white)
    await room.pass_time(10 * MINUTE)
    answer = await room.tap_page(room.black, await room.more(room.black), "Give them more time")
    assert "have the extra time" in answer["content"]


@pytest.mark.slow
async def test_an_answer_across_a_restart_is_no_prompt_one(host):
    async with host.running():
        room = await host.room()
        await room.start(OPENING, pace="live")
    async with back_after(host, HOUR):
        for _ in range(2):
            await play_a_turn(room)
        await host.pass_time(4.5 * MINUTE)
    async with back_after(host, 2 * MINUTE):
        await play_a_turn(room)
        assert seconds_shown(room.board) == pytest.approx(DAY, abs=60)


async def test_time_away_from_a_game_that_is_paused_again_ends_with_twelve_hours(room):
    await room.start(OPENING)
    await make_read_only(room)
    await room.pass_time(2 * DAY + MINUTE)
    await room.pass_time(HOUR)
    await room.after(room.discord.slash(room.black, "board"))
    await room.pass_time(22 * HOUR)
    page = await go_away(room, room.white, 7)
    await room.tap_page(room.white, page, "I am back")
    await room.after(room.discord.slash(room.black, "board"))
    assert is_called(room, 12 * HOUR)


async def test_a_paused_live_game_is_not_said_to_run_on_through_time_away(room):
    beside = await lose_channel(room, pace="live")
    assert "runs on" not in (await go_away(beside, beside.white, 5))["content"]
