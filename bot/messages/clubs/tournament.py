"""A tournament's own message, its standings, and the titles of its threads."""

from collections.abc import Iterator

from bot.messages import actions
from bot.messages.clubs.tournament_pictures import picture_of
from bot.messages.markdown import bold, countdown, small
from bot.messages.message import MAX_CONTENT, MAX_LABEL, Button, Colour, Message, Row
from bot.models.clubs.tournament import Format, Pairing, PairingState, Stage, Tournament, Trouble
from bot.models.clubs.tournament_ranking import tied_by_all_but_seeding
from bot.text.clubs.editions import dated_name
from bot.text.games.durations import match_duration
from bot.text.labels import FORMATS, REPEATS, terms_line
from bot.text.names import entrant_names, isolated, names_in, versus
from bot.text.translations import Translations, public_translations
from rendering.names import shortened

_USUAL_FIELD = 8
# The names of a full list would not fit in a message.
_MOST_NAMED, _MOST_TIES, _MOST_IN_A_TIE = 24, 3, 4


def tournament_message(tournament: Tournament) -> Message:
    """The one message that is kept up to date, from the entries to the winner."""
    translations = language_of(tournament)
    _, lines = translations.gettext, [*_heading(tournament, translations)]
    if tournament.pairings:
        picture = picture_of(tournament, translations, None).upload
        buttons = [standings_button(tournament, translations)]
        if tournament.takes_latecomers:
            buttons.append(
                Button(_("Join from the next round"), actions.JoinTournament(tournament.id))
            )
        return Message("\n".join(lines), uploads=[picture], rows=[buttons])
    if tournament.is_over:
        return Message("\n".join(lines))
    names = [bold(name) for name in entrant_names(tournament, translations)]
    entered = _("Entered ({count} of {cap}): {names}").format(
        count=len(names), cap=tournament.cap, names=_listed(names, _MOST_NAMED) or "–"
    )
    buttons = [
        Button(_("Join"), actions.JoinTournament(tournament.id), Colour.GREEN),
        Button(_("Leave"), actions.LeaveTournament(tournament.id)),
        Button(_("Start it"), actions.StartTournament(tournament.id)),
    ]
    if tournament.stage is Stage.OPEN:
        buttons.append(Button(_("Change it"), actions.ShowChanges(tournament.id)))
    return Message(shortened("\n".join([*lines, entered]), MAX_CONTENT), rows=[buttons])


def standings(
    tournament: Tournament, translations: Translations, *, player_id: int, page: int | None
) -> Message:
    """One page of the picture, with links to the asker's own matches."""
    _, lines = translations.gettext, [*_heading(tournament, translations)]
    if not tournament.pairings:
        lines.append(tournament.place.link_to(tournament.message_id))
        join = Button(_("Join"), actions.JoinTournament(tournament.id), Colour.GREEN)
        return Message("\n".join(lines), rows=[[] if tournament.is_over else [join]])
    number = tournament.number_of(player_id)
    own = [] if number is None else tournament.pairings_of(number)
    if threads := [f"<#{it.thread_id}>" for it in own if it.state is PairingState.PLAYING]:
        lines.append(_("You are playing in: {threads}").format(threads=" ".join(threads)))
    lines += map(small, _tie_lines(tournament, translations))
    upload, at, count = picture_of(tournament, translations, page)
    arrows = [
        Button("◀", actions.StandingsPage(tournament.id, at), is_enabled=at > 0),
        Button("▶", actions.StandingsPage(tournament.id, at + 2), is_enabled=at + 1 < count),
    ]
    buttons = [Button(_("Export as CSV"), actions.ExportTournament(tournament.id))]
    if number is not None and not (tournament.is_over or tournament.entrants[number].has_withdrawn):
        buttons.append(Button(_("Withdraw"), actions.LeaveTournament(tournament.id), Colour.RED))
    rows: list[Row] = [arrows if count > 1 else [], buttons]
    return Message("\n".join(lines), uploads=[upload], rows=rows)


def thread_name(tournament: Tournament, pairing: Pairing) -> str:
    """The title of a match's thread. No other's is the same, so it can be found after a kill."""
    translations, number = language_of(tournament), f" #{tournament.id}"
    parts = [
        translations.gettext("Round {number}").format(number=pairing.round),
        versus(names_in(tournament, pairing, translations)),
        isolated(tournament.name),
    ]
    return shortened(" · ".join(parts), MAX_LABEL - len(number)) + number


def language_of(tournament: Tournament) -> Translations:
    """The language of a tournament's public messages."""
    return public_translations(tournament.place, tournament.settings)


def title_of(tournament: Tournament) -> str:
    """An edition's name and date, ready to print."""
    return bold(dated_name(tournament))


def start_in_words(unix_time: int) -> str:
    """A start as each reader's own date and hour, and how far off it is."""
    return f"<t:{unix_time}:F> ({countdown(unix_time)})"


def standings_button(tournament: Tournament, translations: Translations) -> Button:
    """The button that shows a tournament's picture in private."""
    return Button(translations.gettext("Standings"), actions.StandingsPage(tournament.id, 0))


def _heading(tournament: Tournament, translations: Translations) -> Iterator[str]:
    _, repeat = translations.gettext, tournament.repeat
    title = f"🏆 {title_of(tournament)} · {_(FORMATS[tournament.format])}"
    yield f"{title} · {_(REPEATS[repeat.every])}" if repeat and not repeat.is_paused else title
    yield small(terms_line(tournament.terms, translations))
    if not tournament.is_over:
        yield small(_length(tournament, translations))
    yield status_line(tournament, translations)


def check_in_notice(tournament: Tournament, translations: Translations) -> list[str]:
    """A sentence for the entrants, if they have yet to be asked whether they are here."""
    if not (tournament.has_check_in and tournament.stage is Stage.OPEN):
        return []
    return [
        translations.gettext(
            "At its start I ask who is here, and only those who answer then will play."
        )
    ]


def status_line(tournament: Tournament, translations: Translations) -> str:
    """How far a tournament has got, in a sentence."""
    _, starts = translations.gettext, tournament.starts
    if tournament.is_over:
        return _ending(tournament, translations)
    if tournament.stage is Stage.RUNNING:
        progress = _("Round {number} of {count} is being played.")
        going_on = (it.round for it in tournament.pairings if not it.is_over)
        number = min(tournament.announced_round, max(going_on, default=tournament.announced_round))
        return progress.format(number=max(number, 1), count=tournament.rounds)
    if tournament.stage is Stage.CHECK_IN:
        present = len(tournament.field)
        return _("It is about to start. Present so far: {count}.").format(count=present)
    if starts:
        return _("It starts {when}.").format(when=start_in_words(starts))
    return _("It starts when an organiser says so.")


def _length(tournament: Tournament, translations: Translations) -> str:
    """Its rounds, and how long they take. While few have entered, this is for a usual field."""
    count = len(tournament.entrants)
    if tournament.stage is Stage.OPEN:
        count = max(count, min(tournament.cap, _USUAL_FIELD))
    is_running = tournament.stage is Stage.RUNNING
    rounds = tournament.rounds if is_running else tournament.rounds_for(count)
    _, is_supposed = translations.gettext, count > len(tournament.entrants)
    size = (
        _("Rounds, if {count} enter: {rounds}.")
        if is_supposed
        else _("Rounds with {count} players: {rounds}.")
    ).format(count=count, rounds=rounds)
    in_a_row = max(tournament.matches_in_a_row(count), 1)
    return f"{size} {match_duration(tournament.terms, translations, in_a_row=in_a_row)}"


def _ending(tournament: Tournament, translations: Translations) -> str:
    _ = translations.gettext
    if tournament.stage is Stage.CANCELLED:
        if tournament.trouble is Trouble.NO_CHANNEL:
            return _("It is cancelled, because its channel was deleted.")
        if tournament.had_too_few:
            return _("It is cancelled, with too few players.")
        return _("It is cancelled by an organiser.")
    winner = next((n for n, it in enumerate(tournament.entrants) if it.is_champion), None)
    if winner is None:
        return _("It is over, and nobody was left to win it.")
    name = bold(entrant_names(tournament, translations)[winner])
    sentences = [_("The winner is {name}.").format(name=name)]
    if any(winner in group for group in tied_by_all_but_seeding(tournament)):
        sentences.append(_("The top places were level on every tie-break, so seeding decided."))
    if tournament.latest_round < (tournament.rounds or 0):
        sentences.append(_("Too few players were left for the last rounds."))
    return " ".join(sentences)


def _tie_lines(tournament: Tournament, translations: Translations) -> Iterator[str]:
    _, names = translations.gettext, entrant_names(tournament, translations)
    if tournament.format is Format.LEAGUE:
        yield _(
            "Ties go by the results between those tied, then the points of those beaten, "
            "then seeding."
        )
    elif tournament.format is Format.SWISS:
        yield _("Ties go by the opponents' points, then the points of those beaten, then seeding.")
    for group in tied_by_all_but_seeding(tournament)[:_MOST_TIES]:
        tied = _listed([bold(names[number]) for number in group], _MOST_IN_A_TIE)
        yield _("In order of seeding: {names}").format(names=tied)


def _listed(names: list[str], most: int) -> str:
    more = [f"+{len(names) - most}"] if len(names) > most else []
    return ", ".join([*names[:most], *more])
