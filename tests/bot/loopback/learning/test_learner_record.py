"""A player's record against the computer, and the step up to the next level."""

import json
import re

from bot.records.verification import verify
from tests.bot.loopback.learning.test_practice import number_of, practise
from tests.room import control, is_private

WON = "express 1 6x15 - - w 21"


async def win_from_the_opening(room, page):
    """Bring a practice game to its last play, and make that."""
    room.database.set_position(int(number_of(page)), "express 4,2 6x15 - - w 52")
    return await room.ask(room.white, "move", play="4/off 2/off")


async def against_easy(room):
    panel = await room.ask(room.white, "play")
    return await room.tap_page(room.white, panel, "Play the computer", "Easy")


async def test_only_its_player_sees_a_record_of_practice_games_and_their_grades(room):
    await practise(room, WON, "Expert")
    page = await against_easy(room)
    for _ in range(8):
        await room.tap_page(room.white, page, "More", "Hint", "Play 1")
    await room.tap_page(room.white, page, "More", "Resign", "Resign")
    await room.answer(await room.press(room.white, page, "Review"))
    panel = await room.ask(room.white, "play")
    for own in (
        await room.answer(await room.press(room.white, panel, "My statistics")),
        await room.ask(room.white, "stats"),
    ):
        assert is_private(own)
        assert "Easy: won 0, lost 1, drawn 0\nExpert: won 1, lost 0" in own["content"]
        assert re.search(r"reviewed games: A ", own["content"])
    assert "has no results" in await room.read(room.black, "stats", player=room.white)


async def test_the_board_the_history_and_the_export_name_the_level(room):
    page = await practise(room, WON, "Normal")
    assert "(Normal computer)" in page["attachments"][0]["description"]
    assert "Normal computer" in await room.read(room.white, "history")
    record = json.loads(await room.exported_by_tap(page))
    assert (record["level"], record["version"]) == ("normal", 2)
    verify(record)


async def test_the_third_win_from_the_opening_offers_the_next_level(room):
    for _ in range(3):
        assert not control(await practise(room, WON), "Next level")
    finals = [await win_from_the_opening(room, await against_easy(room)) for _ in range(3)]
    assert [bool(control(it, "Next level: Normal")) for it in finals] == [False, False, True]
    page = await room.tap_page(room.white, finals[-1], "Next level")
    assert "(Normal computer)" in page["attachments"][0]["description"]


async def test_a_game_in_a_channel_steps_up_in_that_channel_on_the_same_terms(room):
    for _ in range(3):
        await room.after(room.discord.slash(room.white, "challenge", level="easy", rules="classic"))
        await room.stage("classic 4,2 6x15 - - w 52")
        final = await room.move("4/off 2/off")
    board = await room.after(room.press(room.white, final, "Next level"))
    assert "(Normal computer)" in board["attachments"][0]["description"]
    assert room.game.rules == "classic"


async def test_a_public_board_tells_nothing_of_practice_games(room):
    for _ in range(2):
        await win_from_the_opening(room, await against_easy(room))
    await room.after(room.discord.slash(room.white, "challenge", level="easy"))
    await room.stage("express 4,2 6x15 - - w 52")
    assert not control(await room.move("4/off 2/off"), "Next level")
