"""H5 in the whole app: what the GM is told, and what the players are shown."""

import json
import re
from dataclasses import replace

import pytest

from snapcheck.history.entry import LogLine
from snapcheck.history.history import History
from snapcheck.history.play_state import run_command
from snapcheck.rules import commands as do
from snapcheck.rules.builtin_scenes import LABORATORY
from snapcheck.rules.fight import create_default_fight
from snapcheck.serialization.links import decode_link
from snapcheck.serialization.player_snapshot import build_player_snapshot
from snapcheck.serialization.snapshot import serialize_snapshot
from tests.app.driver import AppDriver
from tests.rules.history_driver import HistoryDriver
from tests.rules.rules_driver import (
    FIGHTER,
    GNOLL_1,
    GNOLL_2,
    GNOLL_3,
    ROGUE,
    WIZARD,
    place_creatures,
)

PLANK_WARNING = "This gives away hidden Gnoll 3."
LADDER_WARNING = "The ladder’s headcount gives away hidden Gnoll 3."


def hide_creature(driver, name):
    return (
        driver.tap_buttons("Menu", "Edit encounter", name)
        .fill_field("Hidden", "on")
        .tap_buttons("Done", "Play")
    )


def get_players_snapshot(driver):
    return build_player_snapshot("", driver.app.session.history.current_entry)


def get_visible_positions(snapshot):
    return {c.name: c.position for c in snapshot.state.fight.creatures if c.side == "foes"}


def get_turn_names(snapshot):
    fight = snapshot.state.fight
    return [fight.get_creature(creature_id).name for creature_id in snapshot.turn_state.turn_ids]


def get_caption(snapshot):
    return [line.text for entry in snapshot.log for line in entry]


def break_plank_under_hidden(dice="own", scene=None):
    """Return a driver whose open card is for a minor consequence under the hidden gnoll."""
    for seed in range(200):
        driver = hide_creature(AppDriver(seed=seed), "Gnoll 2")
        if scene:
            driver.tap_buttons("Menu", "Edit encounter", scene, "Play")
        if dice == "own":
            return driver.tap_buttons("My own dice", "End round").tap_faces(1, 5)
        if "gives away" in driver.tap_buttons("End round").get_text("dock"):
            return driver
    raise AssertionError("No seed picks the hidden gnoll.")


def create_ladder():
    """Return a driver at the saving throw card of a new ladder, with a hidden gnoll on it."""
    return (
        hide_creature(AppDriver(), "Gnoll 2")
        .cut_support("West near")
        .accept_card()
        .cut_support("West far")
    )


def test_gm_and_players_use_same_names():
    driver = hide_creature(AppDriver(), "Gnoll 2")
    assert get_visible_positions(get_players_snapshot(driver)) == {"Gnoll 1": 8, "Gnoll 2": 10}
    assert driver.get_positions()["Gnoll 2"] == 10


def test_form_reports_renumbering():
    driver = (
        AppDriver()
        .tap_buttons("Menu", "Edit encounter", "Gnoll 2")
        .fill_field("Hidden", "on")
        .tap_buttons("Done")
    )
    assert "hidden Gnoll 2 is now Gnoll 3 and Gnoll 3 is now Gnoll 2." in driver.get_text("notice")


def test_paste_preview_shows_names_that_are_added():
    driver = (
        AppDriver()
        .tap_buttons("Menu", "Edit encounter")
        .fill_field("Paste creatures", "Imp (hidden)\n2 Imp")
    )
    assert "Imp 1 to Imp 2" in driver.get_text("sheet")


@pytest.mark.parametrize("dice", ["own", "app"])
def test_plank_card_reveals_hidden_victim(dice):
    driver = break_plank_under_hidden(dice)
    assert PLANK_WARNING in driver.get_text("dock")
    driver.tap_buttons("Reveal")
    snapshot = get_players_snapshot(driver)
    assert get_visible_positions(snapshot)["Gnoll 3"] == 9
    assert len(snapshot.turn_state.saving_throw_ids) == 1
    assert get_caption(snapshot)[-1] == "Gnoll 3 is revealed!"
    assert PLANK_WARNING not in driver.get_text("dock")


def test_plank_card_can_be_answered_without_revealing():
    driver = break_plank_under_hidden().mark_failed("Gnoll 3").accept_card()
    assert driver.fight.get_creature(GNOLL_2).status == "falling"
    assert b"Gnoll 3" not in serialize_snapshot(get_players_snapshot(driver))


def test_reveal_preserves_draft_answers_and_rolled_saving_throws():
    driver = break_plank_under_hidden().tap_buttons("Roll for them", "Trips: Gnoll 3")
    expected = re.search(r"Gnoll 3 \d+ vs 12", driver.get_text("dock"))[0]
    assert expected in driver.tap_buttons("Reveal").get_text("dock")
    assert driver.find_control("Trips: Gnoll 3").attrs["aria-pressed"] == "true"


@pytest.mark.parametrize("dice", ["own", "app"])
def test_reveal_survives_reload_undo_and_redo(dice):
    driver = break_plank_under_hidden(dice).reload_tab()
    before = serialize_snapshot(get_players_snapshot(driver))
    after = serialize_snapshot(get_players_snapshot(driver.tap_buttons("Reveal")))
    driver = driver.reload_tab()
    assert serialize_snapshot(get_players_snapshot(driver)) == after
    assert serialize_snapshot(get_players_snapshot(driver.tap_buttons("Undo"))) == before
    assert PLANK_WARNING in driver.get_text("dock")
    assert not driver.tap_buttons("Redo").accept_card().fight.get_creature(GNOLL_2).hidden


def test_start_over_hides_creature_revealed_by_first_action():
    driver = break_plank_under_hidden().tap_buttons("Reveal").accept_card()
    driver.app.session.execute_command(do.StartOver())
    assert driver.fight.get_creature(GNOLL_2).hidden


@pytest.mark.parametrize(("label", "is_hidden"), [("Reveal", False), ("Keep hidden", True)])
def test_minor_consequence_without_saving_throw_has_own_card(label, is_hidden):
    driver = break_plank_under_hidden(scene="Laboratory").reload_tab()
    assert PLANK_WARNING in driver.get_text("dock")
    assert driver.tap_buttons(label).app.session.history.current_state.pending is None
    assert driver.fight.get_creature(GNOLL_2).hidden == is_hidden


def test_format_2_card_replays_past_exposure_question():
    fight = replace(create_default_fight(), scene=LABORATORY)
    fight = fight.with_creatures(replace(fight.get_creature(GNOLL_3), hidden=True))
    command = do.GroupAct("Shoot", 2, (FIGHTER, ROGUE, WIZARD))
    state, _ = run_command(fight, command, ((3,), (6,), (6,)))
    assert state.question.roll_scope == str(WIZARD)


def test_ladder_cards_warn_until_revealed():
    driver = create_ladder()
    assert LADDER_WARNING in driver.get_text("dock")
    assert LADDER_WARNING in driver.accept_card().get_text("dock")
    assert LADDER_WARNING not in driver.tap_buttons("Reveal").get_text("dock")
    assert not driver.accept_card().fight.get_creature(GNOLL_2).hidden


def test_players_headcount_excludes_hidden_until_cards_are_answered():
    driver = create_ladder()
    assert get_players_snapshot(driver).state.fight.momentum == 5
    assert get_players_snapshot(driver.accept_card()).state.fight.momentum == 5
    assert get_players_snapshot(driver.accept_card()).state.fight.momentum == 6


def test_revealed_creature_that_lets_go_stays_revealed():
    driver = create_ladder().accept_card().tap_buttons("Lets go: Gnoll 3", "Reveal").accept_card()
    assert driver.fight.get_creature(GNOLL_2).status == "falling"
    assert not driver.fight.get_creature(GNOLL_2).hidden


def test_reveal_on_card_does_not_publish_earlier_lines_of_another_hidden_copy():
    driver = hide_creature(hide_creature(AppDriver(), "Gnoll 3"), "Gnoll 2").tap_buttons(
        "My own dice", "Gnoll 2", "Swing axe"
    )
    driver.tap_faces(3, 6).tap_buttons("Reveal")
    assert get_caption(get_players_snapshot(driver)) == [
        "Check: rolled 3, equal to 3.",
        "A plank fails.",
        "Space 10 is difficult ground.",
        "Gnoll 2 is revealed!",
    ]


def test_hidden_creature_joining_ladder_warns_and_offers_reveal():
    driver = (
        AppDriver()
        .cut_support("West near")
        .accept_card()
        .cut_support("West far")
        .accept_card(2)
        .paste_creatures("Imp (hidden)")
    )
    driver.app.session.execute_command(do.Move(driver.fight.creatures[-1].id, 12))
    assert "Momentum counts hidden Imp, which gives it away." in driver.get_log()
    assert not driver.reload_tab().tap_buttons("Reveal").fight.creatures[-1].hidden


def start_order_with_hidden_rogue(initiative):
    fight = create_default_fight()
    driver = HistoryDriver(fight.with_creatures(replace(fight.get_creature(ROGUE), hidden=True)))
    creature_ids = (FIGHTER, ROGUE, WIZARD, GNOLL_1, GNOLL_2, GNOLL_3)
    return driver.run_command(do.SetOrder(creature_ids, (15, initiative, 10, 5, 5, 5)))


def test_hidden_turn_keeps_previous_turn_on_screen():
    driver = start_order_with_hidden_rogue(12)
    expected = driver.encode_players_data()
    driver.run_command(do.NextTurn()).run_command(do.Move(ROGUE, 1))
    assert driver.encode_players_data() == expected
    assert driver.copy_through_storage().encode_players_data() == expected
    assert driver.copy_through_file().encode_players_data() == expected


def test_hidden_first_turn_shows_first_visible_turn():
    snapshot = start_order_with_hidden_rogue(20).get_players_snapshot()
    assert get_turn_names(snapshot) == ["Fighter"]
    assert get_caption(snapshot) == ["Turn: Fighter."]


def test_reveal_during_its_turn_shows_that_turn():
    driver = start_order_with_hidden_rogue(20).run_command(do.Reveal(ROGUE))
    assert get_turn_names(driver.get_players_snapshot()) == ["Rogue"]


def test_removing_shown_creature_during_hidden_turn_shows_next():
    driver = (
        start_order_with_hidden_rogue(12)
        .run_command(do.NextTurn())
        .run_command(do.Remove((FIGHTER,)))
    )
    assert get_turn_names(driver.get_players_snapshot()) == ["Wizard"]


def test_removing_hidden_creature_on_last_turn_changes_nothing():
    driver = start_order_with_hidden_rogue(1).run_command(do.NextTurn()).run_command(do.NextTurn())
    expected = driver.encode_players_data()
    assert (
        driver.run_command(do.NextTurn()).run_command(do.Remove((ROGUE,))).encode_players_data()
        == expected
    )


def test_hiding_turn_holder_shows_next_turn():
    driver = start_order_with_hidden_rogue(1)
    driver.run_command(do.Edit(replace(driver.fight.get_creature(FIGHTER), hidden=True)))
    assert get_turn_names(driver.get_players_snapshot()) == ["Wizard"]
    assert b"Fighter" not in driver.encode_players_data()


@pytest.mark.parametrize("change", [{"hidden": True}, {"name": "Merchant"}])
def test_caption_drops_creature_that_is_hidden_or_renamed_since(change):
    driver = HistoryDriver(create_default_fight()).run_command(do.Act("Swing axe", 2, ROGUE), (6,))
    driver.run_command(do.Edit(replace(driver.fight.get_creature(ROGUE), **change)))
    expected = ["Check: rolled 6, over 3: safe."]
    assert driver.get_players_caption() == expected
    assert driver.copy_through_file().get_players_caption() == expected


def test_caption_does_not_name_creature_removed_in_edit_encounter():
    driver = (
        AppDriver()
        .swing_sword()
        .paste_creatures("Beholder")
        .tap_buttons("Menu", "Edit encounter", "Remove Beholder")
    )
    assert get_caption(get_players_snapshot(driver)) == ["Swing sword (+1). Momentum 2."]


def import_format_2_file(**fight):
    creatures = [
        {"id": 1, "name": "Fighter", "side": "party", "place": 3, "has_gone": "turn" in fight},
        {"id": 2, "name": "Gnoll 1", "place": 8, "has_gone": "turn" in fight},
        {"id": 3, "name": "Gnoll 2", "place": 9, "hidden": True, "is_split": True},
        {"id": 4, "name": "Gnoll 3", "place": 10, "has_gone": "turn" in fight},
    ]
    log = [[["Gnoll 3 moves to space 10.", "plain", "", False, 0]]]
    document = {"snapcheck": 2, "fight": {"creatures": creatures, **fight}, "log": log}
    return AppDriver().import_file(json.dumps(document).encode())


def test_format_2_gap_is_closed_for_players_at_once():
    snapshot = decode_link(import_format_2_file().copy_link("For the players"))
    assert get_visible_positions(snapshot) == {"Gnoll 1": 8, "Gnoll 2": 10}
    assert get_caption(snapshot) == []


def test_format_2_gap_is_closed_for_gm_by_first_command():
    driver = import_format_2_file()
    expected = serialize_snapshot(get_players_snapshot(driver))
    driver.app.session.execute_command(do.DealDamage((3,), (1,)))
    assert driver.get_positions()["Gnoll 2"] == 10
    assert serialize_snapshot(get_players_snapshot(driver)) == expected


def test_format_2_hidden_turn_shows_visible_turn():
    snapshot = get_players_snapshot(import_format_2_file(turn=[3]))
    assert get_turn_names(snapshot) == ["Gnoll 1", "Gnoll 2"]


def test_only_hidden_creatures_aboard_conceal_safe_closing_check():
    creatures = (*place_creatures(0), replace(place_creatures(0, 5)[1], hidden=True))
    driver = HistoryDriver(replace(create_default_fight(), creatures=creatures)).run_command(
        do.EndRound(), (6,)
    )
    expected = ["Round 1 ends.", "Nobody is out there, so there is no check."]
    assert driver.get_players_caption() == expected


def test_imported_format_2_log_does_not_supply_older_caption():
    log = [
        (LogLine("Doppelganger joins, on space 12."),),
        (LogLine("Doppelganger: name.", "detail"),),
    ]
    assert (
        build_player_snapshot("", History.from_fight(create_default_fight(), log).current_entry).log
        == ()
    )
