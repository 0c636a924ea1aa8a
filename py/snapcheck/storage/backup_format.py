"""The backup file, written and read as a stream so that its size does not matter."""

import re
from collections.abc import AsyncIterable, AsyncIterator, Mapping
from contextlib import suppress

from snapcheck.rules.errors import UserError
from snapcheck.rules.invariants import check_text
from snapcheck.serialization.encode import to_json
from snapcheck.serialization.errors import CorruptDataError, UnsupportedVersionError
from snapcheck.serialization.json_stream import CHUNK_BYTES, JsonStream, ReadableFile
from snapcheck.serialization.migrations import format_2
from snapcheck.serialization.snapshot import MAX_SNAPSHOT_BYTES
from snapcheck.serialization.versions import FORMAT_VERSION, check_version
from snapcheck.storage.records import ID_PATTERN, METADATA_KEYS, EncounterMetadata, EncounterRecord
from snapcheck.storage.version_vectors import VERSION_PATTERN

_MAX_VALUE_LENGTH = 4 * MAX_SNAPSHOT_BYTES  # characters: more than any entry with its log lines
_MAX_TIMESTAMP = 1e11
_SERIALS = r"[0-9]{1,9}( [0-9]{1,9})*"
_FIELD_PATTERNS = {
    "id": ID_PATTERN, "origin_id": ID_PATTERN, "name": "(?s).*", "summary": "(?s).*",
    "version": VERSION_PATTERN, "edit_version": VERSION_PATTERN,
    "serials": _SERIALS, "skipped_serials": f"({_SERIALS})?",
}  # fmt: skip


async def encode_backup(
    settings: Mapping[str, str], records: AsyncIterable[EncounterRecord]
) -> AsyncIterator[bytes]:
    """Yield the file in chunks of about `CHUNK_BYTES`."""
    chunk = bytearray()

    def append_text(text: str) -> None:
        chunk.extend(text.encode(errors="replace"))

    append_text(f'{{"snapcheck":{FORMAT_VERSION},"backup":{to_json(settings)},"encounters":[')
    separator = ""
    async for metadata, entries in records:
        append_text(f'{separator}\n{{"head":{to_json(metadata.to_json())},"steps":{{')
        for index, (serial, text) in enumerate(entries.items()):
            append_text(f"{',' if index else ''}{to_json(serial)}:{to_json(text)}")
            if len(chunk) >= CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
        append_text("}}")
        separator = ","
    append_text("\n]}\n")
    yield bytes(chunk)


async def is_backup(file: ReadableFile) -> bool:
    """Decide by the first top-level key other than the format version."""
    stream = JsonStream(file, max_value_length=100)
    with suppress(ValueError, UserError):
        if await stream.peek_character() == "[":
            return format_2.is_record_export(await file.read_bytes(0, 200))
        async for key in stream.iterate_keys():
            if key != "snapcheck":
                return key in ("backup", "encounters")
            await stream.read_value()
    return False


class BackupReader:
    """One pass over a backup. `settings` is complete once `iterate_records` has ended."""

    def __init__(self, file: ReadableFile) -> None:
        self._file, self._stream = file, JsonStream(file, _MAX_VALUE_LENGTH)
        self.settings: dict[str, str] = {}

    @property
    def fraction_read(self) -> float:
        return self._stream.offset / self._file.size

    async def iterate_records(self) -> AsyncIterator[EncounterRecord]:
        """Raise UserError if the file is corrupt. Entries are decoded only when they are opened."""
        stream, missing_keys = self._stream, {"snapcheck", "backup", "encounters"}
        try:
            if await stream.peek_character() == "[":
                yield await self._read_format_2_record()
                return
            async for key in stream.iterate_keys():
                missing_keys.discard(key)
                if key == "snapcheck":
                    check_version(await stream.read_value())
                elif key == "backup":
                    self.settings = await self._read_strings()
                elif key == "encounters":
                    record_number = 0
                    async for _ in stream.iterate_items():
                        record_number += 1
                        yield await self._read_record(record_number)
                else:
                    raise UnsupportedVersionError
        except ValueError:
            raise CorruptDataError(may_be_truncated=True) from None
        if missing_keys:
            raise CorruptDataError(f"its “{min(missing_keys)}” is missing")

    async def _read_record(self, record_number: int) -> EncounterRecord:
        fields, entries = None, {}
        async for key in self._stream.iterate_keys():
            if key == "head":
                fields = await self._stream.read_value()
            elif key == "steps":
                entries = await self._read_strings()
            else:
                raise UnsupportedVersionError
        metadata = _decode_metadata(fields, record_number)
        return EncounterRecord(
            metadata, {s: entries[s] for s in metadata.serials.split() if s in entries}
        )

    async def _read_format_2_record(self) -> EncounterRecord:
        fields, entries = None, {}
        async for _ in self._stream.iterate_items():
            if fields is None:
                fields = format_2.migrate_metadata(await self._stream.read_value())
            else:
                entries = await self._read_strings()
        return EncounterRecord(_decode_metadata(fields, record_number=1), entries)

    async def _read_strings(self) -> dict[str, str]:
        strings = {}
        async for key in self._stream.iterate_keys():
            strings[key] = await self._stream.read_value()
            if not isinstance(strings[key], str):
                raise CorruptDataError(f"its “{key[:80]}” is not text")
        return strings


def _decode_metadata(fields: object, record_number: int) -> EncounterMetadata:
    try:
        metadata = EncounterMetadata.from_json(fields if isinstance(fields, dict) else {})
    except TypeError:
        raise CorruptDataError(f"the head of encounter {record_number} is incomplete") from None
    metadata.require_readable()
    for name, value in metadata._asdict().items():
        if not _is_valid_field(name, value):
            field = f"“{METADATA_KEYS[name]}” of encounter {record_number}"
            raise CorruptDataError(f"the {field} cannot be {to_json(value)[:80]}")
    check_text(metadata.name, f"The name of encounter {record_number}")
    check_text(metadata.summary, f"The summary of encounter {record_number}", 200, optional=True)
    return metadata._replace(deleted_at=0)


def _is_valid_field(name: str, value: object) -> bool:
    if name in _FIELD_PATTERNS:
        return isinstance(value, str) and bool(re.fullmatch(_FIELD_PATTERNS[name], value))
    if isinstance(value, tuple):
        return name == "links" and all(isinstance(link, str) for link in value)
    is_number = type(value) is int or (type(value) is float and name.endswith("_at"))
    return is_number and isinstance(value, int | float) and 0 <= value < _MAX_TIMESTAMP
