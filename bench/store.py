"""A store that holds 2,000 encounters: do they fit, and do they slow the start or a tap?"""

import tempfile
from itertools import cycle
from pathlib import Path
from statistics import mean, median

from bench.fights import END, OWN_DICE, link
from bench.harness import CONDITIONS, phone, print_table, runs, served_site, visit
from bench.startup import measure
from bench.taps import START_TURNS, timed, turn, watch
from snapcheck.app.app import LAST
from snapcheck.store.platform import Json
from tests.app.phone import Phone

ENCOUNTERS = 2_000
STEPS = 100  # taps that change the fight; the others store nothing
GOAL = 1.1
# Without Next, so that no number of visits reaches the end of the round.
TAPS = [name for number in (0, 1) for kind, name in turn(number).items() if kind != "Next"]

# Through the page's own door to the database, twenty to a transaction as a backup comes in.
_FILL = """async ([head, steps, count, last]) => {
    const call = async (method, ...args) => {
        const request = new TextEncoder().encode(JSON.stringify(args));
        const answer = await new Response(await snapcheckPage.database(method, request)).json();
        if (typeof answer === "string") throw new Error(`Storage is ${answer}.`);
        return answer;
    };
    const all = () => call("heads", [0, 0], 1e6, "", "");
    const write = (head, expected, erases) => ({ head, expected, steps, erases });
    await call("write", (await all()).map((sample) => write(sample, sample.version, true)), {});
    const heads = Array.from({ length: count }, (_, n) => ({
        ...head,
        id: crypto.randomUUID().slice(-12),
        name: `Bridge ${n + 1}`,
        played: head.played - 3600 * n,
    }));
    for (let at = 0; at < count; at += 20) {
        const writes = heads.slice(at, at + 20).map((each) => write(each, "", false));
        await call("write", writes, { [last]: heads[0].id });
    }
    const stored = await all();
    if (stored.length !== count) throw new Error(`${stored.length} of ${count} are stored.`);
    const bytes = (text) => new Blob([text]).size;
    return bytes(JSON.stringify(stored)) + count * bytes(Object.values(steps).join(""));
}"""
_ROOM = """async () => {
    const { usageDetails, quota } = await navigator.storage.estimate();
    return [usageDetails.indexedDB, quota];
}"""


def ordinary_encounter() -> tuple[Json, dict[str, str]]:
    """The head and the steps that the app stores for ten creatures fighting in turn order."""
    tab = Phone(fragment=link("", 10)[1:]).tap(*START_TURNS)
    lap = [name for number in range(10) for name in turn(number).values()]
    lap[-1:] = OWN_DICE, END, "6", OWN_DICE  # a 6 passes the round's check
    for name in cycle(lap):
        if len(tab.tap(name).app.history.steps) > STEPS:
            break
    database, known = tab.browser.database, tab.app.encounter.id
    return database.stored_heads[known] | {"links": []}, database.steps[known]


def _fill(profile: Path, url: str, count: int) -> float:
    """Gives the bytes of text stored."""
    with phone(profile) as page:
        visit(page, url)
        page.wait_for_selector("[data-offline=ready]", state="attached")
        return float(page.evaluate(_FILL, [*ordinary_encounter(), count, LAST]))


def _return(profile: Path, url: str) -> tuple[float, float, float, float]:
    """Seconds to start, a routine tap's mean ms, and the bytes used and allowed."""
    with phone(profile) as page:
        ready = measure(page, url).ready
        watch(page)
        page.wait_for_timeout(1000)
        # A mean, since a median would move only in Event Timing's steps of 8 ms.
        tap = mean(timed(page, name) for name in TAPS)
        used, quota = page.evaluate(_ROOM)
    return ready, tap, used, quota


def main() -> None:
    count = runs(7)
    print(f"{CONDITIONS}; medians of {count} interleaved runs", flush=True)
    with served_site() as url, tempfile.TemporaryDirectory() as folder:
        profiles = {size: Path(folder, str(size)) for size in (1, ENCOUNTERS)}
        texts = [_fill(profile, url, size) for size, profile in profiles.items()]
        # The first return also fills the browser's cache of compiled code, and is left out.
        _, *rounds = ([_return(p, url) for p in profiles.values()] for _ in range(count + 1))
    rows = [["Encounters stored:", "1", f"{ENCOUNTERS:,}", "Ratio", "In single runs", "Goal"]]
    for at, label in enumerate(("Start, s", f"Mean of {len(TAPS)} routine taps, ms")):
        pairs = [(one[at], many[at]) for one, many in rounds]
        few, lots = map(median, zip(*pairs, strict=True))
        ratios = [many / one for one, many in pairs]
        spread = f"{min(ratios):.2f}–{max(ratios):.2f}×"
        rows.append([label, f"{few:.2f}", f"{lots:.2f}", f"{lots / few:.2f}×", spread, f"{GOAL}×"])
    print_table(rows)
    *_, used, quota = rounds[-1][-1]
    print(f"{ENCOUNTERS:,} encounters of {STEPS} steps are {texts[-1]:,.0f} bytes of text.")
    print(f"The browser counts {used:,} bytes for them, against a quota of {quota:,}.")
