import copy
from dataclasses import replace

import pytest

from bot.text.learning.lessons import LESSONS
from tests.room import control, enabled_labels, is_private

ANSWERS = [
    ["24 → 18", "18 → 15"],
    ["19 → 14", "17 → 14"],
    ["13 → 7", "24 → 23"],
    ["16 → 12", "16 → 14"],
    ["8 → 4", "4 → 1"],
    ["Express", "24 → 20", "On to 4", "2 more: 24 → 4"],
    ["18 → 12", "24 → 21"],
    ["2 → off"],
]


async def test_the_lessons_lead_by_taps_to_a_game_against_easy(room):
    await room.start()
    before, public, who = room.state, len(room.public), room.spectator
    page = await room.ask(who, "learn")
    for number, taps in enumerate(ANSWERS, 1):
        assert f"Lesson {number} of {len(LESSONS)}" in page["content"]
        assert "✅" in (await room.tap_page(who, page, *taps, "Confirm"))["content"]
        await room.tap_page(who, page, "Next" if number < len(LESSONS) else "Play a game")
    assert is_private(page)
    assert "Practice game" in page["content"]
    assert (room.state, len(room.public)) == (before, public)


async def test_a_wrong_play_is_explained_and_undone(room):
    page = await room.ask(room.white, "learn")
    await room.tap_page(room.white, page, "24 → 18", "24 → 21")
    tried = copy.deepcopy(page)
    await room.tap_page(room.white, page, "Confirm")
    assert "❌ That is a legal play" in page["content"]
    assert "Confirm" not in enabled_labels(page)
    await room.press(room.white, tried, "Confirm")
    assert "The answer is 24 → 15" in (await room.tap_page(room.white, page, "Show me"))["content"]
    assert "Lesson 2" in await room.read(room.white, "learn")


async def test_a_lesson_is_in_the_players_language(room):
    greek = replace(room.white, locale="el")
    assert "Μάθημα 1" in await room.read(greek, "learn")


@pytest.mark.parametrize("options", [{}, {"opponent": None, "level": "easy"}])
async def test_only_a_newcomers_challenge_offers_the_lessons(room, options):
    async def offer():
        asked = {key: it for key, it in ({"opponent": room.black} | options).items() if it}
        return await room.ask(room.white, "challenge", **asked)

    message = await offer()
    lesson = await room.answer(await room.press(room.white, message, "Learn to play"))
    assert is_private(lesson)
    assert "Lesson 1" in lesson["content"]
    await room.tap_page(room.white, lesson, "Show me")
    if not options:
        await room.after(room.press(room.black, message, "Accept"))
    await room.settled()
    await room.pass_time(60)
    await room.resign(room.white)
    assert not control(await offer(), "Learn to play")


async def test_a_half_made_lesson_survives_a_restart(host):
    async with host.running():
        room = await host.room()
        page = await room.tap_page(room.white, await room.ask(room.white, "learn"), "24 → 18")
    async with host.running():
        await room.tap_page(room.white, page, "18 → 15", "Confirm")
        assert "✅" in page["content"]


async def test_only_the_newest_exercises_are_kept(room):
    first = await room.ask(room.white, "learn")
    for _ in range(11):
        await room.tap_page(room.white, await room.ask(room.white, "learn"), "Show me")
    assert "too old" in await room.refusal(await room.press(room.white, first, "24 → 18"))


async def test_starting_again_asks_first(room):
    page = await room.ask(room.white, "learn")
    await room.tap_page(room.white, page, "Show me", "Next", "Show me", "Start again")
    assert enabled_labels(page) == ["Keep playing", "Start again"]
    assert "Lesson 2" in (await room.tap_page(room.white, page, "Keep playing"))["content"]
    await room.tap_page(room.white, page, "Start again", "Start again")
    assert "Lesson 1" in page["content"]


async def test_an_old_lessons_button_leads_to_the_lesson_that_was_reached(room):
    first = await room.tap_page(room.white, await room.ask(room.white, "learn"), "Show me")
    page = await room.ask(room.white, "learn")
    await room.tap_page(room.white, page, "Show me", "Next", ANSWERS[2][0])
    assert "Lesson 3" in (await room.tap_page(room.white, first, "Next"))["content"]
    assert "Undo" in enabled_labels(await room.ask(room.white, "learn"))


async def test_a_play_that_is_typed_after_the_answer_is_not_called_right(room):
    await room.ask(room.white, "learn")
    await room.ask(room.white, "move", play="24/15")
    assert "nothing was played" in await room.read(room.white, "move", play="24/1")
