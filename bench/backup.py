"""Peak memory and time of importing and exporting a backup, at several sizes."""

import json
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import psutil
from playwright.sync_api import Page, expect

from bench.harness import phone, print_table, served_site, visit
from bench.store import ordinary_encounter
from snapcheck.rules.fight import Fight
from snapcheck.rules.scenes import BLANK
from snapcheck.saves.versions import VERSION
from snapcheck.store.presets import SCENE, encode_preset
from tests.page import gm

MEGABYTE = 1_000_000
MEMORY_GOAL_MB = 150
TIMEOUT_MS = 900_000
SAMPLE_INTERVAL_S = 0.05
# The file's size in MB, and the characters added to each of an encounter's 101 steps.
BACKUP_SHAPES = ((60, 0), (60, 9_000), (250, 9_000), (250, 60_000), (1_000, 9_000))
SCENE_COUNTS = (18, 180, 1_800)


def write_backup(path: Path, size_mb: int, padding_length: int, scene_count: int = 0) -> int:
    """Write a backup of about `size_mb`, and return its number of encounters."""
    (head, steps), rng, count = ordinary_encounter(), Random(1), 0
    scenes = (replace(BLANK, name=f"Scene {n}", threat=f"threat {n}") for n in range(scene_count))
    settings = {SCENE + scene.name: encode_preset(Fight(scene)) for scene in scenes}
    with path.open("w", encoding="utf-8") as file:
        file.write(f'{{"snapcheck":{VERSION},"backup":{json.dumps(settings)},"encounters":[')
        while file.tell() < size_mb * MEGABYTE:
            count += 1
            identity = {"id": f"e{count}", "origin": f"e{count}", "played": head["played"] - count}
            padded = {k: v + rng.randbytes(padding_length // 2).hex() for k, v in steps.items()}
            file.write("," * (count > 1) + json.dumps({"head": head | identity, "steps": padded}))
        file.write("]}")
    return count


def read_memory_mb() -> float:
    """Return the resident memory of all of Chromium's processes, less file-backed pages."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        try:
            if "chrom" in process.name().lower():
                memory = process.memory_info()
                total += memory.rss - memory.shared
        except psutil.NoSuchProcess:
            continue
    return total / MEGABYTE


def measure_operation(operation: Callable[[], None]) -> tuple[float, float]:
    """Return the seconds that `operation` takes, and its peak memory in MB over that before it."""
    samples, is_done = [read_memory_mb()], threading.Event()

    def sample_memory() -> None:
        while not is_done.wait(SAMPLE_INTERVAL_S):
            samples.append(read_memory_mb())

    threading.Thread(target=sample_memory, daemon=True).start()
    start = time.perf_counter()
    operation()
    is_done.set()
    return time.perf_counter() - start, max(samples) - samples[0]


def open_encounters(page: Page, url: str) -> None:
    visit(page, url)
    page.wait_for_selector("[data-offline=ready]", state="attached")
    gm.tap(page, "Menu", "Encounters")
    page.wait_for_timeout(3000)


def import_backup(page: Page, path: Path) -> None:
    page.get_by_label("Import a file").set_input_files(path)
    expect(page.locator("#notice")).to_contain_text("From the backup", timeout=TIMEOUT_MS)


def export_backup(page: Page, min_bytes: float) -> None:
    with page.expect_download(timeout=TIMEOUT_MS) as download:
        gm.tap(page, "Back up everything")
    if (size := download.value.path().stat().st_size) < min_bytes:
        raise RuntimeError(f"The backup has {size} bytes, not the expected {min_bytes:.0f}.")


def main() -> None:
    print(f"Not slowed. Memory is MB over idle, in all processes; the goal is {MEMORY_GOAL_MB}.")
    rows = [["Backup", "Import, s", "Import, MB", "Export, s", "Export, MB"]]
    with served_site() as url, tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "backup.json")
        for size_mb, padding_length in BACKUP_SHAPES:
            count = write_backup(path, size_mb, padding_length)
            operations = (
                partial(import_backup, path=path),
                partial(export_backup, min_bytes=0.9 * size_mb * MEGABYTE),
            )
            rows.append([f"{size_mb:,} MB, {count:,} encounters"])
            with tempfile.TemporaryDirectory() as profile:
                for operation in operations:
                    with phone(Path(profile)) as page:
                        open_encounters(page, url)
                        seconds, memory_mb = measure_operation(partial(operation, page))
                    rows[-1] += [f"{seconds:.1f}", f"{memory_mb:.0f}"]
            print(*rows[-1], flush=True)
        for scene_count in SCENE_COUNTS:
            write_backup(path, 0, 0, scene_count)
            with phone() as page:
                open_encounters(page, url)
                seconds, memory_mb = measure_operation(partial(import_backup, page, path))
            rows.append([f"{scene_count:,} scenes", f"{seconds:.1f}", f"{memory_mb:.0f}", "", ""])
    print_table(rows)
