"""The second window's side of the messages between tabs."""

from collections.abc import Callable
from functools import partial

from snapcheck.app.app import App
from snapcheck.app.mode import SecondWindowMode
from snapcheck.controller.tab_messages import (
    MAX_MISSED_HEARTBEATS,
    SceneReported,
    SceneRequested,
    TabClosed,
    TabMessage,
    TabPolled,
    TabStarted,
    send_tab_message,
)
from snapcheck.serialization.links import decode_link

type Update = Callable[[], None]


def follow_tab(app: App, leader_id: str) -> None:
    app.switch_mode(SecondWindowMode(leader_id))
    send_tab_message(app, SceneRequested(leader_id, app.tab_id))


class SecondWindow:
    """Follows one GM's tab. If that stops answering, it follows a tab that has started since."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._missed_heartbeats = 0
        self._successor_id = ""  # of the tab to follow if the leader does not answer again
        self._link = ""  # the last one received, to tell a new scene from a repeated one

    def request_scene(self, mode: SecondWindowMode) -> None:
        link = self._link if mode.snapshot else ""
        message = SceneRequested(mode.leader_id, self._app.tab_id, mode.encounter_id, link)
        send_tab_message(self._app, message)

    def handle_heartbeat(self, mode: SecondWindowMode) -> Update | None:
        self._missed_heartbeats += 1
        if mode.is_connected and self._missed_heartbeats > MAX_MISSED_HEARTBEATS:
            return partial(self._disconnect_leader, mode)
        self.request_scene(mode)
        return None

    def handle_message(self, mode: SecondWindowMode, message: TabMessage | None) -> Update | None:
        match message:
            case SceneReported(tab_id, encounter_id, link) if mode.leader_id in ("", tab_id):
                self._missed_heartbeats, self._successor_id = 0, ""
                has_changed = link and (encounter_id, link) != (mode.encounter_id, self._link)
                if has_changed or not mode.is_connected:
                    return partial(self._connect_leader, mode, message)
            case TabClosed(tab_id) if tab_id == mode.leader_id:
                return partial(self._disconnect_leader, mode)
            case TabStarted(tab_id) | TabPolled(tab_id) if mode.leader_id in ("", tab_id):
                self.request_scene(mode)
            case TabStarted(tab_id, encounter_id) | SceneReported(tab_id, encounter_id, _, True):
                if encounter_id in ("", mode.encounter_id) or mode.snapshot is None:
                    self._successor_id = tab_id
                    if not mode.is_connected:
                        return partial(self._disconnect_leader, mode)
                    self.request_scene(mode)
        return None

    def _connect_leader(self, mode: SecondWindowMode, report: SceneReported) -> None:
        if report.link:
            snapshot = decode_link(report.update or report.link)
            mode = mode._replace(snapshot=snapshot, encounter_id=report.encounter_id)
            if mode.is_connected:
                self._app.notifications.show_reveal(snapshot.reveal)
            self._link = report.link
        self._app.update_mode(mode._replace(leader_id=report.tab_id, is_connected=True))

    def _disconnect_leader(self, mode: SecondWindowMode) -> None:
        mode = mode._replace(leader_id=self._successor_id or mode.leader_id, is_connected=False)
        self._successor_id = ""
        self._app.update_mode(mode)
        self.request_scene(mode)
