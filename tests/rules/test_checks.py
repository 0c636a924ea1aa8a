from itertools import product

import pytest

from snapcheck.rules.commands import Act, Drop, EndRound, ForceCheck, Fray
from snapcheck.rules.errors import InvalidAnswerError
from snapcheck.rules.events import Checked, ConsequenceApplied
from snapcheck.rules.questions import Damage, Roll
from tests.rules.rules_driver import (
    AXE,
    EAST_FAR,
    GNOLLS,
    PARTY,
    A,
    B,
    C,
    RulesDriver,
    place_creatures,
)

# A row for each momentum, a letter for each roll: snap, plank or nothing.
OUTCOMES = ["p.....", "sp....", "ssp...", "sssp..", "ssssp.", "sssssp"]


def test_c1_plus_two_is_added_before_check():
    assert RulesDriver().run_command(AXE, 4).get_events(Checked) == [Checked(4, 3, "safe")]


def test_c1_plus_two_checks_at_ceiling():
    assert RulesDriver(momentum=6).run_command(AXE, 5, 1).get_events(Checked) == [
        Checked(5, 6, "snap")
    ]


def test_c1_round_end_check_keeps_momentum():
    driver = RulesDriver().run_command(AXE, 6).run_command(EndRound(), 1, 1)
    assert driver.round == 2
    assert driver.momentum == 3
    assert driver.stage == "initial"


@pytest.mark.parametrize(("momentum", "roll"), list(product(range(1, 7), repeat=2)))
def test_c2_outcome_follows_momentum_and_roll(momentum, roll):
    outcome = OUTCOMES[momentum - 1][roll - 1]
    driver = RulesDriver(momentum=momentum).run_command(
        ForceCheck(), *([roll] if outcome == "." else [roll, 1])
    )
    assert driver.lost == ((0,) if outcome == "s" else ())
    assert driver.worn == ((3,) if outcome == "p" else ())
    assert driver.momentum == momentum


def test_c3_all_acted_does_not_end_round():
    driver = (
        RulesDriver(creatures=place_creatures(1, 2, 3))
        .run_command(Drop(C))
        .run_command(Act("Run", 1, A))
    )
    assert driver[A].acted
    assert not driver[B].acted
    assert not driver.all_have_acted
    driver.run_command(Act("Run", 1, B))
    assert driver.all_have_acted
    assert driver.round == 1
    assert not any(c.acted for c in driver.run_command(EndRound(), 6).creatures)


def test_c4_cascade_snaps_one_rope_per_point_missed():
    driver = RulesDriver(momentum=4, cascade=True).run_command(ForceCheck(), 2, 1, 2)
    assert driver.get_questions(Roll)[1:] == [
        Roll("support", 4, (0, 1, 2, 3)),
        Roll("support", 3, (1, 2, 3)),
    ]
    assert driver.get_events(ConsequenceApplied) == [ConsequenceApplied("worse", ("west", "east"))]
    assert driver.thrower_names == PARTY + GNOLLS


def test_c4_cascade_applies_only_resulting_stage():
    driver = RulesDriver(momentum=6, cascade=True).run_command(ForceCheck(), 1, 1, 1, 1)
    assert [struck.slot for struck in driver.get_events(ConsequenceApplied)] == ["final"]
    assert driver.thrower_names == []
    assert driver.get_questions(Damage) == []
    assert driver.get_names("falling") == PARTY + GNOLLS


def test_c4_cascade_snaps_frayed_rope_first():
    driver = (
        RulesDriver(momentum=4, cascade=True)
        .run_command(Fray(EAST_FAR))
        .run_command(ForceCheck(), 1, 1, 2)
    )
    assert driver.lost == (0, 2, 3)
    assert driver.ladder_wall == "west"
    assert driver.momentum == 6


def test_c5_round_end_skips_check_when_unoccupied():
    driver = RulesDriver(creatures=place_creatures(0, 13)).run_command(EndRound())
    assert driver.round == 2
    assert driver.questions == []


def test_c5_destroyed_scene_has_no_checks():
    driver = RulesDriver(creatures=()).cut_supports(0, 1, 2, 3)
    assert driver.run_command(EndRound()).questions == []
    driver.assert_rejected(AXE, "Every rope is gone")
    driver.assert_rejected(ForceCheck(), "Every rope is gone")


def test_check_can_be_skipped():
    driver = RulesDriver(momentum=6).run_command(EndRound(has_check=False)).run_command(AXE, 0)
    assert driver.round == 2
    assert driver.stage == "intact"
    assert driver.get_events(Checked) == []


def test_out_of_range_face_is_rejected():
    RulesDriver().assert_rejected(AXE, r"\[7\]", 7, error=InvalidAnswerError)
    RulesDriver().assert_rejected(AXE, r"\[5\]", 1, 5, error=InvalidAnswerError)
