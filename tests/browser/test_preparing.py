from playwright.sync_api import expect

from tests.browser import gm

SPREADSHEET = (
    "Ambush\n\nName;Count;Side;HP;Save;Initiative\nOgre;1;foes;3;-1;20\nScout;2;party;99;4;1\n"
)


def test_paste_shows_preview_and_adds_valid_rows(page):
    gm.tap_buttons(page, "Menu", "Edit encounter")
    field = page.get_by_label("Paste creatures")
    field.fill("- 2 gnolls\n0 orcs\nWererat, Hybrid Form")
    expect(page.locator(".parsed-entries b")).to_have_text(
        ["Gnoll 4 to Gnoll 5", "Orc: left out", "Wererat, Hybrid Form"]
    )
    gm.tap_buttons(page, "Add these")
    gm.expect_notice(page, "Line 2")
    expect(field).to_have_value("")
    assert len(gm.get_positions(page)) == 9
    gm.tap_buttons(page, "Undo")
    assert len(gm.get_positions(page)) == 6


def test_row_is_renamed_by_typing(page):
    gm.tap_buttons(page, "Menu", "Edit encounter")
    page.get_by_label("Paste creatures").fill("Imp")
    gm.tap_buttons(page, "Edit row Imp")
    page.get_by_label("Rename row 1").fill("")
    page.keyboard.type("Old Tom")
    expect(page.locator(".parsed-entries b")).to_have_text(["Old Tom"])


def test_slam_damage_applies_hit_points_and_proposes_who_lets_go(page):
    gm.paste_creatures(page, SPREADSHEET)
    expect(page.locator("#chips b").first).to_have_text("Ogre")
    gm.cut_support(page, "East near")
    gm.accept_card(page)
    gm.cut_support(page, "East far")
    gm.accept_card(page)
    expect(gm.get_card(page).locator("li:has(.snap[aria-pressed=true]) b")).to_have_text(["Ogre"])
    gm.accept_card(page)
    gm.expect_state(page, momentum=8)


def test_editor_sets_length_depth_units_and_options(page):
    gm.tap_buttons(page, "Menu", "Edit encounter")
    page.get_by_label("Length").fill("400")
    gm.tap_buttons(page, "Play")
    expect(page.locator(".field .error")).to_have_text(
        "The depth must be more than the length of 400 ft, not 300 ft."
    )
    page.get_by_label("Depth").fill("1,000")
    page.get_by_label("Metres").tap()
    expect(page.get_by_label("Length")).to_have_value("120 m")
    expect(page.get_by_label("Depth")).to_have_value("300 m")
    gm.tap_buttons(page, "Advanced")
    page.get_by_label("Momentum stops at 6").tap()
    page.get_by_label("Name of the save").fill("Reflex")
    gm.tap_buttons(page, "Play", *["Swing sword"] * 6)
    gm.expect_state(page, momentum=7)
    gm.cut_support(page, "West near")
    expect(gm.get_card(page)).to_contain_text("Reflex save")


STAT_BLOCKS = """Cloud Reaver
Medium humanoid
Armor Class 14 (leather)
Hit Points 27 (5d8 + 5)
Speed 30 ft.
STR DEX CON INT WIS CHA
13 (+1) 16 (+3) 12 (+1) 10 (+0) 11 (+0) 9 (-1)
Boathook. Melee Weapon Attack: +5 to hit, reach 10 ft. Hit: 7 (1d8 + 3) piercing damage.

Squall Drake
Large dragon
Armor Class 16 (natural armor)
Hit Points 68 (8d10 + 24)
Speed 20 ft., fly 60 ft.
STR DEX CON INT WIS CHA
18 (+4) 12 (+1) 16 (+3) 6 (-2) 12 (+1) 8 (-1)
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 13 (2d8 + 4) piercing damage.
"""


def test_saved_party_and_stat_blocks_set_up_within_fifteen_taps(page):
    gm.paste_creatures(page, "Party:\nMirabel")
    gm.tap_buttons(page, "Menu", "Edit encounter", "Keep this party", "Play")
    with gm.count_taps(page) as taps:
        gm.tap_buttons(page, "Menu", "Encounters", "New encounter", "Airship")
        page.get_by_label("Paste creatures").tap()
        page.keyboard.insert_text(STAT_BLOCKS)
        gm.tap_buttons(page, "Add these", "Play")
        gm.start_turn_order(page, Fighter=12, Rogue=30, Wizard=7, Mirabel=9)
    assert taps.count <= 15
    gm.expect_state(page, turn="Rogue")
    expect(page.locator("#chips")).to_contain_text("68/68")
    gm.select_creature(page, "Cloud Reaver")
    expect(page.locator("#selection")).to_contain_text("armour 14")
    expect(page.locator("#caption")).to_contain_text("Boathook")


def test_new_creature_is_added_by_touch_and_saved_with_party(page):
    gm.tap_buttons(page, "More", "Add a creature", "Someone new")
    page.get_by_label("Name").fill("Harpy")
    page.get_by_label("Side").select_option("Party")
    page.get_by_label("Can fly").tap()
    gm.tap_buttons(page, "Lower save bonus", "Lower save bonus")
    expect(page.get_by_label("Save bonus", exact=True)).to_have_value("-2")
    gm.tap_buttons(page, "Add")
    assert gm.get_positions(page)["Harpy"] == 1
    gm.select_creature(page, "Harpy")
    gm.tap_buttons(page, "More", "Edit Harpy", "Falls", "Fly clear")
    assert gm.get_positions(page)["Harpy"] == 0

    gm.tap_buttons(
        page, "Menu", "Edit encounter", "Keep this party", "Menu", "Encounters", "New encounter"
    )
    expect(page.locator("#creatures b")).to_have_text(["Fighter", "Rogue", "Wizard", "Harpy"])
    expect(page.locator("#creatures")).to_contain_text("save −2")


def test_switch_that_a_card_disables_shows_the_reason_and_does_not_toggle(page):
    gm.tap_buttons(page, "Menu", "Overrule", "Cut West near", "Menu", "Initiative")
    page.get_by_label("By sides").tap(force=True)
    expect(page.locator("#notice")).to_contain_text("Answer the card first")
    expect(page.get_by_label("By sides")).not_to_be_checked()
