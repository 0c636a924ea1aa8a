"""The path of every event: run its handler, render, and save once that is painted."""

from contextlib import suppress
from functools import partial

from snapcheck.app.app import App
from snapcheck.app.forms.form_state import commit_drafts, update_draft
from snapcheck.app.handlers import HandlerResult, Task, resolve_message
from snapcheck.app.mode import GmMode
from snapcheck.app.platform import CodeDownloadError
from snapcheck.app.state import BaseScreen, Route
from snapcheck.components.controls import Message
from snapcheck.controller import startup
from snapcheck.controller.live_sync import LiveSync
from snapcheck.controller.persistence import PersistenceController
from snapcheck.controller.router import NavigationState, Router
from snapcheck.controller.scene_storage import save_scene
from snapcheck.controller.tab_sync import TabSync, Work
from snapcheck.illustration import PRELOADED_PICTURE
from snapcheck.rules.errors import UserError
from snapcheck.screens.page import render_page
from snapcheck.screens.registry import open_screen
from snapcheck.serialization.messages import decode_message


class Dispatcher:
    def __init__(self, app: App) -> None:
        self.app = app
        self._persistence = PersistenceController(app)
        self.tab_sync = TabSync(app, self._persistence)
        self._live_sync, self._router = LiveSync(app), Router(app)
        self._rendered_screen: BaseScreen | None = None
        self._opening_route: Route | None = None
        self._is_save_scheduled = False
        self._is_starting = True
        self._blocking_task_count = 0
        self._queued_taps: list[Message] = []  # made while a blocking task runs
        app.notifications.set_render_listener(self.run_task)

    async def start_app(self, fragment: str, state_text: str, *, is_reload: bool) -> None:
        async def open_address() -> None:
            state = decode_message(state_text, NavigationState)
            await startup.open_first_address(self.app, fragment, state, is_reload=is_reload)
            if self._is_code_missing():
                await self.app.platform.fetch_code()

        await self.await_task(open_address())
        self._is_starting = False

    def run_deferred_startup(self) -> None:
        """Once the page is ready, sync what changed while it loaded, and download the rest."""

        async def sync_storage() -> None:
            await self._persistence.sync_from_storage()
            if isinstance(self.app.mode, GmMode):
                await self.app.store.erase_expired()

        async def prefetch_code() -> None:
            with suppress(CodeDownloadError):  # it is retried, and reported, when it is needed
                await self.app.platform.fetch_code()

        self.tab_sync.announce_start()
        self.run_task(sync_storage)
        self.app.platform.spawn_task(prefetch_code())

    def dispatch_message(self, message: Message, *field_value: object) -> None:
        """Run the handler of a tap or, with its text or file as `field_value`, of a field."""
        if self._blocking_task_count and not field_value:
            self._queued_taps.append(message)
            return
        self.app.clear_transient()
        self._persistence.save_changes()
        self.run_task(
            partial(self._call_handler, message, field_value), blocks_taps=not field_value
        )

    def handle_navigation(self, fragment: str, state_text: str) -> None:
        """Call when Back, or a link opened in this tab, has changed the address."""
        self.app.clear_transient()
        self._persistence.save_changes()
        self._router.invalidate_address()
        state = decode_message(state_text, NavigationState)
        self.run_task(partial(startup.open_address, self.app, fragment, state))

    def handle_tab_message(self, text: str) -> None:
        if work := self.tab_sync.handle_message(text):
            self.run_task(work)

    def handle_heartbeat(self) -> None:
        """Call every few seconds while `tab_sync.needs_heartbeat`."""
        if work := self.tab_sync.handle_heartbeat():
            self.run_task(work)

    def handle_live_event(self, text: str) -> None:
        self.run_task(partial(self._live_sync.handle_event, text))

    def handle_page_visible(self) -> None:
        """A suspended tab has missed the other tabs' messages."""
        self.run_task(self._persistence.sync_from_storage)

    def handle_page_hidden(self) -> None:
        """Save everything, because the page may be killed without another event."""
        if self.app.screen:
            self.run_task(partial(commit_drafts, self.app))
        self._save_and_broadcast()
        self.app.store.write_recovery_log()

    def run_task(self, work: Work | None = None, *, blocks_taps: bool = False) -> None:
        """Run `work` and render. If either fails, roll the state back.

        If `work` is async, the render follows its end, and with `blocks_taps` so do later taps.
        """
        app = self.app
        try:
            task = work() if work else None
            if not task and (route := app.state.route) and route is not self._opening_route:
                self._opening_route = route  # play continues while its code is downloaded
                task, blocks_taps = open_screen(app, route), app.platform.has_all_code
            if not task and self._is_code_missing():
                task, blocks_taps = app.platform.fetch_code(), True
            if task:
                app.platform.spawn_task(self.await_task(task, blocks_taps=blocks_taps))
                if not app.notifications.notice or self._is_code_missing():
                    return
            self._render_page()
        except Exception as error:  # the fight must survive any bug
            self._recover_from(error)
        self._schedule_save()

    async def await_task(self, task: Task, *, blocks_taps: bool = False) -> None:
        self._blocking_task_count += blocks_taps
        try:
            await task
        except Exception as error:
            if isinstance(error, CodeDownloadError) and self._is_starting:
                raise  # the loader offers Retry, with the address unchanged
            self._recover_from(error)
            self._schedule_save()
        else:
            self.run_task()
        finally:
            self._blocking_task_count -= blocks_taps
        while self._queued_taps and not self._blocking_task_count:
            self.dispatch_message(self._queued_taps.pop(0))

    def _call_handler(self, message: Message, field_value: tuple[object, ...]) -> HandlerResult:
        app, (handler, args) = self.app, resolve_message(message)
        if handler.screen_class and not isinstance(app.screen, handler.screen_class):
            return None  # its screen has closed since the tap
        if handler is not update_draft:
            commit_drafts(app)
            app.container.set_savepoint()  # a failed handler does not undo what was typed
        owner = (
            app.screen if handler.screen_class else app.session if handler.takes_session else app
        )
        task = handler.call_function(owner, *field_value, *args)
        return self._await_handler(task) if task else None

    async def _await_handler(self, task: Task) -> None:
        """An async handler reads the store, and may change it."""
        self._persistence.save_changes()
        mode = self.app.mode
        await task
        # The play screen does not wait for the sync, and a change is rendered before it is saved.
        if not self.app.screen or self.app.mode is not mode:
            self.run_task()
        if not self._is_code_missing():
            await self._persistence.sync_from_storage()

    def _is_code_missing(self) -> bool:
        """Return whether rendering needs the code that is downloaded after startup."""
        app = self.app
        return not app.platform.has_all_code and not (
            isinstance(app.mode, GmMode) and app.session.fight.scene.picture == PRELOADED_PICTURE
        )

    def _render_page(self) -> None:
        app = self.app
        if app.screen is not self._rendered_screen:  # it may have drafts from before a reload
            commit_drafts(app)
        app.platform.render_page(render_page(app), keep_preview=isinstance(app.mode, GmMode))
        self._rendered_screen = app.screen
        app.container.set_rollback_target()

    def _recover_from(self, error: Exception) -> None:
        app, container = self.app, self.app.container
        is_at_savepoint = container.roll_back_changes()
        state = app.state._replace(route=None)
        app.notifications.clear_transient()
        if isinstance(error, UserError | CodeDownloadError):
            app.notifications.show_notice(str(error))
        else:  # the screen or the panel may be what fails to render
            app.platform.report_error(error)
            app.notifications.show_notice(
                f"Something went wrong ({type(error).__name__}). The fight is as it was."
            )
            state = state._replace(
                screen=None, is_editing=False, play=state.play._replace(panel=None)
            )
        container.set_value(state)
        try:
            self._render_page()
        except Exception as render_error:
            if not is_at_savepoint:
                raise
            self._recover_from(render_error)  # the committed drafts may be what fails to render

    def _schedule_save(self) -> None:
        if self.app.store.last_error or self._router.is_urgent():  # a reload would lose it
            self._save_and_broadcast()
        elif not self._is_save_scheduled:
            self._is_save_scheduled = True
            self.app.platform.call_after_paint(self._save_and_broadcast)

    def _save_and_broadcast(self) -> None:
        """Send the state to the store, the address bar, other tabs and live viewers."""
        self._is_save_scheduled = False
        save_scene(self.app)
        self._persistence.save_changes()
        self._router.update_address()
        self.tab_sync.announce_scene()
        self._live_sync.update_connection()
        self.app.platform.spawn_task(self._flush_changes())

    async def _flush_changes(self) -> None:
        if await self._persistence.flush_changes():
            await self.await_task(self._persistence.sync_from_storage())
