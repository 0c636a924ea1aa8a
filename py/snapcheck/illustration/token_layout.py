"""Token placement shared by the pictures."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.illustration.geometry import Box, Point, get_jitter
from snapcheck.illustration.lanes import assign_slots, get_token_scale
from snapcheck.illustration.silhouettes import Figure, get_figure
from snapcheck.illustration.token_art import (
    FIGURE_HALF_WIDTH,
    TOKEN_BOTTOM_Y,
    TOKEN_WIDTH,
    Drawing,
    Pose,
    get_token_height,
)
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight

MAX_CENTRE_X = 186  # of a token's origin
MAX_EXTENT_X = 195  # of any part of a token, which leaves room for the sway animation
BADGE_OFFSET_Y = 5  # from the ground to the centre of a badge
NUMBER_OFFSET_Y = 28  # from the ground to a space's number, below the badge
_PLUNGE_REACH = 42  # from the badge to the feet, in the "plunge" pose


class Placement(NamedTuple):
    x: float
    y: float
    scale: float = 1
    pose: Pose = "stand"
    anchor: Point | None = None  # the end of its leader line, if the token has been displaced
    tilt_degrees: float = 0
    annotation: Markup = Markup()  # moves with the token
    drawing: Drawing | None = None  # if it is airborne
    shadow: Markup = Markup()  # on the ground below a flier


type Placements = dict[int, Placement]  # by creature id


def get_token_box(creature: Creature, placement: Placement) -> Box:
    """Return the bounding box of `creature`'s token, in picture coordinates."""
    return _get_token_box(get_figure(creature), placement)


@cache_results(512)
def _get_token_box(figure: Figure, placement: Placement) -> Box:
    x, y, scale, pose = placement[:4]
    if placement.drawing:
        return placement.drawing.box.scale(scale).translate(x, y)
    min_half_width = _PLUNGE_REACH if pose == "plunge" else TOKEN_WIDTH / 2
    half_width = max(FIGURE_HALF_WIDTH * figure.scale, min_half_width) * scale
    top = y - get_token_height(figure, pose) * scale
    return Box(x - half_width, x + half_width, top, y + TOKEN_BOTTOM_Y * scale)


def align_tokens(
    fight: Fight,
    creatures: list[Creature],
    get_ground: Callable[[int], Point],
    zoom: float = 1,
    stacks_down: bool = False,
    margin: float = 0,
) -> Placements:
    """Place the largest of `creatures` at each position on the ground, and stack the others.

    The stack is above its figure, or below the space's number if `stacks_down`.
    `margin` widens the limits on x, for a viewport that is zoomed out to `zoom`.
    """
    scale = get_token_scale(len(fight.creatures)) / zoom
    figures = {c.id: get_figure(c) for c in creatures}
    creatures = sorted(creatures, key=lambda c: (c.is_down, -figures[c.id].scale))
    points = [get_ground(c.position) for c in creatures]
    targets, lane_count = tuple([x for x, _ in points]), round(3.4 / scale / zoom)
    limit = MAX_CENTRE_X + margin
    slots = assign_slots(targets, TOKEN_WIDTH * scale, lane_count, -limit, limit)
    front_figures = {c.position: figures[c.id] for c in reversed(creatures)}
    placements = {}
    for c, (ground_x, ground_y), (offset, lane) in zip(creatures, points, slots, strict=True):
        is_holding = fight.is_holding(c)
        pose: Pose = "grip" if is_holding else "badge"
        x, y, anchor = offset, ground_y + BADGE_OFFSET_Y * scale, None
        if not lane:
            max_x = MAX_EXTENT_X + margin - FIGURE_HALF_WIDTH * figures[c.id].scale * scale
            x, pose = max(-max_x, min(max_x, x)), "hold" if is_holding else "stand"
        elif stacks_down:
            y += lane * TOKEN_WIDTH * scale + 13 * fight.is_space(c.position)
        else:
            height = get_token_height(front_figures[c.position], "stand")
            y -= (height - 10 + lane * TOKEN_WIDTH) * scale
        if lane or abs(offset - ground_x) > 4:
            is_below_number = stacks_down and fight.is_space(c.position)
            anchor = ground_x, ground_y + (NUMBER_OFFSET_Y + 2) * is_below_number
        placements[c.id] = Placement(x, y, scale, pose, anchor)
    return placements


def scatter_tokens(
    targets: dict[int, float], y: float, scale: float, pose: Pose, max_x: float = MAX_CENTRE_X
) -> Placements:
    """Place tilted tokens near `y`. `targets` maps each creature id to its preferred x."""
    if not targets:
        return {}
    scale *= get_token_scale(2 * len(targets))
    pitch, max_tilt = 1.25 * TOKEN_WIDTH * scale, 40 if pose == "fall" else 6
    slots = assign_slots(tuple(targets.values()), pitch, 2, -max_x, max_x)
    placements = {}
    for creature_id, (x, lane) in zip(targets, slots, strict=True):
        offset_y = (lane - get_jitter(creature_id) / 4) * pitch
        tilt = max_tilt * get_jitter(-creature_id)
        placements[creature_id] = Placement(x, y - offset_y, scale, pose, tilt_degrees=tilt)
    return placements
