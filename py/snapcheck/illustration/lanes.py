"""Collision-free layout of tokens along one axis, in parallel lanes."""

from math import ceil, inf
from typing import NamedTuple

from snapcheck.caching import cache_results

LANE_COST_PITCHES = 0.42  # moving out one lane costs as much as sliding this many pitches


class LaneSlot(NamedTuple):
    offset: float  # along the axis
    lane: int  # 0 is on the ground


def get_token_scale(count: int) -> float:
    """Return the scale for `count` tokens. It is stepped, so adding one rarely resizes them."""
    return 1 if count <= 24 else 0.8 if count <= 48 else 0.6 if count <= 110 else 0.45


@cache_results(16)
def assign_slots(
    targets: tuple[float, ...], pitch: float, lane_count: int, low: float, high: float
) -> tuple[LaneSlot, ...]:
    """Return a slot near each of `targets`, from `low` to `high` and `pitch` apart in its lane."""
    capacity = int((high - low) / pitch) + 1
    lane_count = max(lane_count, ceil(len(targets) / capacity))
    rows: list[list[tuple[int, float]]] = [[] for _ in range(lane_count)]
    free_offsets = [low] * lane_count
    for target, index in sorted(_spread_duplicates(targets, pitch, lane_count)):
        best_lane, min_cost = 0, inf
        for lane, row in enumerate(rows):
            cost = lane * LANE_COST_PITCHES * pitch
            if cost >= min_cost:
                break
            cost += max(0, free_offsets[lane] - target)
            if cost < min_cost and len(row) < capacity:
                best_lane, min_cost = lane, cost
        offset = max(target, free_offsets[best_lane])
        rows[best_lane].append((index, offset))
        free_offsets[best_lane] = offset + pitch
    slots = {}
    for lane, row in enumerate(rows):
        limit = high
        for index, offset in reversed(row):  # shift back the slots that exceed `high`
            limit = min(offset, limit)
            slots[index] = LaneSlot(limit, lane)
            limit -= pitch
    return tuple([slots[index] for index in range(len(targets))])


def assign_lanes(targets: tuple[float, ...], pitch: float) -> tuple[LaneSlot, ...]:
    """Return a slot at exactly each of `targets`, in the first lane that is free there."""
    free_offsets: list[float] = []
    slots = {}
    for target, index in sorted((target, index) for index, target in enumerate(targets)):
        lane = next((n for n, free in enumerate(free_offsets) if free <= target), len(free_offsets))
        free_offsets[lane : lane + 1] = [target + pitch]
        slots[index] = LaneSlot(target, lane)
    return tuple([slots[index] for index in range(len(targets))])


def _spread_duplicates(
    targets: tuple[float, ...], pitch: float, lane_count: int
) -> list[tuple[float, int]]:
    """Return (offset, index) pairs, with equal `targets` spread over the fewest columns."""
    indices_by_target: dict[float, list[int]] = {}
    for index, target in enumerate(targets):
        indices_by_target.setdefault(target, []).append(index)
    spread = []
    for target, indices in indices_by_target.items():
        column_count = ceil(len(indices) / lane_count)
        for rank, index in enumerate(indices):
            spread.append((target + (rank % column_count - (column_count - 1) / 2) * pitch, index))
    return spread
