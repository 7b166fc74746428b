"""Shared by the Volcengine simulators: a frame codec independent of the product's, delays and fault injection."""

import asyncio
import gzip
from dataclasses import dataclass, field
from types import SimpleNamespace

import orjson
from picows import WSCloseCode, WSListener, WSMsgType

BAD_REQUEST, BAD_PARAMETER = 45000000, 45000001


class ProtocolViolation(Exception):
    """Arguments: a code and a message, which the client receives as an error frame."""


@dataclass(frozen=True)
class Fault:
    kind: str
    """One of "drop", "stall", "garbage", "close", "error" (a frame), "text" (a message) or "failed" (event 153)."""
    at: int | str = "start"
    """Either "start", "end", or the number of audio packets received or sent before the fault."""
    code: int = 55000031
    message: str = "server busy"


@dataclass
class ServiceState:
    """The options and observations of one simulated service. A delay is seconds, or a function that returns them."""

    resources: set
    concurrency: int = 10_000
    is_quota_exhausted: bool = False
    refuses_with: int | None = None
    """An HTTP status for every handshake."""
    faults: list = field(default_factory=list)
    """Each recognition or synthesis takes the first of these."""
    permanent_fault: Fault | None = None
    fragments: bool = False
    """Sends each message as two WebSocket frames."""
    sockets: set = field(default_factory=set)
    handshakes: list = field(default_factory=list)
    violations: list = field(default_factory=list)
    """The clients' protocol errors."""
    active: set = field(default_factory=set)

    def admit_connection(self, connection):
        if self.is_quota_exhausted:
            raise ProtocolViolation(45000292, "quota exceeded for types: audio_duration_lifetime")
        if len(self.active) >= self.concurrency:
            raise ProtocolViolation(45000292, "quota exceeded for types: concurrency")
        self.active.add(connection)
        connection.fault = self.faults.pop(0) if self.faults else self.permanent_fault


def resolve_delay(delay):
    return delay() if callable(delay) else delay


def encode_int(value):
    return value.to_bytes(4, "big", signed=True)


def prefix_length(data):
    return encode_int(len(data)) + data


def encode_event(event, frame_id, payload, is_audio=False):
    header = b"\x11\xb4\x00\x00" if is_audio else b"\x11\x94\x10\x00"
    return header + encode_int(event) + prefix_length(frame_id) + prefix_length(payload)


def parse_frame(data):
    if len(data) < 8 or data[0] != 0x11 or data[2] & 15 > 1:
        raise ProtocolViolation(BAD_REQUEST, "unsupported protocol header")
    frame = SimpleNamespace(type=data[1] >> 4, flags=data[1] & 15, gzip=data[2] & 1, sequence=None, event=None, id=None)
    offset = 4

    def read_int():
        nonlocal offset
        offset += 4
        return int.from_bytes(data[offset - 4 : offset], "big", signed=True)

    if frame.flags & 1:
        frame.sequence = read_int()
    if frame.flags & 4:
        frame.event = read_int()
        if frame.event > 2:
            length = read_int()
            frame.id = data[offset : offset + length]
            offset += length
    if read_int() != len(data) - offset:
        raise ProtocolViolation(BAD_REQUEST, "declared body size does not match actual body size")
    try:
        frame.body = gzip.decompress(data[offset:]) if frame.gzip else data[offset:]
        frame.json = orjson.loads(frame.body) if frame.type == 1 else None
    except OSError, EOFError, ValueError:
        raise ProtocolViolation(BAD_REQUEST, "unable to decode the payload") from None
    return frame


class Connection(WSListener):
    def __init__(self, service, resource):
        self.service = service
        self.resource = resource
        self.loop = asyncio.get_running_loop()
        self.fault = None
        self.is_stalled = False

    def on_ws_connected(self, transport):
        self.transport = transport
        self.service.sockets.add(self)

    def on_ws_disconnected(self, transport):
        self.is_stalled = True
        self.service.sockets.discard(self)
        self.service.active.discard(self)

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == WSMsgType.BINARY and not self.is_stalled:
            self.run_guarded(lambda: self.handle_frame(parse_frame(frame.get_payload_as_bytes())))
        elif frame.msg_type == WSMsgType.CLOSE:
            self.close()
        elif frame.msg_type == WSMsgType.TEXT:
            self.send_error(BAD_REQUEST, "unsupported message type")

    def run_guarded(self, action):
        try:
            action()
        except ProtocolViolation as violation:
            self.service.violations.append(violation.args)
            self.send_error(*violation.args)

    def send(self, data):
        if self.is_stalled:
            return
        if self.service.fragments:
            self.transport.send(WSMsgType.BINARY, data[:5], fin=False)
            self.transport.send(WSMsgType.CONTINUATION, data[5:])
        else:
            self.transport.send(WSMsgType.BINARY, data)

    def send_error(self, code, message):
        self.send(b"\x11\xf0\x10\x00" + encode_int(code) + prefix_length(orjson.dumps({"error": message})))
        self.close()

    def close(self, reason=""):
        self.is_stalled = True
        self.service.active.discard(self)
        self.transport.send_close(WSCloseCode.OK, reason.encode())
        self.transport.disconnect()

    def trigger_fault(self, point):
        """Inject the connection's fault if it is scheduled at `point`."""
        fault = self.fault
        if fault is None or fault.at != point or self.is_stalled:
            return
        status = {"status_code": fault.code, "message": fault.message}
        {
            "drop": lambda: self.transport.disconnect(graceful=False),
            "stall": lambda: None,
            "garbage": lambda: self.send(b"\x11\x91\x10\x00\x00\x00\x00\x02\x7f\xff\xff\xff{"),
            "close": lambda: self.close(fault.message),
            "error": lambda: self.send_error(fault.code, fault.message),
            "text": lambda: self.transport.send(WSMsgType.TEXT, orjson.dumps(status)),
            "failed": lambda: self.send_event(153, status),
        }[fault.kind]()
        self.is_stalled = True
