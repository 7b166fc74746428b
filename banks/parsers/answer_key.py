"""Handles an exam paper's layout: numbered questions first, then an answer key with the same numbers."""

import re

from banks.parsers.headings import clean_title
from banks.parsers.outline import Line, Section

_KEY_TITLE = re.compile(
    r"\W*(?:.{0,20}参考答案|答案|answers|answer key|solutions)(?:[与及和].{2,4})?\W*", re.IGNORECASE
)


def move_answer_key(root: Section) -> None:
    """If the outline ends in an answer key, move each answer under the question line that has its number."""
    items: list[Line | Section] = []
    for section in root.iterate_sections():
        items += [section, *section.lines]
    texts = [item.text if isinstance(item, Line) else item.title for item in items]
    starts = [index for index, text in enumerate(texts) if _KEY_TITLE.fullmatch(clean_title(text[:100])[0])]
    if len(starts) != 1:
        return
    questions, answers = _group_by_number(items[: starts[0]]), _group_by_number(items[starts[0] + 1 :])
    if len(questions) < 2 or len(questions) != len(answers):
        return
    moved = {question[-1]: answer for question, answer in zip(questions, answers, strict=True)}
    for (question, *_), (first, *_) in zip(questions, answers, strict=True):
        text = clean_title(first.text)[0].removeprefix(clean_title(question.text)[0])
        first.text, first.bullet = f"Answer: {text}", ""
    key_items = set(items[starts[0] :])
    for section in list(root.iterate_sections()):
        section.children = [child for child in section.children if child not in key_items]
        section.lines = [
            kept for line in section.lines if line not in key_items for kept in (line, *moved.get(line, ()))
        ]


def _group_by_number(items: list[Line | Section]) -> list[list[Line]]:
    """Start a group at each line numbered 1, 2, 3 and so on. A heading ends a group and may restart the numbers."""
    groups: list[list[Line]] = []
    number, is_open = 0, False
    for item in items:
        if isinstance(item, Section):
            is_open = False
        elif item.depth <= 1 and (item.number == number + 1 or (item.number == 1 and not is_open)):
            number, is_open = item.number or 0, True
            groups.append([item])
        elif is_open:
            groups[-1].append(item)
    return groups
