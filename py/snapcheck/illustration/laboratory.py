"""An alchemist's laboratory, whose four benches are the supports."""

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.illustration import svg
from snapcheck.illustration.art import Art
from snapcheck.illustration.canvas import render_layer, render_sprite, stack_sprites
from snapcheck.illustration.floor import render_spaces, render_token_layer
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.geometry import (
    Supports,
    count_losses,
    get_end_sign,
    get_jitter,
    get_support_sign,
)
from snapcheck.illustration.spaces import DAMAGE_PARTS
from snapcheck.illustration.token_art import render_token_defs
from snapcheck.rules.collapse_state import ENDS, STAGES, SUPPORTS, End, Stage, get_stage
from snapcheck.rules.fight import Fight

_ROOM, _RUIN = Art("laboratory_room"), Art("laboratory_ruin")
_DEFS = render_token_defs("down"), _ROOM.render_defs(*DAMAGE_PARTS), _RUIN.render_defs()
_BACKDROP = render_layer("room", *_DEFS, _ROOM["room"])
_BENCH_POSES = ((104, 111, 1.05), (90, 6, 0.9))  # x, y and scale, by side
_BURNING_STAGES, _EXPLODED_STAGES = STAGES[2:], STAGES[3:]
_FIRE_ROWS = (  # from back to front: the stages in which it burns, its scale, and each flame's x
    (("disastrous",), 1.6, (-186, -72, -10, 70, 182)),
    (_BURNING_STAGES, 1.25, (-140, -104, -46, 42, 100, 138)),
)


def render_layers(fight: Fight, focus: Focus) -> tuple[Layer, ...]:
    return (
        _BACKDROP,
        _render_ruin(fight.lost),
        _render_fire(fight.stage),
        _render_benches(fight.lost, fight.frayed),
        _render_fumes(fight.lost),
        render_spaces(fight),
        render_token_layer(fight, focus, "down", out_offset_y=-6),
        _render_collapse(fight.stage),
    )


@cache_results(8)
def _render_benches(lost: Supports, frayed: Supports) -> Layer:
    return render_layer("benches", *[_render_bench(s, s in lost, s in frayed) for s in SUPPORTS])


def _render_bench(support: int, is_lost: bool, is_frayed: bool) -> Markup:
    (x, y, scale), sign = _BENCH_POSES[support % 2], get_support_sign(support)
    spill = svg.render_effect("spill", is_lost, _ROOM[f"spill-{support}"])
    apparatus = svg.render_effect("apparatus", not is_lost, _ROOM[f"apparatus-{support}"])
    classes = svg.format_classes("bench", lost=is_lost, frayed=is_frayed)
    bench = svg.render_group(
        classes, _ROOM["bench"], apparatus, _ROOM.render_effect("crack", is_frayed)
    )
    return svg.render_at(sign * x, y, _ROOM["bench-shadow"], spill, bench, scale=scale, facing=sign)


@cache_results(8)
def _render_ruin(lost: Supports) -> Layer:
    """Render the soot, the alembic, a breach in the wall at the failed end, and the open roof."""
    stage = get_stage(lost)
    is_final = stage == "final"
    return render_layer(
        "ruin",
        _RUIN.render_effect("soot", stage in _BURNING_STAGES),
        _ROOM.render_effect("alembic", stage not in _EXPLODED_STAGES),
        *[_render_at_end(e, "breach", count_losses(e, lost) == 2 and not is_final) for e in ENDS],
        _RUIN.render_effect("roofless", is_final),
    )


@cache_results(5)
def _render_fire(stage: Stage) -> Layer:
    """Render the alembic's glow, and the flames along the back wall."""
    flames = []
    for stages, row_scale, xs in _FIRE_ROWS:
        flame = svg.render_effect("fire", stage in stages, svg.render_use("flame"))
        for x in xs:
            scale = row_scale * get_jitter(x, 0.85, 1.2)
            flames.append(svg.render_at(x, 6, flame, scale=scale, facing=1 if x % 4 else -1))
    glow = render_sprite("pic-pulse", _ROOM.render_effect("glow", stage not in _EXPLODED_STAGES))
    return stack_sprites("blaze", glow, render_sprite("pic-flicker", *flames))


@cache_results(8)
def _render_fumes(lost: Supports) -> Layer:
    """Render fumes at the end of the first lost bench, and sparks while the room burns."""
    fumes = [_render_at_end(e, "fumes", len(lost) == count_losses(e, lost) == 1) for e in ENDS]
    sparks = _RUIN.render_effect("sparks", get_stage(lost) in _BURNING_STAGES)
    sprites = render_sprite("pic-drift-reverse", *fumes), render_sprite("pic-rise", sparks)
    return stack_sprites("air", *sprites)


@cache_results(5)
def _render_collapse(stage: Stage) -> Layer:
    """Render the falling roof and the explosion's flash, in front of the tokens."""
    heaps = (_RUIN["far-rubble"], _RUIN["middle-rubble"], _RUIN["near-rubble"])
    rubble = [svg.render_effect("rubble", stage == "final", heap) for heap in heaps]
    return render_layer(
        "collapse", *rubble, _RUIN.render_effect("flash", stage in _EXPLODED_STAGES)
    )


def _render_at_end(end: End, part: str, is_on: bool) -> Markup:
    return svg.render_at(0, 0, _RUIN.render_effect(part, is_on), facing=get_end_sign(end))
