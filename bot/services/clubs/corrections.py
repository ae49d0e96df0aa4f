"""Deciding, correcting and voiding results. Each is one transaction, and is tried out first."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.models.clubs.correction import (
    Consequences,
    Correction,
    Decision,
    RatingMove,
    Removal,
    Voiding,
)
from bot.models.clubs.moderation import Act
from bot.models.clubs.standings import Skill
from bot.models.clubs.tournament import Pairing, Stage, Tournament
from bot.models.errors import Refusal
from bot.models.games.match import Score, Verdict
from bot.models.games.stored_game import Ending, StoredGame
from bot.models.player import Player
from bot.models.refusals.games import GameRefusal
from bot.models.refusals.moderation import ModerationRefusal
from bot.models.refusals.tournaments import TournamentRefusal
from bot.services.clubs.tournaments import progress, saving
from bot.services.clubs.tournaments.deciding import (
    check_decision,
    check_no_gain,
    check_open_to_correction,
    decided,
    pairing_meant,
    verdict_for,
)
from bot.services.clubs.tournaments.entries import require_unfinished
from bot.services.games.changes import changing_games
from bot.services.games.moderators_log import record_act
from bot.services.games.progress import aborted, redrawn
from bot.services.games.result_posts import owe_award_line, owe_retelling
from bot.services.games.results import count_again, take_back_result
from bot.services.games.transaction import GameTransaction, game_transaction
from bot.services.services import Services
from bot.storage.clubs import ratings, tournaments
from bot.storage.games import games, matches
from engine.rules import Rules


class _OnlyTried(Exception):
    """Rolls back a correction that was made only to see what it would change."""


async def try_out(
    services: Services, server_id: int, correction: Correction, by: Player
) -> Consequences:
    """What a correction would change. Raises Refusal if it may not be made."""
    with suppress(_OnlyTried):
        async with game_transaction(services) as change:
            found = await _Corrector(change, server_id, by).make(correction)
            raise _OnlyTried
    return found


async def carry_out(
    services: Services, server_id: int, correction: Correction, by: Player, shown: Consequences
) -> bool:
    """Make a correction. Returns False, and changes nothing, if it would not do what was shown."""
    with suppress(_OnlyTried):
        async with changing_games(services) as change:
            if await _Corrector(change, server_id, by).make(correction) != shown:
                raise _OnlyTried
        return True
    return False


def _games_agreeing(verdict: Verdict, played: Pairing, last: StoredGame) -> int:
    """How many of a match's games, from its first, come to this result. Only those count."""
    if verdict is (played.verdict if played.is_over else _verdict_of(last.match.score)):
        return last.game_in_match
    # A withdrawal or a loss on time ends a match whoever leads it.
    is_cut_short = last.outcome and last.outcome.ending is not Ending.PLAYED
    agrees_before = is_cut_short and verdict is _verdict_of(last.score_before)
    return last.game_in_match - 1 if agrees_before else 0


def _verdict_of(score: Score) -> Verdict:
    """The result that the games of an unfinished match come to."""
    white, black = score
    return Verdict.DRAW if white == black else Verdict.WHITE if white > black else Verdict.BLACK


class _Corrector:
    """Makes one correction, and keeps a list of what it changes."""

    def __init__(self, change: GameTransaction, server_id: int, by: Player) -> None:
        self._change, self._tx, self._server_id, self._by = change, change.tx, server_id, by
        self._found = Consequences()
        self._ratings_before: dict[tuple[Player, Rules], int] = {}
        self._match_ids: set[int] = set()  # What has been posted of these is outdated.

    async def make(self, correction: Correction) -> Consequences:
        match correction:
            case Decision():
                await self._decide(correction)
            case Voiding():
                await self._void(correction)
            case Removal():
                await self._remove(correction)
        for match_id in self._match_ids:
            await owe_retelling(self._tx, match_id, but_for=self._found.stopped)
        for (player, rules), before in self._ratings_before.items():
            if (after := await self._rating_of(player, rules)) != before:
                self._found.ratings.append(RatingMove(player, before, after))
        return self._found

    async def _decide(self, decision: Decision) -> None:
        old = await self._correctable(decision.tournament_id)
        pairing = pairing_meant(old, decision)
        verdict = verdict_for(old, pairing, decision)
        check_decision(old, pairing, verdict, self._by)
        last, tournament = await self._last_game(pairing), old
        played = progress.as_played(old, pairing, last if last and last.outcome else None)
        is_as_played = played.is_over and played.verdict is verdict
        if last:
            counted = _games_agreeing(verdict, played, last)
            await self._settle(last, None if is_as_played else verdict, counted=counted)
        else:
            await owe_award_line(self._tx, old, pairing)
        new = replace(played if is_as_played else decided(pairing, verdict), reason=decision.reason)
        if new.winner in progress.no_shows(pairing, last) and new.winner is not None:
            is_gone = not old.entrants[new.winner].player.is_person
            tournament = old.with_entrant(new.winner, has_withdrawn=is_gone)
        elif is_as_played and not old.is_slow_league:
            for number in progress.no_shows(pairing, last):
                tournament = tournament.with_entrant(number, has_withdrawn=True)
        for number in (each for each in pairing.entrants if each is not None):
            was_out, entrant = old.entrants[number].has_withdrawn, tournament.entrants[number]
            if was_out and not entrant.has_withdrawn:
                self._found.back_in.append(entrant.player)
            elif entrant.has_withdrawn and (number == new.winner or not was_out):
                self._found.withdrawn.append(entrant.player)
        await self._record(
            Act.DECIDE_MATCH,
            between=old.players_of(pairing),
            verdict=verdict,
            subject=old.id,
            reason=decision.reason,
        )
        await self._change_pairing(old, tournament, new)

    async def _void(self, voiding: Voiding) -> None:
        stored = self._found.game = await games.get(self._tx, voiding.stored_id)
        if stored is None or stored.match.place.server_id != self._server_id or not stored.outcome:
            raise Refusal(GameRefusal.NO_SUCH_GAME)
        match = stored.match
        if (stored.changes_ratings or match.tournament_id) and match.side_of(self._by.id):
            raise Refusal(ModerationRefusal.OWN_RATED_GAME)
        if not stored.result or (stored.outcome.is_voided and not stored.outcome.is_overruled):
            raise Refusal(ModerationRefusal.NOTHING_TO_VOID)
        if stored.outcome.is_overruled:  # It counts for nothing now, and must not count again.
            await games.set_voided(self._tx, stored.id, is_voided=True, is_overruled=False)
        else:
            await self._take_back(stored, is_overruled=False)
        self._match_ids.add(match.id)
        verdict = Verdict(stored.result.winner or Verdict.DRAW)
        await self._record(
            Act.VOID,
            between=match.players,
            verdict=verdict,
            subject=stored.id,
            reason=voiding.reason,
        )
        await self._take_out_of_match(stored)
        if match.tournament_id:
            await self._count_match_again(match.tournament_id, match.id)

    async def _take_out_of_match(self, voided: StoredGame) -> None:
        """Take a game's points off its match's score. One that is not over plays on for them."""
        await matches.take_points_back(self._tx, voided)
        for last in await games.last_of_matches(self._tx, [voided.match.id]):
            if not (last.outcome or last.is_refused):
                await self._change.save(last, redrawn(last, self._change.now))

    async def _count_match_again(self, tournament_id: int, match_id: int) -> None:
        """Correct a finished match's score, or have it played again if it has lost its winner.

        An organiser's verdict stands, but the games that are left may now agree with it or not.
        """
        old = await tournaments.get(self._tx, tournament_id)
        if old is None:
            return
        for pairing in old.pairings:
            if pairing.match_id != match_id:
                continue
            last = await self._last_game(pairing)
            if last and not last.outcome:
                return
            if last and (verdict := last.match.verdict):
                counted = _games_agreeing(verdict, progress.as_played(old, pairing, last), last)
                await self._settle(last, verdict, counted=counted)
                return
            stands = last and last.match.winner
            new = progress.as_played(old, pairing, last) if stands else progress.replayed(pairing)
            if old.stage is Stage.CANCELLED:  # Only its standings change.
                self._found.tournament = await saving.save(self._change, old, old.with_pairing(new))
            else:
                check_open_to_correction(old, self._change.now.unix_time)
                await self._change_pairing(old, old, new)

    async def _remove(self, removal: Removal) -> None:
        old = await require_unfinished(self._tx, removal.tournament_id)
        number = old.number_of(removal.player_id)
        if (
            old.place.server_id != self._server_id
            or number is None
            or old.entrants[number].has_withdrawn
        ):
            raise Refusal(TournamentRefusal.NOT_ENTERED)
        if old.stage is Stage.RUNNING and old.can_still_gain(self._by.id):
            raise Refusal(TournamentRefusal.OWN_TOURNAMENT)
        for pairing in old.pairings_of(number):
            if (last := await self._last_game(pairing)) and not last.outcome:
                await self._note_ratings(last)
                self._found.stopped.append(last.id)
        await self._record(Act.WITHDRAW_PLAYER, member_id=removal.player_id, subject=old.id)
        self._found.tournament = await saving.withdraw(self._change, old, number)

    async def _change_pairing(self, old: Tournament, tournament: Tournament, new: Pairing) -> None:
        """Store a pairing's new state, in place of all that rested on the old one."""
        before = old.pairing_like(new)
        is_same_winner = before.is_over and new.is_over and before.winner == new.winner
        dropped = [] if is_same_winner else progress.resting_on(old, new)
        for later in dropped:
            if last := await self._last_game(later):
                if not last.is_unplayed:
                    raise Refusal(TournamentRefusal.LATER_PLAY_DEPENDS)
                await self._settle(last, None, counted=0)
            elif later.is_over:
                await owe_award_line(self._tx, old, later)
        after = progress.corrected(tournament, new, dropped)
        check_no_gain(old, after, self._by)
        self._found.tournament = await saving.save(self._change, old, after)
        self._found.pairing = new if new.is_over else after.pairing_like(new)
        self._found.champions = old.champion, after.champion
        self._found.dropped = [each for each in dropped if None not in each.entrants]

    async def _correctable(self, tournament_id: int) -> Tournament:
        tournament = await tournaments.get(self._tx, tournament_id)
        if tournament is None or tournament.place.server_id != self._server_id:
            raise Refusal(TournamentRefusal.NO_TOURNAMENT)
        check_open_to_correction(tournament, self._change.now.unix_time)
        return tournament

    async def _last_game(self, pairing: Pairing) -> StoredGame | None:
        return next(iter(await games.last_of_matches(self._tx, [pairing.match_id or 0])), None)

    async def _stop(self, stored: StoredGame) -> None:
        if not stored.outcome:
            await self._change.save(stored, aborted(stored, None, self._change.now))
            self._found.stopped.append(stored.id)

    async def _settle(self, last: StoredGame, verdict: Verdict | None, *, counted: int) -> None:
        """End a match with this verdict, and let only its first `counted` games count.

        A game that a moderator voided stays void.
        """
        await self._stop(last)
        await matches.set_verdict(self._tx, last.match.id, verdict)
        self._match_ids.add(last.match.id)
        for stored in await games.finished_of_match(self._tx, last.match.id):
            assert stored.outcome is not None
            counts = stored.game_in_match <= counted
            if counts and stored.outcome.is_overruled:
                await self._note_ratings(stored)
                await count_again(self._tx, stored)
                self._found.counted_again.append(stored.id)
            elif not counts and stored.result and not stored.outcome.is_voided:
                await self._take_back(stored, is_overruled=True)

    async def _take_back(self, stored: StoredGame, *, is_overruled: bool) -> None:
        await self._note_ratings(stored)
        await take_back_result(self._tx, stored, is_overruled=is_overruled)
        self._found.voided.append(stored.id)

    async def _note_ratings(self, stored: StoredGame) -> None:
        rules = stored.match.terms.rules
        for player in stored.match.players:
            plain = Player(player.id, player.name, username=player.username)
            if (plain, rules) not in self._ratings_before:
                self._ratings_before[plain, rules] = await self._rating_of(player, rules)

    async def _rating_of(self, player: Player, rules: Rules) -> int:
        skills = await ratings.skills_of(self._tx, player.id, self._server_id)
        return skills.get(rules, Skill()).rating

    async def _record(self, act: Act, **details: Any) -> None:  # noqa: ANN401
        await record_act(self._change, self._server_id, self._by, act, **details)
