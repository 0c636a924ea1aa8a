"""The stage probabilities of future rounds, if everyone stays aboard and repeats their action."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from snapcheck.caching import cache_results
from snapcheck.odds.checks import FACE_WEIGHT, get_check_outcomes
from snapcheck.rules.collapse_state import STAGES, CollapseState, Stage, is_check_forced

type Forecast = tuple[dict[Stage, Fraction], ...]  # the odds of each stage, by round

_apply_action = cache_results(4096)(CollapseState.apply_action)


def forecast_stages(state: CollapseState, effects: Sequence[int], rounds: int = 10) -> Forecast:
    """Return the stage odds after each round. `effects` are one round's actions, in order."""
    distribution = _StateDistribution(state.normalize_momentum()._replace(has_snapped=False))
    stages = []
    for _ in range(rounds):
        for effect in effects:
            if not distribution.weights:
                break
            distribution.apply_action(effect)
            if is_check_forced(effect):
                distribution.apply_check()
        # All states have the same headcount, so either all are checked or none is.
        if any(state.has_round_end_check for state in distribution.weights):
            distribution.apply_check()
        distribution.end_round()
        stages.append(distribution.get_stage_odds())
    return tuple(stages)


class _StateDistribution:
    """The weight of each surviving state. The rest of `total_weight` is the final stage."""

    def __init__(self, state: CollapseState) -> None:
        self.weights = {} if state.is_destroyed else {state: 1}
        self.total_weight, self._check_weight = 1, state.check_die * FACE_WEIGHT

    def apply_action(self, effect: int) -> None:
        self._map_states(lambda state: _apply_action(state, effect))

    def end_round(self) -> None:
        self._map_states(CollapseState.end_round)

    def _map_states(self, transform: Callable[[CollapseState], CollapseState]) -> None:
        weights: dict[CollapseState, int] = {}
        for state, weight in self.weights.items():
            outcome = transform(state)
            weights[outcome] = weights[outcome] + weight if outcome in weights else weight
        self.weights = weights

    def apply_check(self) -> None:
        weights: dict[CollapseState, int] = {}
        for state, weight in self.weights.items():
            for outcome, outcome_weight in get_check_outcomes(state):
                weights[outcome] = weights.get(outcome, 0) + weight * outcome_weight
        self.weights = {s: weight for s, weight in weights.items() if not s.is_destroyed}
        self.total_weight *= self._check_weight

    def get_stage_odds(self) -> dict[Stage, Fraction]:
        weights = dict.fromkeys(STAGES, 0)
        for state, weight in self.weights.items():
            weights[state.stage] += weight
        weights["final"] = self.total_weight - sum(self.weights.values())
        return {stage: Fraction(weight, self.total_weight) for stage, weight in weights.items()}
