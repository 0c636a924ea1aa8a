"""Undo and redo: a sequence of entries and a cursor. Each command or answer adds one entry."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from snapcheck.history import captions
from snapcheck.history.entry import EntryKind, EntryMetadata, HistoryEntry, LogLines
from snapcheck.history.play_state import PlayState
from snapcheck.rules.errors import IllegalCommandError, UserError
from snapcheck.rules.fight import Fight

MAX_UNDO_ENTRIES = 250  # completed commands
MAX_CARD_ENTRIES = 250  # entries with a pending command


class History(NamedTuple):
    entries: tuple[HistoryEntry, ...]
    cursor: int = 0
    min_new_serial: int = 0  # lower serials may belong to stored entries that are not loaded

    @classmethod
    def from_fight(cls, fight: Fight, log: Sequence[LogLines] = ()) -> Self:
        """Return a history with nothing to undo. `log` led to `fight`, and is oldest first."""
        state, log = PlayState.from_fight(fight), log or [()]
        earlier = enumerate(map(EntryMetadata, log[:-1]))
        entries = [HistoryEntry.from_state(serial, state, data, "log") for serial, data in earlier]
        metadata = EntryMetadata(log[-1], inherited_caption=captions.recover_caption(log, fight))
        return cls((*entries, HistoryEntry.from_state(len(entries), state, metadata)), len(entries))

    @property
    def current_entry(self) -> HistoryEntry:
        return self.entries[self.cursor]

    @property
    def current_state(self) -> PlayState:
        return self.current_entry.state

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0 and self.entries[self.cursor - 1].kind != "log"

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.entries) - 1

    def append_entry(
        self, state: PlayState, metadata: EntryMetadata, kind: EntryKind = "fight"
    ) -> History:
        """Add an entry after the cursor, and discard any undone entries."""
        fight = state.displayed_fight
        caption = captions.inherit_caption(self.current_entry, fight, metadata.lines)
        metadata = metadata._replace(inherited_caption=caption)
        entry = HistoryEntry.from_state(self._next_serial, state, metadata, kind)
        entries = _trim_entries((*self.entries[: self.cursor + 1], entry))
        return History(entries, len(entries) - 1)

    def replace_current_state(self, state: PlayState) -> Self:
        """Replace the current entry's state, and discard any undone entries but their rolls."""
        current = self.current_entry
        if state == current.state:
            return self
        metadata = current.metadata._replace(rolls=self.get_rolls())
        entry = HistoryEntry.from_state(current.serial, state, metadata, current.kind)
        entries = (*self.entries[: self.cursor], entry)
        return self._replace(entries=entries, min_new_serial=self._next_serial)

    @property
    def _next_serial(self) -> int:
        return max(self.entries[-1].serial + 1, self.min_new_serial)

    def undo_entry(self) -> Self:
        IllegalCommandError.require(self.can_undo, "There is nothing to undo.")
        return self._replace(cursor=self.cursor - 1)

    def redo_entry(self) -> Self:
        IllegalCommandError.require(self.can_redo, "There is nothing to redo.")
        return self._replace(cursor=self.cursor + 1)

    def get_rolls(self) -> dict[str, int]:
        """Return the automatic rolls of the pending command, including undone ones."""
        rolls: dict[str, int] = {}
        for entry in self.entries[self.cursor :] if self.current_state.pending else ():
            rolls |= entry.metadata.rolls
            if entry.kind != "card":
                break
        return rolls

    def get_fight_before_setup(self) -> Fight:
        """Return the fight before the consecutive "setup" entries that end at the cursor."""
        history = self
        while history.current_entry.kind == "setup" and history.can_undo:
            history = history.undo_entry()
        try:
            return history.current_state.fight
        except UserError:  # the stored entry is corrupt
            return self.current_state.fight

    def iterate_log(self) -> Iterator[HistoryEntry]:
        """Yield entries from the cursor back. Earlier cards are skipped, as their lines recur."""
        yield self.current_entry
        yield from (e for e in reversed(self.entries[: self.cursor]) if e.kind != "card")


def _trim_entries(entries: tuple[HistoryEntry, ...]) -> tuple[HistoryEntry, ...]:
    completed = [index for index, entry in enumerate(entries) if entry.kind in ("fight", "setup")]
    if len(completed) > MAX_UNDO_ENTRIES + 1:
        entries = entries[completed[-MAX_UNDO_ENTRIES - 1] :]
    cards = [index for index, entry in enumerate(entries) if entry.kind == "card"]
    if len(cards) > MAX_CARD_ENTRIES:
        entries = entries[: cards[0]] + entries[cards[0] + 1 :]
    return entries
