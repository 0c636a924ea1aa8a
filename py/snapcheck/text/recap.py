"""Summarizes one round's public events, for pasting into a chat."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from snapcheck.history.entry import HistoryEntry, LogLine
from snapcheck.history.history import History
from snapcheck.rules.copy_numbers import close_number_gaps
from snapcheck.text.legacy_recap import select_legacy_texts

type LineSelector = Callable[[HistoryEntry], Sequence[LogLine]]


def format_recap(name: str, history: History, get_public_lines: LineSelector) -> str:
    """Summarize the last completed round, or round 1 while it is in progress."""
    round_number = max(1, history.current_state.fight.round - 1)
    entries = [" ".join(texts) for texts in _select_texts(history, round_number, get_public_lines)]
    lines = [f"- {entry}" for entry in reversed(entries) if entry] or ["Nothing to tell."]
    return "\n".join([f"{name}, round {round_number}", *lines])


def _select_texts(
    history: History, round_number: int, get_public_lines: LineSelector
) -> Iterable[list[str]]:
    """Yield each entry's public sentences of round `round_number`, newest entry first."""
    fight = history.current_state.displayed_fight
    creatures = close_number_gaps(fight.creatures)
    # By id, the latest name of each creature that is visible, or was when it was removed.
    names = {creature.id: creature.name for creature in creatures if not creature.hidden}
    legacy_entries, earliest_round = [], history.current_state.fight.round
    for entry in history.iterate_log():
        rounds = [line.source.round for line in entry.lines if line.source]
        if not rounds:
            legacy_entries.append(entry.lines)
            continue
        legacy_entries, earliest_round = [], rounds[0]
        _record_departures(names, entry.lines)
        yield [
            text
            for line in get_public_lines(entry)
            if line.source and line.source.round == round_number
            if (text := _update_name(line.text, line.source.creatures, names))
        ]
        if earliest_round < round_number:
            return
    yield from select_legacy_texts(
        legacy_entries, earliest_round, round_number, fight.scene, creatures
    )


def _record_departures(names: dict[int, str], lines: Iterable[LogLine]) -> None:
    """Update `names` for the creatures that `lines` remove, whose ids may have been reused."""
    for line in lines:
        if line.source and line.source.kind == "departure":
            for creature_id, name in line.source.creatures:
                if line.is_hidden:
                    names.pop(creature_id, None)
                else:
                    names[creature_id] = name


def _update_name(text: str, subjects: Sequence[tuple[int, str]], names: Mapping[int, str]) -> str:
    """Return `text` with its subjects' latest names, or "" if one is not in `names`.

    The first subject starts `text`, and a second one ends it.
    """
    for index, (creature_id, name) in enumerate(subjects):
        before, found, after = text.rpartition(name) if index else text.partition(name)
        if creature_id not in names or not found or (before and not index):
            return ""
        text = before + names[creature_id] + after
    return text
