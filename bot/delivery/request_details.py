"""Who sent an interaction, from where, and what they tapped or typed."""

from typing import Any

import discord

from bot.delivery.payloads import action_in, control_ids
from bot.messages.actions import Action, SubmitPlay
from bot.models.player import Player
from bot.models.server import Place, PlaceKind
from bot.text.translations import translations_for


class RequestDetails:
    """The half of a `Reply` that only reads."""

    def __init__(self, interaction: discord.Interaction[Any], generation: str) -> None:
        self.interaction, self._generation = interaction, generation
        self.user_id = interaction.user.id
        self.has_bot, self.channel_id = _has_bot(interaction), interaction.channel_id or 0
        self.server_id = (interaction.guild_id or 0) if self.has_bot else 0
        self.translations = translations_for(interaction.locale.value)
        self._data: Any = interaction.data

    @property
    def player(self) -> Player:
        """The user, under the name that they go by here. Their preferences are not loaded."""
        return Player(self.user_id, self.interaction.user.display_name)

    @property
    def place(self) -> Place:
        """The channel, thread or direct message that the interaction came from."""
        it, channel = self.interaction, self.interaction.channel
        thread = channel if isinstance(channel, discord.Thread) else None
        return Place(
            server_id=self.server_id,
            channel_id=self.channel_id,
            parent_id=thread.parent_id if thread else 0,
            is_private_thread=bool(thread and thread.is_private()),
            locale=str((it.guild_locale or "en") if it.guild_id else it.locale),
            kind=PlaceKind.WITH_BOT if self.has_bot else PlaceKind.WITHOUT_BOT,
            link_server_id=0 if self.has_bot else it.guild_id or 0,
        )

    @property
    def is_dm_with_bot(self) -> bool:
        """True where nobody but the user reads the answer."""
        return self.has_bot and not self.server_id

    @property
    def is_on_private_message(self) -> bool:
        """True for a tap on a message that only the user can see."""
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    @property
    def category_id(self) -> int | None:
        """The category that holds the channel, or the thread's parent."""
        channel = self.interaction.channel
        holder = channel.parent if isinstance(channel, discord.Thread) else channel
        return getattr(holder, "category_id", None)

    @property
    def last_message_id(self) -> int:
        """The newest message in the channel, or 0 if Discord did not say."""
        return getattr(self.interaction.channel, "last_message_id", None) or 0

    @property
    def tapped_message_id(self) -> int | None:
        """The message whose control was used, or None for a command."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def picked(self) -> str:
        """The value that was chosen in a menu."""
        return str(self._data["values"][0]) if self._data.get("values") else ""

    @property
    def typed(self) -> str:
        """What was typed in a form's one box."""
        return str(self._data["components"][0]["component"]["value"])

    @property
    def action(self) -> Action | None:
        """What the control asks for. None for a forged id, which its message does not have."""
        control_id, message = self._data["custom_id"], self.interaction.message
        action = action_in(control_id, self._generation)
        if self.interaction.type is discord.InteractionType.modal_submit:
            return action if isinstance(action, SubmitPlay) else None
        is_offered = message and control_id in control_ids(message, only_enabled=True)
        return action if is_offered and not isinstance(action, SubmitPlay) else None


def _has_bot(interaction: discord.Interaction[Any]) -> bool:
    """False where the app is there only because a person has added it to their own account."""
    if not interaction.guild_id:
        return not interaction.context.private_channel
    if interaction.client.get_guild(interaction.guild_id):
        return True
    # A server may have the commands without the bot. Then it is told how to add that too.
    return interaction.is_guild_integration() and not interaction.is_user_integration()
