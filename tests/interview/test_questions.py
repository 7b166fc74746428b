import pytest
from pydantic import ValidationError

from interview.planning.plan import INTRODUCTION_ID
from interview.planning.questions import (
    MAX_KEY_POINTS,
    MAX_QUESTION_LENGTH,
    Bank,
    KeyPoint,
    Question,
    derive_question_id,
)


@pytest.mark.parametrize("weight", [0, -1, float("nan"), float("inf"), 1e308])
def test_a_weight_is_positive_and_finite(weight):
    with pytest.raises(ValidationError):
        KeyPoint(text="a", weight=weight)


@pytest.mark.parametrize(
    "fields",
    [
        {"question": "  "},
        {"question": "问" * (MAX_QUESTION_LENGTH + 1)},
        {"question": "\ud800"},
        {"question": "q", "key_points": [{"text": "a"}] * (MAX_KEY_POINTS + 1)},
        {"question": "q", "anwser": "misspelt"},
    ],
)
def test_a_bad_question_is_refused(fields):
    with pytest.raises(ValidationError):
        Question(**fields)


def test_a_question_is_hashable_and_reads_either_spelling():
    camel = Question.model_validate({"question": "q", "keyPoints": [{"text": "a", "followUp": "f"}]})
    assert len({camel, Question(question="q", key_points=[KeyPoint(text="a", follow_up="f")])}) == 1


@pytest.mark.parametrize(
    ("questions", "reason"),
    [
        ([{"id": "a", "question": "x"}, {"id": "a", "question": "y"}], "1 and 2 share the id 'a'"),
        ([{"question": "Why?"}, {"question": "why"}], "share their text"),
        ([{"id": INTRODUCTION_ID, "question": "x"}], "reserved"),
        ([], "at least 1"),
    ],
)
def test_a_bank_needs_questions_with_ids_of_their_own(questions, reason):
    with pytest.raises(ValidationError, match=reason):
        Bank(id="b", language="en", questions=questions)


@pytest.mark.parametrize("name", ["", "..", "a/b", "a\nb"])
def test_a_bank_id_fits_in_a_url_path(name):
    with pytest.raises(ValidationError):
        Bank(id=name, language="en", questions=[{"question": "q"}])


def test_a_derived_id_survives_retyping():
    assert derive_question_id("什么是 JVM？") == derive_question_id("什么是jvm?")
    assert derive_question_id("What's C?") == derive_question_id("What’s C") != derive_question_id("What's C++?")
