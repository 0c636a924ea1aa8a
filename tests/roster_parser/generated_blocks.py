"""Generates stat blocks in several games' layouts from random values, with the expected entries."""

import textwrap
from typing import NamedTuple

from snapcheck.roster_parser.context import RosterEntry

_ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_NAMES = ("Kiln Wight", "Moth", "Elder Sluice Keeper", "Swarm of Embers", "Tollman, Hybrid Form")
_TYPES = ("undead, lawful evil", "humanoid (any race), any non-lawful alignment", "ooze, unaligned")
# These quote labels and numbers that are not the creature's.
_TRAITS = (
    "Two Fires. It regains 5 hit points at the start of its turn if it has at least 1 hit point.",
    "Clay Cage (Recharge 5–6). The cage can be broken (AC 10; hp 5), and then falls to pieces.",
    "Recast. It turns into a wisp of smoke (speed 10 ft., fly 40 ft.) until its next long rest.",
    "Dirge. Each foe within 30 feet must make a DC 12 Wisdom saving throw, or take 7 damage.",
    "Wail. Whoever hears it from any side loses 2 Dexterity for 1d4 rounds, unless the song ends.",
    "Retinue. A captain always travels with 2 guards wearing mail (3 Armor) and a Large mastiff.",
    "Lair. On initiative count 20 the kiln flares, and a wall with AC 15 and 30 hit points rises.",
    "Spells. It has these prepared:\n1st level (4 slots): ember, soot, fly\n2nd level: glaze",
    "Tongs. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 9 (2d6) damage.",
)


class Stats(NamedTuple):
    entry: RosterEntry
    scores: list[int]
    perception: int
    type_line: str
    traits: str

    @property
    def modifiers(self):
        return [(score - 10) // 2 for score in self.scores]

    @property
    def speeds(self):
        return f"{self.entry.speed} ft., climb 20 ft." + ", fly 60 ft. (hover)" * self.entry.flies


def generate_block(layout, rng):
    """Return the text of a block in `layout`, and its entry for a Dexterity bonus save."""
    size = rng.choice(["tiny", "small", "medium", "large", "huge", "gargantuan"])
    entry = RosterEntry(
        rng.choice(_NAMES), hp=rng.randint(1, 400), armour=rng.randint(5, 25), size=size,
        saving_throw=rng.randint(-3, 14), initiative_bonus=rng.randint(-3, 14),
        speed=5 * rng.randint(1, 12), flies=rng.random() < 0.5,
    )  # fmt: skip
    scores = [rng.randint(1, 30) for _ in _ABILITIES]
    type_line = f"{size.title()} {rng.choice(_TYPES)}"
    traits = "\n".join(rng.sample(_TRAITS, 3))
    return LAYOUTS[layout](Stats(entry, scores, rng.randint(0, 15), type_line, traits))


def wrap_text(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def _format_d20(stats):
    entry, scores = stats.entry, zip(stats.scores, stats.modifiers, strict=True)
    text = f"""{entry.name}
{stats.type_line}
Armor Class {entry.armour} (studded leather, shield)
Hit Points {entry.hp} (16d10 + 48)
Speed {stats.speeds}
STR DEX CON INT WIS CHA
{" ".join(f"{score} ({modifier:+})" for score, modifier in scores)}
Saving Throws Str +4, Dex {entry.saving_throw:+}, Con +7, Wis +3
Skills Athletics +4, Perception {stats.perception:+}, Stealth +3
Damage Resistances bludgeoning, piercing, and slashing from nonmagical attacks
Senses blindsight 30 ft., darkvision 120 ft., passive Perception 13
Languages Common plus any two languages
Challenge 9 (5,000 XP)
{stats.traits}"""
    return text, entry._replace(initiative_bonus=stats.modifiers[1])


def _format_newer_d20(stats):
    entry, saves = stats.entry, stats.modifiers
    saves[1] = entry.saving_throw
    rows = zip(_ABILITIES, stats.scores, stats.modifiers, saves, strict=True)
    cells = ["{} {} {:+} {:+}".format(*row).replace("-", "−") for row in rows]
    text = f"""{entry.name}
{stats.type_line.title()}
AC {entry.armour} Initiative {entry.initiative_bonus:+} ({10 + entry.initiative_bonus})
HP {entry.hp} (16d10 + 48)
Speed {stats.speeds.replace("fly", "Fly").replace("climb", "Climb")}
MOD SAVE MOD SAVE MOD SAVE
{" ".join(cells[:3])}
{" ".join(cells[3:])}
Skills Perception {stats.perception:+}
Gear Greatsword, Half Plate Armor, Longbow
Senses Darkvision 60 ft.; Passive Perception 13
CR 9 (XP 5,000; PB +4)
Traits
{stats.traits}"""
    return text, entry


def _format_ranked(stats):
    entry = stats.entry
    text = f"""{entry.name.partition(",")[0]} Creature 4
Uncommon {entry.size.title()} Undead
Perception {stats.perception:+}; darkvision, smoke vision
{", ".join(map("{} {:+}".format, _ABILITIES, stats.modifiers, strict=True))}
AC {entry.armour}; Fort +13, Ref {entry.saving_throw:+}, Will +9
HP {entry.hp}; Immunities fire, poison; Weaknesses cold 5
Speed {stats.speeds.replace("ft.", "feet")}
{stats.traits}"""
    return text, entry._replace(
        name=entry.name.partition(",")[0], initiative_bonus=stats.perception
    )


def _format_paragraph(stats):
    entry = stats.entry._replace(name="Moth", size=None, flies=False)
    text = (
        f"Moth: Init {entry.initiative_bonus:+}; Atk log +9 melee (2d8+5) or thrown boulder +5"
        f" missile fire (1d8+5, range 100’); AC {entry.armour}; HD 8d10; hp {entry.hp}; MV"
        f" {entry.speed}’; Act 1d20; SP keen nose, rock sense; SV Fort +10, Ref"
        f" {entry.saving_throw:+}, Will +6; AL C."
    )
    return text, entry


def _format_roll_under(stats):
    name, hp, armour = stats.entry.name, stats.entry.hp % 20 + 1, stats.entry.armour % 3 + 1
    scores = ", ".join(map("{} {}".format, stats.scores[:3], ("STR", "DEX", "WIL"), strict=True))
    text = f"{name}\n{hp} HP, {armour} Armor, {scores}, sickle (d6) or sling (d4)\n{stats.traits}"
    return text, RosterEntry(name, hp=hp, armour=armour)


LAYOUTS = {
    "d20": _format_d20,
    "newer d20": _format_newer_d20,
    "ranked": _format_ranked,
    "one paragraph": _format_paragraph,
    "roll under": _format_roll_under,
}
