"""`plakoto play`: a game at one terminal."""

import asyncio
from contextlib import AsyncExitStack

from bot.language import ENGLISH
from bot.storage.table import Table
from bot.tables import endings, turns
from bot.tables.club import Club
from bot.tables.refusals import Refusal
from bot.terminal.analyse import advice_lines
from bot.terminal.diagram import diagram
from bot.terminal.local import local_game, narrator, next_choice
from bot.ui.board import Viewpoint
from bot.ui.errors import refused_play
from engine import IllegalPlay
from engine.rules import Rules

_HELP = "Type a play such as 24/18 24/21, 24/16(4), 6/off or pass. Or type done, undo, hint, resign or quit."


def play(rules: Rules, level: str | None) -> None:
    # `input` stays outside the event loop, so that Ctrl-C interrupts it.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        club = runner.run(stack.enter_async_context(local_game(rules, level)))
        try:
            print(_HELP)
            shown = None
            while True:
                table = runner.run(next_choice(club))
                if table.version != shown:
                    _show(table)
                shown = table.version
                if table.ending:
                    return
                text = _ask()
                if text.lower() in ("quit", "exit", "q"):
                    print(f"Game ID: {table.game.to_text()}")
                    return
                runner.run(_obey(club, table, text))
        finally:
            runner.run(stack.aclose())


def _ask() -> str:
    try:
        return input("> ").strip()
    except EOFError:
        return "quit"


async def _obey(club: Club, table: Table, text: str) -> None:
    try:
        match text.lower():
            case "" | "help" | "?":
                print(_HELP)
            case "hint":
                print(*advice_lines(table.game), sep="\n")
            case "undo":
                await turns.undo(club, table)
            case "resign":
                await endings.resign(club, table.id, table.mover.id)
            case _:
                await turns.type_play(club, table, text)
    except IllegalPlay as error:
        print(refused_play(error, table, ENGLISH))
    except Refusal:
        print("There is nothing to undo.")


def _show(table: Table) -> None:
    game, side = table.game, Viewpoint.public(table, ENGLISH).side
    voice = narrator(table, side)
    position = turns.turn_so_far(table).position if table.draft else game.position
    print("", diagram(position if side is game.side else position.flipped(), side), sep="\n")
    if table.draft:
        print(voice.so_far(turns.turn_so_far(table)), "(Type done to confirm.)")
        return
    lines = [voice.opening(table)] if table.is_opening else []
    lines += map(voice.report, table.news)
    if table.ending:
        lines += voice.ending(table)
    else:
        lines += [
            *voice.mothers(table),
            voice.call(game, voice.names[side.seat]),
            voice.explanation(game, game.turn) or "",
        ]
    print(*filter(None, lines), sep="\n")
