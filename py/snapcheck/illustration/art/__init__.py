"""The artwork that does not depend on the fight: the SVG files in this directory."""

import sys
from importlib import import_module

from markupsafe import Markup

from snapcheck.components.markup import render_template
from snapcheck.illustration.geometry import Point
from snapcheck.illustration.svg import render_effect


class Art:
    """The parts of one file. `Art("bridge_ravine")["mist"]` is the content of `<g id="mist">`."""

    def __init__(self, name: str) -> None:
        if sys.platform == "emscripten":
            # The page has no XML parser, so the build converts each file to a module.
            parts = import_module(f"{__name__}.{name}").PARTS
        else:
            from snapcheck.illustration.art.reader import ART_DIRECTORY, read_parts

            parts = read_parts(ART_DIRECTORY / f"{name}.svg")
        self._markup = {part: Markup(markup) for part, (markup, _) in parts.items()}
        self.origins: dict[str, Point] = {part: origin for part, (_, origin) in parts.items()}

    def __getitem__(self, part: str) -> Markup:
        return self._markup[part]

    def render_effect(self, part: str, is_on: bool) -> Markup:
        """Return `part` as an effect of the same name."""
        return render_effect(part, is_on, self._markup[part])

    def render_defs(self, *parts: str) -> Markup:
        """Define the file's gradients, and `parts` for `render_use`. Needed once per picture."""
        definitions = [render_definition(part, self[part]) for part in parts]
        return render_template(t"<defs>{self['defs']}{definitions}</defs>")


def render_definition(part: str, child: Markup) -> Markup:
    return render_template(t'<g id="pic-{part}">{child}</g>')
