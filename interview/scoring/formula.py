"""The score formula: from verdicts to the credit of a key point, the score of a question and an interview's total."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from interview.dialog.transcript import Ending, MessageKind
from interview.planning.plan import Style
from interview.planning.questions import KeyPoint
from interview.scoring.verdicts import KeyPointResult, Verdict

SCORING_VERSION = 2
"""Stored with each session, so that a change of rules never changes a total that was already given.

In version 1 a key point keeps its best credit, and a question whose only turns were not heard has no score.
"""
PROMPTED_SHARE = 0.7
"""The share of its credit that a key point earns after a follow-up, another try, or a hint about it."""
PRACTICE_THRESHOLD = 85
"""A question scored below this is recommended for practice."""


class Outcome(StrEnum):
    ANSWERED = "ANSWERED"
    MARKING = "MARKING"  # answered, and not yet marked
    SKIPPED = "SKIPPED"
    NOT_HEARD = "NOT_HEARD"  # silence, fillers, or speech that yielded no text
    FAILED = "FAILED"  # no marked answer, after a failure that the server observed
    UNANSWERED = "UNANSWERED"  # asked, with no answer yet or before the end
    NOT_ASKED = "NOT_ASKED"


@dataclass(frozen=True, slots=True)
class PointAttempt:
    """The judge's result for one key point in one answer."""

    message_id: int
    result: KeyPointResult
    is_prompted: bool

    @property
    def credit(self) -> float:
        return self.result.credit * (PROMPTED_SHARE if self.is_prompted else 1)


def select_attempt(attempts: Sequence[PointAttempt], version: int) -> PointAttempt | None:
    """Return the attempt that decides a key point: the first with the highest credit, else one that is WRONG.

    A confident WRONG retracts the attempts before it, so that a later self-correction wins in both directions.
    """
    retractions = [
        index
        for index, attempt in enumerate(attempts)
        if version > 1 and attempt.result.verdict is Verdict.WRONG and not attempt.result.needs_review
    ]
    return max(
        attempts[max(retractions, default=0) :],
        key=lambda attempt: (attempt.credit, attempt.result.verdict is Verdict.WRONG),
        default=None,
    )


def compute_weighted_credit(points: Sequence[KeyPoint], credits: Sequence[float]) -> float:
    """Return a question's score from 0 to 1."""
    return fmean(credits, [point.weight for point in points])


def classify_unanswered(kinds: Collection[MessageKind], *, was_asked: bool) -> Outcome:
    """Return the outcome of a question without an answer, from the kinds of the student's messages."""
    if MessageKind.FAILED in kinds:
        return Outcome.FAILED
    if MessageKind.SKIP in kinds:
        return Outcome.SKIPPED
    if MessageKind.UNHEARD in kinds or MessageKind.NO_TRANSCRIPT in kinds:
        return Outcome.NOT_HEARD
    return Outcome.UNANSWERED if was_asked else Outcome.NOT_ASKED


def counts_as_zero(outcome: Outcome, style: Style, ending: Ending | None, version: int) -> bool:
    """Return whether a question without an answer scores 0. Otherwise it has no score and is left out of the total.

    In a finished exam only a failure that the server observed leaves a question out.
    """
    if outcome is Outcome.SKIPPED:
        return True
    if style != "exam" or ending is None or outcome in (Outcome.FAILED, Outcome.MARKING):
        return False
    return version > 1 or (outcome is not Outcome.NOT_HEARD and ending is not Ending.COMPLETED)


def compute_mean_score(scores: Iterable[float | None]) -> float | None:
    """Return the mean of the scores that are not None, to one decimal place. This is an interview's total."""
    known_scores = [score for score in scores if score is not None]
    return round(fmean(known_scores), 1) if known_scores else None
