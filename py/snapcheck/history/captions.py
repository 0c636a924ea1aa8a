"""Selection of the log lines that form the players' caption.

An entry with no public line inherits the previous entry's caption, so an entry that concerns only
hidden creatures leaves the players' data unchanged (H5).
"""

from collections.abc import Sequence

from snapcheck.history.entry import HistoryEntry, LogLine, LogLines
from snapcheck.rules.fight import Fight

MAX_CAPTION_LINES = 12


def get_caption(entry: HistoryEntry) -> LogLines:
    """Return the inherited and own public lines of `entry`, with `secret` not yet removed."""
    lines = [*entry.metadata.inherited_caption, *filter(_is_in_caption, entry.lines)]
    return _truncate_caption(lines)


def inherit_caption(previous: HistoryEntry, fight: Fight, lines: LogLines) -> LogLines:
    """Return the caption that an entry with `fight` and `lines` inherits from `previous`.

    Lines that name a creature which the entry hides, renames or removes are dropped.
    """
    if not _is_caption_inherited(lines):
        return ()
    # A card's own lines are repeated in the next entry.
    is_repeated = previous.kind == "card" and _has_continuation(previous.lines)
    caption = previous.metadata.inherited_caption if is_repeated else get_caption(previous)
    if not caption:
        return ()
    outdated = _get_identities(previous.state.fight) - _get_identities(fight)
    return tuple(
        line
        for line in caption
        if (outdated.isdisjoint(line.source.creatures) if line.source else not outdated)
    )


def recover_caption(log: Sequence[LogLines], fight: Fight) -> LogLines:
    """Return the caption that the last entry of `log` inherits, where `log` leads to `fight`."""
    lines: list[LogLine] = []
    for later, earlier in zip(log[:0:-1], log[-2::-1], strict=True):
        if not _is_caption_inherited(later):
            break
        lines[:0] = filter(_is_in_caption, earlier)
    identities = _get_identities(fight)
    return _truncate_caption(
        [line for line in lines if line.source and identities.issuperset(line.source.creatures)]
    )


def _is_in_caption(line: LogLine) -> bool:
    source = line.source
    if line.is_hidden or (source and source.kind not in ("event", "summary")):
        return False
    return line.severity != "detail" or bool(source and source.public_text)


def _is_caption_inherited(lines: LogLines) -> bool:
    return _has_continuation(lines) or not any(map(_is_in_caption, lines))


def _has_continuation(lines: LogLines) -> bool:
    return any(line.source and line.source.kind == "continuation" for line in lines)


def _get_identities(fight: Fight) -> set[tuple[int, str]]:
    return {(creature.id, creature.name) for creature in fight.creatures if not creature.hidden}


def _truncate_caption(lines: Sequence[LogLine]) -> LogLines:
    """Keep the last MAX_CAPTION_LINES lines, and the last check before them for its die."""
    check = [line for line in lines[:-MAX_CAPTION_LINES] if line.die][-1:]
    return (*check, *lines[-MAX_CAPTION_LINES:])
