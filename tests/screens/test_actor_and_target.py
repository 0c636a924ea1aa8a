"""Who an action is credited to, and who takes the damage (T3, T4, M7)."""

from dataclasses import replace

import pytest

from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Options
from snapcheck.screens.play.creature_controls import move_token
from tests.app.driver import AppDriver
from tests.screens.party import FIGHT, get_damage, open_fight, update_creature

ARCHERS_TURN = replace(FIGHT, turn=(3, 4))


def get_actors(driver):
    return [line.partition(":")[0] for line in driver.get_log() if "Swing" in line]


def test_tapped_creature_is_the_target_of_the_turn_holder():
    driver = open_fight().tap_buttons("Ogre")
    assert driver.get_text("selection").startswith("Brakka → Ogre, armour 11")
    driver.tap_buttons("Swing sword", "8", "Deal")
    assert get_actors(driver) == ["Brakka"]
    assert get_damage(driver) == {"Ogre": 8}


def test_keypad_waits_behind_the_cards_of_an_attack():
    driver = open_fight().tap_buttons("My own dice", "Ogre", "Swing axe").tap_faces(6)
    assert get_damage(driver.tap_buttons("8", "Deal")) == {"Ogre": 8}


def test_next_deals_the_typed_damage_of_an_attack():
    driver = open_fight().tap_buttons("Ogre", "Stand still", "8")
    assert driver.find_control("Next").name == "Next Deals the 8 first"
    assert get_damage(driver.tap_buttons("Next")) == {"Ogre": 8}
    assert driver.page.attributes["data-turn"] == "Ilse"


def test_typed_amount_is_never_discarded_unasked():
    driver = open_fight().tap_buttons("Ogre", "Swing sword", "8", "Menu", "Close")
    expected = "Deal or heal the 8 first, or close the keypad."
    for label in ("Swing sword", "More"):
        assert driver.find_control(label).attrs["title"] == expected
    driver.tap_buttons("Deal", "Ilse", "Damage", "8")
    assert driver.find_control("Next").attrs["title"] == expected


def test_damage_does_not_target_the_chosen_member_of_a_shared_turn():
    driver = open_fight(ARCHERS_TURN).tap_buttons("Goblin archer 2", "Damage", "Ilse", "8", "Deal")
    assert get_damage(driver) == {"Ilse": 8}


def test_undo_takes_back_a_wrong_target():
    driver = open_fight().tap_buttons("Ogre", "Damage", "Thorin", "Undo", "8", "Deal")
    assert get_damage(driver) == {"Ogre": 8}


def test_damage_does_not_target_the_turn_holder():
    assert get_damage(open_fight().tap_buttons("Damage", "Ogre", "8", "Deal")) == {"Ogre": 8}


@pytest.mark.parametrize("turn", [None, (1,)])
def test_damage_does_not_target_a_selected_attacker(turn):
    driver = open_fight(replace(FIGHT, turn=turn)).tap_buttons("Brakka", "Swing sword")
    assert get_damage(driver.tap_buttons("Damage", "Ogre", "8", "Deal")) == {"Ogre": 8}


def test_turn_holder_takes_damage_when_selected_for_it():
    assert get_damage(open_fight().tap_buttons("Brakka", "Damage", "8", "Deal")) == {"Brakka": 8}


def test_selected_creature_acts_without_turn_order():
    assert get_actors(AppDriver().tap_buttons("Rogue", "Swing sword")) == ["Rogue"]


def test_acting_out_of_turn_lasts_for_one_attack():
    driver = open_fight().tap_buttons("Ogre", "Act out of turn", "Brakka")
    assert driver.get_text("selection").startswith("Ogre (out of turn) → Brakka, armour 16")
    driver.tap_buttons("Swing sword", "5", "Deal", "Swing sword")
    assert get_actors(driver) == ["Ogre", "Brakka"]
    assert get_damage(driver) == {"Brakka": 5}


def test_member_of_a_shared_turn_stays_the_actor_when_a_target_is_tapped():
    driver = open_fight(ARCHERS_TURN).tap_buttons("Goblin archer 2", "Ilse", "Swing sword")
    assert get_actors(driver.swing_sword()) == ["Goblin archer 2"] * 2


def test_attack_after_a_miss_targets_only_the_latest_creature():
    driver = open_fight(ARCHERS_TURN).tap_buttons("Ilse", "Swing sword", "Wren")
    assert driver.get_text("selection").startswith("Goblin archer 2 → Wren, armour 12")
    assert get_damage(driver.tap_buttons("Swing sword", "4", "Deal")) == {"Wren": 4}
    assert get_actors(driver) == ["Goblin archer 1", "Goblin archer 2"]


def test_space_tapped_after_an_attack_moves_the_attacker():
    driver = open_fight().tap_buttons("Ogre", "Swing sword")
    driver.send_message(move_token(None, 2))
    assert driver.get_positions() == open_fight().get_positions() | {"Brakka": 2}


def test_each_target_has_its_own_half_button():
    driver = open_fight().tap_buttons("Ogre", "Quick move", "9", "Goblin warrior 1", "Thorin")
    driver.tap_buttons("Goblin warrior 1 half", "Thorin", "Deal")
    assert get_damage(driver) == {"Ogre": 9, "Goblin warrior 1": 4}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"down": True}, "Brakka is down, and cannot act until healed."),
        (
            {"status": "landed", "fall": Fall(300)},
            "Brakka is on the ground below, and cannot act until rescued.",
        ),
    ],
)
def test_actions_are_off_when_the_turn_holder_cannot_act(changes, expected):
    driver = open_fight(update_creature(FIGHT, "Brakka", **changes))
    assert expected in driver.get_text("selection")
    for label in ("Stand still", "Swing sword", "Swing axe"):
        assert driver.find_control(label).attrs["title"] == expected


def test_actor_on_the_bank_is_said_not_to_be_aboard():
    driver = open_fight(update_creature(FIGHT, "Brakka", position=0))
    assert "West bank · not aboard" in driver.get_text("selection")
    assert "Brakka is not aboard" in driver.tap_buttons("Ogre").get_text("selection")


def test_group_action_shows_the_odds_of_all_its_checks():
    fight = replace(FIGHT, turn=(1, 2, 9, 10), options=Options(stout=True, by_sides=True))
    driver = open_fight(fight)
    assert driver.find_control("Swing axe").name == "Swing axe +2 33% fray"
    assert driver.tap_buttons("All 4").find_control("Swing axe").name == "Swing axe +2 ×4 92% snap"
    assert driver.find_control("Swing sword").name == "Swing sword +1 ×4 0% → 67%"


@pytest.mark.parametrize("label", ["Jump gap", "Step west", "Attack a rope", "Place", "Falls"])
def test_group_is_not_offered_what_only_one_would_do(label):
    driver = open_fight(ARCHERS_TURN).tap_buttons("All 2")
    if label not in ("Jump gap", "Step west"):
        driver.tap_buttons("More")
    assert "one at a time" in driver.find_control(label).attrs["title"]


def test_group_attacks_one_target():
    driver = open_fight(ARCHERS_TURN).tap_buttons("Ilse", "All 2", "Swing sword", "7", "Deal")
    assert get_actors(driver) == ["Goblin archer 1", "Goblin archer 2"]
    assert get_damage(driver) == {"Ilse": 7}


def test_undo_takes_back_digits_and_then_the_attack():
    driver = open_fight().tap_buttons("Ogre", "Swing sword", "1", "9", "Undo", "2", "Deal")
    assert get_damage(driver) == {"Ogre": 12}
    driver.tap_buttons("Ogre", "Swing sword", "5", "Undo")
    assert driver.fight.momentum == 3
    assert driver.tap_buttons("Undo").fight.momentum == 2
    assert "Deal" not in driver.list_buttons()


def test_undo_closes_the_keypad_that_damage_opened():
    driver = open_fight().tap_buttons("Swing sword", "Ogre", "Damage", "Undo")
    assert driver.fight.momentum == 2
    assert "Deal" not in driver.list_buttons()
