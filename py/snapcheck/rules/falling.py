"""One creature's fall (F1 to F6). It is independent of `Fight`, so that the odds can reuse it."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from snapcheck.rules.dice import Dice

FALL_DICE = (12, 10, 8, 6, 4, 3)
SHORT_FALL_FEET = 200
MAX_IMPACT_DICE = 20
RECHARGE_DIE = 6

FallMethod = Literal["shrinking", "fixed", "recharge"]


@dataclass(frozen=True)
class FallRules:
    method: FallMethod = "shrinking"
    first_die: int = 12  # F3
    rounds: int = 3  # F3, for the fixed method
    hits_from: int = 5  # F5, for the recharge method


@dataclass(frozen=True)
class Fall:
    height: int | None = None  # feet; None if unknown
    round: int = 1
    rolled: bool = False  # this round's die has been rolled without a landing
    impact: int | None = None  # the damage rolled on landing, which hit points do not limit
    is_soft: bool = False  # it ended in a soft landing (F8)

    @property
    def is_short(self) -> bool:
        return self.height is not None and self.height <= SHORT_FALL_FEET

    @property
    def damage(self) -> Dice:
        return get_impact_dice(SHORT_FALL_FEET if self.height is None else self.height)

    def get_die_sides(self, rules: FallRules) -> int | None:
        """Return the number of sides of this round's die, or None if this round has no roll."""
        if self.is_short or rules.method == "fixed" or self.round == 1:
            return None
        if rules.method == "recharge":
            return RECHARGE_DIE
        index = FALL_DICE.index(rules.first_die) + self.round - 2
        return FALL_DICE[min(index, len(FALL_DICE) - 1)]

    def is_due(self, rules: FallRules) -> bool:
        """Return whether a roll, or a landing with no roll, is pending in this round."""
        if self.is_short:
            return True
        if rules.method == "fixed":
            return self.round >= rules.rounds
        return self.round > 1 and not self.rolled

    def advance_round(self) -> Self:
        return replace(self, round=self.round + 1, rolled=False)


def is_landing_roll(rules: FallRules, face: int | None) -> bool:
    """Return whether a due fall ends on `face`, which is None if the round has no die."""
    if face is None:
        return True
    return face >= rules.hits_from if rules.method == "recharge" else face == 1


def get_impact_dice(feet: int) -> Dice:
    """Return 1d6 for each full 10 of `feet`, up to 20d6 (F1)."""
    return Dice(min(feet // 10, MAX_IMPACT_DICE))
