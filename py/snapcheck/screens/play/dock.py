"""The row of actions, and the More panel."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.play_screen_state import PlayScreenState
from snapcheck.components.controls import (
    Control,
    render_control,
    render_html,
)
from snapcheck.components.markup import render_template
from snapcheck.rules.fight import Fight
from snapcheck.screens.play.actions import get_action_controls
from snapcheck.screens.play.creature_controls import list_creature_controls
from snapcheck.screens.play.panels import open_panel, render_panel_frame

_MORE_CONTROL = Control("More", open_panel("more"), ".", css_class="more-button")
_ADD_CONTROL = Control("Add a creature", open_panel("add"), "a")
_EMPTY_NOTE = render_html(h.p(class_="note")["Nothing is left to shake."])
_FALLING_NOTE = render_html(
    h.p(class_="note")["End round settles whatever is due. Until then, anyone can be rescued."]
)


def find_shortcut(fight: Fight, play: PlayScreenState, key: str) -> Control | None:
    """Return the control under More whose shortcut is `key`."""
    controls = (*get_action_controls(fight, play).others, *list_creature_controls(fight, play))
    return next((control for control in (*controls, _ADD_CONTROL) if control.key == key), None)


def render_actions(fight: Fight, play: PlayScreenState) -> Markup:
    row = list(map(render_control, get_action_controls(fight, play).row))
    buttons = row or (_FALLING_NOTE if fight.fallers else _EMPTY_NOTE)
    return render_template(
        t'<div id="dock" class="actions" role="group" aria-label="Actions">'
        t"{buttons}{render_control(_MORE_CONTROL._replace(error=play.amount_error))}</div>"
    )


def render_more_panel(fight: Fight, play: PlayScreenState) -> Markup:
    actor, creature = play.get_actor(fight), play.get_active_creature(fight)
    actions = list(map(render_control, (*get_action_controls(fight, play).others, _ADD_CONTROL)))
    if fight.cover:
        actions.append(render_control(Control("Cover", open_panel("cover"))))
    body = render_template(t'<div class="actions">{actions}</div>')
    if creature:
        buttons = list(map(render_control, list_creature_controls(fight, play)))
        body += render_template(t'<h3>{creature.name}</h3><div class="actions">{buttons}</div>')
    has_two_subjects = actor and creature != actor and fight.has_ground
    return render_panel_frame(
        "more", f"{actor.name} acts" if actor and has_two_subjects else "More", body
    )
