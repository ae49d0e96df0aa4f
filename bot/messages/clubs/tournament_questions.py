"""What one person is asked or told, in private, about a tournament."""

from collections.abc import Sequence
from datetime import datetime

from bot.messages import actions
from bot.messages.clubs.tournament import check_in_notice, start_in_words, status_line, title_of
from bot.messages.message import Button, Colour, Message, Row, TextForm
from bot.models.clubs.tournament import MAX_NAME_LENGTH, MAX_START_LENGTH, Stage, Tournament
from bot.models.player import Player
from bot.models.translatable import N_
from bot.text.clubs.editions import dated_name
from bot.text.translations import Translations

_THIS_EDITION = {
    "start": N_("Move the start"),
    "name": N_("Rename it"),
    "cap": N_("Change the cap"),
}
_EVERY_EDITION = {
    "start": N_("Move every start"),
    "name": N_("Rename them all"),
    "cap": N_("Change every cap"),
}


def opened(tournament: Tournament, translations: Translations) -> Message:
    """Tell an organiser that it is made, and for a series its pace and its hour."""
    _, zone = translations.gettext, tournament.settings.zone
    lines = [_("It is open. I will run it, and call you only if it needs you.")]
    if tournament.repeat:
        hour = f"{datetime.fromtimestamp(tournament.repeat.first_start, zone):%H:%M}"
        same_hour = _(
            "Each starts at {hour} in {zone}. If /settings gets another zone, the next start stays "
            "as it is, and later ones keep its hour there."
        )
        lines.append(same_hour.format(hour=hour, zone=f"`{zone.key}`"))
        if tournament.is_live:
            lines.append(_("It is played live, so that each ends before the next."))
    return Message("\n".join(lines))


def joined(tournament: Tournament, player: Player, translations: Translations) -> Message:
    """Tell a player that they have entered, and whether they will be called."""
    _ = translations.gettext
    if player.away_until:
        call = _("I will not call you beforehand while you are away. Its clocks will not wait.")
    elif not player.preferences.pings:
        call = _("Your pings are off, so watch this channel for your matches.")
    elif tournament.stage is Stage.OPEN and tournament.starts not in (None, tournament.called_for):
        call = _("I will ping you for each match, and beforehand unless it is started early.")
    else:
        call = _("I will ping you when your match starts.")
    entered = _("You are in {title}.").format(title=title_of(tournament))
    return Message(" ".join([entered, call, *check_in_notice(tournament, translations)]))


def as_it_stands(tournament: Tournament, translations: Translations) -> Message:
    """Tell an organiser how it stands after their change."""
    _ = translations.gettext
    if tournament.stage is not Stage.OPEN:
        return Message(f"{title_of(tournament)}: {_('It is starting.')}")
    places = _("Places: {count}.").format(count=tournament.cap)
    return Message(f"{title_of(tournament)}: {status_line(tournament, translations)} {places}")


def ask_which(
    candidates: Sequence[Tournament], question_id: int, translations: Translations
) -> Message:
    """Ask which of several tournaments a command means."""
    lines = [translations.gettext("Which tournament do you mean?")]
    lines += [f"`#{it.id}` {title_of(it)}: {status_line(it, translations)}" for it in candidates]
    buttons = [
        Button(f"#{it.id} {dated_name(it)}", actions.PickTournament(it.id, question_id))
        for it in candidates
    ]
    return Message("\n".join(lines), rows=[buttons])


def ask_to_start(
    tournament: Tournament, translations: Translations, *, calls_first: bool
) -> Message:
    """Ask whether to start it before its time."""
    _ = translations.gettext
    question = _("Start {title} now? Players: {count}.")
    question = question.format(title=title_of(tournament), count=len(tournament.field))
    if calls_first:
        question += " " + _("It is live, so I would call them and wait up to ten minutes.")
    start = Button(_("Start it"), actions.ConfirmStart(tournament.id), Colour.GREEN)
    return Message(question, rows=[[Button(_("Not yet"), actions.Dismiss()), start]])


def ask_to_withdraw(tournament: Tournament, translations: Translations) -> Message:
    """Say what withdrawing would cost, and ask whether to."""
    _ = translations.gettext
    question = _(
        "Withdraw from {title}? You would resign any match that you are playing, and cannot rejoin."
    ).format(title=title_of(tournament))
    withdraw = Button(_("Withdraw"), actions.Withdraw(tournament.id), Colour.RED)
    return Message(question, rows=[[Button(_("Keep playing"), actions.Dismiss()), withdraw]])


def ask_to_cancel(tournament: Tournament, translations: Translations) -> Message:
    """Say what cancelling would do, and ask whether to."""
    _ = translations.gettext
    question = _("Cancel {title} for good? Matches in progress would go on as ordinary ones.")
    cancel = Button(_("Cancel the tournament"), actions.CancelTournament(tournament.id), Colour.RED)
    buttons = [Button(_("Keep it"), actions.Dismiss()), cancel]
    if tournament.repeat:
        question += " " + _("It would not be held again.")
        stop = actions.StopRepeating(tournament.id)
        buttons.insert(1, Button(_("Keep this one, and stop repeating"), stop))
    return Message(question.format(title=title_of(tournament)), rows=[buttons])


def changes_page(tournament: Tournament, translations: Translations) -> Message:
    """The changes that an organiser can make: to this edition, and to all of a series."""
    _ = translations.gettext

    def row(labels: dict[str, str], *, for_series: bool) -> Row:
        return [
            Button(_(label), actions.OpenChangeForm(tournament.id, detail, int(for_series)))
            for detail, label in labels.items()
        ]

    line = _("Change {title}? The entries are kept.").format(title=title_of(tournament))
    rows = [row(_THIS_EDITION, for_series=False)]
    if tournament.repeat:
        line += " " + _("The first row changes this edition, and the second all later ones too.")
        rows.append(row(_EVERY_EDITION, for_series=True))
    rows.append([Button(_("Cancel the tournament"), actions.AskToCancel(tournament.id))])
    return Message(line, rows=rows)


def change_form(
    tournament: Tournament, asked: actions.OpenChangeForm, translations: Translations
) -> TextForm:
    """The pop-up in which a new start, name or cap is typed."""
    _ = translations.gettext
    label, example, max_length = {
        "start": (_("When it starts"), _("Saturday 19:00"), MAX_START_LENGTH),
        "name": (_("What it is called"), tournament.name, MAX_NAME_LENGTH),
        "cap": (_("The most players that may enter"), str(tournament.cap), 3),
    }[asked.detail]
    return TextForm(
        title=_((_EVERY_EDITION if asked.for_series else _THIS_EDITION)[asked.detail]),
        label=label,
        placeholder=example,
        max_length=max_length,
        action=actions.SubmitChange(tournament.id, asked.detail, asked.for_series),
    )


def ask_to_move(
    tournament: Tournament, move: actions.MoveStart, translations: Translations, *, is_put_off: bool
) -> Message:
    """Show how a typed start was read, and ask whether to move to it."""
    _ = translations.gettext
    question = _("Move {title} to {when}? Its entrants would be pinged.")
    question = question.format(title=title_of(tournament), when=start_in_words(move.starts))
    if is_put_off:
        question += " " + _("That is the soonest that leaves them ten minutes' notice.")
    if move.for_series:
        question += " " + _("Later editions would follow from that day and hour.")
    back = Button(_("Not yet"), actions.ShowChanges(tournament.id))
    return Message(question, rows=[[back, Button(_("Move it"), move, Colour.GREEN)]])
