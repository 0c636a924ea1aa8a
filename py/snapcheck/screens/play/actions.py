"""The actions: which are in the main row and which under More, and the odds that each shows."""

from typing import NamedTuple

from snapcheck.app.handlers import handler, repeatable_handler
from snapcheck.app.play_screen_state import PlayScreenState, get_group_actors
from snapcheck.app.session import EncounterSession
from snapcheck.caching import cache_results
from snapcheck.components.controls import Control
from snapcheck.odds.risk import NO_RISK, get_action_risk, get_round_end_risk
from snapcheck.rules import commands, preconditions
from snapcheck.rules.actions import get_jump_effect
from snapcheck.rules.builtin_scenes import BLANK, BUILTIN_SCENES
from snapcheck.rules.collapse_state import CollapseState
from snapcheck.rules.fight import Fight
from snapcheck.rules.scene import Action, Effect, Scene
from snapcheck.screens.play.panels import open_panel
from snapcheck.text import formatting

ONE_AT_A_TIME_MESSAGE = "They do that one at a time: turn All off first."
QUICK_MOVE = Action("Quick move", "+1")

_ROW_LENGTH = 4
_GENERIC_ACTIONS = QUICK_MOVE, Action("Wild move", "+2")  # a scene's own are only examples (M3)
_BUILTIN_ACTIONS = {action for scene in (*BUILTIN_SCENES, BLANK) for action in scene.actions}
_SHORTCUT_KEYS: dict[Effect, str] = {"-1": "0", "+1": "1", "+2": "2", "trigger": "x"}
_CSS_CLASSES = {-1: "variant-success", 1: "variant-warning", 2: "variant-danger"}


class ActionControls(NamedTuple):
    row: tuple[Control, ...] = ()
    others: tuple[Control, ...] = ()  # under More


@repeatable_handler
def tap_action(session: EncounterSession, label: str, effect: int) -> None:
    command = (
        commands.GroupAct(label, effect, session.fight.turn or ())
        if session.play.is_group_action
        else commands.Act(label, effect, session.get_actor_id())
    )
    session.execute_action(command, can_hit=True)


@handler
def jump_gap(session: EncounterSession) -> None:
    session.execute_action(commands.Jump(session.get_actor_id()))


def get_action_controls(fight: Fight, play: PlayScreenState) -> ActionControls:
    if not fight.has_ground:
        return ActionControls()
    actor = play.get_actor(fight)
    errors: tuple[str | None, ...]
    if play.is_group_action:
        actor_count, errors = len(get_group_actors(fight)), (None, *[ONE_AT_A_TIME_MESSAGE] * 2)
    else:
        error = preconditions.get_act_error(actor)
        actor_count, errors = 1, (error, error, preconditions.get_jump_error(fight, actor))
    if play.amount_error:
        errors = (play.amount_error,) * len(errors)
    return _create_controls(
        fight.scene, fight.collapse, actor_count, get_jump_effect(actor), errors
    )


def list_prices(fight: Fight) -> list[Control]:
    """Return the first action of each effect that changes the odds, for the players."""
    controls = get_action_controls(fight, PlayScreenState()).row
    prices: dict[tuple[str, ...], Control] = {}
    for control in controls:
        if control.css_class:
            prices.setdefault(control.notes, control)
    return list(prices.values())


@cache_results(32)
def _create_controls(
    scene: Scene,
    collapse: CollapseState,
    actor_count: int,
    jump_effect: int,
    errors: tuple[str | None, ...],  # of an action, a trigger and a jump
) -> ActionControls:
    error, trigger_error, jump_error = errors
    unused_keys = dict(_SHORTCUT_KEYS)  # each is assigned to the first action with its effect
    controls: dict[Action | None, Control] = {}  # None is the jump
    for action in dict.fromkeys((*scene.actions, *_GENERIC_ACTIONS)):
        label, key = action.label, unused_keys.pop(action.effect, None)
        if action.effect == "trigger":
            notes: tuple[str, ...] = ("no check",)
            controls[action] = Control(label, open_panel("attack"), key, trigger_error, None, notes)
        else:
            effect = int(action.effect)
            notes, css_class = _describe_odds(scene, collapse, effect, actor_count)
            controls[action] = Control(
                label, tap_action(label, effect), key, error, css_class, notes
            )
    if scene.gaps:
        notes, css_class = _describe_odds(scene, collapse, jump_effect, 1)
        controls[None] = Control(f"Jump {scene.gap}", jump_gap(), "j", jump_error, css_class, notes)
    row = tuple(controls.pop(action) for action in _select_row(scene, collapse.is_ladder))
    return ActionControls(row, tuple(controls.values()))


@cache_results(8)
def _select_row(scene: Scene, is_ladder: bool) -> list[Action | None]:
    """Return the actions of the main row, ordered by effect, with None for the jump.

    A GM's own actions have priority. Then come one of each effect, the jump, and the others.
    """
    effects: list[Effect] = ["+1", "+2", "trigger"] if is_ladder else ["-1", "+1", "+2"]
    own = [action for action in scene.actions if action not in _BUILTIN_ACTIONS]
    first_by_effect = {a.effect: a for a in reversed((*own, *scene.actions, *_GENERIC_ACTIONS))}
    candidates: list[Action | None] = [a for a in own if not (is_ladder and a.effect == "-1")]
    candidates += filter(None, map(first_by_effect.get, effects))
    if not is_ladder:  # nobody jumps there, and a second action of one effect does nothing new
        triggers = [action for action in scene.actions if action.effect == "trigger"]
        candidates += *[None] * scene.gaps, *triggers, *scene.actions
    order = list(_SHORTCUT_KEYS)
    selected = list(dict.fromkeys(candidates))[:_ROW_LENGTH]
    return sorted(selected, key=lambda action: order.index(action.effect) if action else 2.5)


def _describe_odds(
    scene: Scene, collapse: CollapseState, effect: int, actor_count: int
) -> tuple[tuple[str, ...], str | None]:
    """Return the notes and the CSS class of an action that `actor_count` creatures take."""
    sign = formatting.format_signed(effect) + f" ×{actor_count}" * (actor_count > 1)
    if (risk := get_action_risk(collapse, effect, actor_count)) != NO_RISK:
        return (sign, formatting.describe_risk(scene, risk)), _CSS_CLASSES[effect]
    if collapse.is_ladder:
        return ("no check",), None
    after = collapse
    for _ in range(actor_count):
        after = after.apply_action(effect)
    change = formatting.describe_risk_change(*map(get_round_end_risk, (collapse, after)))
    return (sign, change), _CSS_CLASSES[effect]
