"""A level row of spaces, used by every picture except the bridge and the sky."""

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.illustration.canvas import render_layer
from snapcheck.illustration.flight_layout import Airspace, FlightTarget, place_fliers
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.geometry import Point, get_span_fraction
from snapcheck.illustration.spaces import SpaceDamage, render_damage, render_space_numbers
from snapcheck.illustration.svg import render_at
from snapcheck.illustration.token_art import Pose, get_landing_pose
from snapcheck.illustration.token_layout import NUMBER_OFFSET_Y, align_tokens, scatter_tokens
from snapcheck.illustration.tokens import render_tokens
from snapcheck.rules.fight import Fight

FLOOR_Y = 42
HALF_WIDTH = 156  # from the centre to either end of the row
BANK_X = 181


def get_floor_x(position: int, space_count: int) -> float:
    if not 1 <= position <= space_count:
        return BANK_X if position else -BANK_X
    return HALF_WIDTH * (2 * get_span_fraction(position, space_count) - 1)


def render_token_layer(
    fight: Fight, focus: Focus, out_pose: Pose, out_offset_y: int, classes: str = ""
) -> Layer:
    """Render the tokens. Those with no position take `out_pose`, at `out_offset_y`."""

    def get_ground(position: int) -> Point:
        return get_floor_x(position, fight.spaces), FLOOR_Y

    standing = [c for c in fight.creatures if c.status == "standing"]
    placements = align_tokens(fight, standing, get_ground)
    placements |= place_fliers(fight, Airspace(), lambda p: FlightTarget(get_ground(p)), placements)
    out = [c for c in fight.creatures if not c.has_position]
    targets = {c.id: get_floor_x(c.position, fight.spaces) for c in out}
    placements |= scatter_tokens(targets, FLOOR_Y + out_offset_y, 0.75, out_pose)
    for c in out:
        if get_landing_pose(c) == "stand":
            placements[c.id] = placements[c.id]._replace(pose="stand", tilt_degrees=0)
    tokens = render_tokens(fight, focus, placements)
    return render_layer("tokens", tokens, classes=classes, is_scenery=not fight.creatures)


def render_spaces(fight: Fight, classes: str = "") -> Layer:
    """Render each space's damage and number."""
    return _render_spaces(SpaceDamage(fight.spaces, fight.worn, fight.gaps), classes)


@cache_results(8)
def _render_spaces(damage: SpaceDamage, classes: str) -> Layer:
    (space_count, worn, gaps), scale = damage, damage.scale
    xs = [get_floor_x(position, space_count) for position in range(space_count + 2)]
    effects = [
        render_at(xs[p], FLOOR_Y, *render_damage(p in worn, p in gaps), scale=scale)
        for p in damage.positions
    ]
    numbers = render_space_numbers([(x, FLOOR_Y + NUMBER_OFFSET_Y) for x in xs])
    return render_layer("spaces", *effects, numbers, classes=classes)
