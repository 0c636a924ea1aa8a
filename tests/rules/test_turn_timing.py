"""When a tag ends (H4), and when a new order takes effect (T7)."""

from dataclasses import replace

import pytest

from snapcheck.rules import commands as cmd
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.engine import apply_command
from snapcheck.rules.fight import Fight, Options

CREATURES = tuple(Creature(n, name, "party", n) for n, name in enumerate("ABC", 1))
REVERSE_ORDER = cmd.SetOrder((3, 2, 1), (9, 8, 7))
NEXT = cmd.NextTurn()


def apply_commands(fight, *commands):
    for command in commands:
        fight, _ = apply_command(fight, command, lambda _: (6,))
    return fight


def start_fight(*commands, creatures=CREATURES, **options):
    fight = Fight(creatures=creatures, options=Options(**options))
    return apply_commands(fight, cmd.SetOrder((), ()), *commands)


def list_turns_under_tag(fight, bearer_id):
    """Return the id of each later turn's holder, for as long as `bearer_id` has a tag."""
    holder_ids = []
    while (fight := apply_commands(fight, NEXT)).get_creature(bearer_id).tags:
        holder_ids += fight.turn
    return holder_ids


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("turns_before", [0, 1, 2])
def test_every_creature_has_one_turn_under_a_tag_for_each_round(turns_before, rounds):
    fight = start_fight(*[NEXT] * turns_before, cmd.SetTag(2, Tag("dazed", rounds), True))
    assert sorted(list_turns_under_tag(fight, 2)) == sorted([1, 2, 3] * rounds)


def test_tag_ends_on_time_when_its_turn_is_passed_over():
    creatures = (CREATURES[0], replace(CREATURES[1], side="foes"), CREATURES[2])
    commands = NEXT, cmd.SetTag(1, Tag("dazed", 1), True), cmd.SetDown(2, True)
    assert list_turns_under_tag(start_fight(*commands, creatures=creatures), 1) == [3, 1]


def test_tag_set_on_a_removed_creatures_turn_ends_with_the_following_turn():
    fight = start_fight(cmd.SetTag(3, Tag("dazed", 1), True), NEXT, cmd.Remove((1,)))
    assert list_turns_under_tag(fight, 3) == [3, 2]


def test_new_order_does_not_end_a_tag_before_its_bearers_turn():
    fight = start_fight(NEXT, NEXT, cmd.SetTag(2, Tag("dazed", 1), True), NEXT, REVERSE_ORDER)
    assert fight.turn == (3,)
    assert list_turns_under_tag(fight, 2) == [2]


def test_tag_from_format_2_counts_round_ends():
    creatures = (replace(CREATURES[0], tags=(Tag("dazed", 2),)), *CREATURES[1:])
    assert list_turns_under_tag(start_fight(NEXT, creatures=creatures), 1) == [3, 1, 2, 3]


def test_tag_ends_after_turn_order_stops():
    fight = start_fight(cmd.SetTag(2, Tag("dazed", 1), True), cmd.StopOrder(), cmd.EndRound())
    assert fight.get_creature(2).tags
    assert not apply_commands(fight, cmd.EndRound()).get_creature(2).tags


def test_new_order_starts_from_its_top_before_anyone_acts():
    assert start_fight(NEXT, NEXT, NEXT, REVERSE_ORDER).turn == (3,)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (cmd.Act("Run", 1, 1), (1,)),
        (cmd.Move(1, 5), (1,)),
        (cmd.DealDamage((2,), (4,)), (1,)),
        (cmd.Hold(1, True), (1,)),
        (NEXT, (2,)),
    ],
)
def test_new_order_keeps_the_turn_once_the_round_has_begun(command, expected):
    assert start_fight(command, REVERSE_ORDER).turn == expected


def test_newcomer_gets_a_turn_in_a_round_that_waits_for_initiative():
    fight = start_fight(NEXT, NEXT, NEXT, initiative_each_round=True)
    assert fight.turn == ()
    assert apply_commands(fight, cmd.Add((Creature(0, "D", initiative=20),)), NEXT).turn == (4,)
