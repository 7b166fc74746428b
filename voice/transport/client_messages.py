"""Client messages. On the wire each is `{"type": type, "data": {the other fields}}`, and `data` may be absent."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from interview.planning.questions import FrozenModel

Milliseconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class BaseClientMessage(FrozenModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class TurnMessage(BaseClientMessage):
    """A message that applies to one turn. With `turn_id` it is idempotent."""

    turn_id: str | None = None


class ReadyForSpeech(TurnMessage):
    type: Literal["READY_FOR_STUDENT_SPEECH"]


class AudioCommit(TurnMessage):
    type: Literal["AUDIO_COMMIT"]


class TextAnswer(TurnMessage):
    type: Literal["TEXT_ANSWER"]
    text: str


class Request(TurnMessage):
    type: Literal["REPEAT_QUESTION", "SKIP_QUESTION", "REQUEST_HINT", "TRY_AGAIN"]


class Draft(TurnMessage):
    """The whole text that the student has typed and not yet sent."""

    type: Literal["DRAFT"]
    text: str


class Playback(BaseClientMessage):
    type: Literal["PLAYBACK"]
    utterance_id: str | None = None
    played_ms: Milliseconds
    done: bool = False


class Interrupt(BaseClientMessage):
    type: Literal["INTERRUPT"]
    utterance_id: str | None = None
    played_ms: Milliseconds | None = None


class Control(BaseClientMessage):
    type: Literal["END_INTERVIEW", "PAUSE", "CONTINUE", "PING"]


ClientMessage = Annotated[
    ReadyForSpeech | AudioCommit | TextAnswer | Request | Draft | Playback | Interrupt | Control,
    Field(discriminator="type"),
]
