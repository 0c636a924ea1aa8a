"""A GM's side of the messages between tabs.

A handler returns the work that needs a render, if there is any, for the dispatcher to run.
"""

from collections.abc import Callable
from functools import partial

from snapcheck.app.app import App
from snapcheck.app.handlers import HandlerResult
from snapcheck.app.live_room import has_audience
from snapcheck.app.mode import GmMode, SecondWindowMode
from snapcheck.app.visibility import PublicScene
from snapcheck.controller.persistence import PersistenceController
from snapcheck.controller.second_window import SecondWindow
from snapcheck.controller.tab_messages import (
    MAX_MISSED_HEARTBEATS,
    SceneReported,
    SceneRequested,
    StorageChanged,
    TabClosed,
    TabMessage,
    TabPolled,
    TabStarted,
    decode_tab_message,
    send_tab_message,
)
from snapcheck.rules.errors import ValidationError

type Work = Callable[[], HandlerResult]


class TabSync:
    def __init__(self, app: App, persistence: PersistenceController) -> None:
        self._app, self._persistence = app, persistence
        self._second_window = SecondWindow(app)
        self._has_started = False
        self._announced_scene: tuple[str, str] | None = None
        self._reported_scene: tuple[str, str] | None = None
        self._missed_heartbeats: dict[str, int] = {}  # by the id of a window or another GM's tab

    @property
    def needs_heartbeat(self) -> bool:
        return isinstance(self._app.mode, SecondWindowMode) or bool(self._missed_heartbeats)

    def announce_start(self) -> None:
        """Call once the page has loaded, and when it returns from the back-forward cache."""
        app = self._app
        self._has_started, self._announced_scene = True, self._get_scene()
        if isinstance(app.mode, GmMode):
            send_tab_message(app, TabStarted(app.tab_id, self._announced_scene[0]))
        elif isinstance(app.mode, SecondWindowMode):
            self._second_window.request_scene(app.mode)

    def announce_close(self) -> None:
        send_tab_message(self._app, TabClosed(self._app.tab_id))

    def announce_scene(self) -> None:
        """Broadcast the public scene if it has changed, or if it has gained an audience."""
        app, scene = self._app, self._get_scene()
        if not (self._has_started and isinstance(app.mode, GmMode)):
            return
        if scene != self._announced_scene:
            self._announced_scene = scene
            shown = app.state.public_scene
            update = shown.encode_update() if shown and app.audience.has_second_window else ""
            send_tab_message(app, SceneReported(app.tab_id, *scene, is_new=True, update=update))
        if has_audience(app) and scene != self._reported_scene:
            self._report_scene()

    def handle_heartbeat(self) -> Work | None:
        """Poll the other tabs, and remove those that have stopped answering."""
        app = self._app
        if isinstance(app.mode, SecondWindowMode):
            return self._second_window.handle_heartbeat(app.mode)
        missed = self._missed_heartbeats = {k: n + 1 for k, n in self._missed_heartbeats.items()}
        send_tab_message(app, TabPolled(app.tab_id))
        silent_ids = [peer_id for peer_id, count in missed.items() if count > MAX_MISSED_HEARTBEATS]
        return partial(self._remove_peers, *silent_ids) if silent_ids else None

    def handle_message(self, text: str) -> Work | None:
        app, message = self._app, decode_tab_message(text)
        if isinstance(app.mode, SecondWindowMode):
            return self._second_window.handle_message(app.mode, message)
        if not isinstance(app.mode, GmMode):
            return None
        if isinstance(message, StorageChanged):
            return self._persistence.sync_from_storage
        return self._handle_peer_message(message) if self._has_started else None

    def _handle_peer_message(self, message: TabMessage | None) -> Work | None:
        app, scene = self._app, self._app.state.public_scene
        match message:
            case TabStarted() | TabPolled() if has_audience(app):
                self._report_scene()
            case SceneRequested(leader_id, window_id) if leader_id in ("", app.tab_id):
                self._missed_heartbeats[window_id] = 0
                if window_id not in app.audience.window_ids:
                    return partial(self._add_window, message)
                self._report_scene()
            case SceneReported(tab_id, encounter_id, link, False):
                self._missed_heartbeats[tab_id] = 0
                known = app.audience.other_tab_scenes.get(tab_id)
                if not known or (known.encounter_id, known.link) != (encounter_id, link):
                    reported = PublicScene(encounter_id, link)
                    return partial(app.audience.set_tab_scene, tab_id, reported)
            case SceneReported(_, encounter_id, link) if (
                scene and scene.encounter_id == encounter_id
            ):
                return partial(self._adopt_scene, encounter_id, link)
            case TabClosed(tab_id) if tab_id in self._missed_heartbeats:
                return partial(self._remove_peers, tab_id)
        return None

    def _add_window(self, request: SceneRequested) -> None:
        """A tab that has shown nothing adopts the scene that the window already has."""
        self._app.audience.add_window(request.window_id)
        if request.link and not self._app.state.public_scene:
            self._adopt_scene(request.encounter_id, request.link)
        self._report_scene()

    def _adopt_scene(self, encounter_id: str, link: str) -> None:
        scene = PublicScene(encounter_id, link)
        ValidationError.require(
            scene.snapshot.is_public, "Another tab sent a scene that is not for the players."
        )
        self._app.set_public_scene(scene)
        self._announced_scene = self._get_scene()  # the GM did not show it from this tab

    def _remove_peers(self, *peer_ids: str) -> None:
        for peer_id in peer_ids:
            del self._missed_heartbeats[peer_id]
            self._app.audience.remove_peer(peer_id)

    def _report_scene(self) -> None:
        self._reported_scene = scene = self._get_scene()
        send_tab_message(self._app, SceneReported(self._app.tab_id, *scene, is_new=False))

    def _get_scene(self) -> tuple[str, str]:
        scene = self._app.state.public_scene
        return (scene.encounter_id, scene.link) if scene else ("", "")
