"""Key points of a long answer follow its outline."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from banks.enrichment.derivation import complete_question
from banks.enrichment.sections import split_inline_lists
from banks.enrichment.summary import MAX_LIST_POINTS
from interview.planning.questions import Question

ORGANS = ["Heart", "Lung", "Liver", "Kidney", "Spleen", "Pancreas", "Stomach", "Thyroid", "Bladder", "Brain"]
OPENING = "An organ is a group of tissues with one job"


def derive_point_texts(question, answer, rate_claims=None):
    completed = complete_question(Question(question=question, answer=answer), "en", rate_claims)
    return [point.text for point in completed.key_points]


def list_organs(count):
    return [f"{name}: performs function number {index}" for index, name in enumerate(ORGANS[:count])]


@pytest.mark.parametrize("separator", ["\n", " "], ids=["lines", "inline"])
def test_a_list_that_fits_is_kept_whole(separator):
    items = [f"{number}. {item}." for number, item in enumerate(list_organs(7), 1)]
    answer = separator.join([f"{OPENING}. Major organs:", *items])
    assert derive_point_texts("Name the organs.", answer) == [OPENING, *list_organs(7)]


def test_a_longer_list_is_reduced_to_all_its_names():
    answer = "\n".join([f"{OPENING}.", "Major organs:", *(f"- {item}" for item in list_organs(10))])
    assert derive_point_texts("Name the organs.", answer) == [OPENING, f"Major organs: {', '.join(ORGANS)}"]


def test_each_section_gets_a_point_that_names_it():
    sections = [
        f"{number}. {name}:\n- Role: performs function number {number}\n- Mass: about {number}00 grams in an adult"
        for number, name in enumerate(ORGANS[:6], 1)
    ]
    assert derive_point_texts("Name the organs.", "\n".join(sections)) == [
        f"{name}: Role: performs function number {number}" for number, name in enumerate(ORGANS[:6], 1)
    ]


def test_a_late_section_that_the_question_asks_about_precedes_earlier_ones():
    titles = ["History", "Etymology", "Notation", "Variants", "Standards", "Vendors", "Drawbacks"]
    sections = [f"{title}:\nThere is fact number {index} to tell here." for index, title in enumerate(titles)]
    found = derive_point_texts("What is a cache, and what are its drawbacks?", "\n".join([f"{OPENING}.", *sections]))
    assert [title for title in titles if any(text.startswith(title) for text in found)] == [*titles[:4], "Drawbacks"]


def test_a_rejected_opening_is_left_out_and_the_list_stays():
    def rate_claims(question, candidates):
        return [0.1 if "popular" in text or "Liver" in text else 0.9 for text in candidates]

    answer = "\n".join(["This is a popular question.", *(f"- {item}" for item in list_organs(7))])
    assert derive_point_texts("Name the organs.", answer, rate_claims) == list_organs(7)


def test_a_line_of_code_that_completes_a_sentence_is_part_of_it():
    answer = "To hide a file from others, run\n```\nchmod 600 notes\n```"
    assert derive_point_texts("How?", answer) == ["To hide a file from others, run chmod 600 notes"]


@pytest.mark.parametrize("line", ["It shipped in 2019. 2. was the next version.", "比例是：1、4、9。"])
def test_numbers_that_do_not_count_up_are_no_list(line):
    assert split_inline_lists(line) == [line]


MARKERS = st.sampled_from(["", "- ", "  - ", "1. ", "2. ", "(1) ", "(2) ", "一、"])
TEXTS = st.sampled_from(["Causes", "Causes:", "Name {}: it holds {}", "A lock guards item {} from thread {}.", "```"])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(MARKERS, TEXTS), min_size=8, max_size=40))
def test_any_outline_gives_a_few_distinct_points(lines):
    answer = "\n".join(marker + text.format(index, index) for index, (marker, text) in enumerate(lines))
    found = derive_point_texts("What are the causes?", answer)
    assert len(set(found)) == len(found) <= MAX_LIST_POINTS
