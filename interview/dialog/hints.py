"""Selects a hint from the question bank's follow-ups and terms."""

from collections.abc import Iterable
from dataclasses import dataclass

from interview.dialog.phrases import get_phrase
from interview.dialog.state import InterviewState
from interview.planning.plan import Plan
from interview.text.leaks import reveals_key_point


@dataclass(frozen=True, slots=True)
class Hint:
    point_index: int
    text: str


def find_hint(plan: Plan, state: InterviewState, point_indexes: Iterable[int]) -> Hint | None:
    """Return a new hint for the first of `point_indexes` that has one."""
    question = plan.questions[state.question_index]
    known_text = question.question + state.prompt
    for index in point_indexes:
        if follow_up := get_unused_follow_up(plan, state, index):
            return Hint(index, follow_up)
        point = question.key_points[index]
        terms = [
            term
            for term in question.terms
            if term in point.text and term not in known_text and not reveals_key_point(term, point, known_text)
        ]
        if terms:
            return Hint(index, get_phrase("hint_term", plan.language).format(max(terms, key=len)))
    return None


def get_unused_follow_up(plan: Plan, state: InterviewState, point_index: int) -> str:
    """Return the bank's follow-up for a key point, or "" if it has none or the point was already probed."""
    if point_index in state.probed_points:
        return ""
    return plan.questions[state.question_index].key_points[point_index].follow_up
