"""Splits an answer into the push-to-talk turns of a realtime service, and paces their audio.

The services publish neither a maximum turn length nor how fast audio may be replayed. Short turns stay under any
plausible limit, and each transcribed turn is a checkpoint, so a lost connection replays only the current one.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from audio.buffer import BYTES_PER_SECOND, AudioBuffer
from audio.pcm import to_float
from language.text import Language

SPLIT_SECONDS = 25.0
REPLAY_SPEED = 4.0
PACKET_BYTES = BYTES_PER_SECOND // 50
_MIN_SPLIT_SECONDS = 6.0
_BURST_SECONDS = 1.0
_PAUSE_BYTES = 15 * PACKET_BYTES
_OVERLAP_BYTES = 10 * PACKET_BYTES
"""The end of a pause is sent in both turns, since it may hold the soft onset of the next word."""
_QUIET_RATIO = 0.1
"""A packet is quiet if its RMS level is at most this fraction of the turn's peak."""
_TIMEOUT_PER_AUDIO_SECOND = 0.1


@dataclass(slots=True)
class TurnLimits:
    split_seconds: float = field(default_factory=lambda: SPLIT_SECONDS)
    """A turn ends at the first pause after this long, or without a pause after twice as long."""
    replay_speed: float = field(default_factory=lambda: REPLAY_SPEED)
    """The rate at which a backlog is sent, as a multiple of real time."""

    def halve_limits(self) -> None:
        """Call after the service rejected a turn, which may have been too long or too fast."""
        self.split_seconds = max(self.split_seconds / 2, _MIN_SPLIT_SECONDS)
        self.replay_speed = max(self.replay_speed / 2, 1.0)


class AudioTurn:
    """One attempt to send `audio` from the byte offset `start`."""

    def __init__(self, audio: AudioBuffer, start: int) -> None:
        self.is_sent = False
        """All of the turn's packets and its end marker were sent."""
        self.next_start = start
        """Where the next turn starts, once `is_sent` is true."""
        self._audio = audio
        self._start = start

    @asynccontextmanager
    async def send_in_background(
        self,
        limits: TurnLimits,
        send_packet: Callable[[bytes], None],
        send_end: Callable[[], None],
        timeout_seconds: float,
    ) -> AsyncIterator[None]:
        """Send the turn while the block reads results.

        The block raises TimeoutError `timeout_seconds` after the end marker, plus a tenth of the turn's duration.
        """
        loop = asyncio.get_running_loop()

        async def send_turn() -> None:
            try:
                await self._send_packets(limits, send_packet)
                send_end()
                self.is_sent = True
            finally:
                if not is_finished:
                    duration = (self.next_start - self._start) / BYTES_PER_SECOND
                    timeout.reschedule(loop.time() + timeout_seconds + _TIMEOUT_PER_AUDIO_SECOND * duration)

        is_finished = False
        async with asyncio.timeout(None) as timeout:
            sender = asyncio.create_task(send_turn())
            try:
                yield
            finally:
                is_finished = True
                sender.cancel()

    async def _send_packets(self, limits: TurnLimits, send_packet: Callable[[bytes], None]) -> None:
        audio, clock = self._audio, asyncio.get_running_loop().time
        split_bytes = limits.split_seconds * BYTES_PER_SECOND
        peak_level, quiet_bytes, due_at = 0.0, 0, 0.0
        while (sent_bytes := self.next_start - self._start) < 2 * split_bytes:
            await audio.wait_for_size(self.next_start + PACKET_BYTES)
            packet = audio.read(self.next_start, min(self.next_start + PACKET_BYTES, audio.size - audio.size % 2))
            if not packet:
                return
            level = float(np.sqrt(np.mean(np.square(to_float(packet)))))
            peak_level = max(peak_level, level)
            is_quiet = level <= _QUIET_RATIO * peak_level
            # Splitting where speech resumes, not where it stops, avoids a last turn of only trailing silence.
            if not is_quiet and quiet_bytes >= _PAUSE_BYTES and sent_bytes >= split_bytes:
                self.next_start -= _OVERLAP_BYTES
                return
            quiet_bytes = quiet_bytes + len(packet) if is_quiet else 0
            due_at = max(due_at, clock() - _BURST_SECONDS / limits.replay_speed)
            due_at += len(packet) / BYTES_PER_SECOND / limits.replay_speed
            await asyncio.sleep(due_at - clock())
            send_packet(packet)
            self.next_start += len(packet)


class TurnTranscriber(Protocol):
    async def transcribe_turn(self, turn: AudioTurn, on_partial: Callable[[str], None]) -> str:
        """Return the final text of `turn`, or raise ProviderError. After a failure the next call reconnects."""
        ...


class TranscriptionClient(Protocol):
    def open_transcriber(
        self, language: Language, terms: tuple[str, ...]
    ) -> AbstractAsyncContextManager[TurnTranscriber]:
        """Return a transcriber for the turns of one answer."""
        ...

    async def verify_transcription_model(self) -> None: ...

    async def aclose(self) -> None: ...
