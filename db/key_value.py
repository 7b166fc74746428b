"""A key-value store shared by all servers on one database."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncEngine

from db.tables import get_utc_now, shared


async def get_or_set_value(engine: AsyncEngine, name: str, default: str) -> str:
    """Return the stored value, storing `default` first if there is none."""
    with suppress(IntegrityError):
        async with engine.begin() as connection:
            await connection.execute(insert(shared).values(name=name, value=default))
    return str(await get_value(engine, name))


async def get_value(engine: AsyncEngine, name: str) -> str | None:
    async with engine.begin() as connection:
        value: str | None = await connection.scalar(select(shared.c.value).where(shared.c.name == name))
        return value


async def set_value(engine: AsyncEngine, name: str, value: str) -> None:
    if await get_or_set_value(engine, name, value) != value:
        async with engine.begin() as connection:
            await connection.execute(update(shared).where(shared.c.name == name).values(value=value))


async def create_one_time_key(engine: AsyncEngine, name: str, lifetime: timedelta) -> None:
    async with engine.begin() as connection:
        await connection.execute(delete(shared).where(shared.c.expires_at < get_utc_now()))
        await connection.execute(insert(shared).values(name=name, value="", expires_at=get_utc_now() + lifetime))


async def consume_one_time_key(engine: AsyncEngine, name: str) -> bool:
    """Delete the unexpired row `name`; return True if this call deleted it."""
    async with engine.begin() as connection:
        result = await connection.execute(
            delete(shared).where(shared.c.name == name, shared.c.expires_at > get_utc_now())
        )
        return result.rowcount == 1
