"""What the app writes at its size limits is read back from storage, files and links."""

from dataclasses import replace
from random import Random

import pytest

from snapcheck.history.entry import MAX_LINE_LENGTH
from snapcheck.rules import limits
from snapcheck.rules.commands import Add, Edit, EndRound, Remove, StartOver
from snapcheck.rules.creature import Creature
from snapcheck.screens.sharing.share import MAX_CHAT_LINK_LENGTH
from snapcheck.serialization.links import decode_link
from tests.app.driver import AppDriver
from tests.app.fakes import FakeBrowser


def create_foes(name, count, note_length=0):
    """Return a command that adds foes whose notes all differ and barely compress."""
    rng = Random(name)
    notes = [rng.randbytes(note_length // 2).hex() for _ in range(count)]
    return Add(tuple(Creature(0, name, position=9, note=note) for note in notes), is_prepared=True)


def remove_foes(driver):
    return driver.tap_buttons("Menu", "Edit encounter", "Remove foes", "Play")


def export_file(driver):
    return driver.tap_buttons("Share", "Save file", "Close").files[-1][1]


def get_notes(fight):
    return [creature.note for creature in fight.creatures]


@pytest.fixture
def driver_with_replaced_foes():
    driver = (
        AppDriver()
        .execute_commands(create_foes("Warden", 13, limits.MAX_NOTE_LENGTH))
        .swing_sword()
    )
    return remove_foes(driver).execute_commands(
        create_foes("Sentry", 13, limits.MAX_NOTE_LENGTH), *[EndRound(False)] * 6
    )


def test_replaced_foes_with_long_notes_survive_reload(driver_with_replaced_foes):
    expected = driver_with_replaced_foes.fight
    driver = driver_with_replaced_foes.reload_tab()
    assert driver.fight == expected
    assert driver.fight.round == 7
    assert driver.get_text("notice") == ""


def test_start_over_drops_only_notes_of_returning_creatures(driver_with_replaced_foes):
    present = driver_with_replaced_foes.fight
    driver = driver_with_replaced_foes.execute_commands(StartOver())
    assert len(driver.fight.creatures) == 32
    assert set(get_notes(present)) <= set(get_notes(driver.fight))
    assert "Left out 1 note of those who returned" in driver.get_log()[-1]


def test_start_over_at_creature_limit_keeps_party_and_new_foes():
    driver = AppDriver().execute_commands(create_foes("Rat", 100)).swing_sword()
    present_names = set(
        remove_foes(driver).execute_commands(create_foes("Bat", 100)).get_positions()
    )
    assert "can no longer bring back 6 removed creatures" in driver.get_log()[-1]
    assert present_names <= set(driver.execute_commands(StartOver()).get_positions())
    assert len(driver.fight.creatures) == limits.MAX_CREATURES


def test_overlong_log_line_is_stored_as_shown():
    driver = AppDriver()
    driver.dispatcher.run_task(
        lambda: driver.app.session.record_change("x\n" * MAX_LINE_LENGTH, ())
    )
    assert len(driver.get_log()[-1]) == MAX_LINE_LENGTH
    assert AppDriver().import_file(export_file(driver)).get_log() == driver.get_log()


@pytest.mark.parametrize("seed", range(6))
def test_random_roster_changes_at_limits_round_trip(seed):
    rng, driver = Random(seed), AppDriver().swing_sword()
    for index in range(10):
        creatures = driver.fight.creatures
        count, note_length = rng.choice([(13, limits.MAX_NOTE_LENGTH), (90, 0), (40, 500)])
        removed_ids = tuple(c.id for c in creatures[1:] if rng.random() < 0.8)
        command = rng.choice(
            [create_foes(f"Foe{index}", count, note_length)] * 3
            + [Remove(removed_ids), Edit(replace(creatures[-1], note="n" * limits.MAX_NOTE_LENGTH))]
        )
        expected = driver.execute_commands(command).fight
        assert AppDriver().import_file(export_file(driver)).fight == expected
        driver = driver.reload_tab()
        assert driver.fight == expected
    assert driver.execute_commands(StartOver()).fight.initial_state is None


def test_link_carries_notes_hiding_and_preparation():
    driver = AppDriver().execute_commands(create_foes("Spy", 1, 400))
    spy = driver.fight.creatures[-1]
    prepared = driver.execute_commands(Edit(replace(spy, hidden=True))).fight
    driver.swing_sword().tap_buttons("Spy", "Reveal")
    other = AppDriver(fragment=driver.copy_link())
    assert other.fight == driver.fight
    assert other.get_text("notice") == ""
    assert "leaves out" not in driver.tap_buttons("Share").get_text("sheet")
    assert other.execute_commands(StartOver()).fight == prepared


def test_link_too_long_for_chat_omits_fewest_notes_and_notifies_sender_and_recipient():
    driver = (
        AppDriver()
        .execute_commands(create_foes("Spy", 1, 300), create_foes("Ogre", 2, 1200))
        .swing_sword()
    )
    link = driver.copy_link()
    assert len(driver.copied) <= MAX_CHAT_LINK_LENGTH
    assert "leaves out 1 long note." in driver.tap_buttons("Share").get_text("sheet")
    other = AppDriver(fragment=link)
    assert "left out 1 long note." in other.get_text("notice")
    assert sorted(map(len, get_notes(other.fight)))[-2:] == [300, 1200]
    assert AppDriver(driver.browser, link).screen == "play"


def test_link_omits_initial_state_last_and_notifies_sender_and_recipient():
    names = (Random(n).randbytes(20).hex() for n in range(80))
    driver = (
        AppDriver()
        .execute_commands(Add(tuple(Creature(0, name, position=9) for name in names)))
        .swing_sword()
    )
    link = remove_foes(driver).copy_link()
    assert "leaves out the preparation" in driver.tap_buttons("Share").get_text("sheet")
    assert "left out the preparation" in AppDriver(fragment=link).get_text("notice")


def test_link_that_cannot_fit_chat_is_complete():
    names = (Random(n).randbytes(20).hex() for n in range(80))
    driver = (
        AppDriver()
        .execute_commands(Add(tuple(Creature(0, n, position=9, note=n * 3) for n in names)))
        .swing_sword()
    )
    assert decode_link(driver.copy_link()).state.fight == driver.fight


def test_complete_link_opens_beside_encounter_from_partial_link():
    driver = AppDriver().execute_commands(create_foes("Ogre", 3, limits.MAX_NOTE_LENGTH))
    other = AppDriver(fragment=driver.copy_link()).navigate_to(driver.fragment)
    assert other.fight == driver.fight


def test_reload_with_blocked_storage_keeps_notes_and_preparation():
    browser = FakeBrowser()
    browser.block_storage()
    driver = (
        AppDriver(browser)
        .execute_commands(create_foes("Warden", 13, limits.MAX_NOTE_LENGTH))
        .swing_sword()
    )
    assert driver.reload_tab().fight == driver.fight
