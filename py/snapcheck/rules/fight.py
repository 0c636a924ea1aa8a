"""The complete state of an encounter, and the values derived from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from snapcheck.rules import collapse_state
from snapcheck.rules.builtin_scenes import BRIDGE
from snapcheck.rules.collapse_state import ENDS, SUPPORTS, CollapseState, End, Stage
from snapcheck.rules.creature import SPACE_FEET, WEST_BANK, Creature
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.rules.falling import FallRules
from snapcheck.rules.scene import Scene

SavingThrowMethod = Literal["bonus", "under", "over"]  # d20 + `bonus`, or a d20 against `score`


@dataclass(frozen=True)
class Options:
    ceiling: bool = True  # M6
    cascade: bool = False  # C4
    stout: bool = False  # C6
    one_per_round: bool = False  # C7
    check_die: int = 6  # C9
    settles: bool = False  # C10
    pace_rounds: int | None = None  # C11: the round that the three above are picked to reach
    graded: bool = False  # R11
    saving_throw_name: str = "Dexterity"  # R12
    saving_throw_method: SavingThrowMethod = "bonus"
    difficulty: int = 12
    trip_margin: int = 2
    by_sides: bool = False  # T2
    initiative_each_round: bool = False  # T7
    metric: bool = False
    falls: FallRules = FallRules()  # noqa: RUF009 (it is frozen)


@dataclass(frozen=True)
class Cover:
    """What introduces an encounter to a GM who did not write it."""

    introduction: str = ""  # to read aloud
    gm_notes: str = ""
    author: str = ""

    def __bool__(self) -> bool:
        return bool(self.introduction or self.gm_notes or self.author)


@dataclass(frozen=True)
class Blow:
    """What caused a stage."""

    stage: Stage
    round: int
    cause: Literal["action", "cut", "round-end", "other"] = "other"
    label: str = ""  # of the action
    creature_id: int | None = None


@dataclass(frozen=True)
class InitialState:
    """The state before the first FightStartingCommand, which StartOver restores."""

    spaces: int = 12
    momentum: int = 1
    frayed: tuple[int, ...] = ()
    worn: tuple[int, ...] = ()
    gaps: tuple[int, ...] = ()
    creatures: tuple[Creature, ...] | None = None  # None if a link omitted them

    def to_fight(self) -> Fight:
        """Return this state as a fight with the least restrictive scene and options."""
        return Fight(
            BRIDGE, self.spaces, None, Options(ceiling=False), momentum=self.momentum,
            frayed=self.frayed, worn=self.worn, gaps=self.gaps, creatures=self.creatures or (),
        )  # fmt: skip


@dataclass(frozen=True)
class Fight:
    scene: Scene = BRIDGE
    spaces: int = 12
    depth: int | None = 300  # feet; None if unknown
    options: Options = Options()
    round: int = 1
    momentum: int = 1
    lost: tuple[int, ...] = ()  # supports, sorted
    frayed: tuple[int, ...] = ()  # supports, sorted
    worn: tuple[int, ...] = ()  # spaces of difficult ground, sorted
    gaps: tuple[int, ...] = ()  # spaces, sorted
    creatures: tuple[Creature, ...] = ()
    turn: tuple[int, ...] | None = None  # ids of the current group; None with no turn order
    has_snapped: bool = False  # a check has snapped a support in this round, under C7
    initial_state: InitialState | None = None  # None until the fight starts
    public_turn: tuple[int, ...] | None = None  # shown instead of `turn`: see public_turn.py
    has_round_begun: bool = False  # a visible creature has been affected on a turn of this round
    cover: Cover = Cover()
    blows: tuple[Blow, ...] = ()  # oldest first
    is_finished: bool | None = None  # as the GM has said: see ending.py

    @property
    def stage(self) -> Stage:
        return collapse_state.get_stage(self.lost)

    @property
    def east_bank(self) -> int:
        return self.spaces + 1

    @property
    def has_ground(self) -> bool:
        """Whether the scene has any supports left."""
        return not self.collapse.is_destroyed

    @property
    def positions(self) -> Sequence[int]:
        """The positions that still exist, from west to east."""
        if self.has_ground:
            return range(self.east_bank + 1)
        return (WEST_BANK, self.east_bank) if self.scene.supports else (WEST_BANK,)

    @cached_property
    def aboard(self) -> tuple[Creature, ...]:
        return tuple(c for c in self.creatures if self.is_aboard(c))

    @property
    def fallers(self) -> tuple[Creature, ...]:
        return tuple(c for c in self.creatures if c.status == "falling")

    @property
    def all_have_acted(self) -> bool:
        """Whether every upright creature has acted, if there is any (C3)."""
        acted = [c.acted for c in self.creatures if c.is_upright]
        return bool(acted) and all(acted)

    @cached_property
    def collapse(self) -> CollapseState:
        headcount = len(self.aboard) if self.creatures else None
        swings, options = self.scene.swings, self.options
        lost = self.lost if self.scene.supports else SUPPORTS
        return CollapseState(
            self.momentum, lost, self.frayed, headcount, swings, options.ceiling,
            options.cascade, options.stout, options.one_per_round, self.has_snapped,
            options.check_die, options.settles,
        )  # fmt: skip

    @cached_property
    def hanging_ends(self) -> frozenset[End]:
        """The ends whose halves hang, and must be climbed. On a ladder, both."""
        ends = ENDS if len(self.lost) > 1 else map(collapse_state.get_support_end, self.lost)
        return frozenset(ends if self.scene.swings else ())

    @cached_property
    def ladder_wall(self) -> End | None:
        """The end that the ladder hangs from, or None if there is no ladder."""
        return collapse_state.get_anchored_end(self.lost) if self.scene.swings else None

    def get_creature(self, creature_id: int) -> Creature:
        for creature in self.creatures:
            if creature.id == creature_id:
                return creature
        raise IllegalCommandError("That creature is no longer in the encounter.")

    def get_passengers(self, carrier: Creature) -> list[Creature]:
        return [creature for creature in self.creatures if creature.carrier_id == carrier.id]

    def is_space(self, position: int) -> bool:
        return 1 <= position <= self.spaces

    def is_aboard(self, creature: Creature) -> bool:
        return creature.status == "standing" and self.is_space(creature.position)

    def count_spaces_from(self, position: int, end: End) -> int:
        """Return the 1-based index of `position`, counted from `end`."""
        return position if end == "west" else self.east_bank - position

    def is_in_half(self, position: int, end: End) -> bool:
        """Return whether `position` is in the half at `end`. A middle space is in both (S3)."""
        return 1 <= self.count_spaces_from(position, end) <= (self.spaces + 1) // 2

    def is_hanging(self, position: int) -> bool:
        return any(self.is_in_half(position, end) for end in self.hanging_ends)

    def is_open_gap(self, position: int) -> bool:
        """Return whether `position` is a gap in a level part, which nobody can occupy (P5)."""
        return position in self.gaps and not self.is_hanging(position)

    def is_holding(self, creature: Creature) -> bool:
        """Return whether `creature` holds on, by choice or by hanging (R10), and is up (H2)."""
        can_hold = self.is_aboard(creature) and not creature.is_down
        return can_hold and (creature.holding or self.is_hanging(creature.position))

    def is_fall_due(self, creature: Creature) -> bool:
        """Return whether the fall of `creature` is due, which is not before its turn (T5)."""
        fall, turn = creature.fall, self.turn
        has_turn_come = turn is None or creature.is_turn_over or creature.id in turn
        is_due = fall is not None and fall.is_due(self.options.falls)
        return creature.status == "falling" and is_due and has_turn_come

    def is_out_of_reach(self, start: int, position: int) -> bool:
        """Return whether the collapse has disconnected `position` from `start` (R6)."""
        if self.scene.swings and self.stage == "final":
            return start != position
        far_bank = {"east": WEST_BANK, "west": self.east_bank, None: None}[self.ladder_wall]
        return start != position and far_bank in (start, position)

    def get_ladder_distance(self, position: int) -> int:
        """Return the feet from the ladder's top to `position` (R6), or 0 if not on a ladder."""
        wall = self.ladder_wall if self.is_space(position) else None
        return SPACE_FEET * self.count_spaces_from(position, wall) if wall else 0

    def get_fall_height(self, creature: Creature) -> int | None:
        """Return the height in feet from which `creature` would fall, or None if unknown (F6)."""
        if self.depth is None or creature.is_airborne:
            return self.depth
        return self.depth - self.get_ladder_distance(creature.position)

    def scale_position(self, position: int, spaces: int) -> int:
        """Map `position` proportionally on to a length of `spaces`, keeping its half."""
        if spaces == self.spaces or not self.is_space(position):
            return spaces + 1 if position == self.east_bank else position
        half, new_half = self.spaces // 2, spaces // 2
        if half < position < self.east_bank - half:  # the middle space is in both halves
            return new_half + 1 if spaces % 2 or self.hanging_ends == {"east"} else new_half
        end: End = "west" if position <= half else "east"
        offset = -(-self.count_spaces_from(position, end) * new_half // half)
        return offset if end == "west" else spaces + 1 - offset

    def to_initial_state(self) -> InitialState:
        return InitialState(
            self.spaces, self.momentum, self.frayed, self.worn, self.gaps, self.creatures
        )

    def with_collapse(self, state: CollapseState) -> Self:
        if state == self.collapse:
            return self
        return replace(
            self, momentum=state.momentum, lost=state.lost, frayed=state.frayed,
            has_snapped=state.has_snapped,
        )  # fmt: skip

    def with_creatures(self, *updated: Creature) -> Self:
        if not updated:
            return self
        by_id = {c.id: c for c in updated}
        return replace(self, creatures=tuple(by_id.get(c.id, c) for c in self.creatures))


def create_default_fight() -> Fight:
    """Return the example fight that a first visit opens."""
    party = enumerate(("Fighter", "Rogue", "Wizard"), 1)
    creatures = [Creature(n, name, "party", 2 + n) for n, name in party]
    creatures += [Creature(3 + n, f"Gnoll {n}", "foes", 7 + n) for n in (1, 2, 3)]
    return Fight(creatures=tuple(creatures))
