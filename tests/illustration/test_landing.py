"""Soft and hard landings, and the bottom of the bridge's ravine."""

from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from snapcheck.rules.creature import Creature
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Fight
from tests.illustration.pictures import (
    SCENES,
    find_tokens,
    get_centre,
    get_scale,
    get_viewport,
    list_used_parts,
    parse_picture,
)

ALL_LOST = (0, 1, 2, 3)
SOFT = Creature(1, "Wizard", "party", 4, "landed", Fall(300, is_soft=True))
HARD = Creature(2, "Fighter", "party", 8, "landed", Fall(300, impact=70))


@pytest.mark.parametrize("picture", [picture for picture in SCENES if picture != "airship"])
def test_only_a_hard_landing_has_a_crater(picture):
    tokens = find_tokens(Fight(SCENES[picture], lost=ALL_LOST, creatures=(SOFT, HARD)))
    assert list_used_parts(tokens["Wizard"]) == ["mage-stand", "party-badge"]
    assert "rotate(0deg)" in tokens["Wizard"].attrib["style"]
    assert list_used_parts(tokens["Fighter"])[1] in ("down", "sunk")


@pytest.mark.parametrize(("lost", "is_shown"), [((), False), ((0, 1), False), (ALL_LOST, True)])
def test_riverbed_is_drawn_only_once_the_bridge_has_fallen(lost, is_shown):
    sprite = parse_picture(Fight(lost=lost, creatures=(HARD,))).find("*[@id='layer-riverbed']/svg")
    assert bool(len(sprite)) == is_shown


@pytest.mark.parametrize("creature_count", [1, 6, 10, 40, 200])
def test_landed_creatures_are_in_the_viewport_without_overlap(creature_count):
    landed = tuple(replace(HARD, id=n, name=f"Orc {n}") for n in range(1, creature_count + 1))
    fight = Fight(lost=ALL_LOST, creatures=landed)
    left, right, top, bottom = get_viewport(fight)
    tokens = list(find_tokens(fight).values())
    centres, scale = [get_centre(token) for token in tokens], get_scale(tokens[0])
    assert all(left < x < right and top < y < bottom for x, y in centres)
    assert all(dist(a, b) > 24 * scale for a, b in combinations(centres, 2))
