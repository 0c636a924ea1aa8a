"""The room of the GM's live link, and which tab hosts it."""

import re

from snapcheck.app.app import App
from snapcheck.app.mode import GmMode
from snapcheck.storage.settings import LIVE_ROOM, Room


def get_room(app: App) -> Room | None:
    return app.settings.get_value(LIVE_ROOM)


def get_hosted_room(app: App) -> Room | None:
    room = get_room(app) if isinstance(app.mode, GmMode) else None
    return room if room and room.tab_id == app.tab_id else None


def has_audience(app: App) -> bool:
    """Return whether this tab has a live link or a second window."""
    return app.audience.has_second_window or get_hosted_room(app) is not None


def append_room(link: str, room_name: str) -> str:
    return f"{link}-live-{room_name}"


def extract_room(link: str) -> str:
    match = re.search("-live-([0-9a-f]{32})", link)
    return match[1] if match else ""
