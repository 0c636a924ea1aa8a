"""Opening links, bookmarks and files."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snapcheck.serialization.links import compress_link, decode_link
from tests.app.driver import AppDriver
from tests.strategies import SEEDED


def export_encounter(driver):
    return driver.open_encounters().tap_buttons("Export", "Close").files[-1][1]


def create_link(**document):
    return compress_link(json.dumps({"snapcheck": 2} | document).encode())


def test_outdated_bookmark_offers_continue_or_start_over():
    driver = AppDriver().swing_sword()
    bookmark = driver.fragment
    driver.swing_sword(2).close_tab()
    driver = AppDriver(driver.browser, bookmark)
    assert driver.screen == "again"
    assert driver.tap_buttons("Continue").fight.momentum == 4
    assert driver.navigate_to(bookmark).tap_buttons("Start over").fight.momentum == 2
    assert len(driver.get_saved_names()) == 2


def test_link_to_current_state_resumes_encounter():
    driver = AppDriver().swing_sword()
    new_tab = AppDriver(driver.browser, driver.fragment)
    assert new_tab.screen == "play"
    assert new_tab.app.session.encounter.id == driver.app.session.encounter.id


def test_foreign_link_is_recognized_when_reopened():
    link = AppDriver().swing_sword().copy_link()
    driver = AppDriver().navigate_to(link).swing_sword().navigate_to(link)
    assert driver.screen == "again"
    assert driver.fight.momentum == 3
    assert len(driver.get_saved_names()) == 2


def test_valid_link_clears_error_of_invalid_link():
    driver = AppDriver()
    link = driver.fragment
    assert "cut off" in driver.navigate_to(link[:-5]).get_text("notice")
    assert driver.navigate_to(link).get_text("notice") == ""


def test_back_preserves_open_encounter_and_drafts():
    driver = AppDriver()
    previous_address = driver.fragment, driver.navigation_state
    driver.open_encounters().tap_buttons("New encounter").fill_field(
        "Encounter name", "Gorge"
    ).navigate_to(*previous_address)
    assert driver.navigate_to(*previous_address).screen == "play"
    assert driver.app.session.encounter.name == "Gorge"


@settings(SEEDED, max_examples=40)
@given(st.sampled_from(["  5", "\u2003 5", "5", "- 1"]) | st.text(max_size=5))
def test_link_with_any_name_opens_or_is_rejected_without_saving(name):
    link = create_link(fight={"creatures": [{"id": 1, "name": name, "place": 1}]})
    driver = AppDriver().navigate_to(link)
    if "will not open" in driver.get_text("notice"):
        assert driver.get_saved_names() == ["Bridge"]
    else:
        driver.tap_buttons("Add a creature", "Another").cut_support("West near").accept_card()
        assert len(driver.fight.creatures) == 2


def test_unreplayable_command_opens_previous_state_with_warning():
    card = {"do": "cut", "with": {"support": 0}, "answers": [[7]]}
    driver = AppDriver(fragment=create_link(fight={"momentum": 4}, card=card))
    assert driver.fight.momentum == 4
    assert "could not be replayed" in driver.get_text("notice")


def test_exported_file_preserves_log_and_draft_answers():
    driver = AppDriver().swing_sword(2).cut_support("West near").mark_failed("Rogue")
    other = AppDriver().import_file(export_encounter(driver)).accept_card()
    assert other.get_log() == driver.accept_card().get_log()
    assert [c.name for c in other.fight.fallers] == ["Rogue"]


def test_imported_log_is_newest_first():
    driver = AppDriver().import_file(
        export_encounter(AppDriver().swing_sword(4).tap_buttons("Stand still"))
    )
    latest_line = "Stand still (−1). Momentum 4."
    assert driver.get_text("caption") == latest_line
    assert driver.get_text("log").startswith(latest_line + "Swing sword (+1). Momentum 5.")
    assert [line.text for line in decode_link(driver.copy_link("For the players")).log[-1]] == [
        latest_line
    ]
    assert "aria-disabled" in driver.find_control("Undo").attrs


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty."),
        (b"[" * 6000, "at most 20 levels"),
        (
            b'{"snapcheck":2,"backup":{},"encounters":[{"head":{}}]}',
            "head of encounter 1 is incomplete",
        ),
        (b'{"snapcheck":2,"backup":{},"encounters":[{"he', "cut off"),
        (b'{"snapcheck":2,"backup":{},"encounters":[],"maps":[]}', "newer Snapcheck"),
    ],
)
def test_invalid_file_is_rejected_with_its_cause(content, cause):
    driver = AppDriver().import_file(content)
    assert cause in driver.get_text("notice")
    assert driver.get_saved_names() == ["Bridge"]


@pytest.mark.parametrize("name", ["backup", "encounters", '"backup":{'])
def test_exported_file_opens_whatever_its_name(name):
    driver = (
        AppDriver()
        .tap_buttons("Menu", "Edit encounter")
        .fill_field("Encounter name", name)
        .tap_buttons("Play")
    )
    assert AppDriver().import_file(export_encounter(driver)).app.session.encounter.name == name
