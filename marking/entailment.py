"""Reads an answer of any length against hypotheses, in windows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from language.numbers_zh import spell_numbers
from marking.cross_encoder import CrossEncoder
from marking.decision import merge_windows
from marking.heads import Entailment, TokenIds
from marking.packing import group_hypotheses
from marking.runtime import ModelRuntime
from marking.sequence import MAX_HYPOTHESIS_TOKENS, UNKNOWN_ID
from marking.text_encoder import TextEncoder
from marking.tokenized_answer import TokenizedAnswer

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?%?")
MAX_ENTAILMENT_WINDOWS = 4
"""For each hypothesis. In a longer answer the entailment model reads only the most relevant windows."""


async def compute_entailments(
    runtime: ModelRuntime, answer: TokenizedAnswer, hypotheses: Iterable[str]
) -> dict[str, Entailment]:
    """Return how `answer`, in the entailment model's tokens, relates to each hypothesis."""
    texts = list(hypotheses)
    encodings = await runtime.entailment_tokenizer.run_job(
        lambda tokenizer: tokenizer.encode_texts([_match_numerals(text, answer.text) for text in texts])
    )
    assigned = await _assign_windows(runtime, answer, dict(zip(encodings, texts, strict=True)))
    windows = defaultdict(list)
    for start in sorted(assigned):
        context, window = answer.get_window_context(start), answer.get_window(start)
        for group in group_hypotheses(assigned[start]):
            job = partial(CrossEncoder.predict_entailments, context=context, answer=window, hypotheses=group)
            for token_ids, entailment in zip(group, await runtime.entailment.run_job(job), strict=True):
                windows[token_ids].append(_shift_evidence(entailment, start))
    return {text: merge_windows(windows[token_ids]) for text, token_ids in zip(texts, encodings, strict=True)}


async def locate_part(runtime: ModelRuntime, answer: TokenizedAnswer, description: TokenIds) -> Entailment:
    """Return whether `answer` has the part that a structural key point describes, from its clearest window."""
    windows = []
    for start in answer.list_window_starts():
        context, window = answer.get_window_context(start), answer.get_window(start)
        job = partial(TextEncoder.locate_part, context=context, answer=window, description=description)
        windows.append(_shift_evidence(await runtime.structure.run_job(job), start))
    return max(windows, key=attrgetter("covered"))


async def compute_relevance(runtime: ModelRuntime, answer: TokenizedAnswer, hypothesis: TokenIds) -> float:
    """Return the probability that `answer`, in the small model's tokens, states or contradicts `hypothesis`."""
    windows = [answer.get_window(start) for start in answer.list_window_starts()]
    return max(await _compute_relevances(runtime, answer.context, windows, hypothesis))


async def _assign_windows(
    runtime: ModelRuntime, answer: TokenizedAnswer, hypotheses: dict[TokenIds, str]
) -> dict[int, list[TokenIds]]:
    """Return the hypotheses to read in each window, by the window's start."""
    starts = answer.list_window_starts()
    if len(starts) <= MAX_ENTAILMENT_WINDOWS:
        return {start: list(hypotheses) for start in starts}
    texts = [*map(answer.get_window_text, starts), *hypotheses.values()]
    encodings = await runtime.small_tokenizer.run_job(lambda tokenizer: tokenizer.encode_texts(texts))
    assigned = defaultdict(list)
    for token_ids, small_token_ids in zip(hypotheses, encodings[len(starts) :], strict=True):
        relevances = await _compute_relevances(runtime, (), encodings[: len(starts)], small_token_ids)
        for _, start in sorted(zip(relevances, starts, strict=True))[-MAX_ENTAILMENT_WINDOWS:]:
            assigned[start].append(token_ids)
    return assigned


async def _compute_relevances(
    runtime: ModelRuntime, context: TokenIds, windows: Sequence[TokenIds], hypothesis: TokenIds
) -> list[float]:
    question, key_point = frozenset(context), hypothesis[:MAX_HYPOTHESIS_TOKENS] or (UNKNOWN_ID,)
    return await runtime.relevance.run_job(
        lambda model: [model.estimate_relevance(question, window or (UNKNOWN_ID,), key_point) for window in windows]
    )


def _match_numerals(hypothesis: str, answer: str) -> str:
    """Spell a number in Chinese where `answer` does. The model would take 零点七五 to contradict 0.75."""

    def match_number(number: re.Match[str]) -> str:
        spelled = spell_numbers(number[0])
        return spelled if len(spelled) > 1 and spelled in answer and number[0] not in answer else number[0]

    return _NUMBER.sub(match_number, hypothesis)


def _shift_evidence(entailment: Entailment, offset: int) -> Entailment:
    return replace(entailment, evidence=range(offset + entailment.evidence.start, offset + entailment.evidence.stop))
