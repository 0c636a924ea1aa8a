"""The `LineSource` of each line of the log: its round, its audience and the creatures it names."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from snapcheck.history.entry import PREPARATION_ROUND, LineKind, LineSource
from snapcheck.rules import events as ev
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight
from snapcheck.text.event_subjects import get_subjects, is_event_hidden

NO_CHECK_TEXT = "Nobody is out there, so there is no check."


class TracedEvent(NamedTuple):
    event: ev.Event
    round: int
    subjects: Sequence[Creature]  # their state at the time of the event
    is_hidden: bool


def trace_events(fight: Fight, events: Sequence[ev.Event]) -> list[TracedEvent]:
    """Resolve the round and the subjects of each of `events`, which led to `fight`."""
    is_preparation = fight.initial_state is None and fight.round == 1
    round_number = PREPARATION_ROUND if is_preparation else fight.round
    # A round includes its closing check, which is rolled after `Fight.round` has advanced.
    round_number = next((e.round for e in events if isinstance(e, ev.RoundEnded)), round_number)
    traced = []
    for event, roster in zip(events, _get_rosters(fight, events), strict=True):
        if isinstance(event, ev.RoundStarted):
            round_number = event.round
        subjects, is_hidden = get_subjects(event, roster), is_event_hidden(event, roster)
        traced.append(TracedEvent(event, round_number, subjects, is_hidden))
    return traced


def create_source(traced: TracedEvent, *, is_summarized: bool) -> LineSource:
    """Return the source of the lines of `traced`. `is_summarized` if a summary line covers it."""
    kind: LineKind = "item" if is_summarized else "event"
    public_text = ""
    match traced.event:
        case ev.Removed(creature):
            return LineSource(traced.round, "departure", ((creature.id, creature.name),))
        case ev.Joined(is_prepared=True) | ev.Edited() | ev.Renumbered():
            return LineSource(traced.round, "private")
        case ev.TurnStarted(visibility="announced"):
            return LineSource(traced.round, "continuation")
        case ev.TurnAnnounced(label):
            kind, public_text = "summary", f"Turn: {label}."
        case ev.TurnStarted() | ev.Prepared() | ev.StartedOver():
            kind = "summary"
        case ev.Checked(is_concealed=True) | ev.CheckSkipped(is_concealed=True):
            public_text = NO_CHECK_TEXT
    return LineSource(traced.round, kind, _get_identities(traced.subjects), public_text)


def create_summary_source(run: Sequence[TracedEvent], named: Sequence[Creature]) -> LineSource:
    """Return the source of the line that summarizes `run` and may name the creatures in `named`."""
    first = create_source(run[0], is_summarized=True)
    if first.kind != "item":
        return LineSource(first.round, "private")
    return LineSource(first.round, "summary", _get_identities(named))


def _get_identities(creatures: Sequence[Creature]) -> tuple[tuple[int, str], ...]:
    return tuple((creature.id, creature.name) for creature in creatures if not creature.hidden)


def _get_rosters(fight: Fight, events: Sequence[ev.Event]) -> list[Mapping[str, Creature]]:
    """Return, for each event, the creatures by the names that they had at that time."""
    roster, rosters = {creature.name: creature for creature in fight.creatures}, []
    for event in reversed(events):
        if isinstance(event, ev.Renumbered):
            roster = {creature.name: creature for creature in event.before}
        rosters.append(roster)
    return [*reversed(rosters)]
