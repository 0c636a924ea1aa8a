from dataclasses import replace

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import DuplicateError, OutOfRangeError, ValidationError
from snapcheck.rules.names import make_unique_names
from snapcheck.rules.roster import get_entry_position
from tests.rules.rules_driver import GNOLL_2, ROGUE, RulesDriver, place_creatures


@pytest.mark.parametrize(
    ("existing", "names", "expected"),
    [
        ([], ["Ogre"], ["Ogre"]),
        ([], ["Orc", "Ogre", "Orc"], ["Orc 1", "Ogre", "Orc 2"]),
        (["Ogre"], ["ogre"], ["ogre 2"]),
        (["Orc 1", "Orc 3"], ["Orc", "Orc"], ["Orc 4", "Orc 5"]),
        (["Orc 1", "Orc 3"], ["Orc 2", "Orc 3"], ["Orc 2", "Orc 4"]),
        ([], ["x" * 80] * 2, ["x" * 78 + " 1", "x" * 78 + " 2"]),
    ],
)
def test_make_unique_names_continues_from_highest_number(existing, names, expected):
    assert make_unique_names(names, existing) == expected


def test_names_stay_unique_after_remove_and_add():
    driver = (
        RulesDriver()
        .run_command(cmd.Remove((GNOLL_2,)))
        .run_command(cmd.Add((Creature(0, "Gnoll"),)))
    )
    assert [c.name for c in driver.creatures[3:]] == ["Gnoll 1", "Gnoll 3", "Gnoll 4"]
    driver.assert_rejected(
        cmd.Edit(replace(driver[ROGUE], name="gnoll 4")), "(?i)gnoll 4", error=DuplicateError
    )


@pytest.mark.parametrize(
    ("name", "error", "pattern"),
    [("", ValidationError, "empty"), ("x" * 81, OutOfRangeError, "80 characters, not 81")],
)
def test_add_rejects_invalid_name_before_numbering(name, error, pattern):
    RulesDriver().assert_rejected(cmd.Add((Creature(0, name),) * 2), pattern, error=error)


def test_add_rejects_creatures_over_limit():
    driver = RulesDriver().run_command(cmd.Add((Creature(0, "Rat"),) * 194))
    driver.assert_rejected(
        cmd.Add(place_creatures(1)), "200 creatures, not 201", error=OutOfRangeError
    )


def test_roster_sorts_by_initiative_with_none_last():
    driver = RulesDriver(creatures=place_creatures(1, 2, 3))
    driver.run_command(cmd.Edit(replace(driver[3], initiative=-1))).run_command(
        cmd.Edit(replace(driver[2], initiative=9))
    )
    assert [c.name for c in driver.creatures] == ["B", "C", "A"]


def test_entry_position_is_at_own_end():
    fight = RulesDriver(gaps=(1,)).fight
    assert get_entry_position(fight, "party") == 2
    assert get_entry_position(fight, "foes") == 12
