"""Measures latency from the GM's tap to each viewer's paint, and the viewers' cost to the GM."""

import tempfile
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import Page, sync_playwright

from bench.fights import STILL, SWORD, build_fight_url, touch_control
from bench.harness import CPU_SLOWDOWN, get_run_count, load_page, print_table, throttle_cpu
from bench.taps import compute_p95, measure_tap, observe_events
from tests.browsers import PHONE_OPTIONS, find_chromium
from tests.relay import PEER_FLAGS, Relay
from tests.serving import LocalServer

VIEWER_COUNT = 8
TAPS_PER_BATCH = 10
_RECORD_TAPS_JS = """() => addEventListener("click", (event) => {
    window.tappedAt = performance.timeOrigin + event.timeStamp;
}, true)"""
_RECORD_PAINTS_JS = """() => new MutationObserver(() => {
    const recordPaint = () => (window.paintedAt = performance.timeOrigin + performance.now());
    requestAnimationFrame(() => setTimeout(recordPaint));
}).observe(document.querySelector("main"), { attributeFilter: ["data-momentum"] })"""


def _measure_batch(gm: Page, viewers: list[Page]) -> tuple[list[float], list[float]]:
    """Return the latencies of the GM's taps and the delays to `viewers`, in ms."""
    taps, delays = [], []
    with throttle_cpu(gm):
        for number in range(TAPS_PER_BATCH):
            taps.append(measure_tap(gm, STILL if number % 2 else SWORD))
            tap_time = gm.evaluate("tappedAt")
            for viewer in viewers:
                viewer.wait_for_function("(at) => window.paintedAt > at", arg=tap_time)
                delays.append(viewer.evaluate("paintedAt") - tap_time)
    return taps, delays


def _start_live_session(gm: Page) -> str:
    for name in ("Share", "For the players", "Go live"):
        touch_control(gm, name)
    gm.wait_for_function("() => document.getElementById('link').value.includes('-live-')")
    live_url = gm.input_value("#link")
    touch_control(gm, "Close")
    return live_url


def main() -> None:
    without_viewers, with_viewers, delays = [], [], []
    with (
        tempfile.TemporaryDirectory() as directory,
        Relay() as relay,
        sync_playwright() as playwright,
    ):
        relay.write_site(Path(directory))
        chromium = playwright.chromium
        browser = chromium.launch(executable_path=find_chromium(playwright), args=PEER_FLAGS)
        gm = browser.new_page(**PHONE_OPTIONS)
        # Reduced motion stops the viewers' animations from competing with the GM's page for CPU.
        viewers = [
            browser.new_page(**PHONE_OPTIONS, reduced_motion="reduce") for _ in range(VIEWER_COUNT)
        ]
        with LocalServer(Path(directory)) as host:
            load_page(gm, build_fight_url(host.url, 10))
            observe_events(gm)
            gm.evaluate(_RECORD_TAPS_JS)
            for run in range(get_run_count(2)):
                live_url = _start_live_session(gm)
                for viewer in viewers:
                    if run:
                        viewer.evaluate("(address) => location.assign(address)", live_url)
                    else:
                        load_page(viewer, live_url)
                        viewer.evaluate(_RECORD_PAINTS_JS)
                for viewer in viewers:
                    viewer.wait_for_selector("html[data-live=on]", timeout=120_000)
                    viewer.wait_for_selector("[data-offline=ready]", state="attached")
                for name in (SWORD, STILL):  # discard the durations of earlier taps
                    measure_tap(gm, name)
                taps, batch_delays = _measure_batch(gm, viewers)
                with_viewers, delays = with_viewers + taps, delays + batch_delays
                for name in ("Share", "For the players", "Stop", "Dismiss", "Close"):
                    measure_tap(gm, name)
                without_viewers += _measure_batch(gm, [])[0]
    print(
        f"{VIEWER_COUNT} viewers on this machine, 10 creatures, the GM's CPU slowed {CPU_SLOWDOWN}×"
    )
    rows = {
        "Tap to a viewer's paint": delays,
        "GM's tap, watched": with_viewers,
        "GM's tap, alone": without_viewers,
    }
    table = [
        [row, *(f"{statistic(ms):.0f}" for statistic in (len, median, mean, compute_p95))]
        for row, ms in rows.items()
    ]
    print_table([["ms", "Count", "Median", "Mean", "95th"], *table])
    print(f"Watched ÷ alone, by the means: {mean(with_viewers) / mean(without_viewers):.2f}×")
