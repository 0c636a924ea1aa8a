"""Assembles the play screen from its regions."""

from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.loading import resume_encounter
from snapcheck.app.play_screen_state import PlayScreenState
from snapcheck.caching import cache_results
from snapcheck.components import log
from snapcheck.components.controls import (
    create_button,
    render_button,
    render_html,
    render_icon,
    render_icon_button,
)
from snapcheck.components.layout import Page, render_empty_region
from snapcheck.components.markup import render_template
from snapcheck.history.history import History
from snapcheck.illustration import render_picture
from snapcheck.illustration.focus import Focus
from snapcheck.rules import turn_order
from snapcheck.rules.ending import has_ended
from snapcheck.rules.fight import Fight, create_default_fight
from snapcheck.rules.questions import LetGo, SavingThrows
from snapcheck.screens.play.card import render_card
from snapcheck.screens.play.controls import render_controls
from snapcheck.screens.play.cover import render_cover
from snapcheck.screens.play.dock import render_actions, render_more_panel
from snapcheck.screens.play.ending import format_public_ending, render_ending_card
from snapcheck.screens.play.gauge import render_gauge
from snapcheck.screens.play.keypad import render_keypad
from snapcheck.screens.play.panels import render_panel
from snapcheck.screens.play.roster import render_roster, select_creature
from snapcheck.screens.play.selection import render_selection, render_welcome
from snapcheck.screens.play.stakes import render_stakes
from snapcheck.screens.routes import open_route
from snapcheck.screens.visibility_badge import render_visibility_badge
from snapcheck.storage.settings import BEFORE_FALL_ID, OWN_DICE
from snapcheck.text.captions import describe_scene, format_caption

_SAMPLE_FIGHT = create_default_fight()
_SIDE_LOG_ENTRY_COUNT = 12
_MAX_NOTE_PREVIEW_LENGTH = 300
_SHARE_BUTTON = render_icon_button("share", "Share", open_route("share"), key="s")
_TITLE_BUTTONS = _SHARE_BUTTON + render_icon_button("menu", "Menu", open_route("menu"), key="m")
_LOG_BUTTON = render_html(
    create_button(open_route("log"), "borderless", key="l", aria_label="Log")[render_icon("east")]
)


class PlayViewModel(NamedTuple):
    """What the play screen shows, apart from the encounter."""

    play: PlayScreenState = PlayScreenState()
    has_own_dice: bool = False
    caption: str = ""  # replaces the latest event
    has_previous_fight: bool = False  # this is a standalone fall, opened from another fight
    visibility_badge: Markup | None = None
    public_ending: str = ""


@handler
async def return_to_fight(app: App) -> None:
    if not await resume_encounter(app, app.settings.get_value(BEFORE_FALL_ID)):
        app.set_setting(BEFORE_FALL_ID, "")
        notice = "That fight is no longer here. The others are under Menu, then Encounters."
        app.notifications.show_notice(notice)


def render_gm_page(app: App) -> Page:
    session, settings = app.session, app.settings
    model = PlayViewModel(
        session.play,
        settings.get_value(OWN_DICE),
        app.notifications.caption,
        bool(not session.fight.scene.supports and settings.get_value(BEFORE_FALL_ID)),
        render_visibility_badge(app),
        format_public_ending(session) if has_ended(session.fight) else "",
    )
    return render_play_page(session.encounter.name, session.history, model)


def render_play_page(name: str, history: History, model: PlayViewModel) -> Page:
    fight = history.current_state.displayed_fight
    dock_kind, dock = _render_dock(name, history, model)
    entries = islice(history.iterate_log(), _SIDE_LOG_ENTRY_COUNT)
    items = log.render_log_entries(entries, "side", max_lines=20)
    back_button = None
    if model.has_previous_fight:
        back_button = render_button("Back to the fight", return_to_fight(), "return-button")
    group, next_group = turn_order.get_current_group(fight), turn_order.get_next_group(fight)
    turn_label = turn_order.format_label(fight, group) if group else ""
    subtitle = " · ".join(filter(None, [f"Round {fight.round}", turn_label]))
    badge, play = model.visibility_badge, model.play
    selection = (
        render_keypad(fight, play.keypad)
        if play.keypad and dock_kind != "card"
        else render_selection(fight, play)
    )
    if len(history.entries) == 1 and fight == _SAMPLE_FIGHT and play == PlayScreenState():
        selection = render_welcome()
    regions = {
        "bar": render_title_bar(
            name, subtitle, badge + _TITLE_BUTTONS if badge else _TITLE_BUTTONS
        ),
        "caption": _render_caption(history, model),
        "gauge": render_gauge(fight.scene, fight.collapse, model.has_own_dice, back_button),
        "stakes": render_stakes(fight),
        "fallers": render_empty_region("fallers"),
        "roster": render_roster(fight, play),
        "selection": selection,
        "dock": dock,
        "controls": render_controls(history, play),
        "log": render_template(
            t'<ol id="log" class="log" aria-label="Log" tabindex="0">{items}</ol>'
        ),
    }
    attributes = get_main_attributes(fight) | {"data-dock": dock_kind, "data-turn": turn_label}
    has_rows = isinstance(history.current_state.question, SavingThrows | LetGo) and fight.creatures
    attributes["data-tall-card"] = "true" if has_rows or play.panel == "cover" else ""
    active = play.get_active_creature(fight)
    highlighted_id = active.id if active and (len(group) > 1 or play.actor_id) else play.selected_id
    next_ids = tuple(c.id for c in next_group)
    focus = Focus(highlighted_id, select_creature, fight.turn or (), next_ids)
    return Page(attributes, render_picture(fight, focus, describe_scene(fight)), regions)


def _render_dock(name: str, history: History, model: PlayViewModel) -> tuple[str, Markup]:
    """Return the kind of the dock region, for <main data-dock>, and its markup."""
    state, entry = history.current_state, history.current_entry
    fight, question, play = state.displayed_fight, state.question, model.play
    if question:
        key = str(entry.serial)
        return "card", render_card(state, question, entry.lines, key, model.has_own_dice)
    if has_ended(fight):
        return "card", render_ending_card(fight, model.public_ending)
    if play.panel == "cover":
        return "card", render_cover(name, fight, is_edited=history.can_undo)
    if play.panel == "more":
        return "card", render_more_panel(fight, play)
    if isinstance(play.panel, str) and play.panel != "carry":
        return "card", render_panel(play.panel, fight, play)
    if play.keypad and not play.keypad.is_offered:
        return "keypad", render_empty_region("dock")
    return "keypad" if play.keypad else "actions", render_actions(fight, play)


def _render_caption(history: History, model: PlayViewModel) -> Markup:
    """Render the inspected creature's note if it has one, or else the latest event."""
    fight, inspected_id = history.current_state.displayed_fight, model.play.inspected_id
    if inspected_id and (c := fight.get_creature(inspected_id)).note:
        text = f"{c.name} · {c.note[:_MAX_NOTE_PREVIEW_LENGTH]}".replace("\n", " · ")
        link = create_button(
            open_route("creature", c.id), "borderless", aria_label=f"All about {c.name}"
        )
        return log.render_caption(text, render_html(link[render_icon("east")]), "creature-details")
    text = model.caption or format_caption(history.current_entry.lines)
    return log.render_caption(text, _LOG_BUTTON)


def get_main_attributes(fight: Fight) -> dict[str, str]:
    """Return the attributes of <main> that the GM's view and the players' view share."""
    return {
        "data-momentum": str(fight.momentum),
        "data-round": str(fight.round),
        "data-stage": fight.stage,
        "data-screen": "play",
        "data-dock": "actions",
        "data-turn": "",
        "data-tall-card": "",
        "data-ended": "true" if has_ended(fight) else "",
        "data-ladder": fight.ladder_wall or "",
        "data-fallers": "some" if fight.fallers else "",
    }


@cache_results(4)
def render_title_bar(title: str, subtitle: str, buttons: str) -> Markup:
    """Render the title bar. `buttons` is escaped unless it is Markup."""
    return render_template(
        t'<div id="bar"><div><h1>{title}</h1><p>{subtitle}</p></div>{buttons}</div>'
    )
