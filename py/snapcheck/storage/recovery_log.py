"""A copy of the write queue in web storage, which the next start replays.

Web storage is synchronous and has a quota of its own. So the copy survives a page that is closed
before its transaction ends, and a database that is full.
"""

import json
import zlib
from collections.abc import Sequence

from snapcheck.serialization.encode import to_json
from snapcheck.storage.database import Json, WebStorage
from snapcheck.storage.records import generate_id
from snapcheck.storage.settings import PRESET_PREFIXES
from snapcheck.storage.version_vectors import includes_version
from snapcheck.storage.write_queue import PendingWrite, WriteQueue

_PREFIX = "unsaved:"


class RecoveryLog:
    def __init__(self, storages: Sequence[WebStorage], queue: WriteQueue) -> None:
        self._storages, self._queue = storages, queue
        self._settings_key = f"{_PREFIX}settings:{generate_id()[:8]}"
        self._owned_keys: set[str] = set()  # written or replayed by this tab, which removes them

    @property
    def is_in_use(self) -> bool:
        return bool(self._owned_keys)

    def write_log(self) -> None:
        """Replace this tab's entries with the queue's contents."""
        queue = self._queue
        entries: dict[str, Json] = {
            _get_log_key(w): {"write": w.to_json()} for w in queue.writes.values() if not w.is_bulk
        }
        if queue.settings:
            entries[self._settings_key] = {
                "settings": queue.settings,
                "expected": queue.expected_settings,
            }
        written_keys = set()
        for key, entry in entries.items():
            text = to_json(entry)
            if any(storage.set_item(key, text) for storage in self._storages):
                written_keys.add(key)
        if len(written_keys) == len(entries):  # otherwise an older entry is better than none
            for key in self._owned_keys - written_keys:
                for storage in self._storages:
                    storage.remove_item(key)
            self._owned_keys = set()
        self._owned_keys |= written_keys

    def replay_log(self) -> None:
        """Queue every tab's entries, except one that conflicts with a pending write."""
        for storage in self._storages:
            for key in set(storage.list_keys(_PREFIX)) - self._owned_keys:
                try:
                    entry = json.loads(storage.get_item(key) or "")
                    write = PendingWrite.from_json(entry["write"]) if "write" in entry else None
                except ValueError, TypeError, KeyError:
                    continue
                if write is None:
                    self._replay_settings(entry)
                if write is None or self._replay_write(write):
                    self._owned_keys.add(key)

    def _replay_settings(self, entry: Json) -> None:
        for key, text in entry.get("settings", {}).items():
            if key not in self._queue.settings:
                self._queue.add_setting(key, text, entry.get("expected", {}).get(key, ""))
            elif text and key.startswith(PRESET_PREFIXES) and text != self._queue.settings[key]:
                self._queue.add_preset_copy(key, text)

    def _replay_write(self, write: PendingWrite) -> bool:
        pending, version = self._queue.writes.get(write.metadata.id), write.metadata.version
        if pending and includes_version(pending.metadata.version, version):
            return True
        if pending and not includes_version(version, pending.metadata.version):
            return False
        self._queue.add_write(write)
        return True


def _get_log_key(write: PendingWrite) -> str:
    """Two tabs' writes to one encounter get different keys."""
    return f"{_PREFIX}{write.metadata.id}:{zlib.crc32(write.metadata.version.encode()):08x}"
