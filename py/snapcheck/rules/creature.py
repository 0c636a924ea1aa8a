"""A creature's statistics and its state in the fight."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from snapcheck.rules import limits
from snapcheck.rules.falling import Fall

SPACE_FEET = 5
WEST_BANK = 0  # positions are the west bank, spaces 1 to n, and the east bank
DEFAULT_SPEED_FEET = 30

Side = Literal["party", "foes"]
Status = Literal["standing", "falling", "landed", "out", "flying", "carried"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Silhouette = Literal["warrior", "mage", "rogue", "raider", "brute", "beast", "dragon"]
Habit = Literal["2", "1", "0", "-1", "away"]  # its usual effect per round, for the forecast


@dataclass(frozen=True)
class Tag:
    """A label that the GM puts on a creature. It has no effect on the rules (H4)."""

    name: str
    rounds: int | None = None  # rounds remaining; None if it does not expire
    turn_id: int | None = None  # it counts down as this creature's turn ends; None for round ends
    counted_round: int = 0  # the round in which it was set or last counted down, with `turn_id`


@dataclass(frozen=True)
class Creature:
    id: int
    name: str
    side: Side = "foes"
    position: int = WEST_BANK  # the one below it in the air; else where it last stood
    status: Status = "standing"
    fall: Fall | None = None  # while falling, and kept once landed
    fate: str = ""  # the consequence's text while it is out, such as "is buried"
    carrier_id: int | None = None  # while it is carried
    holding: bool = False  # as declared; `Fight.is_holding` adds the hanging parts
    acted: bool = False  # in this round
    moved_feet: int = 0  # in this turn
    momentum_added: int = 0  # the sum of its actions' effects in this round
    is_turn_over: bool = False  # in this round: see turn_order.py
    is_split: bool = False  # it has a turn separate from its copies
    balanced: bool = False
    flies: bool = False
    bonus: int | None = None  # added to a saving throw
    score: int | None = None  # the target of a roll-under or roll-over saving throw
    initiative: float | None = None  # with at most two decimals (T7)
    initiative_bonus: int | None = None
    hp: int | None = None  # the maximum
    damage_taken: int = 0
    temp_hp: int = 0
    down: bool = False  # set by the GM; `is_down` also covers 0 hit points
    armour: int | None = None
    speed: int | None = None  # feet
    size: Size = "medium"
    figure: Silhouette | None = None  # None to choose one from its name
    hidden: bool = False
    tags: tuple[Tag, ...] = ()
    note: str = ""
    habit: Habit | None = None

    @property
    def hp_left(self) -> int | None:
        return None if self.hp is None else max(0, self.hp - self.damage_taken)

    @property
    def is_down(self) -> bool:
        return self.down or self.hp_left == 0

    @property
    def is_airborne(self) -> bool:
        return self.status in ("flying", "carried")

    @property
    def has_position(self) -> bool:
        """Whether it is at or above `position`."""
        return self.status in ("standing", "flying", "carried")

    @property
    def can_act(self) -> bool:
        """Whether it has a position or is falling (F4), and is not down (M7)."""
        return self.status not in ("landed", "out") and not self.is_down

    @property
    def is_upright(self) -> bool:
        return self.has_position and not self.is_down

    @property
    def is_past_half_speed(self) -> bool:
        """Whether this turn's movement counts as a quick motion (M2)."""
        return 2 * self.moved_feet > (DEFAULT_SPEED_FEET if self.speed is None else self.speed)

    def with_max_hp(self, hp: int | None) -> Self:
        """Set the maximum. A lower one lowers the current hit points only as far as itself (H1)."""
        if hp is None or self.hp is None or hp >= self.hp:
            return replace(self, hp=hp)
        return replace(self, hp=hp, damage_taken=max(0, hp - (self.hp_left or 0)))

    def remove_tag(self, name: str) -> Self:
        tags = tuple(tag for tag in self.tags if tag.name.casefold() != name.casefold())
        return replace(self, tags=tags)

    def add_tag(self, tag: Tag) -> Self:
        return replace(self, tags=(*self.remove_tag(tag.name).tags, tag))

    def can_add_tag(self, tag: Tag) -> bool:
        return len(self.add_tag(tag).tags) <= limits.MAX_TAGS
