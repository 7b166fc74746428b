"""Bank files of any size, built from the built-in questions."""

import csv
import io
import json
import zipfile
from functools import cache
from itertools import cycle, islice

from banks.parsers import read_bank
from services.bank_files import BUILT_IN

MIB = 2**20
_MAIN_NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


@cache
def _get_built_in_questions():
    return read_bank((BUILT_IN / "java-backend.yaml").read_bytes(), "a.yaml").bank.questions


def list_questions(count):
    return [f"问题{number}是什么？" for number in range(count)]


def list_pairs(count, answer_count=1):
    """Return distinct questions, each with `answer_count` built-in answers joined."""
    answers, question_texts = (
        cycle(item.answer for item in _get_built_in_questions()),
        cycle(item.question for item in _get_built_in_questions()),
    )
    return [
        (f"场景{number}，{next(question_texts)}", "".join(islice(answers, answer_count))) for number in range(count)
    ]


def build_prose(length):
    return "".join(answer for _, answer in list_pairs(length // 50 + 1))[:length]


def format_csv(rows, header=("question", "answer")):
    table = io.StringIO()
    csv.writer(table).writerows([header, *rows])
    return table.getvalue()


def format_json(*entries, **fields):
    return json.dumps({"questions": entries, **fields}, ensure_ascii=False)


def build_workbook(rows, strings, before="", after=""):
    """As Excel saves one: each text once in `strings`. A row is XML, or the numbers of its cells' texts."""

    def format_cells(row):
        return row if isinstance(row, str) else "".join(f'<c t="s"><v>{number}</v></c>' for number in row)

    sheet = "".join(f"<row>{format_cells(row)}</row>" for row in rows)
    texts = "".join(f"<si><t>{text.replace('&', '&amp;').replace('<', '&lt;')}</t></si>" for text in strings)
    parts = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_CONTENT_TYPE}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_CONTENT_TYPE}.sharedStrings+xml"/></Types>',
        "xl/workbook.xml": f'<workbook {_MAIN_NAMESPACE} xmlns:r="{_RELATIONSHIPS}">'
        '<sheets><sheet name="Sheet1" sheetId="1" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": "<Relationships "
        'xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="a" Type="{_RELATIONSHIPS}/worksheet" Target="sheet.xml"/></Relationships>',
        "xl/sheet.xml": f'{before}<worksheet {_MAIN_NAMESPACE}><dimension ref="A1"/>'
        f"<sheetData>{sheet}</sheetData>{after}</worksheet>",
        "xl/sharedStrings.xml": f"<sst {_MAIN_NAMESPACE}>{texts}</sst>",
    }
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return buffer.getvalue()
