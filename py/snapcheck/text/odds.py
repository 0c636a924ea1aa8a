"""Wording of the exact odds. It is apart from formatting.py, as `fractions` would slow start-up."""

from snapcheck.odds.falls import FallOdds
from snapcheck.odds.forecast import Forecast
from snapcheck.odds.pace import MAX_ROUNDS, get_median_round, iterate_disaster_odds
from snapcheck.rules.collapse_state import STAGES, CollapseState
from snapcheck.rules.scene import Scene
from snapcheck.text.formatting import format_decimal, format_percent, format_stage


def describe_forecast(scene: Scene, rounds: Forecast) -> str:
    """Name the first round in which P(disastrous or final) exceeds 1/2, or else the last round."""
    for round_number, odds in enumerate(rounds, 1):
        if 2 * (odds["disastrous"] + odds["final"]) > 1:
            stage = max(STAGES[3:], key=odds.__getitem__)
            suffix = "" if stage == "final" else ", or worse"
            return f"Most likely {format_stage(scene, stage)} by round {round_number}{suffix}."
    stage = max(STAGES, key=rounds[-1].__getitem__)
    return f"Most likely {format_stage(scene, stage)} after {len(rounds)} rounds."


def describe_pace(scene: Scene, fresh: CollapseState, effects: tuple[int, ...]) -> str:
    """Say in which round the disastrous stage typically comes, from the undamaged `fresh`."""
    stage, median = format_stage(scene, "disastrous"), get_median_round(fresh, effects)
    if median == 1:
        percent = format_percent(next(iterate_disaster_odds(fresh, effects)))
        return f"Unlikely to last a round: {percent} {stage} or worse in round 1."
    if median is None:
        return f"Likely to last over {MAX_ROUNDS} rounds."
    return f"Typically {stage} in round {median}."


def format_mean_rounds(odds: FallOdds) -> str:
    return format_decimal(odds.mean_round.numerator, odds.mean_round.denominator, 1)
