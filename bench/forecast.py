"""Compares the forecast's speed with the tests' icepool model, with cold caches."""

from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

from snapcheck.odds import checks, forecast
from snapcheck.rules.collapse_state import CollapseState
from tests.odds import icepool_model

ROUNDS = 10
RUNS = 7
TARGET_SPEEDUP = 2
ROSTERS = {"mixed": (2, 1, -1, 1), "all-out": (2,), "wary": (2, -1, -1, 0)}


def main() -> None:
    conditions = f"medians of {RUNS} interleaved runs; target {TARGET_SPEEDUP}× faster"
    print(f"Forecast, {ROUNDS} rounds ({conditions})")
    for name, actions in ROSTERS.items():
        for ceiling in (True, False):
            label = name if ceiling else f"{name}, no ceiling"
            small, large = (
                _compare_with_model(label, actions, size, ceiling=ceiling) for size in (10, 100)
            )
            print(f"  {label:20} 10× the roster takes {large / small:.1f}× as long (target 10×)")


def _compare_with_model(label: str, actions: tuple[int, ...], size: int, *, ceiling: bool) -> float:
    effects = (actions * size)[:size]
    app = partial(
        forecast.forecast_stages, CollapseState(headcount=size, ceiling=ceiling), effects, ROUNDS
    )
    model = partial(icepool_model.forecast_stages, effects, ROUNDS, headcount=size, ceiling=ceiling)
    assert app() == model(), f"The forecast and the model differ for {label}, size {size}."
    runs = [(_measure_seconds(app), _measure_seconds(model)) for _ in range(RUNS)]
    app_seconds, model_seconds = map(median, zip(*runs, strict=True))
    print(
        f"  {label:20} {size:3} creatures {app_seconds * 1000:6.1f} ms,"
        f" icepool {model_seconds * 1000:7.1f} ms: {model_seconds / app_seconds:5.1f}× faster"
    )
    return float(app_seconds)


def _measure_seconds(operation: Callable[[], object]) -> float:
    checks.get_check_outcomes.cache_clear()
    forecast._apply_action.cache_clear()
    start = process_time()
    operation()
    return process_time() - start


if __name__ == "__main__":
    main()
