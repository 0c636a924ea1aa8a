"""Backs up the store, and merges a backup into it."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from typing import NamedTuple

from snapcheck.rules.errors import IllegalCommandError
from snapcheck.serialization.json_stream import ReadableFile
from snapcheck.storage.backup_format import BackupReader, encode_backup
from snapcheck.storage.database import UNLIMITED
from snapcheck.storage.encounter_merge import EncounterMerge, EncounterOutcome
from snapcheck.storage.encounters import EncounterStore
from snapcheck.storage.preset_merge import PresetKind, PresetOutcome, export_presets, import_presets
from snapcheck.storage.records import EncounterMetadata, EncounterRecord

_BATCH_CHARACTERS = 1_000_000  # of entries that are queued before the import waits for the disk
_MAX_UNSAVED_CHARACTERS = 10_000_000  # held in memory, and playable, while storage fails
_METADATA_CHARACTERS = 1_000  # an allowance for each encounter's metadata
_VALIDATION_FRACTION = 0.25  # of an import's progress; the merge is the rest

type ProgressCallback = Callable[[float], None]  # is given the fraction done


class ImportReport(NamedTuple):
    encounters: Counter[EncounterOutcome]
    presets: Counter[tuple[PresetKind, PresetOutcome]]
    is_saved: bool  # all of it is on disk
    saved_count: int  # encounters of the file that are known to be on disk
    total_count: int


class BackupExport:
    def __init__(self, store: EncounterStore, on_progress: ProgressCallback) -> None:
        self._store, self._on_progress = store, on_progress
        self.encounter_count = 0  # written so far

    def generate_chunks(self) -> AsyncIterator[bytes]:
        return encode_backup(export_presets(self._store), self._iterate_records())

    async def _iterate_records(self) -> AsyncIterator[EncounterRecord]:
        metadata_list = await self._store.list_recent(UNLIMITED)
        for index, metadata in enumerate(metadata_list):
            self._on_progress(index / len(metadata_list))
            if record := await self._store.read_record(metadata.id):
                self.encounter_count += 1
                yield record


def export_record(record: EncounterRecord) -> AsyncIterator[bytes]:
    """Return the chunks of a backup of one encounter, whose entries need not be readable."""

    async def iterate_records() -> AsyncIterator[EncounterRecord]:
        yield record

    return encode_backup({}, iterate_records())


async def import_backup(
    store: EncounterStore, file: ReadableFile, on_progress: ProgressCallback
) -> ImportReport:
    """Validate all of `file` in one pass, and merge it in a second.

    Returns once the result is on disk or storage has failed. Raises UserError, with nothing
    changed, if the file is corrupt.
    """
    IllegalCommandError.require(not store.is_importing, "Another backup is still being imported.")
    store.is_importing = True
    try:
        reader, metadata_list = BackupReader(file), []
        async for record in reader.iterate_records():
            metadata_list.append(record.metadata)
            on_progress(_VALIDATION_FRACTION * reader.fraction_read)
        return await _merge_backup(store, file, metadata_list, on_progress)
    finally:
        store.is_importing = False


async def _merge_backup(
    store: EncounterStore,
    file: ReadableFile,
    metadata_list: Sequence[EncounterMetadata],
    on_progress: ProgressCallback,
) -> ImportReport:
    local = [*await store.list_recent(UNLIMITED), *await store.list_deleted(UNLIMITED)]
    merge = EncounterMerge(store, local, metadata_list)
    reader, outcomes = BackupReader(file), Counter[EncounterOutcome]()
    saved_count = queued_characters = 0
    async for record in reader.iterate_records():
        outcomes[await merge.merge_record(outcomes.total(), record)] += 1
        on_progress(_VALIDATION_FRACTION + (1 - _VALIDATION_FRACTION) * reader.fraction_read)
        queued_characters += _METADATA_CHARACTERS + sum(map(len, record.entries.values()))
        if queued_characters > (_MAX_UNSAVED_CHARACTERS if store.last_error else _BATCH_CHARACTERS):
            await store.drain_writes()
            if not store.last_error:
                saved_count, queued_characters = outcomes.total(), 0
            elif queued_characters > _MAX_UNSAVED_CHARACTERS:
                return ImportReport(outcomes, Counter(), False, saved_count, len(metadata_list))
    await store.reload_settings()  # another tab may have kept a party or a scene meanwhile
    preset_outcomes = (
        import_presets(store, reader.settings) if store.settings.is_loaded else Counter()
    )
    await store.drain_writes()
    is_saved = store.settings.is_loaded and not store.last_error
    saved_count = len(metadata_list) if is_saved else saved_count
    return ImportReport(outcomes, preset_outcomes, is_saved, saved_count, len(metadata_list))
