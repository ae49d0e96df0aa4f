"""Two people in a channel of the loopback Discord, and what they can see and do there."""

import itertools
import re
from dataclasses import replace

from tests.fake_discord import GUILD, Actor
from tests.fake_discord.limits import walk
from tests.fake_discord.model import EPHEMERAL, LOADING

PATIENCE = 20  # Only a failure waits this many seconds.
MINUTE, HOUR, DAY = 60, 3600, 86400

# The gap keeps clubs from sharing a player, whose preferences and time away would follow them.
_ids = itertools.count(4 * 10**17, 20_000)


def controls(message):
    return [node for node in walk(message["components"]) if "custom_id" in node]


def control(message, label):
    """The first button whose label, or menu whose placeholder, begins so."""
    labelled = ((node.get("label", node.get("placeholder")), node) for node in controls(message))
    return next((node for text, node in labelled if text.startswith(label)), None)


def enabled_labels(message):
    return [
        node["label"] for node in controls(message) if "label" in node and not node.get("disabled")
    ]


def step_labels(message):
    return [label for label in enabled_labels(message) if re.match(r"\d+ →", label)]


def menu_entries(message):
    nodes = controls(message)
    return [(node["custom_id"], option) for node in nodes for option in node.get("options", [])]


def is_private(message):
    return bool(message["flags"] & EPHEMERAL)


class Room:
    def __init__(self, host, guild=GUILD, names=("Alpha", "Beta"), channel=None):
        self.host, self.discord, self.database = host, host.discord, host.database
        self.guild, self.channel = guild, channel or next(_ids)
        self.white, self.black, self.spectator = (
            Actor(self.channel + seat, self.channel, guild, name=name)
            for seat, name in enumerate((*names, "Gamma"), 1)
        )

    async def opened(self):
        if self.guild:
            await self.discord.announce_channel(self.channel, self.guild)
        return self

    def enter(self, channel):
        self.channel = channel
        self.white, self.black, self.spectator = (
            replace(actor, channel=channel) for actor in (self.white, self.black, self.spectator)
        )

    async def until(self, condition):
        await self.discord.until(condition, PATIENCE)

    async def pass_time(self, seconds=0, *, amid_faults=False):
        await self.host.pass_time(seconds, amid_faults=amid_faults)

    # How the game stands

    @property
    def state(self):
        """The channel's newest game, or None."""
        return next(iter(self.database.games(self.channel, limit=1)), None)

    @property
    def game_count(self):
        return len(self.database.games(self.channel))

    @property
    def game(self):
        return self.state.game

    @property
    def is_over(self):
        return bool(self.state.ending)

    @property
    def mover(self):
        state = self.state
        return self.white if state.player_ids[state.game.side.seat] == self.white.id else self.black

    # What is shown

    @property
    def public(self):
        messages = self.discord.messages.values()
        here = (message for message in messages if message["channel_id"] == str(self.channel))
        return [message for message in here if not is_private(message)]

    @property
    def board(self):
        return self.discord.messages[str(self.state.board_id)]

    @property
    def boards(self):
        """The public messages that hold a board's picture."""
        return [
            it
            for it in self.public
            if [file["filename"] for file in it["attachments"]] == ["board.png"]
        ]

    @property
    def ping_count(self):
        """Every notification that the channel has caused, those of deleted messages included."""
        return sum(len(self.discord.pings[each]) for each in self.discord.posted[self.channel])

    def picture(self, message):
        return self.discord.uploads[message["attachments"][0]["id"]]

    def pinged(self, message):
        return [int(user) for user in self.discord.pings[message["id"]]]

    async def settled(self):
        """Wait until the channel has seen all that is stored, and return its board."""
        await self.until(lambda: (state := self.state) and state.is_shown)
        return self.board

    async def answer(self, shown):
        """The message that answered an interaction, whether or not it was deferred first."""
        assert shown.ack_seconds is not None, "not acknowledged in time"
        if shown.callback["type"] == 6:
            before = dict(shown.message)
            await self.until(lambda: shown.followups or shown.message != before)
            return shown.followups[0] if shown.followups else shown.message
        await self.until(lambda: not shown.message["flags"] & LOADING)
        return shown.message

    async def refusal(self, shown):
        message = await self.answer(shown)
        assert is_private(message), message["content"]
        return message["content"]

    # What people do

    async def ask(self, who, command, **options):
        return await self.answer(await self.discord.slash(who, command, **options))

    async def read(self, who, command, **options):
        return (await self.ask(who, command, **options))["content"]

    async def refused(self, who, command, **options):
        return await self.refusal(await self.discord.slash(who, command, **options))

    async def press(self, who, message, label):
        return await self.discord.click(who, message, control(message, label)["custom_id"])

    async def pick(self, who, message, label):
        menu, option = next(entry for entry in menu_entries(message) if entry[1]["label"] == label)
        return await self.discord.click(who, message, menu, option["value"])

    async def after(self, action):
        """Do something that changes the game, and return the board that follows."""

        def version():
            return (state := self.state) and (state.number, state.version)

        before = version()
        await action
        await self.until(lambda: version() != before)
        return await self.settled()

    async def challenge(self, **options):
        return await self.ask(self.white, "challenge", **{"opponent": self.black} | options)

    async def start(self, position=None, **options):
        """Start a match. With a Game ID, its game is moved there behind the players' backs."""
        if position:
            options["rules"] = position.split()[0]
        board = await self.after(self.press(self.black, await self.challenge(**options), "Accept"))
        return await self.stage(position) if position else board

    async def stage(self, position):
        self.database.set_position(self.state.number, position)
        has_commands = self.discord.offered(self.mover)
        return await self.after(
            self.discord.slash(self.mover if has_commands else self.white, "board")
        )

    async def move(self, play=None):
        play = play or f"{next(self.game.legal_plays())} done"
        return await self.after(self.discord.slash(self.mover, "move", play=play))

    async def tap(self, *labels):
        """Have the mover press these buttons, or pick these menu entries, one after another."""
        for label in labels:
            act = self.press if control(self.board, label) else self.pick
            board = await self.after(act(self.mover, self.board, label))
        return board

    async def tap_any_play(self):
        """Make a whole play by the first button each time, and return the next board."""
        while "Confirm" not in enabled_labels(self.board):
            entries = (entry["label"] for _, entry in menu_entries(self.board))
            await self.tap(next(iter(step_labels(self.board)), None) or next(entries))
        return await self.tap("Confirm")

    async def tap_page(self, who, page, *labels):
        """Press these buttons, or pick these entries, on a message that each one replaces."""
        for label in labels:
            act = self.press if control(page, label) else self.pick
            assert await self.answer(await act(who, page, label)) is page
        return page

    async def make_play_on(self, who, page, play):
        """Tap out a play on a private page, a step at a time, and confirm it."""
        if len(play.steps) > 4 and control(page, "Express"):
            await self.tap_page(who, page, "Express")
        for step in play.steps:
            arrow = f"{step.source} → {step.target or 'off'}"
            buttons = (it for it in controls(page) if it.get("label", "").strip(" 📌") == arrow)
            if button := next((it for it in buttons if str(step.number) in str(it["emoji"])), None):
                await self.answer(await self.discord.click(who, page, button["custom_id"]))
            elif control(page, "Move a checker"):
                await self.tap_page(who, page, arrow)
        return await self.tap_page(who, page, *([] if play.steps else ["Pass"]), "Confirm")

    async def more(self, who):
        return await self.answer(await self.press(who, self.board, "More"))

    async def resign(self, who):
        return await self.after(self.press(who, await self.ask(who, "resign"), "Resign"))

    async def lose(self, who):
        """Resign after a play of one's own, without which the game would be unrated."""
        while self.mover.id != who.id:
            await self.move()
        await self.move()
        return await self.resign(who)

    async def correct(self, who, command, **options):
        """Use a command that changes a result, and say yes to its question."""
        return await self.tap_page(who, await self.ask(who, command, **options), "Do it")

    async def exported_by_tap(self, final):
        """The record that a final board's Export button gives, as text."""
        export = await self.answer(await self.press(self.white, final, "Export"))
        return self.picture(export).decode()

    async def game_id(self):
        text = await self.read(self.spectator, "board", text=True)
        return re.search(r"Game ID: `(.*)`", text)[1]

    async def leaderboard(self, **options):
        return await self.read(self.spectator, "leaderboard", **options)

    async def rivals_of(self, who):
        return await self.refusal(
            await self.press(who, await self.ask(who, "stats"), "Head to head")
        )
