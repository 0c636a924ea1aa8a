"""The saving throw methods (R12), and a consequence's saving throw settings (G2)."""

from dataclasses import replace

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules.builtin_scenes import BLANK
from snapcheck.rules.questions import (
    FAILED,
    ROLL_ALL,
    ROLL_FOES,
    SAVED,
    TRIPPED,
    SavingThrowDice,
    SavingThrows,
)
from snapcheck.rules.scene import Consequence
from tests.rules.rules_driver import EAST_NEAR, WEST_NEAR, A, B, RulesDriver, place_creatures

END_ROUND = cmd.EndRound(has_check=False)


@pytest.mark.parametrize(
    ("method", "score", "face", "outcome"),
    [
        ("under", 8, 14, FAILED), ("under", 8, 8, SAVED), ("under", 8, 9, TRIPPED),
        ("under", 8, 10, TRIPPED), ("under", 8, 11, FAILED),
        ("under", 0, 1, SAVED), ("under", 25, 20, FAILED), ("under", 19, 20, FAILED),
        ("over", 14, 14, SAVED), ("over", 14, 13, TRIPPED), ("over", 14, 11, FAILED),
        ("over", 25, 20, SAVED), ("over", 1, 1, FAILED),
    ],
)  # fmt: skip
def test_r12_score_methods_ignore_bonus(method, score, face, outcome):
    driver = RulesDriver(
        creatures=place_creatures(3, score=score, bonus=5), saving_throw_method=method
    )
    driver.run_command(cmd.ForceCheck(), 1, SavingThrows=[ROLL_ALL], SavingThrowDice=[(face,)])
    assert driver.get_questions(SavingThrows)[1].proposal == (outcome,)
    assert (driver[A].status == "falling") == (outcome == FAILED)


@pytest.mark.parametrize(("bonus", "face", "outcome"), [(11, 1, SAVED), (-9, 20, FAILED)])
def test_r12_bonus_method_has_no_automatic_outcomes(bonus, face, outcome):
    driver = RulesDriver(creatures=place_creatures(3, bonus=bonus))
    driver.run_command(cmd.Cut(WEST_NEAR), SavingThrows=[ROLL_ALL], SavingThrowDice=[(face,)])
    assert driver.get_questions(SavingThrows)[1].proposal == (outcome,)


@pytest.mark.parametrize(
    ("method", "target"), [("under", [10, 6, 9, 10]), ("over", [10, 14, 11, 10])]
)
def test_r12_r11_grading_shifts_target(method, target):
    driver = RulesDriver(
        creatures=place_creatures(1, 2, 5, 6, score=10), saving_throw_method=method, graded=True
    )
    assert [
        throw.target
        for throw in driver.cut_supports(WEST_NEAR).get_questions(SavingThrows)[0].throws
    ] == target


def test_r12_creature_without_score_is_not_rolled():
    a, b = place_creatures(3, 4)
    driver = RulesDriver(creatures=(a, replace(b, score=8)), saving_throw_method="under")
    driver.run_command(cmd.Cut(WEST_NEAR), SavingThrows=[ROLL_ALL], SavingThrowDice=[(14,)])
    assert [(s.target, s.roll) for s in driver.get_questions(SavingThrows)[1].throws] == [
        (None, None),
        (8, 14),
    ]


def test_r12_roll_foes_skips_party():
    a, b = place_creatures(3, 4)
    driver = RulesDriver(creatures=(replace(a, side="party"), b))
    driver.run_command(cmd.Cut(WEST_NEAR), SavingThrows=[ROLL_FOES], SavingThrowDice=[(2,)])
    assert driver.get_questions(SavingThrowDice)[0].creature_ids == (B,)
    assert driver.get_names("falling") == ["B"]


def create_fire_driver(**fields):
    fire = Consequence("ablaze", "It burns.", "half", True, harm="damage", damage="2d6", **fields)
    return RulesDriver(
        scene=replace(BLANK, initial=fire), creatures=place_creatures(2, 3, 11, hp=30, bonus=4)
    )


@pytest.mark.parametrize(
    ("fields", "target", "bonus"),
    [({}, 12, 4), ({"difficulty": 15}, 15, 4), ({"saving_throw_name": "Constitution"}, 12, 0)],
)
def test_g2_consequence_overrides_saving_throw_and_difficulty(fields, target, bonus):
    throw = (
        create_fire_driver(**fields)
        .cut_supports(WEST_NEAR)
        .get_questions(SavingThrows)[0]
        .throws[0]
    )
    assert throw.target == target
    assert throw.bonus == bonus


@pytest.mark.parametrize(
    ("is_halved", "totals", "expected"), [(True, (9, 7), [3, 9, 0]), (False, (9,), [0, 9, 0])]
)
def test_g2_success_halves_damage_rounding_down(is_halved, totals, expected):
    driver = create_fire_driver(half_on_success=is_halved)
    driver.run_command(cmd.Cut(WEST_NEAR), SavingThrows=[(SAVED, FAILED)], Damage=[totals])
    assert [c.damage_taken for c in driver.creatures] == expected


def test_g2_repeating_consequence_applies_each_round_of_its_stage():
    driver = create_fire_driver(repeats=True).cut_supports(WEST_NEAR)
    assert driver.run_command(
        END_ROUND, SavingThrows=[(FAILED, SAVED)], Damage=[(5,)]
    ).thrower_names == [
        "A",
        "B",
    ]
    assert (
        driver.run_command(cmd.Move(B, 10))
        .run_command(END_ROUND, SavingThrows=[(FAILED,)], Damage=[(6,)])[A]
        .damage_taken
        == 11
    )
    assert driver.cut_supports(EAST_NEAR).run_command(END_ROUND).questions == []
    assert create_fire_driver().cut_supports(WEST_NEAR).run_command(END_ROUND).questions == []
