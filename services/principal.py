"""The authenticated caller, and the authorization checks that use cases share."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy.ext.asyncio import AsyncEngine

from db import sessions
from services.errors import ForbiddenError, NotFoundError

Role = Literal["owner", "teacher", "student", "session", "invitation"]

TEACHER_ROLES: tuple[Role, ...] = ("owner", "teacher")
MEMBER_ROLES: tuple[Role, ...] = (*TEACHER_ROLES, "student")


@dataclass(frozen=True, slots=True)
class Principal:
    role: Role
    login: str | None = None
    """The user id in the school's JWT."""
    name: str | None = None
    group: str | None = None
    session_id: int | None = None
    invitation_id: int | None = None

    @property
    def is_teacher(self) -> bool:
        return self.role in TEACHER_ROLES

    @property
    def student_id(self) -> str | None:
        return self.login if self.role == "student" else None

    @property
    def author(self) -> str:
        """The name that is recorded with this caller's changes."""
        return self.name or self.login or ("owner" if self.role == "owner" else "student")

    def require_role(self, *roles: Role) -> None:
        if self.role not in roles:
            raise ForbiddenError(
                f"This requires the role {' or '.join(roles)}; the token has the role {self.role}.",
                params={"reason": "ROLE_REQUIRED", "roles": roles},
            )

    def require_teacher(self) -> None:
        self.require_role(*TEACHER_ROLES)


async def require_participant(engine: AsyncEngine, principal: Principal, session_id: int) -> None:
    """Admit teachers and the session's own student. The session may still not exist."""
    if principal.is_teacher or principal.session_id == session_id:
        return
    if principal.role != "student":
        raise ForbiddenError("This token is not for this interview.", params={"reason": "OTHER_SESSION"})
    if not await sessions.find_session(engine, id=session_id, student_id=principal.login):
        raise create_session_not_found_error(session_id)


def create_session_not_found_error(session_id: int | None = None) -> NotFoundError:
    return NotFoundError("There is no such interview.", params={"reason": "SESSION", "sessionId": session_id})
