"""Panels that replace the action buttons and leave the picture visible."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.play_screen_state import PanelName, PlayScreenState
from snapcheck.app.session import EncounterSession
from snapcheck.app.state import Route
from snapcheck.caching import cache_results
from snapcheck.components.controls import (
    Message,
    create_button,
    format_bool,
    render_button,
    render_html,
    render_icon_button,
)
from snapcheck.components.markup import render_template
from snapcheck.rules import commands, preconditions
from snapcheck.rules.collapse_state import SUPPORTS
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight
from snapcheck.rules.names import split_name
from snapcheck.rules.roster import copy_creature
from snapcheck.rules.scene import Scene
from snapcheck.rules.terrain import get_footing
from snapcheck.screens.routes import open_route
from snapcheck.text import formatting

_MOVABLE_STATUSES = ("standing", "flying")  # Place rescues a creature with any other


@handler
def open_panel(app: App, name: PanelName | None) -> None:
    session = app.session
    session.require_no_pending_command()
    if name == "add" and not session.fight.creatures:  # there is no creature to copy
        app.request_screen(Route("new-creature"))
    else:
        session.set_panel(name)


@handler
def cut_support(app: App, support: int, actor_id: int | None) -> None:
    app.session.execute_action(commands.Cut(support, actor_id))
    app.show_screen(None)  # to show the result, and any card that it opens


@handler
def fray_support(session: EncounterSession, support: int, actor_id: int | None) -> None:
    session.execute_action(commands.Fray(support, actor_id))


@handler
def mend_support(session: EncounterSession, support: int) -> None:
    session.execute_command(commands.Mend(support))


@handler
def move_creature(session: EncounterSession, creature_id: int, position: int) -> None:
    if session.fight.get_creature(creature_id).status in _MOVABLE_STATUSES:
        session.execute_command(commands.Move(creature_id, position, overrule=True))
    else:
        session.execute_and_deselect(commands.Rescue(creature_id, position))


@handler
def land_softly(session: EncounterSession, creature_id: int) -> None:
    session.execute_and_deselect(commands.LandSoftly(creature_id))


@handler
def add_reinforcement(session: EncounterSession, creature_id: int) -> None:
    session.execute_command(commands.Add((copy_creature(session.fight, creature_id),)))
    session.set_panel("add")  # the GM usually adds several


def render_panel(name: PanelName, fight: Fight, play: PlayScreenState) -> Markup:
    actor, creature = play.get_actor(fight), play.get_active_creature(fight)
    if name == "attack":
        title = f"Attack {formatting.add_article(fight.scene.support)}"
        body = render_supports(fight, actor.id if actor else None)
    elif name == "place" and creature:
        verb = "Move" if creature.status in _MOVABLE_STATUSES else "Rescue"
        title, body = f"{verb} {creature.name} to…", _render_positions(fight, creature)
    else:
        title, body = "Reinforcements", _render_reinforcements(fight)
    return render_panel_frame(name, title, body)


def render_panel_frame(name: PanelName, title: str, body: Markup) -> Markup:
    close = render_icon_button("close", "Close", open_panel(None))
    return render_template(
        t'<section id="dock" class="card panel" aria-label="{title}" tabindex="-1"'
        t' data-focus="{name}"><header><h2>{title}</h2>{close}</header>'
        t'<div class="body">{body}</div></section>'
    )


def render_supports(fight: Fight, actor_id: int | None) -> Markup:
    """Render each support's buttons. `actor_id` is the attacker, or None if the GM overrules."""
    return _render_supports(fight.scene, fight.lost, fight.frayed, actor_id)


@cache_results(16)
def _render_supports(
    scene: Scene, lost: tuple[int, ...], frayed: tuple[int, ...], actor_id: int | None
) -> Markup:
    cells = []
    for support, name in zip(SUPPORTS, scene.supports, strict=True):
        destroy = ("Cut" if scene.swings else "Destroy", cut_support(support, actor_id), "danger")
        damage = ("Fray" if scene.swings else "Damage", fray_support(support, actor_id), None)
        repair = ("Mend", mend_support(support), None)
        state = "gone" if support in lost else "damaged" if support in frayed else ""
        options = {"gone": (repair,), "damaged": (destroy, repair), "": (destroy, damage)}[state]
        buttons = [
            create_button(message, css_class, aria_label=f"{verb} {name}")[verb]
            for verb, message, css_class in options
        ]
        cells.append(h.div[h.p[name, state and h.em[f" {state}"]], h.div(class_="row")[buttons]])
    return render_html(h.div(class_="supports")[cells])


def _render_positions(fight: Fight, creature: Creature) -> Markup:
    is_move = creature.status in _MOVABLE_STATUSES
    sides = {c.position: c.side for c in fight.aboard}
    banks, spaces = [], []
    for position in range(fight.east_bank + 1) if creature.status == "flying" else fight.positions:
        message = move_creature(creature.id, position)
        if is_move:
            error = preconditions.get_move_error(fight, creature, position, overrule=True)
        else:
            error = preconditions.get_position_error(fight, position)
        if fight.is_space(position):
            footing, side = get_footing(fight, position), sides.get(position)
            spaces.append(render_space_button(message, position, footing, error, side))
        else:
            label = formatting.format_position_label(fight, position)
            is_out_of_reach = creature.status == "standing" and fight.is_out_of_reach(
                creature.position, position
            )
            note = is_out_of_reach and h.small[" (out of reach)"]
            banks.append(create_button(message, error=error)[label, note])
    if creature.status == "falling":
        banks.append(create_button(land_softly(creature.id))["Soft landing"])
    return render_template(
        t'<div class="row">{render_html(banks)}</div><div class="spaces">{spaces}</div>'
    )


@cache_results(512)
def render_space_button(
    message: Message,
    space: int,
    footing: commands.Footing,
    error: str | None = None,
    occupant: str | None = None,
    is_selected: bool | None = None,
) -> Markup:
    """Render the button for `space`. `occupant` is the side of a creature that stands on it."""
    label = f"Space {space}" + {"sound": "", "worn": ", difficult", "gap": ", open"}[footing]
    label += f", with {occupant}" if occupant else ""
    pressed = None if is_selected is None else format_bool(is_selected)
    button = create_button(
        message, footing, error=error, aria_label=label, data_held=occupant, aria_pressed=pressed
    )
    return render_html(button[space])


def _render_reinforcements(fight: Fight) -> Markup:
    """Render a button that copies each kind of creature in `fight`, foes first."""
    ids_by_stem: dict[str, int] = {}
    for creature in sorted(fight.creatures, key=lambda c: c.side == "party"):
        stem, number = split_name(creature.name)
        # A party member with no number is unique.
        if number or creature.side == "foes" or not fight.has_ground:
            ids_by_stem.setdefault(stem, creature.id)
    buttons = [render_button("Someone new…", open_route("new-creature"), "primary")]
    for stem, creature_id in ids_by_stem.items():
        buttons.append(render_button(f"Another {stem}", add_reinforcement(creature_id)))
    return render_template(t'<div class="option-grid">{buttons}</div>')
