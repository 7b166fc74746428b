"""Use cases across a class's marks: the review queue, accepted phrasings and the export of overrides."""

from itertools import batched
from typing import Annotated

import orjson
from pydantic import Field, StringConstraints
from sqlalchemy.ext.asyncio import AsyncEngine

from db import amendments, reviews, sessions
from db.amendments import SessionEditor
from db.reviews import ReviewKey
from db.totals import WHOLE_QUESTION
from interview.planning.plan import Style
from interview.planning.questions import MAX_POINT_LENGTH, MAX_STATEMENTS, FrozenModel
from interview.scoring.verdicts import CREDIT, Verdict
from language.text import Language
from reports.models import Answer, Dispute, MarkedPoint, MarkedQuestion, Report, ReviewReason
from services.amendments import Index, require_question
from services.banks import add_accepted_phrasing
from services.fields import PageSize, RequestModel
from services.filters import SessionFilters
from services.principal import Principal
from services.reports import MAX_EXPORTED_INTERVIEWS, create_export_limit_error, get_report

_EXPORT_BATCH_SIZE = 50


class ReviewQuery(SessionFilters):
    limit: PageSize = 50
    cursor: str | None = Field(default=None, pattern=r"^[0-9]{1,9}_[0-9]{1,18}_[0-9]{1,9}_-?[0-9]{1,9}$")


class ReviewItem(FrozenModel):
    session_id: int
    position: int
    point: int | None
    """None if the item concerns the question as a whole."""
    reasons: tuple[ReviewReason, ...]
    student_id: str | None
    student_name: str | None
    group: str | None
    bank_id: str
    bank_title: str | None
    language: Language
    style: Style
    question: str
    code: str
    key_point: MarkedPoint | None
    key_points: tuple[MarkedPoint, ...]
    """All of the question's, if `point` is None."""
    answers: tuple[Answer, ...]
    other_turns: tuple[Answer, ...]
    disputes: tuple[Dispute, ...]


class ReviewPage(FrozenModel):
    items: list[ReviewItem]
    next: str | None
    total: int


class PhrasingRequest(RequestModel):
    position: Index
    point: Index
    phrasing: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_POINT_LENGTH)]
    all_groups: bool = False


class PhrasingResult(FrozenModel):
    bank_updated: bool
    """False if the bank no longer has the key point."""
    interviews: int
    """How many interviews' copies of the key point gained the phrasing."""
    answers: int
    """How many answers were queued for marking."""


async def list_reviews(engine: AsyncEngine, principal: Principal, query: ReviewQuery) -> ReviewPage:
    principal.require_teacher()
    after = ReviewKey(*map(int, query.cursor.split("_"))) if query.cursor else None
    keys, total = await reviews.list_review_keys(engine, query.build_conditions(), query.limit + 1, after)
    page = keys[: query.limit]
    reports = await reviews.load_reports(engine, {key.session_id for key in page})
    return ReviewPage(
        items=[_build_review_item(reports[key.session_id], key) for key in page if key.session_id in reports],
        next="_".join(map(str, page[-1])) if len(keys) > len(page) else None,
        total=total,
    )


def _build_review_item(report: Report, key: ReviewKey) -> ReviewItem:
    index = None if key.point == WHOLE_QUESTION else key.point
    question = require_question(report, key.position, index)
    key_point = None if index is None else question.key_points[index]
    fields = {
        "point": index,
        "key_point": key_point,
        "key_points": () if key_point else question.key_points,
        "reasons": (key_point or question).review_reasons,
        "disputes": [dispute for dispute in question.disputes if dispute.point == index],
    }
    return ReviewItem.model_validate(dict(report) | dict(question) | fields)


async def accept_phrasing(
    engine: AsyncEngine, principal: Principal, session_id: int, request: PhrasingRequest
) -> PhrasingResult:
    """Add a phrasing to a key point in the bank and in the class's interviews, and re-mark the answers that missed it.

    Each interview has its own transaction, so live interviews are not blocked. A repeated call resumes the work.
    """
    principal.require_teacher()
    report = await get_report(engine, principal, session_id)
    question = require_question(report, request.position, request.point)
    point_text = question.key_points[request.point].text
    is_bank_updated = await add_accepted_phrasing(
        engine, report.bank_id, question.question_id, point_text, request.phrasing
    )
    conditions = sessions.build_class_conditions(report.bank_id, report.group, all_groups=request.all_groups)
    answer_counts = []
    for other_id, position in await amendments.list_question_copies(engine, conditions, question.question_id):
        async with amendments.edit_session(engine, other_id) as editor:
            if editor and (index := await _add_phrasing(editor, position, point_text, request.phrasing)) is not None:
                answer_counts.append(await _queue_remarks(editor, position, index))
            if editor and other_id == session_id:
                await editor.resolve_disputes(position, request.point, principal.author, and_question=True)
    return PhrasingResult(bank_updated=is_bank_updated, interviews=len(answer_counts), answers=sum(answer_counts))


async def _add_phrasing(editor: SessionEditor, position: int, point_text: str, phrasing: str) -> int | None:
    """Return the index of the key point that gained `phrasing`, if any."""
    question = editor.record.plan.questions[position]
    points = list(question.key_points)
    for index, point in enumerate(points):
        if point.text == point_text and phrasing not in point.accepted:
            points[index] = point.model_copy(update={"accepted": (*point.accepted, phrasing)[-MAX_STATEMENTS:]})
            await editor.replace_question(position, question.model_copy(update={"key_points": tuple(points)}))
            return index
    return None


async def _queue_remarks(editor: SessionEditor, position: int, index: int) -> int:
    """Queue the answers that do not cover the key point with confidence, and return their count."""
    count = 0
    for message in editor.record.messages:
        if message.position == position and message.judgement:
            results = message.judgement.results
            if not results or results[index].verdict is not Verdict.COVERED or results[index].needs_review:
                await editor.queue_remark(message)
                count += 1
    return count


async def export_overrides(engine: AsyncEngine, principal: Principal, filters: SessionFilters) -> bytes:
    """Return one JSON line for each question with an override, in the input format of `viva evaluate`."""
    principal.require_teacher()
    ids = await reviews.list_overridden_session_ids(engine, filters.build_conditions(), MAX_EXPORTED_INTERVIEWS + 1)
    if len(ids) > MAX_EXPORTED_INTERVIEWS:
        raise create_export_limit_error()
    lines = []
    for batch in batched(ids, _EXPORT_BATCH_SIZE, strict=False):
        for session_id, report in (await reviews.load_reports(engine, batch)).items():
            rows = (_build_evaluation_row(session_id, question) for question in report.questions)
            lines += [orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows if row]
    return b"".join(lines)


def _build_evaluation_row(session_id: int, question: MarkedQuestion) -> dict[str, object] | None:
    points = question.key_points[:-1] if question.sql else question.key_points  # no judge marks the query
    verdicts = [point.verdict for point in points if point.verdict]
    answer = "\n".join(turn.content for turn in question.answers or question.other_turns if turn.content)
    if not (answer and verdicts and any(point.overrides for point in points)):
        return None
    return {
        "id": f"{session_id}-{question.position}",
        "question": question.question,
        "reference": question.reference_answer,
        "key_points": [point.text for point in points],
        "answer": answer,
        "labels": [verdict.lower() for verdict in verdicts],
        "score": sum(point.weight * CREDIT[verdict] for point, verdict in zip(points, verdicts, strict=True)),
        "max_score": sum(point.weight for point in points),
    }
