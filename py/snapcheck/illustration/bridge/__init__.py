"""A rope bridge over a ravine at dusk."""

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.illustration.art import Art
from snapcheck.illustration.bridge.deck import render_deck
from snapcheck.illustration.bridge.geometry import BridgeShape, list_number_points
from snapcheck.illustration.bridge.placement import place_tokens, render_bridge_tokens
from snapcheck.illustration.bridge.posts import PIECES, render_fray, render_post
from snapcheck.illustration.bridge.riverbed import render_riverbed
from snapcheck.illustration.bridge.viewport import render_viewport
from snapcheck.illustration.canvas import render_layer
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.geometry import Supports, get_end_sign
from snapcheck.illustration.spaces import SpaceDamage, render_space_numbers
from snapcheck.illustration.svg import render_at, render_effect, render_use
from snapcheck.illustration.token_art import render_token_defs
from snapcheck.rules.collapse_state import ENDS, SUPPORTS, get_anchored_end
from snapcheck.rules.fight import Fight

_RAVINE = Art("bridge_ravine")
_DEFS = _RAVINE.render_defs("dust"), PIECES.render_defs("plank", "split", "fray")
_BACKDROP = render_layer("ravine", render_token_defs("glare", "down"), *_DEFS, _RAVINE["ravine"])
_MIST = render_layer("mist", _RAVINE["mist"], classes="pic-drift")
_DANGER_GLOW = render_layer("hazard", _RAVINE["hazard"])


def render_layers(fight: Fight, focus: Focus) -> tuple[Layer, ...]:
    is_fallen = fight.stage == "final"
    shape = BridgeShape(() if is_fallen else fight.lost, get_anchored_end(fight.lost))
    placements = place_tokens(fight, shape)
    return (
        render_viewport(fight, shape, placements),
        _BACKDROP,
        _MIST,
        render_riverbed(is_fallen),
        _DANGER_GLOW,
        render_deck(shape, SpaceDamage(fight.spaces, fight.worn, fight.gaps), is_fallen),
        _render_posts(shape, fight.spaces, fight.lost, fight.frayed),
        render_bridge_tokens(fight, shape, focus, placements),
    )


@cache_results(8)
def _render_posts(shape: BridgeShape, space_count: int, lost: Supports, frayed: Supports) -> Layer:
    """Render the posts, the dust where the ladder hits a wall, and the space numbers."""
    parts = []
    for support in SUPPORTS:
        parts.append(render_post(support, support in lost))
        parts.append(render_fray(shape, support, support in frayed))
    for end in ENDS:
        dust = render_at(get_end_sign(end) * 140, 0, render_use("dust"))
        parts.append(render_effect("dust", shape.wall == end, dust))
    numbers = render_space_numbers(list_number_points(shape, space_count), len(lost))
    return render_layer("posts", *parts, numbers, classes="pic-sway")
