"""A double tap performs one action."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from snapcheck.rules.creature import Creature
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Fight, create_default_fight
from tests.browser import gm
from tests.screens import party


def double_tap(page, name):
    """Send two touches 120 ms apart to the button `name`, the second offset by 9 px."""
    expect(page.locator(".tap-blocker, :disabled")).to_have_count(0)
    control = gm.get_button(page, name).first
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    session = page.context.new_cdp_session(page)
    page.evaluate("""() => {  // hold the debounce timers until both touches are sent
        const [setRealTimeout, held] = [setTimeout, []];
        window.setTimeout = (callback, ms, ...rest) =>
            ms === 250 ? void held.push(callback) : setRealTimeout(callback, ms, ...rest);
        window.releaseTimers = () => {
            window.setTimeout = setRealTimeout;
            for (const callback of held) callback();
        };
    }""")
    for offset in (0, 9):
        session.send(
            "Input.dispatchTouchEvent",
            {"type": "touchStart", "touchPoints": [{"x": x + offset, "y": y}]},
        )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_timeout(120)
    page.wait_for_timeout(300)  # for any effect of the second touch
    page.evaluate("releaseTimers()")


def test_double_tap_affects_one_list_row(page):
    gm.tap_buttons(page, "Menu", "Encounters")
    for _ in range(2):
        double_tap(page, "Duplicate")
    expect(gm.get_saved_names(page)).to_have_count(3)
    double_tap(page, "Delete Bridge 3")
    expect(gm.get_saved_names(page)).to_have_count(2)
    gm.tap_buttons(page, "Menu", "Edit encounter")
    double_tap(page, "Remove Rogue")
    expect(page.locator("#creatures li")).to_have_count(5)
    gm.tap_buttons(page, "Edit this scene", "Actions")
    double_tap(page, "Remove action 1")
    expect(page.locator(".action")).to_have_count(4)


@pytest.mark.parametrize("name", ["Land", "Rescued", "End round"])
def test_double_tap_affects_one_faller_or_round(new_page, site_url, name):
    fight = replace(create_default_fight(), lost=(0, 1, 2, 3))
    fallers = (replace(c, status="falling", fall=Fall(100)) for c in fight.creatures)
    page = new_page(gm.create_link(site_url, fight.with_creatures(*fallers)))
    double_tap(page, name)
    gm.expect_state(page, round=2 if name == "End round" else 1)
    expect(gm.get_fallers(page)).to_have_count({"Land": 5, "Rescued": 6, "End round": 0}[name])


def test_double_tap_repeats_swing_but_does_not_answer_card(page):
    double_tap(page, "Swing sword")
    gm.expect_state(page, momentum=3)
    gm.toggle_own_dice(page)
    double_tap(page, "Swing axe")
    expect(gm.get_card(page, "check")).to_contain_text("momentum 5")


def double_tap_slowly(page, name):
    """Send two touches to the button `name`, 320 ms apart on the page's fake clock."""
    expect(page.locator(".tap-blocker")).to_have_count(0)
    control = gm.get_button(page, name).first
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(300)  # for the database to respond
        page.clock.run_for(320)
    page.clock.resume()


def test_slow_double_tap_affects_one_encounter(profile, new_page):
    profile.clock.install()
    page = new_page()
    gm.tap_buttons(page, "Menu", "Encounters")
    for count in (2, 3, 4):
        gm.get_button(page, "Duplicate").first.tap()
        expect(gm.get_saved_names(page)).to_have_count(count)
    double_tap_slowly(page, "Delete Bridge 4")
    expect(gm.get_saved_names(page)).to_have_count(3)
    gm.tap_buttons(page, "Delete Bridge 3")
    double_tap_slowly(page, "Erase Bridge 3")
    expect(page.locator("#sheet")).to_contain_text("Erase “Bridge 3” for good?")
    gm.tap_buttons(page, "Erase for good")
    expect(page.locator(".deleted b")).to_have_text(["Bridge 4"])


def test_slow_double_tap_passes_one_turn_or_round(profile, new_page, site_url):
    profile.clock.install()
    creatures = (Creature(1, "Fighter", "party"), Creature(2, "Gnoll"))  # on the bank: no check
    page = new_page(gm.create_link(site_url, Fight(creatures=creatures, turn=(1,))))
    double_tap_slowly(page, "Next")
    gm.expect_state(page, round=1, turn="Gnoll")
    double_tap_slowly(page, "End round")
    gm.expect_state(page, round=2, turn="Fighter")
    gm.tap_buttons(page, "Menu", "Initiative", "Stop turn order")
    double_tap_slowly(page, "End round")
    gm.expect_state(page, round=3)


def test_double_tap_on_a_target_is_two_swings(new_page, site_url):
    page = new_page(gm.create_link(site_url, party.FIGHT))
    gm.select_creature(page, "Ogre")
    double_tap(page, "Swing sword")
    gm.expect_state(page, momentum=3)
