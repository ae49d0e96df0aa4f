"""Refusals that concern moderation."""

from bot.models.errors import RefusalReason
from bot.models.translatable import N_


class ModerationRefusal(RefusalReason):
    """Why a moderator's act, or a barred member's, is turned down."""

    MODERATORS_ONLY = N_(
        "That is for moderators, who need Manage Messages, Manage Channels or Manage Server."
    )
    OWN_RATED_GAME = N_("That is a game of your own, so another moderator has to do this.")
    NOTHING_TO_VOID = N_("That game has no result that still counts.")
    BARRED = N_("A moderator has barred you from playing in this server. Ask them about it.")
    OPPONENT_BARRED = N_("That member cannot play here. Challenge somebody else.")
    ALREADY_BARRED = N_("They are barred already.")
    NOT_BARRED = N_("They are not barred.")
    NO_CHALLENGES = N_("They have no open challenge in this server.")
    SEASON_CLOSED = N_("That season has been closed already.")
    NO_SUCH_SEASON = N_("This server is only in season {count}.")
