"""Applies commands to a fight with scripted dice, and default answers for unscripted rulings."""

from dataclasses import replace

import pytest

from snapcheck.rules import questions
from snapcheck.rules.commands import Act, Cut
from snapcheck.rules.creature import Creature
from snapcheck.rules.engine import apply_command
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.rules.fight import Options, create_default_fight

STILL, SWORD, AXE = Act("Stand still", -1), Act("Swing sword", 1), Act("Swing axe", 2)
WEST_NEAR, WEST_FAR, EAST_NEAR, EAST_FAR = range(4)
FIGHTER, ROGUE, WIZARD, GNOLL_1, GNOLL_2, GNOLL_3 = range(1, 7)  # in spaces 3, 4, 5, 8, 9, 10
A, B, C = 1, 2, 3  # the ids that `place_creatures` assigns
PARTY, GNOLLS = ["Fighter", "Rogue", "Wizard"], ["Gnoll 1", "Gnoll 2", "Gnoll 3"]


def place_creatures(*positions, **fields):
    """Return creatures named A, B, C and so on, at `positions`."""
    return tuple(Creature(n, chr(64 + n), position=p, **fields) for n, p in enumerate(positions, 1))


class RulesDriver:
    """Holds the default fight, with `fields` overriding any field of Fight or Options."""

    def __init__(self, **fields):
        options = {name: fields.pop(name) for name in list(fields) if hasattr(Options, name)}
        self.fight = replace(create_default_fight(), options=Options(**options), **fields)
        self.questions, self.events = [], ()

    def __getattr__(self, name):
        return getattr(self.fight, name)

    def __getitem__(self, creature_id):
        return self.fight.get_creature(creature_id)

    def run_command(self, command, *faces, **rulings):
        """Apply `command`, and assert that it consumes every scripted answer.

        `faces` answer each Roll in order. `rulings` maps a question's class name to its answers.
        """
        script = {"Roll": [(face,) for face in faces]} | {k: list(v) for k, v in rulings.items()}
        self.questions = []

        def get_answer(question):
            self.questions.append(question)
            answers = script.get(type(question).__name__)
            return answers.pop(0) if answers else get_default_answer(question)

        self.fight, self.events = apply_command(self.fight, command, get_answer)
        assert not any(script.values()), f"unused scripted answers: {script}"
        return self

    def cut_supports(self, *supports):
        for support in supports:
            self.run_command(Cut(support))
        return self

    def assert_rejected(self, command, pattern, *faces, error=IllegalCommandError):
        """Assert that `command` raises `error`, with a message that matches `pattern`."""
        with pytest.raises(error, match=pattern):
            self.run_command(command, *faces)

    def get_questions(self, kind):
        return [question for question in self.questions if isinstance(question, kind)]

    def get_events(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def thrower_names(self):
        return [
            throw.creature.name
            for question in self.get_questions(questions.SavingThrows)
            for throw in question.throws
        ]

    def get_names(self, status):
        return [c.name for c in self.fight.creatures if c.status == status]


def get_default_answer(question):
    """Return the proposed or harmless answer to `question`. A die must be scripted."""
    match question:
        case questions.SavingThrows(throws=throws):
            return tuple(throw.outcome for throw in throws)
        case questions.Damage(hits=hits):
            return (questions.SKIPPED,) * len(hits)
        case questions.LetGo(hits):
            return (0,) * len(hits)
        case questions.Exposure():
            return ()
        case questions.Headcount(last_count):
            return (last_count,)
        case questions.Landing(positions=positions):
            return positions[:1]
    raise AssertionError(f"no die was scripted for {question}")
