"""A stored game's messages in its channel: the opening one, and the board."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import IntEnum
from functools import partial

from bot.messages import actions
from bot.messages.boards.content import board_content, turn_lines
from bot.messages.boards.controls import Style, TurnActions, turn_rows
from bot.messages.boards.view import BoardView
from bot.messages.games import agreed_finish
from bot.messages.games.game_views import ending_of, public_view, shared_view
from bot.messages.games.time_away import away_lines
from bot.messages.markdown import board_link, countdown, escaped, mention, small
from bot.messages.message import Button, Colour, Message, Row
from bot.messages.ways_on import learn_button
from bot.models.clubs.standings import RatingChange, WinsAndLosses
from bot.models.games.no_shows import must_show_up
from bot.models.games.stored_game import StoredGame
from bot.text.games.tips import tip_for
from bot.text.labels import LEVELS, count_points, running_score, terms_line
from bot.text.translations import Translations
from engine.position import Side
from rendering.names import side_names


class BoardForm(IntEnum):
    """How much a board holds. A plainer form is for when Discord keeps refusing the one before."""

    FULL = 0
    FEW_CONTROLS = 1
    WORDS = 2  # It also has no picture, and colours in place of names.


def opening_message(stored: StoredGame, form: BoardForm = BoardForm.FULL) -> Message:
    """Who plays and who starts, with the terms and the dice's hash. It is never changed."""
    view = _view_in_form(stored, form)
    _, (white, black) = view.translations.gettext, view.narrator.names
    if stored.game_in_match == 1:
        title = _("{white} (White) plays {black} (Black).")
    else:
        title = _("Game {number}: {white} and {black}.")
    title = title.format(white=white, black=black, number=stored.game_in_match)
    lines = [
        f"{title} {view.narrator.who_starts(stored.dice)}" if stored.is_opening else title,
        small(terms_line(stored.match.terms, view.translations)),
        hash_line(stored, view.translations),
    ]
    # A game against the computer had no challenge, which is where a newcomer is offered lessons.
    is_new = stored.match.terms.is_against_computer and stored.match.players[0].is_newcomer
    buttons = [learn_button(view.translations)] if is_new else []
    if not stored.policy.can_post:
        buttons.append(_show_board_button(stored, view.translations))
    if must_show_up(stored):
        buttons.append(Button(_("I'm here"), actions.ShowUp(stored.id), Colour.GREEN))
        line = _(
            "{name}: press **I'm here**. While this match is live and in its tournament, you "
            "forfeit too if you do not and your opponent never plays."
        )
        lines.insert(0, line.format(name=view.narrator.names[stored.game.side.other.seat]))
    # The board itself calls the player who starts.
    waiting = stored.match.players[stored.game.side.other.seat]
    pings = (
        [waiting.id]
        if stored.board.calls_both and stored.takes_pings(stored.game.side.other)
        else []
    )
    call = (
        _("{name}, your game has begun.")
        if not stored.board.shown_version
        else _("{name}, your game goes on here.")
    )
    called = [call.format(name=mention(waiting.id))] if pings else []
    return Message("\n".join([*called, *lines]), rows=[buttons], pings=pings)


def shared_board(
    stored: StoredGame,
    *,
    deadline: int,
    rating_changes: Mapping[int, RatingChange],
    rivalry: WinsAndLosses | None = None,
    explains_in_full: bool = False,
    risks_place: bool = False,
    form: BoardForm = BoardForm.FULL,
    next_level: str | None = None,
) -> Message:
    """The board that the channel sees. `deadline` is the turn's, in Unix time, or 0 once past.

    `rivalry` is White's record against Black, for the final board of two people. `risks_place`
    means that the mover would also be put out of a tournament.
    """
    view, players = _view_in_form(stored, form), stored.match.players
    pinged = sorted(stored.board.pings, reverse=True)
    pings = [players[side.seat].id for side in pinged if stored.takes_pings(side)]
    if not stored.board.needs_new_message:
        pings = []
    if stored.outcome:
        lines = [*_closing_lines(stored, view, rating_changes, pings, rivalry)]
        rows = _closing_rows(stored, view.translations, next_level)
    else:
        mover, side = stored.mover, stored.game.side
        name = mention(mover.id) if stored.takes_pings(side) else view.narrator.names[side.seat]
        time_line = _time_line(stored, view.translations, deadline)
        if time_line and risks_place:
            _ = view.translations.gettext
            time_line += " " + _("With no play made you would also be put out of the tournament.")
        lines = [*_turn_lines(stored, view, name, time_line, in_full=explains_in_full)]
        rows = _turn_rows(stored, view, form)
    board = replace(_board(stored, view, lines, rows), pings=pings)
    return board.without_uploads() if form is BoardForm.WORDS else board


def practice_board(
    stored: StoredGame,
    translations: Translations,
    *,
    explains_in_full: bool,
    next_level: str | None,
) -> Message:
    """A practice game's board, for its player alone. It has no clock and no opening message."""
    _, view = translations.gettext, shared_view(stored, translations)
    if stored.outcome:
        lines, rows = (
            [*_closing_lines(stored, view, {}, [], None)],
            _closing_rows(stored, translations, next_level),
        )
    elif stored.awaits_computer:
        lines = [_("The computer did not answer in time. Please try again.")]
        rows = [[_show_board_button(stored, translations)]]
    else:
        name = view.narrator.names[stored.game.side.seat]
        lines = [*_turn_lines(stored, view, name, "", in_full=explains_in_full)]
        rows = _turn_rows(stored, view, BoardForm.FULL)
        note = _("Practice game #{number}. It has no clock, and /games brings it back.")
        lines.append(small(note.format(number=stored.id)))
        if stored.is_opening:
            lines.append(hash_line(stored, translations))
    return _board(stored, view, lines, rows)


def kept_private(stored: StoredGame, translations: Translations) -> Message:
    """What a player is told when Discord has shown a board only to them."""
    line = translations.gettext(
        "That is saved, but Discord would not show my message to everyone. Press this to post it."
    )
    return Message(line, rows=[[_show_board_button(stored, translations)]])


def turn_notice(stored: StoredGame, *, deadline: int | None) -> Message:
    """The direct message that calls a player to a game where the bot cannot ping them again."""
    view = public_view(stored)
    _, opponent = view.translations.gettext, view.narrator.names[stored.game.side.other.seat]
    line = _("It is your turn against {name}.").format(name=opponent)
    if deadline:
        line += " " + _("Time runs out {when}.").format(when=countdown(deadline))
    preferences = Button(_("My preferences"), actions.ShowPreferences())
    return Message(f"🎲 {line} {board_link(stored)}", rows=[[preferences]])


def hash_line(stored: StoredGame, translations: Translations) -> str:
    """The small print that fixes the dice before the first roll."""
    line = translations.gettext("The dice are already fixed. Hash of their seed: {hash}")
    return small(line.format(hash=f"`{stored.dice.seed_hash}`"))


def seed_line(stored: StoredGame, translations: Translations) -> str:
    """The small print that reveals the dice. Only a finished game may show it."""
    assert stored.outcome is not None
    line = translations.gettext("Dice seed, to check with /export: {seed}")
    return small(line.format(seed=f"`{stored.dice.seed.hex()}`"))


def _board(stored: StoredGame, view: BoardView, lines: list[str], rows: list[Row]) -> Message:
    """A last board begins with its lines, which tell the result. Any other ends with them."""
    above, below = (lines, []) if stored.outcome else ([], [*lines])
    if stored.is_restored:
        below.append(_restored_line(stored, view.translations))
    has_text = any(player.preferences.text_board for player in stored.match.players)
    if has_text:
        below += ["", escaped(view.text())]
    return Message(
        board_content(
            view, below, above=above, to_reader=not stored.outcome, with_notation=has_text
        ),
        uploads=[view.picture()],
        instead_of_uploads="" if has_text else None,
        rows=rows,
    )


def _show_board_button(stored: StoredGame, translations: Translations) -> Button:
    return Button(translations.gettext("Show the board"), actions.ShowBoard(stored.id))


def _view_in_form(stored: StoredGame, form: BoardForm) -> BoardView:
    view = public_view(stored)
    return replace(view, names=side_names(view.translations)) if form is BoardForm.WORDS else view


def _turn_rows(stored: StoredGame, view: BoardView, form: BoardForm) -> list[Row]:
    _, shown = view.translations.gettext, (stored.id, stored.version)
    turn_actions = TurnActions(
        step=partial(actions.TakeStep, stored.id, stored.play_count),
        steps=partial(actions.TakeSteps, stored.id, stored.play_count),
        pick=partial(actions.PickMove, *shown),
        express=actions.TakeExpress(*shown),
        undo=actions.Undo(*shown),
        confirm=actions.Confirm(*shown),
    )
    extras = [Button(_("More"), actions.ShowMore(stored.id))]
    style = Style.MENUS if stored.mover.preferences.play_menus else Style.BUTTONS
    if form is not BoardForm.FULL:
        style = Style.SINGLE_STEPS
    offers = agreed_finish.board_buttons(stored, view.translations)
    return turn_rows(view, turn_actions, style, extras=extras, offers=offers)


def _time_line(stored: StoredGame, translations: Translations, deadline: int) -> str:
    _ = translations.gettext
    if not stored.has_clock or stored.away_until(stored.game.side) or stored.is_paused:
        return ""
    if not stored.policy.can_post:
        if not deadline:
            return " " + _("Time has run out, so the win can be claimed.")
        claim = _("Time runs out {when}, and the win can then be claimed.")
        return " " + claim.format(when=countdown(deadline))
    if stored.clock.is_unreminded:
        line = _("Time runs out {when}. While I cannot post here, no reminder will come.")
        return " " + line.format(when=countdown(deadline))
    if not stored.clock.reminders_given:
        return " " + _("Time runs out {when}.").format(when=countdown(deadline))
    is_match, stake = stored.match.terms.length > 1, stored.stake(stored.game.side)
    loss = _("the match") if is_match else count_points(stake, translations)
    reminder = _("Reminder: your time runs out {when}, and you would lose {loss}.")
    return "\n⏰ " + reminder.format(when=countdown(deadline), loss=loss)


def _turn_lines(
    stored: StoredGame, view: BoardView, name: str, time_line: str, *, in_full: bool
) -> Iterator[str]:
    _, mover = view.translations.gettext, stored.mover
    if stored.clock.is_extended and not stored.clock.reminders_given:
        yield "⏳ " + _("{other} has given you more time.").format(other=view.prompter.other)
    if stored.is_taken_back:
        yield "↩️ " + _("You took back your play, so here is that turn again.")
    yield from turn_lines(view, mover=name, time_line=time_line, in_full=in_full)
    if time_line and stored.clock.reminders_given and must_show_up(stored):
        line = _("{name}: you then forfeit too, unless you have pressed **I'm here** above.")
        yield line.format(name=mention(stored.match.players[stored.game.side.other.seat].id))
    yield from away_lines(stored, view.narrator.names, view.translations)
    if stored.is_paused:
        yield "⏸️ " + _paused_line(stored, view)
    if stored.away_until(stored.game.side) and not stored.policy.can_post:
        yield small(_("After that, press More to call them and start it again."))
    if stored.clock.awaited and not stored.is_paused:
        yield small(_slowed_line(stored, view.translations))
    if lines := agreed_finish.board_lines(stored, view.narrator):
        yield from lines
    elif mover.is_newcomer and not stored.draft and (tip := tip_for(stored, view.translations)):
        yield small(f"💡 {tip}")


def _paused_line(stored: StoredGame, view: BoardView) -> str:
    _, mover = view.translations.gettext, view.narrator.names[stored.game.side.seat]
    if stored.is_refused:
        line = _("I cannot post in this channel, so the clock stands still.")
    else:
        line = _("{name} cannot see this channel, so the game is paused.").format(name=mover)
    if stored.match.tournament_id:
        return line
    way_out = _(
        "While I am in this server, /games can move it to another channel here. "
        "A 30-day pause ends it with no result."
    )
    return f"{line} {way_out}"


def _slowed_line(stored: StoredGame, translations: Translations) -> str:
    _ = translations.gettext
    if any(map(stored.away_until, Side)):
        return _("Play was interrupted, so a turn has a day.")
    if stored.match.terms.is_against_computer:
        return _("This game was interrupted. It is live again after your play.")
    if stored.clock.awaited == {stored.game.side}:
        return _("If this turn takes under 5 minutes, this game is live again.")
    return _("Play was interrupted, so a turn has a day until you both answer within 5 minutes.")


def _closing_lines(
    stored: StoredGame,
    view: BoardView,
    changes: Mapping[int, RatingChange],
    pings: list[int],
    rivalry: WinsAndLosses | None,
) -> Iterator[str]:
    _ = view.translations.gettext
    yield from ending_of(stored, view)
    if pings:
        yield _("{names}, the game is over.").format(names=" ".join(map(mention, pings)))
    if rivalry and any(rivalry):
        yield running_score(view.narrator.names, rivalry, view.translations)
    ratings = [
        f"{name} {change.rating} ({change.change:+})"
        for player, name in zip(stored.match.players, view.narrator.names, strict=True)
        if (change := changes.get(player.id))
    ]
    if ratings:
        yield _("Ratings: {changes}").format(changes=", ".join(ratings))
    if len(ratings) == 1 and all(player.is_person for player in stored.match.players):
        yield small(_("A game this short gains its winner no rating."))
    if stored.match.tournament_id and stored.ends_match and stored.match.place.parent_id:
        line = _("For what this means in the tournament, see {channel}.")
        yield line.format(channel=f"<#{stored.match.place.parent_id}>")


def _closing_rows(
    stored: StoredGame, translations: Translations, next_level: str | None
) -> list[Row]:
    _, buttons = translations.gettext, []
    if not (stored.ends_match or stored.policy.can_post):
        buttons.append(_show_board_button(stored, translations))
    if stored.ends_match and not stored.match.tournament_id:
        buttons.append(Button(_("Rematch"), actions.Rematch(stored.id), Colour.BLUE))
    if stored.play_count:
        buttons.append(Button(_("Review"), actions.ShowReview(stored.id)))
        buttons.append(Button(_("Replay"), actions.ShowReplay(stored.id)))
    buttons.append(Button(_("Export"), actions.Export(stored.id)))
    if stored.ends_match and stored.policy.is_reply_only:
        buttons.append(Button(_("More"), actions.ShowMore(stored.id)))
    below = []
    if next_level:
        label = _("Next level: {level}").format(level=_(LEVELS[next_level]))
        below.append(Button(label, actions.PlayNextLevel(stored.id), Colour.GREEN))
    if stored.agreement.is_made:
        below.append(Button(_("Watch the finish"), actions.ShowFinish(stored.id)))
    return [buttons, below]


def _restored_line(stored: StoredGame, translations: Translations) -> str:
    _ = translations.gettext
    line = _("My host restored a backup, so this game may have lost plays or gifts of time.")
    if stored.match.tournament_id:
        line += " " + _("Its dice may have been seen, so the tournament's match is played afresh.")
    elif stored.match.terms.changes_ratings:
        line += " " + _("It is unrated, because its dice may have been seen.")
    return small(line)
