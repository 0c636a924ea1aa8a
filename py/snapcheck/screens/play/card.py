"""The card that shows a pending command's question, with the controls that answer it."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.controls import (
    Control,
    Message,
    create_button,
    get_input_attributes,
    render_button,
    render_control,
    render_html,
    render_icon_button,
)
from snapcheck.components.markup import render_template
from snapcheck.history.entry import LogLine
from snapcheck.history.play_state import PlayState
from snapcheck.odds.risk import get_landing_probability
from snapcheck.rules import questions as q
from snapcheck.rules.creature import Creature
from snapcheck.rules.distances import format_distance
from snapcheck.rules.falling import Fall, is_landing_roll
from snapcheck.rules.fight import Fight
from snapcheck.rules.saving_throws import (
    get_base_difficulty,
    get_saving_throw_name,
    has_own_saving_throw,
)
from snapcheck.screens.play import answers
from snapcheck.screens.play.fallers import rescue_creature
from snapcheck.screens.play.roster import render_short_name
from snapcheck.screens.routes import open_rule
from snapcheck.text import formatting

type Choices = tuple[tuple[int, str, str], ...]  # each outcome, its label and its CSS class

_MAX_VISIBLE_ROWS = 3  # on a phone, without scrolling
_MAX_SHORT_TITLE_LENGTH = 45  # a longer title leaves space for fewer rows
_RULE_CODES = {"minor": "P1", "initial": "R4", "worse": "R5", "disastrous": "R6", "final": "R9"}
_SAVING_THROW_CHOICES: Choices = (
    (q.SAVED, "Saves", "safe"), (q.TRIPPED, "Trips", "minor"), (q.FAILED, "Fails", "snap"),
)  # fmt: skip
_LET_GO_CHOICES: Choices = ((0, "Holds", "safe"), (1, "Lets go", "snap"))
_DAMAGE_HEADINGS = {"slam": ("They slam into the wall", "R6"), "fall": ("The ground", "F1")}
_ROLL_BUTTON = render_button("Roll for me", answers.roll_dice())


class Card(NamedTuple):
    kind: str
    title: str
    subtitle: str  # if empty, the latest log lines are shown
    rule_code: str
    body: h.Node
    footer: h.Node = None


def render_card(
    state: PlayState, question: q.Question, lines: Sequence[LogLine], key: str, has_own_dice: bool
) -> Markup:
    """Render `question`. `key` is unique to the card, so that only a new card takes the focus."""
    card = _build_card(state, question)
    if isinstance(question, q.Roll) and question.can_defer:
        card = _add_rescue_options(state.displayed_fight, question, card, has_own_dice)
    section = h.section(
        id="dock", class_="card", data_question=card.kind, data_focus=key, tabindex=-1,
        aria_labelledby="card-title", data_enter=True,
    )  # fmt: skip
    subtitle = card.subtitle or " ".join(
        [line.text for line in lines if line.severity != "detail"][-2:]
    )
    header = h.header[
        h.div[h.h2(id="card-title")[card.title], h.p[subtitle]],
        render_icon_button("book", "The rule behind this", open_rule(card.rule_code)),
    ]
    warning = _render_exposure_warning(state.displayed_fight, question)
    footer = card.footer and h.div(class_="row")[card.footer]
    return render_html(section[header, warning, h.div(class_="body")[card.body], footer])


def _build_card(state: PlayState, question: q.Question) -> Card:
    fight = state.displayed_fight
    match question:
        case q.Roll():
            return _build_roll_card(fight, question)
        case q.SavingThrows():
            return _build_saving_throw_card(state, question)
        case q.Damage():
            return _build_damage_card(state, question)
        case q.LetGo():
            return _build_let_go_card(fight, question, state.get_ruling(question))
        case q.Headcount():
            return _build_headcount_card(fight, question, *state.get_ruling(question))
        case q.Landing():
            return _build_landing_card(fight, question, *state.get_ruling(question))
        case q.Exposure(slot, ends):
            title = formatting.describe_consequence(fight.scene, slot, ends)
            return Card("exposure", title, "Your call.", "H5", None, _render_accept("Keep hidden"))
        case q.SavingThrowDice():  # only from stored data: the session rolls these automatically
            footer = _render_accept("Roll", answers.roll_dice())
            return Card("dice", "Roll the saves", "", "R12", None, footer)


def _render_exposure_warning(fight: Fight, question: q.Question) -> h.Node:
    """Name the hidden creatures that the outcome of `question` exposes, and offer Reveal (H5)."""
    if not (isinstance(question, q.SavingThrows | q.LetGo | q.Exposure) and question.exposed_ids):
        return None
    names = [fight.get_creature(creature_id).name for creature_id in question.exposed_ids]
    is_minor = not isinstance(question, q.LetGo) and question.slot == "minor"
    cause = "This" if is_minor else "The ladder’s headcount"
    text = f"{cause} gives away hidden {formatting.format_list(names, limit=3)}."
    return h.div(class_="exposure")[h.p[text], render_button("Reveal", answers.reveal_exposed())]


@cache_results(32)
def _render_accept(label: str, message: Message | None = None) -> Markup:
    message = message or answers.accept_proposal()
    button = create_button(message, "primary", key="Enter", data_accept=True, data_default=True)
    return render_html(button[label])


def _render_group(css_class: str, children: list[Markup]) -> Markup:
    return render_template(t'<div class="{css_class}">{children}</div>')


def _build_roll_card(fight: Fight, roll: q.Roll) -> Card:
    scene, faces, footer = fight.scene, range(1, roll.sides + 1), [_ROLL_BUTTON]
    subtitle, prompt = "", _describe_die(roll.sides)
    if roll.kind == "check":
        title, rule_code = f"Roll a d{roll.sides} against momentum {fight.momentum}", "C2"
        outcomes = [_describe_check_face(fight, face) for face in faces]
        footer.append(render_button("Skip the check", answers.submit_number(*q.SKIP_CHECK)))
    elif roll.kind == "support":
        title, rule_code = f"Which {scene.support}? {formatting.capitalize_first(prompt)}", "R1"
        outcomes = [(scene.supports[support], "") for support in roll.subjects]
    elif roll.kind == "victim":
        consequence = formatting.capitalize_first(scene.get_consequence(roll.slot).name)
        title = f"{consequence}: who? {formatting.capitalize_first(prompt)}"
        rule_code, names = _RULE_CODES[roll.slot], {c.id: c.name for c in fight.creatures}
        outcomes = [(names[creature_id], "") for creature_id in roll.subjects]
    else:
        faller, rules = fight.get_creature(roll.subjects[0]), fight.options.falls
        title, rule_code = f"{faller.name} is falling: {prompt}", "F2"
        subtitle = f"Round {faller.fall.round} of the fall." if faller.fall else ""
        outcomes = [
            ("ground", "snap") if is_landing_roll(rules, face) else ("falls on", "")
            for face in faces
        ]
    buttons = [_render_face(face, roll.sides, *outcomes[face - 1]) for face in faces]
    body = _render_group(f"faces {roll.kind} d{roll.sides}", buttons)
    return Card(roll.kind, title, subtitle, rule_code, body, footer)


def _add_rescue_options(fight: Fight, roll: q.Roll, card: Card, has_own_dice: bool) -> Card:
    """Extend `card` for the start of a faller's turn, when a rescue is still possible (T5)."""
    faller = fight.get_creature(roll.subjects[0])
    options = [
        render_button("Rescued", rescue_creature(faller.id)),
        render_button("Not yet", answers.submit_number(*q.DEFER)),
    ]
    if roll.sides <= 1:
        text, label = "The ground is here.", "Land"
    elif has_own_dice:
        return card._replace(footer=[_ROLL_BUTTON, options])
    else:
        probability = get_landing_probability(faller.fall or Fall(), fight.options.falls)
        percent, label = formatting.format_percent(probability), f"Roll d{roll.sides}"
        text = f"A d{roll.sides} is due: {percent} to hit the ground."
    body = h.p(class_="lead")[text, " There is still time for a rescue."]
    footer = [options, _render_accept(label, answers.roll_dice())]
    return card._replace(title=f"{faller.name} is falling", body=body, footer=footer)


def _describe_die(sides: int) -> str:
    """Say how to roll a die of `sides` sides with standard physical dice (C8)."""
    if (physical_sides := formatting.get_physical_die(sides)) is None:
        return "tap the one chosen"
    if formatting.format_d6_faces(1, sides):
        return f"roll a d{sides} (or a d6)"
    if physical_sides == sides:
        return f"roll a d{sides}"
    reroll_faces = formatting.format_range(sides + 1, physical_sides)
    return f"roll a d{physical_sides}, again on {reroll_faces}"


def _describe_check_face(fight: Fight, face: int) -> tuple[str, str]:
    """Return the label and the CSS class of `face`."""
    verdict, snap_count = fight.collapse.get_verdict(face), fight.collapse.count_snaps(face)
    suffix = f" ×{snap_count}" if snap_count > 1 else ""
    return formatting.format_verdict(fight.scene, verdict) + suffix, verdict


@cache_results(512)
def _render_face(face: int, sides: int, label: str, css_class: str) -> Markup:
    d6_faces = formatting.format_d6_faces(face, sides)
    number = h.b["10 (0)" if face == sides == 10 else face]
    button = create_button(answers.submit_number(face), css_class, data_face=face)
    return render_html(
        button[number, " ", h.small[label], d6_faces and h.small[f" d6: {d6_faces}"]]
    )


def format_saving_throw_heading(fight: Fight, question: q.SavingThrows) -> tuple[str, str]:
    """Return the title and subtitle of the card for `question`."""
    scene, slot = fight.scene, question.slot
    if slot is None:
        title = f"{question.throws[0].creature.name} is shoved"
        return title, f"{get_saving_throw_name(fight, slot)} save, or fall."
    title = formatting.describe_consequence(scene, slot, question.ends)
    subtitle, consequence = (
        f"{get_saving_throw_name(fight, slot)} save",
        scene.get_consequence(slot),
    )
    adds_bonus = fight.options.saving_throw_method == "bonus"
    if not consequence.has_saving_throw:
        return title, "There is no save."
    if not question.throws:
        subtitle += f", difficulty {get_base_difficulty(fight, slot)}" * adds_bonus
        return title, f"{subtitle}."
    if adds_bonus and has_own_saving_throw(fight, slot):
        subtitle += " (the app adds no bonus to it)"
    subtitle += f". Whoever fails {formatting.describe_harm(scene, slot)}"
    if consequence.half_on_success and consequence.harm == "damage":
        subtitle += "; the rest take half"
    return title, subtitle + ("; a near miss trips." if q.TRIPPED in question.outcomes else ".")


def _build_saving_throw_card(state: PlayState, question: q.SavingThrows) -> Card:
    fight, answer = state.displayed_fight, state.get_ruling(question)
    title, subtitle = format_saving_throw_heading(fight, question)
    rule_code = _RULE_CODES[question.slot] if question.slot else "A3"
    if question.slot and not question.throws:
        text = formatting.describe_manual_steps(fight, question.slot, question.ends)
        body = h.p(class_="lead")[text]
        return Card("save", title, subtitle, rule_code, body, _render_accept("Done"))
    choices = tuple(choice for choice in _SAVING_THROW_CHOICES if choice[0] in question.outcomes)
    rows = []
    for row, (throw, outcome) in enumerate(zip(question.throws, answer, strict=True)):
        is_decided = outcome or throw.roll is not None or state.get_draft_answer(row)
        detail = _describe_throw(fight, throw)
        rows.append(
            _render_row(row, throw.creature, detail, choices, outcome if is_decided else None)
        )
    # Those that start as failed come first, so that they are in view.
    rows = [
        rows[row]
        for row in sorted(range(len(rows)), key=lambda r: not question.throws[r].creature.is_down)
    ]
    exempt_names = formatting.format_list([c.name for c in question.exempt])
    note = exempt_names and h.p(class_="note")[f"Holding on, so no save: {exempt_names}."]
    footer = []
    if rollable_rows := question.get_rows_to_roll(q.ROLL_ALL):
        footer.append(render_button("Roll for them", answers.roll_saving_throws(False)))
    if (foe_rows := question.get_rows_to_roll(q.ROLL_FOES)) and foe_rows != rollable_rows:
        footer.append(render_button("Foes only", answers.roll_saving_throws(True)))
    if any(answer):
        label = f"{answer.count(q.FAILED)} failed" if q.FAILED in answer else "Nobody fails"
    else:
        is_all_visible = len(answer) <= _MAX_VISIBLE_ROWS and len(title) <= _MAX_SHORT_TITLE_LENGTH
        label = "All saved" if is_all_visible else f"All {len(answer)} saved"
    footer.append(_render_accept(label))
    return Card("save", title, subtitle, rule_code, [_render_rows(rows), note], footer)


def _describe_throw(fight: Fight, throw: q.SavingThrow) -> str:
    if throw.roll is not None:
        return formatting.format_saving_throw(throw, fight.options)
    if throw.creature.is_down:
        return "down"
    return formatting.format_target_number(throw, fight.options)


def _render_rows(rows: list[Markup]) -> Markup:
    return render_template(t'<ul class="outcome-rows">{rows}</ul>')


@cache_results(512)
def _render_row(
    row: int, creature: Creature, detail: str, choices: Choices, outcome: int | None
) -> Markup:
    """Render a button for each of `choices`. None is pressed while `outcome` is None."""
    name, tags = creature.name, formatting.format_tags(creature)
    buttons = [
        render_control(
            Control(
                label, answers.set_outcome(row, value), css_class=css_class,
                is_pressed=value == outcome, subject=name,
            )
        )
        for value, label, css_class in choices
    ]  # fmt: skip
    return render_template(
        t"<li><p>{render_short_name(name)} <small>{detail} <em>{tags}</em></small></p>"
        t"{buttons}</li>"
    )


def _describe_hit(hit: q.Hit, is_metric: bool) -> str:
    text = str(hit.dice) if hit.dice.maximum else "no damage"
    if hit.total is not None and hit.dice.die_count:
        text += f" = {hit.total}"
    text += ", then halved" * hit.is_halved
    return text if hit.feet is None else f"{format_distance(hit.feet, is_metric)} ({text})"


def _build_damage_card(state: PlayState, question: q.Damage) -> Card:
    title, rule_code = _DAMAGE_HEADINGS.get(question.cause, ("Damage", "G2"))
    is_metric = state.displayed_fight.options.metric
    drafts = list(map(state.get_draft_answer, range(len(question.hits))))
    rows = [
        _render_total_field(row, hit.creature.name, _describe_hit(hit, is_metric), drafts[row])
        for row, hit in enumerate(question.hits)
    ]
    subtitle = "Enter what you rolled, or skip it."
    footer = [
        _ROLL_BUTTON,
        _render_accept("Done" if any(map(str.strip, drafts)) else "Skip totals"),
    ]
    return Card("damage", title, subtitle, rule_code, _render_group("totals", rows), footer)


@cache_results(256)
def _render_total_field(row: int, name: str, detail: str, draft: str) -> Markup:
    attributes = get_input_attributes(answers.set_total(row))
    field = h.input(attributes, value=draft, inputmode="numeric", autocomplete="off")
    return render_html(h.label[h.span[h.b[name], " ", h.small[detail]], field])


def _build_let_go_card(fight: Fight, question: q.LetGo, answer: q.Answer) -> Card:
    rows = []
    for row, (hit, lets_go) in enumerate(zip(question.hits, answer, strict=True)):
        hp = hit.creature.hp_left
        detail = _describe_hit(hit, fight.options.metric) if question.after_slam else "down"
        detail += f" · {hp} hp left" * (question.after_slam and hp is not None)
        rows.append(_render_row(row, hit.creature, detail, _LET_GO_CHOICES, lets_go))
    body = _render_rows(rows)
    footer = _render_accept(f"{sum(answer)} let go" if any(answer) else "Nobody lets go")
    if question.after_slam:
        title = f"The ladder hits the {formatting.format_wall(fight)} wall"
        return Card("slam", title, "Whoever is knocked out lets go.", "R6", body, footer)
    title = "Down, with nothing underfoot"
    return Card("let-go", title, "You have the last word.", "H2", body, footer)


def _build_headcount_card(fight: Fight, question: q.Headcount, headcount: int) -> Card:
    title, subtitle = "How many are on the ladder?", "One fewer, if someone has just fallen."
    if question.after_slam:
        slam_rule = formatting.describe_slam_rule(fight)
        subtitle = f"It hits the wall. {slam_rule} Count those who still hang on."
    body = h.div(class_="stepper")[
        render_icon_button("less", "One fewer", answers.adjust_headcount(-1), key="ArrowLeft"),
        h.output(aria_label="On the ladder")[headcount],
        render_icon_button("add", "One more", answers.adjust_headcount(1), key="ArrowRight"),
    ]
    return Card("headcount", title, subtitle, "R7", body, _render_accept("Done"))


def _build_landing_card(fight: Fight, question: q.Landing, proposed_position: int) -> Card:
    labels = {p: f"Lands on {formatting.format_position(fight, p)}" for p in question.positions}
    footer = _render_accept(f"Lands on {formatting.format_position(fight, proposed_position)}")
    buttons = [
        render_button(label, answers.submit_number(position))
        for position, label in labels.items()
        if position != proposed_position
    ]
    miss_label = f"Misses and {formatting.describe_harm(fight.scene, 'minor')}"
    buttons.append(render_button(miss_label, answers.submit_number(q.MISSED), "danger"))
    body = _render_group("option-grid", buttons)
    return Card("jump", f"{question.jumper.name} jumps", "Your call.", "P4", body, footer)
