import asyncio
import logging

import pytest

from asr import failover
from asr import volcengine as client
from asr.failover import FailoverRecognizer, IncompleteTranscriptError
from asr.volcengine import VolcengineRecognizer
from providers.errors import ProviderError
from providers.rate_limit import LimiterRegistry
from providers.volcengine.service import Account
from tests.simulators.coded_speech import encode_speech, encode_word, generate_silence
from tests.simulators.volcengine import ACCESS_KEY, API_KEY, APP_ID, VolcengineSimulator
from tests.simulators.volcengine_wire import Fault
from tests.support.speech import RunningRecognition, recognize_text, wait_until

TEXT = "我用过消息队列，比如 Kafka。"


@pytest.fixture
async def simulator(monkeypatch):
    monkeypatch.setattr(client, "RETRY_DELAYS", (0, 0))
    monkeypatch.setattr(client, "MIN_CATCH_UP_SPEED", 100)
    monkeypatch.setattr(failover, "INITIAL_BACKOFF_SECONDS", 0.01)
    async with VolcengineSimulator() as simulator:
        yield simulator
        await wait_until(lambda: not simulator.asr.sockets)


def create_recognizer(simulator, api_key=API_KEY, **options):
    return VolcengineRecognizer(Account(url=simulator.url, api_key=api_key), **options)


@pytest.mark.parametrize("keys", [{"api_key": API_KEY}, {"app_id": APP_ID, "access_key": ACCESS_KEY}])
async def test_both_auth_schemes_give_partial_and_final_transcripts(simulator, keys, caplog):
    caplog.set_level(logging.DEBUG)
    recognition = RunningRecognition(VolcengineRecognizer(Account(url=simulator.url, **keys)))
    await recognition.append_speech(TEXT)
    assert await recognition.commit_audio() == TEXT
    assert len(recognition.partials) > 5
    assert all(TEXT.startswith(partial) for partial in recognition.partials)
    assert not simulator.asr.violations
    assert "simulated-log-id" in caplog.text
    assert "-key" not in caplog.text


async def test_every_byte_arrives_in_order_although_connecting_is_slow(simulator):
    simulator.connect_delay = 0.5
    pcm = b"\x01\x00" * 700 + encode_speech(TEXT, 130)
    recognition = RunningRecognition(create_recognizer(simulator))
    for at in range(0, len(pcm), 641):
        recognition.audio.append(pcm[at : at + 641])
        await asyncio.sleep(0)
    assert await recognition.commit_audio() == TEXT
    (stream,) = simulator.asr.streams
    assert b"".join(stream.packets) == pcm
    assert {len(packet) for packet in stream.packets[:-2]} == {6400}
    assert stream.packets[-1] == b""


@pytest.mark.parametrize("sign", [1, -1])
async def test_a_partial_after_the_commit_is_not_taken_as_final(simulator, sign):
    simulator.asr.partial_lag, simulator.asr.final_delay = iter([0.05, 9]).__next__, 0.35
    simulator.asr.final_sequence_sign = sign
    recognition = RunningRecognition(create_recognizer(simulator))
    assert await recognition.commit_audio(encode_word("我用过消息") + encode_word("队列")) == "我用过消息队列"
    assert recognition.partials == ["我用过消息"]


async def test_a_revision_replaces_the_text(simulator):
    simulator.asr.revision_delay = 0.02
    recognition = RunningRecognition(create_recognizer(simulator))
    recognition.audio.append(encode_word("消息") + encode_word("队列", misheard="对列"))
    await wait_until(lambda: recognition.partials[-1:] == ["消息队列"])
    assert "消息对列" in recognition.partials
    assert await recognition.commit_audio() == "消息队列"


async def test_a_last_response_without_text_confirms_the_one_before(simulator):
    simulator.asr.final_has_text, simulator.asr.fragments = False, True
    assert await recognize_text(create_recognizer(simulator), TEXT) == TEXT


async def test_a_five_minute_answer_that_arrives_all_at_once_is_whole(simulator):
    text = "".join(f"第{n}句。" for n in range(100))
    assert await RunningRecognition(create_recognizer(simulator)).commit_audio(encode_speech(text, 1000)) == text
    assert len(simulator.asr.streams) == 1


async def test_no_audio_and_silence_give_no_text(simulator):
    assert await RunningRecognition(create_recognizer(simulator)).commit_audio() == ""
    assert await RunningRecognition(create_recognizer(simulator)).commit_audio(generate_silence(1000)) == ""
    recognition = RunningRecognition(create_recognizer(simulator))
    await wait_until(lambda: len(simulator.asr.streams) == 2)
    assert await recognition.commit_audio() == ""


async def test_silence_keeps_the_stream_alive_while_the_students_audio_stalls(simulator, monkeypatch):
    monkeypatch.setattr(client, "KEEP_ALIVE_SECONDS", 0.05)
    simulator.asr.idle_limit = 0.5
    pcm = encode_speech(TEXT, 300)
    recognition = RunningRecognition(create_recognizer(simulator))
    recognition.audio.append(pcm[:20_000])
    await asyncio.sleep(0.8)
    assert await recognition.commit_audio(pcm[20_000:]) == TEXT
    assert not simulator.asr.violations


@pytest.mark.parametrize("at", ["start", 4, "end"])
@pytest.mark.parametrize("kind", ["drop", "close", "error", "text", "garbage", "stall"])
async def test_the_answer_is_replayed_whole_whenever_the_socket_fails(simulator, kind, at):
    simulator.asr.faults.append(Fault(kind, at))
    recognition = RunningRecognition(create_recognizer(simulator, timeout_seconds=0.4 if kind == "stall" else 3))
    await recognition.append_speech(TEXT)
    assert await recognition.commit_audio() == TEXT
    assert recognition.partials == sorted(set(recognition.partials), key=len), "partials must not restart"


async def test_an_outage_that_ends_before_the_answer_loses_nothing(simulator):
    recognition = RunningRecognition(FailoverRecognizer([create_recognizer(simulator)]))
    await recognition.append_speech("我用过")
    await wait_until(lambda: recognition.partials)
    simulator.asr.refuses_with = 503
    simulator.asr.streams[0].close()
    await wait_until(lambda: len(simulator.asr.handshakes) > 7)
    await recognition.append_speech("消息队列")
    simulator.asr.refuses_with = None
    assert await recognition.commit_audio() == "我用过消息队列"


async def test_an_unconfirmed_transcript_is_raised_only_if_it_covers_the_audio(simulator):
    simulator.asr.permanent_fault = Fault("close", "end")
    with pytest.raises(IncompleteTranscriptError) as raised:
        await recognize_text(FailoverRecognizer([create_recognizer(simulator)]), TEXT)
    assert raised.value.text == TEXT
    simulator.asr.permanent_fault = Fault("close", 3)
    with pytest.raises(ProviderError) as raised:
        await recognize_text(FailoverRecognizer([create_recognizer(simulator)]), TEXT * 2)
    assert not isinstance(raised.value, IncompleteTranscriptError)


@pytest.mark.parametrize("second_pass", [False, True])
async def test_second_pass_sets_enable_nonstream(simulator, second_pass):
    assert await recognize_text(create_recognizer(simulator, second_pass=second_pass), TEXT) == TEXT
    assert simulator.asr.streams[0].request["request"].get("enable_nonstream", False) == second_pass


async def test_failover_replays_the_audio_and_opens_the_failed_providers_circuit(simulator):
    simulator.asr.permanent_fault = Fault("drop", 4)
    async with VolcengineSimulator() as fallback:
        failover_recognizer = FailoverRecognizer([create_recognizer(simulator), create_recognizer(fallback)])
        for _ in range(4):
            assert await recognize_text(failover_recognizer, TEXT) == TEXT
    assert len(simulator.asr.streams) == 2 * 3


async def test_recognition_waits_for_a_concurrency_slot(simulator):
    simulator.asr.concurrency = 1
    limited_recognizer = FailoverRecognizer(
        [
            create_recognizer(
                simulator,
                concurrency_limiter=LimiterRegistry(acquire_timeout=0.01).create_concurrency_limiter("recognition", 1),
            )
        ]
    )
    first, second = RunningRecognition(limited_recognizer), RunningRecognition(limited_recognizer)
    await asyncio.gather(first.append_speech(TEXT), second.append_speech("我也用过"))
    assert await first.commit_audio() == TEXT
    assert await second.commit_audio() == "我也用过"
    assert not simulator.asr.violations


async def test_hot_words_keep_their_order_and_fit_the_limit(simulator):
    terms = ("线程池", "线程池", " ", "x" * 400, 'a "quoted" term', *(f"术语{n}" for n in range(200)))
    assert await RunningRecognition(create_recognizer(simulator), terms=terms).commit_audio(encode_speech(TEXT)) == TEXT
    assert simulator.asr.streams[0].hot_words[:3] == ["线程池", 'a "quoted" term', "术语0"]


@pytest.mark.parametrize(
    ("options", "state", "setting", "is_permanent"),
    [
        ({"api_key": "an-ark-key"}, {}, "VIVA_VOLCENGINE_API_KEY", True),
        ({}, {"resources": {"volc.bigasr.sauc.duration"}}, "VIVA_VOLCENGINE_ASR_RESOURCE_ID", True),
        ({}, {"is_quota_exhausted": True}, "quota is spent.*VIVA_VOLCENGINE_ASR_RESOURCE_ID", True),
        ({}, {"concurrency": 0}, "VIVA_ASR_CONCURRENCY", False),
    ],
)
async def test_a_status_error_names_the_setting_to_change(simulator, options, state, setting, is_permanent):
    vars(simulator.asr).update(state)
    with pytest.raises(ProviderError, match=f"simulated-log-id.*{setting}") as raised:
        await recognize_text(create_recognizer(simulator, **options), TEXT)
    assert raised.value.retryable != is_permanent
    assert len(simulator.asr.handshakes) == (1 if is_permanent else 3)


async def test_an_account_with_the_older_model_works_with_its_resource_id(simulator):
    simulator.asr.resources = {"volc.bigasr.sauc.duration"}
    assert await recognize_text(create_recognizer(simulator, resource_id="volc.bigasr.sauc.duration"), TEXT) == TEXT
    assert len(simulator.asr.handshakes[0].getall("Host")) == 1


@pytest.mark.parametrize("behavior", ["disconnects", "stalls"])
async def test_an_incomplete_handshake_is_an_error(simulator, behavior):
    async def handle_connection(reader, writer):
        await reader.read(1 if behavior == "disconnects" else -1)
        writer.close()

    async with await asyncio.start_server(handle_connection, "127.0.0.1", 0) as server:
        simulator.url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v3"
        with pytest.raises(ProviderError, match="VIVA_VOLCENGINE_URL"):
            await recognize_text(create_recognizer(simulator, timeout_seconds=0.05), TEXT)


@pytest.mark.parametrize("connect_delay", [0, 0.1])
async def test_cancelling_frees_the_socket_and_the_tasks(simulator, connect_delay):
    simulator.connect_delay, tasks = connect_delay, asyncio.all_tasks()
    recognition = RunningRecognition(create_recognizer(simulator))
    await recognition.append_speech("我用过")
    recognition.task.cancel()
    await wait_until(lambda: simulator.asr.handshakes and not simulator.asr.sockets and asyncio.all_tasks() == tasks)
    assert recognition.task.cancelled()
