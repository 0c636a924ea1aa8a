"""Flying, carrying and shoving (A1 to A3), and resolving every fall at once (F9)."""

from dataclasses import replace

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules import events as ev
from snapcheck.rules.builtin_scenes import MINE
from snapcheck.rules.creature import Creature
from snapcheck.rules.falling import Fall
from snapcheck.rules.questions import FAILED, SAVED, SavingThrows
from tests.rules.rules_driver import EAST_FAR, EAST_NEAR, WEST_FAR, WEST_NEAR, RulesDriver

HERO, GUARD, DRAGON = 1, 2, 3
CREATURES = (
    Creature(HERO, "Hero", "party", 3, hp=20),
    Creature(GUARD, "Guard", "party", 4),
    Creature(DRAGON, "Dragon", "foes", 5, flies=True, hp=50),
)


def take_off(**fields):
    return RulesDriver(creatures=CREATURES, **fields).run_command(cmd.TakeOff(DRAGON))


def carry_hero():
    return take_off().run_command(cmd.Carry(DRAGON, HERO))


def test_those_in_the_air_are_in_no_save_slam_or_headcount():
    driver = carry_hero().cut_supports(WEST_NEAR)
    assert driver.thrower_names == ["Guard"]
    assert driver.cut_supports(WEST_FAR).momentum == 1
    assert driver.cut_supports(EAST_NEAR, EAST_FAR).get_names("falling") == ["Guard"]


def test_passenger_moves_with_its_carrier_and_is_aboard_when_set_down():
    driver = carry_hero().run_command(cmd.Move(DRAGON, 9))
    driver.assert_rejected(cmd.Move(HERO, 2), "Hero is being carried")
    driver.run_command(cmd.TouchDown(HERO))
    assert {c.name: c.position for c in driver.aboard} == {"Hero": 9, "Guard": 4}


@pytest.mark.parametrize(
    "command",
    [cmd.Drop(HERO), cmd.Drop(DRAGON), cmd.DealDamage((DRAGON,), (50,)), cmd.Remove((DRAGON,))],
)
def test_passenger_falls_from_the_full_depth(command):
    driver = carry_hero().cut_supports(WEST_NEAR, WEST_FAR).run_command(command)
    assert driver[HERO].status == "falling"
    assert driver[HERO].fall == Fall(300)


def test_flier_crosses_a_gap_but_cannot_touch_down_on_it():
    driver = take_off(gaps=(6,)).run_command(cmd.Move(DRAGON, 6))
    driver.assert_rejected(cmd.TouchDown(DRAGON), "Space 6 is an open gap")


def test_passenger_dropped_above_a_bank_stands_on_it():
    driver = carry_hero().run_command(cmd.Move(DRAGON, 0)).run_command(cmd.Drop(HERO))
    assert driver[HERO] == replace(CREATURES[0], position=0)


def test_passenger_dropped_indoors_ends_up_on_the_floor():
    driver = take_off(scene=MINE).run_command(cmd.Carry(DRAGON, HERO)).run_command(cmd.Drop(HERO))
    assert driver[HERO] == replace(CREATURES[0], position=5)


def test_carrier_catches_a_faller():
    driver = take_off().run_command(cmd.Drop(HERO)).run_command(cmd.Carry(DRAGON, HERO))
    assert driver.get_names("carried") == ["Hero"]


def test_only_a_flier_takes_off_and_only_one_in_the_air_carries():
    driver = RulesDriver(creatures=CREATURES)
    driver.assert_rejected(cmd.TakeOff(HERO), "Hero cannot fly")
    driver.assert_rejected(cmd.Carry(DRAGON, HERO), "Dragon has to take off first")


@pytest.mark.parametrize(("outcome", "status"), [(SAVED, "standing"), (FAILED, "falling")])
def test_shove_allows_the_encounters_saving_throw(outcome, status):
    driver = RulesDriver(creatures=CREATURES, difficulty=15)
    driver.run_command(cmd.Shove(HERO), SavingThrows=[(outcome,)])
    assert driver.get_questions(SavingThrows)[0].throws[0].target == 15
    assert driver[HERO].status == status
    assert driver[HERO].holding == (outcome == SAVED)


def test_all_falls_are_rolled_round_by_round():
    driver = take_off().run_command(cmd.Drop(HERO))
    driver.assert_rejected(cmd.ResolveAllFalls(), "Guard is still aboard")
    driver.run_command(cmd.Drop(GUARD))
    driver.run_command(cmd.ResolveAllFalls(), 5, 1, 2, 1, Damage=[(70,), (66,)])
    assert [event.sides for event in driver.get_events(ev.FallRolled)] == [12, 12, 10, 8]
    assert driver.get_events(ev.FallEnded) == [("Guard", 2), ("Hero", 4)]
    assert driver[HERO].fall.impact == 66
