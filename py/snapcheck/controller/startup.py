"""Decides what to open for an address: at startup, after Back, or for a link."""

from snapcheck.app.app import App
from snapcheck.app.forms.form_state import commit_drafts
from snapcheck.app.loading import (
    get_pending_metadata,
    import_snapshot,
    resume_encounter,
    resume_latest,
)
from snapcheck.app.mode import GmMode, LiveViewerMode
from snapcheck.app.storage_errors import EVICTION_WARNINGS
from snapcheck.controller.router import PLAYERS_FRAGMENT, STOPPED_SUFFIX, NavigationState
from snapcheck.controller.scene_storage import restore_scene
from snapcheck.controller.second_window import follow_tab
from snapcheck.rules.errors import UserError
from snapcheck.serialization.links import decode_link
from snapcheck.storage.settings import EVICTION_WARNING_SHOWN, SHOWN_SCENE
from snapcheck.storage.version_vectors import includes_version


async def open_first_address(
    app: App, fragment: str, state: NavigationState | None, *, is_reload: bool
) -> None:
    await app.store.open_storage()
    if state and is_reload:  # a duplicated tab has the same state, and needs an id of its own
        app.restore_tab_id(state.tab_id)
    restore_scene(app, SHOWN_SCENE.decode(state.shown_scene) if state else None)
    await open_address(app, fragment, state)
    notifications, location = app.notifications, app.platform.install_location
    can_warn = app.open_encounter_id and not (notifications.warning or notifications.notice)
    if location and can_warn and not app.settings.get_value(EVICTION_WARNING_SHOWN):
        notifications.show_warning(EVICTION_WARNINGS[location])
        app.set_setting(EVICTION_WARNING_SHOWN, True)


async def open_address(app: App, fragment: str, state: NavigationState | None) -> None:
    """`state` is None for a link, and set after a reload or Back."""
    is_playing = app.open_encounter_id is not None
    if is_playing and state and app.is_showing_players:  # a stray Back must not expose secrets
        return
    if is_playing:
        commit_drafts(app)
    app.show_screen(None)
    if is_playing and state:  # Back closes a screen, and never changes the fight
        return
    prefix, _, leader_id = fragment.partition("-")
    try:
        if state:
            await _restore_encounter(app, state, fragment)
        elif prefix == PLAYERS_FRAGMENT:
            follow_tab(app, leader_id if leader_id.isalnum() else "")
        elif fragment:
            await app.platform.fetch_code()
            from snapcheck.screens.library.link import open_link

            await open_link(app, f"#{fragment}")
            if isinstance(app.mode, LiveViewerMode) and fragment.endswith(STOPPED_SUFFIX):
                app.update_mode(app.mode._replace(state="stopped"))
    except UserError as error:
        app.notifications.show_notice(f"That link will not open. {error}")
    is_open = app.state.has_started and (fragment or is_playing)
    if not is_open or (state and not isinstance(app.mode, GmMode)):
        await resume_latest(app)
    if state and prefix == PLAYERS_FRAGMENT:  # even if its encounter is gone: players are looking
        await app.platform.fetch_code()
        from snapcheck.screens.sharing.players import PlayersScreen

        app.show_screen(PlayersScreen(app))


async def _restore_encounter(app: App, state: NavigationState, fragment: str) -> None:
    """Reopen this tab's encounter. Changes that storage has lost come from the address."""
    saved = app.session.encounter.saved if await resume_encounter(app, state.encounter_id) else None
    if saved and (not state.link or includes_version(saved.metadata.version, state.version)):
        return
    if not state.link and (fragment == PLAYERS_FRAGMENT or not app.store.last_error):
        return  # it was deleted or is unreadable
    snapshot = decode_link(state.link or fragment)
    if saved and includes_version(state.version, saved.metadata.version):
        history = saved.history.append_entry(snapshot.state, get_pending_metadata(snapshot))
        app.open_encounter(app.session.encounter._replace(name=snapshot.title, history=history))
    else:
        app.open_encounter(import_snapshot(snapshot))
