"""Keeps the screen on."""

from typing import Any

from pyscript import window


class WakeLock:
    """Reacquires the lock, which the browser releases on hiding the page or on low battery."""

    def __init__(self) -> None:
        self._needs_tap = True  # Safari grants the lock only during a user gesture
        self._lock: Any = None

    def request_lock(self) -> None:
        self._lock = None
        if hasattr(window.navigator, "wakeLock"):
            window.navigator.wakeLock.request("screen").then(self._store_lock, lambda _: None)

    def handle_page_visible(self) -> None:
        self._needs_tap = True
        self.request_lock()

    def handle_tap(self) -> None:
        # Poll `released`, since the "release" event can fire before Python receives the lock.
        if self._needs_tap or (self._lock and self._lock.released):
            self._needs_tap = False
            self.request_lock()

    def _store_lock(self, lock: Any) -> None:
        self._lock = lock
