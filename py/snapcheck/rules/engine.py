"""The entry point of the rules: `apply_command` is the only way to change a fight."""

from dataclasses import replace
from typing import assert_never

from snapcheck.rules import (
    actions,
    collapse,
    flight,
    harm,
    health,
    preparation,
    roster,
    rounds,
    tags,
    terrain,
)
from snapcheck.rules import commands as cmd
from snapcheck.rules import events as ev
from snapcheck.rules.context import CommandContext
from snapcheck.rules.copy_numbers import close_number_gaps
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import IllegalCommandError, raise_if_error
from snapcheck.rules.fight import Fight
from snapcheck.rules.invariants import check_fight
from snapcheck.rules.preconditions import get_position_error, get_scene_error
from snapcheck.rules.public_turn import store_public_turn
from snapcheck.rules.questions import AnswerProvider
from snapcheck.rules.visibility import apply_renumbering, get_counted_hidden, reveal_creatures


def apply_command(
    fight: Fight, command: cmd.Command, get_answer: AnswerProvider
) -> tuple[Fight, tuple[ev.Event, ...]]:
    """Return the fight after `command`, and its events. `get_answer` supplies dice and rulings.

    Raise a UserError if `command` is rejected. AnswerRequiredError from `get_answer` propagates.
    """
    ctx = CommandContext(fight, get_answer)
    command = _upgrade_hidden_state(ctx, command)
    if fight.initial_state is None and isinstance(command, cmd.FightStartingCommand):
        ctx.fight = replace(ctx.fight, initial_state=ctx.fight.to_initial_state())
    _dispatch_command(ctx, command)
    rounds.record_turn_use(ctx, fight, command)
    flight.normalize_flight(ctx)
    terrain.normalize_fight(ctx)
    rounds.reassign_turn(ctx)
    _report_hidden_climbers(ctx, fight)
    check_fight(ctx.fight, checked_initial_state=fight.initial_state)
    return ctx.fight, tuple(ctx.events)


def _upgrade_hidden_state(ctx: CommandContext, command: cmd.Command) -> cmd.Command:
    """Make a fight that format 2 stored obey H5, and return `command` adjusted to the new names."""
    before = ctx.fight
    store_public_turn(ctx)
    apply_renumbering(ctx, close_number_gaps(before.creatures))
    match command:
        case cmd.Edit(creature) if creature.name == before.get_creature(creature.id).name:
            return cmd.Edit(replace(creature, name=ctx.fight.get_creature(creature.id).name))
        case cmd.Prepare(base_fight=Fight() as base_fight):
            creatures = close_number_gaps(base_fight.creatures)
            return command._replace(base_fight=replace(base_fight, creatures=creatures))
    return command


def _report_hidden_climbers(ctx: CommandContext, before: Fight) -> None:
    """Warn of each hidden creature that the ladder's headcount did not include in `before`."""
    counted_ids = {creature.id for creature in get_counted_hidden(before)}
    climbers = get_counted_hidden(ctx.fight)
    ctx.emit_events(*(ev.HiddenCounted(c.name) for c in climbers if c.id not in counted_ids))


def _dispatch_command(ctx: CommandContext, command: cmd.Command) -> None:
    fight = ctx.fight
    match command:
        case cmd.Act(label, effect, creature_id):
            actions.perform_action(ctx, label, effect, creature_id)
        case cmd.GroupAct():
            actions.perform_group_action(ctx, command)
        case cmd.Jump(creature_id):
            actions.perform_jump(ctx, creature_id)
        case cmd.Hold():
            actions.set_holding(ctx, command)
        case cmd.Move():
            terrain.move_creature(ctx, command)
        case cmd.NextTurn():
            rounds.advance_turn(ctx)
        case cmd.EndRound(has_check):
            rounds.end_round(ctx, has_check=has_check)
        case cmd.SetOrder():
            rounds.set_order(ctx, command)
        case cmd.StopOrder():
            rounds.stop_order(ctx)
        case cmd.ForceCheck():
            raise_if_error(get_scene_error(fight))
            ctx.emit_events(ev.CheckForced())
            collapse.run_snap_check(ctx)
        case cmd.Cut(support, creature_id):
            collapse.cut_support(ctx, support, creature_id)
        case cmd.Fray(support, creature_id):
            collapse.fray_support(ctx, support, creature_id)
        case cmd.Mend(support):
            collapse.mend_support(ctx, support)
        case cmd.SetMomentum(momentum):
            _set_momentum(ctx, momentum)
        case cmd.SetFooting(space, footing):
            raise_if_error(get_scene_error(fight))
            IllegalCommandError.require(fight.is_space(space), f"There is no space {space}.")
            if terrain.get_footing(fight, space) == footing:
                raise IllegalCommandError(f"Space {space} is like that already.")
            terrain.set_footing(ctx, space, footing)
        case cmd.DealDamage(creature_ids, amounts):
            health.damage_creatures(ctx, creature_ids, amounts)
        case cmd.Heal(creature_ids, amounts):
            health.heal_creatures(ctx, creature_ids, amounts)
        case cmd.GrantTempHp(creature_ids, amounts):
            health.grant_temp_hp(ctx, creature_ids, amounts)
        case cmd.SetDown(creature_id, is_down):
            health.set_down(ctx, fight.get_creature(creature_id), is_down=is_down)
        case cmd.SetTag(creature_id, tag, is_on):
            tags.set_tag(ctx, fight.get_creature(creature_id), tag, is_on=is_on)
        case cmd.Reveal(creature_id):
            reveal_creatures(ctx, [creature_id])
        case cmd.Drop(creature_id):
            flight.drop_creature(ctx, fight.get_creature(creature_id))
        case cmd.Shove(creature_id):
            flight.shove_creature(ctx, fight.get_creature(creature_id))
        case cmd.TakeOff(creature_id):
            flight.take_off(ctx, fight.get_creature(creature_id))
        case cmd.TouchDown(creature_id):
            flight.touch_down(ctx, fight.get_creature(creature_id))
        case cmd.Carry(carrier_id, passenger_id):
            flight.carry_creature(ctx, *map(fight.get_creature, (carrier_id, passenger_id)))
        case cmd.ResolveAllFalls():
            harm.resolve_all_falls(ctx)
        case cmd.Finish(is_finished):
            IllegalCommandError.require(not fight.fallers, "Someone is still falling.")
            ctx.fight = replace(fight, is_finished=is_finished)
            ctx.emit_events(ev.Finished(is_finished))
        case cmd.ResolveFall(creature_id):
            faller = fight.get_creature(creature_id)
            if not fight.is_fall_due(faller):
                raise IllegalCommandError(f"Nothing is due for {faller.name}.")
            harm.resolve_falls(ctx, [faller])
        case cmd.Rescue(creature_id, position):
            _rescue_creature(ctx, fight.get_creature(creature_id), position)
        case cmd.FlyClear(creature_id):
            faller = fight.get_creature(creature_id)
            _rescue_creature(ctx, faller, terrain.get_nearest_bank(fight, faller.position))
        case cmd.LandSoftly(creature_id):
            faller = fight.get_creature(creature_id)
            if faller.status != "falling" or not faller.fall:
                raise IllegalCommandError(f"{faller.name} is not falling.")
            ctx.update_creatures(
                replace(faller, status="landed", fall=replace(faller.fall, is_soft=True))
            )
            ctx.emit_events(ev.LandedSoftly(faller.name))
        case cmd.Add():
            roster.add_creatures(ctx, command)
        case cmd.Edit(creature):
            roster.edit_creature(ctx, creature)
        case cmd.Remove(creature_ids):
            roster.remove_creatures(ctx, creature_ids)
        case cmd.ReplaceParty(creatures):
            roster.replace_party(ctx, creatures)
        case cmd.Split(creature_ids, is_split):
            roster.set_split(ctx, creature_ids, is_split=is_split)
        case cmd.SetHabits(habits):
            roster.set_habits(ctx, habits)
        case cmd.Prepare():
            preparation.prepare_fight(ctx, command)
        case cmd.StartOver():
            preparation.restart_fight(ctx)
        case _:
            assert_never(command)


def _set_momentum(ctx: CommandContext, momentum: int) -> None:
    fight = ctx.fight
    raise_if_error(get_scene_error(fight))
    if fight.collapse.is_ladder and fight.creatures:
        message = "On the ladder, momentum is the headcount. Move a creature instead."
        raise IllegalCommandError(message)
    state = fight.collapse._replace(momentum=momentum)
    limit = max(0, state.normalize_momentum().momentum)
    direction = "below" if momentum < limit else "above"
    IllegalCommandError.require(momentum == limit, f"Momentum cannot go {direction} {limit}.")
    ctx.fight = fight.with_collapse(state)
    ctx.emit_events(ev.MomentumChanged(momentum, is_manual=True))


def _rescue_creature(ctx: CommandContext, target: Creature, position: int) -> None:
    IllegalCommandError.require(
        target.status not in ("standing", "flying"), f"{target.name} needs no rescue."
    )
    raise_if_error(get_position_error(ctx.fight, position))
    ctx.update_creatures(
        replace(target, status="standing", fall=None, fate="", position=position, carrier_id=None)
    )
    ctx.emit_events(ev.Rescued(target.name, position))
