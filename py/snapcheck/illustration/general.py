"""The picture for a custom scene: four supports and a rising hazard, with no specific setting."""

import re
from colorsys import hls_to_rgb, rgb_to_hls

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.components.markup import render_template
from snapcheck.illustration import canvas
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
from snapcheck.illustration.svg import format_classes, render_at, render_effect, render_group
from snapcheck.illustration.token_art import render_token_defs
from snapcheck.rules.collapse_state import ENDS, SUPPORTS, get_stage
from snapcheck.rules.fight import Fight
from snapcheck.rules.scene import Tint
from snapcheck.text.formatting import capitalize_first

_GLOOM, _PLATFORM = Art("general_gloom"), Art("general_floor")
_SURFACE_YS = (120, 110, 98, 86, 58)  # of the tide, by the number of lost supports
_PULSE = canvas.render_sprite("pic-pulse", _GLOOM["pulse"])
_PARTICLES = canvas.render_sprite("pic-rise", _GLOOM["particles"])
_LIGHTS = [render_at(0, y, _PLATFORM["light"]) for y in (-65, -47)]  # by side, above the break
_DEFS = canvas.render_layer("defs", render_token_defs("sunk"), _PLATFORM.render_defs(*DAMAGE_PARTS))
_BACKDROP = canvas.render_layer("gloom", _GLOOM.render_defs(), _GLOOM["gloom"])
# The hues of cool and of warm colours, in degrees, and the scales of saturation and lightness.
_TINTS: dict[Tint, tuple[int, int, float, float]] = {
    "fire": (8, 24, 1.6, 1),
    "water": (198, 186, 1.4, 1),
    "dark": (260, 275, 0.45, 0.6),
}
_LANDINGS = canvas.render_layer("landings", _PLATFORM["landings"])


def render_layers(fight: Fight, focus: Focus) -> tuple[Layer, ...]:
    far_tide, near_tide = _render_tides(len(fight.lost))
    tint = fight.scene.tint
    return (
        _DEFS,
        _tint_layer(_BACKDROP, tint),
        _tint_layer(_render_danger_dial(fight.lost), tint),
        _tint_layer(far_tide, tint),
        _render_posts(FAR, fight.lost, fight.frayed),
        _render_slabs(fight.lost),
        _LANDINGS,
        render_spaces(fight),
        _render_posts(NEAR, fight.lost, fight.frayed),
        _tint_layer(near_tide, tint),
        _render_end_names(fight.scene.end_names),
        render_token_layer(fight, focus, "sunk", out_offset_y=47),
    )


@cache_results(16)
def _tint_layer(layer: Layer, tint: Tint) -> Layer:
    """Recolour `layer`, which holds only fixed art. A CSS filter would slow every frame."""
    if tint == "none":
        return layer
    cool_hue, warm_hue, saturation_scale, lightness_scale = _TINTS[tint]

    def tint_colour(match: re.Match[str]) -> str:
        red, green, blue = (channel / 255 for channel in bytes.fromhex(match[1]))
        _, lightness, saturation = rgb_to_hls(red, green, blue)
        hue = (warm_hue if red > blue else cool_hue) / 360
        rgb = hls_to_rgb(hue, lightness * lightness_scale, min(1, saturation * saturation_scale))
        return "#" + bytes(round(255 * channel) for channel in rgb).hex()

    return layer._replace(markup=Markup(re.sub("#([0-9a-f]{6})", tint_colour, str(layer.markup))))


@cache_results(4)
def _render_end_names(names: tuple[str, ...]) -> Layer:
    """Label the ends, if the GM has named them."""
    west, east = ("", "") if names == ENDS else map(capitalize_first, names)
    labels = render_template(
        t'<g class="pic-end-names"><text x="-194" y="92" text-anchor="start">{west}</text>'
        t'<text x="194" y="92" text-anchor="end">{east}</text></g>'
    )
    return canvas.render_layer("end-names", labels)


@cache_results(8)
def _render_danger_dial(lost: Supports) -> Layer:
    """Render the glow, and the dial with one lit arc for each support that is not in `lost`."""
    glow = canvas.render_sprite(f"pic-danger-glow is-level-{len(lost)}", _GLOOM["danger-glow"])
    arcs = [render_effect("arc", s not in lost, _GLOOM[f"arc-{s}"]) for s in SUPPORTS]
    is_shattered = get_stage(lost) in ("disastrous", "final")
    fracture = render_effect("backdrop-crack", len(lost) > 1, _GLOOM["fracture"])
    shatter = render_effect("backdrop-crack", is_shattered, _GLOOM["shatter"])
    return canvas.stack_sprites(
        "menace", glow, canvas.render_sprite("", *arcs, fracture, shatter), _PULSE
    )


@cache_results(5)
def _render_tides(loss_count: int) -> tuple[Layer, Layer]:
    """Return the layer behind the floor and the layer in front of it."""
    transform = canvas.format_translation(0, _SURFACE_YS[loss_count])
    far = canvas.render_sprite("pic-tide", _GLOOM["far-tide"], transform=transform)
    near = canvas.render_sprite("pic-tide", _GLOOM["near-tide"], transform=transform)
    return canvas.stack_sprites("far-tide", far), canvas.stack_sprites(
        "near-tide", near, _PARTICLES
    )


@cache_results(8)
def _render_slabs(lost: Supports) -> Layer:
    """Render the slabs, which tilt with each post lost at their end and sink when all are."""
    sprites = []
    for end in ENDS:
        sign = get_end_sign(end)
        strain = count_losses(end, lost) + max(0, len(lost) - 1) / 2
        tilt, drop = (26, 26) if len(lost) == len(SUPPORTS) else (3 * strain, strain)
        for part, direction in (("inner-slab", -1), ("outer-slab", 1)):
            x, y = _PLATFORM.origins[part]
            transform = canvas.format_translation(sign * x, y + drop)
            transform += f" rotate({sign * direction * tilt:g}deg) scale({1 - strain / 36:.2f})"
            slab = render_at(0, 0, _PLATFORM[part], facing=sign)
            sprites.append(canvas.render_sprite("pic-slab", slab, transform=transform))
    return canvas.stack_sprites("slabs", *sprites)


@cache_results(16)
def _render_posts(side: int, lost: Supports, frayed: Supports) -> Layer:
    posts = [_render_post(s, s in lost, s in frayed) for s in SUPPORTS[side::2]]
    return canvas.render_layer(f"{SIDE_NAMES[side]}-posts", *posts)


def _render_post(support: int, is_lost: bool, is_frayed: bool) -> Markup:
    name, sign = SIDE_NAMES[support % 2], get_support_sign(support)
    x, y = _PLATFORM.origins[f"{name}-stump"]
    classes = format_classes("post-top", lost=is_lost, frayed=is_frayed)
    crack = _PLATFORM.render_effect("crack", is_frayed)
    top = render_group(classes, _PLATFORM[f"{name}-post-top"], _LIGHTS[support % 2], crack)
    return render_at(sign * x, y, _PLATFORM[f"{name}-stump"], top, facing=sign)
