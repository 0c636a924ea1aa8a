"""The selection, turn markers and tap handler that a picture adds to the tokens."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from snapcheck.components.controls import Message
from snapcheck.rules.fight import Fight


class Focus(NamedTuple):
    selected_id: int | None = None
    on_token_tap: Callable[[int], Message] | None = None  # takes the creature's id
    current_ids: tuple[int, ...] = ()  # the creatures whose turn it is
    next_ids: tuple[int, ...] = ()


NO_FOCUS = Focus()


def get_turn_markers(
    fight: Fight, current_ids: Collection[int], next_ids: Collection[int]
) -> dict[int, str]:
    """Map creature ids to "now" or "next". Omit a foe that cannot act if others in its turn can."""
    markers: dict[int, str] = {}
    for marker, creature_ids in (("next", next_ids), ("now", current_ids)):
        group = [c for c in fight.creatures if c.id in creature_ids]
        actors = [c for c in group if c.side == "party" or c.can_act] or group
        markers |= {c.id: marker for c in actors}
    return markers
