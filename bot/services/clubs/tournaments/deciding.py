"""Which result an organiser means, and whether they may change it. Each check raises Refusal."""

from dataclasses import replace

from bot.models.clubs.correction import Decision
from bot.models.clubs.tournament import (
    DAYS_TO_CORRECT,
    Format,
    Pairing,
    PairingState,
    Stage,
    Tournament,
)
from bot.models.errors import Refusal
from bot.models.games.match import Verdict
from bot.models.player import Player
from bot.models.refusals.moderation import ModerationRefusal
from bot.models.refusals.tournaments import TournamentRefusal
from bot.models.terms import DAY


def is_open_to_correction(tournament: Tournament, unix_time: int) -> bool:
    """True while it is being played, and for some days after it has finished."""
    is_recent = unix_time <= (tournament.ended or 0) + DAYS_TO_CORRECT * DAY
    return tournament.stage is Stage.RUNNING or (tournament.stage is Stage.FINISHED and is_recent)


def check_open_to_correction(tournament: Tournament, unix_time: int) -> None:
    """Refuse a tournament that has not started, was cancelled, or ended too long ago."""
    if tournament.is_yet_to_start:
        raise Refusal(TournamentRefusal.NOT_STARTED)
    if tournament.stage is Stage.CANCELLED:
        raise Refusal(TournamentRefusal.TOURNAMENT_OVER)
    if not is_open_to_correction(tournament, unix_time):
        raise Refusal(TournamentRefusal.TOO_LATE_TO_CORRECT, count=DAYS_TO_CORRECT)


def pairing_meant(tournament: Tournament, decision: Decision) -> Pairing:
    """The named player's match: this thread's, or one in progress, or their next, or their last."""
    number = tournament.number_of(decision.player_id)
    if number is None:
        raise Refusal(TournamentRefusal.NOT_ENTERED)
    found = [each for each in tournament.pairings_of(number) if None not in each.entrants]
    if decision.opponent_id:
        named = tournament.number_of(decision.opponent_id)
        # Somebody who is not among the entrants may be one who was erased.
        erased = [at for at, it in enumerate(tournament.entrants) if not it.player.is_person]
        found = [
            it for it in found if it.opponent_of(number) in (erased if named is None else [named])
        ]
    found = [each for each in found if each.thread_id == decision.channel_id] or found
    playing = [each for each in found if each.state is PairingState.PLAYING]
    finished = found if tournament.format is Format.LEAGUE else found[-1:]
    found = playing or [each for each in found if not each.is_over] or finished
    if len(found) != 1:
        raise Refusal(
            TournamentRefusal.WHICH_MATCH if found else TournamentRefusal.NO_MATCH_TO_DECIDE
        )
    return found[0]


def verdict_for(tournament: Tournament, pairing: Pairing, decision: Decision) -> Verdict:
    """A decision's verdict, by the pairing's own colours."""
    is_black = tournament.number_of(decision.player_id) == pairing.entrants[1]
    return Verdict.BLACK if decision.verdict.winner and is_black else decision.verdict


def check_decision(tournament: Tournament, pairing: Pairing, verdict: Verdict, by: Player) -> None:
    """Refuse a verdict that changes nothing, does not fit the format, or could serve its giver."""
    if any(player.id == by.id for player in tournament.players_of(pairing)):
        raise Refusal(ModerationRefusal.OWN_RATED_GAME)
    if pairing.is_over and pairing.verdict is verdict:
        raise Refusal(TournamentRefusal.RESULT_STANDS)
    if tournament.format is Format.KNOCKOUT and verdict is Verdict.DRAW:
        raise Refusal(TournamentRefusal.NO_DRAW_IN_KNOCKOUT)
    winner = decided(pairing, verdict).winner
    leaves_gap = verdict is Verdict.FORFEIT or (
        winner is not None and not tournament.entrants[winner].can_play
    )
    if leaves_gap and tournament.can_still_gain(by.id):
        raise Refusal(TournamentRefusal.OWN_TOURNAMENT)


def check_no_gain(old: Tournament, new: Tournament, by: Player) -> None:
    """Refuse a correction that undoes one of its maker's own results, or makes them champion."""
    if (own := old.number_of(by.id)) is None:
        return
    losses = [each for each in old.pairings_of(own) if each.is_over and each.winner != own]
    is_crowned = new.entrants[own].is_champion and not old.entrants[own].is_champion
    if is_crowned or any(each not in new.pairings for each in losses):
        raise Refusal(TournamentRefusal.OWN_TOURNAMENT)


def decided(pairing: Pairing, verdict: Verdict) -> Pairing:
    """A pairing with an organiser's result."""
    return replace(
        pairing,
        state=PairingState.WALKOVER if verdict is Verdict.FORFEIT else PairingState.DECIDED,
        winner=pairing.entrants[verdict.winner.seat] if verdict.winner else None,
        score=(0, 0),
    )
