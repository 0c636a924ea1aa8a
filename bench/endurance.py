"""Measures tap latency and memory growth over one very long fight."""

from statistics import mean

from playwright.sync_api import CDPSession, Page

from bench.fights import (
    ACCEPT,
    END,
    FACES,
    FIND_CONTROL_JS,
    OWN_DICE,
    STILL,
    SWORD,
    open_fight,
    run_python,
    touch_control,
)
from bench.harness import print_table, serve_site, throttle_cpu
from bench.taps import measure_tap, observe_events

# Twenty taps that advance one round and leave the bridge's state unchanged.
TAP_CYCLE = [
    *("Hero 1,", SWORD, "Step east", "Step west", SWORD, STILL, "Hero 1,", END, FACES[1], FACES[1]),
    *(ACCEPT, "More", "Attack a rope", "Mend", "Undo", "Redo", STILL, "Gnoll 2,"),
    *("Hold on", "Hold on"),
    "Gnoll 2,",
]  # fmt: skip
_READ_WASM_HEAP = "import pyodide_js; pyodide_js._module.HEAPU8.length"
_RUN_CYCLES_JS = f"""async ([names, cycleCount]) => {{
    for (let cycle = 0; cycle < cycleCount; cycle++)
        for (const name of names) {{
            const button = ({FIND_CONTROL_JS})(name);
            button.disabled = false;
            button.click();
            await new Promise(requestAnimationFrame);
        }}
}}"""


def _run_untimed_taps(page: Page, tap_count: int) -> None:
    """Perform `tap_count` taps without throttling or measurement."""
    page.evaluate(_RUN_CYCLES_JS, [TAP_CYCLE, tap_count // len(TAP_CYCLE)])
    page.wait_for_timeout(2000)


def _measure_mean_tap(page: Page) -> float:
    with throttle_cpu(page):
        return mean(measure_tap(page, name) for name in TAP_CYCLE * 2)


def _measure_memory(page: Page, session: CDPSession) -> dict[str, float]:
    for _ in range(3):
        session.send("HeapProfiler.collectGarbage")
    return {
        "Wasm heap, MB": float(str(run_python(page, _READ_WASM_HEAP))) / 1e6,
        "JS heap, MB": session.send("Runtime.getHeapUsage")["usedSize"] / 1e6,
        "DOM nodes": session.send("Memory.getDOMCounters")["nodes"],
    }


def main() -> None:
    with serve_site() as url, open_fight(url, 10) as page:
        session = page.context.new_cdp_session(page)
        touch_control(page, OWN_DICE)
        observe_events(page)
        _run_untimed_taps(page, 20)
        early = _measure_mean_tap(page)
        _run_untimed_taps(page, 440)
        before = _measure_memory(page, session)
        _run_untimed_taps(page, 1500)
        after = _measure_memory(page, session)
        late = _measure_mean_tap(page)
    rows = [("Mean of 40 taps, from tap 20 and from 2,000, ms", early, late)]
    rows += [(f"{name}, at tap 500 and at 2,000", before[name], after[name]) for name in before]
    print_table([[name, f"{a:.1f}", f"{b:.1f}", f"{b / a:.2f}×"] for name, a, b in rows])
