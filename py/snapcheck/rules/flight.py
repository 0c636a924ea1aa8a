"""Flying, carrying and being shoved off (A1 to A3)."""

from dataclasses import replace

from snapcheck.rules import events as ev
from snapcheck.rules import harm, preconditions
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import IllegalCommandError, raise_if_error
from snapcheck.rules.saving_throws import resolve_saving_throws


def take_off(ctx: CommandContext, flier: Creature) -> None:
    raise_if_error(preconditions.get_take_off_error(ctx.fight, flier))
    ctx.update_creatures(replace(flier, status="flying", fall=None, holding=False, carrier_id=None))
    ctx.emit_events(ev.TookOff(flier.name))


def carry_creature(ctx: CommandContext, carrier: Creature, passenger: Creature) -> None:
    raise_if_error(preconditions.get_carry_error(carrier, passenger))
    carried = replace(passenger, status="carried", carrier_id=carrier.id, position=carrier.position)
    ctx.update_creatures(replace(carried, fall=None, holding=False))
    ctx.emit_events(ev.Carried(passenger.name, carrier.name))


def touch_down(ctx: CommandContext, creature: Creature) -> None:
    """Stand `creature`, and whoever it carries, on the position below it."""
    IllegalCommandError.require(creature.is_airborne, f"{creature.name} is not in the air.")
    raise_if_error(preconditions.get_position_error(ctx.fight, creature.position))
    for each in (creature, *ctx.fight.get_passengers(creature)):
        ctx.update_creatures(replace(each, status="standing", carrier_id=None))
        ctx.emit_events(ev.TouchedDown(each.name, each.position))


def drop_creature(ctx: CommandContext, creature: Creature) -> None:
    """Start the fall of `creature`. From the air, it ends up on any bank or floor below it."""
    raise_if_error(preconditions.get_presence_error(creature))
    fight, position = ctx.fight, creature.position
    has_floor = not (fight.scene.has_falls or preconditions.get_position_error(fight, position))
    if creature.is_airborne and (has_floor or not fight.is_space(position)):
        touch_down(ctx, creature)
    else:
        harm.start_falls(ctx, [creature], ctx.fight)


def shove_creature(ctx: CommandContext, creature: Creature) -> None:
    """Drop `creature` unless it makes the encounter's saving throw, and then holds on (A3)."""
    raise_if_error(preconditions.get_standing_error(creature))
    if resolve_saving_throws(ctx, None, (), [creature], [], ()):
        drop_creature(ctx, creature)
    elif not (creature.holding or preconditions.get_hold_error(ctx.fight, creature)):
        ctx.update_creatures(replace(creature, holding=True))
        ctx.emit_events(ev.GripChanged(creature.name, holding=True))


def normalize_flight(ctx: CommandContext) -> None:
    """Drop each flier that cannot fly on, and each passenger that has no carrier in the air.

    Move the other passengers to their carriers.
    """
    for flier in [c for c in ctx.fight.creatures if c.status == "flying"]:
        if not (flier.flies or preconditions.get_position_error(ctx.fight, flier.position)):
            touch_down(ctx, flier)  # the GM has edited it
        elif flier.is_down or not flier.flies:
            drop_creature(ctx, flier)
    positions = {c.id: c.position for c in ctx.fight.creatures if c.status == "flying"}
    for passenger in [c for c in ctx.fight.creatures if c.carrier_id]:
        if (position := positions.get(passenger.carrier_id or 0)) is None:
            drop_creature(ctx, passenger)
        elif position != passenger.position:
            ctx.update_creatures(replace(passenger, position=position))
