"""Follows each message as it is sent, keeps the ledger, and applies the rules."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from tests.room import DAY, MINUTE, is_private
from tests.simulation.referee import clocks, privacy
from tests.simulation.referee.audit import Audit
from tests.simulation.referee.desk import Desk
from tests.simulation.referee.ledger import Ledger
from tests.simulation.referee.places import home_of, is_open
from tests.simulation.referee.reading import NOBODY, Names, Post, tournament_in_title

_LONG_STOP = 10 * MINUTE


class Finding(NamedTuple):
    rule: int
    kind: str
    detail: str

    def __str__(self):
        return f"rule {self.rule}: {self.kind}: {self.detail}"


class Referee:
    def __init__(self, discord, come_to_rest, *, organiser, results_channel):
        self.discord, self._rest_bot = discord, come_to_rest
        self.desk, self.results_channel = Desk(self, organiser), results_channel
        self.ledger, self.names, self.reached = Ledger(), Names(), Counter()
        self.members, self.erased = {}, set()  # The first has each one's `Actor`, by name.
        self.challenges, self.transcript, self.last_audit = [], [], 0
        self.followers = []  # Each is called with every post, once it is in the ledger.
        self._findings, self._unread = {}, []
        self._reopened = Counter()  # the time, by channel
        self._removed = set()  # A moderator deleted these messages.
        self._linking, self._posts = set(), {}  # The second has each message as last written.
        self._lost_times, self._backup = [], None
        discord.listeners.append(self._hear)

    @property
    def findings(self):
        return list(self._findings.values())

    def fault(self, rule, kind, subject, detail=""):
        if (kind, subject) not in self._findings:
            self._findings[kind, subject] = Finding(
                rule, kind, f"{self._date()}, {subject}: {detail!r}"
            )
            self.note(f"FAULT {kind}, {subject}")

    def note(self, words):
        self.transcript.append(f"{self._date()} {words}")

    # Reading

    def read(self, message, *, is_new=False):
        reader = None
        if is_private(message):
            uid = message["interaction_metadata"]["user"]["id"]
            reader = self.names.by_id.get(uid, uid)
        return Post.of(message, self.discord, self.names, reader=reader, is_new=is_new)

    def current(self, mid):
        """A message as it reads now, unless it is gone or a restore has undone its last change."""
        message, last = self.discord.messages.get(mid), self._posts.get(mid)
        is_undone = last and any(since < last.time < until for since, until in self._lost_times)
        return self.read(message) if message and not is_undone else None

    def kept_up(self, mid):
        """The same, if the bot can change it."""
        post = self.current(mid)
        return post if post and self.can_keep_up(post.channel) else None

    def can_keep_up(self, channel):
        """True if it is open, and has been since the bot's daily try at what it owes there."""
        reopened = max(self._reopened[channel], self._reopened[home_of(self.discord, channel)])
        return is_open(self.discord, channel) and self.discord.now > reopened + 2 * DAY

    async def come_to_rest(self, seconds=None):
        """Let the bot finish, after this much more time, and judge what it sent."""
        await self._rest_bot(seconds)
        self._note_closed_channels()
        unread, self._unread = self._unread, []
        for post in unread:  # A tournament's message may be edited only after its first boards.
            if not post.reader:
                self.ledger.note_tournament(post)
        for post in unread:
            self._judge(post)

    async def audit(self):
        await (audit := Audit(self, self.desk)).run()
        await self.come_to_rest()
        for kind, subject, text in privacy.faults_of_what_is_kept_up(self):
            self.fault(4, kind, subject, text)
        for post in filter(None, map(self.kept_up, self._linking)):
            self._check_links(post)
        for channel in self.discord.channels:
            for reply in self.discord.broken_replies(channel):
                source = reply["message_reference"]["message_id"]
                if source not in self._removed and is_open(self.discord, channel):
                    self.fault(
                        5, "a reply to a message that cannot be seen", reply["id"], reply["content"]
                    )
        self.last_audit = self.discord.now
        self.reached["audits"] += 1
        return audit

    # What people did, and what befell the host

    def note_member(self, actor):
        self.members[actor.name], self.names.by_id[str(actor.id)] = actor, actor.name

    def note_erasure(self, name):
        self.erased.add(self.members.pop(name).name)
        self.reached["erasures"] += 1

    def note_holiday(self, name, page):
        """`page` answered their choice of a date, or their word that they are back."""
        self.ledger.holidays[name] = max(page.times("F"), default=0)
        self.reached["holidays"] += self.ledger.is_away(name, page.time)

    def note_correction(self):
        self.ledger.ratings.clear()

    def note_season(self, audit, announcement):
        audit.check_medals(announcement)
        self.ledger.season += 1
        self.ledger.ratings.clear()
        self.reached["seasons"] += 1

    def note_reopening(self, channel):
        self._reopened[channel] = self.discord.now

    def note_removal(self, mid):
        self._removed.add(mid)

    def note_downtime(self, seconds):
        if seconds > _LONG_STOP:
            for game in self.ledger.games_in_play():
                game.resumed = self.discord.now

    def note_backup(self):
        self._backup = deepcopy(self.ledger), self.discord.now

    def note_restore(self):
        lost, (self.ledger, time) = self.ledger, self._backup
        # The bot may find a message that it has forgotten, or know that a holiday has ended.
        self.ledger.openings = lost.openings | self.ledger.openings
        for number in self.ledger.tournaments.keys() & lost.tournaments.keys():
            self.ledger.tournaments[number].announcements = lost.tournaments[number].announcements
        for name, until in self.ledger.holidays.items():
            self.ledger.holidays[name] = min(until, lost.holidays.get(name, 0))
        self.challenges.clear()  # The docs say that a restore forgets them.
        self._lost_times.append((time, self.discord.now))
        for game in self.ledger.games_in_play():
            game.was_restored, game.resumed = True, self.discord.now
        self.reached["restores"] += 1

    def check_gift(self, game, answer):
        for kind in clocks.faults_of_gift(self.ledger, game, answer):
            self.fault(1, kind, f"game {game.number}", answer.text)

    def check_second_tap(self, action, first, second):
        """Each is the texts of the private answers to a tap on the same control."""
        if refusals := [text for text in second if text and text not in first]:
            self.fault(5, "a second tap is answered as a failure", action, refusals)

    # Each message

    def _date(self):
        return f"{datetime.fromtimestamp(self.discord.now, UTC):%Y-%m-%d %H:%M:%S}"

    def _hear(self, message, is_new):
        if message["author"]["bot"]:
            post = self.read(message, is_new=is_new)
            before, self._posts[post.id] = self._posts.get(post.id), post
            if before and (before.text, before.files) == (post.text, post.files):
                post = replace(post, has_new_words=False)
            self._unread.append(post)
            to = f"to {post.reader}" if post.reader else f"pings {','.join(post.pinged) or '-'}"
            ids = " ".join(":".join(each) for each in post.controls[-4:])
            verb = "new" if is_new else "edit"
            self.note(f"  {verb} {post.channel}/{post.id} {to} {post.text!r} [{ids}]")

    def _judge(self, post):
        if not post.reader:
            self._judge_public(post)
        for kind in privacy.faults_of_post(self, post) if post.has_new_words else ():
            self.fault(4, kind, post.id, (post.text, post.files))
        if post.reader:
            self._check_links(post)
        for follow in self.followers:
            follow(post)

    def _judge_public(self, post):
        ledger, discord = self.ledger, self.discord
        if post.links:
            self._linking.add(post.id)
        if post.is_new and post.channel == self.results_channel:
            ledger.result_lines.append(post.id)
        if post.terms:
            ledger.openings[post.channel] = post.terms
        if post.is_new and post.number("accept"):
            self.challenges.append(post.id)
            for kind in clocks.faults_of_challenge(ledger, post):
                self.fault(1, kind, post.id, post.text)
        if post.game_in_play or post.finished_game:
            thread = discord.threads.get(post.channel)
            game = ledger.note_board(post, tournament=thread and tournament_in_title(thread.name))
            if post.game_in_play:
                for kind in clocks.faults_of_board(ledger, game, post):
                    self.fault(1, kind, f"game {game.number}", post.text)
            elif not game.ended:
                self._judge_ending(game, post)

    def _judge_ending(self, game, post):
        ledger, subject = self.ledger, f"game {game.number}"
        game.ended, game.season, game.rated = post.time, ledger.season, set(post.ratings)
        ledger.ratings |= post.ratings
        self.reached["games"] += 1
        if post.is_loss_on_time:
            self.reached["losses on time"] += 1
            for kind in clocks.faults_of_loss(ledger, game, post.time):
                self.fault(1, kind, subject, (game.turn, post.text))
            if game.turn and not game.has_played:
                game.forfeited = game.opponent_of(game.turn.mover)
        loser = game.opponent_of(post.winner)
        is_won = post.winner != NOBODY and not post.is_awarded
        is_due = is_won and game.terms.is_rated and loser in game.has_played - self.erased
        if is_due and not (game.was_restored or loser in game.rated):
            self.fault(3, "a rated game ended unrated", subject, post.text)

    def _check_links(self, post):
        if post.dead_links - self._removed:
            self.fault(5, "a link leads to a deleted message", post.id, post.text)

    def _note_closed_channels(self):
        now = self.discord.now
        for game in self.ledger.games_in_play():
            if not is_open(self.discord, game.channel):
                game.closed_since = game.closed_since or now
            elif game.closed_since:
                game.resumed = now if now - game.closed_since > _LONG_STOP else game.resumed
                game.closed_since = None
