"""Making a stored game's board, in a plainer form if Discord keeps refusing it."""

from cachetools import TTLCache

from bot import metrics
from bot.delivery.sending.render_pool import render_in_loop
from bot.messages.games.game_board import BoardForm, opening_message, shared_board
from bot.messages.message import Message
from bot.models.games.clock_reading import read_clock
from bot.models.games.stored_game import StoredGame
from bot.models.terms import HOUR
from bot.services.games.shown_boards import needs_full_explanation, risks_place
from bot.services.services import Services
from bot.storage.clubs import ratings, standings
from bot.storage.learning import learners

# Discord answers a message that is too large as it does an outage, so one failure proves nothing.
_FAILURES_FOR_EACH_FORM = 2


class BoardForms:
    """Counts the failures of each turn's board. The next turn begins in full again."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._failures: TTLCache[tuple[int, int], int] = TTLCache(10_000, HOUR)

    def note_failure(self, stored: StoredGame, *, is_certain: bool = False) -> bool:
        """Count a board that was not accepted. Returns False if it was the plainest form."""
        turn, tried = (stored.id, stored.play_count), self._form_of(stored)
        weight = _FAILURES_FOR_EACH_FORM if is_certain else 1
        self._failures[turn] = self._failures.get(turn, 0) + weight
        return tried is not max(BoardForm)

    def opening(self, stored: StoredGame) -> Message:
        """The game's opening message."""
        return opening_message(stored, self._form_of(stored))

    async def draw(self, stored: StoredGame, *, is_old: bool = False) -> Message:
        """The game's board as it stands. An old one leaves out the score between its players."""
        db, clock = self._services.db, self._services.clock
        metrics.BOARDS.inc()
        match, form = stored.match, self._form_of(stored)
        (white, black), rivalry = match.players, None
        if stored.outcome and white.is_person and black.is_person and not is_old:
            rivalry = await standings.rivalry_of(db, white.id, match.place.server_id, black.id)
        reading = read_clock(stored, clock.moment())
        is_claimable = reading.has_run_out and not stored.policy.can_post
        return await render_in_loop(
            shared_board,
            stored,
            deadline=0 if is_claimable else reading.deadline or 0,
            rating_changes=await ratings.changes_in(db, stored.id) if stored.outcome else {},
            rivalry=rivalry,
            explains_in_full=await needs_full_explanation(db, stored),
            risks_place=await risks_place(db, stored),
            form=form,
            next_level=await learners.next_level(db, stored),
        )

    def _form_of(self, stored: StoredGame) -> BoardForm:
        failures = self._failures.get((stored.id, stored.play_count), 0)
        return BoardForm(min(failures // _FAILURES_FOR_EACH_FORM, max(BoardForm)))
