"""When a reveal is sent to the GM's screen and to the players', and what it holds."""

import re
from dataclasses import replace

from snapcheck.rules.falling import Fall
from snapcheck.serialization.links import decode_link
from tests.app.audience import get_sent_links, go_live, open_second_window, receive_payload
from tests.app.driver import AppDriver
from tests.screens.party import FIGHT, open_fight, update_creature


def get_reveal(driver):
    return " ".join(re.findall(r'<p class="\w+">(.*?)</p>', driver.page.regions["reveal"]))


def get_sounds(driver):
    match = re.search(r'data-sounds="(.*?)"', driver.page.regions["reveal"])
    return match[1] if match else ""


def test_reveal_plays_once_and_never_on_undo_redo_or_reload():
    driver = AppDriver().tap_buttons("Swing axe")
    assert get_reveal(driver).startswith("Needs 4 or more")
    assert get_reveal(driver.tap_buttons("Undo")) == ""
    assert get_reveal(driver.tap_buttons("Redo")) == ""
    assert get_reveal(driver.reload_tab()) == ""


def test_answering_a_card_does_not_repeat_its_check():
    driver = AppDriver().swing_sword(5).tap_buttons("Swing axe")
    assert get_reveal(driver).startswith("Momentum 6: no roll is safe")
    assert get_reveal(driver.accept_card()) == ""


def test_group_shares_one_reveal():
    on_bank = tuple(replace(creature, position=0) for creature in FIGHT.creatures)  # so no cards
    driver = open_fight(replace(FIGHT, creatures=on_bank, turn=(3, 4)))
    driver.tap_buttons("All 2", "Swing axe")
    assert get_reveal(driver).startswith("2 rolls")


def test_own_dice_are_revealed_only_to_the_players():
    gm = AppDriver().tap_buttons("My own dice")
    window = open_second_window(gm)
    gm.tap_buttons("Swing axe").tap_faces(4)
    assert get_reveal(gm) == ""
    assert get_reveal(window) == "Needs 4 or more It holds. Just."
    gm.tap_buttons("Undo", "Redo")
    assert get_reveal(window) == ""


def test_viewer_gets_no_reveal_when_catching_up_or_for_a_repeated_payload():
    gm = go_live().tap_buttons("My own dice")
    link = gm.copy_link("For the players")
    connected, late = AppDriver(fragment=link), AppDriver(fragment=link)
    receive_payload(connected, get_sent_links(gm)[-1])
    payload = get_sent_links(gm.tap_buttons("Swing axe").tap_faces(6))[-1]
    for viewer in (connected, late):
        receive_payload(viewer, payload)
    assert get_reveal(late) == ""
    assert get_reveal(connected) == "Needs 4 or more It holds."
    expected = connected.page.regions["reveal"]
    receive_payload(connected, payload)
    assert connected.page.regions["reveal"] == expected  # so the page is not patched


def test_shared_link_holds_no_reveal():
    link = AppDriver().tap_buttons("Swing axe").copy_link("For the players")
    assert decode_link(link).reveal.dice == ()


def test_hidden_fallers_die_is_neither_sent_nor_heard():
    fight = update_creature(FIGHT, "Brakka", hidden=True, status="falling", fall=Fall(300, 2))
    gm = go_live(open_fight(fight).tap_buttons("Menu", "Sound", "Close"))
    expected_links = get_sent_links(gm)
    assert get_reveal(gm.tap_buttons("Roll d12")).startswith("Brakka: the ground on 1")
    assert get_sounds(gm) == ""
    assert get_sent_links(gm) == expected_links


def test_menu_switches_the_sequence_and_the_sound():
    driver = AppDriver().swing_sword(5)
    assert get_sounds(driver.tap_buttons("Swing axe")) == ""
    driver.tap_buttons("Undo", "Menu", "Sound", "Close", "Swing axe")
    assert get_sounds(driver) == "die crack"
    driver = driver.tap_buttons("Undo", "Menu", "Reveal each roll", "Close").reload_tab()
    assert get_reveal(driver.tap_buttons("Swing axe")) == ""
    assert get_sounds(driver) == "crack"
