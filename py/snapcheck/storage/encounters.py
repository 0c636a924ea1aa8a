"""The store of encounters and settings.

A change is visible to reads at once, and reaches the database at the next `flush_writes`.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from snapcheck.history.history import History
from snapcheck.serialization.history_entries import serialize_entry
from snapcheck.storage.database import (
    Database,
    MetadataQuery,
    StorageError,
    StorageFailure,
    WebStorage,
)
from snapcheck.storage.records import (
    Encounter,
    EncounterMetadata,
    EncounterNotFoundError,
    EncounterRecord,
    LastSavedState,
    decode_encounter,
    generate_id,
)
from snapcheck.storage.recovery_log import RecoveryLog
from snapcheck.storage.settings import Settings
from snapcheck.storage.version_vectors import includes_version, increment_version, join_versions
from snapcheck.storage.write_queue import FlushResult, PendingWrite, WriteQueue

RETENTION_DAYS = 30
_RETENTION_S = RETENTION_DAYS * 24 * 60 * 60
_MAX_TIMESTAMP = 1e15
_FORMAT_1_PREFIXES = (
    "encounter:", "step:", "scene:", "party", "last", "own-dice", "no-shortcuts", "told-", "glimpse"
)  # fmt: skip


class EncounterStore:
    def __init__(self, database: Database, local: WebStorage, session: WebStorage) -> None:
        self._database, self._local = database, local
        self._queue = WriteQueue(database, self._copy_settings)
        self._recovery_log = RecoveryLog((local, session), self._queue)
        self._settings: dict[str, str] = {}
        self._are_settings_loaded = False
        self._last_writes: dict[str, tuple[str, EncounterMetadata]] = {}  # with their writers
        self._has_unreported_changes = False  # `drain_writes` has written them
        self._format_1_items: dict[str, str] = {}  # to remove once they are in the database
        self.is_importing = False

    @property
    def last_error(self) -> StorageFailure | None:
        return self._queue.last_error

    @property
    def failed_read_count(self) -> int:
        """A failed read returns only what is in the write queue."""
        return self._queue.failed_read_count

    @property
    def settings(self) -> Settings:
        return Settings(self._settings, self._are_settings_loaded)

    def is_unsaved(self, encounter_id: str) -> bool:
        return bool(self.last_error) and encounter_id in self._queue.writes

    async def open_storage(self) -> None:
        self._recovery_log.replay_log()
        if keys := [key for key in self._local.list_keys("") if key.startswith(_FORMAT_1_PREFIXES)]:
            from snapcheck.storage.format_1 import migrate_storage  # needed once at most

            items = {key: self._local.get_item(key) or "" for key in keys}
            self._format_1_items = migrate_storage(items, self._queue)
        await self.reload_settings()

    async def reload_settings(self) -> None:
        """Load what other tabs have changed."""
        self._recovery_log.replay_log()
        pending = dict(self._queue.settings)  # they may leave the queue during the read
        with self._record_read_errors():
            self._settings = await self._database.read_settings() | pending
            self._are_settings_loaded = True
        self._settings |= self._queue.settings

    async def flush_writes(self) -> FlushResult:
        self._update_recovery_log()
        result = await self._queue.flush_writes()
        self._update_recovery_log()
        if self._format_1_items and not (self._queue.writes or self._queue.settings):
            items, self._format_1_items = self._format_1_items, {}
            # If a tab of that release has changed them since, the next start migrates them again.
            if all(self._local.get_item(key) == text for key, text in items.items()):
                for key in items:
                    self._local.remove_item(key)
        has_changes = result.has_changes or self._has_unreported_changes
        self._has_unreported_changes = False
        return result._replace(has_changes=has_changes)

    async def drain_writes(self) -> StorageFailure | None:
        """Return None once every pending write is on disk, or else the reason that one is not."""
        while self._queue.is_flushing:
            with self._record_read_errors():  # the database runs a read after the current write
                await self._database.read_metadata("")
        self._has_unreported_changes = (await self.flush_writes()).has_changes
        return self.last_error

    def write_recovery_log(self) -> None:
        """Call when the page may close before the database can finish."""
        self._recovery_log.write_log()

    def set_setting(self, key: str, text: str) -> None:
        if text != (previous_text := self._settings.get(key, "")):
            self._settings[key] = text
            self._queue.add_setting(key, text, previous_text)

    async def load_encounter(self, encounter_id: str) -> Encounter:
        """Raise EncounterNotFoundError, CorruptDataError or UnsupportedVersionError if unusable."""
        record = await self.read_record(encounter_id)
        if record is None or record.metadata.deleted_at:
            raise EncounterNotFoundError
        return decode_encounter(record)

    async def read_record(self, encounter_id: str) -> EncounterRecord | None:
        return await self._queue.read_record(encounter_id)

    async def read_metadata(self, encounter_id: str) -> EncounterMetadata | None:
        stored, pending = None, self._queue.writes.get(encounter_id)
        with self._record_read_errors():
            stored = await self._database.read_metadata(encounter_id)
        if pending := self._queue.writes.get(encounter_id, pending):
            return None if pending.is_erasure else pending.metadata
        return EncounterMetadata.from_json(stored) if stored else None

    def save_encounter(self, encounter: Encounter, summary: str) -> Encounter:
        """Queue any change to `encounter`, and return it as saved.

        If another tab has changed it too, the result is a fork, with another id.
        """
        saved, history = encounter.saved, encounter.history
        if saved and (fork := self._queue.forks.pop((encounter.id, saved.metadata.version), None)):
            # The fork may lack entries that the other tab has dropped, so all are written again.
            encounter = encounter.with_saved(LastSavedState(fork, History(())))
            saved = encounter.saved
        if not encounter.is_changed:
            return encounter
        unread_serials = saved.filter_unread_serials(history) if saved else frozenset[int]()
        is_edit = not saved or _is_edit(saved.history, history)
        metadata = self._advance_versions(encounter.to_metadata(summary, unread_serials), is_edit)
        base_version = saved.metadata.version if saved else ""
        pending = self._queue.writes.get(encounter.id)
        if saved and pending and not includes_version(base_version, pending.metadata.version):
            entries = {str(entry.serial): serialize_entry(entry) for entry in history.entries}
            metadata = self._queue.add_fork(
                EncounterRecord(metadata, entries), pending.metadata.name
            )
        else:
            stored = set(saved.history.entries if saved else ()) - {history.current_entry}
            entries = {
                str(e.serial): serialize_entry(e) for e in history.entries if e not in stored
            }
            self._queue.add_write(PendingWrite(metadata, base_version, entries))
        return encounter.with_saved(LastSavedState(metadata, history, unread_serials))

    def rename_encounter(self, metadata: EncounterMetadata, name: str) -> None:
        self._queue_metadata(metadata.replace_name(name))

    def delete_encounter(self, metadata: EncounterMetadata) -> None:
        self._queue_metadata(metadata._replace(deleted_at=time.time()))

    def restore_deleted(self, metadata: EncounterMetadata) -> None:
        self._queue_metadata(metadata._replace(deleted_at=0))

    def erase_encounter(self, metadata: EncounterMetadata) -> None:
        """Remove it permanently, with the settings whose keys end in its id."""
        self._queue.add_write(PendingWrite(metadata, metadata.version, {}, is_erasure=True))
        for key in self._find_encounter_settings(metadata.id):
            self.set_setting(key, "")

    def import_record(self, record: EncounterRecord, replaced: EncounterMetadata | None) -> None:
        """Queue `record`, which may omit the entries that the encounter `replaced` already has."""
        metadata, base_version = record.metadata, replaced.version if replaced else ""
        metadata = metadata._replace(version=join_versions(base_version, metadata.version))
        if includes_version(base_version, metadata.version):  # other tabs must detect a change
            metadata = self._advance_versions(metadata, is_edit=False)
        self._queue.add_write(PendingWrite(metadata, base_version, record.entries, is_bulk=True))

    async def list_recent(self, limit: int, name: str = "") -> list[EncounterMetadata]:
        """Return the most recently played encounters whose names contain `name`."""
        return await self._query_metadata(MetadataQuery(limit=limit, name=name))

    async def list_deleted(self, limit: int, name: str = "") -> list[EncounterMetadata]:
        deleted_range = time.time() - _RETENTION_S, _MAX_TIMESTAMP
        return await self._query_metadata(MetadataQuery(deleted_range, limit, name))

    async def find_by_link(self, fingerprint: str) -> list[EncounterMetadata]:
        return await self._query_metadata(MetadataQuery(link_fingerprint=fingerprint))

    async def erase_expired(self) -> None:
        for metadata in await self._query_metadata(MetadataQuery((1, time.time() - _RETENTION_S))):
            self.erase_encounter(metadata)

    async def _query_metadata(self, query: MetadataQuery) -> list[EncounterMetadata]:
        found, pending = {}, dict(self._queue.writes)  # they may leave the queue during the read
        with self._record_read_errors():
            rows = await self._database.query_metadata(
                query._replace(limit=query.limit + len(pending))
            )
            found = {row["id"]: EncounterMetadata.from_json(row) for row in rows}
        for encounter_id, write in (pending | self._queue.writes).items():
            found[encounter_id] = write.metadata
            if write.is_erasure:
                del found[encounter_id]
        matches = [metadata for metadata in found.values() if _matches_query(metadata, query)]
        return sorted(matches, key=lambda each: (-each.deleted_at, -each.played_at))[: query.limit]

    def _queue_metadata(self, metadata: EncounterMetadata) -> None:
        metadata.require_readable()
        advanced = self._advance_versions(metadata, is_edit=False)
        self._queue.add_write(PendingWrite(advanced, metadata.version, {}))

    def _advance_versions(self, metadata: EncounterMetadata, is_edit: bool) -> EncounterMetadata:
        """Count one more change in `version`, and in `edit_version` if `is_edit`.

        A writer is reused only on top of its own last write. Otherwise its higher count would
        claim changes that went into a fork.
        """
        version, edit_version = metadata.version, metadata.edit_version
        writer, last = self._last_writes.get(metadata.id, (generate_id()[:8], metadata))
        if not (
            includes_version(version, last.version)
            and includes_version(edit_version, last.edit_version)
        ):
            writer = generate_id()[:8]
        metadata = metadata._replace(
            version=increment_version(version, writer),
            edit_version=increment_version(edit_version, writer) if is_edit else edit_version,
        )
        self._last_writes[metadata.id] = writer, metadata
        return metadata

    def _find_encounter_settings(self, encounter_id: str) -> dict[str, str]:
        return {k: text for k, text in self._settings.items() if k.endswith(f":{encounter_id}")}

    def _copy_settings(self, encounter_id: str, fork_id: str) -> None:
        for key, text in self._find_encounter_settings(encounter_id).items():
            self.set_setting(key.removesuffix(encounter_id) + fork_id, text)

    def _update_recovery_log(self) -> None:
        if self._recovery_log.is_in_use or self.last_error:
            self._recovery_log.write_log()

    @contextmanager
    def _record_read_errors(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self._queue.record_failed_read(error)


def _matches_query(metadata: EncounterMetadata, query: MetadataQuery) -> bool:
    start, end = query.deleted_range
    has_link = not query.link_fingerprint or query.link_fingerprint in metadata.links
    has_name = query.name.lower() in metadata.name.lower()
    return start <= metadata.deleted_at <= end and has_name and has_link


def _is_edit(before: History, after: History) -> bool:
    """Return whether the fight has changed, and not only its name or a preset."""
    if before is after:
        return False
    if not before.entries or before.current_state != after.current_state:
        return True
    old_entries = set(before.entries)
    return any(not entry.metadata.changes for entry in after.entries if entry not in old_entries)
