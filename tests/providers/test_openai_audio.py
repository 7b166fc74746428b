import random
from contextlib import aclosing

import pytest

from asr.openai import OpenAIRecognizer
from audio.vad import VoiceActivityDetector
from providers.errors import ProviderError
from tests.simulators.coded_speech import decode_speech, encode_speech, generate_silence
from tests.simulators.openai_speech import API_KEY, ASR_MODEL, TTS_MODEL, VOICE, SpeechSimulator
from tests.support.speech import RunningRecognition, recognize_text, synthesize_text
from tts.openai import OpenAISynthesizer

TEXT = "我用过 Kafka。"


@pytest.fixture
def server():
    with SpeechSimulator() as simulator:
        yield simulator


@pytest.fixture
async def recognizer(server):
    async with aclosing(OpenAIRecognizer(base_url=server.url + "/", model=ASR_MODEL, api_key=API_KEY)) as recognizer:
        yield recognizer


@pytest.fixture
async def synthesizer(server):
    async with aclosing(
        OpenAISynthesizer(base_url=server.url, model=TTS_MODEL, voice=VOICE, api_key=API_KEY)
    ) as synthesizer:
        yield synthesizer


async def test_a_voice_is_transcribed_with_the_questions_terms(server, recognizer, monkeypatch):
    monkeypatch.setattr(VoiceActivityDetector, "feed", lambda self, pcm: [0.9])  # coded speech is only a tone
    assert (
        await RunningRecognition(recognizer, terms=("Kafka", "消息队列")).commit_audio(
            encode_speech(f"<|zh|><|NEUTRAL|>{TEXT}")
        )
        == TEXT
    )
    assert server.requests[0]["prompt"] == "Kafka, 消息队列"
    assert server.requests[0]["language"] == "zh"


async def test_silence_is_not_sent_and_noise_gets_no_prompt(server, recognizer):
    assert await RunningRecognition(recognizer, terms=("Kafka",)).commit_audio(generate_silence(2000)) == ""
    assert not server.requests
    assert await RunningRecognition(recognizer, terms=("Kafka",)).commit_audio(random.Random(1).randbytes(32_000)) == ""
    assert "prompt" not in server.requests[0]


async def test_gpt_transcribe_gets_languages_and_keywords(server, monkeypatch):
    monkeypatch.setattr(VoiceActivityDetector, "feed", lambda self, pcm: [0.9])
    async with aclosing(OpenAIRecognizer(base_url=server.url, model="gpt-transcribe", api_key=API_KEY)) as recognizer:
        assert await RunningRecognition(recognizer, terms=("Kafka",)).commit_audio(encode_speech(TEXT)) == TEXT
    assert (server.requests[0]["languages[]"], server.requests[0]["keywords[]"]) == ("zh", "Kafka")


async def test_an_unlisted_model_is_reported_with_the_listed_names(server, recognizer):
    await recognizer.verify_model()
    with pytest.raises(ProviderError, match=f"'tts-1'.*VIVA_TTS_MODEL.*{TTS_MODEL}"):
        await OpenAISynthesizer(base_url=server.url, model="tts-1", voice=VOICE, api_key=API_KEY).verify_model()


async def test_speech_is_raw_pcm(synthesizer):
    assert await synthesize_text(synthesizer, TEXT) == encode_speech(TEXT, 40, 24_000)


FAULTS = [(401, "_API_KEY"), (404, "_BASE_URL"), (400, "_MODEL"), (429, "429"), (500, "500"), ("html", "_BASE_URL")]
FAULTS += [("truncate", "did not respond"), ("empty", "sent no"), ("stall", "did not respond|timed out")]


@pytest.mark.parametrize(("fault", "message"), FAULTS)
async def test_a_failed_transcription_is_explained_and_the_next_one_works(server, recognizer, fault, message):
    server.faults.append(fault)
    recognizer._timeout_seconds = 0.3
    with pytest.raises(ProviderError, match=message) as raised:
        await recognize_text(recognizer, "好")
    assert API_KEY not in str(raised.value)
    assert await recognize_text(recognizer, TEXT) == TEXT


@pytest.mark.parametrize(("fault", "message"), [*FAULTS, ("wav", "raw PCM")])
async def test_failed_speech_is_explained_and_the_next_text_works(server, synthesizer, fault, message):
    server.faults.append(fault)
    synthesizer._timeout_seconds = 0.5
    with pytest.raises(ProviderError, match=message):
        await synthesize_text(synthesizer, TEXT)
    assert decode_speech(await synthesize_text(synthesizer, TEXT)) == TEXT
