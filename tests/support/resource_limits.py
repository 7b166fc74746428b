"""Enforces memory and time limits on a `viva serve` process and its children, and measures their usage.

The limits only stop a runaway, so they are far above the real usage, which `python -m benchmarks.limits` prints.
"""

import asyncio
import http.client
import threading
import time
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass

import psutil

_SAMPLE_SECONDS = 0.02


@dataclass
class ResourceUsage:
    seconds: float = 0
    megabytes: float = 0
    """Peak resident memory, minus that at the start."""
    max_latency: float = 0
    """The slowest response to a concurrent GET /healthz, in seconds."""


def get_resident_megabytes(server):
    total = 0
    for process in server.list_processes():
        with suppress(psutil.NoSuchProcess):
            # Between fork and exec, a child's RSS includes its parent's pages.
            if process.pid == server.process.pid or "serve" not in process.cmdline():
                total += process.memory_info().rss
    return total / 1e6


@asynccontextmanager
async def limit_resources(server, *, megabytes, seconds):
    """Kill `server` and fail the block if it grows by more than `megabytes` or runs longer than `seconds`."""
    usage, finished = ResourceUsage(), threading.Event()
    initial_megabytes, start_time = get_resident_megabytes(server), time.monotonic()

    def sample_memory():
        with suppress(psutil.NoSuchProcess):
            while usage.megabytes <= megabytes:
                is_finished = finished.wait(_SAMPLE_SECONDS)
                usage.megabytes = max(usage.megabytes, get_resident_megabytes(server) - initial_megabytes)
                if is_finished:
                    return
            server.send_kill()

    def probe_health():
        with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection, suppress(OSError):
            while not finished.is_set():
                request_time = time.monotonic()
                connection.request("GET", "/healthz")
                connection.getresponse().read()
                usage.max_latency = max(usage.max_latency, time.monotonic() - request_time)
                finished.wait(_SAMPLE_SECONDS)

    monitors = asyncio.gather(asyncio.to_thread(sample_memory), asyncio.to_thread(probe_health))
    try:
        async with asyncio.timeout(seconds) as deadline:
            yield usage
    finally:
        usage.seconds = time.monotonic() - start_time
        finished.set()
        if deadline.expired():
            await server.kill()
        await monitors
        if usage.megabytes > megabytes:
            await server.process.wait()
        assert usage.megabytes <= megabytes, f"The server grew by more than {megabytes} MB."
        assert not deadline.expired(), f"The block took more than {seconds} s."
