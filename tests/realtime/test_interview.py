"""Whole interviews on each realtime provider, under every option of its simulator.

Each has a barge-in, a typed answer, a silent turn, a long answer and a dropped provider connection. The long answer
takes 40 s of audio by default, and five minutes with `-m long`.
"""

import pytest

from language.text import fold_to_alphanumeric
from realtime import turns
from tests.simulators.modulated_speech import compose_long_answer, decode_speech, encode_speech
from tests.simulators.openai_realtime import OpenAIRealtimeSimulator
from tests.simulators.volcengine import VolcengineSimulator
from tests.simulators.volcengine_dialogue import DialogueState
from tests.simulators.volcengine_wire import Fault
from tests.support.client import AUDIO
from tests.support.harness import FULL_ANSWERS, HALF_ANSWERS, REMAINING_ANSWERS, start_harness
from tests.support.speech import wait_until

VOLCENGINE_OPTIONS = [
    {},
    {"ends_silent_turns": False},
    {"final_results": "sentence"},
    {"final_results": "cumulative"},
    {"max_turn_seconds": 20, "long_turn_action": "end"},
    {"max_turn_seconds": 20, "long_turn_action": "error"},
    {"speaks_after_interrupt": False},
    {"ends_interrupted_speech": True},
    {"repeated_text": "ignore"},
    {"repeated_text": "error"},
    {"own_reply": "queued"},
    {"own_reply": "interleaved", "own_reply_type": "external_rag"},
    {"max_speed": 20},
]
OPENAI_OPTIONS = [
    {},
    {"transcript_deltas": "after_commit"},
    {"transcript_deltas": "never"},
    {"speech_transcript": "after"},
    {"speech_transcript": "reformatted"},
    {"session_seconds": 60},
]


def parametrize_options(all_options, combined_options):
    """Each option with the five-minute answer is a long test. The default run has none, and all combined."""
    cases = [pytest.param(options, 300, marks=pytest.mark.long) for options in all_options]
    return pytest.mark.parametrize(
        ("options", "seconds"), [({}, 40), (combined_options, 40), *cases], ids=lambda value: str(value)[:60]
    )


def list_utterances(client):
    """Return (text, decoded audio, is_interrupted) for each utterance that the client received."""
    utterances = []
    for message_type, data in client.frames:
        if message_type == "AI_SPEECH_START":
            utterances.append(["", b"", False])
        elif message_type == "AI_TEXT_CHUNK":
            utterances[-1][0] += data["content"]
        elif message_type == AUDIO:
            utterances[-1][1] += data
        elif message_type == "AI_SPEECH_CANCEL":
            utterances[-1][2] = True
    return [(text, decode_speech(pcm, 24_000), is_interrupted) for text, pcm, is_interrupted in utterances]


async def run_interview(harness, seconds, schedule_disconnection, after_barge_in=lambda: None):
    filler_text, filler_pcm = compose_long_answer(seconds)
    async with harness.connect_client(await harness.create_session(), timeout=120) as client:
        utterance_id = (await client.expect("AI_SPEECH_START"))["utteranceId"]
        await client.expect(AUDIO)
        await client.send("INTERRUPT", utteranceId=utterance_id, playedMs=0)
        await client.wait_for_turn()
        after_barge_in()
        await client.type_answer("请再说一遍问题")
        await client.wait_for_turn()
        assert await client.speak_answer(encode_speech(HALF_ANSWERS[0])) == HALF_ANSWERS[0]
        assert (await client.wait_for_turn())["followUpCount"] == 1
        await client.type_answer(REMAINING_ANSWERS[0])
        await client.wait_for_turn()
        assert await client.speak_answer(bytes(16_000)) == ""
        await client.wait_for_turn()
        schedule_disconnection()
        assert await client.speak_answer(filler_pcm + encode_speech(FULL_ANSWERS[1])) == filler_text + FULL_ANSWERS[1]
        await client.wait_for_turn()
        assert await client.speak_answer(encode_speech(FULL_ANSWERS[2])) == FULL_ANSWERS[2]
        assert await client.wait_for_turn() is None
        assert await harness.finish_and_get_scores(client) == [85, 100, 100], "the first needed a follow-up"
    assert not {error["code"] for error in client.get_frames("ERROR")} & {"TTS_UNAVAILABLE", "ASR_UNAVAILABLE"}
    utterances = list_utterances(client)
    assert utterances[0][2], "the first utterance was interrupted"
    for text, spoken_text, is_interrupted in utterances:
        expected, actual = fold_to_alphanumeric(text), fold_to_alphanumeric(spoken_text)
        assert expected.startswith(actual) if is_interrupted else actual == expected


@parametrize_options(
    VOLCENGINE_OPTIONS, {name: value for each in VOLCENGINE_OPTIONS[:-1] for name, value in each.items()}
)
async def test_an_interview_on_volcengine_realtime(tmp_path, monkeypatch, options, seconds):
    if "max_speed" in options:
        monkeypatch.setattr(turns, "REPLAY_SPEED", 1.8 * options["max_speed"])
    service = DialogueState(frame_interval=2, **options)  # slow, so that the barge-in interrupts a synthesis
    async with (
        VolcengineSimulator(dialogue=service) as simulator,
        start_harness(tmp_path, chat=True, **simulator.realtime_settings) as harness,
    ):
        await run_interview(
            harness,
            seconds,
            lambda: service.faults.extend([None, Fault("drop", 100)]),
            lambda: setattr(service, "frame_interval", 0.005),
        )
        assert service.interrupt_count and service.unrequested_bytes and not (service.faults or service.violations)
        if not options:
            assert len(service.handshakes) == 3, "the interview's, its replacement, and the worker's for prefetching"
            await wait_until(lambda: len(service.sockets) == 1)


@parametrize_options(OPENAI_OPTIONS, {name: value for each in OPENAI_OPTIONS for name, value in each.items()})
async def test_an_interview_on_openai_realtime(tmp_path, options, seconds):
    async with (
        OpenAIRealtimeSimulator(response_faults=["obey"], **options) as simulator,
        start_harness(tmp_path, chat=True, **simulator.settings) as harness,
    ):
        await run_interview(harness, seconds, lambda: simulator.turn_faults.extend([None, "drop"]))
        assert not (simulator.turn_faults or simulator.response_faults or simulator.violations)
