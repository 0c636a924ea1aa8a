"""The footing of the spaces, and movement across them."""

from dataclasses import replace

from snapcheck.rules import events as ev
from snapcheck.rules import limits
from snapcheck.rules.commands import Footing, Move
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import SPACE_FEET, Creature
from snapcheck.rules.errors import raise_if_error
from snapcheck.rules.fight import Fight
from snapcheck.rules.preconditions import get_move_error


def get_footing(fight: Fight, space: int) -> Footing:
    return "gap" if space in fight.gaps else "worn" if space in fight.worn else "sound"


def set_footing(ctx: CommandContext, space: int, footing: Footing) -> None:
    def update_spaces(spaces: tuple[int, ...], kind: Footing) -> tuple[int, ...]:
        return tuple(sorted({*spaces, space} if footing == kind else set(spaces) - {space}))

    worn, gaps = update_spaces(ctx.fight.worn, "worn"), update_spaces(ctx.fight.gaps, "gap")
    ctx.fight = replace(ctx.fight, worn=worn, gaps=gaps)
    ctx.emit_events(ev.FootingChanged(space, footing))


def degrade_footing(ctx: CommandContext, space: int) -> None:
    """Change `space` from sound to worn, or from worn to a gap if the scene has gaps (P2)."""
    footing = get_footing(ctx.fight, space)
    if footing == "sound":
        set_footing(ctx, space, "worn")
    elif footing == "worn" and ctx.fight.scene.gaps:
        set_footing(ctx, space, "gap")


def find_solid_position(fight: Fight, start: int, step: int) -> int:
    """Return the first position after `start`, in direction `step`, that is not a gap."""
    gaps, position = set(fight.gaps), start + step
    while position in gaps:
        position += step
    return position


def find_landings(fight: Fight, jumper: Creature) -> tuple[int, ...]:
    """Return the position past the first gap in each direction across level spaces (P4).

    The nearer gap comes first; on a tie, the one towards the opposing side's end.
    """
    if fight.ladder_wall:
        return ()
    jumps = []
    for step in (1, -1) if jumper.side == "party" else (-1, 1):
        space = jumper.position + step
        while fight.is_space(space) and space not in fight.gaps and not fight.is_hanging(space):
            space += step
        if space in fight.gaps:
            jumps.append((abs(space - jumper.position), find_solid_position(fight, space, step)))
    return tuple(landing for _, landing in sorted(jumps, key=lambda jump: jump[0]))


def normalize_fight(ctx: CommandContext) -> None:
    """Move creatures off invalid positions, and then normalize momentum (P5, R7, R13)."""
    _evacuate_gaps(ctx)
    state = ctx.fight.collapse.normalize_momentum()
    if state.momentum != ctx.fight.momentum:
        ctx.fight = ctx.fight.with_collapse(state)
        if not state.is_destroyed:
            ctx.emit_events(ev.MomentumChanged(state.momentum))


def with_position(creature: Creature, position: int) -> Creature:
    """Return `creature` at `position`, with the distance added to `moved_feet`."""
    feet = creature.moved_feet + SPACE_FEET * abs(position - creature.position)
    return replace(creature, position=position, moved_feet=min(feet, limits.MAX_COUNT))


def _evacuate_gaps(ctx: CommandContext) -> None:
    """Move each creature in an open gap (P5) or a destroyed scene to the nearest solid position."""
    fight, moved = ctx.fight, []
    for creature in fight.aboard if fight.gaps or not fight.has_ground else ():
        start = creature.position
        if not fight.has_ground:
            moved.append(replace(creature, position=get_nearest_bank(fight, start), holding=False))
        elif fight.is_open_gap(start):
            west, east = find_solid_position(fight, start, -1), find_solid_position(fight, start, 1)
            goes_west = (start - west, start) <= (east - start, fight.east_bank - start)
            moved.append(replace(creature, position=west if goes_west else east, holding=False))
    ctx.update_creatures(*moved)
    ctx.emit_events(*(ev.Scrambled(c.name, c.position) for c in moved))


def get_nearest_bank(fight: Fight, position: int) -> int:
    """Return the bank nearest to `position`; on a tie, the west bank."""
    return min(fight.positions[0], fight.positions[-1], key=lambda bank: abs(bank - position))


def move_creature(ctx: CommandContext, command: Move) -> None:
    fight, position = ctx.fight, command.position
    creature = fight.get_creature(command.creature_id)
    raise_if_error(get_move_error(fight, creature, position, overrule=command.overrule))
    is_climbing = fight.is_hanging(creature.position) and fight.is_hanging(position)
    holding, acted = creature.holding and is_climbing, ctx.has_acted_after_move(creature)
    ctx.update_creatures(replace(with_position(creature, position), holding=holding, acted=acted))
    ctx.emit_events(ev.Moved(creature.name, position))
