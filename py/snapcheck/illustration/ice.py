"""Thin ice on a mountain lake, in four quarters."""

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.illustration.art import Art
from snapcheck.illustration.canvas import render_layer, render_sprite, stack_sprites
from snapcheck.illustration.floor import render_spaces, render_token_layer
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.geometry import Supports, get_jitter, get_support_sign
from snapcheck.illustration.spaces import DAMAGE_PARTS
from snapcheck.illustration.svg import render_at, render_effect, render_group, render_transformed
from snapcheck.illustration.token_art import render_token_defs
from snapcheck.rules.collapse_state import SUPPORTS, Stage, get_stage
from snapcheck.rules.fight import Fight

_LAKE, _FLOES = Art("ice_lake"), Art("ice_floes")
_ROW_COUNT, _COLUMN_COUNT = 5, 8  # of floes in art/ice_floes.svg
_SPACES_ROW = 2  # the far quarters are behind this row, and the near quarters in front
_POSE_BY_STAGE: dict[Stage, tuple[float, int]] = {  # a floe's scale, and maximum tilt in degrees
    "intact": (1, 0), "initial": (0.95, 3), "worse": (0.88, 8), "disastrous": (0.8, 7),
    "final": (0.95, 17),
}  # fmt: skip
_DEFS = render_token_defs("sunk"), _LAKE.render_defs(), _FLOES.render_defs(*DAMAGE_PARTS)
_BACKDROP = render_layer("lake", *_DEFS, _LAKE["lake"])
_WEATHER = stack_sprites(
    "weather", render_sprite("pic-drift", _LAKE["aurora"]), render_sprite("pic-snow", _LAKE["snow"])
)


def render_layers(fight: Fight, focus: Focus) -> tuple[Layer, ...]:
    return (
        _BACKDROP,
        _render_floes(fight.lost, fight.frayed),
        _render_shores(fight.stage == "final"),  # above the floes, which slide under the snow
        _WEATHER,
        render_spaces(fight, "pic-bob"),
        render_token_layer(fight, focus, "sunk", out_offset_y=34, classes="pic-bob"),
    )


@cache_results(2)
def _render_shores(is_final: bool) -> Layer:
    return render_layer("shores", _LAKE["shores"], _LAKE.render_effect("darkness", is_final))


@cache_results(8)
def _render_floes(lost: Supports, frayed: Supports) -> Layer:
    stage, rows, columns = get_stage(lost), range(_ROW_COUNT), range(_COLUMN_COUNT)
    parts = [_render_floe(column, row, stage, lost) for row in rows for column in columns]
    # CSS fades in the cracks through the intact quarters as momentum increases.
    cracks = [_FLOES[f"hairline-{s}"] for s in SUPPORTS if s not in lost]
    hairlines = render_group("pic-stress-cracks", *cracks)
    parts.append(render_effect("hairlines", len(lost) < 2, hairlines))
    for support in SUPPORTS:
        fracture = _FLOES.render_effect("fracture", support in frayed)
        parts.append(render_at(get_support_sign(support) * 84, -8 if support % 2 else 86, fracture))
    return render_layer("floes", *parts, classes="pic-bob")


def _render_floe(column: int, row: int, stage: Stage, lost: Supports) -> Markup:
    seed, part = column * 7 + row, f"slab-{row}-{column}"
    end_index = column // (_COLUMN_COUNT // 2)
    is_end_intact = stage == "initial" and lost[0] // 2 != end_index
    scale, max_tilt = _POSE_BY_STAGE["intact" if is_end_intact else stage]
    x, y = _FLOES.origins[part]
    if max_tilt and row != _SPACES_ROW and stage != "final":
        if 2 * end_index + (row < _SPACES_ROW) in lost:
            scale, max_tilt = get_jitter(seed, 0.25, 0.7), 24
        elif stage == "disastrous":
            scale, max_tilt = get_jitter(seed, 0.4, 0.7), 14
        x += (1 - scale) * 14 * get_jitter(seed + 1)
        y += (1 - scale) * 8 * get_jitter(seed + 2)
    tilt = max_tilt * get_jitter(seed + 3, 0.4, 1) * (1 if (column + row) % 2 else -1)
    return render_transformed("pic-floe", x, y, _FLOES[part], tilt, scale)
