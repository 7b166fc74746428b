"""Personal invitations. An invitation's attempts are the sessions that reference it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from itertools import batched
from typing import Any

from sqlalchemy import RowMapping, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from db import sessions
from db.tables import bank, get_utc_now, invitation, outline, session
from interview.dialog.transcript import SessionStatus
from interview.planning.plan import Plan
from interview.planning.questions import Bank
from reports.gradebook import GradebookRow

_BATCH_SIZE = 500
_INVITATIONS = select(
    invitation,
    func.coalesce(bank.c.title, outline.c.bank_title).label("bank_title"),
    func.coalesce(bank.c.language, outline.c.language).label("language"),
    bank.c.practice.label("is_practice_bank"),
    outline.c.style,
    outline.c.mode,
    outline.c.content["record"].as_boolean().label("record"),
    *(
        outline.c.content[name].as_integer().label(name)
        for name in ("question_count", "project_question_count", "time_limit_minutes")
    ),
).select_from(invitation.join(outline).outerjoin(bank, bank.c.id == invitation.c.bank_id))


async def insert_invitations(
    engine: AsyncEngine,
    source_bank: Bank,
    settings: dict[str, Any],
    rows: Sequence[dict[str, Any]],
    *,
    defaults: dict[str, Any],
    allow_duplicates: bool,
) -> tuple[list[RowMapping], int]:
    """Insert all `rows` or none. Return one invitation per row, and how many of those already existed.

    An invitation already exists if the student has a valid one with the same bank and `settings`. `defaults`
    supplies the settings that did not exist when that one was stored.
    """
    async with engine.begin() as connection:
        # Concurrent requests serialize on the bank's row, so that a double click creates one set.
        await connection.execute(select(bank.c.id).where(bank.c.id == source_bank.id).with_for_update())
        existing = (
            {} if allow_duplicates else await _read_valid_invitations(connection, source_bank.id, settings, defaults)
        )
        by_student = dict(existing)
        if new_rows := [row for row in rows if row["student_id"] not in existing]:
            description = {"bank_title": source_bank.title, "language": source_bank.language}
            shared = {"style": settings["style"], "mode": settings["mode"], "content": settings, **description}
            outline_id = (await connection.execute(insert(outline), shared)).lastrowid
            keys = {"bank_id": source_bank.id, "outline_id": outline_id}
            await connection.execute(insert(invitation), [row | keys for row in new_rows])
            created = await connection.execute(_INVITATIONS.where(invitation.c.outline_id == outline_id))
            by_student |= {row["student_id"]: row for row in created.mappings()}
    return [by_student[row["student_id"]] for row in rows], len(rows) - len(new_rows)


async def _read_valid_invitations(
    connection: AsyncConnection, bank_id: str, settings: dict[str, Any], defaults: dict[str, Any]
) -> dict[str, RowMapping]:
    is_valid = invitation.c.bank_id == bank_id, ~invitation.c.revoked, invitation.c.deadline > get_utc_now()
    outlines = select(outline).where(outline.c.id.in_(select(invitation.c.outline_id).where(*is_valid)))
    outline_ids = [row.id for row in await connection.execute(outlines) if defaults | row.content == settings]
    query = _INVITATIONS.where(*is_valid, invitation.c.outline_id.in_(outline_ids)).order_by(invitation.c.id)
    return {row["student_id"]: row for row in (await connection.execute(query)).mappings()}


async def load_settings(engine: AsyncEngine, outline_id: int) -> object:
    async with engine.begin() as connection:
        return await connection.scalar(select(outline.c.content).where(outline.c.id == outline_id))


async def list_invitations(
    engine: AsyncEngine, limit: int, before_id: int | None = None, **filters: Any
) -> Sequence[RowMapping]:
    """List newest first. `filters` are those of `sessions.build_conditions`."""
    query = _INVITATIONS.where(*sessions.build_conditions(invitation, **filters))
    if before_id is not None:
        query = query.where(invitation.c.id < before_id)
    async with engine.begin() as connection:
        return (await connection.execute(query.order_by(invitation.c.id.desc()).limit(limit))).mappings().all()


async def list_absentees(
    engine: AsyncEngine,
    limit: int,
    *,
    since: datetime | None,
    until: datetime | None,
    style: str | None,
    **filters: Any,
) -> list[GradebookRow]:
    """List the invitations that have no session, are not revoked, and were valid between `since` and `until`."""
    query = _INVITATIONS.where(
        *sessions.build_conditions(invitation, revoked=False, **filters),
        *sessions.build_conditions(outline, style=style),
        ~exists().where(session.c.invitation_id == invitation.c.id),
        *([invitation.c.deadline >= since] if since else []),
        *([invitation.c.created_at < until] if until else []),
    )
    async with engine.begin() as connection:
        rows = (await connection.execute(query.order_by(invitation.c.id).limit(limit))).mappings().all()
    now, names = get_utc_now(), ("student_id", "student_name", "group_name", "bank_id", "language", "style")
    return [
        GradebookRow(
            invitation_id=row["id"],
            status="ABSENT" if row["deadline"] < now else "NOT_STARTED",
            **{name: row[name] for name in names},
        )
        for row in rows
    ]


async def update_invitations(engine: AsyncEngine, invitation_ids: Collection[int], **columns: object) -> bool:
    """Update all of the invitations, or return False and update none if one does not exist."""
    is_listed = invitation.c.id.in_(invitation_ids)
    async with engine.begin() as connection:
        if await connection.scalar(select(func.count()).where(is_listed)) != len(set(invitation_ids)):
            return False
        await connection.execute(update(invitation).where(is_listed).values(**columns))
    return True


async def list_attempts(engine: AsyncEngine, invitation_ids: Collection[int]) -> Mapping[int, Sequence[RowMapping]]:
    """Return the id, status and score of each invitation's sessions, oldest first."""
    query = select(session.c.invitation_id, session.c.id, session.c.status, session.c.score).order_by(session.c.id)
    attempts = defaultdict(list)
    async with engine.begin() as connection:
        for batch in batched(invitation_ids, _BATCH_SIZE, strict=False):
            for row in (await connection.execute(query.where(session.c.invitation_id.in_(batch)))).mappings():
                attempts[row["invitation_id"]].append(row)
    return attempts


async def start_attempt(engine: AsyncEngine, row: RowMapping, plan: Plan) -> int | None:
    """Return the id of the unfinished session, else of a new one, else None if no attempt is left."""
    async with engine.begin() as connection:
        await connection.execute(select(invitation.c.id).where(invitation.c.id == row["id"]).with_for_update())
        query = select(session.c.id, session.c.status).where(session.c.invitation_id == row["id"])
        attempts = (await connection.execute(query.order_by(session.c.id))).all()
        if attempts and attempts[-1].status != SessionStatus.FINISHED:
            return int(attempts[-1].id)
        if len(attempts) >= row["attempts"]:
            return None
        columns = {name: row[name] for name in ("student_id", "student_name", "group_name", "bank_title")}
        return await sessions.insert_session(connection, plan, row["bank_id"], invitation_id=row["id"], **columns)


async def find_invitation_of_unstarted_session(engine: AsyncEngine, session_id: int) -> RowMapping | None:
    query = select(invitation).join(session, invitation.c.id == session.c.invitation_id)
    query = query.where(session.c.id == session_id, session.c.status == SessionStatus.CREATED)
    async with engine.begin() as connection:
        return (await connection.execute(query)).mappings().first()


async def is_exam_open(connection: AsyncConnection, invitation_id: int) -> bool:
    """Return True until a teacher releases the answers, or the deadline has passed and nobody is still in the exam.

    After the deadline no attempt can begin, so the unused ones count as spent.
    """
    row = (await connection.execute(select(invitation).where(invitation.c.id == invitation_id))).first()
    if row is None or row.released:
        return False
    running = select(session.c.id).join(invitation, invitation.c.id == session.c.invitation_id)
    running = running.where(invitation.c.outline_id == row.outline_id, session.c.status == SessionStatus.IN_PROGRESS)
    return row.deadline >= get_utc_now() or await connection.scalar(running.limit(1)) is not None
