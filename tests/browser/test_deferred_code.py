"""The packs that download after the first screen: no tap made before they arrive is lost."""

import pytest
from playwright.sync_api import expect

from snapcheck.rules.builtin_scenes import BUILTIN_SCENES
from snapcheck.rules.fight import Fight
from tests.browser import gm

DEFERRED_PACKS = "**/*-later.pack"


@pytest.fixture
def profile(new_profile):
    return new_profile(service_workers="block")


@pytest.fixture
def waits_for_all_code():
    return False


@pytest.fixture
def held_routes(profile):
    routes = []
    profile.route(DEFERRED_PACKS, lambda route: routes.append(route))  # noqa: PLW0108 (Playwright rejects a builtin)
    yield routes
    profile.unroute_all(behavior="ignoreErrors")


def test_default_fight_plays_without_deferred_packs(held_routes, page):
    gm.toggle_own_dice(page)
    gm.select_creature(page, "Rogue")
    gm.tap_buttons(page, "Damage", "3", "Deal")
    gm.play_to_ladder(page)
    gm.tap_buttons(page, "Undo", "Redo", "Menu")
    gm.expect_state(page, stage="disastrous", screen="menu")
    assert held_routes


@pytest.mark.parametrize("name", ["Edit encounter", "Encounters"])
def test_screen_opens_after_download(name, held_routes, page, profile):
    gm.tap_buttons(page, "Swing sword", "Menu", name)
    gm.expect_notice(page, "Downloading")
    profile.unroute(DEFERRED_PACKS)
    expect(page.locator("#sheet-title")).to_have_text(name)
    gm.expect_state(page, momentum=2)


def test_play_continues_during_download(held_routes, page, profile):
    gm.tap_buttons(page, "Share", "Swing sword")
    gm.expect_state(page, momentum=2)
    profile.unroute(DEFERRED_PACKS)
    page.evaluate("snapcheckFetchCode()")
    gm.tap_buttons(page, "Swing sword")
    gm.expect_state(page, momentum=3, screen="play")


def test_back_cancels_pending_screen(held_routes, page, profile):
    gm.tap_buttons(page, "Menu", "Rules")
    page.go_back()
    gm.expect_state(page, screen="play")
    profile.unroute(DEFERRED_PACKS)
    page.evaluate("snapcheckFetchCode().then(() => new Promise((f) => setTimeout(f, 300)))")
    gm.expect_state(page, screen="play")


@pytest.mark.parametrize(
    ("taps", "expected_title"),
    [(["Edit encounter", "Airship", "Play"], "Airship"), (["Show players"], "Second window")],
)
def test_failed_download_at_startup_preserves_state_for_retry(
    taps, expected_title, page, profile, error_log, wait_until_ready
):
    error_log.allow_errors("later.pack", "CodeDownloadError")
    gm.tap_buttons(page, "Swing sword", "Menu", *taps)
    page.wait_for_timeout(1000)
    profile.route(DEFERRED_PACKS, lambda route: route.abort())
    page.reload()
    expect(page.locator("#boot")).to_contain_text("failed to download", timeout=60_000)
    profile.unroute(DEFERRED_PACKS)
    with page.expect_navigation():
        gm.tap_buttons(page, "Retry")
    expect(wait_until_ready(page).locator("#bar")).to_contain_text(expected_title)
    gm.expect_state(page, momentum=2)


def test_failed_download_is_reported_by_every_screen_and_can_be_retried(
    profile, new_page, error_log
):
    error_log.allow_errors("later.pack")
    profile.route(DEFERRED_PACKS, lambda route: route.abort())
    page = new_page()
    gm.tap_buttons(page, "Menu")
    gm.expect_state(page, screen="menu")
    names = page.locator(".menu b").all_text_contents()
    assert "Forecast" in names
    for name in names:
        gm.get_button(page.locator("#sheet"), name).tap()
        gm.expect_notice(page, "failed to download")
        gm.tap_buttons(page, "Dismiss")
    profile.unroute(DEFERRED_PACKS)
    gm.tap_buttons(page, "Forecast")
    gm.expect_state(page, screen="forecast")


def test_saved_scene_with_deferred_picture_renders_before_ready(new_page, site_url):
    airship = next(scene for scene in BUILTIN_SCENES if scene.picture == "airship")
    page = new_page(gm.create_link(site_url, Fight(scene=airship)))
    gm.tap_buttons(page, airship.actions[0].label, "Menu", "Encounters")
    page.close()
    page = new_page()
    assert page.locator("#layer-markers").get_attribute("data-art") == "airship"
