"""The artwork of a flier and its passengers, relative to the centre of the flier's badge."""

from math import atan2, degrees, hypot
from typing import NamedTuple

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.markup import render_template
from snapcheck.illustration.geometry import Box, Point, merge_boxes
from snapcheck.illustration.silhouettes import Figure
from snapcheck.illustration.svg import render_at, render_use
from snapcheck.illustration.token_art import (
    FEET_Y,
    FIGURE_HEIGHT,
    SIDE_COLOURS,
    TOKEN_BOTTOM_Y,
    TOKEN_WIDTH,
    Drawing,
)
from snapcheck.rules.creature import Side

# These match art/flight.svg.
_DRAGON_BOX, _DRAGON_SCALE, _CLAW_POINT = Box(-80, 80, -66, 12), 1.5, (28, 6)
_WINGS_BOX = Box(-32, 32, -44, 0)

_BADGE_BOX = Box(-13, 13, -13, TOKEN_BOTTOM_Y + 1)
_WAIST_HEIGHT = 13  # above a medium figure's feet
_BADGE_GAP = 22  # from a passenger's figure to the centre of its badge
_MAX_FIGURE_COUNT = 2  # further passengers are only badges
_LINE_LENGTH = 48  # of a shadow's line, before it is scaled


class Member(NamedTuple):
    """A flier or a passenger."""

    figure: Figure
    side: Side
    is_down: bool


class Formation(NamedTuple):
    parts: tuple[tuple[Point, Drawing], ...]  # each badge's centre, with the flier's first
    box: Box


@cache_results(64)
def arrange_formation(flier: Member, passengers: tuple[Member, ...], facing: int) -> Formation:
    """Arrange `passengers` under `flier`, which faces east if `facing` is 1 and west if -1."""
    parts: list[tuple[Point, Drawing]] = [((0, 0), _draw_flier(flier, facing))]
    for passenger, sign in zip(passengers, (facing, -facing), strict=False):
        if flier.figure.silhouette == "dragon":
            parts.append(_draw_in_claws(passenger, sign, _get_dragon_scale(flier.figure)))
        else:
            parts.append(_draw_hanging(passenger, sign, 9 * (len(passengers) > 1)))
    top = max(y + drawing.box.bottom for (_, y), drawing in parts) + TOKEN_WIDTH / 2
    others = passengers[_MAX_FIGURE_COUNT:]
    column_count = min(len(others), max(4, round((2 * len(others)) ** 0.5)))
    for index in range(len(others)):
        row, column = divmod(index, column_count)
        x, y = (column - (column_count - 1) / 2) * 26, top + row * 28
        parts.append(((x, y), Drawing((render_use("grip"),), _BADGE_BOX, is_in_front=True)))
    return Formation(tuple(parts), merge_boxes([d.box.translate(*point) for point, d in parts]))


def _get_dragon_scale(figure: Figure) -> float:
    return max(0.45, figure.scale / _DRAGON_SCALE)


def _draw_flier(flier: Member, facing: int) -> Drawing:
    silhouette, scale = flier.figure
    if silhouette == "dragon":
        scale, box = _get_dragon_scale(flier.figure), _DRAGON_BOX
        markup = [_render_figure("spread-dragon", flier.side, 0, FEET_Y, 0, 2 * scale, facing)]
    else:
        box, lift = _WINGS_BOX, 6 * scale * (silhouette == "beast")
        markup = [
            _render_figure("spread-wings", flier.side, 0, FEET_Y + lift, 0, 2 * scale, 1),
            _render_figure(f"{silhouette}-stand", flier.side, 0, FEET_Y, 8 * facing, scale, facing),
        ]
    return Drawing(tuple(markup), merge_boxes([box.scale(scale).translate(0, FEET_Y), _BADGE_BOX]))


def _draw_in_claws(passenger: Member, sign: int, dragon_scale: float) -> tuple[Point, Drawing]:
    """Draw `passenger` held by the waist, on the side of the dragon that `sign` gives."""
    scale = min(passenger.figure.scale, 1.1)
    claw_x, claw_y = max(26, _CLAW_POINT[0] * dragon_scale), _CLAW_POINT[1] * dragon_scale + FEET_Y
    x, y, angle = -sign * (_BADGE_GAP + 10), -2, sign * (125 if passenger.is_down else 72)
    part = f"{passenger.figure.silhouette}-flail"
    figure = _render_figure(part, passenger.side, x, y, angle, scale, sign, _WAIST_HEIGHT)
    talons = render_at(x, y - 3, render_use("talons"), scale=0.75)
    box = merge_boxes([Box(-22, 22, -18, 18).scale(scale).translate(x, y), _BADGE_BOX])
    return (sign * claw_x - x, claw_y + 9 - y), Drawing((figure, talons), box)


def _draw_hanging(passenger: Member, sign: int, offset_x: float) -> tuple[Point, Drawing]:
    """Draw `passenger` below its carrier's badge, `offset_x` towards the side that `sign` gives."""
    scale = 0.9 * min(passenger.figure.scale, 1.1)
    x, y, part = -sign * _BADGE_GAP, -18, f"{passenger.figure.silhouette}-reach"
    # One that is down hangs by its feet.
    angle, pivot_height = (180, 0) if passenger.is_down else (0, FIGURE_HEIGHT)
    figure = _render_figure(part, passenger.side, x, y, angle, scale, sign, pivot_height)
    box = merge_boxes([Box(-14, 14, 0, FIGURE_HEIGHT).scale(scale).translate(x, y), _BADGE_BOX])
    return (sign * offset_x - x, 10 - y), Drawing((figure,), box)


def _render_figure(
    part: str,
    side: Side,
    x: float,
    y: float,
    angle: float,
    scale: float,
    facing: int,
    pivot_height: float = 0,
) -> Markup:
    """Render `part` with the point `pivot_height` above its origin at (`x`, `y`)."""
    transform = f"translate({x:g} {y:g}) rotate({angle:g}) scale({facing * scale:.3g} {scale:.3g})"
    if pivot_height:
        transform += f" translate(0 {pivot_height:g})"
    return render_template(
        t'<use href="#pic-{part}" class="pic-figure" fill="{SIDE_COLOURS[side]}"'
        t' transform="{transform}"/>'
    )


@cache_results(128)
def render_shadow(creature_id: int, ground: Point, flier: Point, has_ground: bool) -> Markup:
    """Render a line from `ground` to `flier`, and a shadow at `ground` if `has_ground`."""
    dx, dy = flier[0] - ground[0], flier[1] - ground[1]
    line = f"rotate({degrees(atan2(dx, -dy)):.0f}deg) scaleY({hypot(dx, dy) / _LINE_LENGTH:.2f})"
    shadow = render_use("flier-shadow") if has_ground else Markup()
    return render_template(
        t'<g id="pic-shadow-{creature_id}" class="pic-shadow"'
        t' style="transform:translate({ground[0]:.0f}px,{ground[1]:.0f}px)">'
        t'<g style="transform:{line}"><path d="M0 0v-{_LINE_LENGTH}"/>'
        t'<path class="pic-shadow-dashes" d="M0 0v-{_LINE_LENGTH}"/></g>{shadow}</g>'
    )
