"""The pose of the gondola, given its lost stays.

Gondola coordinates have their origin at the centre of the deck. It is drawn in four quarters,
one per stay: each half's hull is its near quarter, and its deck is its far quarter.
"""

from collections.abc import Callable
from math import cos, radians, sin, tan
from typing import NamedTuple

from snapcheck.caching import cache_results
from snapcheck.illustration.geometry import FAR, NEAR, Point, Supports, get_end_sign
from snapcheck.rules.collapse_state import End, get_anchored_end, get_stage

DECK_Y = 22  # when level
DECK_HALF_DEPTH = 14  # from the centre of the deck to its near or far edge
HANGING_ZOOM = 0.66  # of the viewport while one end holds, as in picture-airship.css
PIVOT_X = 126  # from the centre to the end that the gondola rotates about
_SWING_DEGREES = 49
# (is the near stay lost, is the far stay lost) -> the droop of that half's (hull, deck)
_DROOP_DEGREES = {
    (False, False): (0, 0), (True, False): (12, 5), (False, True): (7, 11), (True, True): (7, 2),
}  # fmt: skip


class GondolaPose(NamedTuple):
    origin: Point  # the centre of the deck in picture coordinates, before rotation
    rotation_degrees: float  # about `pivot_x`
    droop_degrees: tuple[int, ...]  # by stay
    wall: End | None = None  # the end that holds, if only one does
    pivot_x: int = 0
    scale: float = 1

    def format_transform(self, format_translation: Callable[[float, float], str]) -> str:
        """Return a list with the same functions in every pose, so CSS interpolates along an arc."""
        angle = self.rotation_degrees
        west, centre, east = (angle * (self.wall == end) for end in ("west", None, "east"))
        return (
            f"{format_translation(self.origin[0] - PIVOT_X, self.origin[1])} rotate({west}deg)"
            f" {format_translation(2 * PIVOT_X, 0)} rotate({east}deg)"
            f" {format_translation(-PIVOT_X, 0)} rotate({centre}deg)"
        )

    def invert_transform(self, x: float, y: float) -> Point:
        """Return the point that `format_transform` maps to (`x`, `y`)."""
        x, y = x - self.origin[0] - self.pivot_x, y - self.origin[1]
        x, y = rotate_point(x, y, -self.rotation_degrees)
        return x + self.pivot_x, y

    def transform_point(self, x: float, y: float, side: int) -> Point:
        """Convert a point on the hull (`side` NEAR) or the deck (FAR) to picture coordinates."""
        y += abs(x) * tan(radians(self.droop_degrees[2 * (x > 0) + side]))
        x, y = rotate_point(x * self.scale - self.pivot_x, y * self.scale, self.rotation_degrees)
        return self.origin[0] + self.pivot_x + x, self.origin[1] + y

    def get_foot_point(self, x: float) -> Point:
        """Return the point midway across the deck at `x`, in picture coordinates."""
        near_x, near_y = self.transform_point(x, DECK_HALF_DEPTH, NEAR)
        far_x, far_y = self.transform_point(x, -DECK_HALF_DEPTH, FAR)
        return (near_x + far_x) / 2, (near_y + far_y) / 2


@cache_results(16)
def get_gondola_pose(lost: Supports) -> GondolaPose:
    droops = _DROOP_DEGREES[0 in lost, 1 in lost] + _DROOP_DEGREES[2 in lost, 3 in lost]
    if wall := get_anchored_end(lost):
        sign = get_end_sign(wall)
        origin = sign * (78 - PIVOT_X), 6
        return GondolaPose(origin, -sign * _SWING_DEGREES, droops, wall, sign * PIVOT_X)
    if get_stage(lost) == "final":
        return GondolaPose((0, 72), 24, droops, scale=0.3)
    return GondolaPose((0, DECK_Y), 0, droops)


def rotate_point(x: float, y: float, degrees: float) -> Point:
    angle = radians(degrees)
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)
