"""Saving throws: the target number by the encounter's method, and the outcome (R11, R12, H2)."""

from collections.abc import Sequence

from snapcheck.rules import events as ev
from snapcheck.rules import questions
from snapcheck.rules.collapse_state import End
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.fight import Fight, Options
from snapcheck.rules.questions import FAILED, REVEAL, SAVED, TRIPPED, SavingThrow, SavingThrows
from snapcheck.rules.scene import Slot
from snapcheck.rules.visibility import reveal_creatures

MAX_GRADED_PENALTY = 5
PRONE = Tag("prone")


def get_saving_throw_name(fight: Fight, slot: Slot | None) -> str:
    own_name = slot and fight.scene.get_consequence(slot).saving_throw_name
    return own_name or fight.options.saving_throw_name


def has_own_saving_throw(fight: Fight, slot: Slot | None) -> bool:
    """Return whether `slot` names another saving throw, so that no bonus or score applies (G2)."""
    name = get_saving_throw_name(fight, slot)
    return name.casefold() != fight.options.saving_throw_name.casefold()


def get_base_difficulty(fight: Fight, slot: Slot | None) -> int:
    difficulty = fight.scene.get_consequence(slot).difficulty if slot else None
    return fight.options.difficulty if difficulty is None else difficulty


def create_saving_throw(fight: Fight, slot: Slot | None, creature: Creature) -> SavingThrow:
    """Return the unrolled saving throw of `creature`, proposed as failed if it is down (H2)."""
    penalty = _get_graded_penalty(fight, slot, creature.position)
    method, has_stats = fight.options.saving_throw_method, not has_own_saving_throw(fight, slot)
    bonus, score = (creature.bonus, creature.score) if has_stats else (None, None)
    outcome = FAILED if creature.is_down else SAVED
    if method == "bonus":
        difficulty = get_base_difficulty(fight, slot) + penalty
        return SavingThrow(creature, difficulty, bonus or 0, outcome=outcome)
    target = None if score is None else score - penalty if method == "under" else score + penalty
    return SavingThrow(creature, target, outcome=outcome)


def _apply_roll(throw: SavingThrow, face: int, options: Options, *, can_trip: bool) -> SavingThrow:
    """Return `throw` with the outcome of rolling `face` on the d20."""
    target, method = throw.target or 0, options.saving_throw_method
    shortfall = face - target if method == "under" else target - face - throw.bonus
    failure = TRIPPED if can_trip and shortfall <= options.trip_margin else FAILED
    outcome = failure if shortfall > 0 else SAVED
    if method != "bonus" and face in (1, questions.SAVING_THROW_DIE):
        outcome = SAVED if (face == 1) == (method == "under") else FAILED
    return throw._replace(roll=face, outcome=outcome)


def resolve_saving_throws(
    ctx: CommandContext, slot: Slot | None, ends: tuple[End, ...], targets: Sequence[Creature],
    exempt: Sequence[Creature], exposed_ids: tuple[int, ...],
) -> set[int]:  # fmt: skip
    """Request the saving throws of `targets`, and return the ids of those that fail."""
    throws = tuple(create_saving_throw(ctx.fight, slot, c) for c in targets)
    question = SavingThrows(slot, ends, throws, tuple(exempt), exposed_ids)
    # Ask again after a roll, so that the GM can change an outcome before it takes effect.
    while (answer := ctx.request_answer(question)) == REVEAL or question.get_rows_to_roll(answer):
        if answer == REVEAL:
            question = _reveal_exposed(ctx, question)
        else:
            question = _roll_rows(ctx, question, question.get_rows_to_roll(answer))
    ctx.emit_events(*map(ev.SavingThrowResolved, question.throws, answer, strict=True))
    outcomes = list(zip((ctx.fight.get_creature(c.id) for c in targets), answer, strict=True))
    tripped = [creature for creature, outcome in outcomes if outcome == TRIPPED]
    ctx.update_creatures(*(c.add_tag(PRONE) for c in tripped if c.can_add_tag(PRONE)))
    return {creature.id for creature, outcome in outcomes if outcome == FAILED}


def _roll_rows(ctx: CommandContext, question: SavingThrows, rows: Sequence[int]) -> SavingThrows:
    throws, can_trip = list(question.throws), TRIPPED in question.outcomes
    creature_ids = tuple(throws[row].creature.id for row in rows)
    faces = ctx.request_answer(questions.SavingThrowDice(creature_ids, ctx.roll_scope))
    for row, face in zip(rows, faces, strict=True):
        throws[row] = _apply_roll(throws[row], face, ctx.fight.options, can_trip=can_trip)
    return question._replace(throws=tuple(throws))


def _reveal_exposed(ctx: CommandContext, question: SavingThrows) -> SavingThrows:
    """Reveal `question.exposed_ids`, and return `question` with the new names and its rolls."""
    reveal_creatures(ctx, question.exposed_ids)
    get_creature = ctx.fight.get_creature
    throws = tuple(t._replace(creature=get_creature(t.creature.id)) for t in question.throws)
    exempt = tuple(get_creature(creature.id) for creature in question.exempt)
    return question._replace(throws=throws, exempt=exempt, exposed_ids=())


def _get_graded_penalty(fight: Fight, slot: Slot | None, position: int) -> int:
    """Return the penalty at `position`, which grows towards the wall but is 0 beside it (R11)."""
    if not (fight.options.graded and slot in ("initial", "worse")):
        return 0
    distance = min(position, fight.count_spaces_from(position, "east"))
    return 0 if distance == 1 else min(MAX_GRADED_PENALTY, (fight.spaces + 1) // 2 - distance)
