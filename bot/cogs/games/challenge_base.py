"""What the cogs that start matches share: posting a challenge, and finding a match its place."""

import asyncio
from dataclasses import replace

import discord

from bot.cogs.base import Cog
from bot.delivery.interactions import limits
from bot.delivery.interactions.permissions import (
    needs_thread,
    require_membership,
    require_public_answers,
)
from bot.delivery.interactions.reply import Reply
from bot.delivery.role_calls import with_role_called
from bot.delivery.sending.threads import open_thread
from bot.messages.games import challenge as messages
from bot.models.clubs.standings import WinsAndLosses
from bot.models.errors import Refusal
from bot.models.games.challenge import Challenge
from bot.models.place import Place
from bot.models.player import COMPUTER, Player
from bot.models.refusals.challenges import ChallengeRefusal
from bot.models.terms import DEFAULT_LEVEL, Terms
from bot.services import challenges
from bot.services.blocks import are_kept_apart
from bot.services.locks import lock_on
from bot.storage import players, servers
from bot.storage.clubs import standings
from bot.storage.games import away_periods, games
from bot.storage.games import challenges as stored_challenges


class ChallengingCog(Cog):
    """The base of the cogs that post challenges and start matches."""

    _pings = limits.ChallengePings()

    async def as_known_here(self, reply: Reply, player: Player) -> Player:
        """A person with their preferences, their time away, and whether they are new here."""
        return replace(
            player,
            preferences=await players.preferences_of(self.db, player.id),
            is_newcomer=await players.is_newcomer(self.db, player.id, reply.server_id),
            away_until=await away_periods.current_end(self.db, player.id),
        )

    def opponent_meant(
        self, reply: Reply, picked: Player | None, *, is_bot: bool, wants_computer: bool = False
    ) -> Player | None:
        """Who a challenge is for, or None if anybody may accept. Raises Refusal if nobody can."""
        if picked is None:
            return (
                Player(COMPUTER) if wants_computer or not reply.place.policy.has_company else None
            )
        if (bot := reply.interaction.client.user) and picked.id == bot.id:
            return Player(COMPUTER)
        if is_bot:
            raise Refusal(ChallengeRefusal.OTHER_BOT)
        if wants_computer:
            raise Refusal(ChallengeRefusal.LEVEL_FOR_PERSON)
        return picked

    async def usual_challenge(self, reply: Reply, opponent: Player | None) -> Challenge:
        """A challenge to this player or to anyone, on the terms that are the default here."""
        settings = await servers.settings_of(self.db, reply.server_id)
        level = DEFAULT_LEVEL if opponent and opponent.id == COMPUTER else None
        return Challenge(
            place=reply.place,
            settings=settings,
            terms=Terms(
                settings.rules, settings.pace, rated=reply.place.policy.has_server, level=level
            ),
            challenger=await self.as_known_here(reply, reply.player),
            opponent=await self.as_known_here(reply, opponent)
            if opponent and not level
            else opponent,
            wants_thread=settings.threads,
        )

    async def issue(self, reply: Reply, challenge: Challenge) -> None:
        """Post the challenge, or start the match at once if it is against the computer."""
        await challenges.check_challenge(self.services, challenge)
        if challenge.terms.is_against_computer:
            limits.count_public_message(reply)
            await self.start(reply, challenge, Player(COMPUTER))
            return
        # The right to a thread is the challenger's, so it is settled now.
        challenge = replace(challenge, wants_thread=await self._needs_thread(reply, challenge))
        limits.count_public_message(reply)
        challenge = await challenges.offer(self.services, challenge)
        message = messages.offered(
            challenge,
            expires=self.services.clock.unix_time_at(challenge.expires),
            may_ping=await self._may_ping(challenge),
            rivalry=await self._rivalry_in_rematch(challenge),
        )
        if challenge.opponent is None:
            message = await with_role_called(
                self.router.client,
                self.services,
                challenge.place,
                message,
                challenger_id=challenge.challenger.id,
            )
        if message_id := await reply.public(message):
            await stored_challenges.save_message_id(self.db, challenge.id, message_id)
            return
        await challenges.cancel(self.services, challenge, reply.user_id)
        if reply.was_made_private:
            raise Refusal(ChallengeRefusal.ANSWERS_ARE_PRIVATE)
        _ = reply.translations.gettext
        await reply.private(_("I could not post the challenge. Please try again."))

    async def start(self, reply: Reply, challenge: Challenge, opponent: Player) -> None:
        """Start the match. In its own channel, the challenge's message becomes the opening one."""
        await challenges.check_acceptance(self.services, challenge, opponent.id)
        place = await self._place_for(reply, challenge, opponent)
        await challenges.accept(self.services, challenge, opponent, place)
        self._pings.note_acceptance(challenge, opponent.id)
        if place.channel_id == reply.channel_id:
            return
        accepted = messages.accepted_into_thread(challenge, opponent, place)
        if challenge.id and challenge.message_id == reply.tapped_message_id:
            await reply.update(accepted)
        else:
            await reply.private(messages.moved_to(place, reply.translations))
            await self.rewrite_challenge(challenge, accepted)

    async def _may_ping(self, challenge: Challenge) -> bool:
        opponent = challenge.opponent
        if not opponent or await are_kept_apart(
            self.services, challenge.challenger.id, opponent.id
        ):
            return False
        return self._pings.count_ping(challenge, opponent.id, self.services.clock.now())

    async def _rivalry_in_rematch(self, challenge: Challenge) -> WinsAndLosses | None:
        if not (challenge.rematch_of and challenge.opponent):
            return None
        server_id = challenge.place.server_id
        return await standings.rivalry_of(
            self.db, challenge.challenger.id, server_id, challenge.opponent.id
        )

    async def _needs_thread(self, reply: Reply, challenge: Challenge) -> bool:
        """True if the match needs a thread. Raises Refusal if it cannot start from here."""
        is_busy = await games.is_busy(self.db, reply.channel_id)
        if not challenge.place.policy.can_post:
            require_public_answers(reply)
            if is_busy:
                raise Refusal(ChallengeRefusal.CONVERSATION_BUSY)
            return False
        challenge.settings.require_games_in(challenge.place, reply.category_id)
        await require_membership(reply)
        is_granted = challenge.settings.threads or bool(challenge.id and challenge.wants_thread)
        return needs_thread(
            reply,
            is_busy=is_busy,
            is_wanted=challenge.wants_thread,
            has_right=is_granted or reply.interaction.permissions.create_public_threads,
        )

    async def _place_for(self, reply: Reply, challenge: Challenge, opponent: Player) -> Place:
        """Where the match will be played, in a new thread if it needs one."""
        channel = reply.interaction.channel
        if await self._needs_thread(reply, challenge) and isinstance(channel, discord.TextChannel):
            limits.threads.count_request(reply.user_id)
            thread = await open_thread(
                channel,
                challenge.place,
                name=messages.thread_name(challenge, opponent),
                from_message_id=challenge.message_id,
            )
            if thread:
                return thread
            if await games.is_busy(self.db, reply.channel_id):
                raise Refusal(ChallengeRefusal.NO_THREAD)
        return challenge.place


def challenge_lock(channel_id: int) -> asyncio.Lock:
    """The lock that makes a second tap wait, or it would open a second thread or rematch."""
    return lock_on(("challenges", channel_id))
