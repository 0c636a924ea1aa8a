"""The screen stays on while the page is visible."""

import pytest

from tests.browser import gm
from tests.browser.fakes import install_fakes


@pytest.fixture
def profile(new_profile):
    return install_fakes(new_profile(), "activation", "visibility", "wake-lock")


def has_wake_lock(page):
    return page.evaluate("wakeLocks.activeLocks.some((lock) => lock.type === 'screen')")


def test_lock_is_acquired_at_startup_and_when_page_becomes_visible(page):
    assert has_wake_lock(page)
    page.evaluate("setHidden(true)")
    assert not has_wake_lock(page)
    page.evaluate("setHidden(false)")
    assert has_wake_lock(page)


def test_safari_acquires_lock_on_next_tap(profile, new_page):
    profile.add_init_script("addEventListener('DOMContentLoaded', () => wakeLocks.needsTap = true)")
    page = new_page()
    for _ in range(2):
        assert not has_wake_lock(page)
        gm.tap_buttons(page, "Swing sword")
        assert has_wake_lock(page)
        page.evaluate("activation.consume(), setHidden(true), setHidden(false)")

    second_window = new_page(f"{page.url.partition('#')[0]}#players")
    assert not has_wake_lock(second_window)
    second_window.locator("#scene").tap()
    assert has_wake_lock(second_window)


def test_released_lock_is_requested_again_only_once(page):
    gm.tap_buttons(page, "Swing sword")
    page.evaluate("wakeLocks.releaseAll()")
    gm.tap_buttons(page, "Stand still")
    assert has_wake_lock(page)

    page.evaluate("wakeLocks.isBatteryLow = true, wakeLocks.requestCount = 0")
    page.evaluate("wakeLocks.releaseAll()")
    gm.tap_buttons(page, "Swing sword", "Swing sword", "Swing sword")
    gm.expect_state(page, momentum=4)
    assert page.evaluate("wakeLocks.requestCount") == 1
