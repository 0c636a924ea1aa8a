"""The players see only what the GM shows: in a second window, on a live link, in Show players."""

import pytest

from snapcheck.app.live_connection import HostStatus
from snapcheck.controller.scene_storage import MAX_STORED_SCENES
from snapcheck.serialization.links import decode_link
from tests.app.audience import (
    add_creature,
    get_badge,
    get_creature_names,
    get_sent_links,
    go_live,
    open_second_window,
    run_heartbeats,
    send_live_event,
)
from tests.app.driver import AppDriver, MarkupParser


def open_duplicate(gm):
    gm.open_encounters().tap_buttons("Duplicate Bridge", "Open Bridge 2")


def open_imported_file(gm):
    gm.import_file(AppDriver().swing_sword(2).tap_buttons("Share", "Save file").files[0][1])


def open_link(gm):
    gm.navigate_to(AppDriver().swing_sword(2).copy_link())


def open_encounter_from_backup(gm):
    other = AppDriver().tap_buttons("Menu", "Edit encounter", "Mine", "Play", "Swing sword")
    gm.import_file(
        other.open_encounters().tap_buttons("Back up everything").files[0][1]
    ).tap_buttons("Open Mine")


def open_new_encounter(gm):
    gm.open_encounters().tap_buttons("New encounter", "Close")


def delete_shown_encounter(gm):
    gm.open_encounters().tap_buttons("Duplicate Bridge", "Delete Bridge", "Close")


OPENERS = [
    open_duplicate,
    open_imported_file,
    open_link,
    open_encounter_from_backup,
    open_new_encounter,
    delete_shown_encounter,
]


@pytest.fixture
def gm():
    gm = go_live().swing_sword()
    assert len(get_sent_links(gm)) == 2
    return gm


@pytest.mark.parametrize("open_encounter", OPENERS)
def test_opening_and_editing_encounter_sends_nothing(gm, open_encounter):
    window = open_second_window(gm)
    expected_page, expected_links = window.page, get_sent_links(gm)
    open_encounter(gm)
    add_creature(gm, "Beholder").tap_buttons("Close")
    assert window.page == expected_page
    assert get_sent_links(gm) == expected_links
    assert get_badge(gm) == "Not shown"


@pytest.mark.parametrize(
    "taps",
    [("End round",), ("Menu", "Edit encounter", "Play"), ("Menu", "Show players", "Close")],
    ids=["a play command", "Play", "Show players"],
)
def test_play_or_show_sends_open_encounter(gm, taps):
    open_duplicate(gm)
    add_creature(gm, "Beholder").tap_buttons("Close", *taps)
    assert "Beholder" in get_creature_names(get_sent_links(gm)[-1])
    assert get_badge(gm) == "Shown"


def test_go_live_shows_open_encounter():
    gm = AppDriver()
    window = open_second_window(gm)
    open_duplicate(gm)
    go_live(gm)
    assert window.get_text("bar").startswith("Bridge 2")


@pytest.mark.parametrize(
    "taps", [("Rogue", "Step east"), ("Add", "Another Gnoll"), ("Menu", "Overrule", "Fray")]
)
def test_preparation_on_play_screen_does_not_show_encounter(taps):
    gm = go_live()
    open_duplicate(gm)
    gm.tap_buttons(*taps)
    assert len(get_sent_links(gm)) == 1


def test_move_is_play_once_fight_has_started(gm):
    open_duplicate(gm)
    gm.tap_buttons("Rogue", "Step east")
    assert decode_link(get_sent_links(gm)[-1]).title == "Bridge 2"


@pytest.mark.parametrize("taps", [("Undo",), ("Undo", "Redo"), ("Add", "Another Gnoll")])
def test_undo_and_roster_changes_do_not_show_fight_that_has_started(gm, taps):
    open_duplicate(gm)
    gm.tap_buttons(*taps)
    assert decode_link(get_sent_links(gm)[-1]).title == "Bridge"


def test_every_change_on_play_screen_of_shown_encounter_is_sent():
    gm = go_live().tap_buttons("Add", "Another Gnoll")
    assert "Gnoll 4" in get_creature_names(get_sent_links(gm)[-1])


@pytest.mark.parametrize(
    "taps",
    [
        ("Undo",),
        ("Mine",),
        ("Remove Rogue",),
        ("Rogue", "Add a copy"),
        ("Rogue", "Falls"),
        ("Rogue", "Down"),
        ("Edit this scene", "Actions", "Add an action"),
        ("Edit this scene", "Undo"),
    ],
    ids=" > ".join,
)
def test_nothing_is_sent_from_edit_encounter_or_its_screens(gm, taps):
    expected = get_sent_links(gm)
    gm.tap_buttons("Menu", "Edit encounter")
    for name in taps:  # a creature's row starts with its initials
        control = next(c for c in gm.parse_controls().controls if name in c.name and not c.is_field)
        gm.send_message(control.message)
    assert get_sent_links(gm) == expected
    assert get_badge(gm) == "Edits not shown"


def test_edits_are_not_sent_after_close_without_play(gm):
    add_creature(gm, "Beholder").tap_buttons("Close", "Add", "Another Gnoll")
    assert "Beholder" not in get_creature_names(*get_sent_links(gm))
    assert get_badge(gm) == "Edits not shown"


def test_returning_to_shown_encounter_shows_its_changes_again():
    gm = go_live()
    open_duplicate(gm)
    gm.open_encounters().tap_buttons("Open Bridge r", "Add", "Another Gnoll")
    assert "Gnoll 4" in get_creature_names(get_sent_links(gm)[-1])


@pytest.mark.parametrize("is_blocked", [False, True])
def test_reload_preserves_last_shown_scene(gm, is_blocked):
    window = open_second_window(gm)
    expected = window.page
    add_creature(gm, "Beholder")
    if is_blocked:
        gm.browser.block_storage()
    gm = gm.reload_tab()
    assert window.page == expected
    assert get_badge(gm) in ("Not shown", "Edits not shown")


def test_reload_resends_last_shown_scene(gm):
    expected = get_sent_links(gm)[-1:]
    open_new_encounter(gm)
    assert get_sent_links(gm.reload_tab()) == expected


def test_shown_encounter_is_still_shown_after_reload(gm):
    assert get_badge(gm.reload_tab()) == "Shown"


def test_live_link_contains_last_shown_scene(gm):
    open_duplicate(gm)
    add_creature(gm, "Beholder").tap_buttons("Close")
    assert decode_link(gm.copy_link("For the players")) == decode_link(get_sent_links(gm)[-1])


def test_show_players_survives_reload_with_storage_blocked():
    gm = AppDriver()
    gm.browser.block_storage()
    expected = gm.swing_sword().tap_buttons("Menu", "Show players").page.layers
    assert gm.reload_tab().page.layers == expected


@pytest.mark.parametrize("is_asleep", [False, True])
def test_show_players_keeps_its_scene_when_another_tab_deletes_encounter(is_asleep):
    gm = AppDriver().tap_buttons("Menu", "Show players")
    expected, gm.is_asleep = gm.page.to_html(), is_asleep
    other = AppDriver(gm.browser)
    open_new_encounter(other)
    add_creature(other, "Lich").tap_buttons("Close").open_encounters().tap_buttons("Delete Bridge")
    assert gm.page.to_html() == expected
    assert gm.reload_tab().page.to_html() == expected


def test_deletion_is_reported_after_show_players_closes():
    gm = AppDriver().tap_buttons("Menu", "Show players")
    AppDriver(gm.browser).open_encounters().tap_buttons("Delete Bridge")
    assert "was deleted in another tab" in gm.tap_buttons("Close").get_text("notice")


def test_edits_in_another_tab_are_not_sent(gm):
    add_creature(AppDriver(gm.browser), "Beholder")
    assert "Beholder" in gm.get_positions()
    assert "Beholder" not in get_creature_names(*get_sent_links(gm))


def test_play_in_another_tab_with_shown_encounter_is_sent(gm):
    other = AppDriver(gm.browser)
    assert get_badge(other) == "Shown"
    other.swing_sword()
    assert decode_link(get_sent_links(gm)[-1]).state.fight.momentum == 3


def test_fork_is_shown_at_its_next_play(gm):
    gm.is_asleep = True
    add_creature(AppDriver(gm.browser), "Beholder")
    gm.swing_sword()
    assert "goes on with a copy" in gm.get_text("notice")
    assert get_badge(gm) == "Not shown"
    assert get_badge(gm.swing_sword()) == "Shown"
    assert "Beholder" not in get_creature_names(*get_sent_links(gm))


def test_format_2_preparing_setting_has_no_effect():
    gm = AppDriver().swing_sword()
    gm.browser.database.stored_settings[f"preparing:{gm.app.session.encounter.id}"] = "yes"
    assert get_badge(go_live(gm.reload_tab())) == "Shown"


def test_badge_is_absent_without_audience():
    assert get_badge(AppDriver().swing_sword()) is None


def test_badge_is_removed_when_second_window_stops_answering():
    gm = AppDriver()
    window = open_second_window(gm)
    run_heartbeats(gm)
    assert get_badge(gm) == "Shown"
    window.kill_tab()
    run_heartbeats(gm)
    assert get_badge(gm) is None
    assert not gm.dispatcher.tab_sync.needs_heartbeat


def test_badge_counts_viewers(gm):
    send_live_event(gm, HostStatus(relay_count=1, viewer_count=2))
    assert "Shown 2 watching" in MarkupParser(gm.page.regions["bar"]).text


def test_badge_reports_unreachable_relays(gm):
    send_live_event(gm, HostStatus(relay_count=0))
    assert get_badge(gm) == "Not live"


def test_only_latest_shown_scenes_are_stored():
    browser = AppDriver().browser
    for _ in range(MAX_STORED_SCENES + 2):
        AppDriver(browser).tap_buttons("Menu", "Show players").close_tab()
    keys = [key for key in browser.database.stored_settings if key.startswith("shown:")]
    assert len(keys) == MAX_STORED_SCENES
