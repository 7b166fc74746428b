"""One WebSocket to a Volcengine speech service, carrying binary frames."""

import asyncio
import logging
import re
from collections.abc import Mapping
from typing import Self

from picows import WSTransport

from providers.errors import ProviderError
from providers.volcengine.frames import Event, Frame, MalformedFrameError, MessageType, decode_frame, encode_request
from providers.volcengine.service import Service
from providers.websocket import ProviderSocket

logger = logging.getLogger(__name__)

_FAILURE_EVENTS = (Event.CONNECTION_FAILED, Event.SESSION_FAILED, Event.DIALOGUE_ERROR)
_STATUS_CODE = re.compile(r"\b[45]\d{7}\b")


class VolcengineSocket(ProviderSocket[Frame]):
    url_setting = "VIVA_VOLCENGINE_URL"

    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service
        self._log_id = ""
        self._is_started = False

    @classmethod
    async def open(cls, service: Service, timeout_seconds: float) -> Self:
        socket = cls(service)
        await socket.connect(service.url, service.build_headers(), timeout_seconds)
        return socket

    @classmethod
    async def start_connection(cls, service: Service, timeout_seconds: float) -> Self:
        """Open a socket and exchange StartConnection, as the event-based services (TTS and dialogue) require."""
        socket = await cls.open(service, timeout_seconds)
        try:
            socket.send(encode_request({}, Event.START_CONNECTION))
            if (await socket.receive_within(timeout_seconds)).event != Event.CONNECTION_STARTED:
                raise socket.create_error("did not start the connection")
        except BaseException:
            socket.close()
            raise
        socket._is_started = True
        return socket

    async def receive_within(self, timeout_seconds: float, session_id: str = "") -> Frame:
        """Return the next frame, skipping those of sessions other than `session_id`."""
        try:
            async with asyncio.timeout(timeout_seconds):
                while True:
                    frame = await self.receive()
                    if not session_id or frame.id == session_id:
                        return frame
        except TimeoutError:
            raise self.create_error("timed out") from None

    def close(self) -> None:
        if self._is_started:
            self.send(encode_request({}, Event.FINISH_CONNECTION))
        super().close()

    def decode_message(self, data: bytes, *, is_text: bool) -> Frame:
        if is_text:  # the service sends only errors as text
            raise self.create_status_error(data)
        try:
            frame = decode_frame(data)
        except MalformedFrameError as error:
            raise self.create_error(f"sent a malformed frame: {error}") from None
        if frame.message_type == MessageType.ERROR or frame.event in _FAILURE_EVENTS:
            raise self.create_status_error(frame.payload, frame.error_code)
        return frame

    def create_error(self, description: str, *, remedy: str = "") -> ProviderError:
        return self._service.create_error(description, self._log_id, remedy=remedy)

    def create_status_error(self, body: bytes, code: int | None = None) -> ProviderError:
        detail = body.decode(errors="replace")
        if code is None:
            code = int(match[0]) if (match := _STATUS_CODE.search(detail)) else 0
        return self._service.create_status_error(code, detail, self._log_id)

    def create_handshake_error(self, status: int, body: bytes, headers: Mapping[str, str]) -> ProviderError:
        return self._service.create_status_error(status, body.decode(errors="replace"), headers.get("X-Tt-Logid", ""))

    def on_ws_connected(self, transport: WSTransport) -> None:
        super().on_ws_connected(transport)
        self._log_id = transport.response.headers.get("X-Tt-Logid", "")
        logger.debug("Connected to Volcengine %s, log id %s", self._service.role, self._log_id)
