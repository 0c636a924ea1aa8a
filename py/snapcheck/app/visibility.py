"""The scene that the players see, and which commands count as playing.

The second window, the live link and Show players all render `AppState.public_scene`, never the open
encounter. So opening, importing, deleting or editing an encounter cannot reach the players.
"""

from functools import cached_property

from snapcheck.app.live_connection import HostStatus
from snapcheck.caching import cache_results
from snapcheck.history.entry import HistoryEntry
from snapcheck.rules import commands as do
from snapcheck.rules.fight import Fight
from snapcheck.serialization.links import decode_link, encode_link
from snapcheck.serialization.player_snapshot import build_player_snapshot
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.serialization.snapshot_parts import Reveal
from snapcheck.storage.records import Encounter

# Before the fight starts these are preparation. A command that is not listed never counts as play.
_PLAY_ONCE_STARTED = (
    do.Move | do.Hold | do.Rescue | do.FlyClear | do.LandSoftly | do.DealDamage | do.Heal
    | do.GrantTempHp | do.SetDown | do.SetTag | do.Reveal | do.Fray | do.Mend | do.SetMomentum
    | do.SetFooting | do.NextTurn | do.StopOrder | do.TakeOff | do.TouchDown | do.Carry
    | do.Finish
)  # fmt: skip
_NO_REVEAL = Reveal()


def is_play_command(command: do.Command, fight: Fight) -> bool:
    """Return whether running `command` on `fight` is play, as opposed to preparation."""
    is_started = fight.initial_state is not None or fight.turn is not None
    return isinstance(command, do.FightStartingCommand) or (
        is_started and isinstance(command, _PLAY_ONCE_STARTED)
    )


class PublicScene:
    """The players' view of one history entry. Immutable, and encoded on first use."""

    def __init__(
        self, encounter_id: str, source: str | tuple[str, HistoryEntry], reveal: Reveal = _NO_REVEAL
    ) -> None:
        """`source` is a players' link, or the encounter's name and entry."""
        self.encounter_id, self._source, self._reveal = encounter_id, source, reveal

    def with_reveal(self, reveal: Reveal) -> PublicScene:
        return PublicScene(self.encounter_id, self._source, reveal)

    def encode_update(self) -> str:
        """Return the link for viewers who saw the previous scene: it also has the reveal."""
        has_reveal = self._reveal != _NO_REVEAL
        return encode_link(self.snapshot._replace(reveal=self._reveal)) if has_reveal else self.link

    @staticmethod
    def from_encounter(encounter: Encounter) -> PublicScene:
        return _create_scene(encounter.id, encounter.name, encounter.history.current_entry)

    @cached_property
    def link(self) -> str:
        return self._source if isinstance(self._source, str) else encode_link(self.snapshot)

    @cached_property
    def snapshot(self) -> Snapshot:
        """Raises UserError if the source is a link that is corrupt or in a newer format."""
        source = self._source
        return decode_link(source) if isinstance(source, str) else build_player_snapshot(*source)

    def is_current(self, encounter: Encounter) -> bool:
        """Return whether this equals the players' view of the current state of `encounter`."""
        if encounter.id != self.encounter_id:
            return False
        current = PublicScene.from_encounter(encounter)
        return current._source == self._source or current.link == self.link


class Audience:
    """The viewers, second windows and other tabs that are connected to this tab."""

    def __init__(self) -> None:
        self.host_status: HostStatus | None = None  # None while connecting
        self.window_ids: set[str] = set()  # of second windows
        self.other_tab_scenes: dict[str, PublicScene] = {}  # by the id of a tab with an audience

    @property
    def has_second_window(self) -> bool:
        return bool(self.window_ids)

    def set_host_status(self, status: HostStatus | None) -> None:
        self.host_status = status

    def add_window(self, window_id: str) -> None:
        self.window_ids.add(window_id)

    def set_tab_scene(self, tab_id: str, scene: PublicScene) -> None:
        self.other_tab_scenes[tab_id] = scene

    def remove_peer(self, peer_id: str) -> None:
        self.window_ids.discard(peer_id)
        self.other_tab_scenes.pop(peer_id, None)


@cache_results(4)  # so that an entry's snapshot and link are each built once
def _create_scene(encounter_id: str, name: str, entry: HistoryEntry) -> PublicScene:
    return PublicScene(encounter_id, (name, entry))
