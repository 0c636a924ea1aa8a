"""The roster: a chip for each creature, with its hit points, tags, grip and turn marker."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.handlers import handler
from snapcheck.app.play_screen_state import PlayScreenState
from snapcheck.app.session import EncounterSession
from snapcheck.caching import cache_results
from snapcheck.components.controls import (
    create_button,
    format_bool,
    render_badge,
    render_html,
    render_icon,
)
from snapcheck.components.markup import render_template
from snapcheck.illustration.focus import get_turn_markers
from snapcheck.rules import turn_order
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight
from snapcheck.rules.names import split_name
from snapcheck.screens.play.fallers import format_fall_die
from snapcheck.screens.play.flight import carry_creature
from snapcheck.text.formatting import describe_location, format_health, format_tags
from snapcheck.text.initials import get_badge_labels, get_short_names

_MAX_COLUMNS = 6
_MAX_SHORT_HEALTH_LENGTH = len("12/22")
_STATUS_SYMBOLS = {"falling": "↓", "landed": "×", "out": "×"}
_TURN_LABELS = {"now": "has the turn", "next": "is next", None: ""}
_EMPTY_NOTE = render_html(h.p(class_="note")["No creatures: a bare tracker for your own map."])


@handler
def select_creature(session: EncounterSession, creature_id: int) -> None:
    fight, play = session.fight, session.play
    keypad, active = play.keypad, play.get_active_creature(fight)
    if keypad and (keypad.digits or not keypad.is_offered):
        # A turn holder that was tapped only to say who attacks is not a target too (T3).
        is_attacker = active and list(keypad.targets) == [active.id] == [play.actor_id]
        if active and is_attacker and active.side != fight.get_creature(creature_id).side:
            keypad = keypad._replace(targets={})
        session.set_panel(keypad.toggle_target(creature_id))
    elif play.panel == "carry" and active:
        carry_creature.call_function(session, active.id, creature_id)
    else:
        if keypad and play.is_out_of_turn(fight):  # its attack has missed
            session.set_actor(None)
        selected_id = None if play.selected_id == creature_id and not keypad else creature_id
        session.select_creature(selected_id)
        session.inspect_creature(selected_id)
        session.set_panel(None)


@handler
def toggle_gone(session: EncounterSession) -> None:
    session.toggle_gone()


def render_roster(fight: Fight, play: PlayScreenState) -> Markup:
    labels, short_names = get_badge_labels(fight), get_short_names(fight)
    pressed_ids = play.keypad.targets if play.keypad else {play.selected_id}
    next_ids = [c.id for c in turn_order.get_next_group(fight)]
    markers = get_turn_markers(fight, fight.turn or (), next_ids)

    def render_chip(c: Creature) -> Markup:
        state = "holding" if fight.is_holding(c) else c.status * c.is_airborne
        state = format_fall_die(fight, c) if c.status == "falling" else state
        names, location = (labels[c.name], short_names[c.name]), describe_location(fight, c)
        return _render_chip(c, *names, location, state, c.id in pressed_ids, markers.get(c.id))

    creatures: list[Creature] = []
    gone: list[Creature] = []
    for c in fight.creatures:
        is_folded = _is_gone(c) and c.id not in pressed_ids and markers.get(c.id) != "now"
        (gone if is_folded else creatures).append(c)
    if not creatures:  # there is nobody to make room for
        creatures, gone = gone, []
    chips = list(map(render_chip, creatures))
    if gone:
        chips.append(_render_gone_button(len(gone), play.shows_gone))
    count = len(chips)  # without the unfolded chips, so that unfolding moves no other
    column_count = (count or 1) if count <= _MAX_COLUMNS else min(_MAX_COLUMNS, (count + 1) // 2)
    chips += map(render_chip, gone if play.shows_gone else ())
    is_detailed = any(c.hp is not None or c.damage_taken or c.temp_hp for c in fight.creatures)
    return render_template(
        t'<div id="roster"><div id="chips" class="{"detailed" * is_detailed}" role="group"'
        t' aria-label="Creatures" style="--columns:{column_count}">{chips or _EMPTY_NOTE}</div>'
        t"</div>"
    )


@cache_results(512)
def render_short_name(name: str) -> Markup:
    """Render `name` so that CSS may truncate its stem, but never its number."""
    stem, _ = split_name(name)
    return render_template(t"<b><span>{stem}</span>{name[len(stem) :]}</b>")


def _is_gone(creature: Creature) -> bool:
    """Return whether `creature` has landed, or is a foe that is down or out."""
    return creature.status == "landed" or not turn_order.can_take_turn(creature)


@cache_results(16)
def _render_gone_button(count: int, is_expanded: bool) -> Markup:
    button = create_button(
        toggle_gone(), "chip gone-button", aria_expanded=format_bool(is_expanded)
    )
    return render_html(button[f"{count} gone", render_icon("up" if is_expanded else "down")])


@cache_results(512)
def _render_chip(
    creature: Creature, badge_label: str, short_name: str, location: str, state: str,
    is_pressed: bool, marker: str | None,
) -> Markup:  # fmt: skip
    """Render the chip of `creature`. `state` is its grip, flight or fall."""
    c, has_acted = creature, creature.acted or creature.is_turn_over
    health, tags = format_health(c) or "down" * c.is_down, format_tags(c)
    label_parts = [  # the visible text comes first, so that voice control matches it
        c.name, health, state, tags, c.side, location * (state != location),
        "down" * (c.is_down and health != "down"), "hidden" * c.hidden, "has acted" * has_acted,
        _TURN_LABELS[marker],
    ]  # fmt: skip
    symbol = _STATUS_SYMBOLS.get(c.status, "×" if c.is_down else "✓" * has_acted)
    button = create_button(
        select_creature(c.id),
        f"chip {c.status}{' down' * c.is_down}{' hidden' * c.hidden}",
        id=f"chip-{c.id}",
        aria_pressed=format_bool(is_pressed),
        aria_label=", ".join(filter(None, label_parts)),
        data_sign=symbol or None,
        data_order=marker,
    )
    content: list[h.Node] = [
        render_badge(badge_label, c.side),
        render_short_name(short_name),
        " ",
        h.small(class_="health" + " long" * (len(health) > _MAX_SHORT_HEALTH_LENGTH))[health],
    ]
    if tags or state:  # without commas, to save width
        words = [h.span[tag, " "] for tag in tags.split(", ") if tags]
        content += " ", h.small(class_="tags")[state and h.em[state, " "], words]
    return render_html(button[content])
