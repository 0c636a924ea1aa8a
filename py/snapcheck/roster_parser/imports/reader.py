"""Finds the creatures in a JSON document, and reduces each to a small record."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from snapcheck.roster_parser.imports.formats import FORMATS
from snapcheck.roster_parser.imports.paths import Record, get_value
from snapcheck.rules.errors import UserError
from snapcheck.rules.invariants import sanitize_text
from snapcheck.rules.limits import MAX_NAME_LENGTH

MAX_RECORDS = 1_000
FORMATS_MESSAGE = (
    "Snapcheck reads its own files, and JSON from Improved Initiative (saved encounters and stat"
    " blocks), D&D Battle Tracker, Foundry (dnd5e and pf2e actors) and Open5e (creatures)."
)
_MAX_VALUE_LENGTH = 200
_LIST_KEYS = ("Combatants", "Creatures", "creatures", "results")
# A key of Improved Initiative's export, such as "SavedEncounters.<id>".
_STORE_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?"
    r"((?:Auto)?SavedEncounters|Creatures|(?:Persistent|Player)Characters)\."
)
_STORE_TITLES = {"Creatures": "Stat blocks", "AutoSavedEncounters": "Current encounter"}


class UnknownJsonError(UserError):
    """A JSON document has no creature in any of the formats."""


def extract_records(document: object, parse_json: Callable[[str], object]) -> list[Record]:
    """Return a record for each item, up to one over `MAX_RECORDS`. It is empty if unrecognized.

    `parse_json` parses the strings in which older Improved Initiative exports nest their JSON.
    """
    items = islice(_iterate_items(document, parse_json), MAX_RECORDS + 1)
    records = [_extract_record(item, group) for group, item in items]
    UnknownJsonError.require(any(records), f"No creature was found in it. {FORMATS_MESSAGE}")
    return records


def _iterate_items(
    document: object, parse_json: Callable[[str], object]
) -> Iterator[tuple[str, object]]:
    """Yield each possible creature, after the title of its list if the document has several."""
    stores = document if isinstance(document, dict) else {}
    matches = [match for match in map(_STORE_KEY.match, stores) if match]
    if not matches:
        yield from (("", item) for item in _list_items(document))
    title_counts = Counter[str]()
    for match in sorted(matches, key=lambda match: match[1] == "Creatures"):  # the longest is last
        value = stores[match.string]
        value = parse_json(value) if isinstance(value, str) else value
        title = _STORE_TITLES.get(match[1], "Characters")
        if match[1] == "SavedEncounters":
            title = sanitize_text(str(get_value(value, "Name") or "Encounter"), MAX_NAME_LENGTH)
            title_counts[title] += 1
            title += f" ({title_counts[title]})" * (title_counts[title] > 1)
        yield from ((title, item) for item in _list_items(value))


def _list_items(document: object) -> list[object]:
    candidates = (document, *(get_value(document, key) for key in _LIST_KEYS))
    return next((items for items in candidates if isinstance(items, list)), [document])


def _extract_record(item: object, group: str) -> Record:
    system_id = get_value(item, "_stats.systemId|flags.exportSource.system")
    for source in FORMATS:
        has_paths = all(get_value(item, path) is not None for path in source.required_paths)
        if has_paths and system_id in (None, source.system_id):
            record = {field: get_value(item, path) for field, path in source.paths.items()}
            record |= source.derive_fields(item, record)
            guesses = [_truncate_value(guess) for guess in record.pop("guesses", ())]
            fields = {key: _truncate_value(v) for key, v in record.items() if v not in (None, "")}
            return fields | {"source": source.name, "group": group, "guesses": guesses}
    return {}


def _truncate_value(value: object) -> object:
    """Return `value` as a JSON scalar of bounded length."""
    is_short_number = isinstance(value, int | float) and len(str(value)) < _MAX_VALUE_LENGTH
    return value if is_short_number else sanitize_text(str(value), _MAX_VALUE_LENGTH)
