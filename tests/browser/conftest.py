"""Fixtures for Chromium with phone emulation, on the built site.

Any console error, page error or request to another origin fails the test.
"""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browsers import LAN_HOSTNAME, PHONE_OPTIONS, find_chromium
from tests.relay import PEER_FLAGS

START_TIMEOUT_MS = 90_000

expect.set_options(timeout=15_000)


class ErrorLog:
    """Collects errors from every page of a test."""

    def __init__(self):
        self.messages = []
        self.allowed_patterns = []

    def allow_errors(self, *patterns):
        """Allow the messages that match any of the regular expressions in `patterns`."""
        self.allowed_patterns += patterns

    def monitor_profile(self, profile):
        profile.on("console", self._handle_console)
        profile.on("weberror", lambda event: self.messages.append(f"page error: {event.error}"))
        profile.on("request", self._handle_request)

    def get_unexpected(self):
        return [m for m in self.messages if not any(re.search(p, m) for p in self.allowed_patterns)]

    def _handle_console(self, message):
        if message.type == "error":
            self.messages.append(f"console error: {message.text} ({message.location['url']})")

    def _handle_request(self, request):
        url = urlsplit(request.url)
        if url.scheme in {"blob", "data"}:
            return
        is_cross_origin = url.hostname not in {"localhost", LAN_HOSTNAME}
        if not (is_cross_origin or request.service_worker or request.is_navigation_request()):
            is_cross_origin = url.netloc != urlsplit(request.frame.url).netloc
        if is_cross_origin:
            self.messages.append(f"request to another origin: {request.url}")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as instance:
        yield instance


@pytest.fixture(scope="session")
def chromium(playwright):
    return find_chromium(playwright)


@pytest.fixture(scope="session")
def browser(playwright, chromium):
    rules = f"--host-resolver-rules=MAP {LAN_HOSTNAME} 127.0.0.1"
    return playwright.chromium.launch(executable_path=chromium, args=[rules, *PEER_FLAGS])


@pytest.fixture
def error_log():
    log = ErrorLog()
    yield log
    assert log.get_unexpected() == []


@pytest.fixture
def new_profile(browser, error_log):
    """A factory of browser contexts with separate storage. `options` go to `new_context`."""
    profiles = []

    def create_profile(**options):
        profiles.append(browser.new_context(**PHONE_OPTIONS | options))
        error_log.monitor_profile(profiles[-1])
        return profiles[-1]

    yield create_profile
    for profile in profiles:
        profile.close()


@pytest.fixture
def profile(new_profile):
    return new_profile()


@pytest.fixture
def waits_for_all_code():
    """Whether `wait_until_ready` awaits the deferred packs, so that screens open at once."""
    return True


@pytest.fixture
def wait_until_ready(waits_for_all_code):
    """A function that waits for `data-ready` on a page, and fails at once if startup fails."""

    def wait_for_page(page):
        outcome = "html[data-ready], #boot-progress[hidden]"
        page.wait_for_selector(outcome, state="attached", timeout=START_TIMEOUT_MS)
        assert page.locator("html[data-ready]").count(), page.inner_text("#boot")
        if waits_for_all_code:
            page.evaluate("globalThis.snapcheckFetchCode?.()")
        return page

    return wait_for_page


@pytest.fixture
def new_page(profile, site_url, wait_until_ready):
    """A factory of tabs, which opens `url` in `profile`."""

    def open_tab(url=site_url, *, profile=profile, waits=True):
        page = profile.new_page()
        page.goto(url, wait_until="domcontentloaded")
        return wait_until_ready(page) if waits else page

    return open_tab


@pytest.fixture
def page(new_page):
    """A first visit, ready for taps."""
    return new_page()
