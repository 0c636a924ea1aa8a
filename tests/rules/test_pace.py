"""The options that slow a collapse: C6 and C7."""

from snapcheck.rules import commands as cmd
from snapcheck.rules.events import Checked
from tests.rules.rules_driver import EAST_NEAR, WEST_FAR, WEST_NEAR, RulesDriver

CHECK = cmd.ForceCheck()


def get_verdict(driver):
    return driver.get_events(Checked)[0].verdict


def test_c6_stout_rope_frays_before_snapping():
    driver = RulesDriver(stout=True, momentum=4).run_command(CHECK, 1, 3)
    assert get_verdict(driver) == "fray"
    assert driver.frayed == (EAST_NEAR,)
    assert driver.lost == ()
    assert driver.thrower_names == []
    assert get_verdict(driver.run_command(CHECK, 3)) == "snap"
    assert driver.frayed == ()
    assert driver.lost == (EAST_NEAR,)


def test_c6_cascade_takes_one_step_per_point():
    driver = RulesDriver(stout=True, cascade=True, momentum=4).run_command(CHECK, 1, 1, 1)
    assert driver.lost == (WEST_NEAR,)
    assert driver.frayed == (WEST_FAR,)


def test_c6_cut_removes_stout_rope():
    assert RulesDriver(stout=True).cut_supports(WEST_FAR).lost == (WEST_FAR,)


def test_c7_failed_checks_after_snap_are_minor_until_next_round():
    driver = RulesDriver(one_per_round=True, momentum=6).run_command(CHECK, 1, 1)
    assert (
        get_verdict(driver.run_command(CHECK, 1, 1))
        == get_verdict(driver.run_command(cmd.EndRound(), 1, 2))
        == "minor"
    )
    assert driver.lost == (WEST_NEAR,)
    assert driver.worn == (3, 4)
    assert get_verdict(driver.run_command(CHECK, 1, 2)) == "snap"


def test_c7_round_end_snap_does_not_limit_next_round():
    driver = RulesDriver(one_per_round=True, momentum=6).run_command(cmd.EndRound(), 1, 1)
    assert driver.run_command(CHECK, 1, 2).lost == (WEST_NEAR, EAST_NEAR)


def test_c7_cut_and_fray_do_not_count_as_snap():
    driver = (
        RulesDriver(one_per_round=True, stout=True, momentum=6)
        .cut_supports(WEST_NEAR)
        .run_command(CHECK, 1, 2)
    )
    assert driver.run_command(CHECK, 1).lost == (WEST_NEAR, EAST_NEAR)
    assert get_verdict(driver.run_command(CHECK, 1, 1)) == "minor"
    assert driver.frayed == ()
