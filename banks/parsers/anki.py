"""Reads Anki's text export: directives such as `#separator:tab`, then one note a row, with its front and back."""

import html
import re

from banks.diagnostics import Code, Location
from banks.parsers.builder import BankBuilder
from banks.parsers.delimited import split_rows
from banks.parsers.headings import is_bare_subject, phrase_as_question
from banks.parsers.markup import MEDIA_TAG, strip_tags
from banks.parsers.result import BankError
from banks.parsers.tables import Row, find_header
from interview.planning.questions import derive_question_id

_DIRECTIVE = re.compile(r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)", re.IGNORECASE)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_NON_TOPICS = {"", "default", "默认", "系统默认", "marked", "leech"}


def is_anki(text: str, suffix: str) -> bool:
    """Older Anki versions write no directives: only tab-separated notes, with no header."""
    lines = text.strip().split("\n", 5)[:5]
    rows = [Row(Location(), line.strip().split("\t")) for line in lines]
    is_legacy = suffix == ".txt" and all(len(row.cells) > 1 for row in rows) and not find_header(rows).field_count
    return is_legacy or _DIRECTIVE.match(lines[0]) is not None


def read_anki(text: str, builder: BankBuilder) -> None:
    body = re.sub(r"\A(?:#.*\n|\n)*+", "", text)
    preamble = text.removesuffix(body)
    directives = {name.lower(): value.strip(" ") for name, value in _DIRECTIVE.findall(preamble)}
    separator_name = directives.get("separator", "tab")
    separator = _SEPARATORS.get(separator_name.lower(), separator_name)
    if separator not in _SEPARATORS.values():
        raise BankError.from_code(Code.UNKNOWN_SEPARATOR, text=separator_name, detail=", ".join(_SEPARATORS))
    metadata_columns = {value: name.split()[0] for name, value in directives.items() if name.endswith(" column")}
    to_text = str.strip if directives.get("html", "").lower() == "false" else _convert_html
    if "deck" in directives:
        builder.settings["title"] = directives["deck"]
    for location, cells in split_rows("\n" * preamble.count("\n") + body, separator):
        columns = {str(number): cell for number, cell in enumerate(cells, 1)}
        metadata = {name: columns.pop(number, "") for number, name in metadata_columns.items()}
        front, back, *extra_fields = [*columns.values(), "", ""]
        if re.search(r"\{\{c\d+::", front):
            builder.add_skipped(location, Code.CLOZE_CARD, text=front)
            continue
        question, answer = to_text(front), to_text(back)
        if not answer and not MEDIA_TAG.search(back):
            builder.add_problem(location, Code.CARD_WITHOUT_BACK, text=front, separator=separator_name)
            continue
        if MEDIA_TAG.search(front + back):
            builder.add_skipped(location, Code.MEDIA)
        if any(extra_fields):
            builder.add_skipped(location, Code.EXTRA_CARD_FIELDS, text=" ".join(extra_fields))
        # The note's guid survives a rewording of its front.
        question_id = derive_question_id(f"anki {metadata['guid']}") if metadata.get("guid") else ""
        if is_bare_subject(question):
            subject, question = question, phrase_as_question(question, answer)
            builder.add_problem(location, Code.QUESTION_REWORDED, text=subject, question=question)
        groups = [
            name for scope in (metadata, directives) for name in (*scope.get("tags", "").split(), scope.get("deck", ""))
        ]
        topic = next((name for name in groups if name.lower() not in _NON_TOPICS), "").rpartition("::")[2]
        builder.add_entry(location, {"id": question_id, "question": question, "answer": answer, "topic": topic})


def _convert_html(field: str) -> str:
    lines = html.unescape(strip_tags(field)).replace("\xa0", " ").split("\n")
    return "\n".join(line.rstrip() for line in lines if line.strip()).strip()
