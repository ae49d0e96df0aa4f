"""The servers, channels and threads that exist, and what the bot may do in them."""

import time
from collections import defaultdict
from datetime import UTC, datetime

from . import model as m
from .model import APP, Actor, ApiError, ArrangedError, Json, Perm, Role, Thread

_OBFUSCATED = 1 << 17
_UNUSED_LISTS = (
    "voice_states",
    "presences",
    "stage_instances",
    "guild_scheduled_events",
    "soundboard_sounds",
)


class Channels:
    def __init__(self) -> None:
        self.channels: dict[int, int | None] = {m.CHANNEL: m.GUILD}  # channel or thread -> guild
        self.threads: dict[int, Thread] = {}
        self.announcement_channels: set[int] = set()
        self.roles: dict[int, Role] = {}
        self.categories: set[int] = set()
        self.category_of: dict[int, int] = {}  # by channel
        self.dms: dict[int, int] = {}  # user -> their channel with the bot
        self.private_chats: dict[int, list[Actor]] = {}  # DMs and groups that the bot is not in
        self.installers: set[int] = set()  # users who have added the app to their account
        self.refuse_dms: set[int] = set()  # users
        self.permissions: dict[int, int] = defaultdict(lambda: m.EVERYDAY)  # the bot's, per channel
        self.hidden_from: dict[int, set[int]] = defaultdict(set)  # channel -> who cannot see it
        self.hidden_from_roles: dict[int, set[int]] = defaultdict(set)  # by channel
        # A change to a member's roles brings no event, since the bot lacks that intent.
        self.roles_of: dict[int, set[int]] = defaultdict(set)
        self.guild_locales: dict[int | None, str] = defaultdict(lambda: "en-US")
        self.system_channels: dict[int, str] = {}
        self.joined: dict[int, str] = {}  # The bot joined each server at this time.
        self.removed: set[int] = set()  # guilds that the bot is not in
        self.unavailable: set[int] = set()  # guilds in an outage
        self.reports_last_message, self.obfuscates_hidden = True, False
        self.posted: dict[int, list[str]] = defaultdict(list)  # public message ids, deleted too
        self.date_offset = 0.0  # Discord's date is this many seconds ahead of the machine's.
        self._last_id = 0

    @property
    def now(self) -> float:
        """Discord's date, as a Unix time."""
        return time.time() + self.date_offset

    def snowflake(self) -> str:
        """Make an id that is greater than every earlier one, even if the date has stepped back."""
        self._last_id = max(self._last_id + 1, (int(self.now * 1000) - 1420070400000) << 22)
        return str(self._last_id)

    def _timestamp(self) -> str:
        return datetime.fromtimestamp(self.now, UTC).isoformat()

    def guilds(self) -> set[int]:
        """List the servers that the bot is in. A server exists while it has a channel."""
        return {guild for guild in self.channels.values() if guild} - self.removed

    def granted(self, cid: int) -> int:
        return self.permissions[self.threads[cid].parent if cid in self.threads else cid]

    def bot_sees(self, cid: int) -> bool:
        granted, thread = self.granted(cid), self.threads.get(cid)
        if cid in self.private_chats or self.channels[cid] in self.removed:
            return False
        if not granted & Perm.VIEW:
            return False
        if thread and thread.private and not thread.joined:
            return bool(granted & Perm.MANAGE_THREADS)
        return True

    def channel(self, cid: int, recipient: int = APP) -> Json:
        guild = self.channels[cid]
        if cid in self.threads:
            payload = m.thread(cid, guild, self.threads[cid])
        elif people := self.private_chats.get(cid):
            others = [m.user(each) for each in people if each.id != recipient]
            payload = {"id": str(cid), "type": 1 if len(people) == 2 else 3, "recipients": others}
            payload |= {"name": None, "icon": None, "owner_id": str(people[0].id)}
        else:
            payload = m.channel(cid, guild, recipient)
            if guild:
                parent = self.category_of.get(cid)
                payload["parent_id"] = str(parent) if parent in self.channels else None
                payload["permission_overwrites"] = self._overwrites(cid)
        if cid in self.announcement_channels:
            payload["type"] = 5
        elif cid in self.threads and self.threads[cid].parent in self.announcement_channels:
            payload["type"] = 10
        if cid in self.categories:
            payload["type"] = 4
        elif self.reports_last_message:
            payload["last_message_id"] = posted[-1] if (posted := self.posted.get(cid)) else None
        return payload

    def _overwrites(self, cid: int) -> list[Json]:
        overwrites = [m.denial(uid, Perm.VIEW) for uid in self.hidden_from[cid]]
        overwrites += [m.denial(it, Perm.VIEW, is_role=True) for it in self.hidden_from_roles[cid]]
        granted = int(self.permissions[cid])
        if granted != m.EVERYDAY:
            extra = {"allow": str(granted & ~int(m.EVERYDAY))}
            overwrites.append(m.denial(APP, int(m.EVERYDAY) & ~granted) | extra)
        return overwrites

    def _gateway_channel(self, cid: int) -> Json:
        payload, guild = self.channel(cid), self.channels[cid]
        if guild and self.obfuscates_hidden and cid not in self.threads and not self.bot_sees(cid):
            payload |= {"name": "___hidden___", "flags": _OBFUSCATED, "last_message_id": None}
            payload["permission_overwrites"] = [m.denial(guild, Perm.VIEW, is_role=True)]
        return payload

    def _guild(self, gid: int) -> Json:
        roles = [
            Role(gid, gid, "@everyone"),
            *(it for it in self.roles.values() if it.guild == gid),
        ]
        return m.guild(gid) | {
            "roles": [m.role(each) for each in roles],
            "preferred_locale": self.guild_locales[gid],
            "system_channel_id": self.system_channels.get(gid),
        }

    def _gateway_guild(self, gid: int) -> Json:
        inside = [cid for cid, guild in self.channels.items() if guild == gid]
        active = [cid for cid in inside if cid in self.threads and not self.threads[cid].archived]
        joined = {"joined_at": self.joined.get(gid, m.LONG_AGO)}
        return (
            self._guild(gid)
            | joined
            | {key: [] for key in _UNUSED_LISTS}
            | {
                "channels": [
                    self._gateway_channel(cid) for cid in inside if cid not in self.threads
                ],
                "threads": [self.channel(cid) for cid in active if self.bot_sees(cid)],
                "members": [m.member(m.BOT) | joined],
                "large": False,
                "member_count": 1,
            }
        )

    def _require_available(self, guild: int | None) -> None:
        if guild in self.unavailable:
            raise ArrangedError(503, 0, "Service Unavailable")

    def _require_access(self, cid: int, needed: int = 0) -> None:
        if cid not in self.channels:
            raise ArrangedError(404, 10003, "Unknown Channel")
        self._require_available(self.channels[cid])
        if not self.bot_sees(cid):
            refusal = ApiError if cid in self.private_chats else ArrangedError
            raise refusal(403, 50001, "Missing Access")
        if missing := needed & ~int(self.granted(cid)):
            refusal = ArrangedError if missing & m.EVERYDAY else ApiError
            raise refusal(403, 50013, "Missing Permissions")
