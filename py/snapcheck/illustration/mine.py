"""A mine gallery whose roof rests on four props."""

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.illustration import canvas, svg
from snapcheck.illustration.art import Art
from snapcheck.illustration.floor import render_spaces, render_token_layer
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.geometry import (
    FAR,
    NEAR,
    SIDE_NAMES,
    Supports,
    count_losses,
    get_end_sign,
    get_support_sign,
)
from snapcheck.illustration.spaces import DAMAGE_PARTS
from snapcheck.illustration.token_art import render_token_defs
from snapcheck.rules.collapse_state import ENDS, SUPPORTS, End, get_stage
from snapcheck.rules.fight import Fight

_GALLERY, _TIMBERS = Art("mine_gallery"), Art("mine_timbers")
_FLOOR_OFFSETS = (94, 38)  # by side, from the point where a prop breaks
_LANTERN_OFFSETS = (-42, -12)
_SAG_DEPTHS = (0, 2, 6, 10, 16)  # by the number of lost props
_REUSED_PARTS = ("spoil", "lamplight", "billow", "cave-in", "cave-in-front", *DAMAGE_PARTS)
_DEFS = render_token_defs("down"), _GALLERY.render_defs(*_REUSED_PARTS), _TIMBERS.render_defs()
_BACKDROP = canvas.render_layer("gallery", *_DEFS, _GALLERY["gallery"], _GALLERY["foreground"])


def render_layers(fight: Fight, focus: Focus) -> tuple[Layer, ...]:
    return (
        _BACKDROP,
        _render_lamplight(fight.lost),
        _render_props(FAR, fight.lost, fight.frayed),
        _render_rockfall(FAR, fight.lost),
        _render_debris(fight.lost),
        _render_roof(fight.lost),
        render_spaces(fight),
        _render_props(NEAR, fight.lost, fight.frayed),
        render_token_layer(fight, focus, "down", out_offset_y=-6),
        _render_rockfall(NEAR, fight.lost),
    )


@cache_results(16)
def _render_props(side: int, lost: Supports, frayed: Supports) -> Layer:
    props = [
        svg.render_at(0, 0, *_render_prop(side, s in lost, s in frayed), facing=get_support_sign(s))
        for s in SUPPORTS[side::2]
    ]
    return canvas.render_layer(f"{SIDE_NAMES[side]}-props", *props)


@cache_results(8)
def _render_lamplight(lost: Supports) -> Layer:
    """Render the glow of the lantern on each prop that is not in `lost`."""
    glows = []
    for support in SUPPORTS:
        if support not in lost:
            x, y = _TIMBERS.origins[f"{SIDE_NAMES[support % 2]}-head"]
            x, y = get_support_sign(support) * (x - 17), y + _LANTERN_OFFSETS[support % 2]
            glows.append(svg.render_at(x, y, svg.render_use("lamplight")))
    return canvas.render_layer("lamplight", *glows, classes="pic-lamp-flicker")


@cache_results(8)
def _render_prop(side: int, is_lost: bool, is_frayed: bool) -> tuple[Markup, Markup]:
    """Return the prop and its beam."""
    foot, head, beam = (f"{SIDE_NAMES[side]}-{piece}" for piece in ("foot", "head", "beam"))
    classes = svg.format_classes("timber", lost=is_lost, frayed=is_frayed)

    def render_timber(part: str, *children: Markup) -> Markup:
        return svg.render_group(f"pic-{part} {classes}", _TIMBERS[part], *children)

    lantern = svg.render_at(
        0, _LANTERN_OFFSETS[side], _TIMBERS.render_effect("lantern", not is_lost)
    )
    prop = svg.render_at(
        *_TIMBERS.origins[head],
        render_timber(foot, _TIMBERS.render_effect("splinters", is_lost)),
        render_timber(head, lantern),
        _TIMBERS.render_effect("crack", is_frayed),
        svg.render_at(
            0, _FLOOR_OFFSETS[side], svg.render_effect("debris", is_lost, svg.render_use("spoil"))
        ),
    )
    return prop, svg.render_at(*_TIMBERS.origins[beam], render_timber(beam))


@cache_results(8)
def _render_roof(lost: Supports) -> Layer:
    """Render the roof, which sinks with each lost prop and tilts towards the weaker end."""
    skew = 2 * (count_losses("east", lost) - count_losses("west", lost))
    transform = f"{canvas.format_translation(0, _SAG_DEPTHS[len(lost)])} skewY({skew}deg)"
    return canvas.stack_sprites(
        "roof", canvas.render_sprite("pic-roof", _GALLERY["roof"], transform=transform)
    )


@cache_results(8)
def _render_debris(lost: Supports) -> Layer:
    """Render dust at each end that has lost one prop, and the falling stones."""
    dust = [_render_at_end(e, "dust-cloud", count_losses(e, lost) == 1, "billow") for e in ENDS]
    classes = svg.format_classes("falling-stones", on=get_stage(lost) in ("worse", "disastrous"))
    stones = [canvas.render_sprite(classes, _GALLERY[part]) for part in ("stones", "more-stones")]
    return canvas.stack_sprites("air", *dust, *stones)


@cache_results(16)
def _render_rockfall(side: int, lost: Supports) -> Layer:
    """Render a heap at the failed end, or at the final stage one that fills the gallery."""
    suffix, is_final = "-front" if side == NEAR else "", get_stage(lost) == "final"
    heaps = [
        _render_at_end(e, "heap", count_losses(e, lost) == 2 and not is_final, f"cave-in{suffix}")
        for e in ENDS
    ]
    burial = canvas.render_sprite_effect("heap", is_final, _GALLERY[f"burial{suffix}"])
    return canvas.stack_sprites(f"{SIDE_NAMES[side]}-fall", *heaps, burial)


def _render_at_end(end: End, effect: str, is_on: bool, part: str) -> Markup:
    child = svg.render_at(0, 0, svg.render_use(part), facing=get_end_sign(end))
    return canvas.render_sprite_effect(effect, is_on, child)
