"""Advancing turns and ending rounds (T1 to T7, C1, F6, H4)."""

from dataclasses import replace

from snapcheck.rules import commands as cmd
from snapcheck.rules import events as ev
from snapcheck.rules import harm, public_turn, tags, turn_order
from snapcheck.rules.collapse import repeat_consequence, run_snap_check
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.rules.fight import Fight
from snapcheck.rules.roster import sort_by_initiative
from snapcheck.rules.visibility import is_publicly_unoccupied

_TurnCommand = (
    cmd.DealDamage | cmd.Heal | cmd.GrantTempHp | cmd.SetDown | cmd.SetTag | cmd.Hold | cmd.Drop
    | cmd.Shove | cmd.Rescue | cmd.TakeOff | cmd.TouchDown | cmd.Carry
)  # fmt: skip


def set_order(ctx: CommandContext, command: cmd.SetOrder) -> None:
    """Set initiatives. Start from the top if there was no order or nobody has acted yet (T7)."""
    fight, ids = ctx.fight, command.creature_ids
    IllegalCommandError.require(fight.creatures, "There is nobody to take turns.")
    if not len(set(ids)) == len(ids) == len(command.initiatives):
        raise IllegalCommandError("Give each creature one initiative.")
    pairs = zip(map(fight.get_creature, ids), command.initiatives, strict=True)
    updated = [replace(creature, initiative=initiative) for creature, initiative in pairs]
    creatures = sort_by_initiative([*updated, *(c for c in fight.creatures if c.id not in ids)])
    ctx.fight = replace(fight, creatures=creatures)
    ctx.emit_events(ev.OrderSet(is_new=fight.turn is None))
    if fight.turn is None:
        ctx.fight = replace(fight, turn=(), creatures=tuple(map(_reset_turn_state, creatures)))
        _start_next_turn(ctx)
    elif not turn_order.has_anyone_acted(fight):
        # A hidden creature that has had its turn does not get another.
        reset = (c if c.hidden else _reset_turn_state(c) for c in creatures)
        ctx.fight = replace(fight, turn=(), public_turn=None, creatures=tuple(reset))
        tags.follow_bearers(ctx, fight)
        _start_next_turn(ctx)


def record_turn_use(ctx: CommandContext, before: Fight, command: cmd.Command) -> None:
    """Note that the round has begun (T7), if `command` used a turn without being an action."""
    if before.turn and not before.has_round_begun and isinstance(command, _TurnCommand):
        old, new = (public_turn.exclude_hidden(f).creatures for f in (before, ctx.fight))
        ctx.fight = replace(ctx.fight, has_round_begun=old != new)


def stop_order(ctx: CommandContext) -> None:
    fight = ctx.fight
    IllegalCommandError.require(fight.turn is not None, "There is no turn order to stop.")
    ctx.fight = replace(fight, turn=None, public_turn=None, has_round_begun=False)
    finished = (c for c in fight.creatures if c.is_turn_over)
    ctx.update_creatures(*(replace(c, acted=True, is_turn_over=False) for c in finished))
    ctx.emit_events(ev.OrderStopped())


def advance_turn(ctx: CommandContext) -> None:
    """Start the next turn, or end the round if this turn is its last (T3)."""
    if ctx.fight.turn is None:
        raise IllegalCommandError("There is no turn order. Start one under Initiative.")
    if turn_order.get_next_group(ctx.fight):
        _start_next_turn(ctx)
    else:
        end_round(ctx, has_check=True)


def end_round(ctx: CommandContext, *, has_check: bool) -> None:
    """Resolve due falls and repeating consequences, advance the round, then run the check (F6)."""
    ctx.emit_events(ev.RoundEnded(ctx.fight.round))
    harm.resolve_falls(ctx, ctx.fight.fallers)
    repeat_consequence(ctx)
    tags.count_down_tags(ctx)
    fight = ctx.fight
    creatures = tuple(map(_advance_round, fight.creatures))
    ctx.fight = replace(
        fight, round=fight.round + 1, creatures=creatures, turn=fight.turn and (), public_turn=None,
        has_round_begun=False,
    )  # fmt: skip
    if ctx.fight.has_ground:
        ctx.blow = replace(ctx.blow, cause="round-end")
        _run_round_end_check(ctx, has_check=has_check)
    state = ctx.fight.collapse.end_round()
    if state.momentum != ctx.fight.momentum:
        ctx.emit_events(ev.MomentumChanged(state.momentum))
    ctx.fight = ctx.fight.with_collapse(state)
    ctx.emit_events(ev.RoundStarted(ctx.fight.round))
    if ctx.fight.turn is not None and not turn_order.is_initiative_due(ctx.fight):
        _start_next_turn(ctx)


def reassign_turn(ctx: CommandContext) -> None:
    """Drop removed creatures from the turn, and start the next turn if none is left (T6)."""
    fight, group = ctx.fight, turn_order.get_current_group(ctx.fight)
    if fight.turn:
        ctx.fight = replace(fight, turn=tuple(c.id for c in group))
        if not group:
            _start_next_turn(ctx)
    public_turn.update_public_turn(ctx, was_holder_removed=len(group) < len(fight.turn or ()))


def _run_round_end_check(ctx: CommandContext, *, has_check: bool) -> None:
    if not ctx.fight.collapse.has_round_end_check:
        ctx.emit_events(ev.CheckOmitted())
    elif has_check:
        run_snap_check(ctx, is_concealed=is_publicly_unoccupied(ctx.fight))
    else:
        ctx.emit_events(ev.CheckSkipped(is_publicly_unoccupied(ctx.fight)))


def _start_next_turn(ctx: CommandContext) -> None:
    """Pass the turn to the next group, and resolve any of its falls that are due (T5)."""
    before = ctx.fight
    finished, group = turn_order.get_turn_transition(before)
    ended = (replace(c, is_turn_over=True) for c in finished)
    ctx.update_creatures(*ended, *map(_reset_turn_state, group))
    tags.count_down_tags(ctx, {c.id for c in finished})
    ctx.fight = replace(ctx.fight, turn=tuple(c.id for c in group), public_turn=None)
    label = turn_order.format_label(before, group) if group else ""
    names = tuple(c.name for c in group)
    if public_turn.is_visible_turn(group):
        is_announced = before.public_turn == tuple(c.id for c in group if not c.hidden)
        ctx.emit_events(ev.TurnStarted(label, names, "announced" if is_announced else "visible"))
    else:
        if group:
            ctx.emit_events(ev.TurnStarted(label, names, "hidden"))
        previous = turn_order.get_current_group(public_turn.exclude_hidden(before))
        public_turn.conceal_turn(ctx, previous)
    ctx.roll_scope = "turn"
    fallers = [c for c in turn_order.get_current_group(ctx.fight) if c.status == "falling"]
    harm.resolve_falls(ctx, fallers, can_defer=True)


def _reset_turn_state(creature: Creature) -> Creature:
    if creature.acted or creature.moved_feet or creature.is_turn_over:
        return replace(creature, acted=False, moved_feet=0, is_turn_over=False)
    return creature


def _advance_round(creature: Creature) -> Creature:
    creature = _reset_turn_state(creature)
    if creature.momentum_added:
        creature = replace(creature, momentum_added=0)
    if creature.fall and creature.status == "falling":
        return replace(creature, fall=creature.fall.advance_round())
    return creature
