"""Times saving, restoring and sharing inside the page's interpreter."""

import json

from bench.fights import FIGHT_SIZES, open_fight, run_python
from bench.harness import CONDITIONS, print_table, serve_site, throttle_page

_BENCHMARK_SOURCE = """
import json, time, js
from dataclasses import replace
from snapcheck.browser.storage import DomStorage, IndexedDatabase
from snapcheck.history.entry import EntryMetadata, LogLine
from snapcheck.history.history import MAX_UNDO_ENTRIES
from snapcheck.history.play_state import PlayState
from snapcheck.serialization import decode, links
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.storage.encounters import EncounterStore
from snapcheck.storage.records import Encounter

store = EncounterStore(IndexedDatabase(), DomStorage("localStorage"), DomStorage("sessionStorage"))
start = links.decode_link(js.location.hash).state
encounters = [Encounter.from_fight(start.fight)]

async def save_entry():
    encounter = encounters.pop()
    fight = encounter.history.current_state.fight
    state = PlayState.from_fight(replace(fight, round=fight.round + 1))
    history = encounter.history.append_entry(state, EntryMetadata((LogLine("A round ends."),)))
    encounters.append(store.save_encounter(encounter._replace(history=history), ""))

async def load_encounter():
    decode._decode_creature.cache_clear()
    await store.load_encounter(encounters[0].id)

async def make_link():
    links.encode_link(Snapshot(start))

async def measure_medians_ms(run_count, *operations):
    durations = [[] for _ in operations]
    for _ in range(run_count):
        for operation, each in zip(operations, durations):
            start_time = time.perf_counter()
            await operation()
            each.append(1000 * (time.perf_counter() - start_time))
    return [sorted(each)[run_count // 2] for each in durations]

saved, written = await measure_medians_ms(MAX_UNDO_ENTRIES, save_entry, store.flush_writes)
if store.last_error:
    raise RuntimeError(f"Storage is {store.last_error}.")
restored, linked = await measure_medians_ms(21, load_encounter, make_link)
json.dumps({
    "Hand a step to the store, ms": saved,
    "Then, until it is on disk, ms": written,
    f"Restore, with {MAX_UNDO_ENTRIES} undo steps, ms": restored,
    "Make a link, ms": linked,
    "Characters in its fragment": len(links.encode_link(Snapshot(start))),
})
"""


def main() -> None:
    results = []
    with serve_site() as url:
        for creature_count in FIGHT_SIZES:
            with open_fight(url, creature_count) as page:
                throttle_page(page)
                results.append(json.loads(str(run_python(page, _BENCHMARK_SOURCE))))
    print(CONDITIONS)
    rows = [[name, *(f"{round(result[name], 1):,}" for result in results)] for name in results[0]]
    print_table([["", *(f"{creature_count} creatures" for creature_count in FIGHT_SIZES)], *rows])
