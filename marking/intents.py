"""Classifies an utterance as an answer or a request, by meaning and in the light of the question."""

from interview.dialog.intents import Intent, IntentResult
from interview.planning.questions import Question
from interview.scoring.verdicts import JudgeInput, Verdict
from interview.text.tokenization import detect_language
from language.text import LETTER_OR_DIGIT
from marking.base import TieredJudge
from marking.sequence import MAX_REQUEST_TOKENS, REQUEST_LABELS

INTENTS_BY_LABEL = {
    "answer": Intent.ANSWER,
    "repeat": Intent.REPEAT,
    "wait": Intent.THINK,
    "hint": Intent.HINT,
    "clarify": Intent.CLARIFY,
    "amend": Intent.AMEND,
    "skip": Intent.SKIP,
    "stop": Intent.STOP,
    "dont_know": Intent.DONT_KNOW,
    "filler": Intent.NOTHING,
    "try_again": Intent.TRY_AGAIN,
    "plead": Intent.PLEAD,
}

_MAX_ANSWER_PROBABILITY = 0.08
"""A request that is more probably an answer than this is uncertain."""
_IRREVERSIBLE_LABELS = ("skip", "dont_know", "stop")
_MIN_IRREVERSIBLE_PROBABILITY = 0.7
"""A less probable request to leave the question or the interview is uncertain."""
_MAX_REQUEST_LENGTH = 8 * MAX_REQUEST_TOKENS
_SILENCE_CHARACTERS = " \t\r\n，。！？、…,.!?"


class RequestClassifier:
    def __init__(self, judge: TieredJudge) -> None:
        self._judge = judge

    async def classify_intent(
        self, utterance: str, question: Question, prompt: str = "", *, is_partial: bool = False
    ) -> IntentResult:
        if not utterance.strip(_SILENCE_CHARACTERS):
            return IntentResult(Intent.NOTHING)
        if len(utterance) > _MAX_REQUEST_LENGTH or not LETTER_OR_DIGIT.search(utterance):  # "==" is a typed answer
            return IntentResult(Intent.ANSWER)
        judge_input = JudgeInput(question, utterance, detect_language([question.question]), prompt)
        context = f"{question.question}\n{prompt}".rstrip()
        if not (scores := await self._judge.classify_text("request", context, utterance, MAX_REQUEST_TOKENS)):
            return IntentResult(Intent.ANSWER)
        probabilities = dict(zip(REQUEST_LABELS, scores, strict=True))
        label = max(probabilities, key=probabilities.__getitem__)
        if label == "answer" or (not is_partial and await self._supports_key_point(judge_input)):
            return IntentResult(Intent.ANSWER)
        is_doubtful = label in _IRREVERSIBLE_LABELS and probabilities[label] < _MIN_IRREVERSIBLE_PROBABILITY
        is_certain = probabilities["answer"] <= _MAX_ANSWER_PROBABILITY and not is_doubtful
        return IntentResult(INTENTS_BY_LABEL[label], is_certain)

    async def _supports_key_point(self, judge_input: JudgeInput) -> bool:
        """The entailment model is run only if the estimate cannot rule support out."""
        estimate = await self._judge.estimate_verdicts(judge_input)
        if all(result.verdict is Verdict.MISSED and not result.needs_review for result in estimate.results):
            return False
        judgement = await self._judge.judge_answer(judge_input)
        return any(result.verdict is Verdict.COVERED for result in judgement.results)
