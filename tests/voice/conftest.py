import logging

import pytest

from tests.support.harness import start_harness
from tests.voice.fakes import LookupClassifier, SubstringJudge


@pytest.fixture(autouse=True)
def assert_no_error_logged(caplog):
    yield
    failures = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [record for record in failures if record.name.split(".")[0] in ("voice", "asyncio", "uvicorn")]


@pytest.fixture
async def harness(tmp_path):
    async with start_harness(tmp_path) as harness:
        yield harness


@pytest.fixture
async def chat_harness(tmp_path):
    async with start_harness(tmp_path, chat=True) as harness:
        yield harness


@pytest.fixture
async def database_harness(tmp_path, database_url):
    """Parametrized over SQLite and MariaDB."""
    async with start_harness(tmp_path, database_url) as harness:
        yield harness


@pytest.fixture
def lookup_classifier(monkeypatch):
    """Replace the request classifier of in-process servers. Request it before the harness."""
    monkeypatch.setattr("app.container.RequestClassifier", lambda _: LookupClassifier())


@pytest.fixture
def fake_judge(monkeypatch, lookup_classifier):
    """Replace the offline judge and the request classifier of in-process servers. Request it before the harness."""
    judge = SubstringJudge()
    monkeypatch.setattr("tests.support.server.get_shared_judge", lambda: judge)
    return judge


@pytest.fixture
async def fast_harness(tmp_path, fake_judge):
    """A harness that loads no judge model."""
    async with start_harness(tmp_path) as harness:
        yield harness
