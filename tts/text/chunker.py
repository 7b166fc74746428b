"""Splits streamed text into synthesis chunks: the first clause, for low latency, then whole sentences."""

import re

from language.text import HAN, LETTER_OR_DIGIT, contains_han

MAX_WIDTH = 150
"""The maximum chunk size, in Latin letters. A Han character counts as three, as it takes that long to speak."""

_CLOSERS = "”’」』）》】)\"'*`"
_OPEN_QUOTES = {"“": "”", "「": "」", "『": "』", "（": "）", "《": "》"}
_FULL_WIDTH_TERMINATORS, _FULL_WIDTH_SEPARATORS = "。！？；\n", "，："
_TERMINATORS, _SEPARATORS = ".!?;", ",:"

_ABBREVIATION_OR_NUMBERING = re.compile(
    r"(?:\b(?:[a-z]\.[a-z]|vs|etc|cf|approx|mr|mrs|ms|dr|prof)|(?:^|\n)[ \t#*]{0,8}\d{1,2})\.\Z", re.IGNORECASE
)
# Where to split a sentence over MAX_WIDTH, in order of preference.
_SPLIT_POINTS = tuple(
    re.compile(pattern)
    for pattern in (r"[，、：；。！？]|[,;:](?= )", r"\w(?= \w)", rf"[{HAN}](?=[{HAN}]|\Z)", rf"[{HAN}]|\S(?=\s)")
)


class Chunker:
    """The chunks concatenate to the input, and do not depend on how the input was divided into tokens."""

    def __init__(self) -> None:
        self._pending = ""
        self._width = 0
        self._is_first_chunk = True

    def feed(self, text: str) -> list[str]:
        chunks = []
        for char in text:
            if self._ends_before(char):
                chunks.append(self._pop_chunk(len(self._pending)))
            while self._width + get_display_width(char) > MAX_WIDTH:
                chunks.append(self._pop_chunk(self._find_split_index()))
            self._pending += char
            self._width += get_display_width(char)
            if self._ends_here():
                chunks.append(self._pop_chunk(len(self._pending)))
        return chunks

    def flush(self) -> list[str]:
        return [self._pop_chunk(len(self._pending))] if self._pending else []

    def _ends_here(self) -> bool:
        """Full-width punctuation is unambiguous, so it ends a chunk immediately unless a quote is open."""
        text = self._pending
        if not self._is_boundary(text.rstrip(_CLOSERS)[-1:], _FULL_WIDTH_TERMINATORS, _FULL_WIDTH_SEPARATORS):
            return False
        is_in_quotes = any(text.rfind(opener) > text.rfind(closer) for opener, closer in _OPEN_QUOTES.items())
        return not is_in_quotes and bool(LETTER_OR_DIGIT.search(text))

    def _ends_before(self, char: str) -> bool:
        """ASCII punctuation also occurs in 99.5, 10,000 and Node.js, so the next character decides."""
        text = self._pending.rstrip(_CLOSERS)
        if not self._is_boundary(text[-1:], _TERMINATORS, _SEPARATORS) or not (char.isspace() or contains_han(char)):
            return False
        is_in_code = text[-2:-1] == " " or self._pending.count("(") > self._pending.count(")")
        return not is_in_code and not _ABBREVIATION_OR_NUMBERING.search(text) and bool(LETTER_OR_DIGIT.search(text))

    def _is_boundary(self, char: str, terminators: str, separators: str) -> bool:
        return bool(char) and (char in terminators or (self._is_first_chunk and char in separators))

    def _find_split_index(self) -> int:
        for pattern in _SPLIT_POINTS:
            if offsets := [match.end() for match in pattern.finditer(self._pending, len(self._pending) // 4)]:
                return offsets[-1]
        return len(self._pending)

    def _pop_chunk(self, end: int) -> str:
        chunk, self._pending = self._pending[:end], self._pending[end:]
        self._width = get_display_width(self._pending)
        self._is_first_chunk = False
        return chunk


def split_into_chunks(text: str) -> list[str]:
    chunker = Chunker()
    return chunker.feed(text) + chunker.flush()


def get_display_width(text: str) -> int:
    # In UTF-8 a letter takes one byte and a Han character three.
    return len(text.encode(errors="replace"))
