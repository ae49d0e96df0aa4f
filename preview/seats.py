"""The people in the preview's server, and the places where each of them can be."""

from dataclasses import replace

from tests.fake_discord import APP, EVERYDAY, GUILD, Actor, FakeDiscord, Perm
from tests.fake_discord.model import CHANNEL

LOCALES = ("en-US", "el")
BOT = Actor(APP, name="Plakoto", bot=True)

_FIRST_SEAT, _FIRST_DM, _GROUP = 4 * 10**17, 5 * 10**17, 6 * 10**17
_MANAGER = EVERYDAY | Perm.MANAGE_SERVER | Perm.MANAGE_MESSAGES | Perm.MANAGE_THREADS
_SEATS = (
    ("Ada", "player", EVERYDAY),
    ("Nikos", "player", EVERYDAY),
    ("Sam", "spectator", EVERYDAY),
    ("Maria", "manager", _MANAGER),
)


class Refused(Exception):
    """Its message is one sentence for the page to show."""


class Seats:
    def __init__(self, discord: FakeDiscord) -> None:
        self.discord = discord
        self.people: dict[str, Actor] = {}  # by name
        self.roles: dict[str, str] = {}
        for number, (name, role, permissions) in enumerate(_SEATS):
            self.people[name] = Actor(_FIRST_SEAT + number, name=name, permissions=permissions)
            self.roles[name] = role
            discord.dms[_FIRST_SEAT + number] = _FIRST_DM + number
            discord.channels[_FIRST_DM + number] = None
        # The bot is not in the group, and only the first seat has added the app.
        discord.channels[_GROUP], discord.private_chats[_GROUP] = None, list(self.people.values())
        discord.installers.add(_FIRST_SEAT)

    def users(self) -> dict[str, Actor]:
        """Give everyone who can be mentioned, by id."""
        return {str(user.id): user for user in (*self.people.values(), BOT)}

    def person(self, name: str) -> Actor:
        if name not in self.people:
            raise Refused("There is no such seat.")
        return self.people[name]

    def places(self, who: Actor) -> dict[int, str]:
        """Name the channel, the threads that this person can see, their DM, and the group."""
        threads = {
            cid: thread.name
            for cid, thread in self.discord.threads.items()
            if cid in self.discord.channels
            and (not thread.private or who.id in thread.members or who.permissions == _MANAGER)
        }
        return {CHANNEL: "games", **threads, self.discord.dms[who.id]: "DM", _GROUP: "group"}

    def actor(self, name: str, place: str) -> Actor:
        """Put a person in a place."""
        who = self.person(name)
        cid = next((cid for cid in self.places(who) if str(cid) == place), None)
        if cid is None:
            raise Refused("This seat cannot see that place.")
        return replace(who, channel=cid, guild=self.discord.channels[cid])

    def set_language(self, name: str | None, locale: str) -> None:
        """Set a person's language, or with no name the server's."""
        if locale not in LOCALES:
            raise Refused("The preview has only English and Greek.")
        if name is None:
            self.discord.guild_locales[GUILD] = locale
        else:
            self.people[name] = replace(self.person(name), locale=locale)
