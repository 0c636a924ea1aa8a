"""Numbering of copies when some are hidden (H5).

The GM and the players use the same names. Visible copies are numbered as if the hidden ones did not
exist, and hidden copies have the numbers above them. Every function keeps the order of its input.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from snapcheck.caching import cache_results
from snapcheck.rules import limits
from snapcheck.rules.creature import Creature
from snapcheck.rules.names import make_unique_names, split_name

Roster = tuple[Creature, ...]

# A longer stem may be truncated to fit its number, so only this many characters identify it.
_STEM_KEY_LENGTH = limits.MAX_NAME_LENGTH - len(f" {limits.MAX_COUNT}")


def close_number_gaps(creatures: Sequence[Creature]) -> Roster:
    """Give the numbers that hidden copies hold to the visible copies above them. Idempotent."""
    if not any(creature.hidden for creature in creatures):
        return tuple(creatures)
    return number_hidden_copies_last(_lower_visible_numbers(creatures))


def number_hidden_copies_last(creatures: Sequence[Creature]) -> Roster:
    """Raise each hidden copy's number above every visible copy's. No visible name changes."""
    roster = list(creatures)
    for visible, hidden in _group_copy_indexes(creatures):
        # "Gnoll 1" implies that there has been a "Gnoll 2", so that number counts as used.
        numbers = [split_name(roster[index].name)[1] for index in visible]
        highest = max((max(number, 2) if number else 1 for number in numbers), default=0)
        for index in sorted(hidden, key=lambda index: _get_number(creatures[index])):
            highest = max(highest + 1, _get_number(roster[index]))
            if highest != _get_number(roster[index]):
                roster[index] = _set_number(roster[index], highest)
    return tuple(roster)


def append_numbered(present: Sequence[Creature], newcomers: Sequence[Creature]) -> Roster:
    """Return `present` followed by `newcomers`, all with unique names."""
    added = list(_lower_visible_numbers(newcomers))
    used_names = [creature.name for creature in present if not creature.hidden]
    for is_hidden in (False, True):
        indexes = [index for index, creature in enumerate(added) if creature.hidden == is_hidden]
        names = make_unique_names([added[index].name for index in indexes], used_names)
        for index, name in zip(indexes, names, strict=True):
            added[index] = replace(added[index], name=name)
        used_names = [*(creature.name for creature in present), *names]
    return number_hidden_copies_last([*present, *added])


def number_revealed_copy(creatures: Sequence[Creature], revealed: Creature) -> Roster:
    """Name `revealed` as a visible newcomer of its kind. With no copies it keeps its name."""
    others = [creature for creature in creatures if creature.id != revealed.id]
    if _get_stem_key(revealed.name) in {_get_stem_key(creature.name) for creature in others}:
        visible_names = (creature.name for creature in others if not creature.hidden)
        (name,) = make_unique_names([split_name(revealed.name)[0]], visible_names)
        revealed = replace(revealed, name=name)
    return number_hidden_copies_last([revealed if c.id == revealed.id else c for c in creatures])


def _lower_visible_numbers(creatures: Sequence[Creature]) -> Sequence[Creature]:
    roster = list(creatures)
    for visible, hidden in _group_copy_indexes(creatures):
        vacated = {_get_number(roster[index]) for index in hidden}
        vacated -= {_get_number(roster[index]) for index in visible}
        lowered = []
        for creature in (roster[index] for index in visible):
            number = _get_number(creature)
            new_number = number - sum(other < number for other in vacated)
            if len(visible) == 1 and new_number == 1 and not vacated.isdisjoint((1, 2)):
                lowered.append(replace(creature, name=split_name(creature.name)[0]))
            else:
                is_lowered = new_number < number
                lowered.append(_set_number(creature, new_number) if is_lowered else creature)
        # "Gnoll 3" and "Gnoll 03" would both become "Gnoll 2".
        if _count_names(lowered) == _count_names(roster[index] for index in visible):
            for index, creature in zip(visible, lowered, strict=True):
                roster[index] = creature
    return roster


def _group_copy_indexes(creatures: Sequence[Creature]) -> Iterable[tuple[list[int], list[int]]]:
    """Return the indexes of the visible and of the hidden copies of each kind with a hidden one."""
    groups: dict[str, tuple[list[int], list[int]]] = {
        _get_stem_key(creature.name): ([], []) for creature in creatures if creature.hidden
    }
    for index, creature in enumerate(creatures if groups else ()):
        if group := groups.get(_get_stem_key(creature.name)):
            visible, hidden = group
            (hidden if creature.hidden else visible).append(index)
    return groups.values()


def _count_names(creatures: Iterable[Creature]) -> int:
    return len({creature.name.casefold() for creature in creatures})


@cache_results(1024)
def _get_stem_key(name: str) -> str:
    return split_name(name)[0][:_STEM_KEY_LENGTH].rstrip().casefold()


def _get_number(creature: Creature) -> int:
    """Return the copy number of `creature`, which is 1 if its name has none."""
    return split_name(creature.name)[1] or 1


def _set_number(creature: Creature, number: int) -> Creature:
    stem, suffix = split_name(creature.name)[0], f" {number}"
    return replace(creature, name=stem[: limits.MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix)
