"""How the chat judge's verdicts are verified, with scripted judges."""

import pytest

from interview.planning.questions import KeyPoint, Question
from interview.scoring.verdicts import JudgeInput, Judgement, KeyPointResult, Verdict
from llm.errors import InvalidResponseError
from marking.fallback import FallbackJudge
from providers.errors import ProviderError

QUESTION = Question(question="Why?", key_points=[KeyPoint(text="first"), KeyPoint(text="second")])
JUDGE_INPUT = JudgeInput(QUESTION, "first, and more", "en")


class ScriptedJudge:
    """Covers the key points in `covered`, and records its inputs."""

    def __init__(self, name, covered=(), error=None):
        self.name, self.covered, self.error = name, covered, error
        self.judged, self.estimated = [], []

    async def judge_answer(self, judge_input):
        if self.error:
            raise self.error
        self.judged.append(judge_input.answer)
        return self.build_judgement(judge_input)

    async def estimate_verdicts(self, judge_input):
        self.estimated.append(judge_input.answer)
        return self.build_judgement(judge_input)

    def build_judgement(self, judge_input):
        results = (
            KeyPointResult(Verdict.COVERED, 1, "first", 0.98)
            if point.text in self.covered
            else KeyPointResult(Verdict.MISSED, 0, "", 0.98)
            for point in judge_input.question.key_points
        )
        return Judgement(tuple(results), self.name)


async def test_agreement_needs_no_entailment_model_and_checks_the_quote_alone():
    offline = ScriptedJudge("offline", ["first"])
    judgement = await FallbackJudge(ScriptedJudge("chat", ["first"]), offline).judge_answer(JUDGE_INPUT)
    assert (judgement.judge, offline.judged, offline.estimated) == ("chat", [], ["first"])
    assert [(result.needs_review, result.confidence) for result in judgement.results] == [(False, 0.998), (False, 0.9)]


async def test_an_uncredited_point_that_is_stated_verbatim_is_flagged():
    judgement = await FallbackJudge(ScriptedJudge("chat"), ScriptedJudge("offline", ["first"])).judge_answer(
        JUDGE_INPUT
    )
    assert [(result.credit, result.needs_review) for result in judgement.results] == [(0, True), (0, False)]


async def test_disagreement_keeps_the_chat_verdict_and_flags_it():
    offline = ScriptedJudge("offline", ["first"])
    judge = FallbackJudge(ScriptedJudge("chat", ["first", "second"]), offline)
    first, second = (await judge.judge_answer(JUDGE_INPUT)).results
    assert (first.needs_review, second.needs_review, second.verdict) == (False, True, Verdict.COVERED)
    assert second.confidence < 0.5
    assert offline.judged == ["first, and more", "first"], "the supported point is read from its quote alone"


async def test_credit_with_no_support_at_all_is_replaced_and_flagged():
    judgement = await FallbackJudge(ScriptedJudge("chat", ["first"]), ScriptedJudge("offline")).judge_answer(
        JUDGE_INPUT
    )
    assert (judgement.judge, judgement.is_provisional) == ("offline", False)
    assert [(result.credit, result.needs_review) for result in judgement.results] == [(0, True), (0, False)]


@pytest.mark.parametrize(("error", "expected"), [(ProviderError("down"), True), (InvalidResponseError("bad"), False)])
async def test_only_an_outage_makes_a_mark_provisional(error, expected):
    judgement = await FallbackJudge(ScriptedJudge("chat", error=error), ScriptedJudge("offline")).judge_answer(
        JUDGE_INPUT
    )
    assert (judgement.judge, judgement.is_provisional) == ("offline", expected)
