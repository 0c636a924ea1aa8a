"""Numeric suffixes that distinguish the copies of a creature."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from snapcheck.caching import cache_results
from snapcheck.rules import limits


@cache_results(1024)
def split_name(name: str) -> tuple[str, int]:
    """Return the stem and number of `name`: ("Gnoll", 3) for "Gnoll 3", ("Ogre", 0) for "Ogre"."""
    match = re.fullmatch(r"(.*\S.*) ([0-9]{1,6})", name)
    return (match[1], int(match[2])) if match else (name, 0)


def make_unique_names(names: Sequence[str], existing: Iterable[str]) -> list[str]:
    """Return `names`, with each duplicate numbered above the highest number of its stem."""
    used = {name.casefold() for name in existing}
    counts = Counter(name.casefold() for name in names)
    highest: Counter[str] = Counter()
    for stem, number in map(split_name, used):
        highest[stem] = max(highest[stem], number or 1)
    unique_names = []
    for name in names:
        stem, number = split_name(name)
        key, candidate = stem.casefold(), name
        is_copy = not number and (highest[key] or counts[key] > 1)
        while is_copy or candidate.casefold() in used:
            is_copy = False
            highest[key] += 1
            suffix = f" {highest[key]}"
            candidate = stem[: limits.MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
        highest[key] = max(highest[key], number or 1)
        used.add(candidate.casefold())
        unique_names.append(candidate)
    return unique_names
