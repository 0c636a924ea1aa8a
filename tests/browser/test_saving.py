from playwright.sync_api import expect

from tests.browser import gm


def test_closed_tab_restores_card_dice_and_history(page, new_page):
    gm.tap_buttons(page, "Swing sword")
    gm.cut_support(page, "West near")
    gm.tap_buttons(page, "Roll for them")
    gm.mark_failed(page, "Rogue")
    card = gm.get_card(page).text_content()
    page.close(run_before_unload=False)

    page = new_page()
    assert gm.get_card(page).text_content() == card
    gm.tap_buttons(page, "Undo", "Redo", "Undo", "Undo")
    gm.expect_state(page, momentum=2, stage="intact")
    gm.tap_buttons(page, "Undo")
    gm.expect_state(page, momentum=1)


def test_scene_preview_shows_while_python_loads(new_page, new_profile):
    page = new_page(profile=new_profile(service_workers="block"))
    gm.paste_creatures(page, "Ogre")
    page.add_init_script("window.fetch = () => new Promise(() => {})")  # Python never loads
    page.reload(wait_until="domcontentloaded")
    expect(page.locator('[data-creature="Ogre"]')).to_be_visible()
    assert not page.locator("html[data-ready]").count()


def test_library_creates_renames_duplicates_restarts_and_deletes(page, wait_until_ready):
    gm.select_creature(page, "Fighter")
    gm.tap_buttons(page, "Swing sword", "Step east", "Menu", "Encounters", "Rename Bridge")
    page.get_by_label("New name").fill("<i>Gorge</i>")
    gm.tap_buttons(page, "Save name", "Duplicate <i>Gorge</i>", "New encounter", "Play")
    assert gm.get_positions(page) == {}
    page.reload()
    gm.tap_buttons(wait_until_ready(page), "Menu", "Encounters")
    expect(gm.get_saved_names(page)).to_have_text(["Bridge", "<i>Gorge</i> 2", "<i>Gorge</i>"])

    gm.tap_buttons(page, "Delete <i>Gorge</i> 2")
    expect(gm.get_saved_names(page)).to_have_count(2)
    gm.tap_buttons(page, "Undo delete")
    expect(gm.get_saved_names(page)).to_have_count(3)
    gm.tap_buttons(page, "Start over <i>Gorge</i> 2")
    gm.expect_state(page, momentum=1, screen="play")
    assert gm.get_positions(page)["Fighter"] == 3
    gm.tap_buttons(page, "Menu", "Encounters", "Open <i>Gorge</i> round")
    gm.expect_state(page, momentum=2, screen="play")
    assert gm.get_positions(page)["Fighter"] == 4


def test_unusual_names_round_trip_through_storage_file_and_link(
    page, new_page, new_profile, wait_until_ready
):
    gm.paste_creatures(page, "\n".join(gm.UNUSUAL_NAMES))
    gm.tap_buttons(page, "Swing sword")
    page.reload()
    positions = gm.get_positions(wait_until_ready(page))
    assert list(positions)[-4:] == gm.UNUSUAL_NAMES
    assert gm.get_positions(new_page(gm.get_link(page), profile=new_profile())) == positions

    gm.tap_buttons(page, "Menu", "Encounters")
    file = gm.download_file(page, "Export Bridge")
    assert file.suggested_filename == "Bridge.snapcheck.json"
    recipient = new_page(profile=new_profile())
    gm.tap_buttons(recipient, "Menu", "Encounters")
    recipient.get_by_label("Import a file").set_input_files(file.path())
    gm.expect_state(recipient, momentum=2, screen="play")
    assert gm.get_positions(recipient) == positions
    assert "<b>Ogre</b> joins" in gm.get_log(recipient)
    expect(recipient.locator("#chips b", has_text="Ogre")).to_have_text("<b>Ogre</b>")


def test_invalid_files_are_rejected_with_cause(page):
    gm.tap_buttons(page, "Swing sword", "Menu", "Encounters")
    for content, cause in [
        (b"\x00\x00\x00\x18ftypmp42", "not from Snapcheck"),
        (b'{"snapcheck":1,"fight":{"na', "cut off"),
        (b'{"snapcheck":4,"fight":{}}', "newer Snapcheck"),
        (b'{"snapcheck":1,"fight":{"momentum":-3}}', "Momentum must be from 1"),
        (b"", "It is empty"),
        (b"[" * 6000, "at most 20 levels"),
        (b" " * 4_000_000, "at most 3 MB"),
    ]:
        file = {"name": "a.json", "mimeType": "application/json", "buffer": content}
        page.get_by_label("Import a file").set_input_files(file)
        gm.expect_notice(page, cause)
    expect(gm.get_saved_names(page)).to_have_count(1)
    gm.expect_state(page, momentum=2)
