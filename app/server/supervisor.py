"""`viva serve`: binds the port, supervises the workers and prints the sign-in link."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
import time
import webbrowser
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Semaphore

from app.server import tls
from app.settings import Settings, SettingsError

logger = logging.getLogger(__name__)

_POLL_INTERVAL_SECONDS = 0.2
_LOOPBACK_HOSTS = ("127.0.0.1", "::1", "localhost")


@dataclass(frozen=True)
class _ReadyAnnouncer:
    url: str
    open_browser: bool
    first_ready: Semaphore | None = None
    """With several workers, only the one that acquires this prints the link."""

    def __call__(self, code: str) -> None:
        if self.first_ready and not self.first_ready.acquire(block=False):
            return
        link = f"{self.url}/#signin={code}"
        print(f"\nViva is ready at {self.url}\nSign in as the owner (this link works once): {link}\n", flush=True)
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def run_server(settings: Settings, host: str, port: int, *, open_browser: bool) -> int:
    """Return the exit status."""
    tls.validate_certificate(settings)
    with _bind_socket(host, port) as listener:
        url = settings.public_url or _build_url(
            host, listener.getsockname()[1], is_https=bool(settings.tls_certificate)
        )
        if host not in _LOOPBACK_HOSTS and not url.startswith("https:"):
            logger.warning("Browsers on other machines get no microphone without HTTPS: see VIVA_TLS_CERTIFICATE")
        # With no display, Python would open a text browser on this terminal.
        has_display = sys.platform != "linux" or bool(os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"})
        open_browser = open_browser and has_display and sys.stdout.isatty()
        if settings.workers > 1:
            return _supervise_workers(settings, listener, url, open_browser)
        _run_worker(settings, listener, _ReadyAnnouncer(url, open_browser))
        return 0


def _bind_socket(host: str, port: int) -> socket.socket:
    """Bind without listening: until a worker is ready, connections are refused and a proxy fails over immediately."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise SettingsError(
            f"Cannot serve on {host}:{port}: {error.strerror}. Choose another --host or --port."
        ) from None
    return listener


def _build_url(host: str, port: int, *, is_https: bool) -> str:
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"{'https' if is_https else 'http'}://{name}:{port}"


def _supervise_workers(settings: Settings, listener: socket.socket, url: str, open_browser: bool) -> int:
    """Restart a worker that is killed. Stop if one exits with an error, since a replacement would fail too."""
    context = multiprocessing.get_context("spawn")
    announcer = _ReadyAnnouncer(url, open_browser, context.Semaphore())
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: signals.append(number))

    def start_worker() -> BaseProcess:
        process = context.Process(target=_run_worker, args=(settings, listener, announcer))
        process.start()
        return process

    with tempfile.TemporaryDirectory(prefix="viva-metrics-") as metrics_directory:
        # The workers' Prometheus clients read this when they are imported.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_directory
        from prometheus_client.multiprocess import mark_process_dead

        workers = [start_worker() for _ in range(settings.workers)]
        while not signals and not (status := max(0, *(worker.exitcode or 0 for worker in workers))):
            for index, worker in enumerate(workers):
                if worker.exitcode is not None and worker.exitcode <= 0 and not signals:
                    logger.warning("Worker %s ended (%d); starting another", worker.pid, worker.exitcode)
                    mark_process_dead(worker.pid, metrics_directory)  # type: ignore[no-untyped-call]
                    workers[index] = start_worker()
            time.sleep(_POLL_INTERVAL_SECONDS)
        listener.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()
    return 0 if signals else status


def _run_worker(settings: Settings, listener: socket.socket, announcer: _ReadyAnnouncer) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.disable()  # Until the worker is ready: importing makes many objects and no garbage.
    from app.server import worker

    worker.run_worker(settings, listener, announcer)


def _exit_with_parent() -> None:
    """An orphaned worker would keep the port bound."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
