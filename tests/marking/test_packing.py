"""The entailment model's packed input, without a model."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from marking.packing import group_hypotheses, pack_sequence
from marking.sequence import MAX_HYPOTHESIS_TOKENS, UNKNOWN_ID

SEEDED = settings(derandomize=True, max_examples=50, deadline=None)
HYPOTHESES = st.lists(st.integers(0, 300).map(lambda length: [9] * length), min_size=1, max_size=4)


@SEEDED
@given(st.integers(0, 48), st.integers(1, 160), HYPOTHESES)
def test_a_hypothesis_sees_the_premise_as_it_would_alone_and_no_other_hypothesis(
    context_length, answer_length, hypotheses
):
    context, answer = [7] * context_length, [8] * answer_length
    packed = pack_sequence(context, answer, hypotheses)
    bias, buckets = packed.build_attention_bias(), packed.build_position_buckets()
    assert packed.token_ids[packed.answer] == answer
    for segment, (hypothesis, span) in enumerate(zip(hypotheses, packed.hypotheses, strict=True), 1):
        assert packed.token_ids[span] == (hypothesis[:MAX_HYPOTHESIS_TOKENS] or [UNKNOWN_ID])
        alone, is_kept = pack_sequence(context, answer, [hypothesis]), np.isin(packed.segments, [0, segment])
        assert np.array_equal(bias[np.ix_(is_kept, is_kept)], alone.build_attention_bias())
        assert np.array_equal(buckets[np.ix_(is_kept, is_kept)], alone.build_position_buckets())
        assert (bias[span][:, ~is_kept] < 0).all()


def test_position_buckets_are_exact_to_128_tokens_and_logarithmic_beyond():
    buckets = pack_sequence([], [8] * 700, []).build_position_buckets()
    assert buckets[[0, 1, 128, 129, 256, 510, 700], 0].tolist() == [256, 257, 384, 385, 448, 511, 511]
    assert buckets[0, [1, 128, 256, 700]].tolist() == [255, 128, 64, 0]


@SEEDED
@given(st.lists(st.integers(0, 300).map(lambda length: (9,) * length), max_size=20))
def test_groups_keep_every_hypothesis_in_order_and_are_short(hypotheses):
    groups = list(group_hypotheses(hypotheses))
    assert [hypothesis for group in groups for hypothesis in group] == hypotheses
    assert all(len(group) == 1 or 0 < sum(len(each) + 2 for each in group) <= 256 for group in groups)
