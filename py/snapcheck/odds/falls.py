"""The distribution of the duration of a fall from an unknown height (F7)."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from snapcheck.caching import cache_results
from snapcheck.odds.risk import get_landing_probability
from snapcheck.rules.falling import Fall, FallRules


class FallOdds(NamedTuple):
    landed_by: tuple[Fraction, ...]  # cumulative probability; index 0 is round 1
    median_round: int
    mean_round: Fraction


@cache_results(32)
def compute_fall_odds(rules: FallRules, rounds: int = 15) -> FallOdds:
    landed_by = tuple(1 - survival for _, survival in islice(_iterate_rounds(rules), rounds))
    median = next(fall.round for fall, survival in _iterate_rounds(rules) if 2 * survival <= 1)
    return FallOdds(landed_by, median, _compute_mean_round(rules))


def _iterate_rounds(rules: FallRules) -> Iterator[tuple[Fall, Fraction]]:
    """Yield the fall in every round, with the probability that it outlasts that round."""
    fall, survival = Fall(), Fraction(1)
    while True:
        survival *= 1 - Fraction(*get_landing_probability(fall, rules))
        yield fall, survival
        fall = fall.advance_round()


def _compute_mean_round(rules: FallRules) -> Fraction:
    """Return the mean duration: the sum over all rounds of the probability of reaching each."""
    total = Fraction(1)
    rounds = _iterate_rounds(rules)
    while True:
        fall, survival = next(rounds)
        hazard = get_landing_probability(fall, rules)
        if hazard and hazard == get_landing_probability(fall.advance_round(), rules):
            # The die has stopped shrinking, so the remainder is a geometric series.
            return total + survival / Fraction(*hazard)
        total += survival
