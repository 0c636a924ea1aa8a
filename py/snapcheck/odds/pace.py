"""How soon the disastrous stage comes, and the options that bring it about a given round (C11).

Until that stage, momentum does not depend on the dice, and the supports go in a random order. So
only the number of failed steps is tracked, which is far quicker than forecast.py's whole states.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from snapcheck.caching import cache_results
from snapcheck.odds.probability import Probability, reduce_ratio
from snapcheck.rules.collapse_state import (
    CHECK_DICE,
    SUPPORTS,
    CollapseState,
    get_stage,
    is_check_forced,
)

MAX_ROUNDS = 30  # a later median is reported as none

# How many of the pairs of supports are a disaster. Any three supports are one.
_PAIRS = list(combinations(SUPPORTS, 2))
_SAFE_PAIR_COUNT = sum(get_stage(pair) != "disastrous" for pair in _PAIRS)
_SAFE_WEIGHTS = (len(_PAIRS), len(_PAIRS), _SAFE_PAIR_COUNT)  # by the number of lost supports


def iterate_disaster_odds(fresh: CollapseState, effects: Sequence[int]) -> Iterator[Probability]:
    """Yield the probability of the disastrous stage, or worse, by the end of each round.

    `fresh` is undamaged, and `effects` are one round's actions, in order.
    """
    for weight, total_weight in _iterate_weights(fresh, tuple(effects)):
        yield reduce_ratio(weight, total_weight)


@cache_results(128)
def get_median_round(
    fresh: CollapseState, effects: tuple[int, ...], max_rounds: int = MAX_ROUNDS
) -> int | None:
    """Return the first round by whose end a disaster is at least as likely as not."""
    rounds = enumerate(islice(_iterate_weights(fresh, effects), max_rounds), 1)
    return next((number for number, (weight, total) in rounds if 2 * weight >= total), None)


@cache_results(16)
def pick_pace(fresh: CollapseState, effects: tuple[int, ...], rounds: int) -> CollapseState:
    """Return `fresh` with the mix of C6, C9 and C10 whose median is nearest `rounds`.

    Among equals it has the fewest changes, and then the smallest die.
    """
    mixes = product(CHECK_DICE, (False, True), (False, True))
    best, best_distance = None, MAX_ROUNDS
    for die, settles, stout in sorted(mixes, key=lambda m: (m[0] != CHECK_DICE[0]) + m[1] + m[2]):
        state = fresh._replace(check_die=die, settles=settles, stout=stout, one_per_round=False)
        median = get_median_round(state, effects, min(MAX_ROUNDS, rounds + best_distance - 1))
        if best is None or (median and abs(median - rounds) < best_distance):
            best, best_distance = state, abs(median - rounds) if median else MAX_ROUNDS
        if not best_distance:
            break
    assert best
    return best


def _iterate_weights(fresh: CollapseState, effects: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """Yield the weight of a disaster by the end of each round, and the total weight."""
    steps_per_loss = 1 + fresh.stout
    max_steps = len(_SAFE_WEIGHTS) * steps_per_loss
    weights, total_weight = {(0, False): 1}, 1  # by steps so far, and whether C7 blocks more
    state = fresh._replace(stout=False, one_per_round=False)
    while True:
        momenta, state = _list_check_momenta(state, effects)
        for momentum in momenta:
            if momentum == 1 or not weights:  # no roll is under 1
                continue
            step_weights = _count_step_faces(momentum, fresh.check_die, fresh.cascade)
            previous, weights, total_weight = weights, {}, total_weight * fresh.check_die
            for (steps, is_blocked), weight in previous.items():
                for added, face_count in ((0, fresh.check_die),) if is_blocked else step_weights:
                    if (total := steps + added) < max_steps:
                        has_snapped = total // steps_per_loss > steps // steps_per_loss
                        key = total, is_blocked or (fresh.one_per_round and has_snapped)
                        weights[key] = weights.get(key, 0) + weight * face_count
        previous, weights, safe_weight = weights, {}, 0
        for (steps, _), weight in previous.items():
            weights[steps, False] = weights.get((steps, False), 0) + weight
            safe_weight += weight * _SAFE_WEIGHTS[steps // steps_per_loss]
        yield total_weight * len(_PAIRS) - safe_weight, total_weight * len(_PAIRS)


@cache_results(128)
def _list_check_momenta(
    state: CollapseState, effects: tuple[int, ...]
) -> tuple[list[int], CollapseState]:
    """Return the momentum at each check of a round from `state`, and the state after the round."""
    momenta = []
    for effect in effects:
        state = _apply_action(state, effect)
        if is_check_forced(effect):
            momenta.append(state.momentum)
    return momenta + [state.momentum] * state.has_round_end_check, state.end_round()


_apply_action = cache_results(1024)(CollapseState.apply_action)


@cache_results(256)
def _count_step_faces(momentum: int, die: int, cascade: bool) -> tuple[tuple[int, int], ...]:
    """Return each number of steps that a check can cause, with how many faces cause it."""
    state = CollapseState(momentum, cascade=cascade, stout=True, check_die=die)
    return tuple(Counter(map(state.count_steps, state.check_faces)).items())
