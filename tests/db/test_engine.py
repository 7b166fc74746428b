import asyncio
import stat
import subprocess
import sys

import pytest
from sqlalchemy import func, insert, select, text, update
from sqlalchemy.exc import IntegrityError

from db import mysql, sessions
from db.engine import UNAVAILABLE_ERRORS, create_database_engine, open_read_connection, run_migrations
from db.schema import SchemaError
from db.tables import message, session
from interview.planning.plan import Options, Plan, create_introduction

PLAN = Plan("zh", (create_introduction("zh"),), Options())
mysql_only = pytest.mark.parametrize("database_url", ["mysql"], indirect=True)


async def insert_message(engine, session_id, content):
    row = {"session_id": session_id, "role": "STUDENT", "kind": "ANSWER", "content": content, "question_index": 0}
    async with engine.begin() as connection:
        await connection.execute(insert(message), row)


async def list_contents(engine, session_id):
    return [row["content"] for row in await sessions.list_messages(engine, session_id)]


@pytest.fixture
async def mysql_engine(mariadb):
    engine = create_database_engine(mariadb.url)
    await run_migrations(engine)
    yield engine
    await engine.dispose()


async def test_text_round_trips_unchanged(engine):
    texts = ["进程𠮷😊", "'; DROP TABLE x; -- %s \\ \x00", "长" * 100_000]
    session_id = await sessions.create_session(engine, PLAN)
    for content in texts:
        await insert_message(engine, session_id, content)
    assert await list_contents(engine, session_id) == texts


async def test_ids_differ_by_letter_case(engine):
    ids = [await sessions.create_session(engine, PLAN, external_id=name) for name in ("a", "A")]
    assert (await sessions.find_session(engine, external_id="A"))["id"] == ids[1]


async def test_the_id_of_a_deleted_interview_is_not_reused(engine):
    first = await sessions.create_session(engine, PLAN)
    await sessions.delete_session(engine, first)
    assert await sessions.create_session(engine, PLAN) > first


async def test_a_message_needs_its_interview_and_the_error_does_not_quote_it(engine):
    with pytest.raises(IntegrityError) as error:
        await insert_message(engine, 404, "my secret answer")
    assert "secret" not in str(error.value)


async def test_workers_that_read_then_write_lose_no_update(engine, database_url):
    session_id = await sessions.create_session(engine, PLAN)
    workers = [engine, create_database_engine(database_url), create_database_engine(database_url)]

    async def increment_tokens(worker):
        async with worker.begin() as connection:
            token_count = await connection.scalar(select(session.c.tokens).with_for_update())
            await connection.execute(update(session).values(tokens=token_count + 1))

    await asyncio.gather(*(increment_tokens(worker) for worker in workers for _ in range(40)))
    assert (await sessions.find_session(engine, id=session_id))["tokens"] == 120
    await asyncio.gather(*(worker.dispose() for worker in workers))


async def test_cancelled_transactions_leave_no_lock_or_connection_behind(engine):
    session_id = await sessions.create_session(engine, PLAN)
    for step_count in range(40):
        task = asyncio.create_task(insert_message(engine, session_id, "maybe"))
        for _ in range(step_count * 3):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
    await insert_message(engine, session_id, "surely")
    assert (await list_contents(engine, session_id))[-1] == "surely"
    assert engine.pool.checkedout() == 0


@mysql_only
async def test_a_pooled_connection_closed_by_the_server_is_replaced(engine, database_url):
    session_id = await sessions.create_session(engine, PLAN)
    await insert_message(engine, session_id, "one")
    await insert_message(engine, session_id, "two")
    async with engine.begin() as connection:
        connection_id = await connection.scalar(select(func.connection_id()))
    other_engine = create_database_engine(database_url)
    async with other_engine.begin() as connection:
        await connection.execute(text(f"KILL {connection_id}"))
    await other_engine.dispose()
    await insert_message(engine, session_id, "three")
    assert await list_contents(engine, session_id) == ["one", "two", "three"]


async def test_a_suspended_server_times_out_and_is_used_again_after_it_resumes(mysql_engine, mariadb, monkeypatch):
    session_id = await sessions.create_session(mysql_engine, PLAN)
    mariadb.suspend_process()
    try:
        with monkeypatch.context() as patch, pytest.raises(UNAVAILABLE_ERRORS, match="No answer"):
            patch.setattr(mysql, "PING_TIMEOUT_SECONDS", 0.1)
            patch.setattr(mysql, "CONNECT_TIMEOUT_SECONDS", 0.1)
            await insert_message(mysql_engine, session_id, "lost")
    finally:
        mariadb.resume_process()
    await insert_message(mysql_engine, session_id, "kept")
    assert await list_contents(mysql_engine, session_id) == ["kept"]


async def test_sqlite_files_are_private_and_commits_durable(tmp_path):
    engine = create_database_engine(f"sqlite:///{tmp_path}/新 directory/viva.db")
    await run_migrations(engine)
    await sessions.create_session(engine, PLAN)
    async with engine.begin() as connection:
        pragmas = [await connection.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")]
    files = [tmp_path / "新 directory" / f"viva.db{suffix}" for suffix in ("", "-wal", "-shm")]
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3
    assert pragmas == ["wal", 2]
    await engine.dispose()


def test_concurrent_first_starts_generate_the_same_keys(tmp_path):
    program = """
import asyncio, pathlib, sys
from app.auth.keys import load_keys
from db.engine import create_database_engine, run_migrations

async def start_worker(directory):
    engine = create_database_engine(f"sqlite:///{directory}/viva.db")
    print(flush=True)
    input()
    await run_migrations(engine)
    keys = await load_keys(engine, directory, "")
    print(keys.api, keys.signing)
    await engine.dispose()

asyncio.run(start_worker(pathlib.Path(sys.argv[1])))
"""
    command = [sys.executable, "-c", program, tmp_path]
    workers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) for _ in range(3)]
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        worker.stdin.write(b"\n")
    [keys] = {worker.communicate()[0].decode() for worker in workers}
    assert (tmp_path / "api-key").read_text().strip() == keys.split()[0]
    assert stat.S_IMODE((tmp_path / "api-key").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://u:secret@127.0.0.1/viva",
        "sqlite://",
        "mysql://u:secret@127.0.0.1",
        "x",
        "mysql://u:p@secret/1@127.0.0.1/viva",
    ],
)
def test_an_unusable_url_is_explained_without_its_password(url):
    with pytest.raises(SchemaError, match="must be like") as error:
        create_database_engine(url)
    assert "secret" not in str(error.value)


async def test_a_file_that_is_not_a_database_is_reported_and_not_modified(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes " * 100)
    with pytest.raises(SchemaError, match=r"notes\.txt cannot be used"):
        await run_migrations(create_database_engine(f"sqlite:///{path}"))
    assert path.read_text() == "my notes " * 100


@pytest.mark.parametrize("statement", ["SELECT 1", None], ids=["statement", "commit"])
async def test_a_server_suspended_within_a_transaction_times_out(mysql_engine, mariadb, monkeypatch, statement):
    async def run_transaction():
        async with mysql_engine.begin() as connection:
            await connection.scalar(select(1))
            mariadb.suspend_process()
            patch.setattr(mysql, "STATEMENT_TIMEOUT_SECONDS", 0.1)
            if statement:
                await connection.execute(text(statement))

    try:
        with monkeypatch.context() as patch, pytest.raises(UNAVAILABLE_ERRORS, match="No answer"):
            await run_transaction()
    finally:
        mariadb.resume_process()
    assert await sessions.create_session(mysql_engine, PLAN)


async def test_a_long_read_blocks_no_write(engine):
    async with open_read_connection(engine).begin() as connection:
        assert await connection.scalar(select(func.count()).select_from(session)) == 0
        assert await sessions.create_session(engine, PLAN)
