"""A tournament on the loopback Discord: its organiser, its players, and what they can see."""

import re
import time
from dataclasses import replace

from tests.fake_discord import EVERYDAY, Perm
from tests.room import Room, control, menu_entries


class Club:
    def __init__(self, room, count):
        self.room, self.discord, self.database = room, room.discord, room.database
        self.organiser = replace(room.spectator, permissions=EVERYDAY | Perm.MANAGE_EVENTS)
        self.manager = replace(room.spectator, permissions=EVERYDAY | Perm.MANAGE_SERVER)
        # Tests search the database for ids, so these must not begin with a later channel's.
        first_id = (room.channel + 3 * 10**17) * 10
        self.players = [
            replace(room.white, id=first_id + 1000 * index, name=f"Player {index + 1}")
            for index in range(count)
        ]

    async def opened(self, kind, **options):
        creator = self.manager if "repeat" in options else self.organiser
        await self.room.ask(creator, "tournament create", name="Cup", format=kind, **options)
        await self.join()
        return self

    async def join(self):
        await self.room.until(lambda: self.entries)
        for player in self.players:
            await self.room.press(player, self.entries, "Join")

    async def started(self, kind, *, matches, **options):
        await self.opened(kind, **options)
        await self.room.ask(self.organiser, "tournament start")
        await self.playing(matches)
        return self

    @property
    def message(self):
        return self.room.public[0]

    @property
    def entries(self):
        """The own message of the edition that is open, if there is one."""
        return next((it for it in self.room.public if control(it, "Start it")), None)

    @property
    def starts(self):
        return int(re.search(r"<t:(\d+):F>", self.entries["content"])[1])

    @property
    def now(self):
        return time.time() + self.discord.date_offset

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

    def calls_to(self, who):
        """What has pinged somebody in the tournament's own channel."""
        return [it["content"] for it in self.room.public if who.id in self.room.pinged(it)]

    async def wait(self, seconds):
        """Move the date on together with the clock."""
        await self.room.pass_time()
        self.discord.date_offset += seconds
        # Otherwise a pass that the jump makes due could still see the old date, and put itself off.
        await self.room.pass_time()
        await self.room.pass_time(seconds)
        await self.room.pass_time()

    async def change(self, label, typed):
        """Fill in one of the forms behind Change it, and return the answer."""
        room, who = self.room, self.organiser
        page = await room.answer(await room.press(who, self.entries, "Change it"))
        answer = await room.answer(
            await self.discord.submit(who, await room.press(who, page, label), typed)
        )
        if control(answer, "Move it"):
            await room.tap_page(who, answer, "Move it")
        await room.pass_time()
        return answer["content"]

    async def cancel(self):
        question = await self.room.ask(self.organiser, "tournament cancel")
        await self.room.tap_page(self.organiser, question, "Cancel the")
        return await self.hears("It is cancelled")

    async def go_away(self, who):
        page = await self.room.tap_page(who, await self.room.ask(who, "preferences"), "Going away")
        label = next(it["label"] for _, it in menu_entries(page) if it["value"] == "14")
        await self.room.tap_page(who, page, label)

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
