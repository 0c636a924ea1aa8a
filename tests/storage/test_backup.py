"""What a backup contains, and that exchanging backups makes two devices converge."""

import json
import re
import tracemalloc
from dataclasses import replace
from random import Random

import pytest

from snapcheck.rules.builtin_scenes import BLANK
from snapcheck.rules.commands import Edit, SetMomentum
from snapcheck.rules.fight import Fight
from snapcheck.screens.library import transfer
from snapcheck.screens.library.encounters import EncountersScreen
from snapcheck.serialization import json_stream
from snapcheck.storage import presets
from snapcheck.storage.backup_format import BackupReader
from snapcheck.storage.presets import get_default_party, get_parties, get_scenes
from snapcheck.storage.records import EncounterMetadata, EncounterRecord, decode_encounter
from snapcheck.storage.settings import SCENE_PREFIX
from tests.app.backups import create_backup, create_large_backup
from tests.app.driver import AppDriver, FakeFile


def open_row(driver, text):
    (row,) = [
        c for c in driver.parse_controls().controls if c.name.startswith("Open") and text in c.name
    ]
    driver.send_message(row.message)
    return driver


def exchange_backups(first, second, is_simultaneous=False):
    """Import each device's backup on the other, and return the two notices."""
    second_backup = create_backup(second)
    second_notice = second.import_file(create_backup(first)).get_text("notice")
    second.tap_buttons("Close")
    first.import_file(second_backup if is_simultaneous else create_backup(second))
    first_notice = first.get_text("notice")
    first.tap_buttons("Close")
    return first_notice, second_notice


def load_encounters(driver):
    database = driver.browser.database
    all_metadata = (
        EncounterMetadata.from_json(metadata)
        for metadata in database.stored_metadata.values()
        if not metadata["deleted"]
    )
    return [
        decode_encounter(EncounterRecord(metadata, database.stored_entries[metadata.id]))
        for metadata in all_metadata
    ]


def get_contents(driver):
    """Return the store's user-visible contents, in a canonical order."""
    encounters = [
        (
            each.name,
            each.history.cursor,
            [repr((entry.state, entry.lines)) for entry in each.history.entries],
        )
        for each in load_encounters(driver)
    ]
    parties = sorted(map(repr, get_parties(driver.app.settings).values()))
    return sorted(encounters), parties, get_scenes(driver.app.settings)


def create_synced_pair():
    first = (
        AppDriver().swing_sword().tap_buttons("Menu", "Edit encounter", "Keep this party", "Play")
    )
    first.open_encounters().tap_buttons("New encounter", "Blank scene").fill_field(
        "Scene name", "Roof"
    )
    first.tap_buttons("Done", "Play").open_encounters().tap_buttons("Open Bridge")
    second = AppDriver().import_file(create_backup(first))
    untouched_id = second.app.session.encounter.id
    second.send_message(
        second.find_control("Delete Bridge").message._replace(arg=json.dumps(untouched_id))
    )
    return first, second.tap_buttons("Open Bridge")


def level_up_party(driver, hit_points):
    hero = next(c for c in driver.fight.creatures if c.side == "party")
    driver.execute_commands(Edit(replace(hero, hp=hit_points)))
    return driver.tap_buttons("Menu", "Edit encounter", "Keep this party", "Close")


def edit_scene(driver, threat, index=0):
    store = driver.app.store
    scene = replace(get_scenes(store.settings)[index], threat=threat)
    store.set_setting(SCENE_PREFIX + scene.name, presets.encode_preset(Fight(scene)))


def rename_in_list(driver, name):
    driver.open_encounters().tap_buttons("Rename").fill_field("New name", name).tap_buttons(
        "Save name", "Close"
    )


def rename_in_editor(driver, name):
    driver.tap_buttons("Menu", "Edit encounter").fill_field("Encounter name", name).tap_buttons(
        "Play"
    )


def create_prepared_driver():
    driver = AppDriver().tap_buttons("Menu", "Edit encounter", "Keep this party", "Play")
    driver.swing_sword(2).cut_support("West near").mark_failed(
        "Rogue"
    ).open_encounters().tap_buttons("New encounter", "Blank scene")
    return driver.fill_field("Scene name", "Roof").tap_buttons("Done", "Play")


def test_backup_imports_everything_once():
    driver = create_prepared_driver()
    backup = create_backup(driver)
    other = AppDriver().swing_sword().import_file(backup)
    assert "2 encounters added. Parties: 1 added. Scenes: 1 added." in other.get_text("notice")
    assert "0 encounters added, 2 already here." in other.import_file(backup).get_text("notice")
    other = other.reload_tab()
    assert sorted(other.get_saved_names()) == ["Bridge", "Bridge", "Roof"]
    assert get_scenes(other.app.settings) == get_scenes(driver.app.settings)
    assert get_default_party(other.app.settings) == get_default_party(driver.app.settings)
    open_row(other, "half hanging").accept_card()
    assert [c.name for c in other.fight.fallers] == ["Rogue"]
    assert other.tap_buttons(*["Undo"] * 4).fight.momentum == 1


def test_backup_updates_older_encounters_and_never_overwrites_newer():
    driver = AppDriver().swing_sword()
    first = create_backup(driver)
    other = (
        AppDriver()
        .import_file(first)
        .tap_buttons("Delete Bridge")
        .import_file(create_backup(driver.swing_sword()))
    )
    assert other.fight.momentum == 3
    assert other.get_saved_names() == ["Bridge"]
    assert other.import_file(first).fight.momentum == 3
    other.tap_buttons("Close", "Stand still")
    conflicting_backup = create_backup(driver.swing_sword())
    other.import_file(conflicting_backup).import_file(conflicting_backup)
    assert other.fight.momentum == 2
    assert other.get_saved_names() == ["Bridge", "Bridge"]
    assert other.tap_buttons("Open Bridge (2 of 2").fight.momentum == 4


def test_backup_restores_deleted_encounter_and_does_not_duplicate_default():
    driver = create_prepared_driver()
    backup = create_backup(driver)
    assert (
        len(
            driver.open_encounters()
            .tap_buttons("Delete Bridge")
            .import_file(backup)
            .get_saved_names()
        )
        == 2
    )
    assert AppDriver().import_file(create_backup(AppDriver())).get_saved_names() == ["Bridge"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_backup_opens_after_reencoding_by_text_editor(encoding):
    text = json.dumps(json.loads(create_backup(create_prepared_driver())), indent=2).replace(
        "\n", "\r\n"
    )
    assert "2 encounters added" in AppDriver().import_file(text.encode(encoding)).get_text("notice")


@pytest.mark.parametrize("is_simultaneous", [False, True])
def test_fight_played_on_both_devices_becomes_two_on_each(is_simultaneous):
    first, second = create_synced_pair()
    notices = exchange_backups(
        first.swing_sword(), second.tap_buttons("Stand still"), is_simultaneous
    )
    assert all("1 changed on both devices and kept twice" in notice for notice in notices)
    for _ in range(2):
        exchange_backups(first, second, is_simultaneous)
    assert first.fight.momentum == 3
    assert second.fight.momentum == 1
    for driver in (first, second):
        assert driver.get_saved_names().count("Bridge") == 2
        names = [
            c.name for c in driver.parse_controls().controls if c.name.startswith("Delete Bridge")
        ]
        assert len(set(names)) == 2


@pytest.mark.parametrize("rename", [rename_in_list, rename_in_editor])
def test_rename_merges_with_play_on_other_device(rename):
    first, second = create_synced_pair()
    rename(first, "Gorge")
    exchange_backups(first, second.swing_sword())
    for driver in (first, second):
        assert driver.app.session.encounter.name == "Gorge"
        assert driver.fight.momentum == 3
        assert sorted(driver.get_saved_names()) == ["Gorge", "Roof"]


def test_edited_scene_replaces_its_older_version():
    first, second = create_synced_pair()
    first.open_encounters().tap_buttons("Open Roof", "Menu", "Edit encounter", "Edit this scene")
    first.fill_field("Threat", "the street").tap_buttons("Done", "Play")
    assert "Scenes: 1 brought up to date" in exchange_backups(first, second)[1]
    exchange_backups(first, second)
    for driver in (first, second):
        assert [scene.threat for scene in get_scenes(driver.app.settings)] == ["the street"]


def test_levelled_party_replaces_its_older_version():
    first, second = create_synced_pair()
    old_backup = create_backup(first)
    assert "Parties: 1 brought up to date" in exchange_backups(level_up_party(first, 44), second)[1]
    second.import_file(old_backup)
    assert [party[0].hp for party in get_parties(second.app.settings).values()] == [44]


def test_party_changed_on_both_devices_is_kept_twice_and_distinguishable():
    first, second = create_synced_pair()
    exchange_backups(level_up_party(first, 44), level_up_party(second, 51))
    assert get_default_party(second.app.settings)[0].hp == 51
    parties_section = (
        second.tap_buttons("Menu", "Edit encounter").get_text("sheet").partition("Kept parties")[2]
    )
    assert re.findall(r"Fighter · (\d+) hp", parties_section) == ["51", "44"]


def apply_random_edit(driver, rng, marker):
    """Make one edit that leaves the unique number `marker` in the store, or a neutral one."""
    rows = [
        c
        for c in driver.open_encounters().parse_controls().controls
        if c.message.action == EncountersScreen.open_encounter.name
    ]
    driver.send_message(rng.choice(rows).message)
    match rng.randrange(9):
        case 0 | 1:
            hero = driver.fight.creatures[0]
            driver.execute_commands(Edit(replace(hero, armour=marker)))
            return "armour", marker
        case 2:
            rng.choice([rename_in_list, rename_in_editor])(driver, f"Name {marker}")
        case 3:
            driver.open_encounters().tap_buttons("Duplicate", "Close")
        case 4:
            level_up_party(driver, marker)
            return "party", marker
        case 5:
            edit_scene(driver, str(marker), rng.randrange(len(get_scenes(driver.app.settings))))
            return "scene", marker
        case 6:
            other_tab = AppDriver(driver.browser)
            for momentum, tab in enumerate((driver, other_tab), 2):  # a conflict, which forks
                tab.dispatcher.run_task(
                    lambda tab=tab, momentum=momentum: tab.app.session.execute_command(
                        SetMomentum(momentum)
                    )
                )
            driver.browser.run_until_idle()
            other_tab.close_tab()
        case 7:
            driver.tap_buttons("Quick move")
    return None


def list_markers(driver):
    armour_values = {
        ("armour", entry.state.fight.creatures[0].armour)
        for encounter in load_encounters(driver)
        for entry in encounter.history.entries
    }
    parties = {("party", party[0].hp) for party in get_parties(driver.app.settings).values()}
    threats = (scene.threat for scene in get_scenes(driver.app.settings))
    return armour_values | parties | {("scene", int(each)) for each in threats if each.isdecimal()}


@pytest.mark.parametrize("seed", range(16))
def test_one_exchange_converges_and_loses_no_edit(seed):
    rng, markers = Random(seed), iter(range(100, 10_000))
    drivers = create_synced_pair()
    for _ in range(3):
        edits = set()
        for driver in drivers:
            applied_edits = {
                apply_random_edit(driver, rng, next(markers)) for _ in range(rng.randrange(4))
            }
            # A later edit on the same device may have replaced an earlier one.
            edits |= applied_edits & list_markers(driver)
        exchange_backups(*rng.sample(drivers, 2), is_simultaneous=rng.random() < 0.5)
        contents = get_contents(drivers[0])
        assert get_contents(drivers[1]) == contents
        assert edits <= list_markers(drivers[0])
        exchange_backups(*drivers)
        for driver in drivers:
            assert get_contents(driver) == contents


def test_import_shows_progress_and_reports_only_what_is_on_disk(monkeypatch):
    monkeypatch.setattr(transfer, "PROGRESS_INTERVAL_S", 0)
    driver, stored_counts = AppDriver().open_encounters(), {}

    def record_notice(page, **_):
        driver.page = page
        stored_counts.setdefault(
            str(driver.get_text("notice")), len(driver.browser.database.stored_metadata)
        )

    driver.render_page = record_notice
    driver.import_file(create_large_backup(64, 50_000))
    assert stored_counts["From the backup: 64 encounters added."] == 65
    assert sum(notice.startswith("Importing… ") for notice in stored_counts) > 10


def test_import_stops_when_storage_fills_and_resumes_later():
    backup, driver = create_large_backup(40, 600_000), AppDriver()
    driver.browser.database.quota = 3_000_000
    assert "with 4 of its 40 encounters saved" in driver.import_file(backup).get_text("notice")
    driver.browser.database.quota = float("inf")
    driver.reload_tab().import_file(backup)
    assert len(driver.browser.database.stored_metadata) == 41


def test_encounter_played_during_import_is_not_overwritten():
    first, second = create_synced_pair()
    field = second.open_encounters().find_control("Import a file", is_field=True)
    backup = create_backup(first.swing_sword())
    read_metadata = second.browser.database.read_metadata

    async def play_then_read(encounter_id):
        second.browser.database.read_metadata = read_metadata
        second.dispatcher.run_task(lambda: second.app.session.execute_command(SetMomentum(6)))
        second.dispatcher.handle_page_hidden()  # saves at once
        return await read_metadata(encounter_id)

    second.browser.database.read_metadata = play_then_read
    second.send_message(field.message, FakeFile(backup))
    momenta = [
        encounter.history.current_state.fight.momentum
        for encounter in load_encounters(second)
        if encounter.name == "Bridge"
    ]
    assert sorted(momenta) == [3, 6]


def test_reader_memory_does_not_grow_with_file_size():
    reader, driver = BackupReader(FakeFile(create_large_backup(200, 100_000))), AppDriver()
    record_ids = []

    async def read_records():
        record_ids.extend([record.metadata.id async for record in reader.iterate_records()])

    tracemalloc.start()
    driver.spawn_task(read_records())
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(record_ids) == 200
    assert peak_bytes < 3_000_000


@pytest.mark.parametrize("chunk_bytes", [4, 7, 64])
def test_import_does_not_depend_on_chunk_boundaries(monkeypatch, chunk_bytes):
    driver = create_prepared_driver()
    rename_in_list(driver, '🐲 "]}\\')
    text = json.dumps(
        json.loads(create_backup(driver)), indent=1, sort_keys=True, ensure_ascii=False
    )
    monkeypatch.setattr(json_stream, "CHUNK_BYTES", chunk_bytes)
    other = AppDriver().import_file(text.encode())
    exchange_backups(driver, other.tap_buttons("Close"))
    assert '🐲 "]}\\' in [encounter.name for encounter in load_encounters(other)]
    assert get_contents(other) == get_contents(driver)


def test_truncated_backup_is_rejected_with_nothing_imported():
    backup, driver = create_backup(create_prepared_driver()).rstrip(), AppDriver()
    for length in range(30, len(backup), 311):
        assert "cut off" in driver.import_file(backup[:length]).get_text("notice")
        assert driver.get_saved_names() == ["Bridge"]


def test_import_decodes_each_scene_once(monkeypatch):
    driver, decoded = AppDriver(), []
    for number in range(180):
        scene = replace(BLANK, name=f"Scene {number}", threat=f"threat {number}")
        driver.app.store.set_setting(SCENE_PREFIX + scene.name, presets.encode_preset(Fight(scene)))
    backup, decode_preset = create_backup(driver), presets.decode_preset
    monkeypatch.setattr(
        presets, "decode_preset", lambda text: decoded.append(text) or decode_preset(text)
    )
    assert "Scenes: 180 added" in AppDriver().import_file(backup).get_text("notice")
    assert len(decoded) == 180
