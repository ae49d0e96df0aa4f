"""A database that went back by any other way than a backup is found out, game by game."""

import copy

import pytest

from tests.bot.loopback.clocks.test_fair_clocks import OPENING
from tests.bot.loopback.clocks.test_paused_games import bring, lose_channel
from tests.club import Club
from tests.fake_discord import EVERYDAY, Perm
from tests.host import Host
from tests.room import DAY

pytestmark = pytest.mark.slow

UNRATED = "It is unrated, because its dice may have been seen"


def lose_the_marks(host):
    """A snapshot of the whole disk takes them back too."""
    for path in host.folder.rglob("*.ended"):
        path.unlink()


def reads(host):
    return [call for call in host.discord.calls if call.route.endswith("/messages") and call.query]


@pytest.mark.sqlite
async def test_a_snapshot_is_found_out_however_each_game_comes_to_life(host):
    async with host.running():
        rooms = finished, tapped, resigned, idle, chatty, purged, level = [
            await host.room() for _ in range(7)
        ]
        for room in rooms:
            await room.start()
            await room.move()
    files = host.database.read_files()
    async with host.running():
        for room in rooms[:-1]:
            await room.move()
            for _ in range(150 * (room is chatty)):
                host.discord.say(room.spectator, "Nice.")
            await room.move()
        await finished.resign(finished.white)
        later_board, mover = dict(tapped.board), tapped.mover
        await host.pass_time()
    for message in purged.public:
        del host.discord.messages[message["id"]]
    host.database.write_files(files)
    lose_the_marks(host)
    host.discord.calls.clear()

    async with host.running():
        await host.pass_time()
        assert not reads(host)
        for room in (finished, chatty):
            await room.move()
            assert UNRATED in room.board["content"]
            assert "Ratings" not in (await room.resign(room.white))["content"]
        board = await tapped.after(host.discord.click(mover, later_board, _first_step(later_board)))
        assert UNRATED in board["content"]
        assert tapped.pinged(board) == [tapped.mover.id]
        final = await resigned.resign(resigned.white)
        assert UNRATED in final["content"]
        assert "No rated games" in await resigned.leaderboard()
        for room in (level, purged):  # Nothing shows that the second went on.
            await room.move()
            assert "Ratings" in (await room.resign(room.white))["content"]
        await host.pass_time(3 * DAY + 60)
        assert UNRATED in (await idle.settled())["content"]
        assert not idle.is_over
        assert len(idle.boards) == len(tapped.boards) == 1
    assert host.database.wrong_totals() == []


@pytest.mark.sqlite
async def test_a_board_that_the_copy_had_not_recorded_is_tidied_with_those_that_it_lost(host):
    async with host.running():
        room = await host.room()
        await room.start()
    host.database.sql("UPDATE games SET message = NULL, shown = 0, is_opening_shown = FALSE")
    host.database.sql("UPDATE games SET retry = 0, challenge_message = NULL")
    files = host.database.read_files()
    async with host.running():
        unrecorded = dict(await room.settled())
        await room.move()
        await host.pass_time()
    host.discord.messages[unrecorded["id"]] = unrecorded  # A kill came before it was deleted.
    host.database.write_files(files)
    host.discord.forget_nonces()
    async with host.running():
        assert UNRATED in (await room.settled())["content"]
        await host.pass_time()
        assert len(room.boards) == 1
        assert sum("Hash of their seed" in each["content"] for each in room.public) == 1


def _first_step(board):
    return board["components"][0]["components"][0]["custom_id"]


@pytest.mark.sqlite
async def test_where_history_cannot_be_read_a_tap_on_a_later_board_is_enough(host):
    async with host.running():
        room = await host.room()
        host.discord.permissions[room.channel] = EVERYDAY & ~Perm.HISTORY
        await room.opened()
        await room.start()
    files = host.database.read_files()
    async with host.running():
        later_board, mover = dict(await room.move()), room.mover
    host.database.write_files(files)
    async with host.running():
        board = await room.after(host.discord.click(mover, later_board, _first_step(later_board)))
        assert UNRATED in board["content"]


@pytest.mark.sqlite
async def test_a_restart_and_a_board_that_a_moderator_deleted_are_no_evidence(host):
    async with host.running():
        room = await host.room()
        await room.start()
    del host.discord.messages[room.board["id"]]
    for _ in range(500):
        host.discord.say(room.spectator, "Nice.")
    async with host.running():
        await room.move()
        count = len(reads(host))
        await room.move()
        assert "Ratings" in (await room.resign(room.white))["content"]
        assert len(reads(host)) == count


@pytest.mark.sqlite
@pytest.mark.parametrize("how", ["backup", "plain copy", "snapshot"])
async def test_a_final_whose_dice_were_published_is_played_again_on_new_ones(host, how):
    async with host.running():
        club = await Club(await host.room(), 2).started("knockout", matches=1)
        (final,) = club.matches
        await final.move()
        await host.run("backup", "saved.db")
    files, seen = host.database.read_files(), final.state
    async with host.running():
        assert await club.play_to_the_end()
    if how == "backup":
        await host.run("restore", "saved.db")
    else:
        host.database.write_files(files)
    if how == "snapshot":
        lose_the_marks(host)
    async with host.running():
        if how == "snapshot":
            await final.press(final.black, await final.ask(final.black, "resign"), "Resign")
        await final.until(lambda: final.state.number != seen.number and club.matches)
        assert final.state.seed != seen.seed
        assert any("played afresh" in message["content"] for message in final.public)
        assert not host.database.sql("SELECT 1 FROM entrants WHERE is_champion")
        assert "No rated games" in await club.room.leaderboard()


@pytest.mark.sqlite
@pytest.mark.parametrize("how_far", ["brought", "played", "finished"])
async def test_a_game_that_went_on_in_another_channel_is_known_by_its_mark(host, how_far):
    async with host.running():
        room = await host.room()
        second = await lose_channel(room)
    files = host.database.read_files()
    async with host.running():
        await second.after(bring(second, second.white))
        if how_far == "played":
            await second.move()
        elif how_far == "finished":
            await second.resign(second.white)
    host.database.write_files(files)
    async with host.running():
        second.enter((await host.room(guild=room.guild)).channel)
        await host.pass_time(15)
        board = await second.after(bring(second, second.white))
        assert (UNRATED in board["content"]) is (how_far != "brought")


@pytest.mark.sqlite
async def test_a_board_of_the_same_turn_is_no_evidence(host):
    async with host.running():
        room = await host.room()
        await room.start()
        await room.move()
    files = host.database.read_files()
    async with host.running():
        await host.pass_time(2.1 * DAY)
    host.database.write_files(files)
    async with host.running():
        await room.move()
        assert "Ratings" in (await room.resign(room.white))["content"]
        await host.pass_time()
        assert len(room.boards) == 1


@pytest.mark.sqlite
async def test_without_the_bot_any_tap_on_a_later_board_gives_the_turn_back(host):
    async with host.running():
        room = host.room_without_bot()
        await room.start(OPENING)
        await host.pass_time(2.9 * DAY)
    files = host.database.read_files()
    async with host.running():
        later_board = copy.deepcopy(await room.tap_any_play())
    host.database.write_files(files)
    async with host.running():
        await host.pass_time(DAY)
        board = await room.after(room.press(room.black, later_board, "More"))
        assert (room.pinged(board), room.is_over) == ([room.white.id], False)
        assert "may have lost plays" in board["content"]


@pytest.mark.sqlite
async def test_an_old_button_does_not_reach_a_new_thing_of_its_number(host):
    async with host.running():
        room = await host.room()
        lobby, cup = await host.room(guild=room.guild), await host.room(guild=room.guild)
    files = host.database.read_files()

    async def post_one_of_each(game_room, cup):
        challenge = await lobby.challenge()
        await lobby.until(lambda: host.database.knows_challenge_message(challenge))
        await Club(cup, 0).opened("knockout")
        return challenge, cup.public[-1], await game_room.start()

    async with host.running():
        old = await post_one_of_each(room, cup)
    host.database.write_files(files)
    host.discord.date_offset += 10
    host.discord.forget_nonces()
    async with host.running():
        await host.pass_time()
        await post_one_of_each(room, await host.room(guild=room.guild))
        for place, message, label in zip(
            (lobby, cup, room), old, ("Accept", "Join", "More"), strict=True
        ):
            assert "out of date" in await place.refusal(
                await place.press(place.black, message, label)
            )


@pytest.mark.sqlite
async def test_a_new_tournament_leaves_a_lost_ones_message_alone(host):
    async with host.running():
        room = await host.room()
    files = host.database.read_files()
    async with host.running():
        lost = (await Club(room, 2).opened("knockout")).message
    host.database.write_files(files)
    host.discord.date_offset += 10
    host.discord.forget_nonces()
    async with host.running():
        await host.pass_time()
        await Club(room, 0).opened("swiss")
        await room.until(lambda: len(room.public) == 2)
    assert "Knockout" in lost["content"]


async def test_a_promoted_standby_changes_nothing_and_a_snapshot_is_found_out(host, postgres):
    async with host.running():
        room, waiting = await host.room(), await host.room()
        await room.start()
        challenge = await waiting.challenge()
    snapshot = Host(host.discord, host.folder, postgres.exact_copy(host.database.location))
    postgres.promote_as_standby()
    async with host.running():
        await waiting.after(waiting.press(waiting.black, challenge, "Accept"))
        await room.tap_any_play()
        assert "Ratings" in (await room.resign(room.white))["content"]
    room.database = snapshot.database
    async with snapshot.running():
        await room.move()
        assert UNRATED in room.board["content"]


@pytest.mark.sqlite
@pytest.mark.parametrize("way", ["backup", "snapshot"])
async def test_going_back_does_not_cut_a_gift_of_time(host, way):
    async with host.running():
        room = await host.room()
        await room.start(OPENING)
    files = host.database.read_files()
    async with host.running():
        await room.after(room.press(room.black, await room.more(room.black), "Give"))
        await host.run("backup", "saved.db")
    if way == "backup":
        await host.run("restore", "saved.db")
    else:
        host.database.write_files(files)
    async with host.running():
        for days in (0, 2.1, 3.8):
            await room.pass_time(days * DAY)
        assert not room.is_over
