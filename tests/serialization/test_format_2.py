"""Data written by release 2.0.0 must always open. The files in format_2/ are frozen."""

import json
from pathlib import Path

import pytest

from snapcheck.app.mode import LiveViewerMode, SnapshotMode
from snapcheck.history.entry import LogLine
from snapcheck.history.play_state import PendingCommand
from snapcheck.rules.builtin_scenes import AIRSHIP, ICE, LABORATORY, MINE
from snapcheck.serialization.links import decode_link
from snapcheck.serialization.snapshot import Snapshot, deserialize_snapshot, serialize_snapshot
from snapcheck.storage import presets
from tests.app.driver import AppDriver
from tests.app.fakes import FakeBrowser
from tests.serialization.format_2_values import CARDS, FIGHT

FIXTURE_DIRECTORY = Path(__file__).parent / "format_2"
SAVED_NAMES = [
    "Act three",
    "Airship 2",
    "Ambush",
    "Bridge",
    "Laboratory 2",
    "Thin ice 2",
    "Unplayed",
]


def read_fixture(name):
    return (FIXTURE_DIRECTORY / name).read_bytes()


def load_json_fixture(name):
    return json.loads(read_fixture(name))


def create_browser(fixture_name):
    """Return a FakeBrowser whose storage holds the dump in `fixture_name`."""
    browser, dump = FakeBrowser(), load_json_fixture(fixture_name)
    browser.database.stored_metadata.update(dump["heads"])
    browser.database.stored_entries.update(dump["steps"])
    browser.database.stored_settings.update(dump["settings"])
    browser.local.update(dump.get("localStorage", {}))
    return browser


LINKS = load_json_fixture("links.json")


def test_file_restores_every_field():
    snapshot = deserialize_snapshot(read_fixture("file.snapcheck.json"))
    assert snapshot.name == "Act three"
    assert snapshot.state.fight == FIGHT
    assert snapshot.state.pending == PendingCommand(CARDS["cut"][1], ((-1,), (17,)), ("1",))
    assert snapshot.log[0][0] == LogLine("Check: rolled 2, under 4.", "plain", die=2)
    assert snapshot.log[1][0] == LogLine(
        "Phantom takes 3 damage.", "plain", "8 of 11 hp left.", True
    )


@pytest.mark.parametrize("verb", CARDS)
def test_link_restores_pending_command(verb):
    fight, command = CARDS[verb]
    state = decode_link(load_json_fixture("cards.json")[verb]).state
    assert state.fight == fight
    assert state.pending.command == command
    assert state.pending.draft_answers == ("1",)


def test_gm_link_restores_fight_and_card():
    state = decode_link(LINKS["gm"]).state
    assert state.fight.scene == FIGHT.scene
    assert state.fight.options == FIGHT.options
    assert state.fight.creatures[1:] == FIGHT.creatures[1:]
    assert state.pending.command == CARDS["cut"][1]


@pytest.mark.parametrize("scene", [LABORATORY, ICE, AIRSHIP, MINE], ids=lambda scene: scene.name)
def test_link_restores_built_in_scene(scene):
    assert decode_link(LINKS[scene.name]).state.fight.scene == scene


def test_players_link_equals_players_file():
    mode = AppDriver(fragment=LINKS["players"]).app.mode
    assert isinstance(mode, SnapshotMode)
    assert mode.snapshot == deserialize_snapshot(read_fixture("players.snapcheck.json"))
    names = {creature.id: creature.name for creature in mode.snapshot.state.fight.creatures}
    assert [names[creature_id] for creature_id in mode.snapshot.turn_state.turn_ids] == ["Ярослава"]
    assert [names[creature_id] for creature_id in mode.snapshot.turn_state.saving_throw_ids] == [
        "Ярослава",
        "Prompter",
    ]


def test_live_link_joins_its_room():
    mode = AppDriver(fragment=LINKS["live"]).app.mode
    assert isinstance(mode, LiveViewerMode)
    assert mode.room == LINKS["live"][-32:]


@pytest.fixture(params=["database", "backup"])
def phone(request):
    if request.param == "database":
        return AppDriver(create_browser("database.json"))
    return AppDriver().import_file(read_fixture("backup.snapcheck.json"))


def test_store_lists_every_encounter(phone):
    assert sorted(phone.get_saved_names()) == SAVED_NAMES


def test_store_restores_parties_and_scenes(phone):
    parties = presets.get_parties(phone.app.settings).values()
    names = [[creature.name for creature in party] for party in parties]
    assert names == [["Ada", "Bo", "Cy"], ["Thorin", "Mira"]]
    assert [scene.name for scene in presets.get_scenes(phone.app.settings)] == ["Gorge"]


def test_store_restores_history(phone):
    expected = load_json_fixture("ambush.json")
    history = phone.open_encounters().tap_buttons("Open Ambush").app.session.history
    assert phone.get_log() == expected["log"]
    assert history.cursor == expected["cursor"]
    assert len(history.entries) == expected["step_count"]
    assert (
        json.loads(serialize_snapshot(Snapshot(history.current_state)))["fight"]
        == expected["fight"]
    )


def test_store_restores_pending_command(phone):
    moment = phone.open_encounters().tap_buttons("Open Act three").app.session.history.current_state
    assert moment.fight == FIGHT
    assert moment.pending.draft_answers == ("1",)


def test_database_restores_recovery_log_drafts_and_deleted_encounters():
    phone = AppDriver(create_browser("database.json"))
    assert phone.get_log()[-1] == "Run (+1). Momentum 2."
    phone.open_encounters().tap_buttons(
        "Bring back Mine 2", "Open Unplayed", "Menu", "Edit encounter"
    )
    assert "Beholder" in phone.get_text("sheet")
    assert "Mine 2" in phone.get_saved_names()


def test_database_with_oversized_initial_state_notes_opens():
    phone = AppDriver(create_browser("long_notes_database.json"))
    assert phone.get_text("notice") == ""
    assert phone.fight.round == 7
    assert (
        phone.fight == deserialize_snapshot(read_fixture("long_notes.snapcheck.json")).state.fight
    )


def test_export_of_unreadable_encounter_opens():
    dump = load_json_fixture("long_notes_database.json")
    (metadata,), (entries,) = dump["heads"].values(), dump["steps"].values()
    content = json.dumps([list(metadata.values()), entries], separators=(",", ":")).encode()
    assert AppDriver().import_file(content).tap_buttons("Open Bridge (1 of 2").fight.round == 7


def test_file_of_encounter_named_backup_opens():
    phone = AppDriver().import_file(read_fixture("named_backup.snapcheck.json"))
    assert phone.app.session.encounter.name == "backup"


def test_backup_adds_nothing_to_its_own_database():
    phone = AppDriver(create_browser("database.json"))
    phone.import_file(read_fixture("backup.snapcheck.json"))
    assert "0 encounters added, 7 already here. Parties: 2 already here" in phone.get_text("notice")
