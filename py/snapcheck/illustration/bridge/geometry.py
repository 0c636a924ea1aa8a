"""The geometry of the bridge, given its lost supports.

The parameter `t` runs from 0 at the west bank to 1 at the east. A `side` is NEAR or FAR.
"""

from math import pi, sin
from typing import NamedTuple

from snapcheck.caching import cache_results
from snapcheck.illustration.geometry import (
    FAR,
    NEAR,
    Point,
    Supports,
    get_span_fraction,
    interpolate_point,
)
from snapcheck.illustration.token_layout import NUMBER_OFFSET_Y
from snapcheck.rules.collapse_state import End

POST_BASES = ((157, 6), (135, -13))  # by side, at the east end; the west end is mirrored
POST_HEIGHTS = (38, 37)
PIVOT_X = 146  # the ladder rotates about (±PIVOT_X, 0)
BANK_X, BANK_Y = 181, 9
BANK_SETBACK = 40  # added on the ladder's bank, to clear the space numbers
SAG_DEPTH = 20
TILTED_DECK_HEIGHT = 46
LADDER_LENGTH = 236
LADDER_RAIL_XS = (163, 119)
LADDER_ZOOM = 0.7  # approximate zoom of the viewport, which token scales compensate for


class BridgeShape(NamedTuple):
    lost: Supports
    wall: End | None  # the end that the ladder hangs from

    @property
    def sign(self) -> int:
        """The sign of x at the ladder's wall."""
        return -1 if self.wall == "west" else 1

    def get_slack(self, side: int, t: float) -> float:
        """Return 1 where `side` has lost its rope and 0 where not, with a smoothstep between."""
        is_west_lost, is_east_lost = side in self.lost, side + 2 in self.lost
        if is_west_lost == is_east_lost:
            return int(is_west_lost)
        fraction = min(1, max(0, (0.625 - (t if is_west_lost else 1 - t)) / 0.25))
        return fraction * fraction * (3 - 2 * fraction)

    def get_tilt(self, t: float) -> float:
        """Return 0 where the deck is level, up to 1 where it is vertical."""
        return 0 if self.wall else max(self.get_slack(NEAR, t), self.get_slack(FAR, t))

    def get_recoil(self, side: int, t: float) -> float:
        """Return 1 at the free end of a broken rope, falling to 0 a quarter of the span away."""
        return 0 if self.wall else self.get_slack(side, t) * max(0, abs(t - 0.5) - 0.25) * 4

    def is_ladder_tied(self, side: int) -> bool:
        """Return whether the support on `side` at the ladder's wall is intact."""
        return side + (2 if self.wall == "east" else 0) not in self.lost


@cache_results(2048)
def get_edge_point(shape: BridgeShape, side: int, t: float) -> Point:
    """Return the point at `t` on the deck's near or far edge."""
    if shape.wall:
        return _get_ladder_point(shape, side, t)
    tilt = shape.get_tilt(t)
    if not tilt:
        return _get_level_point(side, t)
    # The two edges converge where the deck twists from level to vertical.
    level = _get_level_point(NEAR, t), _get_level_point(FAR, t)
    twist_point = interpolate_point(*level, 0.4 + 0.2 * side)
    if tilt <= 0.5:
        return interpolate_point(level[side], twist_point, 2 * tilt)
    upper = FAR if shape.get_slack(NEAR, t) >= shape.get_slack(FAR, t) else NEAR
    x, y = interpolate_point(level[upper], level[1 - upper], 0.3 * sin(pi * t))
    y += TILTED_DECK_HEIGHT * (side != upper)
    return interpolate_point(twist_point, (x, y), 2 * tilt - 1)


def get_handrail_point(shape: BridgeShape, side: int, t: float) -> Point:
    x, y = get_edge_point(shape, side, t)
    if shape.wall:
        depth = t if shape.wall == "west" else 1 - t
        if depth == 0 and shape.is_ladder_tied(side):
            return x, y - POST_HEIGHTS[side] + 4
        wave = 5 * sin(depth * 17 + side) * depth
        return x + shape.sign * (6 - 12 * side) + wave, y + 16 * depth**6
    taut_point = x, y - (POST_HEIGHTS[side] - 4) + 6 * sin(pi * t)
    if not (slack := shape.get_slack(side, t)):
        return taut_point
    recoil = shape.get_recoil(side, t)
    slack_point = x + recoil**2 * (34 if t < 0.5 else -34), y + 3 + 46 * recoil**2
    return interpolate_point(taut_point, slack_point, slack)


def get_centre_point(shape: BridgeShape, t: float) -> Point:
    return interpolate_point(get_edge_point(shape, NEAR, t), get_edge_point(shape, FAR, t), 0.5)


def get_foot_point(shape: BridgeShape, t: float) -> Point:
    """Return where a figure's feet go: mid-deck, or below the upper edge of a tilted deck."""
    x, y = interpolate_point(_get_level_point(NEAR, t), _get_level_point(FAR, t), 0.5)
    if shape.get_tilt(t) <= 0.5:
        return x, y + 4
    return x, min(get_edge_point(shape, NEAR, t)[1], get_edge_point(shape, FAR, t)[1]) + 35


@cache_results(512)
def get_ground_point(shape: BridgeShape, space_count: int, position: int) -> Point:
    if not 1 <= position <= space_count:
        x = BANK_X + BANK_SETBACK * (shape.wall == ("east" if position else "west"))
        return x if position else -x, BANK_Y
    return get_foot_point(shape, get_span_fraction(position, space_count))


@cache_results(8)
def list_number_points(shape: BridgeShape, space_count: int) -> list[Point]:
    """Return the point of each position's number, including both banks."""
    points = [get_ground_point(shape, space_count, p) for p in range(space_count + 2)]
    for position, (x, y) in enumerate(points[1:-1], 1):
        if shape.wall:
            rung_x, rung_y = get_centre_point(shape, get_span_fraction(position, space_count))
            points[position] = rung_x + shape.sign * 38, rung_y + 6
        else:
            points[position] = x, y + NUMBER_OFFSET_Y
    return points


def _get_level_point(side: int, t: float) -> Point:
    x, y = POST_BASES[side]
    return x * (2 * t - 1), y + 4 * SAG_DEPTH * t * (1 - t)


def _get_ladder_point(shape: BridgeShape, side: int, t: float) -> Point:
    depth = t if shape.wall == "west" else 1 - t
    x, y = interpolate_point(POST_BASES[side], (LADDER_RAIL_XS[side], -4 * side), min(1, depth * 6))
    if not shape.is_ladder_tied(side):
        x += (8 if side == FAR else -8) * (1 - depth)
        y += (14 + 20 * side) * (1 - depth) ** 2
    return shape.sign * (x + 2 * sin(depth * 7)), y + LADDER_LENGTH * depth
