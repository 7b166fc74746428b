"""The interviewer's next message, for sites that run their own flow. Nothing is stored."""

from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import APIRouter
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BeforeValidator, Field

from app.auth.dependencies import AppContainer, Owner
from app.container import Container
from interview.dialog.transcript import Role, TranscriptLine
from interview.planning.plan import Options, Plan
from interview.planning.questions import (
    MAX_KEY_POINTS,
    MAX_POINT_LENGTH,
    MAX_QUESTION_LENGTH,
    FrozenModel,
    KeyPoint,
    Question,
)
from interview.text.tokenization import detect_language
from llm.tasks.next_message import generate_next_message
from providers.errors import ProviderError
from telemetry import tracing

router = APIRouter(prefix="/interviewer", tags=["interviewer"])

MAX_MESSAGES = 500
MAX_MESSAGE_CHARACTERS = 20_000


def _normalize_role(value: object) -> object:
    role = value.lower() if isinstance(value, str) else value
    return "student" if role == "user" else role


def _split_lines(value: object) -> object:
    return [line for line in value.splitlines() if line.strip()] if isinstance(value, str) else value


Description = Annotated[str, Field(max_length=500, coerce_numbers_to_str=True)] | None
Point = Annotated[str, Field(max_length=MAX_POINT_LENGTH)]
Points = Annotated[list[Point], Field(max_length=MAX_KEY_POINTS, fail_fast=True)]


class ConversationMessage(FrozenModel):
    role: Annotated[Literal["assistant", "student"], BeforeValidator(_normalize_role)]
    content: str = Field(max_length=MAX_MESSAGE_CHARACTERS)


class NextMessageRequest(FrozenModel):
    session_id: int | str | None = None
    student_id: int | str | None = None
    target_position: Description = None
    interview_type: Description = None
    difficulty: Description = None
    current_question: str = Field(max_length=MAX_QUESTION_LENGTH, pattern=r"[^\s\x1c-\x1f]")
    question_points: Annotated[Points, BeforeValidator(_split_lines, json_schema_input_type=Points | str)] | None = None
    messages: Annotated[list[ConversationMessage], Field(max_length=MAX_MESSAGES, fail_fast=True)] | None = None

    @property
    def plan(self) -> Plan:
        points = tuple(KeyPoint(text=text) for text in self.question_points or () if text.strip())
        options = self.model_dump(include={"target_position", "interview_type", "difficulty"}, exclude_none=True)
        question = Question(question=self.current_question, key_points=points)
        return Plan(detect_language([self.current_question]), (question,), Options(**options))


@router.post("/next-message/stream", response_class=EventSourceResponse)
async def stream_next_message(
    request: NextMessageRequest, _: Owner, container: AppContainer
) -> AsyncIterator[ServerSentEvent]:
    chat_client, content = container.chat_client, ""
    events = tracing.collect_events()
    yield ServerSentEvent(event="message_start", data={"model": chat_client.model if chat_client else None})
    try:
        async for chunk in _generate_chunks(container, request):
            content += chunk
            yield ServerSentEvent(event="chunk", data={"content": chunk})
    except ProviderError as error:
        yield ServerSentEvent(event="error", data={"code": "LLM_UNAVAILABLE", "message": str(error), "params": {}})
    else:
        yield ServerSentEvent(event="done", data={"content": content, "tokens": tracing.count_tokens(events)})


async def _generate_chunks(container: Container, request: NextMessageRequest) -> AsyncIterator[str]:
    if container.chat_client is None:
        yield request.current_question
        return
    history = [TranscriptLine(Role(message.role.upper()), message.content) for message in request.messages or ()]
    async for chunk in generate_next_message(container.chat_client, request.plan, history):
        yield chunk
