"""Rate and concurrency limits for providers: per worker, and across workers while Redis is reachable."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from providers.errors import ThrottledError

if TYPE_CHECKING:
    from limits.aio.strategies import RateLimiter as WindowStrategy

    from providers.redis_rate_limit import RedisLimitStore

ACQUIRE_TIMEOUT_SECONDS = 2.0
_RETRY_SECONDS = 0.05


class LimiterRegistry:
    """Creates limiters. A limit of None or 0 is unlimited. Speculative calls never wait, and use at most half."""

    def __init__(self, redis_url: str | None = None, *, acquire_timeout: float = ACQUIRE_TIMEOUT_SECONDS) -> None:
        self.shared_store: RedisLimitStore | None = None
        self._acquire_timeout = acquire_timeout
        if redis_url:
            from providers import redis_rate_limit

            self.shared_store = redis_rate_limit.RedisLimitStore(redis_url)

    def create_rate_limiter(self, name: str, per_minute: int | None) -> RateLimiter:
        return RateLimiter(self, name, per_minute or 0)

    def create_concurrency_limiter(self, name: str, slot_count: int | None) -> ConcurrencyLimiter:
        return ConcurrencyLimiter(self, name, slot_count or 0)

    async def aclose(self) -> None:
        if self.shared_store:
            await self.shared_store.aclose()

    async def wait_for_admission(
        self, name: str, try_acquire: Callable[[], Awaitable[bool]], speculative: bool
    ) -> None:
        clock = asyncio.get_running_loop().time
        deadline = clock() + (0 if speculative else self._acquire_timeout)
        while not await try_acquire():
            if clock() >= deadline:
                raise ThrottledError(f"Viva's limit on {name} was reached.")
            await asyncio.sleep(_RETRY_SECONDS)


class RateLimiter:
    def __init__(self, registry: LimiterRegistry, name: str, per_minute: int) -> None:
        self._registry = registry
        self._name = name
        self._per_minute = per_minute

    async def acquire(self, cost: int = 1, *, speculative: bool = False) -> None:
        if not self._per_minute or cost <= 0:
            return
        from limits import RateLimitItemPerMinute

        rate_limit = RateLimitItemPerMinute(self._per_minute)
        cost = min(cost, self._per_minute)  # a call larger than the limit uses the whole window

        async def consume_window(window: WindowStrategy) -> bool:
            if speculative and not await window.test(rate_limit, self._name, cost=cost + (self._per_minute + 1) // 2):
                return False
            return await window.hit(rate_limit, self._name, cost=cost)

        async def try_acquire() -> bool:
            granted = (
                await shared_store.consume_rate(consume_window)
                if (shared_store := self._registry.shared_store)
                else None
            )
            return await consume_window(self._local_window) if granted is None else granted

        await self._registry.wait_for_admission(self._name, try_acquire, speculative)

    @cached_property
    def _local_window(self) -> WindowStrategy:
        from limits.aio.storage import MemoryStorage
        from limits.aio.strategies import SlidingWindowCounterRateLimiter

        return SlidingWindowCounterRateLimiter(MemoryStorage())


class ConcurrencyLimiter:
    def __init__(self, registry: LimiterRegistry, name: str, slot_count: int) -> None:
        self._registry = registry
        self._name = name
        self._slot_count = slot_count
        self._holders: set[str] = set()

    @asynccontextmanager
    async def acquire_slot(self, *, speculative: bool = False) -> AsyncIterator[None]:
        if not self._slot_count:
            yield
            return
        holder = uuid.uuid4().hex
        max_holders = (self._slot_count + 1) // 2 if speculative else self._slot_count
        shared_store = self._registry.shared_store

        async def try_acquire() -> bool:
            if len(self._holders) >= max_holders:
                return False
            self._holders.add(holder)
            if shared_store and await shared_store.acquire_lease(self._name, holder, max_holders) is False:
                self._holders.remove(holder)
            return holder in self._holders

        try:
            await self._registry.wait_for_admission(self._name, try_acquire, speculative)
            yield
        finally:
            self._holders.discard(holder)
            if shared_store:
                shared_store.release_lease(holder)
