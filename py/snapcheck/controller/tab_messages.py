"""The messages between this browser's tabs. A scene is an encounter's id and a players' link."""

from typing import NamedTuple, get_args

from snapcheck.app.app import App
from snapcheck.serialization.messages import decode_message, encode_message

MAX_MISSED_HEARTBEATS = 3


class StorageChanged(NamedTuple):
    """A tab has written to the database."""


class TabStarted(NamedTuple):
    """A GM's tab has loaded, and asks who is there."""

    tab_id: str
    encounter_id: str  # of its scene, if it has one


class TabPolled(NamedTuple):
    """A GM's tab asks again, at each heartbeat."""

    tab_id: str


class TabClosed(NamedTuple):
    """A tab is closing or reloading. This message may be lost."""

    tab_id: str


class SceneRequested(NamedTuple):
    """A second window asks a GM's tab for its scene, and reports the one that it has."""

    leader_id: str  # empty for any tab
    window_id: str
    encounter_id: str = ""
    link: str = ""


class SceneReported(NamedTuple):
    """A GM's tab says what its players see."""

    tab_id: str
    encounter_id: str
    link: str
    is_new: bool  # the GM has just shown it; otherwise this answers a request
    update: str = ""  # with `is_new`, `link` with its reveal, if a second window follows the tab


TabMessage = StorageChanged | TabStarted | TabPolled | TabClosed | SceneRequested | SceneReported


def send_tab_message(app: App, message: TabMessage) -> None:
    app.platform.broadcast_message(encode_message(message))


def decode_tab_message(text: str) -> TabMessage | None:
    return decode_message(text, *get_args(TabMessage))
