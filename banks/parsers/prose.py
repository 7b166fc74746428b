"""Tells prose from code and from links, and undoes hard line wrapping."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from banks.parsers.headings import QUESTION_PREFIX
from language.text import HAN, contains_han, fold_to_alphanumeric

BULLET = re.compile(
    r"(?:[-*+]\s|[-=]>|[•●·▪◦○■◆➢✓→]|\d{1,2}(?:\)\.|[.)．>])(?!\d)|\d{1,2}[、）》]|\d{1,2}- |[(（<]\d{1,2}[)）>]"
    rf"|[①-⑳]|[a-h][.)](?= |[{HAN}])|[一二三四五六七八九十]、)\s*(?:、|\[[ xX]\] )?"
)
_LINK = re.compile(
    r"\[(?:[^][]|\[[^][]*\]){0,300}\]\((?:[^()]|\([^()]*\)){0,1000}\)|<a [^<>]*href[^<>]*>.{0,300}?</a>|<?https?://\S+"
)
_TAG = re.compile(r"<[^<>]{1,200}>")
_REFERRAL = re.compile(
    r"\b(?:see|read|learn|refer|check|visit|watch|more|details?|source|find)\b|[详参]见|参[考阅]|推荐|请看|查看|阅读|移步|点击|来源|原文",
    re.IGNORECASE,
)
_MAX_POINTER_BYTES = 90
_CODE_LINE = re.compile(r"[{}]\s*$|\)[;:]$|^(?://|/\*|\*/|#|>>>|\$ |@|-- )|\s(?://|#) ")
_INLINE_CODE = re.compile(r"^<(?!\d)|^[\w.\[\] ]{1,40}[-+]?=[^=>]|\w\(.*\);")
"""A tag, an assignment or a call, which a sentence may contain too."""
_HAN_RUN = re.compile(f"[{HAN}]+")
_ENGLISH_SENTENCE = re.compile(r"[A-Z].*(?: [a-z]+){4}.*[.:?]$")
_MIN_WRAPPED_BYTES = 100
_MIN_WRAPPED_LENGTH = 50


def is_pointer(source: str) -> bool:
    """Whether a line of Markdown is only links, or a short phrase that refers the reader to one."""
    if len(source) > 2_000 or not (parts := _LINK.split(source))[1:]:
        return False
    parts = [_TAG.sub("", part) for part in parts]
    words = fold_to_alphanumeric("".join(parts))
    lead = parts[0].rstrip(" *_")
    is_referral = _REFERRAL.search("".join(parts)) or (
        lead.endswith((":", "：")) and words == fold_to_alphanumeric(lead)
    )
    return not words or words.isdigit() or (len(words.encode()) <= _MAX_POINTER_BYTES and bool(is_referral))


def is_code_line(line: str) -> bool:
    line = line.strip()
    return bool(_CODE_LINE.search(line[:400]) or (_INLINE_CODE.search(line[:400]) and not line.endswith((".", "。"))))


def is_prose(block: str) -> bool:
    """Whether a fenced or indented block is mostly sentences: some authors put every answer in one."""
    prose_length = code_length = 0
    for line in map(str.strip, block[:10_000].splitlines()):
        han_count = sum(map(len, _HAN_RUN.findall(line)))
        if not is_code_line(line) and (4 * han_count > len(line) or _ENGLISH_SENTENCE.match(line[:400])):
            prose_length += len(line.encode())
        else:
            code_length += len(line)
    return prose_length > code_length


def join_wrapped_lines(paragraph: str) -> Iterator[tuple[int, str]]:
    """Yield each logical line of `paragraph` with the index of its first physical line."""
    start, parts, lines = 0, list[str](), paragraph.split("\n")
    # A line that is certainly wrapped shows the width at which the others are.
    widths = [
        len(line) for line, after in pairwise(lines) if line.isascii() and _is_wrapped(line.rstrip(), after.strip())
    ]
    min_length = max(_MIN_WRAPPED_LENGTH, 0.8 * max(widths)) if widths else math.inf
    for index, line in enumerate(lines):
        if parts and _is_wrapped(parts[-1].rstrip(), line.strip(), min_length):
            parts[-1] = parts[-1].rstrip()
            parts.append(get_line_separator(parts[-1], line.strip()) + line.strip())
            continue
        if parts:
            yield start, "".join(parts)
        start, parts = index, [line]
    yield start, "".join(parts)


def get_line_separator(line: str, continuation: str) -> str:
    return " " * (line[-1:].isascii() and continuation[:1].isascii())


def _is_wrapped(line: str, next_line: str, min_length: float = math.inf) -> bool:
    if not line or not next_line or BULLET.match(next_line) or is_code_line(line) or is_code_line(next_line):
        return False
    if line.endswith(("，", "、", ",", "->")) or (
        re.match("[A-Za-z]", line[-1]) and re.match(r"[a-z](?![\w ()]{0,20}: )", next_line) and line.isascii()
    ):
        return True
    is_full = len(line) >= (_MIN_WRAPPED_LENGTH if QUESTION_PREFIX.match(line) and "?" in next_line else min_length)
    if is_full and line.isascii() and line[-1] not in ".:;?!" and not re.match(r"[\w ()]{1,30}: |\d+[.)]", next_line):
        return True
    # Chinese wraps anywhere, so only the length of an unfinished line shows it.
    is_long = len(line.encode()) >= _MIN_WRAPPED_BYTES and contains_han(line)
    return is_long and line[-1].isalnum() and not re.match(r"[^，。]{1,25}[:：]|\W", next_line)
