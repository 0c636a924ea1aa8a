"""The face of a die."""

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.markup import render_template

# By face: the indexes of its pips on a 3×3 grid.
_PIP_INDEXES = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


@cache_results(64)
def render_die(number: int, sides: int = 6) -> Markup:
    """Render a die that shows `number`: as pips if it is on a d6, and otherwise as digits."""
    if sides == 6 and number in _PIP_INDEXES:
        cells = (divmod(int(index), 3) for index in _PIP_INDEXES[number])
        path = "".join(f"M{13 + 11 * column} {13 + 11 * row}h.1" for row, column in cells)
        face = render_template(t'<path d="{path}"/>')
    else:
        size = 56 // max(2, len(str(number)))
        face = render_template(t'<text x="24" y="24" dy=".35em" font-size="{size}">{number}</text>')
    css_class = f"die d{sides}" + " high" * (2 * number > sides)
    return render_template(
        t'<svg class="{css_class}" viewBox="0 0 48 48" aria-hidden="true">{face}</svg>'
    )
