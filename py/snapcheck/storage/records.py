"""A stored encounter: its metadata, and one text for each history entry."""

import os
import re
import time
import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from snapcheck.history.entry import HistoryEntry
from snapcheck.history.history import History
from snapcheck.rules.errors import UserError
from snapcheck.rules.fight import Fight
from snapcheck.rules.names import make_unique_names
from snapcheck.serialization.errors import CorruptDataError, UnsupportedVersionError
from snapcheck.serialization.history_entries import deserialize_entry
from snapcheck.serialization.versions import FORMAT_VERSION
from snapcheck.storage.database import Json

ID_PATTERN = r"[0-9a-z]{1,32}"
LOST_COMMAND_MESSAGE = (
    "Its open card could not be replayed, so this is the fight just before that card."
)
_LOST_ENTRY_MESSAGE = "Its last step was damaged, so it opens at the last good one."


class EncounterNotFoundError(UserError):
    def __init__(self) -> None:
        super().__init__("It is no longer saved on this device.")


def generate_id() -> str:
    return os.urandom(6).hex()


def get_timestamp_after(previous: float) -> float:
    """Return the current time, or just after `previous` if that came from a clock that is ahead."""
    return max(time.time(), previous + 0.001)


# The stored key of each field of EncounterMetadata.
METADATA_KEYS = {
    "id": "id", "version": "version", "name": "name", "summary": "summary", "played_at": "played",
    "serials": "serials", "current_serial": "serial", "links": "links", "deleted_at": "deleted",
    "format_version": "snapcheck", "origin_id": "origin", "edit_version": "edits",
    "renamed_at": "renamed", "skipped_serials": "skipped",
}  # fmt: skip


class EncounterMetadata(NamedTuple):
    id: str
    version: str  # a version vector of every change, which orders writes
    name: str
    summary: str
    played_at: float  # seconds since 1970
    serials: str  # of its entries, oldest first, separated by spaces
    current_serial: int
    links: tuple[str, ...] = ()  # fingerprints of links that lead here and do not hold its id
    deleted_at: float = 0  # 0 if it is not deleted
    format_version: int = FORMAT_VERSION
    origin_id: str = ""  # its first id, which its forks and imported copies share
    edit_version: str = ""  # a version vector of its fight's changes, which orders backups
    renamed_at: float = 0
    skipped_serials: str = ""  # of unreadable entries, which stay stored outside the history

    @classmethod
    def from_json(cls, data: Json) -> EncounterMetadata:
        """An unknown key is dropped, and marks the result as a later format."""
        fields = {name: data[key] for name, key in METADATA_KEYS.items() if key in data}
        metadata = cls(**fields)
        return metadata._replace(
            links=tuple(metadata.links),
            format_version=max(metadata.format_version, FORMAT_VERSION + (len(fields) < len(data))),
            origin_id=metadata.origin_id or metadata.id,  # formats 1 and 2 have neither
            edit_version=metadata.edit_version or metadata.version,
        )

    def to_json(self) -> Json:
        return {key: getattr(self, name) for name, key in METADATA_KEYS.items()}

    @property
    def is_untouched(self) -> bool:
        """Whether it has been neither played nor renamed since its creation."""
        return self.serials == "0" and self.version.endswith(":1") and "," not in self.version

    def create_fork(self, taken_name: str) -> EncounterMetadata:
        """The id derives from the version, so two tabs that resolve one conflict make one fork."""
        fork_id = f"{self.id[:4]}{zlib.crc32(self.version.encode()):08x}"
        name = (
            make_unique_names([self.name], [taken_name])[0]
            if self.name == taken_name
            else self.name
        )
        return self.replace_name(name)._replace(id=fork_id, links=())

    def replace_name(self, name: str) -> EncounterMetadata:
        if name == self.name:
            return self
        return self._replace(name=name, renamed_at=get_timestamp_after(self.renamed_at))

    def require_readable(self) -> None:
        if self.format_version > FORMAT_VERSION:
            raise UnsupportedVersionError


class EncounterRecord(NamedTuple):
    metadata: EncounterMetadata
    entries: Mapping[str, str]  # by serial


class LastSavedState(NamedTuple):
    """An encounter as it was last loaded or saved."""

    metadata: EncounterMetadata
    history: History
    unread_serials: frozenset[int] = frozenset()  # missing from a read that failed

    def filter_unread_serials(self, later: History) -> frozenset[int]:
        """Return the unread serials that no new entry of `later` has replaced."""
        if not self.unread_serials:
            return self.unread_serials
        old_serials = {entry.serial for entry in self.history.entries}
        kept_serials = [entry.serial for entry in later.entries if entry.serial in old_serials]
        if len(kept_serials) == len(later.entries):
            return self.unread_serials
        return frozenset(
            serial for serial in self.unread_serials if serial < max(kept_serials, default=0)
        )


class Encounter(NamedTuple):
    id: str
    name: str
    history: History
    links: tuple[str, ...] = ()
    saved: LastSavedState | None = None
    warning: str = ""  # what was lost in loading it

    @classmethod
    def from_fight(cls, fight: Fight, name: str = "") -> Self:
        return cls(generate_id(), name or fight.scene.name, History.from_fight(fight))

    @property
    def is_changed(self) -> bool:
        saved = self.saved
        return not saved or saved.history is not self.history or saved.metadata.name != self.name

    def create_copy(self, name: str) -> Encounter:
        """The copy has no links, so a link that is opened again leads to the original."""
        return Encounter(generate_id(), name, self.history)

    def with_saved(self, saved: LastSavedState) -> Encounter:
        """Return this history under the identity in `saved`, which may be that of a fork."""
        metadata = saved.metadata
        return Encounter(metadata.id, metadata.name, self.history, metadata.links, saved)

    def to_metadata(self, summary: str, unread_serials: Iterable[int]) -> EncounterMetadata:
        """Return the metadata to store, still with the versions of the last save."""
        saved, history = self.saved, self.history
        last = saved.metadata if saved else EncounterMetadata(self.id, "", self.name, "", 0, "", 0)
        serials = {*unread_serials, *map(int, last.skipped_serials.split())}
        is_played = not saved or saved.history is not history
        return last.replace_name(self.name)._replace(
            summary=summary,
            played_at=get_timestamp_after(last.played_at) if is_played else last.played_at,
            serials=" ".join(map(str, sorted(serials.union(e.serial for e in history.entries)))),
            current_serial=history.current_entry.serial,
            links=self.links,
            origin_id=last.origin_id or self.id,
        )


def decode_encounter(record: EncounterRecord) -> Encounter:
    """Open `record` at its current entry, or else at the last readable one before it.

    Later entries stay stored, in `skipped_serials`. Raises CorruptDataError if none is readable.
    """
    metadata = record.metadata
    metadata.require_readable()
    all_serials, skipped = metadata.serials.split(), set(metadata.skipped_serials.split())
    serials = [
        serial for serial in all_serials if serial in record.entries and serial not in skipped
    ]
    entries = tuple(deserialize_entry(int(serial), record.entries[serial]) for serial in serials)
    warning = "" if str(metadata.current_serial) in serials else _LOST_ENTRY_MESSAGE
    for index in reversed(range(sum(entry.serial <= metadata.current_serial for entry in entries))):
        if reason := _get_entry_error(entries[index]):
            warning = warning or reason
            continue
        if warning:
            entries = entries[: index + 1]
            skipped.update(serial for serial in all_serials if int(serial) > entries[index].serial)
        history = History(entries, index, max(map(int, skipped), default=-1) + 1)
        unread = frozenset(
            int(s) for s in all_serials if s not in record.entries and s not in skipped
        )
        metadata = metadata._replace(skipped_serials=" ".join(sorted(skipped, key=int)))
        saved = LastSavedState(metadata, history, unread)
        return Encounter(metadata.id, metadata.name, history, metadata.links, saved, warning)
    raise CorruptDataError


def _get_entry_error(entry: HistoryEntry) -> str:
    try:
        return LOST_COMMAND_MESSAGE if entry.state.has_lost_card and entry.kind == "card" else ""
    except UnsupportedVersionError:  # an update can read it, so do not continue from an older one
        raise
    except UserError:
        return _LOST_ENTRY_MESSAGE


def is_valid_id(text: str) -> bool:
    return bool(re.fullmatch(ID_PATTERN, text))
