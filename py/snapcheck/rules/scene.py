"""A scene: the names, actions and consequences that parameterize the rules."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from snapcheck.rules.collapse_state import ENDS, End

Effect = Literal["-1", "+1", "+2", "trigger"]
Targets = Literal["nobody", "victim", "half", "everyone"]
Harm = Literal["fall", "damage", "out", "text"]
Picture = Literal["bridge", "laboratory", "ice", "airship", "mine", "general", "sky"]
Tint = Literal["none", "fire", "water", "dark"]
Slot = Literal["minor", "initial", "worse", "disastrous", "final"]

SLOTS: tuple[Slot, ...] = ("minor", "initial", "worse", "disastrous", "final")


@dataclass(frozen=True)
class Action:
    label: str
    effect: Effect


@dataclass(frozen=True)
class Consequence:
    """The effect of the minor consequence or of a stage (G2)."""

    name: str  # a short label for charts, such as "a ladder"
    text: str  # the description; {end} is replaced by west or east
    targets: Targets = "nobody"
    has_saving_throw: bool = False
    holding_exempts: bool = False
    harm: Harm = "text"
    damage: str = ""  # dice notation, when the harm is damage
    fate: str = ""  # follows a victim's name, such as "is in the water"
    saving_throw_name: str = ""  # empty to use the encounter's
    difficulty: int | None = None  # None to use the encounter's
    half_on_success: bool = False  # a successful saving throw halves the damage
    repeats: bool = False  # applied again at each round's end during its stage


@dataclass(frozen=True)
class Scene:
    name: str
    threat: str
    actions: tuple[Action, ...]
    supports: tuple[str, ...]  # two at the west end, then two at the east; none in free_fall.py
    minor: Consequence
    initial: Consequence
    worse: Consequence
    disastrous: Consequence
    final: Consequence
    picture: Picture = "general"
    support: str = "support"  # the noun for a support
    snap: str = "break"  # the verb for the loss of a support
    bank: str = "edge"  # the noun for the safe ground at each end
    gap: str = "gap"
    gaps: bool = False  # a second minor consequence in one space opens a gap (P2)
    swings: bool = False  # its halves can hang, and the disastrous stage is a ladder (R4 to R7)
    tint: Tint = "none"  # of the general picture
    end_names: tuple[str, ...] = ENDS  # the words for west and east

    def get_end_name(self, end: End) -> str:
        return self.end_names[ENDS.index(end)]

    def get_consequence(self, slot: Slot) -> Consequence:
        consequence: Consequence = getattr(self, slot)
        return consequence

    def with_consequence(self, slot: Slot, consequence: Consequence) -> Self:
        slots = {other: self.get_consequence(other) for other in SLOTS} | {slot: consequence}
        minor, initial, worse, disastrous, final = slots.values()
        return replace(
            self, minor=minor, initial=initial, worse=worse, disastrous=disastrous, final=final
        )

    @property
    def has_falls(self) -> bool:
        return self.swings or any(self.get_consequence(slot).harm == "fall" for slot in SLOTS)

    @property
    def has_holding(self) -> bool:
        return any(self.get_consequence(slot).holding_exempts for slot in SLOTS)
