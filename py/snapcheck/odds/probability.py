"""An exact probability type for the play screen. Importing `fractions` would slow start-up."""

from collections.abc import Iterable
from math import gcd
from typing import NamedTuple


class Probability(NamedTuple):
    """A ratio in lowest terms. For arithmetic or ordering, use `Fraction(*probability)`."""

    numerator: int
    denominator: int

    def __bool__(self) -> bool:
        return self.numerator != 0


IMPOSSIBLE = Probability(0, 1)


def get_probability(outcomes: Iterable[bool]) -> Probability:
    """Return the proportion of the equally likely `outcomes` that are true."""
    cases = list(outcomes)
    return reduce_ratio(sum(cases), len(cases))


def reduce_ratio(weight: int, total_weight: int) -> Probability:
    divisor = gcd(weight, total_weight)
    return Probability(weight // divisor, total_weight // divisor)
