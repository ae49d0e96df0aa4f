import asyncio
from dataclasses import replace

import pytest

from tests.fake_discord import APP, EVERYDAY, Actor, Fault, Perm, Thread
from tests.room import DAY, control, controls, is_private


async def test_a_challenge_pings_its_opponent_and_the_challenger_is_white(room):
    challenge = await room.challenge(rules="classic", pace="day", length=3)
    assert room.pinged(challenge) == [room.black.id]
    assert "Classic Plakoto · 1 day a turn · Match to 3 · Rated" in challenge["content"]
    assert [node["label"] for node in controls(challenge)][:3] == ["Accept", "Decline", "Cancel"]
    await room.after(room.press(room.black, challenge, "Accept"))
    assert (room.state.player_ids[0], room.state.player_ids[1]) == (room.white.id, room.black.id)
    await room.until(lambda: not controls(challenge))


async def test_anyone_may_accept_an_open_challenge(room):
    challenge = await room.ask(room.white, "challenge")
    assert room.pinged(challenge) == []
    await room.after(room.press(room.spectator, challenge, "Accept"))
    assert room.state.player_ids[1] == room.spectator.id


async def test_each_button_is_for_one_person(room):
    challenge = await room.challenge()
    for who, label, reason in [
        (room.white, "Accept", "your own challenge"),
        (room.white, "Decline", "your own challenge"),
        (room.spectator, "Accept", "somebody else"),
        (room.spectator, "Decline", "somebody else"),
        (room.black, "Cancel", "Only the challenger"),
    ]:
        assert reason in await room.refusal(await room.press(who, challenge, label))
    assert room.state is None


async def test_a_declined_or_cancelled_challenge_is_closed(room):
    for who, label, said in [
        (room.black, "Decline", "declined"),
        (room.white, "Cancel", "cancelled"),
    ]:
        challenge = await room.challenge()
        stale = dict(challenge)
        assert said in (await room.answer(await room.press(who, challenge, label)))["content"]
        assert "no longer open" in await room.refusal(await room.press(room.black, stale, "Accept"))


async def test_a_challenge_expires_by_itself(room):
    challenge = await room.challenge()
    await room.until(lambda: room.database.knows_challenge_message(challenge))
    await room.pass_time(7 * DAY - 60)
    assert controls(challenge)
    await room.pass_time(60)
    await room.until(lambda: "has expired" in challenge["content"])
    assert not control(challenge, "Accept")


async def test_oneself_and_other_bots_cannot_be_challenged(room):
    assert "yourself" in await room.refused(room.white, "challenge", opponent=room.white)
    assert "That bot" in await room.refused(room.white, "challenge", opponent=Actor(99, bot=True))
    assert "`level`" in await room.refused(
        room.white, "challenge", opponent=room.black, level="easy"
    )


async def test_missing_permissions_are_named(room):
    room.discord.permissions[room.channel] = Perm.VIEW | Perm.SEND
    assert "Attach Files, Embed Links." in await room.refused(room.white, "challenge")
    room.discord.permissions[room.channel] = EVERYDAY & ~Perm.CREATE_THREADS
    assert ": Create Public Threads." in await room.refused(room.white, "challenge", thread=True)


async def test_simultaneous_accepts_start_one_game(room):
    challenge = dict(await room.ask(room.white, "challenge"))
    shown = await asyncio.gather(
        *(room.press(who, challenge, "Accept") for who in (room.black, room.spectator) * 2)
    )
    await room.settled()
    assert sum(is_private(each.message) for each in shown) in (1, 2)
    assert room.game_count == 1
    assert room.channel not in [thread.parent for thread in room.discord.threads.values()]


async def accepted_into_a_thread(room, **options):
    challenge = await room.challenge(**options)
    await room.press(room.black, challenge, "Accept")
    await room.until(lambda: "The game is in" in challenge["content"])
    room.enter(int(challenge["id"]))
    await room.settled()
    return room.discord.threads[room.channel]


async def test_a_busy_channel_gives_the_next_game_a_thread(room):
    await room.start()
    parent = room.channel
    thread = await accepted_into_a_thread(room)
    assert (thread.parent, thread.archive_minutes, thread.private) == (parent, 10080, False)
    assert "already has a game" in await room.refused(room.white, "challenge")
    assert controls(await room.move())


async def test_a_busy_channel_refuses_where_there_can_be_no_thread(room):
    await room.start()
    room.discord.permissions[room.channel] = EVERYDAY & ~Perm.CREATE_THREADS
    assert "already has a game" in await room.refused(room.spectator, "challenge")


async def test_a_thread_whose_reply_was_lost_is_still_used(room):
    room.discord.faults.append(Fault("/threads", 500, after=True))
    assert (await accepted_into_a_thread(room, thread=True)).name == "Plakoto: Alpha – Beta"


async def test_a_server_out_of_threads_plays_in_the_channel(room):
    room.discord.faults.append(Fault("/threads", 400, 160006))
    assert controls(await room.start(thread=True))


async def test_an_archived_thread_is_reopened_by_the_reminder(room):
    thread = await accepted_into_a_thread(room, thread=True)
    thread.archived = True
    await room.pass_time(2.5 * DAY)
    await room.until(lambda: not thread.archived)
    assert "Reminder" in (await room.settled())["content"]


async def test_the_computer_can_be_played_in_a_thread(room):
    answer = await room.ask(room.white, "challenge", opponent=Actor(APP), thread=True)
    room.enter(int(answer["content"].partition("<#")[2].partition(">")[0]))
    assert controls(await room.settled())
    assert not room.discord.threads[room.channel].private


async def test_a_rematch_is_offered_and_the_winner_starts(room):
    await room.start(rules="ladder", pace="live")
    final = await room.resign(room.black)
    assert "not playing" in await room.refusal(await room.press(room.spectator, final, "Rematch"))
    offer = await room.answer(await room.press(room.black, final, "Rematch"))
    assert room.pinged(offer) == [room.white.id]
    await room.pass_time(60)
    assert "already been offered" in await room.refusal(
        await room.press(room.black, final, "Rematch")
    )
    await room.after(room.press(room.white, offer, "Accept"))
    assert (room.state.player_ids[0], room.mover, room.game.rules) == (
        room.black.id,
        room.white,
        "ladder",
    )
    assert "**Alpha** won the last game, and starts." in offer["content"]
    assert "have played here since" in await room.refusal(
        await room.press(room.white, final, "Rematch")
    )
    assert control(final, "Export")


async def test_a_rematch_starts_when_both_press_the_button(room):
    await room.start()
    final = await room.resign(room.white)
    offer = await room.answer(await room.press(room.white, final, "Rematch"))
    await room.until(lambda: room.database.knows_challenge_message(offer))
    await room.after(room.press(room.black, final, "Rematch"))
    assert room.mover == room.black
    await room.until(lambda: "(White) plays" in offer["content"])


@pytest.mark.parametrize("is_busy_first", [False, True])
@pytest.mark.parametrize("button", ["Accept", "Rematch"])
async def test_a_rematch_goes_to_a_thread_if_others_play_in_its_channel(
    room, is_busy_first, button
):
    await room.start()
    final = await room.resign(room.white)
    if is_busy_first:
        await room.after(room.discord.slash(room.spectator, "challenge", level="easy"))
    offer = await room.answer(await room.press(room.white, final, "Rematch"))
    await room.until(lambda: room.database.knows_challenge_message(offer))
    if not is_busy_first:
        await room.after(room.discord.slash(room.spectator, "challenge", level="easy"))
    await room.press(room.black, offer if button == "Accept" else final, button)
    await room.until(lambda: not controls(offer))
    room.enter(int(offer["id"]))
    await room.settled()
    assert room.mover == room.black
    assert "**Alpha** resigned" in final["content"]


async def test_a_rematch_whose_offer_was_never_noted_leaves_the_final_board_whole(room):
    await room.start()
    final = await room.resign(room.white)
    offer = await room.answer(await room.press(room.white, final, "Rematch"))
    await room.until(lambda: room.database.knows_challenge_message(offer))
    room.database.forget_challenge_message(offer)
    await room.after(room.press(room.black, final, "Rematch"))
    assert "**Alpha** resigned" in final["content"]


async def test_open_challenges_are_limited(room):
    for index in range(25):
        await room.challenge(opponent=Actor(index + 1))
    assert "25 open challenges" in await room.refused(room.white, "challenge")
    assert not is_private(await room.ask(room.black, "challenge"))


async def test_people_cannot_be_challenged_in_a_direct_message(room):
    alone = replace(room.white, guild=None, channel=room.white.id)
    assert "only me" in await room.refused(alone, "challenge", opponent=room.black)


async def test_a_rematch_starts_when_both_press_at_the_same_moment(room):
    await room.start()
    final = await room.resign(room.white)
    presses = (room.press(who, dict(final), "Rematch") for who in (room.white, room.black))
    await room.after(asyncio.gather(*presses))
    assert (room.game_count, room.is_over) == (2, False)


async def test_a_rematch_can_be_offered_again_after_one_has_expired(room):
    await room.start()
    final = await room.resign(room.white)
    await room.answer(await room.press(room.white, final, "Rematch"))
    room.discord.faults.append(Fault("PATCH /channels", 503, times=100))
    await room.pass_time(7 * DAY)
    assert control(await room.answer(await room.press(room.white, final, "Rematch")), "Accept")


async def test_a_server_that_has_only_the_commands_is_given_the_invite_link(room):
    await room.discord.remove_bot(room.guild)
    assert "oauth2/authorize" in await room.refused(room.white, "challenge")


async def test_a_challenge_expires_in_a_thread_that_has_been_archived(room):
    room.discord.threads[room.channel + 5] = Thread(room.channel)
    room.enter(room.channel + 5)
    await room.opened()
    challenge = await room.challenge()
    await room.until(lambda: room.database.knows_challenge_message(challenge))
    await room.discord.update_thread(room.channel, archived=True)
    await room.pass_time(8 * DAY)
    assert "has expired" in challenge["content"]
