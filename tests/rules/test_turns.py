from dataclasses import replace

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules import turn_order
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import IllegalCommandError, OutOfRangeError
from snapcheck.rules.events import Acted, Checked, TurnStarted
from snapcheck.rules.falling import Fall
from snapcheck.rules.questions import DEFER, FAILED, Roll
from tests.rules.rules_driver import (
    FIGHTER,
    GNOLL_1,
    GNOLL_2,
    GNOLL_3,
    GNOLLS,
    ROGUE,
    WIZARD,
    A,
    B,
    C,
    RulesDriver,
    place_creatures,
)

NEXT_TURN = cmd.NextTurn()
GNOLL_IDS = (GNOLL_1, GNOLL_2, GNOLL_3)


def start_order(**fields):
    """Start a turn order of Rogue 18, the gnolls 12, Fighter 9 and Wizard 4."""
    return RulesDriver(**fields).run_command(
        cmd.SetOrder((FIGHTER, ROGUE, WIZARD, *GNOLL_IDS), (9, 18, 4, 12, 12, 12))
    )


def get_current_names(driver):
    return [driver[creature_id].name for creature_id in driver.turn]


def finish_round(driver):
    """Advance to the round's last turn, and return the labels of the turns started."""
    turns = []
    while turn_order.get_next_group(driver.fight):
        turns += [event.label for event in driver.run_command(NEXT_TURN).get_events(TurnStarted)]
    return turns


def test_t1_turn_order_can_be_started_and_stopped():
    RulesDriver().assert_rejected(NEXT_TURN, "no turn order")
    RulesDriver().assert_rejected(cmd.StopOrder(), "no turn order")
    RulesDriver(creatures=()).assert_rejected(cmd.SetOrder((), ()), "nobody")
    driver = start_order().run_command(NEXT_TURN).run_command(cmd.StopOrder())
    assert driver.turn is None
    assert [c.name for c in driver.creatures if c.acted] == ["Rogue"]


def test_t2_order_is_descending_with_copies_grouped():
    driver = start_order()
    assert get_current_names(driver) == ["Rogue"]
    assert get_current_names(driver.run_command(NEXT_TURN)) == GNOLLS
    assert finish_round(driver) == ["Fighter", "Wizard"]


def test_t2_ties_keep_given_order_with_none_last():
    driver = RulesDriver().run_command(cmd.SetOrder((WIZARD, FIGHTER, ROGUE), (7, 7, -2)))
    assert get_current_names(driver) == ["Wizard"]
    assert finish_round(driver) == ["Fighter", "Rogue", "Gnoll"]


@pytest.mark.parametrize(
    ("creature_ids", "initiatives", "error", "pattern"),
    [
        ((1, 2), (5,), IllegalCommandError, "one initiative"),
        ((1, 1), (5, 6), IllegalCommandError, "one initiative"),
        ((1,), (10**4,), OutOfRangeError, "9,999, not 10,000"),
    ],
)
def test_t2_invalid_initiatives_are_rejected(creature_ids, initiatives, error, pattern):
    RulesDriver().assert_rejected(cmd.SetOrder(creature_ids, initiatives), pattern, error=error)


def test_t2_split_copies_have_own_turns_until_joined():
    driver = start_order().run_command(cmd.Split(GNOLL_IDS, True))
    assert finish_round(driver) == [*GNOLLS, "Fighter", "Wizard"]
    driver.run_command(cmd.SetOrder((GNOLL_3,), (1,))).run_command(
        cmd.Split(GNOLL_IDS, False)
    ).run_command(NEXT_TURN, 6)
    assert finish_round(driver) == ["Gnoll", "Fighter", "Wizard"]


def test_t2_by_sides_groups_each_side():
    driver = start_order(by_sides=True)
    assert get_current_names(driver) == ["Rogue", "Fighter", "Wizard"]
    assert finish_round(driver) == ["Foes"]


def test_t3_default_actor_cycles_through_group():
    driver, actor_names = (
        start_order().run_command(NEXT_TURN).run_command(cmd.SetDown(GNOLL_2, True)),
        [],
    )
    for _ in range(3):
        actor = turn_order.get_default_actor(driver.fight)
        actor_names.append(actor.name)
        driver.run_command(cmd.Act("Stand still", -1, actor.id))
    assert actor_names == ["Gnoll 1", "Gnoll 3", "Gnoll 3"]


def test_t3_out_of_turn_action_keeps_order():
    driver = start_order().run_command(cmd.Act("Riposte", 1, FIGHTER))
    assert get_current_names(driver) == ["Rogue"]
    assert finish_round(driver) == ["Gnoll", "Fighter", "Wizard"]


def test_t3_last_turn_ends_round_without_adding_momentum():
    driver = (
        start_order(momentum=3).run_command(NEXT_TURN).run_command(NEXT_TURN).run_command(NEXT_TURN)
    )
    assert driver.round == 1
    assert driver.momentum == 3
    assert get_current_names(driver) == ["Wizard"]
    assert driver.run_command(NEXT_TURN, 4).get_events(Checked) == [Checked(4, 3, "safe")]
    assert driver.round == 2
    assert driver.momentum == 3
    assert get_current_names(driver) == ["Rogue"]


def test_moved_distance_resets_and_adds_no_momentum():
    driver = start_order().run_command(cmd.Move(ROGUE, 7))
    assert driver[ROGUE].moved_feet == 15
    assert not driver[ROGUE].is_past_half_speed
    driver.run_command(cmd.Move(ROGUE, 6))
    assert driver[ROGUE].moved_feet == 20
    assert driver[ROGUE].is_past_half_speed
    assert driver.momentum == 1
    assert not replace(driver[ROGUE], speed=40).is_past_half_speed
    assert driver.run_command(cmd.EndRound(), 6)[ROGUE].moved_feet == 0


def test_t4_group_acts_in_roster_order_with_check_each():
    driver = RulesDriver().run_command(cmd.GroupAct("Charge", 2, GNOLL_IDS[::-1]), 4, 6, 6, 1)
    assert [(e.name, e.momentum) for e in driver.get_events(Acted)] == list(
        zip(GNOLLS, (3, 5, 6), strict=True)
    )
    assert [e.verdict for e in driver.get_events(Checked)] == ["safe", "safe", "minor"]


def test_t4_group_action_skips_fallen_creature():
    driver = RulesDriver().run_command(
        cmd.GroupAct("Charge", 2, GNOLL_IDS), 3, 5, 6, SavingThrows=[(FAILED,)]
    )
    assert [event.name for event in driver.get_events(Acted)] == ["Gnoll 1", "Gnoll 3"]
    assert driver.get_names("falling") == ["Gnoll 2"]
    assert driver.momentum == 5


def start_order_with_faller(fall):
    a, b, c = place_creatures(1, 2, 3)
    creatures = (a, replace(b, status="falling", fall=fall), c)
    return RulesDriver(creatures=creatures).run_command(cmd.SetOrder((A, B, C), (3, 2, 1)))


def test_t5_fall_rolls_once_at_turn_start():
    driver = start_order_with_faller(Fall(300, 2))
    driver.assert_rejected(cmd.ResolveFall(B), "Nothing is due")
    (roll,) = driver.run_command(NEXT_TURN, 7).get_questions(Roll)
    assert roll.kind == "fall"
    assert roll.sides == 12
    assert roll.can_defer
    assert get_current_names(driver) == ["B"]
    assert [
        roll.kind
        for roll in driver.run_command(NEXT_TURN).run_command(NEXT_TURN, 6).get_questions(Roll)
    ] == ["check"]
    assert driver.run_command(NEXT_TURN, 1).get_questions(Roll)[0].sides == 10
    assert driver[B].status == "landed"


def test_t5_fall_rolls_when_turn_passes_by_removal():
    driver = start_order_with_faller(Fall(300, 2)).run_command(cmd.Remove((A,)), 1)
    assert get_current_names(driver) == ["B"]
    assert driver[B].status == "landed"


def test_t5_long_fall_rolls_nothing_in_first_round():
    assert start_order_with_faller(Fall(300)).run_command(NEXT_TURN).questions == []


@pytest.mark.parametrize("fall", [Fall(300, 2), Fall(60)], ids=["a die", "a landing"])
def test_t5_deferred_fall_allows_rescue(fall):
    driver = start_order_with_faller(fall).run_command(NEXT_TURN, *DEFER)
    assert driver.is_fall_due(driver[B])
    assert (
        driver.run_command(cmd.Rescue(B, 0)).run_command(cmd.EndRound(), 6)[B].status == "standing"
    )


def test_t5_deferred_fall_resolves_at_round_end():
    driver = (
        start_order_with_faller(Fall(60))
        .run_command(NEXT_TURN, *DEFER)
        .run_command(NEXT_TURN)
        .run_command(NEXT_TURN, 6, Damage=[(21,)])
    )
    assert driver[B].status == "landed"
    assert driver[B].damage_taken == 21


def test_t6_only_down_foes_are_skipped():
    driver = start_order()
    for creature_id in (*GNOLL_IDS, FIGHTER):
        driver.run_command(cmd.SetDown(creature_id, True))
    assert finish_round(driver) == ["Fighter", "Wizard"]


def test_t6_healing_does_not_restore_skipped_turn():
    driver = start_order()
    for creature_id in GNOLL_IDS:
        driver.run_command(cmd.SetDown(creature_id, True))
    assert finish_round(driver.run_command(NEXT_TURN).run_command(cmd.Heal((GNOLL_1,), (1,)))) == [
        "Wizard"
    ]


def test_t6_removing_current_group_passes_turn():
    driver = start_order().run_command(cmd.Remove((ROGUE,)))
    assert get_current_names(driver) == GNOLLS
    assert get_current_names(driver.run_command(cmd.Remove((GNOLL_1,)))) == GNOLLS[1:]


def test_t6_removing_last_group_does_not_end_round():
    driver = (
        start_order()
        .run_command(NEXT_TURN)
        .run_command(NEXT_TURN)
        .run_command(NEXT_TURN)
        .run_command(cmd.Remove((WIZARD,)))
    )
    assert driver.round == 1
    assert driver.turn == ()
    assert get_current_names(driver.run_command(NEXT_TURN, 6)) == ["Rogue"]
    assert driver.round == 2


def test_t6_newcomer_before_current_turn_waits_one_round():
    newcomers = (Creature(0, "Harpy", initiative=15), Creature(0, "Ogre", initiative=6))
    driver = start_order().run_command(NEXT_TURN).run_command(cmd.Add(newcomers))
    assert finish_round(driver) == ["Fighter", "Ogre", "Wizard"]
    assert finish_round(driver.run_command(NEXT_TURN, 6)) == [
        "Harpy",
        "Gnoll",
        "Fighter",
        "Ogre",
        "Wizard",
    ]


@pytest.mark.parametrize(("turn_count", "has_turn"), [(1, True), (2, False)])
def test_t6_new_copy_shares_initiative_and_turn(turn_count, has_turn):
    driver = start_order()
    for _ in range(turn_count):
        driver.run_command(NEXT_TURN)
    driver.run_command(cmd.Add((Creature(0, "Gnoll"),)))
    assert driver[7].initiative == 12
    assert ("Gnoll 4" in get_current_names(driver)) == has_turn
    assert finish_round(driver) == ["Fighter", "Wizard"][turn_count - 1 :]
