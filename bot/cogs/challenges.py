"""/challenge, its buttons, and Rematch."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.base import Cog, choices, handles
from bot.delivery.permissions import needs_thread, require_membership
from bot.delivery.reply import Reply
from bot.delivery.requests import attempt
from bot.delivery.router import Interaction, reply_to
from bot.delivery.threads import open_thread
from bot.messages import actions
from bot.messages import challenge as messages
from bot.models.challenge import Challenge
from bot.models.errors import Refusal, RefusalReason
from bot.models.player import COMPUTER, Player
from bot.models.presence import WATCHING_SECONDS
from bot.models.server import Place
from bot.models.terms import LENGTHS, Pace, Terms
from bot.services import challenges, endings
from bot.services.locks import lock_on
from bot.services.practice import start_practice
from bot.services.turns import require_in_progress
from bot.storage import challenges as stored_challenges
from bot.storage import games, players, servers
from bot.text.labels import LEVELS, PACES, RULES
from bot.text.translations import N_
from engine.rules import Rules

_DEFAULT_LEVEL = "normal"


class Challenges(Cog):
    """Every way in which a person starts a match."""

    @app_commands.command(
        description=N_("Start a game of Plakoto with a friend, anyone, or the computer")
    )
    @app_commands.describe(
        opponent=N_("Who to play. Pick me for the computer, or leave it out and anyone may accept"),
        rules=N_("The rule set"),
        pace=N_("How long each turn may take"),
        length=N_("The points needed to win the match"),
        level=N_("Play the computer at this level"),
        hints=N_("Let both players use /hint; the game is then unrated"),
        rated=N_("Whether the result changes ratings"),
        thread=N_("Play in a new thread"),
    )
    @app_commands.choices(rules=choices(RULES), pace=choices(PACES), level=choices(LEVELS))
    @app_commands.choices(length=[Choice(name=str(length), value=length) for length in LENGTHS])
    async def challenge(
        self,
        interaction: Interaction,
        *,
        opponent: discord.User | None = None,
        rules: str | None = None,
        pace: str | None = None,
        length: int = 1,
        level: str | None = None,
        hints: bool = False,
        rated: bool = True,
        thread: bool = False,
    ) -> None:
        reply = reply_to(interaction)
        settings = await servers.settings_of(self.db, reply.server_id)
        named = await self._opponent(reply, opponent, wants_computer=level is not None)
        terms = Terms(
            rules=Rules(rules or settings.rules),
            pace=Pace(pace or settings.pace),
            length=length,
            rated=rated,
            hints=hints,
            level=(level or _DEFAULT_LEVEL) if named and named.id == COMPUTER else None,
        )
        challenge = Challenge(
            place=reply.place,
            settings=settings,
            terms=terms,
            challenger=await self._as_known_here(reply, reply.player),
            opponent=named,
            wants_thread=thread or settings.threads,
        )
        await self._issue(reply, challenge)

    @handles(actions.AcceptChallenge)
    async def accept(self, reply: Reply, action: actions.AcceptChallenge) -> None:
        async with self._lock_for(reply):
            challenge = await self._tapped_challenge(reply, action)
            await self._start(reply, challenge, await self.player_asking(reply))

    @handles(actions.PlayComputerInstead)
    async def play_computer(self, reply: Reply, action: actions.PlayComputerInstead) -> None:
        async with self._lock_for(reply):
            challenge = await self._tapped_challenge(reply, action)
            if reply.user_id != challenge.challenger.id:
                raise Refusal(RefusalReason.NOT_YOUR_BUTTON)
            terms = replace(challenge.terms, level=_DEFAULT_LEVEL)
            await self._start(reply, replace(challenge, terms=terms), Player(COMPUTER))

    @handles(actions.DeclineChallenge)
    async def decline(self, reply: Reply, action: actions.DeclineChallenge) -> None:
        challenge = await self._tapped_challenge(reply, action)
        await challenges.decline(self.services, challenge, reply.user_id)
        message = messages.declined(challenge, reply.player)
        # An edit notifies nobody, so a challenger who may have left gets a new message.
        has_left = self.services.clock.now() - challenge.made_at > WATCHING_SECONDS
        new_id = await attempt(reply.channel.post(message)) if has_left else None
        if new_id:
            await reply.delete_tapped()
        else:
            await reply.update(message)

    @handles(actions.CancelChallenge)
    async def cancel(self, reply: Reply, action: actions.CancelChallenge) -> None:
        challenge = await self._tapped_challenge(reply, action)
        await challenges.cancel(self.services, challenge, reply.user_id)
        await reply.update(messages.cancelled(challenge))

    @handles(actions.Rematch)
    async def rematch(self, reply: Reply, action: actions.Rematch) -> None:
        player, last = await self.player_asking(reply), await games.get(self.db, action.stored_id)
        if last and last.is_practice and (level := last.match.terms.level):
            await start_practice(self.services, player, level=level, position=last.start)
            return
        async with self._lock_for(reply):
            challenge = await challenges.find_rematch(
                self.services, action.stored_id, channel_id=reply.channel_id, player=player
            )
            if challenge.id:  # The opponent has offered it already, so this accepts.
                await self._start(reply, challenge, player)
            else:
                await self._issue(reply, challenge)

    @handles(actions.StartAgain)
    async def start_again(self, reply: Reply, action: actions.StartAgain) -> None:
        stored = require_in_progress(await games.get(self.db, action.stored_id))
        if not stored.is_beyond_saving:
            raise Refusal(RefusalReason.OUT_OF_DATE)
        if (await endings.resign(self.services, stored.id, reply.user_id)).ends_match:
            await self.rematch(reply, actions.Rematch(stored.id))

    def _lock_for(self, reply: Reply) -> asyncio.Lock:
        """A second tap must wait, or it would open a thread or offer a second rematch."""
        return lock_on(("challenges", reply.channel_id))

    async def _opponent(
        self, reply: Reply, user: discord.User | None, *, wants_computer: bool
    ) -> Player | None:
        if user is None:
            return Player(COMPUTER) if wants_computer or not reply.server_id else None
        if user == reply.interaction.client.user:
            return Player(COMPUTER)
        if user.bot:
            raise Refusal(RefusalReason.OTHER_BOT)
        if wants_computer:
            raise Refusal(RefusalReason.LEVEL_FOR_PERSON)
        return await self._as_known_here(reply, Player(user.id, user.display_name))

    async def _as_known_here(self, reply: Reply, player: Player) -> Player:
        return replace(
            player,
            preferences=await players.preferences_of(self.db, player.id),
            is_newcomer=await players.is_newcomer(self.db, player.id, reply.server_id),
        )

    async def _tapped_challenge(self, reply: Reply, action: actions.ChallengeAction) -> Challenge:
        found = await challenges.require_open(self.services, action.challenge_id, reply.channel_id)
        return replace(found, message_id=reply.tapped_message_id)

    async def _issue(self, reply: Reply, challenge: Challenge) -> None:
        """Post the challenge, or start the match at once if it is against the computer."""
        await challenges.check_challenge(self.db, challenge)
        if challenge.terms.level:
            await self._start(reply, challenge, Player(COMPUTER))
            return
        await self._needs_thread(reply, challenge)
        challenge = await challenges.offer(self.services, challenge)
        expires = self.services.clock.unix_time_at(challenge.expires)
        if message_id := await reply.public(messages.offered(challenge, expires=expires)):
            await stored_challenges.save_message_id(self.db, challenge.id, message_id)
        else:
            await challenges.cancel(self.services, challenge, reply.user_id)
            _ = reply.translations.gettext
            await reply.private(_("I could not post the challenge. Please try again."))

    async def _start(self, reply: Reply, challenge: Challenge, opponent: Player) -> None:
        """Start the match. In its own channel, the challenge's message becomes the opening one."""
        await challenges.check_acceptance(self.db, challenge, opponent.id)
        place = await self._place_for(reply, challenge, opponent)
        await challenges.accept(self.services, challenge, opponent, place)
        if place.channel_id == reply.channel_id:
            return
        if challenge.id:
            await reply.update(messages.accepted_into_thread(challenge, opponent, place))
        else:
            await reply.private(messages.moved_to(place, reply.translations))

    async def _needs_thread(self, reply: Reply, challenge: Challenge) -> bool:
        """True if the match needs a thread. Raises Refusal if it cannot start from here."""
        challenges.check_place(challenge, reply.category_id)
        await require_membership(reply)
        return needs_thread(
            reply,
            is_busy=await games.is_busy(self.db, reply.channel_id),
            is_wanted=challenge.wants_thread,
            is_allowed=not challenge.rematch_of,
        )

    async def _place_for(self, reply: Reply, challenge: Challenge, opponent: Player) -> Place:
        """Where the match will be played, in a new thread if it needs one."""
        channel = reply.interaction.channel
        if await self._needs_thread(reply, challenge) and isinstance(channel, discord.TextChannel):
            thread = await open_thread(
                channel,
                challenge.place,
                name=messages.thread_name(challenge, opponent),
                from_message_id=reply.tapped_message_id,
            )
            if thread:
                return thread
            if await games.is_busy(self.db, reply.channel_id):
                raise Refusal(RefusalReason.NO_THREAD)
        return challenge.place
