"""Schedules CPU time between on-demand and speculative synthesis."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class PrioritySemaphore:
    """On-demand work never waits for speculative work, which runs one at a time and starts only when idle."""

    def __init__(self, slot_count: int) -> None:
        self._slots = asyncio.Semaphore(slot_count)
        self._speculative_lock = asyncio.Lock()
        self._demand_count = 0
        self._idle = asyncio.Event()

    @asynccontextmanager
    async def acquire_slot(self, *, speculative: bool = False) -> AsyncIterator[None]:
        if speculative:
            async with self._speculative_lock:
                while self._demand_count:
                    self._idle.clear()
                    await self._idle.wait()
                yield
            return
        self._demand_count += 1
        try:
            async with self._slots:
                yield
        finally:
            self._demand_count -= 1
            self._idle.set()
