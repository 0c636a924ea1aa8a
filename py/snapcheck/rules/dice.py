"""Dice expressions and their notation."""

import re
from typing import NamedTuple, override

from snapcheck.rules.errors import OutOfRangeError, ValidationError
from snapcheck.rules.limits import MAX_DICE, MAX_SIDES, MAX_STAT

_DICE_PATTERN = r"(?:(\d{1,9})?\s*d\s*(\d{1,9})(?:\s*([-+−–])\s*(\d{1,9}))?|(\d{1,9}))"


class Dice(NamedTuple):
    die_count: int
    sides: int = 6
    modifier: int = 0

    def get_total(self, face_sum: int) -> int:
        """Return `face_sum` plus the modifier, with a minimum of 0."""
        return max(0, face_sum + self.modifier)

    @property
    def minimum(self) -> int:
        return self.get_total(self.die_count)

    @property
    def maximum(self) -> int:
        return self.get_total(self.die_count * self.sides)

    @override
    def __str__(self) -> str:
        if not self.die_count:
            return str(self.modifier)
        return f"{self.die_count}d{self.sides}" + (f"{self.modifier:+}" if self.modifier else "")


def parse_dice(text: str) -> Dice:
    """Parse `text`, such as "2d6 + 3" or "7". Raise ValidationError if it is invalid."""
    match = re.fullmatch(_DICE_PATTERN, text.strip(), re.IGNORECASE)
    if not match:
        hint = "Write damage as dice or a number, such as 2d6 + 3, d12 or 7"
        raise ValidationError(f"{hint}, not {text[:40]!r}." if text.strip() else f"{hint}.")
    count, sides, sign, modifier, constant = match.groups()
    if constant:
        dice = Dice(0, modifier=int(constant))
    else:
        dice = Dice(int(count or 1), int(sides), int(modifier or 0) * (1 if sign == "+" else -1))
        if not 1 <= dice.die_count <= MAX_DICE:
            raise OutOfRangeError(f"Roll from 1 to {MAX_DICE:,} dice, not {dice.die_count:,}.")
        if not 1 <= dice.sides <= MAX_SIDES:
            raise OutOfRangeError(f"A die has from 1 to {MAX_SIDES:,} sides, not {dice.sides:,}.")
    if abs(dice.modifier) > MAX_STAT:
        raise OutOfRangeError(f"Add or take off at most {MAX_STAT:,}, not {abs(dice.modifier):,}.")
    return dice
