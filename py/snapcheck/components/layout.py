"""The page template, and the records that screens and pictures render into it."""

from collections.abc import Iterable
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from snapcheck.caching import cache_results

_PAGE_TEMPLATE = Markup("""<div id="play"><div id="stage">\
<div id="view"><div id="scene">{scene}</div></div>{bar}{caption}{reveal}</div>\
{gauge}<div id="action-area">{stakes}{fallers}{roster}{selection}{dock}</div>{controls}{log}</div>\
{sheet}<div role="alert">{notice}</div>\
<div class="visually-hidden" aria-live="polite">{announcement}</div>""")


class ScreenContent(NamedTuple):
    title: str
    body: h.Node
    footer: h.Node = None


class Layer(NamedTuple):
    """One element of the picture."""

    id: str
    markup: Markup
    is_scenery: bool  # it has no token or description, so it may be drawn a frame late


class Page(NamedTuple):
    attributes: dict[str, str]  # of <main>
    layers: tuple[Layer, ...]  # of the picture
    regions: dict[str, Markup]  # by element id; each is patched separately
    is_live: bool = False  # a live viewer that is connected to the GM

    def to_html(self) -> str:
        """Serialize the page as a plain `str`, for the build to embed in index.html."""
        content = _PAGE_TEMPLATE.format(scene=join_layers(self.layers), **self.regions)
        attributes = {name: value for name, value in self.attributes.items() if value}
        return "".join(h.main(attributes)[content].iter_chunks())


@cache_results(16)
def render_empty_region(region_id: str) -> Markup:
    return Markup(h.div(id=region_id, hidden=True))


def join_layers(layers: Iterable[Layer]) -> Markup:
    return Markup().join([layer.markup for layer in layers])
