"""Messages to the GM, each with its own lifetime."""

from collections.abc import Callable
from typing import NamedTuple

from snapcheck.app.storage_errors import STORAGE_FAILURE_MESSAGES
from snapcheck.serialization.snapshot_parts import Reveal
from snapcheck.storage.database import StorageFailure


class ShownReveal(NamedTuple):
    reveal: Reveal = Reveal()
    serial: int = 0  # so that an equal reveal plays again
    is_secret: bool = False  # all its dice are hidden from the players, so they make no sound


class Notifications:
    def __init__(self) -> None:
        self.notice = ""  # until the next tap
        self.caption = ""  # replaces the latest event, until the next tap
        self.warning = ""  # until it is dismissed
        self.announcement = ""  # for a screen reader, until the next one
        self.reveal = ShownReveal()  # until the next tap
        self._dismissed_failure: StorageFailure | None = None
        self._render_listener: Callable[[], None] = lambda: None

    def format_banner(self, failure: StorageFailure | None) -> str:
        """Return the banner's text. A notice never hides a storage `failure`."""
        is_shown = failure and failure != self._dismissed_failure
        failure_text = STORAGE_FAILURE_MESSAGES[failure] if failure and is_shown else ""
        if self.notice:
            return f"{self.notice} {failure_text}".strip()
        return self.warning or failure_text

    def show_notice(self, text: str) -> None:
        self.notice = text

    def show_reveal(self, reveal: Reveal, *, is_secret: bool = False) -> None:
        self.reveal = ShownReveal(reveal, self.reveal.serial + 1, is_secret)

    def show_caption(self, text: str) -> None:
        self.caption = text

    def show_warning(self, text: str) -> None:
        self.warning = text

    def announce_text(self, text: str) -> None:
        self.announcement = text

    def show_progress(self, text: str) -> None:
        """Show a notice at once, while a task is still running."""
        self.notice = text
        self.request_render()

    def request_render(self) -> None:
        """Render the page at once, for a change that no handler has made."""
        self._render_listener()

    def set_render_listener(self, listener: Callable[[], None]) -> None:
        self._render_listener = listener

    def clear_transient(self) -> None:
        self.notice = self.caption = ""
        self.show_reveal(Reveal())

    def dismiss_banner(self, failure: StorageFailure | None) -> None:
        """Dismiss the warning or, if there is none, the message about `failure`."""
        if not self.warning:
            self._dismissed_failure = failure
        self.warning = ""

    def reset_dismissed_failure(self) -> None:
        self._dismissed_failure = None
