"""Protection against storage eviction: the install advice, and `storage.persist()`."""

import pytest
from playwright.sync_api import expect

from tests.browser import gm
from tests.browser.fakes import IPHONE, MAC, MAC_SAFARI, install_fakes

MAC_CHROME = f"{MAC} AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
MAC_FIREFOX = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10.15; rv:140.0) Gecko/20100101 Firefox/140.0"
COUNT_PERSIST_CALLS_JS = """callCount = 0;
    if (isSecureContext) navigator.storage.persist = async () => !!++callCount"""


@pytest.mark.parametrize(
    ("agent", "touch_point_count", "location"),
    [(IPHONE, 5, "Home Screen"), (MAC_SAFARI, 5, "Home Screen"), (MAC_SAFARI, 0, "Dock")],
    ids=["iPhone", "iPad", "Mac"],
)
def test_safari_tab_shows_install_advice_once(
    new_page, new_profile, wait_until_ready, agent, touch_point_count, location
):
    profile = new_profile(user_agent=agent)
    profile.add_init_script(
        f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_point_count} }})"
    )
    page = new_page(profile=profile)
    gm.expect_notice(page, f"Add to {location}")
    page.reload()
    expect(wait_until_ready(page).locator("#notice")).to_be_empty()


@pytest.mark.parametrize(
    ("agent", "fake_names"),
    [(IPHONE, ["installed"]), (MAC_SAFARI, ["installed"]), (MAC_CHROME, [])],
    ids=["Home Screen", "Dock", "Chrome on a Mac"],
)
def test_other_browsers_show_no_advice_and_request_persistence_once(
    new_page, new_profile, agent, fake_names
):
    profile = install_fakes(new_profile(user_agent=agent), *fake_names)
    profile.add_init_script(COUNT_PERSIST_CALLS_JS)
    page = new_page(profile=profile)
    expect(page.locator("#notice")).to_be_empty()
    gm.tap_buttons(page, "Swing sword", "Stand still")
    assert page.evaluate("callCount") == 1


def test_firefox_requests_persistence_only_on_backup(new_page, new_profile):
    profile = new_profile(user_agent=MAC_FIREFOX)
    profile.add_init_script(COUNT_PERSIST_CALLS_JS)
    page = new_page(profile=profile)
    expect(page.locator("#notice")).to_be_empty()
    gm.tap_buttons(page, "Swing sword", "Menu", "Encounters")
    assert page.evaluate("callCount") == 0
    gm.download_file(page, "Back up everything")
    assert page.evaluate("callCount") == 1
