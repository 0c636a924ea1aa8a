from dataclasses import replace

import pytest

from snapcheck.rules.commands import ForceCheck, Hold, Jump, Move, SetFooting
from snapcheck.rules.questions import FAILED, MISSED, SAVED, TRIPPED, Landing, Roll
from tests.rules.rules_driver import (
    EAST_NEAR,
    WEST_FAR,
    WEST_NEAR,
    A,
    B,
    C,
    RulesDriver,
    place_creatures,
)

CHECK = ForceCheck()


def test_p1_plank_picks_random_victim_aboard():
    driver = RulesDriver(creatures=place_creatures(2, 0, 7)).run_command(CHECK, 1, 2)
    assert driver.questions[1] == Roll("victim", 2, (A, C))
    assert driver.thrower_names == ["C"]


@pytest.mark.parametrize(
    ("outcome", "status"), [(SAVED, "standing"), (TRIPPED, "standing"), (FAILED, "falling")]
)
def test_p1_p2_space_is_worn_for_every_outcome(outcome, status):
    driver = RulesDriver(creatures=place_creatures(4)).run_command(
        CHECK, 1, SavingThrows=[(outcome,)]
    )
    assert driver[A].status == status
    assert driver.worn == (4,)


def test_p2_second_plank_opens_impassable_gap():
    driver = RulesDriver(creatures=place_creatures(4)).run_command(CHECK, 1).run_command(CHECK, 1)
    assert driver.worn == ()
    assert driver.gaps == (4,)
    driver.assert_rejected(Move(A, 4), "open gap")
    assert driver.run_command(Move(A, 5))[A].position == 5


def test_p3_jump_effect_depends_on_balance():
    assert (
        RulesDriver(creatures=place_creatures(3), gaps=(4,)).run_command(Jump(A), 6).momentum == 3
    )
    assert (
        RulesDriver(creatures=place_creatures(3, balanced=True), gaps=(4,))
        .run_command(Jump(A))
        .momentum
        == 2
    )


@pytest.mark.parametrize(
    ("start", "gaps", "landing"),
    [
        (3, (4, 5), 6),
        (3, (1, 2), 0),
        (13, (12,), 11),
        (3, (5,), 6),
        (5, (2, 9), 1),
        (0, (7,), 8),
        (3, (), 3),
    ],
)
def test_p4_jump_lands_past_nearest_gap(start, gaps, landing):
    assert (
        RulesDriver(creatures=place_creatures(start), gaps=gaps).run_command(Jump(A), 6)[A].position
        == landing
    )


def test_p4_landing_is_chosen_before_check():
    driver = RulesDriver(creatures=place_creatures(3), gaps=(2, 4)).run_command(
        Jump(A), 3, Landing=[(5,)]
    )
    assert driver.get_questions(Landing)[0].positions == (1, 5)
    assert driver.worn == (5,)


def test_p4_jump_ignores_gap_beyond_hanging_part():
    driver = (
        RulesDriver(creatures=place_creatures(9), gaps=(3,))
        .cut_supports(WEST_NEAR)
        .run_command(Jump(A), 6)
    )
    assert driver[A].position == 9
    assert driver.get_questions(Landing) == []


def test_p4_jump_without_jumper_moves_nobody():
    driver = RulesDriver(creatures=place_creatures(3), gaps=(4,)).run_command(Jump(), 6)
    assert driver.momentum == 3
    assert driver[A].position == 3


def test_p4_missed_jump_falls_without_momentum():
    driver = RulesDriver(creatures=place_creatures(3), gaps=(4,)).run_command(
        Jump(A), Landing=[(MISSED,)]
    )
    assert driver[A].status == "falling"
    assert driver.momentum == 1


def test_p4_jump_from_hanging_part_is_rejected():
    RulesDriver(creatures=place_creatures(3), gaps=(4,)).cut_supports(WEST_NEAR).assert_rejected(
        Jump(A), "cannot jump"
    )


@pytest.mark.parametrize(
    ("spaces", "space", "gaps", "expected"),
    [
        (12, 4, (3,), 5),
        (12, 9, (10,), 8),
        (12, 4, (), 3),
        (12, 9, (), 10),
        (5, 3, (), 2),
        (12, 1, (), 0),
    ],
    ids=[
        "nearest east",
        "nearest west",
        "west bank",
        "east bank",
        "west on a tie",
        "on to the bank",
    ],
)
def test_p5_new_gap_is_evacuated(spaces, space, gaps, expected):
    driver = RulesDriver(
        spaces=spaces, creatures=place_creatures(space, space, space), worn=(space,), gaps=gaps
    )
    driver.run_command(CHECK, 1, 1, SavingThrows=[(FAILED,)])
    assert driver[A].status == "falling"
    assert driver[B].position == expected
    assert driver[C].position == expected


def test_p5_climbers_can_occupy_gap():
    driver = (
        RulesDriver(creatures=place_creatures(4), worn=(4,))
        .cut_supports(WEST_NEAR)
        .run_command(CHECK, 1)
    )
    assert driver.gaps == (4,)
    assert driver[A].position == 4
    driver.run_command(CHECK, 1)
    assert driver.gaps == (4,)
    assert driver.worn == ()
    assert driver.thrower_names == ["A"]
    assert driver.run_command(Move(A, 3)).run_command(Move(A, 4))[A].position == 4


def test_p5_manual_gap_is_evacuated():
    assert (
        RulesDriver(creatures=place_creatures(4)).run_command(SetFooting(4, "gap"))[A].position == 3
    )


@pytest.mark.parametrize("ropes", [(), (WEST_NEAR, EAST_NEAR), (WEST_NEAR, WEST_FAR)])
def test_p6_holding_does_not_exempt_from_plank(ropes):
    driver = (
        RulesDriver(creatures=place_creatures(4))
        .run_command(Hold(A, True))
        .cut_supports(*ropes)
        .run_command(CHECK, 1)
    )
    assert driver.thrower_names == ["A"]
    assert driver.worn == (4,)


def test_p6_plank_has_no_effect_when_unoccupied():
    driver = RulesDriver(creatures=place_creatures(0))
    assert driver.fight == replace(driver.run_command(CHECK, 1).fight, initial_state=None)
    assert len(driver.questions) == 1
