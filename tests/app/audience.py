"""Helpers for tests of what the players see: the live link, the second window and the badge."""

import re

from snapcheck.app.live_connection import PayloadReceived
from snapcheck.controller.tab_messages import (
    MAX_MISSED_HEARTBEATS,
    SceneReported,
    decode_tab_message,
)
from snapcheck.serialization.links import decode_link
from snapcheck.serialization.messages import encode_message
from tests.app.driver import AppDriver


def go_live(gm=None):
    return (gm or AppDriver()).tap_buttons("Share", "For the players", "Go live", "Close")


def get_sent_links(gm):
    """Return the payloads that `gm` has sent over its live connection, oldest first."""
    return list(gm.live_connection.payloads)


def get_broadcast_links(browser):
    """Return the players' links that the GM's tabs have sent to other tabs, oldest first."""
    messages = map(decode_tab_message, browser.messages)
    return [each.link for each in messages if isinstance(each, SceneReported) and each.link]


def get_creature_names(*links):
    assert links, "No links were given, so a check that a name is absent could not fail."
    return {c.name for link in links for c in decode_link(link).state.fight.creatures}


def send_live_event(driver, event):
    driver.dispatcher.handle_live_event(encode_message(event))


def receive_payload(viewer, payload):
    send_live_event(viewer, PayloadReceived(payload))


def open_second_window(gm):
    title_bar = gm.tap_buttons("Menu", "Show players").page.regions["bar"]
    gm.tap_buttons("Close")
    return AppDriver(gm.browser, re.search(r'href="#(.*?)"', title_bar)[1])


def run_heartbeats(*tabs):
    """Run enough heartbeats in `tabs` for a peer that does not answer to time out."""
    for _ in range(MAX_MISSED_HEARTBEATS + 1):
        for tab in tabs:
            tab.dispatcher.handle_heartbeat()
            tab.browser.run_until_idle()


def get_badge(gm):
    """Return the status on the topmost screen's visibility badge, or None if it has none."""
    markup = gm.page.regions["bar" if gm.screen == "play" else "sheet"]
    match = re.search(r'class="visibility"[^>]*><b>(.*?)</b>', markup)
    return match and match[1]


def add_creature(gm, name):
    """Add a creature called `name` in Edit encounter, and leave that screen open."""
    gm.tap_buttons("Menu", "Edit encounter").fill_field("Paste creatures", name)
    return gm.tap_buttons("Add these")
