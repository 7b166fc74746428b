"""Creates the upgrade fixtures by running release 86c3f70:

    git worktree add ../released 86c3f70
    python tests/upgrade/create_fixtures.py ../released

The release runs as a subprocess, driven by its own test helpers and speech simulator, so the names imported from
`tests` here are the release's. For each database this writes a SQL dump and the release's responses to GET requests.
"""

import asyncio
import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

OUTPUT_DIRECTORY = Path(__file__).resolve().parent / "86c3f70"
SESSION_ROUTES = ("", "/report", "/messages")
IMPORTED_BANK = """\
# Networking

## What does DNS do?

It maps host names to IP addresses. Resolvers cache its answers.

## Why does TCP need a handshake?

Both sides agree on initial sequence numbers. It rejects duplicates of old connection requests.
"""


async def create_banks(viva):
    """An imported bank with an edit, an edited built-in bank, and deleted built-in banks."""
    await viva.call("POST", "/banks/import?filename=networking.md", content=IMPORTED_BANK)
    bank = await viva.call("GET", "/banks/networking")
    bank["questions"][0]["keyPoints"][0] |= {"text": "DNS resolves a host name to an address", "weight": 2}
    await viva.call("PUT", "/banks/networking", json=bank | {"title": "Networking 网络 🌐", "practice": True})

    bank = await viva.call("GET", "/banks/python")
    await viva.call(
        "PUT", "/banks/python", json=bank | {"title": "Python（本校版）", "questions": bank["questions"][:2]}
    )
    for bank_id in ("backend-en", "frontend", "java-backend"):
        await viva.call("DELETE", f"/banks/{bank_id}")


async def create_interviews(harness):
    """Return the session ids by scenario name, and the tokens of two invitation links."""
    from tests.support.classroom import FULL, HALF, REST

    from tests.simulators.coded_speech import speak
    from tests.support.server import bearer

    viva, session_ids = harness.viva, {}

    async def run_interview(name, turns, *, access=None, finish=True, **options):
        """A turn is audio, the type of a client message, or typed text."""
        student = {"studentId": f"20240{len(session_ids):02}", "studentName": "张三", "group": "一班"}
        access = access or await harness.ticket(**student | options)
        session_ids[name] = access["sessionId"]
        async with harness.student(access, timeout=120) as client:
            state = await client.next_turn()
            for turn in turns:
                if isinstance(turn, bytes):
                    await client.speak(turn)
                elif turn in ("REQUEST_HINT", "SKIP_QUESTION", "TRY_AGAIN"):
                    await client.send(turn)
                else:
                    await client.type(turn)
                state = await client.next_turn()
            if not finish:
                assert state["followUpCount"] == 1
                return None
            if state:
                await client.send("END_INTERVIEW")
                await client.expect("INTERVIEW_FINISHED")
        return await harness.ready_report(access["sessionId"], 120)

    await run_interview("finished", [speak(FULL[0]), speak(HALF[1]), speak(REST[1]), FULL[2]], externalId="school-1")
    await run_interview("hinted_and_skipped", ["REQUEST_HINT", FULL[0], "SKIP_QUESTION", "我不知道"], maxFollowUps=1)
    await run_interview("not_heard", [FULL[0], *["ok"] * 10])
    await run_interview("ended_early", [FULL[0], "ok"])
    await run_interview(
        "with_introduction", ["我叫张三，'引号' \\ 😊", FULL[0]], introduction=True, revealAnswers=False
    )
    await run_interview("practice", [HALF[0], "TRY_AGAIN", FULL[0]], style="practice")
    await run_interview(
        "english", ["It maps a host name to an IP address."], access=await viva.create_session("networking")
    )

    await run_interview("overridden", [HALF[0], HALF[1], FULL[2]], maxFollowUps=0)
    path = f"/sessions/{session_ids['overridden']}"
    for position, point, verdict in ((0, 1, "PARTIAL"), (0, 1, "COVERED"), (2, 0, "WRONG")):
        override = {"position": position, "point": point, "verdict": verdict, "reason": f"复核后改为 {verdict}"}
        await viva.call("POST", f"{path}/overrides", json=override)

    report = await run_interview("corrected", [speak("今天天气不错"), FULL[1], HALF[2]], maxFollowUps=0)
    message_id = report["questions"][0]["answers"][0]["messageId"]
    path = f"/sessions/{session_ids['corrected']}"
    await viva.call("POST", f"{path}/messages/{message_id}/correction", json={"content": FULL[0]})
    await harness.ready_report(session_ids["corrected"], 120)

    roster = "学号\t姓名\t班级\n2025001\t李四\t二班\n2025002\t王五\t二班\n2025003\t赵六\t二班"
    request = {"bankId": "basics", "roster": roster, "attempts": 2, "questionCount": 3, "shuffle": False}
    request["deadline"] = "2099-01-01T00:00:00Z"
    used, unused, revoked = (await viva.call("POST", "/invitations", json=request))["items"]
    await viva.call("DELETE", f"/invitations/{revoked['id']}")
    tokens = {name: item["url"].partition("#token=")[2] for name, item in {"used": used, "unused": unused}.items()}
    access = await viva.call("POST", "/invitation/start", headers=bearer(tokens["used"]))
    await run_interview("invited", [FULL[0], FULL[1], HALF[2], REST[2]], access=access)

    session_ids["not_started"] = (await harness.ticket(studentId="2024099"))["sessionId"]
    await run_interview("in_follow_up", [speak(FULL[0]), speak(HALF[1])], finish=False)
    return session_ids, tokens


async def record_release(directory, database_url):
    from tests.support.classroom import classroom

    from tests.support.server import Process

    async with classroom(directory, database_url, server=Process) as harness:
        await create_banks(harness.viva)
        session_ids, tokens = await create_interviews(harness)
        await harness.viva.stop()  # waits for background marking
        await harness.viva.start()
        paths = ["/sessions", "/invitations", "/banks", "/banks/basics", "/banks/networking", "/banks/python"]
        paths += [f"/sessions/{session_id}{suffix}" for session_id in session_ids.values() for suffix in SESSION_ROUTES]
        responses = {path: await harness.viva.call("GET", path) for path in paths}
        await harness.viva.stop()
    return {
        "sessionIds": session_ids,
        "invitationTokens": tokens,
        "importedBank": IMPORTED_BANK,
        "responses": responses,
    }


def write_fixture(name, dump, recording):
    (OUTPUT_DIRECTORY / f"{name}.sql").write_text(dump)
    (OUTPUT_DIRECTORY / f"{name}.json").write_text(json.dumps(recording, ensure_ascii=False) + "\n")


def main():
    sys.path.insert(0, str(Path(sys.argv[1]).resolve()))
    from tests.support.mariadb import MariaDB

    with tempfile.TemporaryDirectory() as directory:
        recording = asyncio.run(record_release(directory, f"sqlite:///{directory}/viva.db"))
        with closing(sqlite3.connect(f"{directory}/viva.db")) as connection:
            write_fixture("sqlite", "\n".join(connection.iterdump()) + "\n", recording)

    with tempfile.TemporaryDirectory() as directory, MariaDB() as server:
        recording = asyncio.run(record_release(directory, server.url))
        command = ["mariadb-dump", "--no-defaults", "--host=127.0.0.1", f"--port={server.port}", "--user=root"]
        command += ["--default-character-set=utf8mb4", "--skip-comments", "--skip-add-locks", "viva"]
        write_fixture("mysql", subprocess.check_output(command, text=True), recording)


if __name__ == "__main__":
    main()
