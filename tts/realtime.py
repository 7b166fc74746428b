"""TTS through the realtime services."""

from collections.abc import AsyncGenerator

from language.numbers_zh import spell_numbers
from language.text import Language, fold_to_alphanumeric
from providers.errors import ProviderError
from providers.rate_limit import ConcurrencyLimiter
from realtime.openai import OpenAIRealtimeClient
from realtime.volcengine.client import DialogueClient
from telemetry.tracing import record_event
from tts.base import Synthesizer, Word


class TranscriptMismatchError(ProviderError):
    """The model said something other than the text. That depends on the text, and is not an outage."""

    opens_circuit = False


class VolcengineRealtimeSynthesizer(Synthesizer):
    name = "volcengine-realtime"
    audio_timeout = 10.0  # covers an ignored request, a new session and one reconnection
    max_concurrent_prefetches = 1  # each concurrent prefetch would start a session, and those are rate-limited

    def __init__(self, client: DialogueClient, *, concurrency_limiter: ConcurrencyLimiter | None = None) -> None:
        self.concurrency_limiter = concurrency_limiter
        self._client = client

    def get_voice_id(self, language: Language) -> str:
        return self._client.voice_id

    def synthesize_speech(self, text: str, language: Language) -> AsyncGenerator[bytes | Word]:
        return self._client.synthesize_speech(text, speculative=False)

    def synthesize_speculatively(self, text: str, language: Language) -> AsyncGenerator[bytes | Word]:
        return self._client.synthesize_speech(text, speculative=True)

    async def aclose(self) -> None:
        await self._client.aclose()


class OpenAIRealtimeSynthesizer(Synthesizer):
    """The model may paraphrase or obey the text, so no audio is yielded until its whole transcript matches."""

    name = "openai-realtime"
    audio_timeout = 15.0  # covers two complete responses

    def __init__(self, client: OpenAIRealtimeClient, *, concurrency_limiter: ConcurrencyLimiter | None = None) -> None:
        self.concurrency_limiter = concurrency_limiter
        self._client = client

    def get_voice_id(self, language: Language) -> str:
        return self._client.voice_id

    async def synthesize_speech(self, text: str, language: Language) -> AsyncGenerator[bytes | Word]:
        try:
            audio = await self._generate_verified_audio(text)
        except ProviderError as error:
            if not error.retryable:
                raise
            record_event("failover", provider=self.name, error=str(error))
            audio = await self._generate_verified_audio(text)
        yield audio

    def warm_up(self) -> None:
        self._client.warm_up()

    async def verify_model(self) -> None:
        await self._client.verify_speech_model()

    async def aclose(self) -> None:
        await self._client.aclose()

    async def _generate_verified_audio(self, text: str) -> bytes:
        audio, transcript = await self._client.generate_speech(text)
        if _canonicalize_text(transcript) != _canonicalize_text(text):
            raise TranscriptMismatchError(
                "OpenAI Realtime's transcript differs from the text; its audio was discarded."
            )
        return audio


def _canonicalize_text(text: str) -> str:
    """Ignore case, spacing and punctuation. Spelling numbers out equates 3 with 三, and keeps 9.5 apart from 95."""
    return fold_to_alphanumeric(spell_numbers(text))
