"""A pool of idle provider connections."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from providers.errors import ProviderError

IDLE_TIMEOUT_SECONDS = 45.0
"""A service may close an idle connection without notice, or count it against the account's concurrency."""


class PooledConnection(Protocol):
    @property
    def is_open(self) -> bool: ...

    def close(self) -> None: ...


class ConnectionPool[Connection: PooledConnection]:
    def __init__(self) -> None:
        self._idle: dict[Connection, asyncio.TimerHandle] = {}
        self._warm_up_task: asyncio.Task[None] | None = None
        self._is_closed = False

    def take_idle(self) -> Connection | None:
        """Return the most recently used connection, so that surplus ones expire. It may be half-open."""
        while self._idle:
            connection, expiry = self._idle.popitem()
            expiry.cancel()
            if connection.is_open:
                return connection
        return None

    def put_idle(self, connection: Connection) -> None:
        if self._is_closed or not connection.is_open:
            connection.close()
        else:
            loop = asyncio.get_running_loop()
            self._idle[connection] = loop.call_later(IDLE_TIMEOUT_SECONDS, self._evict_connection, connection)

    def warm_up(self, connect: Callable[[], Awaitable[Connection]]) -> None:
        """Open a connection in the background unless one is idle."""
        is_connecting = self._warm_up_task and not self._warm_up_task.done()
        if not (self._is_closed or is_connecting or any(connection.is_open for connection in self._idle)):
            self._warm_up_task = asyncio.create_task(self._add_connection(connect))

    def clear(self) -> None:
        for connection in list(self._idle):
            self._evict_connection(connection)

    async def aclose(self) -> None:
        self._is_closed = True
        self.clear()
        if self._warm_up_task:
            self._warm_up_task.cancel()
            await asyncio.wait([self._warm_up_task])

    async def _add_connection(self, connect: Callable[[], Awaitable[Connection]]) -> None:
        with suppress(ProviderError):  # the call that needs the connection will fail and report it
            self.put_idle(await connect())

    def _evict_connection(self, connection: Connection) -> None:
        self._idle.pop(connection).cancel()
        connection.close()
