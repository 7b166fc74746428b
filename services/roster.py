"""Parses a list of students as a teacher pastes it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from banks.diagnostics import WHOLE_INPUT, Code, Diagnostic, Location, create_diagnostic
from banks.parsers.fields import TOTAL_ROW, normalize_name
from language.text import HAN, LETTER_OR_DIGIT, contains_han, fold_text
from services.errors import InvalidInputError, Problem

MAX_STUDENTS = 2_000
MAX_LINE_LENGTH = 2_000
MAX_CELL_LENGTH = 191

_MAX_OTHER_LINES = 200
_HEADER_SEARCH_ROWS = 10
# Matched against `normalize_name`. If two columns match one field, the first is read.
_HEADINGS = {
    "id": r"(?:student|sis(?:user)?|school|user)?id(?:no|number)?|(?:student|roll|matric\w*|reg\w*|enrol\w*|admission)"
    r"(?:number|num|no|#)|(?:学生)?(?:学号|学籍号)|学[生员]编号|学员号|工号|(?:准考证|考生?)号",
    "login": r"username|login(?:id)?|账号|用户名",
    "email": r"(?:student)?email(?:address)?|(?:电子)?邮箱",
    "name": r"(?:student(?:'s)?|full)?name|student|(?:学生|学员|考生)?姓名|名字|学生",
    "first_name": r"(?:first|given|fore)name|名",
    "last_name": r"(?:last|family|sur)name|姓",
    "group": r"(?:group|class|section|cohort)(?:name)?|(?:行政|所在|教学|专业)?班级?|班级名称|小组|分组|组别",
}
_SEPARATORS = "\t;,|"
_QUOTED_LINE_BREAK = re.compile(r'((?<![^\t;,\n])"[^"\t\r\n]{1,200})\r?\n(?=[^"\t\r\n]{0,200}"(?![^\t;,\r\n]))')
_GENDER = re.compile(r"[男女]|male|female", re.IGNORECASE)
_PADDED_NAME = re.compile(rf"(?<!\S)([{HAN}]) ([{HAN}])(?!\S)")  # 张 三, spaced to align with longer names
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u200b\ufeff]")
_ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str | None = None
    group: str | None = None


@dataclass(frozen=True, slots=True)
class Roster:
    students_by_line: dict[int, Student] = field(default_factory=dict)
    problems: list[Diagnostic] = field(default_factory=list)
    skipped: list[Diagnostic] = field(default_factory=list)


class _Row(NamedTuple):
    location: Location
    cells: list[str]

    def get_cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


def read_roster(text: str) -> list[Student]:
    """Refuse the whole roster if any line has a problem, so that no student is silently left without a link."""
    roster = parse_roster(text)
    if roster.problems:
        raise InvalidInputError.from_problems(
            [Problem(**problem.to_json()) for problem in roster.problems], "BAD_ROSTER"
        )
    return list(roster.students_by_line.values())


def parse_roster(text: str) -> Roster:
    roster = Roster()
    lines = list(islice(_iterate_lines(text), MAX_STUDENTS + _MAX_OTHER_LINES + 1))
    separators = sorted(_SEPARATORS, key=lambda separator: -sum(separator in line for _, line in lines))
    rows = [
        _Row(Location(line=number), cells) for number, line in lines if any(cells := _split_cells(line, separators))
    ]
    header, rows = _select_student_rows(rows, roster.skipped)
    if len(rows) > MAX_STUDENTS or len(lines) > MAX_STUDENTS + _MAX_OTHER_LINES:
        return Roster(problems=[create_diagnostic(WHOLE_INPUT, Code.TOO_MANY_STUDENTS, limit=MAX_STUDENTS)])
    columns = _complete_columns(_match_headings(header), rows) if header else None
    ignored_index = None if columns else _find_gender_column(rows, roster.skipped)
    first_locations: dict[str, Location] = {}
    for location, cells in rows:
        row = _Row(location, [cell for index, cell in enumerate(cells) if index != ignored_index])
        student = _read_student(row, columns or _get_default_columns(row))
        is_ambiguous = not columns and (
            any(row.cells[3:]) or (student.name or "").isdigit() or "@" in (student.group or "")
        )
        if problem := _find_problem(student, location, first_locations.get(student.id), is_ambiguous):
            roster.problems.append(problem)
        else:
            roster.students_by_line[location.line] = student
        first_locations.setdefault(student.id, location)
    if not rows:
        roster.problems.append(create_diagnostic(WHOLE_INPUT, Code.NO_STUDENTS))
    if len({len(row.cells) for row in rows}) == 1:  # a spreadsheet pastes every row with all its cells
        _fill_merged_groups(roster.students_by_line)
    return roster


def _iterate_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that has a letter or digit, with its number. A quoted cell may continue on the next line."""
    numbered_lines = enumerate(_QUOTED_LINE_BREAK.sub("\\1\0", _INVISIBLE.sub("", text)).splitlines(), 1)
    offset = 0
    for number, line in numbered_lines:
        if LETTER_OR_DIGIT.search(line):
            joined = line[:MAX_LINE_LENGTH].replace("\0", " ")
            yield number + offset, joined if "\t" in joined else joined.replace("，", ",").replace("；", ";")
        offset += line.count("\0")


def _split_cells(line: str, separators: list[str]) -> list[str]:
    """`separators` starts with the one that most lines have."""
    if separator := next((separator for separator in separators if separator in line), None):
        cells = next(csv.reader([line.strip("|")], delimiter=separator, skipinitialspace=True), [])
        return ["" if re.fullmatch(r":?-+:?", cell.strip()) else " ".join(cell.split()) for cell in cells]
    words = _PADDED_NAME.sub(r"\1\2", " ".join(line.split())).split()
    if contains_han(line) or all(_match_headings([word]) for word in words):
        return words
    # A space in a Latin line may be part of a name.
    if _is_id_like(words[0]):
        return [words[0], " ".join(words[1:])]
    return [" ".join(words[:-1]), words[-1]] if _is_id_like(words[-1]) else [" ".join(words)]


def _is_id_like(text: str) -> bool:
    text = fold_text(text)
    return text.isascii() and " " not in text and any(character.isdigit() or character == "@" for character in text)


def _match_headings(cells: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(cells):
        for name, pattern in _HEADINGS.items():
            if any(re.fullmatch(pattern, normalize_name(part)) for part in cell.split("/")):
                columns.setdefault(name, index)
    return columns


def _select_student_rows(rows: list[_Row], skipped: list[Diagnostic]) -> tuple[list[str], list[_Row]]:
    """Return the recognized header, if any, and the rows that are not titles, headings, totals or closing notes."""
    has_ids = [
        any(map(_is_id_like, row.cells)) and not TOTAL_ROW.fullmatch(" ".join(row.cells).strip()) for row in rows
    ]
    header_indices = (
        index
        for index, row in enumerate(rows[:_HEADER_SEARCH_ROWS])
        if not has_ids[index] and _match_headings(row.cells).keys() - {"group"}
    )
    header_index = max(header_indices, key=lambda index: len(_match_headings(rows[index].cells)), default=-1)
    header = rows[header_index].cells if header_index >= 0 else []
    # Where most rows have an id, one that has none before the first of them or after the last is not a student.
    uses_ids = any(has_ids) and 2 * sum(has_ids) >= len(rows) - header_index - 1
    first_index = header_index + 1 if header or not uses_ids else has_ids.index(True)
    student_rows = []
    for index, row in enumerate(rows):
        text, first_cell = " ".join(filter(None, row.cells)), next(filter(None, row.cells))
        is_note = not has_ids[index] and bool(re.search("[:：]", text))
        is_plain_id = not header and re.fullmatch(r"[a-z_.]+", first_cell) and not _match_headings(row.cells)
        if TOTAL_ROW.fullmatch(first_cell) or TOTAL_ROW.fullmatch(text):
            skipped.append(create_diagnostic(row.location, Code.TOTAL_ROW, text=text))
        elif (index < first_index and not is_plain_id) or row.cells == header or is_note:
            if index != header_index:
                skipped.append(create_diagnostic(row.location, Code.NOT_A_STUDENT, text=text))
        else:
            student_rows.append(row)
    return header, student_rows


def _complete_columns(columns: dict[str, int], rows: list[_Row]) -> dict[str, int]:
    """If no heading names the id, take a column of distinct ids that is not a row number, else a login or email."""
    if "id" in columns:
        return columns
    for index in range(max((len(row.cells) for row in rows), default=0)):
        values = [value for row in rows if (value := row.get_cell(index))]
        is_row_number = all(
            value.isdigit() and int(value[:9]) <= 2 * MAX_STUDENTS and value[0] != "0" for value in values
        )
        is_id_column = all(map(_is_id_like, values)) and len(set(values)) == len(values) and not is_row_number
        if is_id_column and index not in columns.values() and "login" not in columns:
            return columns | {"id": index}
    fallback_index = columns.get("login", columns.get("email"))
    return columns if fallback_index is None else columns | {"id": fallback_index}


def _get_default_columns(row: _Row) -> dict[str, int]:
    is_name_first = _is_id_like(row.get_cell(1)) and not _is_id_like(row.get_cell(0))
    return {"id": int(is_name_first), "name": int(not is_name_first), "group": 2}


def _find_gender_column(rows: list[_Row], skipped: list[Diagnostic]) -> int | None:
    for index in range(1, 4):
        values = [value for row in rows if (value := row.get_cell(index))]
        if values and (all(map(_GENDER.fullmatch, values)) or set(values) == {"M", "F"}):
            skipped.append(create_diagnostic(rows[0].location, Code.GENDER_COLUMN, number=index + 1, text=values[0]))
            return index
    return None


def _read_student(row: _Row, columns: dict[str, int]) -> Student:
    first_name, last_name = row.get_cell(columns.get("first_name")), row.get_cell(columns.get("last_name"))
    joined_name = last_name + first_name if contains_han(last_name) else f"{first_name} {last_name}".strip()
    name = row.get_cell(columns.get("name"))
    name = f"{name} {last_name}" if name and last_name and not first_name and last_name not in name else name
    name = _PADDED_NAME.sub(r"\1\2", name or joined_name)
    student_id = row.get_cell(columns["id"]) if "id" in columns else name
    if digits := re.fullmatch(r"'?(\d+)(?:\.0)?", student_id):  # a spreadsheet's text marker or decimal, or full width
        student_id = fold_text(digits[1])
    return Student(student_id, name or None, row.get_cell(columns.get("group")) or None)


def _find_problem(
    student: Student, location: Location, first_location: Location | None, is_ambiguous: bool
) -> Diagnostic | None:
    if not student.id:
        return create_diagnostic(location, Code.NO_STUDENT_ID)
    if any(len(value or "") > MAX_CELL_LENGTH for value in (student.id, student.name, student.group)):
        return create_diagnostic(location, Code.STUDENT_FIELD_TOO_LONG, limit=MAX_CELL_LENGTH)
    if _ROUNDED_NUMBER.fullmatch(student.id):
        return create_diagnostic(location, Code.ROUNDED_STUDENT_ID, text=student.id)
    if is_ambiguous:
        return create_diagnostic(location, Code.AMBIGUOUS_COLUMNS)
    if first_location:
        return create_diagnostic(location, Code.DUPLICATE_STUDENT, text=student.id, first_location=first_location)
    return None


def _fill_merged_groups(students_by_line: dict[int, Student]) -> None:
    """A merged cell pastes as its value and then blanks, so the first row has a group and no group occurs twice."""
    groups = [student.group for student in students_by_line.values()]
    if groups and groups[0] and max(Counter(filter(None, groups)).values()) == 1:
        group = None
        for line, student in students_by_line.items():
            group = student.group or group
            students_by_line[line] = replace(student, group=group)
