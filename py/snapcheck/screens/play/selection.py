"""The line that says who acts on whom, above the active creature's controls."""

from collections.abc import Sequence

from markupsafe import Markup

from snapcheck.app.handlers import handler
from snapcheck.app.play_screen_state import DropOffer, PlayScreenState, get_group_actors
from snapcheck.app.session import EncounterSession
from snapcheck.components.controls import Control, render_control
from snapcheck.components.layout import render_empty_region
from snapcheck.components.markup import render_template
from snapcheck.rules import preconditions, turn_order
from snapcheck.rules.commands import Remove
from snapcheck.rules.creature import Creature
from snapcheck.rules.distances import format_distance
from snapcheck.rules.fight import Fight
from snapcheck.rules.visibility import get_counted_hidden
from snapcheck.screens.play.creature_controls import list_row_controls, reveal_creature
from snapcheck.screens.play.fallers import describe_fall, list_rescue_controls
from snapcheck.screens.play.flight import list_drop_controls
from snapcheck.screens.play.gauge import adjust_momentum
from snapcheck.screens.play.panels import open_panel
from snapcheck.screens.play.stakes import describe_cue
from snapcheck.screens.routes import open_route
from snapcheck.text import formatting

_HEADCOUNT_CONTROLS = (
    Control("One leaves the ladder", adjust_momentum(-1)),
    Control("One joins it", adjust_momentum(1)),
)


def render_selection(fight: Fight, play: PlayScreenState) -> Markup:
    if isinstance(play.panel, DropOffer):
        carrier = fight.get_creature(play.panel.carrier_id)
        controls = [*list_drop_controls(fight, carrier)[:3], Control("Keep hold", open_panel(None))]
        return _render_region([carrier.name, " is hit"], "Does it keep hold?", controls)
    if (actor := play.get_actor(fight)) is None:
        return _render_no_selection(fight)
    target = play.get_target(fight)
    if play.panel == "carry":
        cancel = Control("Cancel", open_panel(None))
        return _render_region([(target or actor).name, " carries whom?"], "Tap them.", [cancel])
    creature, title = target or actor, [actor.name + " (out of turn)" * play.is_out_of_turn(fight)]
    if play.is_group_action:
        title = [f"All {len(get_group_actors(fight))}"]
    if target:
        title += " → ", target.name
    if play.selected_id and creature.armour is not None:
        title += [""] * (not target) * 2 + [f", armour {creature.armour}"]
    # Whatever affects the actor's actions has priority over the target's position (M7).
    status = preconditions.get_act_error(actor) or _describe_status(fight, actor, creature)
    return _render_region(title, status, list_row_controls(fight, play, creature))


@handler
def remove_everyone(session: EncounterSession) -> None:
    session.execute_command(Remove(tuple(creature.id for creature in session.fight.creatures)))


def render_welcome() -> Markup:
    """Render what a first visit shows in place of the hint, until anything is done."""
    controls = [
        Control("Set up my fight", open_route("new-encounter")),
        Control("Counter only", remove_everyone()),
        Control("Just a fall", open_route("falling")),
    ]
    status = "It runs a fight on a collapsing bridge. Try this one, or:"
    return _render_region(["Snapcheck, for game masters"], status, controls)


def _describe_status(fight: Fight, actor: Creature, creature: Creature) -> str:
    """Give a foe its cue, or else say where `creature` is and whether `actor` is aboard."""
    if creature.status == "falling":
        return describe_fall(fight, creature)
    is_choosing = actor.side == "foes" and fight.is_aboard(actor) and not actor.moved_feet
    if is_choosing and creature is actor:
        return describe_cue(fight)
    distance = format_distance(creature.moved_feet, fight.options.metric)
    parts = [
        formatting.capitalize_first(formatting.describe_location(fight, creature)),
        f"moved {distance}" * bool(creature.moved_feet),
    ]
    if passengers := fight.get_passengers(creature):
        parts.append(f"carrying {formatting.format_list([c.name for c in passengers], limit=2)}")
    elif fight.has_ground and not (
        fight.is_aboard(actor) or (creature.is_airborne and creature is actor)
    ):
        subject = "" if creature is actor else f"{actor.name} is "
        parts.append(f"{subject}not aboard, but actions count")
    elif creature is not actor and creature.status in ("standing", "flying"):
        parts.append("a space or arrow moves the target")
    return " · ".join(filter(None, parts))


def _render_no_selection(fight: Fight) -> Markup:
    """Render the headcount, the most urgent faller, a hidden climber, or a hint on the rules."""
    if fight.collapse.is_ladder and not fight.creatures:
        return _render_region([], "Momentum is how many hang from it.", _HEADCOUNT_CONTROLS)
    if fallers := fight.fallers:
        faller = min(fallers, key=lambda c: (not c.flies, not fight.is_fall_due(c)))
        title = [
            faller.name,
            " is falling" + f", with {len(fallers) - 1} more" * (len(fallers) > 1),
        ]
        controls = list_rescue_controls(fight, faller)
        return _render_region(title, describe_fall(fight, faller), controls)
    if climbers := get_counted_hidden(fight):
        warning = f"The ladder’s headcount gives away hidden {climbers[0].name}."
        return _render_region([], warning, [Control("Reveal", reveal_creature(climbers[0].id))])
    if not fight.has_ground:
        return render_empty_region("selection")
    return render_template(t'<div id="selection"><p class="note">{_get_hint(fight)}</p></div>')


def _get_hint(fight: Fight) -> str:
    if turn_order.get_next_group(fight):
        return "Enter this round’s initiative, or tap Next to keep the order."
    if fight.turn is not None or fight.all_have_acted:
        return "Everyone has acted. End the round when you are ready."
    if fight.collapse.is_ladder:
        return "On the ladder, momentum is how many hang from it. A +2 still rolls a check."
    return (
        f"Actions add momentum. Each +2, and each round’s end, rolls a d{fight.options.check_die}: "
        f"under momentum, {formatting.add_article(fight.scene.support)} "
        f"{formatting.get_loss_verb(fight.scene)}."
    )


def _render_region(title: Sequence[str], status: str, controls: Sequence[Control]) -> Markup:
    """Render the region. `title` alternates names, which CSS may truncate, and fixed text."""
    parts = [
        render_template(t"<i>{part}</i>" if index % 2 else t"<span>{part}</span>")
        for index, part in enumerate(title)
    ]
    return render_template(
        t'<div id="selection"><p><b>{parts}</b> <small>{status}</small></p>'
        t'<div class="row">{list(map(render_control, controls))}</div></div>'
    )
