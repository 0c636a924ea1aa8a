"""Files and links through the share sheet, and what else differs in an installed iPhone app."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import gm
from tests.browser.fakes import IPHONE, MAC_SAFARI, install_fakes


@pytest.fixture
def iphone_app(new_page, new_profile, error_log):
    profile = install_fakes(
        new_profile(user_agent=IPHONE), "activation", "share-sheet", "installed"
    )
    page = new_page(profile=profile)
    page.on(
        "download", lambda file: error_log.messages.append(f"download: {file.suggested_filename}")
    )
    return page


def read_shared_file(page):
    """Return the name and text of the only file in the open share sheet."""
    page.wait_for_function("() => shareSheet.data")
    assert page.evaluate("Object.keys(shareSheet.data)") == ["files"]
    ((name, text),) = page.evaluate(
        "Promise.all(shareSheet.data.files.map(async (file) => [file.name, await file.text()]))"
    )
    return name, text


def test_files_are_shared_through_sheet_and_reimported(iphone_app):
    page = iphone_app
    gm.tap_buttons(page, "Swing sword", "Share", "Save file")
    name, text = read_shared_file(page)
    assert name == "Bridge.snapcheck.json"
    page.evaluate("shareSheet.confirm()")
    gm.tap_buttons(page, "Menu", "Encounters", "Export Bridge")
    assert read_shared_file(page) == (name, text)
    page.evaluate("shareSheet.confirm()")

    gm.tap_buttons(page, "Back up everything")
    assert read_shared_file(page)[0].startswith("Snapcheck-backup-")
    expect(page.locator("#notice")).not_to_contain_text("Backed up")
    page.evaluate("shareSheet.cancel()")
    gm.expect_notice(page, "not saved")
    gm.tap_buttons(page, "Dismiss", "Back up everything")
    name, text = read_shared_file(page)
    page.evaluate("shareSheet.confirm()")
    gm.expect_notice(page, "Backed up 1 encounter")
    file = {"name": name, "mimeType": "application/json", "buffer": text.encode()}
    page.get_by_label("Import a file").set_input_files(file)
    gm.expect_notice(page, "1 already here")


def test_backup_requests_new_tap_after_activation_expires(iphone_app):
    page = iphone_app
    gm.tap_buttons(page, "Menu", "Encounters")
    page.evaluate("activation.durationMs = 0")
    gm.tap_buttons(page, "Back up everything")
    gm.expect_state(page, screen="file-ready")
    expect(page.locator("#notice")).to_be_empty()
    page.evaluate("activation.durationMs = 5000")
    gm.tap_buttons(page, "Save file")
    assert json.loads(read_shared_file(page)[1])
    page.evaluate("shareSheet.confirm()")
    gm.expect_notice(page, "Backed up 1 encounter")
    expect(gm.get_saved_names(page)).to_have_text(["Bridge"])


def test_unsettled_share_does_not_block_play(iphone_app):
    page = iphone_app
    gm.tap_buttons(page, "Share", "Save file")
    read_shared_file(page)
    gm.tap_buttons(page, "Close", "Swing sword")
    gm.expect_state(page, momentum=2)
    gm.tap_buttons(page, "Share", "Save file")
    gm.expect_notice(page, "it was not saved")


def test_file_is_downloaded_if_sheet_rejects_files(iphone_app, error_log):
    error_log.allow_errors("download")
    iphone_app.evaluate("shareSheet.acceptsFiles = false")
    gm.tap_buttons(iphone_app, "Share")
    assert gm.download_file(iphone_app, "Save file").suggested_filename == "Bridge.snapcheck.json"


def test_iphone_app_offers_no_second_window(iphone_app):
    gm.tap_buttons(iphone_app, "Menu", "Show players")
    gm.expect_state(iphone_app, screen="players")
    expect(iphone_app.get_by_role("link", name="Second window")).to_have_count(0)


@pytest.mark.parametrize(
    ("agent", "fake_names"), [(IPHONE, []), (MAC_SAFARI, ["installed"])], ids=["iPhone tab", "Dock"]
)
def test_other_platforms_share_links_and_download_files(new_page, new_profile, agent, fake_names):
    profile = install_fakes(new_profile(user_agent=agent), "activation", "share-sheet", *fake_names)
    page = new_page(profile=profile)
    gm.tap_buttons(page, "Share", "Send")
    link = page.get_by_label("Link", exact=True).input_value()
    assert page.evaluate("shareSheet.data") == {"title": "Bridge", "url": link}
    page.evaluate("shareSheet.cancel()")
    assert gm.download_file(page, "Save file").suggested_filename == "Bridge.snapcheck.json"
    gm.tap_buttons(page, "Menu", "Show players")
    expect(page.get_by_role("link", name="Second window")).to_be_visible()
