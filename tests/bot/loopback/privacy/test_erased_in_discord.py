"""/forget-me reaches what the bot keeps up in Discord: titles, challenges, results, tournaments."""

import pytest

from tests.bot.loopback.clubs.test_corrections import decide
from tests.bot.loopback.clubs.test_posted_results import lines_in, results_channel
from tests.bot.loopback.privacy.test_staying_erased import forget
from tests.club import Club
from tests.fake_discord import Fault
from tests.room import DAY, Room, control


async def thread_for(room):
    """Start a match in a thread of its own, and return the same people in there."""
    known = set(room.discord.threads)
    await room.press(room.black, await room.challenge(thread=True), "Accept")
    await room.until(lambda: set(room.discord.threads) - known)
    inside = Room(room.host, room.guild)
    inside.white, inside.black = room.white, room.black
    inside.enter(*set(room.discord.threads) - known)
    await inside.settled()
    return inside, room.discord.threads[inside.channel]


async def test_titles_lose_the_name_and_nothing_else_changes(shared):
    room = await shared.room(names=("Zorba", "Beta"))
    old, archived = await thread_for(room)
    await old.resign(old.black)
    await room.pass_time(1.1 * DAY)
    assert archived.archived
    _, going_on = await thread_for(room)
    _, renamed = await thread_for(room)
    renamed.name = "The grudge match"
    room.white, zorba = room.spectator, room.white
    theirs, of_others = await thread_for(room)
    await theirs.resign(theirs.black)
    of_others.name += "!"
    theirs.white = zorba
    theirs.enter(theirs.channel)
    await theirs.start()

    await forget(room, zorba)
    await room.pass_time()

    assert archived.name == going_on.name == "Plakoto: Former player – Beta"
    assert (archived.archived, going_on.archived) == (True, False)
    assert (renamed.name, of_others.name) == ("The grudge match", "Plakoto: Gamma – Beta!")


async def test_challenges_from_them_and_to_them_stop_looking_open(shared):
    room = await shared.room(names=("Hortense", "Beta"))
    own = await room.ask(room.white, "challenge", opponent=room.black)
    to_them = await room.ask(room.black, "challenge", opponent=room.white)
    of_others = await room.ask(room.spectator, "challenge", opponent=room.black)
    await room.until(lambda: room.database.knows_challenge_message(of_others))

    await forget(room, room.white)
    for trace in ("Hortense", str(room.white.id)):
        assert trace not in room.database.dump()
    await room.pass_time()

    for closed in (own, to_them):
        assert not control(closed, "Accept")
        assert "Hortense" not in closed["content"]
        assert str(room.white.id) not in closed["content"]
    await room.after(room.press(room.black, of_others, "Accept"))


def opponents_of(club, player):
    pairs = (match.state.player_ids for match in club.matches)
    return [sum(pair) - player.id for pair in pairs if player.id in pair]


async def test_the_results_channel_loses_the_name_from_played_and_awarded_matches(room):
    results = await results_channel(room)
    club = await Club(room, 5).started("league", matches=6)
    gone = next(it for it in club.players if len(opponents_of(club, it)) == 3)
    (unmet,) = (it for it in club.players if it != gone and it.id not in opponents_of(club, gone))
    await decide(club, gone, opponent=unmet)
    await decide(club, gone, opponent=club.player(opponents_of(club, gone)[0]))
    assert [gone.name in line for line in await lines_in(results)] == [True, True]

    await forget(room, gone)

    lines = await lines_in(results)
    assert all("Former player" in line for line in lines[:2])
    assert not any(gone.name in line for line in lines)


@pytest.mark.slow
async def test_a_finished_tournament_loses_its_winner_through_a_kill(host):
    async with host.running():
        room = await host.room()
        club = await Club(room, 2).started("knockout", matches=1)
        assert await club.play_to_the_end() == "Player 1"
        await room.pass_time(1.1 * DAY)
        thread, picture = room.discord.threads[club.threads[0]], room.picture(club.message)
        title, posted = thread.name, len(room.public)
        room.discord.faults.append(Fault("PATCH /channels/", 503, times=1000))
        await forget(room, club.players[0])
        await room.pass_time(amid_faults=True)
        assert (thread.name, club.winner) == (title, "Player 1")
    room.discord.faults.clear()
    async with host.running():
        await room.pass_time()
        assert club.winner == "Former player"
        assert room.picture(club.message) != picture
        assert thread.name == title.replace("Player 1", "Former player")
        assert thread.archived
        assert len(room.public) == posted


async def test_a_tournaments_deleted_message_does_not_come_back(room):
    club = await Club(room, 2).started("knockout", matches=1)
    await club.play_to_the_end()
    await room.pass_time()
    del room.discord.messages[club.message["id"]]
    posted = len(room.public)
    await forget(room, club.players[0])
    await room.pass_time()
    assert len(room.public) == posted


async def test_a_tournament_named_after_them_is_renamed_in_its_message_and_titles(room):
    await room.challenge()
    club = Club(room, 2)
    await room.ask(
        club.organiser, "tournament create", name="Alpha's Cup for __Alpha__", format="knockout"
    )
    await room.until(lambda: len(room.public) == 2)
    message = room.public[1]
    for player in club.players:
        await room.press(player, message, "Join")
    await room.ask(club.organiser, "tournament start")
    await club.playing(1)

    await forget(room, room.white)
    await room.pass_time()

    assert "…'s Cup" in message["content"]
    assert "Alpha" not in message["content"]
    assert "…'s Cup" in room.discord.threads[club.threads[0]].name


async def test_a_hidden_threads_title_is_rewritten_once_it_can_be(shared):
    room = await shared.room(names=("Zorba", "Beta"))
    inside, thread = await thread_for(room)
    await inside.resign(inside.black)
    room.discord.permissions[room.channel] = 0
    await room.opened()
    await forget(room, room.white)
    await room.pass_time()
    assert "Zorba" in thread.name
    del room.discord.permissions[room.channel]
    await room.opened()
    await room.pass_time(DAY)
    assert "Zorba" not in thread.name


async def test_a_challenge_that_expires_in_a_hidden_channel_is_rewritten_once_it_can_be(room):
    challenge = await room.challenge(pace="live")
    room.discord.permissions[room.channel] = 0
    await room.opened()
    await room.pass_time(DAY / 2)
    await forget(room, room.white)
    await room.pass_time()
    assert control(challenge, "Accept")
    del room.discord.permissions[room.channel]
    await room.opened()
    await room.pass_time(DAY)
    assert "has expired" in challenge["content"]
    assert "Alpha" not in challenge["content"]
