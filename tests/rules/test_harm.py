from dataclasses import replace

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules import limits
from snapcheck.rules.builtin_scenes import LABORATORY
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.errors import OutOfRangeError, ValidationError
from snapcheck.rules.events import DownChanged
from snapcheck.rules.falling import Fall
from snapcheck.rules.questions import (
    FAILED,
    ROLL_ALL,
    SAVED,
    TRIPPED,
    LetGo,
    SavingThrowDice,
    SavingThrows,
)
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

END_ROUND = cmd.EndRound(has_check=False)


def create_damage(amount, creature_id=A):
    return cmd.DealDamage((creature_id,), (amount,))


def create_heal(amount, creature_id=A):
    return cmd.Heal((creature_id,), (amount,))


def test_h1_hit_points_are_clamped():
    driver = RulesDriver(creatures=place_creatures(3, hp=20))
    commands = [
        create_damage(7),
        create_heal(3),
        create_heal(99),
        create_damage(50),
        create_heal(4),
    ]
    assert [driver.run_command(command)[A].hp_left for command in commands] == [13, 16, 20, 0, 4]


def test_h1_each_target_takes_own_amount():
    driver = RulesDriver(creatures=place_creatures(1, 2, 3, hp=20)).run_command(
        cmd.DealDamage((C, A), (17, 8))
    )
    assert [c.hp_left for c in driver.creatures] == [12, 20, 3]
    assert driver.momentum == 1


def test_h1_temp_hp_absorbs_damage_and_does_not_stack():
    driver = RulesDriver(creatures=place_creatures(3, hp=20))
    commands = [
        *(cmd.GrantTempHp((A,), (n,)) for n in (5, 3, 8)),
        create_damage(6),
        create_damage(6),
        create_heal(9),
    ]
    after = [driver.run_command(command)[A] for command in commands]
    assert [(c.temp_hp, c.hp_left) for c in after] == [
        (5, 20), (5, 20), (8, 20), (2, 20), (0, 16), (0, 20),
    ]  # fmt: skip


def test_h1_damage_accumulates_without_hit_points():
    driver = (
        RulesDriver(creatures=place_creatures(3))
        .run_command(create_damage(500))
        .run_command(create_damage(12))
        .run_command(create_heal(2))
    )
    assert driver[A].damage_taken == 510
    assert not driver[A].is_down


@pytest.mark.parametrize("kind", [cmd.DealDamage, cmd.Heal, cmd.GrantTempHp])
def test_h1_invalid_amounts_and_targets_are_rejected(kind):
    for amount in (-1, 10_000):
        RulesDriver().assert_rejected(
            kind((A,), (amount,)), f"9,999, not {amount:,}", error=OutOfRangeError
        )
    for creature_ids in ((), (A, A)):
        RulesDriver().assert_rejected(
            kind(creature_ids, (1,) * len(creature_ids)), "whoever it is for"
        )


@pytest.mark.parametrize("cause", ["attack", "fall", "slam", "scene"])
def test_h1_damage_applies_equally_for_every_cause(cause):
    driver = RulesDriver(creatures=place_creatures(3, hp=6, temp_hp=4, side="party"), depth=70)
    if cause == "attack":
        driver.run_command(create_damage(12))
    elif cause == "fall":
        driver.run_command(cmd.Drop(A)).run_command(cmd.ResolveFall(A), Damage=[(12,)])
    elif cause == "slam":
        driver.cut_supports(WEST_NEAR).run_command(cmd.Cut(WEST_FAR), Damage=[(12,)])
    else:
        driver.fight = replace(driver.fight, scene=LABORATORY)
        driver.cut_supports(WEST_NEAR).run_command(
            cmd.Cut(EAST_NEAR), SavingThrows=[(FAILED,)], Damage=[(12,)]
        )
    assert driver[A].temp_hp == 0
    assert driver[A].damage_taken == 6
    assert driver[A].is_down
    assert driver.get_events(DownChanged) == [DownChanged("A", is_down=True)]


def test_h2_down_creature_cannot_act_or_hold():
    driver = RulesDriver(creatures=place_creatures(3, hp=5, holding=True)).run_command(
        create_damage(5)
    )
    assert driver.aboard == (driver[A],)
    assert driver[A].position == 3
    assert not driver.is_holding(driver[A])
    for command in (cmd.Act("Swing", 1, A), cmd.Jump(A), cmd.Cut(0, A), cmd.Hold(A, True)):
        driver.assert_rejected(command, "is down")
    assert not driver.run_command(create_heal(1)).is_holding(driver[A])
    assert driver.run_command(cmd.Act("Swing", 1, A)).momentum == 2


def test_h2_set_down_lasts_until_healed():
    driver = (
        RulesDriver(creatures=place_creatures(3, 4, hp=5))
        .run_command(cmd.SetDown(A, True))
        .run_command(END_ROUND)
    )
    assert driver[A].is_down
    assert driver[A].hp_left == 5
    assert not driver.run_command(create_heal(1))[A].is_down
    driver.run_command(create_damage(5, B)).assert_rejected(cmd.SetDown(B, False), "heal them")


def test_h2_all_have_acted_ignores_down_creatures():
    driver = RulesDriver(creatures=place_creatures(3, 4, hp=5)).run_command(cmd.Act("Swing", 1, A))
    assert not driver.all_have_acted
    assert driver.run_command(create_damage(5, B)).all_have_acted


def test_h2_down_creature_fails_saving_throw_without_roll():
    driver = RulesDriver(creatures=place_creatures(3, 4)).run_command(cmd.SetDown(A, True))
    driver.run_command(
        cmd.Cut(WEST_NEAR), SavingThrows=[ROLL_ALL, (SAVED, SAVED)], SavingThrowDice=[(20,)]
    )
    assert [question.proposal for question in driver.get_questions(SavingThrows)] == [
        (FAILED, SAVED)
    ] * 2
    assert driver.get_questions(SavingThrowDice)[0].creature_ids == (B,)
    assert driver.get_names("standing") == ["A", "B"]


@pytest.mark.parametrize(
    "command",
    [
        create_damage(5),
        cmd.SetDown(A, True),
        cmd.Edit(*place_creatures(3, hp=5, damage_taken=5, side="party")),
    ],
    ids=["damage", "set_down", "edit"],
)
@pytest.mark.parametrize("lost", [(0,), (0, 1)], ids=["hanging", "ladder"])
@pytest.mark.parametrize(("lets_go", "status"), [(1, "falling"), (0, "standing")])
def test_h2_knockout_while_hanging_proposes_let_go(command, lost, lets_go, status):
    driver = RulesDriver(creatures=place_creatures(3, 4, hp=5, side="party"), lost=lost, momentum=2)
    driver.run_command(command, LetGo=[(lets_go,)])
    assert driver.get_questions(LetGo)[0].proposal == (1,)
    assert driver[A].status == status
    assert driver.momentum == (2 - lets_go if len(lost) == 2 else 2)


def test_h2_knockout_on_level_space_asks_nothing():
    assert (
        RulesDriver(creatures=place_creatures(9, hp=5), lost=(WEST_NEAR,))
        .run_command(create_damage(5))
        .questions
        == []
    )


def test_h2_down_hanging_creature_is_not_holding():
    driver = RulesDriver(creatures=place_creatures(3, 4, hp=5), lost=(WEST_NEAR,)).run_command(
        create_damage(5)
    )
    assert driver.cut_supports(WEST_FAR).thrower_names == ["A"]


def test_h3_down_foe_lands_without_dice():
    foe, ally = place_creatures(3, 4, down=True)
    driver = RulesDriver(creatures=(foe, replace(ally, side="party"))).cut_supports(WEST_NEAR)
    assert driver[A].status == "landed"
    assert driver[B].status == "falling"
    assert [
        roll.subjects for roll in driver.run_command(END_ROUND).run_command(END_ROUND, 5).questions
    ] == [(B,)]
    assert driver[A].damage_taken == 0


def test_h4_tag_expires_and_has_no_effect():
    driver = RulesDriver(creatures=place_creatures(3))
    driver.run_command(cmd.SetTag(A, Tag("stunned", 2), True)).run_command(
        cmd.SetTag(A, Tag("prone"), True)
    )
    assert driver.run_command(cmd.Act("Swing", 1, A)).momentum == 2
    assert driver.run_command(END_ROUND)[A].tags == (Tag("stunned", 1), Tag("prone"))
    assert driver.run_command(END_ROUND)[A].tags == (Tag("prone"),)
    assert driver.run_command(cmd.SetTag(A, Tag("Prone"), False))[A].tags == ()


def test_h4_trip_adds_prone_once():
    driver = RulesDriver(creatures=place_creatures(3))
    for _ in range(2):
        assert driver.run_command(cmd.ForceCheck(), 1, SavingThrows=[(TRIPPED,)])[A].tags == (
            Tag("prone"),
        )


def test_h4_tag_limits_are_enforced():
    driver = RulesDriver(creatures=place_creatures(3)).run_command(
        cmd.SetTag(A, Tag("x" * 24, 99), True)
    )
    for tag, error, pattern in [
        (Tag("x" * 25), OutOfRangeError, "24 characters, not 25"),
        (Tag(" "), ValidationError, "empty"),
        (Tag("hexed", 0), OutOfRangeError, "1 to 99, not 0"),
        (Tag("hexed", 100), OutOfRangeError, "1 to 99, not 100"),
    ]:
        driver.assert_rejected(cmd.SetTag(A, tag, True), pattern, error=error)
    for name in "abcde":
        driver.run_command(cmd.SetTag(A, Tag(name), True))
    driver.assert_rejected(cmd.SetTag(A, Tag("f"), True), "6 tags, not 7", error=OutOfRangeError)
    assert len(driver.run_command(cmd.ForceCheck(), 1, SavingThrows=[(TRIPPED,)])[A].tags) == 6


def test_note_limit_counts_identical_notes_once():
    driver = RulesDriver(creatures=()).run_command(
        cmd.Add((Creature(0, "Gnoll", note="x\n" * 1000),) * 40)
    )
    driver.assert_rejected(
        cmd.Edit(replace(driver[A], note="x" * 2001)),
        "2,000 characters, not 2,001",
        error=OutOfRangeError,
    )
    driver.run_command(cmd.Add(tuple(Creature(0, "Orc", note=f"{n:02}" * 1000) for n in range(24))))
    assert sum(map(len, {c.note for c in driver.creatures})) == limits.MAX_TOTAL_NOTE_LENGTH
    driver.assert_rejected(
        cmd.Add((Creature(0, "Imp", note="x"),)),
        "50,000 characters, not 50,001",
        error=OutOfRangeError,
    )


def test_f8_soft_landing_deals_no_damage():
    driver = RulesDriver(creatures=place_creatures(3, hp=9, status="falling", fall=Fall(300, 4)))
    assert driver.run_command(cmd.LandSoftly(A)).run_command(END_ROUND).questions == []
    assert driver[A].status == "landed"
    assert driver[A].hp_left == 9
    driver.assert_rejected(cmd.LandSoftly(A), "not falling")


def test_start_over_resets_damage_tags_turns_and_visibility():
    driver = RulesDriver(creatures=place_creatures(3, hp=9, hidden=True)).run_command(
        create_damage(2)
    )
    prepared = driver.fight
    driver.run_command(cmd.SetOrder((), ())).run_command(cmd.Reveal(A)).run_command(
        cmd.SetTag(A, Tag("prone"), True)
    ).run_command(create_damage(9))
    assert driver.run_command(cmd.StartOver()).fight == prepared
