"""Text that is easy to misparse gives either the correct value or an error."""

import pytest

from snapcheck.roster_parser.context import ParseOptions, RosterEntry
from snapcheck.roster_parser.parser import parse_roster


def parse_entries(text):
    result = parse_roster(text)
    assert result.errors == ()
    return [entry._replace(note="", line_number=0) for entry in result.entries]


def get_guess_lines(text, message):
    result = parse_roster(text)
    assert result.errors == ()
    assert all(message in guess for entry in result.entries for guess in entry.guesses)
    return [entry.line_number for entry in result.entries if entry.guesses]


def get_error_lines(text, message):
    errors = parse_roster(text).errors
    assert all(message in error.message for error in errors), errors
    return [error.line_number for error in errors]


@pytest.mark.parametrize(
    "end", ["", ".", " spear", " long spear", " on the wall", " (spear)", " | spear", " attack +3"]
)
@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("Guard 1 HP 11", RosterEntry("Guard 1", hp=11)),
        ("Guard 1 HP 8/11", RosterEntry("Guard 1", hp=11, hp_left=8)),
        ("Guard 2 AC 16 HP 11", RosterEntry("Guard 2", hp=11, armour=16)),
        ("Guard 2 Armor Class 16 Hit Points 11", RosterEntry("Guard 2", hp=11, armour=16)),
        ("Thorin Fighter 5 AC 18 HP 44", RosterEntry("Thorin Fighter 5", hp=44, armour=18)),
        ("Guard 2 HP 11 initiative 14", RosterEntry("Guard 2", hp=11, initiative=14)),
        ("Guard speed 30 HP 11", RosterEntry("Guard", hp=11, speed=30)),
    ],
)
def test_trailing_word_does_not_change_fields(line, entry, end):
    assert parse_entries(line + end) == [entry]


@pytest.mark.parametrize(
    "end",
    [
        "club", "2 clubs", "1 club", "2 short spears", "10 gp", "40 ft", "2d8 damage", "+6 to hit",
        "11 AC club", "11 AC 2 clubs", "11 AC +6 to hit", "90 speed", "2 attacks +6", "2nd wave",
    ],
)  # fmt: skip
def test_number_may_precede_label(end):
    assert [(e.name, e.hp) for e in parse_entries(f"Ogre 59 hp {end}")] == [("Ogre", 59)]


@pytest.mark.parametrize("end", ["speed 30ft", "Speed 30 feet", "MV 9m", "HD 1+1", "dmg 1d6"])
def test_label_sequence_may_end_in_distance_or_dice(end):
    assert [(e.name, e.hp) for e in parse_entries(f"Guard 1 HP 11 {end}")] == [("Guard 1", 11)]


@pytest.mark.parametrize("end", ["scimitar", "-1 Dex", "+2 init", "2 CR"])
def test_last_label_takes_preceding_number(end):
    assert [(e.hp, e.armour) for e in parse_entries(f"Imp 7 hp 15 AC {end}")] == [(7, 15)]


@pytest.mark.parametrize("line", ["Guard 1 HP 11 javelins", "Guard 12 HP 11 spear"])
def test_label_between_plausible_numbers_is_guess(line):
    assert get_guess_lines(line, "put a comma") == [1]
    assert parse_entries(line.replace(" HP", ", HP"))[0].hp == 11
    assert parse_entries(line.replace("HP ", "HP (") + ")")[0].name == "Guard"


@pytest.mark.parametrize(
    "denial",
    [
        "no fly", "can't fly", "can’t fly", "cannot fly", "No Fly", "unable to fly", "not flying",
        "no longer flies", "non-flying", "no fly speed", "fly: no", "fly 0 ft.", "fly speed none",
    ],
)  # fmt: skip
@pytest.mark.parametrize("template", [", speed 50 ft., {}", ", speed 50 ({})", ", {}", " ({})"])
def test_negated_flight_is_false(template, denial):
    (ostrich,) = parse_entries("Ostrich hp 10" + template.format(denial))
    assert ostrich.name == "Ostrich"
    assert ostrich.hp == 10
    assert ostrich.flies is False


@pytest.mark.parametrize(
    "end",
    [
        "(fly 40 ft.)", "(flying)", "[flies]", "(can fly)", "(speed 20, fly 40)", "flying AC 11",
        "(7d8 + 7, flying)", "speed 20 (fly 40)", "speed 20, no swim, fly 40",
    ],
)  # fmt: skip
def test_flight_parses_inside_brackets(end):
    assert [(e.name, e.hp, e.flies) for e in parse_entries(f"Harpy hp 38 {end}")] == [
        ("Harpy", 38, True)
    ]


def test_bracket_after_item_does_not_set_flight():
    assert parse_entries("Mage hp 9, potion (fly 60 ft.)") == [RosterEntry("Mage", hp=9)]


def test_fly_column_parses_as_boolean():
    rows = "A,yes\nB,40 ft.\nC,fly 40\nD,flying\nE,x\nF,no\nG,FALSE\nH,0 ft.\nI,can't fly\nJ,"
    assert [e.flies for e in parse_entries(f"name,fly\n{rows}")] == [True] * 5 + [False] * 5
    assert get_error_lines("name,fly\nA,maybe", "yes or no") == [2]


@pytest.mark.parametrize(
    "second", ["Dwarf Fighter", "Fighter 5", "Fighter, level 5", "Class: Monk"]
)
def test_line_between_name_and_stats_is_guess(second):
    text = f"Thorin\n{second}\nHP 44\nAC 18\n\nElara\nElf Wizard\nHP 27\nAC 12"
    assert get_guess_lines(text, "may describe") == [2, 7]


@pytest.mark.parametrize("separator", ["\n", "\n\n"])
def test_subtitle_guess_is_resolved_by_period_or_count(separator):
    text = "Party:\nThorin\n{}\nHP 44".replace("\n", separator)
    assert len(get_guess_lines(text.format("Dwarf Fighter"), "describe “Thorin”")) == 1
    assert parse_entries(text.format("Dwarf Fighter.")) == [RosterEntry("Thorin", 1, "party", 44)]
    assert [e.name for e in parse_entries(text.format("1 Mule"))] == ["Thorin", "Mule"]


@pytest.mark.parametrize(
    "text",
    [
        "Ogre\n\nImp\nHP 9", "- Ogre\n- Imp\n  HP 9", "Orc\nRat\nOgre\nImp\nHP 9",
        "Ogre\nImp\nTiny fiend\nHP 9", "Ogre\nImp, HP 9", "Ogre\n2 imps\nHP 9",
    ],
)  # fmt: skip
def test_block_may_follow_list(text):
    assert [(e.name, e.hp) for e in parse_entries(f"Foes:\n{text}")][-2:] == [
        ("Ogre", None),
        ("Imp", 9),
    ]


@pytest.mark.parametrize("template", ["{} {}", "{}: {}", "{} - {}", "({}) {}", "- {} {}, 9 hp"])
@pytest.mark.parametrize("case", [str, str.lower])
def test_initiative_order_is_not_parsed_as_counts(template, case):
    order = [(18, "Thorin"), (15, "Goblin"), (12, "Elara"), (7, "Ogre")]
    text = case("\n".join(template.format(*turn) for turn in order))
    result = parse_roster(text)
    assert result.leading_numbers == "initiative"
    assert [(e.initiative, e.name.title(), e.count) for e in result.entries] == [
        (*turn, 1) for turn in order
    ]


@pytest.mark.parametrize(
    ("reading", "counts", "rolls"),
    [
        (None, [6, 4, 3], [None] * 3),
        ("count", [6, 4, 3], [None] * 3),
        ("initiative", [1, 1, 3], [6, 4, None]),
    ],
)
def test_one_option_selects_reading_of_all_leading_numbers(reading, counts, rolls):
    result = parse_roster("6 Thorin\n4 Goblin\n3 gnolls", ParseOptions(leading_numbers=reading))
    assert result.leading_numbers == (reading or "count")
    assert [entry.count for entry in result.entries] == counts
    assert [entry.initiative for entry in result.entries] == rolls


def test_plural_names_ignore_leading_number_option():
    result = parse_roster("6 orcs\n4 Goblins", ParseOptions(leading_numbers="initiative"))
    assert result.leading_numbers is None
    assert [entry.count for entry in result.entries] == [6, 4]


def test_single_large_number_parses_as_count():
    assert [entry.count for entry in parse_entries("12 Lizardfolk\n2 Ogre")] == [12, 2]


def test_marked_or_plural_numbers_parse_as_counts():
    text = "3 gnolls\n2 Ogre\n12x Goblin\n12 x Orc\n20 Giant Rats\n15 Wolves.\n12 drow"
    assert [entry.count for entry in parse_entries(text)] == [3, 2, 12, 12, 20, 15, 12]


@pytest.mark.parametrize(
    ("title", "cells", "rolls", "bonuses"),
    [
        ("Init", "2 -1 0", [None] * 3, [2, -1, 0]),
        ("Init", "+2 -1 0", [None] * 3, [2, -1, 0]),
        ("Init", "2 - 9", [2, None, 9], [None] * 3),
        ("Init", "+2 -1 17", [None, None, 17], [2, -1, None]),
        ("Init roll", "17 -1 4", [17, -1, 4], [None] * 3),
        ("Init bonus", "17 -1 4", [None] * 3, [17, -1, 4]),
    ],
)
def test_initiative_column_kind_depends_on_all_cells(title, cells, rolls, bonuses):
    entries = parse_entries(
        f"Name,HP,{title}\n" + "\n".join(f"Imp,7,{cell}" for cell in cells.split())
    )
    assert [entry.initiative for entry in entries] == rolls
    assert [entry.initiative_bonus for entry in entries] == bonuses


def test_minus_among_likely_rolls_is_roll_with_warning():
    result = parse_roster("Name,Init\nA,17\nB,-1")
    assert [entry.initiative for entry in result.entries] == [17, -1]
    assert "read as a roll" in result.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Spy (hidden), 78 hp", "Spy [Hidden] 78 hp", "Spy, hidden, 78 hp", "Spy (hidden, 78 hp)",
        "Spy - hidden - 78 hp", "(hidden) Spy 78 hp", "Hidden: Spy, 78 hp", "Spy 78 hp hidden",
        "Spy 78 hp (hidden)", "Spy (78 hp, hidden)", "Spy, 78 hp, speed 30 ft., hidden",
        "Spy (hiding in the rafters), 78 hp", "Spy (hidden)\nHP 78", "Spy\nHP 78, hidden",
        "Spy\nHidden: Yes\nHP: 78", "Spy\nHP 78\nStatus: hidden", "2 spies (hidden), 78 hp",
        "Spy (hidden, x2) 78 hp", "Spy (hidden) x2, 78 hp", '"Spy" (hidden), 78 hp',
        "name,hp\nSpy (hidden),78", "name,hp,notes\nSpy,78,hidden", "Hidden:\nname,hp\nSpy,78",
        "name,hp\nHidden:,\nSpy,78", "name,hp,status\nSpy,78,Hidden", "Spy (hidden).\nHP 78",
        'name,hp,notes\nSpy,78,"hidden, poisoned"', "Spy\nHP 78\nHidden.",
    ],
)  # fmt: skip
def test_hidden_marker_hides_creature(text):
    assert [(e.name, e.hp, e.hidden) for e in parse_entries(text)] == [("Spy", 78, True)]


@pytest.mark.parametrize("above", ["Guard", "Guard\nHP 11", "Guard hp 11 AC 16"])
@pytest.mark.parametrize(
    "heading",
    [
        "Hidden:",
        "## Hidden",
        "Hidden foes",
        "Foes (hidden):",
        "Hidden NPCs:",
        "Hidden in the loft:",
    ],
)
def test_hidden_heading_applies_until_next_heading(above, heading):
    text = f"Foes:\n{above}\n{heading}\nSpy\n2 imps\nRat (not hidden)\nParty:\nMira"
    assert [entry.hidden for entry in parse_entries(text)] == [False, True, True, False, False]


def test_hidden_creature_after_block_is_separate_entry():
    assert [entry.hidden for entry in parse_entries("Guard\nHP 11\nHidden: spy")] == [False, True]


def test_hidden_heading_may_set_side():
    assert parse_entries("Hidden allies:\nSpy") == [RosterEntry("Spy", side="party", hidden=True)]


def test_hidden_column_parses_as_boolean():
    text = "Name,Hidden\nA,yes\nB,x\nC,TRUE\nD,hidden\nE,no\nF,false\nG,\nH,-"
    assert [entry.hidden for entry in parse_entries(text)] == [True] * 4 + [False] * 4


@pytest.mark.parametrize(
    "text",
    [
        "Hidden Blade", "Hidden Blade, 9 hp", "The Hidden (9 hp)", '"Spy (hidden)"',
        "name,hp\nHidden Blade,9", "Spy, 9 hp, hidden dagger", "# The Hidden Temple\nSpy",
        "Spy\nHP 9\nAmbush. It waits, hidden, until it is dark.", "Spy\nHP 9\nHidden: no",
        "Spy\nHP 9\nHidden\nIt cannot be seen when it is still.",
        "Spy\nHP 9\nHidden: it cannot be seen when it is still.",
        "Spy HP 9 Speed 30 ft. Ambush. It waits, hidden, until it is dark.",
    ],
)  # fmt: skip
def test_hidden_in_name_or_prose_is_not_marker(text):
    assert [entry.hidden for entry in parse_entries(text)] == [False]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("2 hidden spies", 1), ("Spy hidden, 9 hp", 1), ("Spy 9 hp, dagger (hidden)", 1),
        ("Guard\nHidden\nSpy", 2), ("Hidden archers:\nSpy", 1), ("name,hidden\nSpy,maybe", 2),
        ("Spy HIDDEN 9 hp", 1), ("Spy\nMedium humanoid (hidden)\nHP 9", 2),
    ],
)  # fmt: skip
def test_ambiguous_hidden_marker_reports_error(text, line):
    assert get_error_lines(text, "hidden") == [line]


def test_potion_of_flying_does_not_set_flight():
    (guard,) = parse_entries("Guard hp 11, speed 30, potion of flying")
    assert guard.speed == 30
    assert guard.flies is False
