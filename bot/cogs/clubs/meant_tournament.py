"""Which tournament a command or a button means, and who may act on it."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from cachetools import TTLCache
from discord import app_commands

from bot.delivery.autocomplete import Suggestions, containing, suggest
from bot.delivery.interactions.reply import Reply
from bot.delivery.interactions.rights import is_organiser
from bot.delivery.interactions.throttle import Throttle
from bot.delivery.interactions.visibility import can_see
from bot.delivery.router import Interaction
from bot.messages import actions
from bot.messages.clubs.tournament_questions import ask_which
from bot.messages.message import MENU_SIZE, ROW_SIZE
from bot.models.clubs.tournament import Tournament
from bot.models.errors import Refusal
from bot.models.place import Place
from bot.models.refusals.tournaments import TournamentRefusal
from bot.models.terms import MINUTE
from bot.models.translatable import N_
from bot.storage import servers
from bot.storage.clubs import tournaments
from bot.storage.database import Reader
from bot.text.clubs.editions import with_date
from bot.text.numbers import read_id
from bot.text.typed_words import bare

T = TypeVar("T")
Command: TypeAlias = Callable[[Reply, Tournament], Awaitable[None]]
Test: TypeAlias = Callable[[Tournament], object]

throttle = Throttle(30)
# A command's options are too long for a button's id. They are keyed by its user and interaction.
_asked: TTLCache[tuple[int, int], Command] = TTLCache(1000, 15 * MINUTE)


def tournament_option(command: T) -> T:
    """Describe a command's `tournament` option, and have it list those that the user may see."""
    which = N_("Which tournament; leave it out for this channel's")
    command = app_commands.describe(tournament=which)(command)
    return app_commands.autocomplete(tournament=_complete)(command)


async def act_on_meant(
    db: Reader, reply: Reply, named: str | None, act: Command, *, prefer: Sequence[Test]
) -> None:
    """Act on the tournament that an option names, or whose match this thread holds.

    Otherwise it is the one that passes the earliest test in `prefer`. If several do, the user is
    asked. If none does it is the newest, whose refusal then says why.
    """
    so_called = await _called(db, reply, named) if named else []
    if named and not so_called:
        await act(reply, await require_visible(db, reply, _number_in(named)))
        return
    if not named and (thread_of := await tournaments.id_of_thread(db, reply.place)) is not None:
        await act(reply, await require_visible(db, reply, thread_of))
        return
    throttle.count_request(reply.user_id)
    if not (near := so_called or await _near(db, reply)):
        raise Refusal(TournamentRefusal.NO_TOURNAMENT)
    passing = ([*filter(test, near)] for test in prefer)
    found = next(filter(None, passing), near[:1])
    if len(found) == 1:
        await act(reply, found[0])
    else:
        _asked[reply.user_id, reply.interaction.id] = act
        await reply.private(ask_which(found, reply.interaction.id, reply.translations))


async def act_on_picked(db: Reader, reply: Reply, pick: actions.PickTournament) -> None:
    """Carry out the command that `act_on_meant` asked about."""
    if (act := _asked.pop((reply.user_id, pick.question_id), None)) is None:
        raise Refusal(TournamentRefusal.QUESTION_EXPIRED)
    await act(reply, await require_visible(db, reply, pick.tournament_id))


async def require_visible(db: Reader, reply: Reply, tournament_id: int) -> Tournament:
    """Return a tournament of this server, in a channel that the user can see."""
    throttle.count_request(reply.user_id)
    found = await tournaments.get(db, tournament_id)
    is_here = found and found.place.server_id == reply.server_id
    if not (found and is_here and _may_see(reply.interaction, found.place)):
        raise Refusal(TournamentRefusal.NO_TOURNAMENT)
    return found


def _may_see(interaction: Interaction, place: Place) -> bool:
    """True if the user can see a tournament's channel. One that is gone is for organisers."""
    return can_see(interaction, place, if_unknown=is_organiser(interaction))


def organiser(reply: Reply) -> Reply:
    """Return the reply, or raise Refusal unless its user is an organiser."""
    if not is_organiser(reply.interaction):
        raise Refusal(TournamentRefusal.ORGANISERS_ONLY)
    return reply


async def _complete(interaction: Interaction, text: str) -> Suggestions:
    async def find_labels() -> dict[str, str]:
        db, server_id = interaction.client.services.db, interaction.guild_id or 0
        zone = (await servers.settings_of(db, server_id)).zone
        labels = {
            str(it.id): f"#{it.id} {with_date(it.name, it.starts, zone)}"
            for it in await tournaments.recent_in(db, server_id, limit=4 * MENU_SIZE)
            if _may_see(interaction, Place(server_id, it.channel_id))
        }
        return containing(text, labels)

    return await suggest(interaction, find_labels())


def _number_in(named: str) -> int:
    try:
        return read_id(named)
    except Refusal:
        raise Refusal(TournamentRefusal.NO_TOURNAMENT) from None


async def _near(db: Reader, reply: Reply) -> list[Tournament]:
    """This channel's latest tournaments, or the server's if it has had none. Newest first."""
    listed = await tournaments.unfinished_in(db, reply.server_id)
    listed += await tournaments.recent_in(db, reply.server_id, limit=4 * MENU_SIZE)
    here = reply.place.parent_id or reply.channel_id
    listed = [it for it in listed if it.channel_id == here] or [
        it for it in listed if _may_see(reply.interaction, Place(reply.server_id, it.channel_id))
    ]
    return await _newest_first(db, (it.id for it in listed))


async def _called(db: Reader, reply: Reply, name: str) -> list[Tournament]:
    """The server's latest tournaments that have this name. Newest first."""
    recent = await tournaments.recent_in(db, reply.server_id, limit=4 * MENU_SIZE)
    ids = (
        it.id
        for it in recent
        if bare(it.name) == bare(name.strip())
        and _may_see(reply.interaction, Place(reply.server_id, it.channel_id))
    )
    return await _newest_first(db, ids)


async def _newest_first(db: Reader, tournament_ids: Iterable[int]) -> list[Tournament]:
    ids = [*dict.fromkeys(tournament_ids)][:ROW_SIZE]
    return [*filter(None, [await tournaments.get(db, it) for it in sorted(ids, reverse=True)])]
