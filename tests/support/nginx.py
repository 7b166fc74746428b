"""A real nginx with the shipped configuration, on a free loopback port."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

from tests.support.ports import find_free_port

NGINX_PATH = shutil.which("nginx", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
CONFIG_PATH = Path(__file__).parents[2] / "deploy" / "nginx.conf"


class Nginx:
    """A context manager. Only the ports differ from the shipped file."""

    is_available = bool(NGINX_PATH)

    def __init__(self, directory, first_port, second_port):
        self.port = find_free_port()
        self._directory = Path(directory) / "nginx"
        self._port_map = {8080: self.port, 8001: first_port, 8002: second_port}

    @property
    def logs(self):
        return "".join(log.read_text() for log in self._directory.glob("*.log"))

    def __enter__(self):
        self._directory.mkdir()
        text = CONFIG_PATH.read_text()
        for default_port, port in self._port_map.items():
            text = text.replace(f"127.0.0.1:{default_port}", f"127.0.0.1:{port}")
        (self._directory / "nginx.conf").write_text(text)
        self._process = subprocess.Popen([NGINX_PATH, "-p", self._directory, "-c", "nginx.conf", "-g", "daemon off;"])
        while True:
            assert self._process.poll() is None, self.logs
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()
