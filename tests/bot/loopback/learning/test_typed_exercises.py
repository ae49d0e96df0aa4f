"""Commands reach the lesson, puzzle or practice game that is on the player's screen."""

from dataclasses import replace

import pytest

from bot.text.learning.lessons import LESSONS
from tests.bot.loopback.games.test_which_game import OPENING, practise
from tests.bot.loopback.learning.test_puzzles import puzzle_on
from tests.fake_discord import EVERYDAY, Perm
from tests.room import HOUR, enabled_labels, is_private


@pytest.mark.parametrize("locale", ["en-GB", "el"])
async def test_every_lesson_and_a_puzzle_are_done_by_typing_alone(room, locale):
    who = replace(room.white, locale=locale)
    for lesson in LESSONS:
        await room.ask(who, "learn")
        page = await room.ask(who, "move", play=lesson.answer)
        assert is_private(page)
        assert "✅" in page["content"]
    _, best, _ = puzzle_on(await room.ask(who, "puzzle"))
    page = await room.ask(who, "move", play=f"{best} done")
    assert "🟩⬜⬜" in page["content"]
    alt = page["attachments"][0]["description"]
    assert alt.startswith("Λύθηκε." if locale == "el" else "Solved.")
    assert "Not yet confirmed" not in alt


async def test_a_play_is_typed_in_parts_and_a_refused_one_loses_nothing(room):
    await room.ask(room.white, "learn")
    assert "Still to play: 3" in await room.read(room.white, "move", play="24/18")
    refused = await room.read(room.white, "move", play="@everyone")
    assert "cannot read" in refused
    assert "So far: 24 → 18" in refused
    assert "14 on 24, 1 on 18" in await room.read(room.white, "board", text=True)
    assert "✅" in await room.read(room.white, "move", play="18/15")


async def test_a_play_is_typed_in_the_box_under_a_lesson(room):
    page = await room.ask(room.white, "learn")
    form = await room.press(room.white, page, "Type a play")
    assert await room.answer(await room.discord.submit(room.white, form, "24/15")) is page
    assert "✅" in page["content"]


@pytest.mark.parametrize("command", ["hint", "resign", "abort"])
async def test_a_command_that_would_end_a_puzzle_asks_first(room, command):
    await room.ask(room.white, "puzzle")
    assert enabled_labels(await room.ask(room.white, command)) == ["Keep playing", "Give up"]


async def test_a_play_meant_for_a_lesson_is_not_made_in_the_channels_game(room):
    await room.start(OPENING)
    await room.pass_time(60)
    await room.ask(room.white, "learn")
    question = await room.ask(room.white, "move", play="24/15")
    assert "✅" in (await room.tap_page(room.white, question, "Lesson 1"))["content"]
    assert room.state.play_count == 0
    await room.pass_time(60)
    await room.move()
    assert room.state.play_count == 1


async def test_a_lesson_that_was_left_gives_way_to_a_game_and_to_nothing_else(room):
    await room.ask(room.spectator, "learn")
    await room.ask(room.white, "learn")
    await room.pass_time(2 * HOUR)
    await room.start(OPENING)
    await room.move()
    assert room.state.play_count == 1
    assert "✅" in await room.read(room.spectator, "move", play="24/15")


async def test_abort_ends_a_practice_game_and_leaves_the_channels(room):
    await room.start(OPENING)
    await practise(room, room.spectator)
    await room.ask(room.spectator, "move", play="24/18 24/21")
    assert "aborted the game" in await room.read(room.spectator, "abort")
    assert not room.is_over


async def test_abort_asks_a_moderator_who_is_practising_which_game(room):
    await room.start(OPENING)
    moderator = replace(room.spectator, permissions=EVERYDAY | Perm.MANAGE_MESSAGES)
    await practise(room, moderator)
    assert await room.read(moderator, "abort") == "Which game do you mean?"
    assert not room.is_over


async def test_abort_does_not_end_a_forgotten_practice_game_unasked(room):
    await practise(room, room.white)
    await room.pass_time(HOUR)
    await room.ask(room.white, "abort")
    assert "Practice" in await room.read(room.white, "games")


async def test_a_lessons_answer_that_is_sent_again_is_not_played_in_a_game(room):
    await room.start("express 24x15 24x15 - - w 63")
    await room.ask(room.white, "learn")
    await room.tap_page(room.white, await room.ask(room.white, "move", play="24/15"), "Lesson")
    assert "Which" in await room.read(room.white, "move", play="24/15")
    assert room.state.play_count == 0
