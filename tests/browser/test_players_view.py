"""The screens that players see: the players' view, and the rules."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from snapcheck.rules.builtin_scenes import MINE
from snapcheck.rules.fight import Cover, create_default_fight
from snapcheck.serialization.links import decode_link
from tests.browser import gm
from tests.browser.test_storage import LIST_STORED_JS


def add_secrets(page):
    gm.paste_creatures(page, "name,hp,save\nOgre,777,55")
    gm.tap_buttons(page, "Menu", "Edit encounter")
    page.get_by_label("Difficulty").fill("4321")
    gm.tap_buttons(page, "Play")


def test_second_window_follows_gm_offline(page, profile, wait_until_ready):
    add_secrets(page)
    page.wait_for_selector("[data-offline=ready]", state="attached")
    profile.set_offline(True)
    gm.tap_buttons(page, "Menu", "Show players")
    with profile.expect_page() as page_info:
        page.get_by_role("link", name="Second window").tap()
    second_window = wait_until_ready(page_info.value)
    gm.tap_buttons(page, "Close", "Swing sword")
    gm.expect_state(second_window, momentum=2, screen="players")
    gm.cut_support(page, "East near")
    gm.tap_buttons(page, "Roll for them")
    gm.accept_card(page)
    expect(second_window.locator("#caption")).to_contain_text("East near rope is destroyed!")
    expect(second_window.locator("[data-creature=Ogre]")).to_have_attribute(
        "data-status", "falling"
    )
    assert re.findall("4321|777", second_window.locator("main").text_content()) == []
    expect(second_window.get_by_role("button")).to_have_accessible_name("Sound")


def test_second_window_reports_closed_tab_and_follows_next(
    page, profile, new_page, wait_until_ready
):
    gm.tap_buttons(page, "Swing sword", "Menu", "Show players")
    with profile.expect_page() as page_info:
        page.get_by_role("link", name="Second window").tap()
    second_window = wait_until_ready(page_info.value)
    gm.expect_state(second_window, momentum=2)
    page.close()
    expect(second_window.locator("#bar")).to_contain_text("the GM’s tab is closed")

    page = new_page()
    expect(second_window.locator("#bar p")).to_have_text("Round 1")
    expect(page.locator("#bar .visibility")).to_have_text("Shown 2nd window")
    gm.tap_buttons(page, "Swing sword")
    gm.expect_state(second_window, momentum=3)
    second_window.close()
    expect(page.locator("#bar .visibility")).to_have_count(0)


def test_player_link_omits_secrets_and_stores_nothing(page, new_page, new_profile):
    add_secrets(page)
    gm.tap_buttons(page, "Swing sword", "Share", "For the players")
    link = page.get_by_label("Link", exact=True).input_value()
    fight = decode_link(link).state.fight
    ogre = fight.creatures[-1]
    assert ogre.name == "Ogre"
    assert ogre.hp is None
    assert ogre.bonus is None
    assert fight.options.difficulty == 12
    viewer = new_page(link, profile=new_profile())
    gm.expect_state(viewer, momentum=2, screen="players")
    expect(viewer.locator("#gauge")).to_contain_text("1 snap · 2 plank · 3–6 safe")
    for event_type in ("visibilitychange", "pagehide"):  # on which a GM's tab flushes
        viewer.evaluate("(kind) => dispatchEvent(new Event(kind))", event_type)
    assert viewer.evaluate("Object.keys(localStorage)") == []
    assert viewer.evaluate(LIST_STORED_JS) == []


def test_second_window_in_other_browser_explains_empty_scene(new_page, site_url):
    page = new_page(f"{site_url}#players")
    expect(page.get_by_role("status")).to_contain_text("in this same browser")
    assert gm.get_positions(page) == {}


def test_card_links_to_rule_and_rules_print_on_one_page(page):
    gm.cut_support(page, "West near")
    gm.tap_buttons(page, "The rule behind this")
    rule = page.locator("[data-sought]")
    expect(rule).to_contain_text("R4 One gone.")
    expect(rule).to_be_in_viewport()
    expect(page.locator("#rule-R10")).to_contain_text("Our ruling")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    gm.tap_buttons(page, "Close")
    expect(gm.get_card(page, "save")).to_be_visible()


def test_scene_card_prints_on_half_a_page(new_page, site_url):
    cover = Cover("The roof groans, and dust sifts down. " * 10, author="The Guild")
    fight = replace(create_default_fight(), scene=MINE, cover=cover)
    page = new_page(gm.create_link(site_url, fight))
    gm.tap_buttons(page, "Play as it is", "Share", "Print a card")
    expect(page.locator("#qr")).to_have_attribute("width", re.compile(r"\d"))
    page.set_viewport_size({"width": 703, "height": 965})  # A4 by Letter, less the margins
    page.emulate_media(media="print")
    assert page.locator(".scene-card").bounding_box()["height"] <= 965 / 2
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
