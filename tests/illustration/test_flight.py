"""Fliers and their passengers in every picture with supports."""

import re
from dataclasses import replace
from itertools import combinations
from math import dist
from typing import get_args

import pytest

from snapcheck.illustration.flight_layout import CEILING_Y
from snapcheck.illustration.geometry import Box
from snapcheck.illustration.occupancy import OccupancyGrid
from snapcheck.illustration.silhouettes import Silhouette
from snapcheck.rules.creature import Creature, Size
from snapcheck.rules.falling import Fall
from tests.illustration.pictures import (
    LOSS_COMBINATIONS,
    PICTURES_WITH_GROUND,
    create_fight,
    find_tokens,
    get_centre,
    get_number_points,
    get_scale,
    get_viewport,
    list_changed_layers,
    list_used_parts,
    parse_picture,
)

DRAGON = Creature(7, "Dragon", "foes", 6, "flying", flies=True, size="huge")
HERO = Creature(8, "Ilse", "party", 6, "carried", carrier_id=7)
STAGE_LOSSES = [(), (0,), (0, 3), (0, 1), (2, 3), (0, 1, 2, 3)]


def create_flight(picture, position=6, lost=(), airborne=(DRAGON, HERO)):
    fight = create_fight(picture)
    grounded = fight.creatures if len(lost) < 4 else ()
    moved = (replace(c, position=position) for c in airborne)
    return replace(fight, lost=lost, creatures=(*grounded, *moved))


def find_shadow(fight):
    return parse_picture(fight).find(".//g[@id='pic-shadow-7']")


@pytest.mark.parametrize("picture", PICTURES_WITH_GROUND)
def test_airborne_tokens_follow_the_page_contract_at_every_stage(picture):
    for lost in LOSS_COMBINATIONS:
        fight = create_flight(picture, lost=lost, airborne=(DRAGON, replace(HERO, down=True)))
        tokens, root = find_tokens(fight), parse_picture(fight)
        for name, status in (("Dragon", "flying"), ("Ilse", "carried")):
            assert tokens[name].get("data-status") == status
            assert tokens[name].get("data-space") == "6"
            assert tokens[name].get("data-action")
        ids = {element.get("id") for element in root.iter()}
        assert {f"pic-{part}" for part in list_used_parts(root)} <= ids


@pytest.mark.parametrize("picture", PICTURES_WITH_GROUND)
@pytest.mark.parametrize("lost", STAGE_LOSSES)
def test_airborne_badges_overlap_no_other_badge(picture, lost):
    for position in (0, 1, 4, 9, 12, 13):
        tokens = find_tokens(create_flight(picture, position, lost))
        for name in ("Dragon", "Ilse"):
            token = tokens.pop(name)
            for other in tokens.values():
                min_distance = 11.5 * (get_scale(token) + get_scale(other))
                assert dist(get_centre(token), get_centre(other)) > min_distance, position


@pytest.mark.parametrize("picture", PICTURES_WITH_GROUND)
def test_flier_is_above_its_space_and_the_token_there(picture):
    fight = create_flight(picture, position=5)
    tokens = find_tokens(fight)
    (x, y), (ground_x, ground_y) = get_centre(tokens["Dragon"]), get_centre(tokens["Wizard"])
    assert x == pytest.approx(get_number_points(fight)[5][0], abs=4)
    assert get_scale(tokens["Dragon"]) == 1
    assert y < get_centre(tokens["Ilse"])[1] < ground_y - 55
    assert dist(get_centre(find_shadow(fight)), (ground_x, ground_y)) < 6


@pytest.mark.parametrize("picture", PICTURES_WITH_GROUND)
def test_passenger_keeps_its_offset_when_the_carrier_moves(picture):
    offsets = []
    for position in (4, 8):
        tokens = find_tokens(create_flight(picture, position))
        pairs = zip(get_centre(tokens["Ilse"]), get_centre(tokens["Dragon"]), strict=True)
        offsets.append([a - b for a, b in pairs])
    assert offsets[0] == pytest.approx(offsets[1], abs=0.2)


@pytest.mark.parametrize("carrier_name", ["Dragon", "Angel"])
@pytest.mark.parametrize("passenger_count", [2, 3, 9])
def test_passenger_badges_do_not_overlap(carrier_name, passenger_count):
    passengers = [replace(HERO, id=10 + n, name=f"Hero {n}") for n in range(passenger_count)]
    airborne = replace(DRAGON, name=carrier_name), *passengers
    tokens = find_tokens(create_flight("bridge", lost=(0, 1, 2, 3), airborne=airborne)).values()
    for a, b in combinations(tokens, 2):
        assert dist(get_centre(a), get_centre(b)) > 23 * get_scale(a)


@pytest.mark.parametrize("silhouette", get_args(Silhouette))
def test_every_flying_figure_has_spread_wings(silhouette):
    name = {"warrior": "Knight", "raider": "Orc", "brute": "Ogre", "beast": "Wolf"}.get(
        silhouette, silhouette
    )
    fight = create_flight("bridge", airborne=(replace(DRAGON, name=name, flies=False),))
    expected = ["spread-dragon"] if name == "dragon" else ["spread-wings", f"{silhouette}-stand"]
    assert list_used_parts(find_tokens(fight)[name]) == [*expected, "foes-badge"]


@pytest.mark.parametrize("picture", PICTURES_WITH_GROUND)
def test_passenger_of_a_fallen_carrier_is_drawn_while_the_command_is_pending(picture):
    carrier = replace(DRAGON, status="landed", fall=Fall())
    token = find_tokens(create_flight(picture, airborne=(carrier, HERO)))["Ilse"]
    assert token.get("data-status") == "carried"


def test_shadow_needs_ground_but_its_line_does_not():
    fight = create_flight("bridge")
    assert list_used_parts(find_shadow(fight)) == ["flier-shadow"]
    for groundless in (replace(fight, gaps=(6,)), create_flight("bridge", lost=(0, 1, 2, 3))):
        assert list_used_parts(find_shadow(groundless)) == []
        assert find_shadow(groundless).find("g/path") is not None


@pytest.mark.parametrize(("lost", "sign"), [((0, 1), 1), ((2, 3), -1)])
def test_flier_is_beside_the_ladder_and_level_with_its_space(lost, sign):
    fight = create_flight("bridge", lost=lost)
    x, y = get_centre(find_tokens(fight)["Dragon"])
    assert sign * x < 40
    assert y == pytest.approx(get_number_points(fight)[6][1] - 6, abs=4)


@pytest.mark.parametrize("size", get_args(Size))
@pytest.mark.parametrize("lost", STAGE_LOSSES)
def test_bridge_viewport_contains_the_dragon_and_its_passenger(size, lost):
    for position in (0, 2, 7, 13):
        fight = create_flight("bridge", position, lost, (replace(DRAGON, size=size), HERO))
        left, right, top, bottom = get_viewport(fight)
        tokens = find_tokens(fight)
        (x, y), scale = get_centre(tokens["Dragon"]), get_scale(tokens["Dragon"])
        wing_scale = scale * get_scale(tokens["Dragon"][0]) / 2
        assert left - 1 <= x - 80 * wing_scale < x + 80 * wing_scale <= right + 1
        assert top <= y - 66 * wing_scale
        hero_x, hero_y = get_centre(tokens["Ilse"])
        assert left < hero_x < right
        assert hero_y < bottom


@pytest.mark.parametrize("picture", PICTURES_WITH_GROUND[1:])
@pytest.mark.parametrize("flier_count", [3, 12, 194])
def test_many_fliers_stay_under_the_ceiling(picture, flier_count):
    fliers = [replace(DRAGON, id=10 + n, name=f"Drake {n}") for n in range(flier_count)]
    tokens = find_tokens(create_flight(picture, 12, airborne=fliers))
    for flier in fliers:
        (x, y), scale = get_centre(tokens[flier.name]), get_scale(tokens[flier.name])
        assert abs(x) + 80 * scale < 196
        assert y - 75 * scale > CEILING_Y - 1


@pytest.mark.parametrize("picture", PICTURES_WITH_GROUND)
def test_take_off_and_drop_keep_the_token_order(picture):
    """Moving an element in the DOM would cancel its transition."""
    standing = [replace(c, status="standing", carrier_id=None) for c in (DRAGON, HERO)]
    dropped = replace(HERO, status="falling", carrier_id=None, fall=Fall())
    states = standing, (DRAGON, HERO), (DRAGON, dropped)
    assert len({tuple(find_tokens(create_flight(picture, airborne=s))) for s in states}) == 1


@pytest.mark.parametrize("picture", PICTURES_WITH_GROUND)
def test_airspace_flag_is_set_only_while_a_creature_is_airborne(picture):
    def has_flag(fight):
        return parse_picture(fight).find("*[@data-airborne]") is not None

    fight = create_flight(picture)
    assert has_flag(fight)
    assert not has_flag(create_fight(picture))
    assert list_changed_layers(fight, replace(fight, momentum=5)) == ["layer-markers"]


def test_dropped_gondola_keeps_the_position_markers_of_the_level_one():
    def list_markers(lost):
        markers = parse_picture(create_flight("airship", lost=lost)).iterfind(".//*[@data-place]")
        return [re.findall(r"-?\d+", marker.attrib["d"]) for marker in markers]

    assert list_markers((0, 1, 2, 3)) == list_markers(())


def test_occupancy_grid_returns_the_nearest_free_offset():
    grid, box = OccupancyGrid(Box(0, 40, 0, 8)), Box(12, 20, 0, 8)
    assert grid.find_free_offset(box) == (0, (0, 0))
    assert grid.find_free_offset(box, max_bottom=4) is None
    grid.occupy_box(Box(-50, 15, -50, 50))
    assert grid.find_free_offset(box) == (4, (4, 0))
    grid.occupy_box(Box(20, 90, 4, 5))
    assert grid.find_free_offset(box) is None
