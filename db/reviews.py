"""Reads the review queue, and finds the interviews that have overrides."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import exists, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncEngine

from db import reports
from db.engine import open_read_connection
from db.sessions import Conditions
from db.tables import override, review_item, session
from reports.models import Report


class ReviewKey(NamedTuple):
    """The sort key of a review item."""

    priority: int
    session_id: int
    position: int
    point: int


async def list_review_keys(
    engine: AsyncEngine, conditions: Conditions, limit: int, after: ReviewKey | None
) -> tuple[list[ReviewKey], int]:
    """Return one page of keys, and the number of items on all pages."""
    columns = [review_item.c[name] for name in ReviewKey._fields]
    query = select(*columns).join(session).where(*conditions)
    page = query.where(tuple_(*columns) > tuple(after)) if after else query
    async with open_read_connection(engine).begin() as connection:
        keys = [ReviewKey(*row) for row in await connection.execute(page.order_by(*columns).limit(limit))]
        return keys, (await connection.execute(select(func.count()).select_from(query.subquery()))).scalar_one()


async def list_overridden_session_ids(engine: AsyncEngine, conditions: Conditions, limit: int) -> Sequence[int]:
    has_override = exists().where(override.c.session_id == session.c.id, override.c.undone_at.is_(None))
    query = select(session.c.id).where(has_override, *conditions).order_by(session.c.id).limit(limit)
    async with open_read_connection(engine).begin() as connection:
        return (await connection.scalars(query)).all()


async def load_reports(engine: AsyncEngine, session_ids: Iterable[int]) -> dict[int, Report]:
    """Return the teacher's report of each session that still exists."""
    async with open_read_connection(engine).begin() as connection:
        return {
            session_id: report
            for session_id in session_ids
            if (report := await reports.read_report(connection, session_id, for_student=False))
        }
