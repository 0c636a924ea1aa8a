"""The extent of the occupied spaces, to which picture-bridge.css fits the viewport.

Everything that moves the viewport is in this scenery layer and not in the state layer, so that the
viewport moves with the deck, one frame after the card.
"""

from math import ceil, floor
from typing import NamedTuple

from snapcheck.components.layout import Layer
from snapcheck.components.markup import render_template
from snapcheck.illustration.bridge.geometry import BridgeShape, list_number_points
from snapcheck.illustration.bridge.riverbed import RIVERBED_Y
from snapcheck.illustration.canvas import render_flags
from snapcheck.illustration.token_art import TOKEN_BOTTOM_Y
from snapcheck.illustration.token_layout import Placements, get_token_box
from snapcheck.rules.fight import Fight

_STEP = 12  # each edge is a multiple of this, so that few moves change the viewport
_SPAN_HALF_WIDTH = 168  # to the outer posts
_MARGIN = 36  # along the deck beyond a token, so that the next spaces can be tapped
_MAX_CROPPED_WIDTH = 240  # a wider fight would gain too little to be worth cropping the posts
_LADDER_MARGIN = 16
_SWAY_MARGIN = 8  # around a flier, which the sway animation moves further than the deck
_LEAN_MARGIN = 5  # above a wide figure, whose corner rises as it leans at peak momentum
_NUMBER_HALF_WIDTH = 12


class Extent(NamedTuple):
    left: int
    right: int
    top: int
    bottom: int
    upper_right: int  # of the tokens that could go under the buttons


def get_extent(fight: Fight, shape: BridgeShape, placements: Placements) -> Extent:
    """Return the box around every token and the spaces beside it, or with none, around the deck.

    Once a rope is damaged, the box of a bridge that still spans the ravine includes its posts.
    """
    numbers = list_number_points(shape, fight.spaces)
    points, upper_xs, flier_positions = [], [], []
    is_fallen = fight.stage == "final"
    for c in fight.creatures:
        if c.has_position or c.status == "falling" or (is_fallen and c.status == "landed"):
            left, right, top, bottom = get_token_box(c, placements[c.id])
            if c.status == "flying":
                left, right, top = left - _SWAY_MARGIN, right + _SWAY_MARGIN, top - _SWAY_MARGIN
                flier_positions.append(c.position)
            elif c.size in ("huge", "gargantuan"):
                top -= _LEAN_MARGIN
            points += [(left, top), (right, bottom)]
            if not (shape.wall and fight.aboard and c.status == "falling"):  # that is placed low
                upper_xs.append(right)
    if is_fallen:
        points.append((0, RIVERBED_Y + TOKEN_BOTTOM_Y))
    occupied = [numbers[c.position] for c in fight.aboard] or numbers[1:-1]
    occupied += [numbers[p] for p in flier_positions if fight.is_space(p)]
    for x, y in occupied:
        if shape.wall:
            points += [(x - _NUMBER_HALF_WIDTH, y - _LADDER_MARGIN), (x + _NUMBER_HALF_WIDTH, y)]
        else:
            left, right = max(x - _MARGIN, -_SPAN_HALF_WIDTH), min(x + _MARGIN, _SPAN_HALF_WIDTH)
            points += [(left, -36), (right, y)]  # from the tops of the posts
    points += [numbers[p] for p in flier_positions]
    if shape.wall and not fight.aboard:
        points.append((shape.sign * 100, -36))
    xs, ys = zip(*points, strict=True)
    if not shape.wall and (max(xs) - min(xs) > _MAX_CROPPED_WIDTH or fight.lost or fight.frayed):
        xs += -_SPAN_HALF_WIDTH, _SPAN_HALF_WIDTH
    low_x, low_y = (_STEP * floor(min(values) / _STEP) for values in (xs, ys))
    high_x, high_y = (_STEP * ceil(max(values) / _STEP) for values in (xs, ys))
    upper_right = _STEP * ceil(max(upper_xs, default=low_x + 1) / _STEP)
    return Extent(low_x, high_x, low_y, high_y, upper_right)


def render_viewport(fight: Fight, shape: BridgeShape, placements: Placements) -> Layer:
    left, right, top, bottom, upper_right = get_extent(fight, shape, placements)
    flags = render_flags(fallen=fight.stage == "final")
    if shape.wall:
        flags.append(render_template(t' data-hangs="{shape.wall}"'))
    # A rule, because the properties are not inherited and every sibling layer needs them.
    markup = render_template(
        t'<div id="layer-frame" aria-hidden="true"{flags}><style>.pic-layer{{'
        t"--centre-x:{(left + right) // 2};--centre-y:{(top + bottom) // 2};"
        t"--extent-width:{right - left};--extent-height:{bottom - top};"
        t"--upper-width:{upper_right - left}}}</style></div>"
    )
    return Layer("layer-frame", markup, is_scenery=True)
