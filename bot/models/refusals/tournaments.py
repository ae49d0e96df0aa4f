"""Refusals that concern tournaments."""

from bot.models.errors import RefusalReason
from bot.models.translatable import N_


class TournamentRefusal(RefusalReason):
    """Why something that is asked of a tournament is turned down."""

    ORGANISERS_ONLY = N_(
        "That is for organisers, who need the Manage Events or Manage Server permission."
    )
    TEXT_CHANNEL_ONLY = N_(
        "A tournament needs an ordinary text channel, under which I can open threads."
    )
    CHANNEL_HAS_TOURNAMENT = N_(
        "This channel has a tournament already. Use another channel, or let this one end."
    )
    TOO_MANY_TOURNAMENTS = N_(
        "This server has {count} tournaments going, which is the limit. Let one end first."
    )
    CAP_TOO_HIGH = N_("This format takes {count} players at most. Lower `cap`.")
    CAP_TOO_LOW = N_("It needs two places, and one for each entrant. Give {count} at least.")
    CAP_NOT_A_NUMBER = N_("The cap is a whole number, such as 16.")
    TOO_SLOW_TO_REPEAT = N_(
        "At that pace even one match would not end before the next date. To repeat it, make its "
        "`pace` live."
    )
    TOO_BIG_TO_REPEAT = N_(
        "At that pace it would not end before the next date with more than {count} players. Keep "
        "`cap` to that, or make its `pace` live."
    )
    ROUNDS_FOR_SWISS = N_("Only a Swiss tournament takes `rounds`. Leave it out.")
    NO_TOURNAMENT = N_("I find no such tournament here. Pick one from the list under `tournament`.")
    TOURNAMENT_FULL = N_("All {count} places are taken. One comes free if somebody leaves.")
    TOURNAMENT_OVER = N_("That tournament is over. /tournament standings shows it.")
    ENTRIES_CLOSED = N_("That tournament has started already. /tournament standings shows it.")
    NOT_STARTED = N_("That tournament has not started, so it has no matches yet.")
    NOT_ENTERED = N_("That player is not in this tournament.")
    TOO_FEW_ENTRANTS = N_("It needs two players at least. Wait for more to join.")
    TOO_FEW_PRESENT = N_("It needs two players who have said that they are here. Wait for them.")
    CHECKING_IN = N_("It is already asking who is here, so it can no longer be changed.")
    WHICH_MATCH = N_("That player has several matches. Name the `opponent` too.")
    NO_MATCH_TO_DECIDE = N_("That player has no such match in this tournament.")
    NO_DRAW_IN_KNOCKOUT = N_("A knockout match cannot be drawn. Name its winner.")
    YOU_ARE_NOT_ENTERED = N_("You are not in this tournament, so nothing changed.")
    NO_REJOINING = N_("You have withdrawn from this tournament, and cannot rejoin.")
    OWN_TOURNAMENT = N_("You are an entrant of that tournament, so somebody else has to do this.")
    RESULT_STANDS = N_(
        "That is the match's result already. If you meant another match, name the `opponent`."
    )
    LATER_PLAY_DEPENDS = N_(
        "The match that follows from that one has had a play, so its result stands."
    )
    TOO_LATE_TO_CORRECT = N_(
        "That tournament ended more than {count} days ago, so its results stand."
    )
    QUESTION_EXPIRED = N_(
        "That question has been answered or has expired, so this tap changed nothing. "
        "Use the command again if you need to."
    )
    BOT_BARRED = N_("That is a bot, and only people can be barred.")
    REPEAT_NEEDS_START = N_("To repeat, it needs a `start`, such as `Saturday 19:00`.")
    NOT_A_PAUSED_SERIES = N_("That series is not paused any more.")
