"""A group of tasks that one owner cancels together."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

logger = logging.getLogger(__name__)


class TaskScope:
    """Each task also belongs to every ancestor of its scope."""

    def __init__(self, parent: TaskScope | None = None) -> None:
        self._parent = parent
        self._tasks: set[asyncio.Task[Any]] = set()

    def create_task[Result](self, coroutine: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        task = asyncio.create_task(coroutine)
        scope: TaskScope | None = self
        while scope:
            scope._tasks.add(task)
            scope = scope._parent
        task.add_done_callback(self._on_task_done)
        return task

    def detach_task(self, task: asyncio.Task[Any]) -> None:
        """Remove `task` from this scope. It still belongs to the ancestors."""
        self._tasks.discard(task)

    def cancel(self) -> None:
        for task in self._tasks:
            if not task.cancelling():  # a second cancellation would interrupt the task's cleanup
                task.cancel()

    async def aclose(self) -> None:
        self.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def _on_task_done(self, task: asyncio.Task[Any]) -> None:
        scope: TaskScope | None = self
        while scope:
            scope._tasks.discard(task)
            scope = scope._parent
        if not task.cancelled() and (error := task.exception()):
            logger.error("A task of a live interview failed", exc_info=error)


async def wait_for_first(*futures: asyncio.Future[Any]) -> None:
    """Return when any of `futures` is done, without cancelling the others."""
    await asyncio.wait(futures, return_when=asyncio.FIRST_COMPLETED)
