"""The pure rules of tournaments, at every size, with draws, forfeits and withdrawals."""

import itertools
import random
from collections import Counter
from dataclasses import replace
from datetime import datetime
from math import ceil, log2

import pytest

from bot.messages.clubs.tournament import standings, tournament_message
from bot.messages.clubs.tournament_news import announcement
from bot.models.clubs.announcement import MOST_PINGED, StartIsNear, TournamentEnded
from bot.models.clubs.repeat import Every, Repeat
from bot.models.clubs.tournament import Entrant, Format, PairingState, Stage, Tournament
from bot.models.clubs.tournament_ranking import ranking
from bot.models.place import Place
from bot.models.player import Player
from bot.models.server import Settings
from bot.models.terms import Pace, Terms
from bot.services.clubs.tournaments import progress, repeating
from bot.text.translations import ENGLISH


def begun(kind, count, **options):
    tournament = Tournament(
        place=Place(1, 2),
        settings=Settings(),
        name="Cup",
        format=kind,
        terms=Terms(pace=options.pop("pace", Pace.ONE_DAY)),
        organiser=Player(1),
        cap=count,
        entrants=tuple(Entrant(Player(100 + n, f"P{n}")) for n in range(count)),
        **options,
    )
    return progress.advanced(progress.started(tournament, Counter()))


def played_out(tournament, winner_of, withdrawals=lambda step: ()):
    """Play a batch of matches at a time, and check on the way that nobody has too many."""
    for step in itertools.count():
        for number in withdrawals(step):
            if not tournament.is_over:
                tournament = progress.advanced(progress.withdrawn(tournament, number))
        if tournament.is_over:
            return tournament
        ready = progress.ready_to_start(tournament)
        assert ready, "it is stuck"
        matches_of = Counter(number for pairing in ready for number in pairing.entrants)
        assert max(matches_of.values()) <= (3 if tournament.is_slow_league else 1)
        assert not any(tournament.entrants[number].has_withdrawn for number in matches_of)
        over = {it: replace(it, state=PairingState.PLAYED, winner=winner_of(it)) for it in ready}
        pairings = tuple(over.get(each, each) for each in tournament.pairings)
        tournament = progress.advanced(replace(tournament, pairings=pairings))
    return None


def check(tournament):
    assert tournament.stage is Stage.FINISHED
    met = Counter(frozenset(it.entrants) for it in tournament.pairings if None not in it.entrants)
    in_round = Counter((it.round, n) for it in tournament.pairings for n in it.entrants)
    assert all(count == 1 for (_, number), count in in_round.items() if number is not None)
    left = sum(not each.has_withdrawn for each in tournament.entrants)
    assert tournament.latest_round == tournament.rounds or left < 2
    if tournament.format is not Format.SWISS or left == len(tournament.entrants):
        assert max(met.values(), default=1) == 1
    if tournament.format is Format.SWISS and left == len(tournament.entrants):
        byes = Counter(it.winner for it in tournament.pairings if it.state is PairingState.BYE)
        assert max(byes.values(), default=1) == 1
    assert sum(each.is_champion for each in tournament.entrants) <= 1
    return met


def sizes(kind):
    return range(2, kind.most_entrants + 1)


@pytest.mark.slow
@pytest.mark.parametrize("kind", Format)
def test_every_size_plays_all_its_rounds_and_has_a_winner(kind):
    for count in sizes(kind):
        rng = random.Random(count)
        draws = [] if kind is Format.KNOCKOUT else [None]
        done = played_out(begun(kind, count), lambda it: rng.choice([*it.entrants * 4, *draws]))  # noqa: B023
        met, rounds = check(done), ceil(log2(count))
        wanted = {"knockout": count - 1, "league": count * (count - 1) // 2}
        assert len(met) == wanted.get(kind, count // 2 * rounds)
        assert done.champion


@pytest.mark.slow
@pytest.mark.parametrize("kind", Format)
def test_every_size_ends_whoever_withdraws(kind):
    for count in sizes(kind):
        rng = random.Random(count)
        share = rng.choice([0.05, 0.3, 0.6])

        def withdrawals(_step, count=count, rng=rng, share=share):
            return rng.sample(range(count), min(int(share * count), 6))

        check(played_out(begun(kind, count), lambda it: min(it.entrants), withdrawals))


@pytest.mark.slow
@pytest.mark.parametrize("kind", Format)
@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_every_pattern_of_withdrawal_from_a_small_one_ends(kind, count):
    start = begun(kind, count, pace=Pace.LIVE)
    for leaves_at in itertools.product([0, 1, 2, None], repeat=count):

        def withdrawals(step, leaves_at=leaves_at):
            return [number for number, at in enumerate(leaves_at) if at == step]

        check(played_out(start, lambda it: max(it.entrants), withdrawals))


def test_the_best_seeds_get_the_byes_and_meet_last():
    done = played_out(begun(Format.KNOCKOUT, 13), lambda it: min(it.entrants))
    assert {it.winner for it in done.pairings if it.state is PairingState.BYE} == {0, 1, 2}
    assert [set(it.entrants) for it in done.pairings[-3:]] == [{0, 3}, {1, 2}, {0, 1}]


def test_swiss_pairs_top_half_with_bottom_half_and_gives_the_last_seed_the_bye():
    pairs = [it.entrants for it in begun(Format.SWISS, 9).pairings]
    assert pairs == [(0, 4), (1, 5), (2, 6), (3, 7), (8, None)]


def test_a_swiss_has_no_more_rounds_than_opponents():
    assert len(check(played_out(begun(Format.SWISS, 4, rounds=9), lambda it: None))) == 6


def test_a_leagues_tie_goes_to_whoever_won_their_match():
    winners = {(0, 1): 1, (0, 2): 0, (0, 3): 0, (1, 2): 1, (1, 3): 3, (2, 3): 2}
    done = played_out(begun(Format.LEAGUE, 4), lambda it: winners[tuple(sorted(it.entrants))])
    assert [each.entrant for each in ranking(done)] == [1, 0, 2, 3]


@pytest.mark.slow
@pytest.mark.parametrize("kind", Format)
def test_the_largest_is_drawn_from_its_start_to_its_end(kind):
    start = begun(kind, kind.most_entrants - 1)
    for tournament in (start, played_out(start, lambda it: min(it.entrants))):
        assert "P0" in tournament_message(tournament).uploads[0].alt
        last_page = standings(tournament, ENGLISH, player_id=100, page=99)
        assert [button.is_enabled for button in last_page.rows[0]] == [True, False]


def test_the_first_bracket_that_is_shown_has_its_byes():
    entered = replace(begun(Format.KNOCKOUT, 3), stage=Stage.OPEN, pairings=())
    first = progress.started(entered, Counter())
    assert [each.state for each in first.pairings] == [PairingState.BYE, PairingState.WAITING]


@pytest.mark.slow
@pytest.mark.parametrize(("count", "rounds"), [(5, 5), (6, 4), (7, 6), (8, 6), (10, 8), (11, 10)])
def test_a_long_swiss_plays_every_round_with_no_second_meeting(count, rounds):
    for seed in range(30):
        rng = random.Random(seed)
        check(
            played_out(
                begun(Format.SWISS, count, rounds=rounds),
                lambda it, rng=rng: rng.choice(it.entrants),
            )
        )


def test_a_leader_who_withdraws_with_no_match_left_keeps_their_points_and_wins():
    done = played_out(begun(Format.SWISS, 4), lambda it: min(it.entrants))
    last = progress.corrected(done, progress.replayed(done.pairings[-1]), [])
    done = played_out(progress.withdrawn(last, 0), lambda it: min(it.entrants))
    assert (ranking(done)[0].entrant, done.champion) == (0, done.entrants[0].player)


def test_a_tie_that_only_seeding_breaks_says_so():
    winners = {(0, 1): 0, (1, 2): 1, (0, 2): 2}
    done = played_out(begun(Format.LEAGUE, 3), lambda it: winners[tuple(sorted(it.entrants))])
    page = standings(done, ENGLISH, player_id=100, page=None).content
    assert "seeding decided" in page
    assert "In order of seeding: **P0**, **P1**, **P2**" in page
    clear = played_out(begun(Format.LEAGUE, 3), lambda it: min(it.entrants))
    assert "seeding decided" not in tournament_message(clear).content


def test_the_largest_field_is_called_in_messages_that_fit():
    entrants = tuple(Entrant(Player(9 * 10**18 + n)) for n in range(128))
    waiting = replace(begun(Format.SWISS, 2), stage=Stage.OPEN, entrants=entrants, starts=2000)
    calls = [
        announcement(StartIsNear(0, first, 2000), waiting, unix_time=1000, blocker_ids=())
        for first in (0, MOST_PINGED)
    ]
    assert [it for call in calls for it in call.pings] == [it.player.id for it in entrants]
    assert all(len(it.content) <= 2000 and len(it.pings) <= 100 for it in calls)
    assert len({it.content.partition("\n")[0] for it in calls}) == 2


def test_a_call_that_was_held_up_pings_nobody():
    done = replace(played_out(begun(Format.SWISS, 2), lambda it: 0), starts=1000, ended=2000)
    late = {"unix_time": 9000, "blocker_ids": ()}
    assert announcement(TournamentEnded(0), done, **late).pings == []
    assert announcement(StartIsNear(0, 0, 1000), replace(done, stage=Stage.OPEN), **late) is None


def test_a_series_from_summer_keeps_its_winter_hour_when_the_zone_is_set():
    summer, winter, next_week = (
        int(datetime.fromisoformat(f"2026-{day} 19:00Z").timestamp())
        for day in ("07-04", "12-05", "12-12")
    )
    repeat, athens = Repeat(Every.WEEK, summer, "UTC", winter), Settings(time_zone="Europe/Athens")
    edition = replace(begun(Format.SWISS, 2), repeat=repeat, settings=athens)
    edition = repeating.in_servers_zone(edition)
    assert repeating.date_to_skip(edition, winter) is None
    assert repeating.handed_on(edition, winter)[1].starts == next_week


@pytest.mark.parametrize("kind", [Format.LEAGUE, Format.SWISS])
def test_somebody_who_withdrew_without_earning_a_point_takes_no_title(kind):
    tournament = begun(kind, 2)
    (only,) = tournament.pairings
    won = replace(only, state=PairingState.WALKOVER, winner=0)
    tournament = progress.withdrawn(tournament, 0).with_pairing(won)
    assert progress.advanced(tournament).champion is None
    played = tournament.with_pairing(replace(won, state=PairingState.PLAYED))
    assert progress.advanced(played).champion == tournament.entrants[0].player
