"""Shared by the page benchmarks: the built site on a gzip server, and a throttled browser."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import CDPSession, Page, sync_playwright

from snapcheck.tooling.builder.output import write_site
from snapcheck.tooling.builder.site import load_site
from snapcheck.tooling.server import SiteHandler
from tests.browsers import PHONE_OPTIONS, find_chromium
from tests.serving import LocalServer

CPU_SLOWDOWN = int(os.environ.get("SNAPCHECK_SLOWDOWN", "4"))
MEGABITS_PER_SECOND = 9
LATENCY_MS = 60
CONDITIONS = f"CPU slowed {CPU_SLOWDOWN}×, {MEGABITS_PER_SECOND} Mbit/s, {LATENCY_MS} ms, gzip"
START_TIMEOUT_MS = 180_000


class GzipOnlyHandler(SiteHandler):
    """Offers only gzip, as GitHub Pages does."""

    encodings = ("gzip",)


def get_run_count(default: int) -> int:
    return int(os.environ.get("SNAPCHECK_RUNS", default))


@contextmanager
def serve_site() -> Iterator[str]:
    """Build and serve the site, and yield its URL."""
    with tempfile.TemporaryDirectory() as directory:
        write_site(load_site(), Path(directory))
        with LocalServer(Path(directory), GzipOnlyHandler) as host:
            yield host.url


@contextmanager
def launch_browser(profile: Path | None = None) -> Iterator[Page]:
    """Launch Chromium with `profile`, or an empty one, and yield a blank phone-sized tab.

    The profile is on disk because a private window caches neither large files nor compiled code.
    """
    with tempfile.TemporaryDirectory() as empty_profile, sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile or empty_profile, executable_path=find_chromium(playwright), **PHONE_OPTIONS
        )
        try:
            browser.pages[0].wait_for_timeout(1500)  # let the browser finish starting
            yield browser.pages[0]
        finally:
            browser.close()


def throttle_page(page: Page) -> CDPSession:
    """Throttle the CPU and network of `page` until it closes."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    session.send("Network.enable")
    speed = MEGABITS_PER_SECOND * 1_000_000 / 8
    session.send(
        "Network.emulateNetworkConditions",
        {
            "offline": False,
            "latency": LATENCY_MS,
            "downloadThroughput": speed,
            "uploadThroughput": speed,
        },
    )
    return session


@contextmanager
def throttle_cpu(page: Page) -> Iterator[None]:
    """Throttle the CPU of `page` inside the `with` block. A throttled tab uses a core when idle."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    yield
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()


def load_page(page: Page, url: str) -> None:
    """Navigate `page` to `url`, and wait until the app handles taps."""
    page.goto(url, wait_until="commit")
    page.wait_for_selector("html[data-ready]", state="attached", timeout=START_TIMEOUT_MS)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        print(label.ljust(widths[0]), *map(str.rjust, cells, widths[1:], strict=True), sep="   ")
