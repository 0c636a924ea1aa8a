"""The commands that `apply_command` accepts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from snapcheck.rules.creature import Creature, Habit, Tag
from snapcheck.rules.fight import Cover, Fight, Options
from snapcheck.rules.scene import Scene

Footing = Literal["sound", "worn", "gap"]

# Commands that can wait for an answer, and so are stored in a PendingCommand.


@dataclass(frozen=True)
class Act:
    label: str
    effect: int
    creature_id: int | None = None


@dataclass(frozen=True)
class Jump:
    creature_id: int | None = None


@dataclass(frozen=True)
class EndRound:
    has_check: bool = True


@dataclass(frozen=True)
class ForceCheck:
    pass


@dataclass(frozen=True)
class Cut:
    support: int
    creature_id: int | None = None


@dataclass(frozen=True)
class ResolveFall:
    """Resolve the creature's due fall roll or landing."""

    creature_id: int


@dataclass(frozen=True)
class GroupAct:
    label: str
    effect: int
    creature_ids: tuple[int, ...]


@dataclass(frozen=True)
class NextTurn:
    pass


@dataclass(frozen=True)
class SetOrder:
    """Set initiatives, with ties in the order given. Start the turn order if there is none."""

    creature_ids: tuple[int, ...]
    initiatives: tuple[float | None, ...]


@dataclass(frozen=True)
class DealDamage:
    creature_ids: tuple[int, ...]
    amounts: tuple[int, ...]


@dataclass(frozen=True)
class SetDown:
    creature_id: int
    is_down: bool


@dataclass(frozen=True)
class Edit:
    creature: Creature


@dataclass(frozen=True)
class Remove:
    creature_ids: tuple[int, ...]


@dataclass(frozen=True)
class Shove:
    """Drop the creature unless it makes a saving throw."""

    creature_id: int


@dataclass(frozen=True)
class ResolveAllFalls:
    pass


InteractiveCommand = (
    Act | GroupAct | Jump | NextTurn | EndRound | SetOrder | ForceCheck | Cut | ResolveFall
    | DealDamage | SetDown | Edit | Remove | Shove | ResolveAllFalls
)  # fmt: skip

# Commands that are never stored.


class Fray(NamedTuple):
    support: int
    creature_id: int | None = None


class Mend(NamedTuple):
    support: int


class SetMomentum(NamedTuple):
    momentum: int


class SetFooting(NamedTuple):
    space: int
    footing: Footing


class Move(NamedTuple):
    creature_id: int
    position: int
    overrule: bool = False  # allow a bank that is out of reach


class Hold(NamedTuple):
    creature_id: int
    holding: bool
    other_ids: tuple[int, ...] = ()  # creatures that do the same if they can (T4)


class Drop(NamedTuple):
    creature_id: int


class TakeOff(NamedTuple):
    creature_id: int


class TouchDown(NamedTuple):
    creature_id: int


class Carry(NamedTuple):
    carrier_id: int
    passenger_id: int


class Finish(NamedTuple):
    is_finished: bool


class Rescue(NamedTuple):
    creature_id: int
    position: int


class FlyClear(NamedTuple):
    """Rescue the creature to the nearest bank."""

    creature_id: int


class LandSoftly(NamedTuple):
    creature_id: int


class Heal(NamedTuple):
    creature_ids: tuple[int, ...]
    amounts: tuple[int, ...]


class GrantTempHp(NamedTuple):
    creature_ids: tuple[int, ...]
    amounts: tuple[int, ...]


class SetTag(NamedTuple):
    creature_id: int
    tag: Tag
    is_on: bool


class Reveal(NamedTuple):
    creature_id: int


class StopOrder(NamedTuple):
    """Remove the turn order (T1)."""


class Split(NamedTuple):
    creature_ids: tuple[int, ...]
    is_split: bool


class Add(NamedTuple):
    """Add `creatures` with new ids, numbering any duplicate names."""

    creatures: tuple[Creature, ...]
    is_prepared: bool = False  # also add them to the initial state


class SetHabits(NamedTuple):
    habits: Mapping[int, Habit]


class Prepare(NamedTuple):
    scene: Scene
    spaces: int
    depth: int | None
    options: Options
    base_fight: Fight | None = None  # the fight to change; None for the current one
    cover: Cover | None = None  # None to leave it

    @classmethod
    def from_fight(cls, fight: Fight) -> Self:
        return cls(fight.scene, fight.spaces, fight.depth, fight.options, cover=fight.cover)


class ReplaceParty(NamedTuple):
    """Remove the party's side, and add `creatures` in its positions."""

    creatures: tuple[Creature, ...]


class StartOver(NamedTuple):
    """Restore the initial state."""


Command = (
    InteractiveCommand | Fray | Mend | SetMomentum | SetFooting | Move | Hold | Drop | Rescue
    | FlyClear | LandSoftly | Heal | GrantTempHp | SetTag | Reveal | StopOrder | Split | Add
    | SetHabits | Prepare | StartOver | TakeOff | TouchDown | Carry | Finish | ReplaceParty
)  # fmt: skip
# The first of these records the initial state. Other commands before it are preparation.
FightStartingCommand = (
    Act | GroupAct | Jump | EndRound | SetOrder | ForceCheck | Cut | ResolveFall | Drop | Shove
    | ResolveAllFalls
)  # fmt: skip
