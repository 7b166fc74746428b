import json
import re

import httpx
import pytest
from fastapi import FastAPI

from app.api import pages


@pytest.fixture
async def http():
    app = FastAPI()
    app.include_router(pages.router)
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://viva.test") as http:
        yield http


@pytest.mark.parametrize("path", pages.PAGES)
async def test_page_has_strict_policy_and_immutable_assets(http, path):
    page = await http.get(path)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    asset_urls = re.findall(r'(?:href|src)="([^"]+)"', page.text)
    assert any(url.endswith("/vendor/preact/preact.js") for url in asset_urls)
    for url in asset_urls:
        headers = (await http.get(url)).raise_for_status().headers
        assert (headers["Content-Encoding"], headers["Cache-Control"][-9:]) == ("gzip", "immutable")


@pytest.mark.parametrize("path", ["/", "/client/viva.js", "/assets/another-release/client/viva.js"])
async def test_unversioned_content_is_revalidated(http, path):
    response = await http.get(path, headers={"Accept-Encoding": "identity"})
    assert response.headers["Cache-Control"] == "no-cache"
    assert "Content-Encoding" not in response.headers
    assert (await http.get(path, headers={"If-None-Match": response.headers["ETag"]})).status_code == 304


@pytest.mark.parametrize(
    "path", ["/assets/v/shell.html", "/assets/v/%2e%2e/pages.py", "/assets/v/tools/vendor-preact.js", "/client/%00"]
)
async def test_other_files_are_not_served(http, path):
    assert (await http.get(path)).status_code == 404


def test_vendored_preact_is_the_version_pinned_in_package_json():
    package = json.loads((pages.WEB_DIRECTORY.parents[1] / "package.json").read_text())
    for filename in ("preact.js", "hooks.js"):
        source = (pages.WEB_DIRECTORY / "vendor/preact" / filename).read_text()
        assert source.startswith(f"/*! Preact {package['devDependencies']['preact']},")
