"""Refusals that concern games."""

from bot.models.errors import RefusalReason
from bot.models.translatable import N_


class GameRefusal(RefusalReason):
    """Why a play, or anything else that concerns one game, is turned down."""

    NO_GAME = N_(
        "There is no game in this channel. Start one with /challenge, or find yours with /games."
    )
    GAME_OVER = N_("That game is over. Start another with /challenge, or look back with /replay.")
    MATCH_GOES_ON = N_(
        "That game is over, so nothing changed. The match goes on: use the newest board."
    )
    GAME_IS_ELSEWHERE = N_("You have no game going in this channel. Yours is at {link}")
    NOT_PLAYING = N_("You are not playing in this game. Start your own with /challenge.")
    NOT_YOUR_TURN = N_("It is not your turn. The board will say when it is.")
    COMPUTER_IS_PLAYING = N_(
        "You left this game to the computer, so there is nothing for you to play."
    )
    OUT_OF_DATE = N_(
        "That is out of date, so nothing changed. Use the newest board, or /board to see it again."
    )
    TOO_LATE_TO_ABORT = N_(
        "Only a moderator can abort once play has begun, or in a tournament. You can still /resign."
    )
    NO_HINTS = N_("Hints are off in this game. To allow them next time, set `hints` in /challenge.")
    OWN_CLOCK = N_("You can give time only while your opponent is to play.")
    ENOUGH_TIME = N_("They have more than two turns of time already. Give more when it runs low.")
    TOO_MANY_GIFTS = N_(
        "In a tournament you can give time {count} times a match, and you have. Other players are "
        "waiting for its result."
    )
    NOTHING_TO_TAKE_BACK = N_(
        "Only a play that you have made against the computer can be taken back."
    )
    TIME_IS_LEFT = N_(
        "You can claim the win only when your opponent's time has run out. It runs from when "
        "their board is posted, and not while I am down. In a slow game going away stops it, "
        "even if late."
    )
    OFFER_GONE = N_("That offer no longer stands. You can make your own, under More.")
    OWN_OFFER = N_("That is your own offer. To take it back, press Let the computer finish.")
    TOO_MANY_OFFERS = N_(
        "You have offered that {count} times in this game, which is the limit. "
        "Your opponent can still offer it."
    )
    NOT_TRAILING = N_("That button is for the player who is behind.")
    GAME_IS_PAUSED = N_(
        "Your game #{count} is paused, since its channel is closed to me or to a player. To go on "
        "with it here, use /games."
    )
    NOT_PAUSED = N_("This server has no paused game by that number. It may have gone on, or ended.")
    HIDDEN_FROM_OPPONENT = N_(
        "I could not make sure that your opponent can see this channel. Try one that you both "
        "can see, and not a private thread."
    )
    TOURNAMENT_MOVES_IT = N_(
        "That game belongs to a tournament. I move it to a new thread myself, as soon as I can "
        "open one in the tournament's channel."
    )
    NO_FINISHED_GAME = N_(
        "No game has finished in this channel. Any others that you can open are under `game`."
    )
    NO_SUCH_GAME = N_(
        "There is no finished game by that number that you can see. Pick one from the list."
    )
    TOO_FAST = N_("That takes me some work. Try again in {count} s.")
