"""Revealing hidden creatures, and detecting what exposes them (H5)."""

from collections.abc import Iterable
from dataclasses import replace

from snapcheck.rules import events as ev
from snapcheck.rules.context import CommandContext
from snapcheck.rules.copy_numbers import Roster, number_revealed_copy
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.rules.fight import Fight


def reveal_creatures(ctx: CommandContext, creature_ids: Iterable[int]) -> None:
    for creature_id in creature_ids:
        creature = ctx.fight.get_creature(creature_id)
        IllegalCommandError.require(creature.hidden, f"{creature.name} is not hidden.")
        revealed = replace(creature, hidden=False)
        apply_renumbering(ctx, number_revealed_copy(ctx.fight.creatures, revealed))
        ctx.emit_events(ev.Revealed(ctx.fight.get_creature(creature_id).name))


def apply_renumbering(ctx: CommandContext, creatures: Roster) -> None:
    """Replace the roster with `creatures`, which differ from it only in names and visibility."""
    if creatures != ctx.fight.creatures:
        ctx.emit_events(ev.Renumbered(ctx.fight.creatures, creatures))
        ctx.fight = replace(ctx.fight, creatures=creatures)


def get_hidden_ids(creatures: Iterable[Creature]) -> tuple[int, ...]:
    return tuple(creature.id for creature in creatures if creature.hidden)


def get_counted_hidden(fight: Fight) -> tuple[Creature, ...]:
    """Return the hidden creatures that the ladder's headcount includes (R7)."""
    return tuple(c for c in fight.aboard if c.hidden) if fight.collapse.is_ladder else ()


def is_publicly_unoccupied(fight: Fight) -> bool:
    """Return whether the players see a roster with nobody aboard, and so expect no check (C5)."""
    if fight.collapse.is_ladder or not all(creature.hidden for creature in fight.aboard):
        return False
    return not all(creature.hidden for creature in fight.creatures)
