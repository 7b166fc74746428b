"""Context variables through which any code, such as a provider, adds events to the current interview's timeline."""

import time
from collections.abc import Callable
from contextvars import ContextVar

EventAttributes = dict[str, object]

interview_id: ContextVar[int | None] = ContextVar("interview_id", default=None)
timeline: ContextVar[Callable[[str, EventAttributes], None] | None] = ContextVar("timeline", default=None)


def record_event(kind: str, **attributes: object) -> None:
    """`attributes` must be JSON values and must hold no secret."""
    if record := timeline.get():
        record(kind, attributes)


def collect_events() -> list[EventAttributes]:
    """Return a list that receives every event that the current task records from now on."""
    events: list[EventAttributes] = []
    timeline.set(lambda kind, attributes: events.append({"at": round(1000 * time.time()), "kind": kind, **attributes}))
    return events


def count_tokens(events: list[EventAttributes]) -> int:
    return sum(count for event in events if event["kind"] == "tokens" and isinstance(count := event["count"], int))
