"""Merges a backup's encounters into the store.

Both devices keep every revision that no other descends from. Ids play no part, because a fork's id
differs from device to device. The later rename wins, whichever revision is kept.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import Any, Literal

from snapcheck.history.play_state import PlayState
from snapcheck.rules.errors import UserError
from snapcheck.storage.encounters import EncounterStore
from snapcheck.storage.records import (
    EncounterMetadata,
    EncounterRecord,
    decode_encounter,
    generate_id,
)
from snapcheck.storage.revisions import match_revisions
from snapcheck.storage.version_vectors import includes_version

type EncounterOutcome = Literal["added", "forked", "updated", "renamed", "unchanged"]


class EncounterMerge:
    def __init__(
        self,
        store: EncounterStore,
        local: Sequence[EncounterMetadata],
        incoming: Sequence[EncounterMetadata],
    ) -> None:
        self._store = store
        self._matches = match_revisions(local, incoming, _get_lineage_keys, _rank_pair)
        self._used_ids = {metadata.id for metadata in local}
        self._origins = {metadata.origin_id for metadata in local if not metadata.deleted_at}
        matched_ids = {metadata.id for metadata in self._matches.values()}
        self._unplayed_ids = defaultdict[str, list[str]](list)  # of unmatched encounters, by name
        for metadata in local:
            if metadata.serials == "0" and not (metadata.deleted_at or metadata.id in matched_ids):
                self._unplayed_ids[metadata.name].append(metadata.id)
        self._unplayed_states: dict[str, Counter[PlayState | None]] = {}  # by name, read on demand

    async def merge_record(self, index: int, record: EncounterRecord) -> EncounterOutcome:
        """Queue whatever write the record at `index` of `incoming` calls for."""
        incoming, matched = record.metadata, self._matches.get(index)
        # It may have been played or erased since the import began.
        local = await self._store.read_metadata(matched.id) if matched else None
        if local is None or _rank_pair(local, incoming) is None:
            return await self._add_record(record)
        is_newer = _descends_from(incoming, local) and not _descends_from(local, incoming)
        newer, older = (incoming, local) if is_newer else (local, incoming)
        is_same = _descends_from(older, newer)
        name_source = max(
            newer, older, key=lambda each: (each.renamed_at, is_same or each is newer, each.name)
        )
        merged = newer._replace(
            id=local.id,
            name=name_source.name,
            renamed_at=name_source.renamed_at,
            links=tuple(dict.fromkeys(local.links + incoming.links)) if is_newer else local.links,
            deleted_at=0,
        )
        if merged != local:
            self._store.import_record(
                EncounterRecord(merged, record.entries if is_newer else {}), local
            )
        if local.deleted_at:
            return "added"
        return "updated" if is_newer else "renamed" if merged.name != local.name else "unchanged"

    async def _add_record(self, record: EncounterRecord) -> EncounterOutcome:
        metadata = record.metadata
        if metadata.serials == "0" and await self._match_unplayed_duplicate(record):
            return "unchanged"
        candidate_ids = (metadata.id, metadata.create_fork("").id, generate_id())
        free_id = next(each for each in candidate_ids if each not in self._used_ids)
        self._used_ids.add(free_id)
        self._store.import_record(record._replace(metadata=metadata._replace(id=free_id)), None)
        return "forked" if metadata.origin_id in self._origins else "added"

    async def _match_unplayed_duplicate(self, record: EncounterRecord) -> bool:
        """Pair `record` with an unpaired local encounter of equal name and state, if there is one.

        Two devices each start with the same unplayed fight, under different origins.
        """
        if not (unpaired_counts := await self._load_unplayed_states(record.metadata.name)):
            return False
        state = _decode_current_state(record)
        unpaired_counts[state] -= 1
        return unpaired_counts[state] >= 0

    async def _load_unplayed_states(self, name: str) -> Counter[PlayState | None]:
        if name not in self._unplayed_states:
            records = [await self._store.read_record(each) for each in self._unplayed_ids[name]]
            self._unplayed_states[name] = Counter(filter(None, map(_decode_current_state, records)))
        return self._unplayed_states[name]


def _decode_current_state(record: EncounterRecord | None) -> PlayState | None:
    try:
        return decode_encounter(record).history.current_state if record else None
    except UserError:
        return None


def _get_lineage_keys(metadata: EncounterMetadata) -> list[Hashable]:
    """The second key finds a fork made by format 2, which did not record its origin."""
    return [metadata.origin_id, (metadata.played_at, metadata.edit_version)]


def _descends_from(metadata: EncounterMetadata, other: EncounterMetadata) -> bool:
    """With equal `edit_version`, the fights are equal, and the history extended last wins."""
    if not includes_version(metadata.edit_version, other.edit_version):
        return False
    is_equal = includes_version(other.edit_version, metadata.edit_version)
    return not is_equal or _get_sort_key(metadata) >= _get_sort_key(other)


def _get_sort_key(metadata: EncounterMetadata) -> tuple[float, str, int]:
    return metadata.played_at, metadata.serials, metadata.current_serial


def _rank_pair(metadata: EncounterMetadata, other: EncounterMetadata) -> tuple[Any, ...] | None:
    directions = _descends_from(metadata, other) + _descends_from(other, metadata)
    if not directions:
        return None
    keys = sorted((*_get_sort_key(each), each.name) for each in (metadata, other))
    is_deleted = bool(metadata.deleted_at or other.deleted_at)
    return -directions, is_deleted, metadata.name != other.name, keys
