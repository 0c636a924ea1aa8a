"""Turns, damage and movement, within the tap budget."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Fight
from tests.browser import gm
from tests.screens import party

HEROES = ("Fighter", "Rogue", "Wizard", "Mirabel")
ROLLS = {"Fighter": 40, "Rogue": 35, "Wizard": 30, "Mirabel": 25}  # higher than any d20


def create_ten_creature_fight():
    heroes = [Creature(n, name, "party", n + 1, hp=30) for n, name in enumerate(HEROES, 1)]
    gnolls = [Creature(n + 4, f"Gnoll {n}", "foes", n + 6, hp=22) for n in range(1, 6)]
    ogre = Creature(10, "Ogre", "foes", 12, hp=159, hidden=True, initiative_bonus=-20)
    return Fight(creatures=(*heroes, *gnolls, ogre))


@pytest.fixture
def page(new_page, site_url):
    return new_page(gm.create_link(site_url, create_ten_creature_fight()))


def get_token(page, name):
    return page.locator(f'[data-creature="{name}"]')


def get_centre(element):
    gm.wait_for_picture(element.page)
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def get_space_label(page, space):
    return page.locator(".pic-space-numbers").get_by_text(str(space), exact=True)


def test_each_task_meets_tap_budget(page):
    with gm.count_taps(page) as taps:
        gm.start_turn_order(page, **ROLLS)
    gm.expect_state(page, turn="Fighter")
    assert taps.count <= 8

    gm.tap_buttons(page, "Next")  # a turn that changes nothing: 1
    gm.expect_state(page, turn="Rogue")

    gm.tap_buttons(page, "Swing sword", "Next")  # act and pass: 2
    gm.expect_state(page, turn="Wizard", momentum=2)

    page.touchscreen.tap(*get_centre(get_space_label(page, 6)))  # move, act and pass: 3
    gm.tap_buttons(page, "Stand still", "Next")
    gm.expect_state(page, turn="Mirabel", momentum=1)
    assert gm.get_positions(page)["Wizard"] == 6

    with gm.count_taps(page) as taps:
        gm.select_creature(page, "Gnoll 2")
        gm.tap_buttons(page, "Damage", "1", "5", "Deal")
    expect(page.locator("#chip-6")).to_contain_text("7/22")
    assert taps.count <= 3

    gm.tap_buttons(page, "Next", "All 5", "Swing sword", "Next")  # copies do the same and pass: 3
    gm.expect_state(page, turn="Ogre", momentum=6)

    gm.select_creature(page, "Gnoll 1")  # shove: 2
    gm.tap_buttons(page, "Falls")
    expect(get_token(page, "Gnoll 1")).to_have_attribute("data-status", "falling")
    gm.select_creature(page, "Gnoll 3")  # mark as down: 3
    gm.tap_buttons(page, "More", "Down")
    expect(get_token(page, "Gnoll 3")).to_have_attribute("data-status", "down")
    gm.select_creature(page, "Ogre")  # reveal: 2
    gm.tap_buttons(page, "Reveal")
    expect(page.locator("#chip-10")).not_to_contain_class("hidden")


def test_attack_on_a_target_takes_four_taps(new_page, site_url):
    page = new_page(gm.create_link(site_url, party.FIGHT))
    with gm.count_taps(page) as taps:
        gm.select_creature(page, "Ogre")
        expect(page.locator("#selection")).to_contain_text("Brakka → Ogre, armour 11")
        gm.tap_buttons(page, "Swing sword", "8", "Deal", "Next")
    expect(page.locator("#chip-5")).to_contain_text("51/59")
    gm.expect_state(page, turn="Ilse", momentum=2)
    assert taps.count == 4


@pytest.mark.parametrize("turn", [(1,), (6, 7, 8)])
def test_crowded_screen_meets_layout_budget(new_page, site_url, turn):
    fight = replace(party.FIGHT, turn=turn)
    fight = party.update_creature(fight, "Wren", status="falling", fall=Fall(300, 2))
    fight = party.update_creature(fight, "Ilse", holding=True, tags=(Tag("blessed", 3),))
    page = new_page(gm.create_link(site_url, fight))
    gm.tap_buttons(page, "Swing sword", "Swing sword", "Undo")
    gm.select_creature(page, "Ogre")
    expect(page.locator("#chip-2")).to_contain_text("22/22 holding blessed 3")
    gm.wait_for_picture(page)
    assert page.locator("#scene").bounding_box()["height"] >= 0.4 * 640
    assert page.locator("main :is(button, input, a):not(#chips *):visible").count() <= 18
    tops = page.locator("#dock button").evaluate_all("all => all.map((b) => b.offsetTop)")
    assert len(tops) == 5
    assert len(set(tops)) == 1
    assert gm.find_clipped(page, "#action-area button, #controls button") == []
    truncated = "all => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent)"
    assert page.locator("#chips .tags span, #dock small").evaluate_all(truncated) == []
    gm.tap_buttons(page, "Damage")
    assert gm.find_clipped(page, "#action-area button") == []


def test_roster_scrolls_to_the_turn(new_page, site_url):
    creatures = tuple(
        Creature(n, f"Hero {n}", "party", n % 12, hp=9, is_split=True) for n in range(1, 15)
    )
    page = new_page(gm.create_link(site_url, Fight(creatures=creatures, turn=(1,))))
    expect(page.locator("#chip-14")).not_to_be_in_viewport(ratio=0.9)
    gm.press_keys(page, *"n" * 13)
    expect(page.locator("#chip-14")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(("width", "height"), [(844, 390), (667, 375), (568, 320)])
def test_landscape_phone_shows_every_action(new_page, new_profile, site_url, width, height):
    fight = replace(create_ten_creature_fight(), turn=(1,))
    fight = fight.with_creatures(
        replace(fight.get_creature(3), status="falling", fall=Fall(300, 2))
    )
    profile = new_profile(viewport={"width": width, "height": height})
    page = new_page(gm.create_link(site_url, fight), profile=profile)
    chips = ", #chips button" * (height > 320)  # the smallest has one row, which scrolls
    buttons = f":is(#selection, #dock, #controls, #gauge) button{chips}"
    assert gm.find_clipped(page, buttons) == []
    gm.tap_buttons(page, "Damage")
    assert gm.find_clipped(page, f"#selection button{chips}") == []


def test_turn_marker_shows_on_downed_hero_and_skips_downed_copy(new_page, site_url):
    fight = replace(create_ten_creature_fight(), turn=(4,))
    finished = (
        replace(fight.get_creature(creature_id), is_turn_over=True) for creature_id in (1, 2, 3)
    )
    down = (replace(fight.get_creature(creature_id), down=True) for creature_id in (4, 6))
    page = new_page(gm.create_link(site_url, fight.with_creatures(*finished, *down)))
    accent = gm.get_button(page, "Next").evaluate("next => getComputedStyle(next).backgroundColor")
    expect(page.locator("#chip-4")).to_have_css("background-color", accent)
    expect(page.locator("#chip-5")).to_have_attribute("data-order", "next")
    gm.tap_buttons(page, "1 gone")
    expect(page.locator("#chip-6")).not_to_have_attribute("data-order", "next")
    expect(get_token(page, "Gnoll 2").locator(".pic-turn-marker")).to_have_count(0)


def test_long_drag_moves_token_and_suggests_quick_move(page):
    gm.start_turn_order(page, **ROLLS)
    page.mouse.move(*get_centre(get_token(page, "Fighter").locator("text")))
    page.mouse.down()
    page.mouse.move(*get_centre(get_space_label(page, 6)), steps=4)
    page.mouse.up()
    expect(get_token(page, "Fighter")).to_have_attribute("data-space", "6")
    expect(page.locator("#selection")).to_contain_text("moved 20 ft")
    expect(gm.get_button(page, "Quick move")).to_contain_class("suggested")
    gm.expect_state(page, momentum=1)


def test_fall_card_opens_at_start_of_fallers_turn(page):
    gm.toggle_own_dice(page)
    gm.start_turn_order(page, **ROLLS)
    gm.tap_buttons(page, "More", "Falls", *["Next"] * 5, "End round")
    gm.tap_faces(page, 6)
    expect(gm.get_card(page, "fall")).to_contain_text("Fighter is falling")
    gm.expect_state(page, round=2, turn="Fighter")


def test_keyboard_advances_turns_and_applies_damage(page):
    gm.start_turn_order(page, **ROLLS)
    gm.select_creature(page, "Fighter")
    gm.press_keys(page, "d", "1", "9", "Backspace", "2", "Enter")
    expect(page.locator("#chip-1")).to_contain_text("18/30")
    page.locator("#chip-1").click()
    gm.press_keys(page, "d", "5", "h", "n")
    expect(page.locator("#chip-1")).to_contain_text("23/30")
    gm.expect_state(page, turn="Rogue")
    gm.press_keys(page, "k")
    expect(get_token(page, "Rogue")).to_have_attribute("data-status", "down")
