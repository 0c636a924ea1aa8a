"""The gondola's deck, hull, rail and cargo."""

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.components.markup import render_template
from snapcheck.illustration import canvas
from snapcheck.illustration.airship.geometry import DECK_HALF_DEPTH, DECK_Y, get_gondola_pose
from snapcheck.illustration.art import Art
from snapcheck.illustration.floor import HALF_WIDTH, get_floor_x
from snapcheck.illustration.geometry import FAR, NEAR, Supports, count_losses, get_end_sign
from snapcheck.illustration.spaces import SpaceDamage, render_damage
from snapcheck.illustration.svg import render_at, render_use
from snapcheck.rules.collapse_state import ENDS

GONDOLA = Art("airship_gondola")
_RAIL_END_X = 160


@cache_results(8)
def render_gondola(lost: Supports, damage: SpaceDamage) -> Layer:
    pose = get_gondola_pose(lost)
    transform = f"{pose.format_transform(canvas.format_translation)} scale({pose.scale})"
    xs = {position: get_floor_x(position, damage.space_count) for position in damage.positions}

    def render_quarter(stay: int, sign: int, parts: list[Markup]) -> Markup:
        skewed = f"{transform} skewY({sign * pose.droop_degrees[stay]}deg)"
        content = render_at(0, 0, *parts, facing=sign)
        return canvas.render_sprite("pic-gondola-quarter", content, transform=skewed)

    decks, cargo, hulls = [], [], []
    for index, end in enumerate(ENDS):
        sign = get_end_sign(end)
        offsets = {position: sign * x for position, x in xs.items() if sign * x >= 0}
        hull = _render_hull(offsets, damage)
        if end == "east":  # drawn last, so the split overlaps both halves
            hull.append(GONDOLA.render_effect("split", bool(lost)))
        decks.append(render_quarter(2 * index + FAR, sign, _render_deck(offsets, damage)))
        hulls.append(render_quarter(2 * index + NEAR, sign, hull))
        is_aboard = count_losses(end, lost) == 0 and len(lost) < 2
        crates = render_at(0, DECK_Y, GONDOLA["cargo"], facing=sign)
        cargo.append(canvas.render_sprite_effect(f"{end}-cargo", is_aboard, crates))
    return canvas.stack_sprites("gondola", *decks, *cargo, *hulls)


def _render_deck(offsets: dict[int, float], damage: SpaceDamage) -> list[Markup]:
    """Render half of the deck. `offsets` maps its positions to their distance from the centre."""
    parts, scale = [render_use("deck")], damage.scale
    for position, x in offsets.items():
        _, gap, _ = render_damage(False, position in damage.gaps)
        parts.append(render_at(x, 0, gap, scale=scale))
    return parts


def _render_hull(offsets: dict[int, float], damage: SpaceDamage) -> list[Markup]:
    (space_count, worn, gaps), scale = damage, damage.scale
    y = DECK_HALF_DEPTH * (1 - scale)  # keeps the damage on the edge at any scale
    effects = [
        render_at(x, y, *render_damage(position in worn, position in gaps, "notch"), scale=scale)
        for position, x in offsets.items()
    ]
    break_xs = sorted(x for position, x in offsets.items() if position in worn or position in gaps)
    return [render_use("hull"), _render_rail(break_xs, HALF_WIDTH / space_count), *effects]


def _render_rail(break_xs: list[float], radius: float) -> Markup:
    """Render the rail from the centre to the end, except within `radius` of `break_xs`."""
    starts = [0, *(x + radius for x in break_xs)]
    ends = [*(x - radius for x in break_xs), _RAIL_END_X]
    segments = [(start, end) for start, end in zip(starts, ends, strict=True) if end - start > 1]
    top = "".join([f"M{start:.0f} 5H{end:.0f}" for start, end in segments])
    post_xs = range(4, _RAIL_END_X, 9)
    posts = "".join([f"M{x} 5v9" for start, end in segments for x in post_xs if start <= x <= end])
    return render_template(
        t'<path stroke="#4c2828" stroke-width="2" d="{top}{posts}"/>'
        t'<path stroke="#f8cc78" transform="translate(0 -1)" d="{top}"/>'
    )
