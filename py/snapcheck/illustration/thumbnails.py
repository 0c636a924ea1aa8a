"""A thumbnail of each picture, for the scene chooser."""

from markupsafe import Markup

from snapcheck.components.markup import render_template
from snapcheck.illustration.art import Art
from snapcheck.rules.scene import Picture

_THUMBNAILS = Art("thumbnails")


def render_thumbnail(picture: Picture) -> Markup:
    """Return an <svg> that covers its container. "sky" uses the airship's thumbnail."""
    return render_template(
        t'<svg aria-hidden="true" viewBox="0 0 104 64" preserveAspectRatio="xMidYMid slice"'
        t' stroke-linecap="round" stroke-linejoin="round">'
        t"{_THUMBNAILS['airship' if picture == 'sky' else picture]}</svg>"
    )
