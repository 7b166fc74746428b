"""A strict simulator of Volcengine's speech services, on a loopback socket.

async with VolcengineSimulator() as volcengine:
    volcengine.asr.faults.append(Fault("drop", at=3))
    ...  # point Viva at `volcengine.settings`, and send it `coded_speech.encode_speech("...")`
"""

import asyncio
import logging
import socket

from picows import WSAutoPingStrategy, WSUpgradeResponse, WSUpgradeResponseWithListener
from picows.picows import WSProtocol

from tests.simulators.volcengine_asr import AsrConnection, Recognition
from tests.simulators.volcengine_dialogue import APP_KEY, DialogueConnection, DialogueState
from tests.simulators.volcengine_tts import Synthesis, TtsConnection
from tests.simulators.volcengine_wire import resolve_delay

API_KEY, APP_ID, ACCESS_KEY = "simulated-api-key", "1234567890", "simulated-access-key"
_ASR_PATHS = {f"/api/v3/{path}" for path in ("sauc/bigmodel", "sauc/bigmodel_async", "sauc/bigmodel_nostream")}
_TTS_PATH, _DIALOGUE_PATH = "/api/v3/tts/bidirection", "/api/v3/realtime/dialogue"
_LOG_ID = {"X-Tt-Logid": "simulated-log-id"}
_logger = logging.getLogger(__name__)
_logger.setLevel(logging.WARNING)


class VolcengineSimulator:
    def __init__(self, asr=None, tts=None, connect_delay=0, dialogue=None):
        self.dialogue = dialogue or DialogueState()
        self.asr = asr or Recognition()
        self.tts = tts or Synthesis()
        self.connect_delay = connect_delay
        self._tasks = set()

    async def __aenter__(self):
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
        self._listener.setblocking(False)
        self.host = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = f"ws://{self.host}/api/v3"
        self.settings = {
            "VIVA_ASR": "volcengine",
            "VIVA_TTS": "volcengine",
            "VIVA_VOLCENGINE_URL": self.url,
            "VIVA_VOLCENGINE_API_KEY": API_KEY,
        }
        self.realtime_settings = self.settings | dict.fromkeys(("VIVA_ASR", "VIVA_TTS"), "volcengine-realtime")
        self._start_task(self._accept_connections())
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        self._listener.close()
        for connection in [*self.asr.sockets, *self.tts.sockets, *self.dialogue.sockets]:
            connection.transport.disconnect(graceful=False)
        await asyncio.sleep(0)

    def _start_task(self, coroutine):
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _accept_connections(self):
        """Accept manually, since picows's server cannot delay a handshake."""
        while True:
            client, _ = await asyncio.get_running_loop().sock_accept(self._listener)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._start_task(self._perform_handshake(client))

    async def _perform_handshake(self, client):
        with client:
            await asyncio.sleep(resolve_delay(self.connect_delay))
            no_pings = False, 20, 20, WSAutoPingStrategy.PING_WHEN_IDLE
            protocol = WSProtocol(
                None, None, False, self._route_request, _logger, True, 30, *no_pings, True, 1 << 22, None, 16384
            )
            await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, client.dup())

    def _route_request(self, request):
        path, headers = request.path.decode(), request.headers
        service, connection = {
            _TTS_PATH: (self.tts, TtsConnection),
            _DIALOGUE_PATH: (self.dialogue, DialogueConnection),
        }.get(path, (self.asr, AsrConnection))
        service.handshakes.append(headers)
        if status := service.refuses_with or self._get_rejection_status(path, headers, service):
            return WSUpgradeResponseWithListener(WSUpgradeResponse.create_error_response(status, b"{}", _LOG_ID), None)
        listener = connection(service, headers["X-Api-Resource-Id"], path)
        return WSUpgradeResponseWithListener(WSUpgradeResponse.create_101_response(_LOG_ID), listener)

    def _get_rejection_status(self, path, headers, service):
        app_id = headers.get("X-Api-App-Key") or (headers.get("X-Api-App-Id") if service is self.tts else None)
        if path not in (_TTS_PATH, _DIALOGUE_PATH, *_ASR_PATHS):
            return 404
        if service is self.dialogue:
            if headers.get("X-Api-App-Key") != APP_KEY:
                return 400
            app_id = headers.get("X-Api-App-ID")
        if headers.getall("Host", []) != [self.host] or "X-Api-Resource-Id" not in headers:
            return 400
        if headers.get("X-Api-Key") != API_KEY and (app_id, headers.get("X-Api-Access-Key")) != (APP_ID, ACCESS_KEY):
            return 401
        return None if headers["X-Api-Resource-Id"] in service.resources else 403
