"""The bottom of the ravine, which is shown once the bridge has fallen."""

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.illustration.art import Art
from snapcheck.illustration.canvas import render_layer
from snapcheck.illustration.geometry import get_span_fraction
from snapcheck.illustration.lanes import assign_slots, get_token_scale
from snapcheck.illustration.token_art import get_landing_pose
from snapcheck.illustration.token_layout import Placement, Placements
from snapcheck.rules.fight import Fight

RIVERBED_Y = 150  # as in art/bridge_riverbed.svg
_MAX_X = 140
_CRATER_WIDTH, _LANE_HEIGHT = 46, 26
_RIVERBED = Art("bridge_riverbed")


@cache_results(2)
def render_riverbed(is_fallen: bool) -> Layer:
    if not is_fallen:
        return render_layer("riverbed", Markup(), classes="pic-riverbed")
    parts = _RIVERBED.render_defs(), _RIVERBED["riverbed"]
    return render_layer("riverbed", *parts, classes="pic-riverbed is-on")


def place_on_riverbed(fight: Fight) -> Placements:
    """Place each landed creature below the space that it fell from."""
    landed = [c for c in fight.creatures if c.status == "landed"]
    scale = max(0.7, min(1.15, 7 / max(1, len(landed)))) * get_token_scale(len(landed))
    targets = tuple(
        [(2 * get_span_fraction(c.position, fight.spaces) - 1) * _MAX_X for c in landed]
    )
    slots = assign_slots(targets, _CRATER_WIDTH * scale, 1, -_MAX_X, _MAX_X)
    return {
        c.id: Placement(x, RIVERBED_Y + lane * _LANE_HEIGHT * scale, scale, get_landing_pose(c))
        for c, (x, lane) in zip(landed, slots, strict=True)
    }
