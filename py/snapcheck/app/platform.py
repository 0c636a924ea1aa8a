"""What the app needs from the browser, besides storage."""

from collections.abc import AsyncIterable, Callable, Coroutine, Sequence
from typing import Any, Literal, Protocol

from snapcheck.app.live_connection import LiveConnection
from snapcheck.components.layout import Page
from snapcheck.serialization.json_stream import ReadableFile

InstallLocation = Literal["Home Screen", "Dock"]
# A download is always "done". The others come from the share sheet, which needs a recent tap.
DeliveryResult = Literal["done", "cancelled", "needs a tap", "failed", "unknown"]


class CodeDownloadError(Exception):
    """Not a UserError, which callers would report as a fault in the link or file being opened."""

    def __init__(self) -> None:
        super().__init__(
            "Part of Snapcheck failed to download. Check your connection, then try again or reload."
        )


class Platform(Protocol):
    live_connection: LiveConnection
    base_url: str  # of the page, without a query or a fragment
    has_share_sheet: bool
    is_iphone_app: bool  # or iPad: installed, so with one window and no downloads
    install_location: InstallLocation | None  # set if this browser evicts an unvisited site's data
    has_all_code: bool  # False until `fetch_code` has finished

    async def fetch_code(self) -> None:
        """Download the remaining screens and pictures, or raise CodeDownloadError."""

    def render_page(self, page: Page, *, keep_preview: bool) -> None: ...
    def call_after_paint(self, callback: Callable[[], None]) -> None: ...

    def spawn_task(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Start `coroutine` eagerly: it runs up to its first suspension before this returns."""

    def set_address(self, fragment: str, state: str, *, has_screen: bool, at_once: bool) -> None:
        """Set the URL's `fragment`, and `history.state`, which only a reload or Back restores."""

    def broadcast_message(self, message: str) -> None:
        """Send `message` to this browser's other tabs."""

    async def copy_text(self, text: str, field_id: str) -> bool:
        """Copy `text`, which the field `field_id` displays, and return whether that succeeded."""

    async def copy_picture(self, layers: str) -> bool: ...
    def share_link(self, title: str, url: str) -> None: ...

    async def spool_file(self, chunks: AsyncIterable[bytes]) -> ReadableFile:
        """Collect `chunks` outside the page's memory. Raise UserError if storage is full."""

    async def deliver_file(
        self, name: str, parts: Sequence[bytes | ReadableFile]
    ) -> DeliveryResult:
        """Download or share a file called `name` that consists of `parts`."""

    def request_persistent_storage(self) -> None:
        """Ask the browser not to evict this site's data. Firefox prompts the user."""

    def print_page(self) -> None: ...
    def report_error(self, error: Exception) -> None: ...
