"""Measures the share of animation frames that are on time, and any Python activity in them."""

from playwright.sync_api import CDPSession, Page

from bench.fights import (
    ACCEPT,
    AXE,
    END,
    FACES,
    FIGHT_SIZES,
    OWN_DICE,
    SWORD,
    open_fight,
    touch_control,
)
from bench.harness import CONDITIONS, print_table, serve_site, throttle_page
from bench.taps import CUT

LATE_FRAME_MS = 25  # 1.5 frames at 60 Hz
# The last tap of each sequence starts the animation.
ANIMATIONS = {
    "A check's reveal": [AXE],
    "A plank fails": ["Undo", OWN_DICE, END, FACES[1], FACES[2]],
    "Swaying": [ACCEPT, SWORD, SWORD],
    "A half drops": [AXE, FACES[1], FACES[1]],
    "The ladder swings": [ACCEPT, AXE, FACES[1], FACES[1]],
    "The bridge falls": [ACCEPT, ACCEPT, ACCEPT, *CUT, *CUT],
}
# Starts after the tap's own frame, which the tap benchmark measures.
_RECORD_FRAMES_JS = """() => {
    window.frameIntervals = new Promise((resolve) => addEventListener("click", async () => {
        await new Promise(requestAnimationFrame);
        await new Promise((painted) => setTimeout(painted));
        const times = [await new Promise(requestAnimationFrame)];
        while (times.at(-1) - times[0] < 1500) times.push(await new Promise(requestAnimationFrame));
        resolve(times.slice(1).map((time, index) => time - times[index]));
    }, { once: true }));
}"""


def _count_python_samples(page: Page, session: CDPSession) -> int:
    """Return the number of profiler samples in WebAssembly over the next three seconds."""
    session.send("Profiler.enable")
    session.send("Profiler.start")
    page.wait_for_timeout(3000)
    nodes = session.send("Profiler.stop")["profile"]["nodes"]
    return sum(node["hitCount"] for node in nodes if "wasm" in node["callFrame"]["url"])


def main() -> None:
    intervals: dict[str, list[list[float]]] = {name: [] for name in ANIMATIONS}
    samples = []
    with serve_site() as url:
        for creature_count in FIGHT_SIZES:
            with open_fight(url, creature_count) as page:
                session = throttle_page(page)
                for name, (*before, last) in ANIMATIONS.items():
                    for tap in before:
                        touch_control(page, tap, 1000)
                    page.evaluate(_RECORD_FRAMES_JS)
                    touch_control(page, last, 1800)
                    intervals[name].append(page.evaluate("frameIntervals"))
                touch_control(page, "Undo", 200)
                samples.append(_count_python_samples(page, session))
    intervals["All"] = [
        [interval for values in intervals.values() for interval in values[index]]
        for index in range(len(FIGHT_SIZES))
    ]
    print(f"Frames on time ({CONDITIONS})")
    rows = [["", *(f"{creature_count} creatures" for creature_count in FIGHT_SIZES)]]
    for name, by_size in intervals.items():
        rows.append(
            [name, *(f"{sum(ms < LATE_FRAME_MS for ms in run) / len(run):.0%}" for run in by_size)]
        )
    print_table([*rows, ["Profiler samples in Python after a tap", *map(str, samples)]])
