"""The filters that lists, summaries, exports and the review queue share."""

from db import sessions
from interview.dialog.transcript import SessionStatus
from interview.planning.plan import Style
from services.fields import InputTimestamp, Name, RequestModel, RowId


class StudentFilters(RequestModel):
    student_id: Name | None = None
    student: Name | None = None
    """Part of a student's id or name."""
    group: Name | None = None
    bank_id: Name | None = None

    def get_student_columns(self) -> dict[str, str | None]:
        return {
            "student_id": self.student_id,
            "student": self.student,
            "group_name": self.group,
            "bank_id": self.bank_id,
        }


class SessionFilters(StudentFilters):
    status: SessionStatus | None = None
    style: Style | None = None
    needs_review: bool | None = None
    invitation_id: RowId | None = None
    since: InputTimestamp | None = None
    until: InputTimestamp | None = None

    def build_conditions(self) -> sessions.Conditions:
        columns = self.model_dump(include={"status", "style", "needs_review", "invitation_id"})
        return sessions.build_session_conditions(self.since, self.until, **columns, **self.get_student_columns())
