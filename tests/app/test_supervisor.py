"""`viva serve` as a real process."""

import json
import stat
from pathlib import Path

import httpx
import psutil
import pytest
import trustme
from websockets.asyncio.client import connect

from tests.simulators import coded_speech
from tests.simulators.chat import ChatSimulator
from tests.simulators.volcengine import API_KEY, VolcengineSimulator
from tests.support.client import CLOSED, VoiceTestClient
from tests.support.server import SubprocessServer, build_chat_settings
from tests.support.speech import wait_until

TIMEOUT_SECONDS = 120
ANSWER = "A zebra keeps the newest element on top."


async def test_no_secret_reaches_the_debug_log(tmp_path):
    async with (
        VolcengineSimulator() as speech,
        ChatSimulator() as chat,
        SubprocessServer(
            tmp_path, api_key="", log_level="debug", **speech.settings, **build_chat_settings(chat)
        ) as viva,
    ):
        code = viva.sign_in_link.partition("#signin=")[2]
        owner = (await viva.request_json("POST", "/sign-in", json={"code": code}))["token"]
        assert (await viva.http.post("/sign-in", json={"code": code})).status_code == 401
        access = await viva.create_session("backend-en", questionCount=2, resume="I once trained a giraffe.")
        assert (await viva.http.post("/sessions", json={"resume": ["giraffe"]})).status_code == 422
        await viva.http.get("/me", params={"token": access["token"]})
        async with connect(viva.get_socket_url(access) + "-forged", proxy=None) as refused:
            assert not refused.protocol.extensions  # compression was offered, and declined
        chat.inject_fault("500", times=3)
        async with VoiceTestClient(viva.get_socket_url(access)) as client:
            await client.wait_for_turn()
            await client.socket.send('{"type": "zebra')
            assert "zebra" in await client.speak_answer(coded_speech.encode_speech(ANSWER))
            await client.wait_for_turn()
            await client.type_answer(ANSWER)
            client.abort_connection()
        assert await viva.stop() == 0

    assert stat.S_IMODE((tmp_path / "data/api-key").stat().st_mode) == 0o600
    lines = [json.loads(line) for line in viva.log.splitlines() if line.startswith("{")]
    assert any(line.get("interview") == access["sessionId"] and "chat" in line["message"] for line in lines)
    assert any("/sessions" in line["message"] for line in lines)
    for secret in (viva.api_key, owner, access["token"], API_KEY, chat.api_key, "giraffe", "zebra"):
        assert secret not in viva.log
    assert code not in json.dumps(lines)


async def test_sigterm_lets_the_answer_in_progress_finish(tmp_path):
    async with VolcengineSimulator() as speech, SubprocessServer(tmp_path, **speech.settings) as viva:
        if (maps := Path(f"/proc/{viva.process.pid}/maps")).exists():
            assert not any(unused in maps.read_text() for unused in ("rjieba", "espeak", "tiktoken"))
        async with VoiceTestClient(viva.get_socket_url(await viva.create_session("backend-en"))) as client:
            await client.wait_for_turn()
            await client.send("READY_FOR_STUDENT_SPEECH")
            await client.expect("ASR_READY")
            viva.process.terminate()
            await wait_until(lambda: "Stopping" in viva.log, TIMEOUT_SECONDS)
            assert (await viva.http.get(f"{viva.url}/readyz")).status_code == 503
            await client.send_audio(coded_speech.encode_speech(ANSWER))
            await client.send("AUDIO_COMMIT")
            assert (await client.expect("ASR_FINAL"))["text"] == ANSWER
            await client.expect(CLOSED, code=1012)
        assert await viva.process.wait() == 0


async def test_workers_share_metrics_are_replaced_and_do_not_outlive_their_parent(tmp_path):
    def list_workers():
        return [
            psutil.Process(json.loads(line)["process"])
            for line in viva.log.splitlines()[log_offset:]
            if "Ready for" in line
        ]

    async def get_live_interview_metrics():
        headers = {"Connection": "close"}
        pages = [(await viva.http.get(f"{viva.url}/metrics", headers=headers)).text for _ in range(10)]
        return {line for page in pages for line in page.splitlines() if line.startswith("viva_live_interviews")}

    log_offset = 0
    async with SubprocessServer(tmp_path, workers=2) as viva:
        await wait_until(lambda: len(list_workers()) == 2, TIMEOUT_SECONDS)
        async with VoiceTestClient(viva.get_socket_url(await viva.create_session("backend-en"))) as client:
            await client.wait_for_turn()
            assert await get_live_interview_metrics() == {"viva_live_interviews 1.0"}
            first, log_offset = list_workers(), len(viva.log.splitlines())
            for worker in first:
                worker.kill()
        await wait_until(lambda: len(list_workers()) == 2, TIMEOUT_SECONDS)
        assert await get_live_interview_metrics() == {"viva_live_interviews 0.0"}
        assert viva.log.count("#signin=") == 1
        second = list_workers()
        viva.process.kill()
        await wait_until(
            lambda: not any(worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE for worker in second),
            TIMEOUT_SECONDS,
        )


async def test_https_and_the_public_url(tmp_path):
    certificate = trustme.CA().issue_cert("localhost")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "chain.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    settings = {"tls_certificate": "chain.pem", "tls_key": "key.pem", "public_url": "https://viva.example/"}
    async with SubprocessServer(tmp_path, **settings) as viva:
        assert viva.sign_in_link.startswith("https://viva.example/#signin=")
        assert (await viva.http.get(f"https://127.0.0.1:{viva.port}/readyz")).status_code == 200
        with pytest.raises(httpx.TransportError):
            await viva.http.get(f"{viva.url}/readyz")


async def test_the_server_starts_with_a_socks_proxy_variable(tmp_path):
    """Every HTTP client that start-up creates reads the variable. Loopback is exempt, so the proxy is not used."""
    proxy = {"ALL_PROXY": "socks5://127.0.0.1:1", "NO_PROXY": "127.0.0.1"}
    async with ChatSimulator() as chat:
        settings = proxy | build_chat_settings(chat) | {"asr": "openai", "asr_base_url": chat.url}
        async with SubprocessServer(tmp_path, **settings) as viva:
            assert (await viva.http.get(f"{viva.url}/readyz")).status_code == 200
        assert "Traceback" not in viva.log
