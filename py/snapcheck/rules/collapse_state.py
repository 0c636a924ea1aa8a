"""Momentum and the four supports: the only state that snap checks and forecasts depend on."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Self

Stage = Literal["intact", "initial", "worse", "disastrous", "final"]
End = Literal["west", "east"]
Verdict = Literal["snap", "fray", "minor", "safe"]
type SupportPicker = Callable[[tuple[int, ...], bool], int]  # (candidates, is_fray) -> support

STAGES: tuple[Stage, ...] = ("intact", "initial", "worse", "disastrous", "final")
ENDS: tuple[End, ...] = ("west", "east")
SUPPORTS = (0, 1, 2, 3)  # west near, west far, east near, east far (S2)
CHECK_DICE = (6, 8, 10, 12, 20)  # C1, C9


def get_support_end(support: int) -> End:
    return ENDS[support // 2]


def get_stage(lost: tuple[int, ...]) -> Stage:
    """Return the stage that the `lost` supports determine (R4 to R9)."""
    if len(lost) == 2:
        return "disastrous" if get_support_end(lost[0]) == get_support_end(lost[1]) else "worse"
    return STAGES[len(lost)]


def get_anchored_end(lost: tuple[int, ...]) -> End | None:
    """Return the end that is still attached in the disastrous stage, and otherwise None."""
    if get_stage(lost) != "disastrous":
        return None
    return "east" if lost[:2] == (0, 1) else "west"


def get_failed_ends(lost_before: tuple[int, ...], lost: tuple[int, ...]) -> tuple[End, ...]:
    """Return the ends whose halves are hit when the lost supports change to `lost`."""
    if anchor := get_anchored_end(lost):
        return tuple(end for end in ENDS if end != anchor)
    failed = {get_support_end(support) for support in lost if support not in lost_before}
    return tuple(end for end in ENDS if end in failed)


def is_check_forced(effect: int) -> bool:
    """Return whether an action with `effect` causes an immediate check (C1)."""
    return effect == 2


class CollapseState(NamedTuple):
    momentum: int = 1
    lost: tuple[int, ...] = ()  # sorted
    frayed: tuple[int, ...] = ()  # sorted
    headcount: int | None = None  # creatures aboard; None if there is no roster (S4)
    swings: bool = True  # the disastrous stage is a ladder (G2)
    ceiling: bool = True  # M6
    cascade: bool = False  # C4
    stout: bool = False  # C6
    one_per_round: bool = False  # C7
    has_snapped: bool = False  # in this round, under C7
    check_die: int = 6  # C9
    settles: bool = False  # C10

    @property
    def check_faces(self) -> range:
        return range(1, self.check_die + 1)

    @property
    def stage(self) -> Stage:
        return get_stage(self.lost)

    @property
    def is_ladder(self) -> bool:
        return self.swings and self.stage == "disastrous"

    @property
    def is_destroyed(self) -> bool:
        return len(self.lost) == len(SUPPORTS)

    @property
    def is_unoccupied(self) -> bool:
        """Whether nobody is aboard (C5, P6). With no roster, that is known only on a ladder."""
        return self.headcount == 0 or (self.headcount is None and self.momentum == 0)

    @property
    def has_round_end_check(self) -> bool:
        """Whether the round ends with a check (C5)."""
        return not (self.is_destroyed or self.is_unoccupied)

    @property
    def snap_candidates(self) -> tuple[int, ...]:
        """The frayed supports, or else all remaining ones (R1, R3)."""
        return self.frayed or tuple(s for s in SUPPORTS if s not in self.lost)

    def normalize_momentum(self) -> Self:
        """Set momentum to the headcount on a ladder (R7), and otherwise clamp it (M1, M6)."""
        if self.is_ladder:
            return self if self.headcount is None else self._replace(momentum=self.headcount)
        momentum = max(1, self.momentum)
        return self._replace(momentum=min(momentum, self.check_die) if self.ceiling else momentum)

    def apply_action(self, effect: int) -> Self:
        """Add `effect` to momentum (M2 to M4), except on a ladder (R7)."""
        if self.is_ladder or self.is_destroyed:
            return self
        return self._replace(momentum=self.momentum + effect).normalize_momentum()

    def end_round(self) -> Self:
        """Reset what lasts only until a round's closing check is over (C7, C10)."""
        is_settling = self.settles and not (self.is_ladder or self.is_destroyed)
        return self._replace(momentum=1 if is_settling else self.momentum, has_snapped=False)

    def remove_support(self, support: int) -> Self:
        frayed = tuple(s for s in self.frayed if s != support)
        return self._replace(lost=tuple(sorted((*self.lost, support))), frayed=frayed)

    def get_verdict(self, roll: int) -> Verdict:
        """Return the result of a check that rolls `roll` (C2, C6, C7)."""
        if roll > self.momentum:
            return "safe"
        if not self.count_steps(roll):
            return "minor"
        return "snap" if self.count_snaps(roll) else "fray"

    def count_steps(self, roll: int) -> int:
        """Return how many times `roll` frays or snaps a support (C2, C4, C6, C7)."""
        if roll >= self.momentum or (self.one_per_round and self.has_snapped):
            return 0
        remaining = len(SUPPORTS) - len(self.lost)
        max_steps = 2 * remaining - len(self.frayed) if self.stout else remaining
        return min(self.momentum - roll if self.cascade else 1, max_steps)

    def count_snaps(self, roll: int) -> int:
        """Return how many supports `roll` snaps."""
        steps, frayed = self.count_steps(roll), len(self.frayed)
        return min(steps, frayed) + max(0, steps - frayed) // 2 if self.stout else steps

    def apply_roll(self, roll: int, pick_support: SupportPicker) -> Self:
        """Fray or remove the support that `pick_support` selects, once for each step of `roll`."""
        state = self
        for _ in range(self.count_steps(roll)):
            is_fray = state.stout and not state.frayed
            support = pick_support(state.snap_candidates, is_fray)
            state = state._replace(frayed=(support,)) if is_fray else state.remove_support(support)
        has_snapped = self.has_snapped or (self.one_per_round and state.lost != self.lost)
        return state._replace(has_snapped=has_snapped)
