"""The browser's storage, as the store uses it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

type Json = dict[str, Any]
type StorageFailure = Literal["full", "blocked"]

UNLIMITED = 1_000_000


class StorageError(Exception):
    def __init__(self, failure: StorageFailure) -> None:
        super().__init__(f"Storage is {failure}.")
        self.failure = failure


class MetadataQuery(NamedTuple):
    """Selects encounters, which are returned newest first."""

    deleted_range: tuple[float, float] = (0, 0)  # of `deleted_at`, which is 0 if not deleted
    limit: int = UNLIMITED
    name: str = ""  # a substring, in any case
    link_fingerprint: str = ""


class Database(Protocol):
    """IndexedDB, through static/page/database.js. Every method may raise StorageError."""

    async def read_settings(self) -> dict[str, str]: ...
    async def read_metadata(self, encounter_id: str) -> Json | None: ...
    async def query_metadata(self, query: MetadataQuery) -> list[Json]: ...

    async def read_record(self, encounter_id: str) -> tuple[Json | None, dict[str, str]]:
        """Return the encounter's metadata, and its history entries by serial."""

    async def write_batch(
        self,
        writes: Sequence[Json],
        settings: Mapping[str, str],
        expected_settings: Mapping[str, str],
    ) -> Json:
        """Write in one durable transaction, skipping conflicts. An empty setting is removed.

        A write conflicts if the stored version is not its `expected` one. A setting conflicts if
        it is in `expected_settings`, and the stored text is neither that nor the new text.
        Returns `{"encounters": {id: stored metadata or None}, "settings": [key]}` for those.
        """


class WebStorage(Protocol):
    """localStorage or sessionStorage. While blocked, it reads as empty."""

    def get_item(self, key: str) -> str | None: ...
    def list_keys(self, prefix: str) -> list[str]: ...
    def remove_item(self, key: str) -> None: ...

    def set_item(self, key: str, value: str) -> bool:
        """Return False if the storage is full or blocked."""
