"""The four stays, from the envelope's boom to the gondola."""

from math import atan2, degrees, hypot

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.components.markup import render_template
from snapcheck.illustration.airship.geometry import DECK_HALF_DEPTH, PIVOT_X, get_gondola_pose
from snapcheck.illustration.art import Art
from snapcheck.illustration.canvas import render_layer
from snapcheck.illustration.floor import get_floor_x
from snapcheck.illustration.geometry import NEAR, Supports, get_support_sign
from snapcheck.illustration.spaces import render_space_numbers
from snapcheck.illustration.svg import format_classes, render_at, render_effect, render_use
from snapcheck.rules.collapse_state import SUPPORTS

ENVELOPE = Art("airship_envelope")
_BOOM_Y = -54
_BOOM_ANCHOR_XS = (138, 84)  # by side
_GONDOLA_ANCHORS = ((PIVOT_X, DECK_HALF_DEPTH), (104, -DECK_HALF_DEPTH))
_UNSCALED_LENGTH = 100


@cache_results(8)
def render_stays(lost: Supports, frayed: Supports, space_count: int) -> Layer:
    """Render the ladders, the stays and the space numbers."""
    xs = [get_floor_x(position, space_count) for position in range(space_count + 2)]
    # Once the gondola has dropped, fliers are still above the spaces that it had.
    deck = get_gondola_pose(() if len(lost) == len(SUPPORTS) else lost)
    numbers = render_space_numbers([deck.transform_point(x, 25.5, NEAR) for x in xs], len(lost))
    stays = [_render_stay(stay, lost, stay in frayed) for stay in reversed(SUPPORTS)]
    return render_layer("stays", ENVELOPE["ladders"], *stays, numbers)


def _render_stay(stay: int, lost: Supports, is_frayed: bool) -> Markup:
    side, sign = stay % 2, get_support_sign(stay)
    boom_x, (anchor_x, anchor_y) = sign * _BOOM_ANCHOR_XS[side], _GONDOLA_ANCHORS[side]
    angle, length = 0.0, 20.0  # a lost stay retracts to the boom
    if stay not in lost:
        x, y = get_gondola_pose(lost).transform_point(sign * anchor_x, anchor_y, side)
        angle, length = degrees(atan2(boom_x - x, y - _BOOM_Y)), hypot(boom_x - x, y - _BOOM_Y)
    width = 1 if side == NEAR else 0.8
    transform = f"rotate({angle:.1f}deg) scale({width},{length / _UNSCALED_LENGTH:.2f})"
    line = render_template(
        t'<g class="{format_classes("stay", lost=stay in lost)}" style="transform:{transform}">'
        t"{render_use('stay')}{render_effect('strands', is_frayed, render_use('strands'))}</g>"
    )
    stub = render_effect("parted-stay", stay in lost, render_use("parted-stay"))
    return render_at(boom_x, _BOOM_Y, line, stub)
