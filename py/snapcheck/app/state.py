"""All the state that a failed tap rolls back, as one immutable value."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, NamedTuple

from snapcheck.app.handlers import HandlerResult
from snapcheck.app.mode import Mode
from snapcheck.app.play_screen_state import PlayScreenState
from snapcheck.app.visibility import PublicScene
from snapcheck.components.fields import Form
from snapcheck.components.layout import ScreenContent
from snapcheck.storage.encounters import EncounterStore
from snapcheck.storage.records import Encounter
from snapcheck.storage.settings import Settings

type RouteName = Literal[
    "menu", "edit", "creature", "new-creature", "scene", "tags", "initiative", "overrule", "log",
    "encounters", "new-encounter", "share", "players", "forecast", "falling", "falling-here",
    "rules", "scene-card",
]  # fmt: skip


class Route(NamedTuple):
    """A request to open a screen, which screens/registry.py fulfils."""

    name: RouteName
    creature_id: int = 0
    rule_code: str = ""


class BaseScreen:
    """What the app needs of the screen that covers the play screen. Subclass `Screen`."""

    name: ClassVar[str]  # for <main data-screen>
    errors: Mapping[str, str] = {}  # of its form, by field key

    def set_errors(self, errors: Mapping[str, str]) -> None:
        self.errors = errors

    def render_content(self) -> ScreenContent | None:
        raise NotImplementedError

    def create_form(self) -> Form[Any] | None:
        return None

    def handle_close(self) -> None:
        """Called before another screen replaces this one."""

    def reload_data(self) -> HandlerResult:
        """Called when the store may have changed."""
        return None


class Deletion(NamedTuple):
    """What Undo delete needs."""

    id: str
    was_open: bool
    placeholder_id: str  # of the encounter that was created to replace it, if any


class AppState(NamedTuple):
    mode: Mode
    has_started: bool = False  # until then `mode` holds a placeholder, which is never saved
    play: PlayScreenState = PlayScreenState()
    screen: BaseScreen | None = None  # None for the play screen
    route: Route | None = None  # requested, and not open yet
    is_editing: bool = False  # Edit encounter, or a screen opened from it, is open
    public_scene: PublicScene | None = None  # the last one shown to the players
    has_viewer_sound: bool = False  # not stored, as a page needs a tap before it can play sound
    deletions: tuple[Deletion, ...] = ()  # made in this tab
    # These two are emptied by the next save.
    setting_changes: Mapping[str, str] = {}
    closed_encounters: tuple[Encounter, ...] = ()


class StateContainer:
    """Holds the current `AppState`, and the last one that was rendered or saved."""

    def __init__(self, value: AppState, store: EncounterStore) -> None:
        self.value = self._rollback_target = value
        self._savepoint: AppState | None = None
        self._store = store

    @property
    def settings(self) -> Settings:
        return self._store.settings._replace(changes=self.value.setting_changes)

    def set_value(self, value: AppState) -> None:
        self.value = value

    def set_setting(self, key: str, text: str) -> None:
        if text != self.settings.get_text(key):
            changes = {**self.value.setting_changes, key: text}
            self.value = self.value._replace(setting_changes=changes)

    def set_rollback_target(self) -> None:
        self._rollback_target, self._savepoint = self.value, None

    def set_savepoint(self) -> None:
        self._savepoint = self.value

    def roll_back_changes(self) -> bool:
        """Restore the savepoint, once, or else the rollback target. Return True for a savepoint."""
        savepoint, self._savepoint = self._savepoint, None
        self.value = savepoint or self._rollback_target
        return savepoint is not None
