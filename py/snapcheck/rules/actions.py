"""Creature actions, jumps and holding on (M2 to M7, P3, P4, R10, T4)."""

from dataclasses import replace

from snapcheck.rules import events as ev
from snapcheck.rules import harm, terrain
from snapcheck.rules.collapse import run_snap_check
from snapcheck.rules.collapse_state import is_check_forced
from snapcheck.rules.commands import GroupAct, Hold
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import IllegalCommandError, OutOfRangeError, raise_if_error
from snapcheck.rules.invariants import check_text
from snapcheck.rules.preconditions import get_hold_error, get_jump_error, get_scene_error
from snapcheck.rules.questions import MISSED, Landing


def get_jump_effect(jumper: Creature | None) -> int:
    """Return the momentum that a landing adds: 2, or 1 if `jumper` is well-balanced (P3)."""
    return 1 if jumper and jumper.balanced else 2


def perform_action(ctx: CommandContext, label: str, effect: int, actor_id: int | None) -> None:
    if effect not in (-1, 1, 2):
        raise OutOfRangeError(f"An action is worth −1, +1 or +2, not {effect}.")
    check_text(label, "An action's name")
    _apply_action(ctx, label, effect, actor_id)


def perform_group_action(ctx: CommandContext, command: GroupAct) -> None:
    """Perform one action for each creature, in roster order, skipping any that has fallen (T4)."""
    raise_if_error(get_scene_error(ctx.fight))
    actor_ids = [c.id for c in ctx.fight.creatures if c.id in command.creature_ids and c.is_upright]
    IllegalCommandError.require(actor_ids, "None of them is on their feet.")
    for actor_id in actor_ids:
        if ctx.fight.has_ground and ctx.fight.get_creature(actor_id).is_upright:
            ctx.roll_scope = str(actor_id)
            perform_action(ctx, command.label, command.effect, actor_id)


def perform_jump(ctx: CommandContext, jumper_id: int | None) -> None:
    """Move the jumper past the gap, and then apply the landing as an action (P3, P4)."""
    fight = ctx.fight
    raise_if_error(get_scene_error(fight))
    jumper = None if jumper_id is None else fight.get_creature(jumper_id)
    raise_if_error(get_jump_error(fight, jumper))
    if jumper:
        choices = terrain.find_landings(fight, jumper)
        (position,) = ctx.request_answer(Landing(jumper, choices)) if choices else [jumper.position]
        if position == MISSED:
            ctx.mark_acted(jumper.id)
            ctx.emit_events(ev.MissedJump(jumper.name))
            harm.apply_harm(ctx, "minor", [ctx.fight.get_creature(jumper.id)], fight)
            return
        ctx.update_creatures(replace(terrain.with_position(jumper, position), holding=False))
        ctx.emit_events(ev.Jumped(jumper.name, position if choices else None))
    _apply_action(ctx, f"Jump {fight.scene.gap}", get_jump_effect(jumper), jumper_id)


def set_holding(ctx: CommandContext, command: Hold) -> None:
    fight, holding = ctx.fight, command.holding
    first = fight.get_creature(command.creature_id)
    raise_if_error(get_hold_error(fight, first))
    if first.holding == holding:
        raise IllegalCommandError(f"{first.name} is {'already' if holding else 'not'} holding on.")
    for creature in fight.creatures:
        is_target = creature is first or creature.id in command.other_ids
        if is_target and creature.holding != holding and not get_hold_error(fight, creature):
            acted = ctx.has_acted_after_move(creature)
            ctx.update_creatures(replace(creature, holding=holding, acted=acted))
            ctx.emit_events(ev.GripChanged(creature.name, holding))


def _apply_action(ctx: CommandContext, label: str, effect: int, actor_id: int | None) -> None:
    raise_if_error(get_scene_error(ctx.fight))
    name = ctx.mark_acted(actor_id)
    # Normalize first, because this command may have changed the ladder's headcount.
    state = ctx.fight.collapse.normalize_momentum().apply_action(effect)
    ctx.fight = ctx.fight.with_collapse(state)
    if actor_id and not state.is_ladder:
        actor = ctx.fight.get_creature(actor_id)
        ctx.update_creatures(replace(actor, momentum_added=actor.momentum_added + effect))
    ctx.blow = replace(ctx.blow, cause="action", label=label, creature_id=actor_id)
    ctx.emit_events(ev.Acted(label, effect, name, state.momentum, state.is_ladder))
    if is_check_forced(effect):
        run_snap_check(ctx)
