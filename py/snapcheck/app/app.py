"""The services of one tab, and its mode, screen and settings."""

from random import Random

from snapcheck.app.mode import GmMode, Mode, ReadOnlyMode
from snapcheck.app.notifications import Notifications
from snapcheck.app.platform import Platform
from snapcheck.app.play_screen_state import PlayScreenState
from snapcheck.app.session import EncounterSession
from snapcheck.app.state import AppState, BaseScreen, Deletion, Route, StateContainer
from snapcheck.app.visibility import Audience, PublicScene
from snapcheck.rules.fight import create_default_fight
from snapcheck.storage.encounters import EncounterStore
from snapcheck.storage.records import Encounter, generate_id
from snapcheck.storage.settings import LAST_ENCOUNTER_ID, Setting, Settings


class App:
    def __init__(self, platform: Platform, store: EncounterStore, rng: Random) -> None:
        self.platform, self.store, self.rng = platform, store, rng
        self.notifications, self.audience = Notifications(), Audience()
        placeholder = GmMode(Encounter.from_fight(create_default_fight()))
        self.container = StateContainer(AppState(placeholder), store)
        self.session = EncounterSession(self.container, self.notifications, self.audience, rng)
        self.tab_id = generate_id()

    @property
    def state(self) -> AppState:
        return self.container.value

    @property
    def mode(self) -> Mode:
        return self.container.value.mode

    @property
    def screen(self) -> BaseScreen | None:
        return self.container.value.screen

    @property
    def settings(self) -> Settings:
        return self.container.settings

    @property
    def open_encounter_id(self) -> str | None:
        """None in a read-only mode, and until the app has started."""
        mode = self.mode
        return mode.encounter.id if self.state.has_started and isinstance(mode, GmMode) else None

    @property
    def is_showing_players(self) -> bool:
        return bool(self.screen and self.screen.name == "players")

    def restore_tab_id(self, tab_id: str) -> None:
        """Call after a reload, so that the live link and the second window continue."""
        self.tab_id = tab_id

    def set_setting[T](self, setting: Setting[T], value: T) -> None:
        self.container.set_setting(setting.key, setting.encode(value))

    def request_screen(self, route: Route) -> None:
        """Have the dispatcher open `route` after the current handler."""
        self.container.set_value(self.state._replace(route=route))

    def show_screen(self, screen: BaseScreen | None) -> None:
        if self.screen:
            self.screen.handle_close()
        state, name = self.state, screen.name if screen else None
        is_editing = name == "edit" or (state.is_editing and name not in (None, "menu"))
        play = state.play._replace(panel=state.play.keypad)  # a screen only covers the keypad
        self.container.set_value(
            state._replace(screen=screen, route=None, is_editing=is_editing, play=play)
        )

    def clear_transient(self) -> None:
        """Clear what lasts only until the next tap."""
        play = self.state.play._replace(inspected_id=None)
        self.container.set_value(self.state._replace(route=None, play=play))
        self.notifications.clear_transient()

    def switch_mode(self, mode: Mode) -> None:
        """Close the open encounter, if any. The next save stores its last changes."""
        state = self.state
        closed = (self.session.encounter,) if self.open_encounter_id else ()
        self.container.set_value(
            state._replace(
                mode=mode,
                has_started=True,
                play=PlayScreenState(),
                closed_encounters=state.closed_encounters + closed,
            )
        )

    def update_mode(self, mode: ReadOnlyMode) -> None:
        self.container.set_value(self.state._replace(mode=mode))

    def open_encounter(self, encounter: Encounter) -> None:
        if encounter.warning:
            self.notifications.show_warning(f"“{encounter.name}”: {encounter.warning}")
            encounter = encounter._replace(warning="")
        if encounter.id == self.open_encounter_id:  # this version supersedes the open one
            self.container.set_value(
                self.state._replace(mode=GmMode(encounter), play=PlayScreenState())
            )
        else:
            self.switch_mode(GmMode(encounter))
        self.set_setting(LAST_ENCOUNTER_ID, encounter.id)

    def set_public_scene(self, scene: PublicScene) -> None:
        self.container.set_value(self.state._replace(public_scene=scene))

    def set_viewer_sound(self, is_on: bool) -> None:
        self.container.set_value(self.state._replace(has_viewer_sound=is_on))

    def add_deletion(self, deletion: Deletion) -> None:
        self.container.set_value(self.state._replace(deletions=(*self.state.deletions, deletion)))

    def pop_deletion(self, encounter_id: str) -> Deletion | None:
        deletions = self.state.deletions
        remaining = tuple(deletion for deletion in deletions if deletion.id != encounter_id)
        self.container.set_value(self.state._replace(deletions=remaining))
        return next((each for each in reversed(deletions) if each.id == encounter_id), None)
