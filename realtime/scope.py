"""Ties provider connections to one interview, without passing the interview through every call."""

import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Protocol, cast


class Resource(Protocol):
    def close(self) -> None: ...


class ConnectionScope:
    """Holds at most one resource per owner until the interview's socket closes."""

    def __init__(self) -> None:
        self.id = str(uuid.uuid4())
        self.is_closed = False
        self._resources: dict[object, Resource] = {}

    def get_resource[T: Resource](self, owner: object, create: Callable[[], T]) -> T:
        if owner not in self._resources:
            self._resources[owner] = create()
        return cast("T", self._resources[owner])

    def close(self) -> None:
        self.is_closed = True
        for resource in self._resources.values():
            resource.close()


_current_scope = ContextVar[ConnectionScope | None]("connection_scope", default=None)


def get_connection_scope() -> ConnectionScope | None:
    """Return the open scope of the current task, if any. A task that outlives its interview has none."""
    scope = _current_scope.get()
    return scope if scope and not scope.is_closed else None


@asynccontextmanager
async def open_connection_scope() -> AsyncIterator[None]:
    """Provider calls in this block, and in the tasks that it creates, share one scope."""
    scope = ConnectionScope()
    with _current_scope.set(scope):
        try:
            yield
        finally:
            scope.close()
