"""Keeps the live connection in step with the app, and applies its events."""

from snapcheck.app.app import App
from snapcheck.app.live_connection import ConnectionChanged, HostStatus, PayloadReceived
from snapcheck.app.live_room import get_hosted_room, get_room
from snapcheck.app.mode import LiveViewerMode
from snapcheck.rules.errors import UserError, ValidationError
from snapcheck.serialization.errors import UnsupportedVersionError
from snapcheck.serialization.links import decode_link
from snapcheck.serialization.messages import decode_message

STOPPED_PAYLOAD = "stopped"
_OUTDATED_MESSAGE = "The GM has a newer Snapcheck, so this scene is out of date. Reload to update."


class LiveSync:
    def __init__(self, app: App) -> None:
        self._app = app
        self._room_name = self._private_key = ""  # a viewer has no key
        self._sent_link = ""

    def update_connection(self) -> None:
        app, connection = self._app, self._app.platform.live_connection
        name, private_key = self._get_target_room()
        if (name, private_key) != (self._room_name, self._private_key):
            if self._room_name:  # if another tab has taken the room over, it is not stopped
                room = get_room(app)
                is_stopped = self._private_key and not (room and room.name == self._room_name)
                connection.close_connection(STOPPED_PAYLOAD if is_stopped else "")
            self._room_name, self._private_key, self._sent_link = name, private_key, ""
            app.audience.set_host_status(None)
            if private_key:
                connection.host_room(name, private_key)
            elif name:
                connection.watch_room(name)
        if private_key and (scene := app.state.public_scene) and scene.link != self._sent_link:
            self._sent_link = scene.link
            connection.send_payload(scene.encode_update())

    def handle_event(self, text: str) -> None:
        app = self._app
        match app.mode, decode_message(text, HostStatus, PayloadReceived, ConnectionChanged):
            case LiveViewerMode(state="stopped"), _:
                pass
            case LiveViewerMode() as mode, PayloadReceived(payload):
                updated, notice = _apply_payload(mode, payload)
                app.update_mode(updated)
                # Neither catching up nor a repeated payload plays a reveal.
                if mode.state == "on" and updated.snapshot != mode.snapshot:
                    app.notifications.show_reveal(updated.snapshot.reveal)
                app.notifications.show_notice(notice)
            case LiveViewerMode() as mode, ConnectionChanged("silence" | "connecting"):
                app.update_mode(mode._replace(state="waiting"))
            case LiveViewerMode() as mode, ConnectionChanged(
                "no-relay" | "unreachable" | "failed" as state
            ):
                app.update_mode(mode._replace(state=state))
            case _, HostStatus() as status:
                app.audience.set_host_status(status)
            case _, ConnectionChanged("connecting"):
                app.audience.set_host_status(None)
            case _, ConnectionChanged("failed"):
                app.audience.set_host_status(HostStatus(has_failed=True))

    def _get_target_room(self) -> tuple[str, str]:
        """Return the name of the room to be in, and its private key if this tab hosts it."""
        app, connection = self._app, self._app.platform.live_connection
        if not (connection.is_offered and connection.is_possible):
            return "", ""
        if isinstance(app.mode, LiveViewerMode):
            return "" if app.mode.state == "stopped" else app.mode.room, ""
        room = get_hosted_room(app)
        return (room.name, room.private_key) if room else ("", "")


def _apply_payload(mode: LiveViewerMode, payload: str) -> tuple[LiveViewerMode, str]:
    """Return the viewer's new mode, and a notice if `payload` cannot be decoded."""
    if payload in ("", STOPPED_PAYLOAD):
        return mode._replace(state="stopped" if payload else "idle"), ""
    try:
        snapshot = decode_link(payload)
        ValidationError.require(snapshot.is_public, "It is not for the players.")
    except UnsupportedVersionError:
        return mode._replace(state="outdated"), _OUTDATED_MESSAGE
    except UserError as error:
        return mode._replace(state="unreadable"), f"The GM’s scene will not open. {error}"
    return mode._replace(snapshot=snapshot, state="on"), ""
