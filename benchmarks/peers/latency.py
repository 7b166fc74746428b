"""Whole interviews at light load."""

import asyncio
import time
from collections import Counter

from benchmarks.peers.audio_sender import PAGE_FRAME_MS, AudioSender

_ARRIVAL_SECONDS = 6


def compute_percentile(values, quantile):
    """Interpolate linearly. Return None if `values` is empty."""
    if not (ordered := sorted(values)):
        return None
    index, fraction = divmod(quantile * (len(ordered) - 1), 1)
    low, high = ordered[int(index)], ordered[min(int(index) + 1, len(ordered) - 1)]
    return low + fraction * (high - low)


async def run_interview_after(client, delay, *arguments, **options):
    await asyncio.sleep(delay)
    await client.run_interview(*arguments, **options)


async def measure_latency(system, scripts, answers, voice=None):
    clients = await system.create_clients(scripts, voice)
    usage, cpu, started = system.providers.usage, system.get_cpu_seconds(), time.monotonic()
    judge_cpu_seconds = system.get_judge_cpu_seconds()
    with AudioSender(PAGE_FRAME_MS) as audio_sender:
        interval = _ARRIVAL_SECONDS / len(clients)
        await asyncio.gather(
            *(
                run_interview_after(client, index * interval, audio_sender, answers)
                for index, client in enumerate(clients)
            )
        )
    core_share = (system.get_cpu_seconds() - cpu) / (time.monotonic() - started)
    marks, decisions = {}, []
    for client in clients:
        if system.is_viva and not client.faults:
            marks |= await system.get_marks(client)
            decisions += await system.list_decisions(client)
    return {
        "interviews": len(clients),
        "core_share": round(core_share, 3),
        "load_lateness_p99_ms": round(1000 * compute_percentile(audio_sender.lateness, 0.99), 1),
        "faults": Counter(fault for client in clients for fault in client.faults),
        "usage": {name: total - usage[name] for name, total in system.providers.usage.items()},
        "turns": [turn.to_record() for client in clients for turn in client.turns if turn.is_complete],
        "marks": marks,
        "decisions": decisions,
        "cpu_seconds": round(system.get_cpu_seconds() - cpu, 2),
        "judge_cpu_seconds": round(system.get_judge_cpu_seconds() - judge_cpu_seconds, 2),
    }
