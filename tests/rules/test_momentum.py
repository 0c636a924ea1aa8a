import pytest

from snapcheck.rules.commands import Act, EndRound, Hold, Move, SetMomentum
from snapcheck.rules.errors import OutOfRangeError
from tests.rules.rules_driver import (
    AXE,
    FIGHTER,
    ROGUE,
    STILL,
    SWORD,
    WEST_NEAR,
    A,
    RulesDriver,
    place_creatures,
)


def test_m1_momentum_has_minimum_of_one():
    driver = RulesDriver()
    assert driver.momentum == driver.run_command(STILL).momentum == 1
    driver.assert_rejected(SetMomentum(0), "below 1")


def test_m2_quick_motion_adds_one():
    assert RulesDriver().run_command(SWORD).momentum == 2


def test_m3_wild_motion_adds_two():
    assert RulesDriver().run_command(AXE, 6).momentum == 3


def test_m4_standing_still_subtracts_one():
    assert RulesDriver(momentum=4).run_command(STILL).momentum == 3


def test_m5_moving_and_holding_add_no_momentum():
    driver = RulesDriver(momentum=3).run_command(Move(FIGHTER, 2)).run_command(Hold(ROGUE, True))
    assert driver.cut_supports(WEST_NEAR).run_command(Move(FIGHTER, 1)).momentum == 3


def test_m6_momentum_has_maximum_of_six():
    driver = RulesDriver(momentum=5).run_command(SWORD).run_command(SWORD)
    driver.assert_rejected(SetMomentum(7), "above 6")
    assert driver.run_command(STILL).momentum == 5


def test_m6_momentum_seven_always_snaps():
    driver = RulesDriver(momentum=6, ceiling=False).run_command(SWORD).run_command(EndRound(), 6, 1)
    assert driver.momentum == 7
    assert driver.stage == "initial"


def test_m7_actions_apply_in_order():
    assert RulesDriver().run_command(STILL).run_command(SWORD).momentum == 2
    assert RulesDriver().run_command(SWORD).run_command(STILL).momentum == 1
    assert RulesDriver().run_command(SWORD).run_command(SWORD).questions == []


def test_m7_action_on_bank_adds_momentum():
    assert RulesDriver(creatures=place_creatures(0)).run_command(Act("Gust", 1, A)).momentum == 2


@pytest.mark.parametrize("effect", [-2, 0, 3])
def test_invalid_effect_is_rejected(effect):
    RulesDriver().assert_rejected(Act("Odd", effect), f"not {effect}", error=OutOfRangeError)
