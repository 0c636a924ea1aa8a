"""Measures tap to next paint with Event Timing, compared with a bare PyScript page."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median, quantiles

from playwright.sync_api import Page

from bench.fights import (
    ACCEPT,
    AXE,
    END,
    FACES,
    FIGHT_SIZES,
    OWN_DICE,
    STILL,
    SWORD,
    open_fight,
    touch_control,
)
from bench.harness import (
    CPU_SLOWDOWN,
    get_run_count,
    load_page,
    print_table,
    serve_site,
    throttle_cpu,
)
from bench.stock import BARE_PAGE, serve_page

ROUTINE_GOAL, ANY_GOAL = 3, 6  # multiples of the bare page's latency
TURN_COUNT = 6  # per session; less than a round, whose end would roll a check
MIN_DURATION_MS = 16  # Event Timing reports nothing shorter, and rounds to 8 ms
_OBSERVE_EVENTS_JS = f"""() => {{
    window.longest = 0;
    window.observer = new PerformanceObserver((list) => recordEntries(list.getEntries()));
    window.recordEntries = (entries) => entries.filter((entry) => entry.interactionId)
        .forEach((entry) => (longest = Math.max(longest, entry.duration)));
    observer.observe({{ type: "event", durationThreshold: {MIN_DURATION_MS} }});
}}"""
_TAKE_DURATION_JS = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    recordEntries(observer.takeRecords());
    const duration = longest;
    longest = 0;
    return duration;
}"""

START_TURNS = ["Menu", "Initiative", "Start"]
FAILS = "Fails"  # the first saving throw
CUT = ["Attack a rope", "Cut"]
PLAY = [
    *(
        OWN_DICE,
        "Hero 1,",
        "Step east",
        "Hold on",
        SWORD,
        STILL,
        "Gnoll 2,",
        "More",
        "Place",
        "Space 4",
    ),
    *("Gnoll 2,", END, FACES[1], FACES[3], ACCEPT, AXE, FACES[2], FACES[1], FAILS, ACCEPT),
    *(
        "Undo",
        "Redo",
        END,
        FACES[6],
        "Roll d",
        FACES[5],
        "More",
        "Add a creature",
        "Another",
        "Close",
    ),
    *(AXE, FACES[1], FACES[1], FAILS, ACCEPT, "Roll for me", ACCEPT, SWORD),
    *(*CUT, *CUT, OWN_DICE, END, "Roll d", END, END, "Undo"),
]
SCREENS = {
    "Edit encounter": [
        *("Menu", "Edit encounter", "About 5 rounds", "Advanced", "Harder near the break"),
        *("Remove Hero 3", "Undo", "As published", "Hero 1"),
        *("Raise save bonus", "Lower save bonus", "Done", "Thin ice", "Bridge", "Play"),
    ],
    "Scene editor": [
        *("Menu", "Edit encounter", "Edit this scene", "Actions", "Add an action"),
        *("Remove action 6", "Worse", "Supports", "Close"),
    ],
    "Encounters": [
        *("Menu", "Encounters", "Duplicate", "Rename", "Save name", "Delete Bridge 2", "Close"),
    ],
    "Forecast": ["Menu", "Forecast", "All-out", "Truce", "As it stands", "Mixed", "Close"],
    "Share": ["Share", "For the players", "Close"],
    "Overrule": ["Momentum", "Raise momentum", "Lower momentum", "Close"],
    "Rules": ["Menu", "Rules", "Close"],
    "Log": ["Menu", "Log", "Close"],
    "Show players": ["Menu", "Show players", "Close"],
    "Play, to the bridge's fall": PLAY,
    "Falling": ["Menu", "Falling", "Start a fall", END, "Roll d", END, "Undo"],
}  # fmt: skip
TapSample = tuple[str, str, float]  # table row, control name, latency in ms


def get_turn_taps(turn_index: int) -> dict[str, str]:
    """Return the routine taps of turn `turn_index`, by kind. None of them opens a card."""
    return {
        "Select a creature": "Gnoll 10,",
        "Damage": "Damage",
        "A digit": "3",
        "Deal": "Deal",
        "Move by arrow": "Step west" if turn_index % 2 else "Step east",
        "Act": STILL if turn_index % 2 else SWORD,
        "Next": "Next",
    }


def observe_events(page: Page) -> None:
    page.evaluate(_OBSERVE_EVENTS_JS)


def measure_tap(page: Page, name: str) -> float:
    touch_control(page, name)
    return max(MIN_DURATION_MS, page.evaluate(_TAKE_DURATION_JS))


def compute_p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _activate_tab(page: Page) -> None:
    """Bring `page` to the front, because a background tab renders one frame per second."""
    page.bring_to_front()
    page.wait_for_timeout(500)


def _measure_bare_taps(bare: Page, page: Page) -> list[TapSample]:
    _activate_tab(bare)
    taps = _measure_taps(bare, "Bare page", ["Add one"] * 2)
    _activate_tab(page)
    return taps


def _measure_taps(page: Page, row: str, names: list[str]) -> list[TapSample]:
    with throttle_cpu(page):
        return [(row, name, measure_tap(page, name)) for name in names]


def _measure_session(site_url: str, bare_url: str, creature_count: int) -> Iterator[TapSample]:
    """Yield tap samples for the first use of each screen. Menu preloads Edit encounter's code."""
    with open_fight(site_url, creature_count) as page:
        bare = page.context.new_page()
        load_page(bare, bare_url)
        touch_control(bare, "Add one", 2000)
        observe_events(bare)
        _activate_tab(page)
        observe_events(page)
        yield from _measure_taps(page, "Initiative", START_TURNS)
        for turn_index in range(TURN_COUNT):
            with throttle_cpu(page):
                taps = [
                    (kind, name, measure_tap(page, name))
                    for kind, name in get_turn_taps(turn_index).items()
                ]
            yield from taps + _measure_bare_taps(bare, page)
        for _ in range(4 * TURN_COUNT + 1):  # restore the initial fight, with no turn order
            touch_control(page, "Undo", 0)
        page.wait_for_timeout(2000)
        page.evaluate(_TAKE_DURATION_JS)
        for screen, names in SCREENS.items():
            yield from _measure_taps(page, screen, names)
        yield from _measure_bare_taps(bare, page)


def _print_report(taps: list[TapSample]) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for row, _, ms in taps:
        times[row].append(ms)
    bare = times.pop("Bare page")
    bare_ms = median(bare)
    routine = {kind: times.pop(kind) for kind in get_turn_taps(0)}
    routine["All routine taps"] = [ms for values in routine.values() for ms in values]
    times["All taps"] = [ms for row, _, ms in taps if row != "Bare page"]
    rows = [["", "Taps", "Median", "÷ bare", "95th", "÷ bare", "Slowest", "÷ bare"]]
    for row, values in {"Bare page": bare, **routine, **times}.items():
        figures = (median(values), compute_p95(values), max(values))
        cells = [cell for ms in figures for cell in (f"{ms:.0f}", f"{ms / bare_ms:.1f}×")]
        rows.append([row, str(len(values)), *cells])
    print_table(rows)
    fraction = sum(ms <= ANY_GOAL * bare_ms for ms in times["All taps"]) / len(times["All taps"])
    print(f"{fraction:.0%} of all taps are within {ANY_GOAL}×. The slowest:")
    for row, name, ms in sorted(taps, key=lambda tap: -tap[2])[:10]:
        print(f"  {ms:4.0f}  {row}: {name}")


def main() -> None:
    taps: dict[int, list[TapSample]] = {creature_count: [] for creature_count in FIGHT_SIZES}
    with serve_site() as site, serve_page(BARE_PAGE) as bare:
        for _ in range(get_run_count(3)):
            for creature_count in FIGHT_SIZES:
                taps[creature_count] += _measure_session(site, bare, creature_count)
    print(f"Tap to next paint, in ms (CPU slowed {CPU_SLOWDOWN}×)")
    print(f"Goals: a routine tap within {ROUTINE_GOAL}× the bare page's, any within {ANY_GOAL}×")
    for creature_count in FIGHT_SIZES:
        print(f"\n{creature_count} creatures")
        _print_report(taps[creature_count])
