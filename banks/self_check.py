"""Checks a question with the judge: its reference answer must cover its key points, and its follow-ups must not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from banks.diagnostics import Code, Diagnostic, Location, create_diagnostic, get_excerpt
from banks.parsers.markup import split_code
from interview.planning.questions import Question
from interview.planning.story_rubric import is_structural
from interview.scoring.formula import compute_weighted_credit
from interview.scoring.verdicts import JudgeInput, Judgement, KeyPointResult, Verdict, evaluate_points
from interview.text.leaks import reveals_key_point
from language.text import Language

MIN_REFERENCE_SCORE = 90


class RubricJudge(Protocol):
    async def estimate_verdicts(self, judge_input: JudgeInput, /) -> Judgement: ...

    async def judge_answer(self, judge_input: JudgeInput, /) -> Judgement: ...

    async def rate_claims(self, question: str, candidates: Sequence[str], /) -> list[float]: ...


@dataclass(frozen=True, slots=True)
class CheckResult:
    score: float | None
    """Of the reference answer, from 0 to 100. None without an answer or without key points."""
    findings: list[Diagnostic]


async def check_question(judge: RubricJudge, question: Question, language: Language) -> CheckResult:
    """The estimate passes verbatim key points. Only the entailment model can fail a point."""
    location = Location(excerpt=get_excerpt(question.question))
    if not question.key_points:
        return CheckResult(None, [create_diagnostic(location, Code.NO_KEY_POINTS, text=question.question)])
    findings, score = [], None
    if question.answer:
        results = await _judge_reference_answer(judge, JudgeInput(question, _get_spoken_answer(question), language))
        score = round(100 * compute_weighted_credit(question.key_points, [result.credit for result in results]), 1)
        if score < MIN_REFERENCE_SCORE:
            findings.append(create_diagnostic(location, Code.LOW_REFERENCE_SCORE, score=round(score)))
        findings += [
            create_diagnostic(location, Code.POINT_NOT_IN_ANSWER, point_index=index, text=point.text)
            for index, (point, result) in enumerate(zip(question.key_points, results, strict=True))
            if result.credit == 0 or (score < MIN_REFERENCE_SCORE and result.verdict is not Verdict.COVERED)
        ]
    for index, point in enumerate(question.key_points):
        if point.follow_up and await _reveals_point(judge, question, index, language):
            findings.append(
                create_diagnostic(location, Code.FOLLOW_UP_REVEALS_POINT, point_index=index, text=point.follow_up)
            )
    return CheckResult(score, findings)


def _get_spoken_answer(question: Question) -> str:
    return split_code(question.answer)[0] or question.answer


async def _judge_reference_answer(judge: RubricJudge, judge_input: JudgeInput) -> list[KeyPointResult]:
    results = list((await judge.estimate_verdicts(judge_input)).results)
    uncovered = [index for index, result in enumerate(results) if result.verdict is not Verdict.COVERED]
    for index, result in (await evaluate_points(judge.judge_answer, judge_input, uncovered)).items():
        results[index] = result
    return results


async def _reveals_point(judge: RubricJudge, question: Question, index: int, language: Language) -> bool:
    """Whether the follow-up shares the point's wording, or would cover the point if a student said it."""
    point = question.key_points[index]
    if reveals_key_point(point.follow_up, point, question.question):
        return True
    if is_structural(question, point):  # it holds no fact to give away
        return False
    judge_input = JudgeInput(question, point.follow_up, language)
    for judge_answer in judge.estimate_verdicts, judge.judge_answer:
        if (await evaluate_points(judge_answer, judge_input, [index]))[index].verdict is not Verdict.COVERED:
            return False
    return True
