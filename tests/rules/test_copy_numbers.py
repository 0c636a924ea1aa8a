"""H5: visible copies are numbered as if the hidden ones did not exist."""

from dataclasses import replace

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules.creature import Creature
from snapcheck.rules.roster import distribute_creatures
from tests.rules.rules_driver import GNOLL_1, GNOLL_2, GNOLL_3, SWORD, RulesDriver


def create_creatures(*labels):
    """A label is a name, followed by "*" if the creature is hidden."""
    return tuple(
        Creature(n, label.removesuffix("*"), hidden=label.endswith("*"))
        for n, label in enumerate(labels, 1)
    )


def get_labels(driver):
    return [c.name + "*" * c.hidden for c in driver.creatures if c.side == "foes"]


def hide_creature(driver, creature_id):
    return driver.run_command(cmd.Edit(replace(driver[creature_id], hidden=True)))


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Gnoll 1", "Gnoll 2", "Gnoll 3"], ["Gnoll 1", "Gnoll 3*", "Gnoll 2"]),
        (["Gnoll 1", "Gnoll 2"], ["Gnoll", "Gnoll 2*"]),
        (["Gnoll 1", "Gnoll 2", "Gnoll 4"], ["Gnoll 1", "Gnoll 4*", "Gnoll 3"]),
        (["Gnoll 2", "Gnoll", "Ogre 2"], ["Gnoll", "Gnoll 2*", "Ogre 2"]),
        (["Gnoll 3", "Gnoll 2", "Gnoll 03"], ["Gnoll 3", "Gnoll 4*", "Gnoll 03"]),
        (["Ogre", "Agent 47"], ["Ogre", "Agent 47*"]),
    ],
)
def test_hiding_a_copy_leaves_no_gap(labels, expected):
    assert (
        get_labels(hide_creature(RulesDriver(creatures=create_creatures(*labels)), 2)) == expected
    )


@pytest.mark.parametrize(
    ("present", "added", "expected"),
    [
        ([], ["Gnoll", "Gnoll*", "Gnoll"], ["Gnoll 1", "Gnoll 3*", "Gnoll 2"]),
        ([], ["Gnoll*", "Gnoll"], ["Gnoll 2*", "Gnoll"]),
        ([], ["Gnoll 1", "Gnoll 2*", "Gnoll 3"], ["Gnoll 1", "Gnoll 3*", "Gnoll 2"]),
        (["Gnoll", "Gnoll 2*"], ["Gnoll"], ["Gnoll", "Gnoll 3*", "Gnoll 2"]),
        (["Gnoll 1", "Gnoll 3"], ["Gnoll 2*"], ["Gnoll 1", "Gnoll 3", "Gnoll 4*"]),
        (["x" * 80 + "*"], ["x" * 80], ["x" * 78 + " 2*", "x" * 80]),
        (["Gnoll 1"], ["Gnoll*"], ["Gnoll 1", "Gnoll 3*"]),
    ],
)
def test_newcomers_are_numbered_visible_first(present, added, expected):
    driver = RulesDriver(creatures=create_creatures(*present)).run_command(
        cmd.Add(create_creatures(*added))
    )
    assert get_labels(driver) == expected


@pytest.mark.parametrize("uses_form", [False, True])
@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Gnoll", "Gnoll 3*", "Gnoll 2*"], ["Gnoll", "Gnoll 2", "Gnoll 3*"]),
        (["Gnoll 1*", "Gnoll 2*"], ["Gnoll 2*", "Gnoll"]),
        (["Ogre", "Agent 47*"], ["Ogre", "Agent 47"]),
    ],
)
def test_revealed_copy_takes_next_visible_number(labels, expected, uses_form):
    driver = RulesDriver(creatures=create_creatures(*labels))
    driver.run_command(cmd.Edit(replace(driver[2], hidden=False)) if uses_form else cmd.Reveal(2))
    assert get_labels(driver) == expected


def test_removing_a_visible_copy_renames_nobody():
    driver = hide_creature(RulesDriver(), GNOLL_3).run_command(cmd.Remove((GNOLL_2,)))
    assert get_labels(driver) == ["Gnoll 1", "Gnoll 3*"]


def test_start_over_returns_a_removed_copy_with_no_gap():
    driver = (
        hide_creature(RulesDriver().run_command(SWORD), GNOLL_2)
        .run_command(cmd.Remove((GNOLL_3,)))
        .run_command(cmd.StartOver())
    )
    assert get_labels(driver) == ["Gnoll 1", "Gnoll 3*", "Gnoll 2"]


def test_start_over_hides_a_revealed_copy_with_no_gap():
    driver = (
        hide_creature(RulesDriver(), GNOLL_3).run_command(SWORD).run_command(cmd.Reveal(GNOLL_3))
    )
    driver.run_command(cmd.Add(create_creatures("Gnoll"), is_prepared=True)).run_command(
        cmd.StartOver()
    )
    assert get_labels(driver) == ["Gnoll 1", "Gnoll 2", "Gnoll 4*", "Gnoll 3"]


def test_first_edit_of_a_format_2_fight_closes_its_gap():
    driver = RulesDriver()
    driver.fight = driver.with_creatures(replace(driver[GNOLL_1], hidden=True))
    driver.run_command(cmd.Edit(replace(driver[GNOLL_3], hp=9)))
    assert get_labels(driver) == ["Gnoll 3*", "Gnoll 1", "Gnoll 2"]


def test_spread_leaves_no_empty_space_for_a_hidden_creature():
    placed = distribute_creatures(RulesDriver(creatures=()).fight, create_creatures("A", "B*", "C"))
    assert [creature.position for creature in placed] == [12, 10, 11]
