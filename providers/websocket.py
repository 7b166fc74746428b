"""A client WebSocket to a speech service. It uses picows, since a worker sends thousands of packets a second."""

import asyncio
import logging
import ssl
from collections import deque
from collections.abc import Mapping
from functools import cache

from picows import WSCloseCode, WSError, WSFrame, WSHandshakeError, WSListener, WSMsgType, WSTransport, ws_connect

from providers.errors import ProviderError

MAX_MESSAGE_BYTES = 4 << 20

_wire_logger = logging.getLogger(__name__).getChild("wire")
_wire_logger.setLevel(logging.WARNING)  # at lower levels picows logs each connection and its headers, with the key


class ProviderSocket[Message](WSListener):
    """Queues decoded messages. After any failure, `receive` returns the queued ones and then raises ProviderError.

    A subclass supplies the service's message format and error messages.
    """

    url_setting: str
    """The variable to name when the service is unreachable."""
    _transport: WSTransport

    def __init__(self) -> None:
        self._messages: deque[Message] = deque()
        self._fragments = bytearray()
        self._is_text = False
        self._error: ProviderError | None = None
        self._receive_waiter: asyncio.Future[None] | None = None
        self.drain_event: asyncio.Event | None = None
        """Not None while the transport applies backpressure; the event is set when writing resumes."""

    def decode_message(self, data: bytes, *, is_text: bool) -> Message:
        """Return the decoded message. Raising ProviderError closes the connection with that error."""
        raise NotImplementedError

    def create_error(self, description: str, *, remedy: str = "") -> ProviderError:
        """Return an error whose message is the service's name followed by `description`."""
        raise NotImplementedError

    def create_handshake_error(self, status: int, body: bytes, headers: Mapping[str, str]) -> ProviderError:
        raise NotImplementedError

    @property
    def is_open(self) -> bool:
        return self._error is None

    async def connect(self, url: str, headers: Mapping[str, str], timeout_seconds: float) -> None:
        # picows leaks the connection if it is cancelled during the handshake, so the handshake always completes.
        handshake = asyncio.create_task(self._perform_handshake(url, headers, timeout_seconds))
        try:
            await asyncio.shield(handshake)
        except asyncio.CancelledError:
            handshake.add_done_callback(self._close_after_handshake)
            raise

    def send(self, data: bytes, *, is_text: bool = False) -> None:
        """Send `data`, or discard it if the connection has failed: `receive` reports the failure."""
        if self._error is None:
            self._transport.send(WSMsgType.TEXT if is_text else WSMsgType.BINARY, data)

    async def receive(self) -> Message:
        while not self._messages:
            if self._error:
                raise self._error
            self._receive_waiter = asyncio.get_running_loop().create_future()
            await self._receive_waiter
        return self._messages.popleft()

    def close(self) -> None:
        self._close_with_error(self.create_error("was disconnected"))

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        frame_type = frame.msg_type
        if frame.fin and frame_type in (WSMsgType.BINARY, WSMsgType.TEXT):
            self._enqueue_message(frame.get_payload_as_bytes(), is_text=frame_type == WSMsgType.TEXT)
        elif frame_type == WSMsgType.CLOSE:
            self._close_with_error(self.create_error("closed the connection"))
        elif frame_type not in (WSMsgType.PING, WSMsgType.PONG):
            self._append_fragment(frame)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._close_with_error(self.create_error("dropped the connection"))

    def pause_writing(self) -> None:
        self.drain_event = asyncio.Event()

    def resume_writing(self) -> None:
        if self.drain_event:
            self.drain_event.set()
            self.drain_event = None

    async def _perform_handshake(self, url: str, headers: Mapping[str, str], timeout_seconds: float) -> None:
        ssl_context = await asyncio.to_thread(_load_ssl_context) if url.startswith("wss") else None
        try:
            async with asyncio.timeout(timeout_seconds * 1.5):
                transport, _ = await ws_connect(
                    lambda: self,
                    url,
                    ssl_context=ssl_context,
                    extra_headers=headers,
                    websocket_handshake_timeout=timeout_seconds,
                    max_redirects=0,
                    max_frame_size=MAX_MESSAGE_BYTES,
                    read_buffer_init_size=2048,
                    logger_name=_wire_logger,
                )
            if transport.response is None:
                raise ConnectionResetError
        except (WSError, OSError, ValueError) as error:
            if isinstance(error, WSHandshakeError) and (response := error.response):
                body = error.raw_body or b""
                raise self.create_handshake_error(int(response.status), body, response.headers) from None
            remedy = f"Check the network and {self.url_setting}."
            raise self.create_error(f"could not be reached: {type(error).__name__}", remedy=remedy) from None

    def _close_after_handshake(self, handshake: asyncio.Task[None]) -> None:
        if not handshake.cancelled() and not handshake.exception():
            self.close()

    def _append_fragment(self, frame: WSFrame) -> None:
        if frame.msg_type != WSMsgType.CONTINUATION:
            self._is_text = frame.msg_type == WSMsgType.TEXT
        self._fragments += frame.get_payload_as_memoryview()
        if len(self._fragments) > MAX_MESSAGE_BYTES:
            self._close_with_error(self.create_error(f"sent a message over {MAX_MESSAGE_BYTES} bytes"))
        elif frame.fin:
            data, self._fragments = bytes(self._fragments), bytearray()
            self._enqueue_message(data, is_text=self._is_text)

    def _enqueue_message(self, data: bytes, *, is_text: bool) -> None:
        if self._error is None:
            try:
                self._messages.append(self.decode_message(data, is_text=is_text))
            except ProviderError as error:
                self._close_with_error(error)
            self._wake_receiver()

    def _close_with_error(self, error: ProviderError) -> None:
        if self._error is None:
            self._error = error
            self._transport.send_close(WSCloseCode.OK)
            # Flushing unsent bytes would keep a half-open connection for minutes.
            self._transport.disconnect(graceful=not self._transport.underlying_transport.get_write_buffer_size())
            self._wake_receiver()

    def _wake_receiver(self) -> None:
        if self._receive_waiter and not self._receive_waiter.done():
            self._receive_waiter.set_result(None)


@cache
def _load_ssl_context() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()  # the same trust store as the HTTP providers
