"""Layouts that occur in public question files."""

import json

import pytest

from banks.diagnostics import Code
from banks.enrichment.derivation import complete_bank
from banks.parsers import read_bank

LOCK, LOCK_POINT = "What is a lock?", "A lock admits one thread"
POOL, POOL_POINT = "What is a pool?", "A pool reuses connections"
EXPECTED = [(LOCK, [LOCK_POINT]), (POOL, [POOL_POINT])]


def read_rubrics(text, filename="a.md"):
    questions = complete_bank(read_bank(text.encode(), filename).bank).questions
    return [(question.question, [point.text for point in question.key_points]) for question in questions]


@pytest.mark.parametrize(
    "template",
    [
        "{n}. ### {q}\n\n   {a}.\n\n   **[⬆ Top](#contents)**\n",
        '## Q. {q}\n\n{a}.\n\n<div align="right">\n    <b><a href="#top">back to top</a></b>\n</div>\n',
        "<details>\n<summary>{q}</summary><br><b>\n\n<p>\n{a}.\n</p>\n</b></details>\n",
        "<details>\n  <summary>\n    {q}\n  </summary>\n\n{a}.\n</details>\n",
        "### {q}\n<details><summary>Answer</summary>\n\n{a}.\n\n</details>\n",
        "<h3>{n}. {q}</h3>\n\n{a}.\n",
        "#### Q{n}: {q} ⭐⭐\n**Answer:**\n{a}.\n\n**Source:** _example.test_\n",
        "* **{q}** - {a}.\n",
        "## {n} {q}\n{a}. For eg. a printer.\n\nRead more: https://example.test/a\n",
        "## {q}\n> 点评：很常见。\n\n{a}.\n",
        "{n}) {q} Ans: {a}.\n",
        "<details>\n<summary>{n}. {q}</summary>\n\n#### Answer\n\n{a}.\n\n</details>\n",
        '-----\nQ{n}: {q}\n-----\nANSWER:\n"{a}."\n',
        "## Part {n}\n### 00{n} {q}\n{a}.\n",
        "{q} #cards\n- {a}.\n",
    ],
    ids=range(15),
)
def test_wrappers_navigation_and_commentary_are_not_content(template):
    items = [template.format(n=n, q=q, a=a) for n, (q, [a]) in enumerate(EXPECTED, 8)]
    assert read_rubrics("\n".join(items)) == EXPECTED


def test_a_heading_inside_a_list_item_belongs_to_that_item():
    text = "# Web\n1. ### Is HTTP stateless\n   Yes, it is.\n   ## Benefits\n   Any server will do.\n"
    text += "2. ### Why TLS?\n   Privacy."
    first, second = read_bank(text.encode(), "a.md").bank.questions
    assert (first.question, second.topic) == ("Is HTTP stateless", "Web")
    assert "Any server" in first.answer


@pytest.mark.parametrize(
    "answer",
    ["Your answer here", "- [ ] TODO", "详见我的另一篇文章：[锁](https://example.test)。", "[Video](http://a.test)"],
)
def test_a_placeholder_or_pointer_is_no_answer(answer):
    assert [problem.code for problem in read_bank(f"## {LOCK}\n{answer}".encode(), "a.md").problems] == [Code.NO_ANSWER]


def test_questions_that_differ_only_in_code_are_distinct():
    text = "".join(f"## 下面代码输出什么？\n```python\nprint({n})\n```\n输出数字 {n}。\n" for n in (1, 2))
    text += "## 写一个函数求和。\n```python\nsum(items)\n```\n"
    result = read_bank(text.encode(), "a.md")
    assert [question.code for question in result.bank.questions] == ["print(1)", "print(2)", ""]
    assert result.problems == ()


def test_a_fence_in_any_question_becomes_its_code():
    data = json.dumps([{"question": "What does it print?\n```js\nlog(1)\n```", "answer": "One"}]).encode()
    [question] = read_bank(data, "a.json").bank.questions
    assert (question.question, question.code) == ("What does it print?", "log(1)")


def test_a_choice_question_is_skipped_unless_it_has_code():
    text = "## Which is a lock?\n- [ ] Heap\n- [x] Mutex\n"
    text += "## What's the output?\n```js\nlog(2)\n```\n- A: one\n- B: two\n# Answer: B"
    result = read_bank(text.encode(), "a.md")
    assert [(question.code, question.answer) for question in result.bank.questions] == [("log(2)", "two")]
    assert [diagnostic.code for diagnostic in result.skipped] == [Code.CLOSED_QUESTION]


def test_prose_in_a_code_fence_is_the_answer():
    assert read_rubrics("## 什么是栈？\n```\n栈是后进先出的线性表。\n```") == [("什么是栈？", ["栈是后进先出的线性表"])]


def test_a_sentence_that_many_answers_repeat_is_no_key_point():
    rows = "".join(f"What is item {n}?,Item {n} is a tool. Subscribe to our newsletter.\n" for n in range(10, 14))
    assert [points for _, points in read_rubrics(f"question,answer\n{rows}", "a.csv")] == [
        [f"Item {n} is a tool"] for n in range(10, 14)
    ]


ENTRY = {"question": LOCK, "answer": LOCK_POINT}


@pytest.mark.parametrize(
    "tree",
    [
        [ENTRY | {"tags": ["threads", "os"]}],
        {"threads": [ENTRY]},
        {"threads": {LOCK: LOCK_POINT}},
        {"data": [{"title": LOCK, "answer_text": LOCK_POINT, "category": "threads"}]},
        {"categories": [{"name": "threads", "questions": [ENTRY]}]},
        [{"topic": "threads", "questions": [ENTRY]}],
    ],
    ids=range(6),
)
def test_json_layouts_give_the_same_question(tree):
    [question] = read_bank(json.dumps(tree).encode(), "a.json").bank.questions
    assert (question.topic, question.question, question.answer) == ("threads", LOCK, LOCK_POINT)


def test_a_column_is_matched_by_its_head_noun_and_marks_are_not_key_points():
    header = "Question Type,Question,Points,Wrong Answer,Expected Answer Points,Follow-up"
    rows = "open,Why?,5,No idea,It is fast; It uses a cache,Which cache?\nopen,How?,3,,By hashing,N/A"
    result = read_bank(f"{header}\n{rows}".encode(), "a.csv")
    assert [[(point.text, point.follow_up) for point in question.key_points] for question in result.bank.questions] == [
        [("It is fast", ""), ("It uses a cache", "Which cache?")],
        [("By hashing", "")],
    ]
    assert [problem.params["text"] for problem in result.problems if problem.code is Code.NAME_GUESSED] == [
        "Expected Answer Points"
    ]
    assert result.bank.questions[0].answer == ""


def test_an_anki_title_becomes_a_question_for_review():
    result = read_bank(b"#separator:tab\nChannels in Go\tA channel passes values.", "a.txt")
    assert result.bank.questions[0].question == "Tell me about Channels in Go."
    assert result.problems[0].to_json()["params"]["location"] == {"row": 2}


@pytest.mark.parametrize("text", ["A¡", "charset=gbk 编码"])
def test_valid_utf8_is_never_decoded_as_another_encoding(text):
    data = json.dumps([{"question": text}], ensure_ascii=False).encode()
    assert read_bank(data, "a.json").bank.questions[0].question == text


def test_numbered_and_lettered_parts_of_an_answer_are_not_questions_or_options():
    text = "".join(f"{n}、什么是概念{n}？\n\n它是一种工具。\n\n" for n in range(1, 8))
    text += (
        "8、有哪些方案？\n\n1、定时检查子进程是否已经终止运行。\n\n9、什么是管道？\n\nA、单向传输。\n\nB、先进先出。"
    )
    questions = read_bank(text.encode(), "a.txt").bank.questions
    assert [question.answer for question in questions[7:]] == [
        "1、定时检查子进程是否已经终止运行。",
        "A、单向传输。\nB、先进先出。",
    ]


def test_an_instruction_among_question_headings_is_a_question():
    text = "".join(f"### What is item {n}?\nA tool.\n" for n in range(3)) + "### Reverse a list in place.\n"
    assert read_rubrics(text)[-1] == ("Reverse a list in place.", [])


def test_notes_by_subject_are_not_reduced_to_their_one_question():
    text = "".join(f"## Filter {n}\nIt smooths.\n" for n in range(5)) + "## Why filter?\nTo remove noise."
    assert len(read_rubrics(text)) == 6


def test_a_glossary_gives_a_question_for_each_term():
    text = f"# Glossary\n1. **Lock**: {LOCK_POINT}.\n2. **Pool**: {POOL_POINT}.\n\n# Setup\n1. Editor: any will do."
    assert read_rubrics(text) == [("Tell me about Lock.", [LOCK_POINT]), ("Tell me about Pool.", [POOL_POINT])]


def test_flash_cards_may_have_more_terms_than_questions():
    text = f"{LOCK}; {LOCK_POINT}\nPool; {POOL_POINT}\nQueue; A queue keeps order\n"
    assert [points for _, points in read_rubrics(text, "a.txt")] == [
        [LOCK_POINT],
        [POOL_POINT],
        ["A queue keeps order"],
    ]


def test_numbered_options_under_code_are_no_part_of_the_question():
    text = "### What is the output?\n```js\nf()\n```\n1. one\n2. two\n3. three\n\nAnswer: 2) two"
    [question] = read_bank(text.encode(), "a.md").bank.questions
    assert (question.question, question.answer) == ("What is the output?", "2) two")
    [question] = read_bank(text.replace("2) two", "It prints nothing").encode(), "a.md").bank.questions
    assert question.question == "What is the output? one two three"


def test_a_hard_wrapped_sentence_is_one_key_point_even_if_a_line_starts_with_a_name():
    answer = (
        "A pool keeps its connections open between requests, so that none\n"
        "of them pays for a handshake. Most services in this course use the\n"
        "HikariCP pool.\n"
    )
    [(_, points)] = read_rubrics(f"## {POOL}\n{answer}")
    assert points[1:] == ["Most services in this course use the HikariCP pool"]


def test_the_only_unknown_key_with_prose_is_guessed_to_be_the_answer():
    prose = (
        f"{POOL_POINT}, so that a request does not pay for a handshake, and the database sees a bounded load from it."
    )
    result = read_bank(json.dumps([{"question": POOL, "sample": prose, "owner": "x"}]).encode(), "a.json")
    assert result.bank.questions[0].answer == prose
    assert {problem.code for problem in result.problems} == {Code.NAME_GUESSED, Code.UNKNOWN_KEY}


@pytest.mark.parametrize(
    "template", ["**{q}**\n\n{a}.\n", "==> {q}\n{a}.\n", "{n}. {q}  \n   {a}.\n"], ids=["bold", "arrow", "items"]
)
def test_a_bare_subject_in_the_format_of_the_questions_is_not_part_of_the_answer_before_it(template):
    titles = ["What is a lock?", "Paging", "What is a pool?", "Swap space", "What is a queue?", "Interrupts"]
    items = [template.format(n=n, q=title, a=f"The text of entry {n} ends here") for n, title in enumerate(titles, 1)]
    rubrics = read_rubrics("\n".join(items), "a.txt")
    assert [points for _, points in rubrics] == [[f"The text of entry {n} ends here"] for n in range(1, 7)]
    assert [question for question, _ in rubrics[:2]] == ["What is a lock?", "Tell me about Paging."]


@pytest.mark.parametrize(
    ("template", "filename"),
    [("{n}- {q}\n{a}.\n", "a.txt"), ("{n}.{q}\n{a}.\n", "a.txt"), ("* {q}\n    1. {a}.", "a.md")],
    ids=["dashes", "unspaced", "bullets"],
)
def test_bare_subjects_before_the_first_question_are_not_lost(template, filename):
    titles = ["Paging", "Swap space", "What is a lock?", "Interrupts", "What is a pool?", "What is a queue?"]
    items = [template.format(n=n, q=title, a=f"The text of entry {n} ends here") for n, title in enumerate(titles, 1)]
    rubrics = read_rubrics("\n".join(items), filename)
    assert [points for _, points in rubrics] == [[f"The text of entry {n} ends here"] for n in range(1, 7)]
    assert [question for question, _ in rubrics[1:3]] == ["Tell me about Swap space.", "What is a lock?"]
