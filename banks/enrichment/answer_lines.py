"""Reads a reference answer as lines of prose, each in its section. Code, tables and commentary are left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from banks.enrichment.claims import VERBS, get_base_form, parse_claim
from banks.enrichment.sections import (
    MAX_LOOKAHEAD_LINES,
    Marker,
    OutlineBuilder,
    Section,
    parse_marker,
    split_inline_lists,
)
from banks.parsers.markup import CODE_FENCE, strip_bold, strip_tags
from banks.parsers.prose import BULLET, is_code_line, is_pointer, join_wrapped_lines
from language.text import contains_han

_SENTENCE_END = re.compile(
    r"(?<=[。！？；])(?![”）)])"
    r"|(?<=[.!?;])(?<!\b[a-zA-Z\d]\.)(?<!\b(?i:eg|ie|vs|ex|al|dr|cf)\.)(?<!\b(?i:etc|viz|fig)\.)(?<!\bno\.)(?<!\.\.)\s+"
)
_COMMENTARY_LABEL = re.compile(
    r"\W{0,3}(?:点评|扩展|拓展|延伸|来源|出处|作者|参考(?:资料|链接)?|推荐|公司|考[察查]?点|追问|示例|例如|举例|输出"
    r"|sources?|references?|credits?|author|follow-?up|(?:for )?examples?|output|syntax|tags?)\W{0,2}[:：】]",
    re.IGNORECASE,
)
BARE_YES_OR_NO = re.compile(r"(?:不?(?:能|可以|是的?|会|行|对|一定|需要)|yes|no)\W*", re.IGNORECASE)
NEUTRAL_LABEL = re.compile(
    r"^(?:注意?|说明|提示|总结|结论|定义|概念"
    r"|note|tip|definition|explanation|summary)[:：]\s*",
    re.IGNORECASE,
)
OWN_LABEL = re.compile(r"[^，,。:：]{1,40}[:：]")
_ENUMERATION_LEAD_IN = re.compile(
    r"[以如]下|[几两三四五六\d]\s?[点种个类方]|包括|follow|below|some|several|\b(?:are|is|include)s?$"
)
_CITATION = re.compile(r'^(?:[\w. ]{1,30}: )?["“]([^"“”]{60,})["”]$')
"""A whole line in quotation marks, perhaps after the name of its source."""
_CODE_MARKER = "```"
_MAX_LABEL_BYTES = 40
MAX_FRAGMENT_BYTES = 24
_MAX_LEAD_IN_BYTES = 60
_MAX_INLINED_CODE_LENGTH = 60
_MAX_SENTENCES = 200
_MIN_NAME_LIST_LENGTH = 3


@dataclass(frozen=True, slots=True)
class AnswerLine:
    text: str
    section: Section
    label: str = ""
    """The subheading that names the line's subject, if any."""


def read_lines(answer: str) -> Iterator[AnswerLine]:
    sources = _mark_titles(_split_lines(answer))
    outline, lines = OutlineBuilder(sources), [source.strip() for source in sources]
    label = lead_in = ""
    is_after_title = False
    index = 0
    while index < len(lines):
        text, marker = strip_bullet(lines[index]), outline.markers[index]
        index += 1
        next_line, neighbours = "".join(lines[index : index + 1]), lines[max(index - 2, 0) : index + 1 : 2]
        is_code = is_code_line(text) or (not marker and _is_inside_code(text, neighbours))
        if not text or text.startswith("|") or is_code or is_pointer(text):
            continue
        if _COMMENTARY_LABEL.match(text):
            index += _count_peer_items(outline.markers, index) if _ends_in_colon(text) else 0
            continue
        if marker and (count := _count_fragments(lines, index - 1)) >= _MIN_NAME_LIST_LENGTH:
            # Bare names are no claims one by one, so the list is one statement.
            names = [strip_bullet(line) for line in lines[index - 1 : index - 1 + count]]
            yield AnswerLine(
                join_names(lead_in or label, names), outline.enter_paragraph(index + count - 1, is_item_body=True)
            )
            index += count - 1
            label = lead_in = ""
            continue
        sentences, title = [text], ""
        if _ends_in_colon(text):
            *sentences, title = split_sentences(text[:-1].strip()) or [""]
            if next_line == _CODE_MARKER and not is_label(title):  # it describes the code
                sentences.append(title)
        if marker:
            section = outline.open_item(marker, title if not sentences else get_item_name(text), lead_in)
        elif is_label(title) and not sentences and next_line != _CODE_MARKER:
            section = outline.open_heading(index, title, is_parent=_is_heading(next_line))
        else:
            section = outline.enter_paragraph(index, is_item_body=is_after_title)
        if sentences:
            yield AnswerLine(_CITATION.sub(r"\1", " ".join(sentences)), section, "" if title else label)
        if title:
            label = title if is_label(title) else ""
        elif not marker:
            label = ""
        lead_in, is_after_title = "" if marker else title, bool(marker and not sentences)


def join_names(lead_in: str, names: list[str]) -> str:
    """Return one statement that enumerates `names`."""
    is_chinese = contains_han(lead_in + "".join(names))
    prefix = re.sub(r"[以如]下|(?: as follows| below)", "", lead_in)[-80:] + ("：" if is_chinese else ": ")
    return prefix * bool(lead_in) + ("、" if is_chinese else ", ").join(name.rstrip("。；;，,.") for name in names)


def get_item_name(text: str) -> str:
    """Return the label of an item such as "Hard link: shares the inode", or ""."""
    label = OWN_LABEL.match(text)
    return label[0][:-1].strip() if label and is_label(label[0][:-1]) else ""


def _split_lines(answer: str) -> list[str]:
    """A short line of code that completes a sentence becomes part of it. Any other block becomes a marker."""

    def replace_code(block: re.Match[str]) -> str:
        code, before = block["code"].strip(), prose[max(0, block.start() - 3) : block.start()].rstrip()
        is_inline = before[-1:].isalnum() and "\n" not in code and len(code) <= _MAX_INLINED_CODE_LENGTH
        return f"\0{code}." if is_inline else _CODE_MARKER

    answer = answer[1:-1] if answer.count('"') == 2 and answer[0] == answer[-1] == '"' else answer
    prose = strip_tags(answer) if "</" in answer or "<br" in answer else answer
    prose = CODE_FENCE.sub(replace_code, prose).replace("\n\0", " ").replace("\0", "").replace("\u200b", "")
    lines = (strip_bold(line) for _, line in join_wrapped_lines(prose) if line.strip())
    return [
        part if part == _CODE_MARKER else part.replace("`", "")
        for line in lines
        for part in split_inline_lists(line.rstrip())
    ]


def _mark_titles(lines: list[str]) -> list[str]:
    """Add the colon that a title lacks."""
    padded = ["", *lines, ""]
    return [line + ":" * _is_title(*padded[index : index + 3]) for index, line in enumerate(lines)]


def _count_peer_items(markers: list[Marker | None], start: int) -> int:
    """Count the items of the list that begins at `start`, up to the first line of another style."""
    first = markers[start] if start < len(markers) else None
    if not first or first.number not in (None, 1):
        return 0
    return sum(
        1
        for _ in takewhile(
            lambda each: each and each.style == first.style, markers[start : start + MAX_LOOKAHEAD_LINES]
        )
    )


def _ends_in_colon(text: str) -> bool:
    return text.endswith((":", "："))


def _is_heading(line: str) -> bool:
    return not BULLET.match(line) and _ends_in_colon(line) and is_label(line[:-1])


def _is_title(previous_line: str, line: str, next_line: str) -> bool:
    """Whether `line` is a short phrase with no punctuation that names what follows it."""
    text, marker, next_marker = strip_bullet(line), parse_marker(line), parse_marker(next_line)
    if not marker:
        is_before_list = next_marker and next_marker.number in (None, 1) and not parse_marker(previous_line)
        is_lead_in = is_before_list and text[-1:].isalnum() and len(text.encode()) <= _MAX_LEAD_IN_BYTES
        return bool(is_lead_in) or _is_subheading(text, next_line.strip())
    if not (next_line and is_label(text)) or re.search(r"[.。;；:：]", text) or _has_subject(text):
        return False
    if marker.number:
        is_last_name = _count_fragments([previous_line.strip(), line.strip()], 0) == 2
        return not (is_last_name or (next_marker and next_marker.number == marker.number + 1))
    return not _count_fragments([previous_line.strip()], 0) and _is_subheading(text, next_line.strip())


def _has_subject(text: str) -> bool:
    return bool(BULLET.match(text) or OWN_LABEL.match(text) or parse_claim(text, "zh" if contains_han(text) else "en"))


def strip_bullet(line: str) -> str:
    line = line.strip()
    return line[bullet.end() :] if (bullet := BULLET.match(line)) else line


def split_sentences(line: str) -> list[str]:
    """No sentence ends inside brackets or quotation marks, or at a semicolon before a short or subjectless clause."""
    sentences: list[str] = []
    open_count = 0
    for part in _SENTENCE_END.split(line, maxsplit=_MAX_SENTENCES):
        is_clause = (
            sentences
            and sentences[-1].endswith((";", "；"))
            and (len(part.encode()) <= MAX_FRAGMENT_BYTES or not _has_subject(part))
        )
        if part and (open_count > 0 or is_clause) and len(sentences[-1]) < 300:
            sentences[-1] += " " * sentences[-1][-1:].isascii() + part
        else:
            sentences.append(part)
            open_count = 0
        open_count += sum(map(part.count, "(（“")) - sum(map(part.count, ")）”"))
    return sentences


def _is_inside_code(line: str, neighbours: list[str]) -> bool:
    """In code with no fence, a bare call has none of the marks of code, but a line next to it has."""
    return line.isascii() and line.endswith(")") and len(line.split()) <= 2 and any(map(is_code_line, neighbours))


def is_label(text: str) -> bool:
    """Whether a line that ends in a colon names a subject, rather than announces a list."""
    text = re.sub(r" ?[(（][^()（）]{1,60}[)）]$", "", text)  # the expansion of an abbreviation
    words = text.lower().split()
    has_verb = any(get_base_form(word) in VERBS for word in words[1:]) and not text.istitle()
    is_announcement = _ENUMERATION_LEAD_IN.search(text) or NEUTRAL_LABEL.match(text + ":") or has_verb
    return 0 < len(text.encode()) <= _MAX_LABEL_BYTES and not is_announcement and not re.search("[，,]", text)


def _is_subheading(line: str, next_line: str) -> bool:
    """Whether `line` is a short phrase with no punctuation that a whole sentence follows."""
    is_phrase = (
        len(line.encode()) <= MAX_FRAGMENT_BYTES and re.fullmatch(r"[\w +#/-]+", line) and not _has_subject(line)
    )
    is_answer = BARE_YES_OR_NO.fullmatch(line)
    return bool(is_phrase and not is_answer and is_label(line) and len(next_line.encode()) > 2 * MAX_FRAGMENT_BYTES)


def _count_fragments(lines: list[str], start: int) -> int:
    """Count the lines from `start` that are short list items, or 0 if the list goes on with a long item."""
    count, first_number = 0, first.number if (first := parse_marker(lines[start])) else None
    for line in lines[start : start + 40]:
        text = strip_bullet(line)
        if not (marker := parse_marker(line)) or (count and marker.number == 1 != first_number):
            break
        if len(text.encode()) > MAX_FRAGMENT_BYTES or text.endswith((":", "：")):
            return 0
        count += 1
    return count
