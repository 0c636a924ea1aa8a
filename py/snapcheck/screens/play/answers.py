"""Handlers that answer the open card's question, or edit its draft answers."""

from snapcheck.app.handlers import handler, input_handler, repeatable_handler
from snapcheck.app.session import EncounterSession
from snapcheck.rules import limits
from snapcheck.rules import questions as q
from snapcheck.rules.errors import IllegalCommandError, UserError, ValidationError
from snapcheck.text.measurements import parse_integer


@handler
def submit_number(session: EncounterSession, number: int) -> None:
    session.answer_question((number,))


@handler
def roll_dice(session: EncounterSession) -> None:
    question, roller = _get_question(session), session.create_dice_roller()
    answer = roller.roll_answer(question) or ()
    if isinstance(question, q.Damage):  # a total that the GM entered overrides the roll
        totals = zip(_parse_totals(session, question), answer, strict=True)
        answer = tuple(rolled if entered == q.SKIPPED else entered for entered, rolled in totals)
    session.answer_question(answer, roller)


@handler
def roll_saving_throws(session: EncounterSession, foes_only: bool) -> None:
    """Roll the saving throws, and keep the draft answers of the rows that are not rolled."""
    state, question = session.history.current_state, _get_question(session)
    if isinstance(question, q.SavingThrows):
        answer = q.ROLL_FOES if foes_only else q.ROLL_ALL
        rows, rolled_rows = range(len(question.throws)), set(question.get_rows_to_roll(answer))
        drafts = tuple("" if row in rolled_rows else state.get_draft_answer(row) for row in rows)
        session.answer_question(answer)
        session.set_draft_answers(drafts)


@handler
def reveal_exposed(session: EncounterSession) -> None:
    """Reveal the hidden creatures that the open card exposes, and keep its draft answers."""
    question, pending = _get_question(session), session.history.current_state.pending
    session.answer_question(q.REVEAL)
    if pending and not isinstance(question, q.Exposure):
        session.set_draft_answers(pending.draft_answers)


@handler
def accept_proposal(session: EncounterSession) -> None:
    question = _get_question(session)
    if isinstance(question, q.Damage):
        session.answer_question(_parse_totals(session, question))
    elif isinstance(question, q.Ruling):
        session.answer_question(session.history.current_state.get_ruling(question))


@repeatable_handler
def set_outcome(session: EncounterSession, row: int, outcome: int) -> None:
    _set_draft_answer(session, row, str(outcome))


@repeatable_handler
def adjust_headcount(session: EncounterSession, change: int) -> None:
    question = _get_question(session)
    if isinstance(question, q.Headcount):
        (headcount,) = session.history.current_state.get_ruling(question)
        _set_draft_answer(session, 0, str(max(0, min(headcount + change, limits.MAX_CREATURES))))


@input_handler
def set_total(session: EncounterSession, text: str, row: int) -> None:
    printable_text = "".join(filter(str.isprintable, text[: limits.MAX_NAME_LENGTH]))
    _set_draft_answer(session, row, printable_text)


def _set_draft_answer(session: EncounterSession, row: int, text: str) -> None:
    state = session.history.current_state
    row_count = max(row + 1, len(state.pending.draft_answers) if state.pending else 0)
    drafts = tuple(text if i == row else state.get_draft_answer(i) for i in range(row_count))
    session.set_draft_answers(drafts)


def _get_question(session: EncounterSession) -> q.Question:
    if (question := session.history.current_state.question) is None:
        raise IllegalCommandError("No card is open.")
    return question


def _parse_totals(session: EncounterSession, question: q.Damage) -> q.Answer:
    totals = []
    for row, (creature, dice, *_) in enumerate(question.hits):
        minimum, maximum = dice.minimum, dice.maximum
        draft = session.history.current_state.get_draft_answer(row)
        error = f"{creature.name}: {dice} comes to a whole number from {minimum} to {maximum}."
        error += f" It cannot be “{draft}”."
        try:
            total = parse_integer(draft)
        except UserError:
            raise ValidationError(error) from None
        ValidationError.require(total is None or minimum <= total <= maximum, error)
        totals.append(q.SKIPPED if total is None else total)
    return tuple(totals)
