"""A viewer connects when possible, and both peers report the cause when it cannot."""

import pytest
from playwright.sync_api import expect

from snapcheck.tooling.server import SiteHandler
from tests.browser import gm
from tests.browser.test_live import JOIN_TIMEOUT_MS, expect_live, start_live_link
from tests.browsers import PHONE_OPTIONS
from tests.relay import PEER_FLAGS, Relay
from tests.serving import LocalServer

SHIFT_CLOCK_JS = "{{ const now = Date.now; Date.now = () => now() + {seconds} * 1000; }}"
# With no TURN server, such a connection has no route, as between two strict networks.
REQUIRE_TURN_JS = """
    window.RTCPeerConnection = class extends RTCPeerConnection {
        constructor(config) { super({ ...config, iceTransportPolicy: "relay" }); }
    };
"""


class DatelessHandler(SiteHandler):
    def send_header(self, keyword, value):
        if keyword != "Date":
            super().send_header(keyword, value)


@pytest.fixture(autouse=True)  # so that it starts first, and outlives the pages
def relay():
    with Relay() as server:
        yield server


@pytest.fixture
def handler():
    return SiteHandler


@pytest.fixture
def site_url(relay, handler, tmp_path):
    relay.write_site(tmp_path)
    with LocalServer(tmp_path, handler) as server:
        yield server.url


@pytest.fixture
def open_viewer(new_page, new_profile):
    def open_page(link, init_script=""):
        profile = new_profile(reduced_motion="reduce")
        profile.add_init_script(init_script)
        return new_page(link, profile=profile)

    return open_page


def expect_status(page, text):
    expect(page.locator("#live-status")).to_contain_text(text, timeout=JOIN_TIMEOUT_MS)


@pytest.mark.parametrize(
    ("seconds", "handler"),
    [
        (15, DatelessHandler),
        (100, DatelessHandler),
        (-90, DatelessHandler),
        (-5 * 3600, SiteHandler),
    ],
)
def test_viewer_with_clock_skew_joins(page, relay, open_viewer, seconds):
    expect_live(open_viewer(start_live_link(page), SHIFT_CLOCK_JS.format(seconds=seconds)))
    # With `since`, a fast clock still joins, but only once the relay's time has passed it.
    assert '"since"' not in " ".join(relay.received_messages)


def test_host_with_slow_clock_accepts_viewer(profile, new_page, open_viewer):
    profile.add_init_script(SHIFT_CLOCK_JS.format(seconds=-90))
    expect_live(open_viewer(start_live_link(new_page())))


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("event_refusal", "blocked: not on the allowlist"),
        ("event_refusal", "rate-limited: slow down"),
        ("event_refusal", "invalid: kind not allowed"),
        ("subscription_refusal", "auth-required: members only"),
    ],
)
def test_refusing_relay_is_not_reported_as_live(page, relay, setting, reason):
    setattr(relay, setting, reason)
    start_live_link(page)
    expect_status(page, "Not live: the relays refuse this link")
    expect(page.locator("#sheet .visibility")).to_have_text("Not live")


def test_relay_is_reused_after_transient_refusal(page, relay):
    relay.event_refusal = "error: database is locked"
    start_live_link(page)
    expect_status(page, "the relays refuse")
    relay.event_refusal = ""
    expect_status(page, "Live: nobody watching")


@pytest.mark.parametrize("sends_ok", [True, False])
def test_idle_relay_that_ignores_limit_zero_stays_live(page, relay, sends_ok):
    relay.sends_ok = sends_ok
    page.clock.install()
    start_live_link(page)
    expect_status(page, "Live: nobody watching")
    (connection,) = relay.clients
    for _ in range(60):  # a minute, which is past two probes and their timeouts
        page.clock.run_for(1000)
        connection.ping().wait()
    assert any('"probe"' in message for message in relay.received_messages)
    assert list(relay.clients) == [connection]
    expect_status(page, "Live: nobody watching")


def test_unresponsive_relay_is_detected(page, relay):
    page.clock.install()
    start_live_link(page)
    expect_status(page, "Live: nobody watching")
    relay.mode = "unresponsive"
    page.clock.run_for(60_000)
    expect_status(page, "Not live: no relay answers")


def test_both_peers_report_failed_connection(page, open_viewer):
    viewer = open_viewer(start_live_link(page), REQUIRE_TURN_JS)
    expect(viewer.locator("#bar")).to_contain_text(
        "cannot reach each other", timeout=JOIN_TIMEOUT_MS
    )
    expect_status(page, "1 device found this link and cannot connect")


def test_viewer_joining_during_preparation_gets_last_shown_scene(
    page, open_viewer, wait_until_ready
):
    link = start_live_link(page)
    gm.tap_buttons(page, "Close", "Swing sword", "Menu", "Encounters", "New encounter", "Mine")
    page.reload()
    expect(wait_until_ready(page).locator("#bar .visibility")).to_contain_text("Not shown")
    viewer = open_viewer(link)
    expect_live(viewer)
    gm.expect_state(viewer, momentum=2)
    expect(viewer.locator("#bar h1")).to_have_text("Bridge")

    gm.tap_buttons(page, "Share", "For the players", "Stop")
    expect(viewer.locator("#bar")).to_contain_text("The GM has stopped this link")
    viewer.reload()
    expect(wait_until_ready(viewer).locator("#bar")).to_contain_text("The GM has stopped this link")


def test_viewer_joins_after_cancelled_navigation(page, open_viewer):
    link = start_live_link(page)
    expect_status(page, "Live")
    page.evaluate("dispatchEvent(new Event('beforeunload'))")
    expect_live(open_viewer(link))


@pytest.mark.parametrize("is_cached", [True, False], ids=["back-forward cache", "loaded again"])
def test_viewer_joins_after_host_navigates_back(
    playwright, chromium, site_url, wait_until_ready, open_viewer, is_cached
):
    ignored_args = ["--disable-back-forward-cache"] if is_cached else []
    with playwright.chromium.launch(
        executable_path=chromium, args=PEER_FLAGS, ignore_default_args=ignored_args
    ) as browser:
        page = browser.new_page(**PHONE_OPTIONS)
        page.goto(site_url)
        link = start_live_link(wait_until_ready(page))
        expect_status(page, "Live")
        page.wait_for_selector("[data-offline=ready]", state="attached")
        page.evaluate("window.isOriginal = true")
        page.goto(f"{site_url}licenses.txt")
        page.go_back(wait_until="commit")
        page.wait_for_function(
            "() => 'ready' in document.documentElement.dataset", timeout=JOIN_TIMEOUT_MS
        )
        assert page.evaluate("'isOriginal' in window") == is_cached
        expect_live(open_viewer(link))
