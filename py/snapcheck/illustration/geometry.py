"""Geometry shared by all pictures.

The fight stays within x -200 to 200 and y -90 to 110, which is always visible. Scenery extends
beyond that to fill a viewport of any aspect ratio.
"""

from collections.abc import Iterable
from typing import NamedTuple

from snapcheck.rules.collapse_state import End, get_support_end

type Point = tuple[float, float]
type Supports = tuple[int, ...]

NEAR, FAR = 0, 1  # a support's side is its index modulo 2
SIDE_NAMES = ("near", "far")


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def translate(self, x: float, y: float) -> Box:
        return Box(self.left + x, self.right + x, self.top + y, self.bottom + y)

    def scale(self, factor: float) -> Box:
        return Box(self.left * factor, self.right * factor, self.top * factor, self.bottom * factor)


def merge_boxes(boxes: Iterable[Box]) -> Box:
    """Return the bounding box of `boxes`."""
    lefts, rights, tops, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), max(rights), min(tops), max(bottoms))


def get_end_sign(end: End | None) -> int:
    """Return the sign of x at `end`."""
    return -1 if end == "west" else 1


def get_support_sign(support: int) -> int:
    return get_end_sign(get_support_end(support))


def count_losses(end: End, lost: Supports) -> int:
    return [get_support_end(support) for support in lost].count(end)


def get_span_fraction(position: int, space_count: int) -> float:
    """Return the centre of the space at `position`, from 0 at the west end to 1 at the east."""
    return (position - 0.5) / space_count


def interpolate_point(start: Point, end: Point, fraction: float) -> Point:
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


def get_jitter(seed: int, low: float = -1, high: float = 1) -> float:
    """Hash `seed` to a number from `low` to `high` that is the same on every platform."""
    mixed = (seed + 1) * 0x9E3779B1 & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA6B & 0xFFFFFFFF
    return low + (high - low) * ((mixed ^ mixed >> 13) & 0xFFFF) / 0xFFFF
