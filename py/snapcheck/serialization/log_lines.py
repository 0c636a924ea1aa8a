"""Decodes log lines, which are stored as arrays in field order, and limits a log's size."""

from typing import Any, get_args

from snapcheck.history.entry import MAX_LOG_LINES, LineKind, LineSource, LogLine, LogLines, Severity
from snapcheck.rules import limits
from snapcheck.rules.invariants import sanitize_text
from snapcheck.serialization.encode import to_json
from snapcheck.serialization.errors import CorruptDataError, quote_value

_SEVERITIES, _LINE_KINDS = get_args(Severity), get_args(LineKind)


def decode_lines(data: object) -> LogLines:
    if isinstance(data, list) and len(data) <= MAX_LOG_LINES:
        return tuple(map(_decode_line, data))
    raise CorruptDataError(f"its log has the entry {quote_value(data)}")


def _decode_line(data: Any) -> LogLine:
    match data:
        case [str(), severity, str(), bool(), int(), source] if severity in _SEVERITIES:
            return LogLine._make([*data[:-1], _decode_source(source)]).sanitize_fields()
        case [_, _, _]:
            from snapcheck.serialization.migrations import format_1

            return _decode_line(format_1.migrate_line(data))
        case [_, _, _, _, _]:
            from snapcheck.serialization.migrations import format_2

            return _decode_line(format_2.migrate_line(data))
    raise CorruptDataError(f"its log has the line {quote_value(data)}")


def _decode_source(data: Any) -> LineSource | None:
    match data:
        case None:
            return None
        case [int(round_number), kind, [*creatures], str(public_text)] if kind in _LINE_KINDS:
            identities = tuple(map(_decode_identity, creatures))
            return LineSource(round_number, kind, identities, public_text)
    raise CorruptDataError(f"its log has the line source {quote_value(data)}")


def _decode_identity(data: object) -> tuple[int, str]:
    match data:
        case [int(creature_id), str(name)]:
            return creature_id, sanitize_text(name, limits.MAX_NAME_LENGTH)
    raise CorruptDataError(f"its log has the creature {quote_value(data)}")


def select_newest_entries(log: tuple[LogLines, ...], max_bytes: int) -> list[LogLines]:
    """Return the newest lines of `log` that fit in `max_bytes` of JSON, oldest first."""
    selected: list[LogLines] = []
    max_lines = MAX_LOG_LINES
    for entry in reversed(log):
        lines: list[LogLine] = []
        for line in reversed(entry):
            max_lines, max_bytes = max_lines - 1, max_bytes - len(to_json(line).encode()) - 3
            if max_lines >= 0 and max_bytes >= 0:
                lines.append(line)
        if lines:
            selected.append(tuple(reversed(lines)))
    return selected[::-1]
