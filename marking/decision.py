"""Turns the cross-encoder's probabilities into a verdict."""

from collections.abc import Sequence
from dataclasses import replace

from interview.scoring.verdicts import KeyPointResult, Verdict
from marking.heads import Entailment

REVIEW_THRESHOLD = 0.8
"""A result with a lower confidence needs review."""
_STATEMENT_THRESHOLD = 0.75
"""An accepted phrasing decides its key point when it is this probably stated."""
_MISCONCEPTION_THRESHOLD = 0.9
_WRONG_THRESHOLD = 0.65
"""WRONG tells the student that they erred, and retracts earlier credit. A weaker contradiction is MISSED."""


def merge_windows(entailments: Sequence[Entailment]) -> Entailment:
    """Pick the window that decides a hypothesis. A later statement replaces an earlier one that is not much clearer."""
    best = entailments[0]
    for entailment in entailments[1:]:
        is_decisive = max(entailment.covered, entailment.wrong) >= REVIEW_THRESHOLD
        if is_decisive or _get_decisiveness(entailment) > _get_decisiveness(best):
            best = entailment
    return best


def apply_statements(point: Entailment, accepted: Entailment | None, misconception: Entailment | None) -> Entailment:
    """Replace the key point's entailment if the answer clearly states an accepted phrasing or a misconception.

    A right answer shares many words with a misconception, so that never removes credit or adds confidence.
    """
    best = accepted if accepted and accepted.covered >= max(_STATEMENT_THRESHOLD, point.covered) else point
    if misconception and misconception.covered >= _MISCONCEPTION_THRESHOLD and best.covered < 0.5:
        return replace(misconception, covered=best.covered, partial=0, missed=0, wrong=1 - best.covered)
    return best


def decide_verdict(entailment: Entailment, quote: str) -> KeyPointResult:
    is_covered = entailment.covered >= 0.5
    confidence = round(entailment.covered if is_covered else 1 - entailment.covered, 3)
    support = entailment.covered + entailment.partial
    if is_covered:
        verdict, credit = Verdict.COVERED, 1.0
    elif support > max(entailment.missed, entailment.wrong):
        verdict, credit = Verdict.PARTIAL, round(entailment.covered + entailment.partial / 2, 2)
    elif entailment.wrong >= _WRONG_THRESHOLD:
        verdict, credit = Verdict.WRONG, 0.0
    else:
        verdict, credit, quote = Verdict.MISSED, 0.0, ""
    return KeyPointResult(verdict, credit, quote, confidence, needs_review=confidence < REVIEW_THRESHOLD)


def _get_decisiveness(entailment: Entailment) -> float:
    return max(entailment.covered + entailment.partial / 2, entailment.wrong)
