import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.models.errors import StorageError, StorageFault
from bot.services import erasing
from bot.services.audit import audit_games
from bot.services.backups import DailyBackups
from bot.services.clock import Clock
from bot.services.services import Services
from bot.storage import erasure, program_state, schedule, servers
from bot.storage.backends import schema
from bot.storage.backends.backups import back_up, expire_backups
from bot.storage.backends.opening import inspect_database, open_database
from bot.storage.clubs import leaderboard, standings
from bot.storage.games import games, matches
from tests.bot.playing import BLACK, WHITE, play_on, start
from tests.fake_discord import GUILD
from tests.release import FIRST
from tests.stored_data import query

pytestmark = pytest.mark.sqlite


async def fault_on_opening(path):
    with pytest.raises(StorageError) as caught:
        async with open_database(path):
            pass
    return caught.value.fault


def old_database(path, version):
    """The released database's games, in one that only the first migrations have made."""
    released = FIRST.copy_database(path.with_name("released.db"))
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        old.execute("PRAGMA journal_mode = WAL")
        for migration in schema.MIGRATIONS[:version]:
            old.executescript(migration.read_text("utf-8"))
        old.execute("ATTACH ? AS released", [str(released)])
        for (name,) in old.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            columns = ", ".join(
                f'"{row[1]}"' for row in old.execute(f"PRAGMA main.table_info({name})")
            )
            old.execute(f"INSERT INTO main.{name} SELECT {columns} FROM released.{name}")


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_each_migration_keeps_games_in_progress_and_is_backed_up(tmp_path, version):
    old_database(path := tmp_path / "old.db", version)
    channel_id = FIRST.posted["opening"]["channel"]
    ((game_id,),) = query(path, "SELECT state FROM games WHERE channel = ?", channel_id)
    async with open_database(path) as db:
        stored = await games.latest(db, channel_id)
        assert stored.game.to_text() == game_id
        await play_on(Services(db, Clock(), None), stored, 5)
        assert {fault async for _, fault in audit_games(db)} == {None}
        white_id = FIRST.posted["finished"]["channel"] + 1
        assert len(await games.finished_by(db, white_id, GUILD, limit=20)) == 12
    backups = sorted((tmp_path / "backups").iterdir())
    versions = [query(backup, "PRAGMA user_version")[0][0] for backup in backups]
    assert versions == list(range(version, schema.LATEST))


async def test_a_migration_that_fails_changes_nothing(tmp_path):
    old_database(path := tmp_path / "old.db", 2)
    query(path, "CREATE TABLE rivals (x)")
    with pytest.raises(sqlite3.OperationalError, match="already exists"):
        async with open_database(path):
            pass
    assert query(path, "PRAGMA user_version")[0][0] == 2
    assert not query(path, "SELECT name FROM sqlite_master WHERE name = 'seats'")


@pytest.mark.parametrize(
    ("sql", "fault"),
    [
        ("PRAGMA user_version = 99", StorageFault.NEWER),
        ("CREATE TABLE theirs (x)", StorageFault.FOREIGN),
        (None, StorageFault.DAMAGED),
    ],
)
async def test_a_database_that_is_not_ours_to_use_is_left_untouched(tmp_path, sql, fault):
    path = tmp_path / "odd ?#% name.db"
    query(path, sql) if sql else path.write_text("not a database, " * 100)
    before = path.read_bytes()
    assert await fault_on_opening(path) is fault
    assert path.read_bytes() == before


@pytest.mark.slow
async def test_a_database_in_use_locked_or_out_of_reach(services, tmp_path):
    assert await fault_on_opening(services.db.location) is StorageFault.IN_USE
    assert (
        await fault_on_opening(services.db.location / "below a file.db") is StorageFault.READ_ONLY
    )
    with closing(
        sqlite3.connect(copy := back_up(services.db.location), isolation_level=None)
    ) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert await fault_on_opening(copy) is StorageFault.LOCKED


@pytest.mark.parametrize(
    ("cause", "cure", "fault"),
    [
        ("max_page_count = 1", "max_page_count = 100000", StorageFault.FULL),
        ("query_only = 1", "query_only = 0", StorageFault.READ_ONLY),
    ],
)
@pytest.mark.slow
async def test_a_full_or_read_only_database_loses_nothing_and_recovers(
    services, cause, cure, fault
):
    stored = await start(services)
    services.db._writing.execute(f"PRAGMA {cause}")
    with pytest.raises(StorageError) as caught:
        [
            await play_on(services, await start(services, channel_id=channel))
            for channel in range(6, 50)
        ]
    assert caught.value.fault is fault
    services.db._writing.execute(f"PRAGMA {cure}")
    await play_on(services, stored)
    assert not any([fault async for _, fault in audit_games(services.db)])


async def test_damage_within_the_file_is_found_and_never_backed_up(services, tmp_path):
    await play_on(services, await start(services))
    path = back_up(services.db.location, tmp_path / "copy.db")
    data = path.read_bytes()
    path.write_bytes(data[:8192] + bytes(len(data) - 8192))
    with pytest.raises(StorageError, match="damaged"):
        back_up(path)
    assert not list((tmp_path / "backups").iterdir())
    try:
        async with inspect_database(path) as db:
            assert await db.find_damage()
    except StorageError as error:
        assert error.fault is StorageFault.DAMAGED  # noqa: PT017


async def test_transactions_do_not_interleave_and_readers_see_only_what_is_committed(services):
    async def increment():
        async with services.db.transaction() as tx:
            count = (await program_state.get(tx, "count")).get("count", 0)
            await tx.run(
                "INSERT OR REPLACE INTO program_state VALUES ('count', json_object('count', ?))",
                [count + 1],
            )
            assert (await program_state.get(services.db, "count")).get("count", 0) <= count

    await asyncio.gather(*(increment() for _ in range(20)))
    assert await program_state.get(services.db, "count") == {"count": 20}


async def test_commits_are_durable(services):
    async with services.db.transaction() as tx:
        assert [
            (await tx.one(f"PRAGMA {name}"))[0] for name in ("journal_mode", "synchronous")
        ] == ["wal", 2]


async def test_only_our_old_backups_expire(services, tmp_path):
    fresh = back_up(services.db.location)
    names = [
        "plakoto-20200101-000000.db",
        "plakoto-20200101-000000-before-v2.db",
        "plakoto-keep.db",
        "x-20200101-000000.db",
    ]
    for name in names:
        fresh.with_name(name).touch()
    assert {file.name for file in expire_backups(services.db.location, time.time())} == set(
        names[:2]
    )
    assert {file.name for file in fresh.parent.iterdir()} == {fresh.name, *names[2:]}
    with pytest.raises(FileExistsError):
        back_up(services.db.location, fresh)


async def test_a_full_disk_costs_the_daily_backup_and_no_game(services, monkeypatch, caplog):
    stored = await start(services)
    await services.clock.confirm(services.db, time.time())
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**20))
    await DailyBackups(services).keep_up()
    assert "too little free space" in caplog.text
    assert not list(services.db.location.parent.glob("backups/*"))
    assert (await play_on(services, stored)).outcome


async def test_a_large_erasure_lets_other_transactions_in_and_survives_a_cut(services):
    for channel in range(6, 46):
        await start(services, channel_id=channel)
    task = asyncio.create_task(erasing.forget_player(services, WHITE.id))
    left = 40
    while left > 30:
        async with services.db.transaction() as tx:
            left = await matches.count_in_progress(tx, WHITE.id)
    task.cancel()
    await asyncio.wait([task])
    assert left > 20
    await erasing.finish_interrupted(services)
    assert WHITE.id not in await erasure.player_ids(services.db)
    assert not await matches.count_in_progress(services.db, BLACK.id)


async def test_no_statement_scans_a_table_that_grows_with_games(services):
    statements = []
    for connection in (services.db._connection, services.db._writing):
        connection.set_trace_callback(statements.append)
    stored = await play_on(services, await start(services))
    await schedule.games_with_clock_events(services.db, 0, limit=5)
    await schedule.channels_owed_a_board(services.db, 0, limit=5)
    await schedule.channels_to_tidy(services.db, 0)
    await games.places_in_play(services.db, 1)
    await games.oldest_owed_a_board(services.db, 5)
    await games.practice_in_progress(services.db, WHITE.id)
    await games.last_finished_practice(services.db, WHITE.id)
    await games.paused_in(services.db, 1)
    await games.finished_in(services.db, 5, limit=5)
    await games.finished_by(services.db, WHITE.id, 1, limit=5)
    await servers.settings_of(services.db, 1)
    await leaderboard.page(services.db, leaderboard.Table(1, stored.game.rules), limit=5)
    await schedule.channels_owed_a_result(services.db, 0)
    await standings.stats_of(services.db, WHITE, 1)
    await standings.rivals_of(services.db, WHITE.id, 1, only_id=BLACK.id)
    await games.latest(services.db, 5)
    await erasing.forget_player(services, WHITE.id)
    reads = {sql for sql in statements if sql.split()[0] in ("SELECT", "UPDATE", "DELETE")}
    plans = {
        row[-1] for sql in reads for row in query(services.db.location, f"EXPLAIN QUERY PLAN {sql}")
    }
    assert len(reads) > 20
    assert {plan for plan in plans if plan.startswith("SCAN")} <= {
        "SCAN CONSTANT ROW",
        "SCAN challenges",
        "SCAN games USING INDEX games_hidden",
        "SCAN tournaments",
        "SCAN stale_titles",
        "SCAN servers",
        "SCAN moderation USING INDEX moderation_with_reason",
        "SCAN pairings USING INDEX pairings_with_reason",
        "SCAN games USING INDEX games_paused",
        "SCAN old_boards USING INDEX old_boards_due",
    }
