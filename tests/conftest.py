"""The database fixtures, and the rule that CI skips nothing."""

import math
import os

import pytest

from db.engine import create_database_engine, run_migrations
from tests.support.databases import DATABASE_KINDS, create_empty_database
from tests.support.mariadb import MariaDB
from tests.support.models import get_shared_judge


def _fail_skips_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_skips_in_ci((yield))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two processes, since each loads the models. An external database is shared, so it allows only one."""
    return 0 if os.environ.get("VIVA_TEST_DATABASE_URL") else min(2, os.process_cpu_count())


@pytest.fixture(scope="session")
def mariadb():
    """One server per test process. A test that stops it must restart it."""
    if not MariaDB.is_available:
        pytest.skip("MariaDB is not installed (Debian: mariadb-server)")
    with MariaDB("--innodb-flush-log-at-trx-commit=2") as server:
        yield server


@pytest.fixture(params=DATABASE_KINDS)
def database_url(request, tmp_path):
    return create_empty_database(request, tmp_path)


@pytest.fixture
async def engine(database_url):
    engine = create_database_engine(database_url)
    await run_migrations(engine)
    yield engine
    await engine.dispose()


@pytest.fixture(autouse=True)
def disable_load_monitor(monkeypatch):
    """An in-process server shares its thread with the test and the simulators, which would count as its load."""
    monkeypatch.setattr("voice.load_monitor.BUSY_UTILIZATION", math.inf)
    monkeypatch.setattr("voice.load_monitor.OVERLOADED_LAG_SECONDS", math.inf)


@pytest.fixture(scope="session")
def offline_judge():
    judge = get_shared_judge()
    judge.load()
    return judge
