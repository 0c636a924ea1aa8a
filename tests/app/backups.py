"""Backup files for tests."""

import json

from tests.app.driver import AppDriver


def create_backup(driver):
    return driver.open_encounters().tap_buttons("Back up everything", "Close").files[-1][1]


def create_large_backup(encounter_count, padding_length):
    """Return a backup of `encounter_count` copies, each padded with `padding_length` spaces."""
    document = json.loads(create_backup(AppDriver().swing_sword()))
    (record,) = document["encounters"]
    entries = record["steps"] | {"0": record["steps"]["0"] + " " * padding_length}
    document["encounters"] = [
        {
            "head": record["head"] | {"id": f"e{n}", "origin": f"e{n}", "played": n + 1},
            "steps": entries,
        }
        for n in range(encounter_count)
    ]
    return json.dumps(document).encode()
