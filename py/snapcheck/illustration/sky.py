"""A free fall from an airship, through clouds, to the ground."""

from math import ceil, sqrt

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.illustration.art import Art
from snapcheck.illustration.canvas import render_layer, render_sprite, stack_sprites
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.geometry import get_jitter
from snapcheck.illustration.svg import render_at, render_transformed, render_use
from snapcheck.illustration.token_art import get_landing_pose, render_token_defs
from snapcheck.illustration.token_layout import BADGE_OFFSET_Y, Placement, Placements
from snapcheck.illustration.tokens import render_tokens
from snapcheck.rules.creature import Creature
from snapcheck.rules.falling import FALL_DICE, FallRules
from snapcheck.rules.fight import Fight

DECK_Y = -50  # as in art/sky_airship.svg
HORIZON_Y = 66  # on landing
TOP_Y, BOTTOM_Y, GRID_WIDTH = -34, 84, 364  # of the fallers' grid
GROUND_Y = 94
MAX_TOKENS_WITH_DICE = 24
_SKY, _SHIP, _DICE = Art("sky_heights"), Art("sky_airship"), Art("sky_dice")
_DEFS = render_token_defs("down"), _SKY.render_defs("land"), _SHIP.render_defs()
_BACKDROP = render_layer("heights", *_DEFS, _SKY["heights"])


def render_layers(fight: Fight, focus: Focus) -> tuple[Layer, ...]:
    progress = {c.id: _get_fall_progress(c, fight.options.falls) for c in fight.creatures}
    tokens = render_tokens(fight, focus, _place_tokens(fight, progress))
    return (
        _BACKDROP,
        _render_land(max(progress.values(), default=0)),
        _render_clouds(bool(fight.fallers)),
        _render_airship(min(progress.values(), default=0)),
        render_layer("fallers", tokens, is_scenery=not fight.creatures),
    )


@cache_results(16)
def _render_land(progress: float) -> Layer:
    """Render the land, and the overcast that opens above it as `progress` goes from 0 to 1."""
    y, scale = HORIZON_Y + 44 * (1 - progress), 0.6 + 0.6 * progress
    land = render_transformed("pic-land", 0, y, render_use("land"), scale=scale)
    overcast = render_transformed("pic-land", 420 * progress**2, -30 * progress, _SKY["overcast"])
    return render_layer("land", land, overcast, render_at(14, 4, overcast, facing=-1))


@cache_results(2)
def _render_clouds(has_fallers: bool) -> Layer:
    return stack_sprites(
        "clouds",
        render_sprite("pic-drift", _SKY.render_effect("resting-clouds", not has_fallers)),
        render_sprite("pic-rise", _SKY.render_effect("far-clouds", has_fallers)),
        render_sprite("pic-rise-fast", _SKY.render_effect("near-clouds", has_fallers)),
    )


@cache_results(16)
def _render_airship(progress: float) -> Layer:
    """Render the airship, which recedes as `progress` goes from 0 to 1."""
    x, y, scale = 30 * progress, -54 * progress, 1 - 0.68 * progress
    return render_layer("airship", render_transformed("pic-ship", x, y, _SHIP["airship"], 0, scale))


def _get_fall_progress(creature: Creature, rules: FallRules) -> float:
    """Return 0 at the airship and 1 on the ground. Values between are estimates."""
    if creature.status == "landed":
        return 1
    if creature.status != "falling" or not (fall := creature.fall):
        return 0
    if fall.is_short:
        return 0.8
    if rules.method == "fixed":
        return 0.9 * min(1, (fall.round - 1) / max(1, rules.rounds - 1))
    if rules.method == "shrinking" and (sides := fall.get_die_sides(rules)):
        return 0.15 * (FALL_DICE.index(sides) + 1)
    return 0.15 * min(fall.round - 1, 6)


def _place_tokens(fight: Fight, progress: dict[int, float]) -> Placements:
    """Give each creature its own grid cell, in which it descends with its `progress`."""
    count = max(1, len(fight.creatures))
    row_count = 1 if count <= 7 else ceil(sqrt(count / 3.6))
    column_count = ceil(count / row_count)
    width, height = min(GRID_WIDTH / column_count, 96), (BOTTOM_Y - TOP_Y) / row_count
    has_dice = count <= MAX_TOKENS_WITH_DICE
    scale = min(1.5, width / (50 if has_dice else 27), height / (56 if has_dice else 42))
    placements = _place_on_deck([c for c in fight.creatures if c.status == "standing"])
    for index, c in enumerate(fight.creatures):
        row, column = divmod(index, column_count)
        x = (column - (column_count - 1) / 2) * width - 5 * scale * has_dice
        if c.status == "falling":
            sides = c.fall.get_die_sides(fight.options.falls) if c.fall and has_dice else None
            y = TOP_Y + row * height + 28 * scale + progress[c.id] * max(0, height - 44 * scale)
            tilt = 22 * get_jitter(c.id + 7 * (c.fall.round if c.fall else 0))
            placements[c.id] = Placement(x, y, scale, "fall", None, tilt, _render_die(sides))
        elif c.status != "standing":
            y = GROUND_Y + (row - (row_count - 1) / 2) * 30 / row_count
            placements[c.id] = Placement(x, y, scale * 0.8, get_landing_pose(c))
    return placements


def _place_on_deck(rescued: list[Creature]) -> Placements:
    pitch = min(22, 110 / max(1, len(rescued)))
    scale = max(0.45, pitch / 28)
    y, centre = DECK_Y + BADGE_OFFSET_Y * scale, (len(rescued) - 1) / 2
    return {c.id: Placement((index - centre) * pitch, y, scale) for index, c in enumerate(rescued)}


@cache_results(8)
def _render_die(sides: int | None) -> Markup:
    return render_at(23, 3, _DICE[f"d{sides}"], scale=0.72 + sides / 36) if sides else Markup()
