"""The play screen's state apart from the fight: the actor, the selection and the open panel."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from snapcheck.history.play_state import PlayState
from snapcheck.rules import turn_order
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight

type PanelName = Literal["more", "attack", "add", "place", "carry", "cover"]


class Keypad(NamedTuple):
    targets: Mapping[int, bool]  # by creature id: whether it takes half
    digits: str = ""
    is_offered: bool = False  # an action on a target opened it, and the actions stay available

    def toggle_target(self, creature_id: int) -> Keypad:
        targets = dict(self.targets)
        if targets.pop(creature_id, None) is None:
            targets[creature_id] = False
        return self._replace(targets=targets)

    def undo_tap(self) -> Keypad | None:
        """Take back the last digit, or else the last added target, or else close."""
        if self.digits:
            return self._replace(digits=self.digits[:-1])
        return self.toggle_target(list(self.targets)[-1]) if len(self.targets) > 1 else None

    def get_amounts(self) -> tuple[int, ...]:
        return tuple(int(self.digits) // (2 if is_half else 1) for is_half in self.targets.values())


class DropOffer(NamedTuple):
    """A carrier has taken damage (A2)."""

    carrier_id: int


type Panel = PanelName | Keypad | DropOffer


class PlayScreenState(NamedTuple):
    selected_id: int | None = None
    actor_id: int | None = None  # chosen for the next action: in a shared turn, or out of turn
    has_selected_acted: bool = False  # since it was selected, which makes it an attacker
    inspected_id: int | None = None  # its note replaces the caption, until the next tap
    panel: Panel | None = None
    is_group_action: bool = False  # the next action is taken by all who have the turn
    shows_gone: bool = False  # the roster includes the creatures that are out of the fight

    @property
    def keypad(self) -> Keypad | None:
        return self.panel if isinstance(self.panel, Keypad) else None

    @property
    def amount_error(self) -> str | None:
        """Why nothing may close the keypad just now: that would discard a typed amount."""
        digits = self.keypad and self.keypad.digits
        return f"Deal or heal the {digits} first, or close the keypad." if digits else None

    def get_actor(self, fight: Fight) -> Creature | None:
        """Return the creature that an action is credited to (T3)."""
        can_selected_act = not fight.turn or self.selected_id in fight.turn
        if actor_id := self.actor_id or (can_selected_act and self.selected_id):
            return fight.get_creature(actor_id)
        return turn_order.get_default_actor(fight)

    def get_target(self, fight: Fight) -> Creature | None:
        """Return the selected creature, unless it is the actor."""
        actor = self.get_actor(fight)
        if self.selected_id and actor and actor.id != self.selected_id:
            return fight.get_creature(self.selected_id)
        return None

    def get_active_creature(self, fight: Fight) -> Creature | None:
        """Return the creature whose controls are shown: the target, or else the actor."""
        return self.get_target(fight) or self.get_actor(fight)

    def is_out_of_turn(self, fight: Fight) -> bool:
        return bool(self.actor_id and self.actor_id not in (fight.turn or ()))

    def with_selection(self, fight: Fight, creature_id: int | None) -> PlayScreenState:
        """Select `creature_id`, which becomes the actor if it has the turn. None clears both."""
        state = self._replace(selected_id=creature_id, has_selected_acted=False)
        if creature_id is None:
            return state._replace(actor_id=None)
        if creature_id in (fight.turn or ()) and not self.is_out_of_turn(fight):
            return state._replace(actor_id=creature_id, is_group_action=False)
        return state

    def drop_invalid(self, state: PlayState) -> PlayScreenState:
        """Drop whatever does not apply to `state`, such as a selection that Undo has removed."""
        fight, panel = state.displayed_fight, self.panel
        ids = {creature.id for creature in fight.creatures}
        selected_id = self.selected_id if self.selected_id in ids else None
        if isinstance(panel, Keypad):  # it waits behind the cards that an attack brings
            panel = panel._replace(targets={k: v for k, v in panel.targets.items() if k in ids})
        elif isinstance(panel, DropOffer):
            panel = (
                panel if any(c.carrier_id == panel.carrier_id for c in fight.creatures) else None
            )
        elif state.pending or (panel in ("place", "carry") and not (selected_id or fight.turn)):
            panel = None
        return self._replace(
            selected_id=selected_id,
            actor_id=self.actor_id if fight.turn and self.actor_id in ids else None,
            inspected_id=self.inspected_id if self.inspected_id in ids else None,
            panel=panel,
            is_group_action=self.is_group_action and len(get_group_actors(fight)) > 1,
        )


def get_group_actors(fight: Fight) -> list[Creature]:
    """Return the creatures that take part in a group action (T4)."""
    return [c for c in turn_order.get_current_group(fight) if c.is_upright]
