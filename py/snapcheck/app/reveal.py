"""Selects the dice and the sounds that present a command's events."""

from collections.abc import Sequence

from snapcheck.rules import events as ev
from snapcheck.rules.fight import Fight
from snapcheck.serialization.snapshot_parts import Reveal, RolledDie, Sound
from snapcheck.text.line_sources import trace_events

MAX_DICE = 6
_SEVERITIES = ("snap", "fray", "minor", "safe")  # worst first


def build_reveals(fight: Fight, events: Sequence[ev.Event], start: int) -> tuple[Reveal, Reveal]:
    """Return the GM's and the players' reveal of `events[start:]`, which led to `fight`.

    Both have only the players' sounds, because the table can hear the GM's device (H5).
    """
    if not any(_get_die(fight, event) or _get_sound(event) for event in events[start:]):
        return Reveal(), Reveal()
    public_events = [
        traced.event
        for traced in trace_events(fight, events)[start:]
        if not (traced.is_hidden or getattr(traced.event, "is_concealed", False))
    ]
    sounds = tuple(dict.fromkeys(filter(None, map(_get_sound, public_events))))
    return _build_reveal(fight, events[start:], sounds), _build_reveal(fight, public_events, sounds)


def get_worst_die(dice: Sequence[RolledDie]) -> RolledDie:
    return min(dice, key=_get_severity)


def _build_reveal(fight: Fight, events: Sequence[ev.Event], sounds: tuple[Sound, ...]) -> Reveal:
    dice = [die for event in events if (die := _get_die(fight, event))]
    worst_indexes = sorted(range(len(dice)), key=lambda index: _get_severity(dice[index]))
    return Reveal(tuple(dice[i] for i in sorted(worst_indexes[:MAX_DICE])), len(dice), sounds)


def _get_severity(die: RolledDie) -> int:
    return _SEVERITIES.index(die.verdict)


def _get_die(fight: Fight, event: ev.Event) -> RolledDie | None:
    match event:
        case ev.Checked(face, momentum, verdict):
            return RolledDie(fight.options.check_die, face, verdict, momentum)
        case ev.FallRolled(name, face, sides, landed):
            return RolledDie(sides, face, "snap" if landed else "safe", faller_name=name)
    return None


def _get_sound(event: ev.Event) -> Sound | None:
    match event:
        case ev.Frayed():
            return "creak"
        case ev.Snapped() | ev.Destroyed() | ev.ConsequenceApplied("minor"):
            return "crack"
        case ev.ConsequenceApplied("disastrous" | "final") | ev.DamageTaken("fall"):
            return "slam"
        case ev.Fell() | ev.FellWhileDown() | ev.FallRolled(landed=False):
            return "wind"
    return None
