"""Reading, spooling, downloading and sharing files."""

import asyncio
from collections.abc import AsyncIterable, Sequence
from typing import Any

from pyodide.ffi import JsException, create_once_callable
from pyscript import document, window
from pyscript.ffi import to_js

from snapcheck.app.platform import DeliveryResult
from snapcheck.browser.user_agent import IS_IPHONE_APP
from snapcheck.rules.errors import UserError
from snapcheck.serialization.json_stream import ReadableFile

_RESULTS_BY_ERROR: dict[str, DeliveryResult] = {
    "AbortError": "cancelled",
    "NotAllowedError": "needs a tap",
}


class FileReadError(UserError):
    """The browser could not read a file."""


class DiskFullError(UserError):
    """The browser could not store a spooled file."""


class BlobFile:
    """A ReadableFile backed by a JavaScript Blob."""

    def __init__(self, blob: Any) -> None:
        self.blob = blob
        self.size: int = blob.size

    async def read_bytes(self, offset: int, byte_count: int) -> bytes:
        if offset >= self.size:  # Pyodide treats an empty ArrayBuffer as missing
            return b""
        try:
            buffer = await self.blob.slice(offset, offset + byte_count).arrayBuffer()
        except JsException:
            raise FileReadError("It could not be read.") from None
        return bytes(buffer.to_bytes())


async def spool_file(chunks: AsyncIterable[bytes]) -> BlobFile:
    """Stream `chunks` into a Blob, which the browser moves to disk as it grows."""
    stream = window.TransformStream.new()
    writer, blob = stream.writable.getWriter(), window.Response.new(stream.readable).blob()
    try:
        async for chunk in chunks:
            await writer.write(to_js(chunk))
        await writer.close()
        return BlobFile(await blob)
    except JsException:
        raise DiskFullError("This device has no room for the file.") from None


async def deliver_file(name: str, parts: Sequence[bytes | ReadableFile]) -> DeliveryResult:
    contents = [part.blob if isinstance(part, BlobFile) else part for part in parts]
    file = window.File.new(to_js(contents), name, type="application/json")
    if IS_IPHONE_APP and hasattr(window.navigator, "canShare"):  # absent over plain http
        share_data = to_js({"files": [file]})  # no title: iOS would save it as a second file
        if window.navigator.canShare(share_data):
            return await _share_file(share_data)
    link = document.createElement("a")
    link.href, link.download = window.URL.createObjectURL(file), name
    link.click()
    window.setTimeout(window.URL.revokeObjectURL, 60_000, link.href)
    return "done"


def _share_file(share_data: Any) -> asyncio.Future[DeliveryResult]:
    future: asyncio.Future[DeliveryResult] = asyncio.get_event_loop().create_future()

    def resolve_future(result: DeliveryResult) -> None:
        if not future.done():
            future.set_result(result)

    window.navigator.share(share_data).then(
        lambda _: resolve_future("done"),
        lambda error: resolve_future(_RESULTS_BY_ERROR.get(error.name, "failed")),
    )
    # Later taps queue behind this one, so the next tap ends the wait if `share` never settles.
    listener = create_once_callable(lambda _: resolve_future("unknown"))
    window.addEventListener("click", listener, capture=True, once=True)
    return future
