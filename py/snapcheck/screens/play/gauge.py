"""The momentum die, and the possible outcomes of the next check."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler, repeatable_handler
from snapcheck.app.session import EncounterSession
from snapcheck.caching import cache_results
from snapcheck.components.controls import create_button, create_switch, render_html
from snapcheck.components.dice import render_die
from snapcheck.rules.collapse_state import CollapseState
from snapcheck.rules.commands import SetMomentum
from snapcheck.rules.scene import Scene
from snapcheck.screens.routes import open_route
from snapcheck.storage.settings import OWN_DICE
from snapcheck.text import formatting


@repeatable_handler
def adjust_momentum(session: EncounterSession, change: int) -> None:
    session.execute_command(SetMomentum(session.fight.momentum + change))


@handler
def toggle_dice(app: App) -> None:
    app.set_setting(OWN_DICE, not app.settings.get_value(OWN_DICE))


@cache_results(32)
def render_gauge(
    scene: Scene, collapse: CollapseState, has_own_dice: bool | None, back: Markup | None = None
) -> Markup:
    """Render the gauge, with no controls if `has_own_dice` is None, as in the players' view.

    The button `back` replaces the die once the structure is destroyed.
    """
    title, outcomes = f"Momentum {collapse.momentum}", _render_check_outcomes(scene, collapse)
    if not scene.supports:
        title, outcomes = "Falling", "Each faller rolls, round by round"
    elif collapse.is_destroyed:
        title = formatting.capitalize_first(scene.final.name)
    is_headcount = collapse.is_ladder and collapse == collapse.normalize_momentum()
    note = "= headcount" if is_headcount else ""
    die: h.Node
    if collapse.is_destroyed:
        die = back
    elif has_own_dice is None:
        die = render_die(collapse.momentum, collapse.check_die)
    else:
        label = f"Momentum {collapse.momentum}: overrule"
        button = create_button(open_route("overrule"), "borderless", key="o", aria_label=label)
        die = button[render_die(collapse.momentum, collapse.check_die)]
    summary = h.p[h.b[title, " ", note and h.small[note]], h.span(class_="check-ranges")[outcomes]]
    switch = None if has_own_dice is None else _render_dice_switch(has_own_dice)
    return render_html(h.div(id="gauge")[die, summary, switch])


def _render_check_outcomes(scene: Scene, collapse: CollapseState) -> h.Node:
    if collapse.is_destroyed:
        return "No more checks"
    parts: list[h.Node] = []
    for faces, verdict in formatting.group_check_faces(collapse):
        text = f"{faces} {formatting.format_verdict(scene, verdict)}"
        parts += " · ", h.span(class_=verdict)[text]
    return parts[1:]


@cache_results(2)
def _render_dice_switch(is_on: bool) -> Markup:
    return render_html(create_switch("My own dice", toggle_dice(), is_on=is_on))
