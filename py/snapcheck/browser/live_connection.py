"""The LiveConnection implementation, over WebRTC."""

from pyodide.ffi import JsException
from pyscript import window

from snapcheck.browser.page_api import PAGE
from snapcheck.rules.errors import UserError


class LiveLoadError(UserError):
    """The live link's script could not be loaded."""


class WebRtcConnection:
    def __init__(self) -> None:
        self.is_offered: bool = PAGE.live.isOffered
        self.is_possible: bool = window.isSecureContext
        self.host_room, self.watch_room = PAGE.live.hostRoom, PAGE.live.watchRoom
        self.send_payload, self.close_connection = PAGE.live.sendPayload, PAGE.live.closeConnection

    async def create_room(self) -> tuple[str, str]:
        try:
            room_name, key = await PAGE.live.createRoom()
        except JsException:
            raise LiveLoadError("Go live could not be loaded. Reload, and try again.") from None
        return room_name, key
