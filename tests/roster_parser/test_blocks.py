import pytest

from snapcheck.roster_parser.context import ParseOptions, RosterEntry
from snapcheck.roster_parser.parser import parse_roster
from snapcheck.rules import limits
from tests.roster_parser import layouts
from tests.roster_parser.layouts import BLOCKS, WIGHT

BLOCK = BLOCKS["abilities two rows"][0]


def parse_entries(text, *saving_throw):
    result = parse_roster(text, ParseOptions(*saving_throw))
    assert result.errors == ()
    return [entry._replace(note="", line_number=0) for entry in result.entries]


@pytest.mark.parametrize("separator", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize("layout", [name for name in BLOCKS if "narrow" not in name])
def test_stat_block_parses_as_one_creature(layout, separator):
    text, entry = BLOCKS[layout]
    assert parse_entries(text.replace("\n", separator)) == [entry]


@pytest.mark.parametrize("separator", ["\n", "\n\n", "\n---\n"])
@pytest.mark.parametrize("order", [list, reversed])
def test_consecutive_blocks_keep_their_own_fields(separator, order):
    texts, expected = zip(*order(BLOCKS.values()), strict=True)
    assert parse_entries(separator.join(text.strip() for text in texts)) == list(expected)


def test_blocks_parse_among_lines_headings_and_tables():
    text = (
        f"Party:\nname,hp\nMira,9/12\nFoes:\n2 {BLOCK}\nOgre\n3 imps\n"
        "Allies:\nPorter\nHP 4\nMule\nAC 10\n"
    )
    assert parse_entries(text) == [
        RosterEntry("Mira", 1, "party", 12, 9),
        WIGHT._replace(count=2, side="foes"),
        RosterEntry("Ogre", 1, "foes"),
        RosterEntry("Imp", 3, "foes"),
        RosterEntry("Porter", 1, "party", 4),
        RosterEntry("Mule", 1, "party", armour=10),
    ]
    assert [entry.line_number for entry in parse_roster(text).entries] == [3, 5, 24, 25, 27, 29]


@pytest.mark.parametrize("name", ["Large Elemental", "Ghoul +1", "Level 3 Fighter", "Will", "Al"])
def test_block_like_name_after_block_is_new_creature(name):
    assert parse_entries(f"{BLOCK}\n{name}") == [WIGHT, RosterEntry(name)]
    assert parse_entries(f"{BLOCK}\n{name}\nHP 3") == [WIGHT, RosterEntry(name, hp=3)]


@pytest.mark.parametrize(
    "name",
    [
        "Will", "Dex", "Con", "Al", "Fly", "Tiny", "Animated Armor", "Gear Golem", "Attack Dog",
        "Speed Demon", "Flying Sword", "Large Elemental", "Capt. Jane Rook", "Swamp Creature 2",
        "Side Kick", "Ali Jr.",
    ],
)  # fmt: skip
def test_label_in_name_is_not_field(name):
    assert parse_entries(f"Ogre\n{name}\nOrc") == [
        RosterEntry("Ogre"),
        RosterEntry(name),
        RosterEntry("Orc"),
    ]
    for line in (f"{name} 12 hp", f"{name} (12 hp)", f"{name}, HP 12"):
        assert parse_entries(f"Ogre\n{line}") == [RosterEntry("Ogre"), RosterEntry(name, hp=12)]


@pytest.mark.parametrize(
    "line",
    [
        "Imp x2 9 hp AC 13", "Imp (9 hp, AC 13) x2", "2 imps with 9 hp each, AC 13",
        "Imps (2): AC 13 [6], HD 2 (9hp)", "imp x2 hp:9 ac:13", "Imp (x2, 9 HP, 13 AC)",
        "2x Imp | AC13 | HP9", "Imp - 9 hp - AC 13 - x2", "**Imp** ×2 (CR 1/2) AC 13, hp 9 (2d8)",
        "Imp x2 AC 13/9 hp",
    ],
)  # fmt: skip
def test_inline_fields_parse_in_any_order(line):
    assert parse_entries(line) == [RosterEntry("Imp", 2, hp=9, armour=13)]


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("Imp 2 hp 9 AC 13", {"name": "Imp 2", "hp": 9, "armour": 13}),
        ("Imp 2 Dex +3", {"name": "Imp 2", "saving_throw": 3}),
        ("Imp 9 hp 2 attacks", {"hp": 9}),
        ("Imp, 4 of 9 hp", {"hp": 9, "hp_left": 4}),
        ("Imp, current hp 4, max hp 9", {"hp": 9, "hp_left": 4}),
        ("Imp init 14", {"initiative": 14}),
        ("Imp, +2 init, −1 Dex", {"initiative_bonus": 2, "saving_throw": -1}),
        ("Imp 9 hp, tiny, ally, flies", {"hp": 9, "size": "tiny", "side": "party", "flies": True}),
        ("Imp (x2, Large, 9 hp)", {"count": 2, "hp": 9, "size": "large"}),
        ("Imp, Large, 9 hp", {"hp": 9, "size": "large"}),
        ("Imp, 9 hp, Speed 30 ft., Large", {"hp": 9, "speed": 30, "size": "large"}),
        ("Imp init 12.14", {"initiative": 12.14}),
        ("Imp, speed 7.5 m", {"speed": 25}),
        ("Imp, speed 6 squares", {"speed": 30}),
        ("Imp, MV 90' (30') / 180' (60') flying", {"speed": 30, "flies": True}),
        ("Imp, MV 180' (60') flying", {"flies": True}),
        ("Imp, MV 120'", {}),
        ("Imp, Move 12", {}),
        ("Imp, HP ?, AC -1", {"armour": -1}),
    ],
)  # fmt: skip
def test_inline_field_sets_matching_attribute(line, fields):
    assert parse_entries(line) == [RosterEntry("Imp")._replace(**fields)]


@pytest.mark.parametrize(
    "text",
    [
        "4 kobolds and an imp", "4 kobolds, 1 imp.", "Kobold x4, Imp x1",
        "4 x Kobold (cr 1/8, mm 9) + 1 x Imp (cr 1); medium, 1,300 xp",
        "Kobold\nCR 1/8\nx4\nImp\nCR 1\nTotal XP: 300\nDifficulty: Hard",
    ],
)  # fmt: skip
def test_generator_output_parses_with_counts(text):
    assert parse_entries(text) == [RosterEntry("Kobold", 4), RosterEntry("Imp")]


def test_table_supports_same_fields_as_blocks():
    text = (
        "Creature\tHP\tAC\tSpeed\tSize\tDex\tInit\nImp\t4/9\t13 (hide)\t20 ft., fly 40\tT\t+3\t+1"
    )
    assert parse_entries(text) == [
        RosterEntry("Imp", 1, None, 9, 4, 13, 3, None, 1, 20, True, "tiny")
    ]


@pytest.mark.parametrize(
    ("text", "name", "method", "saving_throw"),
    [
        (BLOCK, "Constitution", "bonus", 3),
        (BLOCK, "Reflex", "bonus", 2),
        (BLOCK, "Dex save", "under", 15),
        (BLOCK.replace("Skills", "Saving Throws Con +5, Wis +3\nSkills"), "Con", "bonus", 5),
        (BLOCK.replace("Skills", "Saving Throws Con +5, Wis +3\nSkills"), "Dex", "bonus", 2),
        (BLOCKS["in sections"][0], "Fortitude", "bonus", 7),
        (layouts.ROLL_UNDER, "WIL", "under", 16),
        (layouts.SKILLS, "Evade", "under", 9),
        (layouts.OLD_SCHOOL_LINE, "Breath", "over", 15),
        (layouts.OLD_SCHOOL_PAGE, "Paralysis", "over", 14),
        (layouts.OLD_SCHOOL_PAGE, "Save vs. poison", "over", 12),
        ("Imp\nSaves Dex 12", "Dexterity", "under", 12),
        ("Imp, HD 2, Save 16", "Dexterity", "over", 16),
        ("name,Evade\nImp,9", "Evade", "under", 9),
        ("name,save\nImp,2", "Dexterity", "bonus", 2),
    ],
)
def test_saving_throw_matches_name_and_method(text, name, method, saving_throw):
    assert [entry.saving_throw for entry in parse_entries(text, name, method)] == [saving_throw]


@pytest.mark.parametrize(
    ("text", "name", "method", "message"),
    [
        (layouts.ROLL_UNDER, "Dexterity", "bonus", "Edit encounter > Saves > Method"),
        ("Imp, Dex +3", "Dexterity", "under", "Edit encounter > Saves > Method"),
        ("Imp, Save 16", "Dexterity", "bonus", "Edit encounter > Saves > Method"),
        ("name,save\nImp,+2", "Dexterity", "over", "Edit encounter > Saves > Method"),
        (BLOCK, "Dexterity", "over", "Edit encounter > Saves > Method"),
        (layouts.OLD_SCHOOL_LINE, "Breath", "bonus", "Edit encounter > Saves > Method"),
        (layouts.OLD_SCHOOL_LINE, "Dexterity", "over", "none of the five is called Dexterity"),
        ("name,Dex save\nImp,+2", "Wisdom", "bonus", "none of those given is Wisdom"),
    ],
)
def test_mismatched_saving_throw_is_unset_with_warning(text, name, method, message):
    result = parse_roster(text, ParseOptions(name, method))
    assert [entry.saving_throw for entry in result.entries] == [None]
    assert message in result.notes[0]


def test_unparsed_block_text_becomes_note():
    (witch,) = parse_roster(layouts.ROLL_UNDER).entries
    assert witch.note.split("\n") == [
        "sickle (d6)",
        "Trades in names, and keeps them in jars.",
        "Critical Damage: the victim forgets its own.",
        "8 STR, 14 DEX, 16 WIL",
    ]
    (wight,) = parse_roster(BLOCKS["quoted Markdown"][0]).entries
    assert "\nTongs. Melee Weapon Attack: +4 to hit. Hit: 9 (2d6 + 2) fire damage.\n" in wight.note


def test_long_note_is_truncated_with_warning():
    result = parse_roster(BLOCK + "It glows\x07 when it is\tangry.\n" * 100)
    assert len(result.entries[0].note) == limits.MAX_NOTE_LENGTH
    assert "\nIt glows when it is angry.\n" in result.entries[0].note
    assert result.notes == ("Line 1: the note is cut at 2,000 characters.",)


def test_subheading_in_published_block_is_part_of_note():
    (wight,) = parse_roster(BLOCK + "Shatter\nIt bursts when it dies.").entries
    assert "\nShatter\nIt bursts" in wight.note
    assert wight.guesses == ()


@pytest.mark.parametrize(
    "ending", ["Ogre", "\nOgre\nImp\nThey wait.", "\n3 orcs hide, and they are angry"]
)
def test_possible_creature_in_note_is_guess(ending):
    (wight,) = parse_roster(BLOCK + ending).entries
    first_line = ending.strip().split("\n")[0]
    assert first_line in wight.note
    assert f"“{first_line}”, is read as part of its note" in wight.guesses[0]


@pytest.mark.parametrize("name", ["Gear Golem", "Skills Trainer", "Old Thing that Waits"])
def test_line_above_type_line_starts_block(name):
    result = parse_roster(BLOCK + BLOCK.replace("Kiln Wight", name))
    entries = [*result.entries, *(error.entry for error in result.errors)]
    assert [(e.name, e.hp, e.guesses) for e in entries] == [("Kiln Wight", 45, ()), (name, 45, ())]


def test_repeated_field_keeps_first_value_as_guess():
    (wight,) = parse_roster(BLOCK + "\nHit Points 9").entries
    assert wight.hp == 45
    assert "HP is given twice" in wight.guesses[0]


@pytest.mark.parametrize("ending", ["Mule\nSpeed 40 ft.", "Mule (CR 1)\nIt kicks when it can."])
def test_name_with_fields_in_note_is_guess(ending):
    (wight,) = parse_roster(BLOCK + ending).entries
    assert wight.speed == WIGHT.speed
    assert "“Mule" in wight.guesses[0]


def test_name_directly_below_short_block_is_guessed_creature():
    guard, ogre = parse_roster("Guard\nHP 11\nOgre").entries
    assert guard.guesses == ()
    assert ogre.guesses == ("Read as a creature, but it may describe “Guard”.",)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Kiln Wight\n", "Kiln Wight\nCR\np12\n"),
        ("Kiln Wight\nMedium undead, lawful evil", "## Kiln Wight\n*Medium Undead , Lawful Evil*"),
        ("Kiln Wight\nMedium undead, lawful evil", "## Kiln Wight\n*Medium undaed*"),
        ("undead, lawful evil", "Human Potter"),
        ("45 (6d8 + 18)", "45 6d8+18"),
        ("soot\n", "soot\nBook of Kilns, pg. 212\n"),
        ("Skills", "Saving Throws Dex +2, Con +5\nSkills"),
    ],
)
def test_page_variations_do_not_change_fields(old, new):
    assert parse_entries(BLOCK.replace(old, new)) == [WIGHT]


@pytest.mark.parametrize(
    ("hit_points", "message"),
    [("5 + five times your level", "Only 5 is read"), ("as its maker", "No hit points")],
)
def test_hit_point_formula_is_guess(hit_points, message):
    (wight,) = parse_roster(BLOCK.replace("45 (6d8 + 18)", hit_points)).entries
    assert message in wight.guesses[0]


def test_hit_points_listed_for_each_copy_give_numbered_entries():
    assert parse_entries("Orcs (3): AC 12; hp 4, 6, 7.") == [
        RosterEntry(f"Orc {number}", hp=hp, armour=12) for number, hp in enumerate((4, 6, 7), 1)
    ]


@pytest.mark.parametrize(
    ("text", "is_metric", "speed"),
    [
        ("Imp, speed 15", True, 50),
        ("Imp, speed 15", False, 15),
        ("Imp, speed 15 ft.", True, 15),
        ("name,speed\nImp,7.5", True, 25),
        ("name,speed (m)\nImp,15", False, 50),
        ("name,speed (ft)\nImp,15", True, 15),
        ("name,speed (m)\nImp,15 ft", False, 15),
    ],
)
def test_speed_unit_comes_from_value_then_header_then_option(text, is_metric, speed):
    (imp,) = parse_roster(text, ParseOptions(is_metric=is_metric)).entries
    assert imp.speed == speed


def test_block_in_another_language_is_one_error():
    text = "Ogre\n\nOgro\nGigante grande, malvado\nArmadura 11\nVida 59 (7d10 + 21)\nVelocidad 12 m"
    result = parse_roster(f"Foes:\n{text}")
    assert [entry.name for entry in result.entries] == ["Ogre"]
    (error,) = result.errors
    assert "labels were not recognised" in error.message
    assert error.entry.name == "Ogro"
    assert "Armadura 11" in error.entry.note


def test_error_keeps_valid_fields_of_its_row():
    (error,) = parse_roster("Ogre hp 2d8, AC 11").errors
    assert error.entry == RosterEntry("Ogre", armour=11, line_number=1)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("Jailer (38)", 1, "count or hit points"),
        ("Mist rolls in from the sea, and the gulls fall silent.", 1, "a sentence"),
        ("3 gnolls attack from the north", 1, "a sentence"),
        ("The ogre has 59 hp.", 1, "a sentence"),
        ("a dozen goblins", 1, "how many"),
        ("Ogre 59/11", 1, "a label"),
        ("Ogre hp 2d8", 1, "“2d8”"),
        ("Orcs (2): hp 4, 6, 7", 1, "“4, 6, 7”"),
        ("Ogre (59 hp) (3)", 1, "What is “3”"),
        ("2 ogres (59 hp) x3", 1, "two counts"),
        ("Ranger 24 hp, Cleric 40 hp", 1, "each line"),
        ("Ogre (59 hp) and 3 gnolls", 1, "each line"),
        ("3 gnolls and 2 orcs, 15 hp each", 1, "each line"),
        ("3 gnolls and 2 orcs\nHP 15", 1, "Which of these"),
        ("Party:\nAC 12\nHP 5", 2, "Whose numbers"),
        ("Imp\nSTR DEX CON\n10 12", 2, "do not match"),
        ("Imp AC 10000", 1, "Armour must be from"),
        (BLOCK + "\n2d4 orcs", 20, "how many"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_ambiguous_line_reports_error(text, line, message):
    (error,) = parse_roster(text).errors
    assert error.line_number == line
    assert message in error.message
