"""Reads CSV and other delimited text. The separator is the one that yields the best header."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from banks.diagnostics import Code, Location
from banks.parsers.builder import MAX_EXPANDED_LENGTH, BankBuilder
from banks.parsers.result import BankError
from banks.parsers.tables import HEADER_SEARCH_ROWS, Row, find_header, read_table, starts_with_questions

MAX_ROWS = 200_000
_SEPARATORS = "\t,;|，"

csv.field_size_limit(MAX_EXPANDED_LENGTH)  # a long answer is truncated later, and must not fail the whole file


def read_delimited(text: str, builder: BankBuilder) -> None:
    no_header_error = BankError.from_code(Code.NO_HEADER, Location(row=1), text=text)
    if (separator := detect_separator(text)) is None:
        raise no_header_error
    rows = split_rows(text, separator)
    field_count, header_index = find_header(rows)
    widths = (len(row.cells) for row in rows if len(row.cells) > 1)
    width = len(rows[header_index].cells) if field_count else min(widths)
    valid_rows = []
    for index, row in enumerate(rows):
        if index > header_index and any(row.cells[width:]):
            params = {"count": len(row.cells), "expected_count": width, "separator": separator}
            builder.add_problem(row.location, Code.CELL_COUNT_MISMATCH, text=separator.join(row.cells), **params)
        else:
            valid_rows.append(row)
    if not read_table(valid_rows, builder):
        raise no_header_error


def detect_separator(text: str) -> str | None:
    """Return None if no separator makes `text` a table of questions."""
    samples: dict[str, list[Row]] = {separator: [] for separator in _SEPARATORS}
    for separator, rows in samples.items():
        with suppress(BankError):
            rows.extend(islice(_iterate_rows(text[:200_000], separator, is_strict=False), HEADER_SEARCH_ROWS))
    best = max(samples, key=lambda separator: find_header(samples[separator]).field_count)
    if find_header(samples[best]).field_count:
        return best
    # Without a header, a comma may be part of a sentence, unless it follows the question mark.
    return next(
        (
            separator
            for separator, rows in samples.items()
            if starts_with_questions(rows) and (separator == "\t" or re.search(f'[?？"]{re.escape(separator)}', text))
        ),
        None,
    )


def split_rows(text: str, separator: str) -> list[Row]:
    try:
        return list(_iterate_rows(text, separator, is_strict=True))
    except BankError:
        if separator != "\t":
            raise
    # Typed or pasted tab-separated text has no quoting: its quotes are literal.
    return list(_iterate_rows(text, separator, is_strict=True, quote=None))


def _iterate_rows(text: str, separator: str, *, is_strict: bool, quote: str | None = '"') -> Iterator[Row]:
    stream = io.StringIO(text)
    reader = csv.reader(stream, delimiter=separator, quotechar=quote, strict=is_strict, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if number > MAX_ROWS:
                raise BankError.from_code(Code.TOO_MANY_ROWS, limit=MAX_ROWS)
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(Location(row=number), stripped)
    except csv.Error as error:
        raise BankError.from_code(Code.UNCLOSED_QUOTE, Location(row=number + 1), detail=str(error)) from None
