from dataclasses import replace
from itertools import permutations

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules.falling import Fall
from snapcheck.rules.questions import (  # fmt: skip
    FAILED,
    ROLL_ALL,
    SAVED,
    TRIPPED,
    Damage,
    LetGo,
    Roll,
    SavingThrows,
)
from tests.rules.rules_driver import (  # fmt: skip
    AXE,
    EAST_FAR,
    EAST_NEAR,
    FIGHTER,
    GNOLL_1,
    GNOLLS,
    PARTY,
    ROGUE,
    STILL,
    SWORD,
    WEST_FAR,
    WEST_NEAR,
    A,
    B,
    C,
    RulesDriver,
    place_creatures,
)

CHECK = cmd.ForceCheck()


def get_slams(driver):
    hits = (hit for question in driver.get_questions(LetGo) for hit in question.hits)
    return {hit.creature.name: (hit.feet, str(hit.dice)) for hit in hits}


def test_fight_progresses_through_collapse():
    driver = RulesDriver().run_command(AXE, 2, 1)
    assert driver.momentum == 3
    assert driver.stage == "initial"
    assert driver.thrower_names == PARTY
    driver.run_command(AXE, 1, 1)
    assert driver.ladder_wall == "east"
    assert driver.thrower_names == GNOLLS
    assert driver.momentum == 6
    assert get_slams(driver)["Fighter"] == (50, "5d6")
    assert get_slams(driver)["Gnoll 3"] == (15, "1d6")
    assert driver.cut_supports(EAST_NEAR, EAST_FAR).get_names("falling") == PARTY + GNOLLS


@pytest.mark.parametrize("order", list(permutations(range(4))), ids=str)
def test_stages_are_correct_for_every_rope_order(order):
    first, second, third, _ = ("west" if rope < 2 else "east" for rope in order)
    near, far = (PARTY, GNOLLS) if first == "west" else (GNOLLS, PARTY)
    driver, actual = RulesDriver(), []
    for rope in order:
        driver.cut_supports(rope)
        actual.append(
            (driver.stage, driver.thrower_names, len(get_slams(driver)), driver.ladder_wall)
        )
    if first == second:
        middle = [("disastrous", far, 6, third), ("disastrous", [], 0, third)]
    else:
        wall = "east" if third == "west" else "west"
        middle = [("worse", far, 0, None), ("disastrous", [], 6, wall)]
    assert actual == [("initial", near, 0, None), *middle, ("final", [], 0, None)]
    assert driver.get_names("falling") == PARTY + GNOLLS


def test_r1_die_size_matches_remaining_ropes():
    driver, rolls = RulesDriver(momentum=6), []
    for faces in ([2], [3], [1], []):
        rolls += driver.run_command(CHECK, 1, *faces).get_questions(Roll)[1:]
    assert rolls == [
        Roll("support", 4, (0, 1, 2, 3)), Roll("support", 3, (0, 2, 3)), Roll("support", 2, (0, 2)),
    ]  # fmt: skip
    assert driver.stage == "final"


def test_r2_cut_equals_snap_without_check():
    cut, snapped = (
        RulesDriver(momentum=2).cut_supports(EAST_FAR),
        RulesDriver(momentum=2).run_command(CHECK, 1, 4),
    )
    assert replace(cut.fight, blows=snapped.blows) == snapped.fight
    assert cut.thrower_names == snapped.thrower_names
    assert cut.get_questions(Roll) == []
    cut.assert_rejected(cmd.Cut(EAST_FAR), "gone already")


def test_r3_frayed_rope_snaps_first():
    driver = RulesDriver(momentum=2).run_command(cmd.Fray(EAST_NEAR)).run_command(CHECK, 1)
    assert driver.lost == (EAST_NEAR,)
    assert driver.frayed == ()


def test_r3_roll_picks_among_frayed_ropes():
    driver = (
        RulesDriver(momentum=2)
        .run_command(cmd.Fray(EAST_FAR))
        .run_command(cmd.Fray(WEST_FAR))
        .run_command(CHECK, 1, 2)
    )
    assert driver.lost == (EAST_FAR,)
    assert driver.frayed == (WEST_FAR,)


def test_r4_initial_stage_targets_hanging_half_except_holders():
    driver = (
        RulesDriver()
        .run_command(cmd.Hold(ROGUE, True))
        .run_command(cmd.Cut(WEST_FAR), SavingThrows=[(FAILED, SAVED)])
    )
    assert driver.thrower_names == ["Fighter", "Wizard"]
    assert driver.get_names("falling") == ["Fighter"]
    assert [c.name for c in driver.get_questions(SavingThrows)[0].exempt] == ["Rogue"]
    assert [position for position in range(14) if driver.is_hanging(position)] == [1, 2, 3, 4, 5, 6]


def test_r5_worse_stage_targets_only_new_half():
    driver = RulesDriver(spaces=5, creatures=place_creatures(2, 3, 4)).cut_supports(
        WEST_NEAR, EAST_FAR
    )
    assert driver.stage == "worse"
    assert driver.thrower_names == ["C"]
    assert [position for position in range(7) if driver.is_hanging(position)] == [1, 2, 3, 4, 5]


def test_r6_ladder_resolves_throws_then_slam_then_let_go():
    driver = RulesDriver(
        creatures=place_creatures(1, 4, 12, 10, 0, hp=8, side="party")
    ).cut_supports(EAST_NEAR)
    driver.run_command(
        cmd.Cut(EAST_FAR), SavingThrows=[(SAVED, FAILED)], Damage=[(8, 7)], LetGo=[(0, 1, 0)]
    )
    assert [type(question) for question in driver.questions] == [SavingThrows, Damage, LetGo]
    assert get_slams(driver) == {"A": (5, "0"), "C": (60, "6d6"), "D": (50, "5d6")}
    assert driver.get_questions(LetGo)[0].proposal == (0, 1, 0)
    assert driver.get_names("falling") == ["B", "C"]
    assert driver.momentum == 2


def test_r6_slam_is_immediate_at_any_distance():
    driver = (
        RulesDriver(spaces=50, creatures=place_creatures(1))
        .cut_supports(WEST_NEAR)
        .run_command(cmd.Cut(WEST_FAR), Damage=[(70,)])
    )
    assert get_slams(driver) == {"A": (250, "20d6")}
    assert driver[A].damage_taken == 70


def test_r6_far_bank_requires_overrule():
    driver = RulesDriver(creatures=place_creatures(1, 0)).cut_supports(WEST_NEAR, WEST_FAR)
    driver.assert_rejected(cmd.Move(A, 0), "out of reach")
    driver.assert_rejected(cmd.Move(B, 1), "out of reach")
    assert driver.run_command(cmd.Move(A, 13)).run_command(
        cmd.Move(B, 1, overrule=True)
    ).aboard == (driver[B],)


def test_r7_ladder_momentum_tracks_headcount():
    driver = RulesDriver().cut_supports(WEST_NEAR, WEST_FAR)
    commands = [
        cmd.Move(GNOLL_1, 13), cmd.Drop(FIGHTER), cmd.Rescue(FIGHTER, 2),
        cmd.Add(place_creatures(5, 5, 5)),
        cmd.Remove((ROGUE,)), SWORD, STILL,
    ]  # fmt: skip
    assert [driver.run_command(command).momentum for command in commands] == [5, 4, 5, 8, 7, 7, 7]


def test_r7_ladder_checks_use_headcount_down_to_zero():
    driver = RulesDriver(creatures=place_creatures(4, 5)).cut_supports(WEST_NEAR, WEST_FAR)
    assert driver.run_command(AXE, 3).run_command(cmd.EndRound(), 3).momentum == 2
    driver.run_command(cmd.Move(A, 13)).run_command(cmd.Move(B, 13)).run_command(
        AXE, 1
    ).run_command(cmd.EndRound())
    assert driver.momentum == 0
    assert len(driver.lost) == 2


def test_r8_third_rope_makes_ladder_without_second_slam():
    assert RulesDriver().cut_supports(WEST_NEAR, EAST_NEAR, EAST_FAR).ladder_wall == "west"
    driver = RulesDriver().cut_supports(WEST_NEAR, WEST_FAR, EAST_FAR)
    assert driver.ladder_wall == "east"
    assert driver.questions == []


def test_r9_final_stage_drops_everyone_aboard():
    driver = (
        RulesDriver(creatures=place_creatures(3, 13))
        .run_command(cmd.Hold(A, True))
        .cut_supports(0, 1, 2, 3)
    )
    assert driver.questions == []
    assert driver.get_names("falling") == ["A"]
    driver.assert_rejected(cmd.Rescue(A, 3), "Nothing is left")


@pytest.mark.parametrize(
    ("command", "faces", "is_holding"),
    [
        (cmd.Hold(A, False), (), False),
        (cmd.Jump(A), (6,), False),
        (cmd.Move(A, 4), (), False),
        (cmd.Act("Swing sword", 1, A), (), True),
        (cmd.EndRound(), (6,), True),
    ],
)
def test_r10_hold_ends_on_release_jump_or_move(command, faces, is_holding):
    driver = (
        RulesDriver(creatures=place_creatures(3))
        .run_command(cmd.Hold(A, True))
        .run_command(command, *faces)
    )
    assert driver.cut_supports(WEST_NEAR).thrower_names == ([] if is_holding else ["A"])


def test_r10_hanging_counts_as_holding_unlike_standing_still():
    driver = (
        RulesDriver(creatures=place_creatures(3, 9, 9))
        .cut_supports(WEST_NEAR)
        .run_command(cmd.Act("Stand still", -1, B))
    )
    assert driver.run_command(cmd.Move(A, 8)).run_command(cmd.Move(C, 2)).cut_supports(
        WEST_FAR
    ).thrower_names == ["A", "B"]


@pytest.mark.parametrize(
    ("spaces", "expected"),
    [(12, [12, 13, 14, 15, 16, 12]), (17, [12, 13, 14, 15, 16, 17, 17, 17, 12])],
)
def test_r11_difficulty_rises_outwards_except_at_wall(spaces, expected):
    def get_difficulties(*ropes, graded=True):
        driver = RulesDriver(
            spaces=spaces, creatures=place_creatures(*range(1, spaces + 1)), graded=graded
        )
        return [
            throw.target
            for throw in driver.cut_supports(*ropes).get_questions(SavingThrows)[0].throws
        ]

    assert get_difficulties(EAST_NEAR) == get_difficulties(WEST_NEAR)[::-1] == expected
    assert get_difficulties(WEST_NEAR, EAST_NEAR) == expected[spaces % 2 :]
    assert {*get_difficulties(WEST_NEAR, WEST_FAR), *get_difficulties(WEST_NEAR, graded=False)} == {
        12
    }


@pytest.mark.parametrize(
    ("face", "options", "outcome"),
    [
        (10, {}, SAVED), (9, {}, TRIPPED), (8, {}, TRIPPED), (7, {}, FAILED),
        (9, {"trip_margin": 0}, FAILED), (7, {"difficulty": 9}, SAVED),
    ],
)  # fmt: skip
def test_r12_plank_outcome_follows_roll(face, options, outcome):
    driver = RulesDriver(creatures=place_creatures(3, bonus=2), **options)
    driver.run_command(CHECK, 1, SavingThrows=[ROLL_ALL], SavingThrowDice=[(face,)])
    assert driver.get_questions(SavingThrows)[1].throws[0].outcome == outcome
    assert (driver[A].status == "falling") == (outcome == FAILED)


def test_r12_stage_throw_cannot_trip_and_can_be_overridden():
    driver = RulesDriver().run_command(
        cmd.Cut(WEST_NEAR),
        SavingThrows=[ROLL_ALL, (SAVED, SAVED, FAILED)],
        SavingThrowDice=[(12, 11, 1)],
    )
    assert [throw.outcome for throw in driver.get_questions(SavingThrows)[1].throws] == [
        SAVED,
        FAILED,
        FAILED,
    ]
    assert driver.get_names("falling") == ["Wizard"]


def test_r13_mend_normalizes_fight_without_questions():
    driver = (
        RulesDriver(creatures=place_creatures(9, *[2] * 8))
        .cut_supports(WEST_NEAR, WEST_FAR)
        .run_command(cmd.SetFooting(9, "gap"))
    )
    driver.run_command(cmd.Drop(B)).assert_rejected(cmd.SetMomentum(3), "headcount")
    driver.run_command(cmd.Mend(WEST_FAR))
    assert driver.questions == []
    assert driver.stage == "initial"
    assert driver.momentum == 6
    assert driver[A].position == 10
    assert driver[B].fall == Fall(245)


def test_r13_mending_empty_ladder_resets_momentum():
    assert (
        RulesDriver(creatures=place_creatures(0))
        .cut_supports(WEST_NEAR, WEST_FAR)
        .run_command(cmd.Mend(WEST_FAR))
        .momentum
        == 1
    )


def test_r13_ladder_without_roster_accepts_manual_headcount():
    driver = RulesDriver(creatures=()).cut_supports(WEST_NEAR, WEST_FAR)
    assert [driver.run_command(cmd.SetMomentum(headcount)).momentum for headcount in (0, 9)] == [
        0,
        9,
    ]
