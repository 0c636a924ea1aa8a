"""The live link between real browsers, through a relay on this machine."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import gm
from tests.relay import Relay
from tests.serving import LocalServer

JOIN_TIMEOUT_MS = 60_000
# Records the messages on a viewer's data channels, so that a test can replay them.
RECORD_MESSAGES_JS = """
    window.messages = [];
    const { set } = Object.getOwnPropertyDescriptor(RTCDataChannel.prototype, "onmessage");
    Object.defineProperty(RTCDataChannel.prototype, "onmessage", {
        set(handle) {
            set.call(this, (event) => {
                window.messages.push({ handle, bytes: new Uint8Array(event.data).slice() });
                handle(event);
            });
        },
    });
"""
RECORD_TITLES_JS = """() => {
    window.titles = [];
    new MutationObserver(() => titles.push(document.querySelector("#bar h1").textContent))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


@pytest.fixture
def relay():
    with Relay() as server:
        yield server


@pytest.fixture
def page(relay, new_page, tmp_path):
    relay.write_site(tmp_path)
    with LocalServer(tmp_path) as server:
        yield new_page(server.url)


def start_live_link(page):
    gm.tap_buttons(page, "Share", "For the players", "Go live")
    link = page.get_by_label("Link", exact=True)
    expect(link).to_have_value(re.compile("-live-"))
    return link.input_value()


def expect_live(viewer, state="on"):
    expect(viewer.locator("html")).to_have_attribute("data-live", state, timeout=JOIN_TIMEOUT_MS)


def test_viewer_follows_across_reloads_and_encounters_until_stop(
    page, relay, new_page, new_profile, wait_until_ready
):
    gm.tap_buttons(page, "Swing sword")
    assert relay.clients == {}
    assert page.evaluate("performance.getEntries().some(e => e.name.endsWith('live.js'))") is False
    link = start_live_link(page)
    viewer = new_page(link, profile=new_profile())
    gm.expect_state(viewer, momentum=2, screen="players")
    expect_live(viewer)
    expect(page.locator("#live-status")).to_have_text("Live: 1 watching.")
    gm.tap_buttons(page, "Close", "Swing sword")
    gm.expect_state(viewer, momentum=3)
    expect(viewer.get_by_role("button")).to_have_accessible_name(re.compile("Sound"))

    page.reload()
    gm.tap_buttons(wait_until_ready(page), "Swing sword")
    expect(viewer.locator("main")).to_have_attribute("data-momentum", "4", timeout=JOIN_TIMEOUT_MS)
    viewer.reload()
    expect_live(wait_until_ready(viewer))
    viewer.evaluate(RECORD_TITLES_JS)
    gm.tap_buttons(page, "Menu", "Encounters", "New encounter", "Airship", "Mine", "Play")
    expect(viewer.locator("#bar h1")).to_have_text("Mine")
    assert set(viewer.evaluate("titles")) <= {"Bridge", "Mine"}

    gm.tap_buttons(page, "Share", "For the players", "Stop", "Close", "Swing sword")
    expect(viewer.locator("#bar")).to_contain_text("The GM has stopped this link")
    expect_live(viewer, "off")
    gm.expect_state(viewer, momentum=1)
    assert not re.search(f"snap3|Gnoll|{link[-32:]}", " ".join(relay.received_messages))

    new_viewer = new_page(start_live_link(page), profile=new_profile())
    expect_live(new_viewer)
    gm.expect_state(new_viewer, momentum=2)
    gm.expect_state(viewer, momentum=1)


def test_viewer_detects_suspended_host_and_reconnects(page, new_page, new_profile):
    viewer = new_page(start_live_link(page), profile=new_profile())
    expect_live(viewer)
    gm.tap_buttons(page, "Close")
    session = page.context.new_cdp_session(page)
    session.send("Debugger.enable")
    session.send("Debugger.pause")
    expect_live(viewer, "off")
    expect(viewer.locator("#bar")).to_contain_text("Not connected")
    session.send("Debugger.disable")
    gm.tap_buttons(page, "Swing sword")
    expect_live(viewer)
    gm.expect_state(viewer, momentum=2)


def test_viewer_ignores_replayed_and_altered_messages(page, new_page, new_profile):
    profile = new_profile()
    profile.add_init_script(RECORD_MESSAGES_JS)
    viewer = new_page(start_live_link(page), profile=profile)
    expect_live(viewer)
    gm.tap_buttons(page, "Close", "Swing sword")
    gm.expect_state(viewer, momentum=2)
    was_altered, momentum_changes = viewer.evaluate("""async () => {
        const seen = new Set();
        const main = document.querySelector("main");
        const recordMomentum = () => seen.add(main.dataset.momentum);
        new MutationObserver(recordMomentum).observe(main, { attributes: true });
        const decode = ({ bytes }) => String.fromCharCode(...bytes);
        const first = messages.find((message) => decode(message).includes("snap3"));
        const altered = decode(first).replace(/ \\d(\\d{12} snap3)/, " 9$1");
        first.handle({ data: first.bytes.buffer });
        first.handle({ data: Uint8Array.from(altered, (c) => c.charCodeAt(0)).buffer });
        await new Promise((resolve) => setTimeout(resolve, 500));
        return [altered !== decode(first), [...seen]];
    }""")
    assert was_altered
    assert momentum_changes == []


@pytest.mark.parametrize("mode", ["down", "unresponsive", "malformed"])
def test_faulty_relay_does_not_block_play(page, relay, new_page, new_profile, error_log, mode):
    error_log.allow_errors("WebSocket connection")
    relay.mode = mode
    viewer = new_page(start_live_link(page), profile=new_profile())
    gm.expect_state(viewer, momentum=1)
    if mode == "malformed":
        expect_live(viewer)
    else:
        expect(viewer.locator("#bar")).to_contain_text("Not connected")
        expect(page.locator("#live-status")).to_contain_text("no relay answers")
    gm.tap_buttons(page, "Close", "Swing sword")
    gm.expect_state(page, momentum=2)
    if mode == "down":  # the viewer connects once the relay recovers
        relay.mode = "healthy"
        expect_live(viewer)
        gm.expect_state(viewer, momentum=2)


def test_copy_picture_writes_png_to_clipboard(page, profile):
    profile.grant_permissions(["clipboard-read", "clipboard-write"])
    gm.tap_buttons(page, "Share", "For the players", "Copy picture")
    gm.expect_notice(page, "Copied.")
    png = page.evaluate("""async () => {
        const [item] = await navigator.clipboard.read();
        return [...await (await item.getType("image/png")).bytes()];
    }""")
    image = Image.open(io.BytesIO(bytes(png))).convert("RGB")
    assert image.size == (1200, 750)
    assert len(image.getcolors(10**6)) > 5000
