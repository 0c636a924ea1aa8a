from dataclasses import asdict
from fractions import Fraction
from math import floor

import pytest

from snapcheck.odds.falls import compute_fall_odds
from snapcheck.rules.falling import FallRules
from tests.odds import icepool_model

# For each starting die, the published percentage that has landed by round 2, 3, 4 and so on.
PUBLISHED = {
    12: [8, 18, 28, 40, 55, 70, 80, 87, 91, 94, 96, 97, 98, 99],
    10: [10, 21, 34, 51, 67, 78, 85, 90, 94, 96, 97, 98, 99],
    8: [13, 27, 45, 64, 76, 84, 89, 93, 95, 97, 98, 99],
    6: [17, 38, 58, 72, 81, 88, 92, 95, 96, 98, 98, 99],
    4: [25, 50, 67, 78, 85, 90, 93, 96, 97, 98, 99],
    3: [33, 56, 70, 80, 87, 91, 94, 96, 97, 98, 99],
}
METHODS = [
    *(FallRules(first_die=die) for die in PUBLISHED),
    *(FallRules("fixed", rounds=rounds) for rounds in (1, 2, 3, 20)),
    *(FallRules("recharge", hits_from=face) for face in range(1, 7)),
]


def test_f7_published_percentages_match_exact_odds():
    def get_percentages(die):
        landed_by = compute_fall_odds(FallRules(first_die=die)).landed_by[
            1 : len(PUBLISHED[die]) + 1
        ]
        return [floor(100 * probability + Fraction(1, 2)) for probability in landed_by]

    assert sum(map(len, PUBLISHED.values())) == 73
    assert {die: get_percentages(die) for die in PUBLISHED} == PUBLISHED


def test_f7_median_rounds_match_published():
    assert [compute_fall_odds(FallRules(first_die=die)).median_round for die in PUBLISHED] == [
        6,
        5,
        5,
        4,
        3,
        3,
    ]


def test_median_and_mean_ignore_round_count():
    odds = compute_fall_odds(FallRules("fixed", rounds=99), rounds=2)
    assert odds.landed_by == (0, 0)
    assert odds.median_round == 99
    assert odds.mean_round == 99
    assert compute_fall_odds(FallRules(first_die=3), rounds=1).mean_round == 4


@pytest.mark.parametrize("rules", METHODS, ids=lambda rules: str(list(asdict(rules).values())))
def test_fall_odds_match_icepool_model(rules):
    landing = icepool_model.get_landing_round(
        icepool_model.get_landing_dice(**asdict(rules), last_round=150)
    )
    odds = compute_fall_odds(rules)
    assert odds.landed_by == tuple(landing.probability("<=", n) for n in range(1, 16))
    assert odds.median_round == landing.median_low()
    # The model is truncated at `last_round`, so its mean is slightly lower.
    assert 0 <= odds.mean_round - landing.mean() < Fraction(1, 10**10)
