"""A tournament's match that somebody does not come to."""

import csv
import json
from dataclasses import replace

import pytest

from bot.records.verification import verify
from tests.club import Club
from tests.room import DAY, MINUTE, control, step_labels


def waiting_in(match):
    return match.black if match.mover == match.white else match.white


async def with_results_channel(shared, room):
    results = await shared.room(guild=room.guild)
    await room.ask(Club(room, 0).manager, "settings", results_channel=results.channel)
    return results


async def test_a_player_who_never_had_a_turn_wins_a_slow_match_everywhere(shared, room):
    results = await with_results_channel(shared, room)
    club = await Club(room, 2).started("swiss", matches=1)
    (match,) = club.matches
    waiting = waiting_in(match)
    assert not control(match.public[0], "I'm here")
    await room.pass_time(DAY + MINUTE)
    await club.hears(f"The winner is **{waiting.name}**")
    assert f"**{waiting.name}** wins" in match.board["content"]
    assert f"🏆 **{waiting.name}**" in results.public[0]["content"]
    assert "Beat" in await match.read(waiting, "history")
    first = next(csv.DictReader((await club.exported())[1].splitlines()))
    assert (first["name"], first["withdrawn"]) == (waiting.name, "0")


async def test_a_double_forfeit_in_a_live_match_reads_as_one_everywhere(shared, room):
    results = await with_results_channel(shared, room)
    club = await Club(room, 2).started("swiss", matches=1, pace="live")
    (match,) = club.matches
    waiting, opening = waiting_in(match), match.public[0]
    assert match.pinged(opening) == [waiting.id]
    assert "press **I'm here**" in opening["content"]
    await room.pass_time(6 * MINUTE)
    await club.hears("nobody was left to win it")
    board = await match.settled()
    assert "both forfeit" in board["content"]
    assert "Both forfeit" in board["attachments"][0]["description"]
    await room.until(lambda: results.public)
    assert "Both forfeit" in results.public[0]["content"]
    assert "🏆" not in board["content"] + results.public[0]["content"]
    for player in (match.white, match.black):
        assert "Both forfeited" in await match.read(player, "history")
        assert "has no results" in await match.read(player, "stats")
    verify(json.loads(await match.exported_by_tap(board)))


async def test_a_holiday_stops_the_clock_of_a_cancelled_tournaments_match(room):
    club = await Club(room, 4).started("knockout", matches=2)
    before, after = club.matches
    await club.go_away(before.mover)
    await club.cancel()
    await club.go_away(after.mover)
    await room.pass_time(2 * DAY)
    for match in (before, after):
        assert not match.is_over
        assert "is away" in (await match.settled())["content"]


async def test_the_button_that_a_release_posted_in_a_slow_match_leads_to_the_board(room):
    (match,) = (await Club(room, 2).started("swiss", matches=1)).matches
    here = {"type": 2, "style": 3, "label": "I'm here", "custom_id": f"here:{match.state.number}"}
    posted = match.public[0] | {"components": [{"type": 1, "components": [here]}]}
    answer = await match.refusal(await match.press(waiting_in(match), posted, "I'm here"))
    assert match.board["id"] in answer


async def test_resigning_says_what_it_costs_in_the_tournament(room):
    (match,) = (await Club(room, 2).started("knockout", matches=1)).matches
    assert "your place in the tournament" in await match.read(match.white, "resign")


@pytest.mark.parametrize(("command", "options"), [("board", {}), ("move", {"play": "24/20"})])
async def test_a_command_in_the_thread_is_as_good_as_saying_that_one_is_here(
    room, command, options
):
    club = await Club(room, 2).started("knockout", matches=1, pace="live")
    (match,) = club.matches
    waiting = match.black if match.mover == match.white else match.white
    await match.ask(waiting, command, **options)
    await room.pass_time(400)
    await room.until(lambda: club.winner == waiting.name)


async def test_whoever_has_yet_to_come_to_a_live_match_is_reminded_too(room):
    (match,) = (await Club(room, 2).started("knockout", matches=1, pace="live")).matches
    await room.pass_time(4 * MINUTE + 5)
    assert sorted(match.pinged(match.board)) == sorted([match.white.id, match.black.id])
    assert "I'm here" in match.board["content"]


async def test_a_tournaments_match_waits_for_its_channel_until_it_is_cancelled(room):
    club = await Club(room, 2).started("knockout", matches=1)
    (match,) = club.matches
    await room.pass_time()
    room.discord.permissions[room.channel] = 0
    await room.opened()
    await room.until(lambda: match.state.deadline is None)
    await room.pass_time()
    await room.pass_time(32 * DAY)
    assert (match.game_count, match.is_over) == (1, False)
    await room.discord.delete_channel(room.channel)
    await room.pass_time(MINUTE)
    assert not match.is_over
    await room.pass_time(32 * DAY)
    assert match.is_over


async def test_a_step_that_is_tapped_out_of_turn_shows_that_its_player_came(room):
    (match,) = (await Club(room, 2).started("knockout", matches=1, pace="live")).matches
    waiting = match.black if match.mover == match.white else match.white
    await match.refusal(await match.press(waiting, match.board, step_labels(match.board)[0]))
    await room.pass_time(6 * MINUTE)
    assert f"🏆 **{waiting.name}**" in match.board["content"]


async def test_whoever_has_just_checked_in_is_not_asked_again_in_the_first_round(room):
    club = await Club(room, 2).opened("league", pace="live")
    await room.ask(club.organiser, "tournament start")
    for player in club.players:
        await room.press(player, await club.hears("Who is here?"), "I'm here")
    (match,) = await club.playing(1)
    assert match.ping_count == 2
    await room.pass_time(6 * MINUTE)
    assert "It is a walkover" in match.board["content"]


async def test_whoever_came_to_a_match_has_come_to_its_replay(room):
    club = await Club(room, 2).started("knockout", matches=1, pace="live")
    (match,) = club.matches
    aborted = match.state.number
    for player in (match.white, match.black):
        await match.more(player)
    await match.ask(replace(club.manager, channel=match.channel), "abort")
    await room.until(lambda: match.state.number != aborted and club.matches)
    await room.pass_time(6 * MINUTE)
    assert "It is a walkover" in match.board["content"]
