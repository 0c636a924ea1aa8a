"""Recognizes another tool's JSON in pasted text or a file, and parses it to records."""

import re

from snapcheck.roster_parser.imports.paths import Record
from snapcheck.roster_parser.imports.reader import UnknownJsonError, extract_records
from snapcheck.roster_parser.parser import MAX_TEXT_CHARS
from snapcheck.serialization.decode import parse_json
from snapcheck.serialization.errors import CorruptDataError, DataTooLargeError
from snapcheck.serialization.json_stream import ReadableFile

MAX_FILE_BYTES = 10_000_000
_OBJECT_START = re.compile(r'(?m)^[ \t\[]{0,40}\{\s{0,200}["“][^"”\n]{0,200}["”] ?:')
_FILE_START = re.compile(rb"[\s\xef\xbb\xbf\xfe\xff]*[\[{]")  # after any byte order mark
_USE_FILE = "Use Encounters > Import a file."


def parse_pasted_json(text: str) -> list[Record] | None:
    """Return None if `text` is not JSON. Raise UserError if it is JSON that cannot be read."""
    source = text.strip().removeprefix("\ufeff").removeprefix("```json").strip("`").strip()
    has_object = bool(_OBJECT_START.search(source))
    if not (has_object or source.startswith(("[", "{"))):
        return None
    message = f"It is over {MAX_TEXT_CHARS:,} characters. {_USE_FILE}"
    DataTooLargeError.require(not has_object or len(text) <= MAX_TEXT_CHARS, message)
    try:
        document = parse_json(source)
        is_own = isinstance(document, dict) and "snapcheck" in document
        UnknownJsonError.require(not is_own, f"It is a Snapcheck file. {_USE_FILE}")
        return extract_records(document, parse_json)
    except (ValueError, DataTooLargeError) as error:
        if not has_object:
            return None
        if isinstance(error, DataTooLargeError):
            raise
        detail = "paste one whole JSON document, with no other text"
        raise CorruptDataError(detail, may_be_truncated=True) from None


def is_foreign_json(content: bytes) -> bool:
    """Return whether `content` starts as JSON does, but not as a Snapcheck file does."""
    head = content[:400].replace(b"\0", b"")  # which makes ASCII of UTF-16
    return bool(_FILE_START.match(head)) and b'"snapcheck"' not in head


async def read_json_file(file: ReadableFile) -> list[Record]:
    message = f"It is too big: another tool's file is at most {MAX_FILE_BYTES // 1_000_000} MB."
    DataTooLargeError.require(file.size <= MAX_FILE_BYTES, message)
    try:
        return extract_records(parse_json(await file.read_bytes(0, file.size)), parse_json)
    except ValueError:
        raise CorruptDataError("it is not valid JSON", may_be_truncated=True) from None
