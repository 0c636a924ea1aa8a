"""A stat block gives the same entry at any column width."""

from random import Random

import pytest

from snapcheck.roster_parser.context import RosterEntry
from snapcheck.roster_parser.parser import parse_roster
from tests.roster_parser.generated_blocks import LAYOUTS, generate_block, wrap_text
from tests.roster_parser.layouts import BLOCKS

WIDTHS = range(30, 101)


def parse_entries(text):
    result = parse_roster(text)
    assert result.errors == (), text
    return [entry._replace(note="", line_number=0) for entry in result.entries]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_consecutive_blocks_parse_at_every_width(layout):
    rng = Random(layout)
    for width in WIDTHS:
        texts, expected = zip(*(generate_block(layout, rng) for _ in range(2)), strict=True)
        text = wrap_text("\n".join([*texts, "3 gnolls"]), width)
        assert parse_entries(text) == [*expected, RosterEntry("Gnoll", 3)], text


def test_block_without_line_breaks_parses_at_every_width():
    text, expected = BLOCKS["run into one line"]
    for width in WIDTHS:
        assert parse_entries(wrap_text(text, width)) == [expected], width


@pytest.mark.parametrize("second", ["Ogre", "3 gnolls", "Mirabel the Brave, 27/31 hp, init 14"])
def test_one_line_block_is_not_joined_to_next(second):
    first = "Imp Tiny fiend, lawful evil AC 13 HP 10"
    assert parse_entries(f"{first}\n{second}") == [*parse_entries(first), *parse_entries(second)]


def test_wrapped_sentence_is_one_line_of_note():
    trait = "Dirge. Each foe within 30 feet takes 7 (2d6) psychic damage, unless the song ends."
    for width in WIDTHS:
        (entry,) = parse_roster(wrap_text(f"Moth\nHP 9\n{trait}", width)).entries
        assert entry.note == trait


@pytest.mark.parametrize("second", ["goblin, AC 13", "3 gnolls", "imp", "Ogre, 59 hp."])
@pytest.mark.parametrize(
    "first",
    [
        "Mirabel the Brave, 27/31 hp, Dex +3, init 14",
        "Sir Bors the Younger of the Animated Armor",
        "Very Large Rat, 9 hp, AC 12, speed 30 ft.",
    ],
)
def test_long_list_item_is_not_joined_to_next(first, second):
    assert parse_entries(f"Foes:\n{first}\n{second}") == [
        *parse_entries(f"Foes:\n{first}"),
        *parse_entries(f"Foes:\n{second}"),
    ]
