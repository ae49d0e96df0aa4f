"""A series of tournaments: which edition is meant, and a season with nothing done by hand."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.club import Club
from tests.fake_discord import EVERYDAY, Fault, Perm
from tests.room import DAY, HOUR, MINUTE, enabled_labels

WEEKLY = {"start": "in 2 days", "repeat": "weekly"}


@pytest.fixture
async def club(host):
    async with host.running():
        yield Club(await host.room(), 2)


def day_of(unix_time):
    return str(datetime.fromtimestamp(unix_time, UTC).date())


async def reach_the_start(club):
    starts = club.starts
    await club.wait(starts - club.now - 25 * MINUTE)
    await club.wait(starts - club.now + 5)
    return starts


async def play_the_edition(club):
    """Returns the room of its last match."""
    match = None
    while True:
        await club.room.until(lambda: club.matches or club.entries)
        if club.entries:
            return match
        await club.better_seed_wins(match := club.matches[0])


async def test_a_series_fits_its_period(room):
    club = Club(room, 0)

    async def create(**options):
        options = {"name": "Cup", "format": "swiss"} | WEEKLY | options
        return await room.refused(club.manager, "tournament create", **options)

    assert "make its `pace` live" in await create(pace="day")
    assert "more than 4 players" in await create(pace="day", repeat="monthly")
    assert "played live" in await create(cap=16)
    await club.join()
    assert "Live: 5 minutes" in club.entries["content"]
    await club.cancel()
    await create(repeat="monthly", cap=4)
    await club.join()
    assert "1 day a turn" in club.entries["content"]
    assert "more than 4 players" in await club.change("Change every cap", "5")


async def test_a_command_means_the_edition_in_which_it_makes_sense(club):
    room, (first, second) = club.room, club.players
    await club.opened("knockout", **WEEKLY)
    last_week = day_of(await reach_the_start(club))
    await club.hears("Round 1")
    room.discord.faults.append(Fault(post := f"POST /channels/{room.channel}/messages", 503))
    (final,) = await club.playing(1)
    await club.better_seed_wins(final)
    await club.wait(0)
    await club.wait(MINUTE)
    assert room.public[-1] is club.entries
    tries = [it.body["content"] for it in room.discord.calls if it.route == post]
    assert ["The winner is" in it for it in tries[-3:]] == [True, True, False]
    await club.join()
    this_week, in_thread = day_of(club.starts), replace(club.organiser, channel=final.channel)

    listed = await room.discord.slash(
        first, "tournament standings", focused="tournament", tournament="cup"
    )
    assert [it["name"][-10:] for it in listed.callback["data"]["choices"]] == [this_week, last_week]
    assert last_week in await room.read(first, "tournament standings")
    assert "is over" in await final.refused(final.white, "tournament withdraw")
    assert "is over" in await final.refused(in_thread, "tournament cancel")
    assert this_week in await room.read(club.organiser, "tournament cancel")
    decided = {"player": second, "reason": "Cheating"}
    assert last_week in await room.read(club.organiser, "tournament result", **decided)

    await reach_the_start(club)
    await club.playing(1)
    assert this_week in await room.read(first, "tournament standings")
    assert last_week in await final.read(final.white, "tournament standings")
    assert last_week in await final.read(in_thread, "tournament result", **decided)
    question = await room.ask(club.organiser, "tournament result", **decided)
    assert [it[-10:] for it in enabled_labels(question)] == [this_week, last_week]
    await room.tap_page(club.organiser, question, enabled_labels(question)[1])
    assert "loses the title" in question["content"]


async def test_a_voided_final_is_announced_and_is_not_replayed_on_a_live_clock(club):
    room = club.room
    await club.started("knockout", matches=1, pace="live")
    number = club.matches[0].state.number
    await club.play_to_the_end()
    await club.wait(2 * DAY)
    await room.correct(club.manager, "moderate void", game=str(number))
    await club.hears("has no winner yet")
    (match,) = await club.playing(1)
    await club.wait(HOUR)
    assert not match.is_over


async def test_a_change_is_for_one_edition_or_for_all(club):
    await club.opened("knockout", **WEEKLY)
    usual = club.starts
    await club.change("Rename them all", "Shield")
    await club.change("Rename it", "Special")
    await club.change("Change every cap", "16")
    await club.change("Change the cap", "2")
    await club.change("Move the start", f"<t:{usual - DAY - HOUR}>")
    await reach_the_start(club)
    await play_the_edition(club)
    assert club.starts == usual + 7 * DAY
    assert "**Shield · " in club.entries["content"]
    assert "(0 of 16)" in club.entries["content"]
    await club.change("Move every start", f"<t:{usual + 8 * DAY}>")
    await reach_the_start(club)
    await club.room.until(lambda: club.entries)
    assert club.starts == usual + 15 * DAY


async def test_a_date_that_an_edition_overruns_is_announced_once(club):
    await club.opened("knockout", **WEEKLY)
    usual = club.starts
    await club.change("Move the start", f"<t:{usual + 6 * DAY + 2 * HOUR}>")
    await club.wait(usual + 6 * DAY + HOUR - club.now)
    await reach_the_start(club)
    await play_the_edition(club)
    (skipped,) = (it for it in club.told if "is skipped" in it)
    assert f"<t:{usual + 7 * DAY}:F>" in skipped
    assert club.starts == usual + 14 * DAY


async def test_a_weekly_event_runs_for_a_season_with_nothing_done_by_hand(host):
    """Thirteen weeks, across a change of the clocks, with the zone set only afterwards."""
    athens, weeks = ZoneInfo("Europe/Athens"), 13
    async with host.running():
        club = Club(room := await host.room(), 4)
        february = datetime(datetime.now(UTC).year + 1, 2, 1, 17, tzinfo=UTC).timestamp()
        await club.wait(february - 2 * DAY - club.now)
        role = await room.discord.add_role(room.guild, "Players", mentionable=True)
        await room.ask(club.manager, "settings", players_role=role)
        await club.opened("swiss", start=f"<t:{february:.0f}>", repeat="weekly")
        await room.ask(club.manager, "settings", time_zone="Athens")
        for week in range(weeks):
            await club.join()
            starts = datetime.fromtimestamp(await reach_the_start(club), athens)
            assert (starts.timetuple().tm_yday, starts.hour) == (32 + 7 * week, 19)
            await club.playing(2)
            await room.until(lambda: not club.entries)
            while await resign_a_round(club):
                pass
        await room.pass_time()

    assert len(club.threads) == 4 * weeks
    assert max(Counter(club.told).values()) == 1
    assert sum(role.id in room.pinged(it) for it in room.public) == weeks + 1
    assert club.calls_to(club.manager) == []
    assert [len(club.calls_to(each)) / weeks for each in club.players] == [2, 1, 1, 1]
    for player in club.players:
        posted = (each for thread in club.threads for each in room.discord.posted[thread])
        in_threads = sum(str(player.id) in room.discord.pings[each] for each in posted)
        assert in_threads == 2 * weeks


async def resign_a_round(club):
    """Both come to each match, and the one who joined later resigns. False once it is over."""
    await club.room.until(lambda: len(club.matches) == 2 or club.entries)
    if club.entries:
        return False
    for match in club.matches:
        winner, loser = sorted((match.white, match.black), key=lambda it: it.id)
        await match.more(winner)
        await match.press(loser, await match.ask(loser, "resign"), "Resign")
        await match.until(lambda match=match: match.is_over)
    return True


async def test_an_edition_that_is_moved_to_the_next_date_is_not_called_skipped(club):
    await club.opened("knockout", **WEEKLY)
    await club.change("Move the start", f"<t:{club.starts + 7 * DAY}>")
    await reach_the_start(club)
    await club.playing(1)
    assert not [it for it in club.told if "is skipped" in it]


async def test_starting_an_edition_before_its_date_asks_first(club):
    await club.opened("knockout", **WEEKLY)
    question = await club.room.ask(club.organiser, "tournament start")
    assert day_of(club.starts) in question["content"]
    assert enabled_labels(question) == ["Not yet", "Start it"]


async def test_a_start_that_is_held_up_names_the_one_permission(club):
    await club.opened("knockout", **WEEKLY)
    club.discord.permissions[club.room.channel] = EVERYDAY & ~Perm.ATTACH
    await club.room.opened()
    await reach_the_start(club)
    assert "channel: Attach Files. If that" in (await club.hears("It cannot start"))["content"]


async def test_a_move_stands_for_a_call_that_is_nearly_due(club):
    await club.opened("knockout", start="in 5 days")
    await club.wait(3 * DAY)
    await club.change("Move the start", f"<t:{int(club.now) + DAY + 5 * MINUTE}>")
    await club.wait(HOUR)
    assert club.room.ping_count == len(club.players)


async def test_somebody_who_blocked_the_creator_is_called_once_however_often_it_moves(club):
    blocker = club.players[0]
    challenge = await club.room.ask(club.organiser, "challenge", opponent=blocker)
    await club.room.answer(await club.room.press(blocker, challenge, "Block"))
    club.room.enter((await club.room.host.room(guild=club.room.guild)).channel)
    club = Club(club.room, 2)
    club.players[0] = replace(blocker, channel=club.room.channel)
    await club.opened("knockout", start="in 5 days")
    await club.wait(4 * DAY + MINUTE)
    for hours in (20, 21):
        await club.change("Move the start", f"in {hours} hours")
    assert sum(blocker.id in club.room.pinged(each) for each in club.room.public) == 1


async def test_somebody_who_blocked_the_creator_hears_of_a_live_start_that_comes_sooner(club):
    blocker = club.players[0]
    challenge = await club.room.ask(club.organiser, "challenge", opponent=blocker)
    await club.room.answer(await club.room.press(blocker, challenge, "Block"))
    await club.opened("knockout", start="in 2 hours", pace="live")
    await club.wait(91 * MINUTE)
    await club.change("Move the start", "in 15 minutes")
    assert blocker.id in club.room.pinged(await club.hears("new start"))


async def test_the_owner_hears_of_trouble_once_the_creator_has_been_erased(club):
    await club.opened("knockout", **WEEKLY)
    room = club.room
    await room.answer(
        await room.press(club.organiser, await room.ask(club.organiser, "forget-me"), "Erase")
    )
    await room.pass_time()
    club.discord.permissions[room.channel] = EVERYDAY & ~Perm.SEND
    await room.opened()
    await reach_the_start(club)
    await room.until(
        lambda: any("It cannot start" in it["content"] for it in club.discord.messages.values())
    )
