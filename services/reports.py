"""Use cases for reading marks: one report, a group's summary and the workbook."""

from collections import Counter
from dataclasses import replace
from functools import partial

from sqlalchemy.ext.asyncio import AsyncEngine

from db import groups, invitations, reports
from language.text import Language
from reports.gradebook import write_gradebook
from reports.models import Report
from reports.summary import GroupSummary
from services.bank_files import run_in_subprocess
from services.errors import InvalidInputError
from services.filters import SessionFilters
from services.principal import Principal, create_session_not_found_error, require_participant

MAX_EXPORTED_INTERVIEWS = 10_000


class GradebookQuery(SessionFilters):
    language: Language | None = None


async def get_report(engine: AsyncEngine, principal: Principal, session_id: int) -> Report:
    await require_participant(engine, principal, session_id)
    if not (report := await reports.load_report(engine, session_id, for_student=not principal.is_teacher)):
        raise create_session_not_found_error(session_id)
    return report


async def summarize_group(engine: AsyncEngine, principal: Principal, filters: SessionFilters) -> GroupSummary:
    """Summarize one style. Without the filter it is exams, or practice if only practice matches."""
    principal.require_teacher()
    conditions = filters.build_conditions()
    summary = await groups.load_summary(engine, conditions, filters.style or "exam")
    if summary.interviews or filters.style:
        return summary
    practice_summary = await groups.load_summary(engine, conditions, "practice")
    return practice_summary if practice_summary.interviews else summary


async def export_gradebook(engine: AsyncEngine, principal: Principal, query: GradebookQuery) -> bytes:
    """Return an Excel workbook: exams before practice, and within each, interviews before absentees."""
    principal.require_teacher()
    gradebook = await groups.load_gradebook(engine, query.build_conditions(), MAX_EXPORTED_INTERVIEWS)
    if gradebook is None:
        raise create_export_limit_error()
    rows = list(gradebook.rows)
    if not (query.status or query.needs_review):
        rows += await invitations.list_absentees(
            engine,
            MAX_EXPORTED_INTERVIEWS + 1,
            since=query.since,
            until=query.until,
            style=query.style,
            id=query.invitation_id,
            **query.get_student_columns(),
        )
    if len(rows) > MAX_EXPORTED_INTERVIEWS:
        raise create_export_limit_error()
    rows.sort(key=lambda row: row.style != "exam")
    languages = Counter(row.language for row in rows if row.language)
    language = query.language or max(languages, key=languages.__getitem__, default="en")
    return await run_in_subprocess(partial(write_gradebook, replace(gradebook, rows=rows), language))


def create_export_limit_error() -> InvalidInputError:
    return InvalidInputError(
        f"More than {MAX_EXPORTED_INTERVIEWS} interviews match. Choose a group, bank or period.",
        params={"reason": "TOO_MANY_TO_EXPORT", "limit": MAX_EXPORTED_INTERVIEWS},
    )
