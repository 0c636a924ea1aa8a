"""The controls for flying and carrying (A1, A2). Each appears only where it can be used."""

from snapcheck.app.handlers import handler
from snapcheck.app.play_screen_state import PlayScreenState
from snapcheck.app.session import EncounterSession
from snapcheck.components.controls import Control
from snapcheck.rules import commands, preconditions
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight
from snapcheck.screens.play.fallers import drop_creature
from snapcheck.screens.play.panels import open_panel


@handler
def take_off(session: EncounterSession, creature_id: int) -> None:
    session.execute_command(commands.TakeOff(creature_id))


@handler
def touch_down(session: EncounterSession, creature_id: int) -> None:
    session.execute_command(commands.TouchDown(creature_id))


@handler
def carry_creature(session: EncounterSession, carrier_id: int, passenger_id: int) -> None:
    session.execute_command(commands.Carry(carrier_id, passenger_id))
    if session.play.selected_id == passenger_id:  # so that the carrier's controls show
        session.select_creature(None)


def list_flight_controls(fight: Fight, play: PlayScreenState, creature: Creature) -> list[Control]:
    """Return the controls for `creature`, the likeliest first."""
    actor, controls = play.get_actor(fight), list_drop_controls(fight, creature)
    if creature.status == "carried":
        controls.append(_create_drop_control(creature))
    if actor and not preconditions.get_carry_error(actor, creature):
        controls.append(
            Control("Carry", carry_creature(actor.id, creature.id), subject=creature.name)
        )
    if creature.status == "flying":
        controls.append(Control("Carry", open_panel("carry")))
    if not preconditions.get_take_off_error(fight, creature):
        controls.append(Control("Take off", take_off(creature.id)))
    if creature.is_airborne and not preconditions.get_position_error(fight, creature.position):
        label = "Set down" if creature.status == "carried" else "Touch down"
        controls.append(Control(label, touch_down(creature.id)))
    return controls


def list_drop_controls(fight: Fight, carrier: Creature) -> list[Control]:
    return list(map(_create_drop_control, fight.get_passengers(carrier)))


def _create_drop_control(passenger: Creature) -> Control:
    return Control(f"Drop {passenger.name}", drop_creature(passenger.id), css_class="danger")
