"""Databases written by release 86c3f70 (see create_fixtures.py) open with today's server, with nothing changed."""

import asyncio
import json
import re
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import pytest_asyncio

from tests.simulators.volcengine import VolcengineSimulator
from tests.support.client import VoiceTestClient
from tests.support.databases import DATABASE_KINDS
from tests.support.server import InProcessServer, build_bearer_headers

pytestmark = pytest.mark.asyncio(loop_scope="module")

FIXTURE_DIRECTORY = Path(__file__).parent / "86c3f70"
TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d")


def read_fixture(kind):
    """Return the SQL dump and the recording, with all times shifted as if the release had stopped a minute ago."""
    dump, recording = ((FIXTURE_DIRECTORY / f"{kind}.{suffix}").read_text() for suffix in ("sql", "json"))
    newest_session = json.loads(recording)["responses"]["/sessions"]["items"][0]
    offset = datetime.now(UTC) - datetime.fromisoformat(newest_session["createdAt"]) - timedelta(minutes=1)

    def shift_timestamp(match):
        return (datetime.fromisoformat(match[0]) + offset).isoformat(match[1], "seconds")

    return TIMESTAMP.sub(shift_timestamp, dump), json.loads(TIMESTAMP.sub(shift_timestamp, recording))


def restore_dump(request, dump, directory):
    """Return the URL of a new database that holds `dump`."""
    if request.param == "sqlite":
        with closing(sqlite3.connect(directory / "viva.db")) as connection:
            connection.executescript(dump)
        return f"sqlite:///{directory}/viva.db"
    server = request.getfixturevalue("mariadb")
    server.execute_sql("CREATE DATABASE upgraded")
    request.addfinalizer(lambda: server.execute_sql("DROP DATABASE upgraded"))
    command = ["mariadb", "--no-defaults", "--host=127.0.0.1", f"--port={server.port}", "--user=root", "upgraded"]
    subprocess.run(command, input=dump.encode(), check=True)
    return f"mysql+aiomysql://root@127.0.0.1:{server.port}/upgraded"


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=DATABASE_KINDS)
async def viva(request, tmp_path_factory):
    """The upgraded server. `recording` is the release's; `responses` are today's, taken before any test writes."""
    directory = tmp_path_factory.mktemp("upgrade")
    dump, recording = read_fixture(request.param)
    database_url = restore_dump(request, dump, directory)
    async with VolcengineSimulator() as speech, InProcessServer(directory, database_url, **speech.settings) as server:
        speech.tts.ms_per_word = 10
        server.recording = recording
        server.responses = {path: await server.request_json("GET", path) for path in recording["responses"]}
        yield server


def list_differences(expected, actual, path):
    """Yield every value of `expected` that `actual` lacks or changes. Objects in `actual` may have more fields."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in expected.keys() - {"url"}:  # holds the port and a new token
            yield from list_differences(expected[key], actual.get(key, "<missing>"), f"{path}.{key}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from list_differences(*pair, f"{path}[{index}]")
    elif path.endswith(".correctable") and actual is True:
        return  # a permission, not stored data: a teacher may now correct any turn
    elif expected != actual:
        yield f"{path}: expected {expected!r}, got {actual!r}"


def get_session_path(viva, scenario):
    return f"/sessions/{viva.recording['sessionIds'][scenario]}"


async def wait_for_report(viva, session_path):
    async with asyncio.timeout(60):
        while (report := await viva.request_json("GET", f"{session_path}/report"))["status"] != "READY":
            await asyncio.sleep(0.02)
    return report


@pytest.mark.parametrize(
    "route",
    [r"/sessions/\d+/report", r"/sessions/\d+/messages", r"/sessions(/\d+)?", r"/banks/\w+", "/invitations"],
    ids=["reports", "transcripts", "sessions", "banks", "invitations"],
)
async def test_responses_keep_every_field_that_the_release_gave(viva, route):
    expected = {path: response for path, response in viva.recording["responses"].items() if re.fullmatch(route, path)}
    assert expected
    assert list(list_differences(expected, viva.responses, "")) == []


async def test_edited_banks_stay_edited_and_deleted_banks_stay_deleted(viva):
    expected, actual = (
        {bank["id"]: bank for bank in responses["/banks"]["items"]}
        for responses in (viva.recording["responses"], viva.responses)
    )
    del expected["behavioural"]  # built in and unedited, so an upgrade may update it
    assert list(list_differences(expected, actual, "")) == []
    assert "behavioural" in actual
    assert not actual.keys() & {"backend-en", "frontend", "java-backend"}


async def test_importing_the_same_file_again_keeps_the_teachers_edit(viva):
    await viva.request_json("POST", "/banks/import?filename=networking.md", content=viva.recording["importedBank"])
    bank = await viva.request_json("GET", "/banks/networking")
    assert bank["title"] == "Networking 网络 🌐"
    assert bank["questions"][0]["keyPoints"][0]["text"] == "DNS resolves a host name to an address"


async def test_invitation_links_from_the_release_still_work(viva):
    used, unused = (build_bearer_headers(viva.recording["invitationTokens"][name]) for name in ("used", "unused"))
    invitation = await viva.request_json("GET", "/invitation", headers=used)
    assert [interview["sessionId"] for interview in invitation["interviews"]] == [
        viva.recording["sessionIds"]["invited"]
    ]
    access = await viva.request_json("POST", "/invitation/start", headers=unused)
    session = await viva.request_json("GET", f"/sessions/{access['sessionId']}")
    assert (session["studentName"], session["bankId"]) == ("王五", "basics")
    assert access["sessionId"] > max(viva.recording["sessionIds"].values())


async def test_an_upgraded_interview_accepts_a_new_override(viva):
    path = get_session_path(viva, "overridden")
    override = {"position": 1, "point": 1, "verdict": "COVERED", "reason": "After the upgrade"}
    report = await viva.request_json("POST", f"{path}/overrides", json=override)
    assert [question["score"] for question in viva.responses[f"{path}/report"]["questions"]] == [100, 50, 50]
    assert [question["score"] for question in report["questions"]] == [100, 100, 50]


async def test_the_interview_in_a_follow_up_resumes_and_finishes(viva):
    path = get_session_path(viva, "in_follow_up")
    questions = viva.recording["responses"]["/banks/basics"]["questions"]
    open_point = questions[1]["keyPoints"][1]
    messages = viva.recording["responses"][f"{path}/messages"]["items"]
    async with VoiceTestClient(viva.get_socket_url(await viva.request_json("POST", f"{path}/token"))) as client:
        ready = await client.expect("SESSION_READY")
        assert [line["content"] for line in ready["transcript"]] == [message["content"] for message in messages]
        turn = await client.wait_for_turn()
        assert (turn["questionIndex"], turn["followUpCount"]) == (1, 1)
        assert turn["said"].endswith(open_point["followUp"])
        await client.send("TEXT_ANSWER", text=open_point["text"])
        assert (await client.wait_for_turn())["questionIndex"] == 2
        await client.send("TEXT_ANSWER", text="，".join(point["text"] for point in questions[2]["keyPoints"]))
        assert await client.wait_for_turn() is None
    report = await wait_for_report(viva, path)
    assert [question["score"] for question in report["questions"]] == [100, 85, 100]


async def test_the_interview_that_was_only_created_starts(viva):
    access = await viva.request_json("POST", f"{get_session_path(viva, 'not_started')}/token")
    async with VoiceTestClient(viva.get_socket_url(access)) as client:
        assert (await client.wait_for_turn())["said"].endswith("进程和线程有什么区别？")
