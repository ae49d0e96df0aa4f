"""Checking a record against its seed and the rules."""

import re
from typing import Any, TypeVar, assert_never

from bot.models.games.dice import SEED_BYTES, Dice
from bot.models.games.stored_game import Ending
from bot.records.format import FROM_A_POSITION, BadRecord, Record
from engine import Game, IllegalPlay, Result
from engine.position import Side
from engine.rules import Rules

T = TypeVar("T")

_KINDS: dict[type, str] = {str: "text", list: "a list"}


def verify(record: Record) -> None:
    """Check a finished game's hash, rolls, plays and result. Raises BadRecord."""
    game, _ = verify_plays(record)
    ending = _one_of(record, "ending", list(Ending))
    if (ending == Ending.PLAYED) != bool(game.result):
        finish = "finish" if game.result else "do not finish"
        raise BadRecord(f'the ending is "{ending}", but the plays {finish} the game')
    allowed = [
        result and {"winner": result.winner, "points": result.points}
        for result in _results(game, Ending(ending))
    ]
    if ending == Ending.TIME and not record["plays"]:
        allowed.append(None)  # Both players forfeited a tournament's match.
    if "result" not in record or not any(_same(record["result"], result) for result in allowed):
        raise BadRecord("the result is not the one that the plays and the ending give")


def verify_plays(record: Record) -> tuple[Game, Dice]:
    """Check all but the ending, and return the last game and dice. Raises BadRecord."""
    seed = _seed(record)
    opener = _one_of(record, "opener", ["dice", *Side])
    side, dice = Dice(seed, None if opener == "dice" else Side(opener)).choose_starter()
    game, dice = dice.roll_if_due(_start(record, side))
    for number, entry in enumerate(_field(record, "plays", list), 1):
        game, dice = dice.roll_if_due(_played(game, entry, f"play {number}"))
    if _field(record, "final", str) != game.to_text():
        raise BadRecord(f'"final" is not the position that the plays reach, {game.to_text()}')
    first = record.get("computer_from", 1)
    if type(first) is not int or not 1 <= first <= len(record["plays"]) + 1:
        raise BadRecord('"computer_from" is not the number of a play')
    return game, dice


def _start(record: Record, side: Side) -> Game:
    rules = Rules(_one_of(record, "rules", list(Rules)))
    if record.get("version") != FROM_A_POSITION:
        return Game(rules, side=side)
    text = _field(record, "start", str)
    try:
        start = Game.from_text(text)
    except ValueError as error:
        raise BadRecord(f'"start" is not a Game ID: {error}') from None
    if (start.rules, start.side) != (rules, record["opener"]):
        raise BadRecord('"start" does not have the rule set and the side of "rules" and "opener"')
    return start


def _seed(record: Record) -> bytes:
    text = _field(record, "seed", str)
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", text):
        raise BadRecord(f"the seed is not {2 * SEED_BYTES} hexadecimal digits")
    seed = bytes.fromhex(text)
    if _field(record, "seed_hash", str).lower() != Dice(seed).seed_hash:
        raise BadRecord("the seed does not match its hash")
    return seed


def _played(game: Game, entry: object, where: str) -> Game:
    if game.result:
        raise BadRecord(f"{where} comes after the end of the game")
    if not isinstance(entry, dict) or not isinstance(entry.get("play"), str):
        raise BadRecord(f'{where} is not an object with a "play"')
    if entry.get("side") != game.side:
        raise BadRecord(f'{where} should be made by "{game.side}"')
    key, other = ("takeover", "roll") if game.takeover else ("roll", "takeover")
    if other in entry or not _same(entry.get(key), list(game.dice)):
        source = "the last play left" if game.takeover else "the seed gives"
        raise BadRecord(f"{where} has the wrong {key}: {source} {'-'.join(map(str, game.dice))}")
    try:
        return game.play(entry["play"])
    except IllegalPlay as error:
        raise BadRecord(f"{where} is illegal: {error}") from None


def _results(game: Game, ending: Ending) -> list[Result | None]:
    match ending:
        case Ending.PLAYED | Ending.ABORTED:
            return [game.result]
        case Ending.TIME:
            losers = [game.side]
        case Ending.RESIGNED:
            losers = list(Side)
        case _:
            assert_never(ending)
    return [Result(loser.other, game.rules.stake(game.checkers[loser.seat])) for loser in losers]


def _same(found: Any, expected: Any) -> bool:  # noqa: ANN401
    """True if they are equal, and not merely because Python takes True for 1."""
    parts = found.values() if isinstance(found, dict) else found if isinstance(found, list) else []
    return bool(found == expected) and not any(isinstance(part, bool) for part in parts)


def _field(record: Record, key: str, kind: type[T]) -> T:
    value = record.get(key)
    if not isinstance(value, kind):
        raise BadRecord(f'"{key}" is missing, or is not {_KINDS[kind]}')
    return value


def _one_of(record: Record, key: str, allowed: list[str]) -> str:
    value = _field(record, key, str)
    if value not in allowed:
        raise BadRecord(f'"{key}" is not one of {", ".join(allowed)}')
    return value
