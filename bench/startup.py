"""Times navigation to the first scene paint and to `data-ready`, compared with the stock page."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from bench.harness import (
    CONDITIONS,
    get_run_count,
    launch_browser,
    load_page,
    print_table,
    serve_site,
    throttle_page,
)
from bench.stock import STOCK_PAGE, serve_page

# Timestamps are recorded in the page, to exclude Playwright's latency.
RECORD_MARKS_JS = """
globalThis.marks = {};
new MutationObserver(() => {
  const root = document.documentElement;
  if (root?.hasAttribute("data-ready")) marks.ready ??= performance.now();
  const scene = document.querySelector("#scene svg");
  if (marks.drawn || !scene || !document.getElementById("boot")) return;
  if (root.dataset.scenePreview === "due") return;
  marks.drawn = true;
  requestAnimationFrame(() => setTimeout(() => (marks.scene = performance.now())));
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
READ_MARKS_JS = """() => {
  const paint = performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? 0;
  const sizes = performance.getEntries().map((e) => e.startTime < marks.ready && e.transferSize);
  const bytes = sizes.reduce((sum, size) => sum + (size || 0), 0);
  return [marks.ready / 1000, Math.max(paint, marks.scene ?? 0) / 1000, bytes / 1e6];
}"""


@dataclass(frozen=True)
class LoadMetrics:
    ready_seconds: float
    scene_seconds: float
    megabytes: float


def measure_load(page: Page, url: str) -> LoadMetrics:
    page.add_init_script(RECORD_MARKS_JS)
    throttle_page(page)
    load_page(page, url)
    return LoadMetrics(*page.evaluate(READ_MARKS_JS))


def measure_cold_and_warm(
    url: str, after_first_load: Callable[[Page], None]
) -> tuple[LoadMetrics, LoadMetrics]:
    """Load `url` twice with one profile, restarting the browser between the loads."""
    with tempfile.TemporaryDirectory() as profile:
        with launch_browser(Path(profile)) as page:
            cold = measure_load(page, url)
            after_first_load(page)
            page.wait_for_timeout(2000)  # the browser writes its caches when idle
        with launch_browser(Path(profile)) as page:
            return cold, measure_load(page, url)


def play_actions(page: Page) -> None:
    """Store a fight with some history. Neither action opens a card."""
    page.wait_for_selector("html[data-offline=ready]", state="attached", timeout=60_000)
    for action in ("Swing sword", "Swing sword", "Stand still") * 2:
        page.get_by_role("button", name=action).tap()


def compute_medians(samples: tuple[LoadMetrics, ...]) -> LoadMetrics:
    return LoadMetrics(
        *map(median, zip(*(vars(sample).values() for sample in samples), strict=True))
    )


def format_comparison(label: str, app: float, stock: float, target: float) -> list[str]:
    return [label, f"{app:.2f} s", f"{stock:.2f} s", f"{stock / app:.2f}×", f"{target}×"]


def main() -> None:
    count = get_run_count(5)
    print(f"{CONDITIONS}; medians of {count} interleaved runs", flush=True)
    with serve_site() as site, serve_page(STOCK_PAGE) as stock:
        for url in (site, stock):  # warm the server's compression cache
            with launch_browser() as page:
                load_page(page, url)
        rounds = [
            measure_cold_and_warm(site, play_actions) + measure_cold_and_warm(stock, lambda _: None)
            for _ in range(count)
        ]
    cold, warm, stock_cold, stock_warm = map(compute_medians, zip(*rounds, strict=True))
    sizes = [f"{sample.megabytes:.2f} MB" for sample in (cold, stock_cold)]
    print_table(
        [
            ["", "Snapcheck", "Stock, ready", "Sooner", "Target"],
            format_comparison(
                "First visit, ready", cold.ready_seconds, stock_cold.ready_seconds, 2.3
            ),
            format_comparison(
                "Return with a saved fight, ready",
                warm.ready_seconds,
                stock_warm.ready_seconds,
                3.5,
            ),
            format_comparison(
                "First visit, bridge on screen", cold.scene_seconds, stock_cold.ready_seconds, 15
            ),
            format_comparison(
                "Return, bridge on screen", warm.scene_seconds, stock_warm.ready_seconds, 15
            ),
            ["Download until ready", *sizes, "", "4.6 MB"],
        ]
    )
