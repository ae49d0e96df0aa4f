import csv
from dataclasses import replace

import pytest

from tests.club import Club
from tests.fake_discord import EVERYDAY, Fault, Perm
from tests.room import DAY, HOUR, MINUTE, control, controls
from tests.simulation.tournament import run_tournament

BOTH_MOTHERS = "express 24p,10x13,4 24,12x13,1 - - w 21"


@pytest.mark.parametrize(("kind", "rounds"), [("knockout", 3), ("swiss", 3), ("league", 5)])
async def test_one_command_runs_it_to_its_end(room, kind, rounds):
    club = await Club(room, 5).opened(kind, start="in 1 minute", cap=5)
    await room.until(lambda: "Entered (5 of 5)" in club.message["content"])
    assert "All 5 places" in await room.refusal(await room.press(room.black, club.message, "Join"))
    room.database.bring_tournament_forward(2 * MINUTE)
    assert await club.play_to_the_end() == "Player 1"
    ending = await club.hears("The winner is **Player 1**")
    assert ending["attachments"][0]["description"]
    assert any(f"{rounds} ha" in text for text in club.told)
    assert "Tournaments won: 1" in await room.read(club.players[0], "stats")
    for thread in club.threads:
        pinged = [it for each in room.discord.posted[thread] for it in room.discord.pings[each]]
        assert len(set(pinged)) == 2


@pytest.mark.parametrize("kind", ["knockout", "swiss"])
async def test_each_match_starts_once_across_kills(host, kind):
    _, kills, faults = await run_tournament(host, kind, players=6, seed=1, mean_life=0.7)
    assert (faults, kills > 1) == ([], True)


async def test_creating_one_is_checked_first(room):
    organiser = Club(room, 0).organiser

    async def refused(who=organiser, **options):
        options = {"name": "Cup", "format": "league"} | options
        return await room.refused(who, "tournament create", **options)

    assert "Manage Events" in await refused(room.white)
    assert "20 players at most" in await refused(cap=21)
    assert "Only a Swiss" in await refused(rounds=3)
    assert "cannot read `soon`" in await refused(start="soon")
    assert "is past" in await refused(start="2001-01-01 18:00")
    room.discord.permissions[room.channel] = EVERYDAY & ~Perm.CREATE_THREADS
    assert "Create Public Threads" in await refused()
    room.discord.permissions[room.channel] = EVERYDAY
    assert "It is open" in await refused(name="@everyone **Cup**")
    assert "already" in await refused()
    assert "two players" in await room.refused(organiser, "tournament start")
    await room.until(lambda: room.public)
    assert "\\*\\*Cup" in room.public[0]["content"]


async def test_players_join_and_leave_and_are_seeded_by_rating(room):
    club = await Club(room, 4).opened("knockout")
    await room.press(club.players[1], club.message, "Leave")
    await room.until(lambda: "(3 of 128)" in club.message["content"])
    room.white, room.black = club.players[0], club.players[3]
    await room.start()
    await room.lose(room.white)
    assert "organisers" in await room.refusal(await room.press(room.white, club.message, "Start"))
    question = await room.answer(await room.press(club.organiser, club.message, "Start"))
    await room.tap_page(club.organiser, question, "Start")
    (match,) = await club.playing(1)
    assert (match.white.name, match.black.name) == ("Player 4", "Player 1")
    assert "in a tournament" in await match.refused(match.white, "abort")
    assert f"<#{match.channel}>" in await match.read(match.white, "tournament standings")


async def test_a_knockout_match_starts_as_soon_as_both_are_known(room):
    club = await Club(room, 8).started("knockout", matches=4)
    for match in club.matches[:2]:
        await club.better_seed_wins(match)
    assert [it.black.name for it in await club.playing(3)][-1] == "Player 4"


@pytest.mark.parametrize("kind", ["knockout", "league"])
async def test_a_draw_is_played_again_only_in_a_knockout(room, kind):
    club = await Club(room, 2).started(kind, matches=1)
    (match,) = club.matches
    await match.stage(BOTH_MOTHERS)
    await match.move("4/1")
    if kind == "knockout":
        await room.until(lambda: match.game_count == 2)
    assert await club.play_to_the_end() == "Player 1"
    assert len(club.threads) == 1
    assert ('"Player 2",0.5' in (await club.exported())[-1]) == (kind == "league")


async def test_a_no_show_is_an_unrated_walkover_and_two_both_forfeit(room):
    club = await Club(room, 4).started("knockout", matches=2, pace="live")
    first, _ = club.matches
    waiting = first.black if first.mover == first.white else first.white
    await first.press(waiting, first.public[0], "I'm here")
    await room.pass_time(6 * MINUTE)
    await club.hears(f"The winner is **{waiting.name}**")
    assert "It is a walkover" in first.board["content"]
    results = list(csv.DictReader((await club.exported())[0].splitlines()))
    assert [(it["how"], it["winner"]) for it in results] == [
        ("walkover", waiting.name),
        ("double forfeit", ""),
        ("bye", waiting.name),
    ]
    assert "No rated games" in await room.leaderboard()
    assert "Walkover" in club.message["attachments"][0]["description"]


async def test_a_slow_league_plays_several_at_once_and_a_live_one_asks_who_is_here(shared, room):
    await Club(room, 6).started("league", matches=9)
    club = await Club(await shared.room(), 5).opened("league", pace="live")
    await club.room.ask(club.organiser, "tournament start")
    question = await club.hears("Who is here?")
    assert len(club.room.pinged(question)) == 5
    for player in club.players[1:]:
        await club.room.press(player, question, "I'm here")
    await room.pass_time(5 * MINUTE)
    playing = [name for it in await club.playing(2) for name in (it.white.name, it.black.name)]
    assert sorted(playing) == [f"Player {number}" for number in range(2, 6)]


async def test_withdrawal_and_erasure_leave_walkovers(room):
    club = await Club(room, 4).started("league", matches=6)
    first, second = club.players[:2]
    await room.tap_page(first, await room.ask(first, "tournament withdraw"), "Withdraw")
    await room.tap_page(second, await room.ask(second, "forget-me"), "Erase")
    await club.playing(1)
    assert str(second.id) not in room.database.dump()
    assert await club.play_to_the_end() == "Player 3"
    assert (await club.exported())[0].count("walkover") == 5


async def test_an_organiser_decides_a_match_in_public_but_not_their_own(room):
    club = await Club(room, 2).started("knockout", matches=1)
    (match,) = club.matches
    winner, own = club.players[1], replace(club.players[0], permissions=club.organiser.permissions)
    asked = {"player": winner, "reason": "=cheating @everyone"}
    assert "another moderator" in await room.refused(own, "tournament result", **asked)
    assert "an entrant" in await room.refused(own, "tournament withdraw", player=winner)
    drawn = await room.refused(club.organiser, "tournament result", **asked, outcome="draw")
    assert "cannot be drawn" in drawn
    await room.correct(club.organiser, "tournament result", **asked)
    assert not room.pinged(await club.hears("> =cheating"))
    await club.hears("**: The winner is **Player 2**")
    assert '"decided","\'=cheating @everyone"' in (await club.exported())[0]
    await match.settled()
    assert match.state.ending == "aborted"
    assert f"in the tournament, see <#{room.channel}>" in match.board["content"]


async def test_a_match_whose_thread_is_deleted_goes_on_in_a_new_one(room):
    club = await Club(room, 2).started("knockout", matches=1)
    (match,) = club.matches
    await match.move()
    before = match.state
    await room.discord.delete_channel(match.channel)
    await room.until(lambda: not match.state.is_shown)
    await room.pass_time(MINUTE)
    (moved,) = await club.playing(1)
    assert moved.channel != match.channel
    assert (moved.state.number, moved.state.game_id) == (before.number, before.game_id)
    assert moved.ping_count == 2


@pytest.mark.parametrize("trouble", ["threads", "permission", "all permissions"])
async def test_the_organiser_is_told_once_what_holds_it_up(room, trouble):
    club = await Club(room, 2).opened("swiss")
    if trouble == "threads":
        room.discord.faults.append(Fault("/threads", 400, 160006, times=100))
    else:
        lost = Perm.CREATE_THREADS if trouble == "permission" else EVERYDAY & ~Perm.VIEW
        room.discord.permissions[room.channel] = EVERYDAY & ~lost
        await room.discord.announce_channel(room.channel, room.guild)
    await room.ask(club.organiser, "tournament start")

    def calls():
        messages = room.discord.messages.values()
        return [it for it in messages if str(club.organiser.id) in room.discord.pings[it["id"]]]

    await room.until(calls)
    await room.pass_time(HOUR)
    assert len(calls()) == 1
    room.discord.faults.clear()
    room.discord.permissions[room.channel] = EVERYDAY
    await room.discord.announce_channel(room.channel, room.guild)
    await room.pass_time(MINUTE)
    assert await club.play_to_the_end() == "Player 1"


async def test_without_its_channel_it_is_cancelled_and_the_organiser_is_told(room):
    club = await Club(room, 2).started("knockout", matches=1)
    await room.discord.delete_channel(room.channel)
    await room.pass_time(MINUTE)
    await room.pass_time(MINUTE)
    await room.until(lambda: room.discord.posted[room.discord.dms.get(club.organiser.id)])


async def test_cancelling_closes_its_message_and_loses_no_game(room):
    club = await Club(room, 2).started("knockout", matches=1)
    question = await room.ask(club.organiser, "tournament cancel")
    await room.tap_page(club.organiser, question, "Cancel the")
    await club.hears("It is cancelled")
    assert controls(await club.matches[0].move())
    await room.pass_time(DAY)
    assert not control(club.message, "Join")
    assert "is over" in await room.refused(club.organiser, "tournament start")


async def test_an_ending_that_a_hidden_channel_refused_is_told_when_it_opens(room):
    club = await Club(room, 2).started("knockout", matches=1)
    room.discord.permissions[room.channel] = 0
    await room.opened()
    await room.correct(club.organiser, "tournament result", player=club.players[1], reason="Toss")
    await room.pass_time(5 * DAY)
    del room.discord.permissions[room.channel]
    await room.opened()
    await club.hears("The winner is **Player 2**")
    await room.until(lambda: club.winner == "Player 2")
