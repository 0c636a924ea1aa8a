"""The stakes, the pace, the offer to drop, and the ending."""

from dataclasses import replace

import pytest

from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight, Options
from tests.app.driver import AppDriver
from tests.screens.party import CREATURES, FIGHT, open_fight, update_creature

EDIT_ENCOUNTER = "Menu", "Edit encounter"
DRAGON_FIGHT = Fight(creatures=(*CREATURES[:2], Creature(3, "Dragon", position=7, flies=True)))


def get_mix(driver):
    options = driver.fight.options
    return options.check_die, options.stout, options.settles


def drop_bridge(driver):
    for rope in ("West near", "East near", "West far", "East far"):
        driver.tap_buttons("Attack a rope", f"Cut {rope}")
        while driver.app.session.history.current_state.pending:
            driver.accept_card()
    return driver


def test_buttons_show_the_closing_check_on_every_turn():
    driver = open_fight(replace(FIGHT, momentum=5))
    assert driver.find_control("Stand still").name == "Stand still −1 67% → 50%"
    assert driver.find_control("Next").name == "Next Ilse Round’s end: 67% snap"


def test_stakes_count_this_rounds_momentum_and_leave_hidden_creatures_from_the_players():
    driver = open_fight(update_creature(FIGHT, "Ogre", hidden=True))
    driver.tap_buttons(
        "Swing sword", "Hold on", "Next", "Swing sword", "Next", "Next", "Stand still"
    )
    assert driver.get_text("stakes") == "Party +2 · up to 3 at risk Foes −1 · up to 6 at risk "
    driver.tap_buttons("Menu", "Show players")
    assert driver.get_text("stakes") == "Party +2 · up to 3 at risk Foes ±0 · up to 5 at risk "
    assert driver.get_text("selection") == (
        "Stand still −1 · 17% → 0%Swing sword +1 · 17% → 33%Swing axe +2 · 50% snap"
    )
    driver.tap_buttons("Close", "Menu", "Overrule", "Next round, no check")
    assert driver.get_text("stakes").startswith("Party ±0")


@pytest.mark.parametrize(
    ("lost", "expected"),
    [
        ((), "Hold back: a +2 has 33% to hit 3 foes, 2 party."),
        ((2,), "Press on: a +2 has 33% to hit 2 foes, 4 party."),
        ((0, 2), "Hold back: a +2 has 33% to hit 6 foes, 4 party."),
    ],
)
def test_foe_gets_a_cue_that_the_players_do_not_see(lost, expected):
    driver = open_fight(replace(FIGHT, turn=(5,), lost=lost))
    assert expected in driver.get_text("selection")
    assert "to hit" not in "".join(driver.tap_buttons("Menu", "Show players").page.regions.values())


def test_pace_is_picked_again_for_each_roster_until_the_first_blow():
    driver = open_fight(replace(FIGHT, turn=None)).tap_buttons(*EDIT_ENCOUNTER)
    assert "Unlikely to last a round: 78%" in driver.find_control("As published").name
    assert get_mix(driver.tap_buttons("About 3 rounds")) == (20, True, False)
    mix = get_mix(driver.tap_buttons("Remove foes"))
    assert mix != (20, True, False)
    assert "in round 3." in driver.find_control("About 3 rounds").name
    assert get_mix(driver.tap_buttons("Undo")) == (20, True, False)
    driver.tap_buttons("Play", "Swing sword", *EDIT_ENCOUNTER, "Remove foes")
    assert get_mix(driver) == (20, True, False)
    assert driver.tap_buttons("As published").fight.options == Options()


def test_paces_are_forecast_after_the_tap_is_painted():
    driver = open_fight(replace(FIGHT, turn=None)).tap_buttons(*EDIT_ENCOUNTER)
    driver.tap_buttons("Remove foes", settle=False)
    assert "78%" in driver.find_control("As published").name
    driver.browser.run_until_idle()
    assert "78%" not in driver.find_control("As published").name


def test_starting_turn_order_does_not_fix_the_pace():
    driver = open_fight(replace(FIGHT, creatures=CREATURES[:2], turn=None))
    driver.tap_buttons(*EDIT_ENCOUNTER, "About 3 rounds", "Menu", "Initiative", "Start")
    driver.paste_creatures("8 Goblins").tap_buttons(*EDIT_ENCOUNTER)
    assert "in round 3." in driver.find_control("About 3 rounds").name


def test_damage_that_decides_the_fight_does_not_end_the_round():
    driver = open_fight(replace(FIGHT, creatures=(CREATURES[0], CREATURES[2])))
    driver.tap_buttons("Goblin archer 1", "Swing sword", "9", "Next")
    assert driver.fight.round == 1
    assert "Finish" in driver.list_buttons()


def test_finish_is_offered_when_a_side_is_removed():
    driver = AppDriver().tap_buttons("Swing sword", *EDIT_ENCOUNTER, "Remove foes", "Play")
    assert "Finish" in driver.list_buttons()


def test_hidden_creatures_do_not_change_the_pace():
    driver = AppDriver().tap_buttons(*EDIT_ENCOUNTER, "About 5 rounds", "Play")
    expected = get_mix(driver)
    assert get_mix(driver.paste_creatures("8 Lurkers (hidden)")) == expected
    assert sum(c.hidden for c in driver.fight.creatures) == 8


def test_option_under_advanced_overrides_the_pace():
    driver = AppDriver().tap_buttons(*EDIT_ENCOUNTER, "About 5 rounds", "Advanced")
    driver.fill_field("Check die", "10").fill_field("Momentum settles", "on").tap_buttons(
        "Remove foes"
    )
    assert "Your own mix" in driver.get_text("sheet")
    driver.tap_buttons("Play", "My own dice", "Swing sword", "End round")
    assert "Roll a d10 against momentum 2" in driver.get_text("dock")
    assert driver.tap_faces(10).fight.momentum == 1


def test_flight_controls_appear_only_where_they_can_be_used():
    def list_flight_buttons(driver):
        names = driver.tap_buttons("More").list_buttons()
        driver.tap_buttons("Close")
        return [name for name in names if name.startswith(("Take off", "Carry", "Drop"))]

    driver = open_fight(DRAGON_FIGHT)
    assert list_flight_buttons(driver.tap_buttons("Ilse")) == []
    assert list_flight_buttons(driver.tap_buttons("Dragon")) == ["Take off"]
    assert list_flight_buttons(driver.tap_buttons("Take off")) == ["Carry"]
    assert list_flight_buttons(driver.tap_buttons("Carry", "Ilse")) == ["Drop Ilse", "Carry"]


def test_players_are_not_told_of_a_hidden_carrier():
    driver = open_fight(update_creature(DRAGON_FIGHT, "Dragon", hidden=True))
    driver.tap_buttons("Swing sword", "Dragon", "Take off", "Carry", "Ilse")
    viewer = AppDriver(fragment=driver.copy_link("For the players"))
    assert [c.status for c in viewer.app.mode.snapshot.state.fight.creatures] == [
        "standing",
        "flying",
    ]
    assert "Dragon" not in repr(viewer.app.mode.snapshot)


def test_ending_lists_fates_and_blows_and_copies_no_secret():
    fight = update_creature(replace(FIGHT, creatures=CREATURES[:5], turn=None), "Ogre", hidden=True)
    driver = open_fight(update_creature(fight, "Ilse", position=0)).tap_buttons("Goblin archer 1")
    drop_bridge(driver).tap_buttons("Goblin archer 2", "Rescued", "East bank")
    assert "primary" in driver.find_control("Resolve falls").attrs["class"]
    driver.tap_buttons("Resolve falls", "Copy text")
    (impact,) = [line.split()[-2] for line in driver.get_log() if line.startswith("Brakka hits")]
    assert int(impact) > 31
    assert f"Brakka (255 ft, {impact} damage, down)" in driver.copied
    assert "- Escaped: Ilse and Goblin archer 2\n" in driver.copied
    assert "- A ladder in round 1: Goblin archer 1’s attack on a rope\n" in driver.copied
    assert "Ogre" in driver.get_text("dock")
    assert "Ogre" not in driver.copied + driver.tap_buttons("Copy picture").copied
    assert "End round" not in " ".join(driver.list_buttons())
    assert "Escaped" in driver.tap_buttons("Menu", "Show players").get_text("dock")


def test_finish_is_offered_once_a_side_is_gone_and_can_be_taken_back():
    driver = open_fight(DRAGON_FIGHT).tap_buttons("Ilse", "Falls", "Ilse", "Soft landing")
    assert "Finish" not in driver.list_buttons()
    driver = driver.tap_buttons("Dragon", "Down", "Finish").reload_tab()
    expected = "The fight is over.Still standing BrakkaDown DragonLanded softly Ilse (300 ft)"
    assert driver.get_text("dock").startswith(expected)
    assert "Finish" in driver.tap_buttons("Play on").list_buttons()
