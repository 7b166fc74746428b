"""Routes for the review queue and for amending marks. An amendment returns the updated report."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.auth.dependencies import AppContainer, Participant, PathId, Teacher
from reports.models import Report
from services import amendments, reviews
from services.amendments import CorrectionRequest, DisputeRequest, MarkReference, OverrideRequest
from services.filters import SessionFilters
from services.reports import get_report
from services.reviews import PhrasingRequest, PhrasingResult, ReviewPage, ReviewQuery

router = APIRouter(tags=["reviews"])

_JSON_LINES = "application/jsonl"


@router.get("/reviews")
async def list_reviews(
    query: Annotated[ReviewQuery, Query()], principal: Teacher, container: AppContainer
) -> ReviewPage:
    return await reviews.list_reviews(container.engine, principal, query)


@router.post("/sessions/{session_id}/overrides")
async def add_override(
    session_id: PathId, request: OverrideRequest, principal: Teacher, container: AppContainer
) -> Report:
    await amendments.add_override(container.engine, principal, session_id, request)
    return await get_report(container.engine, principal, session_id)


@router.delete("/sessions/{session_id}/overrides/{override_id}")
async def undo_override(session_id: PathId, override_id: PathId, principal: Teacher, container: AppContainer) -> Report:
    await amendments.undo_override(container.engine, principal, session_id, override_id)
    return await get_report(container.engine, principal, session_id)


@router.post("/sessions/{session_id}/messages/{message_id}/correction")
async def correct_message(
    session_id: PathId, message_id: PathId, request: CorrectionRequest, principal: Participant, container: AppContainer
) -> Report:
    await amendments.correct_message(
        container.engine, container.marking_worker, principal, session_id, message_id, request.content
    )
    return await get_report(container.engine, principal, session_id)


@router.post("/sessions/{session_id}/disputes", status_code=201)
async def add_dispute(
    session_id: PathId, request: DisputeRequest, principal: Participant, container: AppContainer
) -> Report:
    await amendments.add_dispute(container.engine, principal, session_id, request)
    return await get_report(container.engine, principal, session_id)


@router.post("/sessions/{session_id}/confirmations")
async def confirm_mark(
    session_id: PathId, request: MarkReference, principal: Teacher, container: AppContainer
) -> Report:
    await amendments.confirm_mark(container.engine, principal, session_id, request)
    return await get_report(container.engine, principal, session_id)


@router.post("/sessions/{session_id}/accepted-phrasings")
async def accept_phrasing(
    session_id: PathId, request: PhrasingRequest, principal: Teacher, container: AppContainer
) -> PhrasingResult:
    return await reviews.accept_phrasing(container.engine, principal, session_id, request)


@router.get("/overrides/export", response_class=Response, responses={200: {"content": {_JSON_LINES: {}}}})
async def export_overrides(
    filters: Annotated[SessionFilters, Query()], principal: Teacher, container: AppContainer
) -> Response:
    content = await reviews.export_overrides(container.engine, principal, filters)
    headers = {"Content-Disposition": 'attachment; filename="overrides.jsonl"'}
    return Response(content, headers=headers, media_type=_JSON_LINES)
