from dataclasses import replace

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules.events import DamageTaken
from snapcheck.rules.falling import Fall, FallRules
from snapcheck.rules.free_fall import FREE_FALL
from snapcheck.rules.questions import FAILED, Damage, Roll
from tests.rules.rules_driver import AXE, WEST_FAR, WEST_NEAR, A, B, C, RulesDriver, place_creatures

END_ROUND = cmd.EndRound(has_check=False)


def create_faller(depth=None, **rules):
    return RulesDriver(
        scene=FREE_FALL, depth=depth, creatures=(), falls=FallRules(**rules)
    ).run_command(cmd.Add(place_creatures(0)))


def get_damage_dice(driver):
    return [str(hurt.hit.dice) for hurt in driver.get_events(DamageTaken)]


def get_missed_dice(driver, rounds):
    return [driver.run_command(END_ROUND, 2).questions[0].sides for _ in range(rounds)]


@pytest.mark.parametrize(
    ("feet", "dice"), [(9, "0"), (10, "1d6"), (69, "6d6"), (199, "19d6"), (200, "20d6")]
)
def test_f1_short_fall_lands_in_first_round(feet, dice):
    driver = create_faller(feet).run_command(END_ROUND)
    assert driver[A].status == "landed"
    assert get_damage_dice(driver) == [dice]


def test_f2_long_fall_rolls_from_second_round():
    driver = create_faller()
    driver.assert_rejected(cmd.ResolveFall(A), "Nothing is due")
    driver.run_command(END_ROUND).run_command(cmd.ResolveFall(A), 1, Damage=[(70,)])
    assert driver[A].status == "landed"
    assert driver[A].damage_taken == 70
    assert get_damage_dice(driver) == ["20d6"]
    driver.assert_rejected(cmd.ResolveFall(A), "Nothing is due")


@pytest.mark.parametrize(
    "dice", [[12, 10, 8, 6, 4, 3, 3, 3], [10, 8], [8, 6], [6, 4, 3], [4, 3, 3], [3, 3]], ids=str
)
def test_f3_fall_die_shrinks_to_d3(dice):
    assert (
        get_missed_dice(create_faller(first_die=dice[0]).run_command(END_ROUND), len(dice)) == dice
    )


@pytest.mark.parametrize(("rules", "rounds"), [({}, 3), ({"rounds": 1}, 1), ({"rounds": 5}, 5)])
def test_f3_fixed_fall_rolls_no_die(rules, rounds):
    driver = create_faller(method="fixed", **rules)
    statuses = [driver.run_command(END_ROUND)[A].status for _ in range(rounds)]
    assert statuses == ["falling"] * (rounds - 1) + ["landed"]
    assert get_damage_dice(driver) == ["20d6"]


def test_f4_faller_can_act_and_be_rescued():
    driver = (
        RulesDriver(creatures=place_creatures(3), depth=100)
        .run_command(cmd.Drop(A))
        .run_command(cmd.Act("Spell", 1, A))
    )
    driver.run_command(cmd.Rescue(A, 13)).run_command(END_ROUND)
    assert driver.momentum == 2
    assert driver[A].status == "standing"
    assert driver[A].fall is None
    assert get_damage_dice(driver) == []


@pytest.mark.parametrize(("rules", "landing_faces"), [({}, [5, 6]), ({"hits_from": 6}, [6])])
def test_f5_recharge_fall_rolls_d6_each_round(rules, landing_faces):
    def start_second_round():
        return create_faller(method="recharge", **rules).run_command(END_ROUND)

    assert [
        n
        for n in range(1, 7)
        if start_second_round().run_command(END_ROUND, n)[A].status == "landed"
    ] == landing_faces
    assert get_missed_dice(start_second_round(), 3) == [6, 6, 6]


def test_f6_falls_roll_separately_before_check():
    driver = (
        RulesDriver(creatures=place_creatures(1, 2, 3), depth=201)
        .run_command(cmd.Drop(A))
        .run_command(END_ROUND)
        .run_command(cmd.Drop(B))
    )
    driver.run_command(END_ROUND, 2).run_command(cmd.EndRound(), 1, 2, 6)
    assert driver.get_questions(Roll) == [
        Roll("fall", 10, (A,)),
        Roll("fall", 12, (B,)),
        Roll("check", 6),
    ]
    assert [type(question) for question in driver.questions[2:]] == [Damage, Roll]


def test_f6_ladder_distance_reduces_fall_height():
    driver = RulesDriver(creatures=place_creatures(3, 8, 10), depth=240).cut_supports(WEST_NEAR)
    driver.run_command(cmd.Cut(WEST_FAR), SavingThrows=[(FAILED, 0)]).cut_supports(2, 3)
    assert [driver[creature_id].fall.height for creature_id in (A, B, C)] == [190, 240, 225]


def test_f6_fall_from_round_end_check_starts_in_new_round():
    driver = RulesDriver(creatures=place_creatures(3), depth=100).run_command(
        cmd.EndRound(), 1, SavingThrows=[(FAILED,)]
    )
    assert driver.round == 2
    assert driver[A].status == "falling"
    assert driver[A].fall == Fall(100, round=1)
    assert get_damage_dice(driver.run_command(AXE, 6)) == []


def test_f6_fall_rolls_once_per_round_despite_roster_changes():
    driver = (
        create_faller()
        .run_command(cmd.Add(place_creatures(0)))
        .run_command(END_ROUND)
        .run_command(cmd.ResolveFall(A), 2)
    )
    driver.assert_rejected(cmd.ResolveFall(A), "Nothing is due")
    driver.run_command(cmd.Add(place_creatures(0, initiative=20))).run_command(
        cmd.Edit(replace(driver[B], initiative=5))
    )
    assert driver.run_command(END_ROUND, 2).questions == [Roll("fall", 12, (B,))]
    assert [
        roll.subjects
        for roll in driver.run_command(cmd.Remove((B,))).run_command(END_ROUND, 2, 2).questions
    ] == [(C,), (A,)]
