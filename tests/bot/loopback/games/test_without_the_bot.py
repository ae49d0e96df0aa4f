"""Games in conversations and servers that the bot is not in. Only White has added the app."""

import copy
import json
from dataclasses import replace

import pytest

from bot.records.verification import verify
from tests.bot.loopback.clocks.test_time_away import go_away
from tests.fake_discord import Fault
from tests.room import DAY, MINUTE, Room, control, controls, is_private, step_labels

OPENING = "express 24x15 24x15 - - w 63"


@pytest.fixture
def chat(shared):
    room, called = shared.room_without_bot(), len(shared.discord.calls)
    yield room
    shared.discord.hides_follow_ups = False
    assert not channel_requests(room, called)


def channel_requests(room, since=0):
    return [it for it in room.discord.calls[since:] if f"/channels/{room.channel}" in it.route]


async def use_panel(room, who, *labels):
    """Press buttons in the More panel. The last changes the game, and its board is returned."""
    panel = await room.tap_page(who, await room.more(who), *labels[:-1])
    board = await room.after(room.press(who, panel, labels[-1]))
    await room.until(lambda: panel["id"] not in room.discord.messages)
    return board


def direct_messages(room, who):
    return room.discord.posted.get(room.discord.dms.get(who.id), [])


@pytest.mark.parametrize("kind", ["dm", "group", "server"])
async def test_a_match_is_played_by_answers_alone(shared, kind):
    room, called = shared.room_without_bot(kind), len(shared.discord.calls)
    assert shared.discord.offered(room.black) == []
    assert not {"settings", "leaderboard", "lobby"} & set(shared.discord.offered(room.white))
    await room.start(length=3)
    assert "Unrated" in room.public[0]["content"]
    for _ in range(4):
        mover, old = room.mover, room.board
        board = await room.tap_any_play()
        assert room.pinged(board) == [room.mover.id] != [mover.id]
        await room.until(lambda old=old: not controls(old))
    for _ in range(3):
        final = await use_panel(room, room.black, "Resign", "Resign")
    assert "Head to head: **Alpha** 3 – 0 **Beta**" in final["content"]
    export = await room.answer(await room.press(room.black, final, "Export"))
    verify(json.loads(room.picture(export)))
    offer = await room.answer(await room.press(room.black, final, "Rematch"))
    await room.after(room.press(room.white, offer, "Accept"))
    assert room.game_count == 4
    assert not channel_requests(room, called)


async def test_whoever_accepts_and_then_starts_is_pinged_too(chat):
    while True:
        board = await chat.start()
        assert chat.pinged(board) == [chat.mover.id]
        if chat.mover is chat.black:
            break
        await use_panel(chat, chat.black, "Abort", "Abort")


async def test_these_games_are_listed_and_reviewed_from_anywhere(chat, room):
    await chat.start()
    at_home = replace(chat.white, channel=room.channel, guild=room.guild)
    assert f"channels/@me/{chat.channel}/" in await room.read(at_home, "games")
    await use_panel(chat, chat.black, "Resign", "Resign")
    game = str(chat.state.number)
    assert f"#{game} Beat **Beta**" in await room.read(at_home, "history")
    assert "Review of game" in await room.refused(at_home, "review", game=game)
    assert "no finished game" in await room.refused(room.white, "export", game=game)
    assert "**Beta**: won 1" in await chat.rivals_of(chat.white)
    assert "won 1" in await chat.refused(chat.white, "stats")
    assert "No rated games" in await room.leaderboard()


async def test_the_other_player_types_aborts_blocks_and_erases_by_controls(chat):
    await chat.start()
    assert "**Beta** aborted" in (await use_panel(chat, chat.black, "Abort", "Abort"))["content"]
    await chat.start(OPENING)
    await chat.move("24/15")
    opened = await chat.press(chat.black, await chat.more(chat.black), "Type a play")
    play = f"{next(chat.game.legal_plays())} done"
    board = await chat.after(chat.discord.submit(chat.black, opened, play))
    assert chat.pinged(board) == [chat.white.id]
    panel = await chat.tap_page(chat.black, await chat.more(chat.black), "Block", "My preferences")
    assert "Blocked: **Alpha**" in panel["content"]
    await chat.tap_page(chat.black, panel, "Erase my data", "Erase my data")
    for trace in (str(chat.black.id), str(chat.channel) + ","):
        assert trace not in chat.database.dump()
    await chat.until(lambda: not controls(board))
    assert "**Former player** resigned" in chat.public[-1]["content"]
    assert "Beat **Former player**" in await chat.read(chat.white, "history")


@pytest.mark.parametrize("how", ["resign", "erase", "erase elsewhere"])
async def test_a_game_that_ends_off_the_board_leaves_one_true_last_board(shared, how):
    chat = shared.room_without_bot("group")
    await chat.start(OPENING)
    await chat.tap_any_play()
    if how == "resign":
        await use_panel(chat, chat.white, "Resign", "Resign")
    else:
        who = chat.white
        if how == "erase elsewhere":  # It is on the same shard, since tokens are kept in memory.
            who = replace(who, channel=Room(shared, guild=None).channel)
            shared.discord.channels[who.channel] = None
        await chat.tap_page(who, await chat.ask(who, "forget-me"), "Erase")
    await chat.pass_time()
    (final,) = chat.boards
    assert "🏆 **Beta** wins" in final["content"]
    assert ("Alpha" in final["content"]) == (how == "resign")
    assert not any(control(it, "Confirm") or "🎲" in it["content"] for it in chat.public)


async def test_an_erased_players_opponent_gets_the_result_by_a_tap_once_no_token_lasts(chat, room):
    board = await chat.start(OPENING)
    chat.discord.faults.append(Fault("PATCH /webhooks", 401, 50027))
    who = replace(chat.white, channel=room.channel, guild=room.guild)
    await chat.tap_page(who, await chat.ask(who, "forget-me"), "Erase")
    await chat.pass_time()
    await chat.tap_page(chat.black, board, step_labels(board)[0])
    assert "**Former player** resigned" in board["content"]


@pytest.mark.parametrize("way_back", ["old board", "opening", "More", "command", "asked which"])
async def test_a_board_whose_answer_failed_comes_with_the_next_tap(chat, room, way_back):
    await chat.start(OPENING)
    await chat.tap("24 → 18", "24 → 21")
    old = chat.board
    chat.discord.faults.append(Fault("/callback", 404, 10062))
    chat.discord.ack_deadline = 0.5
    await chat.press(chat.white, old, "Confirm")
    chat.discord.ack_deadline = 3
    await chat.pass_time(10 * DAY)
    assert (chat.state.play_count, chat.state.is_shown, chat.state.deadline) == (1, False, None)
    if way_back == "command":
        await chat.discord.slash(chat.white, "board")
    elif way_back == "asked which":
        who = replace(chat.white, channel=room.channel, guild=room.guild)
        await room.tap_page(who, await room.ask(who, "analyse", position=OPENING), "Easy")
        await chat.press(chat.white, await chat.ask(chat.white, "board"), "Game #")
    elif way_back == "opening":
        await chat.press(chat.black, chat.public[0], "Show the board")
    else:
        await chat.press(chat.black, old, "More" if way_back == "More" else "Confirm")
    assert "<@" + str(chat.black.id) in (await chat.settled())["content"]
    await chat.tap_any_play()


async def test_a_game_goes_on_after_a_kill_between_accepting_and_answering(host):
    async with host.running():
        room = host.room_without_bot("group")
        challenge = await room.challenge()
        host.discord.faults.append(Fault("/callback", 503, delay=5))
        host.discord.ack_deadline = 0.3
        await room.press(room.black, challenge, "Accept")
        await room.until(lambda: room.state)
    host.discord.ack_deadline = 3
    async with host.running():
        await host.pass_time(MINUTE)
        await room.press(room.black, challenge, "Accept")
        assert step_labels(await room.settled())
        assert "Hash of their seed" in challenge["content"]
    assert not channel_requests(room)


async def test_an_old_board_becomes_the_current_one_but_a_double_tap_does_nothing(chat):
    await chat.start(OPENING)
    old = chat.board
    chat.discord.faults.append(Fault("PATCH /webhooks", 401, 50027))  # Its token has expired.
    await chat.after(chat.discord.slash(chat.white, "move", play="24/15"))
    await chat.tap_page(chat.white, old, "24 → 18")
    assert old["content"] == chat.board["content"]
    assert "not your turn" in await chat.refusal(
        await chat.press(chat.white, chat.board, step_labels(chat.board)[0])
    )
    before = copy.deepcopy(chat.board)
    await chat.tap_any_play()
    await chat.until(lambda: not controls(chat.discord.messages[before["id"]]))
    await chat.press(chat.black, before, step_labels(before)[0])
    assert not controls(chat.discord.messages[before["id"]])


async def test_a_loss_on_time_has_to_be_claimed(chat):
    await chat.start(OPENING, pace="live")
    assert control(await chat.more(chat.white), "Claim")["disabled"]
    await chat.pass_time(4 * MINUTE)
    early = await chat.press(chat.black, await chat.more(chat.black), "Claim")
    assert "time runs out <t:" in await chat.refusal(early)
    await chat.pass_time(DAY)
    assert not chat.is_over
    assert (
        "**Alpha** ran out of time"
        in (await use_panel(chat, chat.black, "Claim", "Claim"))["content"]
    )


async def test_no_win_can_be_claimed_on_a_board_that_was_never_posted(chat):
    await chat.start(OPENING, pace="live")
    panel = await chat.more(chat.white)
    control(panel, "Claim")["disabled"] = False
    chat.discord.faults.append(Fault("/callback", 404, 10062))
    chat.discord.ack_deadline = 0.5
    await chat.discord.slash(chat.white, "move", play="24/15")
    chat.discord.ack_deadline = 3
    await chat.pass_time(DAY)
    assert "only when" in await chat.refusal(await chat.press(chat.white, panel, "Claim"))
    assert not chat.is_over


async def test_a_player_who_asks_gets_direct_messages_until_they_are_refused(chat):
    await chat.start(OPENING, pace="day")
    page = await chat.tap_page(chat.black, await chat.more(chat.black), "My preferences")
    label = "A direct message on my turn, in games outside the bot's servers"
    await chat.tap_page(chat.black, page, label)
    await chat.pass_time(MINUTE)
    await chat.move("24/15")
    await chat.pass_time(MINUTE)
    (notice,) = direct_messages(chat, chat.black)
    assert f"{chat.channel}/{chat.board['id']}" in chat.discord.messages[notice]["content"]
    assert not direct_messages(chat, chat.white)
    chat.discord.refuse_dms.add(chat.black.id)
    await chat.pass_time(DAY)
    page = await chat.tap_page(chat.black, await chat.more(chat.black), "My preferences")
    assert f"{label}: no" in page["content"]


async def test_a_direct_message_follows_a_call_back(chat):
    await chat.start(OPENING)
    await chat.ask(chat.white, "preferences", direct_messages=True)
    await go_away(chat, chat.white, 1)
    await chat.pass_time(DAY)
    chat.database.age_time_away(chat.white.id, 1)
    await chat.host.do_what_is_dated()
    await chat.pass_time(MINUTE)
    assert "clock starts at the next tap" in await chat.read(chat.white, "games")
    await chat.press(chat.black, chat.board, "More")
    await chat.until(lambda: chat.state.deadline)
    await chat.pass_time(MINUTE)
    assert len(direct_messages(chat, chat.white)) == 1


async def test_where_answers_are_private_it_says_why_no_game_can_start(shared):
    room = shared.room_without_bot("server")
    muted = replace(room.white, may_use_external_apps=False)
    assert "Use External Apps" in await room.refused(muted, "challenge", opponent=room.black)
    challenge = await room.challenge()
    accepting = await room.press(replace(room.black, may_use_external_apps=False), challenge, "Acc")
    assert "Use External Apps" in await room.refusal(accepting)
    assert room.state is None


async def test_no_clock_runs_for_a_player_whose_ping_was_made_private(shared):
    room = shared.room_without_bot("server")
    board = await room.start(OPENING)
    await room.tap("24 → 18", "24 → 21")
    muted = replace(room.white, may_use_external_apps=False)
    for label in ("Confirm", "More"):
        await room.press(muted, board, label)
        await room.pass_time()
        await room.until(lambda: f"<@{room.black.id}>" in board["content"])
        await room.pass_time(4 * DAY)
        assert room.state.deadline is None
    await room.press(room.black, board, "More")
    assert room.pinged(await room.settled()) == [room.black.id]


async def test_a_game_can_be_played_where_follow_ups_are_made_private(chat):
    chat.discord.hides_follow_ups = True
    challenge = await chat.challenge()
    accepted = await chat.press(chat.black, challenge, "Accept")
    await chat.until(lambda: len(accepted.followups) == 2)
    note = accepted.followups[-1]
    assert accepted.followups[0]["id"] not in chat.discord.messages
    assert chat.state.deadline is None
    await chat.press(chat.black, note, "Show the board")
    assert not is_private(await chat.settled())
    assert chat.pinged(await chat.tap_any_play()) == [chat.mover.id]


async def test_the_computer_plays_there_with_no_clock(chat):
    board = await chat.after(chat.discord.slash(chat.white, "challenge", level="easy"))
    assert "Time runs out" not in board["content"]
    assert await chat.tap_any_play() is board
    assert "room for only one" in await chat.refused(chat.white, "challenge")


async def test_these_games_expire_a_year_after_their_last_play(shared, chat):
    await chat.start()
    await chat.pass_time(300 * DAY)
    await chat.tap_any_play()
    await chat.pass_time(364 * DAY)
    await shared.do_what_is_dated()
    assert chat.state
    await chat.pass_time(2 * DAY)
    await shared.do_what_is_dated()
    for trace in (chat.channel, chat.white.id, chat.black.id):
        assert str(trace) not in chat.database.dump()


async def test_a_member_is_challenged_from_their_context_menu(chat, room):
    for each in (chat, room):
        shown = await each.discord.use_on(each.white, "Challenge to Plakoto", each.black)
        await each.after(each.press(each.black, await each.answer(shown), "Accept"))


async def test_a_host_with_user_install_off_starts_and_is_told_how_to_turn_it_on(host):
    del host.discord.application["integration_types_config"]["1"]
    async with host.running():
        assert "tick User Install" in host.log
        assert host.discord.offered(host.room_without_bot().white) == []
        await (await host.room()).start()
