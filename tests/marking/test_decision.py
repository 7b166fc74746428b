"""The rules around the cross-encoder, without a model."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interview.dialog.transcript import Role, TranscriptLine
from interview.planning.questions import Question
from interview.scoring.repetition import repeats_interviewer
from interview.scoring.verdicts import JudgeInput, Verdict
from marking import sequence
from marking.decision import REVIEW_THRESHOLD, apply_statements, decide_verdict, merge_windows
from marking.heads import Entailment, find_best_span

SEEDED = settings(derandomize=True, max_examples=100, deadline=None)


def build_entailment(covered=0.0, wrong=0.0, start=0):
    return Entailment(covered, 0, 1 - covered - wrong, wrong, range(start, start + 5))


@SEEDED
@given(st.lists(st.floats(0.001, 1), min_size=4, max_size=4))
def test_credit_quote_and_flag_agree_with_the_verdict(weights):
    result = decide_verdict(Entailment(*(weight / sum(weights) for weight in weights), range(1)), "words")
    assert (
        0 < result.credit < 1 if result.verdict is Verdict.PARTIAL else result.credit == (result.verdict == "COVERED")
    )
    assert bool(result.quote) == (result.verdict is not Verdict.MISSED)
    assert 0.5 <= result.confidence <= 1
    assert result.needs_review == (result.confidence < REVIEW_THRESHOLD)


@SEEDED
@given(st.lists(st.integers(-9, 9), min_size=1, max_size=12))
def test_the_best_span_has_the_largest_sum(logits):
    span = find_best_span(np.array(logits, dtype=np.float32))
    sums = [sum(logits[start:end]) for end in range(len(logits) + 1) for start in range(end)]
    assert span
    assert sum(logits[span.start : span.stop]) == max(sums)


@SEEDED
@given(st.integers(0, 600))
def test_every_sequence_fits_the_small_models(context_length):
    context, answer = [7] * context_length, [8] * sequence.MAX_ANSWER_TOKENS
    premise_context = sequence.select_premise_context(context, len(answer), is_reply=True)
    for selected in premise_context, sequence.select_classifier_context(context):
        layout = sequence.build_sequence(selected, answer)
        assert len(layout.token_ids) <= 512
        assert layout.token_ids[layout.answer] == answer


def test_a_later_clear_statement_replaces_an_earlier_one():
    right, wrong, vague = build_entailment(0.99), build_entailment(wrong=0.9), build_entailment(wrong=0.6)
    assert merge_windows([right, wrong, build_entailment()]) is wrong
    assert merge_windows([wrong, right]) is right
    assert merge_windows([right, vague]) is right


def test_a_clearly_stated_phrasing_or_misconception_decides_the_point():
    unsure, stated = build_entailment(0.4), build_entailment(0.95)
    assert apply_statements(unsure, stated, None).covered == 0.95
    assert apply_statements(unsure, None, stated).wrong == 0.6
    assert apply_statements(build_entailment(0.6), None, stated).covered == 0.6
    assert apply_statements(unsure, build_entailment(0.6), build_entailment(0.6)) is unsure
    assert apply_statements(unsure, build_entailment(0.9), stated).covered == 0.9


@pytest.mark.parametrize(
    ("quote", "expected"),
    [
        ("what happens to the index when a row is inserted", True),
        ("the index when a row is inserted, and how much disk does it take", True),
        ("the index must be updated when a row is inserted", False),
        ("a hash index", False),
    ],
)
def test_every_earlier_line_of_the_interviewer_counts_as_heard(quote, expected):
    hints = ("What happens to the index when a row is inserted?", "And how much disk does it take?")
    history = tuple(TranscriptLine(Role.ASSISTANT, hint) for hint in hints)
    judge_input = JudgeInput(Question(question="A B-tree or a hash index?"), quote, "en", hints[-1], history)
    assert repeats_interviewer(quote, judge_input) is expected
