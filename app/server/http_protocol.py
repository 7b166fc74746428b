"""uvicorn's HTTP protocol with a limit on a request's line and headers. httptools buffers them unbounded."""

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

MAX_HEAD_BYTES = 64 * 2**10


class BoundedHeadProtocol(HttpToolsProtocol):
    _buffered_bytes = 0
    """Bytes read since the last parser callback. Trailers count as headers."""

    def data_received(self, data: bytes | memoryview) -> None:
        self._buffered_bytes += len(data)
        super().data_received(data)
        if self._buffered_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.transport.write(STATUS_LINE[431] + b"content-length: 0\r\nconnection: close\r\n\r\n")
            self.transport.close()

    def on_headers_complete(self) -> None:
        self._buffered_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._buffered_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._buffered_bytes = 0
        super().on_message_complete()
