"""The modes of a tab: the GM's, and three read-only ones for the players."""

from typing import Literal, NamedTuple

from snapcheck.serialization.snapshot import Snapshot
from snapcheck.storage.records import Encounter


class GmMode(NamedTuple):
    """The only mode that can change or save anything."""

    encounter: Encounter


class SnapshotMode(NamedTuple):
    """A link or file for the players."""

    snapshot: Snapshot
    can_close: bool  # it was opened in a GM's tab, which Close returns to


class SecondWindowMode(NamedTuple):
    """A second window, which shows what one GM's tab sends it."""

    leader_id: str  # that tab's id; empty to follow the first tab that reports a scene
    snapshot: Snapshot | None = None  # None until that tab reports a scene
    encounter_id: str = ""
    is_connected: bool = False  # that tab answers; while it does not, another may take over


ViewerState = Literal[
    "waiting",  # the GM does not answer
    "no-relay",  # no relay accepts this device's events
    "unreachable",  # a peer was found, but the connection to it failed
    "idle",  # the GM answers, and has no scene to show
    "on",
    "outdated",  # the GM sends a newer format
    "unreadable",  # the GM's last scene is corrupt
    "stopped",
    "failed",  # this page cannot make live connections
]


class LiveViewerMode(NamedTuple):
    """A live link, which shows what the GM's device sends it."""

    room: str
    snapshot: Snapshot  # the link's own, until a payload is received
    can_close: bool
    state: ViewerState = "waiting"


ReadOnlyMode = SnapshotMode | SecondWindowMode | LiveViewerMode
Mode = GmMode | ReadOnlyMode
