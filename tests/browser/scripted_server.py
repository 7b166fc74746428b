"""Serves the real pages and client, with a WebSocket whose server side the test controls."""

import asyncio
import json
from contextlib import asynccontextmanager, nullcontext

import numpy as np
import uvicorn
from fastapi import FastAPI, WebSocket
from fastapi.responses import HTMLResponse

from app.api import pages
from tests.support.ports import find_free_port

TIMEOUT_SECONDS = 30


def generate_tone(seconds, frequency=440, sample_rate=24_000):
    phases = 2 * np.pi * frequency * np.arange(round(seconds * sample_rate)) / sample_rate
    return (8000 * np.sin(phases)).astype("<i2").tobytes()


def measure_audible_seconds(pcm):
    """Return the non-silent duration of 16 kHz `pcm`, with a resolution of 5 ms."""
    blocks = np.frombuffer(pcm[: len(pcm) // 160 * 160], "<i2").reshape(-1, 80)
    return np.count_nonzero(np.abs(blocks).max(axis=1, initial=0) > 2000) * 0.005


class ScriptedConnection:
    """`frames` holds every binary frame received, and `messages` every `(type, data)`."""

    def __init__(self, websocket):
        self.websocket = websocket
        self.frames, self.messages = [], []
        self._unread_messages = asyncio.Queue()

    @property
    def audio(self):
        return b"".join(self.frames)

    async def receive_frames(self):
        while (frame := await self.websocket.receive())["type"] == "websocket.receive":
            if frame.get("bytes") is not None:
                self.frames.append(frame["bytes"])
            else:
                message = json.loads(frame["text"])
                self.messages.append((message["type"], message.get("data", {})))
                self._unread_messages.put_nowait(self.messages[-1])

    async def expect_message(self, expected_type, **expected_fields):
        """Return the data of the next matching message."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                message_type, data = await self._unread_messages.get()
                if message_type == expected_type and expected_fields.items() <= data.items():
                    return data

    async def send_message(self, message_type, **data):
        await self.websocket.send_json({"type": message_type, "data": data})

    async def send_session_ready(self, **fields):
        defaults = {"status": "IN_PROGRESS", "state": "WAITING", "turnId": "1-0", "mode": "button", "transcript": []}
        await self.send_message("SESSION_READY", **defaults | {"questionIndex": 0} | fields)

    async def send_utterance(self, utterance_id, seconds, *, end=True):
        await self.send_message("AI_SPEECH_START", utteranceId=utterance_id)
        await self.websocket.send_bytes(generate_tone(seconds))
        if end:
            await self.send_message("AI_SPEECH_END", utteranceId=utterance_id, text="Why?", interrupted=False)


class ScriptedServer:
    """`blank_html` is served at /blank."""

    def __init__(self):
        self.port = find_free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.access = {"url": f"{self.url}/interview#session=1&token=t"}
        self.blank_html = "<!doctype html>"
        self.connections = asyncio.Queue()

    async def accept_connection(self):
        return await asyncio.wait_for(self.connections.get(), TIMEOUT_SECONDS)

    async def start_client(self, page, **session_fields):
        """Start `window.interview` in `page`, and return the server side of its connection."""
        await page.evaluate(
            """async () => {
                const { Interview } = await import("/client/viva.js");
                window.interview = new Interview({ sessionId: 1, token: "t" });
                await interview.start();
            }"""
        )
        connection = await self.accept_connection()
        await connection.send_session_ready(**session_fields)
        return connection


@asynccontextmanager
async def run_scripted_server():
    scripted_server, app = ScriptedServer(), FastAPI()
    app.include_router(pages.router)
    app.add_api_route("/blank", lambda: HTMLResponse(scripted_server.blank_html))

    session = {"sessionId": 1, "status": "CREATED", "language": "en", "style": "exam", "mode": "handsFree"}
    app.add_api_route("/api/mock-interview/sessions/1", lambda: session)

    @app.websocket("/api/mock-interview/voice/ws")
    async def handle_websocket(websocket: WebSocket):
        await websocket.accept()
        scripted_server.connections.put_nowait(connection := ScriptedConnection(websocket))
        await connection.receive_frames()

    config = uvicorn.Config(app, port=scripted_server.port, log_config=None, timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    server.capture_signals = nullcontext
    serve_task = asyncio.create_task(server.serve())
    while not server.started:
        assert not serve_task.done()
        await asyncio.sleep(0.005)
    yield scripted_server
    server.should_exit = True
    await serve_task
