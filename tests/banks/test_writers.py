import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from banks.parsers import read_bank
from banks.writers import write_bank
from interview.planning.questions import Bank, KeyPoint, Question

EDGE_CASE_TEXTS = [
    "no",
    "null",
    "1.10",
    "=1+1",
    "- a: b # c",
    "甲；乙, 丙",
    "1. 一\n\n2. 二（2分）",
    "_x0041_",
    "a\x07b",
    "<b>",
    "😀",
    "[1]",
    "A¡",
    "a\xa0b",
]
texts = st.sampled_from(EDGE_CASE_TEXTS) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8
)
optional = st.just("") | texts
statements = st.lists(texts, max_size=2)
key_points = st.builds(
    KeyPoint,
    text=texts,
    weight=st.sampled_from([1, 0.25, 3]),
    follow_up=optional,
    accepted=statements,
    misconceptions=statements,
)
questions = st.builds(
    Question,
    id=texts,
    question=texts,
    code=optional | st.just("  if x:\n\n    y = `z`\nend"),
    topic=optional,
    difficulty=st.sampled_from([None, "junior", "senior"]),
    answer=optional,
    terms=st.lists(texts, max_size=2),
    key_points=st.lists(key_points, max_size=3),
)
banks = st.builds(
    Bank,
    id=st.sampled_from(["007", "题库"]),
    title=optional,
    language=st.sampled_from(["zh", "en"]),
    practice=st.booleans(),
    questions=st.lists(questions, min_size=1, max_size=3, unique_by=lambda question: question.id),
)


@pytest.mark.parametrize("suffix", ["yaml", "json", "xlsx"])
@settings(derandomize=True, max_examples=50, deadline=None)
@given(bank=banks)
def test_a_bank_reads_back_the_same(suffix, bank):
    assert read_bank(write_bank(bank, suffix), f"other.{suffix}").bank == bank


def test_no_text_becomes_a_formula():
    question = Question(id="=A1", question="=SUM(1,2)", answer="+1", key_points=[KeyPoint(text="=2", follow_up="@x")])
    data = write_bank(Bank(id="b", title="=NOW()", language="en", questions=[question]), "xlsx")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = b"".join(archive.read(name) for name in archive.namelist())
    assert b"=SUM(1,2)" in parts
    assert b"<f>" not in parts
