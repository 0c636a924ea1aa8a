"""The picture of a fight, as layers of markup from back to front.

Python sets each element's final transform, and static/css/picture*.css animates the change.
"""

from collections.abc import Callable

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.illustration.canvas import render_state_layer
from snapcheck.illustration.flight_layout import render_airspace_layer
from snapcheck.illustration.focus import NO_FOCUS, Focus
from snapcheck.rules.fight import Fight
from snapcheck.rules.scene import Picture

PRELOADED_PICTURE: Picture = "bridge"  # the only one downloaded before the page is ready


def render_picture(
    fight: Fight, focus: Focus = NO_FOCUS, description: str = ""
) -> tuple[Layer, ...]:
    """Return the layers of `fight`'s picture, with `description` as its accessible name."""
    render_layers = _import_renderer(fight.scene.picture)
    statuses = {creature.status for creature in fight.creatures}
    airspace = render_airspace_layer("flying" in statuses or "carried" in statuses)
    return render_state_layer(fight, description), airspace, *render_layers(fight, focus)


@cache_results(8)
def _import_renderer(picture: Picture) -> Callable[[Fight, Focus], tuple[Layer, ...]]:
    """Import `picture` on demand, so that start-up downloads and loads only one."""
    match picture:
        case "bridge":
            from snapcheck.illustration.bridge import render_layers
        case "laboratory":
            from snapcheck.illustration.laboratory import render_layers
        case "ice":
            from snapcheck.illustration.ice import render_layers
        case "airship":
            from snapcheck.illustration.airship import render_layers
        case "mine":
            from snapcheck.illustration.mine import render_layers
        case "general":
            from snapcheck.illustration.general import render_layers
        case "sky":
            from snapcheck.illustration.sky import render_layers
    return render_layers
