"""Looks up values by path in JSON of any shape.

In a path, `a.b` is a nested key, `*` is every item of an array or object, `*type=race` is every
item whose `type` starts with "race", and `|` separates alternatives.
"""

import re
from typing import Any

type Record = dict[str, Any]  # one creature's fields, as JSON scalars that are not validated yet

ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ABILITY_KEYS = tuple(name[:3] for name in ABILITY_NAMES)
_LEGACY_KEYS = {"system": "data", "prototypeToken": "token"}  # before Foundry 10
_MAX_MAGNITUDE = 1e9


def find_values(data: object, path: str) -> list[Any]:
    """Return every value at `path`, except null and blank strings. White space is collapsed."""
    found = []
    for alternative in path.split("|"):
        nodes = [data]
        for key in alternative.split("."):
            nodes = [child for node in nodes for child in _select_children(node, key)]
        nodes = [" ".join(node.split()) if isinstance(node, str) else node for node in nodes]
        found += [node for node in nodes if node not in (None, "")]
    return found


def get_value(data: object, path: str) -> Any:
    """Return the first value at `path`, or None."""
    return next(iter(find_values(data, path)), None)


def get_number(data: object, path: str) -> float | None:
    return parse_number(get_value(data, path))


def parse_number(value: object) -> float | None:
    """Return `value` if it is a finite number or its decimal string, or else None."""
    if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,9}(\.[0-9]{1,9})?", value.strip()):
        value = float(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return (int(value) if value % 1 == 0 else value) if abs(value) < _MAX_MAGNITUDE else None
    return None


def compute_modifier(score: object) -> int | None:
    number = parse_number(score)
    return None if number is None else int((number - 10) // 2)


def sum_terms(*terms: float | None) -> float | None:
    """Return the sum of `terms`, or None if any is None."""
    return None if None in terms else sum(filter(None, terms))


def _select_children(node: object, key: str) -> list[Any]:
    if not key.startswith("*"):
        return [node.get(key, node.get(_LEGACY_KEYS.get(key)))] if isinstance(node, dict) else []
    items = list(node.values()) if isinstance(node, dict) else node if type(node) is list else []
    field, _, prefix = key[1:].partition("=")
    return [i for i in items if not field or str(get_value(i, field)).lower().startswith(prefix)]
