"""The bottom bar: Undo, Redo, the group action toggle, and Next or End round."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.forms.form_state import discard_invalid_drafts
from snapcheck.app.handlers import handler, repeatable_handler
from snapcheck.app.play_screen_state import PlayScreenState, get_group_actors
from snapcheck.app.screen import Screen
from snapcheck.app.session import PENDING_COMMAND_MESSAGE, EncounterSession
from snapcheck.caching import cache_results
from snapcheck.components.controls import (
    Control,
    create_button,
    format_bool,
    render_button,
    render_control,
    render_html,
    render_icon,
)
from snapcheck.components.markup import render_template
from snapcheck.history.history import History
from snapcheck.odds.risk import NO_RISK, get_round_end_risk
from snapcheck.rules import turn_order
from snapcheck.rules.commands import EndRound, NextTurn
from snapcheck.rules.ending import has_ended, is_decided
from snapcheck.rules.fight import Fight
from snapcheck.screens.play.ending import get_ending_offer, list_closing_controls
from snapcheck.screens.play.keypad import apply_amount
from snapcheck.screens.routes import open_route
from snapcheck.text import formatting
from snapcheck.text.captions import format_caption


@handler
def end_round(session: EncounterSession) -> None:
    if _deal_typed_amount(session):
        session.execute_and_deselect(EndRound())


@handler
def pass_turn(session: EncounterSession) -> None:
    has_amount = session.play.amount_error
    # If the damage downs all who were still to act, the round ends only on a tap of End round.
    if _deal_typed_amount(session) and (turn_order.get_next_group(session.fight) or not has_amount):
        session.execute_and_deselect(NextTurn())
        session.inspect_creature(session.get_actor_id())


def _deal_typed_amount(session: EncounterSession) -> bool:
    """Deal an attack's damage if it is typed. Return False if that now needs the GM's decision."""
    if not session.play.amount_error:
        return True
    was_decided = is_decided(session.fight)
    apply_amount.call_function(session, "deal")
    has_decided = is_decided(session.fight) and not was_decided
    return not (has_decided or session.play.panel or session.history.current_state.pending)


@handler
def toggle_group_action(session: EncounterSession) -> None:
    session.toggle_group_action()


@repeatable_handler
def undo_entry(app: App) -> None:
    session, notifications = app.session, app.notifications
    if discard_invalid_drafts(app):  # they are more recent than any history entry
        notifications.show_notice("Undone: what could not be taken.")
        return
    keypad = None if app.screen or session.history.current_state.pending else session.play.keypad
    if keypad and (keypad.undo_tap() or not keypad.is_offered):  # so are the taps on the keypad
        session.set_panel(keypad.undo_tap())
        return
    lines = session.history.current_entry.lines
    session.undo_entry()
    history = session.history
    if session.play.keypad and not history.current_state.pending:  # its attack is undone
        session.set_panel(None)
    remaining_lines = history.current_entry.lines if history.current_state.pending else ()
    undone_text = next((line.text for line in lines if line not in remaining_lines), "one answer.")
    notifications.announce_text(f"Undone: {undone_text}")
    if app.screen:  # it covers the caption
        notifications.show_notice(notifications.announcement)
    else:
        notifications.show_caption(notifications.announcement)


@repeatable_handler
def redo_entry(session: EncounterSession) -> None:
    session.redo_entry()
    if not (session.play.keypad and session.play.keypad.is_offered):
        session.set_panel(None)
    caption = format_caption(session.history.current_entry.lines)
    session.notifications.announce_text(f"Redone. {caption}")


def render_form_undo_button(screen: Screen) -> Markup:
    can_undo = screen.errors or screen.session.history.can_undo
    return render_button(
        "Undo", undo_entry(), error=None if can_undo else "There is nothing to undo."
    )


def render_controls(history: History, play: PlayScreenState) -> Markup:
    fight, has_card = history.current_state.displayed_fight, bool(history.current_state.pending)
    buttons = [_render_history_button("Undo", history.can_undo or bool(play.keypad))]
    if history.can_redo:
        buttons.append(_render_history_button("Redo", True))
    if has_ended(fight) and not has_card:
        buttons += map(render_control, list_closing_controls(fight))
        return render_template(t'<div id="controls" class="closing">{buttons}</div>')
    offer = None if has_card or play.amount_error else get_ending_offer(fight)
    if not has_card and turn_order.is_initiative_due(fight) and fight.creatures:
        offer = Control("Initiative", open_route("initiative"), css_class="primary")
    group_size = len(get_group_actors(fight))
    if group_size > 1 and fight.has_ground and not has_card:
        buttons.append(_render_group_button(group_size, play.is_group_action))
    risk = ""
    if next_group := turn_order.get_next_group(fight):
        label, note, is_ready = "Next", turn_order.format_label(fight, next_group), False
        if fight.collapse.has_round_end_check and not (has_card or offer):
            risk = formatting.describe_risk(fight.scene, get_round_end_risk(fight.collapse))
    else:
        label, note = "End round", "" if has_card else _describe_round_end(fight)
        is_ready = fight.turn is None and fight.all_have_acted
    error = PENDING_COMMAND_MESSAGE if has_card else play.amount_error
    if play.keypad and play.keypad.is_offered and play.keypad.targets and error and not has_card:
        note, risk, error = f"Deals the {play.keypad.digits} first", "", None
    css_class = "" if offer and offer.css_class else "primary" + " ready" * is_ready
    buttons.append(_render_advance_button(label, note, risk, css_class, error))
    if offer:
        buttons.append(render_control(offer))
    return render_template(t'<div id="controls">{buttons}</div>')


def _describe_round_end(fight: Fight) -> str:
    scene, rules, risk = fight.scene, fight.options.falls, get_round_end_risk(fight.collapse)
    due_count = sum(1 for c in fight.fallers if c.fall and c.fall.is_due(rules))
    notes = [f"{formatting.format_count(due_count, 'fall')} due"] if due_count else []
    if risk != NO_RISK:
        notes.append(formatting.describe_risk(scene, risk))
        # A repeating hazard may remove climbers before the check, which changes momentum (R7).
        if fight.collapse.is_ladder and scene.disastrous.repeats:
            notes.append("if all stay on")
        elif not due_count:
            notes.append(f"{formatting.format_percent(risk.minor)} {scene.minor.name}")
    return " · ".join(notes)


@cache_results(4)
def _render_history_button(label: str, is_enabled: bool) -> Markup:
    verb, message = label.lower(), undo_entry() if label == "Undo" else redo_entry()
    error = None if is_enabled else f"There is nothing to {verb}."
    button = create_button(message, error=error, key=verb[0])
    return render_html(button[render_icon(verb), h.small[label]])


@cache_results(16)
def _render_group_button(group_size: int, is_pressed: bool) -> Markup:
    button = create_button(toggle_group_action(), key="g", aria_pressed=format_bool(is_pressed))
    return render_html(button[h.b[f"All {group_size}"], " ", h.small["do it"]])


@cache_results(64)
def _render_advance_button(
    label: str, note: str, risk: str, css_class: str, error: str | None
) -> Markup:
    """Render Next or End round. `risk` is that of the round's closing check, on an earlier turn."""
    message, keys = (pass_turn(), "n") if label == "Next" else (end_round(), "e n")
    button = create_button(message, f"advance {css_class}", error=error, key=keys)
    if risk:
        return render_html(
            button[h.b[label, " ", h.span[note]], " ", h.small[f"Round’s end: {risk}"]]
        )
    return render_html(button[h.b[label], " ", h.small[note]])
