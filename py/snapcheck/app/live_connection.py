"""The interface to the connections that a live link uses, and the events that they report."""

from typing import Literal, NamedTuple, Protocol


class LiveConnection(Protocol):
    """Its events reach `Dispatcher.handle_live_event` as JSON."""

    is_offered: bool  # by the site's host
    is_possible: bool  # false over plain http

    async def create_room(self) -> tuple[str, str]:
        """Return a new room's name and private key."""

    def host_room(self, room: str, key: str) -> None: ...
    def watch_room(self, room: str) -> None: ...
    def send_payload(self, payload: str) -> None: ...
    def close_connection(self, final_payload: str) -> None: ...


class HostStatus(NamedTuple):
    relay_count: int = 0  # that accept the host's events
    viewer_count: int = 0
    refusing_relay_count: int = 0
    unreachable_peer_count: int = 0  # found through a relay, but the connection failed
    has_failed: bool = False  # this browser cannot connect at all


class PayloadReceived(NamedTuple):
    payload: str  # from the host: a players' link, "stopped", or "" if no scene is shown


class ConnectionChanged(NamedTuple):
    state: Literal["silence", "no-relay", "unreachable", "connecting", "failed"]
