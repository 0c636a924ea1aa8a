from dataclasses import replace

import pytest
from hypothesis import given

from snapcheck.rules import commands as cmd
from snapcheck.rules.builtin_scenes import LABORATORY
from snapcheck.rules.creature import Creature
from snapcheck.rules.engine import apply_command
from snapcheck.rules.fight import InitialState, create_default_fight
from tests import strategies
from tests.rules.rules_driver import (
    AXE,
    FIGHTER,
    GNOLL_1,
    GNOLL_3,
    ROGUE,
    SWORD,
    A,
    RulesDriver,
    place_creatures,
)


def resize_scene(driver, spaces):
    return driver.run_command(cmd.Prepare.from_fight(driver.fight)._replace(spaces=spaces))


def get_roster_names(driver):
    return [c.name for c in driver.creatures]


def test_resize_keeps_creatures_and_damage_on_own_half():
    driver = resize_scene(
        RulesDriver(creatures=place_creatures(2, 9, 13), worn=(1, 8)).run_command(SWORD), 4
    )
    assert [c.position for c in driver.creatures] == [1, 3, 5]
    assert driver.worn == (1, 3)


@strategies.SEEDED
@given(strategies.generate_fights(), strategies.lengths)
def test_resize_never_moves_creature_to_hanging_part(fight, spaces):
    if fight.initial_state and fight.has_ground:
        after, _ = apply_command(fight, cmd.Prepare.from_fight(fight)._replace(spaces=spaces), None)
        level_ids = [c.id for c in fight.creatures if not strategies.is_hanging(fight, c.position)]
        assert [
            creature_id
            for creature_id in level_ids
            if strategies.is_hanging(after, after.get_creature(creature_id).position)
        ] == []


def test_resize_before_start_redistributes_creatures():
    assert [c.position for c in resize_scene(RulesDriver(), 30).creatures] == [1, 2, 3, 30, 29, 28]


def test_scene_change_drops_unsupported_state():
    driver = RulesDriver(creatures=place_creatures(2, holding=True), gaps=(5,))
    driver.run_command(cmd.Prepare.from_fight(driver.fight)._replace(scene=LABORATORY))
    assert not driver[A].holding
    assert driver.worn == (5,)
    assert driver.gaps == ()


def test_start_over_restores_initial_fight():
    driver = RulesDriver().run_command(AXE, 3, 1).run_command(cmd.Move(FIGHTER, 1)).cut_supports(0)
    driver.run_command(cmd.Cut(1), Damage=[(6,) * 6]).cut_supports(2, 3).run_command(cmd.EndRound())
    assert driver.run_command(cmd.StartOver()).fight == create_default_fight()


def test_start_over_keeps_only_preparation():
    driver = RulesDriver().run_command(cmd.Fray(2)).run_command(cmd.SetFooting(6, "gap"))
    driver.run_command(cmd.Edit(replace(driver[ROGUE], hp=20, damage_taken=5, position=1)))
    prepared = driver.fight
    driver.run_command(SWORD).run_command(cmd.Remove((GNOLL_1, GNOLL_3))).run_command(
        cmd.Add((Creature(0, "Ogre"),))
    )
    driver.run_command(cmd.Edit(replace(driver[ROGUE], damage_taken=19))).run_command(cmd.Mend(2))
    assert driver.run_command(cmd.StartOver()).fight == prepared


def test_start_over_keeps_preparation_made_after_start():
    driver = (
        RulesDriver()
        .run_command(SWORD)
        .run_command(cmd.Add((Creature(0, "Ogre", position=7),), is_prepared=True))
    )
    driver.run_command(cmd.Edit(replace(driver[ROGUE], name="Thief", hp=20)))
    driver.run_command(cmd.Prepare.from_fight(driver.fight)._replace(depth=900)).run_command(
        cmd.Move(7, 1)
    ).run_command(cmd.StartOver())
    assert driver[7].position == 7
    assert driver[ROGUE].name == "Thief"
    assert driver[ROGUE].hp == 20
    assert driver.depth == 900


def test_prepared_creatures_replace_emptied_initial_roster():
    driver = RulesDriver().run_command(SWORD).run_command(cmd.Remove(tuple(range(1, 7))))
    assert get_roster_names(
        driver.run_command(cmd.Add(place_creatures(2), is_prepared=True)).run_command(
            cmd.StartOver()
        )
    ) == ["A"]


def test_start_over_renumbers_duplicate_names():
    driver = (
        RulesDriver(creatures=place_creatures(1, 2))
        .run_command(SWORD)
        .run_command(cmd.Remove((2,)))
    )
    assert get_roster_names(
        driver.run_command(cmd.Edit(replace(driver[A], name="B"))).run_command(cmd.StartOver())
    ) == [
        "B 1",
        "B 2",
    ]


def test_start_over_without_initial_roster_resets_in_position():
    driver = RulesDriver(
        creatures=place_creatures(4, damage_taken=9),
        lost=(0,),
        round=3,
        initial_state=InitialState(),
    )
    assert (
        driver.run_command(cmd.StartOver()).fight == RulesDriver(creatures=place_creatures(4)).fight
    )


@pytest.mark.parametrize("status", ["landed", "out"])
def test_m7_landed_or_out_creature_cannot_act(status):
    driver = RulesDriver(creatures=place_creatures(3, status=status))
    for command in (replace(AXE, creature_id=A), cmd.Cut(0, A), cmd.Fray(0, A)):
        driver.assert_rejected(command, "cannot act until rescued")
