"""Limit counters shared through Redis. Results are None while Redis is unreachable; workers then count locally."""

import asyncio
from collections.abc import Awaitable, Callable

from limits.aio.storage import RedisStorage
from limits.aio.strategies import RateLimiter, SlidingWindowCounterRateLimiter
from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import RedisError

from providers.circuit_breaker import CircuitBreaker
from providers.errors import ProviderError

TIMEOUT_SECONDS = 0.5
LEASE_SECONDS = 15.0
"""How long the slots of a killed worker stay acquired."""

# Acquires or renews a lease. It uses Redis's clock, since the workers' clocks may differ.
_LEASE_SCRIPT = """
local holder, max_holders, lease_ms = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now)
if max_holders > 0 and redis.call('ZCARD', KEYS[1]) >= max_holders then return 0 end
redis.call('ZADD', KEYS[1], now + lease_ms, holder)
return redis.call('PEXPIRE', KEYS[1], lease_ms)
"""
_UNLIMITED_FOR_RENEWAL = 0


class RedisLimitStore:
    def __init__(self, url: str) -> None:
        pool = BlockingConnectionPool.from_url(url, max_connections=16)
        self._redis = Redis.from_pool(pool)
        self._lease_script = self._redis.register_script(_LEASE_SCRIPT)
        # The pool holds the address. `limits` would select its Valkey client for a unix:// URL.
        storage = RedisStorage("async+redis://", implementation="redispy", key_prefix="viva", connection_pool=pool)  # type: ignore[arg-type]
        self._window = SlidingWindowCounterRateLimiter(storage)
        self._breaker = CircuitBreaker("redis")
        self._releases: dict[str, asyncio.Event] = {}
        self._renewal_tasks: set[asyncio.Task[None]] = set()

    async def consume_rate(self, consume: Callable[[RateLimiter], Awaitable[bool]]) -> bool | None:
        return await self._call_redis(lambda: consume(self._window))

    async def acquire_lease(self, name: str, holder: str, max_holders: int) -> bool | None:
        key = f"viva:slots:{name}"
        granted = None
        try:
            granted = await self._run_lease_script(key, holder, max_holders)
        finally:
            # A call that was cancelled or timed out may still have acquired the lease.
            if granted is not False:
                self._releases[holder] = asyncio.Event()
                renewal_task = asyncio.create_task(self._renew_until_released(key, holder, self._releases[holder]))
                self._renewal_tasks.add(renewal_task)
                renewal_task.add_done_callback(self._renewal_tasks.discard)
        return granted

    def release_lease(self, holder: str) -> None:
        if released := self._releases.pop(holder, None):
            released.set()

    async def aclose(self) -> None:
        for holder in list(self._releases):
            self.release_lease(holder)
        await asyncio.gather(*self._renewal_tasks)
        await self._redis.aclose()

    async def _renew_until_released(self, key: str, holder: str, released: asyncio.Event) -> None:
        while not released.is_set():
            try:
                await asyncio.wait_for(released.wait(), LEASE_SECONDS / 3)
            except TimeoutError:
                await self._run_lease_script(key, holder, _UNLIMITED_FOR_RENEWAL)
        await self._call_redis(lambda: self._redis.zrem(key, holder))

    async def _run_lease_script(self, key: str, holder: str, max_holders: int) -> bool | None:
        return await self._call_redis(
            lambda: self._lease_script([key], [holder, max_holders, int(LEASE_SECONDS * 1000)])
        )

    async def _call_redis(self, call: Callable[[], Awaitable[object]]) -> bool | None:
        with self._breaker.admit_call() as is_admitted:
            if not is_admitted:
                return None
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    result = await call()
            except (RedisError, OSError) as error:
                cause = f"Redis is unreachable ({type(error).__name__}), so each worker counts limits locally."
                self._breaker.record_failure(ProviderError(cause, remedy="Check VIVA_REDIS_URL."))
                return None
        self._breaker.record_success()
        return bool(result)
