"""Pairs this device's revisions of something with those in a backup."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any


def match_revisions[T](
    local: Sequence[T],
    incoming: Sequence[T],
    get_lineage_keys: Callable[[T], Iterable[Hashable]],
    rank_pair: Callable[[T, T], tuple[Any, ...] | None],
) -> dict[int, T]:
    """Return a one-to-one matching, as the local revision for each matched index of `incoming`.

    Only revisions that share a lineage key are compared. `rank_pair` returns None if neither
    descends from the other, and lower ranks are matched first. If it is symmetric, two devices
    that import each other's backups choose the same pairs, and so end with the same revisions.
    """
    local_indices: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, revision in enumerate(local):
        for key in get_lineage_keys(revision):
            local_indices[key].append(index)
    candidates = sorted(
        (rank, local_index, incoming_index)
        for incoming_index, revision in enumerate(incoming)
        for local_index in {i for key in get_lineage_keys(revision) for i in local_indices[key]}
        if (rank := rank_pair(local[local_index], revision)) is not None
    )
    matches: dict[int, T] = {}
    matched_indices = set[int]()
    for _, local_index, incoming_index in candidates:
        if local_index not in matched_indices and incoming_index not in matches:
            matched_indices.add(local_index)
            matches[incoming_index] = local[local_index]
    return matches
