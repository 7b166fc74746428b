"""The only writer of a socket. It subscribes to server messages, errors and audio, and sends them in order."""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from language.text import Language
from voice.event_bus import EventBus
from voice.events import AudioProduced, ErrorOccurred
from voice.messages import BaseServerMessage, ErrorMessage
from voice.transport.limits import MAX_QUEUED_AUDIO_BYTES, MAX_QUEUED_FRAMES, SEND_TIMEOUT_SECONDS
from voice.transport.protocol import CLOSE_ERRORS, CloseCode, encode_message

_CLOSE_TIMEOUT_SECONDS = 2


class FrameWriter:
    """Implements voice.output.utterance.AudioQueue."""

    def __init__(self, websocket: WebSocket, bus: EventBus, language: Language) -> None:
        self._websocket, self._language = websocket, language
        self._queue: deque[str | bytes | CloseCode] = deque()
        self._queued_audio_bytes = 0
        self._sent_frame_count = 0
        self._has_frames = asyncio.Event()
        self._audio_sent = asyncio.Event()
        bus.subscribe(BaseServerMessage, self._on_message)
        bus.subscribe(ErrorOccurred, self._on_error)
        bus.subscribe(AudioProduced, self._on_audio)

    async def wait_for_capacity(self) -> None:
        while self._queued_audio_bytes >= MAX_QUEUED_AUDIO_BYTES:
            self._audio_sent.clear()
            await self._audio_sent.wait()

    def drop_audio(self) -> int:
        dropped_bytes, self._queued_audio_bytes = self._queued_audio_bytes, 0
        self._queue = deque(frame for frame in self._queue if not isinstance(frame, bytes))
        return dropped_bytes

    def close(self, close_code: CloseCode) -> None:
        """Queue the error of `close_code`, if it has one, and then the close frame."""
        if error_code := CLOSE_ERRORS.get(close_code):
            self._on_error(ErrorOccurred(error_code))
        self._enqueue_frame(close_code)

    async def run(self) -> None:
        """Return once the socket is closed or broken, or the client has stopped reading."""
        # Starlette raises RuntimeError for a socket that is already closed.
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            async with asyncio.timeout(None) as timeout:
                self._check_progress(timeout, None)
                try:
                    close_code = await self._send_until_closed()
                finally:
                    self._watchdog.cancel()
                timeout.reschedule(asyncio.get_running_loop().time() + _CLOSE_TIMEOUT_SECONDS)
                await self._websocket.close(close_code)

    def _on_message(self, message: BaseServerMessage) -> None:
        if len(self._queue) < MAX_QUEUED_FRAMES:
            self._enqueue_frame(encode_message(message))
        elif self._queue[0] is not CloseCode.RECONNECT:
            self._queue.appendleft(CloseCode.RECONNECT)

    def _on_error(self, event: ErrorOccurred) -> None:
        self._on_message(ErrorMessage.from_code(event.code, self._language, event.params))

    def _on_audio(self, event: AudioProduced) -> None:
        self._queued_audio_bytes += len(event.pcm)
        self._enqueue_frame(event.pcm)

    async def _send_until_closed(self) -> CloseCode:
        while True:
            await self._has_frames.wait()
            while self._queue:
                frame = self._queue.popleft()
                if isinstance(frame, str):
                    await self._websocket.send_text(frame)
                elif isinstance(frame, bytes):
                    self._queued_audio_bytes -= len(frame)
                    await self._websocket.send_bytes(frame)
                    self._audio_sent.set()
                else:
                    return frame
                self._sent_frame_count += 1
            self._has_frames.clear()

    def _check_progress(self, timeout: asyncio.Timeout, previous_count: int | None) -> None:
        """Expire `timeout` if one send spans two checks. A timer per frame would cost more than the send."""
        loop = asyncio.get_running_loop()
        count = self._sent_frame_count if self._has_frames.is_set() else None
        if count is not None and count == previous_count:
            timeout.reschedule(loop.time())
        self._watchdog = loop.call_later(SEND_TIMEOUT_SECONDS / 2, self._check_progress, timeout, count)

    def _enqueue_frame(self, frame: str | bytes | CloseCode) -> None:
        self._queue.append(frame)
        self._has_frames.set()
