"""The Share screen's Go live and Stop buttons, and the status of the live link."""

import htpy as h

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.live_room import get_hosted_room, get_room
from snapcheck.components.controls import render_button
from snapcheck.storage.settings import LIVE_ROOM, Room
from snapcheck.text import formatting

_PRIVACY_NOTE = (
    "With a live link, public relays introduce the devices and see their addresses, "
    "but not the fight."
)


@handler
async def start_live(app: App) -> None:
    """Host a room in this tab. One that was never closed is reused, so its link still works."""
    if (room := get_room(app)) is None:
        name, private_key = await app.platform.live_connection.create_room()
        room = get_room(app) or Room("", name, private_key)  # another tab may have opened one
    app.set_setting(LIVE_ROOM, room._replace(tab_id=app.tab_id))
    app.session.show_to_players()


@handler
def stop_live(app: App) -> None:
    app.set_setting(LIVE_ROOM, None)
    app.notifications.show_notice("Stopped. That link shows nothing new.")


def render_live_controls(app: App) -> h.Node:
    connection = app.platform.live_connection
    if not connection.is_offered:
        return None
    if not connection.is_possible:
        return h.p(class_="note")["A live link needs this page on https, not plain http."]
    is_hosting, is_open = get_hosted_room(app), get_room(app)
    status = _describe_status(app) if is_hosting else ""
    if is_open and not is_hosting:
        status = "Another tab went live, and has not stopped. Go live takes its link over."
    return [
        h.div(class_="row")[
            None if is_hosting else render_button("Go live", start_live(), "primary"),
            render_button("Stop", stop_live(), "danger") if is_open else None,
        ],
        h.p(id="live-status", role="status")[status],
        h.p(class_="note")[_PRIVACY_NOTE],
    ]


def _describe_status(app: App) -> str:
    if (status := app.audience.host_status) is None:
        return "Connecting…"
    relay_count, viewer_count, refusing_count, unreachable_count, has_failed = status
    if has_failed:
        return "Not live: this browser could not connect. Reload to try again."
    relay_error = "the relays refuse this link" if refusing_count else "no relay answers"
    if not (relay_count or viewer_count):
        advice = "Play goes on." if refusing_count else "It keeps trying, and play goes on."
        return f"Not live: {relay_error}. {advice}"
    parts = [f"Live: {viewer_count or 'nobody'} watching."]
    if not relay_count:
        parts.append(f"Nobody else can join: {relay_error}.")
    if unreachable_count:
        devices = formatting.format_count(unreachable_count, "device")
        parts.append(f"{devices} found this link and cannot connect. Try the same Wi-Fi.")
    if not (app.state.public_scene and app.state.public_scene.is_current(app.session.encounter)):
        parts.append("They see this encounter once you play in it, or tap Play or Show players.")
    return " ".join(parts)
