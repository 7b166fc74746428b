import asyncio
import shutil
import signal
import subprocess
import time

import pytest

from providers import redis_rate_limit
from providers.errors import ThrottledError
from providers.rate_limit import LimiterRegistry
from tests.support.ports import find_free_port


@pytest.fixture
def redis(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    port = find_free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--unixsocket", "redis.sock"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        assert any("Ready to accept" in line for line in server.stdout)
        server.url = f"redis://127.0.0.1:{port}"
        yield server
        server.kill()


@pytest.fixture
async def registries(redis, monkeypatch):
    monkeypatch.setattr(redis_rate_limit, "TIMEOUT_SECONDS", 2)
    registries = [LimiterRegistry(redis.url, acquire_timeout=0.2) for _ in range(2)]
    yield registries
    for registry in registries:
        await registry.aclose()


async def can_acquire(limiter, **options):
    try:
        async with limiter.acquire_slot(**options):
            return True
    except ThrottledError:
        return False


async def test_no_limit_admits_everything():
    registry = LimiterRegistry(None)
    await registry.create_rate_limiter("tokens", None).acquire(10**9, speculative=True)
    limiter = registry.create_concurrency_limiter("streams", 0)
    async with limiter.acquire_slot():
        assert await can_acquire(limiter, speculative=True)


async def test_speculative_calls_use_at_most_half_of_a_rate_limit():
    if time.time() % 60 > 57:  # the window slides when the minute turns
        await asyncio.sleep(3)
    rate = LimiterRegistry(acquire_timeout=0).create_rate_limiter("tokens", 100)
    await rate.acquire(50, speculative=True)
    with pytest.raises(ThrottledError, match="tokens"):
        await rate.acquire(5, speculative=True)
    await rate.acquire(50)
    with pytest.raises(ThrottledError):
        await rate.acquire(5)


async def test_on_demand_calls_wait_for_a_slot_and_speculative_ones_do_not():
    limiter = LimiterRegistry().create_concurrency_limiter("streams", 2)
    async with limiter.acquire_slot():
        assert not await can_acquire(limiter, speculative=True)
        async with limiter.acquire_slot():
            waiting = asyncio.create_task(can_acquire(limiter))
            await asyncio.sleep(0.1)
            assert not waiting.done()
        assert await waiting


async def test_a_unix_socket_url_shares_limits(redis, tmp_path, monkeypatch):
    monkeypatch.setattr(redis_rate_limit, "TIMEOUT_SECONDS", 2)
    monkeypatch.chdir(tmp_path)  # a socket path has at most 107 bytes
    first, second = LimiterRegistry("unix://?path=redis.sock"), LimiterRegistry(redis.url, acquire_timeout=0)
    await first.create_rate_limiter("tokens", 100).acquire(70)
    with pytest.raises(ThrottledError):
        await second.create_rate_limiter("tokens", 100).acquire(70)
    await asyncio.gather(first.aclose(), second.aclose())


async def test_servers_share_a_rate(registries):
    first, second = (registry.create_rate_limiter("tokens", 100) for registry in registries)
    await first.acquire(70)
    with pytest.raises(ThrottledError):
        await second.acquire(70)
    await second.acquire(30)


async def test_servers_share_slots_for_longer_than_a_lease(registries, monkeypatch):
    monkeypatch.setattr(redis_rate_limit, "LEASE_SECONDS", 0.9)
    first, second = (registry.create_concurrency_limiter("streams", 1) for registry in registries)
    async with first.acquire_slot():
        await asyncio.sleep(1)
        assert not await can_acquire(second)
    assert await can_acquire(second)


async def test_an_unrenewed_lease_expires(registries, monkeypatch):
    monkeypatch.setattr(redis_rate_limit, "LEASE_SECONDS", 0.1)
    assert await registries[0].shared_store._run_lease_script("viva:slots:streams", "never-renewed", 1)
    assert await can_acquire(registries[1].create_concurrency_limiter("streams", 1))


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGSTOP])
async def test_limits_are_counted_locally_when_redis_is_killed_or_stopped(
    redis, registries, signal_number, monkeypatch
):
    limiter, rate = (
        registries[0].create_concurrency_limiter("streams", 1),
        registries[0].create_rate_limiter("tokens", 100),
    )
    await rate.acquire()
    monkeypatch.setattr(redis_rate_limit, "TIMEOUT_SECONDS", 0.1)
    redis.send_signal(signal_number)
    await rate.acquire(90)
    with pytest.raises(ThrottledError):
        await rate.acquire(90)
    async with limiter.acquire_slot():
        assert not await can_acquire(limiter)
