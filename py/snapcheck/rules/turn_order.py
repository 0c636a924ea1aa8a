"""The turn order: its groups, and the current and next turn (T1, T2, T6, T7).

The next turn is the first in the roster for which `is_turn_over` is false. No index is stored, so
a change to the roster cannot repeat or skip a turn.
"""

from collections.abc import Sequence

from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight
from snapcheck.rules.names import split_name

TurnGroup = tuple[Creature, ...]  # the creatures that share a turn


def get_groups(fight: Fight) -> list[TurnGroup]:
    """Return the groups in turn order: unsplit copies, or whole sides with `by_sides`.

    A hidden creature never leads a group that has visible members, so it cannot move their turn.
    """
    groups: dict[object, list[Creature]] = {}
    hidden = [creature for creature in fight.creatures if creature.hidden]
    visible_keys = {_get_group_key(fight, c) for c in fight.creatures if hidden and not c.hidden}
    for creature in fight.creatures:
        key = _get_group_key(fight, creature)
        if not (creature.hidden and key in visible_keys):
            groups.setdefault(key, []).append(creature)
    for creature in hidden:
        if (key := _get_group_key(fight, creature)) in visible_keys:
            groups[key].append(creature)
    return list(map(tuple, groups.values()))


def can_take_turn(creature: Creature) -> bool:
    """Return False for a foe that cannot act, whose turn is skipped (T6)."""
    return creature.side == "party" or creature.can_act


def format_label(fight: Fight, group: Sequence[Creature]) -> str:
    if fight.options.by_sides:
        return group[0].side.capitalize()
    return split_name(group[0].name)[0] if len(group) > 1 else group[0].name


def get_current_group(fight: Fight) -> TurnGroup:
    """Return the creatures that have the turn: none with no order, or after the last turn."""
    return tuple(c for c in fight.creatures if c.id in fight.turn) if fight.turn else ()


def get_default_actor(fight: Fight) -> Creature | None:
    """Return the current group's first member that has yet to act, or else its last (T3).

    A member that cannot act is returned only if none can, so that its action is refused (M7).
    """
    group = get_current_group(fight)
    actors = [c for c in group if c.can_act] or group
    return next((c for c in actors if not c.acted), actors[-1] if actors else None)


def has_anyone_acted(fight: Fight) -> bool:
    """Return whether anyone has acted, moved, dealt damage or finished a turn in this round (T7).

    A hidden creature counts only by an action, as the players see nothing else of it (H5).
    """
    return fight.has_round_begun or any(
        c.acted or (not c.hidden and (c.moved_feet or (c.is_turn_over and can_take_turn(c))))
        for c in fight.creatures
    )


def is_initiative_due(fight: Fight) -> bool:
    """Return whether the round is waiting for new initiatives before its first turn (T7)."""
    is_waiting = fight.options.initiative_each_round and fight.turn == ()
    return is_waiting and not any(c.is_turn_over for c in fight.creatures)


def get_next_group(fight: Fight) -> TurnGroup:
    """Return the next group in this round, which is empty during the last turn."""
    return _find_next_turn(fight)[1]


def get_turn_transition(fight: Fight) -> tuple[TurnGroup, TurnGroup]:
    """Return the current and skipped creatures, whose turn ends, and the next group."""
    skipped, group = _find_next_turn(fight)
    return (*get_current_group(fight), *skipped), group


def _find_next_turn(fight: Fight) -> tuple[TurnGroup, TurnGroup]:
    skipped: list[Creature] = []
    for group in get_groups(fight) if fight.turn is not None else ():
        waiting = tuple(c for c in group if not c.is_turn_over and c.id not in (fight.turn or ()))
        if any(can_take_turn(c) for c in waiting if not c.hidden):
            return tuple(skipped), waiting
        skipped += (c for c in waiting if not c.hidden)  # independent of hidden members (H5)
        hidden = tuple(c for c in waiting if c.hidden)
        if any(map(can_take_turn, hidden)):
            return tuple(skipped), hidden
        skipped += hidden
    return tuple(skipped), ()


def _get_group_key(fight: Fight, creature: Creature) -> object:
    if fight.options.by_sides:
        return creature.side
    if creature.is_split:
        return creature.id
    return split_name(creature.name)[0].casefold(), creature.side, creature.initiative
