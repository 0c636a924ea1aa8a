"""A tab that the browser discards to save memory, and reloads when the GM returns to it."""

import pytest
from playwright.sync_api import expect

from tests.browser import gm
from tests.browser.fakes import MAC_SAFARI, install_fakes


@pytest.fixture(params=[{}, {"user_agent": MAC_SAFARI}], ids=["Chromium", "no wasDiscarded"])
def profile(request, new_profile):
    return install_fakes(new_profile(**request.param), "visibility", "discard", "installed")


@pytest.fixture
def discard_and_restore(wait_until_ready):
    def discard_page(page):
        page.evaluate("freezePage(), location.assign('about:blank')")
        page.wait_for_url("about:blank")
        page.go_back()
        wait_until_ready(page)

    return discard_page


def test_restored_tab_keeps_its_card_and_draft(page, new_page, discard_and_restore):
    gm.cut_support(page, "West near")
    gm.mark_failed(page, "Rogue")
    card = gm.get_card(page).text_content()
    gm.tap_buttons(new_page(), "Menu", "Encounters", "New encounter", "Play")  # the most recent
    discard_and_restore(page)
    expect(gm.get_card(page)).to_have_text(card)
    gm.accept_card(page)

    gm.tap_buttons(page, "Menu", "Edit encounter")
    page.get_by_label("Paste creatures").fill("3 orcs")
    discard_and_restore(page)
    gm.tap_buttons(page, "Menu", "Edit encounter")
    expect(page.get_by_label("Paste creatures")).to_have_value("3 orcs")


def test_restored_tab_keeps_players_view_and_second_window(
    page, profile, wait_until_ready, discard_and_restore
):
    gm.tap_buttons(page, "Menu", "Show players")
    with profile.expect_page() as page_info:
        page.get_by_role("link", name="Second window").tap()
    second_window = wait_until_ready(page_info.value)
    discard_and_restore(page)
    gm.expect_state(page, screen="players")
    gm.tap_buttons(page, "Close", "Swing sword")
    gm.expect_state(second_window, momentum=2)


def test_duplicated_tab_gets_new_tab_id(page, profile, wait_until_ready):
    def get_second_window_url(tab):
        return tab.get_by_role("link", name="Second window").get_attribute("href")

    gm.tap_buttons(page, "Menu", "Show players")
    state = page.evaluate("history.state")
    copy_history = f"() => opener && location.hash && history.replaceState({state!r}, '')"
    profile.add_init_script(f"addEventListener('DOMContentLoaded', {copy_history})")
    with profile.expect_page() as page_info:
        page.evaluate("open(location.href)")  # which copies the session storage too
    duplicate = wait_until_ready(page_info.value)
    assert get_second_window_url(duplicate) != get_second_window_url(page)
