"""Starting and ending a fall, and what the GM and the players are told of one."""

from typing import Literal

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.session import EncounterSession
from snapcheck.components.controls import Control, render_badge, render_html
from snapcheck.components.layout import render_empty_region
from snapcheck.odds.risk import get_landing_probability
from snapcheck.rules import commands
from snapcheck.rules.creature import Creature
from snapcheck.rules.distances import format_distance
from snapcheck.rules.falling import Fall, FallRules
from snapcheck.rules.fight import Fight
from snapcheck.rules.preconditions import get_valid_positions
from snapcheck.rules.questions import DEFER
from snapcheck.text import formatting
from snapcheck.text.initials import get_badge_labels

type DueTime = Literal["now", "on its turn", "this round"]  # of this round's die or landing


@handler
def settle_fall(session: EncounterSession, creature_id: int) -> None:
    session.execute_command(commands.ResolveFall(creature_id))


@handler
def drop_creature(app: App, creature_id: int) -> None:
    app.session.execute_and_deselect(commands.Drop(creature_id))
    app.show_screen(None)


@handler
def fly_clear(session: EncounterSession, creature_id: int) -> None:
    session.execute_command(commands.FlyClear(creature_id))


@handler
def rescue_creature(session: EncounterSession, creature_id: int) -> None:
    if session.history.current_state.pending:  # the card that opens at the start of a faller's turn
        session.answer_question(DEFER)
    if session.history.current_state.pending:
        notice = "Rescue them from the roster, once the other fallers’ cards are answered."
        session.notifications.show_notice(notice)
    elif len(positions := get_valid_positions(session.fight)) == 1:
        session.execute_command(commands.Rescue(creature_id, *positions))
    else:
        session.select_creature(creature_id)
        session.set_panel("place")


def list_rescue_controls(fight: Fight, creature: Creature) -> list[Control]:
    """Return the controls for `creature`, which is not standing."""
    name, controls = creature.name, []
    if creature.status == "falling" and creature.flies:
        controls.append(Control("Fly clear", fly_clear(creature.id), css_class="primary"))
    if creature.fall and fight.is_fall_due(creature):
        sides = creature.fall.get_die_sides(fight.options.falls)
        label = f"Roll d{sides}" if sides else "Land"
        controls.append(Control(label, settle_fall(creature.id), css_class="danger"))
    controls.append(Control("Rescued", rescue_creature(creature.id)))
    return [control._replace(subject=name) for control in controls]


def describe_fall(fight: Fight, faller: Creature) -> str:
    assert faller.fall
    due_time: DueTime = "now" if fight.is_fall_due(faller) else "on its turn"
    outlook = _describe_outlook(faller.fall, fight.options.falls, due_time)
    return f"{_describe_progress(faller.fall, fight.options.metric)} · {outlook}"


def format_fall_die(fight: Fight, faller: Creature) -> str:
    """Return the next roll of `faller` in a word or two, for its chip."""
    fall, rules = faller.fall, fight.options.falls
    assert fall
    if fall.is_due(rules):
        sides = fall.get_die_sides(rules)
        return f"d{sides} due" if sides else "landing"
    return "falling"


def render_public_fallers(fight: Fight) -> Markup:
    """Render one card for all fallers with the same outlook: the players' display cannot scroll."""
    groups: dict[str, list[tuple[Creature, Fall]]] = {}
    for c in fight.fallers:
        assert c.fall
        # The players do not see the turn order, so the text omits whether the turn has started.
        outlook = _describe_outlook(c.fall, fight.options.falls, "this round")
        groups.setdefault(outlook, []).append((c, c.fall))
    labels, cards = get_badge_labels(fight), []
    for outlook, group in groups.items():
        (first, fall), *others = group
        badge = None if others else render_badge(labels[first.name], first.side)
        names = h.b[formatting.format_list([c.name for c, _ in group], limit=4)]
        progress = None if others else h.span[_describe_progress(fall, fight.options.metric)]
        cards.append(h.div(class_="faller")[badge, names, h.small[progress, " ", h.span[outlook]]])
    region = h.div(id="fallers", role="group", aria_label="Falling")
    return render_html(region[cards]) if cards else render_empty_region("fallers")


def _describe_progress(fall: Fall, is_metric: bool) -> str:
    height = "height unknown" if fall.height is None else format_distance(fall.height, is_metric)
    return f"Round {fall.round} · {height}"


def _describe_outlook(fall: Fall, rules: FallRules, due_time: DueTime) -> str:
    if fall.is_due(rules):
        if not (sides := fall.get_die_sides(rules)):
            return f"lands {due_time} · {fall.damage if fall.damage.die_count else 'no'} damage"
        roll_time: str = "due" if due_time == "now" else due_time
    else:
        fall, roll_time = fall.advance_round(), "next round"
        if not (sides := fall.get_die_sides(rules)):
            return f"lands in round {rules.rounds}"
    percent = formatting.format_percent(get_landing_probability(fall, rules))
    return f"d{sides} {roll_time} · {percent} to land"
