"""The `Database` contract of storage/database.py, on MemoryDatabase and on Chromium's IndexedDB."""

import json

import pytest

from snapcheck.storage.database import MetadataQuery, StorageError
from tests.app.fakes import MemoryDatabase

# Calls IndexedDatabase in the page's interpreter, so that the Python adapter is under test too.
CALL_METHOD_JS = """async ([method, args]) => {
    const { interpreter } = await self[Symbol.for("@pyscript/core")].whenDefined("py");
    return interpreter.runPython(`
        import json
        from snapcheck.browser.storage import IndexedDatabase, StorageError

        async def call_method():
            try:
                result = await getattr(IndexedDatabase(), method)(*json.loads(args))
            except StorageError as error:
                return json.dumps({"error": error.failure})
            return json.dumps({"result": result})

        call_method()
    `, { globals: interpreter.toPy({ method, args }) });
}"""
BLOCK_DATABASE_JS = """() => {
    IDBDatabase.prototype.transaction = () => { throw new DOMException("", "SecurityError") };
}"""


class MemoryClient:
    """Calls a MemoryDatabase synchronously."""

    def __init__(self):
        self._database = MemoryDatabase()

    def call_method(self, method, *args):
        # Not asyncio.run, which fails while Playwright's event loop is running.
        coroutine = getattr(self._database, method)(*args)
        try:
            while True:
                coroutine.send(None)
        except StopIteration as stop:
            return json.loads(json.dumps(stop.value))

    def block_storage(self):
        self._database.is_blocked = True


class BrowserClient:
    """Calls the IndexedDatabase of `page` synchronously."""

    def __init__(self, page):
        self._page = page

    def call_method(self, method, *args):
        response = json.loads(self._page.evaluate(CALL_METHOD_JS, [method, json.dumps(args)]))
        if "error" in response:
            raise StorageError(response["error"])
        return response["result"]

    def block_storage(self):
        self._page.evaluate(BLOCK_DATABASE_JS)


@pytest.fixture(params=["memory", "indexeddb"])
def database(request):
    if request.param == "memory":
        return MemoryClient()
    url = request.getfixturevalue("site_url") + "#players"  # a second window stores nothing itself
    return BrowserClient(request.getfixturevalue("new_page")(url))


def create_metadata(encounter_id, **fields):
    defaults = {"version": "a1", "name": "", "serials": "", "played": 0, "deleted": 0, "links": []}
    return {"id": encounter_id} | defaults | fields


def create_write(metadata, expected_version="", entries=None, *, erases=False):
    return {
        "head": metadata,
        "expected": expected_version,
        "steps": entries or {},
        "erases": erases,
    }


def write_batch(database, *writes, settings=None, expected_settings=None):
    return database.call_method("write_batch", writes, settings or {}, expected_settings or {})


def query_ids(database, **fields):
    return [row["id"] for row in database.call_method("query_metadata", MetadataQuery(**fields))]


def test_empty_database_returns_empty_results(database):
    assert database.call_method("read_settings") == {}
    assert database.call_method("read_metadata", "a") is None
    assert database.call_method("read_record", "a") == [None, {}]
    assert query_ids(database) == []


def test_write_adds_entries_and_removes_those_not_in_serials(database):
    first = create_metadata("a", name="Ярослава 🐲", serials="1 2")
    neighbour = create_write(create_metadata("ab", serials="1"), "", {"1": "other"})
    write_batch(database, create_write(first, "", {"1": "one", "2": "two"}), neighbour)
    assert database.call_method("read_metadata", "a") == first
    assert database.call_method("read_record", "a") == [first, {"1": "one", "2": "two"}]

    second = create_metadata("a", version="a2", serials="2 3")
    write_batch(database, create_write(second, "a1", {"3": "three"}))
    assert database.call_method("read_record", "a") == [second, {"2": "two", "3": "three"}]
    assert database.call_method("read_record", "ab")[1] == {"1": "other"}


def test_write_with_unexpected_version_is_skipped_and_reported(database):
    stored = create_metadata("a", serials="1")
    conflicts = write_batch(database, create_write(stored, "", {"1": "one"}))
    assert conflicts == {"encounters": {}, "settings": []}
    conflicts = write_batch(
        database,
        create_write(create_metadata("a", version="b1", serials="1"), "", {"1": "changed"}),
        create_write(create_metadata("missing"), "a1"),
        create_write(create_metadata("new")),
    )
    assert conflicts["encounters"] == {"a": stored, "missing": None}
    assert database.call_method("read_record", "a") == [stored, {"1": "one"}]
    assert sorted(query_ids(database)) == ["a", "new"]


def test_erase_removes_record_only_at_expected_version(database):
    stored = create_metadata("a", serials="1")
    write_batch(database, create_write(stored, "", {"1": "one"}))
    write_batch(database, create_write(stored, "b1", erases=True))
    assert database.call_method("read_record", "a") == [stored, {"1": "one"}]
    write_batch(database, create_write(stored, "a1", erases=True))
    assert database.call_method("read_record", "a") == [None, {}]


def test_settings_are_merged_and_empty_value_removes_key(database):
    write_batch(database, settings={"kept": "1", "changed": "2", "removed": "3"})
    write_batch(database, settings={"changed": "4", "removed": "", "absent": ""})
    assert database.call_method("read_settings") == {"kept": "1", "changed": "4"}


def test_setting_with_unexpected_value_is_skipped_and_reported(database):
    stored = {"expected": "1", "already set": "new", "changed": "2", "created": "3", "deleted": "4"}
    write_batch(database, settings=stored | {"unchecked": "5"})
    expected = dict.fromkeys([*stored, "removed"], "1") | {"created": "", "absent": ""}
    settings = dict.fromkeys([*expected, "unchecked"], "new") | {"deleted": ""}
    write = create_write(create_metadata("a"))
    conflicts = write_batch(database, write, settings=settings, expected_settings=expected)
    assert conflicts["settings"] == ["changed", "created", "deleted", "removed"]
    assert database.call_method("read_settings") == stored | {
        "expected": "new",
        "absent": "new",
        "unchecked": "new",
    }
    assert query_ids(database) == ["a"]


def test_query_applies_every_filter_and_sorts_newest_first(database):
    rows = [
        create_metadata("a", name="Old BRIDGE", played=1, links=["x"]),
        create_metadata("b", name="Mine", played=3, links=["x", "y"]),
        create_metadata("c", name="Bridge", played=2),
        create_metadata("d", name="Bridge", played=9, deleted=10, links=["x"]),
        create_metadata("e", name="Mine", played=4, deleted=20),
    ]
    write_batch(database, *map(create_write, rows))
    assert query_ids(database) == ["b", "c", "a"]
    assert query_ids(database, limit=2) == ["b", "c"]
    assert query_ids(database, limit=0) == []
    assert query_ids(database, name="bRidge") == ["c", "a"]
    assert query_ids(database, name="bridge", limit=1) == ["c"]
    assert query_ids(database, deleted_range=(10, 20)) == ["e", "d"]
    assert query_ids(database, deleted_range=(1, 19), limit=5) == ["d"]
    assert query_ids(database, link_fingerprint="x") == ["b", "a"]
    assert query_ids(database, link_fingerprint="x", name="old") == ["a"]
    assert query_ids(database, link_fingerprint="x", limit=1) == ["b"]


def test_blocked_database_raises_storage_error(database):
    database.block_storage()
    with pytest.raises(StorageError) as read_error:
        query_ids(database)
    assert read_error.value.failure == "blocked"
    with pytest.raises(StorageError) as write_error:
        write_batch(database, settings={"key": "value"})
    assert write_error.value.failure == "blocked"
