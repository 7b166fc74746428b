"""Connections to SQLite or MySQL, and migration.

Use `async with engine.begin()`, one at a time in a task. SQLite serializes transactions. On MySQL they are
READ COMMITTED, so one that reads and then writes must first lock a row with `with_for_update()`.
"""

import asyncio
import sqlite3
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock
from sqlalchemy import URL, Connection, NullPool, event, exc, make_url, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from db.schema import DatabaseConfigurationError, SchemaError, upgrade_schema

UNAVAILABLE_ERRORS = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)
"""Raised while the database is unreachable, overloaded or shutting down. A retry may succeed."""

SQLITE_BUSY_TIMEOUT_SECONDS = 30
MIGRATION_LOCK_TIMEOUT_SECONDS = 600

_ENGINE_OPTIONS: dict[str, Any] = {
    "hide_parameters": True,  # errors are logged, and parameters hold transcripts
    "json_serializer": lambda value: orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode(),
    "json_deserializer": orjson.loads,
    "max_overflow": 0,
    "pool_reset_on_return": None,  # every transaction has been ended already; this saves a round trip
}


def create_database_engine(url: str) -> AsyncEngine:
    """Return an engine without connecting. `url` may omit the driver."""
    try:
        parsed_url = make_url(url)
    except exc.ArgumentError, ValueError:
        parsed_url = URL.create("unknown")
    match parsed_url.get_backend_name():
        case "sqlite" if parsed_url.database not in (None, "", ":memory:"):
            return _create_sqlite_engine(parsed_url.set(drivername="sqlite+aiosqlite"))
        # A second @ belongs to the password, whose suffix would be resolved as a host and shown in errors.
        case "mysql" | "mariadb" if parsed_url.database and url.split(":", 2)[-1].count("@") < 2:
            from db.mysql import create_mysql_engine

            return create_mysql_engine(parsed_url, **_ENGINE_OPTIONS)
    raise DatabaseConfigurationError(
        "VIVA_DATABASE_URL must be like sqlite:///path/viva.db or mysql+aiomysql://user:password@host/database, "
        "with any @ : / or % in the password written as %40 %3A %2F or %25."
    )


def open_read_connection(engine: AsyncEngine) -> AsyncEngine:
    """Return an engine for long reads. On SQLite it uses a separate connection and blocks no write."""
    return _get_sqlite_read_engine(engine.url) if engine.name == "sqlite" else engine


async def run_migrations(engine: AsyncEngine) -> None:
    """Upgrade the schema. If several servers start concurrently, one migrates and the others wait for its lock."""
    if engine.name == "sqlite":
        await asyncio.to_thread(_enable_write_ahead_log, str(engine.url.database))
        async with engine.begin() as connection:
            await connection.run_sync(upgrade_schema)
        return
    async with engine.connect() as connection:
        try:
            driver_connection: Any = (await connection.get_raw_connection()).driver_connection
            driver_connection.has_statement_timeout = False  # a migration may take any time
            lock = text("SELECT GET_LOCK(LEFT(CONCAT('viva:', DATABASE()), 64), :seconds)")
            if not await connection.scalar(lock, {"seconds": MIGRATION_LOCK_TIMEOUT_SECONDS}):
                raise SchemaError("Another server is still migrating the database. Start this one when it is done.")
            await connection.run_sync(upgrade_schema)
            await connection.commit()
        finally:
            await connection.invalidate()  # closing the connection releases the lock


def _create_sqlite_engine(parsed_url: URL) -> AsyncEngine:
    path = Path(str(parsed_url.database))
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # SQLite gives its log files the same mode
    # With one connection a worker's transactions queue in order, rather than poll for the file's lock.
    engine = create_async_engine(
        parsed_url,
        pool_size=1,
        pool_timeout=SQLITE_BUSY_TIMEOUT_SECONDS,
        connect_args={"timeout": SQLITE_BUSY_TIMEOUT_SECONDS},
        **_ENGINE_OPTIONS,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure_connection(connection: Any, _record: object) -> None:
        connection.isolation_level = None
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine.sync_engine, "begin")
    def begin_immediate(connection: Connection) -> None:
        # A deferred transaction fails immediately at its first write if another has written since it began.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


@lru_cache(maxsize=1)
def _get_sqlite_read_engine(parsed_url: URL) -> AsyncEngine:
    options = {name: value for name, value in _ENGINE_OPTIONS.items() if name != "max_overflow"}
    engine = create_async_engine(
        parsed_url, poolclass=NullPool, connect_args={"timeout": SQLITE_BUSY_TIMEOUT_SECONDS}, **options
    )
    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _enable_write_ahead_log(path: str) -> None:
    # SQLite's busy timeout does not cover a change of journal mode.
    with FileLock(f"{path}.lock"), closing(sqlite3.connect(path, timeout=SQLITE_BUSY_TIMEOUT_SECONDS)) as connection:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.DatabaseError as error:
            raise SchemaError(f"{path} cannot be used as a database: {error}.") from error
