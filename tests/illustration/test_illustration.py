"""The picture's page contract, layers, token placement and art files."""

import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations
from math import dist, hypot
from pathlib import Path
from typing import get_args
from xml.etree.ElementTree import Element, fromstring

import pytest

import snapcheck
from snapcheck.components.layout import join_layers
from snapcheck.illustration import render_picture
from snapcheck.illustration.art.reader import ART_DIRECTORY, read_parts
from snapcheck.illustration.bridge.geometry import BridgeShape, get_edge_point
from snapcheck.illustration.bridge.placement import MAX_FALLER_Y, MIN_FALLER_Y
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.geometry import FAR, NEAR
from snapcheck.illustration.lanes import LaneSlot, assign_slots
from snapcheck.illustration.thumbnails import render_thumbnail
from snapcheck.illustration.token_art import (
    FEET_Y,
    FIGURE_HALF_WIDTH,
    FIGURE_HEIGHT,
    TOKEN_BOTTOM_Y,
)
from snapcheck.rules.creature import Creature, Side, Size, Status
from snapcheck.rules.falling import FALL_DICE, Fall
from snapcheck.rules.fight import Fight, create_default_fight
from snapcheck.rules.free_fall import FREE_FALL
from snapcheck.rules.scene import Picture
from snapcheck.screens.play.roster import select_creature
from tests.illustration.pictures import (
    LOSS_COMBINATIONS,
    PICTURES_WITH_GROUND,
    SCENES,
    create_fight,
    find_tokens,
    get_centre,
    get_number_points,
    get_scale,
    get_viewport,
    list_changed_layers,
    list_used_parts,
    parse_picture,
    replace_creatures,
)

ART_FILES = sorted(ART_DIRECTORY.glob("*.svg"))
SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"


def test_scenes_cover_every_picture() -> None:
    assert set(SCENES) == set(get_args(Picture))


@pytest.mark.parametrize("picture", SCENES)
@pytest.mark.parametrize("swings", [False, True])
def test_every_state_has_valid_markup_and_the_same_layers(picture: Picture, swings: bool) -> None:
    fight = replace(create_default_fight(), scene=replace(SCENES[picture], swings=swings))
    statuses: list[Status] = ["falling", "landed", "out"]
    pairs = zip(fight.creatures, statuses, strict=False)
    fight = fight.with_creatures(*(replace(c, status=s, fall=Fall(round=2)) for c, s in pairs))
    layers = [layer.get("id") for layer in parse_picture(create_fight(picture))]
    for lost in LOSS_COMBINATIONS:
        state = replace(fight, lost=lost, frayed=(1,), worn=(2, 9), gaps=(9,))
        markup = join_layers(render_picture(state, Focus(4)))
        ids = Counter(re.findall(r' id="([^"]+)"', markup))
        assert [layer.get("id") for layer in parse_picture(state)] == layers
        assert max(ids.values()) == 1
        assert set(re.findall(r"#(pic-[\w-]+)", markup)) <= set(ids)
        assert picture == "bridge" or not re.search("rope|plank", markup)


@pytest.mark.parametrize("picture", SCENES)
def test_only_the_state_layer_is_accessible(picture: Picture) -> None:
    first, *rest = parse_picture(create_fight(picture), description='A "long" <drop>')
    assert first.get("role") == "img"
    assert first.get("aria-label") == 'A "long" <drop>'
    assert {layer.get("aria-hidden") for layer in rest} == {"true"}


@pytest.mark.parametrize("picture", SCENES)
def test_layer_id_matches_its_element(picture: Picture) -> None:
    for layer in render_picture(create_fight(picture)):
        assert fromstring(layer.markup).get("id") == layer.id


@pytest.mark.parametrize("picture", SCENES)
def test_layer_is_scenery_unless_it_has_tokens_or_the_description(picture: Picture) -> None:
    state_layer, *layers = render_picture(create_fight(picture))
    assert not state_layer.is_scenery
    for layer in layers:
        assert layer.is_scenery == ("data-creature" not in layer.markup), layer.id


@pytest.mark.parametrize("picture", SCENES)
def test_momentum_changes_only_the_state_layer(picture: Picture) -> None:
    high_momentum = replace(create_fight(picture), momentum=9)
    assert list_changed_layers(create_fight(picture), high_momentum) == ["layer-markers"]
    assert parse_picture(high_momentum)[0].get("data-sway") == "6"


@pytest.mark.parametrize("picture", PICTURES_WITH_GROUND)
def test_each_damage_state_renders_differently(picture: Picture) -> None:
    fight = create_fight(picture)
    states = [replace(fight, lost=lost) for lost in LOSS_COMBINATIONS]
    states += [replace(fight, frayed=(support,)) for support in range(4)]
    states += [replace(fight, worn=(6,)), replace(fight, worn=(7,)), replace(fight, gaps=(6,))]
    assert len({render_picture(state)[1:] for state in states}) == 23


@pytest.mark.parametrize("picture", SCENES)
def test_tokens_follow_the_page_contract(picture: Picture) -> None:
    fight = create_fight(picture)
    tokens = find_tokens(
        fight.with_creatures(replace(fight.get_creature(2), status="falling")), selected_id=6
    )
    assert [t.findtext("text") for t in tokens.values()] == ["F", "R", "W", "G1", "G2", "G3"]
    assert [t.get("data-space") for t in tokens.values()] == ["3", None, "5", "8", "9", "10"]
    assert tokens["Rogue"].get("data-status") == "falling"
    assert tokens["Wizard"].get("data-action") == select_creature(3).action
    assert tokens["Wizard"].get("data-arg") == "3"
    assert list_used_parts(tokens["Wizard"]) == ["mage-stand", "party-badge"]
    assert list_used_parts(tokens["Gnoll 3"]) == ["raider-stand", "foes-badge", "ring"]


@pytest.mark.parametrize("name", ["<b>Ogre</b>", 'D\'Arcy & "Co" #2', "<", "🐲", "Ярослава"])
def test_creature_names_are_escaped(name: str) -> None:
    tokens = find_tokens(Fight(creatures=(Creature(1, name, position=1),)))
    assert list(tokens) == [name]
    assert [child.tag for child in tokens[name]] == ["use", "use", "text"]


def test_hanging_half_lowers_its_tokens_in_the_holding_pose() -> None:
    level = find_tokens(create_default_fight())
    hanging = find_tokens(replace(create_default_fight(), lost=(0,)))
    assert get_centre(hanging["Fighter"])[1] > get_centre(level["Fighter"])[1] + 20
    assert list_used_parts(hanging["Fighter"]) == ["warrior-reach", "party-badge"]
    assert list_used_parts(hanging["Gnoll 3"]) == ["raider-stand", "foes-badge"]


@pytest.mark.parametrize(("lost", "sign"), [((0, 1), 1), ((2, 3), -1), ((0, 2, 3), -1)])
def test_ladder_hangs_from_the_anchored_end(lost: tuple[int, ...], sign: int) -> None:
    ladder = replace(replace_creatures(Fight(), [1, 6, 12]), lost=lost)
    centres = [get_centre(token) for token in find_tokens(ladder).values()]
    assert parse_picture(ladder)[0].get("data-wall") == ladder.ladder_wall
    assert all(100 < sign * x < 130 for x, _ in centres)
    depths = [y for _, y in centres][::-sign]
    assert depths == sorted(depths)
    assert depths[-1] - depths[0] > 190


@pytest.mark.parametrize("swings", [False, True])
@pytest.mark.parametrize(("lost", "sign"), [((0, 1), 1), ((2, 3), -1), ((0, 2, 3), -1)])
def test_gondola_hangs_from_the_anchored_end(
    lost: tuple[int, ...], sign: int, swings: bool
) -> None:
    scene = replace(SCENES["airship"], swings=swings)
    tokens = find_tokens(
        replace(replace_creatures(Fight(scene=scene), [1, 6, 12]), lost=lost)
    ).values()
    top, middle, bottom = [get_centre(token) for token in tokens][::-sign]
    assert top[1] + 60 < middle[1] < bottom[1] - 60
    assert sign * top[0] > 0 > sign * bottom[0]
    assert all(list_used_parts(token) == ["raider-reach", "foes-badge"] for token in tokens)


@pytest.mark.parametrize("lost", [(0, 1), (2, 3)])
@pytest.mark.parametrize("size", ["medium", "large"])
@pytest.mark.parametrize("positions", [[1, 2, 3, 4, 7, 8, 9, 10, 11, 12, 12], [6] * 8, [3, 3, 9]])
def test_hanging_gondola_figures_do_not_cover_badges(
    lost: tuple[int, ...], size: Size, positions: list[int]
) -> None:
    fight = replace(replace_creatures(create_fight("airship"), positions), lost=lost)
    tokens = find_tokens(
        fight.with_creatures(*(replace(c, size=size) for c in fight.creatures))
    ).values()
    for token, other in permutations(tokens, 2):
        dx, dy = (
            (a - b) / get_scale(token)
            for a, b in zip(get_centre(token), get_centre(other), strict=True)
        )
        assert hypot(dx, dy) > 23.5
        if (figure := token.find("use[@class='pic-figure']")) is not None:
            assert (
                abs(dx) > FIGURE_HALF_WIDTH * get_scale(figure)
                or not 0 < dy < FIGURE_HEIGHT * get_scale(figure) - FEET_Y
            )


def test_tilted_gondola_half_lowers_only_its_own_tokens() -> None:
    level = find_tokens(create_fight("airship"))
    tilted = find_tokens(replace(create_fight("airship"), lost=(0,)))
    assert get_centre(tilted["Fighter"])[1] > get_centre(level["Fighter"])[1] + 10
    assert get_centre(tilted["Gnoll 3"]) == get_centre(level["Gnoll 3"])


@pytest.mark.parametrize(
    ("lost", "dust_count", "stones_count", "heap_count"),
    [((), 0, 0, 0), ((0,), 1, 0, 0), ((0, 3), 2, 2, 0), ((0, 1), 0, 2, 2), ((0, 1, 2, 3), 0, 0, 2)],
)
def test_mine_activates_the_effects_of_each_stage(
    lost: tuple[int, ...], dust_count: int, stones_count: int, heap_count: int
) -> None:
    markup = join_layers(render_picture(replace(create_fight("mine"), lost=lost)))
    active = Counter(re.findall(r'class="pic-([\w-]+)[^"]* is-on"', markup))
    assert active["dust-cloud"] == dust_count
    assert active["falling-stones"] == stones_count
    assert active["heap"] == heap_count


@pytest.mark.parametrize("picture", SCENES)
def test_thumbnail_is_small_aria_hidden_and_has_no_ids(picture: Picture) -> None:
    markup = render_thumbnail(picture)
    assert fromstring(markup).get("aria-hidden") == "true"
    assert len(markup) <= 1500
    assert not re.search(r" id=|href=|url\(", markup)


def test_worn_space_loses_one_plank_and_gap_loses_both() -> None:
    def count_missing(fight: Fight) -> int:
        return len(parse_picture(fight).findall(".//use[@class='is-missing']"))

    assert count_missing(Fight()) == 0
    assert count_missing(Fight(worn=(4,))) == 1
    assert count_missing(Fight(gaps=(4,))) == 2


@pytest.mark.parametrize("spaces", [4, 12, 40])
@pytest.mark.parametrize("lost", [(), (1,), (0, 1)])
def test_eight_tokens_in_one_space_do_not_overlap(spaces: int, lost: tuple[int, ...]) -> None:
    fight = replace(replace_creatures(Fight(spaces=spaces), [2] * 8), lost=lost)
    centres = [get_centre(token) for token in find_tokens(fight).values()]
    assert min(dist(a, b) for a, b in combinations(centres, 2)) > 23.5


@pytest.mark.parametrize("picture", SCENES)
@pytest.mark.parametrize("spaces", [2, 200])
def test_largest_roster_stays_in_the_viewport(picture: Picture, spaces: int) -> None:
    fight = replace_creatures(
        replace(create_fight(picture), spaces=spaces), [n % (spaces + 2) for n in range(200)]
    )
    centres = [get_centre(token) for token in find_tokens(fight).values()]
    assert len(centres) == 200
    depth = get_viewport(fight)[3] if picture == "bridge" else 110
    assert all(abs(x) < 190 and -90 < y < depth for x, y in centres)


@pytest.mark.parametrize("lost", [(), (0,), (3,), (0, 2), (0, 3)])
@pytest.mark.parametrize(
    "positions", [[6, 6, 6, 7, 7, 7], [5, 6, 6, 7, 7, 8], [1, 1, 2, 11, 12, 12]]
)
def test_six_tokens_align_with_their_numbers_without_overlap(
    positions: list[int], lost: tuple[int, ...]
) -> None:
    fight = replace(replace_creatures(Fight(), positions), lost=lost)
    labels = get_number_points(fight)
    centres = [get_centre(token) for token in find_tokens(fight).values()]
    assert [x for x, _ in centres] == pytest.approx([labels[p][0] for p in positions], abs=1)
    assert min(dist(a, b) for a, b in combinations(centres, 2)) > 23.5
    assert min(dist(centre, (x, y - 4)) for centre in centres for x, y in labels.values()) > 14


@pytest.mark.parametrize("lost", [(0, 1), (2, 3), (0, 2, 3)])
def test_ladder_tokens_are_level_with_their_numbers(lost: tuple[int, ...]) -> None:
    positions = [7, 7, 6, 8, 8, 8, 1, 2, 12]
    fight = replace(replace_creatures(Fight(), [*positions, 0, 0, 13, 13]), lost=lost)
    labels = get_number_points(fight)
    centres = [get_centre(token) for token in find_tokens(fight).values()]
    # A number's y is its baseline.
    assert [y + 6 for _, y in centres[:9]] == pytest.approx(
        [labels[p][1] for p in positions], abs=1
    )
    assert min(dist(a, b) for a, b in combinations(centres, 2)) > 33
    assert min(dist(centre, label) for centre in centres for label in labels.values()) > 28


@pytest.mark.parametrize("size", get_args(Size))
@pytest.mark.parametrize("lost", [(), (0,), (0, 2)])
@pytest.mark.parametrize("positions", [[0, 0, 0, 13], [1, 12], [6, 6, 6, 7]])
def test_viewport_contains_every_figure(
    size: Size, lost: tuple[int, ...], positions: list[int]
) -> None:
    fight = replace(replace_creatures(Fight(), positions), lost=lost)
    fight = fight.with_creatures(*(replace(c, size=size) for c in fight.creatures))
    left, right, top, bottom = get_viewport(fight)
    for token in find_tokens(fight).values():
        x, y = get_centre(token)
        figure = token.find("use[@class='pic-figure']")
        figure_scale = 0 if figure is None else get_scale(figure)
        half_width = max(12, FIGURE_HALF_WIDTH * figure_scale)
        assert left <= x - half_width < x + half_width <= right
        assert top <= y + FEET_Y - FIGURE_HEIGHT * figure_scale
        assert y + TOKEN_BOTTOM_Y <= bottom


@pytest.mark.parametrize(
    ("positions", "frayed", "expected"),
    [([3, 10], (), (-168, 168)), ([8, 9], (), (0, 108)), ([8, 9], (0,), (-168, 168))],
)
def test_viewport_crops_the_posts_only_for_a_close_fight_on_sound_ropes(
    positions: list[int], frayed: tuple[int, ...], expected: tuple[int, int]
) -> None:
    fight = replace(replace_creatures(Fight(), positions), frayed=frayed)
    assert get_viewport(fight)[:2] == expected


@pytest.mark.parametrize(
    ("name", "side", "size", "silhouette"),
    [
        ("Ogre", "foes", "medium", "brute"),
        ("Dire wolf 2", "foes", "large", "beast"),
        ("Giant rats", "foes", "small", "beast"),
        ("Young Red DRAGON", "foes", "huge", "dragon"),
        ("Wizard", "party", "medium", "mage"),
        ("Mirabel", "party", "medium", "warrior"),
        ("Wolfgang", "foes", "medium", "warrior"),
        ("Ярослава", "foes", "huge", "brute"),
    ],
)
def test_figure_depends_on_name_and_size(
    name: str, side: Side, size: Size, silhouette: str
) -> None:
    token = find_tokens(Fight(creatures=(Creature(1, name, side, 3, size=size),)))[name]
    assert list_used_parts(token) == [f"{silhouette}-stand", f"{side}-badge"]


def test_figures_scale_with_size_and_stand_above_their_badges() -> None:
    ogres = (Creature(1, "Ogre", position=3, size=size) for size in get_args(Size))
    figures = [find_tokens(Fight(creatures=(ogre,)))["Ogre"][0] for ogre in ogres]
    scales = [get_scale(figure) for figure in figures]
    assert scales == sorted(set(scales))
    assert all(figure.attrib["transform"].startswith("translate(0 -9)") for figure in figures)


@pytest.mark.parametrize("side", [NEAR, FAR])
def test_hanging_half_tilts_without_sagging(side: int) -> None:
    level, tilted = BridgeShape((), None), BridgeShape((side,), None)
    top_x, top = get_edge_point(tilted, 1 - side, 0.25)
    bottom_x, bottom = get_edge_point(tilted, side, 0.25)
    assert top_x == pytest.approx(bottom_x)
    assert bottom - top > 2 * (
        get_edge_point(level, NEAR, 0.25)[1] - get_edge_point(level, FAR, 0.25)[1]
    )
    assert abs(top - get_edge_point(level, 1 - side, 0.25)[1]) < 6
    assert dist(get_edge_point(tilted, NEAR, 0.5), get_edge_point(tilted, FAR, 0.5)) < 5


@pytest.mark.parametrize("lost", [(), (0,), (0, 1), (2, 3)])
@pytest.mark.parametrize("fall_round", [1, 5])
def test_falling_hero_is_the_largest_token_and_overlaps_none(
    lost: tuple[int, ...], fall_round: int
) -> None:
    fight = replace(create_default_fight(), lost=lost)
    hero = replace(fight.get_creature(3), status="falling", fall=Fall(round=fall_round))
    fight = fight.with_creatures(hero)
    others = find_tokens(fight)
    faller = others.pop("Wizard")
    assert all(get_scale(faller) > 1.4 * get_scale(token) for token in others.values())
    assert all(dist(get_centre(faller), get_centre(token)) > 27 for token in others.values())
    assert get_centre(faller)[1] + TOKEN_BOTTOM_Y * get_scale(faller) <= get_viewport(fight)[3]


@pytest.mark.parametrize(
    ("lost", "variants"),
    [
        ((), "taut taut level level taut taut"),
        ((0,), "taut taut tilted level slack taut"),
        ((0, 3), "taut slack tilted tilted slack taut"),
        ((0, 1), "east-ladder"),
        ((1, 2, 3), "west-ladder"),
    ],
)
@pytest.mark.parametrize("spaces", [12, 25, 200])
def test_deck_sprites_contain_every_plank_once(
    lost: tuple[int, ...], variants: str, spaces: int
) -> None:
    deck = parse_picture(Fight(spaces=spaces, lost=lost)).findall(".//*[@id='layer-deck']//svg")
    assert [c.get("class") for c in deck if len(c)] == [f"pic-{n} is-on" for n in variants.split()]
    assert sum(len(sprite.findall("use")) for sprite in deck) == max(spaces, 24)


@pytest.mark.parametrize("side", get_args(Side))
@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 6, 10, 20])
def test_fallers_beside_the_ladder_stay_above_the_caption(side: Side, count: int) -> None:
    fight = replace(replace_creatures(Fight(), [6] * count), lost=(0, 1))
    fallers = (replace(c, side=side, status="falling", fall=Fall()) for c in fight.creatures)
    tokens = find_tokens(fight.with_creatures(*fallers)).values()
    assert all(
        MIN_FALLER_Y <= get_centre(t)[1] <= MAX_FALLER_Y - TOKEN_BOTTOM_Y * get_scale(t)
        for t in tokens
    )
    assert all(
        dist(get_centre(a), get_centre(b)) > 22 * get_scale(a) for a, b in combinations(tokens, 2)
    )


def test_assign_slots_moves_only_overlapping_targets() -> None:
    assert assign_slots((0, 30), 24, 3, -100, 100) == (LaneSlot(0, 0), LaneSlot(30, 0))
    assert assign_slots((0, 20), 24, 3, -100, 100) == (LaneSlot(0, 0), LaneSlot(24, 0))
    assert assign_slots((0, 0), 24, 3, -100, 100) == (LaneSlot(0, 0), LaneSlot(0, 1))
    assert assign_slots((80, 100), 24, 3, -100, 100) == (LaneSlot(76, 0), LaneSlot(100, 0))


def test_faller_descends_as_the_die_shrinks() -> None:
    def find_faller(status: Status, fall_round: int) -> Element:
        creature = Creature(1, "Icarus", status=status, fall=Fall(round=fall_round))
        return find_tokens(Fight(scene=FREE_FALL, creatures=(creature,)))["Icarus"]

    falling = [find_faller("falling", n) for n in range(1, 8)]
    dice = [token.findtext("g/text") for token in falling]
    assert dice == [None, "d12", "d10", "d8", "d6", "d4", "d3"]
    depths = [
        get_centre(token)[1]
        for token in (find_faller("standing", 1), *falling, find_faller("landed", 7))
    ]
    assert depths == sorted(set(depths))


def test_render_picture_imports_only_its_own_picture() -> None:
    script = (
        "import sys; from snapcheck.rules.fight import Fight;"
        "from snapcheck.illustration import render_picture;"
        "render_picture(Fight()); print(*sys.modules)"
    )
    root = Path(snapcheck.__file__).parents[1]
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert [picture for picture in SCENES if f"snapcheck.illustration.{picture}" in modules] == [
        "bridge"
    ]


@pytest.mark.parametrize("file", ART_FILES, ids=lambda file: file.name)
def test_art_file_is_self_contained(file: Path) -> None:
    source = file.read_text(encoding="utf-8")
    root = fromstring(source)
    ids = Counter(element.get("id") for element in root.iterfind(".//*[@id]"))
    assert root.tag == f"{SVG_NAMESPACE}svg"
    assert len(root.attrib["viewBox"].split()) == 4
    assert max(ids.values()) == 1
    assert set(re.findall(r'(?:href="|url\()([^")]+)', source)) <= {f"#{name}" for name in ids}
    # An element outside a top-level group would be visible in the file but not in the page.
    top = {
        child.tag.removeprefix(SVG_NAMESPACE)
        for child in root
        if child.tag.startswith(SVG_NAMESPACE)
    }
    assert top <= {"title", "desc", "metadata", "defs", "g"}


def test_every_art_part_is_rendered() -> None:
    falls = (Fall(round=n + 2) for n in range(len(FALL_DICE)))
    fallers = (Creature(n, "Orc", status="falling", fall=fall) for n, fall in enumerate(falls))
    fights = [
        *map(create_fight, PICTURES_WITH_GROUND),
        Fight(scene=FREE_FALL, creatures=tuple(fallers)),
        Fight(lost=(0, 1, 2, 3)),
    ]
    markup = "".join(join_layers(render_picture(fight)) for fight in fights)
    markup += "".join(map(render_thumbnail, SCENES))
    parts = {(file.name, *part) for file in ART_FILES for part in read_parts(file).items()}
    assert parts
    assert [(file, name) for file, name, (content, _) in parts if content not in markup] == []


def test_read_parts_ignores_editor_metadata(tmp_path: Path) -> None:
    (tmp_path / "saved.svg").write_text(
        """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
        <!-- Made with <g id="an-editor"> -->
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
             xmlns:editor="urn:editor" viewBox="0 0 9 9">
          <editor:view zoom="2" />
          <defs id="defs1"><linearGradient id="gradient7" /></defs>
          <g id="preview"><rect width="9" height="9" /></g>
          <g id='die' editor:label="Die" transform="translate(4,-2.5)">
            <title>A die</title>
            <g id="g12">
              <path id="path3" fill="url(#gradient7)"
                    d="M0 0
                       h4"></path> <!-- its edge -->
            </g>
            <use xlink:href="#pic-pip" />
            <text>
              d4 &amp; up
            </text>
          </g>
        </svg>"""
    )
    die = '<path fill="url(#gradient7)" d="M0 0 h4"/><use href="#pic-pip"/><text>d4 &amp; up</text>'
    assert read_parts(tmp_path / "saved.svg") == {
        "die": (die, (4, -2.5)),
        "defs": ('<linearGradient id="gradient7"/>', (0, 0)),
    }
