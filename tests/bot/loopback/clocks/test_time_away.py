"""Stopping one's own clocks until a date."""

import re
from dataclasses import replace

import pytest

from tests.club import Club
from tests.fake_discord import Perm
from tests.room import DAY, HOUR, is_private, menu_entries

OPENING = "express 24x15 24x15 - - w 63"


async def away_page(room, who):
    return await room.tap_page(who, await room.ask(who, "preferences"), "Going away")


async def go_away(room, who, days):
    page = await away_page(room, who)
    label = next(it["label"] for _, it in menu_entries(page) if it["value"] == str(days))
    await room.tap_page(who, page, label)
    await room.pass_time()
    return page


async def test_the_clock_stands_still_until_the_date_and_then_its_player_is_called(room):
    await room.start(OPENING)
    await room.pass_time(DAY)
    assert "Days left: 20 of the 30" in (await go_away(room, room.white, 10))["content"]
    assert "**Alpha** is away until" in room.board["content"]
    assert "runs out" not in room.board["content"]
    await room.pass_time(9 * DAY)
    assert not room.is_over

    room.database.age_time_away(room.white.id, 10)
    await room.host.do_what_is_dated()
    await room.pass_time()
    assert room.pinged(room.board) == [room.white.id]
    assert "is away" not in room.board["content"]
    await room.pass_time(2 * DAY - HOUR)
    assert not room.is_over
    await room.pass_time(2 * HOUR)
    assert room.state.ending == "time"
    assert max(int(it["value"]) for _, it in menu_entries(await away_page(room, room.white))) == 20


async def test_a_play_does_not_end_it_and_nothing_pings_meanwhile(room):
    other = await room.host.room()
    other.black = replace(room.black, channel=other.channel, guild=other.guild)
    await go_away(room, room.black, 14)
    challenge = await room.challenge()
    assert "**Beta**: 🌴 away until" in challenge["content"]
    await room.after(room.press(room.black, challenge, "Accept"))
    await room.stage(OPENING)
    await other.start(OPENING)
    for each in (room, other):
        await each.pass_time(HOUR)
        assert "is away" in (await each.move())["content"]
    await room.move()
    await room.pass_time(2 * DAY)
    await room.resign(room.white)
    await room.pass_time(10 * DAY)
    assert (other.is_over, other.state.deadline) == (False, None)
    posted = [*room.discord.posted[room.channel], *room.discord.posted[other.channel]]
    assert not [it for it in posted if str(room.black.id) in room.discord.pings[it]]


async def test_whoever_looks_at_their_game_is_told(room):
    await room.start(OPENING)
    await go_away(room, room.white, 5)
    assert "🌴 away until" in await room.read(room.black, "games")
    assert "you are away until" in await room.read(room.white, "games")
    for text in (False, True):
        assert "is away until" in await room.read(room.spectator, "board", text=text)


async def test_a_gift_of_time_gives_the_date_that_counts_the_time_away(room):
    await room.start(OPENING)
    await go_away(room, room.white, 9)
    answer = await room.answer(await room.press(room.black, await room.more(room.black), "Give"))
    until = int(re.search(r"away until <t:(\d+)", room.board["content"])[1])
    runs_out = int(re.search(r"<t:(\d+)", answer["content"])[1])
    assert runs_out - until == pytest.approx(6 * DAY, abs=60)


async def test_the_menus_dates_are_the_servers(room):
    manager = replace(room.spectator, permissions=Perm.MANAGE_SERVER)
    first_dates = set()
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # These are 25 hours apart.
        await room.ask(manager, "settings", time_zone=zone)
        first_dates.add(menu_entries(await away_page(room, room.white))[0][1]["label"])
    assert len(first_dates) == 2


@pytest.mark.slow
@pytest.mark.sqlite
async def test_a_restore_ends_no_time_away_that_began_after_the_backup(host):
    async with host.running():
        room = await host.room()
        await room.start(OPENING)
        await host.run("backup", "saved.db")
        await go_away(room, room.white, 14)
    await host.run("restore", "saved.db")
    async with host.running():
        assert "is away until" in (await room.settled())["content"]
        await room.pass_time(10 * DAY)
        assert not room.is_over


@pytest.mark.slow
@pytest.mark.sqlite
async def test_a_restore_sends_nobody_away_again_who_has_come_back(host):
    async with host.running():
        room = await host.room()
        await room.start(OPENING)
        page = await go_away(room, room.white, 14)
        await host.run("backup", "saved.db")
        await room.tap_page(room.white, page, "I am back")
    await host.run("restore", "saved.db")
    async with host.running():
        board = await room.settled()
        assert ("is away" in board["content"], room.pinged(board)) == (False, [room.white.id])


@pytest.mark.slow
async def test_time_away_that_was_erased_does_not_come_back(host):
    async with host.running():
        room = await host.room()
        await go_away(room, room.white, 14)
        await room.answer(
            await room.press(room.white, await room.ask(room.white, "forget-me"), "Erase")
        )
        await room.until(lambda: not room.database.sql("SELECT 1 FROM away_periods"))
        await room.start(OPENING)
    async with host.running():
        assert "away" not in await room.read(room.white, "games")


async def test_a_live_game_and_a_tournament_go_on(room):
    await go_away(room, room.white, 5)
    assert "is away" not in (await room.start(OPENING, pace="live"))["content"]
    assert room.state.deadline
    assert f"runs on in [#{room.state.number}]" in (await away_page(room, room.white))["content"]
    club = Club(await room.host.room(), 2)
    for player in club.players:
        await go_away(club.room, player, 5)
    (match,) = (await club.started("knockout", matches=1)).matches
    assert match.state.deadline


async def test_coming_back_early_costs_a_day_and_erasure_resigns_the_game(room):
    await room.start(OPENING)
    page = await room.tap_page(room.white, await go_away(room, room.white, 30), "I am back")
    assert "Days left: 29" in page["content"]
    await room.until(lambda: room.state.deadline)
    await go_away(room, room.white, 29)
    await room.press(room.white, await room.ask(room.white, "forget-me"), "Erase")
    await room.until(lambda: room.is_over)
    await room.pass_time()
    assert str(room.white.id) not in room.database.dump()


async def test_no_win_can_be_claimed_from_somebody_who_is_away(shared):
    room = shared.room_without_bot()
    await room.start(OPENING)
    await go_away(room, room.white, 5)
    await room.pass_time(4 * DAY)
    claim = await room.press(room.black, await room.more(room.black), "Claim")
    assert is_private(await room.answer(claim))
    assert not room.is_over
    room.database.age_time_away(room.white.id, 5)
    await room.host.do_what_is_dated()
    await room.press(room.black, room.board, "More")
    await room.until(lambda: room.state.deadline)
    assert room.pinged(room.board) == [room.white.id]


async def test_a_clock_that_is_said_to_stand_still_cannot_be_claimed_though_it_was_overdue(shared):
    room = shared.room_without_bot()
    await room.start(OPENING)
    await room.pass_time(4 * DAY)
    question = await room.tap_page(room.black, await room.more(room.black), "Claim")
    await go_away(room, room.white, 5)
    assert "only when" in await room.refusal(await room.press(room.black, question, "Claim"))
    assert not room.is_over
