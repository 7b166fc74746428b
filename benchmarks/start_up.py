"""Warm start to ready, and `viva --help`: python -m benchmarks.start_up [RUNS]

No service is called at start-up, so the cloud providers point at a closed loopback port.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from tests.support.command import run_viva
from tests.support.server import SubprocessServer

CONFIGURATIONS = {
    "cloud speech and a chat model": {"llm_base_url": "http://127.0.0.1:1/v1", "llm_model": "any"},
    "local engines": {"asr": "local", "tts": "local"},
}


async def measure_start_up(directory, settings):
    start_time = time.perf_counter()
    async with SubprocessServer(directory, **settings) as server:
        (await server.http.get(f"{server.url}/readyz")).raise_for_status()
        process = psutil.Process(server.process.pid)
        return time.perf_counter() - start_time, sum(process.cpu_times()[:2]), process.memory_info().rss / 2**20


async def measure_help(directory):
    start_time = time.perf_counter()
    await run_viva(directory, "--help")
    return time.perf_counter() - start_time


async def main(directory, runs):
    for name, settings in CONFIGURATIONS.items():
        await measure_start_up(directory, settings)
        seconds, cpu_seconds, megabytes = map(
            median, zip(*[await measure_start_up(directory, settings) for _ in range(runs)], strict=True)
        )
        print(f"Ready with {name}: {seconds:.2f} s ({cpu_seconds:.2f} CPU s, {megabytes:.0f} MiB)")
    print(f"viva --help: {median([await measure_help(directory) for _ in range(runs)]):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        asyncio.run(main(Path(temporary_directory), int(sys.argv[1]) if sys.argv[1:] else 5))
