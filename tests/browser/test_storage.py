"""The store on Chromium's real IndexedDB: a killed browser, a real quota, a dropped connection."""

import json
import os
import signal
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.app.backups import create_large_backup
from tests.browser import gm
from tests.browser.test_start import BLOCK_STORAGE_JS
from tests.browsers import PHONE_OPTIONS
from tests.checkout import ROOT

RECORD_TRANSACTIONS_JS = """const transaction = IDBDatabase.prototype.transaction;
    Object.assign(window, { connections: new Set(), writes: [] });
    IDBDatabase.prototype.transaction = function (...args) {
        connections.add(this);
        const result = transaction.apply(this, args);
        if (result.mode === "readwrite") writes.push(result.durability);
        return result;
    }"""
LIST_STORED_JS = """async () => {
    const toPromise = (req) => new Promise((f) => (req.onsuccess = () => f(req.result)));
    const database = await toPromise(indexedDB.open("snapcheck"));
    const rows = await toPromise(database.transaction("heads").objectStore("heads").getAll());
    database.close();
    return rows.map((row) => `${row.name}: ${row.summary}`).sort();
}"""
FILL_LOCAL_STORAGE_JS = """() => {
    for (let size = 1 << 20, n = 0; size; ) {
        try { localStorage.setItem(`other${n++}`, "x".repeat(size)) } catch { size >>= 1 }
    }
}"""


def expect_stored(page, *rows):
    for _ in range(150):
        if page.evaluate(LIST_STORED_JS) == list(rows):
            return
        page.wait_for_timeout(100)
    assert page.evaluate(LIST_STORED_JS) == list(rows)


@pytest.fixture
def launch_persistent(browser, chromium, tmp_path, error_log, site_url, wait_until_ready):
    """A function that launches Chromium on one persistent profile, and returns its page."""
    profiles = []

    def launch_browser(quota=None):
        profile = browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=chromium, **PHONE_OPTIONS, service_workers="block"
        )
        profiles.append(profile)
        error_log.monitor_profile(profile)
        page = profile.pages[0]
        if quota:
            set_quota(page, site_url, quota)
        page.goto(site_url)
        return wait_until_ready(page)

    yield launch_browser
    profiles[-1].close()


def set_quota(page, site_url, size):
    origin = f"http://{urlsplit(site_url).netloc}"
    session = page.context.new_cdp_session(page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": size})


def kill_browser(page):
    session = page.context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    with page.context.expect_event("close"):
        for process in sorted(processes, key=lambda process: process["type"] != "browser"):
            os.kill(process["id"], signal.SIGKILL)


def test_killed_browser_restores_latest_round(launch_persistent):
    page = launch_persistent()
    gm.tap_buttons(page, "Menu", "Edit encounter", "Remove all", "Play")
    gm.toggle_own_dice(page)
    for _ in range(20):
        gm.press_keys(page, "e", "6")
    expect_stored(page, "Bridge: round 21, intact, 0 creatures")
    kill_browser(page)
    page = launch_persistent()
    gm.expect_state(page, round=21)
    expect(page.get_by_label("My own dice")).to_be_checked()


def test_writes_over_quota_are_kept_and_flushed_when_space_returns(
    launch_persistent, site_url, wait_until_ready
):
    page = launch_persistent(quota=1)
    gm.expect_notice(page, "storage is full")
    page.evaluate(FILL_LOCAL_STORAGE_JS)
    gm.tap_buttons(
        page, "Dismiss", "Swing sword", "Menu", "Encounters", "New encounter", "Play", "Menu"
    )
    expect(page.locator("#sheet")).to_contain_text("not saved yet")
    page.reload()
    gm.tap_buttons(wait_until_ready(page), "Menu", "Encounters", "Open Bridge round")
    gm.expect_state(page, momentum=2)
    expect_stored(page)

    set_quota(page, site_url, 10**8)
    gm.tap_buttons(page, "Swing sword", "Menu")
    expect(page.locator("#sheet")).to_contain_text("Every change is saved")
    expect_stored(
        page, "Bridge 2: round 1, intact, 0 creatures", "Bridge: round 1, intact, 6 creatures"
    )
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "unsaved" in key] == []


def test_deleting_encounter_frees_quota(launch_persistent, site_url):
    page = launch_persistent()
    rng = Random(1)
    gm.paste_creatures(page, "\n".join(f"N{rng.randbytes(36).hex()}" for _ in range(190)))
    for _ in range(12):
        gm.tap_buttons(page, "Swing sword", "Stand still")
    gm.tap_buttons(page, "Menu", "Encounters", "New encounter", "Play")
    big, small = "Bridge: round 1, intact, 196 creatures", "Bridge 2: round 1, intact, 0 creatures"
    expect_stored(page, small, big)
    page.context.close()

    page = launch_persistent(quota=200_000)
    gm.tap_buttons(page, "Menu", "Encounters", "New encounter", "Play")
    gm.expect_notice(page, "storage is full")
    gm.tap_buttons(page, "Menu", "Encounters")
    page.get_by_role("button", name="Delete Bridge", exact=True).tap()
    gm.tap_buttons(page, "Erase for good")
    expect_stored(page, small, "Bridge 3: round 1, intact, 0 creatures")
    expect(page.locator("#notice")).to_be_empty()


def test_tap_is_one_strict_transaction_after_connection_closes(profile, new_page):
    profile.add_init_script(RECORD_TRANSACTIONS_JS)
    page = new_page()
    expect_stored(page, "Bridge: round 1, intact, 6 creatures")
    page.evaluate("() => { writes.length = 0; for (const db of connections) db.close() }")
    gm.cut_support(page, "West near")
    expect_stored(page, "Bridge: round 1, half hanging, 6 creatures")
    assert page.evaluate("writes") == ["strict"]
    expect(page.locator("#notice")).to_be_empty()


def test_play_sharing_and_reload_work_with_storage_blocked(
    profile, new_page, new_profile, wait_until_ready
):
    profile.add_init_script(BLOCK_STORAGE_JS)
    page = new_page()
    gm.expect_notice(page, "blocks storage")
    gm.tap_buttons(page, "Swing sword")
    page.reload()
    gm.expect_state(wait_until_ready(page), momentum=2)
    gm.expect_state(new_page(gm.get_link(page), profile=new_profile()), momentum=2)
    gm.tap_buttons(page, "Menu", "Show players")
    expect(page).to_have_url(page.url.partition("#")[0] + "#players")


def test_format_1_storage_is_fully_migrated(error_log, new_page, site_url, wait_until_ready):
    legacy_items = json.loads(
        (ROOT / "tests/serialization/format_1/three_encounters.json").read_bytes()
    )
    error_log.allow_errors("favicon")
    page = new_page(site_url + "licenses.txt", waits=False)
    page.evaluate(
        "old => { for (const key in old) localStorage[`snapcheck:${key}`] = old[key] }",
        legacy_items,
    )
    page.goto(site_url)
    failed = wait_until_ready(page).get_by_role("button", name="Fails", pressed=True)
    expect(failed).to_have_accessible_name("Fails: Rogue")
    page.wait_for_function(
        "() => Object.keys(localStorage).every((key) => key.endsWith('preview'))"
    )

    page.reload()
    gm.tap_buttons(wait_until_ready(page), "Undo")
    expect(gm.get_card(page, "support")).to_be_visible()
    expect(page.get_by_label("My own dice")).to_be_checked()
    gm.tap_buttons(page, "Menu", "Encounters")
    expect(gm.get_saved_names(page)).to_have_text(["Rooftop", "Falling", "Bridge"])
    gm.tap_buttons(page, "Open Bridge", "Redo")
    gm.expect_state(page, stage="disastrous", momentum=7)
    assert "Ярослава slams for 60 ft" in gm.get_log(page)
    gm.tap_buttons(page, "Menu", "Encounters", "New encounter", "Rooftop")
    expect(page.locator("#creatures b")).to_have_text(["Fighter", "Rogue", "Wizard", "Ярослава"])


@pytest.mark.parametrize("state", ["'a1b2 c3d4'", "'null'", "'{}'", "{ id: 1 }"])
def test_unrecognised_history_state_is_ignored(page, wait_until_ready, state):
    gm.tap_buttons(page, "Swing sword")
    page.evaluate(f"history.replaceState({state}, '', location.pathname)")
    page.evaluate("history.replaceState = () => {}")  # drops the pending address update
    page.reload()
    gm.expect_state(wait_until_ready(page), momentum=2, screen="play")


def test_two_tabs_sync_changes_and_deletion(page, new_page):
    expect_stored(page, "Bridge: round 1, intact, 6 creatures")
    other_page = new_page()
    gm.tap_buttons(other_page, "Swing sword")
    gm.expect_notice(page, "another tab")
    gm.tap_buttons(page, "Swing sword")
    gm.expect_state(other_page, momentum=3)
    gm.tap_buttons(other_page, "Menu", "Encounters", "New encounter", "Menu", "Encounters")
    other_page.get_by_role("button", name="Delete Bridge", exact=True).tap()
    gm.expect_notice(page, "was deleted in another tab")
    gm.tap_buttons(page, "Menu", "Encounters")
    expect(gm.get_saved_names(page)).to_have_text(["Bridge 2"])


def test_backup_imports_on_another_device(page, new_page, new_profile):
    gm.tap_buttons(page, "Swing sword", "Menu", "Encounters", "Duplicate")
    backup = gm.download_file(page, "Back up everything")
    other_page = new_page(profile=new_profile())
    gm.tap_buttons(other_page, "Menu", "Encounters")
    for notice in ("2 encounters added", "2 already here"):
        other_page.get_by_label("Import a file").set_input_files(backup.path())
        gm.expect_notice(other_page, notice)
    expect(gm.get_saved_names(other_page)).to_have_count(3)
    gm.tap_buttons(other_page, "Open Bridge 2")
    gm.expect_state(other_page, momentum=2)


def test_import_is_durable_when_reported(page, wait_until_ready):
    file = {
        "name": "b.json",
        "mimeType": "application/json",
        "buffer": create_large_backup(64, 50_000),
    }
    gm.tap_buttons(page, "Menu", "Encounters")
    page.get_by_label("Import a file").set_input_files(file)
    page.wait_for_function("() => notice.textContent.includes('64 encounters added')")
    page.reload()
    assert len(wait_until_ready(page).evaluate(LIST_STORED_JS)) == 65
