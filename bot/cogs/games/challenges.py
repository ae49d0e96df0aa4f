"""/challenge, its buttons, and Rematch."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.cogs.base import handles
from bot.cogs.command_options import choices, describe_terms
from bot.cogs.games.challenge_base import ChallengingCog, challenge_lock
from bot.delivery.interactions.reply import Reply
from bot.delivery.interactions.request_details import player_of
from bot.delivery.interactions.rights import is_moderator
from bot.delivery.interactions.visibility import can_see
from bot.delivery.router import Interaction, reply_to
from bot.delivery.sending.requests import attempt
from bot.messages import actions
from bot.messages.games import challenge as messages
from bot.messages.games.confirmations import ask_to_resign
from bot.messages.games.lobby import waiting_offer
from bot.models.errors import Refusal
from bot.models.games.challenge import Challenge
from bot.models.games.presence import WATCHING_SECONDS
from bot.models.learning.learner import level_above
from bot.models.player import COMPUTER, Player
from bot.models.refusals.challenges import ChallengeRefusal
from bot.models.refusals.games import GameRefusal
from bot.models.terms import DEFAULT_LEVEL, Pace
from bot.models.translatable import N_
from bot.services import challenges
from bot.services.blocks import block
from bot.services.clubs.moderation import cancel_challenges
from bot.services.games import resigning
from bot.services.games.practice import start_practice
from bot.services.games.turns import require_in_progress, require_side
from bot.storage.games import games
from bot.text.labels import LEVELS
from engine.rules import Rules


class Challenges(ChallengingCog):
    """Starting a match in the channel that the asker is in."""

    async def cog_load(self) -> None:
        name = N_("Challenge to Plakoto")
        self.router.add_command(app_commands.ContextMenu(name=name, callback=self.challenge_user))

    @app_commands.command(
        description=N_("Start a game of Plakoto with a friend, anyone, or the computer")
    )
    @app_commands.describe(
        opponent=N_("Who to play. Pick me for the computer, or leave it out and anyone may accept"),
        level=N_("Play the computer at this level"),
        hints=N_("Let both players use /hint; the game is then unrated"),
        rated=N_("Whether the result changes ratings"),
        thread=N_("Play in a new thread"),
    )
    @describe_terms
    @app_commands.choices(level=choices(LEVELS))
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
        picked, is_bot = (player_of(opponent), opponent.bot) if opponent else (None, False)
        other = self.opponent_meant(reply, picked, is_bot=is_bot, wants_computer=level is not None)
        usual = await self.usual_challenge(reply, other)
        terms = replace(
            usual.terms,
            rules=Rules(rules or usual.terms.rules),
            pace=Pace(pace or usual.terms.pace),
            length=length,
            rated=rated and usual.terms.rated,
            hints=hints,
            level=level or usual.terms.level,
        )
        challenge = replace(usual, terms=terms, wants_thread=thread or usual.wants_thread)
        if waiting := await self._waiting_match_for(reply, challenge):
            offer = waiting_offer(waiting, reply.translations, wants_thread=challenge.wants_thread)
            await reply.private(offer)
        else:
            await self.issue(reply, challenge)

    async def challenge_user(self, interaction: Interaction, user: discord.User) -> None:
        reply = reply_to(interaction)
        opponent = self.opponent_meant(reply, player_of(user), is_bot=user.bot)
        await self.issue(reply, await self.usual_challenge(reply, opponent))

    @handles(actions.AcceptChallenge)
    async def accept(self, reply: Reply, action: actions.AcceptChallenge) -> None:
        async with challenge_lock(reply.channel_id):
            challenge = await self._tapped_challenge(reply, action)
            await self.start(reply, challenge, await self.player_asking(reply))

    @handles(actions.PlayComputerInstead)
    async def play_computer(self, reply: Reply, action: actions.PlayComputerInstead) -> None:
        async with challenge_lock(reply.channel_id):
            challenge = await self._tapped_challenge(reply, action)
            if reply.user_id != challenge.challenger.id:
                raise Refusal(ChallengeRefusal.NOT_YOUR_BUTTON)
            terms = replace(challenge.terms, level=DEFAULT_LEVEL)
            await self.start(reply, replace(challenge, terms=terms), Player(COMPUTER))

    @handles(actions.DeclineChallenge)
    async def decline(self, reply: Reply, action: actions.DeclineChallenge) -> None:
        challenge = await self._tapped_challenge(reply, action)
        await challenges.decline(self.services, challenge, reply.user_id)
        await self._show_declined(reply, challenge)

    @handles(actions.BlockChallenger)
    async def block_challenger(self, reply: Reply, action: actions.BlockChallenger) -> None:
        challenge = await self._tapped_challenge(reply, action)
        await challenges.decline(self.services, challenge, reply.user_id)
        await block(self.services, reply.user_id, challenge.challenger)
        await self._show_declined(reply, challenge)
        await reply.private(messages.blocked(challenge.challenger, reply.translations))

    @handles(actions.CancelChallenge)
    async def cancel(self, reply: Reply, action: actions.CancelChallenge) -> None:
        challenge = await self._tapped_challenge(reply, action)
        maker_id, server_id = challenge.challenger.id, reply.server_id
        if reply.user_id != maker_id and server_id and is_moderator(reply.interaction):
            await cancel_challenges(
                self.services, server_id, maker_id, reply.player, only_id=challenge.id
            )
            await reply.update(messages.cancelled_by_moderator(challenge))
        else:
            await challenges.cancel(self.services, challenge, reply.user_id)
            await reply.update(messages.cancelled(challenge))

    @handles(actions.Rematch)
    async def rematch(self, reply: Reply, action: actions.Rematch) -> None:
        await self._play_again(reply, action.stored_id)

    @handles(actions.PlayNextLevel)
    async def play_next_level(self, reply: Reply, action: actions.PlayNextLevel) -> None:
        await self._play_again(reply, action.stored_id, is_harder=True)

    @handles(actions.AskToStartAgain)
    async def ask_to_start_again(self, reply: Reply, action: actions.AskToStartAgain) -> None:
        stored = require_in_progress(await games.get(self.db, action.stored_id))
        side, plays_again = require_side(stored, reply.user_id), not stored.match.tournament_id
        if stored.trailing_side is side.other:
            raise Refusal(GameRefusal.NOT_TRAILING)
        await reply.private_page(
            ask_to_resign(stored, side, reply.translations, plays_again=plays_again)
        )

    @handles(actions.StartAgain)
    async def start_again(self, reply: Reply, action: actions.StartAgain) -> None:
        stored = await resigning.resign(self.services, action.stored_id, reply.user_id)
        await self.close_panel(reply, stored)
        if stored.policy.has_channel:  # The last board belongs above the offer.
            await self.router.boards.show_boards(stored.channel_id, reply)
        if stored.ends_match:
            await self._play_again(reply, stored.id)

    async def _play_again(self, reply: Reply, stored_id: int, *, is_harder: bool = False) -> None:
        player, last = await self.player_asking(reply), await games.get(self.db, stored_id)
        level = last.match.terms.level if last else None
        if level and is_harder:
            level = level_above(level)
        if last and level and last.policy.is_practice:
            await start_practice(self.services, player, level=level, position=last.start)
            return
        async with challenge_lock(reply.channel_id):
            challenge = await challenges.find_rematch(
                self.services, stored_id, here=reply.place, player=player
            )
            if challenge.id:  # The opponent has offered it already, so this accepts.
                await self.start(reply, challenge, player)
            else:
                terms = replace(challenge.terms, level=level)
                await self.issue(reply, replace(challenge, terms=terms))

    async def _waiting_match_for(self, reply: Reply, challenge: Challenge) -> Challenge | None:
        """Somebody else's open challenge on the same terms, if this one would only wait too."""
        if not challenge.waits_in_lobby:
            return None
        for other in await challenges.open_to(self.services, reply.user_id, reply.server_id):
            is_match = other.terms == challenge.terms and other.challenger.id != reply.user_id
            if is_match and can_see(reply.interaction, other.place):
                return other
        return None

    async def _tapped_challenge(self, reply: Reply, action: actions.ChallengeAction) -> Challenge:
        found = await challenges.require_open(self.services, action.challenge_id, reply.channel_id)
        return replace(found, message_id=reply.tapped_message_id)

    async def _show_declined(self, reply: Reply, challenge: Challenge) -> None:
        message = messages.declined(challenge, reply.player)
        # An edit notifies nobody, so a challenger who may have left gets a new message.
        has_left = self.services.clock.now() - challenge.made_at > WATCHING_SECONDS
        can_post = has_left and challenge.place.policy.can_post
        new_id = await attempt(reply.channel.post(message)) if can_post else None
        if new_id:
            await reply.delete_tapped()
        else:
            await reply.update(message)
