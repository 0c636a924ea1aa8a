from playwright.sync_api import expect

from tests.browser import gm


def select_faller(page, name):
    """Select the faller `name` unless it is selected, and return the line about its fall."""
    chip = gm.get_button(page.locator("#roster"), f"{name},")
    if chip.get_attribute("aria-pressed") == "false":
        chip.tap()
    return page.locator("#selection")


def test_several_creatures_fall_while_fight_continues(page):
    gm.toggle_own_dice(page)
    gm.cut_support(page, "West near")
    gm.mark_failed(page, "Fighter", "Rogue", "Wizard")
    gm.accept_card(page)
    expect(select_faller(page, "Rogue")).to_contain_text("Round 1 · 300 ft · d12 next round · 8%")
    select_faller(page, "Wizard")
    gm.tap_buttons(page, "Rescued: Wizard", "Space 11", "End round")
    gm.tap_faces(page, 6)
    assert gm.get_positions(page)["Wizard"] == 11
    expect(select_faller(page, "Rogue")).to_contain_text("d12 due · 8% to land")
    gm.tap_buttons(page, "Roll d12: Rogue")
    gm.tap_faces(page, 7)
    gm.tap_buttons(page, "End round")  # requests Fighter's outstanding roll
    expect(gm.get_card(page, "fall")).to_contain_text("Fighter")
    gm.tap_faces(page, 1)
    gm.tap_buttons(page, "Roll for me")
    gm.tap_faces(page, 6)
    assert "Fighter hits the ground from 300 ft: 20d6 = " in gm.get_log(page)
    expect(gm.get_fallers(page)).to_have_count(1)
    expect(select_faller(page, "Rogue")).to_contain_text("Round 3 · 300 ft · d10 due · 10% to land")


def test_standalone_fall_supports_reload_undo_and_sharing(
    page, new_page, new_profile, wait_until_ready
):
    gm.toggle_own_dice(page)
    gm.tap_buttons(page, "Menu", "Falling")
    expect(page.locator('[data-die="d12"][data-fall-round="3"]')).to_have_text("18%")
    expect(page.locator('[data-die="d3"][data-fall-round="15"]')).to_have_text(">99%")
    page.get_by_label("Starting die", exact=True).select_option("d4")
    gm.tap_buttons(page, "Start a fall", "End round", "End round")
    gm.tap_faces(page, 2)
    gm.tap_buttons(page, "Roll d3")
    expect(page.locator('[data-face="3"]')).to_contain_text("d6: 5–6")
    gm.tap_buttons(page, "Undo")
    page.reload()
    expect(select_faller(wait_until_ready(page), "Faller")).to_contain_text(
        "Round 3 · height unknown · d3 due"
    )
    recipient = new_page(gm.get_link(page), profile=new_profile())
    gm.tap_buttons(recipient, "Rescued")
    assert "Faller is rescued" in gm.get_log(recipient)


def test_height_field_parses_input_or_shows_error(page):
    gm.tap_buttons(page, "Menu", "Falling")
    height = page.get_by_label("Height")
    height.fill("-40")
    gm.tap_buttons(page, "Start a fall")
    expect(page.locator(".field .error")).to_have_text("A distance cannot be negative: “-40”.")
    height.fill("120'")
    gm.tap_buttons(page, "Start a fall")
    expect(select_faller(page, "Faller")).to_contain_text("lands now · 12d6 damage")
    gm.tap_buttons(page, "Land")
    assert "from 120 ft: 12d6 = " in gm.get_log(page)


def test_forecast_matches_worked_example(page):
    gm.tap_buttons(page, "Menu", "Forecast", "Each creature")
    for name in ("Gnoll 2", "Gnoll 3"):
        page.get_by_label(name, exact=True).select_option("Not there")
    rounds = page.locator("tbody tr")
    expect(rounds.nth(0).locator("td")).to_have_text(["33.3%", "50.0%", "11.1%", "5.6%", "0%"])
    expect(rounds.nth(1).locator("td").last).to_have_text("6.0%")
    expect(page.locator(".lead")).to_contain_text("Most likely a ladder by round 2")
    expect(page.locator("#sheet")).to_contain_text("everyone stays aboard")
    gm.tap_buttons(page, "Truce")
    expect(page.locator(".lead")).to_have_text("Most likely intact after 10 rounds.")

    gm.cut_support(page, "West near")
    gm.accept_card(page)
    gm.tap_buttons(page, "Menu", "Forecast", "As it stands")
    expect(rounds.nth(9).locator("td")).to_have_text(["0%", "100%", "0%", "0%", "0%"])
