"""The capacity of one worker."""

import os

import psutil

from app.settings import Settings
from marking.base import count_entailment_threads

LOCAL_INTERVIEWS_PER_CORE = 2
INTERVIEWS_PER_JUDGE_THREAD = 10
"""With no chat model, every step waits for the entailment model, which reads the answer again at each pause."""


def get_cores_per_worker(settings: Settings) -> int:
    return max(1, (os.process_cpu_count() or 1) // settings.workers)


def get_memory_per_worker(settings: Settings) -> int:
    """In bytes."""
    return int(psutil.virtual_memory().total) // settings.workers


def get_interviews_per_worker(settings: Settings) -> int | None:
    """Return None if the worker admits by measured load. Local engines that are only a failover set no limit."""
    if settings.max_interviews:
        return settings.max_interviews
    if "local" in (settings.asr[0], settings.tts[0]):
        return LOCAL_INTERVIEWS_PER_CORE * get_cores_per_worker(settings)
    if not settings.llm_base_url:
        return max(1, INTERVIEWS_PER_JUDGE_THREAD * count_entailment_threads() // settings.workers)
    return None
