"""The entailment model's input: one premise and several hypotheses in one sequence. Training and inference share it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from marking.sequence import MAX_HYPOTHESIS_TOKENS, UNKNOWN_ID

ATTENTION_FLOOR, ATTENTION_SCALE = 1e-3, 4
"""The evidence head reads `ATTENTION_SCALE * sqrt(attention + ATTENTION_FLOOR)`."""
EMBEDDINGS_FILENAME = "embeddings.npy"
GRAPH_FILENAME = "encoder.onnx"

_MAX_PACKED_HYPOTHESIS_TOKENS = 256
_POSITION_BUCKET_COUNT = 512
_START_ID = 1
_SEPARATOR_ID = 2
_EXACT_DISTANCE = 128
_MAX_DISTANCE = 511
_MASKED_SCORE = -1e9

type Integers = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class PackedSequence:
    """`[CLS] context answer [SEP]`, then `[CLS] hypothesis [SEP]` for each hypothesis.

    Each hypothesis has the positions that it would have alone with the premise, and attends to no other hypothesis.
    The premise is therefore encoded once, and the order of the hypotheses does not matter.
    """

    token_ids: list[int]
    positions: list[int]
    segments: list[int]
    """0 for a token of the premise, and n for one of the nth hypothesis."""
    answer: slice
    hypotheses: list[slice]
    """The token before each is its [CLS]."""

    def build_attention_bias(self) -> NDArray[np.float32]:
        """Return the score to add for each (query, key). A [CLS] is visible only within its segment."""
        segments, is_start = np.array(self.segments), np.array(self.positions) == 0
        involves_premise = np.minimum.outer(segments, segments) == 0
        is_visible = np.equal.outer(segments, segments) | (involves_premise & ~is_start)
        return np.where(is_visible, np.float32(0), np.float32(_MASKED_SCORE))

    def build_hypothesis_masks(self) -> NDArray[np.float32]:
        """Return a column for each hypothesis, which is 1 at its tokens."""
        masks = np.zeros((len(self.token_ids), len(self.hypotheses)), np.float32)
        for column, hypothesis in enumerate(self.hypotheses):
            masks[hypothesis, column] = 1
        return masks

    def build_position_buckets(self) -> Integers:
        """Return DeBERTa's relative position index for each (query, key): exact when near, and logarithmic beyond."""
        offsets = np.subtract.outer(self.positions, self.positions)
        ratios = np.log(np.abs(offsets).clip(_EXACT_DISTANCE) / _EXACT_DISTANCE)
        steps = np.ceil(ratios / np.log(_MAX_DISTANCE / _EXACT_DISTANCE) * (_EXACT_DISTANCE - 1)).astype(np.int64)
        buckets: Integers = offsets.clip(-_EXACT_DISTANCE, _EXACT_DISTANCE) + np.sign(offsets) * steps
        return (buckets + _POSITION_BUCKET_COUNT // 2).clip(0, _POSITION_BUCKET_COUNT - 1)


def pack_sequence(context: Sequence[int], answer: Sequence[int], hypotheses: Sequence[Sequence[int]]) -> PackedSequence:
    token_ids = [_START_ID, *context, *answer, _SEPARATOR_ID]
    premise_length = len(token_ids)
    positions, segments, slices = list(range(premise_length)), [0] * premise_length, []
    for segment, hypothesis in enumerate(hypotheses, 1):
        kept = hypothesis[:MAX_HYPOTHESIS_TOKENS] or [UNKNOWN_ID]
        slices.append(slice(len(token_ids) + 1, len(token_ids) + 1 + len(kept)))
        token_ids += [_START_ID, *kept, _SEPARATOR_ID]
        positions += [0, *range(premise_length, premise_length + len(kept) + 1)]
        segments += [segment] * (len(kept) + 2)
    return PackedSequence(token_ids, positions, segments, slice(1 + len(context), premise_length - 1), slices)


def group_hypotheses[H: Sequence[int]](hypotheses: Iterable[H]) -> Iterator[tuple[H, ...]]:
    """Yield the hypotheses of each pass. A pass is no longer than those in training, which also bounds its memory."""
    group: list[H] = []
    for hypothesis in hypotheses:
        if group and sum(len(each) + 2 for each in (*group, hypothesis)) > _MAX_PACKED_HYPOTHESIS_TOKENS:
            yield tuple(group)
            group = []
        group.append(hypothesis)
    if group:
        yield tuple(group)
