"""What one seat sees, as the JSON that the page draws."""

from collections import Counter
from collections.abc import Iterator

from preview.seats import Seats
from tests.fake_discord import APP, GUILD, Actor, FakeDiscord
from tests.fake_discord.model import CHANNEL, EPHEMERAL, LOADING, Json

_COPIED = ("id", "content", "embeds", "components", "attachments", "timestamp")
_GROUPS = (1, 2)  # the option types of a subcommand and of a group of them


def view(seats: Seats, name: str, place: str) -> Json:
    """A place that has gone, or that this seat cannot see, gives way to the channel."""
    discord, places = seats.discord, seats.places(seats.person(name))
    who = seats.actor(name, place if place in map(str, places) else str(CHANNEL))
    pings = Counter(
        user
        for cid, posted in discord.posted.items()
        for mid in posted
        for user in _notified(seats, cid, mid)
    )
    return {
        "seat": name,
        "place": str(who.channel),
        "locale": who.locale,
        "server_locale": discord.guild_locales[GUILD],
        "seats": [
            {"name": each, "role": role, "pings": pings[each]} for each, role in seats.roles.items()
        ],
        "users": {uid: user.name for uid, user in seats.users().items()},
        "places": [_place(discord, cid, title) for cid, title in places.items()],
        "commands": list(commands(discord, who)),
        "messages": [
            _message(seats, who, message)
            for message in discord.messages.values()
            if can_see(who, message)
        ],
    }


def can_see(who: Actor, message: Json) -> bool:
    return message["channel_id"] == str(who.channel) and (
        not message["flags"] & EPHEMERAL
        or message["interaction_metadata"]["user"]["id"] == str(who.id)
    )


def commands(discord: FakeDiscord, who: Actor) -> Iterator[Json]:
    """Give the slash commands and subcommands that a person can run, in their language."""

    def leaves(node: Json, path: str, label: str) -> Iterator[Json]:
        node = translated(node, who.locale)
        path, label = f"{path} {node['name']}".strip(), f"{label} {node['label']}".strip()
        groups = [option for option in node["options"] if option["type"] in _GROUPS]
        for group in groups:
            yield from leaves(group, path, label)
        if not groups:
            yield node | {"name": path, "label": label}

    for command in discord.offered_commands(who):
        if command.get("type", 1) == 1:
            yield from leaves(command, "", "")


def translated(node: Json, locale: str) -> Json:
    """Give a command, an option or a choice its `label` and `description` in one language."""

    def text(key: str) -> str:
        return str((node.get(f"{key}_localizations") or {}).get(locale, node.get(key, "")))

    children = {
        key: [translated(child, locale) for child in node.get(key, [])]
        for key in ("options", "choices")
    }
    return node | children | {"label": text("name"), "description": text("description")}


def _place(discord: FakeDiscord, cid: int, name: str) -> Json:
    kind = "channel" if discord.channels[cid] else "dm"
    if thread := discord.threads.get(cid):
        kind = "locked" if thread.locked else "archived" if thread.archived else "thread"
    count = sum(mid in discord.messages for mid in discord.posted.get(cid, ()))
    return {"id": str(cid), "name": name, "kind": kind, "messages": count}


def _notified(seats: Seats, cid: int, mid: str) -> list[str]:
    """Name whom a public message notified. A DM from the bot notifies without a mention."""
    discord = seats.discord
    pinged, author = discord.pings[mid], discord.messages.get(mid, {}).get("author")
    if cid in discord.dms.values():
        from_bot = not author or author["id"] == str(APP)  # people here delete nothing
        return [
            name for name, who in seats.people.items() if from_bot and discord.dms[who.id] == cid
        ]
    return [name for name, who in seats.people.items() if {str(who.id), "everyone"} & set(pinged)]


def _message(seats: Seats, who: Actor, message: Json) -> Json:
    discord, private = seats.discord, bool(message["flags"] & EPHEMERAL)
    shown = {key: message[key] for key in _COPIED} | {
        "author": message["author"]["id"],
        "edited": message["edited_timestamp"] is not None,
        "private": private,
        "loading": bool(message["flags"] & LOADING),
        "notified": [] if private else _notified(seats, who.channel, message["id"]),
    }
    if reference := message.get("message_reference"):
        source = discord.messages.get(reference["message_id"])
        if source and can_see(who, source):
            shown["reply"] = {"author": source["author"]["id"], "content": source["content"]}
        else:
            shown["reply"] = {"broken": "could not be loaded" if source else "was deleted"}
    elif (metadata := message.get("interaction_metadata")) and metadata["type"] == 2:
        command = discord.interactions[f"t{metadata['id']}"].payload["data"]["name"]
        shown["command"] = {"user": metadata["user"]["id"], "name": command}
    return shown
