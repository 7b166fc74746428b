import asyncio
import json

import pytest

from interview.planning.questions import Bank
from interview.scoring.verdicts import Judgement, KeyPointResult, Verdict
from tests.support.api_data import get_error
from tests.support.stored_interviews import FIRST, SECOND, THREADS, create_plan, store_interview

pytestmark = pytest.mark.asyncio(loop_scope="module")

PLAN = create_plan(THREADS)
SECOND_POINT = {"position": 0, "point": 1}


class AcceptedPhrasingJudge:
    """Credits only accepted phrasings, so it would take away every credit that an answer had before."""

    async def judge_answer(self, judge_input):
        quotes = [
            next((text for text in point.accepted if text in judge_input.answer), "")
            for point in judge_input.question.key_points
        ]
        results = [
            KeyPointResult(Verdict.COVERED if quote else Verdict.MISSED, int(bool(quote)), quote) for quote in quotes
        ]
        return Judgement(tuple(results), "accepted")


async def store_unsure_interview(viva, confidence, **columns):
    interview = await store_interview(viva, plan=PLAN, is_finished=False, **columns)
    unsure = KeyPointResult(Verdict.COVERED, 1, "共用", confidence, True, "换了说法")
    await interview.add_answer(0, "大家共用", results=[KeyPointResult(Verdict.MISSED, 0, confidence=0.99), unsure])
    await interview.finish()
    return interview


async def post_dispute(viva, interview, **fields):
    body = {"position": 0, "reason": "我说过了", **fields}
    return await viva.http.post(f"{interview.path}/disputes", json=body, headers=interview.student)


async def list_reviews(viva, **params):
    items = (await viva.request_json("GET", "/reviews", params=params))["items"]
    return [(item["sessionId"], item["point"], item["reasons"]) for item in items]


async def test_queue_orders_disputes_then_failures_then_by_confidence(viva):
    unsure, least_sure = (
        await store_unsure_interview(viva, 0.7, group_name="A"),
        await store_unsure_interview(viva, 0.51),
    )
    failed = await store_interview(viva, plan=PLAN, is_finished=False)
    await failed.add_message(0, "FAILED")
    await failed.finish()
    disputed = await store_interview(viva, FIRST, plan=PLAN)
    assert (await post_dispute(viva, disputed, point=1)).status_code == 201
    assert await list_reviews(viva) == [
        (disputed.id, 1, ["DISPUTED"]),
        (failed.id, None, ["SERVER_FAILURE"]),
        (least_sure.id, 1, ["LOW_CONFIDENCE"]),
        (unsure.id, 1, ["LOW_CONFIDENCE"]),
    ]
    first_page = await viva.request_json("GET", "/reviews?limit=2")
    assert (first_page["total"], first_page["items"][0]["disputes"][0]["reason"]) == (4, "我说过了")
    assert await list_reviews(viva, cursor=first_page["next"]) == (await list_reviews(viva))[2:]
    [item] = (await viva.request_json("GET", "/reviews?group=A"))["items"]
    assert (item["question"], item["answers"][0]["content"]) == (THREADS.question, "大家共用")
    assert (
        item["keyPoint"].items() >= {"text": SECOND, "quote": "共用", "confidence": 0.7, "reason": "换了说法"}.items()
    )
    await viva.request_json("POST", f"{failed.path}/confirmations", json={"position": 0})
    assert (await viva.request_json("GET", "/reviews"))["total"] == 3


async def test_confirmation_or_override_clears_an_item_and_undo_restores_it(viva):
    confirmed, overridden = [await store_unsure_interview(viva, 0.6) for _ in range(2)]
    assert (await viva.request_json("GET", f"{confirmed.path}/report", headers=confirmed.student))["needsReview"]
    for interview in confirmed, overridden:
        await post_dispute(viva, interview, point=1)
    report = await viva.request_json("POST", f"{confirmed.path}/confirmations", json=SECOND_POINT)
    assert (report["score"], report["needsReview"]) == (75, False)
    assert report["questions"][0]["disputes"][0]["resolvedBy"] == "owner"
    body = SECOND_POINT | {"verdict": "MISSED", "reason": "没说到"}
    report = await viva.request_json("POST", f"{overridden.path}/overrides", json=body)
    assert await list_reviews(viva) == (await viva.request_json("GET", "/sessions?needsReview=true"))["items"] == []
    override_id = report["questions"][0]["keyPoints"][1]["overrides"][0]["id"]
    await viva.request_json("DELETE", f"{overridden.path}/overrides/{override_id}")
    assert await list_reviews(viva) == [(overridden.id, 1, ["LOW_CONFIDENCE"])]


async def test_dispute_needs_the_student_and_a_final_mark_and_reveals_nothing(viva):
    running = await store_interview(viva, FIRST, is_finished=False)
    hidden = await store_interview(viva, FIRST, plan=create_plan(THREADS, reveal_answers=False))
    assert get_error(await post_dispute(viva, running)) == (409, "CONFLICT")
    assert get_error(await post_dispute(viva, hidden, position=1)) == (404, "NOT_FOUND")
    response = await viva.http.post(f"{hidden.path}/disputes", json={"position": 0, "reason": "x"})
    assert get_error(response) == (403, "FORBIDDEN")
    for _ in range(2):
        response = await post_dispute(viva, hidden)
    assert len(response.json()["questions"][0]["disputes"]) == 1
    assert SECOND not in response.text
    assert await list_reviews(viva) == [(hidden.id, None, ["DISPUTED"])]
    [item] = (await viva.request_json("GET", "/reviews"))["items"]
    assert [point["text"] for point in item["keyPoints"]] == [FIRST, SECOND]


async def test_accepted_phrasing_updates_the_bank_and_remarks_the_class(viva, monkeypatch):
    monkeypatch.setattr(viva.services.marking_worker, "_judge", AcceptedPhrasingJudge())
    await viva.add_bank(Bank(id="bank", language="zh", questions=(THREADS,)))
    source, classmate, complete, other_class = [
        await store_interview(viva, answer, plan=PLAN, group_name=group)
        for answer, group in [("大家共用", "A"), (f"{FIRST}，大家共用", "A"), (SECOND, "A"), ("大家共用", "B")]
    ]
    await post_dispute(viva, source, point=1)
    path, body = f"{source.path}/accepted-phrasings", SECOND_POINT | {"phrasing": "大家共用"}
    assert await viva.request_json("POST", path, json=body) == {"bankUpdated": True, "interviews": 3, "answers": 2}
    assert await viva.request_json("POST", path, json=body) == {"bankUpdated": True, "interviews": 0, "answers": 0}
    async with asyncio.timeout(30):
        while None in (scores := [item["score"] for item in (await viva.request_json("GET", "/sessions"))["items"]]):
            await asyncio.sleep(0.05)
    assert scores[::-1] == [75, 100, 75, 0]
    for interview, causes in (classmate, ["PHRASING_ACCEPTED"]), (complete, []), (other_class, []):
        [answer] = (await viva.request_json("GET", f"{interview.path}/report"))["questions"][0]["answers"]
        assert [remark["cause"] for remark in answer["remarks"]] == causes
    assert (await viva.request_json("GET", "/banks/bank"))["questions"][0]["keyPoints"][1]["accepted"] == ["大家共用"]
    assert await list_reviews(viva) == []


async def test_overrides_export_as_evaluation_rows(viva):
    overridden, _ = [await store_interview(viva, FIRST) for _ in range(2)]
    body = SECOND_POINT | {"verdict": "PARTIAL", "reason": "说了一半"}
    await viva.request_json("POST", f"{overridden.path}/overrides", json=body)
    assert [json.loads(line) for line in (await viva.http.get("/overrides/export")).text.splitlines()] == [
        {
            "id": f"{overridden.id}-0",
            "question": THREADS.question,
            "reference": THREADS.answer,
            "key_points": [FIRST, SECOND],
            "answer": FIRST,
            "labels": ["covered", "partial"],
            "score": 2.5,
            "max_score": 4,
        }
    ]
