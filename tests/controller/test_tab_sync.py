"""Two tabs, and the players' second window."""

import json
import re

import pytest

from snapcheck.serialization.links import decompress_link
from tests.app.audience import (
    open_second_window,
    run_heartbeats,
)
from tests.app.driver import AppDriver
from tests.app.fakes import UNLIMITED


def get_stored_momenta(browser):
    driver = AppDriver(browser)
    return sorted(
        driver.open_encounters().tap_buttons(f"Open {name} r").fight.momentum
        for name in AppDriver(browser).get_saved_names()
    )


def test_tabs_sync_and_show_notice():
    driver = AppDriver()
    other = AppDriver(driver.browser).swing_sword(2)
    assert driver.fight.momentum == 3
    assert "another tab" in driver.get_text("notice")
    driver.tap_buttons("Undo")
    assert other.fight.momentum == 2


def test_suspended_tab_syncs_when_visible():
    suspended_tab = AppDriver()
    suspended_tab.is_asleep = True
    AppDriver(suspended_tab.browser).swing_sword(3)
    suspended_tab.dispatcher.handle_page_visible()
    suspended_tab.browser.run_until_idle()
    assert suspended_tab.tap_buttons("Stand still").fight.momentum == 3
    assert suspended_tab.get_saved_names() == ["Bridge"]


def test_concurrent_taps_in_two_tabs_both_survive():
    driver = AppDriver().swing_sword(2)
    other = AppDriver(driver.browser)
    driver.tap_buttons("Swing sword", settle=False)
    other.tap_buttons("Stand still")
    assert any("goes on with a copy" in tab.get_text("notice") for tab in (driver, other))
    assert driver.fight.momentum == 4
    assert other.fight.momentum == 2
    assert other.reload_tab().tap_buttons("Undo", "Undo", "Redo", "Redo").fight.momentum == 2
    assert get_stored_momenta(driver.browser) == [2, 4]


def test_unsaved_encounter_forks_instead_of_overwriting():
    driver = AppDriver()
    other = AppDriver(driver.browser)
    driver.is_asleep, driver.browser.local.quota = True, 0
    driver.browser.fill_storage()
    driver.swing_sword()
    driver.browser.database.quota = UNLIMITED
    other.swing_sword(4)
    driver.swing_sword()
    assert get_stored_momenta(driver.browser) == [3, 5]


def test_fork_is_reported_when_writing_it_fails(monkeypatch):
    driver = AppDriver().swing_sword()
    driver.is_asleep = True
    AppDriver(driver.browser).swing_sword(3)
    original_id, database = driver.app.open_encounter_id, driver.browser.database
    write_batch = database.write_batch

    async def fill_storage_after_conflict(*args):
        conflicts = await write_batch(*args)
        if conflicts["encounters"]:
            driver.browser.fill_storage()
        return conflicts

    monkeypatch.setattr(database, "write_batch", fill_storage_after_conflict)
    driver.swing_sword()
    assert driver.app.store.last_error == "full"
    assert driver.app.open_encounter_id != original_id
    assert driver.fight.momentum == 3


def test_deleted_encounter_is_not_restored_by_another_tab():
    other_tab = AppDriver().swing_sword()
    driver = AppDriver(other_tab.browser).open_encounters().tap_buttons("Delete Bridge")
    assert "was deleted in another tab" in other_tab.get_text("notice")
    assert other_tab.reload_tab().fight.momentum == 1
    assert driver.get_saved_names() == ["Bridge"]


def test_second_window_follows_its_opener():
    gm = AppDriver()
    other_tab, window = AppDriver(gm.browser), open_second_window(gm)
    other_tab.swing_sword().open_encounters().tap_buttons("New encounter", "Laboratory", "Play")
    assert window.get_text("bar").startswith("BridgeRound")
    gm = gm.reload_tab().tap_buttons("Menu", "Falling", "Start a fall", "End round")
    other_tab.tap_buttons("Run")
    assert "Faller" in window.get_text("fallers")
    assert "Faller" in window.reload_tab().get_text("fallers")


def test_second_window_follows_tab_that_reopens_its_encounter():
    gm = AppDriver()
    window = open_second_window(gm)
    gm.close_tab()
    AppDriver(gm.browser).swing_sword()
    assert window.page.attributes["data-momentum"] == "2"


@pytest.mark.parametrize("end_tab", [AppDriver.close_tab, AppDriver.kill_tab])
def test_second_window_reports_closed_tab(end_tab):
    gm = AppDriver().swing_sword()
    window = open_second_window(gm)
    end_tab(gm)
    run_heartbeats(window)
    assert "the GM’s tab is closed" in window.get_text("bar")
    assert window.page.attributes["data-momentum"] == "2"


def test_second_window_stays_connected_while_tab_answers():
    window = open_second_window(AppDriver())
    page = window.page
    run_heartbeats(window)
    assert window.page.is_live
    assert window.page is page  # a heartbeat renders nothing


def test_second_window_follows_new_tab_after_its_own_is_killed():
    gm = AppDriver()
    window = open_second_window(gm)
    gm.kill_tab()
    AppDriver(gm.browser).swing_sword()
    run_heartbeats(window)
    assert window.page.attributes["data-momentum"] == "2"
    assert window.page.is_live


def test_second_window_keeps_scene_until_new_tab_plays():
    gm = AppDriver()
    window = open_second_window(gm)
    gm.open_encounters().tap_buttons("New encounter", "Mine").close_tab()
    gm = AppDriver(gm.browser)
    assert window.get_text("bar") == "BridgeRound 1"
    gm.tap_buttons("End round")
    assert window.get_text("bar").startswith("Mine")


def test_second_window_ignores_older_tab_with_another_encounter():
    gm = AppDriver()
    window, other_tab = open_second_window(gm), AppDriver(gm.browser)
    other_tab.open_encounters().tap_buttons("New encounter", "Laboratory", "Play")
    gm.close_tab()
    run_heartbeats(window)
    other_tab.tap_buttons("Run")
    assert window.get_text("bar").startswith("Bridge")


def test_second_window_without_gm_shows_message_and_no_fight():
    window = AppDriver(fragment="players")
    assert "none is open" in window.get_text("gauge")
    assert window.page.layers == ()
    assert window.browser.database.transactions == []


def test_tab_messages_contain_no_private_data():
    gm = AppDriver().paste_creatures("name,hp,save,initiative\nOgre,7777,55,33")
    gm.tap_buttons("Menu", "Edit encounter").fill_field("Difficulty", "4321").tap_buttons("Play")
    open_second_window(gm)
    gm.cut_support("East near").tap_buttons("Roll for them").accept_card()
    links = re.findall(r"snap\d[\w-]+", " ".join(gm.browser.messages))  # in any type of message
    payloads = json.dumps([json.loads(decompress_link(link)) for link in links])
    assert "Ogre" in payloads
    assert re.findall(r"7777|\b(?:55|33)\b|4321|d20", payloads) == []


@pytest.mark.parametrize("transport", ["link", "file"])
def test_players_link_or_file_opens_read_only_and_saves_nothing(transport):
    gm = (
        AppDriver()
        .swing_sword()
        .tap_buttons("Share", "Save file", "For the players", "Save file", "Copy", "Close")
    )
    assert [name for name, _ in gm.files] == [
        "Bridge.snapcheck.json",
        "Bridge-players.snapcheck.json",
    ]
    other = AppDriver().swing_sword(3)
    if transport == "link":
        other.open_encounters().fill_field("Paste a link", gm.copied).tap_buttons("Open it")
    else:
        other.import_file(gm.files[1][1])
    assert other.screen == "players"
    assert other.page.attributes["data-momentum"] == "2"
    assert other.tap_buttons("Close").fight.momentum == 4
    assert other.get_saved_names() == ["Bridge"]
