"""In-memory fakes of a browser's storage and task queue."""

import json
from collections import defaultdict

from snapcheck.storage.database import StorageError

UNLIMITED = float("inf")
MAX_TASK_COUNT = 100_000


class Yield:
    """Suspends the awaiting task once, as a request to a real database does."""

    def __await__(self):
        yield


class MemoryStorage(dict):
    quota = UNLIMITED  # characters

    get_item = dict.get

    def set_item(self, key, value):
        if len(value) + sum(len(text) for other, text in self.items() if other != key) > self.quota:
            return False
        self[key] = value
        return True

    def remove_item(self, key):
        self.pop(key, None)

    def list_keys(self, prefix=""):
        return [key for key in self if key.startswith(prefix)]


class MemoryDatabase:
    """The Database protocol, as static/page/database.js implements it."""

    def __init__(self):
        self.stored_metadata, self.stored_entries, self.stored_settings = {}, defaultdict(dict), {}
        self.quota, self.is_blocked = UNLIMITED, False
        self.transactions = []

    @property
    def used(self):
        """The size of the contents in characters, which `quota` limits."""
        return len(json.dumps([self.stored_metadata, self.stored_entries, self.stored_settings]))

    async def _await_connection(self):
        await Yield()
        if self.is_blocked:
            raise StorageError("blocked")

    async def read_settings(self):
        await self._await_connection()
        return dict(self.stored_settings)

    async def read_metadata(self, encounter_id):
        await self._await_connection()
        return self.stored_metadata.get(encounter_id)

    async def query_metadata(self, query):
        await self._await_connection()
        first, last = query.deleted_range
        matches = [
            metadata
            for metadata in self.stored_metadata.values()
            if first <= metadata["deleted"] <= last
            and query.name.lower() in metadata["name"].lower()
            and (not query.link_fingerprint or query.link_fingerprint in metadata["links"])
        ]
        return sorted(matches, key=lambda metadata: (-metadata["deleted"], -metadata["played"]))[
            : query.limit
        ]

    async def read_record(self, encounter_id):
        await self._await_connection()
        return self.stored_metadata.get(encounter_id), dict(
            self.stored_entries.get(encounter_id, {})
        )

    async def write_batch(self, writes, settings, expected_settings):
        await self._await_connection()
        conflict_keys = [
            key
            for key, expected in expected_settings.items()
            if self.stored_settings.get(key, "") not in (expected, settings[key])
        ]
        settings = {key: text for key, text in settings.items() if key not in conflict_keys}
        previous_contents = (
            dict(self.stored_metadata),
            self.stored_entries.copy(),
            self.stored_settings,
        )
        conflicts = {}
        for write in json.loads(json.dumps(writes)):
            metadata, encounter_id = write["head"], write["head"]["id"]
            stored = self.stored_metadata.get(encounter_id)
            if (stored["version"] if stored else "") != write["expected"]:
                conflicts[encounter_id] = stored
            elif write["erases"]:
                self.stored_metadata.pop(encounter_id, None)
                self.stored_entries.pop(encounter_id, None)
            else:
                serials = set(metadata["serials"].split())
                entries = {
                    serial: text
                    for serial, text in self.stored_entries[encounter_id].items()
                    if serial in serials
                }
                self.stored_metadata[encounter_id], self.stored_entries[encounter_id] = (
                    metadata,
                    entries | write["steps"],
                )
        self.stored_settings = {k: v for k, v in (self.stored_settings | settings).items() if v}
        is_erasure_only = not settings and all(write["erases"] for write in writes)
        if self.quota != UNLIMITED and not is_erasure_only and self.used > self.quota:
            self.stored_metadata, self.stored_entries, self.stored_settings = previous_contents
            raise StorageError("full")
        self.transactions.append(writes)
        return {"encounters": conflicts, "settings": conflict_keys}


class FakeBrowser:
    def __init__(self):
        self.database, self.local = MemoryDatabase(), MemoryStorage()
        self.tabs, self.pending_tasks, self.messages = [], [], []

    def fill_storage(self):
        self.database.quota = self.database.used - 1

    def block_storage(self):
        self.database.is_blocked, self.local.quota = True, 0

    def run_until_idle(self):
        """Run the pending tasks of all open tabs, first in, first out, until none is left."""
        for _ in range(MAX_TASK_COUNT):
            if not self.pending_tasks:
                return
            tab, callback = self.pending_tasks.pop(0)
            if tab in self.tabs:
                callback()
        raise AssertionError(f"Tasks are still pending after {MAX_TASK_COUNT} have run.")
