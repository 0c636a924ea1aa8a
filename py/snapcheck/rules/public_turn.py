"""The turn that the players are shown while hidden creatures have the real one (H5).

They see the previous visible turn or, if the round has had none, the next visible turn early.
"""

from collections.abc import Iterable
from dataclasses import replace

from snapcheck.rules import events as ev
from snapcheck.rules import turn_order
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight
from snapcheck.rules.turn_order import TurnGroup, get_current_group, get_next_group


def exclude_hidden(fight: Fight) -> Fight:
    """Return `fight` without its hidden creatures, and with `turn` as the players see it."""
    visible = tuple(creature for creature in fight.creatures if not creature.hidden)
    if fight.turn is not None and fight.public_turn is not None:
        return replace(fight, creatures=visible, turn=fight.public_turn, public_turn=None)
    if len(visible) == len(fight.creatures):
        return fight
    public = replace(fight, creatures=visible)
    if fight.turn and not get_current_group(public):  # format 2 did not store `public_turn`
        return replace(public, turn=_get_ids(get_next_group(public) or _get_last_group(public)))
    return public


def is_visible_turn(group: Iterable[Creature]) -> bool:
    """Return whether `group` would get a turn without its hidden members."""
    return any(turn_order.can_take_turn(creature) for creature in group if not creature.hidden)


def store_public_turn(ctx: CommandContext) -> None:
    """Set `public_turn` in a fight that format 2 stored during a hidden creature's turn."""
    fight = ctx.fight
    if _is_public_turn_missing(fight):
        ctx.fight = replace(fight, public_turn=exclude_hidden(fight).turn)


def conceal_turn(ctx: CommandContext, previous: TurnGroup) -> None:
    """Keep showing the turn of `previous`. If it is empty, announce the next visible turn."""
    fight = ctx.fight
    group = previous or get_next_group(exclude_hidden(replace(fight, public_turn=())))
    ctx.fight = replace(fight, public_turn=_get_ids(group) if group or fight.turn else None)
    if group and not previous:
        label = turn_order.format_label(fight, group)
        ctx.emit_events(ev.TurnAnnounced(label, tuple(c.name for c in group)))


def update_public_turn(ctx: CommandContext, *, was_holder_removed: bool) -> None:
    """Keep `public_turn` valid after creatures are hidden, revealed or removed."""
    fight = ctx.fight
    if _is_public_turn_missing(fight):
        conceal_turn(ctx, ())
        if not (ctx.fight.public_turn or was_holder_removed):
            conceal_turn(ctx, _get_last_group(exclude_hidden(ctx.fight)))
    elif fight.public_turn is not None and is_visible_turn(get_current_group(fight)):
        ctx.fight = replace(fight, public_turn=None)
    elif fight.public_turn:
        conceal_turn(ctx, get_current_group(exclude_hidden(fight)))


def _is_public_turn_missing(fight: Fight) -> bool:
    if not fight.turn or fight.public_turn is not None:
        return False
    return all(creature.hidden for creature in get_current_group(fight))


def _get_last_group(fight: Fight) -> TurnGroup:
    """Return the last group that has had a turn in this round, or an empty one."""
    for group in reversed(turn_order.get_groups(fight)):
        if any(creature.is_turn_over and turn_order.can_take_turn(creature) for creature in group):
            return group
    return ()


def _get_ids(group: TurnGroup) -> tuple[int, ...]:
    return tuple(creature.id for creature in group)
