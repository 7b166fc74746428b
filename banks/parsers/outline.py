"""The tree of sections and plain-text lines that the Markdown, Word and PDF parsers produce."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from banks.diagnostics import Code, Location
from banks.parsers.headings import ANSWER_PREFIX, clean_title, is_question
from banks.parsers.markup import format_fenced_code
from banks.parsers.result import BankError
from language.text import contains_han

MAX_BLOCKS = 200_000
MAX_PARAGRAPH_LENGTH = 100_000
MONOSPACE_FONT = re.compile(r"mono(?!type)|courier|consol|menlo|monaco|code", re.IGNORECASE)

_LEADING_NUMBER = re.compile(r"(?:Q\.? ?|第 ?)?(\d{1,4})(?:[.．](?!\d)|[、)）:：题]|- )", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(\d{1,4}) +(?=\S)")


class Style(Enum):
    PLAIN = auto()
    BOLD = auto()
    SUMMARY = auto()
    """The text of an HTML `<summary>`."""
    CODE = auto()
    """A whole code block, in its fence."""


@dataclass(slots=True, eq=False)
class Line:
    location: Location
    text: str
    style: Style = Style.PLAIN
    bullet: str = ""
    """The list marker, such as "- " or "3. ", if the line starts a list item."""
    depth: int = 0
    """The number of lists that contain it."""
    has_media: bool = False
    cells: tuple[str, ...] = ()
    """Set if it is a table row."""

    @property
    def number(self) -> int | None:
        """Its list number, automatic or typed."""
        match = _LEADING_NUMBER.match(self.bullet + self.text[:12])
        return int(match[1]) if match else None


@dataclass(slots=True, eq=False)
class Section:
    location: Location
    level: int
    title: str = ""
    is_numbered: bool = False
    lines: list[Line] = field(default_factory=list)
    children: list[Section] = field(default_factory=list)

    def iterate_sections(self) -> Iterator[Section]:
        """Yield this section and its descendants in document order."""
        yield self
        for child in self.children:
            yield from child.iterate_sections()


def create_heading(location: Location, level: int, text: str, bullet: str = "") -> Section | Line:
    """Return a Line for a heading such as "Answer: B", which belongs to the question above it at any level."""
    if (label := ANSWER_PREFIX.match(text)) and label.end() < len(text):
        return Line(location, text)
    title, is_numbered = clean_title(text)
    return Section(location, level, title, is_numbered or bullet[:1].isdigit())


def create_code_line(location: Location, code: str, language: str = "") -> Line:
    return Line(location, format_fenced_code(code, language), Style.CODE)


def create_table_lines(rows: Iterable[tuple[Location, list[str]]]) -> Iterator[Line]:
    """Word each row under the header as a statement, so that a row of a comparison can be a key point."""
    header: list[str] = []
    for location, cells in rows:
        if not header:
            header = cells
            yield Line(location, cells[0] if len(cells) == 1 else "", cells=tuple(cells))
            continue
        colon, comma = ("：", "，") if contains_han("".join(header + cells)) else (": ", ", ")
        named = [f"{name} {cell}".strip() for name, cell in zip(header, cells, strict=False) if cell]
        if len(cells) == 2 and header[0] and header[1] and min(len(cell.encode()) for cell in cells) > 24:
            text = comma.join(named)  # two things side by side, with no column of row labels
        else:
            text = cells[0] + colon + comma.join(named[bool(cells[0]) :] if len(cells) > 2 else cells[1:])
        yield Line(location, text.removeprefix(colon).removesuffix(colon), cells=tuple(cells))


def build_outline(items: Iterable[Line | Section]) -> Section:
    """Nest `items`, which are in document order, by heading level. Return the root, whose level is 0."""
    path = [Section(Location(), 0)]
    for item in _merge_code_lines(items):
        if isinstance(item, Line):
            path[-1].lines += _split_inline_answer(item)
        elif item.title:
            path = [section for section in path if section.level < item.level]
            path[-1].children.append(item)
            path.append(item)
    for level in {section.level for section in path[0].iterate_sections()}:
        _strip_bare_numbers([section for section in path[0].iterate_sections() if section.level == level])
    return path[0]


def check_paragraph_length(text: str, location: Location) -> None:
    if len(text) > MAX_PARAGRAPH_LENGTH:
        raise BankError.from_code(Code.PARAGRAPH_TOO_LONG, location, limit=MAX_PARAGRAPH_LENGTH)


def _merge_code_lines(items: Iterable[Line | Section]) -> Iterator[Line | Section]:
    """Word and PDF give code one line at a time, without a fence."""
    run: list[Line] = []
    for item in items:
        if isinstance(item, Line) and item.style is Style.CODE and not item.text.startswith("```"):
            run.append(item)
            continue
        if run:
            yield create_code_line(run[0].location, "\n".join(line.text for line in run))
            run = []
        yield item
    if run:
        yield create_code_line(run[0].location, "\n".join(line.text for line in run))


def _split_inline_answer(line: Line) -> list[Line]:
    """Split "什么是栈？答：后进先出" into a question and an answer."""
    if line.style is not Style.CODE and not line.cells:
        for mark in re.finditer(r"[?？。.]\s*", line.text[:300]):
            if ANSWER_PREFIX.match(line.text, mark.end()) and is_question(question := line.text[: mark.start() + 1]):
                answer, line.text = line.text[mark.end() :], question
                return [line, Line(line.location, answer, depth=line.depth)]
    return [line]


def _strip_bare_numbers(peers: list[Section]) -> None:
    """A number with no punctuation after it, unlike the 404 of "404 是什么", continues a peer's number."""
    matches = [(section, match) for section in peers if (match := _BARE_NUMBER.match(section.title))]
    if matches and int(matches[0][1][1]) < 100:
        for pair in pairwise(matches):
            if int(pair[1][1][1]) - int(pair[0][1][1]) == 1:
                for section, match in pair:
                    section.title, section.is_numbered = match.string[match.end() :], True
