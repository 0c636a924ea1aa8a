"""Conversions of data that format 2 stored, where format 3 differs."""

import re
from collections.abc import Iterable
from dataclasses import replace

from snapcheck.history.entry import LogLines
from snapcheck.rules.copy_numbers import close_number_gaps
from snapcheck.rules.fight import Fight

_METADATA_KEYS = (
    "id", "version", "name", "summary", "played", "serials", "serial", "links", "deleted",
    "snapcheck",
)  # fmt: skip


def is_record_export(file_start: bytes) -> bool:
    """Format 2 exported a save that it could not open as [[metadata values], {entries}]."""
    return bool(re.match(rb'\[\["[0-9a-z]+","\w+:[0-9]', file_start))


def migrate_metadata(values: Iterable[object]) -> dict[str, object]:
    """Key the metadata `values` of such an export."""
    return dict(zip(_METADATA_KEYS, values, strict=False))


def split_room(text: str) -> list[str]:
    """Return the fields of the live link's setting, which format 2 separated with spaces."""
    return text.split(" ", 2)


def migrate_line(fields: list[object]) -> list[object]:
    """Append the null `source` that format 2 did not store."""
    return [*fields, None]


def renumber_copies(fight: Fight, caption: LogLines) -> tuple[Fight, LogLines]:
    """Close the gaps in copy numbers, which format 2 allowed and which reveal hidden copies (H5).

    Lines of `caption` with no source may contain the old numbers, so they are dropped.
    """
    renumbered = replace(fight, creatures=close_number_gaps(fight.creatures))
    return renumbered, tuple(line for line in caption if line.source)
