"""The real bot, as a process, on the loopback Discord."""

import pytest

from tests.fake_discord import FakeDiscord
from tests.host import Host


@pytest.fixture
async def host(new_database, tmp_path):
    """For a test that starts and stops its own bot."""
    async with FakeDiscord() as discord:
        yield Host(discord, tmp_path, new_database(tmp_path))


@pytest.fixture
async def two(postgres, tmp_path):
    """Like `host`, with two processes on PostgreSQL."""
    async with FakeDiscord() as discord:
        yield Host(discord, tmp_path, postgres.new_database(), shards=2)


@pytest.fixture(scope="session")
async def _shared(new_database, tmp_path_factory, pytestconfig):
    folder, shards = tmp_path_factory.mktemp("shared"), 1 + pytestconfig.getoption("postgres")
    async with FakeDiscord() as discord:
        shared = Host(discord, folder, new_database(folder), shards=shards)
        async with shared.running():
            yield shared


@pytest.fixture
async def shared(_shared, request):
    """One bot for many tests. None may make it log a traceback or send a malformed request."""
    logged, called = len(_shared.log), len(_shared.discord.calls)
    _shared.database.disconnect()  # Another test may have restarted the database's server.
    await _shared.seed_dice(request.node.name)
    yield _shared
    _shared.discord.faults.clear()
    _shared.database.clear_games()
    assert "Traceback" not in _shared.log[logged:], _shared.log[logged:]
    refused = [call for call in _shared.discord.calls[called:] if call.status == 400]
    assert not [call for call in refused if call.reply["code"] in (0, 50035)]


@pytest.fixture
async def room(shared):
    return await shared.room()
