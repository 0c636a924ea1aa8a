"""The planks: one drawing, transformed to fit each interval of the deck."""

from math import atan2, cos, degrees, hypot, sin

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.markup import render_template
from snapcheck.illustration.bridge.geometry import BridgeShape, get_centre_point, get_edge_point
from snapcheck.illustration.geometry import FAR, NEAR, get_jitter
from snapcheck.illustration.spaces import SpaceDamage

type SpanRange = tuple[float, float]  # from 0 at the west bank to 1 at the east

PLANK_LENGTH = 24  # before scaling
WOOD_COLOURS = ("#c85", "#b74", "#d96", "#a64", "#c84")
LIT_WOOD_COLOURS = ("#eb8", "#da7", "#fc9", "#c96", "#ea7")  # a tilted deck faces the sun
_START_TAGS = {
    "intact": Markup('<use href="#pic-plank"'),
    "split": Markup('<use href="#pic-split" class="is-split"'),
    "missing": Markup('<use href="#pic-plank" class="is-missing"'),
}


def render_planks(shape: BridgeShape, damage: SpaceDamage, span: SpanRange) -> list[Markup]:
    per_space = max(1, round(24 / damage.space_count))
    count = damage.space_count * per_space
    return [
        _render_plank(shape, n, count, _get_plank_state(damage, n // per_space + 1, n % per_space))
        for n in range(round(span[0] * count), round(span[1] * count))
    ]


def _get_plank_state(damage: SpaceDamage, position: int, index_in_space: int) -> str:
    if position in damage.gaps:
        return "missing"
    if position not in damage.worn:
        return "intact"
    return "missing" if index_in_space % 3 == 1 else "split"


@cache_results(1024)
def _render_plank(shape: BridgeShape, index: int, count: int, state: str) -> Markup:
    t = (index + 0.5) / count
    (near_x, near_y), (far_x, far_y) = get_edge_point(shape, NEAR, t), get_edge_point(shape, FAR, t)
    x, y = (near_x + far_x) / 2, (near_y + far_y) / 2
    start_x, start_y = get_centre_point(shape, index / count)
    end_x, end_y = get_centre_point(shape, (index + 1) / count)
    slope = atan2(end_y - start_y, end_x - start_x)
    across_x, across_y = near_x - far_x, near_y - far_y
    length = across_y * cos(slope) - across_x * sin(slope)
    shear = (across_x * cos(slope) + across_y * sin(slope)) / (length or 1)
    width = min(hypot(end_x - start_x, end_y - start_y), 340 / count) / 12
    length *= get_jitter(index, 1.04, 1.2) / PLANK_LENGTH
    colours, angle = WOOD_COLOURS, degrees(slope) + get_jitter(index + 50) * 2
    if shape.get_tilt(t) > 0.5:  # it hangs vertically, with a gap before the next
        colours, angle, shear, width = LIT_WOOD_COLOURS, get_jitter(index + 50) * 3, 0, width * 0.85
    if state == "split":
        angle += 7 if index % 2 else -7
    elif state == "missing":
        x, y, width, length = x + get_jitter(index + 9) * 24, y + 150, width / 2, length / 2
        angle += get_jitter(index + 7, 200, 400)
    fill = colours[int(get_jitter(index + 3, 0, 4.99))]
    transform = (
        f"translate({x:.1f}px,{y:.1f}px) rotate({angle:.0f}deg)"
        f" skewX({max(-55, min(55, degrees(atan2(shear, 1)))):.0f}deg)"
        f" scale({width:.2f},{length:.2f})"
    )
    return render_template(t'{_START_TAGS[state]} fill="{fill}" style="transform:{transform}"/>')
