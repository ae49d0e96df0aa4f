"""Rule 2: once the bot is at rest, every place that states a result, rating or title agrees."""

import csv
import re
from collections import Counter

from tests.room import DAY
from tests.simulation.referee import clocks
from tests.simulation.referee.places import is_public
from tests.simulation.referee.reading import NOBODY

_FIRST_RATING, _OPPONENTS_TO_BE_ESTABLISHED = 1500, 3
_CORRECTABLE = 9 * DAY


class Audit:
    """Asks for everything as members would, through a `Desk`, and compares it."""

    def __init__(self, referee, desk):
        self.referee, self.ledger, self.desk = referee, referee.ledger, desk
        self.histories, self.table = {}, []

    async def run(self):
        referee, desk = self.referee, self.desk
        for name in referee.members:
            pages = await desk.pages(name, "history", "history")
            self.histories[name] = {key: it for page in pages for key, it in page.history.items()}
        pages = await desk.pages(None, "leaderboard", "leaders")
        self.table = list(dict.fromkeys(entry for page in pages for entry in page.table))
        lines = self._result_lines()
        for game in self.ledger.games.values():
            if game.ended and set(game.players) <= set(referee.members):
                self._check_game(game, lines)
        titles = Counter()
        for tournament in self.ledger.tournaments.values():
            titles[await self._check_tournament(tournament)] += 1
        for name in referee.members:
            self._check_statistics(name, (await desk.ask(name, "stats")).statistics, titles)
        self._check_table()

    def check_medals(self, post):
        """The season has been closed just after this audit."""
        if post is None:
            self._fault("a season's end is not announced", self.ledger.season, "")
            return
        top = self.table[: len(post.table)]
        if post.table != top:
            self._fault(
                "a season's podium is not the top of its table",
                self.ledger.season,
                (post.text, top),
            )
        for medal in post.medals:
            if medal.rating < _FIRST_RATING:
                self._fault("a medal below the starting rating", medal.name, post.text)

    def _fault(self, kind, subject, detail):
        self.referee.fault(2, kind, subject, detail)

    def _winner(self, game):
        """By its first player's history."""
        name = game.players[0]
        outcome = self.histories[name].get(game.number)
        if outcome is None:
            return None
        return name if outcome.has_won else game.opponent_of(name) if outcome.has_lost else NOBODY

    def _has_untold_game(self, name):
        """True if one ended in a closed channel, so that no board has given its ratings."""
        return any(it.number in self.histories.get(name, ()) for it in self.ledger.games_in_play())

    def _result_lines(self):
        """The results channel's lines, by the last game of the match that each links to."""
        lines, ledger = {}, self.ledger
        for post in filter(None, map(self.referee.current, ledger.result_lines)):
            for _, message in post.links:
                if number := ledger.game_of_message.get(message):
                    lines.setdefault(ledger.games[number].match[-1], []).append(post)
        return lines

    def _check_game(self, game, lines):
        subject, winner = f"game {game.number}", self._winner(game)
        first, second = (self.histories[name].get(game.number) for name in game.players)
        if not (first and second) or first[:2] != second[1::-1]:
            self._fault("the players' histories differ", subject, (first, second))
            return
        board = self.referee.kept_up(game.board)
        if board and board.winner != winner:
            self._fault("a last board differs from the history", subject, (winner, board.text))
        outcomes = [self.histories[game.players[0]].get(each) for each in game.match]
        is_partly_void = len(outcomes) > 1 and any(it is None or it.is_void for it in outcomes)
        if game.number != game.match[-1] or is_partly_void:
            return
        own = lines.get(game.number, [])
        # A walkover that took the place of a voided match is in no history.
        of_the_match = (it for it in own if not re.search("Voided · 🏆 .* · Walkover", it.text))
        if any(line.winner != winner for line in of_the_match):
            self._fault("a results line differs from the history", subject, (winner, own[0].text))
        if len(own) > 1:
            self._fault("a match has two results lines", subject, own[0].text)
        is_due = all(is_public(self.referee.discord, it) for it in game.places)
        if is_due and winner != NOBODY and board and not (own or game.resumed or game.closed_since):
            self._fault("a match has no results line", subject, board.text)

    async def _check_tournament(self, tournament):
        """Returns its champion, NOBODY, or None if its own message cannot tell."""
        referee, subject = self.referee, f"tournament {tournament.number}"
        if not (own := referee.kept_up(tournament.message)):
            return None
        news = tournament.announcements and referee.kept_up(tournament.announcements[-1])
        if news and news.champion != own.champion and not {news.champion} & referee.erased:
            self._fault(
                "the last announcement has another champion", subject, (own.text, news.text)
            )
        is_settled = tournament.ended and referee.last_audit > tournament.ended + _CORRECTABLE
        if tournament.has_begun and not is_settled:
            page, files = await self.desk.standings(tournament.number)
            if (page.is_concluded, page.champion) != (own.is_concluded, own.champion):
                self._fault("a tournament's message is out of date", subject, (own.text, page.text))
            rows, *table = (list(csv.DictReader(text.splitlines())) for text in files)
            self._check_pairings(tournament, rows)
            best = table[0][0]["name"] if table else rows[-1]["winner"]
            if own.champion and not best.startswith(own.champion):
                self._fault("the standings have another champion", subject, (best, own.text))
        return own.champion or NOBODY

    def _check_pairings(self, tournament, rows):
        games = self.ledger.games.values()
        latest = {frozenset(it.players): it for it in games if it.tournament == tournament.number}
        for pair, row in {frozenset((it["white"], it["black"])): it for it in rows}.items():
            game = latest.get(pair)
            if not (game and game.ended and pair <= set(self.referee.members)):
                continue
            outcome, subject = (
                self.histories[game.players[0]].get(game.number),
                f"game {game.number}",
            )
            # An organiser may declare that both forfeit, and gives a reason.
            if game.forfeited and row["how"] == "double forfeit" and not row["reason"]:
                for kind in clocks.faults_of_double_forfeit(game):
                    self.referee.fault(1, kind, subject, game.forfeited)
            is_comparable = outcome and not (outcome.is_void or tournament.is_cancelled)
            if is_comparable and (row["winner"] or NOBODY) != self._winner(game):
                self._fault("the standings differ from the history", subject, (row, outcome))

    def _check_statistics(self, name, stated, titles):
        played = [it for it in self.histories[name].values() if it.was_played]
        record = sum(it.has_won for it in played), sum(it.has_lost for it in played)
        if (stated.wins, stated.losses) != record:
            self._fault("the statistics differ from the history", name, (stated, record))
        if not titles[name] <= stated.titles <= titles[name] + titles[None]:
            self._fault("the statistics count other titles", name, (stated, titles[name]))
        others = {
            "the chart": stated.charted_rating,
            "the table": next((it.rating for it in self.table if it.name == name), None),
            "the last board": not self._has_untold_game(name) and self.ledger.ratings.get(name),
        }
        for place, rating in others.items():
            if rating and rating != stated.rating:
                self._fault(
                    f"{place} has another rating than the statistics", name, (rating, stated)
                )

    def _check_table(self):
        losing = []
        for entry in self.table:
            name, history = entry.name, self.histories.get(entry.name, {})
            games = [it for it in self.ledger.games.values() if it.season == self.ledger.season]
            games = [it for it in games if name in it.rated and it.number in history]
            games = [it for it in games if history[it.number].was_played]
            wins, losses = (sum(history[it.number][index] for it in games) for index in (0, 1))
            if name in self.ledger.barred:
                self._fault("a barred member is on the table", name, entry)
            if self._has_untold_game(name):
                continue
            if len(games) != entry.games:
                self._fault(
                    "the table counts other games", name, (entry, [it.number for it in games])
                )
            opponents = {game.opponent_of(name) for game in games}
            if not entry.is_provisional and len(opponents) < _OPPONENTS_TO_BE_ESTABLISHED:
                self._fault("a rating is established on too few opponents", name, entry)
            if losing and wins and not losses:
                self._fault("a losing record is above an unbeaten one", name, (losing, entry, wins))
            losing += [(entry, wins, losses)] if losses > wins else []
