"""Use cases for personal links: teachers create them from a roster, and students start interviews with them."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field
from sqlalchemy import RowMapping
from sqlalchemy.ext.asyncio import AsyncEngine

from db import invitations
from db.banks import BankCache
from db.tables import get_utc_now
from interview.dialog.transcript import SessionStatus
from interview.planning.plan import Mode, Style
from interview.planning.questions import FrozenModel
from language.text import Language
from services.errors import ForbiddenError, InvalidInputError, NotFoundError
from services.fields import Deadline, Identifier, OutputTimestamp, PageSize, RequestModel, RowId
from services.filters import StudentFilters
from services.planning import Document, InterviewSettings, create_plan, require_bank, require_no_active_exam
from services.principal import Principal
from services.resumes import create_project_questions
from services.roster import MAX_STUDENTS, read_roster

if TYPE_CHECKING:
    from llm.client import ChatClient

MAX_ATTEMPTS = 100
DEFAULT_VALIDITY = timedelta(days=14)

type BankProblem = Literal["DELETED", "CANNOT_DRAW", "FEWER_QUESTIONS"]
type InvitationStatus = Literal["NOT_STARTED", "OPENED", "IN_PROGRESS", "FINISHED", "MISSED"]


class InvitationRequest(InterviewSettings):
    bank_id: Identifier
    roster: str
    group: Identifier | None = None
    attempts: int = Field(default=1, ge=1, le=MAX_ATTEMPTS)
    deadline: Deadline | None = None
    allow_duplicates: bool = False


class StartRequest(RequestModel):
    resume: Document = ""


class InvitationQuery(StudentFilters):
    limit: PageSize = 50
    cursor: RowId | None = None


class ReleaseRequest(RequestModel):
    invitation_ids: list[RowId] = Field(min_length=1, max_length=MAX_STUDENTS, fail_fast=True)


class InvitationState(FrozenModel):
    id: int
    bank_id: str
    bank_title: str | None
    student_id: str
    student_name: str | None
    group: str | None
    language: Language | None
    style: Style
    mode: Mode
    record: bool
    question_count: int | None
    """None for the default number."""
    project_question_count: int
    time_limit_minutes: int | None
    attempts: int
    used: int
    deadline: OutputTimestamp
    revoked: bool
    status: InvitationStatus
    session_id: int | None
    """With `score`, describes the latest attempt that began."""
    score: float | None
    answers_released: bool
    answers_public: bool
    """It is an exam on a bank whose answers any student can read by practising."""
    bank_problem: BankProblem | None


class InvitationWarning(FrozenModel):
    code: Literal["ANSWERS_PUBLIC", "ALREADY_INVITED"]
    message: str
    params: dict[str, Any]


async def create_invitations(
    engine: AsyncEngine, bank_cache: BankCache, principal: Principal, request: InvitationRequest
) -> tuple[list[InvitationState], list[InvitationWarning]]:
    principal.require_teacher()
    deadline = request.deadline or get_utc_now() + DEFAULT_VALIDITY
    if deadline <= get_utc_now():
        raise InvalidInputError("The deadline has passed already.", params={"reason": "PAST_DEADLINE"})
    terms = {"attempts": request.attempts, "deadline": deadline}
    new_rows = [
        {**terms, "student_id": student.id, "student_name": student.name, "group_name": student.group or request.group}
        for student in read_roster(request.roster)
    ]
    bank = await require_bank(bank_cache, request.bank_id)
    await create_plan(engine, bank, request)  # raises CANNOT_DRAW now, rather than later for each student
    settings = request.model_dump(mode="json", include=set(InterviewSettings.model_fields))
    defaults = InterviewSettings().model_dump(mode="json")
    rows, existing_count = await invitations.insert_invitations(
        engine, bank, settings, new_rows, defaults=defaults, allow_duplicates=request.allow_duplicates
    )
    warnings = []
    if bank.practice and request.style == "exam":
        message = f"The bank {bank.id!r} is open for practice, so students can read this exam's answers."
        warnings.append(InvitationWarning(code="ANSWERS_PUBLIC", message=message, params={"bankId": bank.id}))
    if existing_count:
        message = f"{existing_count} of the students already had this invitation, and keep their link and deadline."
        warnings.append(InvitationWarning(code="ALREADY_INVITED", message=message, params={"count": existing_count}))
    return await _describe_invitations(engine, bank_cache, rows), warnings


async def list_invitations(
    engine: AsyncEngine, bank_cache: BankCache, principal: Principal, query: InvitationQuery
) -> tuple[list[InvitationState], str | None]:
    """Return one page, and the cursor of the next."""
    principal.require_teacher()
    rows = await invitations.list_invitations(engine, query.limit + 1, query.cursor, **query.get_student_columns())
    items = await _describe_invitations(engine, bank_cache, rows[: query.limit])
    return items, str(items[-1].id) if len(rows) > len(items) else None


async def revoke_invitation(engine: AsyncEngine, principal: Principal, invitation_id: int) -> None:
    await _update_invitations(engine, principal, [invitation_id], revoked=True)


async def release_answers(engine: AsyncEngine, principal: Principal, request: ReleaseRequest) -> None:
    await _update_invitations(engine, principal, request.invitation_ids, released=True)


async def _update_invitations(engine: AsyncEngine, principal: Principal, ids: Sequence[int], **columns: bool) -> None:
    principal.require_teacher()
    if not await invitations.update_invitations(engine, ids, **columns):
        raise NotFoundError("There is no such invitation.", params={"reason": "INVITATION"})


async def get_own_invitation(
    engine: AsyncEngine, bank_cache: BankCache, principal: Principal
) -> tuple[InvitationState, dict[int, SessionStatus]]:
    """Return the invitation and the status of each attempt. A revoked one still leads to the interviews that began."""
    row, attempts = await _load_own_invitation(engine, principal)
    [state] = await _describe_invitations(engine, bank_cache, [row])
    if state.revoked and state.session_id is None:
        raise _create_revoked_error()
    return state, {
        attempt["id"]: SessionStatus(attempt["status"]) for attempt in _select_counted_attempts(row, attempts)
    }


async def start_interview(
    engine: AsyncEngine, bank_cache: BankCache, principal: Principal, resume: str = "", chat: ChatClient | None = None
) -> int:
    """Return the id of the invitation's unfinished session, or of a new one.

    `resume` is the source of project questions only: a student must not steer the draw of a teacher's exam.
    """
    row, attempts = await _load_own_invitation(engine, principal)
    if attempts and attempts[-1]["status"] == SessionStatus.IN_PROGRESS:
        return int(attempts[-1]["id"])
    if error := _get_start_error(row):
        raise error
    if attempts and attempts[-1]["status"] == SessionStatus.CREATED:
        return int(attempts[-1]["id"])
    if row["style"] == "practice":
        await require_no_active_exam(engine, row["student_id"], row["bank_id"])
    bank = await require_bank(bank_cache, row["bank_id"])
    settings = InterviewSettings.model_validate(await invitations.load_settings(engine, row["outline_id"]))
    plan = await create_plan(engine, bank, settings, row["student_id"], allow_fewer=True)
    if len(attempts) < row["attempts"]:
        questions = await create_project_questions(bank_cache, chat, bank, settings, resume, row["student_name"])
        if session_id := await invitations.start_attempt(engine, row, plan.insert_after_introduction(questions)):
            return session_id
    raise ForbiddenError(
        "This invitation has no attempts left.", code="NO_ATTEMPTS_LEFT", params={"attempts": row["attempts"]}
    )


async def find_start_error(engine: AsyncEngine, session_id: int) -> ForbiddenError | None:
    """Return the reason why a session that has not begun can no longer begin, if there is one."""
    row = await invitations.find_invitation_of_unstarted_session(engine, session_id)
    return _get_start_error(row) if row else None


def _get_start_error(row: RowMapping) -> ForbiddenError | None:
    if row["revoked"]:
        return _create_revoked_error()
    if row["deadline"] < get_utc_now():
        params = {"deadline": f"{row['deadline'].isoformat()}Z"}
        return ForbiddenError("The deadline for this interview has passed.", code="DEADLINE_PASSED", params=params)
    return None


def _create_revoked_error() -> ForbiddenError:
    return ForbiddenError("This invitation was withdrawn. Ask your teacher for a new link.", code="INVITATION_REVOKED")


async def _load_own_invitation(engine: AsyncEngine, principal: Principal) -> tuple[RowMapping, Sequence[RowMapping]]:
    principal.require_role("invitation")
    if not (rows := await invitations.list_invitations(engine, 1, id=principal.invitation_id)):
        raise _create_revoked_error()
    return rows[0], (await invitations.list_attempts(engine, [rows[0]["id"]]))[rows[0]["id"]]


def _select_counted_attempts(row: RowMapping, attempts: Sequence[RowMapping]) -> list[RowMapping]:
    """A session that never began stops counting once it can no longer begin."""
    return [attempt for attempt in attempts if attempt["status"] != SessionStatus.CREATED or not _get_start_error(row)]


async def _describe_invitations(
    engine: AsyncEngine, bank_cache: BankCache, rows: Sequence[RowMapping]
) -> list[InvitationState]:
    attempts = await invitations.list_attempts(engine, [row["id"] for row in rows])
    valid_outlines = {row["outline_id"]: row["bank_id"] for row in rows if not _get_start_error(row)}
    problems = {key: await _check_bank(engine, bank_cache, bank_id, key) for key, bank_id in valid_outlines.items()}
    return [_build_state(row, attempts[row["id"]], problems.get(row["outline_id"])) for row in rows]


async def _check_bank(engine: AsyncEngine, bank_cache: BankCache, bank_id: str, outline_id: int) -> BankProblem | None:
    if (bank := await bank_cache.get(bank_id)) is None:
        return "DELETED"
    settings = InterviewSettings.model_validate(await invitations.load_settings(engine, outline_id))
    try:
        await create_plan(engine, bank, settings.model_copy(update={"shuffle": False}))
    except InvalidInputError as error:
        return "FEWER_QUESTIONS" if error.params["reason"] == "TOO_FEW_QUESTIONS" else "CANNOT_DRAW"
    return None


def _build_state(row: RowMapping, attempts: Sequence[RowMapping], bank_problem: BankProblem | None) -> InvitationState:
    latest = next((attempt for attempt in reversed(attempts) if attempt["status"] != SessionStatus.CREATED), None)
    unstarted_status = "MISSED" if row["deadline"] < get_utc_now() else "OPENED" if attempts else "NOT_STARTED"
    derived = {
        "group": row["group_name"],
        "used": len(_select_counted_attempts(row, attempts)),
        "status": latest["status"] if latest else unstarted_status,
        "session_id": latest and latest["id"],
        "score": latest and latest["score"],
        "record": bool(row["record"]),
        "project_question_count": row["project_question_count"] or 0,
        "answers_released": row["released"],
        "answers_public": bool(row["is_practice_bank"]) and row["style"] == "exam",
        "bank_problem": bank_problem,
    }
    return InvitationState.model_validate({**row, **derived})
