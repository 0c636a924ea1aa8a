"""Writes that the database does not have yet. Reads include them, so play never waits for disk."""

import zlib
from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

from snapcheck.storage.database import Database, Json, StorageError, StorageFailure
from snapcheck.storage.records import EncounterMetadata, EncounterRecord
from snapcheck.storage.settings import PRESET_PREFIXES
from snapcheck.storage.version_vectors import includes_version

_BULK_BATCH_SIZE = 20  # encounters in one transaction of an import
_WRITE_KEYS = ("head", "expected", "steps", "is_bulk", "erases")  # stored; in field order


class PendingWrite(NamedTuple):
    metadata: EncounterMetadata
    expected_version: str  # the stored version that it builds on; empty for a new encounter
    entries: Mapping[str, str]  # those that the database lacks, and always the current one
    is_bulk: bool = False  # its source, a backup or format 1's storage, still has a copy
    is_erasure: bool = False

    def to_json(self) -> Json:
        return dict(zip(_WRITE_KEYS, (self.metadata.to_json(), *self[1:]), strict=True))

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(EncounterMetadata.from_json(data["head"]), *(data[k] for k in _WRITE_KEYS[1:]))


class Written(NamedTuple):
    has_changes: bool  # something reached the database, which other tabs should reload


class Forked(NamedTuple):
    """Another tab had changed an encounter or a preset, so this tab's was written as a copy."""

    has_changes: bool


class Failed(NamedTuple):
    has_changes: bool
    failure: StorageFailure


type FlushResult = Written | Forked | Failed


class WriteQueue:
    def __init__(self, database: Database, on_fork: Callable[[str, str], None]) -> None:
        """`on_fork` is called with the ids of an encounter and of its new fork."""
        self._database, self._on_fork = database, on_fork
        self.writes: dict[str, PendingWrite] = {}  # by encounter id
        self.settings: dict[str, str] = {}
        self.expected_settings: dict[str, str] = {}  # the stored text that a preset replaces
        self.forks: dict[tuple[str, str], EncounterMetadata] = {}  # by original id and version
        self.last_error: StorageFailure | None = None
        self.failed_read_count = 0
        self.is_flushing = False

    def add_write(self, write: PendingWrite) -> None:
        """Queue `write`, merged with any pending write of the same encounter."""
        if pending := self.writes.get(write.metadata.id):
            serials = set(write.metadata.serials.split())
            entries = {s: text for s, text in pending.entries.items() if s in serials}
            entries |= write.entries
            write = write._replace(expected_version=pending.expected_version, entries=entries)
        self.writes[write.metadata.id] = write

    def add_setting(self, key: str, text: str, previous_text: str) -> None:
        self.settings[key] = text
        if key.startswith(PRESET_PREFIXES):
            self.expected_settings.setdefault(key, previous_text)

    def add_preset_copy(self, key: str, text: str) -> None:
        """Queue the preset `text` under a new key, because another tab has changed `key`."""
        self.settings[f"{key}:{zlib.crc32(text.encode()):08x}"] = text

    def add_fork(self, record: EncounterRecord, taken_name: str) -> EncounterMetadata:
        """Queue `record` as a new encounter, because another tab has changed its original."""
        fork = record.metadata.create_fork(taken_name)
        entries = {s: record.entries[s] for s in fork.serials.split() if s in record.entries}
        self.add_write(PendingWrite(fork, "", entries))
        self._on_fork(record.metadata.id, fork.id)
        return fork

    async def read_record(self, encounter_id: str) -> EncounterRecord | None:
        stored, entries = None, dict[str, str]()
        pending = self.writes.get(encounter_id)  # it may leave the queue during the read
        try:
            if not pending or pending.expected_version:
                stored, entries = await self._database.read_record(encounter_id)
        except StorageError as error:
            self.record_failed_read(error)
        if pending := self.writes.get(encounter_id, pending):
            entries |= pending.entries
            return None if pending.is_erasure else EncounterRecord(pending.metadata, entries)
        return EncounterRecord(EncounterMetadata.from_json(stored), entries) if stored else None

    def record_failed_read(self, error: StorageError) -> None:
        self.last_error = error.failure
        self.failed_read_count += 1

    async def flush_writes(self) -> FlushResult:
        """Write until the queue is empty. If another call is doing so, return at once."""
        if self.is_flushing:
            return Written(has_changes=False)
        self.is_flushing, has_changes, has_forked = True, False, False
        try:
            while self.writes or self.settings:
                has_forked |= await self._write_batch()
                has_changes = True
        except StorageError as error:
            self.last_error = error.failure
            return Forked(has_changes) if has_forked else Failed(has_changes, error.failure)
        finally:
            self.is_flushing = False
        if has_changes:
            self.last_error = None
        return Forked(has_changes) if has_forked else Written(has_changes)

    async def _write_batch(self) -> bool:
        """Write one transaction, and return whether a conflict in it has made a fork.

        Erasures go first and alone, because nothing else succeeds while storage is full.
        """
        pending = list(self.writes.values())
        erasures = [write for write in pending if write.is_erasure]
        settings = {} if erasures else dict(self.settings)
        batch = erasures or [write for write in pending if not write.is_bulk]
        if not (batch or settings):
            batch = pending[:_BULK_BATCH_SIZE]
        expected = {key: text for key, text in self.expected_settings.items() if key in settings}
        conflicts = await self._database.write_batch(
            [w.to_json() for w in batch], settings, expected
        )
        self._confirm_settings(settings, conflicts["settings"])
        for write in batch:
            if write.metadata.id not in conflicts["encounters"]:
                self._confirm_write(write)
        has_forked = bool(conflicts["settings"])
        for encounter_id, stored in conflicts["encounters"].items():
            metadata = EncounterMetadata.from_json(stored) if stored else None
            has_forked |= await self._resolve_conflict(encounter_id, metadata)
        return has_forked

    def _confirm_settings(self, written: Mapping[str, str], conflict_keys: list[str]) -> None:
        """Dequeue `written`. A preset that another tab has changed is queued under a new key."""
        for key, text in written.items():
            if key in conflict_keys:
                if latest := self.settings.pop(key):
                    self.add_preset_copy(key, latest)
                del self.expected_settings[key]
            elif self.settings[key] == text:
                del self.settings[key]
                self.expected_settings.pop(key, None)
            elif key in self.expected_settings:
                self.expected_settings[key] = text

    def _confirm_write(self, written: PendingWrite) -> None:
        encounter_id = written.metadata.id
        if (pending := self.writes.get(encounter_id)) is written:
            del self.writes[encounter_id]
        elif pending:
            stored_version = "" if written.is_erasure else written.metadata.version
            self.writes[encounter_id] = pending._replace(expected_version=stored_version)

    async def _resolve_conflict(self, encounter_id: str, stored: EncounterMetadata | None) -> bool:
        """Resolve a rejected write against `stored`, and return whether it was forked.

        It is retried if it descends from `stored`, and dropped if `stored` includes it.
        """
        if (write := self.writes.get(encounter_id)) is None:
            return False
        version, stored_version = write.metadata.version, stored.version if stored else ""
        is_included = includes_version(stored_version, version)
        is_complete = write.entries.keys() >= set(write.metadata.serials.split())
        if (
            includes_version(version, stored_version)
            and not is_included
            and (stored or is_complete)
        ):
            self.writes[encounter_id] = write._replace(expected_version=stored_version)
        elif is_included or write.is_erasure or write.metadata.deleted_at:
            del self.writes[encounter_id]
        elif record := await self.read_record(encounter_id):
            del self.writes[encounter_id]
            fork = self.add_fork(record, stored.name if stored else "")
            self.forks[encounter_id, record.metadata.version] = fork
            return True
        return False
