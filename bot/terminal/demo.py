"""`plakoto demo`: the computer plays both sides."""

from pathlib import Path

from bot.language import ENGLISH
from bot.storage.table import Table
from bot.tables import turns
from bot.terminal.local import local_game, narrator, next_choice
from bot.ui.board import Viewpoint, marks_of
from engine.rules import Rules

FOLDER = Path("plakoto-demo")
_LEVELS = ("expert", "normal")  # White's and Black's


async def demo(rules: Rules) -> str | None:
    try:
        _clear()
    except OSError as error:
        return f"The pictures cannot be saved in {FOLDER} ({error.strerror}): run this in a folder of your own."
    async with local_game(rules) as club:
        table, turn = await next_choice(club), 1
        while True:
            _show(table, turn)
            if table.ending:
                break
            play = await club.computer.choose(table.game, _LEVELS[table.game.side.seat])
            table, turn = await turns.type_play(club, table, f"{play} done"), turn + 1
    print(*narrator(table, table.game.side).ending(table), sep="\n")
    print(f"{turn} pictures are in {FOLDER.resolve()}")
    return None


def _clear() -> None:
    FOLDER.mkdir(exist_ok=True)
    for picture in FOLDER.glob("turn-[0-9][0-9][0-9].png"):
        picture.unlink()


def _show(table: Table, turn: int) -> None:
    for entry in table.news:
        print(narrator(table, entry.game.side).report(entry))
    picture = Viewpoint.public(table, ENGLISH).picture(table.game, marks_of(table))
    (FOLDER / f"turn-{turn:03}.png").write_bytes(picture.data)
