"""A slower model revises a spoken answer's transcript before it is marked."""

import asyncio
from concurrent.futures import BrokenExecutor

import pytest

from asr.base import TranscriptReviser
from asr.volcengine import VolcengineRecognizer
from db import marks
from tests.simulators.coded_speech import decode_speech, encode_speech
from tests.support.harness import FULL_ANSWERS, HALF_ANSWERS, start_harness
from tests.support.recognition import ErrorCounter
from tests.support.speech import wait_until
from tests.support.voices import synthesize_speech
from voice import revision_worker


class ScriptedReviser(TranscriptReviser):
    """Returns or raises the next item of `results`, once there is one."""

    name = "scripted"

    def __init__(self):
        self.results, self.spoken_texts, self.load_count = asyncio.Queue(), [], 0

    async def load(self):
        self.load_count += 1

    async def revise_transcript(self, pcm, context, transcript, deadline):
        self.spoken_texts.append(decode_speech(pcm))
        if isinstance(result := await self.results.get(), Exception):
            raise result
        return result

    def close(self):
        pass


@pytest.fixture
async def harness(tmp_path, database_url, monkeypatch):
    reviser = ScriptedReviser()
    monkeypatch.setattr(VolcengineRecognizer, "create_reviser", lambda *_: reviser)
    async with start_harness(tmp_path, database_url) as harness:
        harness.reviser = reviser
        yield harness


async def speak_and_finish(harness, **options):
    async with harness.start_interview(questionCount=1, maxFollowUps=0, **options) as client:
        await client.speak_answer(encode_speech(HALF_ANSWERS[0]))
        await client.send("END_INTERVIEW")
        await client.expect("INTERVIEW_FINISHED")
    return client


async def read_judge_input(harness, message_id):
    async with harness.viva.services.engine.begin() as connection:
        return (await marks.read_job(connection, message_id)).judge_input


def get_first_answer(report):
    return report["questions"][0]["answers"][0]


async def test_the_mark_waits_for_the_revision_and_the_report_shows_both_texts(harness):
    client = await speak_and_finish(harness)
    assert (await harness.get_session(client, "/report"))["status"] == "MARKING"
    harness.reviser.results.put_nowait(FULL_ANSWERS[0])
    report = await harness.get_report(client)
    answer = get_first_answer(report)
    assert harness.reviser.spoken_texts == [HALF_ANSWERS[0]]
    assert (report["score"], answer["content"]) == (100, FULL_ANSWERS[0])
    assert [(each["previous"], each["author"], each["isAutomatic"]) for each in answer["corrections"]] == [
        (HALF_ANSWERS[0], "scripted", True)
    ]


@pytest.mark.parametrize("database_url", [""])
@pytest.mark.parametrize(
    "result", [HALF_ANSWERS[0].replace("。", "！"), BrokenExecutor(), None], ids=["punctuation", "crash", "timeout"]
)
async def test_the_live_transcript_is_marked_if_no_word_is_revised(harness, monkeypatch, result):
    if result:
        harness.reviser.results.put_nowait(result)
    else:
        monkeypatch.setattr(revision_worker, "BASE_TIMEOUT_SECONDS", -600)
    report = await harness.get_report(await speak_and_finish(harness))
    assert (report["score"], get_first_answer(report)["corrections"]) == (50, [])
    assert harness.reviser.load_count == 1 + isinstance(result, BrokenExecutor)


@pytest.mark.parametrize("database_url", [""])
async def test_an_answer_past_the_queues_limit_is_marked_at_once(harness, monkeypatch):
    monkeypatch.setattr(revision_worker, "MAX_PENDING_REVISIONS", 1)
    queued_client = await speak_and_finish(harness)
    assert (await harness.get_report(await speak_and_finish(harness)))["score"] == 50
    assert (await harness.get_session(queued_client, "/report"))["status"] == "MARKING"
    harness.reviser.results.put_nowait(FULL_ANSWERS[0])
    assert (await harness.get_report(queued_client))["score"] == 100


@pytest.mark.parametrize("database_url", [""])
async def test_a_persons_correction_is_not_overwritten(harness):
    client = await speak_and_finish(harness)
    session_id, message_id = (
        client.access["sessionId"],
        get_first_answer(await harness.get_session(client, "/report"))["messageId"],
    )
    await harness.viva.request_json(
        "POST", f"/sessions/{session_id}/messages/{message_id}/correction", json={"content": FULL_ANSWERS[0]}
    )
    harness.reviser.results.put_nowait("今天天气不错。")
    await harness.viva.services.marking_worker.drain()
    report = await harness.get_report(client)
    assert (report["score"], get_first_answer(report)["content"]) == (100, FULL_ANSWERS[0])


@pytest.mark.parametrize("database_url", [""])
async def test_an_interview_that_needs_the_mark_does_not_wait_for_the_revision(harness):
    client = await speak_and_finish(harness)
    message_id = get_first_answer(await harness.get_session(client, "/report"))["messageId"]
    judge_input = await read_judge_input(harness, message_id)
    async with asyncio.timeout(revision_worker.BASE_TIMEOUT_SECONDS):
        await harness.viva.services.marking_worker.submit_answer(client.access["sessionId"], message_id, judge_input)
    assert (await harness.get_report(client))["score"] == 50


async def test_real_models_in_a_subprocess(tmp_path, monkeypatch):
    monkeypatch.setattr(revision_worker, "BASE_TIMEOUT_SECONDS", 240)
    monkeypatch.setattr("asr.whisper.reviser._NICENESS", 0)  # other tests leave no idle processor time
    spoken_text = "患者服药以后，血压逐渐恢复稳定，医生建议继续观察。"
    settings = {"VIVA_ASR": "local", "whisper_model": "tiny", "whisper_revision_model": "small"}
    async with start_harness(tmp_path, **settings) as harness:
        await wait_until(lambda: harness.viva.services.gateway._dependencies.revision_worker.is_ready, 240)
        async with harness.connect_client(await harness.create_session(), timeout=120) as client:
            await client.wait_for_turn()
            live_text = await client.speak_answer(await synthesize_speech(spoken_text))
            await client.send("END_INTERVIEW")
            await client.expect("INTERVIEW_FINISHED")
        answer = get_first_answer(await harness.wait_for_report(client.access["sessionId"], 240))
    live_errors, final_errors = (
        ErrorCounter().add_pair(spoken_text, text, "zh").edit_count for text in (live_text, answer["content"])
    )
    assert answer["corrections"][0]["previous"] == live_text
    assert final_errors < live_errors
