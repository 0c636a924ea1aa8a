"""A fight with its pending command, if one is waiting for an answer."""

from collections.abc import Callable
from typing import NamedTuple, Self

from snapcheck.rules.commands import Command, InteractiveCommand
from snapcheck.rules.context import AnswerRequiredError
from snapcheck.rules.engine import apply_command
from snapcheck.rules.errors import UserError
from snapcheck.rules.events import Event
from snapcheck.rules.fight import Fight
from snapcheck.rules.questions import Answer, Exposure, Question, Ruling, SavingThrows

type AutoRoller = Callable[[Question], Answer | None]
DraftAnswers = tuple[str, ...]  # the GM's unsubmitted input for each row of a card; "" for none


class PendingCommand(NamedTuple):
    command: InteractiveCommand
    answers: tuple[Answer, ...]  # includes automatic rolls, so that a replay rolls nothing
    draft_answers: DraftAnswers = ()


class PlayState(NamedTuple):
    fight: Fight  # before the pending command, if there is one
    displayed_fight: Fight  # with the pending command partly applied
    pending: PendingCommand | None = None
    question: Question | None = None
    has_lost_card: bool = False  # a stored pending command could not be replayed
    event_count: int = 0  # that the pending command has emitted so far

    @classmethod
    def from_fight(cls, fight: Fight) -> Self:
        return cls(fight, fight)

    def get_draft_answer(self, row: int) -> str:
        drafts = self.pending.draft_answers if self.pending else ()
        return drafts[row] if row < len(drafts) else ""

    def with_draft_answers(self, drafts: DraftAnswers) -> Self:
        drafts = drafts if any(drafts) else ()  # normalized to the stored form
        return self._replace(pending=self.pending and self.pending._replace(draft_answers=drafts))

    def get_ruling(self, question: Ruling) -> Answer:
        """Return the proposal of `question`, overridden by the draft answers if they are valid."""
        proposal = question.proposal
        rows = ((self.get_draft_answer(row), default) for row, default in enumerate(proposal))
        answer = tuple(int(draft) if draft.isdecimal() else default for draft, default in rows)
        return answer if question.is_valid_answer(answer) else proposal  # stored drafts may be bad


def skip_roll(_: Question) -> None:
    """Roll nothing, so that the GM answers every question."""


def run_command(
    fight: Fight, command: Command, answers: tuple[Answer, ...] = (), roller: AutoRoller = skip_roll
) -> tuple[PlayState, tuple[Event, ...]]:
    """Apply `command` with `answers` and then `roller`. Leave it pending if both run out."""
    used_answers: list[Answer] = []
    remaining = list(reversed(answers))

    def get_answer(question: Question) -> Answer:
        is_notice = isinstance(question, Exposure | SavingThrows) and not question.proposal
        if is_notice and remaining and not question.is_valid_answer(remaining[-1]):
            remaining.append(())  # formats 1 and 2 showed fewer cards that only inform
        answer = remaining.pop() if remaining else roller(question)
        if answer is None:
            raise AnswerRequiredError
        used_answers.append(answer)
        return answer

    try:
        after, events = apply_command(fight, command, get_answer)
    except AnswerRequiredError as error:
        assert isinstance(command, InteractiveCommand)
        displayed = error.fight.with_collapse(error.fight.collapse.normalize_momentum())  # R7
        pending = PendingCommand(command, tuple(used_answers))
        return PlayState(
            fight, displayed, pending, error.question, event_count=len(error.events)
        ), error.events
    return PlayState.from_fight(after), events


def replay_pending_command(fight: Fight, pending: PendingCommand | None) -> PlayState:
    """Replay `pending` up to its open question. If there is none, set `has_lost_card`."""
    if pending is None:
        return PlayState.from_fight(fight)
    try:
        state, _ = run_command(fight, pending.command, pending.answers)
    except UserError:
        state = PlayState.from_fight(fight)
    if state.pending is None:
        return PlayState(fight, fight, has_lost_card=True)
    return state.with_draft_answers(pending.draft_answers)
