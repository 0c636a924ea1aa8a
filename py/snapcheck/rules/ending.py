"""When a fight is over."""

from snapcheck.rules.fight import Fight


def is_decided(fight: Fight) -> bool:
    """Return whether nobody is falling, and either the scene or all of one side is gone."""
    if fight.fallers:
        return False
    initial = fight.creatures and fight.initial_state and fight.initial_state.creatures
    sides = {creature.side for creature in (*fight.creatures, *(initial or ()))}
    return not fight.has_ground or sides != {c.side for c in fight.creatures if c.can_act}


def has_ended(fight: Fight) -> bool:
    """Return whether the GM has finished `fight` or, failing a word, nothing is left to play."""
    if fight.fallers:
        return False
    if fight.is_finished is not None:
        return fight.is_finished
    return not (fight.has_ground or any(creature.is_airborne for creature in fight.creatures))
