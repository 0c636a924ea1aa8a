"""Encodes a GM's link, omitting data where the whole encounter exceeds a length limit."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight, InitialState
from snapcheck.serialization.links import encode_link
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.serialization.snapshot_parts import Omissions

MAX_URL_LENGTH = 500_000  # Firefox rejects a URL of more than 1 MiB
MAX_SHORT_NOTE_LENGTH = 60  # a note of up to this many characters is never omitted


class GmLink(NamedTuple):
    fragment: str
    omissions: Omissions


def encode_gm_link(snapshot: Snapshot, max_length: int = MAX_URL_LENGTH) -> GmLink:
    """Encode `snapshot` in at most `max_length` characters, omitting as little as possible.

    Omit long notes first, longest first, and then the initial state. If that cannot meet a
    `max_length` below `MAX_URL_LENGTH`, encode for `MAX_URL_LENGTH` instead.
    """
    link = GmLink(encode_link(snapshot), Omissions())
    if len(link.fragment) <= max_length:
        return link
    notes = {c.note for c in _list_creatures(snapshot.state.fight)}
    long_notes = sorted(filter(_is_long, notes), key=lambda note: (-len(note), note))
    for omit_initial in (False, True):

        def omit_notes(note_count: int, omit_initial: bool = omit_initial) -> GmLink:
            return _encode_reduced(snapshot, set(long_notes[:note_count]), omit_initial)

        counts = range(len(long_notes))
        index = bisect_left(counts, True, key=lambda n: len(omit_notes(n).fragment) <= max_length)
        link = omit_notes(index)
        if len(link.fragment) <= max_length:
            return link
    return encode_gm_link(snapshot) if max_length < MAX_URL_LENGTH else link


def is_subset(linked: Fight, saved: Fight) -> bool:
    """Return whether `linked` equals `saved` except for what a link may omit."""
    linked_notes = {c.note for c in _list_creatures(linked)}
    notes = {c.note for c in _list_creatures(saved) if _is_long(c.note)} - linked_notes
    omit_initial = linked.initial_state is not None and linked.initial_state.creatures is None
    return linked == _omit_data(saved, notes, omit_initial)


def _encode_reduced(snapshot: Snapshot, notes: set[str], omit_initial: bool) -> GmLink:
    fight = snapshot.state.fight
    reduced = _omit_data(fight, notes, omit_initial)
    omissions = Omissions(len(notes), omit_initial and reduced.initial_state != fight.initial_state)
    state = snapshot.state._replace(fight=reduced)
    return GmLink(encode_link(snapshot._replace(state=state, omissions=omissions)), omissions)


def _omit_data(fight: Fight, notes: set[str], omit_initial: bool) -> Fight:
    def remove_notes(creatures: tuple[Creature, ...]) -> tuple[Creature, ...]:
        return tuple(replace(c, note="") if c.note in notes else c for c in creatures)

    initial = fight.initial_state
    if initial and omit_initial:
        initial = InitialState()
    elif initial and initial.creatures:
        initial = replace(initial, creatures=remove_notes(initial.creatures))
    return replace(fight, creatures=remove_notes(fight.creatures), initial_state=initial)


def _list_creatures(fight: Fight) -> tuple[Creature, ...]:
    return (*fight.creatures, *((fight.initial_state and fight.initial_state.creatures) or ()))


def _is_long(note: str) -> bool:
    return len(note) > MAX_SHORT_NOTE_LENGTH
