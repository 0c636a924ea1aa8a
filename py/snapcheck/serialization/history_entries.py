"""Serializes a history entry as three lines: its kind, its state as a link, and its metadata."""

from typing import cast, get_args

from snapcheck.history.entry import EntryKind, EntryMetadata, ExternalChange, HistoryEntry, LogLine
from snapcheck.history.play_state import PlayState
from snapcheck.rules.errors import UserError
from snapcheck.serialization.decode import parse_json
from snapcheck.serialization.encode import to_json
from snapcheck.serialization.links import decode_link, encode_link
from snapcheck.serialization.log_lines import decode_lines
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.serialization.wire_names import WIRE_KEYS

_CORRUPT_METADATA = EntryMetadata((LogLine("This part of the log is damaged.", "detail"),))


def serialize_entry(entry: HistoryEntry) -> str:
    if entry.serialized:
        return entry.serialized
    link = "" if entry.kind == "log" else encode_link(Snapshot(entry.state))
    keys = WIRE_KEYS[EntryMetadata]
    metadata = {keys[name]: value for name, value in entry.metadata._asdict().items() if value}
    return f"{entry.kind}\n{link}\n{to_json(metadata)}"


def deserialize_entry(serial: int, text: str) -> HistoryEntry:
    """Return an entry that decodes its state and metadata from `text` on first access."""
    kind, link, metadata, initial_link = (*text.split("\n"), "", "", "")[:4]

    def load_state() -> PlayState:
        state = decode_link(link).state
        if not initial_link:  # only an entry migrated from format 1 has a fourth line
            return state
        from snapcheck.serialization.migrations.format_1 import attach_initial_state

        return attach_initial_state(state, lambda: decode_link(initial_link).state.fight)

    entry_kind = cast(EntryKind, kind) if kind in get_args(EntryKind) else "fight"
    return HistoryEntry(serial, entry_kind, load_state, lambda: _decode_metadata(metadata), text)


def _decode_metadata(text: str) -> EntryMetadata:
    try:
        data = parse_json(text)
        rolls = {key: face for key, face in data.get("rolled", {}).items() if type(face) is int}
        changes = tuple(ExternalChange(*map(str, change)) for change in data.get("changes", ()))
        caption = decode_lines(data.get("inherited_caption", []))
        return EntryMetadata(decode_lines(data.get("lines", [])), rolls, changes, caption)
    except ValueError, TypeError, AttributeError, UserError:  # the entry's state is still usable
        return _CORRUPT_METADATA
