"""Challenges, from the offer to the start of the match. Each function can raise Refusal."""

from dataclasses import replace

from bot.models.errors import Refusal, RefusalReason
from bot.models.games.challenge import Challenge
from bot.models.games.match import Match
from bot.models.games.presence import Presence
from bot.models.games.stored_game import StoredGame
from bot.models.place import Place
from bot.models.player import FORGOTTEN, Player
from bot.models.refusals.challenges import ChallengeRefusal
from bot.models.refusals.games import GameRefusal
from bot.models.refusals.moderation import ModerationRefusal
from bot.services.blocks import are_kept_apart, without_blocked
from bot.services.clubs.moderation import check_not_barred
from bot.services.games.changes import changing_games
from bot.services.games.turns import require_side
from bot.services.services import Services
from bot.storage import players, servers
from bot.storage.database import Reader
from bot.storage.games import challenges, finished_threads, games, matches
from engine.position import Side

# These limits are for each player, over all servers.
MOST_CHALLENGES, MOST_GAMES = 25, 100


async def check_challenge(services: Services, challenge: Challenge) -> None:
    """Refuse a challenge that could not start, before a message or a thread is made for it."""
    if challenge.opponent and challenge.opponent.id == challenge.challenger.id:
        raise Refusal(ChallengeRefusal.SELF_CHALLENGE)
    if not (challenge.place.policy.has_company or challenge.terms.is_against_computer):
        raise Refusal(ChallengeRefusal.PERSON_IN_DM)
    server_id = challenge.place.server_id
    await check_not_barred(services, server_id, challenge.challenger.id)
    if challenge.opponent:
        barred = ModerationRefusal.OPPONENT_BARRED
        await check_not_barred(services, server_id, challenge.opponent.id, barred)
    await _check_game_limit(services.db, challenge.challenger.id, ChallengeRefusal.TOO_MANY_GAMES)
    if not challenge.terms.is_against_computer:
        await _check_open_challenges(services.db, challenge, services.clock.now())


async def offer(services: Services, challenge: Challenge) -> Challenge:
    """Store a challenge, and return it with its id and its expiry."""
    now = services.clock.now()
    async with services.db.transaction() as tx:
        await _check_open_challenges(tx, challenge, now)
        if challenge.rematch_of and await challenges.rematch_of(tx, challenge.rematch_of, now):
            raise Refusal(ChallengeRefusal.REMATCH_OFFERED)
        await servers.add(tx, challenge.place.server_id)
        await players.add_member(tx, challenge.place.server_id, challenge.challenger)
        expires = now + challenge.lifetime
        await finished_threads.postpone(tx, challenge.place.channel_id, expires)
        return await challenges.add(tx, replace(challenge, expires=expires))


async def open_to(services: Services, player_id: int, server_id: int) -> list[Challenge]:
    """A server's open challenges, but for those that a block keeps from this player."""
    found = await challenges.open_to_anyone(services.db, server_id, services.clock.now())
    return await without_blocked(services, player_id, found) if server_id else []


async def received_by(services: Services, player_id: int) -> list[Challenge]:
    """The challenges that wait for a player's answer, but for those that a block hides."""
    found = await challenges.received_by(services.db, player_id, services.clock.now())
    return await without_blocked(services, player_id, found)


async def require_open(services: Services, challenge_id: int, channel_id: int) -> Challenge:
    """Return the challenge that a button in this channel names, if it is still open."""
    found = await challenges.get(services.db, challenge_id)
    if not found or found.place.channel_id != channel_id or found.expires <= services.clock.now():
        raise Refusal(ChallengeRefusal.CHALLENGE_CLOSED)
    return found


async def check_acceptance(services: Services, challenge: Challenge, player_id: int) -> None:
    """Refuse somebody who may not accept, before a thread is made for the game."""
    if player_id == challenge.challenger.id:
        raise Refusal(ChallengeRefusal.OWN_CHALLENGE)
    if challenge.opponent and player_id != challenge.opponent.id:
        raise Refusal(ChallengeRefusal.NOT_CHALLENGED)
    await check_not_barred(services, challenge.place.server_id, player_id)
    # This refusal does not give a block away.
    if not challenge.opponent and await are_kept_apart(
        services, challenge.challenger.id, player_id
    ):
        raise Refusal(ChallengeRefusal.CHALLENGE_CLOSED)
    await _check_game_limits(services.db, challenge, player_id)


async def accept(
    services: Services,
    challenge: Challenge,
    opponent: Player,
    place: Place,
    *,
    calls_both: bool = False,
) -> StoredGame:
    """Start the match, with the challenger as White. The computer accepts an unstored challenge.

    `calls_both` is for a challenge that was accepted from elsewhere, so that nobody is there.
    """
    async with changing_games(services) as change:
        if challenge.id and not await challenges.remove(change.tx, challenge.id):
            raise Refusal(ChallengeRefusal.CHALLENGE_CLOSED)
        await _check_game_limits(change.tx, challenge, opponent.id)
        match = Match(
            place=place,
            settings=challenge.settings,
            players=(challenge.challenger, opponent),
            terms=challenge.terms,
        )
        # The challenge's message becomes the opening one, unless that has to ping.
        now, is_same_channel = change.now.clock_time, place == challenge.place and not calls_both
        presence = Presence((challenge.made_at if challenge.id else now, now))
        return await change.start_match(
            match,
            opener=challenge.opener,
            presence=Presence() if calls_both else presence,
            challenge_message_id=challenge.message_id if is_same_channel else None,
            calls_both=calls_both,
        )


async def decline(services: Services, challenge: Challenge, player_id: int) -> None:
    """Close a challenge, as the player whom it names."""
    if player_id == challenge.challenger.id:
        raise Refusal(ChallengeRefusal.OWN_CHALLENGE)
    if not challenge.opponent or player_id != challenge.opponent.id:
        raise Refusal(ChallengeRefusal.NOT_CHALLENGED)
    await _close(services, challenge)


async def cancel(services: Services, challenge: Challenge, player_id: int) -> None:
    """Close a challenge, as the player who made it."""
    if player_id != challenge.challenger.id:
        raise Refusal(ChallengeRefusal.NOT_CHALLENGER)
    await _close(services, challenge)


async def find_rematch(
    services: Services, stored_id: int, *, here: Place, player: Player
) -> Challenge:
    """What a Rematch button stands for: the opponent's offer, or else a new, unstored one."""
    stored = await games.get(services.db, stored_id)
    if stored is None or not stored.ends_match or stored.channel_id != here.channel_id:
        raise Refusal(GameRefusal.OUT_OF_DATE)
    match, side = stored.match, require_side(stored, player.id)
    latest = await games.latest(services.db, here.channel_id) or stored
    if latest.id != stored.id and all(latest.match.side_of(it.id) for it in match.players):
        raise Refusal(ChallengeRefusal.NEWER_GAME)
    opponent = match.players[side.other.seat]
    if opponent.id == FORGOTTEN:
        raise Refusal(ChallengeRefusal.OPPONENT_GONE)
    if offered := await challenges.rematch_of(services.db, stored_id, services.clock.now()):
        if offered.challenger.id == player.id:
            raise Refusal(ChallengeRefusal.REMATCH_OFFERED)
        return offered
    # The winner starts, and whoever asks for the rematch is White in it.
    opener = match.winner and (Side.WHITE if match.winner is side else Side.BLACK)
    return Challenge(
        place=replace(match.place, locale=here.locale),
        settings=match.settings,
        terms=match.terms,
        challenger=player,
        opponent=opponent,
        opener=opener,
        rematch_of=stored_id,
    )


async def _close(services: Services, challenge: Challenge) -> None:
    if not await challenges.remove(services.db, challenge.id):
        raise Refusal(ChallengeRefusal.CHALLENGE_CLOSED)


async def _check_open_challenges(db: Reader, challenge: Challenge, now: float) -> None:
    made = await challenges.made_by(db, challenge.challenger.id, now)
    for first in made:
        if not challenge.rematch_of and first.is_repeated_by(challenge):
            link = first.place.link_to(first.message_id)
            raise Refusal(ChallengeRefusal.ALREADY_CHALLENGED, link=link)
    if len(made) >= MOST_CHALLENGES:
        raise Refusal(ChallengeRefusal.TOO_MANY_CHALLENGES, count=MOST_CHALLENGES)


async def _check_game_limits(db: Reader, challenge: Challenge, player_id: int) -> None:
    await _check_game_limit(db, player_id, ChallengeRefusal.TOO_MANY_GAMES)
    await _check_game_limit(
        db, challenge.challenger.id, ChallengeRefusal.OPPONENT_HAS_TOO_MANY_GAMES
    )


async def _check_game_limit(db: Reader, player_id: int, reason: RefusalReason) -> None:
    if Player(player_id).is_person and await matches.count_in_progress(db, player_id) >= MOST_GAMES:
        raise Refusal(reason, count=MOST_GAMES)
