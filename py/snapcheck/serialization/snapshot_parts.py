"""The parts of a snapshot that only the players' data or a GM's link has."""

from dataclasses import dataclass
from typing import Literal

from snapcheck.rules.collapse_state import Verdict

Sound = Literal["creak", "crack", "slam", "wind"]


@dataclass(frozen=True)
class RolledDie:
    sides: int
    face: int
    verdict: Verdict  # for a faller's die, "snap" is the ground
    momentum: int = 0  # of a check
    faller_name: str = ""


@dataclass(frozen=True)
class Reveal:
    """What one tap has just rolled and caused. It is sent to viewers once, and never stored."""

    dice: tuple[RolledDie, ...] = ()  # the few that matter most
    roll_count: int = 0
    sounds: tuple[Sound, ...] = ()


@dataclass(frozen=True)
class PublicTurnState:
    """The players' substitute for the turn order and the pending command."""

    turn_ids: tuple[int, ...] = ()
    upcoming_ids: tuple[int, ...] = ()
    saving_throw_ids: tuple[int, ...] = ()
    is_check_due: bool = False  # the pending question is a check's roll


@dataclass(frozen=True)
class Omissions:
    """What a GM's link leaves out in order to fit its length limit."""

    note_count: int = 0
    initial_state: bool = False
