"""Invented creatures in the layouts of published games, each with its expected entry."""

from snapcheck.roster_parser.context import RosterEntry

WIGHT = RosterEntry(
    "Kiln Wight", hp=45, armour=15, saving_throw=2, initiative_bonus=2, speed=30, size="medium"
)
_BLOCK_START = """Kiln Wight
Medium undead, lawful evil
Armor Class 15 (fired clay)
Hit Points 45 (6d8 + 18)
Speed 30 ft.
"""
_BLOCK_END = """
Skills Perception +3, Stealth +4
Damage Immunities fire, poison
Senses darkvision 60 ft., passive Perception 13
Languages Common, Ignan
Challenge 2 (450 XP)
Two Fires. The wight regains 5 hit points if it starts its turn in a fire.
Actions
Tongs. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 9 (2d6 + 2) fire damage.
Clay Cage (Recharge 6). The cage can be broken (AC 10; hp 5; immune to fire).
Recast. In a new shape it keeps its size, hit points, Strength, Dexterity, and speed.
1st level (2 slots): ember, fly, soot
"""
_SCORES = [("STR", 14, "+2"), ("DEX", 15, "+2"), ("CON", 16, "+3"), ("INT", 8, "−1")]
_SCORES += [("WIS", 12, "+1"), ("CHA", 10, "+0")]


def _format_scores(template, separator="\n"):
    return separator.join(template.format(*score) for score in _SCORES)


_ABILITY_TABLES = {
    "two rows": _format_scores("{0}", " ") + "\n" + _format_scores("{1} ({2})", " "),
    "three rows": "\n".join(_format_scores(template, "\t") for template in ("{0}", "{1}", "{2}")),
    "in pairs of lines": _format_scores("{0}\n{1} ({2})"),
    "one value to a line": _format_scores("{0}\n\n{1}\n\n({2})"),
    "labels, then values": _format_scores("{0}") + "\n" + _format_scores("{1} ({2})"),
    "labelled": _format_scores("- **{0}:** {1} ({2})"),
    "with saves, down the page": "Mod\nSave\n" + _format_scores("{0}\n{1}\n{2}\n{2}"),
    "with saves, in Markdown": "|STAT|SCORE|MOD|SAVE|\n|---|---|---|---|\n"
    + _format_scores("| **{0}** | {1} | {2} | {2} |"),
    "with saves, by tabs": "\tMOD\tSAVE\n" + _format_scores("{0}\t{1}\t{2}\t{2}"),
}

# The expected entries are for the default saving throw, a Dexterity bonus.
BLOCKS = {
    **{
        f"abilities {variant}": (_BLOCK_START + t + _BLOCK_END, WIGHT)
        for variant, t in _ABILITY_TABLES.items()
    },
    "quoted Markdown": (
        """___
> ## Kiln Wight
>*Medium undead, lawful evil*
> ___
> - **Armor Class** 15
> - **Hit Points** 45 (6d8 + 18)
> - **Speed** 30ft.
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|14 (+2)|15 (+2)|16 (+3)|8 (-1)|12 (+1)|10 (+0)|
>___
> ### Actions
> ***Tongs.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 9 (2d6 + 2) fire damage.
""",
        WIGHT,
    ),
    "from a narrow column": (
        _BLOCK_START
        + _ABILITY_TABLES["two rows"]
        + """
Damage Resistances bludgeoning, piercing, and slashing
from nonmagical attacks
Glaze. If it starts its turn in a fire, the wight regains
5 hit points. It crumbles when it is cooled and left at
0 hit points.
ACTIONS
Clay Cage. One creature that the wight can see within
30 feet is caged. The cage can be attacked (it has
AC 10; hp 5) and then falls to
pieces. Whoever is inside it at the time must make a
DC 12 Strength saving throw or be cut by the shards
(spell save DC 12).
""",
        WIGHT,
    ),
    "run into one line": (
        (_BLOCK_START + _format_scores("{0} {1} ({2})") + _BLOCK_END).replace("\n", " "),
        WIGHT,
    ),
    "the newer d20 block": (
        """Lantern Moth
Small or Medium Monstrosity, Unaligned
AC 13    Initiative +5 (15)
HP 1,022 (4d6 + 8)
Speed 10 ft., Fly 40 ft. (hover)
MOD SAVE MOD SAVE MOD SAVE
Str 6 −2 −2 Dex 17 +3 +5 Con 14 +2 +2
Int 3 −4 −4 Wis 12 +1 +1 Cha 7 −2 −2
Gear Lantern
CR 1 (XP 200; PB +2)
Traits
Dazzle. Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone.
""",
        RosterEntry("Lantern Moth", 1, None, 1022, None, 13, 5, None, 5, 10, True, "small"),
    ),
    "in sections": (
        """Sluice Keeper CR 3
XP 800
Dwarf fighter 4
LN Medium humanoid (dwarf)
Init +1; Senses darkvision 60 ft.; Perception +6
DEFENSE
AC 18, touch 11, flat-footed 17 (+7 armor, +1 Dex)
hp 38 (4d10+12)
Fort +7, Ref +2, Will +3; +2 vs. poison
OFFENSE
Speed 20 ft.
Melee boathook +8 (1d8+4/×3)
TACTICS
Morale When brought to 10 hit points, the keeper opens the sluice.
STATISTICS
Str 16, Dex 12, Con 16, Int 10, Wis 13, Cha 6
Base Atk +4; CMB +7; CMD 18
Skills Climb +4, Fly +2, Swim +7
""",
        RosterEntry("Sluice Keeper", 1, None, 38, None, 18, 2, None, 1, 20, False, "medium"),
    ),
    "ranked, with a trait to a line": (
        """Chimney Drake
Creature 4
Uncommon
Large
Dragon
Fire
Source Soot and Cinders pg. 12
Perception +12; darkvision, smoke vision
Languages Draconic
Str +5, Dex +2, Con +3, Int -1, Wis +2, Cha +0
Items steel shield (Hardness 5, HP 20, BT 10)
AC 21; Fort +13, Ref +10, Will +9
HP 65; Immunities fire; Weaknesses cold 5
Attack of Opportunity [reaction]
Speed 20 feet, fly 50 feet
Melee [one-action] jaws +14 (reach 10 feet), Damage 2d8+5 piercing
""",
        RosterEntry("Chimney Drake", 1, None, 65, None, 21, 10, None, 12, 20, True, "large"),
    ),
    **{
        f"hit dice first, {variant}": (
            """Bog Strider
Size/Type:\tHuge Vermin
Hit Dice:\t6d8+12 (39 hp)
Initiative:\t-1
Speed:\t40 ft. (8 squares), swim 20 ft.
Armor Class:\t13 (-2 size, -1 Dex, +6 natural), touch 7, flat-footed 13
Base Attack/Grapple:\t+4/+17
Full Attack:\t2 claws +7 melee (1d8+5)
Special Qualities:\tDarkvision 60 ft., vermin traits
Saves:\tFort +7, Ref +1, Will +2
Abilities:\tStr 21, Dex 8, Con 14, Int —, Wis 10, Cha 2
Organization:\tSolitary or brood (2–5)
Challenge Rating:\t4
Advancement:\t7–12 HD (Huge)
""".replace("\t", separator),
            RosterEntry("Bog Strider", 1, None, 39, None, 13, 1, None, -1, 40, False, "huge"),
        )
        for variant, separator in (("in two columns", "\t"), ("with values below", "\n"))
    },
    "modifiers by their initials": (
        """SOOT BAT
A greasy flutter that nests in cold chimneys.
AC 12, HP 9, ATK 2 bite +2 (1d4), MV near (fly), S -1, D +3, C +0, I -3, W +1, Ch -3, AL N, LV 2
Smother. DC 12 CON or blinded for 1d4 rounds.
""",
        RosterEntry("SOOT BAT", hp=9, armour=12, saving_throw=3, initiative_bonus=3, flies=True),
    ),
    "a form": (
        "Name: Toll Clerk\nCount: 2\nSide: ally\nHP: 8/11\nAC: 12\nSpeed: 9 m\nDex save: +1",
        RosterEntry("Toll Clerk", 2, "party", 11, 8, 12, 1, speed=30),
    ),
    "labels over values": (
        (
            "### Toll Clerk\n| Armor Class | Hit Points | Speed |\n|-|-|-|\n"
            "| 12 | 11 (2d8+2) | 30 ft. |"
        ),
        RosterEntry("Toll Clerk", hp=11, armour=12, speed=30),
    ),
}

OLD_SCHOOL_LINE = """Mire Hound
Lean grey dogs that hunt in the reeds at dusk.
AC 6 [13], HD 2+1* (10hp), Att 1 × bite (1d6), THAC0 17 [+2], MV 150’ (50’),
SV D12 W13 P14 B15 S16 (2), ML 8, AL Neutral, XP 35, NA 1d6 (2d6), TT None
▶ Baying: Heard a mile away.
"""
OLD_SCHOOL_PAGE = """Mire Hound
Armour Class\t6 [13]
Hit Dice\t2+1* (10hp)
Attacks\t1 × bite (1d6)
THAC0\t17 [+2]
Movement\t150’ (50’)
Saving Throws\tD12 W13 P14 B15 S16 (2)
Morale\t8
Alignment\tNeutral
Number Appearing\t1d6 (2d6)
Treasure Type\tNone
"""
ROLL_UNDER = """Reed Witch
7 HP, 1 Armor, 8 STR, 14 DEX, 16 WIL, sickle (d6)
- Trades in names, and keeps them in jars.
- Critical Damage: the victim forgets its own.
"""
SKILLS = """Barrow Guard
Ferocity: 2 Size: Large
Movement: 12 Armor: 3 HP: 28
Skills: Awareness 12, Evade 9
"""
