"""Identifies a Snapcheck document and checks its format version."""

from snapcheck.serialization.decode import parse_json
from snapcheck.serialization.encode import Json
from snapcheck.serialization.errors import (
    CorruptDataError,
    UnrecognizedFormatError,
    UnsupportedVersionError,
    quote_value,
)

FORMAT_VERSION = 3


def parse_document(raw: bytes) -> Json:
    """Parse `raw`, the content of a file or link, and check its version. Do not migrate it."""
    UnrecognizedFormatError.require(raw.strip(), "It is empty.")
    try:
        data = parse_json(raw)
    except ValueError:
        if b'"snapcheck"' in raw[:40]:
            raise CorruptDataError(may_be_truncated=True) from None
        data = None
    if not (isinstance(data, dict) and "snapcheck" in data):
        raise UnrecognizedFormatError("It is not from Snapcheck.")
    check_version(data["snapcheck"])
    return data


def check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise CorruptDataError(f"its version number is {quote_value(version)}")
    if version > FORMAT_VERSION:
        raise UnsupportedVersionError(f"format {quote_value(version)}")
