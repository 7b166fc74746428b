import asyncio
import random
from types import SimpleNamespace

import pytest
import uvicorn
from websockets.frames import Frame, Opcode

from app.server import websocket_protocol
from app.server.websocket_protocol import AudioSocketProtocol
from tests.support.ports import find_free_port
from tests.support.speech import wait_until

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def serialize_frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


@pytest.fixture
async def connection():
    """A raw client connection: the server's `protocol`, the client's `writer`, and the application's `events`."""
    events = []

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while not events or events[-1]["type"] == "websocket.receive":
            events.append(await receive())
            if events[-1].get("text") == "close":
                return await send({"type": "websocket.close"})
        return None

    config = uvicorn.Config(app, port=find_free_port(), ws=AudioSocketProtocol, lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    serve_task = asyncio.create_task(server.serve())
    await wait_until(lambda: server.started)
    reader, writer = await asyncio.open_connection("127.0.0.1", config.port)
    writer.write(HANDSHAKE)
    await reader.readuntil(b"\r\n\r\n")
    yield SimpleNamespace(protocol=next(iter(server.server_state.connections)), events=events, writer=writer)
    writer.close()
    server.should_exit = True
    await serve_task


async def test_audio_and_text_arrive_in_order_however_they_are_framed_and_split(connection, monkeypatch):
    monkeypatch.setattr(websocket_protocol, "PARSE_BUDGET_SECONDS", 0)
    rng, sent, stream = random.Random(0), [], b""
    for number in range(2000):
        audio = rng.randbytes(rng.choice([0, 1, 125, 126, 640, 640, 640, 3200, 3201, 70_000 * (number % 50 == 0)]))
        sent.append(message := f"text {number}" if rng.random() < 0.2 else audio)
        opcode, data = (Opcode.TEXT, message.encode()) if isinstance(message, str) else (Opcode.BINARY, message)
        if rng.random() < 0.1:
            stream += serialize_frame(opcode, data[:3], fin=False) + serialize_frame(Opcode.PING)
            opcode, data = Opcode.CONT, data[3:]
        stream += serialize_frame(opcode, data)
    offset = 0
    while offset < len(stream):
        size = rng.choice([1, 1, 2, 7, 648, 5000, 20_000])
        connection.writer.write(stream[offset : offset + size])
        offset += size
        await asyncio.sleep(0)
    await wait_until(lambda: len(connection.events) == len(sent))
    assert [event.get("text", event.get("bytes")) for event in connection.events] == sent


@pytest.mark.parametrize(
    "stream",
    [
        Frame(Opcode.BINARY, b"unmasked").serialize(mask=False),
        serialize_frame(Opcode.TEXT, b"a", fin=False) + serialize_frame(Opcode.BINARY, b"b"),
        b"\x82\xff" + b"\xff" * 12,
    ],
    ids=["unmasked", "interleaved", "oversized"],
)
async def test_an_invalid_frame_closes_the_socket(connection, stream):
    connection.writer.write(stream)
    await wait_until(lambda: connection.events)
    assert [event["type"] for event in connection.events] == ["websocket.disconnect"]


async def test_reading_pauses_only_while_the_application_is_behind(connection):
    for expected_is_reading in (True, False):
        connection.protocol.data_received(serialize_frame(Opcode.BINARY, bytes(3200)))
        assert connection.protocol.transport.is_reading() is expected_is_reading
    await wait_until(connection.protocol.transport.is_reading)
    assert len(connection.events) == 2


async def test_a_read_of_many_tiny_frames_is_parsed_over_several_iterations_without_loss(connection, monkeypatch):
    monkeypatch.setattr(websocket_protocol, "PARSE_BUDGET_SECONDS", 0)
    pcm = random.Random(0).randbytes(20_000)
    stream = b"".join(serialize_frame(Opcode.BINARY, bytes([byte])) for byte in pcm)
    connection.protocol.data_received(stream[:70_003])
    assert connection.protocol.queue.qsize() == websocket_protocol.PARSE_CHUNK_BYTES // 7
    connection.writer.write(stream[70_003:] + serialize_frame(Opcode.TEXT, b"commit"))
    await wait_until(lambda: connection.events and connection.events[-1].get("text") == "commit")
    assert b"".join(event["bytes"] for event in connection.events[:-1]) == pcm


@pytest.mark.parametrize(
    "stream",
    [
        serialize_frame(Opcode.PING) * 10_000,
        serialize_frame(Opcode.PONG) * 10_000,
        serialize_frame(Opcode.BINARY, fin=False) + serialize_frame(Opcode.CONT, fin=False) * 10_000,
        serialize_frame(Opcode.TEXT, b"close"),
    ],
    ids=["ping flood", "pong flood", "fragment flood", "close never acknowledged"],
)
async def test_the_server_aborts_the_connection(connection, monkeypatch, stream):
    for timeout in ("CLOSE_TIMEOUT_SECONDS", "FLOOD_CLOSE_TIMEOUT_SECONDS"):
        monkeypatch.setattr(websocket_protocol, timeout, 0.05)
    connection.protocol.close_timeout = 3600
    connection.writer.write(stream)
    await wait_until(lambda: connection.protocol.disconnected)
    assert not connection.protocol.connections
