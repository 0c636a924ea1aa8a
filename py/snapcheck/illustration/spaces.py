"""The damage to the spaces, and their numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.markup import render_number_rows, render_template
from snapcheck.illustration.geometry import Point
from snapcheck.illustration.svg import render_effect, render_use

MAX_ANIMATED_SPACES = 40  # with more, undamaged spaces are omitted from the markup
DAMAGE_PARTS = ("mishap", "worn", "gap")  # a picture must define these to use `render_damage`
_LABEL = Markup('<text x="%.0f" y="%.0f">%d</text>')
# Invisible. A tap or a drag resolves to the position of the nearest one.
_MARKER = Markup('<path data-place="%d" d="M%.0f %.0fh.1"/>')


class SpaceDamage(NamedTuple):
    space_count: int
    worn: tuple[int, ...]
    gaps: tuple[int, ...]

    @property
    def scale(self) -> float:
        return min(1.3, max(0.2, 12 / self.space_count))

    @property
    def positions(self) -> Sequence[int]:
        """The spaces whose damage effects are in the markup, visible or not."""
        if self.space_count <= MAX_ANIMATED_SPACES:
            return range(1, self.space_count + 1)
        return sorted({*self.worn, *self.gaps})


@cache_results(8)
def render_damage(is_worn: bool, is_gap: bool, gap_part: str = "gap") -> tuple[Markup, ...]:
    """Return the damage effects of one space."""
    return (
        render_effect("worn", is_worn and not is_gap, render_use("worn")),
        render_effect("gap", is_gap, render_use(gap_part)),
        render_effect("mishap", is_worn or is_gap, render_use("mishap")),
    )


def render_space_numbers(points: list[Point], loss_count: int = 0) -> Markup:
    """Label every space, or every nth if they do not fit. `points` is by position, with banks."""
    space_count = len(points) - 2
    step = next((n for n in (1, 2, 5, 10, 20) if space_count <= 16 * n), 50)
    labelled = range(step, space_count + 1, step)
    labels = render_number_rows(_LABEL, [(*points[n], n) for n in labelled])
    markers = render_number_rows(_MARKER, [(n, x, y) for n, (x, y) in enumerate(points)])
    style = format_fade_opacity(loss_count)
    return render_template(t'<g class="pic-space-numbers" style="{style}">{labels}{markers}</g>')


def format_fade_opacity(loss_count: int) -> str:
    """Return a style that varies with `loss_count`. CSS hides an element while that changes."""
    return f"opacity:.8{loss_count}"
