"""Page URLs. Tokens go in the fragment, which reaches no server's log."""

from datetime import datetime
from typing import Annotated

from fastapi import Depends, Request

from app.auth.dependencies import AppContainer
from app.container import Container
from interview.planning.questions import FrozenModel


class SessionAccessResponse(FrozenModel):
    session_id: int
    token: str
    url: str
    report_url: str


class LinkBuilder:
    def __init__(self, request: Request, container: Container) -> None:
        self._base_url = str(container.settings.public_url or request.base_url).rstrip("/")
        self._tokens = container.tokens

    def build_session_access(self, session_id: int) -> SessionAccessResponse:
        token = self._tokens.issue_session_token(session_id)
        url, report_url = (
            f"{self._base_url}/{page}#session={session_id}&token={token}" for page in ("interview", "report")
        )
        return SessionAccessResponse(session_id=session_id, token=token, url=url, report_url=report_url)

    def build_invitation_url(self, invitation_id: int, deadline: datetime) -> str:
        return f"{self._base_url}/invite#token={self._tokens.issue_invitation_token(invitation_id, deadline)}"


async def _create_link_builder(request: Request, container: AppContainer) -> LinkBuilder:
    return LinkBuilder(request, container)  # FastAPI would call the class itself in a thread


Links = Annotated[LinkBuilder, Depends(_create_link_builder)]
