"""The browser's storage, as the store needs it."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from snapcheck.store.platform import Json, Query, StorageTrouble

PREFIX = "snapcheck:"  # a host's other sites may share this origin


class IndexedDatabase:
    """static/page/database.js does the work: a transaction ends if it has to wait for Python."""

    async def settings(self) -> dict[str, str]:
        return dict(await _call("settings"))

    async def head(self, encounter_id: str) -> Json | None:
        head: Json | None = await _call("head", encounter_id)
        return head

    async def heads(self, query: Query) -> list[Json]:
        return list(await _call("heads", *query))

    async def read(self, encounter_id: str) -> tuple[Json | None, dict[str, str]]:
        head, steps = await _call("read", encounter_id)
        return head, steps

    async def write(self, writes: Sequence[Json], settings: Mapping[str, str]) -> Json:
        return dict(await _call("write", writes, settings))


async def _call(method: str, *args: object) -> Any:
    response = await window.snapcheckPage.database(method, to_js(json.dumps(args).encode()))
    answer = json.loads(response.to_bytes())
    if answer in ("full", "blocked"):
        raise StorageTrouble(answer)
    return answer


class Storage:
    def __init__(self, name: Literal["localStorage", "sessionStorage"]) -> None:
        self._name = name  # even reaching it can raise

    def get(self, key: str) -> str | None:
        with suppress(JsException, AttributeError):
            value = getattr(window, self._name).getItem(PREFIX + key)
            return value if isinstance(value, str) else None
        return None

    def put(self, key: str, value: str) -> bool:
        with suppress(JsException, AttributeError):
            getattr(window, self._name).setItem(PREFIX + key, value)
            return True
        return False

    def remove(self, key: str) -> None:
        with suppress(JsException, AttributeError):
            getattr(window, self._name).removeItem(PREFIX + key)

    def keys(self, prefix: str) -> list[str]:
        with suppress(JsException, AttributeError):
            keys = window.Object.keys(getattr(window, self._name)).join("\n").split("\n")
            return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX + prefix)]
        return []
