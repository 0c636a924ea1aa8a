"""The focused field and its submit button stay above an on-screen keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser import gm
from tests.browser.fakes import install_fakes

KEYBOARD_HEIGHT_PX = 300
IS_VISIBLE_JS = """(element) => {
    const { x, top, bottom, width } = element.getBoundingClientRect();
    const { offsetTop, height } = visualViewport;
    const isVisibleAt = (y) => y > offsetTop && y < offsetTop + height
        && element.contains(document.elementFromPoint(x + width / 2, y));
    return isVisibleAt(top + 3) && isVisibleAt(bottom - 3);
}"""


@pytest.fixture
def profile(new_profile):
    return install_fakes(new_profile(), "keyboard")


def type_text(field, text, keyboard_height=KEYBOARD_HEIGHT_PX):
    field.tap()
    field.page.evaluate("(height) => showKeyboard(height)", keyboard_height)
    field.page.keyboard.type(text)


def expect_above_keyboard(*elements):
    for element in elements:
        element.page.wait_for_function(IS_VISIBLE_JS, arg=element.element_handle(), timeout=5_000)


def test_form_fields_and_done_button_stay_above_keyboard(page):
    gm.tap_buttons(page, "Menu", "Edit encounter", "Rogue")
    full_box = page.locator("#sheet").bounding_box()
    for label in ("Name", "Hit points", "Note"):
        field = page.get_by_label(label, exact=True)
        type_text(field, "7")
        expect_above_keyboard(field, gm.get_button(page, "Done"))
        expect(field).to_be_focused()
        page.evaluate("showKeyboard(0)")
        assert page.locator("#sheet").bounding_box() == full_box
    page.evaluate("setZoom(2)")  # which shrinks the visual viewport too
    assert page.locator("#sheet").bounding_box() == full_box


def test_long_paste_preview_keeps_field_visible(page):
    gm.tap_buttons(page, "Menu", "Edit encounter")
    field = page.get_by_label("Paste creatures")
    type_text(field, "Ogre\nTroll\nImp\nHag")
    expect(page.locator("#pasting")).to_contain_text("Hag")
    page.evaluate("new Promise((f) => requestAnimationFrame(() => setTimeout(f, 50)))")
    expect_above_keyboard(field, gm.get_button(page, "Add these"))


def test_landscape_field_stays_above_keyboard(page):
    page.set_viewport_size({"width": 640, "height": 330})
    gm.tap_buttons(page, "Menu", "Edit encounter", "Rogue")
    field = page.get_by_label("Hit points", exact=True)
    type_text(field, "7", keyboard_height=210)
    expect_above_keyboard(field)
    page.evaluate("showKeyboard(0)")
    expect_above_keyboard(gm.get_button(page, "Done"), gm.get_button(page, "Close"))


def test_damage_field_and_accept_button_stay_above_keyboard(page):
    gm.toggle_own_dice(page)
    gm.cut_support(page, "West near")
    gm.accept_card(page)
    gm.cut_support(page, "West far")
    gm.accept_card(page)
    field = gm.get_card(page, "damage").get_by_role("textbox").first
    type_text(field, "12")
    expect(field).to_have_value("12")
    expect_above_keyboard(field, page.locator("[data-accept]"))
