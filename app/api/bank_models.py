"""The request and response models of the bank and roster routes."""

from typing import Annotated, Any, Literal

from pydantic import Field, RootModel, WithJsonSchema

from banks.diagnostics import Code
from interview.planning.questions import MAX_ANSWER_LENGTH, Bank, FrozenModel, KeyPoint, Question
from interview.scoring.verdicts import Verdict
from language.text import Language
from services.bank_imports import Progress
from services.banks import BankSummary
from services.errors import ErrorCode, Problem
from services.fields import Name, RequestModel

type DiagnosticCode = Annotated[str, WithJsonSchema({"type": "string", "enum": [code.name for code in Code]})]


class Diagnostic(FrozenModel):
    place: str
    cause: str
    code: DiagnosticCode
    params: dict[str, Any]
    """The values in `cause`, and `location`."""


class BankList(FrozenModel):
    items: list[BankSummary]


class ImportQuery(RequestModel):
    filename: Name
    bank_id: Name | None = None
    preview: bool = False
    overwrite: bool = True
    stream: bool = False


class ImportResponse(FrozenModel):
    bank: Bank
    problems: list[Diagnostic]
    skipped: list[Diagnostic]
    saved: bool
    replaces: bool
    free_id: str


class ResultEvent(FrozenModel):
    type: Literal["draft", "result"]
    result: ImportResponse


class CheckEvent(FrozenModel):
    type: Literal["check"] = "check"
    index: int
    question_id: str
    score: float | None
    findings: list[Diagnostic]


class ErrorEvent(FrozenModel):
    type: Literal["error"] = "error"
    code: ErrorCode
    message: str
    params: dict[str, Any]
    problems: list[Problem]


class BankEvent(RootModel[Progress | ResultEvent | CheckEvent | ErrorEvent]):
    """One line of an NDJSON response."""


class QuestionRequest(RequestModel):
    question: Question
    language: Language


class QuestionCheckResponse(FrozenModel):
    question: Question
    score: float | None
    findings: list[Diagnostic]
    suggested_key_points: list[KeyPoint]


class TrialRequest(QuestionRequest):
    answer: str = Field(max_length=MAX_ANSWER_LENGTH)


class TrialPoint(FrozenModel):
    text: str
    verdict: Verdict
    credit: float
    quote: str
    confidence: float | None
    needs_review: bool
    reason: str


class TrialResponse(FrozenModel):
    score: float | None
    judge: str
    key_points: list[TrialPoint]


class RosterRequest(RequestModel):
    roster: str = ""


class RosterStudent(FrozenModel):
    line: int
    id: str
    name: str | None
    group: str | None


class RosterPreview(FrozenModel):
    students: list[RosterStudent]
    problems: list[Diagnostic]
    skipped: list[Diagnostic]
