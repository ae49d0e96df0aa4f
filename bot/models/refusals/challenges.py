"""Refusals that concern challenges."""

from bot.models.errors import RefusalReason
from bot.models.translatable import N_


class ChallengeRefusal(RefusalReason):
    """Why a challenge, or an answer to one, is turned down."""

    SELF_CHALLENGE = N_(
        "You cannot challenge yourself. Pick a friend, or pick me to play the computer."
    )
    OTHER_BOT = N_(
        "That bot does not play Plakoto. Pick a person, or pick me to play the computer."
    )
    LEVEL_FOR_PERSON = N_(
        "`level` is for games against me. Leave out `level`, or leave out `opponent`."
    )
    PERSON_IN_DM = N_(
        "In this direct message you can play only me. Challenge people in a server, or add me to "
        "your apps from my profile, and challenge them in your own chat."
    )
    CHANNEL_BUSY = N_("This channel already has a game. Use another channel, or a new thread.")
    CONVERSATION_BUSY = N_(
        "There is a game here already, and room for only one. /board brings it back."
    )
    ANSWERS_ARE_PRIVATE = N_(
        "Discord shows my answers here only to you, so nobody else could see the board. In a "
        "server you need Use External Apps, or an admin can add me. Or play in a direct message."
    )
    ALREADY_CHALLENGED = N_(
        "You have that challenge open already: {link}. To change it, cancel it there or in /games."
    )
    NO_RIGHT_TO_THREAD = N_(
        "You need Create Public Threads here to ask for a thread. Leave out `thread`."
    )
    TOO_MANY_MESSAGES = N_(
        "You have had me post a lot in the last hour. Try again in {minutes} min."
    )
    TOO_MANY_THREADS = N_(
        "You have had me open many threads in the last hour. Try again in {minutes} min."
    )
    CHANNEL_NOT_ALLOWED = N_("On this server, games start only in {names}.")
    MISSING_PERMISSIONS = N_(
        "I cannot run a game here without these permissions: {names}. Ask an admin to add them."
    )
    BOT_NOT_IN_SERVER = N_(
        "This server has my commands but not me, so I could not post boards. An admin can add me "
        "here: {link}"
    )
    BOT_NOT_IN_THREAD = N_(
        "I am not in this private thread. Mention me here to add me, and then try again."
    )
    NO_THREAD = N_("I could not open a thread here. Try again in a channel that has no game.")
    TOO_MANY_CHALLENGES = N_(
        "You have {count} open challenges, which is the limit. Cancel one first."
    )
    TOO_MANY_GAMES = N_(
        "You have {count} games in progress, which is the limit. Finish one first: see /games."
    )
    OPPONENT_HAS_TOO_MANY_GAMES = N_(
        "The challenger has {count} games in progress, and must finish one first."
    )
    CHALLENGE_CLOSED = N_("That challenge is no longer open. Make a new one with /challenge.")
    OWN_CHALLENGE = N_("This is your own challenge. Wait for an answer, or press Cancel.")
    NOT_CHALLENGED = N_("This challenge is for somebody else. Make your own with /challenge.")
    NOT_CHALLENGER = N_("Only the challenger can cancel a challenge.")
    NOT_YOUR_BUTTON = N_(
        "That button is for the challenger. To play the computer, give /challenge a `level`."
    )
    REMATCH_OFFERED = N_("A rematch has already been offered. It starts when it is accepted.")
    NEWER_GAME = N_("You two have played here since. Rematch comes on that game's last board.")
    OPPONENT_GONE = N_("Your opponent has left. Find another with /challenge.")
