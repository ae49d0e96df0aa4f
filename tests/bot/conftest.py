"""A club in this process, whose clock the test winds."""

import pytest

from bot.storage.database import open_database
from bot.tables.clock import Clock
from bot.tables.club import Club


@pytest.fixture
def timer():
    return [0.0]


@pytest.fixture
async def club(tmp_path, timer):
    async with open_database(tmp_path / "plakoto.db") as db:
        yield Club(db, Clock(timer=lambda: timer[0]), computer=None)
