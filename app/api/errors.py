"""Converts every exception to the one JSON shape of HTTP errors."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, NotRequired, TypedDict

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, with_config
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from db.engine import UNAVAILABLE_ERRORS
from services import errors
from services.errors import ErrorCode, ErrorReason, Problem, ServiceError

logger = logging.getLogger(__name__)

_STATUSES: dict[type, int] = {
    errors.UnauthorizedError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.PreconditionFailedError: 412,
    errors.InvalidInputError: 422,
    errors.QuotaExceededError: 429,
    errors.UnavailableError: 503,
    ServiceError: 500,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}


@with_config(ConfigDict(extra="allow"))
class ErrorParams(TypedDict):
    reason: NotRequired[ErrorReason]


class ErrorResponse(BaseModel):
    """The OpenAPI schema of an error."""

    code: ErrorCode
    message: str
    params: ErrorParams
    problems: list[Problem] = []


class BodyError(HTTPException):
    """A rejected request body. FastAPI replaces any other exception raised while it reads one with its own 400."""

    def __init__(self, status: int, code: ErrorCode, message: str, params: Mapping[str, Any]) -> None:
        super().__init__(status, message)
        self.error = ServiceError(message, code=code, params=params)


def install_error_handlers(app: FastAPI) -> None:
    kinds = ServiceError, HTTPException, RequestValidationError, ClientDisconnect, *UNAVAILABLE_ERRORS, Exception
    for kind in kinds:
        app.add_exception_handler(kind, _handle_exception)


async def _handle_exception(_request: Request, exception: Exception) -> JSONResponse:
    error = _convert_exception(exception)
    status = next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)
    body: dict[str, object] = {"code": error.code, "message": str(error), "params": error.params}
    if error.problems:
        body["problems"] = [problem.model_dump(mode="json") for problem in error.problems]
    if isinstance(exception, HTTPException):
        return JSONResponse(body, exception.status_code, exception.headers)
    return JSONResponse(body, 400 if isinstance(exception, ClientDisconnect) else status, _HEADERS.get(status))


def _convert_exception(exception: Exception) -> ServiceError:
    match exception:
        case ServiceError():
            return exception
        case BodyError():
            return exception.error
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return errors.NotFoundError(exception.detail)
        case HTTPException(status_code=HTTPStatus.METHOD_NOT_ALLOWED):
            return ServiceError(exception.detail, code="METHOD_NOT_ALLOWED")
        case HTTPException():
            return ServiceError(exception.detail, code="BAD_REQUEST")
        case ClientDisconnect():
            return ServiceError("The upload was cut off.", code="BAD_REQUEST")
        case RequestValidationError():
            problems = [_convert_validation_error(error) for error in exception.errors()[: errors.MAX_PROBLEMS]]
            return errors.InvalidInputError.from_problems(problems)
    if isinstance(exception, UNAVAILABLE_ERRORS):
        logger.warning("The database is unavailable: %s", getattr(exception, "orig", exception))
        message = "The database cannot be reached just now. Please try again."
        return errors.UnavailableError(message, code="DATABASE_UNAVAILABLE")
    return ServiceError("Something went wrong in Viva. The server's log has the details.")


def _convert_validation_error(error: Mapping[str, Any]) -> Problem:
    """The input is not echoed, since it may be a résumé."""
    params = {name: value if type(value) is int else str(value) for name, value in error.get("ctx", {}).items()}
    place = ".".join(map(str, error["loc"][1:] or error["loc"]))
    return Problem(place=place, cause=error["msg"], code=error["type"], params=params)
