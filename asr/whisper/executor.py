"""A priority thread pool for local model inference, shared by all interviews."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


class PriorityExecutor:
    """Runs urgent calls first, then in FIFO order. A call cancelled while it is queued never runs."""

    def __init__(self, thread_count: int) -> None:
        self._threads = ThreadPoolExecutor(thread_count, thread_name_prefix="recognition")
        self._free_count = thread_count
        self._reserved_count = max(1, thread_count // 2)
        self._thread_freed = asyncio.Event()
        self._waiters: dict[asyncio.Future[None], Callable[[], bool]] = {}

    @property
    def has_idle_thread(self) -> bool:
        """Whether a call submitted now would start immediately."""
        return self._free_count > 0

    async def wait_for_spare_thread(self) -> None:
        """Wait until a new call would leave half of the threads free. Never returns if there is one thread."""
        while self._free_count <= self._reserved_count:
            self._thread_freed.clear()
            await self._thread_freed.wait()

    async def run[T](self, function: Callable[[], T], is_urgent: Callable[[], bool]) -> T:
        """Run `function` on a thread. `is_urgent` is evaluated each time a thread is freed, since it can change."""
        await self._acquire_thread(is_urgent)
        future = asyncio.get_running_loop().run_in_executor(self._threads, function)
        # A thread cannot be interrupted, so it stays busy until `function` returns, even after cancellation.
        if future.done():  # the callback would run only after this call had returned
            self._release_thread()
        else:
            future.add_done_callback(lambda _: self._release_thread())
        return await asyncio.shield(future)

    async def _acquire_thread(self, is_urgent: Callable[[], bool]) -> None:
        if self._free_count:
            self._free_count -= 1
            return
        waiter = asyncio.get_running_loop().create_future()
        self._waiters[waiter] = is_urgent
        try:
            await waiter
        except asyncio.CancelledError:
            if not waiter.cancelled():
                self._release_thread()
            raise
        finally:
            del self._waiters[waiter]

    def _release_thread(self) -> None:
        if waiters := [waiter for waiter in self._waiters if not waiter.done()]:
            max(waiters, key=lambda waiter: self._waiters[waiter]()).set_result(None)
        else:
            self._free_count += 1
            self._thread_freed.set()
