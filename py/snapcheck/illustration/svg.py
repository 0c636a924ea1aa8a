"""Elements inside an <svg>."""

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.markup import render_template


@cache_results(64)
def render_use(part: str) -> Markup:
    """Return a reference to `part`, which `Art.render_defs` must have defined."""
    return render_template(t'<use href="#pic-{part}"/>')


def render_at(x: float, y: float, *children: Markup, scale: float = 1, facing: int = 1) -> Markup:
    """Translate `children` to (`x`, `y`), with no transition. A `facing` of -1 mirrors them."""
    transform = f"translate({x:.4g} {y:.4g})"
    if scale != 1 or facing != 1:
        transform += f" scale({scale * facing:.3g} {scale:.3g})"
    return render_template(t'<g transform="{transform}">{children}</g>')


def render_transformed(
    classes: str, x: float, y: float, child: Markup, angle: float = 0, scale: float = 1
) -> Markup:
    """Position `child` with a CSS transform, which can be transitioned. `angle` is in degrees."""
    transform = f"translate({x:.4g}px,{y:.4g}px) rotate({angle:.0f}deg) scale({scale:.2f})"
    return render_template(t'<g class="{classes}" style="transform:{transform}">{child}</g>')


def render_group(classes: str, *children: Markup) -> Markup:
    return render_template(t'<g class="{classes}">{children}</g>')


def render_effect(name: str, is_on: bool, child: Markup) -> Markup:
    """Return `child`, transparent unless `is_on`. It stays in the DOM so that CSS can fade it."""
    return render_group(f"pic-{name} pic-effect{' is-on' if is_on else ''}", child)


def format_classes(name: str, **states: bool) -> str:
    """Return a class attribute: `format_classes("post", lost=True)` is "pic-post is-lost"."""
    return " is-".join([f"pic-{name}", *[state for state, is_on in states.items() if is_on]])
