"""The odds under every mix of C6, C9 and C10, and the mix that a pace picks (C11)."""

from fractions import Fraction
from itertools import cycle, islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snapcheck.odds.forecast import forecast_stages
from snapcheck.odds.pace import get_median_round, iterate_disaster_odds, pick_pace
from snapcheck.odds.risk import get_action_risk, get_round_end_risk
from snapcheck.rules.collapse_state import CHECK_DICE, CollapseState
from tests.odds import icepool_model
from tests.odds.test_forecast import forecast_with_model
from tests.strategies import SEEDED

MIXES = [
    CollapseState(check_die=die, stout=stout, settles=settles)
    for die, stout, settles in product(CHECK_DICE, [False, True], [False, True])
]
ALL_OUT, MIXED, CAREFUL = (tuple(islice(cycle(p), 10)) for p in ([2], [2, 1, -1, 1], [1, 1, -1]))


def format_mix(state):
    return f"d{state.check_die}" + "-stout" * state.stout + "-settles" * state.settles


def list_disaster_odds(state, effects, rounds):
    return [Fraction(*odds) for odds in islice(iterate_disaster_odds(state, effects), rounds)]


@pytest.mark.parametrize("mix", MIXES, ids=format_mix)
def test_forecast_and_disaster_odds_match_icepool(mix):
    state = mix._replace(headcount=10)
    expected = forecast_with_model(state, MIXED, 3)
    assert forecast_stages(state, MIXED, 3) == expected
    assert list_disaster_odds(state, MIXED, 3) == [e["disastrous"] + e["final"] for e in expected]


@pytest.mark.parametrize("mix", MIXES, ids=format_mix)
def test_button_odds_match_icepool(mix):
    for momentum, frayed in product(mix.check_faces, [(), (1,)]):
        state = mix._replace(momentum=momentum, frayed=frayed, headcount=3)
        risks = {0: get_round_end_risk(state), 2: get_action_risk(state, 2)}
        for effect, risk in risks.items():
            assert tuple(Fraction(*each) for each in risk) == icepool_model.get_check_odds(
                min(momentum + effect, mix.check_die), icepool_model.encode_ropes((), frayed),
                cascade=False, stout=mix.stout, has_snapped=False, die=mix.check_die,
            )  # fmt: skip


@settings(SEEDED, max_examples=60)
@given(
    mix=st.sampled_from(MIXES),
    effects=st.lists(st.sampled_from([-1, 0, 1, 2]), max_size=6).map(tuple),
    flags=st.fixed_dictionaries(
        dict.fromkeys(["cascade", "ceiling", "one_per_round", "swings"], st.booleans())
    ),
)
def test_disaster_odds_match_the_forecast_with_every_option(mix, effects, flags):
    state = mix._replace(headcount=len(effects), **flags)
    expected = [odds["disastrous"] + odds["final"] for odds in forecast_stages(state, effects, 3)]
    assert list_disaster_odds(state, effects, 3) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [1, 1, 3]),
        ({"one_per_round": True}, [3, 3, 3]),
        ({"check_die": 20, "stout": True}, [1, 3, 8]),
        ({"check_die": 20, "stout": True, "settles": True}, [1, 5, 25]),
    ],
)
def test_median_rounds_of_ten_creatures(options, expected):
    state = CollapseState(headcount=10, **options)
    assert [get_median_round(state, effects) for effects in (ALL_OUT, MIXED, CAREFUL)] == expected


@pytest.mark.parametrize("rounds", [3, 5])
@pytest.mark.parametrize(
    "effects", [(), (-1,), (1,), MIXED[:4], MIXED, CAREFUL, ALL_OUT * 10], ids=len
)
def test_pace_is_the_nearest_mix_with_the_fewest_changes(effects, rounds):
    def get_rank(state):
        distance = abs((get_median_round(state, effects) or 99) - rounds)
        return distance, (state.check_die != 6) + state.stout + state.settles

    states = [mix._replace(headcount=len(effects)) for mix in MIXES]
    assert get_rank(pick_pace(states[0], effects, rounds)) == min(map(get_rank, states))
