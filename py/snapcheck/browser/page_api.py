"""The typed interface of static/page/main.js. Every call into static/page goes through `PAGE`."""

# ruff: noqa: N802, N815 (the members have JavaScript's names)

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol

from pyscript import window

type JsObject = Any  # from `to_js`, or a proxy of a JavaScript value
type DatabaseOperation = Callable[[JsObject], Awaitable[JsObject]]


class DatabaseApi(Protocol):
    """static/page/database.js. Each operation takes and returns JSON in a Uint8Array."""

    readSettings: DatabaseOperation
    readMetadata: DatabaseOperation
    queryMetadata: DatabaseOperation
    readRecord: DatabaseOperation
    writeBatch: DatabaseOperation


class LiveApi(Protocol):
    """static/page/live.js."""

    isOffered: bool

    async def createRoom(self) -> Sequence[str]: ...
    def hostRoom(self, room_name: str, key: str, /) -> None: ...
    def watchRoom(self, room_name: str, /) -> None: ...
    def sendPayload(self, payload: str, /) -> None: ...
    def closeConnection(self, final_payload: str, /) -> None: ...


class PageApi(Protocol):
    database: DatabaseApi
    live: LiveApi

    def patchPage(
        self, attributes: JsObject, patches: JsObject, scenery: JsObject, scene: str | None, /
    ) -> None: ...
    def setAddress(self, url: str, state: str, is_new_entry: bool, is_urgent: bool, /) -> None: ...
    def callAfterPaint(self, callback: Callable[[], None], /) -> None: ...
    def schedulePreviewSave(self) -> None: ...
    async def copyPicture(self, markup: str, /) -> None: ...


PAGE: PageApi = window.snapcheckPage
