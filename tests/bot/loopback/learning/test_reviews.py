import asyncio
import re
from dataclasses import replace

from engine import Game
from engine.reading import read
from tests.room import control, is_private


async def play_badly_and_resign(room, plays=14):
    first = room.state.number
    while room.state.play_count < plays and room.state.number == first and not room.is_over:
        await room.move()
    return await room.resign(room.white)


async def review(room, who):
    """The summary, and then the asker's own worst play."""
    shown = await room.discord.slash(who, "review")
    await room.until(lambda: any("Worst play" in it["content"] for it in shown.followups))
    return [it for it in (shown.message, *shown.followups) if it["attachments"]]


async def test_the_summary_is_posted_once_and_each_player_sees_their_own_worst_plays(room):
    await room.start()
    final = await play_badly_and_resign(room)
    (_, white), (_, black) = await asyncio.gather(
        review(room, room.white), review(room, room.black)
    )
    again = await room.answer(await room.press(room.spectator, final, "Review"))
    (summary,) = [it for it in room.public if "Review of" in it["content"]]
    assert is_private(again)
    assert again["content"] == summary["content"]
    assert re.search(r"> \*\*Alpha\*\*: Grade", summary["content"])
    assert [file["filename"] for file in summary["attachments"]] == ["chances.png"]
    for page, name in [(white, "Alpha"), (black, "Beta")]:
        assert is_private(page)
        assert f"**{name}** had" in page["content"]
        assert [embed["description"].split(":")[0] for embed in page["embeds"]] == [
            "Played",
            "Best",
        ]
    assert "Worst play 2" in (await room.tap_page(room.white, white, "▶"))["content"]
    greek = replace(room.spectator, locale="el")
    assert "Λάθος 1" in (await room.answer(await room.press(greek, summary, "My")))["content"]


async def test_a_worst_play_is_tried_again_until_it_is_right(room):
    await room.start()
    await play_badly_and_resign(room, plays=8)
    _, page = await review(room, room.white)
    played, best = (embed["description"].split(": ")[1] for embed in page["embeds"])
    index = int(re.search(r"Play (\d+)", page["content"])[1]) - 1
    cost = re.search(r"play (.*%) better", page["content"])[1]
    game = Game.from_text(room.database.plays()[room.state.number, index][0])

    def play_of(words):
        notation = re.sub(r" \((\d+) checkers\)", r"(\1)", words.split(" · ")[0])
        return read(game.turn, notation, game.dice).turn.play

    await room.tap_page(room.white, page, "Try it again")
    await room.make_play_on(room.white, page, play_of(played))
    assert f"❌ The computer rates the best play {cost} better" in page["content"]
    await room.make_play_on(room.white, page, play_of(best))
    assert "✅" in page["content"]
    assert control(page, "Play on from here")


async def test_a_review_covers_every_game_of_a_match_and_stats_show_the_trend(room):
    await room.start(length=3)
    for _ in range(2):
        await play_badly_and_resign(room)
    await room.resign(room.white)
    assert "Accuracy" not in await room.read(room.white, "stats")
    summary, _ = await review(room, room.white)
    grades = re.findall(r"Game \d \((.)/", summary["content"])
    assert len(grades) == 3
    assert grades[2] == "–"
    stats = await room.read(room.white, "stats")
    assert re.search(rf"games: {grades[0]} [\d.]+% → {grades[1]} [\d.]+%\nAn average choice", stats)


async def test_a_roll_that_a_practice_game_began_with_is_nobodys_luck(room):
    page = await room.ask(room.white, "analyse", position="classic 20x10,10x4,4 24,12x14 - - w 21")
    await room.tap_page(room.white, page, "Expert")
    await room.ask(room.white, "move", play="4/1")
    summary = await room.read(room.white, "review")
    assert "from 100% to 100%: dice +0" in summary
    assert "decided before it began" in summary
