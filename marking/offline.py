"""The offline judge: decides by textual entailment whether an answer states each key point."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from interview.planning.questions import KeyPoint
from interview.planning.story_rubric import is_structural
from interview.scoring.repetition import repeats_interviewer
from interview.scoring.verdicts import JudgeInput, Judgement, KeyPointResult, Verdict
from marking.decision import apply_statements, decide_verdict
from marking.entailment import compute_entailments, compute_relevance, locate_part
from marking.heads import Entailment, TokenIds
from marking.runtime import ModelRuntime
from marking.sequence import CLAIM_LABELS, MAX_ANSWER_TOKENS, select_classifier_context
from marking.tokenized_answer import TokenizedAnswer
from providers.model_store import ModelStore

JUDGE_NAME = "offline"

_UNCERTAIN_RANGE = (0.2, 0.8)
_MIN_STATEMENT_OVERLAP = 0.7
# The model is unreliable on terse text such as "LIFO", and a lost key point costs more than a kept aside.
_TERSE_CLAIM_BYTES = 12
_TERSE_SOLE_CLAIM_BYTES = 40
_RELEVANCE_THRESHOLD = 0.25
_VERBATIM_CONFIDENCE = 0.95
_NO_EVIDENCE = KeyPointResult(Verdict.MISSED, 0, confidence=1)

type _Evaluator = Callable[
    [JudgeInput, TokenizedAnswer, dict[KeyPoint, TokenIds]], Awaitable[dict[KeyPoint, KeyPointResult]]
]


class OfflineJudge:
    def __init__(self, store: ModelStore, entailment_niceness: int = 0) -> None:
        self.runtime = ModelRuntime(store, entailment_niceness)

    def load(self) -> None:
        """Block while the models are downloaded, converted and loaded."""
        self.runtime.load_models()

    async def judge_answer(self, judge_input: JudgeInput) -> Judgement:
        """Return the entailment model's verdicts, which make marks."""
        return await self._evaluate_points(judge_input, self._judge_points)

    async def estimate_verdicts(self, judge_input: JudgeInput) -> Judgement:
        """Return fast verdicts, which may choose a step and never make a mark.

        They are certain only of a key point that is stated verbatim, or that the answer has no bearing on.
        A structural key point gets the same verdict as from `judge_answer`.
        """
        return await self._evaluate_points(judge_input, self._estimate_points)

    async def rate_claims(self, question: str, candidates: Sequence[str]) -> list[float]:
        """Return the probability that each candidate key point is a self-contained claim that answers `question`."""
        terse_bytes = _TERSE_SOLE_CLAIM_BYTES if len(candidates) == 1 else _TERSE_CLAIM_BYTES
        ratings = []
        for candidate in candidates:
            scores = await self.classify_text("claim", question, candidate[: MAX_ANSWER_TOKENS - 1])
            floor = 0.5 if len(candidate.encode()) <= terse_bytes else 0.0
            ratings.append(max(floor, scores[CLAIM_LABELS.index("claim")]) if scores else 0.0)
        return ratings

    async def classify_text(
        self, head: str, context: str, text: str, max_tokens: int = MAX_ANSWER_TOKENS
    ) -> list[float]:
        """Return the small model's class probabilities for `text`; none if it is empty or exceeds `max_tokens`."""
        context_ids, text_ids = await self._encode_texts([context, text])
        if not 0 < len(text_ids) <= max_tokens:
            return []
        prefix = select_classifier_context(context_ids)
        return await self.runtime.classifier.run_job(lambda model: model.classify_text(head, prefix, text_ids))

    async def _evaluate_points(self, judge_input: JudgeInput, evaluate: _Evaluator) -> Judgement:
        """`evaluate` gets the key points that state facts, each with its tokens."""
        points = judge_input.question.key_points
        answer = await self.runtime.small_tokenizer.run_job(partial(TokenizedAnswer.from_input, judge_input))
        if not (answer.token_ids and answer.text.strip()):
            return Judgement((_NO_EVIDENCE,) * len(points), JUDGE_NAME)
        results, factual = {}, {}
        for point, token_ids in zip(points, await self._encode_texts([point.text for point in points]), strict=True):
            if is_structural(judge_input.question, point):
                entailment = await locate_part(self.runtime, answer, token_ids)
                results[point] = decide_verdict(entailment, answer.extract_quote(entailment.evidence))
            else:
                factual[point] = token_ids
        if factual:
            results |= await evaluate(judge_input, answer, factual)
        for point, result in results.items():
            if result.quote and repeats_interviewer(result.quote, judge_input):
                results[point] = _NO_EVIDENCE
            elif result.quote != point.text:
                results[point] = replace(result, quote=answer.widen_quote(result.quote))
        return Judgement(tuple(results[point] for point in points), JUDGE_NAME)

    async def _judge_points(
        self, judge_input: JudgeInput, answer: TokenizedAnswer, points: dict[KeyPoint, TokenIds]
    ) -> dict[KeyPoint, KeyPointResult]:
        premise = await self.runtime.entailment_tokenizer.run_job(partial(TokenizedAnswer.from_input, judge_input))
        if not premise.token_ids:
            return dict.fromkeys(points, _NO_EVIDENCE)
        entailments = await compute_entailments(self.runtime, premise, [point.text for point in points])
        results, paraphrased = {}, {}
        for point in points:
            if _is_verbatim(point.text, answer.text):
                results[point] = _decide_verbatim_point(premise, point, entailments[point.text])
            else:
                paraphrased[point] = entailments[point.text]
        for point, entailment in (await self._consult_statements(premise, paraphrased)).items():
            result = results[point] = decide_verdict(entailment, premise.extract_quote(entailment.evidence))
            if result.verdict is Verdict.WRONG and not await self._is_relevant(answer, points[point]):
                # The model reads a bare negative, such as "nothing to add", as a contradiction of any point.
                results[point] = replace(result, verdict=Verdict.MISSED, quote="")
        return results

    async def _is_relevant(self, answer: TokenizedAnswer, hypothesis: TokenIds) -> bool:
        return await compute_relevance(self.runtime, answer, hypothesis) > _RELEVANCE_THRESHOLD

    async def _estimate_points(
        self, _: JudgeInput, answer: TokenizedAnswer, points: dict[KeyPoint, TokenIds]
    ) -> dict[KeyPoint, KeyPointResult]:
        return {point: await self._estimate_point(answer, point, token_ids) for point, token_ids in points.items()}

    async def _estimate_point(self, answer: TokenizedAnswer, point: KeyPoint, hypothesis: TokenIds) -> KeyPointResult:
        if _is_verbatim(point.text, answer.text):
            return KeyPointResult(Verdict.COVERED, 1, point.text, _VERBATIM_CONFIDENCE)
        relevance = await compute_relevance(self.runtime, answer, hypothesis)
        # A relevant text is about as likely to be right as wrong.
        return KeyPointResult(Verdict.MISSED, 0, "", round(1 - relevance / 2, 3), relevance > _RELEVANCE_THRESHOLD)

    async def _consult_statements(
        self, premise: TokenizedAnswer, entailments: dict[KeyPoint, Entailment]
    ) -> dict[KeyPoint, Entailment]:
        """Read the answer against each point's accepted phrasing and misconception that share most tokens with it.

        They cost a second pass, so a certain verdict is checked only if it is not COVERED, against an accepted phrasing
        whose tokens mostly occur in the answer.
        """
        texts = [text for point in entailments for text in (*point.accepted, *point.misconceptions)]
        encodings = await self.runtime.entailment_tokenizer.run_job(lambda tokenizer: tokenizer.encode_texts(texts))
        answer_tokens = set(premise.token_ids)
        overlaps = {
            text: sum(token in answer_tokens for token in token_ids) / max(1, len(token_ids))
            for text, token_ids in zip(texts, encodings, strict=True)
        }
        accepted, misconceptions = {}, {}
        for point, entailment in entailments.items():
            is_uncertain = _UNCERTAIN_RANGE[0] < entailment.covered < _UNCERTAIN_RANGE[1]
            closest = max(point.accepted, key=overlaps.__getitem__, default="")
            if closest and (is_uncertain or (entailment.covered < 0.5 and overlaps[closest] >= _MIN_STATEMENT_OVERLAP)):
                accepted[point] = closest
            if point.misconceptions and is_uncertain:
                misconceptions[point] = max(point.misconceptions, key=overlaps.__getitem__)
        stated = await compute_entailments(self.runtime, premise, [*accepted.values(), *misconceptions.values()])
        return {
            point: apply_statements(
                entailment, stated.get(accepted.get(point, "")), stated.get(misconceptions.get(point, ""))
            )
            for point, entailment in entailments.items()
        }

    async def _encode_texts(self, texts: Sequence[str]) -> list[TokenIds]:
        return await self.runtime.small_tokenizer.run_job(lambda tokenizer: tokenizer.encode_texts(texts))


def _decide_verbatim_point(premise: TokenizedAnswer, point: KeyPoint, entailment: Entailment) -> KeyPointResult:
    """Only later words can retract the statement, and the model may mistake a neighbouring claim for that."""
    statement_end = premise.text.find(point.text) + len(point.text)
    is_disputed = entailment.covered < 0.5 and premise.offsets[entailment.evidence[-1]][0] > statement_end
    confidence = 0.5 if is_disputed else round(max(entailment.covered, _VERBATIM_CONFIDENCE), 3)
    return KeyPointResult(Verdict.COVERED, 1, point.text, confidence, needs_review=is_disputed)


def _is_verbatim(key_point: str, answer: str) -> bool:
    """Return True if `answer` has `key_point` as whole clauses, so that no negation is attached to it."""
    start = answer.find(key_point)
    neighbours = answer[max(0, start - 2) : start].rstrip()[-1:] + answer[start + len(key_point) :][:1]
    return start >= 0 and not any(character.isalnum() or character == " " for character in neighbours)
