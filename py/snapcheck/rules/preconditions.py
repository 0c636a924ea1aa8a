"""Preconditions of commands. Each `get_*_error` returns a message for the GM, or None if allowed.

The engine raises the message, and the screens use it to disable a button.
"""

from snapcheck.rules.creature import WEST_BANK, Creature
from snapcheck.rules.fight import Fight


def get_scene_error(fight: Fight) -> str | None:
    """Require a scene that is not destroyed, as actions, checks and support damage do."""
    if fight.has_ground:
        return None
    if fight.lost:
        return f"Every {fight.scene.support} is gone: nothing is left to shake."
    return "There is nothing here but the fall."


def get_position_error(fight: Fight, position: int) -> str | None:
    if not WEST_BANK <= position <= fight.east_bank:
        return f"There is nothing past the {fight.scene.bank}."
    if position not in fight.positions:
        return "Nothing is left there to stand on."
    if fight.is_open_gap(position):
        return f"Space {position} is an open {fight.scene.gap}. Jump it, or pick a place past it."
    return None


def get_valid_positions(fight: Fight) -> list[int]:
    return [position for position in fight.positions if not fight.is_open_gap(position)]


def get_act_error(creature: Creature | None) -> str | None:
    if creature is None or creature.can_act:
        return None
    if creature.status not in ("landed", "out"):
        return f"{creature.name} is down, and cannot act until healed."
    state = "is on the ground below" if creature.status == "landed" else creature.fate or "is out"
    return f"{creature.name} {state}, and cannot act until rescued."


def get_presence_error(creature: Creature) -> str | None:
    return None if creature.has_position else f"{creature.name} has to be rescued first."


def get_standing_error(creature: Creature) -> str | None:
    return (
        f"{creature.name} is in the air." if creature.is_airborne else get_presence_error(creature)
    )


def get_take_off_error(fight: Fight, creature: Creature) -> str | None:
    if not (creature.flies and fight.scene.supports):
        return f"{creature.name} cannot fly here."
    if creature.status == "flying":
        return f"{creature.name} is in the air already."
    return get_act_error(creature)


def get_carry_error(carrier: Creature, passenger: Creature) -> str | None:
    if carrier.status != "flying":
        return f"{carrier.name} has to take off first."
    if passenger.status == "flying" or passenger.carrier_id == carrier.id:
        return f"{passenger.name} is in the air already."
    return None if passenger.status == "falling" else get_presence_error(passenger)


def get_resolve_all_error(fight: Fight) -> str | None:
    """Require fallers, and nobody aboard (F9)."""
    if fight.aboard:
        return f"{fight.aboard[0].name} is still aboard."
    return None if fight.fallers else "Nobody is falling."


def get_move_error(
    fight: Fight, creature: Creature, position: int, *, overrule: bool
) -> str | None:
    """Require a valid move. `overrule` allows a bank that is out of reach (R6)."""
    if creature.status == "carried":
        return f"{creature.name} is being carried."
    if creature.status == "flying" and WEST_BANK <= position <= fight.east_bank:
        overrule = True
    elif error := get_presence_error(creature) or get_position_error(fight, position):
        return error
    if position == creature.position:
        return f"{creature.name} is there already."
    if not overrule and fight.is_out_of_reach(creature.position, position):
        return f"That is out of reach: nothing joins it to where {creature.name} is."
    return None


def get_hold_error(fight: Fight, creature: Creature) -> str | None:
    """Require that `creature` can take hold or let go (R10)."""
    if not fight.scene.has_holding:
        return "Holding on does not help in this scene."
    if not fight.is_aboard(creature):
        return f"{creature.name} has nothing to hold on to there."
    if creature.is_down:
        return f"{creature.name} is down, and cannot hold on."
    if fight.is_hanging(creature.position):
        return f"{creature.name} is hanging, and holds on anyway."
    return None


def get_jump_error(fight: Fight, jumper: Creature | None) -> str | None:
    """Require a scene with gaps, and a `jumper` that can act and is not hanging (P4)."""
    if not fight.scene.gaps:
        return "This scene has nothing to jump."
    if jumper is None:
        return None
    if fight.is_aboard(jumper) and fight.is_hanging(jumper.position):
        return f"{jumper.name} cannot jump while hanging on."
    return get_standing_error(jumper) or get_act_error(jumper)
