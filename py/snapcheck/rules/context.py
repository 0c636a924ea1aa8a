"""The mutable state of one command while the engine applies it."""

from dataclasses import replace

from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import InvalidAnswerError, raise_if_error
from snapcheck.rules.events import Event, Picked
from snapcheck.rules.fight import Blow, Fight
from snapcheck.rules.preconditions import get_act_error
from snapcheck.rules.questions import Answer, AnswerProvider, Question, Roll


class AnswerRequiredError(Exception):
    """An AnswerProvider has no answer yet. `request_answer` attaches the partial result."""

    question: Question
    fight: Fight
    events: tuple[Event, ...]


class CommandContext:
    """The partly updated fight, and the events emitted so far."""

    def __init__(self, fight: Fight, get_answer: AnswerProvider) -> None:
        self.fight = fight
        self.events: list[Event] = []
        self.roll_scope = ""  # distinguishes rolls that one command makes more than once
        self.is_slam_due = False
        self.blow = Blow("intact", fight.round)  # the cause of any stage that follows now
        self._get_answer = get_answer

    def request_answer(self, question: Question) -> Answer:
        try:
            answer = self._get_answer(question)
        except AnswerRequiredError as error:
            error.question, error.fight, error.events = question, self.fight, tuple(self.events)
            raise
        if not question.is_valid_answer(answer):
            raise InvalidAnswerError(f"That is not an answer to this card: {list(answer)}.")
        return answer

    def pick_subject(self, roll: Roll, names: list[str]) -> int:
        """Return one of `roll.subjects`, requesting the roll unless there is only one."""
        if roll.sides == 1:
            return roll.subjects[0]
        (face,) = self.request_answer(roll._replace(roll_scope=self.roll_scope))
        self.emit_events(Picked(names[face - 1], face, roll.sides))
        return roll.subjects[face - 1]

    def emit_events(self, *events: Event) -> None:
        self.events += events

    def update_creatures(self, *creatures: Creature) -> None:
        self.fight = self.fight.with_creatures(*creatures)

    def has_acted_after_move(self, creature: Creature) -> bool:
        """Return `acted` after a move or a hold, which counts only without a turn order (C3)."""
        return creature.acted or self.fight.turn is None

    def mark_acted(self, actor_id: int | None) -> str | None:
        """Set `acted` on the actor, if there is one, and return its name (C3)."""
        if actor_id is None:
            return None
        actor = self.fight.get_creature(actor_id)
        raise_if_error(get_act_error(actor))
        self.update_creatures(replace(actor, acted=True))
        return actor.name
