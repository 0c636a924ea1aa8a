"""Four heroes against six foes, in turn order, for tests of the play screen."""

from dataclasses import replace

from snapcheck.history.play_state import PlayState
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight
from snapcheck.serialization.links import encode_link
from snapcheck.serialization.snapshot import Snapshot
from tests.app.driver import AppDriver

CREATURES = (
    Creature(1, "Brakka", "party", 4, hp=31, armour=16, initiative=18),
    Creature(2, "Ilse", "party", 3, hp=22, armour=14, initiative=15),
    Creature(3, "Goblin archer 1", "foes", 10, hp=7, armour=15, initiative=14),
    Creature(4, "Goblin archer 2", "foes", 11, hp=7, armour=15, initiative=14),
    Creature(5, "Ogre", "foes", 7, hp=59, armour=11, initiative=12, size="large"),
    Creature(6, "Goblin warrior 1", "foes", 8, hp=10, armour=15, initiative=11),
    Creature(7, "Goblin warrior 2", "foes", 9, hp=10, armour=15, initiative=11),
    Creature(8, "Goblin warrior 3", "foes", 8, hp=10, armour=15, initiative=11),
    Creature(9, "Thorin", "party", 5, hp=40, armour=18, initiative=9),
    Creature(10, "Wren", "party", 3, hp=18, armour=12, initiative=7),
)
FIGHT = Fight(creatures=CREATURES, turn=(1,))


def update_creature(fight, name, **changes):
    (creature,) = [c for c in fight.creatures if c.name == name]
    return fight.with_creatures(replace(creature, **changes))


def open_fight(fight=FIGHT):
    return AppDriver(fragment=encode_link(Snapshot(PlayState.from_fight(fight))))


def get_damage(driver):
    return {c.name: c.damage_taken for c in driver.fight.creatures if c.damage_taken}
