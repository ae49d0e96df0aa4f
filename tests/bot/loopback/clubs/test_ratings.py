"""Ratings that cannot be farmed, seasons, the results channel, and moderators."""

import re
from dataclasses import replace

from rendering.charts import render_ratings
from tests.fake_discord import EVERYDAY, Perm, Thread
from tests.room import DAY, Room, control


def manager_of(room):
    return replace(room.spectator, permissions=EVERYDAY | Perm.MANAGE_SERVER)


def changes_on(final):
    return dict(re.findall(r"\*\*(\w+)\*\* \d+ \(([-+]\d+)\)", final["content"]))


async def white_wins(room, plays=10):
    await room.start()
    while room.state.play_count < plays:
        await room.move()
    return await room.resign(room.black)


async def test_a_game_that_its_loser_never_played_is_unrated(room):
    await room.start()
    assert "rating" not in await room.read(room.black, "resign")
    await room.resign(room.black)
    assert "No rated games" in await room.leaderboard()


async def test_a_short_game_costs_the_loser_and_gains_the_winner_nothing(room):
    for plays in (3, 9):
        final = await white_wins(room, plays)
        assert list(changes_on(final)) == ["Beta"]
        assert int(changes_on(final)["Beta"]) < 0
    assert "Alpha" not in await room.leaderboard()


async def test_a_no_show_is_unrated(room):
    await room.start(pace="live")
    await room.move()
    await room.pass_time(DAY)
    await room.until(lambda: room.is_over)
    assert "No rated games" in await room.leaderboard()


async def test_a_game_weighs_the_same_for_both_and_a_repeat_less_even_after_erasure(room):
    assert changes_on(await white_wins(room)) == {"Alpha": "+29", "Beta": "-29"}
    await room.tap_page(room.black, await room.ask(room.black, "forget-me"), "Erase")
    assert 0 < int(changes_on(await white_wins(room))["Alpha"]) <= 0.6 * 29


async def test_a_season_whose_podium_has_changed_is_asked_about_again(room):
    question = await room.ask(manager := manager_of(room), "season")
    await white_wins(room)
    await room.tap_page(manager, question, "Close")
    assert "has changed" in question["content"]
    assert "**Alpha** 1529" in question["content"]
    assert "**Alpha** 1529" in await room.leaderboard()


async def test_a_season_is_closed_kept_and_announced(room):
    await white_wins(room)
    manager, table = manager_of(room), await room.leaderboard()
    assert "Manage Server" in await room.refused(room.white, "season")
    question = await room.ask(manager, "season")
    podium = "🥇 `  +5` **Alpha** 1529? · 1 game (1–0)\n` 2` `  -5` **Beta** 1471? · 1 game (0–1)"
    assert podium in question["content"]
    stale = await room.ask(manager, "season")
    await room.tap_page(manager, question, "Close")
    assert "closed already" in await room.refusal(await room.press(manager, stale, "Close"))
    await room.until(lambda: "Season 1 is over" in room.public[-1]["content"])
    assert podium in room.public[-1]["content"]
    kept = await room.answer(
        await room.press(room.spectator, room.public[-1], "Whole table: Express")
    )
    assert kept["content"].splitlines()[1:] == table.splitlines()[1:]
    assert await room.leaderboard(season=1) == kept["content"]
    assert "No rated games" in await room.leaderboard()
    assert "only in season 2" in await room.leaderboard(season=3)
    await room.correct(manager, "moderate void")
    await room.ask(manager, "moderate bar", member=room.white)
    assert await room.leaderboard(season=1) == kept["content"]
    await room.tap_page(room.white, await room.ask(room.white, "forget-me"), "Erase")
    await room.pass_time()
    assert await room.leaderboard(season=1) == kept["content"].replace("Alpha", "Former player")


async def test_a_barred_leader_is_off_the_table_and_the_podium_until_unbarred(room):
    await white_wins(room)
    manager, table = manager_of(room), await room.leaderboard()
    await room.ask(manager, "moderate bar", member=room.white)
    seen = await room.read(room.white, "leaderboard")
    assert "Alpha" not in seen
    assert "` 1` `  -5` **Beta**" in seen
    await room.ask(manager, "moderate unbar", member=room.white)
    assert await room.leaderboard() == table
    await room.ask(manager, "moderate bar", member=room.white)
    question = await room.ask(manager, "season")
    assert f"for good: <@{room.white.id}>" in question["content"]
    await room.tap_page(manager, question, "Close")
    await room.until(lambda: "Season 1 is over" in room.public[-1]["content"])
    assert not re.search("Alpha|🥇", room.public[-1]["content"])


async def test_the_results_channel_gets_only_what_its_readers_may_see(shared, room):
    results, secret = await shared.room(guild=room.guild), await shared.room(guild=room.guild)
    inside = Room(shared, room.guild)
    room.discord.threads[inside.channel] = Thread(room.channel, private=True)
    room.discord.hidden_from[secret.channel].add(room.white.id)
    await room.discord.announce_channel(secret.channel, room.guild)
    await room.ask(manager_of(room), "settings", results_channel=results.channel)
    for each in (secret, inside, room):
        await white_wins(each, 0)
    await room.until(lambda: results.public)
    await room.pass_time()
    (line,) = results.public
    assert line["content"].startswith("**Alpha** 1 – 0 **Beta** · 🏆 **Alpha**")
    assert str(room.channel) in line["content"]


async def test_voiding_takes_back_one_games_change_and_corrects_the_totals(room):
    await white_wins(room)
    before = [await room.read(who, "stats") for who in (room.white, room.black)]
    await white_wins(room)
    own = replace(room.black, permissions=manager_of(room).permissions)
    assert "moderators" in await room.refused(room.white, "moderate void")
    assert "another moderator" in await room.refused(own, "moderate void")
    await room.correct(manager_of(room), "moderate void", reason="Arranged")
    await room.until(lambda: "> Arranged" in room.public[-1]["content"])
    assert [await room.read(who, "stats") for who in (room.white, room.black)] == before
    assert "no result that still counts" in await room.refused(manager_of(room), "moderate void")
    assert "(voided)" in await room.read(room.white, "history")
    log = await room.read(manager_of(room), "moderate log")
    white, black = f"<@{room.white.id}>", f"<@{room.black.id}>"
    assert f"#{room.state.number} · {white} – {black} · {white} had won.\n> Arranged" in log


async def test_a_moderator_cannot_abort_their_own_rated_game(room):
    await room.start()
    await room.move()
    own = replace(room.black, permissions=manager_of(room).permissions)
    assert "another moderator" in await room.refused(own, "abort")
    await room.after(room.discord.slash(manager_of(room), "abort"))
    assert "aborted game" in await room.read(own, "moderate log")


async def test_a_bar_outlives_erasure_until_it_is_lifted(room):
    manager, theirs = manager_of(room), await room.ask(room.black, "challenge", pace="live")
    await room.until(lambda: room.database.knows_challenge_message(theirs))
    await room.ask(manager, "moderate bar", member=room.black, reason="Beta was rude")
    await room.until(lambda: "A moderator cancelled" in theirs["content"])
    await room.tap_page(room.black, await room.ask(room.black, "forget-me"), "Erase")
    assert str(room.black.id) not in room.database.dump()
    assert "rude" not in room.database.dump()
    assert "barred" in await room.refused(room.black, "challenge", level="easy")
    assert "cannot play here" in await room.refused(room.white, "challenge", opponent=room.black)
    challenge = await room.ask(room.white, "challenge")
    assert "barred" in await room.refusal(await room.press(room.black, challenge, "Accept"))
    await room.ask(manager, "moderate unbar", member=room.black)
    await room.after(room.press(room.black, challenge, "Accept"))


async def test_a_moderator_cancels_any_challenge(room):
    tapped, named = await room.ask(room.white, "challenge"), await room.challenge()
    await room.until(lambda: room.database.knows_challenge_message(named))
    await room.tap_page(manager_of(room), tapped, "Cancel")
    assert control(named, "Accept")
    await room.ask(manager_of(room), "moderate cancel", member=room.white)
    await room.until(lambda: not control(named, "Accept"))
    assert (await room.read(manager_of(room), "moderate log")).count("cancelled a") == 2


async def test_the_history_and_the_chart_go_by_when_games_ended(room):
    await room.start()
    while room.state.play_count < 10:
        await room.move()
    later = await room.host.room(guild=room.guild)
    later.white, later.black = room.white, room.black
    later.enter(later.channel)
    await white_wins(later)
    last = 1529 + int(changes_on(await room.resign(room.white))["Alpha"])
    numbers = re.findall(r"#(\d+)", await room.read(room.white, "history"))
    assert numbers == [str(room.state.number), str(later.state.number)]
    chart = room.picture(await room.ask(room.white, "stats"))
    assert chart == render_ratings([1500, 1529, last], name="Alpha")
