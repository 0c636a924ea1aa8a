"""The Menu screen, which links to the other screens and lists the keyboard shortcuts."""

from typing import override

import htpy as h

from snapcheck.app.handlers import handler
from snapcheck.app.screen import Screen
from snapcheck.app.state import RouteName
from snapcheck.app.storage_errors import STORAGE_FAILURE_MESSAGES
from snapcheck.caching import cache_results
from snapcheck.components.controls import create_button, create_switch, render_html
from snapcheck.components.layout import ScreenContent
from snapcheck.screens.reveal import SAMPLE_REVEAL
from snapcheck.screens.routes import open_route
from snapcheck.storage.settings import (
    REVEAL_DISABLED,
    SHORTCUTS_DISABLED,
    SOUND_ENABLED,
    VIBRATION_ENABLED,
    Setting,
)

_MENU_ITEMS: tuple[tuple[str, str, RouteName], ...] = (
    ("Edit encounter", "Creatures, scene, length and options", "edit"),
    ("Initiative", "Who goes when", "initiative"),
    ("Encounters", "New, saved, import and back up", "encounters"),
    ("Overrule", "Momentum, damage and checks, by hand", "overrule"),
    ("Show players", "The scene, large, with no secrets", "players"),
    ("Forecast", "How long will it last?", "forecast"),
    ("Falling", "A long drop on its own, with the odds", "falling"),
    ("Rules", "All of them, on one page", "rules"),
    ("Log", "Each roll, and what followed", "log"),
)
_FLAGS = {
    flag.key: flag
    for flag in (SHORTCUTS_DISABLED, REVEAL_DISABLED, SOUND_ENABLED, VIBRATION_ENABLED)
}
_SHORTCUT_HELP = (
    "0, 1, 2: an action worth −1, +1, +2 · J: jump · X: attack · E: end round · U: undo · "
    "R: redo · N: next turn · G: the whole group · arrows: step · H: hold on · D: damage · "
    "K: down · T: tag · F: falls · full stop: more · A: add · O: overrule · L: log · S: share · "
    "M: menu · "
    "On the keypad, Enter deals, H heals, T is temporary and / halves · "
    "On a card, type the face (1 then Enter, where 10 and up are faces too); Space marks and Enter "
    "accepts · Esc closes"
)


class MenuScreen(Screen):
    name = "menu"

    @handler
    def toggle_flag(self, key: str) -> None:
        flag = _FLAGS[key]
        self.app.set_setting(flag, not self.app.settings.get_value(flag))
        if flag in (SOUND_ENABLED, VIBRATION_ENABLED):
            self.app.notifications.show_reveal(SAMPLE_REVEAL)

    @override
    def render_content(self) -> ScreenContent:
        failure = self.app.store.last_error
        flags = frozenset(key for key, flag in _FLAGS.items() if self.app.settings.get_value(flag))
        return _render_menu(STORAGE_FAILURE_MESSAGES[failure] if failure else "", flags)


@cache_results(2)
def _render_menu(error: str, flags: frozenset[str]) -> ScreenContent:
    """Render the menu. `flags` has the keys of the flag settings that are set."""

    def create_flag_switch(label: str, flag: Setting[bool], *, is_inverted: bool = False) -> h.Node:
        message = MenuScreen.toggle_flag(flag.key)
        return create_switch(label, message, is_on=(flag.key in flags) != is_inverted)

    buttons = [
        create_button(open_route(name))[h.b[label], " ", h.small[note]]
        for label, note, name in _MENU_ITEMS
    ]
    body = [
        h.button(class_="primary update", data_take_update=True)["Update to the new release"],
        h.nav(class_="menu", aria_label="Screens")[buttons],
        h.div(class_="menu-switches")[
            create_flag_switch("Reveal each roll", REVEAL_DISABLED, is_inverted=True),
            create_flag_switch("Sound", SOUND_ENABLED),
            create_flag_switch("Vibration", VIBRATION_ENABLED),
        ],
        h.p(class_="error" if error else "note")[error or "Every change is saved on this device."],
        h.p(class_="note offline")["Ready offline."],
        h.a(class_="button link-button", href="licenses.txt", target="_blank")["Licences"],
        h.div(class_="shortcut-help")[
            create_flag_switch("Keyboard shortcuts", SHORTCUTS_DISABLED, is_inverted=True),
            h.p(class_="note")[_SHORTCUT_HELP],
        ],
    ]
    return ScreenContent("Snapcheck", render_html(body))
