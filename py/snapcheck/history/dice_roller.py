"""Automatic dice rolls."""

from collections.abc import Mapping
from random import Random

from snapcheck.rules import questions
from snapcheck.rules.dice import Dice


class DiceRoller:
    """Rolls for one command, memoized by question and creature.

    Rolls survive Undo, so that correcting one saving throw does not reroll anyone's damage.
    """

    def __init__(self, rng: Random, rolls: Mapping[str, int]) -> None:
        self._rng = rng
        self.rolls = dict(rolls)  # the keys are stored; faces that the GM entered are excluded

    def roll_answer(self, question: questions.Question) -> questions.Answer | None:
        """Return a rolled answer to `question`, or None if it is a ruling for the GM."""
        match question:
            case questions.Roll(kind, sides, subjects, roll_scope=scope):
                return (self._roll_once(f"{scope} {kind} {subjects}", Dice(1, sides)),)
            case questions.SavingThrowDice(creature_ids, scope):
                d20 = Dice(1, questions.SAVING_THROW_DIE)
                return tuple(self._roll_once(f"{scope} save {id_}", d20) for id_ in creature_ids)
            case questions.Damage(cause, hits, scope):
                prefix = f"{scope} {cause}"
                return tuple(self._roll_once(f"{prefix} {h.creature.id}", h.dice) for h in hits)
        return None

    def _roll_once(self, purpose: str, dice: Dice) -> int:
        key = f"{purpose} {dice}"
        if not dice.minimum <= self.rolls.get(key, -1) <= dice.maximum:
            faces = self._rng.choices(range(1, dice.sides + 1), k=dice.die_count)
            self.rolls[key] = dice.get_total(sum(faces))
        return self.rolls[key]
