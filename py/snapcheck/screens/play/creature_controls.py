"""The controls for one creature, and their handlers."""

from snapcheck.app.app import App
from snapcheck.app.handlers import handler, repeatable_handler
from snapcheck.app.play_screen_state import PlayScreenState
from snapcheck.app.session import EncounterSession
from snapcheck.components.controls import Control
from snapcheck.rules import commands, preconditions
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.rules.fight import Fight
from snapcheck.screens.play.actions import ONE_AT_A_TIME_MESSAGE, QUICK_MOVE, tap_action
from snapcheck.screens.play.fallers import drop_creature, list_rescue_controls, rescue_creature
from snapcheck.screens.play.flight import list_flight_controls
from snapcheck.screens.play.keypad import open_keypad
from snapcheck.screens.play.panels import land_softly, open_panel
from snapcheck.screens.routes import open_route

_DAMAGE_CONTROL = Control("Damage", open_keypad(), "d")
_QUICK_MOVE_CONTROL = Control(
    QUICK_MOVE.label, tap_action(QUICK_MOVE.label, 1), css_class="variant-warning suggested",
    notes=("+1",),
)  # fmt: skip


@repeatable_handler
def step_creature(session: EncounterSession, creature_id: int, direction: int) -> None:
    position = session.fight.get_creature(creature_id).position + direction
    session.execute_command(commands.Move(creature_id, position))


@handler
def move_token(app: App, creature_id: int | None, position: int) -> None:
    """Move a dragged token, or the active creature if `creature_id` is None, as for a tap."""
    session, keypad = app.session, app.session.play.keypad
    is_after_attack = keypad and keypad.is_offered and not keypad.digits
    is_covered = session.play.panel not in (None, "place") and not is_after_attack
    if app.screen or session.history.current_state.pending or is_covered:
        return
    if is_after_attack:  # the attack is over, so a tap moves the attacker and not its target
        session.set_actor(None)
    fight, play = session.fight, session.play
    creature = fight.get_creature(creature_id) if creature_id else play.get_active_creature(fight)
    if creature is None:
        return
    is_group_move = play.is_group_action and creature.id in (fight.turn or ())
    IllegalCommandError.require(not is_group_move, ONE_AT_A_TIME_MESSAGE)
    if creature.status not in ("standing", "flying") and play.panel == "place":
        session.execute_and_deselect(commands.Rescue(creature.id, position))
    elif position != creature.position:
        session.execute_command(commands.Move(creature.id, position))


@handler
def toggle_hold(session: EncounterSession, creature_id: int) -> None:
    turn = session.fight.turn or ()
    group_ids = turn if session.play.is_group_action and creature_id in turn else ()
    is_holding = session.fight.get_creature(creature_id).holding
    session.execute_command(commands.Hold(creature_id, not is_holding, group_ids))


@handler
def set_down(app: App, creature_id: int, is_down: bool) -> None:
    app.session.execute_and_deselect(commands.SetDown(creature_id, is_down))
    app.show_screen(None)


@handler
def shove_creature(session: EncounterSession, creature_id: int) -> None:
    session.execute_and_deselect(commands.Shove(creature_id))


@handler
def reveal_creature(session: EncounterSession, creature_id: int) -> None:
    session.execute_and_deselect(commands.Reveal(creature_id))


@handler
def set_actor(session: EncounterSession, creature_id: int | None) -> None:
    session.set_actor(creature_id)


def list_row_controls(fight: Fight, play: PlayScreenState, creature: Creature) -> list[Control]:
    """Return the few controls for `creature` that are in view."""
    flight_controls = list_flight_controls(fight, play, creature)
    if creature.status == "carried":
        return [*flight_controls[:2], _DAMAGE_CONTROL]
    if not creature.has_position:
        catch = [control for control in flight_controls if control.label == "Carry"]
        return [*catch, *list_rescue_controls(fight, creature), _DAMAGE_CONTROL]
    is_actor = play.get_target(fight) is None
    has_moved_far = creature.is_past_half_speed and creature.can_act and not fight.ladder_wall
    has_moved_far &= not (creature.acted if fight.turn else play.has_selected_acted)
    may_fall = fight.is_aboard(creature) and (play.selected_id or fight.ladder_wall)
    candidates = [
        _create_reveal_control(creature),
        *flight_controls,
        _QUICK_MOVE_CONTROL if is_actor and has_moved_far and fight.has_ground else None,
        _create_hold_control(fight, creature) if is_actor else None,
        _create_fall_control(creature) if may_fall or len(fight.positions) == 1 else None,
    ]
    likeliest = list(filter(None, candidates))[:1]
    controls = _restrict_to_group(play, is_actor, [*_list_steps(fight, creature), *likeliest])
    return [*controls, _DAMAGE_CONTROL]


def list_creature_controls(fight: Fight, play: PlayScreenState) -> list[Control]:
    """Return the active creature's controls under More."""
    if (c := play.get_active_creature(fight)) is None:
        return []
    can_move, is_out_of_turn = (
        c.status in ("standing", "flying"),
        c.id not in (fight.turn or (c.id,)),
    )
    is_actor = play.get_target(fight) is None
    candidates = [
        *list_flight_controls(fight, play, c),
        Control("Place", open_panel("place")) if can_move and len(fight.positions) > 1 else None,
        Control("Rescued", rescue_creature(c.id)) if c.status == "carried" else None,
        _create_hold_control(fight, c),
        _create_fall_control(c) if can_move else None,
        Control("Shove", shove_creature(c.id), css_class="danger", notes=("save or fall",))
        if fight.is_aboard(c) and fight.scene.has_falls else None,
        Control("Soft landing", land_softly(c.id)) if c.status == "falling" else None,
        Control("Down", set_down(c.id, not c.is_down), "k", is_pressed=c.is_down)
        if c.hp_left != 0 else None,
        Control("Tag", open_route("tags", c.id), "t"),
        _create_reveal_control(c),
        Control("Act out of turn", set_actor(None if is_actor else c.id), is_pressed=is_actor)
        if is_out_of_turn and c.can_act and fight.has_ground else None,
        Control(f"Edit {c.name}", open_route("creature", c.id)),
    ]  # fmt: skip
    return _restrict_to_group(play, is_actor, list(filter(None, candidates)))


def _restrict_to_group(
    play: PlayScreenState, is_actor: bool, controls: list[Control]
) -> list[Control]:
    """While the whole group acts, disable the `controls` that would apply to one member only."""
    if not (play.is_group_action and is_actor):
        return controls
    group_actions = toggle_hold.name, tap_action.name
    error = ONE_AT_A_TIME_MESSAGE
    return [c if c.message.action in group_actions else c._replace(error=error) for c in controls]


def _list_steps(fight: Fight, creature: Creature) -> list[Control]:
    steps = [("west", -1, "ArrowLeft"), ("east", 1, "ArrowRight")]
    if wall := creature.status == "standing" and fight.ladder_wall:
        up = -1 if wall == "west" else 1
        steps = [("up", up, "ArrowUp"), ("down", -up, "ArrowDown")]
    controls = []
    for name, direction, key in steps if fight.has_ground or creature.is_airborne else ():
        position, message = creature.position + direction, step_creature(creature.id, direction)
        error = preconditions.get_move_error(fight, creature, position, overrule=False)
        controls.append(Control(f"Step {name}", message, key, error, icon=name))
    return controls


def _create_hold_control(fight: Fight, creature: Creature) -> Control | None:
    if preconditions.get_hold_error(fight, creature):
        return None
    return Control("Hold on", toggle_hold(creature.id), "h", is_pressed=creature.holding)


def _create_fall_control(creature: Creature) -> Control:
    return Control("Falls", drop_creature(creature.id), "f", css_class="danger")


def _create_reveal_control(creature: Creature) -> Control | None:
    if not creature.hidden:
        return None
    return Control("Reveal", reveal_creature(creature.id), css_class="primary")
