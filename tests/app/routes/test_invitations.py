import asyncio
import io
from datetime import timedelta

import openpyxl
import pytest
from sqlalchemy import update
from websockets.asyncio.client import connect

from db.tables import get_utc_now, invitation, session
from tests.support.api_data import build_bank, build_login_headers, get_error
from tests.support.server import build_bearer_headers
from tests.support.stored_interviews import StoredInterview

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def create_invitations(viva, roster="2024001\t张三\tA", **fields):
    return (await viva.request_json("POST", "/invitations", json={"bankId": "backend", "roster": roster, **fields}))[
        "items"
    ]


def build_invitation_headers(item):
    return build_bearer_headers(item["url"].partition("/invite#token=")[2])


async def start_interview(viva, item):
    return await viva.http.post("/invitation/start", headers=build_invitation_headers(item))


async def update_all_rows(viva, table, **values):
    async with viva.services.engine.begin() as connection:
        await connection.execute(update(table).values(**values))


async def receive_first_frame(viva, access):
    async with connect(viva.get_socket_url(access), proxy=None) as socket:
        return await socket.recv()


async def test_each_student_gets_a_link_to_the_interview_described(viva):
    items = await create_invitations(
        viva, "2024001\t张三\tA\n2024002\t李四", group="B", style="practice", questionCount=2
    )
    assert [(entry["studentId"], entry["group"], entry["used"]) for entry in items] == [
        ("2024001", "A", 0),
        ("2024002", "B", 0),
    ]
    access = (await start_interview(viva, items[1])).json()
    stored = await viva.request_json(
        "GET", f"/sessions/{access['sessionId']}", headers=build_bearer_headers(access["token"])
    )
    assert (stored["studentId"], stored["studentName"], stored["style"]) == ("2024002", "李四", "practice")
    own = await viva.request_json("GET", "/invitation", headers=build_invitation_headers(items[1]))
    assert (own["questionCount"], own["timeLimitMinutes"]) == (2, None)
    assert (own["used"], [entry["sessionId"] for entry in own["interviews"]]) == (1, [access["sessionId"]])
    assert (await viva.request_json("GET", "/invitation", headers=build_invitation_headers(items[0])))[
        "interviews"
    ] == []

    first = await viva.request_json("GET", "/invitations", params={"limit": 1})
    second = await viva.request_json("GET", "/invitations", params={"limit": 1, "cursor": first["next"]})
    assert (first["items"], second["items"], second["next"]) == (
        [items[1] | {"used": 1, "status": "OPENED"}],
        [items[0]],
        None,
    )
    assert (await viva.request_json("GET", "/invitations", params={"group": "A"}))["items"] == [items[0]]


async def test_concurrent_starts_use_one_attempt_until_none_is_left(viva):
    [item] = await create_invitations(viva, attempts=2)
    session_ids = set()
    for attempt in (1, 2):
        session_ids |= {
            entry.json()["sessionId"]
            for entry in await asyncio.gather(*(start_interview(viva, item) for _ in range(8)))
        }
        assert len(session_ids) == attempt
        await update_all_rows(viva, session, status="FINISHED")
    assert get_error(await start_interview(viva, item)) == (403, "NO_ATTEMPTS_LEFT")
    await viva.request_json("DELETE", f"/sessions/{max(session_ids)}")
    assert (await start_interview(viva, item)).json()["sessionId"] not in session_ids


async def test_only_a_running_interview_continues_after_the_deadline(viva):
    started, opened, unused = await create_invitations(viva, "a1\nb2\nc3")
    running, waiting = [(await start_interview(viva, entry)).json() for entry in (started, opened)]
    assert "SESSION_READY" in await receive_first_frame(viva, running)
    await update_all_rows(viva, invitation, deadline=get_utc_now() - timedelta(minutes=1))
    assert (await start_interview(viva, started)).json()["sessionId"] == running["sessionId"]
    assert "SESSION_READY" in await receive_first_frame(viva, running)
    assert "UNAUTHORIZED" in await receive_first_frame(viva, waiting)
    for item in (opened, unused):
        assert get_error(await start_interview(viva, item)) == (403, "DEADLINE_PASSED")


async def test_revoked_invitation_cannot_start(viva):
    [item] = await create_invitations(viva)
    access = (await start_interview(viva, item)).json()
    for _ in range(2):
        await viva.request_json("DELETE", f"/invitations/{item['id']}")
    assert get_error(await start_interview(viva, item)) == (403, "INVITATION_REVOKED")
    assert get_error(await viva.http.get("/invitation", headers=build_invitation_headers(item))) == (
        403,
        "INVITATION_REVOKED",
    )
    assert "UNAUTHORIZED" in await receive_first_frame(viva, access)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"bankId": "gone"}, (404, "UNKNOWN_BANK")),
        ({"targetPosition": "front-end developer"}, (422, "CANNOT_DRAW")),
        ({"roster": "a1\na1"}, (422, "BAD_ROSTER")),
        ({"deadline": "2020-01-01T00:00:00Z"}, (422, "INVALID")),
        ({"deadline": "2999-01-01T00:00:00"}, (422, "INVALID")),
    ],
)
async def test_invalid_invitation_request_creates_nothing(viva, fields, expected):
    assert (
        get_error(await viva.http.post("/invitations", json={"bankId": "backend", "roster": "a1", **fields}))
        == expected
    )
    assert (await viva.request_json("GET", "/invitations"))["items"] == []


async def finish_exam(viva, item):
    """Answer the first question, quit, and return the session's access response."""
    access = (await start_interview(viva, item)).json()
    interview = StoredInterview()
    interview.engine, interview.id = viva.services.engine, access["sessionId"]
    await interview.update_row(status="IN_PROGRESS", started_at=get_utc_now())
    await interview.add_message(0, "DONT_KNOW", "I don't know")
    await interview.finish("QUIT")
    return access


async def get_student_report(viva, access):
    headers = build_bearer_headers(access["token"])
    report = await viva.request_json("GET", f"/sessions/{access['sessionId']}/report", headers=headers)
    assert ("Recently used" in str(report)) == (report["answersHidden"] is None)
    return report


async def list_fields(viva, *names, **params):
    items = (await viva.request_json("GET", "/invitations", params=params))["items"]
    return [tuple(item[name] for name in names) for item in reversed(items)]


async def test_answers_are_hidden_until_the_deadline_passes_and_the_class_has_finished(viva):
    first, second = await create_invitations(viva, "a1\nb2")
    access = await finish_exam(viva, first)
    report = await get_student_report(viva, access)
    assert (report["answersHidden"], report["score"]) == ("EXAM_OPEN", 0)
    await receive_first_frame(viva, (await start_interview(viva, second)).json())
    await update_all_rows(viva, invitation, deadline=get_utc_now() - timedelta(minutes=1))
    assert (await get_student_report(viva, access))["answersHidden"] == "EXAM_OPEN"
    await update_all_rows(viva, session, status="FINISHED")
    assert (await get_student_report(viva, access))["answersHidden"] is None


async def test_teacher_releases_answers_for_the_listed_invitations_only(viva):
    items = await create_invitations(viva, "a1\nb2")
    accesses = [await finish_exam(viva, item) for item in items]
    response = await viva.http.post("/invitations/release", json={"invitationIds": [items[1]["id"], 10**9]})
    assert get_error(response) == (404, "NOT_FOUND")
    await viva.request_json("POST", "/invitations/release", json={"invitationIds": [items[0]["id"]]})
    assert [(await get_student_report(viva, access))["answersHidden"] for access in accesses] == [None, "EXAM_OPEN"]
    assert await list_fields(viva, "answersReleased") == [(True,), (False,)]


async def test_retakes_draw_unseen_questions(viva):
    [item] = await create_invitations(viva, attempts=4, questionCount=1)
    reports = [await get_student_report(viva, await finish_exam(viva, item)) for _ in range(4)]
    assert {report["questions"][0]["questionId"] for report in reports} == {"q0", "q1", "q2", "q3"}


async def test_exam_on_a_practice_bank_warns_and_blocks_practice_until_it_ends(viva):
    await viva.add_bank(build_bank(practice=True))
    created = await viva.request_json("POST", "/invitations", json={"bankId": "backend", "roster": "a1"})
    [item] = created["items"]
    assert (item["answersPublic"], [warning["code"] for warning in created["warnings"]]) == (True, ["ANSWERS_PUBLIC"])
    await receive_first_frame(viva, (await start_interview(viva, item)).json())

    async def post_session(login, style):
        body = {"bankId": "backend", "style": style, "studentId": "a1"}
        return await viva.http.post("/sessions", json=body, headers=login and build_login_headers(login))

    for login, style in ("a1", "practice"), ("a1", "exam"), (None, "practice"):
        assert get_error(await post_session(login, style)) == (403, "EXAM_IN_PROGRESS")
    assert (await post_session("b2", "practice")).status_code == 201
    await update_all_rows(viva, session, status="FINISHED")
    assert (await post_session("a1", "practice")).status_code == 201


async def test_an_earlier_practice_is_closed_and_hides_its_answers_during_an_exam(viva):
    await viva.add_bank(build_bank())
    practice = await viva.create_session("backend", style="practice", studentId="a1")
    path, headers = f"/sessions/{practice['sessionId']}", build_bearer_headers(practice["token"])
    assert "SESSION_READY" in await receive_first_frame(viva, practice)
    await receive_first_frame(viva, await viva.create_session("backend", studentId="a1"))

    assert "UNAUTHORIZED" in await receive_first_frame(viva, practice)
    assert (await viva.request_json("GET", path, headers=headers))["cannotStart"] == "EXAM_IN_PROGRESS"
    assert (await viva.request_json("GET", f"{path}/report", headers=headers))["answersHidden"] == "EXAM_OPEN"
    await update_all_rows(viva, session, status="FINISHED")
    assert (await viva.request_json("GET", f"{path}/report", headers=headers))["answersHidden"] is None


async def test_repeated_roster_returns_the_existing_invitations(viva):
    [first], [duplicate] = await asyncio.gather(create_invitations(viva, "a1"), create_invitations(viva, "a1"))
    again = await viva.request_json("POST", "/invitations", json={"bankId": "backend", "roster": "b2\na1"})
    assert first == duplicate == again["items"][1]
    assert [(warning["code"], warning["params"]) for warning in again["warnings"]] == [
        ("ALREADY_INVITED", {"count": 1})
    ]
    await create_invitations(viva, "a1", questionCount=2)
    await create_invitations(viva, "a1", allowDuplicates=True)
    assert await list_fields(viva, "studentId") == [("a1",), ("b2",), ("a1",), ("a1",)]


async def test_status_and_export_distinguish_finished_opened_and_absent(viva):
    finished, opened, _ = await create_invitations(viva, "a1 Ann\nb2 Bob\nc3 Cy")
    await finish_exam(viva, finished)
    access = (await start_interview(viva, opened)).json()
    fields = "status", "used", "score"
    assert await list_fields(viva, *fields) == [("FINISHED", 1, 0), ("OPENED", 1, None), ("NOT_STARTED", 0, None)]
    assert await list_fields(viva, "studentId", student="bo") == [("b2",)]
    await update_all_rows(viva, invitation, deadline=get_utc_now() - timedelta(minutes=1))
    assert await list_fields(viva, *fields) == [("FINISHED", 1, 0), ("MISSED", 0, None), ("MISSED", 0, None)]
    assert (await viva.request_json("GET", f"/sessions/{access['sessionId']}"))["cannotStart"] == "DEADLINE_PASSED"
    workbook = openpyxl.load_workbook(io.BytesIO((await viva.http.get("/marks/export")).content))
    rows = [(row[2], row[8]) for row in workbook.worksheets[0].values]
    assert rows[1:] == [("Ann", "Ended early"), ("Bob", "Not started"), ("Cy", "Absent")]


async def test_revoked_invitation_still_leads_to_its_report(viva):
    [item] = await create_invitations(viva, attempts=2)
    access = await finish_exam(viva, item)
    await viva.request_json("DELETE", f"/invitations/{item['id']}")
    own = await viva.request_json("GET", "/invitation", headers=build_invitation_headers(item))
    assert (own["revoked"], [attempt["sessionId"] for attempt in own["interviews"]]) == (True, [access["sessionId"]])
    assert get_error(await start_interview(viva, item)) == (403, "INVITATION_REVOKED")


async def test_bank_changes_are_reported_and_leave_old_titles_alone(viva):
    [item] = await create_invitations(viva, attempts=3, questionCount=4, topics=["Caches"])
    access = await finish_exam(viva, item)
    await viva.add_bank(build_bank(3, title="Renamed"))
    assert await list_fields(viva, "bankProblem") == [("FEWER_QUESTIONS",)]
    assert (await get_student_report(viva, await finish_exam(viva, item)))["drawn"] == 3
    await viva.add_bank(build_bank(questions=[{**build_bank()["questions"][0], "topic": "Locks"}]))
    assert await list_fields(viva, "bankProblem") == [("CANNOT_DRAW",)]
    await viva.request_json("DELETE", "/banks/backend")
    own = await viva.request_json("GET", "/invitation", headers=build_invitation_headers(item))
    assert (own["bankProblem"], own["bankTitle"], own["language"]) == ("DELETED", "Back end", "en")
    assert get_error(await start_interview(viva, item)) == (404, "UNKNOWN_BANK")
    assert (await get_student_report(viva, access))["bankTitle"] == "Back end"
