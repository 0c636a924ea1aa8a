"""Writes the app's state to the address bar and `history.state`."""

from typing import NamedTuple

from snapcheck.app.app import App
from snapcheck.app.live_room import append_room
from snapcheck.app.loading import create_link_snapshot
from snapcheck.app.mode import GmMode, LiveViewerMode, SecondWindowMode, SnapshotMode
from snapcheck.serialization.gm_links import encode_gm_link
from snapcheck.serialization.links import encode_link
from snapcheck.serialization.messages import encode_message
from snapcheck.storage.settings import SHOWN_SCENE

PLAYERS_FRAGMENT = "players"  # a second window appends the id of its GM's tab
STOPPED_SUFFIX = "-stopped"  # ends a viewer's fragment once the GM has stopped the link


class NavigationState(NamedTuple):
    """Kept in `history.state`, which a reload or Back restores and a link does not."""

    encounter_id: str
    tab_id: str
    shown_scene: str = ""  # a copy of this tab's SHOWN_SCENE setting
    version: str = ""  # this and `link` are set while storage fails, as they may be the only copy
    link: str = ""


class Router:
    def __init__(self, app: App) -> None:
        self._app = app
        self._location: object = None
        self._content: object = None

    def is_urgent(self) -> bool:
        """Return whether a reload or Back would now lead to the wrong encounter or screen."""
        return self._location != self._get_location()

    def invalidate_address(self) -> None:
        self._location = self._content = None

    def update_address(self) -> None:
        app, mode, state_text = self._app, self._app.mode, ""
        is_urgent, self._location = self.is_urgent(), self._get_location()
        match mode:
            case GmMode(encounter):
                is_unsaved = app.store.is_unsaved(encounter.id)
                scene = app.settings.get_text(SHOWN_SCENE.key + app.tab_id)
                entry = encounter.history.current_entry
                content = self._location, entry, encounter.name, is_unsaved, scene
                if content == self._content:
                    return
                self._content = content
                link = encode_gm_link(create_link_snapshot(encounter)).fragment
                state = NavigationState(encounter.id, app.tab_id, scene)
                if is_unsaved and encounter.saved:
                    state = state._replace(version=encounter.saved.metadata.version, link=link)
                is_urgent |= bool(state.link or (scene and app.store.last_error))
                fragment = PLAYERS_FRAGMENT if app.is_showing_players else link
                state_text = encode_message(state)
            case SnapshotMode(snapshot):
                fragment = encode_link(snapshot)
            case LiveViewerMode(room, snapshot):  # so that a reload shows the latest scene at once
                suffix = STOPPED_SUFFIX if mode.state == "stopped" else ""
                fragment = append_room(encode_link(snapshot), room) + suffix
            case SecondWindowMode(leader_id):
                fragment = f"{PLAYERS_FRAGMENT}-{leader_id}" if leader_id else PLAYERS_FRAGMENT
        app.platform.set_address(
            fragment, state_text, has_screen=bool(app.screen), at_once=is_urgent
        )

    def _get_location(self) -> object:
        app, mode = self._app, self._app.mode
        if isinstance(mode, GmMode):
            return mode.encounter.id, bool(app.screen), app.is_showing_players
        if isinstance(mode, LiveViewerMode):
            return mode.room, mode.state == "stopped"
        return mode.leader_id if isinstance(mode, SecondWindowMode) else mode.snapshot
