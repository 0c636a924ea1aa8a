"""Runs one tab of the whole app on CPython, and operates its controls by their labels."""

import os
import re
from functools import partial
from html.parser import HTMLParser
from random import Random
from typing import NamedTuple

from snapcheck.app.app import App
from snapcheck.components.controls import Message
from snapcheck.controller.dispatcher import Dispatcher
from snapcheck.storage.encounters import EncounterStore
from tests.app.fakes import FakeBrowser, MemoryStorage


class Control(NamedTuple):
    tag: str
    attrs: dict
    words: list
    options: list

    @property
    def name(self):
        return self.attrs.get("aria-label") or " ".join("".join(self.words).split())

    @property
    def message(self):
        action = self.attrs.get("data-action") or self.attrs["data-input"]
        return Message(action, self.attrs.get("data-arg") or "")

    @property
    def is_field(self):
        return "data-input" in self.attrs


class MarkupParser(HTMLParser):
    """Collects the controls, tag names and text in `markup`. A field is named by its label."""

    def __init__(self, markup):
        super().__init__()
        self.controls, self.tags, self.text = [], set(), ""
        self._words, self._label = None, []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.add(tag)
        if tag == "label":
            self._words = self._label = []
        elif tag == "option":
            self.controls[-1].options.append(attrs["value"])
        elif "data-action" in attrs or "data-input" in attrs:
            if tag == "button":
                self._words = []
            self.controls.append(
                Control(tag, attrs, self._words if tag == "button" else self._label, [])
            )

    def handle_endtag(self, tag):
        if tag in ("button", "label"):
            self._words = None

    def handle_data(self, data):
        self.text += data
        if self._words is not None:
            self._words.append(data)


class FakeFile(NamedTuple):
    content: bytes

    @property
    def size(self):
        return len(self.content)

    async def read_bytes(self, offset, byte_count):
        return self.content[offset : offset + byte_count]


class FakeLiveConnection:
    """A LiveConnection that records each call as its method's name and arguments."""

    is_offered = is_possible = True

    def __init__(self):
        self.calls = []

    @property
    def payloads(self):
        return [call[1] for call in self.calls if call[0] == "send_payload"]

    async def create_room(self):
        return os.urandom(16).hex(), "key"

    def host_room(self, room, key):
        self.calls.append(("host_room", room, key))

    def watch_room(self, room):
        self.calls.append(("watch_room", room))

    def send_payload(self, payload):
        self.calls.append(("send_payload", payload))

    def close_connection(self, final_payload):
        self.calls.append(("close_connection", final_payload))


class AppDriver:
    """One tab of a FakeBrowser. It is also the app's Platform."""

    base_url = "https://example.com/"
    has_share_sheet = is_iphone_app = False
    install_location = None

    def __init__(self, browser=None, fragment="", *, before=None, seed=1):
        """Open `fragment` in a new tab or, if `before` is given, reload that tab."""
        self.browser = browser or FakeBrowser()
        self.browser.tabs.append(self)
        self.session = before.session if before else MemoryStorage()
        self.session.quota = 0 if self.browser.database.is_blocked else self.session.quota
        self.fragment, self.navigation_state = (
            (before.fragment, before.navigation_state) if before else (fragment, "")
        )
        self.live_connection = FakeLiveConnection()
        self.files, self.copied = [], ""
        self.errors, self.expects_errors = [], False
        self.is_asleep = False  # a suspended tab receives no messages from other tabs
        store = EncounterStore(self.browser.database, self.browser.local, self.session)
        self.app = App(self, store, Random(seed))
        self.dispatcher = Dispatcher(self.app)
        self.spawn_task(
            self.dispatcher.start_app(self.fragment, self.navigation_state, is_reload=bool(before))
        )
        self.browser.run_until_idle()
        self.dispatcher.run_deferred_startup()
        self.browser.run_until_idle()

    # Actions

    def parse_controls(self):
        """Parse the regions that no screen or card covers."""
        regions = self.page.regions
        is_covered = "hidden" not in regions["sheet"][:40]
        hidden = ("roster", "selection") if self.page.attributes.get("data-dock") == "card" else ()
        names = (
            ("sheet", "notice") if is_covered else [name for name in regions if name not in hidden]
        )
        return MarkupParser("".join(regions[name] for name in names))

    def find_control(self, name, *, is_field=False):
        """Return the control called `name`, or else the first whose name starts with it."""
        matches = [
            c
            for c in self.parse_controls().controls
            if c.is_field == is_field and c.name.startswith(name)
        ]
        assert matches, f"No {name!r} among {[c.name for c in self.parse_controls().controls]}"
        return next((c for c in matches if c.name == name), matches[0])

    def list_buttons(self):
        return [c.name for c in self.parse_controls().controls if not c.is_field]

    def tap_buttons(self, *names, settle=True):
        """Tap each of `names`, under More if it is not in view.

        Unless `settle`, leave the tasks that follow the paint pending.
        """
        for name in names:
            buttons = self.list_buttons()
            if "More" in buttons and not any(button.startswith(name) for button in buttons):
                self.send_message(self.find_control("More").message)
            control = self.find_control(name)
            assert "aria-disabled" not in control.attrs, control.attrs["title"]
            self.send_message(control.message, settle=settle)
        return self

    def send_message(self, message, *field_value, settle=True):
        self.dispatcher.dispatch_message(message, *field_value)
        if settle:
            self.browser.run_until_idle()

    def fill_field(self, label, text):
        self.send_message(self.find_control(label, is_field=True).message, text)
        return self

    def tap_faces(self, *faces):
        for face in faces:
            (control,) = [
                c for c in self.parse_controls().controls if c.attrs.get("data-face") == str(face)
            ]
            self.send_message(control.message)
        return self

    def accept_card(self, times=1):
        for _ in range(times):
            (control,) = [c for c in self.parse_controls().controls if "data-accept" in c.attrs]
            self.send_message(control.message)
        return self

    def mark_failed(self, *names):
        return self.tap_buttons(*(f"Fails: {name}" for name in names))

    def swing_sword(self, times=1):
        return self.tap_buttons(*["Swing sword"] * times)

    def cut_support(self, support):
        return self.tap_buttons("Menu", "Overrule", f"Cut {support}")

    def open_encounters(self):
        return self.tap_buttons("Menu", "Encounters")

    def paste_creatures(self, text):
        return (
            self.tap_buttons("Menu", "Edit encounter")
            .fill_field("Paste creatures", text)
            .tap_buttons("Add these", "Play")
        )

    def copy_link(self, *audience):
        return self.tap_buttons("Share", *audience, "Copy", "Close").copied.partition("#")[2]

    def import_file(self, content):
        return self.open_encounters().fill_field("Import a file", FakeFile(content))

    def execute_commands(self, *commands):
        """Run each of `commands` through the dispatcher, as a handler would."""
        for command in commands:
            self.dispatcher.run_task(partial(self.app.session.execute_command, command))
            self.browser.run_until_idle()
        return self

    def navigate_to(self, fragment, state_text=""):
        self.dispatcher.handle_navigation(fragment, state_text)
        self.browser.run_until_idle()
        return self

    def kill_tab(self):
        """End the tab with no unload event, as iOS does."""
        self.browser.tabs.remove(self)

    def close_tab(self):
        self.dispatcher.handle_page_hidden()
        self.dispatcher.tab_sync.announce_close()
        self.kill_tab()

    def reload_tab(self):
        self.close_tab()
        return AppDriver(self.browser, before=self)

    # Queries

    @property
    def fight(self):
        return self.app.session.fight

    @property
    def screen(self):
        return self.page.attributes["data-screen"]

    def get_text(self, region):
        return MarkupParser(self.page.regions[region]).text

    def get_field_value(self, label):
        return self.find_control(label, is_field=True).attrs["value"]

    def get_saved_names(self):
        if self.screen != "encounters":
            self.open_encounters()
        return re.findall(r"Open </span><b>(.*?)</b>", self.page.regions["sheet"])

    def get_log(self):
        """Return the log's lines, oldest first."""
        return [
            line.text
            for entry in reversed(list(self.app.session.history.iterate_log()))
            for line in entry.lines
        ]

    def get_positions(self):
        return {c.name: c.position for c in self.fight.creatures}

    # The Platform protocol

    has_all_code = True

    async def fetch_code(self):
        pass

    def render_page(self, page, *, keep_preview):
        self.page = page

    def call_after_paint(self, callback):
        self.browser.pending_tasks.append((self, callback))

    def spawn_task(self, coroutine):
        try:
            coroutine.send(None)
        except StopIteration:
            return
        self.call_after_paint(lambda: self.spawn_task(coroutine))

    def set_address(self, fragment, state_text, *, has_screen, at_once):
        self.fragment, self.navigation_state = fragment, state_text

    def broadcast_message(self, message):
        self.browser.messages.append(message)
        for tab in self.browser.tabs:
            if tab is not self and not tab.is_asleep:
                tab.call_after_paint(lambda tab=tab: tab.dispatcher.handle_tab_message(message))

    async def copy_text(self, text, field_id):
        self.copied = text
        return True

    async def copy_picture(self, layers):
        self.copied = layers
        return True

    async def spool_file(self, chunks):
        return FakeFile(b"".join([chunk async for chunk in chunks]))

    async def deliver_file(self, name, parts):
        self.files.append((name, b"".join(getattr(part, "content", part) for part in parts)))
        return "done"

    def request_persistent_storage(self):
        pass

    def print_page(self):
        self.has_printed = True

    def report_error(self, error):
        if not self.expects_errors:
            raise error
        self.errors.append(error)
