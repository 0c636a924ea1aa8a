from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser import gm
from tests.browser.tour import create_long_name_fight, visit_all_screens
from tests.checkout import ROOT

RUN_AXE_JS = """async () => {
    await new Promise((resolve) => { // axe skips a new card's briefly disabled buttons
        const poll = () => document.querySelector(":disabled") ? setTimeout(poll, 20) : resolve();
        poll();
    });
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
    return violations.flatMap((v) => v.nodes.map((node) => `${v.id}: ${node.html.slice(0, 120)}`));
}"""


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_axe_finds_no_violations_on_any_screen_or_card(new_page, new_profile, site_url, scheme):
    profile = new_profile(color_scheme=scheme, reduced_motion="reduce")
    page = new_page(gm.create_link(site_url, create_long_name_fight(), "W" * 80), profile=profile)
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    results = {name: page.evaluate(RUN_AXE_JS) for name in visit_all_screens(page)}
    assert {name: violations for name, violations in results.items() if violations} == {}


def test_fight_is_playable_by_keyboard(page):
    press_keys = partial(gm.press_keys, page)

    def focus_by_tab(control):
        for _ in range(40):
            if control.evaluate("control => control === document.activeElement"):
                return
            press_keys("Tab")
        pytest.fail(f"40 presses of Tab did not focus {control}")

    focus_by_tab(page.get_by_label("My own dice"))
    press_keys("Space")
    focus_by_tab(gm.get_button(page, "Fighter"))
    press_keys("Enter", "ArrowRight", "1", "0", "2")
    assert gm.get_positions(page)["Fighter"] == 4
    expect(gm.get_card(page, "check")).to_be_focused()
    press_keys("2", "1", "Enter", "e", "1", "1", "Enter", "Enter", "Enter")
    gm.expect_state(page, stage="disastrous", momentum=6, round=2)
    press_keys("u", "u", "u", "u")
    gm.expect_state(page, stage="initial")
    press_keys("r", "r", "r", "r")
    for rope in ("near", "far"):
        press_keys("x")
        focus_by_tab(gm.get_button(page, f"Cut East {rope}"))
        press_keys("Enter")
    gm.expect_state(page, stage="final")
    press_keys("m")
    gm.expect_state(page, screen="menu")
    press_keys("Escape")
    expect(page.locator("#play button:focus")).to_have_count(1)


def test_keyboard_enters_two_digit_face_and_accepts_card(page):
    gm.toggle_own_dice(page)
    gm.cut_support(page, "West near")
    gm.get_button(gm.get_card(page), "Fails: Fighter").click()
    gm.get_button(gm.get_card(page), "Fails: Rogue").click()
    gm.press_keys(page, "Enter", "e", "6", "e", "1", "2", "1")
    expect(page.locator('[data-face="1"]')).to_be_focused()
    gm.press_keys(page, "Enter")
    page.get_by_label("Rogue 300 ft").fill("70")
    gm.press_keys(page, "Enter")
    assert "Fighter rolled 12 on a d12" in gm.get_log(page)
    assert "Rogue hits the ground from 300 ft: 20d6 = 70 damage." in gm.get_log(page)


def test_live_region_announces_each_result_once_and_picture_has_description(page):
    live_region = page.locator("[aria-live]")
    gm.toggle_own_dice(page)
    gm.tap_buttons(page, "Swing axe")
    expect(live_region).to_have_text("Swing axe (+2). Momentum 3.")
    gm.tap_faces(page, 2)
    expect(live_region).to_have_text("Check: rolled 2, under 3.")
    gm.tap_faces(page, 1)
    gm.accept_card(page)
    expect(live_region).to_have_text("Fighter saves. Rogue saves. Wizard saves.")
    expect(page.get_by_role("img")).to_have_accessible_name(
        "Bridge, 12 spaces: half hanging. Gone: West near rope. 6 creatures on it."
    )


def test_back_closes_screen_without_leaving_app(page):
    for _ in range(2):
        gm.tap_buttons(page, "Swing sword", "Menu", "Rules")
        page.go_back()
        gm.expect_state(page, screen="play")
    gm.expect_state(page, momentum=3)
    expect(page).to_have_url(gm.get_link(page))
