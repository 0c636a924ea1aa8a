"""Two tabs change the saved parties or scenes before either has synced."""

import pytest

from snapcheck.storage.presets import get_parties, get_scenes
from tests.app.driver import AppDriver
from tests.app.fakes import UNLIMITED

EDIT_ENCOUNTER = ("Menu", "Edit encounter")


def write_in_turn(taps):
    for tab, label in taps:
        tab.tap_buttons(label)


def write_concurrently(taps):
    for tab, label in taps:
        tab.tap_buttons(label, settle=False)
    tab.browser.run_until_idle()


def close_one_before_write(taps):
    (first_tab, first_label), (second_tab, second_label) = taps
    first_tab.tap_buttons(first_label)
    second_tab.tap_buttons(second_label, settle=False).close_tab()


def close_one_then_write(taps):
    (first_tab, first_label), (second_tab, second_label) = taps
    first_tab.tap_buttons(first_label, settle=False).close_tab()
    second_tab.tap_buttons(second_label)


def close_both_before_write(taps):
    for tab, label in taps:
        tab.tap_buttons(label, settle=False).close_tab()


def close_both_with_full_storage(taps):
    browser = taps[0][0].browser
    browser.fill_storage()
    for tab, label in taps:
        tab.tap_buttons(label).close_tab()
    browser.database.quota = UNLIMITED


@pytest.fixture(
    params=[
        write_in_turn,
        write_concurrently,
        close_one_before_write,
        close_one_then_write,
        close_both_before_write,
        close_both_with_full_storage,
    ]
)
def tap_in_both_tabs(request):
    """Return a function that taps `label` in both `tabs`, and returns the settings then stored."""

    def run_conflict(tabs, label):
        for tab in tabs:
            tab.is_asleep = True
        request.param([(tab, label) for tab in tabs])
        browser = tabs[0].browser
        AppDriver(browser).kill_tab()  # replays the recovery log
        browser.local.clear()
        return AppDriver(browser).app.settings

    return run_conflict


def open_new_encounter(browser):
    return AppDriver(browser).open_encounters().tap_buttons("New encounter")


@pytest.mark.parametrize("has_default_party", [False, True])
def test_parties_saved_in_two_tabs_are_both_stored(tap_in_both_tabs, has_default_party):
    driver, expected = AppDriver(), {"Ash", "Dee"}
    if has_default_party:
        driver.tap_buttons(*EDIT_ENCOUNTER, "Keep this party")
        expected.add("Fighter")
    driver.close_tab()
    tabs = [
        open_new_encounter(driver.browser)
        .fill_field("Paste creatures", f"Party:\n{name}")
        .tap_buttons(*["Remove all"] * has_default_party, "Add these")
        for name in ("Ash", "Dee")
    ]
    parties = get_parties(tap_in_both_tabs(tabs, "Keep this party"))
    assert sorted(party[0].name for party in parties.values()) == sorted(expected)


def test_scene_edited_in_two_tabs_is_stored_in_both_versions(tap_in_both_tabs):
    driver = AppDriver().tap_buttons(*EDIT_ENCOUNTER, "Blank scene")
    driver.fill_field("Scene name", "Roof").tap_buttons("Done").close_tab()
    tabs = [
        open_new_encounter(driver.browser).tap_buttons("Roof", "Edit this scene") for _ in range(2)
    ]
    for tab, threat in zip(tabs, ("bees", "lava"), strict=True):
        tab.fill_field("Threat", threat)
    scenes = get_scenes(tap_in_both_tabs(tabs, "Done"))
    assert sorted(scene.threat for scene in scenes) == ["bees", "lava"]
