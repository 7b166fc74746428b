from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statemachine.exceptions import TransitionNotAllowed

from interview.dialog.intents import Intent
from interview.dialog.machine import InterviewMachine
from interview.dialog.policy import (
    MAX_FAILURES,
    MAX_REQUESTS,
    Assessment,
    DialogAction,
    Feedback,
    PolicyDecision,
    decide_next_step,
)
from interview.dialog.script import build_script, join_script
from interview.dialog.state import Certainty, InterviewState
from interview.planning.plan import Options, Plan
from interview.planning.questions import KeyPoint, Question


def build_plan(*weights, question_count=2, language="en", **options):
    points = [KeyPoint(text=f"secret {n}", weight=weight, follow_up=f"probe {n}?") for n, weight in enumerate(weights)]
    questions = [Question(id=f"q{n}", question=f"question {n}?", key_points=points) for n in range(question_count)]
    return Plan(language, tuple(questions), Options(**options))


def decide_answer(plan, covered=(), unsure=(), **state):
    assessment = Assessment(frozenset(covered), frozenset(unsure))
    return decide_next_step(plan, InterviewState(**state), Intent.ANSWER, assessment)


def build_follow_up(point_index):
    return PolicyDecision(DialogAction.FOLLOW_UP, point_index=point_index)


def test_follow_up_targets_the_heaviest_open_point_and_a_full_answer_moves_on():
    plan = build_plan(1, 3, 2, max_follow_ups=2)
    assert decide_answer(plan) == build_follow_up(1)
    assert decide_answer(plan, [1]) == build_follow_up(2)
    assert decide_answer(plan, follow_up_count=1, probed_points=(1,)) == build_follow_up(2)
    assert decide_answer(plan, [2], covered_points=(0, 1)) == PolicyDecision(DialogAction.NEXT)
    assert decide_answer(plan, follow_up_count=2) == PolicyDecision(DialogAction.NEXT)


def test_unsure_point_gets_one_follow_up_after_missed_points():
    plan = build_plan(1, 3, 2, max_follow_ups=3)
    assert decide_answer(plan, covered=[2], unsure=[1]) == build_follow_up(0)
    assert decide_answer(plan, covered=[0, 2], unsure=[1]) == build_follow_up(1)
    assert decide_answer(plan, covered_points=(2,), unsure_points=(1,), probed_points=(0,)) == build_follow_up(1)
    assert decide_answer(plan, covered=[0, 2], unsure=[1], probed_points=(1,)).action is DialogAction.NEXT


def test_contradiction_reopens_a_covered_point():
    assessment = Assessment(covered=frozenset([1]), wrong=frozenset([0]))
    state = InterviewState(covered_points=(0,))
    assert decide_next_step(build_plan(1, 1), state, Intent.ANSWER, assessment) == build_follow_up(0)


def test_practice_feedback_neither_praises_nor_corrects_an_unsure_point():
    decision = decide_answer(build_plan(1, 3, style="practice", max_follow_ups=0), covered=[0], unsure=[1])
    assert (decision.action, decision.feedback, decision.point_index) == (DialogAction.NEXT, Feedback.NEUTRAL, None)


def test_hint_request_with_no_hint_left_is_not_a_prompt():
    decision = decide_next_step(build_plan(1), InterviewState(probed_points=(0,)), Intent.HINT)
    assert (decision.action, decision.is_prompt) == (DialogAction.AGAIN, False)


@pytest.mark.parametrize(
    ("state", "event"), [("OPENING", "answer"), ("WAITING", "move_on"), ("FINISHED", "begin"), ("ASKING", "typo")]
)
def test_illegal_event_raises(state, event):
    with pytest.raises(TransitionNotAllowed):
        InterviewMachine(build_plan(1), InterviewState(state)).send(event)


def test_machine_rejects_a_follow_up_past_the_limit():
    machine = InterviewMachine(build_plan(1), InterviewState("DECIDING", follow_up_count=1))
    with pytest.raises(TransitionNotAllowed):
        machine.apply_decision(build_follow_up(0))


def test_remarks_vary_between_questions():
    plan, decision = build_plan(1, question_count=6), PolicyDecision(DialogAction.NEXT)
    assert len({build_script(plan, InterviewState(question_index=n), decision)[0].text for n in range(5)}) == 5


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.integers(1, 3), max_size=3),
    st.integers(0, 3),
    st.sampled_from(["exam", "practice"]),
    st.sampled_from(["zh", "en"]),
    st.randoms(use_true_random=False),
)
def test_any_turn_sequence_visits_every_question_with_a_resume_before_each_turn(weights, limit, style, language, rng):
    plan = build_plan(*weights, language=language, max_follow_ups=limit, style=style)
    machine = InterviewMachine(plan, InterviewState())
    machine.apply_decision(PolicyDecision(DialogAction.OPEN))
    turns, addition_count, failure_count = [], 0, 0
    while machine.interview_state.state != "NEXT":
        machine = InterviewMachine(plan, machine.interview_state)
        machine.send("listen")
        machine.send("answer")
        before = machine.interview_state
        turns.append((before.turn_index, before.question_index))
        intent = rng.choice([Intent.ANSWER] * 5 + [each for each in Intent if each is not Intent.STOP])
        certainty = rng.choice([Certainty.CERTAIN] * 5 + list(Certainty))
        covered = frozenset(n for n in range(len(weights)) if intent is Intent.ANSWER and rng.random() < 0.3)
        decision = decide_next_step(plan, before, intent, Assessment(covered), certainty)
        text = join_script(build_script(plan, before, decision), plan)
        if intent is Intent.ANSWER:
            machine.interview_state = replace(before, last_answered_question=before.question_index)
        machine.apply_decision(decision)
        after = machine.interview_state
        addition_count += before.amended_question is not None
        failure_count += certainty is Certainty.INCOMPLETE_TRANSCRIPT
        assert text
        assert style == "practice" or "secret" not in text
        assert after.follow_up_count <= limit
        assert after.failure_count <= MAX_FAILURES
        if decision.intent is not Intent.ANSWER and decision.action is not DialogAction.NEXT:
            assert (after.question_index, after.follow_up_count) == (before.question_index, before.follow_up_count)
    assert [turn_index for turn_index, _ in turns] == list(range(len(turns)))
    assert {question_index for _, question_index in turns} == {0, 1}
    assert len(turns) - addition_count - failure_count <= 2 * (2 + limit + MAX_REQUESTS)
