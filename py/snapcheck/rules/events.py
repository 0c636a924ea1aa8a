"""The events that a command emits. text/narration.py formats them."""

from typing import Literal, NamedTuple

from snapcheck.rules.collapse_state import End, Verdict
from snapcheck.rules.commands import Footing
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Fight
from snapcheck.rules.questions import DamageCause, Hit, SavingThrow
from snapcheck.rules.scene import Slot

# Momentum and checks


class Acted(NamedTuple):
    label: str
    effect: int
    name: str | None
    momentum: int  # after the event
    is_on_ladder: bool = False  # if so, the action did not change momentum


class MomentumChanged(NamedTuple):
    momentum: int
    is_manual: bool = False


class RoundEnded(NamedTuple):
    round: int


class RoundStarted(NamedTuple):
    """Emitted after the round-end check. Later events belong to `round`."""

    round: int


class CheckForced(NamedTuple):
    """The GM requested a check that the rules do not require."""


class CheckSkipped(NamedTuple):
    """The GM skipped a check."""

    is_concealed: bool = False  # as in Checked


class CheckOmitted(NamedTuple):
    """Nobody is aboard, so the round ends with no check (C5)."""


class Checked(NamedTuple):
    roll: int
    momentum: int
    verdict: Verdict
    is_concealed: bool = False  # it had no effect, and only hidden creatures caused it (H5)


class Picked(NamedTuple):
    """A die chose a support or a victim."""

    name: str
    face: int
    sides: int


# The scene


class Snapped(NamedTuple):
    support: str


class Destroyed(NamedTuple):
    support: str


class Frayed(NamedTuple):
    support: str


class Mended(NamedTuple):
    support: str


class StageUnchanged(NamedTuple):
    """A support is lost without changing the stage (R8)."""


class NoVictim(NamedTuple):
    """The minor consequence has no target, because nobody is aboard (P6)."""


class ConsequenceApplied(NamedTuple):
    slot: Slot
    ends: tuple[End, ...]
    is_concealed: bool = False  # it repeats only because hidden creatures are aboard (H5)


class FootingChanged(NamedTuple):
    space: int
    footing: Footing


# Harm


class SavingThrowResolved(NamedTuple):
    saving_throw: SavingThrow
    outcome: int


class DamageTaken(NamedTuple):
    cause: DamageCause
    hit: Hit  # `hit.creature` has the damage applied


class Slammed(NamedTuple):
    """The ladder hits the wall in a fight with no roster (S4)."""


class Suffered(NamedTuple):
    """A consequence that is neither damage nor a fall."""

    name: str
    slot: Slot


class Healed(NamedTuple):
    creature: Creature  # after the event
    amount: int  # hit points actually restored
    was_down: bool


class TempHpGranted(NamedTuple):
    name: str
    amount: int
    previous_amount: int


class DownChanged(NamedTuple):
    name: str
    is_down: bool


class Tagged(NamedTuple):
    name: str
    tag: Tag
    is_on: bool


class Revealed(NamedTuple):
    name: str


class HiddenCounted(NamedTuple):
    """A hidden creature has entered the ladder's headcount."""

    name: str


class FellWhileDown(NamedTuple):
    name: str


class LandedSoftly(NamedTuple):
    name: str


class Fell(NamedTuple):
    name: str
    fall: Fall


class FallRolled(NamedTuple):
    name: str
    face: int
    sides: int
    landed: bool


class Rescued(NamedTuple):
    name: str
    position: int


class FallEnded(NamedTuple):
    """Reports the round of a landing, when all falls are resolved at once (F9)."""

    name: str
    round: int


class Finished(NamedTuple):
    is_finished: bool


# Turns


class OrderSet(NamedTuple):
    is_new: bool


class OrderStopped(NamedTuple):
    """The turn order was removed."""


class SplitChanged(NamedTuple):
    names: tuple[str, ...]
    is_split: bool


class TurnStarted(NamedTuple):
    label: str
    names: tuple[str, ...]
    # "announced": the players were shown this turn early, by TurnAnnounced.
    visibility: Literal["visible", "hidden", "announced"] = "visible"


class TurnAnnounced(NamedTuple):
    """The players are shown the next visible turn, as a hidden creature has the real one."""

    label: str
    names: tuple[str, ...]


# Movement


class Moved(NamedTuple):
    name: str
    position: int


class TookOff(NamedTuple):
    name: str


class TouchedDown(NamedTuple):
    name: str
    position: int


class Carried(NamedTuple):
    name: str
    carrier_name: str


class Scrambled(NamedTuple):
    name: str
    position: int


class Jumped(NamedTuple):
    name: str
    position: int | None  # None for a jump on the spot


class MissedJump(NamedTuple):
    name: str


class GripChanged(NamedTuple):
    name: str
    holding: bool


# Roster and preparation


class Joined(NamedTuple):
    name: str
    position: int
    is_prepared: bool = False  # not a reinforcement


class Removed(NamedTuple):
    creature: Creature


class Renumbered(NamedTuple):
    """Names or visibility changed. The names in earlier events refer to the roster `before`."""

    before: tuple[Creature, ...]
    after: tuple[Creature, ...]


class Edited(NamedTuple):
    before: Creature
    after: Creature


class Prepared(NamedTuple):
    before: Fight
    after: Fight


class StartedOver(NamedTuple):
    restored: tuple[Creature, ...]
    removed: tuple[Creature, ...]


class NotesDropped(NamedTuple):
    """StartOver restored creatures without their notes, which exceed the total limit."""

    note_count: int


class InitialStateTruncated(NamedTuple):
    """Removed creatures are dropped from the initial state, to fit the creature limit."""

    creature_count: int


class HabitsSet(NamedTuple):
    names: tuple[str, ...]


Event = (
    Acted | MomentumChanged | RoundEnded | CheckForced | CheckSkipped | CheckOmitted | Checked
    | Picked | Snapped | Destroyed | Frayed | Mended | StageUnchanged | NoVictim
    | ConsequenceApplied | FootingChanged | SavingThrowResolved | DamageTaken | Suffered | Fell
    | FallRolled | Rescued | Moved | Scrambled | Jumped | MissedJump | GripChanged | Joined
    | Removed | Edited | Prepared | StartedOver | HabitsSet | Slammed | Healed | TempHpGranted
    | DownChanged | Tagged | Revealed | FellWhileDown | LandedSoftly | OrderSet | OrderStopped
    | SplitChanged | TurnStarted | NotesDropped | InitialStateTruncated | TurnAnnounced
    | RoundStarted | Renumbered | HiddenCounted | FallEnded | Finished | TookOff | TouchedDown
    | Carried
)  # fmt: skip
