"""Changes to the length, scene and options, and restarting from the initial state."""

from collections.abc import Container, Sequence
from dataclasses import replace

from snapcheck.rules import events as ev
from snapcheck.rules import limits, roster
from snapcheck.rules.commands import Prepare
from snapcheck.rules.context import CommandContext
from snapcheck.rules.copy_numbers import close_number_gaps, number_hidden_copies_last
from snapcheck.rules.creature import WEST_BANK, Creature
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.rules.fight import Fight, InitialState
from snapcheck.rules.free_fall import FREE_FALL, apply_free_fall
from snapcheck.rules.invariants import check_size, count_note_characters
from snapcheck.rules.names import make_unique_names


def prepare_fight(ctx: CommandContext, command: Prepare) -> None:
    before = ctx.fight
    if (command.scene == FREE_FALL) != (before.scene == FREE_FALL):
        raise IllegalCommandError("A fall has no other scene.")
    ctx.fight = _refit_fight(command.base_fight or before, command)
    ctx.emit_events(ev.Prepared(before, ctx.fight))


def restart_fight(ctx: CommandContext) -> None:
    fight = ctx.fight
    current = {c.id: c for c in fight.creatures}
    initial_state = fight.initial_state or fight.to_initial_state()
    if initial_state.creatures is None:
        reset = (roster.reset_creature(c, c.position) for c in fight.creatures)
        newcomers = tuple(apply_free_fall(fight, c) for c in reset)
        initial_state = InitialState(fight.spaces, creatures=newcomers)
    initial = initial_state.to_fight()
    creatures = [roster.restore_play_state(current.get(c.id, c), c) for c in initial.creatures]
    creatures = _renumber_restored(creatures, {c.id for c in fight.creatures if not c.hidden})
    excess_notes = _select_excess_notes(creatures, current.keys())
    creatures = [replace(c, note="") if c.note in excess_notes else c for c in creatures]
    initial = replace(initial, creatures=roster.sort_by_initiative(creatures))
    ctx.fight = _refit_fight(initial, Prepare.from_fight(fight))
    initial_ids = {c.id for c in creatures}
    removed = tuple(c for c in fight.creatures if c.id not in initial_ids)
    ctx.emit_events(ev.StartedOver(tuple(c for c in creatures if c.id not in current), removed))
    if excess_notes:
        ctx.emit_events(ev.NotesDropped(len(excess_notes)))


def _renumber_restored(
    creatures: Sequence[Creature], visible_ids: Container[int]
) -> list[Creature]:
    """Make the names unique, with hidden copies last. `visible_ids` were visible until now."""
    visible = [c for c in creatures if not c.hidden]
    if len({c.name.casefold() for c in visible}) < len(visible):  # a removed name was reused
        names = make_unique_names([c.name for c in visible], ())
        visible = [replace(c, name=name) for c, name in zip(visible, names, strict=True)]
    hidden_again = [c for c in creatures if c.hidden and c.id in visible_ids]
    renamed = {c.id: c for c in close_number_gaps([*visible, *hidden_again])}
    return list(number_hidden_copies_last([renamed.get(c.id, c) for c in creatures]))


def _select_excess_notes(creatures: Sequence[Creature], present_ids: Container[int]) -> set[str]:
    """Return the notes of restored creatures to drop, longest first, to fit the total limit."""
    excess = count_note_characters(creatures) - limits.MAX_TOTAL_NOTE_LENGTH
    notes = {c.note for c in creatures} - {c.note for c in creatures if c.id in present_ids}
    selected = set()
    for note in sorted(notes, key=lambda note: (-len(note), note)):
        if excess > 0:
            selected.add(note)
            excess -= len(note)
    return selected


def _refit_fight(fight: Fight, command: Prepare) -> Fight:
    """Apply `command` to `fight`, keeping each creature and damaged space on its own half."""
    scene, spaces = command.scene, command.spaces
    check_size(spaces, len(fight.creatures))
    gaps = {fight.scale_position(space, spaces) for space in fight.gaps if scene.gaps}
    worn = {fight.scale_position(space, spaces) for space in fight.worn + fight.gaps} - gaps
    fitted = replace(
        fight, scene=scene, spaces=spaces, depth=command.depth, options=command.options,
        worn=tuple(sorted(worn)), gaps=tuple(sorted(gaps)), creatures=(),
        cover=fight.cover if command.cover is None else command.cover,
    )  # fmt: skip

    def refit_creature(creature: Creature) -> Creature:
        position = fight.scale_position(creature.position, spaces)
        step = -1 if fitted.is_in_half(position, "west") else 1
        while spaces != fight.spaces and fitted.is_open_gap(position):
            position += step
        holding = creature.holding and scene.has_holding and WEST_BANK < position <= spaces
        return replace(creature, position=position, holding=holding)

    refitted = replace(fitted, creatures=tuple(map(refit_creature, fight.creatures)))
    if fight.initial_state is None and spaces != fight.spaces:
        return refitted.with_creatures(*roster.distribute_creatures(fitted, refitted.aboard))
    return refitted
