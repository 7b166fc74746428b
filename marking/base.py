"""The offline judge's interface and thread count, which can be imported without the inference libraries."""

import os
from collections.abc import Sequence
from typing import Protocol

from interview.scoring.verdicts import Judge, JudgeInput, Judgement

_MAX_ENTAILMENT_THREADS = 4


def count_entailment_threads() -> int:
    return min(max(1, (os.process_cpu_count() or 1) // 2), _MAX_ENTAILMENT_THREADS)


class TieredJudge(Judge, Protocol):
    """Implemented by `OfflineJudge`, which documents the methods, and by the client of the judge process."""

    def load(self) -> None: ...

    async def estimate_verdicts(self, judge_input: JudgeInput, /) -> Judgement: ...

    async def rate_claims(self, question: str, candidates: Sequence[str], /) -> list[float]: ...

    async def classify_text(self, head: str, context: str, text: str, max_tokens: int, /) -> list[float]: ...
