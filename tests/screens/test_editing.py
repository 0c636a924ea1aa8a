"""Edits report their side effects, and drafts are preserved."""

import pytest

from snapcheck.rules.fight import create_default_fight
from snapcheck.storage.presets import get_scenes
from tests.app.driver import AppDriver

EDIT_ENCOUNTER = ("Menu", "Edit encounter")


def get_scene_names(driver):
    return [scene.name for scene in get_scenes(driver.app.settings)]


def create_damaged_bridge():
    driver = AppDriver().tap_buttons(
        "Menu", "Overrule", "Space 11", "Open gap", "Play", "Gnoll 1", "Hold on"
    )
    return driver.cut_support("West near").accept_card()


def test_start_over_restores_prepared_encounter_also_after_import():
    driver = AppDriver().tap_buttons("Fighter", "Step west").swing_sword().paste_creatures("Ogre")
    driver.tap_buttons(
        "Add a creature", "Another Gnoll", "Close", "Step east", *EDIT_ENCOUNTER, "Remove foes"
    )
    file = driver.open_encounters().tap_buttons("Export").files[0][1]
    expected_positions = {c.name: c.position for c in create_default_fight().creatures} | {
        "Fighter": 2,
        "Ogre": 12,
    }
    for device in (driver, AppDriver().import_file(file).open_encounters()):
        assert device.tap_buttons("Start over Bridge").get_positions() == expected_positions
        assert "Back again: Gnoll 1, Gnoll 2, Gnoll 3 and Ogre." in device.get_text("caption")


def test_preparation_after_start_over_becomes_initial_state():
    driver = (
        AppDriver()
        .swing_sword()
        .open_encounters()
        .tap_buttons("Start over", "Rogue", "Step west", *EDIT_ENCOUNTER, "Remove Wizard")
    )
    expected_positions = driver.tap_buttons("Play").get_positions()
    assert (
        driver.swing_sword()
        .tap_buttons("Step east")
        .open_encounters()
        .tap_buttons("Start over")
        .get_positions()
        == expected_positions
    )


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_scene_change_reports_losses_and_is_reversible(is_reloaded):
    driver = create_damaged_bridge()
    before = driver.fight
    notice = driver.tap_buttons(*EDIT_ENCOUNTER, "Laboratory").get_text("notice")
    assert "No longer holding on: Gnoll 1." in notice
    assert "Open gap: nowhere (it was space 11)." in notice
    driver = driver.reload_tab().tap_buttons(*EDIT_ENCOUNTER) if is_reloaded else driver
    assert driver.tap_buttons("Bridge").fight == before


@pytest.mark.parametrize("length", ["30", "120"])
def test_length_change_preserves_sides_and_is_reversible(length):
    driver = create_damaged_bridge()
    before = driver.fight
    fight = (
        driver.tap_buttons(*EDIT_ENCOUNTER).fill_field("Length", length).tap_buttons("Play").fight
    )
    assert [fight.is_hanging(c.position) for c in fight.creatures] == [True] * 3 + [False] * 3
    assert len(fight.gaps) == 1
    assert "Moved: Fighter to space" in driver.get_text("notice")
    assert (
        driver.tap_buttons(*EDIT_ENCOUNTER).fill_field("Length", "60").tap_buttons("Play").fight
        == before
    )


def test_overrule_sets_plank_to_selected_state():
    driver = AppDriver().tap_buttons("Menu", "Overrule", "Space 3", "Difficult", "Space 3", "Sound")
    assert driver.fight == create_default_fight()


@pytest.mark.parametrize(
    ("taps", "has_acted"), [(("Menu", "Overrule"), False), (("Attack a",), True)]
)
@pytest.mark.parametrize("action", ["Fray", "Cut"])
def test_attack_marks_creature_as_acted_and_overrule_does_not(taps, has_acted, action):
    assert (
        AppDriver().tap_buttons("Rogue", *taps, f"{action} East far").fight.get_creature(2).acted
        == has_acted
    )


def test_edited_scene_is_saved_under_latest_name_with_picture():
    driver = (
        AppDriver()
        .tap_buttons(*EDIT_ENCOUNTER, "Laboratory", "Edit this scene")
        .fill_field("Picture", "ice")
    )
    driver = (
        driver.fill_field("Scene name", "Rink")
        .reload_tab()
        .tap_buttons(*EDIT_ENCOUNTER, "Edit this scene")
    )
    assert get_scene_names(driver) == ["Rink"]
    driver.fill_field("Scene name", "Glacier").tap_buttons("Done")
    assert get_scene_names(driver) == ["Glacier"]
    assert driver.fight.scene.picture == "ice"


def test_scenes_with_same_name_are_both_saved():
    driver = AppDriver()
    for threat in ("lava", "bees"):
        driver.open_encounters().tap_buttons("New encounter", "Blank scene").fill_field(
            "Threat", threat
        ).tap_buttons("Close")
    scenes = [(scene.name, scene.threat) for scene in get_scenes(driver.app.settings)]
    assert scenes == [("My scene", "lava"), ("My scene 2", "bees")]


def test_scene_from_link_can_be_saved():
    link = (
        AppDriver()
        .tap_buttons(*EDIT_ENCOUNTER, "Blank scene")
        .fill_field("Scene name", "Roof")
        .tap_buttons("Close")
        .copy_link()
    )
    driver = AppDriver(fragment=link)
    assert get_scene_names(driver) == []
    assert get_scene_names(driver.tap_buttons(*EDIT_ENCOUNTER, "Keep this scene")) == ["Roof"]


@pytest.mark.parametrize(
    "close_form", [lambda driver: driver.tap_buttons("Close"), AppDriver.reload_tab]
)
@pytest.mark.parametrize(
    ("taps", "extra_taps", "label", "text"),
    [
        (("Add a creature", "Someone new"), (), "Name", "Harp"),
        (("Rogue", "Edit Rogue"), (), "Hit points", "3o"),
        (("Menu", "Encounters"), ("Rename Bridge",), "New name", "Gor"),
        (("Menu", "Encounters"), (), "Paste a link", "https://exa"),
        (("Menu", "Falling"), (), "Who falls", "Mira,"),
        (EDIT_ENCOUNTER, (), "Depth", "5"),
    ],
)
def test_draft_survives_close_and_reload(close_form, taps, extra_taps, label, text):
    driver = close_form(AppDriver().tap_buttons(*taps, *extra_taps).fill_field(label, text))
    driver.app.session.select_creature(None)
    assert driver.tap_buttons(*taps).get_field_value(label) == text


def test_pasted_text_stays_in_edit_encounter():
    driver = (
        AppDriver()
        .tap_buttons(*EDIT_ENCOUNTER)
        .fill_field("Paste creatures", "2 orcs")
        .tap_buttons("Play")
    )
    assert "They wait in Edit encounter" in driver.get_text("notice")
    assert "Orc 2" in driver.reload_tab().tap_buttons(*EDIT_ENCOUNTER, "Add these").get_positions()


def test_typical_action_is_stored_with_its_creature():
    def get_typical_action(driver, name):
        return next(c.habit for c in driver.fight.creatures if c.name == name)

    driver = (
        AppDriver()
        .cut_support("West near")
        .tap_buttons("Menu", "Forecast", "Each creature")
        .fill_field("Gnoll 3", "away")
        .tap_buttons("Close")
    )
    assert (
        get_typical_action(driver.reload_tab(), "Gnoll 3")
        == get_typical_action(AppDriver(fragment=driver.copy_link()), "Gnoll 3")
        == "away"
    )
    driver = (
        AppDriver(driver.browser)
        .accept_card()
        .tap_buttons(*EDIT_ENCOUNTER, "Remove Gnoll 3", "Play")
        .paste_creatures("Ogre")
    )
    assert get_typical_action(driver, "Ogre") is None


def test_falls_share_one_encounter_and_return_to_fight():
    driver = AppDriver().swing_sword()
    for names in ("Icarus", "Mira, Thorin,"):
        driver.tap_buttons("Menu", "Falling").fill_field("Who falls", names).tap_buttons(
            "Start a fall"
        )
    assert [c.name for c in driver.fight.fallers] == ["Mira", "Thorin"]
    assert [c.name for c in driver.tap_buttons("Undo").fight.fallers] == ["Icarus"]
    driver = driver.reload_tab().tap_buttons("Back to the fight")
    assert driver.fight.momentum == 2
    assert driver.get_saved_names() == ["Bridge", "Falling"]


@pytest.mark.parametrize(
    ("label", "text", "expected_error"),
    [
        ("Depth", "20", "The depth must be more than the length of 60 ft, not 20 ft."),
        ("Length", "12 ft", "Make it whole spaces of 5 ft, not “12 ft”."),
        ("Difficulty", "", "Difficulty cannot be empty."),
        ("Method", "luck", "“luck” is not one of these."),
    ],
)
def test_field_error_names_the_value(label, text, expected_error):
    driver = AppDriver().tap_buttons(*EDIT_ENCOUNTER).fill_field(label, text)
    assert expected_error in driver.tap_buttons("Play").get_text("sheet")


def test_depth_error_is_in_metres_if_the_encounter_is():
    driver = AppDriver().tap_buttons(*EDIT_ENCOUNTER).fill_field("Metres", "on")
    driver.tap_buttons("Play", *EDIT_ENCOUNTER).fill_field("Depth", "6").tap_buttons("Play")
    assert "length of 18 m, not 6 m." in driver.get_text("sheet")
