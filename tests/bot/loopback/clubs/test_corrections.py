"""Deciding, correcting and voiding results, as an organiser does it."""

from copy import deepcopy
from dataclasses import replace

import pytest

from tests.club import Club
from tests.fake_discord import EVERYDAY, Perm
from tests.room import DAY, HOUR, control


async def ask(club, winner, *, by=None, **options):
    return await club.room.ask(
        by or club.organiser, "tournament result", player=winner, reason="Why", **options
    )


async def decide(club, winner, **options):
    question = await ask(club, winner, **options)
    shown = question["content"]
    await club.room.tap_page(club.organiser, question, "Do it")
    assert question["content"] == "That is done."
    return shown


async def rated_win(match, loser):
    while match.state.play_count < 11:
        await match.move()
    await match.resign(replace(loser, channel=match.channel))


async def test_a_last_result_is_corrected_everywhere_and_can_be_put_back(room):
    club = await Club(room, 2).started("league", matches=1, rules="classic")
    first, second = club.players
    await rated_win(club.matches[0], second)
    await club.hears("The winner is **Player 1**")
    table = await room.leaderboard(rules="classic")
    assert "Player 1** 1529" in table

    question = await ask(club, second)
    for words in ("**Player 1** loses the title", "**Player 2** wins", "1529 → 1500"):
        assert words in question["content"]
    assert await room.leaderboard(rules="classic") == table
    await decide(club, second)
    await room.until(lambda: club.winner == "Player 2")
    await room.until(lambda: "**: The winner is **Player 2**." in club.told[-1])
    assert "No rated games" in await room.leaderboard(rules="classic")
    assert "Awarded to you" in await room.read(second, "history")
    assert "Awarded to **Player 2**" in await room.read(first, "history")
    assert "Tournaments won: 1" in await room.read(second, "stats")
    assert "has no results" in await room.read(first, "stats")
    log = await room.read(
        replace(club.organiser, permissions=Perm.MANAGE_SERVER | EVERYDAY), "moderate log"
    )
    assert f"<@{first.id}> – <@{second.id}> · The winner is <@{second.id}>" in log

    assert "Counted again" in await decide(club, first)
    await room.until(lambda: club.winner == "Player 1")
    assert await room.leaderboard(rules="classic") == table
    assert "Beat" in await room.read(first, "history")
    assert "already" in (await ask(club, first))["content"]
    room.database.age_tournaments(days=8)
    assert "more than 7 days ago" in (await ask(club, second))["content"]


async def test_a_knockout_result_can_be_corrected_until_the_next_match_has_a_play(room):
    club = await Club(room, 3).started("knockout", matches=1)
    _, second, third = club.players
    (semi,) = club.matches
    await decide(club, third)
    assert "An organiser gave the match to **Player 3**" in (await semi.settled())["content"]
    await room.until(lambda: [it.black.id for it in club.matches] == [third.id])
    assert "called off" in await decide(club, second)
    await room.until(lambda: [it.black.id for it in club.matches] == [second.id])
    await room.until(lambda: "Awarded" in str(club.message["attachments"]))
    await club.matches[0].move()
    assert "has had a play" in (await ask(club, third))["content"]


async def test_a_question_that_is_overtaken_or_answered_twice_changes_nothing(room):
    club = await Club(room, 4).started("knockout", matches=2)
    question = await ask(club, club.players[3])
    await club.better_seed_wins(club.matches[0])
    await room.pass_time()
    stale = deepcopy(question)
    await room.tap_page(club.organiser, question, "Do it")
    assert "No longer counted" in question["content"]
    await room.press(club.organiser, stale, "Do it")
    await room.pass_time()
    assert not any("decided" in text for text in club.told)


async def test_somebody_who_is_playing_cannot_win_by_their_powers(room):
    club = await Club(room, 4).started("knockout", matches=2)
    boss = replace(club.players[0], permissions=EVERYDAY | Perm.MANAGE_SERVER)
    opponent, other = club.players[3], club.players[1]
    barred = await room.ask(boss, "moderate bar", member=opponent)
    assert "**Cup · " in barred["content"]
    for refusal in (
        await room.refusal(await room.press(boss, barred, "Withdraw from Cup")),
        await room.refused(boss, "tournament withdraw", player=other),
        (await ask(club, other, by=boss, outcome="forfeit"))["content"],
        (await ask(club, boss, by=boss))["content"],
    ):
        assert "You are an entrant" in refusal or "a game of your own" in refusal
    assert len(await club.playing(2)) == 2


async def test_voiding_a_tournaments_game_has_its_match_played_again(room):
    club = await Club(room, 2).started("knockout", matches=1)
    moderator = replace(club.organiser, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    await club.better_seed_wins(club.matches[0])
    await room.until(lambda: club.winner)
    shown = await room.discord.slash(moderator, "moderate void", focused="game", game="")
    (choice,) = shown.callback["data"]["choices"]
    question = await room.ask(moderator, "moderate void", game=choice["value"])
    assert "played again" in question["content"]
    await room.tap_page(moderator, question, "Do it")
    await club.playing(1)
    await room.until(lambda: not club.winner)


@pytest.mark.parametrize("wins_before", [2, 3])
async def test_voiding_the_opponents_win_costs_nobody_their_own(room, wins_before):
    club = await Club(room, 2).started("knockout", matches=1, length=3)
    moderator = replace(club.organiser, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    (match,) = club.matches
    honest, cheat, first = match.white, match.black, match.state.number
    for loser in (honest, *[cheat] * wins_before):
        await match.resign(loser)
    await room.until(lambda: wins_before == 2 or club.winner)
    question = await room.ask(moderator, "moderate void", game=str(first))
    for untrue in ("played again", "the title", "wins the tournament"):
        assert untrue not in question["content"]
    await room.tap_page(moderator, question, "Do it")
    await room.pass_time()
    if wins_before == 2:
        await match.resign(cheat)
    await room.until(lambda: club.winner)
    await room.until(lambda: f"the match: **{honest.name}** 3 – 0" in match.board["content"])


async def test_games_count_by_the_voids_and_the_award_that_stand_in_whatever_order(room):
    club = await Club(room, 2).started("knockout", matches=1, length=3)
    moderator = replace(club.organiser, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    (match,) = club.matches
    cheat, honest, first = match.white, match.black, match.state.number
    for loser in (honest, honest, cheat):
        await match.resign(loser)
    await decide(club, cheat)
    question = await room.ask(moderator, "moderate void", game=str(first))
    assert f"Game #{first}, Game #{first + 1}, Game #{first + 2}" in question["content"]
    await room.tap_page(moderator, question, "Do it")
    assert "No rated games" in await room.leaderboard()
    await room.correct(moderator, "moderate void", game=str(first + 1))
    question = await room.ask(club.organiser, "tournament result", player=honest, reason="Voids")
    assert f"Counted again in ratings and totals: Game #{first + 2}\n" in question["content"]


async def test_a_withdrawal_before_any_play_moves_no_rating(room):
    club = await Club(room, 4).started("league", matches=6)
    question = await room.ask(club.organiser, "tournament withdraw", player=club.players[0])
    assert "No rating changes" in question["content"]
    await room.tap_page(club.organiser, question, "Do it")
    await club.playing(3)
    assert "No rated games" in await room.leaderboard()


async def test_a_latecomer_joins_a_swiss_that_says_how_long_it_is(room):
    club = await Club(room, 3).started("swiss", matches=1, rounds=5)
    await club.hears("Players: 3. Rounds: 3.")
    assert "1 day a turn" in club.message["content"]
    await room.until(lambda: "about 4 weeks" in club.message["content"])
    club.players.append(late := replace(club.players[-1], id=club.players[-1].id + 1, name="Late"))
    await room.until(lambda: control(club.message, "Join"))
    await room.press(late, club.message, "Join")
    await club.better_seed_wins(club.matches[0])
    assert late.id in {it for match in await club.playing(2) for it in match.state.player_ids}


async def test_a_start_is_read_in_the_servers_zone_and_shown_first(room):
    manager = replace(room.white, permissions=EVERYDAY | Perm.MANAGE_SERVER)
    assert "Asia/Tokyo" in (await room.read(manager, "settings", time_zone="tokyo")).replace(
        "\u200b", ""
    )

    async def understood(text):
        shown = await room.discord.slash(manager, "tournament create", focused="start", start=text)
        return shown.callback["data"]["choices"][0]

    choice = await understood("tomorrow 7pm")
    assert choice["name"].endswith("19:00 Asia/Tokyo")
    assert int(choice["value"][3:-1]) % DAY == 10 * HOUR
    assert "range" in (await understood("6-8pm"))["name"]
    await room.ask(manager, "tournament create", name="Cup", format="swiss", start="tomorrow 7pm")
    await room.until(lambda: room.public)
    assert choice["value"][:-1] in room.public[0]["content"]


async def test_a_barred_entrant_can_still_check_in(room):
    club = await Club(room, 2).opened("league", pace="live")
    await room.ask(
        replace(club.organiser, permissions=EVERYDAY | Perm.MANAGE_SERVER),
        "moderate bar",
        member=club.players[0],
    )
    await room.ask(club.organiser, "tournament start")
    asked = await club.hears("Who is here")
    for player in club.players:
        await room.press(player, asked, "I'm here")
    await club.playing(1)


async def test_a_voided_final_is_a_walkover_once_its_winner_has_been_erased(room):
    club = await Club(room, 2).started("knockout", matches=1, length=3)
    (match,), (first, second) = club.matches, club.players
    numbers = []
    for _ in range(3):
        numbers.append(match.state.number)
        await rated_win(match, second)
    await club.hears("The winner is")
    await room.answer(await room.press(first, await room.ask(first, "forget-me"), "Erase"))
    await room.pass_time()
    moderator = replace(club.organiser, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    question = await room.ask(moderator, "moderate void", game=str(numbers[0]))
    assert "cannot be played again" in question["content"]
    await room.tap_page(moderator, question, "Do it")
    await room.until(lambda: club.winner == "Player 2")
    await room.until(lambda: "Match to 3: **Former player** 2 – 0" in match.board["content"])
    assert not club.matches


async def test_an_award_says_who_is_back_in_and_putting_it_back_withdraws_them_again(room):
    club = await Club(room, 4).started("swiss", matches=2)
    match, other = club.matches
    absent, winner = match.mover, match.black if match.mover == match.white else match.white
    await room.pass_time(20 * HOUR)
    await other.move()
    await room.pass_time(5 * HOUR)
    await room.until(lambda: match.is_over)
    await room.pass_time()
    assert f"**{absent.name}** is back in" in await decide(club, absent, opponent=winner)
    assert f"**{absent.name}** is withdrawn" in await decide(club, winner, opponent=absent)


async def test_a_match_against_somebody_who_was_erased_can_be_named(room):
    club = await Club(room, 3).started("league", matches=3)
    gone, player, _ = club.players
    await room.answer(await room.press(gone, await room.ask(gone, "forget-me"), "Erase"))
    await room.pass_time()
    question = await ask(club, player, opponent=gone, outcome="draw")
    assert "Former player" in question["content"]


async def test_a_voided_semifinal_is_the_round_that_is_being_played(room):
    club = await Club(room, 4).started("knockout", matches=2)
    first = club.matches[0].state.number
    for match in club.matches:
        await club.better_seed_wins(match)
    await club.playing(1)
    moderator = replace(club.organiser, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    await room.correct(moderator, "moderate void", game=str(first))
    await room.until(lambda: "Round 1 of 2" in club.message["content"])


async def test_a_cancelled_tournament_keeps_no_voided_result_and_no_match_in_play(room):
    club = await Club(room, 3).started("league", matches=3)
    match = club.matches[0]
    number = match.state.number
    await club.better_seed_wins(match)
    await room.pass_time()
    await room.press(
        club.organiser, await room.ask(club.organiser, "tournament cancel"), "Cancel the"
    )
    await room.pass_time()
    moderator = replace(club.organiser, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    question = await room.ask(moderator, "moderate void", game=str(number))
    assert "standings" in question["content"]
    await room.tap_page(moderator, question, "Do it")
    assert "".join(await club.exported()).count("cancelled") == 3


async def test_an_award_leaves_alone_the_games_of_an_earlier_attempt(room):
    club = await Club(room, 2).started("knockout", matches=1, length=3)
    (match,), (first, second) = club.matches, club.players
    await rated_win(match, second)
    aborted = match.state.number
    moderator = replace(club.organiser, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    await match.ask(replace(moderator, channel=match.channel), "abort")
    await room.until(lambda: match.state.number != aborted and club.matches)
    table = await room.leaderboard()
    for winner in (second, first):
        assert "No rating changes" in await decide(club, winner)
    assert await room.leaderboard() == table


async def test_a_result_that_is_put_back_gives_back_an_erased_champions_title(room):
    club = await Club(room, 3).started("league", matches=3)
    first, second, third = club.players
    for winner, loser in ((first, second), (third, first), (second, third)):
        await decide(club, winner, opponent=loser)
    await club.hears("The winner is **Player 1**")
    await room.tap_page(first, await room.ask(first, "forget-me"), "Erase")
    await room.pass_time()
    table = (await club.exported())[1]
    await decide(club, third, opponent=second)
    await decide(club, second, opponent=third)
    assert (await club.exported())[1] == table


async def test_a_game_that_is_voided_after_an_award_is_listed_as_awarded(room):
    club = await Club(room, 2).started("knockout", matches=1)
    (match,), second = club.matches, club.players[1]
    await rated_win(match, second)
    await club.hears("The winner is")
    await decide(club, second)
    moderator = replace(club.organiser, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    await room.correct(moderator, "moderate void", game=str(match.state.number))
    assert "Awarded to you" in await room.read(second, "history")


async def test_a_tournament_is_found_by_its_typed_name(room):
    club = await Club(room, 2).started("knockout", matches=1)
    assert "The winner is" in (await ask(club, club.players[0], tournament="cup"))["content"]


async def test_a_final_with_one_absent_player_is_no_double_forfeit(room):
    club = await Club(room, 4).started("knockout", matches=2)
    first, second = club.matches
    await decide(club, first.white)
    await room.correct(club.organiser, "tournament withdraw", player=first.white)
    await room.pass_time()
    await decide(club, second.white, outcome="forfeit")
    assert (await club.exported())[0].count("double forfeit") == 1


async def test_an_award_to_a_leader_who_was_withdrawn_takes_back_only_the_resigned_game(room):
    club = await Club(room, 2).started("knockout", matches=1, length=3)
    (match,) = club.matches
    await match.lose(match.black)
    await room.correct(club.organiser, "tournament withdraw", player=match.white)
    await club.hears("The winner is")
    question = await decide(club, match.white)
    assert f"ratings and totals: Game #{match.state.number}\n" in question


async def test_a_result_in_a_finished_matchs_thread_means_that_match(room):
    club = await Club(room, 3).started("league", matches=3)
    match = club.matches[0]
    await match.lose(match.black)
    await room.pass_time()
    organiser = replace(club.organiser, channel=match.channel)
    question = (await ask(club, match.black, by=organiser))["content"]
    assert f"**{match.white.name}** – **{match.black.name}**" in question
    assert "Stopped" not in question
