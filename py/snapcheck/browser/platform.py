"""The Platform implementation, over browser APIs."""

import asyncio
import traceback
from collections.abc import Callable, Coroutine
from typing import Any

from pyodide.ffi import JsException, create_once_callable
from pyscript import document, window
from pyscript.ffi import to_js

from snapcheck.app.live_connection import LiveConnection
from snapcheck.app.platform import CodeDownloadError
from snapcheck.browser import files, user_agent
from snapcheck.browser.live_connection import WebRtcConnection
from snapcheck.browser.page_api import PAGE
from snapcheck.components.layout import Page, join_layers


class BrowserPlatform:
    spool_file = staticmethod(files.spool_file)
    deliver_file = staticmethod(files.deliver_file)

    def __init__(self) -> None:
        self.base_url: str = window.location.origin + window.location.pathname
        self.has_share_sheet = hasattr(window.navigator, "share")
        self.is_iphone_app = user_agent.IS_IPHONE_APP
        self.install_location = user_agent.get_install_location()
        self.live_connection: LiveConnection = WebRtcConnection()
        self.channel = window.BroadcastChannel.new("snapcheck")
        self.is_on_screen_entry = False  # whether a screen pushed the current history entry
        self._tasks: set[asyncio.Task[None]] = set()
        self._rendered_page = Page({}, (), {})
        # static/runtime/interpreter.js defines it. The development server does not use that file.
        self.has_all_code = not hasattr(window, "snapcheckFetchCode")

    async def fetch_code(self) -> None:
        if not self.has_all_code:
            try:
                await window.snapcheckFetchCode()
            except JsException:
                raise CodeDownloadError from None
            self.has_all_code = True

    def render_page(self, page: Page, *, keep_preview: bool) -> None:
        """Diff `page` against the last one, and send the changes to JavaScript in one call."""
        last, self._rendered_page = self._rendered_page, page
        patches = {key: new for key, new in page.regions.items() if last.regions.get(key) != new}
        scene = None
        scenery: dict[str, str] = {}
        if not last.regions or [x.id for x in page.layers] != [x.id for x in last.layers]:
            scene = join_layers(page.layers)
        else:
            for new, old in zip(page.layers, last.layers, strict=True):
                if new != old:
                    (scenery if new.is_scenery else patches)[new.id] = new.markup
        attributes = dict(page.attributes.items() - last.attributes.items())
        PAGE.patchPage(to_js(attributes), to_js(patches), to_js(scenery), scene)
        if page.is_live != last.is_live:
            document.documentElement.dataset.live = "on" if page.is_live else "off"
        if keep_preview and page.layers != last.layers:
            PAGE.schedulePreviewSave()

    def call_after_paint(self, callback: Callable[[], None]) -> None:
        PAGE.callAfterPaint(create_once_callable(callback))

    def spawn_task(self, coroutine: Coroutine[Any, Any, None]) -> None:
        # Eager, so that it starts inside the click event, as the clipboard API requires.
        task = asyncio.Task(coroutine, loop=asyncio.get_event_loop(), eager_start=True)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def set_address(self, fragment: str, state: str, *, has_screen: bool, at_once: bool) -> None:
        is_new_entry = has_screen and not self.is_on_screen_entry
        self.is_on_screen_entry |= has_screen
        PAGE.setAddress(f"#{fragment}", state, is_new_entry, at_once)

    def broadcast_message(self, message: str) -> None:
        self.channel.postMessage(message)

    async def copy_text(self, text: str, field_id: str) -> bool:
        document.getElementById(field_id).select()
        if not hasattr(window.navigator, "clipboard"):  # absent over plain http
            return bool(document.execCommand("copy"))
        try:
            await window.navigator.clipboard.writeText(text)
        except JsException:
            return False
        return True

    async def copy_picture(self, markup: str) -> bool:
        try:
            await PAGE.copyPicture(markup)
        except JsException:
            return False
        return True

    def share_link(self, title: str, url: str) -> None:
        _ignore_rejection(window.navigator.share(to_js({"title": title, "url": url})))

    def request_persistent_storage(self) -> None:
        if hasattr(window.navigator, "storage"):
            _ignore_rejection(window.navigator.storage.persist())

    def print_page(self) -> None:
        window.print()

    def report_error(self, error: Exception) -> None:
        window.console.error("".join(traceback.format_exception(error)))


def _ignore_rejection(promise: Any) -> None:
    """Suppress the rejection of `promise`, for a request that the browser or the GM may deny."""
    promise.catch(lambda _: None)
