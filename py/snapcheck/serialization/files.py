"""The content and the name of an exported file."""

import re

from snapcheck.history.history import History
from snapcheck.serialization.snapshot import Snapshot


def build_file_snapshot(name: str, history: History) -> Snapshot:
    """Return the current state of `history` with its log, oldest entry first."""
    entries = [entry.lines for entry in history.iterate_log()]
    return Snapshot(history.current_state, name, tuple(filter(None, reversed(entries))))


def format_file_name(name: str, suffix: str = "") -> str:
    """Keep only the word characters of `name`, so that it cannot add a path or an extension."""
    stem = "-".join(re.findall(r"\w+", name))[:60] or "encounter"
    return f"{stem}{suffix}.snapcheck.json"
