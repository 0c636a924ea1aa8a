"""Layers, and sprites: the full-size <svg> elements that the browser moves without repainting."""

from markupsafe import Markup

from snapcheck.components.layout import Layer
from snapcheck.components.markup import render_template
from snapcheck.rules.collapse_state import get_anchored_end
from snapcheck.rules.fight import Fight

MAX_ANIMATED_TOKENS = 30  # with more, tokens are not transitioned individually
_MAX_SWAY = 6  # the CSS has a rule for each level
_VIEW_BOX = Markup('viewBox="-200 -90 400 200"')


def render_layer(name: str, *children: Markup, classes: str = "", is_scenery: bool = True) -> Layer:
    """Return a layer of one sprite, which has `classes` and contains `children`."""
    return stack_sprites(name, render_sprite(classes, *children), is_scenery=is_scenery)


def stack_sprites(name: str, *sprites: Markup, is_scenery: bool = True) -> Layer:
    """Return a layer of `sprites`, which can be animated independently."""
    layer_id = f"layer-{name}"
    template = t'<div id="{layer_id}" class="pic-layer" aria-hidden="true">{sprites}</div>'
    return Layer(layer_id, render_template(template), is_scenery)


def render_sprite(classes: str, *children: Markup, transform: str = "") -> Markup:
    if transform:
        svg = t'<svg class="{classes}" style="transform:{transform}" {_VIEW_BOX}>{children}</svg>'
    elif classes:
        svg = t'<svg class="{classes}" {_VIEW_BOX}>{children}</svg>'
    else:
        svg = t"<svg {_VIEW_BOX}>{children}</svg>"
    return render_template(svg)


def render_sprite_group(name: str, *sprites: Markup) -> Markup:
    return render_template(t'<div class="pic-group pic-{name}">{sprites}</div>')


def render_sprite_effect(name: str, is_on: bool, child: Markup) -> Markup:
    """Like `render_effect`, for a `child` that is too large to repaint on every frame."""
    return render_sprite(f"pic-{name} pic-effect{' is-on' if is_on else ''}", child)


def format_translation(x: float, y: float) -> str:
    """Return a sprite's CSS translation by (`x`, `y`) SVG units, as percentages of its size."""
    return f"translate({x / 4:.4g}%,{y / 2:.4g}%)"


def render_state_layer(fight: Fight, description: str) -> Layer:
    """Return the empty first layer, with the accessible name and the state that CSS selects on."""
    is_crowded = len(fight.creatures) > MAX_ANIMATED_TOKENS
    sway = min(_MAX_SWAY, -(-fight.momentum * _MAX_SWAY // fight.options.check_die))
    flags = render_flags(crowded=is_crowded, peak=sway == _MAX_SWAY)
    markup = render_template(
        t'<div id="layer-markers" role="img" aria-label="{description}"'
        t' data-art="{fight.scene.picture}" data-phase="{fight.stage}"'
        t' data-sway="{sway}"'
        t' data-wall="{get_anchored_end(fight.lost) or "none"}"{flags}></div>'
    )
    return Layer("layer-markers", markup, is_scenery=False)


def render_flags(**flags: bool) -> list[Markup]:
    """Return an empty data attribute for each of `flags` that is true."""
    return [render_template(t' data-{name}=""') for name, is_on in flags.items() if is_on]
