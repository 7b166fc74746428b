"""Routes for the owner's sign-in and the caller's identity."""

from fastapi import APIRouter

from app.auth.dependencies import AppContainer, Authenticated
from app.auth.keys import redeem_sign_in_code
from interview.planning.questions import FrozenModel
from services.errors import UnauthorizedError
from services.fields import Name, RequestModel
from services.principal import Role

router = APIRouter(tags=["identity"])


class SignInRequest(RequestModel):
    code: Name


class SignInResponse(FrozenModel):
    token: str


class Identity(FrozenModel):
    role: Role
    name: str | None
    student_id: str | None
    group: str | None
    session_id: int | None


@router.post("/sign-in")
async def sign_in(request: SignInRequest, container: AppContainer) -> SignInResponse:
    if not await redeem_sign_in_code(container.engine, request.code):
        raise UnauthorizedError(
            "This sign-in link has been used or has expired. `viva serve` prints a new one at each start.",
            params={"reason": "SIGN_IN_CODE_USED"},
        )
    return SignInResponse(token=container.tokens.issue_owner_token())


@router.get("/me")
async def get_identity(principal: Authenticated) -> Identity:
    return Identity.model_validate(principal, from_attributes=True)
