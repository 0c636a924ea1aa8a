"""The timer that lets the GM's tab and a second window detect that the other has closed."""

from pyscript import window
from pyscript.ffi import create_proxy

from snapcheck.controller.dispatcher import Dispatcher

HEARTBEAT_INTERVAL_MS = 1500


class Heartbeat:
    """Runs only while there is another tab to monitor, so that Python is otherwise idle."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._callback = create_proxy(self._handle_timeout)
        self._is_scheduled = False

    def schedule_timeout(self) -> None:
        if self._dispatcher.tab_sync.needs_heartbeat and not self._is_scheduled:
            self._is_scheduled = True
            window.setTimeout(self._callback, HEARTBEAT_INTERVAL_MS)

    def _handle_timeout(self) -> None:
        self._is_scheduled = False
        self._dispatcher.handle_heartbeat()
        self.schedule_timeout()
