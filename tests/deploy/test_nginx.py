import pytest

from tests.support.client import VoiceTestClient
from tests.support.nginx import Nginx
from tests.support.ports import find_free_port
from tests.support.server import API, InProcessServer


@pytest.mark.skipif(not Nginx.is_available, reason="nginx is not installed (Debian: nginx)")
async def test_nginx_fails_over_from_a_dead_server_and_logs_no_token(tmp_path):
    async with InProcessServer(tmp_path) as viva:
        with Nginx(tmp_path, find_free_port(), viva.port) as nginx:
            proxy_url = f"http://127.0.0.1:{nginx.port}"
            accesses = [
                await viva.request_json("POST", f"{proxy_url}{API}/sessions", json={"bankId": "backend-en"})
                for _ in range(2)
            ]
            for access in accesses:
                assert access["url"].startswith(proxy_url)
                url = viva.get_socket_url(access).replace(str(viva.port), str(nginx.port), 1)
                async with VoiceTestClient(url, origin=proxy_url) as client:
                    assert await client.wait_for_turn()
            upload = await viva.http.post(f"{proxy_url}{API}/banks/import?filename=big.json", content=b" " * 3_000_000)
            assert upload.json()["code"] == "BAD_BANK"
    assert 'voice/ws" 101' in nginx.logs
    assert "502, 101" in nginx.logs
    assert not any(access["token"] in nginx.logs for access in accesses)
