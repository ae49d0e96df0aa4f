"""The role of the people who want to play."""

import asyncio
from dataclasses import replace

import pytest

from tests.fake_discord import EVERYDAY, Perm, Role, Thread
from tests.room import HOUR, Room, control


@pytest.fixture
def manager(room):
    return replace(room.spectator, permissions=EVERYDAY | Perm.MANAGE_SERVER)


async def choose_role(room, **options):
    role = await room.discord.add_role(room.guild, "Players", **{"mentionable": True} | options)
    manager = replace(room.spectator, permissions=EVERYDAY | Perm.MANAGE_SERVER)
    await room.ask(manager, "settings", players_role=role)
    return role


async def pinged_by_open_challenge(room, who=None, **options):
    challenge = await room.ask(who or room.white, "challenge", **options)
    await room.tap_page(who or room.white, challenge, "Cancel")
    return room.pinged(challenge)


def age_last_call(room, seconds):
    update = "UPDATE servers SET role_called = role_called - ? WHERE server = ?"
    room.database.sql(update, seconds, room.guild)


async def test_an_open_challenge_calls_the_role_once_in_six_hours(room, manager):
    assert await pinged_by_open_challenge(room) == []
    role = await choose_role(room)
    assert room.pinged(await room.challenge()) == [room.black.id]
    assert await pinged_by_open_challenge(room, room.black) == [role.id]
    age_last_call(room, 6 * HOUR - 100)
    assert await pinged_by_open_challenge(room, room.black) == []
    age_last_call(room, 100)
    assert await pinged_by_open_challenge(room, room.black) == [role.id]
    age_last_call(room, 6 * HOUR)
    assert "Players' role: no" in await room.read(manager, "settings", no_players_role=True)
    assert await pinged_by_open_challenge(room, manager) == []


async def test_neither_a_race_nor_a_kill_calls_the_role_twice(host):
    async with host.running():
        room = await host.room()
        role, other = await choose_role(room), await host.room(guild=room.guild)
        # On the same terms, the second could be offered the first in place of being posted.
        pinged = await asyncio.gather(
            pinged_by_open_challenge(room), pinged_by_open_challenge(other, pace="day")
        )
        assert sorted(pinged) == [[], [role.id]]
    async with host.running():
        assert await pinged_by_open_challenge(room) == []


async def test_the_role_is_called_when_entries_open(room, manager):
    role = await choose_role(room)
    await room.ask(manager, "tournament create", name="@everyone <@&5>", format="swiss")
    await room.pass_time()
    await room.press(room.white, next(it for it in room.public if control(it, "Join")), "Join")
    await room.pass_time()
    assert [ping for message in room.public for ping in room.pinged(message)] == [role.id]


async def test_everybody_cannot_be_the_role(room, manager):
    everyone = Role(room.guild, room.guild, "@everyone")
    assert "never mention everybody" in await room.read(manager, "settings", players_role=everyone)
    assert await pinged_by_open_challenge(room) == []


async def test_a_role_that_cannot_be_mentioned_is_said_so_and_loses_no_call(room, manager):
    role = await choose_role(room, mentionable=False)
    assert "I cannot mention the role" in await room.read(manager, "settings")
    assert await pinged_by_open_challenge(room, room.black) == []
    await room.discord.update_role(role, mentionable=True)
    assert f"<@&{role.id}> ✅" in await room.read(manager, "settings")
    assert await pinged_by_open_challenge(room) == [role.id]


async def test_the_role_is_not_drawn_into_a_thread(shared, room):
    await choose_role(room)
    inside = Room(shared, room.guild)
    room.discord.threads[inside.channel] = Thread(room.channel, private=True)
    assert await pinged_by_open_challenge(await inside.opened()) == []


async def test_somebody_who_is_blocked_does_not_ping_their_blocker_by_the_role(room):
    role = await choose_role(room)
    await room.answer(await room.press(room.black, await room.challenge(), "Block"))
    assert await pinged_by_open_challenge(room, room.white) == []
    assert await pinged_by_open_challenge(room, room.black) == [role.id]
