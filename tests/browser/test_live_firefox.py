"""A live link from a GM in Chromium to a viewer in Firefox."""

from playwright.sync_api import expect

from tests.browser import gm
from tests.browser.engines.firefox import PEER_PREFERENCES, launch_firefox
from tests.browser.engines.installation import require_browser
from tests.browser.test_live import start_live_link
from tests.browsers import NEEDS_FIREFOX, find_firefox
from tests.relay import Relay
from tests.serving import LocalServer


def test_firefox_viewer_follows_chromium_gm(new_page, tmp_path):
    require_browser(find_firefox(), NEEDS_FIREFOX)
    with (
        Relay() as relay,
        launch_firefox(PEER_PREFERENCES) as browser,
        browser.open_profile() as viewer,
    ):
        relay.write_site(tmp_path)
        with LocalServer(tmp_path) as server:
            page = new_page(server.url)
            viewer.navigate(start_live_link(page))
            viewer.wait_for_texts("html[data-live=on]")
            expect(page.locator("#live-status")).to_have_text("Live: 1 watching.")
            gm.tap_buttons(page, "Close", "Swing sword")
            viewer.expect_state(screen="players", momentum=2)
            gm.tap_buttons(page, "Share", "For the players", "Stop")
            viewer.wait_for_texts("html[data-live=off]")
            assert "The GM has stopped this link" in viewer.get_texts("#bar")[0]
