"""The results channel and last boards, which follow the games and decisions that stand."""

import re

import pytest

from tests.bot.loopback.clubs.test_corrections import decide, rated_win
from tests.bot.loopback.clubs.test_ratings import manager_of, white_wins
from tests.club import Club
from tests.fake_discord import Fault
from tests.room import DAY, MINUTE


async def results_channel(room):
    results = await room.host.room(guild=room.guild)
    await room.ask(manager_of(room), "settings", results_channel=results.channel)
    return results


async def lines_in(results):
    await results.pass_time()
    return [message["content"] for message in results.public]


async def test_a_corrected_final_is_retold_even_in_an_archived_thread_and_can_be_put_back(room):
    results = await results_channel(room)
    club = await Club(room, 2).started("knockout", matches=1)
    (match,), (first, second) = club.matches, club.players
    await rated_win(match, second)
    await club.hears("The winner is")
    (played,) = await lines_in(results)
    assert played.startswith("**Player 1** 1 – 0 **Player 2** · 🏆 **Player 1** · Express · **Cup")
    assert played.endswith(f"/{match.channel}/{match.board['id']}")
    board, pings = match.board["content"], match.ping_count
    await room.pass_time(2 * DAY)
    assert room.discord.threads[match.channel].archived

    await decide(club, second)
    (line,) = await lines_in(results)
    assert "🏆 An organiser gave the match to **Player 2**" in line
    assert "1 – 0" not in line
    assert "An organiser gave the match to **Player 2**" in match.board["content"]
    assert "Ratings" not in match.board["content"]

    await decide(club, first)
    assert await lines_in(results) == [played]
    kept = [it for it in board.splitlines() if "<@" not in it and "Head to head" not in it]
    assert match.board["content"].splitlines() == kept
    assert match.ping_count == pings
    await room.pass_time(2 * DAY)
    assert room.discord.threads[match.channel].archived


async def test_a_voided_game_is_retold_in_place_while_the_next_is_played(room):
    results = await results_channel(room)
    final, number = await white_wins(room), room.state.number
    await lines_in(results)
    playing = await room.start()
    listed = await room.discord.slash(manager_of(room), "moderate void", focused="game", game="")
    (choice,) = listed.callback["data"]["choices"]
    assert re.match(rf"#{number} · \d+-\d\d-\d\d \d\d:\d\d · .*🏆 Alpha", choice["name"])
    await room.correct(manager_of(room), "moderate void")
    (line,) = await lines_in(results)
    assert line.startswith("**Alpha** – **Beta** · Voided · ")
    assert "voided" in final["content"]
    assert "Ratings" not in final["content"]
    assert room.boards == [final, playing]


async def test_a_match_keeps_its_trophy_unless_a_win_that_it_rested_on_is_voided(room):
    results, numbers = await results_channel(room), []
    await room.start(length=3)
    for loser in (room.white, room.black, room.black, room.black):
        numbers.append(room.state.number)
        await room.resign(loser)
    await room.correct(manager_of(room), "moderate void", game=str(numbers[0]))
    (line,) = await lines_in(results)
    assert f"3 – 0 **Beta** · 🏆 **Alpha** · Voided in this match: #{numbers[0]} · " in line
    await room.correct(manager_of(room), "moderate void", game=str(numbers[1]))
    (line,) = await lines_in(results)
    assert "2 – 0 **Beta** · Voided" in line
    assert room.board["content"].startswith(f"Voided in this match: #{numbers[0]}, #{numbers[1]}")


async def test_an_awarded_match_gets_a_line_whether_or_not_it_had_begun(room):
    results = await results_channel(room)
    club = await Club(room, 5).started("league", matches=6)
    begun = [set(match.state.player_ids) for match in club.matches]
    pairs = [(a, b) for a in club.players for b in club.players if a.id < b.id]
    for has_begun in (False, True):
        winner, loser = next(it for it in pairs if ({it[0].id, it[1].id} in begun) == has_begun)
        await decide(club, winner, opponent=loser)
        await room.until(lambda count=1 + has_begun: len(results.public) == count)
        assert f"gave the match to **{winner.name}**" in results.public[-1]["content"]
        await decide(club, loser, opponent=winner)
        lines = await lines_in(results)
        assert len(lines) == 1 + has_begun
        assert f"gave the match to **{loser.name}**" in lines[-1]


async def test_a_line_does_not_link_to_a_board_that_is_about_to_be_replaced(room):
    results = await results_channel(room)
    await room.start()
    await room.pass_time(10 * MINUTE)
    question = await room.ask(room.black, "resign")
    room.discord.faults.append(Fault(rf"/channels/{room.channel}/messages", 503, times=100))
    await room.press(room.black, question, "Resign")
    await room.until(lambda: room.is_over)
    assert await lines_in(results) == []
    await room.pass_time(2 * MINUTE)
    assert (await lines_in(results))[0].endswith(f"/{room.channel}")
    room.discord.faults.clear()
    await room.pass_time(MINUTE)
    (line,) = await lines_in(results)
    assert line.endswith(f"/{room.channel}/{room.board['id']}")


async def test_a_deleted_line_or_board_is_not_brought_back_by_a_void(room):
    results = await results_channel(room)
    final = await white_wins(room, 0)
    await lines_in(results)
    for message in (final, *results.public):
        del room.discord.messages[message["id"]]
    await room.correct(manager_of(room), "moderate void")
    await room.pass_time(MINUTE)
    assert (await lines_in(results), room.boards) == ([], [])


@pytest.mark.parametrize("remembers_nonces", [True, False])
async def test_a_kill_neither_repeats_a_line_nor_loses_an_edit(host, remembers_nonces):
    async with host.running():
        room = await host.room()
        results = await results_channel(room)
        sent = Fault(rf"POST /channels/{results.channel}/messages", 503, after=True, times=100)
        edit = Fault(rf"PATCH /channels/{room.channel}/messages", 503, times=100)
        history = Fault(rf"GET /channels/{results.channel}/messages", 503, times=100)
        room.discord.faults += [sent, history]
        final = await white_wins(room, 0)
        await room.until(lambda: results.public)
        room.discord.faults.append(edit)
        unanswered = await room.ask(manager_of(room), "moderate void")
        await room.correct(manager_of(room), "moderate void")
        await room.until(lambda: edit.times < 100)
    room.discord.faults.clear()
    if not remembers_nonces:
        room.discord.forget_nonces()
    async with host.running():
        await room.pass_time(MINUTE)
        (line,) = await lines_in(results)
        assert "Voided" in line
        assert "voided" in final["content"]
        late = await room.press(manager_of(room), unanswered, "Do it")
        assert "expired" in await room.refusal(late)


@pytest.mark.parametrize(("winner", "is_counted"), [(0, True), (1, False)])
async def test_an_unfinished_matchs_games_count_only_if_the_award_agrees(room, winner, is_counted):
    club = await Club(room, 2).started("knockout", matches=1, length=3)
    await rated_win(club.matches[0], club.players[1])
    table = await room.leaderboard()
    question = await decide(club, club.players[winner])
    assert ("1529 → 1500" in question) != is_counted
    assert (await room.leaderboard() == table) == is_counted
    await decide(club, club.players[1 - winner])
    assert (await room.leaderboard() == table) != is_counted


async def test_a_voided_game_leaves_its_matchs_score_wherever_that_is_told(room):
    results = await results_channel(room)
    await room.start(length=3, rules="express")
    first = room.state.number
    await room.lose(room.black)
    await room.correct(manager_of(room), "moderate void", game=str(first))
    for loser in (room.white, room.black, room.black):
        await room.resign(loser)
    assert not room.is_over
    final = await room.resign(room.black)
    assert "wins the match: **Alpha** 3 – 1 **Beta**" in final["content"]
    assert "**Alpha** 3 – 1 **Beta** · 🏆 **Alpha**" in (await lines_in(results))[0]

    await room.correct(manager_of(room), "moderate void", game=str(first + 2))
    assert "**Alpha** 2 – 1 **Beta** · Voided" in (await lines_in(results))[0]
    assert "Match to 3: **Alpha** 2 – 1 **Beta**" in room.board["content"]
    assert "Head to head" not in room.board["content"]
    assert room.database.wrong_totals() == []


async def test_what_a_closed_channel_refused_is_told_once_it_opens(room):
    results = await results_channel(room)

    async def close(channel):
        room.discord.permissions[channel.channel] = 0
        await channel.opened()

    await close(results)
    await white_wins(room)
    await close(room)
    await room.correct(manager_of(room), "moderate void")
    await room.pass_time(2 * DAY)
    for channel in (results, room):
        del room.discord.permissions[channel.channel]
        await channel.opened()
    await room.until(lambda: "voided" in room.board["content"])

    await close(results)
    await white_wins(room)
    await room.pass_time(MINUTE)
    del room.discord.permissions[results.channel]
    await results.opened()
    await room.until(lambda: len(results.public) == 1)


async def test_a_void_of_the_losers_game_leaves_the_winner_on_a_tournaments_line(room):
    results = await results_channel(room)
    club = await Club(room, 2).started("knockout", matches=1, length=3)
    (match,) = club.matches
    first = match.state.number
    await match.lose(match.white)
    for _ in range(3):
        await match.resign(match.black)
    await club.hears("The winner is")
    await room.correct(manager_of(room), "moderate void", game=str(first))
    assert (
        f"3 – 0 **{match.black.name}** · 🏆 **{match.white.name}**" in (await lines_in(results))[0]
    )


async def test_a_void_that_cannot_be_played_again_names_the_walkovers_winner(room):
    results = await results_channel(room)
    club = await Club(room, 3).started("league", matches=3)
    match = club.matches[0]
    await rated_win(match, match.black)
    await room.pass_time()
    await room.correct(club.organiser, "tournament withdraw", player=match.white)
    await room.pass_time()
    await room.correct(manager_of(room), "moderate void", game=str(match.state.number))
    assert f"Voided · 🏆 **{match.black.name}** · Walkover" in str(await lines_in(results))


@pytest.mark.slow
@pytest.mark.sqlite
async def test_a_correction_that_a_restore_undoes_is_told_no_more(host):
    async with host.running():
        results = await results_channel(room := await host.room())
        club = await Club(room, 2).started("knockout", matches=1)
        (match,), second = club.matches, club.players[1]
        await rated_win(match, second)
        played = await lines_in(results)
        await host.run("backup", "saved.db")
        await decide(club, second)
        assert await lines_in(results) != played
    await host.run("restore", "saved.db")
    async with host.running():
        assert await lines_in(results) == played
        assert "The winner is **Player 1**" in club.message["content"]
        assert "organiser" not in match.board["content"]
