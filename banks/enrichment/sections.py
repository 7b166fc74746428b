"""Recovers the outline of a reference answer, which is plain text, from its headings, bullets and numbering."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from unicodedata import numeric

from banks.parsers.prose import BULLET

MAX_LOOKAHEAD_LINES = 100
_NUMBER = re.compile(r"\d+|[①-⑳一二三四五六七八九十]")
_INLINE_NUMBER = re.compile(r"(?<=[。；：.;:]) ?(\d{1,2})(?:\. |[、)）])(?=\D)")
_MAX_DEPTH = 12


class SectionKind(Enum):
    HEADING = auto()
    LIST = auto()
    ITEM = auto()


@dataclass(frozen=True, slots=True)
class Marker:
    """What precedes a list item. Items of one list have the same `style`."""

    style: str
    number: int | None


@dataclass(eq=False, slots=True)
class Section:
    kind: SectionKind
    title: str
    """A heading's text, a list's lead-in or an item's name. It may be empty."""
    parent: Section | None = None
    marker: Marker | None = None
    """Of an item, or of a list's latest item."""
    is_parent_heading: bool = False
    has_paragraphs: bool = False
    """Whether this list's items go on in lines that have no marker."""

    def list_ancestors(self) -> list[Section]:
        """Return this section and those around it, innermost first."""
        return [self, *self.parent.list_ancestors()] if self.parent else [self]


class OutlineBuilder:
    """Tracks the open section while the lines of an answer are read in order."""

    def __init__(self, lines: list[str]) -> None:
        self._current = Section(SectionKind.HEADING, "")
        self.markers = [parse_marker(line) for line in lines]

    def open_heading(self, line_index: int, title: str, *, is_parent: bool) -> Section:
        """`is_parent` is True for a heading that another follows directly."""
        parent = self.enter_paragraph(line_index)
        while parent.kind is SectionKind.HEADING and parent.parent and (is_parent or not parent.is_parent_heading):
            parent = parent.parent
        return self._open_section(Section(SectionKind.HEADING, title, parent, is_parent_heading=is_parent))

    def open_item(self, marker: Marker, title: str, lead_in: str) -> Section:
        """Continue the open list that `marker` belongs to, or start one inside the current section."""
        open_lists = [each for each in self._current.list_ancestors() if each.kind is SectionKind.LIST]
        candidates = [each for each in open_lists if _has_same_style(each.marker, marker)]
        candidates += [each for each in open_lists if _is_next_number(each.marker, marker)]
        parent = next(iter(candidates), None)
        if not parent or (lead_in and marker.number is None):
            parent = self._open_section(Section(SectionKind.LIST, lead_in, self._current))
        parent.marker = marker
        return self._open_section(Section(SectionKind.ITEM, title, parent, marker))

    def enter_paragraph(self, line_index: int, *, is_item_body: bool = False) -> Section:
        """Close the lists that a line with no marker ends. `is_item_body` is True after an item that is only a name."""
        for section in self._current.list_ancestors():
            if section.kind is SectionKind.ITEM and (item_list := section.parent):
                is_last = section.marker and section.marker.number and item_list.has_paragraphs
                if is_item_body or self._is_continued(section.marker, line_index) or is_last:
                    item_list.has_paragraphs = True
                    break
                self._current = item_list.parent or item_list
        return self._current

    def _is_continued(self, marker: Marker | None, line_index: int) -> bool:
        if not marker or marker.number is None:
            return False
        later_markers = self.markers[line_index : line_index + MAX_LOOKAHEAD_LINES]
        following = next((each for each in later_markers if each and each.style == marker.style), None)
        return following is not None and _is_next_number(marker, following)

    def _open_section(self, section: Section) -> Section:
        if len(section.list_ancestors()) > _MAX_DEPTH:
            section.parent = section.list_ancestors()[-1]
        self._current = section
        return section


def parse_marker(line: str) -> Marker | None:
    text = line.lstrip()
    if not (bullet := BULLET.match(text)):
        return None
    digits = _NUMBER.search(bullet[0])
    number = (int(digits[0]) if digits[0].isascii() else int(numeric(digits[0][0]))) if digits else None
    shape = re.sub("[a-h]", "a", _NUMBER.sub(lambda match: "0" if match[0].isascii() else "〇", bullet[0].strip()))
    # Parsers drop indentation, so an unnumbered item that ends in a colon is told from those under it by that colon.
    is_group = number is None and text.endswith((":", "："))
    return Marker(" " * (len(line) - len(text)) + shape + ":" * is_group, number)


def split_inline_lists(line: str) -> list[str]:
    """Break "Steps: 1. Do this. 2. Do that." into lines, where the numbers count up from one."""
    matches = list(_INLINE_NUMBER.finditer(line))
    numbers = [marker.number if (marker := parse_marker(line)) else None, *(int(match[1]) for match in matches), None]
    starts = [
        match.start(1)
        for index, match in enumerate(matches, 1)
        if numbers[index - 1] == int(match[1]) - 1 or numbers[index + 1] == int(match[1]) + 1
    ]
    return [line[start:end].rstrip() for start, end in zip([0, *starts], [*starts, len(line)], strict=True)]


def _has_same_style(previous: Marker | None, marker: Marker) -> bool:
    """Numbering that starts again is another list."""
    return previous is not None and previous.style == marker.style and (marker.number != 1 or previous.number == 1)


def _is_next_number(previous: Marker | None, marker: Marker) -> bool:
    return previous is not None and previous.number is not None and marker.number == previous.number + 1
