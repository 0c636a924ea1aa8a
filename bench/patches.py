"""Measures each runtime patch's benefit, by building and starting the site without it."""

import gzip
import tempfile
from pathlib import Path
from random import Random
from statistics import mean

from playwright.sync_api import Page

from bench.harness import GzipOnlyHandler, get_run_count, launch_browser, load_page, print_table
from bench.startup import RECORD_MARKS_JS
from snapcheck.tooling.builder.output import write_site
from snapcheck.tooling.builder.patches import PATCHES
from snapcheck.tooling.builder.site import STARTUP_ASSETS, build_site
from tests.serving import LocalServer

BASELINE, CONTROL = "Nothing", "Nothing, again"  # CONTROL shows the measurement noise


def _measure_download_mb(site: dict[str, bytes]) -> float:
    asset_names = (*STARTUP_ASSETS, "core.js", "pyodide.asm.js")
    return (
        sum(len(gzip.compress(site[path], 6)) for path in site if path.endswith(asset_names)) / 1e6
    )


def _measure_startup_ms(page: Page, url: str) -> float:
    page.goto("about:blank")
    page.request_gc()
    load_page(page, url)
    page.wait_for_timeout(150)
    return page.evaluate("marks.ready")


def main() -> None:
    # One directory and no service worker, so that all builds share the browser's compiled wasm.
    files, sizes, count = {}, {}, get_run_count(30)
    for index, omitted in enumerate((BASELINE, CONTROL, *PATCHES)):
        site = build_site([patch for name, patch in PATCHES.items() if name != omitted])
        sizes[omitted] = _measure_download_mb(site)
        files |= site | {f"{index}.html": site["index.html"]}
    del files["sw.js"]
    with (
        tempfile.TemporaryDirectory() as directory,
        LocalServer(Path(directory), GzipOnlyHandler) as host,
        launch_browser() as page,
    ):
        write_site(files, Path(directory))
        urls = {name: f"{host.url}{index}.html" for index, name in enumerate(sizes)}
        page.add_init_script(RECORD_MARKS_JS)
        times: dict[str, list[float]] = {name: [] for name in urls}
        for seed in range(count):
            for name in Random(seed).sample(list(urls), len(urls)):
                times[name].append(_measure_startup_ms(page, urls[name]))
    # Use the fastest runs, because background load only adds time.
    fastest = {name: mean(sorted(ms)[: max(1, count // 4)]) for name, ms in times.items()}
    print(f"Return visits, not slowed; the quickest quarter of {count} shuffled runs")
    rows = [["Without", "Ready, ms", "Slower", "Download, MB", "Larger"]]
    for name, ms in fastest.items():
        slower, larger = ms / fastest[BASELINE] - 1, sizes[name] / sizes[BASELINE] - 1
        rows.append([name, f"{ms:.0f}", f"{slower:+.1%}", f"{sizes[name]:.2f}", f"{larger:+.1%}"])
    print_table(rows)
