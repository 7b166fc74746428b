"""The preview of a pasted roster."""

import asyncio

from fastapi import APIRouter

from app.api.bank_models import RosterPreview, RosterRequest
from app.auth.dependencies import Teacher
from services.roster import parse_roster

router = APIRouter(prefix="/rosters", tags=["invitations"])


@router.post("/preview")
async def preview_roster(body: RosterRequest, _: Teacher) -> RosterPreview:
    roster = await asyncio.to_thread(parse_roster, body.roster)
    students = [
        {"line": line, "id": student.id, "name": student.name, "group": student.group}
        for line, student in roster.students_by_line.items()
    ]
    problems, skipped = ([item.to_json() for item in items] for items in (roster.problems, roster.skipped))
    return RosterPreview.model_validate({"students": students, "problems": problems, "skipped": skipped})
