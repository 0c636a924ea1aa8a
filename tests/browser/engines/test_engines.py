"""What is most likely to differ between engines: the picture, storage, reloads and windows."""

import json

from tests.browser.engines.tab import wait_until
from tests.checkout import ROOT

MARKED_NAMES = "[data-question] li:has([aria-pressed=true]) b"
GET_BOXES_JS = (
    "(s) => [...document.querySelectorAll(s)].map((e) => e.getBoundingClientRect().toJSON())"
)


def snap_rope(gm, roll):
    gm.tap_buttons("Swing axe")
    gm.click_element(f"[data-question=check] [data-face='{roll}']")
    gm.click_element("[data-question=support] [data-face='1']")


def test_fight_survives_reload_mid_card_and_opens_from_link(new_tab):
    gm = new_tab()
    gm.tap_buttons("My own dice")
    snap_rope(gm, 2)
    gm.click_element("[aria-label='Fails: Rogue']")
    assert gm.wait_for_texts(MARKED_NAMES) == ["Rogue"]
    card = gm.get_texts("[data-question]")

    gm.reload()
    assert gm.wait_for_texts("html[data-ready] [data-question]") == card
    assert gm.get_texts(MARKED_NAMES) == ["Rogue"]
    gm.tap_buttons("Undo")  # the earlier history entries come from storage
    gm.click_element("[data-question=support] [data-face='1']")
    gm.click_element("[data-question=save] [data-accept]")
    snap_rope(gm, 1)
    for kind in ("save", "damage", "slam"):
        gm.click_element(f"[data-question={kind}] [data-accept]")
    gm.expect_state(stage="disastrous", momentum=6)
    gm.tap_buttons("Share")
    gm.wait_for_texts("#link")

    recipient = new_tab(gm.call_function("() => document.getElementById('link').value"))
    recipient.expect_state(stage="disastrous", momentum=6)
    (scene,), tokens = (
        recipient.call_function(GET_BOXES_JS, "#scene"),
        recipient.call_function(GET_BOXES_JS, "#scene [data-creature]"),
    )
    assert len(tokens) == 6
    for token in tokens:  # engines differ on SVG transforms
        assert 0 < token["x"] + token["width"] / 2 - scene["x"] < scene["width"]
        assert 0 < token["y"] + token["height"] / 2 - scene["y"] < scene["height"]


def test_format_1_storage_is_migrated(new_tab, site_url):
    legacy_items = json.loads((ROOT / "tests/serialization/format_1/storage.json").read_bytes())
    gm = new_tab(site_url + "licenses.txt")
    gm.call_function(
        "(old) => { for (const key in old) localStorage[`snapcheck:${key}`] = old[key] }",
        legacy_items,
    )
    gm.navigate(site_url)
    gm.expect_state(stage="initial", momentum=2)
    is_migrated_js = "() => Object.keys(localStorage).every((key) => key.endsWith('preview'))"
    wait_until(lambda: gm.call_function(is_migrated_js), "removal of the format 1 keys")

    gm.reload()
    gm.tap_buttons("Undo")
    gm.expect_state(stage="intact", momentum=2)
    gm.tap_buttons("Undo")
    gm.expect_state(stage="intact", momentum=1)
    gm.tap_buttons("Menu", "Edit encounter")
    assert "Burning rooftop" in gm.wait_for_texts("#screen-edit")[0]


def test_second_window_follows_gm(new_tab):
    gm = new_tab()
    gm.tap_buttons("Menu", "Show players")
    second_window = gm.capture_new_window(lambda: gm.tap_buttons("Second window"))
    second_window.expect_state(screen="players", momentum=1)
    gm.tap_buttons("Close", "Swing sword")
    second_window.expect_state(screen="players", momentum=2)
    assert "Swing sword" in second_window.get_texts("#caption")[0]
    assert second_window.get_texts("#play button:not([aria-label=Sound])") == []
