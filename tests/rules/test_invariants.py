"""Each validation error has the class of its cause, and names the offending value."""

import re
from dataclasses import replace

import pytest

from snapcheck.rules.builtin_scenes import BRIDGE, LABORATORY
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import DuplicateError, OutOfRangeError, ValidationError
from snapcheck.rules.falling import Fall, FallRules
from snapcheck.rules.fight import Fight, Options
from snapcheck.rules.invariants import check_fight


def create_fight(**creature_fields):
    return Fight(creatures=(replace(Creature(1, "Ogre"), **creature_fields),))


@pytest.mark.parametrize(
    ("fight", "error", "value"),
    [
        (Fight(round=0), OutOfRangeError, "not 0."),
        (Fight(momentum=7), OutOfRangeError, "7"),
        (Fight(lost=(1, 0)), ValidationError, "[1, 0] and []"),
        (Fight(lost=(1,), frayed=(1,)), ValidationError, "[1] and [1]"),
        (Fight(worn=(13,)), ValidationError, "[13] and []"),
        (Fight(LABORATORY, gaps=(4,)), ValidationError, "space 4"),
        (Fight(options=Options(falls=FallRules(first_die=7))), ValidationError, "d7"),
        (Fight(replace(BRIDGE, supports=("Rope",))), ValidationError, "not 1."),
        (Fight(replace(LABORATORY, picture="bridge")), ValidationError, "Laboratory"),
        (Fight(replace(LABORATORY, picture="sky")), ValidationError, "Laboratory"),
        (Fight(creatures=(Creature(3, "A"), Creature(3, "B"))), DuplicateError, "3"),
        (Fight(creatures=(Creature(1, "Imp"), Creature(2, "IMP"))), DuplicateError, "IMP"),
        (create_fight(name="Og\ud800re"), ValidationError, "U+D800"),
        (create_fight(position=14), OutOfRangeError, "position 14"),
        (create_fight(status="falling"), ValidationError, "falling without a fall"),
        (create_fight(fall=Fall()), ValidationError, "standing with a fall"),
        (create_fight(holding=True), ValidationError, "position 0"),
        (replace(create_fight(position=4), gaps=(4,)), ValidationError, "space 4"),
        (replace(create_fight(), turn=(2,)), ValidationError, "[2]"),
        (replace(create_fight(), turn=(1, 1)), ValidationError, "[1, 1]"),
        (replace(create_fight(is_turn_over=True), turn=(1,)), ValidationError, "[1]"),
    ],
)
def test_check_fight_names_offending_value(fight, error, value):
    with pytest.raises(error, match=re.escape(value)):
        check_fight(fight)


@pytest.mark.parametrize(
    "fight",
    [Fight(round=10**1000), Fight(turn=tuple(range(1000))), Fight(worn=tuple(range(1000)))],
)
def test_check_fight_truncates_long_value(fight):
    with pytest.raises(ValidationError, match="…") as raised:
        check_fight(fight)
    assert len(str(raised.value)) < 160
