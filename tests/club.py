"""A tournament on the loopback Discord: its organiser, its players, and what they can see."""

import re
from dataclasses import replace

from tests.fake_discord import EVERYDAY, Perm
from tests.room import Room, control


class Club:
    def __init__(self, room, count):
        self.room, self.discord, self.database = room, room.discord, room.database
        self.organiser = replace(room.spectator, permissions=EVERYDAY | Perm.MANAGE_EVENTS)
        # Tests search the database for ids, so these must not begin with a later channel's.
        first_id = (room.channel + 3 * 10**17) * 10
        self.players = [
            replace(room.white, id=first_id + 1000 * index, name=f"Player {index + 1}")
            for index in range(count)
        ]

    async def opened(self, kind, **options):
        await self.room.ask(self.organiser, "tournament create", name="Cup", format=kind, **options)
        await self.room.until(lambda: self.room.public)
        for player in self.players:
            await self.room.press(player, self.message, "Join")
        return self

    async def started(self, kind, *, matches, **options):
        await self.opened(kind, **options)
        await self.room.ask(self.organiser, "tournament start")
        await self.playing(matches)
        return self

    @property
    def message(self):
        return self.room.public[0]

    @property
    def told(self):
        return [message["content"] for message in self.room.public[1:]]

    @property
    def threads(self):
        threads = self.discord.threads.items()
        return [each for each, thread in threads if thread.parent == self.room.channel]

    @property
    def matches(self):
        """A room for each game in progress that has its board, oldest first."""
        threads, rooms = set(self.threads), []
        for state in reversed(self.database.games()):
            if state.channel in threads and not state.ending and state.is_shown:
                room = Room(self.room.host, self.room.guild, channel=state.channel)
                room.white, room.black = (
                    replace(self.player(each), channel=state.channel) for each in state.player_ids
                )
                rooms.append(room)
        return rooms

    @property
    def winner(self):
        found = re.search(r"The winner is \*\*(.*)\*\*", self.message["content"])
        return found and found[1]

    def player(self, player_id):
        return next(each for each in self.players if each.id == player_id)

    async def playing(self, count):
        await self.room.until(lambda: len(self.matches) == count)
        return self.matches

    async def hears(self, words):
        await self.room.until(lambda: any(words in text for text in self.told))
        return next(it for it in self.room.public[1:] if words in it["content"])

    async def better_seed_wins(self, match):
        """Both make a play, and then the one who joined later resigns."""
        number = match.state.number
        while match.state.play_count < 2:
            await match.move()
        loser = max(match.white, match.black, key=lambda player: player.id)
        await match.press(loser, await match.ask(loser, "resign"), "Resign")
        await match.until(lambda: match.state.number != number or match.is_over)

    async def play_to_the_end(self):
        while True:
            await self.room.until(lambda: self.matches or self.winner)
            if self.winner:
                return self.winner
            await self.better_seed_wins(self.matches[0])

    async def exported(self):
        page = await self.room.ask(self.organiser, "tournament standings")
        files = await self.room.answer(await self.room.press(self.organiser, page, "Export"))
        assert not control(page, "Withdraw")
        return [self.discord.uploads[it["id"]].decode("utf-8-sig") for it in files["attachments"]]
