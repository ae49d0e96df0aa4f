"""/analyse, and the practice games that it leads to."""

import copy
import json
import re
from dataclasses import replace

import pytest

from bot.records.verification import verify
from tests.room import DAY, control, enabled_labels, is_private, menu_entries, step_labels

BEAR_OFF = "classic 6,5,3,2 5,4x2,3,2 - - w 21"
MIDDLE = "express 24x13,13,10 24x13,18,15p - - b 61"


async def practise(room, position, level="Easy"):
    page = await room.ask(room.white, "analyse", position=position)
    return await room.tap_page(room.white, page, level)


async def tap_a_play(room, page):
    while not {"Confirm", "Pass"} & set(enabled_labels(page)):
        entries = (entry["label"] for _, entry in menu_entries(page))
        await room.tap_page(room.white, page, next(iter(step_labels(page)), None) or next(entries))
    await room.tap_page(room.white, page, enabled_labels(page)[len(step_labels(page))])


def number_of(page):
    return re.search(r"#(\d+)", page["content"])[1]


async def test_an_analysis_ranks_the_plays_and_draws_each(room):
    page = await room.ask(room.white, "analyse", position=f"Game ID: `{BEAR_OFF}`")
    assert is_private(page)
    assert "1. 5 → 4, 2 → off" in page["content"]
    first = room.picture(page)
    await room.tap_page(room.white, page, "2")
    assert "shows play 2" in page["content"]
    assert room.picture(page) != first


@pytest.mark.parametrize(
    ("position", "said"),
    [
        ("express 24x15 24x15 - - w -", "to roll, with a winning chance of 5"),
        ("express - 6x15 - - b -", "The game is over"),
        ("express 24x16 24x15 - - w 63", "more than 15 checkers"),
        ("express @everyone 24x15 - - w 63", "` ?everyone `"),
        ("24/18", "seven parts"),
        ("x" * 6000, "longer than 400"),
    ],
)
async def test_every_position_gets_a_private_answer(room, position, said):
    assert said in await room.refused(room.white, "analyse", position=position)


async def test_a_player_cannot_analyse_their_own_rated_game(shared, room):
    await room.start(MIDDLE)
    elsewhere = replace(room.black, channel=(await shared.room(guild=None)).channel, guild=None)
    colours_swapped = "rising 24x13,18,15p 24x13,13,10 - - w 52"
    for who, position in [(room.white, MIDDLE), (elsewhere, colours_swapped)]:
        assert "rated game" in await room.refused(who, "analyse", position=position)
    assert "1. " in await room.read(room.spectator, "analyse", position=MIDDLE)
    await room.resign(room.white)
    assert "1. " in await room.read(room.white, "analyse", position=MIDDLE)


async def test_a_game_from_a_position_is_played_out_exported_and_replayed(room):
    await room.start()
    before, page = room.state, await practise(room, BEAR_OFF)
    number = number_of(page)
    while not control(page, "Rematch"):
        await tap_a_play(room, page)
    assert is_private(page)
    assert room.state == before
    export = await room.answer(await room.press(room.white, page, "Export"))
    record = json.loads(room.picture(export))
    assert (record["version"], record["start"], is_private(export)) == (2, BEAR_OFF, True)
    verify(record)
    assert (await room.ask(room.white, "replay", game=number))["attachments"]
    assert "no finished game" in await room.refused(room.black, "export", game=number)
    assert f"#{number}" in await room.read(room.white, "history")
    assert number_of(await room.tap_page(room.white, page, "Rematch")) != number


async def test_a_position_that_plays_itself_out_ends_at_once(room):
    page = await practise(room, "express 1 6x15 - - w 21")
    assert "**Alpha** has borne off every checker" in page["content"]
    assert "Beat **Easy computer** · Practice" in await room.read(room.white, "history")
    assert "no games in progress" in await room.read(room.white, "games")


async def test_a_practice_game_has_no_clock_and_reopens_from_the_list(host):
    async with host.running():
        room = await host.room()
        page = await practise(room, MIDDLE)
        assert "**Alpha**, you rolled 6-1" in page["content"]
        await tap_a_play(room, page)
        await host.pass_time(30 * DAY)
    async with host.running():
        await host.pass_time(30 * DAY)
        games = await room.ask(room.white, "games")
        assert "Practice" in games["content"]
        await room.tap_page(room.white, games, f"#{number_of(page)} Easy computer")
        assert games["content"] == page["content"]
        await tap_a_play(room, games)
        await room.tap_page(room.white, page, step_labels(page)[0])
        assert page["content"] == games["content"]
    assert not room.public


async def test_the_more_panel_hints_takes_back_and_resigns_in_one_message(room):
    page = await practise(room, MIDDLE)
    start = copy.deepcopy(page)
    await room.tap_page(room.white, page, "More", "Hint", "Play 1")
    assert "computer** rolled" in page["content"]
    await room.tap_page(room.white, page, "More", "Take back")
    assert page["content"].endswith(start["content"])
    await room.tap_page(room.white, page, "More", "Close", "More", "Resign", "Resign")
    assert "1 play was taken back" in page["content"]


async def test_practice_games_are_limited_and_are_erased_with_their_player(room):
    for roll in ("21", "31", "41", "51", "32", "42", "52", "62", "43", "53"):
        await practise(room, f"express 24x15 24x15 - - w {roll}")
    page = await room.ask(room.white, "analyse", position=MIDDLE)
    assert "10 practice games" in await room.refusal(await room.pick(room.white, page, "Easy"))
    await room.tap_page(room.white, await room.ask(room.white, "puzzle"), *["Give up"] * 2)
    question = await room.ask(room.white, "forget-me")
    assert "erased" in (await room.tap_page(room.white, question, "Erase"))["content"]
    assert str(room.white.id) not in room.database.dump()


async def test_a_game_that_is_found_again_is_the_one_that_commands_mean(room):
    first = await practise(room, "express 24x14,20 24x15 - - w 63")
    await practise(room, "express 24x13,20x2 24x15 - - w 63")
    again = await practise(room, "express 24x14,20 24x15 - - w 63")
    assert number_of(again) == number_of(first)
    assert number_of(await room.ask(room.white, "board")) == number_of(first)
