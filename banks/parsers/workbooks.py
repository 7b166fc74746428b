"""Reads an Excel workbook: every visible sheet that is a table of questions."""

import io
import re
import warnings
from collections import defaultdict
from datetime import datetime
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape

from banks.diagnostics import Code, Location
from banks.parsers import fields
from banks.parsers.archives import check_archive_size, convert_library_errors
from banks.parsers.builder import MAX_EXPANDED_LENGTH, BankBuilder
from banks.parsers.result import BankError
from banks.parsers.tables import MAX_COLUMNS, Row, find_header, read_table

MAX_CELLS = 3_000_000
_MERGED_RANGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_DEFAULT_SHEET_NAME = re.compile(r"(?:sheet|工作表) ?\d*", re.IGNORECASE)

# openpyxl warns about styles and extensions that it would drop on saving, which does not affect reading.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read_workbook(data: bytes, builder: BankBuilder) -> None:
    with convert_library_errors(".xlsx"):
        sheets = _load_sheets(data, builder)
    has_several_tables = sum(find_header(rows).field_count > 0 for rows in sheets.values()) > 1
    for name, rows in sheets.items():
        topic = name if has_several_tables and not _DEFAULT_SHEET_NAME.fullmatch(name) else ""
        if settings := _read_settings(rows):
            builder.settings |= settings
        elif rows and not read_table(rows, builder, default_topic=topic):
            builder.add_skipped(Location(sheet=name), Code.NO_HEADER, text=" ".join(rows[0].cells))


def _read_settings(rows: list[Row]) -> dict[str, str]:
    """Return the bank-level fields if `rows` is a sheet of names and values, as in an exported bank."""
    settings = {fields.match_bank_field(row.cells[0]): "".join(row.cells[1:]) for row in rows}
    return {} if settings.keys() & {"", "questions"} else settings


def _load_sheets(data: bytes, builder: BankBuilder) -> dict[str, list[Row]]:
    check_archive_size(data)
    workbook: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[Row]] = {}
    cell_count = text_length = 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            builder.add_skipped(Location(sheet=sheet.title), Code.HIDDEN_SHEET)
            continue
        sheet.reset_dimensions()  # some programs record a size that is too small
        merged_ranges = _find_merged_ranges(sheet)
        open_merges: dict[int, tuple[int, str]] = {}  # column index -> (last row, text)
        rows = sheets[sheet.title] = []
        for number, row in enumerate(sheet.iter_rows(), 1):
            cell_count += 1 + len(row) + len(open_merges)
            if cell_count > MAX_CELLS:
                raise BankError.from_code(Code.TOO_MANY_CELLS, limit=MAX_CELLS)
            text_length += sum(len(cell.value) for cell in row if isinstance(cell.value, str))
            text_length += sum(len(text) for last_row, text in open_merges.values() if last_row >= number)
            if text_length > MAX_EXPANDED_LENGTH:
                raise BankError.from_code(Code.TOO_MUCH_TEXT, limit=MAX_EXPANDED_LENGTH)
            if not any(cells := [_format_cell(cell) for cell in row]):
                continue
            open_merges = {index: merge for index, merge in open_merges.items() if merge[0] >= number}
            open_merges |= {index: (last, cells[index]) for index, last in merged_ranges[number] if index < len(cells)}
            for index, (_, text) in open_merges.items():
                cells += [""] * (index + 1 - len(cells))
                cells[index] = text
            rows.append(Row(Location(sheet=sheet.title, row=number), cells))
    return sheets


def _find_merged_ranges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """Map a first row to the column index and last row of its merged ranges. Read-only sheets have no API for them."""
    ranges: dict[int, list[tuple[int, int]]] = defaultdict(list)
    with sheet._get_source() as source:
        for letters, first_row, last_row in _MERGED_RANGE.findall(source.read()):
            if (index := column_index_from_string(letters.decode()) - 1) < MAX_COLUMNS:
                ranges[int(first_row)].append((index, int(last_row)))
    return ranges


def _format_cell(cell: Any) -> str:
    """Return the text that Excel displays in `cell`."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.15g}%" if cell.number_format.endswith("%") else f"{value:.15g}"
    return unescape(str(value)).replace("\r\n", "\n").strip()
