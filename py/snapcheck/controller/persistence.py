"""Saves the app's state to the store, and loads what other tabs or an import have changed."""

from snapcheck.app.app import App
from snapcheck.app.loading import resume_latest
from snapcheck.app.mode import GmMode
from snapcheck.controller.tab_messages import StorageChanged, send_tab_message
from snapcheck.rules.errors import UserError
from snapcheck.storage.records import Encounter
from snapcheck.storage.settings import LAST_ENCOUNTER_ID
from snapcheck.storage.version_vectors import includes_version
from snapcheck.storage.write_queue import Forked
from snapcheck.text.formatting import summarize_fight

OTHER_TAB_MESSAGE = "This encounter changed in another tab. You are seeing the latest."
_FORK_MESSAGE = "This encounter changed in another tab too, so this tab goes on with a copy."


class PersistenceController:
    def __init__(self, app: App) -> None:
        self._app, self._store = app, app.store
        self._has_forked = False  # since the last flush

    def save_changes(self) -> None:
        """Queue all unsaved changes in the store. They can no longer be rolled back."""
        app, state = self._app, self._app.state
        for key, text in state.setting_changes.items():
            self._store.set_setting(key, text)
        for encounter in state.closed_encounters:
            self._save_encounter(encounter)
        mode = state.mode
        if state.has_started and isinstance(mode, GmMode):
            saved = self._save_encounter(mode.encounter)
            if saved is not mode.encounter:
                mode = GmMode(saved)
                self._store.set_setting(LAST_ENCOUNTER_ID.key, saved.id)
        app.container.set_value(state._replace(mode=mode, setting_changes={}, closed_encounters=()))
        app.container.set_rollback_target()

    async def flush_changes(self) -> bool:
        """Write the queue to the database. Return whether the page needs a sync and a render."""
        previous_error = self._store.last_error
        result = await self._store.flush_writes()
        if result.has_changes:
            send_tab_message(self._app, StorageChanged())
        if previous_error and not self._store.last_error:
            self._app.notifications.reset_dismissed_failure()
        has_forked, self._has_forked = self._has_forked or isinstance(result, Forked), False
        return has_forked or self._store.last_error != previous_error

    async def sync_from_storage(self) -> None:
        """Reload the settings, the open encounter and the open screen's data."""
        app = self._app
        if not isinstance(app.mode, GmMode):
            return
        self.save_changes()
        await self._store.reload_settings()
        await self._sync_encounter()
        if task := app.screen and app.screen.reload_data():
            await task

    def _save_encounter(self, encounter: Encounter) -> Encounter:
        summary = summarize_fight(encounter.history.current_state.displayed_fight)
        saved = self._store.save_encounter(encounter, summary)
        if saved.id != encounter.id:
            self._has_forked = True
            self._app.notifications.show_warning(_FORK_MESSAGE)
        return saved

    async def _sync_encounter(self) -> None:
        """If the encounter is played during this call, nothing is loaded: its save forks it."""
        app, notifications = self._app, self._app.notifications
        self.save_changes()
        mode = app.mode
        if not (isinstance(mode, GmMode) and (saved := mode.encounter.saved)):
            return
        stored = await self._store.read_metadata(saved.metadata.id)
        if app.mode is not mode or (
            stored and includes_version(saved.metadata.version, stored.version)
        ):
            return
        if stored is None and self._store.last_error:  # unreadable, not deleted
            return
        if stored is None or stored.deleted_at:
            await resume_latest(app)
            self.save_changes()
            message = f"“{mode.encounter.name}” was deleted in another tab."
            # The players' view shows no messages, so this one has to outlast it.
            show = (
                notifications.show_warning if app.is_showing_players else notifications.show_notice
            )
            show(f"{message} Encounters can bring it back." if stored else message)
            return
        try:
            latest = await self._store.load_encounter(stored.id)
        except UserError as error:
            notifications.show_warning(
                f"This encounter changed in another tab, and will not load here. {error}"
            )
            return
        if app.mode is mode:
            app.open_encounter(latest)
            if not notifications.notice:
                notifications.show_notice(OTHER_TAB_MESSAGE)
