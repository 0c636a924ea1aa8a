"""Stores each distinct note once, in a list, because copies of a creature share a long note."""

from collections.abc import Callable
from typing import Any

from snapcheck.serialization.encode import Json
from snapcheck.serialization.errors import CorruptDataError, quote_value


def extract_notes(fight: Json) -> tuple[Json, list[str]]:
    """Return `fight` with each note replaced by an index, and the list of notes."""
    indexes: dict[str, int] = {}
    return _map_notes(fight, lambda note: indexes.setdefault(note, len(indexes))), list(indexes)


def inline_notes(fight: Any, notes: Any) -> Any:
    """Return `fight` with each index replaced by its item of `notes`. Neither is validated yet."""
    try:
        return _map_notes(fight, lambda n: notes[n] if type(n) is int else n) if notes else fight
    except TypeError, ValueError, AttributeError, LookupError:
        raise CorruptDataError(f"its notes {quote_value(notes)} do not fit its fight") from None


def _map_notes(fight: Json, transform: Callable[[Any], object]) -> Json:
    result = dict(fight)
    if fight.get("creatures"):
        result["creatures"] = [
            c | {"note": transform(c["note"])} if "note" in c else c for c in fight["creatures"]
        ]
    if fight.get("opening"):
        result["opening"] = _map_notes(fight["opening"], transform)
    return result
