from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snapcheck.odds.forecast import forecast_stages
from snapcheck.rules.builtin_scenes import ICE
from snapcheck.rules.collapse_state import CHECK_DICE, CollapseState
from snapcheck.rules.commands import Act, EndRound
from snapcheck.rules.engine import apply_command
from snapcheck.rules.questions import Roll
from tests.odds import icepool_model
from tests.rules.rules_driver import RulesDriver, get_default_answer, place_creatures
from tests.strategies import SEEDED

EXAMPLE_EFFECTS = [2, 1, -1, 1]
C7_EFFECTS = [2, 1, -1, 1, 2, 1]


def forecast_with_model(state, effects, rounds):
    ropes = icepool_model.encode_ropes(state.lost, state.frayed)
    return icepool_model.forecast_stages(
        effects, rounds, headcount=state.headcount, momentum=state.momentum, ropes=ropes,
        ladder=state.swings, ceiling=state.ceiling, cascade=state.cascade, stout=state.stout,
        one_per_round=state.one_per_round, die=state.check_die, settles=state.settles,
    )  # fmt: skip


def test_forecast_matches_worked_example():
    first, second, *rest = forecast_stages(CollapseState(headcount=4), EXAMPLE_EFFECTS)
    assert first == {
        "intact": Fraction(1, 3),
        "initial": Fraction(1, 2),
        "worse": Fraction(1, 9),
        "disastrous": Fraction(1, 18),
        "final": 0,
    }
    assert f"{float(second['final']):.1%}" == "6.0%"
    assert len(rest) == 8


def test_forecast_is_constant_when_still_or_destroyed():
    assert forecast_stages(CollapseState(headcount=4), [-1, 0, -1, 0])[-1]["intact"] == 1
    assert (
        forecast_stages(CollapseState(lost=(0, 1, 2, 3), headcount=0), EXAMPLE_EFFECTS)[0]["final"]
        == 1
    )


@pytest.mark.parametrize(("swings", "ceiling", "cascade"), list(product([True, False], repeat=3)))
@pytest.mark.parametrize("effects", [EXAMPLE_EFFECTS, [1], [1, -1, -1, 2, 0, -1] * 4], ids=len)
def test_forecast_matches_icepool_for_every_option(effects, swings, ceiling, cascade):
    state = CollapseState(headcount=len(effects), swings=swings, ceiling=ceiling, cascade=cascade)
    assert forecast_stages(state, effects) == forecast_with_model(state, effects, 10)


@pytest.mark.parametrize("cascade", [False, True])
@pytest.mark.parametrize(("stout", "one_per_round"), [(True, False), (False, True), (True, True)])
def test_forecast_matches_icepool_for_pace_options(stout, one_per_round, cascade):
    state = CollapseState(headcount=6, cascade=cascade, stout=stout, one_per_round=one_per_round)
    assert forecast_stages(state, C7_EFFECTS) == forecast_with_model(state, C7_EFFECTS, 10)


@pytest.mark.parametrize(
    ("option", "median_round"), [({}, 2), ({"stout": True}, 4), ({"one_per_round": True}, 4)]
)
def test_c7_pace_options_delay_median_collapse(option, median_round):
    fallen = [
        stages["final"]
        for stages in forecast_stages(CollapseState(headcount=6, **option), C7_EFFECTS)
    ]
    assert fallen[median_round - 2] < Fraction(1, 2) < fallen[median_round - 1]


@settings(SEEDED, max_examples=150)
@given(
    effects=st.lists(st.sampled_from([-1, 0, 1, 2]), max_size=8),
    ropes=st.lists(st.sampled_from("ssfg"), min_size=4, max_size=4),
    state=st.builds(
        CollapseState,
        momentum=st.integers(1, 6),
        headcount=st.integers(0, 8),
        swings=st.booleans(),
        ceiling=st.booleans(),
        cascade=st.booleans(),
        stout=st.booleans(),
        one_per_round=st.booleans(),
        check_die=st.sampled_from(CHECK_DICE),
        settles=st.booleans(),
        has_snapped=st.booleans(),  # must not affect a forecast, which starts a new round
    ),
)
def test_forecast_matches_icepool_from_any_state(effects, ropes, state):
    lost, frayed = (tuple(n for n in range(4) if ropes[n] == letter) for letter in "gf")
    state = state._replace(lost=lost, frayed=frayed)
    assert forecast_stages(state, effects, 4) == forecast_with_model(state, effects, 4)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"cascade": True, "frayed": (2,)},
        {"scene": ICE, "ceiling": False},
        {"stout": True, "one_per_round": True, "cascade": True, "momentum": 3},
    ],
    ids=["plain", "cascade", "ice", "slowed"],
)
def test_forecast_matches_simulation_within_sampling_error(fields):
    sample_count, rounds, rng = 600, 3, Random(1)
    # These positions are too far from the banks for so few checks to empty the scene.
    initial_fight = RulesDriver(
        spaces=40, creatures=place_creatures(10, 16, 24, 30), **fields
    ).fight

    def get_answer(question):
        is_roll = isinstance(question, Roll)
        return (rng.randint(1, question.sides),) if is_roll else get_default_answer(question)

    counts = Counter()
    for _ in range(sample_count):
        fight = initial_fight
        for round_index in range(rounds):
            for command in [*(Act("Act", effect) for effect in EXAMPLE_EFFECTS), EndRound()]:
                if fight.stage != "final":
                    fight, _ = apply_command(fight, command, get_answer)
            counts[round_index, fight.stage] += 1
    for round_index, stages in enumerate(
        forecast_stages(initial_fight.collapse, EXAMPLE_EFFECTS, rounds)
    ):
        for stage, probability in stages.items():
            error = sqrt(probability * (1 - probability) / sample_count)
            assert abs(counts[round_index, stage] / sample_count - probability) <= 3.5 * error, (
                round_index,
                stage,
            )
