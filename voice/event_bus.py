"""The publish-subscribe bus that connects the stages of one session."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


class EventBus:
    """Delivers events synchronously and in order.

    An event published by a handler is queued until the current event has reached every subscriber, so no handler is
    re-entered. Handlers must not block. Subscribing to a base class also receives its subclasses' events.
    """

    def __init__(self) -> None:
        self._handlers: dict[type, list[Callable[[Any], None]]] = {}
        self._queue: deque[object] = deque()
        self._is_dispatching = False

    def subscribe[Event](self, event_type: type[Event], handler: Callable[[Event], None]) -> None:
        self._handlers.setdefault(event_type, []).append(handler)

    def publish(self, *events: object) -> None:
        self._queue.extend(events)
        if self._is_dispatching:
            return
        self._is_dispatching = True
        try:
            while self._queue:
                event = self._queue.popleft()
                for event_type in type(event).__mro__:
                    for handler in self._handlers.get(event_type, ()):
                        handler(event)
        finally:
            self._is_dispatching = False

    @contextmanager
    def defer_dispatch(self) -> Iterator[None]:
        """Give code that runs outside a handler, such as a timer callback, the same protection from re-entry."""
        was_dispatching, self._is_dispatching = self._is_dispatching, True
        try:
            yield
        finally:
            self._is_dispatching = was_dispatching
        self.publish()

    def close(self) -> None:
        """Remove every subscriber."""
        self._handlers = {}
