"""Keyboard shortcuts. A key clicks the button that lists it in `aria-keyshortcuts`, or acts for
one that is under More.
"""

from typing import Any

from pyscript import document, window

from snapcheck.controller.dispatcher import Dispatcher
from snapcheck.screens.page import show_notice
from snapcheck.screens.play.dock import find_shortcut
from snapcheck.screens.routes import close_topmost
from snapcheck.storage.settings import SHORTCUTS_DISABLED

_TEXT_FIELDS = "input:not([type=checkbox], [type=file]), textarea, select"
_HIDDEN_CONTROLS = 'main[data-dock="card"] #selection *'


class Keyboard:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._pending_face: Any = None  # the die face whose number may get a second digit

    def handle_keydown(self, event: Any) -> None:
        app = self._dispatcher.app
        key, target = getattr(event, "key", ""), event.target  # autofill sends no key
        is_typing = target.matches(_TEXT_FIELDS)
        has_shortcuts = not (app.screen or app.settings.get_value(SHORTCUTS_DISABLED))
        if key == "Escape":
            self._dispatcher.dispatch_message(close_topmost())
        elif key == "Enter" and (is_typing or target.matches("[aria-pressed]")):
            if form := target.closest("[data-enter]"):
                _click_button(event, form.querySelector("[data-default]"))
        elif has_shortcuts and not (is_typing or event.altKey or event.repeat):
            self._handle_shortcut(event, key)

    def _handle_shortcut(self, event: Any, key: str) -> None:
        if event.ctrlKey or event.metaKey:
            key = {"z": "r" if event.shiftKey else "u", "y": "r"}.get(key.lower(), "")
        elif key == "Enter" and event.target.matches("button, a"):
            return  # the browser clicks the focused element
        elif key.isdecimal() and _find_face("1"):
            self._handle_digit(event, key)
            return
        key = key.lower() if len(key) == 1 else key
        selector = f'[aria-keyshortcuts~="{window.CSS.escape(key)}"]:not({_HIDDEN_CONTROLS})'
        if button := key and document.querySelector(selector):
            _click_button(event, button)
        elif document.querySelector('main[data-dock="actions"][data-screen="play"]'):
            session = self._dispatcher.app.session
            if control := find_shortcut(session.fight, session.play, key):
                event.preventDefault()
                message = show_notice(control.error) if control.error else control.message
                self._dispatcher.dispatch_message(message)

    def _handle_digit(self, event: Any, digit: str) -> None:
        """Click the die face typed so far, or only focus it if it is a prefix of another face."""
        has_prefix = self._pending_face and self._pending_face == document.activeElement
        number = (self._pending_face.dataset.face if has_prefix else "") + digit
        if number == "0" and not _find_face("11"):  # a d10 prints 10 as 0
            number = "10"
        face, self._pending_face = _find_face(number), None
        if face and _find_face(f"{number}0"):
            self._pending_face = face
            face.focus(focusVisible=True)
        else:
            _click_button(event, face)


def _find_face(number: str) -> Any:
    return document.querySelector(f'[data-face="{number}"]')


def _click_button(event: Any, button: Any) -> None:
    if button:
        event.preventDefault()
        button.click()
