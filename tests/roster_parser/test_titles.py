import pytest

from snapcheck.roster_parser.parser import parse_roster

LISTS = {
    "a gap, then names": "\nOgre\nImp",
    "a gap, then counts": "\n3 gnolls\nOgre",
    "a ruler": "-----\nOgre\nImp",
    "counts": "3 gnolls\n2 orcs",
    "fields": "Ogre, 59 hp\nImp (AC 13)",
    "bullets": "- Ogre\n- Imp",
    "sides": "Party:\nMirabel\nFoes:\nOgre",
    "a stat block": "Ravine Troll\nLarge giant\nArmor Class 15\nHit Points 84",
    "fields, then a table": "Ogre, 59 hp\n\nname,hp\nImp,10",
}


def get_names(result):
    return [entry.name for entry in result.entries]


@pytest.mark.parametrize("kind", LISTS)
def test_possible_title_reports_error_resolved_by_heading_or_count(kind):
    below = get_names(parse_roster(LISTS[kind]))
    result = parse_roster(f"Bridge ambush\n{LISTS[kind]}")
    (error,) = result.errors
    assert error.line_number == 1
    assert error.message.startswith("Is this a title or a creature?")
    assert get_names(result) == below

    title = parse_roster(f"# Bridge ambush\n{LISTS[kind]}")
    assert get_names(title) == below
    assert title.errors == ()
    creature = parse_roster(f"1 Gnoll chief\n{LISTS[kind]}")
    assert get_names(creature) == ["Gnoll chief", *below]
    assert creature.errors == ()


@pytest.mark.parametrize("below", ["\nOgre\nImp", "Ogre, 59 hp\nImp, 10 hp", "- Ogre"])
def test_one_word_title_reports_error(below):
    assert [error.line_number for error in parse_roster(f"Ambush\n{below}").errors] == [1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gnoll chief", ["Gnoll chief"]),
        ("Gnoll chief\nOgre\nImp", ["Gnoll chief", "Ogre", "Imp"]),
        ("Gnoll chief\n\nOgre\n\nImp", ["Gnoll chief", "Ogre", "Imp"]),
        ("Gnoll chief\nOgre\n\n3 gnolls", ["Gnoll chief", "Ogre", "Gnoll"]),
        ("Gnoll chief\n3 gnolls\nOgre", ["Gnoll chief", "Gnoll", "Ogre"]),
        ("Ogre\n3 gnolls", ["Ogre", "Gnoll"]),
        ("- Gnoll chief\n- 3 gnolls", ["Gnoll chief", "Gnoll"]),
        ('"Gnoll chief"\n\n3 gnolls', ["Gnoll chief", "Gnoll"]),
        ("Foes:\nGnoll chief\n\n3 gnolls", ["Gnoll chief", "Gnoll"]),
        ("Name\nGnoll chief\n3 gnolls", ["Gnoll chief", "Gnoll"]),
        ("Gnoll chief\nHP 40\n\n3 gnolls", ["Gnoll chief", "Gnoll"]),
    ],
)
def test_first_line_formatted_like_others_is_creature(text, expected):
    result = parse_roster(text)
    assert get_names(result) == expected
    assert result.errors == ()
