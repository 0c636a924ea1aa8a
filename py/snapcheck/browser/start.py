"""Starts the app, and forwards DOM events to the Dispatcher through delegated listeners."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from snapcheck.app.app import App
from snapcheck.app.forms import form_state
from snapcheck.app.mode import GmMode
from snapcheck.browser.files import BlobFile
from snapcheck.browser.heartbeat import Heartbeat
from snapcheck.browser.keyboard import Keyboard
from snapcheck.browser.platform import BrowserPlatform
from snapcheck.browser.reload_detection import is_same_tab, record_leave, record_return
from snapcheck.browser.storage import DomStorage, IndexedDatabase
from snapcheck.browser.user_agent import IS_FIREFOX
from snapcheck.browser.wake_lock import WakeLock
from snapcheck.components.controls import Message
from snapcheck.controller.dispatcher import Dispatcher
from snapcheck.screens.page import show_notice
from snapcheck.screens.play.creature_controls import move_token
from snapcheck.storage.encounters import EncounterStore


async def start_app() -> None:
    platform = BrowserPlatform()
    store = EncounterStore(
        IndexedDatabase(), DomStorage("localStorage"), DomStorage("sessionStorage")
    )
    dispatcher = Dispatcher(App(platform, store, Random()))
    listeners = DomEventListeners(dispatcher, platform)
    _add_listener(platform.channel, "message", listeners.handle_tab_message)
    await dispatcher.start_app(*_read_address(), is_reload=await is_same_tab())
    for target, event_type, listener in (
        (document, "click", listeners.handle_click),
        (document, "snapcheck:position", listeners.handle_position),
        (document, "snapcheck:live", lambda event: dispatcher.handle_live_event(event.detail)),
        (document, "input", listeners.handle_input),
        (document, "change", listeners.handle_change),
        (document, "keydown", Keyboard(dispatcher).handle_keydown),
        (document, "visibilitychange", listeners.handle_visibility_change),
        (window, "pagehide", listeners.handle_pagehide),
        (window, "pageshow", listeners.handle_pageshow),
        (window, "popstate", listeners.handle_popstate),
    ):
        _add_listener(target, event_type, listener)
    listeners.wake_lock.request_lock()
    document.documentElement.setAttribute("data-ready", "")
    dispatcher.run_deferred_startup()
    listeners.heartbeat.schedule_timeout()


class DomEventListeners:
    def __init__(self, dispatcher: Dispatcher, platform: BrowserPlatform) -> None:
        self.dispatcher, self.platform = dispatcher, platform
        self.wake_lock = WakeLock()
        self.heartbeat = Heartbeat(dispatcher)
        self.should_request_storage = not IS_FIREFOX  # Firefox would prompt the GM

    def handle_popstate(self, _: object) -> None:
        self.platform.is_on_screen_entry = False
        self.dispatcher.handle_navigation(*_read_address())
        self.heartbeat.schedule_timeout()

    def handle_tab_message(self, event: Any) -> None:
        self.dispatcher.handle_tab_message(event.data)
        self.heartbeat.schedule_timeout()

    def handle_pageshow(self, event: Any) -> None:
        if event.persisted:  # restored from the back-forward cache, after `pagehide`
            record_return()
            self.dispatcher.tab_sync.announce_start()

    def handle_click(self, event: Any) -> None:
        self.wake_lock.handle_tap()  # on any click, since the players' view has no buttons
        control = event.target.closest("[data-action]")
        if not control:
            return
        is_disabled = control.getAttribute("aria-disabled") == "true"
        if is_disabled:
            event.preventDefault()  # a switch would otherwise toggle
        self.dispatcher.dispatch_message(
            show_notice(control.title) if is_disabled else _read_message(control, "data-action")
        )
        if self.should_request_storage:  # more likely to be granted after a user gesture
            self.should_request_storage = False
            self.platform.request_persistent_storage()

    def handle_position(self, event: Any) -> None:
        if isinstance(self.dispatcher.app.mode, GmMode):
            self.dispatcher.dispatch_message(move_token(*json.loads(event.detail)))

    def handle_input(self, event: Any) -> None:
        field = event.target
        if field.hasAttribute("data-input") and field.type != "file":
            value = field.value if field.type != "checkbox" or field.checked else ""
            self.dispatcher.dispatch_message(_read_message(field, "data-input"), value)

    def handle_change(self, event: Any) -> None:
        field = event.target
        if field.type == "file":
            if field.files.length:
                self.dispatcher.dispatch_message(
                    _read_message(field, "data-input"), BlobFile(field.files.item(0))
                )
                field.value = ""  # so that the same file can be picked again
        elif _is_draft_field(field) and not _is_button_pressed(field):
            self.dispatcher.dispatch_message(form_state.handle_field_change())

    def handle_visibility_change(self, _: object) -> None:
        if document.hidden:
            self.dispatcher.handle_page_hidden()
        else:
            self.wake_lock.handle_page_visible()
            self.dispatcher.handle_page_visible()

    def handle_pagehide(self, _: object) -> None:
        self.dispatcher.handle_page_hidden()
        self.dispatcher.tab_sync.announce_close()
        record_leave()


def _read_address() -> tuple[str, str]:
    state = window.history.state
    return window.location.hash[1:], state if isinstance(state, str) else ""


def _read_message(control: Any, attribute: str) -> Message:
    return Message(control.getAttribute(attribute), control.getAttribute("data-arg") or "")


def _is_draft_field(field: Any) -> bool:
    return bool(field.getAttribute("data-input") == form_state.update_draft.name)


def _is_button_pressed(field: Any) -> bool:
    """Return whether `field` lost focus to a button that is still down, which a render may move."""
    button = document.querySelector("button[data-action]:active")
    return bool(button) and not field.matches("select, [type=checkbox]")


def _add_listener(target: Any, event_type: str, listener: Callable[[Any], None]) -> None:
    """Register `listener`. PyScript's `when` does the same, but imports all of `pyscript.web`."""
    target.addEventListener(event_type, create_proxy(listener))
