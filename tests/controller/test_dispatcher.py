"""The dispatcher rolls back after an error, runs taps in order, and waits for downloads."""

import pytest

from snapcheck.app.platform import CodeDownloadError
from snapcheck.controller import dispatcher
from snapcheck.rules import engine
from snapcheck.screens.reference.rules import RulesScreen
from snapcheck.storage.presets import get_parties, get_scenes
from snapcheck.storage.settings import PRESET_PREFIXES
from tests.app.audience import get_sent_links, go_live
from tests.app.driver import AppDriver
from tests.app.fakes import Yield

EDIT_ENCOUNTER = ("Menu", "Edit encounter")


def raise_error(*_, **__):
    raise ZeroDivisionError


def check_rolled_back(driver, error_count=1):
    """Check that the page reports the error, and that the fixture's fight is open and stored."""
    expected_notice = "Something went wrong (ZeroDivisionError). The fight is as it was."
    assert expected_notice in driver.get_text("notice")
    assert [type(error) for error in driver.errors] == [ZeroDivisionError] * error_count
    assert driver.screen == "play"
    for tab in (driver, driver.reload_tab()):
        assert tab.fight.momentum == 2
        assert tab.fight.scene.name == "Bridge"
        assert tab.app.session.encounter.name == "Bridge"
    assert [each["name"] for each in driver.browser.database.stored_metadata.values()] == ["Bridge"]


def get_stored_presets(driver):
    return [
        key for key in driver.browser.database.stored_settings if key.startswith(PRESET_PREFIXES)
    ]


@pytest.fixture
def driver():
    driver = AppDriver().swing_sword()
    driver.expects_errors = True
    return driver


@pytest.fixture
def fail_render_if(monkeypatch):
    """Return a function that makes rendering raise whenever `predicate(app)` is true."""
    render_page = dispatcher.render_page

    def inject_error(predicate):
        monkeypatch.setattr(
            dispatcher,
            "render_page",
            lambda app: (raise_error if predicate(app) else render_page)(app),
        )

    return inject_error


def test_error_in_rules_rolls_back(driver, monkeypatch):
    monkeypatch.setattr(engine, "check_fight", raise_error)
    check_rolled_back(driver.swing_sword())


def test_error_in_render_rolls_back(driver, fail_render_if):
    fail_render_if(lambda app: app.session.fight.momentum == 3)
    check_rolled_back(driver.swing_sword())


def test_error_in_render_sends_nothing_to_players(driver, fail_render_if):
    expected = get_sent_links(go_live(driver))
    fail_render_if(lambda app: app.session.fight.momentum == 3)
    assert get_sent_links(driver.swing_sword()) == expected


def test_error_in_screen_closes_it(driver, monkeypatch):
    monkeypatch.setattr(RulesScreen, "render_content", raise_error)
    check_rolled_back(driver.tap_buttons("Menu", "Rules"))


def test_error_in_rendering_link_stores_no_encounter(driver, fail_render_if):
    link = AppDriver().tap_buttons(*EDIT_ENCOUNTER, "Thin ice", "Play").copy_link()
    fail_render_if(lambda app: app.session.encounter.name == "Thin ice")
    check_rolled_back(driver.navigate_to(link))


def test_error_in_rendering_picked_scene_rolls_back_scene_and_name(driver, fail_render_if):
    fail_render_if(lambda app: app.session.fight.scene.name == "Thin ice")
    check_rolled_back(driver.tap_buttons(*EDIT_ENCOUNTER, "Thin ice"))


def test_error_in_rendering_saved_party_does_not_store_it(driver, fail_render_if):
    fail_render_if(lambda app: get_parties(app.settings))
    check_rolled_back(driver.tap_buttons(*EDIT_ENCOUNTER, "Keep this party"))
    assert get_stored_presets(driver) == []


def test_error_in_rendering_saved_scene_does_not_store_it(driver, fail_render_if):
    fail_render_if(lambda app: get_scenes(app.settings))
    driver.tap_buttons(*EDIT_ENCOUNTER, "Edit this scene", "Actions", "Add an action")
    check_rolled_back(driver)
    assert get_stored_presets(driver) == []


def test_error_in_rendering_committed_draft_rolls_it_back(driver, fail_render_if):
    fail_render_if(lambda app: get_scenes(app.settings))
    driver.tap_buttons(*EDIT_ENCOUNTER, "Edit this scene").fill_field("Scene name", "Roof")
    check_rolled_back(driver.tap_buttons("Done"), error_count=2)  # the savepoint fails too
    assert get_stored_presets(driver) == []


def test_rejected_tap_preserves_committed_drafts(driver):
    driver.tap_buttons(*EDIT_ENCOUNTER).fill_field("Depth", "120").fill_field("Length", "wide")
    assert "needs mending" in driver.tap_buttons("Play").get_text("notice")
    assert driver.fight.depth == 120


def test_tap_during_blocking_task_runs_after_it():
    driver = AppDriver().open_encounters().tap_buttons("Duplicate Bridge")
    driver.tap_buttons("Open Bridge 2", "Menu", settle=False)
    driver.browser.run_until_idle()
    assert driver.app.session.encounter.name == "Bridge 2"
    assert driver.screen == "menu"


class DownloadingDriver(AppDriver):
    """A tab that has only the startup code, and whose downloads fail until `is_online`."""

    has_all_code = is_online = False

    async def fetch_code(self):
        await Yield()
        if not self.is_online:
            raise CodeDownloadError
        self.has_all_code = True


def test_screen_opens_after_its_download():
    driver = DownloadingDriver()
    driver.is_online = True
    assert (
        driver.tap_buttons("Share", settle=False).get_text("notice") == "Downloading that screen…"
    )
    driver.browser.run_until_idle()
    assert driver.screen == "share"
    assert driver.get_text("notice") == ""


def test_tap_during_download_runs_and_cancels_screen():
    driver = DownloadingDriver()
    driver.is_online = True
    assert driver.tap_buttons("Share", "Swing sword", settle=False).fight.momentum == 2
    driver.browser.run_until_idle()
    assert driver.screen == "play"


def test_failed_download_is_reported_and_can_be_retried():
    driver = DownloadingDriver().swing_sword().tap_buttons("Share")
    assert "failed to download" in driver.get_text("notice")
    assert driver.fight.momentum == 2
    driver.is_online = True
    assert driver.tap_buttons("Share").screen == "share"
