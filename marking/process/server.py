"""Serves an OfflineJudge on a Unix socket, until no client has been connected for IDLE_TIMEOUT_SECONDS."""

import asyncio
import logging
import os
import socket
import sys
from contextlib import closing, suppress
from pathlib import Path

from marking.offline import OfflineJudge
from marking.process.protocol import LISTEN_BACKLOG, ReplyKind, encode_message, read_message
from providers.errors import ProviderError
from providers.model_store import ModelStore

IDLE_TIMEOUT_SECONDS = 30
"""Long enough for a server that restarts to find the models loaded."""
ENTAILMENT_NICENESS = 10
"""During a pass, a worker on the same core would otherwise get only half of it."""


class JudgeServer(logging.Handler):
    """It is also the log handler, so that the user of a command sees which model is being downloaded."""

    def __init__(self, judge: OfflineJudge) -> None:
        super().__init__()
        self._judge = judge
        self._loop = asyncio.get_running_loop()
        self._connection_count = 0
        self._request_writers: list[asyncio.StreamWriter] = []
        self._idle_timeout = IDLE_TIMEOUT_SECONDS
        self._exit_timer = self._schedule_exit()

    def emit(self, record: logging.LogRecord) -> None:
        message = encode_message(ReplyKind.LOG, (record.name, record.levelno, record.getMessage()))
        self._loop.call_soon_threadsafe(self._forward_log, message)

    async def handle_connection(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._connection_count += 1
        self._exit_timer.cancel()
        try:
            with closing(writer), suppress(OSError, EOFError):
                method, arguments = await read_message(reader)
                task = asyncio.create_task(self._answer_request(writer, method, arguments))
                try:
                    await reader.read()  # until the client has its reply, cancels or exits
                finally:
                    task.cancel()
        finally:
            self._connection_count -= 1
            if not self._connection_count:
                self._exit_timer = self._schedule_exit()

    async def _answer_request(self, writer: asyncio.StreamWriter, method: str, arguments: tuple[object, ...]) -> None:
        self._request_writers.append(writer)
        try:
            call = asyncio.to_thread(self._judge.load) if method == "load" else getattr(self._judge, method)(*arguments)
            writer.write(encode_message(ReplyKind.RESULT, await call))
        except ProviderError as error:
            # A download failed. The user may correct a proxy variable, which only a new process would read.
            self._idle_timeout = 0
            writer.write(encode_message(ReplyKind.ERROR, error))
        except Exception as error:  # it may not be picklable, and its text may quote the answer
            writer.write(encode_message(ReplyKind.ERROR, RuntimeError(f"{method} raised {type(error).__name__}")))
        finally:
            self._request_writers.remove(writer)

    def _forward_log(self, message: bytes) -> None:
        if self._request_writers:
            self._request_writers[0].write(message)

    def _schedule_exit(self) -> asyncio.TimerHandle:
        """Exit without joining threads, which may be in a long download."""
        return self._loop.call_later(self._idle_timeout, os._exit, 0)


def run_server(model_directory: str, endpoint: str) -> None:
    async def serve_requests() -> None:
        server = JudgeServer(OfflineJudge(ModelStore(Path(model_directory), endpoint), ENTAILMENT_NICENESS))
        logger = logging.getLogger("providers")
        logger.addHandler(server)
        logger.setLevel(logging.INFO)
        listener = socket.socket(fileno=sys.stdin.fileno())
        await (
            await asyncio.start_unix_server(server.handle_connection, sock=listener, backlog=LISTEN_BACKLOG)
        ).serve_forever()

    asyncio.run(serve_requests())
