"""The judge process, with the real models."""

import asyncio
import logging
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from interview.planning.questions import KeyPoint, Question
from interview.scoring.verdicts import JudgeInput
from marking.process.client import OfflineJudgeClient
from marking.process.protocol import get_socket_path
from providers.errors import ProviderError
from providers.model_store import ModelStore
from tests.support.judge_process import find_judge_process
from tests.support.models import STORE

QUESTION = Question(question="What is a stack?", key_points=[KeyPoint(text="Last in, first out")])
JUDGE_INPUT = JudgeInput(QUESTION, "Last in, first out.", "en")


@pytest.fixture
def temporary_directory(monkeypatch, tmp_path_factory):
    """A TMPDIR of the test's own, so that it starts its own process. pytest's paths are too long for a socket."""
    tmp_path_factory.getbasetemp()  # otherwise pytest may create it inside this directory
    with tempfile.TemporaryDirectory() as directory:
        monkeypatch.setenv("TMPDIR", directory)
        monkeypatch.setattr(tempfile, "tempdir", directory)
        yield Path(directory)
        if process := find_judge_process(directory):
            process.kill()


async def test_clients_share_one_process_that_cancels_requests_and_is_restarted(temporary_directory, offline_judge):
    clients = [OfflineJudgeClient(STORE) for _ in range(3)]
    expected = await offline_judge.estimate_verdicts(JUDGE_INPUT)
    assert await asyncio.gather(*(client.estimate_verdicts(JUDGE_INPUT) for client in clients)) == [expected] * 3
    process = find_judge_process(temporary_directory)
    assert process not in psutil.Process().children(recursive=True)

    points = [KeyPoint(text=f"A stack has property number {index}") for index in range(20)]
    long_input = replace(JUDGE_INPUT, question=Question(question="Why?", key_points=points), answer="Hm, well. " * 90)
    await clients[0].judge_answer(JUDGE_INPUT)
    task = asyncio.create_task(clients[0].judge_answer(long_input))
    await asyncio.sleep(0.2)
    task.cancel()
    # Each of these waits for one pass of the cancelled request at most, and is then answered from the cache.
    await clients[1].judge_answer(JUDGE_INPUT)
    await clients[1].judge_answer(JUDGE_INPUT)
    cpu_seconds = process.cpu_times().user
    for _ in range(5):
        await clients[1].judge_answer(JUDGE_INPUT)
    assert process.cpu_times().user - cpu_seconds < 0.3

    process.kill()
    assert await asyncio.gather(*(client.estimate_verdicts(JUDGE_INPUT) for client in clients)) == [expected] * 3
    assert find_judge_process(temporary_directory) not in (None, process)


def test_a_failed_download_reaches_the_client_with_its_log_and_remedy(temporary_directory, tmp_path, caplog):
    with caplog.at_level(logging.INFO), pytest.raises(ProviderError, match="Cannot reach the model hub") as raised:
        OfflineJudgeClient(ModelStore(tmp_path, "http://127.0.0.1:1")).load()
    assert "HF_ENDPOINT" in raised.value.remedy
    assert "Downloading MoritzLaurer" in caplog.text


def test_a_directory_that_others_can_access_is_refused(temporary_directory):
    directory = get_socket_path(STORE).parent
    directory.mkdir()
    directory.chmod(0o755)
    with pytest.raises(ProviderError, match="only this user can access"):
        OfflineJudgeClient(STORE).load()
    assert not list(directory.iterdir())


def test_a_worker_does_not_import_the_inference_libraries():
    code = "import sys, app.main, marking.process.client; print({'ctranslate2', 'tokenizers'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
