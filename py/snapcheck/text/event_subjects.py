"""Finds the creatures that an event concerns, to keep hidden ones from the players (H5)."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from snapcheck.rules import events as ev
from snapcheck.rules.creature import Creature


def is_event_hidden(event: ev.Event, roster: Mapping[str, Creature]) -> bool:
    """Return whether all of `event` is kept from the players. `roster` is keyed by name."""
    match event:
        case ev.TurnStarted():  # a turn that is shared with a visible creature is announced
            return event.visibility != "visible"
        case ev.ConsequenceApplied():
            return event.is_concealed
        case ev.Prepared() | ev.StartedOver():  # their lines name only visible creatures
            return False
    return any(creature.hidden for creature in get_subjects(event, roster))


def get_subjects(event: ev.Event, roster: Mapping[str, Creature]) -> Sequence[Creature]:
    """Return the creatures that `event` is about. `roster` is keyed by name."""
    match event:
        case ev.Acted(name=name) | ev.Picked(name=name):  # Picked may name a support
            return [roster[name]] if name and name in roster else []
        case (
            ev.Suffered() | ev.Fell() | ev.FallRolled() | ev.Rescued() | ev.Moved() | ev.Scrambled()
            | ev.Jumped() | ev.MissedJump() | ev.GripChanged() | ev.Joined() | ev.TempHpGranted()
            | ev.DownChanged() | ev.Tagged() | ev.FellWhileDown() | ev.LandedSoftly()
            | ev.Revealed() | ev.HiddenCounted() | ev.FallEnded() | ev.TookOff() | ev.TouchedDown()
        ):  # fmt: skip
            return [roster[event.name]]
        case ev.Carried():
            return [roster[event.name], roster[event.carrier_name]]
        case ev.HabitsSet() | ev.SplitChanged() | ev.TurnStarted() | ev.TurnAnnounced():
            return [roster[name] for name in event.names]
        case ev.SavingThrowResolved():
            return [event.saving_throw.creature]
        case ev.DamageTaken():
            return [event.hit.creature]
        case ev.Healed() | ev.Removed():
            return [event.creature]
        case ev.Edited():
            return [event.before, event.after]
        case ev.Prepared():
            before = {c.id: c for c in event.before.creatures}
            return [c for c in event.after.creatures if c != before[c.id]]
        case ev.StartedOver():
            return event.restored + event.removed
        case (
            ev.MomentumChanged() | ev.RoundEnded() | ev.RoundStarted() | ev.CheckForced()
            | ev.CheckSkipped() | ev.CheckOmitted() | ev.Checked() | ev.Snapped() | ev.Destroyed()
            | ev.Frayed() | ev.Mended() | ev.StageUnchanged() | ev.NoVictim()
            | ev.ConsequenceApplied() | ev.FootingChanged() | ev.Slammed() | ev.OrderSet()
            | ev.OrderStopped() | ev.Renumbered() | ev.NotesDropped() | ev.InitialStateTruncated()
            | ev.Finished()
        ):  # fmt: skip
            return []
        case _:
            assert_never(event)
