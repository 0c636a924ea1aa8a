"""The recap: one round's public events, without preparation or hidden creatures."""

import re
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from snapcheck.history.entry import LogLine
from snapcheck.history.history import History
from snapcheck.rules import commands as do
from snapcheck.rules import events as ev
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight, create_default_fight
from snapcheck.rules.preconditions import get_valid_positions
from snapcheck.rules.questions import FAILED
from tests import strategies as some
from tests.app.driver import AppDriver
from tests.rules.history_driver import HistoryDriver
from tests.rules.rules_driver import FIGHTER, ROGUE, SWORD, WEST_FAR, WEST_NEAR, place_creatures

END_ROUND = do.EndRound(has_check=False)


def get_entries(driver):
    return [line.removeprefix("- ") for line in driver.get_recap().splitlines()[1:]]


def edit_creature(driver, name, /, **changes):
    return driver.run_command(
        do.Edit(replace(driver.fight.get_creature(driver.get_id(name)), **changes))
    )


def test_recap_omits_preparation():
    driver = HistoryDriver(create_default_fight()).run_command(
        do.Add((Creature(1, "Doppelganger"),))
    )
    driver.run_command(do.Move(ROGUE, 1)).run_command(SWORD).run_command(
        do.Add((Creature(1, "Imp"),), is_prepared=True)
    )
    assert get_entries(driver) == ["Swing sword (+1). Momentum 2."]


def test_recap_omits_the_fight_before_start_over():
    driver = (
        HistoryDriver(create_default_fight())
        .run_command(SWORD)
        .run_command(SWORD)
        .run_command(do.StartOver())
    )
    assert get_entries(driver) == ["Nothing to tell."]
    assert get_entries(driver.run_command(SWORD)) == ["Swing sword (+1). Momentum 2."]


def test_recap_uses_the_latest_name():
    driver = (
        HistoryDriver(create_default_fight())
        .run_command(SWORD)
        .run_command(do.Add((Creature(1, "Doppelganger"),)))
    )
    edit_creature(driver, "Doppelganger", name="Merchant")
    assert get_entries(driver)[1] == "Merchant joins, on the west bank."


def test_landing_on_the_first_turn_of_round_2_is_in_round_2():
    driver = HistoryDriver(replace(create_default_fight(), depth=100)).run_command(
        do.SetOrder((FIGHTER,), (20,))
    )
    driver.run_command(do.EndRound(), (1,), (1,), (FAILED,), (1,), (35,))
    assert "hits the ground" not in driver.get_recap()
    assert "Check: rolled 1" in driver.get_recap()
    assert get_entries(driver.run_command(END_ROUND))[0] == (
        "Fighter hits the ground from 100 ft: 10d6 = 35 damage."
    )


def test_recap_has_each_slam_damage():
    driver = HistoryDriver(Fight(creatures=place_creatures(9, 11))).run_command(do.Cut(WEST_NEAR))
    driver.run_command(do.Cut(WEST_FAR), (0, 0), (7, 4))
    expected = "A slams for 20 ft (2d6 = 7 damage). B slams for 10 ft (1d6 = 4 damage)."
    assert expected in driver.get_recap()


def test_recap_names_every_faller():
    driver = HistoryDriver(Fight(creatures=place_creatures(*[1] * 12))).run_command(
        do.Cut(WEST_NEAR), (FAILED,) * 12
    )
    assert re.findall(r"(\w) is falling", driver.get_recap()) == list("ABCDEFGHIJKL")


def test_recap_omits_removed_hidden_creature_whose_id_is_reused():
    driver = (
        HistoryDriver(create_default_fight())
        .run_command(SWORD)
        .run_command(do.Add((Creature(1, "Imp"),)))
    )
    edit_creature(driver, "Imp", hidden=True).run_command(do.Remove((driver.get_id("Imp"),)))
    driver.run_command(do.Add((Creature(1, "Ogre", position=2),)))
    assert get_entries(driver)[1:] == ["Ogre joins, on space 2."]


def test_recap_survives_file_import_in_the_app():
    def copy_recap(phone):
        return phone.tap_buttons(
            "Share", "For the players", "Copy recap", "Close"
        ).copied.splitlines()[1:]

    phone = (
        AppDriver()
        .tap_buttons("My own dice", "Rogue", "Swing sword", "End round")
        .tap_faces(6)
        .swing_sword()
    )
    _, content = phone.tap_buttons("Share", "Save file", "Close").files[-1]
    assert copy_recap(AppDriver().import_file(content)) == [
        "- Rogue: Swing sword (+1). Momentum 2.",
        "- Round 1 ends. Check: rolled 6, over 2: safe.",
    ]


LEGACY_LOG = [
    (LogLine("Doppelganger joins, on space 12."),),
    (LogLine("Rogue moves to space 1."),),
    (LogLine("Rogue: Swing sword (+1). Momentum 2."),),
    (LogLine("Rogue chief moves to space 2."),),
    (LogLine("Wizard takes 3 damage.", is_hidden=True),),
    (LogLine("Gnoll 3: Swing sword (+1). Momentum 3."),),
    (
        LogLine("West far rope is destroyed!", "grave"),
        LogLine("All who hang on slam into the wall."),
        LogLine("Rogue slams for 20 ft (2d6 = 7 damage).", "detail", "3 of 10 hp left."),
        LogLine("Doppelganger slams for 10 ft (1d6 = 4 damage).", "detail"),
        LogLine("Rogue and Doppelganger fall.", "grave"),
    ),
    (
        LogLine("Round 1 ends."),
        LogLine("Check: rolled 6, over 3: safe.", die=6),
        LogLine("Turn: Rogue."),
        LogLine("Rogue hits the ground from 100 ft: 10d6 = 35 damage.", "grave"),
    ),
]


def create_legacy_driver():
    fight = replace(
        create_default_fight(), round=2, initial_state=create_default_fight().to_initial_state()
    )
    fight = fight.with_creatures(replace(fight.creatures[-1], hidden=True))
    driver = HistoryDriver(fight)
    driver.history = History.from_fight(fight, LEGACY_LOG)
    return driver


def test_recap_of_legacy_log_has_only_known_public_lines():
    assert get_entries(create_legacy_driver()) == [
        "Rogue: Swing sword (+1). Momentum 2.",
        "West far rope is destroyed! Rogue slams for 20 ft (2d6 = 7 damage).",
        "Round 1 ends. Check: rolled 6, over 3: safe.",
    ]


def test_round_that_spans_legacy_and_new_lines_is_complete():
    assert get_entries(create_legacy_driver().run_command(END_ROUND)) == [
        "Rogue hits the ground from 100 ft: 10d6 = 35 damage.",
        "Round 2 ends. The GM skips the check.",
    ]


class RandomFight:
    """Random play that records, independently of the log, the falls and damage in each round.

    Every name is unique and is never reused. A creature's first name is its permanent identity.
    """

    def __init__(self, draw):
        self.draw, self.driver = draw, HistoryDriver(Fight(spaces=4, depth=draw(some.depths)))
        self.first_names = {}  # by every name that was ever used
        self.latest = {}  # each creature's latest state, by its first name
        self.public_harm = []  # (round, first name)
        self.execute_command(do.Add(tuple(self.create_creature() for _ in range(6))))
        self.execute_command(do.SetOrder((), ()) if draw(st.booleans()) else SWORD)

    def create_name(self, first_name=None):
        name = f"Zq{len(self.first_names)}x"
        self.first_names[name] = first_name or name
        return name

    def create_creature(self):
        position = self.draw(st.sampled_from(get_valid_positions(self.driver.fight)))
        return Creature(
            1, self.create_name(), position=position, hidden=self.draw(st.integers(0, 4)) == 4
        )

    def draw_command(self):
        fight = self.driver.fight
        choice = self.draw(st.integers(0, 7))
        if choice == 0:
            return do.EndRound()
        if choice == 1 and fight.creatures:
            creature = self.draw(st.sampled_from(fight.creatures))
            name = self.create_name(self.first_names[creature.name])
            return do.Edit(replace(creature, name=name))
        command = self.draw(some.generate_legal_commands(fight))
        if isinstance(command, do.Add):
            return do.Add((self.create_creature(),))
        return do.EndRound() if isinstance(command, do.StartOver) else command

    def execute_command(self, command):
        before = self.driver.fight
        hidden_names = {creature.name for creature in before.creatures if creature.hidden}
        events = self.driver.execute_command(
            command, lambda question: self.draw(some.generate_answers(question))
        )
        round_number = before.round
        for event in events:
            if isinstance(event, ev.TurnStarted):
                round_number = self.driver.fight.round
            elif isinstance(event, ev.Revealed):
                hidden_names.remove(event.name)
            elif isinstance(event, ev.Fell | ev.DamageTaken):
                name = event.name if isinstance(event, ev.Fell) else event.hit.creature.name
                if name not in hidden_names:
                    self.public_harm.append((round_number, self.first_names[name]))
        self.latest |= {self.first_names[c.name]: c for c in self.driver.fight.creatures}


@settings(some.SEEDED, max_examples=80)
@given(st.data())
def test_recap_has_all_public_harm_of_its_round_and_no_hidden_or_former_name(data):
    game = RandomFight(data.draw)
    for _ in range(14):
        game.execute_command(game.draw_command())
        text, round_number = game.driver.get_recap(), max(1, game.driver.fight.round - 1)
        visible = {first: c.name for first, c in game.latest.items() if not c.hidden}
        assert set(re.findall(r"Zq\d+x", text)) <= set(visible.values())
        harmed = re.findall(r"(Zq\d+x) (?:is falling|slams|hits the ground|takes|is due)", text)
        assert harmed == [
            visible[first]
            for n, first in game.public_harm
            if n == round_number and first in visible
        ]
    assert game.driver.copy_through_file().get_recap() == text
    assert game.driver.copy_through_storage().get_recap() == text
