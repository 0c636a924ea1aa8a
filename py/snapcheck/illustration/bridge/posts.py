"""The four posts, each showing the state of its rope."""

from math import atan2, degrees

from markupsafe import Markup

from snapcheck.components.markup import render_template
from snapcheck.illustration.art import Art
from snapcheck.illustration.bridge.deck import BAY_COUNT
from snapcheck.illustration.bridge.geometry import (
    POST_BASES,
    POST_HEIGHTS,
    BridgeShape,
    get_handrail_point,
)
from snapcheck.illustration.geometry import SIDE_NAMES, get_support_sign, interpolate_point
from snapcheck.illustration.svg import format_classes, render_at, render_group

PIECES = Art("bridge_pieces")


def render_post(support: int, is_lost: bool) -> Markup:
    side, sign = support % 2, get_support_sign(support)
    (x, y), name = POST_BASES[side], SIDE_NAMES[side]
    stub = render_at(-3, 4 - POST_HEIGHTS[side], PIECES.render_effect("rope-stub", is_lost))
    post = render_group(format_classes("post", lost=is_lost), PIECES[f"{name}-post"], stub)
    return render_at(sign * x, y, PIECES[f"{name}-footing"], post, facing=sign)


def render_fray(shape: BridgeShape, support: int, is_frayed: bool) -> Markup:
    """Render the loose strands on the rope of `support`, near its post."""
    start_t, end_t = (n / BAY_COUNT if support < 2 else 1 - n / BAY_COUNT for n in (1, 2))
    if shape.wall:
        start_t, end_t = round(start_t), start_t
    start, end = (get_handrail_point(shape, support % 2, t) for t in (start_t, end_t))
    x, y = interpolate_point(start, end, 0.25 if shape.wall else 0)
    angle = degrees(atan2(end[1] - start[1], end[0] - start[0])) % 180
    angle -= 180 if angle > 90 else 0
    return render_template(
        t'<use href="#pic-fray" class="{format_classes("fray", frayed=is_frayed)}"'
        t' style="transform:translate({x:.1f}px,{y:.1f}px) rotate({angle:.0f}deg)'
        t' scale({1 if is_frayed else 0.2})"/>'
    )
