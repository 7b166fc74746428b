"""An empty database of either kind.

VIVA_TEST_DATABASE_URL names a server to use in place of MariaDB. Viva's tables there are emptied.
"""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import delete

from db.engine import create_database_engine, run_migrations
from db.tables import metadata

DATABASE_KINDS = ["sqlite", "mysql"]


def create_empty_database(request, directory):
    """Return the URL, for a fixture parametrized by DATABASE_KINDS."""
    if request.param == "sqlite":
        return f"sqlite+aiosqlite:///{directory}/viva.db"
    return create_empty_mysql(request)


def create_empty_mysql(request):
    url = os.environ.get("VIVA_TEST_DATABASE_URL") or request.getfixturevalue("mariadb").url
    with ThreadPoolExecutor(1) as executor:  # asyncio.run would replace the event loop of this thread
        executor.submit(asyncio.run, _reset_database(url)).result()
    return url


async def clear_tables(engine, keep=()):
    async with engine.begin() as connection:
        for table in reversed(metadata.sorted_tables):
            if table not in keep:
                await connection.execute(delete(table))


async def _reset_database(url):
    engine = create_database_engine(url)
    await run_migrations(engine)
    await clear_tables(engine)
    await engine.dispose()
