import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from db import sessions
from db.engine import create_database_engine, run_migrations
from db.schema import VERSION_TABLE, SchemaError
from db.tables import metadata
from interview.planning.plan import Options, Plan, create_introduction

PLAN = Plan("zh", (create_introduction("zh"),), Options())


async def execute_statements(engine, *statements):
    async with engine.begin() as connection:
        for statement in statements:
            result = await connection.execute(text(statement))
        return result.all() if result.returns_rows else None


async def get_table_names(engine):
    async with engine.begin() as connection:
        return set(await connection.run_sync(lambda sync: inspect(sync).get_table_names()))


@pytest.fixture
async def empty_engine(engine):
    """A database without Viva's tables, before and after."""
    names = [VERSION_TABLE, *(table.name for table in reversed(metadata.sorted_tables))]
    drop_statements = [f"DROP TABLE IF EXISTS {name}" for name in names]
    await execute_statements(engine, *drop_statements)
    yield engine
    await execute_statements(engine, *drop_statements)


async def test_the_revisions_build_exactly_the_declared_tables(engine):
    def list_differences(connection):
        return compare_metadata(MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE}), metadata)

    async with engine.begin() as connection:
        assert await connection.run_sync(list_differences) == [], 'Run: python -m migrations "What changed"'


async def test_a_table_of_our_name_that_we_did_not_create_is_refused_and_not_modified(empty_engine):
    await execute_statements(
        empty_engine, "CREATE TABLE mock_interview_session (id INT)", "INSERT INTO mock_interview_session VALUES (7)"
    )
    for _ in range(2):
        with pytest.raises(SchemaError, match="did not create: mock_interview_session"):
            await run_migrations(empty_engine)
    assert await get_table_names(empty_engine) == {"mock_interview_session"}
    assert await execute_statements(empty_engine, "SELECT * FROM mock_interview_session") == [(7,)]


async def test_a_first_migration_that_was_killed_halfway_is_finished(empty_engine):
    await run_migrations(empty_engine)
    await execute_statements(empty_engine, f"DELETE FROM {VERSION_TABLE}", "DROP TABLE mock_interview_timeline")
    await run_migrations(empty_engine)
    assert await get_table_names(empty_engine) == {VERSION_TABLE, *metadata.tables}


async def test_tables_with_data_are_never_dropped_as_incomplete(empty_engine):
    await run_migrations(empty_engine)
    session_id = await sessions.create_session(empty_engine, PLAN)
    await execute_statements(empty_engine, f"DELETE FROM {VERSION_TABLE}")
    with pytest.raises(SchemaError):
        await run_migrations(empty_engine)
    assert await execute_statements(empty_engine, "SELECT id FROM mock_interview_session") == [(session_id,)]


async def test_a_schema_from_a_newer_version_is_reported(empty_engine):
    await run_migrations(empty_engine)
    await execute_statements(empty_engine, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(SchemaError, match="newer Viva"):
        await run_migrations(empty_engine)


async def test_servers_that_start_concurrently_migrate_once(empty_engine, database_url):
    engines = [create_database_engine(database_url) for _ in range(4)]
    await asyncio.gather(*map(run_migrations, engines))
    await asyncio.gather(*(engine.dispose() for engine in engines))
    assert len(await execute_statements(empty_engine, f"SELECT * FROM {VERSION_TABLE}")) == 1
