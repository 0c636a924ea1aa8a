"""What is sent over the live link, and what its host and viewers display."""

import pytest

from snapcheck.app.live_connection import ConnectionChanged, HostStatus, PayloadReceived
from snapcheck.app.mode import LiveViewerMode
from snapcheck.components.layout import join_layers
from snapcheck.serialization.links import decode_link
from snapcheck.serialization.versions import FORMAT_VERSION
from tests.app.audience import (
    get_broadcast_links,
    get_creature_names,
    get_sent_links,
    go_live,
    open_second_window,
    receive_payload,
    send_live_event,
)
from tests.app.driver import AppDriver


def get_call_names(driver):
    return [name for name, *_ in driver.live_connection.calls]


def open_viewer(gm):
    return AppDriver(fragment=gm.copy_link("For the players"))


def test_connection_is_unused_until_go_live_and_sends_second_window_data():
    gm = AppDriver().swing_sword()
    AppDriver(fragment=gm.copy_link("For the players"))
    assert get_call_names(gm) == []
    go_live(gm).swing_sword()
    assert get_call_names(gm) == ["host_room", "send_payload", "send_payload"]
    assert get_sent_links(gm)[-1] == get_broadcast_links(gm.browser)[-1]


def test_room_survives_reload_and_changes_host_only_on_request():
    gm = go_live()
    host_call = gm.live_connection.calls[0]
    gm = gm.reload_tab()
    other = AppDriver(gm.browser)
    assert gm.live_connection.calls[0] == host_call
    assert get_call_names(other) == []
    go_live(other)
    assert other.live_connection.calls[0] == host_call
    assert gm.live_connection.calls[-1] == ("close_connection", "")
    gm.tap_buttons("Share", "For the players", "Stop")
    assert other.live_connection.calls[-1] == ("close_connection", "stopped")
    assert gm.tap_buttons("Go live").live_connection.calls[-2][1] != host_call[1]


def test_format_2_live_setting_is_read():
    gm, room_name = AppDriver(), "0123456789abcdef" * 2
    private_key = '{"kty": "EC", "d": "key with spaces"}'
    gm.browser.database.stored_settings["live"] = f"{gm.app.tab_id} {room_name} {private_key}"
    assert gm.reload_tab().live_connection.calls[0] == ("host_room", room_name, private_key)


def test_new_encounter_is_not_sent_until_play_even_after_reload():
    gm = go_live()
    window = open_second_window(gm)
    gm.open_encounters().tap_buttons("New encounter", "Mine").fill_field(
        "Paste creatures", "Lich"
    ).tap_buttons("Add these")
    links_before_reload = get_sent_links(gm)
    gm = gm.reload_tab()
    assert {decode_link(link).title for link in links_before_reload + get_sent_links(gm)} == {
        "Bridge"
    }
    assert window.get_text("bar").startswith("Bridge")
    gm.tap_buttons("Menu", "Edit encounter", "Play")
    assert decode_link(get_sent_links(gm)[-1]).title[:4] == "Mine"
    assert window.get_text("bar")[:4] == "Mine"


def prepare_encounter(gm, name):
    gm.open_encounters().tap_buttons("New encounter").fill_field(
        "Paste creatures", name
    ).tap_buttons("Add these", "Close")


def test_prepared_encounters_and_copies_are_not_sent():
    gm = go_live()
    prepare_encounter(gm, "Lich")
    assert "Lich" not in get_creature_names(gm.copy_link("For the players"))
    gm.open_encounters().tap_buttons("Duplicate Bridge 2")
    prepare_encounter(gm, "Vampire")
    for name in ("Bridge 2", "Bridge 3"):
        gm.open_encounters().tap_buttons(f"Open {name}")
        assert [c.name for c in gm.fight.creatures] == ["Lich"]
    assert not {"Lich", "Vampire"} & get_creature_names(*get_sent_links(gm))


def test_prepared_encounter_is_not_sent_after_fork():
    gm = go_live()
    prepare_encounter(gm, "Lich")
    other, gm.is_asleep = AppDriver(gm.browser), True
    for tab, name in ((other, "Bat"), (gm, "Rat")):
        tab.tap_buttons("Menu", "Edit encounter").fill_field("Paste creatures", name).tap_buttons(
            "Add these", "Close"
        )
    assert "goes on with a copy" in gm.get_text("notice")
    assert "Lich" not in get_creature_names(*get_sent_links(gm))


def test_fork_from_closed_tab_is_not_sent():
    gm = go_live()
    prepare_encounter(gm, "Lich")
    closed_tab = (
        AppDriver(gm.browser)
        .tap_buttons("Menu", "Edit encounter")
        .fill_field("Paste creatures", "Bat")
    )
    closed_tab.is_asleep = True
    gm.tap_buttons("Menu", "Edit encounter").fill_field("Paste creatures", "Rat").tap_buttons(
        "Add these", "Close"
    )
    gm.open_encounters().tap_buttons("Open Bridge r")
    closed_tab.tap_buttons("Add these", settle=False).close_tab()
    gm = gm.reload_tab()
    names = gm.get_saved_names()
    assert len(names) == 3
    for name in names:
        gm.open_encounters().tap_buttons(f"Open {name} r")
    assert "Lich" not in get_creature_names(*get_sent_links(gm))


def test_prepared_encounter_from_backup_is_not_sent():
    gm = AppDriver()
    prepare_encounter(gm, "Lich")
    other = go_live().import_file(
        gm.open_encounters().tap_buttons("Back up everything").files[0][1]
    )
    assert [c.name for c in other.tap_buttons("Open Bridge 2").fight.creatures] == ["Lich"]
    assert "Lich" not in get_creature_names(*get_sent_links(other))
    assert "Lich" in get_creature_names(*get_sent_links(other.swing_sword()))


def test_prepared_encounter_is_not_shown_after_reload_with_blocked_storage():
    gm = AppDriver()
    window = open_second_window(gm)
    prepare_encounter(gm, "Lich")
    gm.browser.database.is_blocked = True
    assert [c.name for c in gm.reload_tab().fight.creatures] == ["Lich"]
    assert "Gnoll 1" in join_layers(window.page.layers)
    assert "Lich" not in join_layers(window.page.layers)


def test_undo_of_first_action_is_sent():
    gm = go_live()
    prepare_encounter(gm, "Lich")
    gm.swing_sword().tap_buttons("Undo")
    assert [decode_link(link).state.fight.momentum for link in get_sent_links(gm)[-2:]] == [2, 1]


def test_reopened_link_does_not_revert_viewer():
    gm = go_live()
    link = gm.copy_link("For the players")
    viewer = AppDriver(fragment=link)
    receive_payload(viewer, get_sent_links(gm.swing_sword())[-1])
    viewer.navigate_to(link)
    assert viewer.page.is_live is True
    assert viewer.page.attributes["data-momentum"] == "2"


def test_viewer_shows_connection_state_and_reloads_to_latest_scene():
    gm = go_live()
    viewer = open_viewer(gm)
    assert get_call_names(viewer) == ["watch_room"]
    assert "Not connected" in viewer.get_text("bar")
    receive_payload(viewer, get_sent_links(gm.swing_sword(2))[-1])
    assert viewer.page.is_live is True
    assert viewer.page.attributes["data-momentum"] == "3"
    send_live_event(viewer, ConnectionChanged("silence"))
    assert not viewer.page.is_live
    reloaded = viewer.reload_tab()
    assert isinstance(reloaded.app.mode, LiveViewerMode)
    assert reloaded.page.attributes["data-momentum"] == "3"
    assert reloaded.browser.database.transactions == []


def test_viewer_rejects_corrupt_or_private_payload():
    gm = go_live()
    viewer = open_viewer(gm)
    for payload, cause in (
        (gm.swing_sword().copy_link(), "not for the players"),
        (get_sent_links(gm)[-1][:-9], "cut off"),
    ):
        receive_payload(viewer, payload)
        assert cause in viewer.get_text("notice")
        assert viewer.page.attributes["data-momentum"] == "1"


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (ConnectionChanged("silence"), "the GM is away, or has stopped this link"),
        (ConnectionChanged("no-relay"), "no relay can be used"),
        (ConnectionChanged("unreachable"), "cannot reach each other"),
        (PayloadReceived(""), "the GM is showing nothing yet"),
        (
            PayloadReceived(f"snap{FORMAT_VERSION + 1}-4-00000000-AAAA"),
            "the GM has a newer Snapcheck",
        ),
        (PayloadReceived(f"snap{FORMAT_VERSION}-4-00000000-AAAA"), "latest scene will not open"),
    ],
)
def test_viewer_explains_why_scene_is_not_live(event, expected):
    gm = go_live()
    viewer = open_viewer(gm)
    receive_payload(viewer, get_sent_links(gm)[-1])
    send_live_event(viewer, event)
    assert expected in viewer.get_text("bar")
    assert not viewer.page.is_live


def test_viewer_stays_stopped_after_reload():
    viewer = open_viewer(go_live())
    receive_payload(viewer, "stopped")
    viewer = viewer.reload_tab()
    assert "The GM has stopped this link" in viewer.get_text("bar")
    assert get_call_names(viewer) == []


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (HostStatus(), "Not live: no relay answers."),
        (HostStatus(refusing_relay_count=1), "Not live: the relays refuse this link."),
        (
            HostStatus(viewer_count=2, refusing_relay_count=1),
            "Live: 2 watching. Nobody else can join: the relays refuse this link.",
        ),
        (
            HostStatus(relay_count=1, unreachable_peer_count=2),
            "2 devices found this link and cannot connect.",
        ),
    ],
)
def test_host_status_explains_why_viewers_cannot_join(status, expected):
    gm = go_live().tap_buttons("Share", "For the players")
    send_live_event(gm, status)
    assert expected in gm.get_text("sheet")


def test_second_window_shows_turn_die_saving_throws_and_down_creatures():
    gm = AppDriver().tap_buttons("My own dice")
    window = open_second_window(gm)
    gm.tap_buttons("Menu", "Initiative").fill_field("Rogue", "20").fill_field(
        "Gnoll", "15"
    ).tap_buttons("Start")
    gm.tap_buttons("Wizard", "Down", "Swing axe")
    assert window.page.attributes["data-turn"] == "Rogue"
    assert window.get_text("roster") == "Turn RogueNext GnollDown Wizard"
    assert window.get_text("dock") == "?Check"
    gm.tap_faces(2, 3)
    assert window.get_text("dock") == "Check: 2"
    assert "Must save Gnoll 1, Gnoll 2 and Gnoll 3" in window.get_text("roster")


def test_back_does_not_close_players_view():
    gm = AppDriver().tap_buttons("Menu", "Show players")
    assert gm.navigate_to(gm.fragment, gm.navigation_state).screen == "players"


def test_players_view_omits_gm_announcement():
    gm = (
        AppDriver()
        .tap_buttons("Gnoll 3", "Edit Gnoll 3")
        .fill_field("Hidden", "on")
        .tap_buttons("Done", "Step east")
    )
    assert "Gnoll 3" in gm.get_text("announcement")
    assert "Gnoll 3" not in gm.tap_buttons("Menu", "Show players").page.to_html()


@pytest.mark.parametrize("pasted_text", ["Ogre\nImp", "Ogre\nOrc\nBat\nRat\nImp"])
@pytest.mark.parametrize("later_taps", [(), ("Remove Imp",)])
def test_recap_omits_creature_hidden_after_joining(pasted_text, later_taps):
    gm = (
        AppDriver()
        .swing_sword()
        .paste_creatures(pasted_text)
        .tap_buttons("Imp", "Step west", "Menu", "Edit encounter", "Imp")
    )
    gm.fill_field("Hidden", "on").tap_buttons("Done", *later_taps, "Play", "Rogue", "Stand still")
    assert gm.tap_buttons("Share", "For the players", "Copy recap").copied.splitlines()[1:] == [
        "- Swing sword (+1). Momentum 2.",
        "- Rogue: Stand still (−1). Momentum 1.",
    ]


def test_recap_covers_last_round_and_picture_omits_hidden():
    gm = (
        AppDriver()
        .tap_buttons("My own dice", "Menu", "Edit encounter", "Gnoll 3")
        .fill_field("Hidden", "on")
    )
    gm.tap_buttons(
        "Done", "Play", "Gnoll 3", "Swing sword", "Rogue", "Steady it", "End round"
    ).tap_faces(6)
    gm.tap_buttons("Swing sword", "Share", "For the players", "Copy recap")
    title, *lines = gm.copied.splitlines()
    assert title == "Bridge, round 1"
    assert len(lines) == 2
    assert "Steady it" in lines[0]
    assert "rolled 6" in lines[1]
    gm.tap_buttons("Copy picture")
    assert "Gnoll 2" in gm.copied
    assert "Gnoll 3" not in gm.copied


def test_iphone_install_advice_mentions_screen_lock(monkeypatch):
    monkeypatch.setattr(AppDriver, "install_location", "Home Screen")
    assert "Before iOS 18.4 it cannot keep the screen on" in AppDriver().get_text("notice")
