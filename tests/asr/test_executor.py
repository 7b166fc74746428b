import asyncio
import threading

import pytest

from asr.whisper.executor import PriorityExecutor


@pytest.fixture
async def busy_executor():
    """An executor whose only thread is blocked until `release` is set."""
    executor, release = PriorityExecutor(1), threading.Event()
    holder = asyncio.create_task(executor.run(release.wait, lambda: False))
    await asyncio.sleep(0)
    yield executor, release, holder
    release.set()


async def submit_calls(executor, names, completed, urgent=()):
    calls = [
        asyncio.create_task(executor.run(lambda name=name: completed.append(name), lambda name=name: name in urgent))
        for name in names
    ]
    await asyncio.sleep(0)
    return calls


async def test_a_call_that_becomes_urgent_while_waiting_goes_first(busy_executor):
    executor, release, _ = busy_executor
    completed, urgent = [], set()
    calls = await submit_calls(executor, "abcd", completed, urgent)
    urgent.update("dc")
    release.set()
    await asyncio.gather(*calls)
    assert completed == list("cdab")
    assert executor.has_idle_thread


async def test_cancelled_calls_never_run_and_a_thread_is_busy_until_it_returns(busy_executor):
    executor, release, holder = busy_executor
    completed = []
    cancelled, queued = await submit_calls(executor, "ab", completed)
    holder.cancel()
    cancelled.cancel()
    await asyncio.wait([holder, cancelled])
    assert not executor.has_idle_thread
    release.set()
    await queued
    assert completed == ["b"]
    assert executor.has_idle_thread


async def test_a_failure_reaches_its_caller_and_frees_the_thread():
    executor = PriorityExecutor(1)
    with pytest.raises(ZeroDivisionError):
        await executor.run(lambda: 1 / 0, lambda: False)
    assert executor.has_idle_thread


@pytest.mark.parametrize(("count", "spare"), [(1, 0), (2, 1), (5, 3), (8, 4)])
async def test_background_work_leaves_half_of_the_threads_free(count, spare):
    executor, release, started = PriorityExecutor(count), threading.Event(), []

    async def run_in_background():
        await executor.wait_for_spare_thread()
        started.append(True)
        await executor.run(release.wait, lambda: False)

    calls = [asyncio.create_task(run_in_background()) for _ in range(spare + 1)]
    await asyncio.sleep(0)
    assert len(started) == spare
    assert executor.has_idle_thread
    release.set()
    if spare:
        await asyncio.gather(*calls)
        assert len(started) == spare + 1
    calls[-1].cancel()
