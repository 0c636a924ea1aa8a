import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snapcheck.roster_parser import parser
from snapcheck.roster_parser.context import ParseResult, RosterEntry
from snapcheck.roster_parser.parser import MAX_LINES, MAX_TEXT_CHARS
from snapcheck.rules.commands import Add
from snapcheck.rules.creature import Creature
from snapcheck.rules.engine import apply_command
from snapcheck.rules.fight import Fight

NAMES = [
    "Ярослава", "D'Arcy & \"Co\" #2", "🐲", "<b>Ogre</b>", "👩‍🎨", "Wererat, Hybrid Form",
    "Rex 3", "Monster, Large", "Two Face", "R2-D2", "Xorn", "gnolls", "Priest (old)", '"Red" Jack',
    "Gnoll 3", "Hero", "3rd Guard", "*Boss*",
]  # fmt: skip
ROWS = [
    ["name", "count", "side", "hp", "save", "initiative"],
    ["Fighter", "1", "party", "44", "+2", "15"],
    ["Gnoll", "3", "foes", "22", "-1", ""],
]
ENTRIES = (
    RosterEntry("Fighter", 1, "party", 44, saving_throw=2, initiative=15),
    RosterEntry("Gnoll", 3, "foes", 22, saving_throw=-1),
)


def format_table(delimiter=",", row=lambda cells: cells):
    return "".join(delimiter.join(row(cells)) + "\n" for cells in ROWS)


def parse_without_line_numbers(text):
    """Parse `text` and zero the entries' line numbers, which differ between layouts."""
    result = parser.parse_roster(text)
    return result._replace(entries=tuple(entry._replace(line_number=0) for entry in result.entries))


def parse_entries(text):
    result = parse_without_line_numbers(text)
    assert result.errors == ()
    return result.entries


@pytest.mark.parametrize("bullet", ["", "- ", "* ", "•\t", "•", "  – ", "1. ", "12) ", "- [ ] "])
def test_count_formats_parse_after_any_bullet(bullet):
    lines = [
        "3 gnolls", "Gnoll x3", "3x Gnoll", "3: Gnoll", "Gnoll ×3", "Gnoll (3)", "3 x Gnoll",
        "3×Gnoll", "Gnoll X 3", "Gnolls x3", "Gnoll (x3)", "3\u00a0Gnolls", "Gnoll, x3",
        "3 gnolls,",
    ]  # fmt: skip
    assert parse_entries("\n".join(bullet + line for line in lines)) == (
        RosterEntry("Gnoll", 3),
    ) * len(lines)


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        ("wolves", "Wolf"), ("harpies", "Harpy"), ("zombies", "Zombie"), ("liches", "Lich"),
        ("Cyclops", "Cyclops"), ("succubus", "Succubus"), ("yetis", "Yeti"), ("Xorn", "Xorn"),
        ("swordsmen", "Swordsman"), ("swarms of rats", "Swarm of rats"), ("ELVES", "ELF"),
        ("Giant Rats", "Giant Rat"), ("Wererats, Hybrid Form", "Wererat, Hybrid Form"),
    ],
)  # fmt: skip
def test_plural_name_is_singularized(plural, singular):
    assert parse_entries(f"2 {plural}") == (RosterEntry(singular, 2),)


@pytest.mark.parametrize("name", NAMES)
def test_name_is_preserved(name):
    quoted = '"' + name.replace('"', '""') + '"'
    for text in (name, f"- {name}", f"name,count\n{quoted},1", f"Name\tHP\n{name}\t"):
        assert parse_entries(text) == (RosterEntry(name),)


def test_quoted_text_is_one_name():
    assert parse_entries('"Bob, Son of Al, the Great"\n“7 Sins”') == (
        RosterEntry("Bob, Son of Al, the Great"),
        RosterEntry("7 Sins"),
    )


def test_list_item_may_have_hit_points():
    assert parse_entries("Ogre (59 hp)\n3 gnolls, HP 22") == (
        RosterEntry("Ogre", hp=59),
        RosterEntry("Gnoll", 3, hp=22),
    )


def test_heading_sets_side_or_is_skipped():
    result = parse_without_line_numbers(
        "# Ambush\nParty:\n- Rogue\n\nEnemies\n- 2 orcs\nLater:\nOgre"
    )
    assert result.entries == (
        RosterEntry("Rogue", 1, "party"),
        RosterEntry("Orc", 2, "foes"),
        RosterEntry("Ogre"),
    )
    assert result.notes == (
        "Skipped line 1, a heading: # Ambush",
        "Skipped line 7, a heading: Later:",
    )
    assert parse_entries("name,hp\nFoes,\nOgre,59") == (RosterEntry("Ogre", 1, "foes", 59),)


TABLES = {
    "commas": format_table(),
    "tabs": format_table("\t"),
    "semicolons": format_table(";"),
    "padded": format_table(" , "),
    "quoted": format_table(row=lambda cells: [f'"{cell}"' for cell in cells]),
    "quoted and padded": format_table(" , ", lambda cells: [f'"{cell}"' for cell in cells]),
    "any order": format_table(row=reversed),
    "from Windows": "\ufeff" + format_table().replace("\n", "\r\n"),
    "from an old Mac": format_table().replace("\n", "\r"),
    "sep line": "sep=;\n" + format_table(";"),
    "empty rows": "\n,,,\n" + format_table().replace("\n", "\n\n,,,,,\n"),
    "empty columns": format_table("\t", lambda cells: ["", *cells, ""]),
    "short row": format_table().replace("-1,", "-1"),
    "Markdown": format_table("|", lambda cells: ["", *cells, ""]).replace("\n", "\n|---|:-:|\n", 1),
    "other words": "Creature;QTY;Team;Hit_Points;Dex save;Init.\n"
    "Fighter;;PC;44 hp;'+2;15,0\nGnoll;x3;Enemy;22\u00a0(5d8);−1;—",
}


@pytest.mark.parametrize("form", TABLES)
def test_table_formats_parse_identically(form):
    assert parse_without_line_numbers(TABLES[form]) == ParseResult(ENTRIES, (), ())


def test_skipped_rows_and_columns_are_noted():
    text = 'Ambush, night 3\nRow,Name,XP,Count,Notes\n1,Gnoll,15,3,"bites,\nthen runs"\n,Total,,3,'
    assert parse_without_line_numbers(text) == ParseResult(
        (RosterEntry("Gnoll", 3, note="bites, then runs"),),
        (),
        (
            "Skipped line 1, a title: Ambush, night 3",
            "Ignored columns: Row, XP",
            "Skipped line 5, a total: Total,,3",
        ),
    )


def test_row_number_column_is_not_count():
    assert parse_entries("#,Name\n1,Ogre\n2,Orc") == (RosterEntry("Ogre"), RosterEntry("Orc"))
    assert parse_entries("#,Name\n4,Ogre\n2,Orc") == (RosterEntry("Ogre", 4), RosterEntry("Orc", 2))


def test_higher_ranked_column_title_takes_precedence():
    assert parse_entries("Monster,Name,Max HP,HP\nOgre,Grug,59,31") == (RosterEntry("Grug", hp=31),)


def test_name_cell_may_have_count_without_count_column():
    assert parse_entries("name,hp\nGnoll x3,22") == (RosterEntry("Gnoll", 3, hp=22),)
    assert parse_entries("Name\n3 gnolls") == (RosterEntry("Gnoll", 3),)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("2 ogres\n\n0 gnolls", 3, "count must be from 1"),
        ("-3 gnolls", 1, "whole number"),
        ("1.5 gnolls", 1, "whole number"),
        ("2d4 gnolls", 1, "how many"),
        ("2-3 gnolls", 1, "how many"),
        ("three gnolls", 1, "digits"),
        ("3", 1, "no name"),
        ("3 gnolls x2", 1, "two counts"),
        ("Gnoll: 3", 1, "a count?"),
        ("3 gnolls and ogre", 1, "each line"),
        ("Fighter, Rogue, Wizard", 1, "each line"),
        ("Party: Fighter", 1, "line of its own"),
        ("Gnoll,3,foes,22", 1, "header"),
        ("Gnoll\tfoes", 1, "header"),
        ("Og\x00re", 1, "cannot be shown"),
        ("x" * 81, 1, "at most 80"),
        ("name,hp\n" + "x" * 81 + ",1", 2, "at most 80"),
        ("name,hp", 1, "no creatures"),
        ("count,hp\n3,22", 1, "no name column"),
        ("name,hp,HP\nOgre,1,2", 1, "Two columns"),
        ("name  count  hp\nOgre  1  59", 1, "tabs, commas or semicolons"),
        ("name,Ogre,Orc\nhp,59,15", 1, "sideways"),
        ("3 gnolls\nname,hp\nOgre,59", 1, "title or a creature"),
        ("name,hp\nWererat, Hybrid Form,33", 2, "3 cells"),
        ("name,hp\nOgre;59", 2, "same way"),
        ('name,hp\n"Ogre,59\nOrc,15', 2, "never closes"),
        ("name,hp\n,59", 2, "no name"),
        ("name,hp\nOgre,22/15", 2, "“22/15”"),
        ("name;hp\nOgre;1.200", 2, "“1.200”"),
        ("name,hp\nOgre,-4", 2, "Hit points must be from 0"),
        ("name,side\nOgre,neutral", 2, "party or foes"),
    ],
)
def test_invalid_line_reports_number_text_and_cause(text, line, message):
    (error,) = parse_without_line_numbers(text).errors
    assert error.line_number == line
    assert error.text == text.split("\n")[line - 1]
    assert message in error.message


def test_lines_around_error_are_parsed():
    assert parse_without_line_numbers("Ogre\n2d4 orcs\nImp").entries == (
        RosterEntry("Ogre"),
        RosterEntry("Imp"),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("150 gnolls\n51 orcs", "201 creatures"),
        ("201 gnolls", "1 to 200"),
        ("9" * 5000 + " gnolls", "at most 80"),
        ("name,count\nOgre," + "9" * 5000, "whole number"),
        ("Ogre\n" * (MAX_LINES + 1), "over 2,000 lines"),
        ("x" * (MAX_TEXT_CHARS + 1), "100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_exceeding_limit_returns_no_entries(text, message):
    result = parse_without_line_numbers(text)
    assert result.entries == ()
    assert message in result.errors[0].message


def test_maximum_roster_and_blank_text_are_valid():
    assert parse_entries("200 gnolls") == (RosterEntry("Gnoll", 200),)
    assert parse_without_line_numbers(" \n\t\n") == ParseResult((), (), ())


TOKENS = [*'\n\n\t,;|" x×:-#().', "name", "hp", "count", "side", "3", "0", "Gnoll", "Foes", "é"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(["", "name,count\n"]), st.lists(st.sampled_from(TOKENS) | st.text()))
def test_parsed_entries_can_be_added_to_fight(header, pieces):
    result = parse_without_line_numbers(header + "".join(pieces))
    entries = [*result.entries, *(error.entry for error in result.errors if error.entry)]
    creatures = tuple(Creature(0, e.name, hp=e.hp) for e in entries for _ in range(e.count))
    fight = apply_command(Fight(), Add(creatures), get_answer=None)[0] if creatures else Fight()
    assert len(fight.creatures) == sum(entry.count for entry in entries)


def test_name_between_side_heading_and_table_reports_error():
    (error,) = parse_without_line_numbers("Party:\nMirabel\n\nname,hp\nGnoll,22").errors
    assert error.line_number == 2
    assert error.message.startswith("Is this a title or a creature?")


def test_label_attached_to_name_is_part_of_name():
    imp, droid = parse_without_line_numbers("Imp AC13HP10\nDroid K9AC3").entries
    assert droid.name == "Droid K9AC3"
    assert droid.armour is None
    assert imp.name == "Imp"
    assert imp.armour == 13
    assert imp.hp == 10


def test_men_at_arms_singularizes_first_word():
    assert parse_without_line_numbers("2 men-at-arms").entries[0].name == "Man-at-arms"
