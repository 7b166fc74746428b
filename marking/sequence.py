"""The models' output classes and input limits, and the small models' input layout, shared with training."""

from collections.abc import Sequence
from dataclasses import dataclass

VERDICT_LABELS = ("covered", "partial", "missed", "wrong")
REQUEST_LABELS = (
    *("answer", "repeat", "wait", "hint", "clarify", "amend"),
    *("skip", "stop", "dont_know", "filler", "try_again", "plead"),
)
CLAIM_LABELS = ("claim", "other")
PART_LABELS = ("covered", "missed")
SIMILARITY_POWERS = (1, 2, 6)
"""The relevance model averages these powers of each key point token's best similarity."""
PART_TOKEN_COUNT = 5
"""The structure model classifies a part by the mean logit of this many best tokens."""

MAX_CONTEXT_TOKENS = 96
MAX_ANSWER_TOKENS = 160
MAX_HYPOTHESIS_TOKENS = 200
MAX_REQUEST_TOKENS = 56
UNKNOWN_ID = 3
"""Lower token ids are the markers of the layout."""

_PREMISE_CONTEXT_TOKENS = 48
_SELF_CONTAINED_ANSWER_TOKENS = 16
_START_ID = 0
_SEPARATOR_ID = 2


@dataclass(frozen=True, slots=True)
class InputSequence:
    token_ids: list[int]
    answer: slice


def select_premise_context(context: Sequence[int], answer_length: int, *, is_reply: bool) -> tuple[int, ...]:
    """Return the tokens that precede an answer in the entailment model's premise: none if the answer stands alone.

    `is_reply` is True if `context` has lines after the question.
    """
    is_needed = is_reply or answer_length < _SELF_CONTAINED_ANSWER_TOKENS
    return tuple(context[-_PREMISE_CONTEXT_TOKENS:]) if is_needed else ()


def select_classifier_context(context: Sequence[int]) -> tuple[int, ...]:
    """A long context loses its middle, which keeps the start of the question and the latest prompt."""
    half = MAX_CONTEXT_TOKENS // 2
    return (*(context if len(context) <= MAX_CONTEXT_TOKENS else [*context[:half], *context[-half:]]), _SEPARATOR_ID)


def build_sequence(context: Sequence[int], answer: Sequence[int]) -> InputSequence:
    """Lay out `<s> context answer </s>` for a small model."""
    token_ids = [_START_ID, *context, *answer, _SEPARATOR_ID]
    return InputSequence(token_ids, slice(1 + len(context), len(token_ids) - 1))
