"""The distribution of outcomes of one snap check."""

from collections import Counter
from collections.abc import Iterator
from math import factorial

from snapcheck.caching import cache_results
from snapcheck.rules.collapse_state import SUPPORTS, CollapseState

# The common denominator of the dice that follow a check's own: at most a d4, a d3 and a d2.
# Integer weights avoid a gcd at every step of the forecast.
FACE_WEIGHT = factorial(len(SUPPORTS))


@cache_results(1024)
def get_check_outcomes(state: CollapseState) -> tuple[tuple[CollapseState, int], ...]:
    """Return each outcome of a check on `state`, with its weight: FACE_WEIGHT for each face."""
    weights: Counter[CollapseState] = Counter()
    # Rolls with the same step count have the same outcomes, so only one is enumerated.
    rolls_by_steps: dict[int, list[int]] = {}
    for roll in state.check_faces:
        rolls_by_steps.setdefault(state.count_steps(roll), []).append(roll)
    for rolls in rolls_by_steps.values():
        roll_weight = FACE_WEIGHT * len(rolls)
        for outcome, weight in _enumerate_picks(state, rolls[0], (), roll_weight):
            weights[outcome] += weight
    return tuple((outcome.normalize_momentum(), weight) for outcome, weight in weights.items())


class _PickRequiredError(Exception):
    """`apply_roll` requested more picks than were supplied."""

    def __init__(self, candidates: tuple[int, ...]) -> None:
        self.candidates = candidates


def _enumerate_picks(
    state: CollapseState, roll: int, picks: tuple[int, ...], weight: int
) -> Iterator[tuple[CollapseState, int]]:
    """Yield the weighted outcomes of `roll` whose picked supports start with `picks`."""
    remaining = list(reversed(picks))

    def pick_support(candidates: tuple[int, ...], _is_fray: bool) -> int:
        if remaining:
            return remaining.pop()
        raise _PickRequiredError(candidates)

    try:
        yield state.apply_roll(roll, pick_support), weight
        return
    except _PickRequiredError as error:
        candidates = error.candidates
    for support in candidates:
        yield from _enumerate_picks(state, roll, (*picks, support), weight // len(candidates))
