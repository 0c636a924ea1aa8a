"""A token's artwork: a figure from art/figures.svg on a badge from art/tokens.svg."""

from typing import Literal, NamedTuple, get_args

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.markup import render_template
from snapcheck.illustration.art import Art, render_definition
from snapcheck.illustration.geometry import Box
from snapcheck.illustration.silhouettes import Figure
from snapcheck.illustration.svg import render_at, render_use
from snapcheck.rules.creature import Creature, Side, Silhouette

# "badge" and "grip" (holding on) have no figure, for creatures that share a space.
# In "west" and "east" (on a ladder) and in "plunge", the figure is beside its badge.
type Pose = Literal[
    "stand", "hold", "fall", "down", "sunk", "badge", "grip", "west", "east", "plunge"
]

FEET_Y = -9  # a token's origin is the centre of its badge
TOKEN_BOTTOM_Y = 14  # the lower edge of the hit point bar
TOKEN_WIDTH = 24
PLUNGE_WIDTH = 58  # of a token in the "plunge" pose
FIGURE_HEIGHT, FIGURE_HALF_WIDTH = 34, 18  # at medium size

_TOKENS, _FIGURES, _FLIGHT = Art("tokens"), Art("figures"), Art("flight")
_QUADRUPEDS = ("beast", "dragon")
_LIMBS: dict[Pose, str] = {"stand": "stand", "hold": "reach", "west": "reach", "east": "reach"}
SIDE_COLOURS = {"party": "#4c9fe0", "foes": "#d9503c"}
# A transparent rectangle, so that a tap between a figure's legs hits the token.
_HIT_AREA = render_template(
    t'<path fill="#0000" stroke="none" d="M-10 0v-{FIGURE_HEIGHT - 4}h20V0z"/>'
)


class Drawing(NamedTuple):
    """Artwork that replaces the figure of a token's pose."""

    markup: tuple[Markup, ...]
    box: Box  # around it and the badge
    is_in_front: bool = False  # of the badge


def render_token_defs(*extra_parts: str) -> Markup:
    """Define every figure and badge, and the `extra_parts` of art/tokens.svg."""
    kinds = get_args(Silhouette)
    figures = [_render_figure(k, limbs) for k in kinds for limbs in ("stand", "reach", "flail")]
    badges = [render_definition(f"{side}-badge", _TOKENS[side]) for side in SIDE_COLOURS]
    # These are defined at half size and used at double size. The element that was the standing
    # figure becomes one of them on take-off, so the transition of its scale spreads the wings.
    figures += [
        render_definition(f"spread-{name}", render_at(0, 0, _FLIGHT[part], scale=0.5))
        for name, part in (("dragon", "flying-dragon"), ("wings", "wings"))
    ]
    return render_template(
        t"{_FLIGHT.render_defs('talons', 'flier-shadow')}"
        t"{_TOKENS.render_defs('ring', 'grip', *extra_parts)}"
        t"{_FIGURES.render_defs(*kinds, 'reach', 'flail')}<defs>{figures}{badges}</defs>"
    )


def _render_figure(kind: Silhouette, limbs: str) -> Markup:
    if kind in _QUADRUPEDS and limbs != "stand":
        body = t'<use href="#pic-{kind}" transform="translate(11 -12) rotate(-60) scale(.9)"/>'
    elif limbs != "stand":
        body = t"{render_use(limbs)}{render_use(kind)}"
    else:
        body = t"{render_use(kind)}{'' if kind in _QUADRUPEDS else _FIGURES[f'{kind}-arms']}"
    start = t'<g id="pic-{kind}-{limbs}" stroke="#1a1226">{_HIT_AREA}'
    return render_template(start + body + t"</g>")


@cache_results(128)
def render_token_body(figure: Figure, side: Side, pose: Pose, is_down: bool) -> tuple[Markup, ...]:
    """Return a token's figure and badge from back to front, without the label."""
    badge = render_use(f"{side}-badge")
    if pose in ("badge", "grip"):
        return (badge, render_use("grip")) if pose == "grip" else (badge,)
    # The two sides face each other, and a figure on a ladder faces the wall.
    facing = -1 if pose == "west" or (side == "foes" and pose != "east") else 1
    scale = _get_figure_scale(figure, pose)
    part = f"{figure.silhouette}-{_LIMBS.get(pose, 'flail')}"
    transform = _format_figure_transform(pose, scale, facing, is_down)
    transform += f" scale({facing * scale:g} {scale:g})"
    body = render_template(
        t'<use href="#pic-{part}" class="pic-figure" fill="{SIDE_COLOURS[side]}"'
        t' transform="{transform}"/>'
    )
    if pose == "plunge":
        return render_use("glare"), body, badge
    return (body, render_use(pose), badge) if pose in ("down", "sunk") else (body, badge)


def get_landing_pose(creature: Creature, hard_pose: Pose = "down") -> Pose:
    """Return "stand" if `creature` has landed softly (F8), and otherwise `hard_pose`."""
    is_soft = creature.status == "landed" and creature.fall and creature.fall.is_soft
    return "stand" if is_soft else hard_pose


def _get_figure_scale(figure: Figure, pose: Pose) -> float:
    """Return `figure`'s scale, capped in each `pose` that has limited room."""
    if pose == "plunge":
        return min(max(figure.scale, 1), 1.1)
    return figure.scale if pose in ("stand", "hold") else min(figure.scale, 1.25) * 0.85


def get_token_height(figure: Figure, pose: Pose) -> float:
    """Return how far a token extends above its origin."""
    if pose in ("badge", "grip", "west", "east", "plunge"):
        return 11
    return FIGURE_HEIGHT * _get_figure_scale(figure, pose) - FEET_Y


def _format_figure_transform(pose: Pose, scale: float, facing: int, is_down: bool) -> str:
    if pose == "plunge":
        return "translate(-10 -4) rotate(-108)"
    if pose in ("west", "east"):
        return f"translate({facing * 21} {FIGURE_HEIGHT * scale / 2:g})"
    if is_down and pose in ("stand", "hold"):  # lying on its back
        return f"translate({facing * 15 * scale:g} {FEET_Y - 3}) rotate({facing * -80})"
    return f"translate(0 {FEET_Y})"
