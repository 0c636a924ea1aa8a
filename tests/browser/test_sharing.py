import io
from dataclasses import replace
from random import Random

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight, create_default_fight
from snapcheck.screens.sharing.share import MAX_QR_LENGTH
from snapcheck.serialization.links import compress_link
from tests.browser import gm
from tests.browsers import LAN_HOSTNAME

HIGH_MOMENTUM_FIGHT = replace(create_default_fight(), momentum=4)


def test_link_qr_code_clipboard_and_address_match(new_page, new_profile):
    page = new_page(profile=new_profile(permissions=["clipboard-read", "clipboard-write"]))
    gm.tap_buttons(page, "Swing sword", "Share")
    expect(page.locator("#sheet")).to_contain_text("snapshot")
    link = page.get_by_label("Link", exact=True).input_value()
    expect(page).to_have_url(link)
    page.locator("#qr[width]").wait_for()
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    assert code.text == link
    gm.tap_buttons(page, "Copy")
    gm.expect_notice(page, "Copied")
    assert page.evaluate("navigator.clipboard.readText()") == link


def test_link_omits_query_string(new_page, site_url):
    assert gm.get_link(new_page(f"{site_url}?fbclid=abc")).startswith(f"{site_url}#snap")


def test_densest_qr_code_is_readable_at_phone_size(new_page, site_url):
    rng = Random(1)
    creatures = [Creature(n, rng.randbytes(12).hex(), position=1) for n in range(1, 30)]
    page = new_page(gm.create_link(site_url, Fight(creatures=tuple(creatures))))
    link = gm.get_link(page)
    assert MAX_QR_LENGTH - 100 < len(link) <= MAX_QR_LENGTH
    gm.tap_buttons(page, "Share")
    image = Image.open(io.BytesIO(page.locator("#qr[width]").screenshot()))
    assert [code.text for code in zxingcpp.read_barcodes(image)] == [link]


def test_deeply_nested_link_is_rejected(page, site_url):
    page.goto(f"{site_url}#{compress_link(b'[' * 6000)}")
    gm.expect_notice(page, "at most 20 levels")
    gm.tap_buttons(page, "Swing sword")
    gm.expect_state(page, momentum=2)


def test_share_sheet_receives_link(profile, new_page):
    profile.add_init_script("navigator.share = async (data) => { window.sent = data.url }")
    page = new_page()
    gm.tap_buttons(page, "Share", "Send")
    assert page.evaluate("sent") == page.get_by_label("Link", exact=True).input_value()


def test_copy_works_over_plain_http(new_page, site_url):
    page = new_page(site_url.replace("localhost", LAN_HOSTNAME))
    gm.tap_buttons(page, "Share", "Copy")
    gm.expect_notice(page, "Copied")


def test_link_includes_open_card(page, new_page, new_profile):
    gm.toggle_own_dice(page)
    gm.tap_buttons(page, "Swing axe")
    gm.tap_faces(page, 2)
    recipient = new_page(gm.get_link(page), profile=new_profile())
    gm.tap_faces(recipient, 4)
    expect(gm.get_card(recipient, "save")).to_contain_text("east half")


def test_overlong_link_offers_file_instead(new_page, site_url):
    rng = Random(1)
    creatures = [Creature(n, rng.randbytes(20).hex(), position=1) for n in range(1, 121)]
    page = new_page(gm.create_link(site_url, Fight(creatures=tuple(creatures))))
    gm.tap_buttons(page, "Share")
    expect(page.locator("#sheet")).to_contain_text("Send the file instead")
    expect(page.locator("#qr")).to_have_count(0)


def test_link_opened_in_existing_tab_overwrites_nothing(page, site_url, wait_until_ready):
    gm.tap_buttons(page, "Swing sword")
    link = gm.create_link(site_url, HIGH_MOMENTUM_FIGHT, "Shaken")
    page.goto(link)
    gm.expect_state(page, momentum=4)
    gm.tap_buttons(page, "Stand still")
    page.reload()  # at once, while the address bar may still hold the link
    gm.expect_state(wait_until_ready(page), momentum=3, screen="play")

    page.goto(link)
    gm.tap_buttons(page, "Continue")
    gm.expect_state(page, momentum=3)
    page.goto(link)
    gm.tap_buttons(page, "Start over")
    gm.expect_state(page, momentum=4)
    assert len(gm.get_positions(page)) == 6

    gm.tap_buttons(page, "Menu", "Encounters", "Open Bridge")
    gm.expect_state(page, momentum=2)


def test_reload_racing_with_address_update_keeps_latest_state(page, wait_until_ready):
    old_url = gm.get_link(page)
    gm.tap_buttons(page, "Swing sword")
    expect(page).not_to_have_url(old_url)
    page.evaluate("url => history.replaceState(null, '', url)", old_url)  # the race's outcome
    page.reload()
    gm.expect_state(wait_until_ready(page), momentum=2, screen="play")


def test_invalid_links_report_cause_and_surrounding_text_is_ignored(page, site_url):
    gm.tap_buttons(page, "Swing sword")
    link = gm.create_link(site_url, HIGH_MOMENTUM_FIGHT, "Shaken")
    for invalid_link, cause in [
        (link[:-9], "cut off"),
        (link[:-9] + link[-9:].swapcase(), "altered"),
        (f"{site_url}#chapter-2", "not a Snapcheck link"),
        (link.replace("#snap3", "#snap4"), "newer Snapcheck"),
    ]:
        page.goto(invalid_link)
        gm.expect_notice(page, cause)
        gm.expect_state(page, momentum=2)
    gm.tap_buttons(page, "Menu", "Encounters")
    length, missing = link.partition("#")[2].split("-")[1], len(link[-9:].replace("-", ""))
    page.get_by_label("Paste a link").fill(link[:-9])
    gm.tap_buttons(page, "Open it")
    expect(page.get_by_label("Paste a link")).to_have_accessible_description(
        f"That link will not open. It is cut off ({missing} of {length} characters missing)."
        " Ask for the whole link, or for the file."
    )
    page.get_by_label("Paste a link").fill(f"Here: {link[:70]} {link[70:]}. See you!")
    gm.tap_buttons(page, "Open it")
    gm.expect_state(page, momentum=4)
