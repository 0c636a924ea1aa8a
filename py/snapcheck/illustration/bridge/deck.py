"""The deck and its handrails, as sprites.

Each half has a sprite for every variant, and only the active one has content. CSS gives an empty
sprite the initial transform of its transition, so activating it starts that transition.
"""

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.components.markup import render_template
from snapcheck.illustration.bridge.geometry import BridgeShape, get_edge_point, get_handrail_point
from snapcheck.illustration.bridge.planks import SpanRange, render_planks
from snapcheck.illustration.canvas import render_sprite, render_sprite_group, stack_sprites
from snapcheck.illustration.geometry import FAR, NEAR, Point
from snapcheck.illustration.spaces import SpaceDamage

BAY_COUNT = 8  # intervals between the ties
SEGMENT_COUNT = 32  # line segments in a full-length curve
_HALVES, _FULL_SPAN = ((0, 0.5), (0.5, 1)), (0, 1)
# The page keeps the previous children, so the deck falls in the shape that it last had.
_FALLEN_DECK = Markup('<div class="pic-group pic-span is-fallen" data-keeps-contents=""></div>')


@cache_results(8)
def render_deck(shape: BridgeShape, damage: SpaceDamage, is_fallen: bool) -> Layer:
    span = _FALLEN_DECK if is_fallen else _render_span(shape, damage)
    return stack_sprites("deck", render_sprite_group("sway", span))


def _render_span(shape: BridgeShape, damage: SpaceDamage) -> Markup:
    def render_walkway(span: SpanRange) -> list[Markup]:
        far, near = _render_stringer(shape, FAR, span), _render_stringer(shape, NEAR, span)
        return [far, *render_planks(shape, damage, span), near]

    sprites = []
    for side in (FAR, None, NEAR):  # from back to front; None is the walkway
        for end_index, half in enumerate(_HALVES):
            lost_sides = [s % 2 for s in shape.lost if s // 2 == end_index]
            if side is None:
                names, index = ("level", "tilted"), bool(lost_sides)
                content = [] if shape.wall else render_walkway(half)
            else:
                names, index = ("taut", "slack"), side in lost_sides
                content = [] if shape.wall else [_render_handrail(shape, side, half)]
            sprites += _render_variants(names, index, content)
    ladder = []
    if shape.wall:
        far, near = (_render_handrail(shape, side, _FULL_SPAN) for side in (FAR, NEAR))
        ladder = [far, *render_walkway(_FULL_SPAN), near]
    sprites += _render_variants(("west-ladder", "east-ladder"), shape.wall == "east", ladder)
    return render_sprite_group("span", *sprites)


def _render_variants(names: tuple[str, str], index: int, content: list[Markup]) -> list[Markup]:
    """Return a sprite for each of `names`. The one at `index` is active if there is `content`."""
    sprites = [_render_empty_sprite(name) for name in names]
    if content:
        sprites[index] = render_sprite(f"pic-{names[index]} is-on", *content)
    return sprites


@cache_results(8)
def _render_empty_sprite(name: str) -> Markup:
    return render_sprite(f"pic-{name}")


@cache_results(32)
def _render_handrail(shape: BridgeShape, side: int, span: SpanRange) -> Markup:
    """Render the handrail on `side`, and the ties between it and the deck."""
    ties = ""
    for t in _sample_range(span, BAY_COUNT):
        if 0 < t < 1:
            x, y = get_edge_point(shape, side, t)
            is_loose = shape.get_recoil(side, t)
            top = (x + 1, y + 9) if is_loose else get_handrail_point(shape, side, t)
            ties += _format_polyline([(x, y), top])
    rope = _format_polyline([get_handrail_point(shape, side, t) for t in _sample_range(span)])
    return render_template(
        t'<g class="pic-ropes"><path d="{ties}"/><path class="pic-rope-outline" d="{rope}"/>'
        t'<path class="pic-rope-fill" d="{rope}"/><path class="pic-rope-twist" d="{rope}"/></g>'
    )


@cache_results(32)
def _render_stringer(shape: BridgeShape, side: int, span: SpanRange) -> Markup:
    """Render the rope under the planks on `side`."""
    line = _format_polyline([get_edge_point(shape, side, t) for t in _sample_range(span)])
    return render_template(t'<path class="pic-stringer" d="{line}"/>')


def _sample_range(span: SpanRange, step_count: int = SEGMENT_COUNT) -> list[float]:
    return [n / step_count for n in range(int(span[0] * step_count), int(span[1] * step_count) + 1)]


def _format_polyline(points: list[Point]) -> str:
    return "M" + " ".join([f"{x:.1f} {y:.1f}" for x, y in points])
