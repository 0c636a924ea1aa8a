"""The badge that tells the GM whether the players see the open encounter."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.live_room import get_hosted_room, has_audience
from snapcheck.caching import cache_results
from snapcheck.components.controls import render_html


def render_visibility_badge(app: App) -> Markup | None:
    """Return None if this tab has no audience and no other tab shows the open encounter."""
    encounter, public_scene = app.session.encounter, app.state.public_scene
    scenes = [s for s in app.audience.other_tab_scenes.values() if s.encounter_id == encounter.id]
    if not (scenes or has_audience(app)):
        return None
    detail = _describe_audience(app)
    if detail == "not live" and not (scenes or app.audience.has_second_window):
        return _render_badge("Not live", "")
    if has_audience(app) and public_scene and public_scene.encounter_id == encounter.id:
        scenes.append(public_scene)
    if not scenes:
        return _render_badge("Not shown", detail)
    if app.state.is_editing or not any(scene.is_current(encounter) for scene in scenes):
        return _render_badge("Edits not shown", "")
    return _render_badge("Shown", detail)


def _describe_audience(app: App) -> str:
    if not get_hosted_room(app):
        return "2nd window" if app.audience.has_second_window else "by another tab"
    if (status := app.audience.host_status) is None:
        return "connecting"
    is_live = status.viewer_count or status.relay_count
    return f"{status.viewer_count} watching" if is_live else "not live"


@cache_results(4)
def _render_badge(status: str, detail: str) -> Markup:
    badge = h.div(class_="visibility", data_shown=status == "Shown")
    return render_html(badge[h.b[status], detail and [" ", h.small[detail]]])
