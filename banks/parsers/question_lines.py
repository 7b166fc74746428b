"""Finds the questions among lines that are not headings, from how the document formats its questions."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from banks.parsers.headings import ANSWER_PREFIX, ARROW_MARKER, QUESTION_PREFIX, clean_title, is_question
from banks.parsers.outline import Line, Style

_MIN_PEER_COUNT = 3
_MAX_QUESTION_LENGTH = 300
_MAX_TITLE_BYTES = 120


class _Format(NamedTuple):
    style: Style
    depth: int
    is_numbered: bool
    has_bullet: bool
    marker: str


def find_question_lines(lines: Sequence[Line], heading_question_count: int) -> set[Line]:
    """Return the questions in `lines`, which are all the lines outside `heading_question_count` questions' answers."""
    lines = [line for line in lines if line.text and line.style is not Style.CODE and not line.cells]
    questions = {line for line in lines if _is_marked(line)}
    worded = [line for line in lines if line not in questions and _is_worded(line)]
    if len(worded) > 2 * (len(questions) + heading_question_count):
        # A question in a format that the document seldom uses for them is rhetorical, and part of an answer.
        counts = Counter(map(_get_format, worded))
        min_count = max(counts.values()) / 4
        questions.update(line for line in worded if counts[_get_format(line)] > min_count)
    questions |= {line for line, after in pairwise(lines) if ANSWER_PREFIX.match(after.text) and _is_worded(line)}
    return (
        questions
        | _find_peers(lines, questions)
        | _find_titled_items(lines, questions)
        | _fill_number_gaps(lines, questions)
    )


def _is_marked(line: Line) -> bool:
    if QUESTION_PREFIX.match(line.text):
        return True
    if line.style is Style.PLAIN or not is_question(clean_title(line.text)[0]):
        return False
    is_lead_in = line.text.endswith((":", "：")) or (line.text.endswith(("。", ".")) and line.number is None)
    return line.style is Style.SUMMARY or not is_lead_in


def _is_worded(line: Line) -> bool:
    """A long unnumbered line that ends in a question mark is prose."""
    text, is_numbered = clean_title(line.text)
    ends_in_question_mark = text.endswith(("?", "？"))
    if is_numbered or line.number is not None:
        # A statement in a numbered answer may contain a question word too, but not at either end.
        cue_text = (
            f"{text[:16]} {text[-4:]}" if text.endswith(".") else text[:5] + text[-6:] if text.endswith("。") else text
        )
        return ends_in_question_mark or (is_question(cue_text) and len(text.encode()) < 120)
    return ends_in_question_mark and "。" not in text and len(text) < 150


def _get_format(line: Line) -> _Format:
    return _Format(line.style, line.depth, line.number is not None, bool(line.bullet), _get_marker(line))


def _get_marker(line: Line) -> str:
    return marker[0].strip() if (marker := ARROW_MARKER.match(line.text)) else ""


def _find_titled_items(lines: Sequence[Line], questions: set[Line]) -> set[Line]:
    """If the document is list items, each a short title with its own text, and some ask, all are questions."""
    items = {
        line: after.depth > 1 or (after.depth == 1 and not after.bullet)
        for line, after in pairwise(lines)
        if line.depth == 1 and line.bullet
    }
    titles = {line for line, has_text in items.items() if has_text and len(line.text.encode()) <= _MAX_TITLE_BYTES}
    is_list_document = sum(line.depth > 0 for line in lines) >= 0.9 * len(lines)
    if (
        is_list_document
        and len(titles) >= max(_MIN_PEER_COUNT, 0.7 * len(items))
        and questions
        and items.keys() >= questions
    ):
        return titles
    return set()


def _find_peers(lines: Sequence[Line], questions: set[Line]) -> set[Line]:
    """If many lines in a distinctive format are questions, so are the rest. Answers have numbered lines too."""
    totals, counts = Counter(map(_get_format, lines)), Counter(map(_get_format, questions))
    formats = {
        key
        for key, count in counts.items()
        if count >= max(_MIN_PEER_COUNT, (0.4 if key.style is Style.BOLD or key.marker else 0.7) * totals[key])
    }
    return {
        line
        for line in lines
        if _get_format(line) in formats
        and (line.style is not Style.PLAIN or _get_marker(line) or (line.bullet and line.number is None))
        and len(line.text) <= _MAX_QUESTION_LENGTH
        and not ANSWER_PREFIX.match(line.text)
        and not line.text.endswith((":", "："))
    }


def _fill_number_gaps(lines: Sequence[Line], questions: set[Line]) -> set[Line]:
    """Between questions 4 and 6, the last line that is numbered 5 in their format is a question.

    The numbers before the first question are filled in likewise, if all of them are there.
    """
    numbered = [(index, line) for index, line in enumerate(lines) if line in questions and line.number is not None]
    found = set()
    for (start, previous), (end, following) in pairwise(numbered):
        found |= _count_down(lines[start + 1 : end], following, previous.number or 0)
    for end, first in numbered[:1]:
        if len(leading := _count_down(lines[:end], first, 0)) == (first.number or 0) - 1:
            found |= leading
    return found


def _count_down(lines: Sequence[Line], following: Line, previous_number: int) -> set[Line]:
    """Return the last lines in the format of `following` whose numbers lead up to it from `previous_number`."""
    found: set[Line] = set()
    for line in reversed(lines):
        expected_number = (following.number or 0) - 1 - len(found)
        if line.number == expected_number > previous_number and _get_format(line) == _get_format(following):
            found.add(line)
    return found
