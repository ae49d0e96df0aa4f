"""What happens with nobody acting: reminders, deadlines, expiry, and boards that never arrived."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from itertools import islice

from bot.models.errors import StorageError, UnreadableGame
from bot.models.terms import HOUR
from bot.services import erasing, expiry
from bot.services.backups import DailyBackups
from bot.services.clubs.club_news import queue_daily_puzzles
from bot.services.clubs.tournaments.running import run_pass
from bot.services.display import Display
from bot.services.games.clocks import deadlines, hidden_games, outages, paused_games, time_away
from bot.services.games.computer_turns import play_computer_turns
from bot.services.services import Services
from bot.services.tasks import BackgroundTasks
from bot.storage import schedule
from bot.storage.games import games

log = logging.getLogger(__name__)

ROUND_SECONDS = 1.0
CONFIRM_SECONDS = 5.0
_DATED_SECONDS, _BACKUP_SECONDS = 60, 30

# Discord allows a bot 50 requests a second. Tidying gets the least, and starts last.
_EVENTS_EACH_ROUND, _RETRIES_EACH_ROUND, _TIDIED_EACH_ROUND = 15, 15, 5
_CLUBS_EACH_ROUND = 3


class Scheduler:
    """Looks for due work once a second, and starts each piece in a task of its own.

    So a slow channel holds up no other. It keeps nothing that a restart would miss.
    """

    def __init__(self, services: Services, display: Display, tasks: BackgroundTasks) -> None:
        self._services, self._display, self._tasks = services, display, tasks
        self.backups, self._was_silent = DailyBackups(services), False
        self._hidden_games_due = 0.0

    async def run(self) -> None:
        """Run until cancelled."""
        self._services.db.listen(self._start_retry)
        await asyncio.gather(
            self._repeat(self.confirm_clock, CONFIRM_SECONDS),
            self._repeat(self.start_due_work, ROUND_SECONDS),
            self._repeat(self.do_what_is_dated, _DATED_SECONDS),
            self._repeat(self.backups.keep_up, _BACKUP_SECONDS),
        )

    async def confirm_clock(self) -> None:
        """Let the last few seconds count if Discord answers, and take them back if it does not."""
        clock, unix_time = self._services.clock, await self._display.check_connection()
        if unix_time is None:
            clock.stop()
            if not self._was_silent and self._display.is_connected:
                log.warning("Discord has stopped answering; all clocks stop until it is back")
                self._was_silent = True
            return
        if self._was_silent:
            log.info("Discord is answering again")
            self._was_silent = False
        try:
            await outages.make_up_for_any(self._services, unix_time)
            await clock.confirm(self._services.db, unix_time)
        except StorageError:
            clock.stop()
            raise

    async def start_due_work(self) -> None:
        """Start reminders and losses on time, boards that are owed, tournaments, and tidying."""
        db, now, start = self._services.db, self._services.clock.now(), self._tasks.start_once
        running = len(self._tasks)  # Work that is under way is still listed as due.
        due = await schedule.games_with_clock_events(db, now, limit=_EVENTS_EACH_ROUND + running)
        _start_some(
            (start(("clock", each), partial(self._process_deadline, each)) for each in due),
            _EVENTS_EACH_ROUND,
        )
        owed = await schedule.channels_owed_a_board(db, now, limit=_RETRIES_EACH_ROUND + running)
        _start_some(map(self._start_retry, owed), _RETRIES_EACH_ROUND)
        run = partial(run_pass, self._services, self._display)
        due = await schedule.tournaments_due(db, now)
        _start_some((start(("tournament", it), partial(run, it)) for it in due), _CLUBS_EACH_ROUND)
        post = self._display.post_announcements
        due = await schedule.channels_with_announcements(db, now)
        _start_some((start(("announce", it), partial(post, it)) for it in due), _CLUBS_EACH_ROUND)
        tell = self._display.tell_results
        due = await schedule.channels_owed_a_result(db, now)
        _start_some((start(("results", it), partial(tell, it)) for it in due), _CLUBS_EACH_ROUND)
        untidy = await schedule.channels_to_tidy(db, now)
        _start_some(map(self._display.start_tidying, untidy), _TIDIED_EACH_ROUND)

    async def do_what_is_dated(self) -> None:
        """Finish erasures that were cut short, and do all that goes by the date."""
        services = self._services
        await erasing.finish_interrupted(services)
        if not services.clock.knows_date:
            return
        await self._display.check_settings()
        await queue_daily_puzzles(services)
        await time_away.call_back_those_due(services)
        if services.clock.now() >= self._hidden_games_due:
            self._hidden_games_due = services.clock.now() + HOUR
            await hidden_games.check_those_hidden(services, self._display.sides_shut_out)
        await expiry.erase_removed_servers(services, self._display)
        await expiry.erase_expired_matches(services)

    async def _repeat(self, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        while True:
            while not self._display.is_connected:
                self._services.clock.stop()
                await asyncio.sleep(0.1)
            try:
                await work()
            except Exception as error:
                is_bug = not isinstance(error, StorageError)
                if not is_bug:
                    self._services.clock.stop()  # No play could have been stored either.
                log.error("Scheduled work failed: %s", error, exc_info=is_bug)
                await asyncio.sleep(CONFIRM_SECONDS)
            await asyncio.sleep(seconds)

    async def _process_deadline(self, stored_id: int) -> None:
        try:
            await paused_games.end_if_left_too_long(self._services, stored_id)
            await hidden_games.check_if_time_is_short(
                self._services, stored_id, self._display.sides_shut_out
            )
            await deadlines.send_reminder_if_due(self._services, stored_id, self._display)
            await deadlines.end_if_out_of_time(
                self._services, stored_id, self._display.check_games_channel
            )
        except UnreadableGame as error:
            log.error("Stopped a clock, because %s", error)
            await schedule.drop_unreadable(self._services.db, stored_id)

    def _start_retry(self, channel_id: int) -> bool:
        return self._tasks.start_once(("retry", channel_id), partial(self._retry_board, channel_id))

    async def _retry_board(self, channel_id: int) -> None:
        for stored in await games.owed_a_board(self._services.db, channel_id):
            await play_computer_turns(self._services, stored)
        await self._display.show_boards(channel_id)


def _start_some(attempts: Iterable[bool], limit: int) -> None:
    """Go through lazy attempts at starting work, until this many have started."""
    list(islice(filter(None, attempts), limit))
