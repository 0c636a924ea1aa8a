"""The die rolls and GM decisions that a command can request. An answer is a tuple of integers."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from snapcheck.rules import limits
from snapcheck.rules.collapse_state import End
from snapcheck.rules.creature import Creature
from snapcheck.rules.dice import Dice
from snapcheck.rules.scene import Slot

Answer = tuple[int, ...]
DamageCause = Literal["slam", "fall", "scene", "attack"]

SAVED, FAILED, TRIPPED = 0, 1, 2
ROLL_ALL: Answer = (-1,)
ROLL_FOES: Answer = (-2,)  # the players roll their own
REVEAL: Answer = (-3,)  # reveal the question's `exposed_ids` (H5)
SKIP_CHECK: Answer = (0,)
DEFER: Answer = (0,)
SKIPPED = -1  # instead of a damage total
MISSED = -1  # instead of a landing position
SAVING_THROW_DIE = 20


def _is_within_range(answer: Answer, length: int, minimum: int, maximum: int) -> bool:
    return len(answer) == length and all(minimum <= n <= maximum for n in answer)


def _is_reveal(answer: Answer, exposed_ids: tuple[int, ...]) -> bool:
    return answer == REVEAL and bool(exposed_ids)


class Roll(NamedTuple):
    """One die. Answer: its face."""

    kind: Literal["check", "support", "victim", "fall"]
    sides: int
    subjects: tuple[int, ...] = ()  # the support or creature on each face; for a fall, the faller
    slot: Slot = "minor"  # the consequence that a victim is picked for
    can_defer: bool = False  # never rolled automatically, and DEFER is a valid answer (T5)
    roll_scope: str = ""  # see CommandContext

    def is_valid_answer(self, answer: Answer) -> bool:
        minimum = 0 if self.can_defer or self.kind == "check" else 1  # DEFER, SKIP_CHECK
        return _is_within_range(answer, 1, minimum, self.sides)


class SavingThrow(NamedTuple):
    creature: Creature
    target: int | None  # by the encounter's method; None if the GM decides
    bonus: int = 0
    roll: int | None = None  # the d20, once the app has rolled it
    outcome: int = SAVED  # proposed to the GM

    @property
    def can_be_rolled(self) -> bool:
        return self.roll is None and self.target is not None and not self.creature.is_down


class SavingThrows(NamedTuple):
    """Answer: an outcome for each throw, ROLL_ALL or ROLL_FOES. No roster means no throws (S4)."""

    slot: Slot | None  # None for a shove (A3)
    ends: tuple[End, ...]
    throws: tuple[SavingThrow, ...] = ()
    exempt: tuple[Creature, ...] = ()  # targeted, but holding on
    exposed_ids: tuple[int, ...] = ()  # hidden creatures that this consequence exposes

    def get_rows_to_roll(self, answer: Answer) -> list[int]:
        """Return the indexes of the throws that `answer` asks the app to roll."""
        sides = {ROLL_ALL: ("party", "foes"), ROLL_FOES: ("foes",)}.get(answer, ())
        rows = enumerate(self.throws)
        return [row for row, throw in rows if throw.can_be_rolled and throw.creature.side in sides]

    @property
    def outcomes(self) -> tuple[int, ...]:
        return (SAVED, FAILED, TRIPPED) if self.slot == "minor" else (SAVED, FAILED)

    @property
    def proposal(self) -> Answer:
        return tuple(throw.outcome for throw in self.throws)

    def is_valid_answer(self, answer: Answer) -> bool:
        is_request = bool(self.get_rows_to_roll(answer)) or _is_reveal(answer, self.exposed_ids)
        return is_request or _is_within_range(answer, len(self.throws), SAVED, self.outcomes[-1])


class SavingThrowDice(NamedTuple):
    """The d20s that the GM asked the app to roll. Answer: a face for each."""

    creature_ids: tuple[int, ...]
    roll_scope: str = ""

    def is_valid_answer(self, answer: Answer) -> bool:
        return _is_within_range(answer, len(self.creature_ids), 1, SAVING_THROW_DIE)


class Hit(NamedTuple):
    creature: Creature
    dice: Dice
    feet: int | None = None
    total: int | None = None  # None until rolled, or if skipped
    is_halved: bool = False  # by a successful saving throw

    @property
    def amount(self) -> int | None:
        return self.total // 2 if self.total and self.is_halved else self.total


class Damage(NamedTuple):
    """Answer: for each hit, its total or SKIPPED."""

    cause: DamageCause
    hits: tuple[Hit, ...]
    roll_scope: str = ""

    def is_valid_answer(self, answer: Answer) -> bool:
        return len(answer) == len(self.hits) and all(
            total == SKIPPED or hit.dice.minimum <= total <= hit.dice.maximum
            for total, hit in zip(answer, self.hits, strict=True)
        )


class LetGo(NamedTuple):
    """Which creatures lose their grip (R6, H2). Answer: for each hit, 1 to let go, else 0."""

    hits: tuple[Hit, ...]
    after_slam: bool = True
    exposed_ids: tuple[int, ...] = ()  # hidden creatures that the headcount will include

    @property
    def proposal(self) -> Answer:
        return tuple(int(hit.creature.is_down) for hit in self.hits)

    def is_valid_answer(self, answer: Answer) -> bool:
        is_final = _is_within_range(answer, len(self.hits), 0, 1)
        return is_final or _is_reveal(answer, self.exposed_ids)


class Exposure(NamedTuple):
    """A consequence with no saving throw hits a hidden victim (H5). Answer: REVEAL, or empty."""

    slot: Slot
    ends: tuple[End, ...]
    exposed_ids: tuple[int, ...]

    @property
    def proposal(self) -> Answer:
        return ()

    def is_valid_answer(self, answer: Answer) -> bool:
        return answer in ((), REVEAL)


class Headcount(NamedTuple):
    """Asked when there is no roster (S4). Answer: the number of creatures on the ladder."""

    last_count: int
    after_slam: bool = False  # False after a minor consequence

    @property
    def proposal(self) -> Answer:
        return (self.last_count,)

    def is_valid_answer(self, answer: Answer) -> bool:
        return _is_within_range(answer, 1, 0, limits.MAX_CREATURES)


class Landing(NamedTuple):
    """Where a jump ends (P4). Answer: one of `positions`, or MISSED."""

    jumper: Creature
    positions: tuple[int, ...]  # the likeliest first

    @property
    def proposal(self) -> Answer:
        return self.positions[:1]

    def is_valid_answer(self, answer: Answer) -> bool:
        return len(answer) == 1 and answer[0] in (*self.positions, MISSED)


Ruling = SavingThrows | LetGo | Headcount | Landing | Exposure  # GM decisions, with a `proposal`
Question = Roll | SavingThrowDice | Damage | Ruling
type AnswerProvider = Callable[[Question], Answer]
