"""Adding, editing and removing creatures."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from snapcheck.rules import copy_numbers, harm, limits, tags, terrain, turn_order
from snapcheck.rules import events as ev
from snapcheck.rules.collapse_state import End
from snapcheck.rules.commands import Add
from snapcheck.rules.context import CommandContext
from snapcheck.rules.copy_numbers import Roster, append_numbered, close_number_gaps
from snapcheck.rules.creature import WEST_BANK, Creature, Habit, Side
from snapcheck.rules.dice import Dice
from snapcheck.rules.errors import IllegalCommandError, raise_if_error
from snapcheck.rules.fight import Fight
from snapcheck.rules.free_fall import apply_free_fall
from snapcheck.rules.invariants import check_fight, check_size, check_text
from snapcheck.rules.names import split_name
from snapcheck.rules.preconditions import get_position_error
from snapcheck.rules.questions import Hit
from snapcheck.rules.visibility import apply_renumbering


def get_entry_positions(fight: Fight, side: Side) -> list[int]:
    """Return the valid positions on the half of `side`, from its end inwards, or else its bank."""
    end: End = "west" if side == "party" else "east"
    spaces = range(1, fight.east_bank) if end == "west" else range(fight.spaces, 0, -1)
    valid = [s for s in spaces if fight.is_in_half(s, end) and not get_position_error(fight, s)]
    bank = fight.positions[0 if end == "west" else -1]
    return valid if valid and not fight.ladder_wall else [bank]


def get_entry_position(fight: Fight, side: Side) -> int:
    """Return the default position of a new creature on `side`."""
    return get_entry_positions(fight, side)[0]


def copy_creature(fight: Fight, creature_id: int) -> Creature:
    """Return an unnumbered, reset copy of the creature, at its side's entry position."""
    original = fight.get_creature(creature_id)
    copy = reset_creature(original, get_entry_position(fight, original.side))
    return replace(copy, name=split_name(original.name)[0], is_split=False)


def distribute_creatures(fight: Fight, newcomers: Sequence[Creature]) -> Roster:
    """Return `newcomers`, each moved to the least occupied entry position of its side.

    Visible creatures go first and ignore hidden ones, so that no empty space reveals one (H5).
    """
    occupancy = Counter[int]()
    positions = {side: get_entry_positions(fight, side) for side in {c.side for c in newcomers}}
    placed = list(newcomers)
    for is_hidden in (False, True):
        occupancy.update(c.position for c in fight.aboard if c.hidden == is_hidden)
        for index, creature in enumerate(newcomers):
            if creature.hidden == is_hidden:
                position = min(positions[creature.side], key=occupancy.__getitem__)
                occupancy[position] += 1
                placed[index] = replace(creature, position=position)
    return tuple(placed)


def add_creatures(ctx: CommandContext, command: Add) -> None:
    fight, newcomers = ctx.fight, command.creatures
    IllegalCommandError.require(newcomers, "There is nobody to add.")
    check_size(fight.spaces, len(fight.creatures) + len(newcomers))
    for name in {c.name for c in newcomers}:  # numbering would mask an empty or overlong name
        check_text(name, "A creature's name")
    for position in {c.position for c in newcomers}:
        raise_if_error(get_position_error(fight, position))
    initial = fight.initial_state.creatures or () if fight.initial_state else ()
    named, present_count = append_numbered(fight.creatures, newcomers), len(fight.creatures)
    apply_renumbering(ctx, named[:present_count])
    fight = ctx.fight
    first_id = max((c.id for c in (*fight.creatures, *initial)), default=0) + 1
    added = [replace(c, id=first_id + index) for index, c in enumerate(named[present_count:])]
    added = [apply_free_fall(fight, _inherit_initiative(fight, c)) for c in added]
    ctx.fight = replace(fight, creatures=sort_by_initiative([*fight.creatures, *added]))
    if fight.turn is not None:
        _join_order(ctx, added)
    is_prepared = command.is_prepared or fight.initial_state is None
    for c in added:
        event = ev.Fell(c.name, c.fall) if c.fall else ev.Joined(c.name, c.position, is_prepared)
        ctx.emit_events(event)
    if command.is_prepared:
        _add_to_initial_state(ctx, added)


def _inherit_initiative(fight: Fight, newcomer: Creature) -> Creature:
    """Give `newcomer` its copies' initiative (T2). A visible one ignores hidden copies (H5)."""
    stem = split_name(newcomer.name)[0]
    for other in fight.creatures if newcomer.initiative is None else ():
        is_eligible = not other.is_split and (newcomer.hidden or not other.hidden)
        if is_eligible and other.side == newcomer.side and split_name(other.name)[0] == stem:
            return replace(newcomer, initiative=other.initiative)
    return newcomer


def _join_order(ctx: CommandContext, added: Sequence[Creature]) -> None:
    """Insert `added` into the turn order, visible creatures first."""
    fight = ctx.fight
    visible = replace(fight, creatures=tuple(c for c in fight.creatures if not c.hidden))
    # Visible newcomers are ordered as if nobody were hidden, unless only the hidden have the turn.
    reference = visible if turn_order.get_current_group(visible) else fight
    _insert_into_order(ctx, reference, {c.id for c in added if not c.hidden})
    _insert_into_order(ctx, ctx.fight, {c.id for c in added if c.hidden})


def _insert_into_order(ctx: CommandContext, reference: Fight, new_ids: set[int]) -> None:
    """Add to the turn any of `new_ids` in its group, and skip any whose turn has passed (T6)."""
    turn, is_past = list(reference.turn or ()), not turn_order.is_initiative_due(ctx.fight)
    skipped: list[Creature] = []
    for group in turn_order.get_groups(reference) if new_ids else ():
        newcomers = [c for c in group if c.id in new_ids]
        others = [c for c in group if c.id not in new_ids]
        if any(c.id in turn for c in others):
            turn, is_past = turn + [c.id for c in newcomers], False
        elif all(c.is_turn_over for c in others) and (others or is_past):
            skipped += newcomers
    ctx.fight = replace(ctx.fight, turn=tuple(turn))
    ctx.update_creatures(*(replace(c, is_turn_over=True) for c in skipped))


def _add_to_initial_state(ctx: CommandContext, added: Sequence[Creature]) -> None:
    """Add `added`, which have just joined the fight, to its initial state.

    If the roster was empty, they replace the initial creatures. Past the creature limit, only
    removed creatures are dropped, foes first.
    """
    fight, initial = ctx.fight, ctx.fight.initial_state
    if initial is None or initial.creatures is None:
        return
    existing = initial.creatures if len(fight.creatures) > len(added) else ()
    named = append_numbered(existing, added)
    creatures = list(named[: len(existing)])
    for creature in named[len(existing) :]:
        position = fight.scale_position(creature.position, initial.spaces)
        if position in initial.gaps:
            position = WEST_BANK if creature.side == "party" else initial.spaces + 1
        creatures.append(replace(creature, position=position))
    present_ids = {c.id for c in fight.creatures}
    by_priority = sorted(creatures, key=lambda c: (c.id not in present_ids, c.side != "party"))
    dropped_ids = {c.id for c in by_priority[limits.MAX_CREATURES :]}
    kept = sort_by_initiative(c for c in creatures if c.id not in dropped_ids)
    ctx.fight = replace(fight, initial_state=replace(initial, creatures=kept))
    if dropped_ids:
        ctx.emit_events(ev.InitialStateTruncated(len(dropped_ids)))


def edit_creature(ctx: CommandContext, creature: Creature) -> None:
    before, initial = ctx.fight.get_creature(creature.id), ctx.fight.initial_state
    if creature.position != before.position:
        raise_if_error(get_position_error(ctx.fight, creature.position))
    if creature.position != before.position or creature.is_down:
        creature = replace(creature, holding=False)
    if creature.hidden and not before.hidden and initial and initial.creatures:
        # Hide it in the initial state too, or StartOver would reveal it.
        updated = [replace(c, hidden=True) if c.id == creature.id else c for c in initial.creatures]
        initial = replace(initial, creatures=close_number_gaps(updated))
    creatures = sort_by_initiative(ctx.fight.with_creatures(creature).creatures)
    ctx.fight = replace(ctx.fight, creatures=creatures, initial_state=initial)
    ctx.emit_events(ev.Edited(before, creature))
    apply_renumbering(ctx, _renumber_after_edit(creatures, before, creature))
    creature = ctx.fight.get_creature(creature.id)
    if creature.is_down and not before.is_down:
        terrain.normalize_fight(ctx)
        check_fight(ctx.fight)  # reject an invalid edit before asking the GM a question
        harm.check_grip(ctx, [Hit(creature, Dice(0))])


def _renumber_after_edit(creatures: Roster, before: Creature, after: Creature) -> Roster:
    if len({c.name.casefold() for c in creatures}) < len(creatures):
        return creatures  # `check_fight` rejects the duplicate name
    if after.hidden and not before.hidden:
        return close_number_gaps(creatures)
    if before.hidden and not after.hidden and before.name == after.name:
        return copy_numbers.number_revealed_copy(creatures, after)
    return copy_numbers.number_hidden_copies_last(creatures)


def remove_creatures(ctx: CommandContext, creature_ids: Sequence[int]) -> None:
    IllegalCommandError.require(creature_ids, "There is nobody to remove.")
    ctx.emit_events(*map(ev.Removed, map(ctx.fight.get_creature, creature_ids)))
    tags.transfer_countdowns(ctx, creature_ids)
    remaining = tuple(c for c in ctx.fight.creatures if c.id not in creature_ids)
    # The ids may be reused, so no blow keeps one.
    blows = (
        replace(blow, creature_id=None, label="") if blow.creature_id in creature_ids else blow
        for blow in ctx.fight.blows
    )
    ctx.fight = replace(ctx.fight, creatures=remaining, blows=tuple(blows))


def replace_party(ctx: CommandContext, heroes: Sequence[Creature]) -> None:
    party = [creature for creature in ctx.fight.creatures if creature.side == "party"]
    positions = [creature.position for creature in party if creature.status == "standing"]
    if party:
        remove_creatures(ctx, [creature.id for creature in party])
    placed = tuple(replace(c, position=p) for c, p in zip(heroes, positions, strict=False))
    occupied = replace(ctx.fight, creatures=ctx.fight.creatures + placed)
    placed += distribute_creatures(occupied, heroes[len(placed) :])
    if placed:
        add_creatures(ctx, Add(placed, is_prepared=True))


def set_split(ctx: CommandContext, creature_ids: Sequence[int], *, is_split: bool) -> None:
    """Give each copy its own turn, or join them at the first visible one's initiative (T2)."""
    copies = list(map(ctx.fight.get_creature, creature_ids))
    IllegalCommandError.require(copies, "There is nobody to split.")
    leader = None if is_split else min(copies, key=lambda creature: creature.hidden)
    updated = (replace(c, is_split=is_split, initiative=(leader or c).initiative) for c in copies)
    ctx.update_creatures(*updated)
    ctx.fight = replace(ctx.fight, creatures=sort_by_initiative(ctx.fight.creatures))
    ctx.emit_events(ev.SplitChanged(tuple(c.name for c in copies), is_split))


def set_habits(ctx: CommandContext, habits: Mapping[int, Habit]) -> None:
    updated = [replace(c, habit=habits[c.id]) for c in map(ctx.fight.get_creature, habits)]
    ctx.update_creatures(*updated)
    ctx.emit_events(ev.HabitsSet(tuple(c.name for c in updated)))


def reset_creature(creature: Creature, position: int) -> Creature:
    """Return `creature` standing at `position`, with no damage, tags or turn state."""
    defaults = Creature(creature.id, creature.name, position=position, hidden=creature.hidden)
    return restore_play_state(creature, defaults)


def restore_play_state(current: Creature, source: Creature) -> Creature:
    """Return `current` with the position, health, tags and visibility of `source`."""
    return replace(
        current, position=source.position, status=source.status, fall=source.fall, fate=source.fate,
        holding=source.holding, damage_taken=source.with_max_hp(current.hp).damage_taken,
        temp_hp=source.temp_hp, down=source.down, tags=source.tags, hidden=source.hidden,
        carrier_id=source.carrier_id,
        acted=False, moved_feet=0, momentum_added=0, is_turn_over=False,
    )  # fmt: skip


def sort_by_initiative(creatures: Iterable[Creature]) -> Roster:
    return tuple(sorted(creatures, key=lambda c: (c.initiative is None, -(c.initiative or 0))))
