import hashlib
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from providers import model_store
from providers.errors import ProviderError
from providers.model_store import ModelStore

WEIGHTS = random.Random(1).randbytes(200_000)
REPO, FILENAME, REVISION = "maker/model", "onnx/weights.bin", "1" * 40


class HubSimulator(ThreadingHTTPServer):
    """Redirects to a file server on another host name, as the real hub does."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubRequestHandler)
        self.content = WEIGHTS
        self.error_statuses = []
        self.disconnect_offsets = []
        self.is_sign_in_page = False
        self.delay_seconds = 0
        self.start_offsets, self.authorizations = [], []
        self.url = f"http://127.0.0.1:{self.server_port}/"


class HubRequestHandler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        if hub.is_sign_in_page or self.path == "/":
            return self.send_head(200, {"Content-Type": "text/html"})
        if self.path != f"/{REPO}/resolve/{REVISION}/{FILENAME}":
            return self.send_head(404, {})
        hub.authorizations.append(self.headers["Authorization"])
        if hub.error_statuses:
            return self.send_head(hub.error_statuses.pop(0), {})
        time.sleep(hub.delay_seconds)
        headers = {"X-Repo-Commit": REVISION, "X-Linked-Size": len(WEIGHTS)}
        headers["X-Linked-ETag"] = f'"{hashlib.sha256(WEIGHTS).hexdigest()}"'
        return self.send_head(302, headers | {"Location": f"http://localhost:{hub.server_port}/file"})

    def do_GET(self):
        hub = self.server
        start = int(self.headers.get("Range", "0").removeprefix("bytes=").removesuffix("-"))
        hub.start_offsets.append(start)
        self.send_head(206 if start else 200, {"Content-Length": len(hub.content) - start})
        self.wfile.write(hub.content[start : hub.disconnect_offsets.pop(0) if hub.disconnect_offsets else None])

    def send_head(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def configure_hub_client(monkeypatch):
    monkeypatch.setitem(model_store.REVISIONS, REPO, REVISION)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY", True)  # it contacts the real hub
    monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 10_000)
    monkeypatch.setenv("HF_TOKEN", "hf_test")


@pytest.fixture
def hub():
    with HubSimulator() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        yield hub
        hub.shutdown()


@pytest.fixture
def fetch_weights(hub, tmp_path):
    return lambda: ModelStore(tmp_path, hub.url).fetch_file(REPO, FILENAME)


def test_concurrent_callers_download_the_pinned_revision_once_with_the_users_token(hub, fetch_weights, tmp_path):
    with ThreadPoolExecutor(4) as executor:
        paths = set(executor.map(lambda _: fetch_weights(), range(8)))
    assert paths == {tmp_path / REPO / FILENAME}
    assert fetch_weights().read_bytes() == WEIGHTS
    assert hub.start_offsets == [0]
    assert set(hub.authorizations) == {"Bearer hf_test"}


def test_a_file_copied_by_hand_or_downloaded_by_an_earlier_release_needs_no_hub(hub, fetch_weights, tmp_path):
    (tmp_path / REPO / FILENAME).parent.mkdir(parents=True)
    (tmp_path / REPO / FILENAME).write_bytes(b"mine")
    assert fetch_weights().read_bytes() == b"mine"
    assert hub.authorizations == []


def test_an_interrupted_download_resumes_at_its_offset(hub, fetch_weights):
    hub.disconnect_offsets = [10_000, 20_000]
    assert fetch_weights().read_bytes() == WEIGHTS
    assert hub.start_offsets == [0, 10_000, 20_000]


def test_a_file_with_the_wrong_checksum_is_not_kept(hub, fetch_weights, tmp_path):
    hub.content = WEIGHTS[::-1]
    with pytest.raises(ProviderError, match="does not match its SHA-256"):
        fetch_weights()
    assert [path.name for path in tmp_path.rglob("weights*") if path.suffix != ".lock"] == []
    hub.content = WEIGHTS
    assert fetch_weights().read_bytes() == WEIGHTS


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_client_error_is_not_retried(hub, fetch_weights, status):
    hub.error_statuses = [status]
    with pytest.raises(ProviderError, match=f"answered {status}.*HF_ENDPOINT.*VIVA_MODEL_DIR"):
        fetch_weights()
    assert len(hub.authorizations) == 1


@pytest.mark.parametrize("status", [429, 503])
def test_a_transient_error_is_retried(hub, fetch_weights, status):
    hub.error_statuses = [status]
    assert fetch_weights().read_bytes() == WEIGHTS


def test_a_sign_in_page_is_not_stored_as_a_model(hub, fetch_weights):
    hub.is_sign_in_page = True
    with pytest.raises(ProviderError, match="web page"):
        fetch_weights()


def test_an_invalid_repository_name_is_reported(hub, tmp_path):
    with pytest.raises(ProviderError, match="not a repository name"):
        ModelStore(tmp_path, hub.url).fetch_file("my whisper", "config.json")


@pytest.mark.parametrize("scheme", ["http://", ""])
def test_an_unreachable_hub_names_the_remedy(tmp_path, scheme):
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        store = ModelStore(tmp_path, f"{scheme}127.0.0.1:{closed_port.getsockname()[1]}")
        with pytest.raises(ProviderError, match="Cannot reach") as failure:
            store.fetch_file(REPO, FILENAME)
    assert "HF_ENDPOINT" in failure.value.remedy
    assert str(tmp_path / REPO / FILENAME) in failure.value.remedy


def test_a_hub_that_accepts_and_never_responds_is_unreachable(tmp_path, monkeypatch):
    monkeypatch.setattr(model_store, "PROBE_TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(ProviderError, match="Cannot reach"):
        ModelStore(tmp_path, f"http://127.0.0.1:{listener.getsockname()[1]}").fetch_file(REPO, FILENAME)


def test_a_mirror_may_take_longer_than_the_probe_timeout_to_start_a_file(hub, fetch_weights, monkeypatch):
    monkeypatch.setattr(model_store, "PROBE_TIMEOUT_SECONDS", 0.5)
    hub.delay_seconds = 0.6
    assert fetch_weights().read_bytes() == WEIGHTS


def test_an_unwritable_directory_is_reported(hub, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ProviderError, match="VIVA_MODEL_DIR to a writable directory"):
        ModelStore(tmp_path / "file", hub.url).fetch_file(REPO, FILENAME)


def test_a_derived_directory_appears_atomically_and_is_built_once(hub, tmp_path):
    def fail_build(directory):
        (directory / "partial").touch()
        raise KeyboardInterrupt

    store = ModelStore(tmp_path, hub.url)
    with pytest.raises(KeyboardInterrupt):
        store.get_derived_directory("small", fail_build)
    store.get_derived_directory("small", lambda directory: (directory / "complete").touch())
    assert [path.name for path in store.get_derived_directory("small", fail_build).iterdir()] == ["complete"]
