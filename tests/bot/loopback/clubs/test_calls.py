"""How a tournament calls its players, and how an organiser changes one."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from tests.club import Club
from tests.fake_discord import EVERYDAY, Fault, Perm
from tests.room import DAY, HOUR, MINUTE, control


@pytest.fixture
async def club(host):
    """Two players, and a bot of their own, since these tests move the date."""
    async with host.running():
        yield Club(await host.room(), 2)


@asynccontextmanager
async def bot_down(club):
    host = club.room.host
    await host.kill(0)
    yield
    await host.start(0)
    await club.wait(0)


async def down_until(club, unix_time):
    async with bot_down(club):
        club.discord.date_offset += unix_time - club.now


@pytest.mark.parametrize(("pace", "notice"), [("live", 30 * MINUTE), ("day", DAY)])
async def test_entrants_are_called_once_before_the_start(club, pace, notice):
    await club.opened("knockout", pace=pace, start="in 3 days")
    starts, first = club.starts, club.players[0]
    await club.wait(starts - club.now - notice - 2 * MINUTE)
    assert club.calls_to(first) == []
    await club.wait(3 * MINUTE)
    await down_until(club, club.now + MINUTE)
    await club.wait(starts - club.now + 5)
    await club.playing(1)
    (call,) = club.calls_to(first)
    assert f"It starts <t:{starts}:F>" in call


async def test_a_second_move_keeps_the_notice_that_the_first_gave(club):
    await club.opened("knockout", pace="live", start="in 2 days")
    for _ in range(2):
        await club.change("Move the start", "in 2 minutes")
        assert club.starts - club.now > 9 * MINUTE


async def test_a_call_whose_answer_was_lost_in_a_kill_is_not_sent_again(club):
    await club.opened("knockout", pace="live", start="in 3 days")
    club.discord.faults.append(Fault("POST .*/messages", 503, after=True, times=100))
    club.discord.date_offset += club.starts - club.now - 25 * MINUTE
    await club.room.pass_time(HOUR, amid_faults=True)
    await club.hears("It starts")
    async with bot_down(club):
        club.discord.faults.clear()
        club.discord.forget_nonces()
    await club.wait(MINUTE)
    assert len(club.calls_to(club.players[0])) == 1


@pytest.mark.parametrize("late", [-2 * MINUTE, 20 * MINUTE])
async def test_a_live_start_whose_call_was_missed_waits_ten_minutes(club, late):
    await club.opened("knockout", pace="live", start="in 3 days")
    await down_until(club, club.starts + late)
    (call,) = club.calls_to(club.players[0])
    assert f"<t:{club.starts}:F>" in call
    assert club.starts == pytest.approx(club.now + 10 * MINUTE, abs=MINUTE)
    await club.wait(club.starts - club.now + 5)
    (match,) = await club.playing(1)
    assert control(match.public[0], "I'm here")


async def test_a_live_start_that_was_missed_by_hours_waits_for_the_organiser(club):
    await club.opened("knockout", pace="live", start="in 3 days")
    await down_until(club, club.starts + 8 * HOUR)
    (call,) = club.calls_to(club.players[0])
    assert "could not start it on time" in call
    assert club.calls_to(club.organiser) == [call]
    await club.room.ask(club.organiser, "tournament start")
    await club.room.ask(club.organiser, "tournament start")
    await club.hears("new start")
    await club.wait(8 * MINUTE)
    assert (len(club.calls_to(club.players[0])), club.matches) == (2, [])
    await club.wait(club.starts - club.now + 5)
    await club.playing(1)


@pytest.mark.parametrize("stop", ["downtime", "permission"])
async def test_a_check_in_that_was_stopped_is_held_again(club, stop):
    room = club.room
    await club.opened("league", pace="live")
    await room.ask(club.organiser, "tournament start")
    await room.press(club.players[0], await club.hears("Who is here?"), "I'm here")
    await club.wait(4 * MINUTE)
    if stop == "downtime":
        await down_until(club, club.now + 20 * MINUTE)
    else:
        for granted, minutes in ((EVERYDAY & ~Perm.CREATE_THREADS, 10), (EVERYDAY, 1)):
            room.discord.permissions[room.channel] = granted
            await room.discord.announce_channel(room.channel, room.guild)
            await club.wait(minutes * MINUTE)
    assert "who is here" in (await club.hears("could not start it on time"))["content"]
    again = await room.press(club.players[0], await club.hears("Who is here?"), "I'm here")
    assert "who is here" in await room.refusal(again)
    await club.wait(club.starts - club.now + 5)
    question = room.public[-1]
    assert len(room.pinged(question)) == 2
    for player in club.players:
        await room.press(player, question, "I'm here")
    await club.playing(1)


async def test_a_live_start_that_a_permission_holds_up_for_an_hour_is_put_off(club):
    await club.opened("knockout", pace="live", start="in 1h")
    club.discord.permissions[club.room.channel] = EVERYDAY & ~Perm.CREATE_THREADS
    await club.room.opened()
    await club.wait(HOUR)
    await club.hears("it is put off")
    await club.wait(HOUR + MINUTE)
    assert len(club.room.pinged(await club.hears("could not start it on time"))) == 3
    await club.room.until(lambda: "It starts <t:" not in club.message["content"])


async def test_calls_obey_pings_holidays_and_blocks(room):
    club = await Club(room, 4).opened("swiss", start="in 3 days")
    plain, quiet, away, blocker = club.players
    await room.ask(quiet, "preferences", pings=False)
    await club.go_away(away)
    challenge = await room.ask(club.organiser, "challenge", opponent=blocker)
    await room.press(blocker, challenge, "Block")
    challenge = await room.ask(plain, "challenge", opponent=club.organiser)
    await room.press(club.organiser, challenge, "Block")
    assert "while you are away" in await room.refusal(await room.press(away, club.entries, "Join"))
    await club.change("Move the start", "in 4 days")
    assert room.pinged(await club.hears("new start")) == [plain.id]
    assert room.pinged(await club.cancel()) == [plain.id]


async def test_an_organiser_changes_it_and_the_entries_are_kept(room):
    club = await Club(room, 3).opened("league", start="in 3 days")
    refusal = await room.refusal(await room.press(room.white, club.entries, "Change it"))
    assert "for organisers" in refusal
    before = club.starts
    assert "cannot read" in await club.change("Move the start", "soonish")
    await club.change("Move the start", f"<t:{before + DAY}>")
    assert club.starts == before + DAY
    assert "Give 3 at least" in await club.change("Change the cap", "2")
    assert "20 players at most" in await club.change("Change the cap", "21")
    assert "whole number" in await club.change("Change the cap", "ten")
    await club.change("Change the cap", "6")
    await club.change("Rename it", "@everyone Shield")
    assert "everyone Shield" in club.entries["content"]
    assert "Entered (3 of 6)" in club.entries["content"]
    assert [len(club.calls_to(each)) for each in club.players] == [1, 1, 1]


async def test_cancelling_gives_its_true_reason(room):
    club = await Club(room, 0).opened("swiss")
    assert "by an organiser" in (await club.cancel())["content"]


async def test_it_runs_in_an_announcement_channel_and_names_its_rounds(room):
    room.discord.announcement_channels.add(room.channel)
    await room.discord.announce_channel(room.channel, room.guild)
    club = await Club(room, 2).started("knockout", matches=1)
    title = room.discord.threads[club.threads[0]].name
    assert title.startswith("Round 1 · Player 1 – Player 2 · Cup #")
    assert await club.play_to_the_end() == "Player 1"
    ending = await club.hears("The winner is")
    assert room.pinged(ending) == [club.players[0].id]


async def test_a_greek_organiser_can_change_it_too(room):
    club = await Club(room, 2).opened("swiss", start="in 3 days", repeat="weekly")
    who = replace(club.organiser, locale="el")
    page = await room.answer(await room.press(who, club.entries, "Change it"))
    form = await room.press(who, page, "Έναρξη για όλα")
    question = await room.answer(await room.discord.submit(who, form, "Σάββατο 19:00"))
    assert "Νέα έναρξη" in question["content"]


async def test_a_check_in_is_not_said_to_be_a_start(club):
    await club.opened("league", pace="live")
    await club.room.ask(club.organiser, "tournament start")
    await club.hears("Who is here?")
    await club.room.until(lambda: "Present so far" in club.message["content"])
    assert not control(club.message, "Change it")
    assert "said that they are here" in await club.room.refused(club.organiser, "tournament start")
