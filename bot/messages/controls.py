"""The buttons and menus with which a play is made. They need no stored game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from bot.messages.actions import Action
from bot.messages.board_view import BoardView
from bot.messages.message import (
    MAX_LABEL,
    MENU_SIZE,
    ROW_SIZE,
    Button,
    Colour,
    Menu,
    MenuEntry,
    Row,
)
from bot.models.draft import DraftMove
from bot.models.options import Option, menu_options
from bot.text.plays import arrow, facts_of, journeys, would_do
from bot.text.translations import Translations
from engine.position import Step
from engine.turn import DOUBLE_STEPS, Kind, Turn
from rendering.names import shortened

_MOVE_ROWS = 4  # A message has five rows, and the last is for Confirm and its neighbours.


@dataclass(frozen=True, kw_only=True)
class TurnActions:
    """What the controls of one board ask for, so that any kind of board can have them."""

    step: Callable[[int, int], Action]  # It is given the step's point and number.
    pick: Callable[[int], Action]  # It is given an index that keeps the menus apart.
    express: Action
    undo: Action
    confirm: Action


def turn_rows(
    view: BoardView, actions: TurnActions, *, with_play_menus: bool, extras: Sequence[Button] = ()
) -> list[Row]:
    """The controls under a board on which somebody is to act. `extras` end the last row."""
    turn, translations = view.turn, view.translations
    rows = [] if with_play_menus else _step_rows(turn.plain(), actions, translations)
    if with_play_menus or len(turn.plain().left) > DOUBLE_STEPS:
        room = (_MOVE_ROWS - len(rows)) * MENU_SIZE
        options = menu_options(turn, limit=room, least_steps=1 if with_play_menus else 2)
        rows += _option_menus(turn, options, actions, translations)
    return [*rows, [*_confirm_row(view, actions), *extras]]


def _step_rows(turn: Turn, actions: TurnActions, translations: Translations) -> list[Row]:
    """A button for each legal step, with each die in rows of its own, or else a menu for each."""
    steps = sorted(turn.next_steps(), key=lambda step: (-step.number, -step.source))
    by_die = [list(same) for _, same in groupby(steps, key=lambda step: step.number)]
    if sum(ceil(len(same) / ROW_SIZE) for same in by_die) > _MOVE_ROWS:
        return [_step_menu(turn, same, actions, translations) for same in by_die]
    rows: list[Row] = []
    for same in by_die:
        buttons = [_step_button(turn, step, actions, translations) for step in same]
        rows += [buttons[first : first + ROW_SIZE] for first in range(0, len(same), ROW_SIZE)]
    return rows


def _step_button(
    turn: Turn, step: Step, actions: TurnActions, translations: Translations
) -> Button:
    label = arrow(step.source, step.target, translations)
    pins = turn.position.after(step).opposing.pinned - turn.position.opposing.pinned
    die = f"{step.number}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"
    return Button(f"{label} 📌" if pins else label, actions.step(*step), emoji=die)


def _step_menu(
    turn: Turn, steps: list[Step], actions: TurnActions, translations: Translations
) -> Menu:
    number = steps[0].number
    options = [Option(DraftMove((step,)), turn.advance(step)) for step in steps]
    return Menu(
        translations.gettext("Move a checker by {number}").format(number=number),
        actions.pick(_MOVE_ROWS + number),
        [_entry(turn, option, translations) for option in options],
    )


def _option_menus(
    turn: Turn, options: list[Option], actions: TurnActions, translations: Translations
) -> list[Menu]:
    _, count = translations.gettext, ceil(len(options) / MENU_SIZE)
    menus = []
    for index in range(count):
        share = options[len(options) * index // count : len(options) * (index + 1) // count]
        entries = [_entry(turn, option, translations) for option in share]
        if turn.kind is Kind.OFFER:
            placeholder = _("Make 4 steps, with no Express")
        elif not share[0].move.is_whole:
            placeholder = _("Make several steps at once")
        else:
            placeholder = _("Finish your play") if turn.steps else _("Choose your play")
        if count > 1:
            first, last = entries[0].label.split()[0], entries[-1].label.split()[0]
            points = first if first == last else f"{first}–{last}"
            placeholder += " " + _("(from {points})").format(points=points)
        menus.append(Menu(placeholder, actions.pick(index), entries))
    if len({menu.placeholder for menu in menus}) == count:
        return menus
    # One point's moves can fill several menus, which would then look like the same one twice.
    return [replace(it, placeholder=f"{it.placeholder} · {n}") for n, it in enumerate(menus, 1)]


def _entry(turn: Turn, option: Option, translations: Translations) -> MenuEntry:
    facts, steps = facts_of(turn.position, option.after.position), option.move.steps
    notes = would_do(facts, translations)
    if not notes or len(turn.plain().left) > DOUBLE_STEPS:
        count = translations.ngettext("{count} step", "{count} steps", len(steps))
        notes.insert(0, count.format(count=len(steps)))
    description = " · ".join(notes)
    return MenuEntry(
        label=shortened(journeys(steps, translations), MAX_LABEL),
        value=str(option.move),
        description=shortened(description[0].upper() + description[1:], MAX_LABEL),
        emoji="📌" if facts.pins or facts.pins_mother else "🔓" if facts.frees else None,
    )


def _confirm_row(view: BoardView, actions: TurnActions) -> list[Button]:
    """Confirm and Undo are always there, so that nothing else ever takes their places."""
    _, turn = view.translations.gettext, view.turn
    if turn.may_stop and not turn.steps:
        confirm = Button(_("Pass"), actions.confirm)
    else:
        confirm = Button(_("Confirm"), actions.confirm, Colour.GREEN, is_enabled=turn.may_stop)
    buttons = [confirm, Button(_("Undo"), actions.undo, is_enabled=bool(view.draft))]
    if turn.kind is Kind.OFFER:
        label = _("Express: {count} steps").format(count=len(turn.steps) + turn.reach)
        buttons.append(Button(label, actions.express, Colour.BLUE))
    return buttons
