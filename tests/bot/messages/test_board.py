from dataclasses import replace

import pytest

from bot.delivery.payloads import send_arguments
from bot.messages.actions import Dismiss
from bot.messages.board import turn_lines
from bot.messages.board_view import BoardView
from bot.messages.controls import TurnActions, turn_rows
from bot.messages.game_board import shared_board
from bot.messages.markdown import bold
from bot.models.dice import Dice
from bot.models.draft import Draft
from bot.models.match import Match
from bot.models.play_log import ChosenBy
from bot.models.player import THEMES, Player, Preferences
from bot.models.presence import Presence
from bot.models.server import Place, Settings
from bot.models.terms import Terms
from bot.services import progress
from bot.text.labels import THEMES as THEME_LABELS
from bot.text.translations import ENGLISH, languages
from engine import Game
from engine.rules import Rules
from rendering.themes import THEMES as THEME_COLOURS
from tests.fake_discord.limits import check_message, walk
from tests.games import RULE_SETS, random_game

WORDY = Player(2**63 - 1, "*" * 32, Preferences(text_board=True), is_newcomer=True)
NOW = progress.Now(0, 0)
WIDE = [
    "express 23,22,21,20,19,18,17,16,15,14,13,12,11,10,9 1x15 - - w 21",
    "express 23,22,21,20,19,18,17,16,15,14,13,12,11,10,9 1x15 - - w 11",
    "ladder 23,22,21,20,19,18,17,16,15,14,13,12,11,10,9 1x15 - - w 11",
    "ladder 23,22,21,20,19,18,17,16,15,14,13,12,11,10,9 1x15 - - w t111122223333444455556666",
]


def as_sent(stored, language):
    match = replace(stored.match, settings=Settings(language=language))
    board = shared_board(replace(stored, match=match), deadline=2 * 10**9, rating_changes={})
    components = send_arguments(board)["view"].to_components()
    attachments = [{"description": upload.alt} for upload in board.uploads]
    message = {
        "content": board.content,
        "components": components,
        "embeds": [],
        "attachments": attachments,
        "flags": 0,
    }
    check_message(message)
    return message


def opened(rules):
    terms = Terms(Rules(rules), length=7)
    match = Match(place=Place(1, 1), settings=Settings(), players=(WORDY, WORDY), terms=terms)
    return progress.new_game(match, Dice(bytes(32)), NOW, presence=Presence())


@pytest.mark.slow
@pytest.mark.parametrize("language", list(languages()))
@pytest.mark.parametrize("rules", RULE_SETS)
async def test_the_wordiest_boards_fit_discord_with_nothing_cut_off(rules, language):
    first = opened(rules)
    for number, (game, turn) in enumerate(random_game(rules, 1)):
        stored = progress.played(
            replace(first, game=game, dice=Dice(bytes(32), rolls_used=number)),
            turn,
            ChosenBy.PLAYER,
            NOW,
        )
        assert not as_sent(stored, language)["content"].endswith("…")


@pytest.mark.parametrize("play_menus", [False, True])
@pytest.mark.parametrize("position", WIDE)
async def test_the_widest_positions_fit_discord_and_offer_every_step(position, play_menus):
    game, player = Game.from_text(position), Player(1, "A", Preferences(play_menus=play_menus))
    first = opened(game.rules)
    first = replace(
        first, match=replace(first.match, players=(player, player)), is_beyond_saving=True
    )
    for draft in ("", "E") if game.dice == (1, 1) and game.rules == "express" else ("",):
        stored = replace(first, game=game, draft=Draft.from_text(draft))
        nodes = list(walk(as_sent(stored, "el")["components"]))
        labels = [
            it["label"] for node in nodes for it in node.get("options", [node]) if "label" in it
        ]
        assert len(set(labels)) == len(labels)
        assert {f"{step.source} → {step.target}" for step in game.turn.next_steps()} <= set(labels)


async def test_two_menus_of_one_point_do_not_look_the_same():
    game = Game.from_text("express 24x15 24x14,21 - - w 44")
    stored = replace(opened("express"), game=game, draft=Draft.from_text("E"))
    menus = [node for node in walk(as_sent(stored, "en")["components"]) if "options" in node]
    assert [menu["placeholder"] for menu in menus] == [
        "Make several steps at once (from 24) · 1",
        "Make several steps at once (from 24) · 2",
    ]


def test_a_board_and_its_controls_need_no_stored_game():
    game, draft = Game.from_text("express 24x15 24x15 - - w 63"), Draft.from_text("x6")
    view = BoardView(
        game=game,
        draft=draft,
        names=("Ada", "Bo"),
        translations=ENGLISH,
        side=game.side,
        bottom=game.side,
    )
    same = Dismiss()
    actions = TurnActions(
        step=lambda *_: same, pick=lambda _: same, express=same, undo=same, confirm=same
    )
    steps, _ = turn_rows(view, actions, with_play_menus=False)
    assert [button.label for button in steps] == ["24 → 21", "18 → 15"]
    assert list(turn_lines(view, mover="Ada")) == [
        "🎲 Ada, you rolled 6-3.",
        "So far: 24 → 18. Still to play: 3.",
    ]
    assert view.picture().data.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ζωή", "**Ζωή**"),
        ("a_b*", r"**a\_b\***"),
        ("@here", "**@\u200bhere**"),
        ("[x](https://a.b/c)", "**\\[x\\](https:\u200b//a.b\u200b/c)**"),
        ("אב", "**\u2068אב\u2069**"),
    ],
)
def test_a_name_is_shown_as_it_is(name, shown):
    assert bold(name) == shown


def test_every_theme_that_can_be_stored_has_a_label_and_colours():
    assert list(THEMES) == list(THEME_LABELS) == list(THEME_COLOURS)
