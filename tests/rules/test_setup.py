from dataclasses import replace

import pytest

from snapcheck.rules.commands import Act, Cut, EndRound, ForceCheck, Move, Prepare
from snapcheck.rules.errors import OutOfRangeError
from snapcheck.rules.questions import Headcount, Roll, SavingThrows
from tests.rules.rules_driver import (  # fmt: skip
    AXE,
    EAST_NEAR,
    FIGHTER,
    GNOLL_1,
    ROGUE,
    WEST_FAR,
    WEST_NEAR,
    RulesDriver,
    place_creatures,
)


@pytest.mark.parametrize("depth", [0, 55, 60])
def test_s1_depth_must_exceed_length(depth):
    driver = RulesDriver()
    driver.assert_rejected(
        Prepare.from_fight(driver.fight)._replace(depth=depth),
        "more than the length",
        error=OutOfRangeError,
    )
    assert driver.run_command(Prepare.from_fight(driver.fight)._replace(depth=61)).depth == 61


def test_s1_sides_have_same_effect():
    ally, foe = (
        RulesDriver().run_command(replace(AXE, creature_id=creature_id), 2, 1)
        for creature_id in (FIGHTER, GNOLL_1)
    )
    assert ally.collapse == foe.collapse
    assert ally.thrower_names == foe.thrower_names


def test_s2_positions_span_both_banks_and_can_be_shared():
    driver = RulesDriver().run_command(Move(FIGHTER, 4))
    assert driver[FIGHTER].position == driver[ROGUE].position
    assert len(driver.run_command(Move(FIGHTER, 0)).run_command(Move(ROGUE, 13)).aboard) == 4
    driver.assert_rejected(Move(FIGHTER, 14), "nothing past the bank")


def test_s2_supports_are_ordered_west_to_east():
    assert [name.removesuffix(" rope") for name in RulesDriver().scene.supports] == [
        "West near", "West far", "East near", "East far",
    ]  # fmt: skip


@pytest.mark.parametrize(("rope", "expected"), [(WEST_NEAR, ["A", "B"]), (EAST_NEAR, ["B", "C"])])
def test_s3_middle_space_is_in_both_halves(rope, expected):
    assert (
        RulesDriver(spaces=5, creatures=place_creatures(2, 3, 4)).cut_supports(rope).thrower_names
        == expected
    )


def test_s4_empty_roster_still_asks_checks_and_saving_throws():
    driver = RulesDriver(creatures=())
    assert driver.run_command(EndRound(), 1).questions == [
        Roll("check", 6),
        SavingThrows("minor", ()),
    ]
    assert driver.run_command(AXE, 1, 3).get_questions(SavingThrows) == [
        SavingThrows("initial", ("east",))
    ]


def test_s4_ladder_without_roster_asks_headcount():
    driver = (
        RulesDriver(creatures=())
        .cut_supports(WEST_NEAR)
        .run_command(Cut(WEST_FAR), Headcount=[(4,)])
    )
    assert driver.run_command(Act("Run", 1)).momentum == 4
    driver.run_command(
        ForceCheck(), 4, Headcount=[(3,)]
    )  # asked again, as a creature may have fallen
    assert driver.momentum == 3
    assert driver.get_questions(Headcount) == [Headcount(4, after_slam=False)]
