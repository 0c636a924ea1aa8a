from dataclasses import replace

import pytest

from snapcheck.rules.builtin_scenes import BLANK
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import create_default_fight
from tests.browser import gm
from tests.browser.tour import create_long_name_fight, visit_all_screens

# Reports a control that is too small, whose text overflows, or whose centre is off screen or
# covered after it is scrolled into view.
LIST_LAYOUT_ERRORS_JS = """async (mayScroll) => {
    while (document.querySelector(".tap-blocker")) await new Promise(requestAnimationFrame);
    const errors = [];
    for (const element of document.querySelectorAll("html, #play, #sheet > .body")) {
        const mustFit = element.matches(mayScroll ? "html" : "html, #play");
        if (!element.checkVisibility({ visibilityProperty: true })) continue;
        if (element.scrollWidth > element.clientWidth) errors.push(`${element.id} is too wide`);
        const isTooTall = element.scrollHeight > element.clientHeight;
        if (mustFit && isTooTall) errors.push(`${element.id} scrolls`);
    }
    const controls = "main :is(button, a, select, input:not(.visually-hidden))";
    for (const control of document.querySelectorAll(controls)) {
        if (!control.checkVisibility({ visibilityProperty: true })) continue;
        control.scrollIntoView({ block: "center", inline: "center" });
        const box = control.getBoundingClientRect();
        const name = (control.ariaLabel || control.textContent || control.id).slice(0, 30);
        const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        if (Math.min(box.width, box.height) < 43.9) errors.push(`${name} is small`);
        if (!control.contains(hit)) errors.push(`${name} is covered`);
        const { scrollHeight, clientHeight, scrollWidth, clientWidth } = control;
        const overflow = Math.max(scrollHeight - clientHeight, scrollWidth - clientWidth);
        if (control.matches("button") && overflow > 2) errors.push(`${name} overflows`);
    }
    return errors;
}"""


@pytest.mark.parametrize(
    ("width", "height", "font_percent"),
    [(320, 568, 100), (568, 320, 100), (360, 640, 200), (844, 390, 100), (1920, 1080, 100)],
)
def test_no_control_is_clipped_or_covered(
    new_page, new_profile, site_url, width, height, font_percent
):
    profile = new_profile(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page = new_page(gm.create_link(site_url, create_long_name_fight(), "W" * 80), profile=profile)
    page.evaluate("size => document.documentElement.style.fontSize = size", f"{font_percent}%")
    results = {
        name: page.evaluate(LIST_LAYOUT_ERRORS_JS, font_percent > 100)
        for name in visit_all_screens(page)
    }
    assert {name: errors for name, errors in results.items() if errors} == {}


def test_play_controls_fit_safe_area_without_scrolling(page):
    def get_button_bounds():
        return page.locator("#play button:visible").evaluate_all("""(buttons) => {
            const boxes = buttons.map((button) => button.getBoundingClientRect());
            return [Math.min(...boxes.map((b) => b.top)), Math.max(...boxes.map((b) => b.bottom))];
        }""")

    count_scrolling_js = """(elements) => elements.filter((e) =>
        e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth).length"""
    assert page.locator("#play, #dock, #chips").evaluate_all(count_scrolling_js) == 0
    insets = {"insets": {"top": 47, "bottom": 34}}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", insets)
    assert get_button_bounds() == [47, 640 - 34]


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320)])
def test_actions_and_d12_stay_visible_with_faller(new_page, new_profile, site_url, width, height):
    fight = create_default_fight()
    fight = fight.with_creatures(replace(fight.creatures[0], status="falling", fall=Fall(300, 2)))
    profile = new_profile(viewport={"width": width, "height": height})
    page = new_page(gm.create_link(site_url, fight), profile=profile)
    gm.toggle_own_dice(page)
    gm.select_creature(page, "Wizard")
    assert gm.find_clipped(page, "#dock button, #selection button, #controls button") == []
    gm.select_creature(page, "Fighter")
    gm.tap_buttons(page, "Roll d12")
    assert gm.find_clipped(page, "#dock button") == []


def test_long_card_title_leaves_two_rows_and_the_rest_scroll(new_page, new_profile, site_url):
    consequence = replace(BLANK.initial, targets="everyone", text="The whole floor tips and " * 11)
    fight = replace(create_default_fight(), scene=replace(BLANK, initial=consequence))
    profile = new_profile(viewport={"width": 320, "height": 568})
    page = new_page(gm.create_link(site_url, fight), profile=profile)
    gm.cut_support(page, "West near")
    assert gm.find_clipped(page, "#dock button:not(li *), #dock li:nth-child(-n+2) button") == []
    gm.get_button(page, "Fails: Gnoll 3").evaluate("button => button.scrollIntoView()")
    assert gm.find_clipped(page, "#dock li:last-child button") == []
