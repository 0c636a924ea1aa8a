"""The immediate risk of a command. Cached, because every button needs it on every render."""

from collections import Counter
from typing import NamedTuple

from snapcheck.caching import cache_results
from snapcheck.odds.probability import IMPOSSIBLE, Probability, get_probability, reduce_ratio
from snapcheck.rules.collapse_state import CollapseState, is_check_forced
from snapcheck.rules.falling import Fall, FallRules, is_landing_roll


class Risk(NamedTuple):
    snap: Probability  # at least one support is lost
    minor: Probability  # a minor consequence occurs, and no support is lost
    fray: Probability = IMPOSSIBLE  # a support is frayed, and none is lost (C6)


NO_RISK = Risk(IMPOSSIBLE, IMPOSSIBLE)


def get_action_risk(state: CollapseState, effect: int, actor_count: int = 1) -> Risk:
    """Return the risk of the checks that `actor_count` actions in a row cause, if nobody falls."""
    if state.is_destroyed or not is_check_forced(effect):
        return NO_RISK
    return _get_check_risk(state, effect, actor_count)


def get_round_end_risk(state: CollapseState) -> Risk:
    return _get_check_risk(state, 0, 1) if state.has_round_end_check else NO_RISK


@cache_results(256)
def _get_check_risk(state: CollapseState, effect: int, check_count: int) -> Risk:
    """Return the risk of `check_count` checks, with `effect` added to momentum before each."""
    # The weights of the outcomes in which no support is lost yet, and whether a minor occurred.
    weights, total_weight = Counter({(state, False): 1}), 1
    for _ in range(check_count):
        previous, weights, total_weight = weights, Counter(), total_weight * state.check_die
        for (before, has_minor), weight in previous.items():
            before_check = before.apply_action(effect)
            for roll in state.check_faces:
                if (verdict := before_check.get_verdict(roll)) != "snap":
                    # Which support frays does not change the odds of a later snap.
                    after = before_check.apply_roll(roll, lambda candidates, _: candidates[0])
                    weights[after, has_minor or verdict == "minor"] += weight
    snap = total_weight - weights.total()
    minor = sum(weight for (_, has_minor), weight in weights.items() if has_minor)
    fray = sum(weight for (after, _), weight in weights.items() if after.frayed != state.frayed)
    minor *= not state.is_unoccupied
    return Risk(*(reduce_ratio(weight, total_weight) for weight in (snap, minor, fray)))


@cache_results(256)
def get_landing_probability(fall: Fall, rules: FallRules) -> Probability:
    """Return the probability that `fall` ends on its pending roll or landing."""
    if not fall.is_due(rules):
        return IMPOSSIBLE
    sides = fall.get_die_sides(rules)
    faces = range(1, sides + 1) if sides else (None,)
    return get_probability(is_landing_roll(rules, face) for face in faces)
