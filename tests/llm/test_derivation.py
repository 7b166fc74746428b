import json

import pytest

from banks.enrichment.derivation import complete_bank
from interview.planning.questions import Bank, Question
from llm.tasks.derivation import apply_derived_rubrics, derive_rubrics, find_incomplete_questions
from tests.support.stored_interviews import FIRST, INDEXES, SECOND, THREADS

BANK = Bank(
    id="os", language="zh", questions=(Question(id="bare", question=THREADS.question, answer=THREADS.answer), INDEXES)
)


async def derive_bank(client, **options):
    rubrics = await derive_rubrics(client, find_incomplete_questions(BANK), **options)
    return apply_derived_rubrics(complete_bank(BANK), rubrics)


async def test_the_models_points_are_kept_but_no_leaking_follow_up_or_invented_term(chat, client):
    points = [{"text": FIRST, "followUp": "系统把东西交给谁？"}, {"text": SECOND, "followUp": f"是不是{SECOND}？"}]
    chat.responder = lambda _: json.dumps({"keyPoints": points, "terms": ["线程", "Kafka"]}, ensure_ascii=False)
    question, written = (await derive_bank(client)).questions
    assert [point.text for point in question.key_points] == [FIRST, SECOND]
    assert question.key_points[0].follow_up == "系统把东西交给谁？"
    assert "共享内存" not in question.key_points[1].follow_up != ""
    assert question.terms == ("线程",)
    assert (written.key_points, chat.calls) == (INDEXES.key_points, 1)


@pytest.mark.parametrize("texts", [[], ["协程由用户态调度"], [THREADS.question], [FIRST, FIRST], [""]])
async def test_invalid_points_fall_back_to_the_rules(chat, client, texts):
    chat.responder = lambda _: json.dumps({"keyPoints": [{"text": text} for text in texts]}, ensure_ascii=False)
    assert await derive_bank(client) == complete_bank(BANK)


async def test_derivation_times_out_on_a_stalled_model(chat, client):
    chat.inject_fault("hang")
    assert await derive_bank(client, seconds=0.1) == complete_bank(BANK)
