from dataclasses import replace
from itertools import permutations

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules.builtin_scenes import BLANK, BRIDGE, ICE, LABORATORY
from snapcheck.rules.events import DamageTaken, StageUnchanged, Suffered
from snapcheck.rules.free_fall import FREE_FALL
from snapcheck.rules.questions import FAILED, LetGo
from snapcheck.rules.scene import Consequence
from tests.rules.rules_driver import (
    AXE,
    GNOLLS,
    PARTY,
    ROGUE,
    SWORD,
    A,
    B,
    RulesDriver,
    place_creatures,
)

CHECK = cmd.ForceCheck()


def create_driver(**fields):
    return RulesDriver(scene=replace(BLANK, initial=Consequence("ablaze", "It burns.", **fields)))


def get_victim_names(driver):
    return [event.name for event in driver.get_events(Suffered)]


@pytest.mark.parametrize("scene", [LABORATORY, ICE, BLANK], ids=lambda scene: scene.name)
def test_g1_stages_match_bridge_in_every_scene(scene):
    for order in permutations(range(4)):
        driver, bridge = RulesDriver(scene=scene), RulesDriver()
        assert [driver.cut_supports(s).stage for s in order] == [
            bridge.cut_supports(s).stage for s in order
        ]


def test_g1_second_loss_is_disastrous_one_in_three_and_third_keeps_stage():
    stages = [
        RulesDriver(scene=ICE, momentum=2).cut_supports(0).run_command(CHECK, 1, face).stage
        for face in (1, 2, 3)
    ]
    assert stages == ["disastrous", "worse", "worse"]
    driver = RulesDriver(scene=ICE).cut_supports(0, 1, 2)
    assert driver.questions == []
    assert type(driver.events[-1]) is StageUnchanged


@pytest.mark.parametrize(
    ("targets", "faces", "expected"),
    [
        ("nobody", (), []),
        ("victim", (2,), ["Rogue"]),
        ("half", (), GNOLLS),
        ("everyone", (), PARTY + GNOLLS),
    ],
)
def test_g2_targets_select_creatures(targets, faces, expected):
    assert (
        get_victim_names(create_driver(targets=targets).run_command(cmd.Cut(3), *faces)) == expected
    )


def test_g2_success_and_holding_avoid_harm():
    driver = create_driver(targets="half", has_saving_throw=True, holding_exempts=True).run_command(
        cmd.Hold(ROGUE, True)
    )
    driver.run_command(cmd.Cut(0), SavingThrows=[(0, FAILED)])
    assert driver.thrower_names == ["Fighter", "Wizard"]
    assert get_victim_names(driver) == ["Wizard"]


@pytest.mark.parametrize(
    ("harm", "status", "damage"),
    [("fall", "falling", 0), ("damage", "standing", 7), ("out", "out", 0), ("text", "standing", 0)],
)
def test_g2_harm_sets_status_and_damage(harm, status, damage):
    rogue = create_driver(targets="half", harm=harm, damage="7").cut_supports(0)[ROGUE]
    assert rogue.status == status
    assert rogue.damage_taken == damage


@pytest.mark.parametrize(("swings", "slam_count", "momentum"), [(False, 0, 2), (True, 1, 6)])
def test_g2_swings_enables_slam_and_headcount(swings, slam_count, momentum):
    driver = RulesDriver(scene=replace(BLANK, swings=swings)).cut_supports(0, 1)
    assert len(driver.get_questions(LetGo)) == slam_count
    assert driver.run_command(SWORD).momentum == momentum


def test_g2_scene_name_has_no_effect():
    renamed = RulesDriver(scene=replace(BRIDGE, name="Laboratory")).cut_supports(0, 1)
    assert replace(renamed.fight, scene=BRIDGE) == RulesDriver().cut_supports(0, 1).fight


def test_g3_laboratory_applies_its_consequences():
    driver = (
        RulesDriver(scene=LABORATORY, creatures=place_creatures(3, 9))
        .run_command(CHECK, 1, 1)
        .run_command(CHECK, 1, 1)
    )
    assert driver.thrower_names == []
    assert driver.worn == (3,)
    assert driver.gaps == ()
    assert get_victim_names(driver.run_command(cmd.Cut(0), SavingThrows=[(FAILED,)])) == ["A"]
    for bench, dice in ((2, "2d6"), (1, "6d6")):
        driver.run_command(cmd.Cut(bench), SavingThrows=[(0, FAILED)])
        assert [(h.hit.creature.id, str(h.hit.dice)) for h in driver.get_events(DamageTaken)] == [
            (B, dice)
        ]
    assert driver.cut_supports(3).questions == []
    assert driver.get_names("out") == ["A", "B"]


def test_g3_thin_ice_applies_its_consequences():
    driver = RulesDriver(scene=ICE, creatures=place_creatures(3, 9)).run_command(
        CHECK, 1, 1, SavingThrows=[(FAILED,)]
    )
    assert driver.get_names("out") == ["A"]
    assert driver.run_command(cmd.Rescue(A, 3)).run_command(CHECK, 1, 1).gaps == (3,)
    assert driver.run_command(cmd.Cut(0), SavingThrows=[(FAILED,)]).get_names("standing") == [
        "A",
        "B",
    ]
    for quarter in (2, 1):
        assert driver.run_command(cmd.Cut(quarter), SavingThrows=[(FAILED, 0)]).get_names(
            "out"
        ) == ["A"]
        driver.run_command(cmd.Rescue(A, 2))
    assert driver.cut_supports(3).questions == []
    assert driver.get_names("out") == ["A", "B"]


@pytest.mark.parametrize("scene", [LABORATORY, ICE], ids=lambda scene: scene.name)
def test_g3_laboratory_and_ice_reject_holding(scene):
    RulesDriver(scene=scene).assert_rejected(cmd.Hold(ROGUE, True), "does not help")


def test_free_fall_has_no_actions_or_checks():
    driver = RulesDriver(scene=FREE_FALL, creatures=())
    driver.assert_rejected(AXE, "nothing here but the fall")
    assert driver.run_command(cmd.EndRound()).questions == []
