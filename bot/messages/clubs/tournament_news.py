"""What a tournament's channel is told, and whom that pings."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.messages import actions
from bot.messages.clubs.tournament import (
    check_in_notice,
    language_of,
    standings_button,
    start_in_words,
    status_line,
    title_of,
)
from bot.messages.clubs.tournament_pictures import picture_of
from bot.messages.markdown import bold, countdown, escaped, mention
from bot.messages.message import Button, Colour, Message
from bot.models.clubs import announcement as kinds
from bot.models.clubs.announcement import MOST_PINGED, TournamentNews
from bot.models.clubs.repeat import MOST_UNENTERED
from bot.models.clubs.tournament import CHECK_IN_SECONDS, Format, Stage, Tournament, Trouble
from bot.models.player import Player
from bot.models.terms import HOUR
from bot.text.errors import PERMISSIONS
from bot.text.games.results import result_sentence
from bot.text.names import names_in

_ENDING_IS_NEWS_FOR = HOUR


def announcement(
    news: TournamentNews,
    tournament: Tournament,
    *,
    unix_time: int,
    blocker_ids: Collection[int],
    missing: Collection[str] = tuple(PERMISSIONS),
) -> Message | None:
    """What the channel is told, or None if that is no longer so.

    `blocker_ids` are the entrants who have blocked the organiser, and `missing` the permissions
    that the bot lacks in the channel.
    """
    teller = _Teller(tournament, unix_time, blocker_ids)
    match news:
        case kinds.EntriesOpened():
            return teller.entries_opened()
        case kinds.StartCall():
            return teller.start(news)
        case kinds.CheckInOpened():
            return teller.check_in(news)
        case kinds.RoundsBegun():
            return teller.rounds_begun(news)
        case kinds.PairingDecided():
            return teller.decision(news)
        case kinds.TroubleFound():
            return teller.trouble(news.trouble, missing)
        case kinds.DateSkipped():
            return teller.date_skipped(news.date)
        case kinds.TournamentReopened():
            return teller.reopened()
    assert isinstance(news, kinds.TournamentEnded)
    return teller.ending(news)


class _Teller:
    """Words one tournament's news, as things stand at one moment."""

    def __init__(self, tournament: Tournament, now: int, blocker_ids: Collection[int]) -> None:
        self._tournament, self._now, self._blocker_ids = tournament, now, blocker_ids
        self._translations = language_of(tournament)

    def entries_opened(self) -> Message | None:
        _, tournament = self._translations.gettext, self._tournament
        if not self._is_open_until(tournament.starts):
            return None
        return self._told(f"{_('Entries are open.')} {status_line(tournament, self._translations)}")

    def start(self, news: kinds.StartCall) -> Message | None:
        _, tournament = self._translations.gettext, self._tournament
        if news.starts != (tournament.starts or 0) or not self._is_open_until(news.starts):
            return None
        sentences = [
            status_line(tournament, self._translations),
            *check_in_notice(tournament, self._translations),
        ]
        if isinstance(news, kinds.StartMissed):
            sentences.insert(0, _("I could not start it on time, and the entries are kept."))
        elif isinstance(news, kinds.StartMoved):
            sentences.insert(0, _("It has a new start, and the entries are kept."))
        # A block keeps nobody from the one call that they need in order to play.
        is_near = bool(news.starts) and tournament.called_for == news.starts
        is_needed = is_near and not isinstance(news, kinds.StartMovedAgain)
        called = self._entrants(news, obeys_blocks=not is_needed)
        if not (news.starts or news.first_entrant):
            called.append(tournament.organiser)
        leave = Button(_("Leave"), actions.LeaveTournament(tournament.id))
        join = Button(_("Join"), actions.JoinTournament(tournament.id), Colour.GREEN)
        return self._call(
            news, replace(self._told(" ".join(sentences)), rows=[[join, leave]]), called
        )

    def check_in(self, news: kinds.CheckInOpened) -> Message | None:
        _, tournament = self._translations.gettext, self._tournament
        ends = (tournament.starts or 0) + CHECK_IN_SECONDS
        if tournament.stage is not Stage.CHECK_IN or ends <= self._now:
            return None
        question = _("Who is here? It starts {when}, with those who have pressed the button.")
        here = Button(_("I'm here"), actions.JoinTournament(tournament.id), Colour.GREEN)
        message = replace(self._told(question.format(when=countdown(ends))), rows=[[here]])
        return self._call(news, message, self._entrants(news, obeys_blocks=False))

    def rounds_begun(self, news: kinds.RoundsBegun) -> Message:
        _, tournament = self._translations.gettext, self._tournament
        one, several = _("Round {last} has begun."), _("Rounds {first} to {last} have begun.")
        line = (one if news.first == news.last else several).format(
            first=news.first, last=news.last
        )
        line += " " + _("Each match is called to its own thread.")
        if news.first == 1 and tournament.format is Format.SWISS:
            size = _("Players: {count}. Rounds: {rounds}.")
            line += " " + size.format(count=len(tournament.entrants), rounds=tournament.rounds)
        return self._with_picture(line)

    def decision(self, news: kinds.PairingDecided) -> Message | None:
        _, tournament, key = self._translations.gettext, self._tournament, (news.round, news.number)
        pairing = next((it for it in tournament.pairings if (it.round, it.number) == key), None)
        if not (pairing and pairing.is_over):
            return None
        names = [*map(bold, names_in(tournament, pairing, self._translations))]
        decided = _("An organiser has decided the match of {white} and {black}.")
        decided = decided.format(white=names[0], black=names[1])
        result = result_sentence(pairing.verdict, names, self._translations)
        reason = f"\n> {escaped(pairing.reason)}" if pairing.reason else ""
        return self._told(f"{decided} {result}{reason}")

    def trouble(self, trouble: Trouble, missing: Collection[str]) -> Message:
        _, organiser = self._translations.gettext, self._tournament.organiser
        if trouble is Trouble.NO_CHANNEL:
            line = _(
                "Its channel was deleted, so it is cancelled. /tournament standings has its "
                "results."
            )
        elif trouble is Trouble.TOO_MANY_THREADS:
            line = _(
                "This server has as many active threads as Discord allows. Archive some, and the "
                "waiting matches start by themselves."
            )
        elif self._tournament.stage is not Stage.RUNNING:
            line = _(
                "It cannot start until I have these permissions in its channel: {names}. If that "
                "takes until an hour after its time, it is put off."
            )
        else:
            line = _(
                "Matches are waiting, with their clocks stopped, until I have these permissions in "
                "the tournament's channel: {names}."
            )
        line = line.format(names=", ".join(_(PERMISSIONS[name]) for name in missing))
        return _pinging(self._told(line), [organiser] if organiser.is_person else [])

    def date_skipped(self, date: int) -> Message:
        line = self._translations.gettext(
            "This edition is not over, so the one of {when} is skipped."
        )
        return self._told(line.format(when=start_in_words(date)))

    def reopened(self) -> Message | None:
        line = self._translations.gettext(
            "A result no longer stands, so it goes on, and has no winner yet."
        )
        return None if self._tournament.is_over else self._with_picture(line)

    def ending(self, news: kinds.TournamentEnded) -> Message | None:
        _, tournament = self._translations.gettext, self._tournament
        if tournament.repeat and tournament.repeat.is_paused:
            paused = _("Nobody entered the last {count}, so it is paused. A manager can resume it.")
            resume = Button(_("Resume it"), actions.ResumeRepeating(tournament.id))
            return replace(self._told(paused.format(count=MOST_UNENTERED)), rows=[[resume]])
        if not tournament.is_over:
            return None
        line = status_line(tournament, self._translations)
        if tournament.stage is Stage.CANCELLED:
            called = self._entrants(news, obeys_blocks=True)
        else:
            called = [tournament.champion] if tournament.champion else []
        # After downtime it is still told, but pings only if people may yet come for its start.
        is_stale = self._now > max(
            (tournament.ended or 0) + _ENDING_IS_NEWS_FOR, tournament.starts or 0
        )
        message = self._told(line) if news.first_entrant else self._with_picture(line)
        return self._call(news, message, [] if is_stale else called)

    def _is_open_until(self, starts: int | None) -> bool:
        return self._tournament.stage is Stage.OPEN and not (starts and starts <= self._now)

    def _entrants(self, news: kinds.Call, *, obeys_blocks: bool) -> list[Player]:
        part = self._tournament.entrants[news.first_entrant :][:MOST_PINGED]
        left_out = self._blocker_ids if obeys_blocks else ()
        return [it.player for it in part if not (it.has_withdrawn or it.player.id in left_out)]

    def _told(self, line: str) -> Message:
        return Message(f"🏆 {title_of(self._tournament)}: {line}")

    def _with_picture(self, line: str) -> Message:
        tournament, translations = self._tournament, self._translations
        if not tournament.pairings:
            return self._told(line)
        return replace(
            self._told(line),
            uploads=[picture_of(tournament, translations, None).upload],
            rows=[[standings_button(tournament, translations)]],
        )

    def _call(self, news: kinds.Call, message: Message, players: list[Player]) -> Message | None:
        called = [player for player in players if player.is_person and player.takes_pings]
        if not news.first_entrant:
            return _pinging(message, called)
        # A retry knows a message by its first line, so the second part's is its own.
        return (
            _pinging(replace(message, content=f"{message.content} (2)"), called) if called else None
        )


def _pinging(message: Message, players: Iterable[Player]) -> Message:
    pings = [*dict.fromkeys(player.id for player in players)]
    mentions = " ".join(map(mention, pings))
    return replace(message, content=f"{message.content}\n{mentions}".rstrip(), pings=pings)
