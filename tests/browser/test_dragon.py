"""The story that the falling rule comes from."""

from playwright.sync_api import expect

from tests.browser import gm


def test_dragon_drops_a_hero_who_teleports_away(page):
    def expect_status(name, status):
        expect(page.locator(f'[data-creature="{name}"]')).to_have_attribute("data-status", status)

    gm.tap_buttons(page, "Menu", "Edit encounter", "Airship", "Remove foes", "Add a creature")
    page.get_by_label("Name").fill("Dragon")
    page.get_by_label("Hit points").fill("200")
    page.get_by_label("Can fly").tap()
    gm.tap_buttons(page, "Add", "Play")
    gm.toggle_own_dice(page)

    gm.select_creature(page, "Dragon")
    gm.tap_buttons(page, "Take off", "Carry")
    gm.select_creature(page, "Wizard")
    gm.tap_buttons(page, "Step west")
    expect_status("Dragon", "flying")
    expect_status("Wizard", "carried")
    assert gm.get_positions(page)["Wizard"] == 11

    gm.tap_buttons(page, "Damage", "2", "3", "Deal")
    expect(page.locator("#selection")).to_contain_text("Dragon is hit")
    gm.tap_buttons(page, "Drop Wizard")
    expect_status("Wizard", "falling")

    for sides in (12, 10):
        gm.tap_buttons(page, "End round")
        gm.tap_faces(page, 6)
        gm.tap_buttons(page, f"Roll d{sides}")
        gm.tap_faces(page, 7)
    gm.tap_buttons(page, "Rescued", "Space 2")
    expect_status("Wizard", "standing")
    assert "Wizard is falling from an unknown height." in gm.get_log(page)
