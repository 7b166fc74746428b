"""The size of one question."""

import pytest

from tests.limits.files import build_prose, format_csv, format_json, list_questions
from tests.support.harness import FULL_ANSWERS

pytestmark = pytest.mark.asyncio(loop_scope="module")
limit = pytest.mark.limit

POINT = {"text": build_prose(999) + "完", "weight": 1000, "followUp": "请" * 1000}
LARGEST = {
    "Question; answer": {"question": build_prose(1999) + "？", "answer": build_prose(29_999) + "。"},
    "Code of a question": {"code": "x" * 10_000},
    "Key points of a question": {
        "keyPoints": [POINT | {"accepted": ["同" * 1000] * 10, "misconceptions": ["误"] * 10}] * 20
    },
    "Terms of a question": {"terms": [f"术语{number}" for number in range(100)]},
    "Id, title, topic, term": {"id": "𠮷" * 128, "topic": "𠮷" * 128, "terms": ["𠮷" * 128]},
}
TOO_LARGE = {
    "Question; answer": [{"question": "问" * 1_000_000}],
    "Code of a question": [{"code": "x" * 1_000_000}],
    "Key points of a question": [
        {"keyPoints": [POINT | {"accepted": ["同义"] * 1_000}]},
        {"keyPoints": [{"weight": "x"}] * 100_000},
        {"keyPoints": [{"text": "点" * 1_000_000}]},
        {"keyPoints": [POINT | {"weight": 10**30}]},
    ],
    "Terms of a question": [{"terms": ["词" * 129] * 10_000}],
    "Id, title, topic, term": [{"id": "a" * 1_000_000}, {"terms": ["a" * 1_000_000]}],
}


async def preview_file(viva, filename, content):
    return await viva.request_json(
        "POST", "/banks/import", content=content, params={"filename": filename, "preview": True}
    )


@pytest.mark.parametrize(
    "row", [pytest.param(row, marks=[limit(row), *[pytest.mark.long] * (row != "Question; answer")]) for row in LARGEST]
)
async def test_fields_of_a_question(viva, under_limit, over_limit, row):
    bank = {"id": "𠮷" * 128, "title": "𠮷" * 128, "questions": [{"question": "什么是栈？"} | LARGEST[row]]}
    async with under_limit():
        stored = await viva.request_json("GET", f"/banks/{await viva.add_bank(bank)}")
    assert stored["title"] == bank["title"]
    assert stored["questions"][0].items() >= LARGEST[row].items()
    oversized = [{"question": "什么是堆？"} | fields for fields in TOO_LARGE[row]]
    async with over_limit(megabytes=300):
        result = await preview_file(
            viva, "a.json", format_json({"question": "什么是栈？", "answer": "后进先出"}, *oversized)
        )
    assert len(result["bank"]["questions"]) == 1
    causes = [problem["cause"] for problem in result["problems"]]
    assert len(causes) == len(oversized)
    assert all(cause.endswith("left out") and len(cause) < 20_000 for cause in causes)


@limit("Question; answer")
async def test_a_long_answer_or_topic_is_cut(viva, over_limit):
    table = format_csv([("什么是栈？", "答" * 1_000_000, "题" * 1_000_000)], ("question", "answer", "topic"))
    async with over_limit(megabytes=300):
        result = await preview_file(viva, "a.csv", table)
    (question,) = result["bank"]["questions"]
    assert (len(question["answer"]), len(question["topic"]), len(result["problems"])) == (30_000, 128, 2)


@pytest.mark.long
@pytest.mark.timeout(7500)
@limit("Questions in an interview")
async def test_the_largest_interview_is_taken_and_marked(harness, viva, under_limit):
    def build_largest_question(number, question):
        points = [POINT | {"text": f"{number}.{point} {POINT['text'][10:]}"} for point in range(20)]
        return LARGEST["Question; answer"] | LARGEST["Terms of a question"] | {"id": question, "keyPoints": points}

    await viva.add_bank(
        {"id": "largest", "questions": [build_largest_question(*item) for item in enumerate(list_questions(100))]}
    )
    async with under_limit(megabytes=1000, seconds=7200):  # 2,000 key points for the entailment model
        access = await viva.create_session("largest", questionCount=100, maxFollowUps=0)
        async with harness.connect_client(access) as student:
            while await student.wait_for_turn():
                await student.type_answer(FULL_ANSWERS[0])
        report = await harness.wait_for_report(access["sessionId"], None)
    assert [question["score"] is not None for question in report["questions"]] == [True] * 100
