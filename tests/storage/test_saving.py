"""Saving, including when storage is full, blocked or corrupt."""

import time

import pytest

from snapcheck.history.history import MAX_UNDO_ENTRIES
from tests.app.driver import AppDriver
from tests.app.fakes import UNLIMITED, FakeBrowser


def get_stored_entries(driver):
    return driver.browser.database.stored_entries[driver.app.session.encounter.id]


def create_encounter(driver, name):
    return (
        driver.open_encounters()
        .tap_buttons("New encounter")
        .fill_field("Encounter name", name)
        .tap_buttons("Play")
    )


def test_tap_writes_one_entry_in_one_transaction_after_paint():
    driver = AppDriver().swing_sword(20)
    transactions = driver.browser.database.transactions
    transactions.clear()
    driver.tap_buttons("Stand still", settle=False)
    assert driver.page.attributes["data-momentum"] == "5"
    assert transactions == []
    driver.browser.run_until_idle()
    assert [[len(write["steps"]) for write in writes] for writes in transactions] == [[1]]


def test_history_is_capped_in_memory_and_in_storage():
    driver = AppDriver().tap_buttons("Menu", "Overrule")
    for _ in range(MAX_UNDO_ENTRIES + 30):
        driver.tap_buttons("Next round, no check", "Momentum")
    assert len(get_stored_entries(driver)) == MAX_UNDO_ENTRIES + 1
    driver = driver.reload_tab().tap_buttons(*["Undo"] * MAX_UNDO_ENTRIES)
    assert driver.fight.round == 31
    assert driver.find_control("Undo").attrs["title"] == "There is nothing to undo."


def test_tap_survives_tab_closed_before_write():
    driver = AppDriver().tap_buttons("Swing sword", settle=False)
    driver.close_tab()
    new_tab = AppDriver(driver.browser)
    assert new_tab.fight.momentum == 2
    assert new_tab.get_saved_names() == ["Bridge"]
    assert driver.browser.local == {}


def test_startup_opens_last_encounter():
    driver = (
        create_encounter(AppDriver().swing_sword(), "Gorge")
        .open_encounters()
        .tap_buttons("Open Bridge")
    )
    assert AppDriver(driver.browser).fight.momentum == 2


def test_play_with_full_storage_warns_and_survives_reload():
    driver = AppDriver().swing_sword()
    driver.browser.fill_storage()
    driver.swing_sword(2).cut_support("West near").mark_failed("Rogue")
    assert "storage is full" in driver.get_text("notice")
    assert "Every change is saved" not in driver.tap_buttons("Dismiss", "Menu").get_text("sheet")
    driver = driver.reload_tab().accept_card()
    assert [c.name for c in driver.fight.fallers] == ["Rogue"]
    assert "not saved yet" in driver.open_encounters().get_text("sheet")
    driver.browser.database.quota = UNLIMITED
    driver.tap_buttons("Close", "Undo", "Undo", "Undo", "Menu")
    assert "Every change is saved" in driver.get_text("sheet")
    driver.tap_buttons("Close")
    assert AppDriver(driver.browser).fight.momentum == 3
    assert driver.get_saved_names() == ["Bridge"]


def test_encounter_created_with_full_storage_is_saved_once_space_is_freed():
    driver = create_encounter(AppDriver().swing_sword(20), "Old")
    driver.browser.fill_storage()
    driver.browser.local.quota = driver.session.quota = 0
    create_encounter(driver, "New").swing_sword().open_encounters().tap_buttons(
        "Open Old"
    ).open_encounters()
    driver.tap_buttons("Delete Bridge", "Erase for good").kill_tab()
    new_tab = AppDriver(driver.browser)
    assert new_tab.get_saved_names() == ["Old", "New"]
    assert new_tab.tap_buttons("Open New").fight.momentum == 2


def test_rename_with_full_storage_preserves_history():
    driver = AppDriver().swing_sword(5)
    log = driver.get_log()
    create_encounter(driver, "Other").browser.fill_storage()
    driver.open_encounters().tap_buttons("Rename Bridge").fill_field(
        "New name", "The long gorge"
    ).tap_buttons("Save name")
    assert driver.reload_tab().open_encounters().tap_buttons("Open The long gorge").get_log() == log


@pytest.mark.parametrize("is_known_full", [False, True])
def test_delete_with_full_storage_erases_only_after_confirmation(is_known_full):
    driver = create_encounter(AppDriver().swing_sword(20), "Other")
    database = driver.browser.database
    driver.browser.fill_storage()
    driver.swing_sword(int(is_known_full)).open_encounters().tap_buttons("Delete Bridge")
    assert "Erase “Bridge” for good?" in driver.get_text("sheet")
    assert len(database.stored_metadata) == 2
    driver.tap_buttons("Erase for good")
    assert [metadata["name"] for metadata in database.stored_metadata.values()] == ["Other"]
    assert "storage is full" not in driver.get_text("notice")


def test_cancelled_delete_with_full_storage_keeps_encounter():
    driver = AppDriver().swing_sword(3)
    driver.browser.fill_storage()
    driver.swing_sword().open_encounters().tap_buttons("Delete Bridge", "Cancel")
    assert driver.get_saved_names() == ["Bridge"]
    assert driver.reload_tab().fight.momentum == 5


def test_erase_confirms_by_name_and_erases_once():
    driver = (
        create_encounter(create_encounter(AppDriver(), "Gorge"), "Pass")
        .open_encounters()
        .tap_buttons("Delete Bridge", "Delete Gorge")
    )
    stored_metadata = driver.browser.database.stored_metadata
    assert "Erase “Gorge” for good?" in driver.tap_buttons("Erase Gorge").get_text("sheet")
    driver.tap_buttons("Cancel")
    assert len(stored_metadata) == 3
    confirmation = driver.tap_buttons("Erase Gorge").find_control("Erase for good").message
    driver.send_message(confirmation)
    driver.send_message(confirmation)
    assert sorted(metadata["name"] for metadata in stored_metadata.values()) == ["Bridge", "Pass"]


def test_erase_skips_encounter_restored_in_another_tab():
    driver = (
        create_encounter(AppDriver().swing_sword(), "Other")
        .open_encounters()
        .tap_buttons("Delete Bridge", "Erase Bridge")
    )
    AppDriver(driver.browser).open_encounters().tap_buttons("Bring back Bridge")
    assert "Bridge" in driver.tap_buttons("Erase for good").get_saved_names()


def test_rename_can_be_cancelled():
    driver = (
        AppDriver()
        .open_encounters()
        .tap_buttons("Rename Bridge")
        .fill_field("New name", "")
        .tap_buttons("Cancel")
    )
    assert driver.get_saved_names() == ["Bridge"]
    assert driver.reload_tab().get_saved_names() == ["Bridge"]


@pytest.mark.parametrize("screens", [(), ("Menu", "Show players")])
def test_reload_with_blocked_storage_restores_fight_and_draft_answers(screens):
    browser = FakeBrowser()
    browser.block_storage()
    driver = AppDriver(browser).swing_sword().cut_support("West near").mark_failed("Rogue")
    assert "blocks storage" in driver.get_text("notice")
    driver = driver.tap_buttons(*screens).reload_tab()
    assert (driver.fragment == "players") == bool(screens)
    assert (driver.screen == "players") == bool(screens)
    driver.tap_buttons(*["Close"] * bool(screens)).accept_card()
    assert driver.fight.momentum == 2
    assert [c.name for c in driver.fight.fallers] == ["Rogue"]


@pytest.mark.parametrize(
    ("blocked_taps", "later_taps", "expected_serials"),
    [
        (["Stand still"], ["Swing sword"], "0 1 2 3 4 5"),
        (["Undo", "Undo"], ["Redo"], "0 1 2 3"),
        (["Undo", "Undo"], ["Stand still"], "0 1 3"),
    ],
)
def test_temporarily_blocked_storage_loses_no_entries(blocked_taps, later_taps, expected_serials):
    driver = AppDriver().swing_sword(3)
    driver.browser.database.is_blocked = True
    driver = driver.tap_buttons(*blocked_taps).reload_tab()
    driver.browser.database.is_blocked = False
    driver = driver.tap_buttons(*later_taps).reload_tab()
    assert sorted(get_stored_entries(driver)) == expected_serials.split()
    assert [
        str(entry.serial) for entry in driver.app.session.history.entries
    ] == expected_serials.split()


def test_startup_with_blocked_storage_overwrites_no_presets():
    edit_taps = ("Menu", "Edit encounter")
    driver = AppDriver().tap_buttons(
        *edit_taps, "Remove Rogue", "Remove Wizard", "Keep this party", "Blank scene"
    )
    driver.fill_field("Scene name", "Roof").tap_buttons("Done").close_tab()
    database = driver.browser.database
    presets = {
        k: v for k, v in database.stored_settings.items() if k.startswith(("party", "scene"))
    }
    database.is_blocked = True
    driver = AppDriver(driver.browser).tap_buttons(*edit_taps, "Keep this party")
    assert "Nothing can be kept" in driver.get_text("notice")
    driver.tap_buttons("Laboratory", "Edit this scene").fill_field(
        "Scene name", "Roof"
    ).tap_buttons("Done", "Play")
    database.is_blocked = False
    driver.tap_buttons("Run")
    assert len(presets) == 2
    assert presets.items() <= database.stored_settings.items()
    driver.tap_buttons(*edit_taps, "Keep this scene")
    assert "scene:Roof 2" in database.stored_settings


def test_backup_reports_failed_reads():
    driver = AppDriver().open_encounters().tap_buttons("Duplicate", "Close").swing_sword()
    driver.browser.database.is_blocked = True
    driver.open_encounters().tap_buttons("Back up everything")
    assert "nothing was backed up" in driver.get_text("notice")
    assert driver.files == []
    driver.tap_buttons("Close").swing_sword().open_encounters().tap_buttons("Back up everything")
    assert "not whole" in driver.get_text("notice")


def test_import_with_full_storage_reports_incomplete():
    backup = (
        AppDriver().swing_sword().open_encounters().tap_buttons("Back up everything").files[0][1]
    )
    driver = AppDriver()
    driver.browser.fill_storage()
    driver.swing_sword().tap_buttons("Dismiss").import_file(backup)
    assert "not complete, with 0 of its 1 encounter saved" in driver.get_text("notice")
    assert "storage is full" in driver.get_text("notice")


def test_changes_held_only_in_address_are_saved_later():
    driver = AppDriver().swing_sword()
    driver.browser.fill_storage()
    driver.browser.local.quota = driver.session.quota = 0
    driver = driver.swing_sword(2).reload_tab()
    driver.browser.database.quota = UNLIMITED
    driver.swing_sword()
    assert AppDriver(driver.browser).fight.momentum == 5
    assert driver.get_saved_names() == ["Bridge"]


def test_corrupt_last_entry_falls_back_to_previous():
    driver = AppDriver().swing_sword(3)
    get_stored_entries(driver)["3"] = "corrupt"
    driver = driver.reload_tab()
    assert driver.fight.momentum == 3
    assert "last good one" in driver.get_text("notice")
    assert driver.tap_buttons("Stand still").reload_tab().tap_buttons("Undo").fight.momentum == 3


@pytest.mark.parametrize("undo_count", [0, 1, 2])
@pytest.mark.parametrize("corrupt_serials", ["2", "3", "4", "2 3 4"])
def test_entries_beyond_corrupt_current_entry_stay_stored(undo_count, corrupt_serials):
    driver = AppDriver().swing_sword(4).tap_buttons(*["Undo"] * undo_count)
    current_serial = str(driver.app.session.history.current_entry.serial)
    get_stored_entries(driver).update(
        dict.fromkeys([current_serial, *corrupt_serials.split()], "corrupt")
    )
    stored_entries = dict(get_stored_entries(driver))
    driver = driver.reload_tab().tap_buttons("Stand still", "Undo", "Swing sword")
    expected = driver.fight
    driver = driver.reload_tab()
    assert stored_entries.items() <= get_stored_entries(driver).items()
    assert driver.fight == expected
    assert driver.get_text("notice") == ""


def test_entry_in_newer_format_stays_stored():
    driver = AppDriver().swing_sword()
    entries = get_stored_entries(driver)
    entries["1"] = newer_entry = entries["1"].replace("snap3", "snap4")
    assert "snap4" in newer_entry
    assert "newer Snapcheck" in driver.reload_tab().swing_sword().get_text("notice")
    assert entries["1"] == newer_entry


def test_corrupt_old_entry_blocks_only_undo():
    driver = AppDriver().swing_sword(2)
    get_stored_entries(driver)["1"] = "corrupt"
    driver = driver.reload_tab().tap_buttons("Undo")
    assert "Undo cannot go past" in driver.get_text("notice")
    assert driver.fight.momentum == 3
    assert driver.swing_sword().reload_tab().fight.momentum == 4


def test_encounter_with_no_readable_entry_can_be_exported():
    driver = (
        AppDriver()
        .open_encounters()
        .tap_buttons("Rename Bridge")
        .fill_field("New name", "Torn")
        .tap_buttons("Save name")
    )
    get_stored_entries(driver)["0"] = "corrupt"
    driver = driver.reload_tab()
    assert "will not load" in driver.get_text("notice")
    other = AppDriver().import_file(driver.open_encounters().tap_buttons("Export Torn").files[0][1])
    assert {"0": "corrupt"} in other.browser.database.stored_entries.values()


def test_rows_show_age_and_deleted_encounters_expire_after_30_days(monkeypatch):
    def reopen_after_days(days):
        monkeypatch.setattr(time, "time", lambda: start_time + days * 86_400 + 60)
        driver.kill_tab()
        return AppDriver(driver.browser).open_encounters()

    start_time, driver = time.time(), create_encounter(AppDriver().swing_sword(), "Other")
    driver.open_encounters().tap_buttons("Duplicate Bridge", "Delete Bridge 2", "Delete Bridge")
    driver = reopen_after_days(29).tap_buttons("Bring back Bridge")
    assert "played 29 days ago" in driver.find_control("Open Bridge").name
    assert "kept for 1 more day" in driver.get_text("sheet")
    driver = reopen_after_days(30)
    assert "Recently deleted" not in driver.get_text("sheet")
    assert len(driver.browser.database.stored_entries) == 2
    assert driver.tap_buttons("Open Bridge").fight.momentum == 2


def test_undo_delete_of_only_encounter_erases_placeholder():
    driver = AppDriver().swing_sword().open_encounters().tap_buttons("Delete Bridge", "Undo delete")
    assert driver.fight.momentum == 2
    assert driver.get_saved_names() == ["Bridge"]


def test_played_placeholder_survives_undo_delete():
    driver = (
        AppDriver()
        .swing_sword()
        .open_encounters()
        .tap_buttons("Delete Bridge", "New encounter", "Play")
    )
    driver.open_encounters().tap_buttons("Open Bridge round").swing_sword(
        3
    ).open_encounters().tap_buttons("Undo delete")
    rows = [
        c.name.partition(" ·")[0]
        for c in driver.parse_controls().controls
        if c.name.startswith("Open B")
    ]
    assert driver.fight.momentum == 2
    assert len(rows) == 3
    assert sorted(len(entries) for entries in driver.browser.database.stored_entries.values()) == [
        1,
        2,
        4,
    ]


def test_long_list_is_paginated_and_searchable():
    driver = AppDriver().open_encounters().tap_buttons(*["Duplicate Bridge"] * 24)
    assert len(driver.get_saved_names()) == 20
    assert len(set(driver.tap_buttons("Show older").get_saved_names())) == 25
    assert driver.fill_field("Find by name", "GE 25").get_saved_names() == ["Bridge 25"]


def test_rename_is_unaffected_by_undo_and_redo():
    driver = (
        AppDriver().cut_support("West near").tap_buttons("Roll for them", "Undo").open_encounters()
    )
    driver.tap_buttons("Rename Bridge").fill_field("New name", "../Gorge: *1*").tap_buttons(
        "Save name", "Export", "Close"
    )
    assert driver.files[0][0] == "Gorge-1.snapcheck.json"
    driver = (
        driver.tap_buttons("Redo")
        .accept_card()
        .tap_buttons("Undo", "Undo", "Undo", "Redo")
        .reload_tab()
    )
    assert driver.get_text("bar").startswith("../Gorge: *1*")
