"""uvicorn's WebSocket protocol, with limits on floods that the application cannot see and on the closing handshake."""

import time
from functools import cached_property

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from voice.transport.limits import MESSAGE_BURST, MESSAGES_PER_SECOND, TokenBucket

CLOSE_TIMEOUT_SECONDS = 10
"""A slow client must read all buffered audio before it reaches the close code."""
FLOOD_CLOSE_TIMEOUT_SECONDS = 2
PARSE_CHUNK_BYTES = 4096
PARSE_BUDGET_SECONDS = 0.005
"""Parsing time per event loop iteration. One read can hold 40,000 frames, which would delay other interviews."""
_SMALL_FRAGMENT_BYTES = 100


class AudioSocketProtocol(WebSocketsSansIOProtocol):
    _unparsed = b""

    @cached_property
    def _rate_limit(self) -> TokenBucket:
        """Counts the frames that never reach the application: pings, pongs, small fragments, and any after a close."""
        return TokenBucket(MESSAGES_PER_SECOND, MESSAGE_BURST)

    def data_received(self, data: bytes) -> None:
        data, offset = self._unparsed + data, 0
        deadline = time.monotonic() + PARSE_BUDGET_SECONDS
        self._unparsed = b""
        while offset < len(data) and not self.transport.is_closing():
            if self._rate_limit.is_flooded:
                self.transport.pause_reading()
                return self._schedule_abort(FLOOD_CLOSE_TIMEOUT_SECONDS)
            if offset and time.monotonic() > deadline:
                return self._defer_parsing(data[offset:])
            super().data_received(data[offset : offset + PARSE_CHUNK_BYTES])
            offset += PARSE_CHUNK_BYTES
        return None

    def handle_ping(self) -> None:
        self._count_frame()
        super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        self._count_frame()
        super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        if not event.fin and len(event.data) < _SMALL_FRAGMENT_BYTES:
            self._count_frame()
        super().handle_cont(event)

    def send_receive_event_to_app(self) -> None:
        if self.close_sent:
            self._count_frame()
        # uvicorn pauses reading after each message unless `read_paused` is set, which costs two system calls per
        # audio frame. Backpressure is needed only when the application has not yet taken the previous message.
        skip_pause = self.queue.empty() and not self.read_paused
        self.read_paused |= skip_pause
        super().send_receive_event_to_app()
        if skip_pause:
            self.read_paused = False

    async def run_asgi(self) -> None:
        await super().run_asgi()
        self._schedule_abort(CLOSE_TIMEOUT_SECONDS)

    def _count_frame(self) -> None:
        self._rate_limit.consume_tokens(1, self.loop.time())

    def _schedule_abort(self, delay_seconds: float) -> None:
        """transport.close() waits for the client to read the buffered output, which a hung client never does."""
        if not self.disconnected:
            self.loop.call_later(delay_seconds, self.transport.abort)

    def _defer_parsing(self, data: bytes) -> None:
        self._unparsed = data
        self.transport.pause_reading()
        self.read_paused = False  # otherwise uvicorn resumes reading as soon as its queue is empty
        self.loop.call_soon(self._resume_parsing)

    def _resume_parsing(self) -> None:
        if not self.transport.is_closing():
            self.transport.resume_reading()
            self.data_received(b"")
