"""Size limits for Office files, which are ZIP archives of XML, and error conversion for binary formats."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from banks.diagnostics import Code
from banks.parsers.result import BankError

MAX_UNPACKED_BYTES = 64 * 2**20
MAX_ELEMENTS = 2_500_000


@contextmanager
def convert_library_errors(suffix: str) -> Iterator[None]:
    """A damaged file raises any exception of the ZIP, XML or PDF parser that meets the damage."""
    try:
        yield
    except BankError, MemoryError:
        raise
    except Exception as error:
        if isinstance(error.__context__, MemoryError):  # pdfplumber wraps every exception
            raise MemoryError from None
        raise BankError.from_code(Code.DAMAGED_FILE, format=suffix) from error


def check_archive_size(data: bytes) -> None:
    """Call before the format's library, which holds several hundred bytes for each XML element."""
    element_count = 0
    for part in _unpack_parts(data):
        xml = part.replace(b"\0", b"")  # also matches UTF-16
        if b"<!ENTITY" in xml:
            raise BankError.from_code(Code.XML_ENTITIES)
        element_count += xml.count(b"</") + xml.count(b"/>")
        if element_count > MAX_ELEMENTS:
            raise BankError.from_code(Code.TOO_MANY_ELEMENTS, limit=MAX_ELEMENTS)


def _unpack_parts(data: bytes) -> Iterator[bytes]:
    remaining_bytes = MAX_UNPACKED_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # Office uses no other method, and zipfile would not bound the output
            entry.file_size = 2 * MAX_UNPACKED_BYTES  # the declared size may be false
            with archive.open(entry) as file:
                part = file.read(remaining_bytes + 1)
            if (remaining_bytes := remaining_bytes - len(part)) < 0:
                raise BankError.from_code(Code.UNPACKED_TOO_LARGE, limit=MAX_UNPACKED_BYTES // 2**20)
            yield part
