"""The Initiative screen, which sets each turn's number and starts or stops the turn order."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import override

import htpy as h

from snapcheck.app.forms.drafts import get_drafts, get_encounter_form_name, set_drafts
from snapcheck.app.forms.form_state import FormState, require_valid_drafts
from snapcheck.app.handlers import handler
from snapcheck.app.screen import Screen
from snapcheck.components import fields
from snapcheck.components.controls import create_button, create_switch, render_button
from snapcheck.components.fields import Field, Form
from snapcheck.components.layout import ScreenContent
from snapcheck.rules import commands, turn_order
from snapcheck.rules.creature import Side
from snapcheck.rules.invariants import check_initiative
from snapcheck.rules.names import split_name
from snapcheck.rules.turn_order import TurnGroup
from snapcheck.screens.configuration import apply_configuration
from snapcheck.screens.routes import open_route
from snapcheck.text import formatting

type Initiatives = Mapping[int, float | None]  # by the id of each group's first creature

_INITIATIVE_DIE_SIDES = 20
_TIE_ORDER_KEY = "ties"  # of the draft that lists creature ids in the GM's tie-break order


class InitiativeScreen(Screen):
    name = "initiative"

    @property
    def _form_name(self) -> str:
        return get_encounter_form_name(self.app, "initiative")

    @override
    def create_form(self) -> Form[Initiatives]:
        def check_values(values: Initiatives) -> None:
            for value in values.values():
                check_initiative(value)

        is_due = turn_order.is_initiative_due(self.session.fight)
        values = {g[0].id: None if is_due else g[0].initiative for g in self._list_groups()}
        return Form(self._form_name, values, self._list_fields, check_values, is_auto_commit=False)

    def _list_groups(self) -> list[TurnGroup]:
        """Return the groups, the party's first, in an order that is independent of initiative."""
        groups = turn_order.get_groups(self.session.fight)
        return sorted(groups, key=lambda g: (g[0].side != "party", min(c.id for c in g)))

    def _list_fields(self, values: Initiatives) -> list[Field[Initiatives]]:
        def create_field(group: TurnGroup) -> Field[Initiatives]:
            first_id, notes = group[0].id, [f"{len(group)} share it"] if len(group) > 1 else []
            if bonus := _get_shared_bonus(group):
                notes.append(f"d20{formatting.format_signed(bonus)}")
            label, note = turn_order.format_label(self.session.fight, group), " · ".join(notes)
            field: Field[Initiatives] = fields.create_decimal_field(
                label, values[first_id], lambda old, value: {**old, first_id: value}, note
            )
            return field._replace(spec=field.spec._replace(key=_get_draft_key(group)))

        return list(map(create_field, self._list_groups()))

    def _sort_groups(self, values: Initiatives) -> list[TurnGroup]:
        tie_order = get_drafts(self.app, self._form_name).get(_TIE_ORDER_KEY, "").split()

        def get_sort_key(group: TurnGroup) -> tuple[bool, float, int]:
            value, first_id = values[group[0].id], str(group[0].id)
            tie_index = tie_order.index(first_id) if first_id in tie_order else len(tie_order)
            return value is None, -(value or 0), tie_index

        return sorted(turn_order.get_groups(self.session.fight), key=get_sort_key)

    def _update_drafts(self, drafts: dict[str, str]) -> None:
        set_drafts(self.app, self._form_name, get_drafts(self.app, self._form_name) | drafts)

    @handler
    def roll_side(self, side: Side) -> None:
        """Roll for the groups of `side` that have no value, or for all of them if each has one."""
        values = FormState(self, self.create_form()).value
        groups = [group for group in self._list_groups() if group[0].side == side]
        drafts = {}
        for group in [group for group in groups if values[group[0].id] is None] or groups:
            roll = self.app.rng.randint(1, _INITIATIVE_DIE_SIDES)
            drafts[_get_draft_key(group)] = str(roll + _get_shared_bonus(group))
        self._update_drafts(drafts)

    @handler
    def swap_tie(self, creature_id: int) -> None:
        """Move the group of `creature_id` before the group that it ties with."""
        values = FormState(self, self.create_form()).value
        ids = [group[0].id for group in self._sort_groups(values)]
        index = ids.index(creature_id)
        ids[index - 1 : index + 1] = ids[index], ids[index - 1]
        self._update_drafts({_TIE_ORDER_KEY: " ".join(map(str, ids))})

    @handler
    def split_copies(self, stem: str, is_split: bool) -> None:
        copies = self._group_copies()[stem]
        draft = get_drafts(self.app, self._form_name).get(_get_draft_key(copies))
        self.session.execute_command(commands.Split(tuple(c.id for c in copies), is_split))
        if draft is not None:
            self._update_drafts({_get_draft_key((c,)): draft for c in copies})

    @handler
    def set_options(self, by_sides: bool, asks_each_round: bool) -> None:
        fight = self.session.fight
        options = replace(fight.options, by_sides=by_sides, initiative_each_round=asks_each_round)
        command = commands.Prepare.from_fight(fight)._replace(options=options)
        apply_configuration(self.session, command)

    @handler
    def start_order(self) -> None:
        require_valid_drafts(self)
        state = FormState(self, self.create_form())
        values: dict[int, float | None] = {}
        for group in self._sort_groups(state.value):
            value = state.value[group[0].id]
            # If the group's value is unchanged, each member keeps its own.
            values |= {c.id: c.initiative if value == group[0].initiative else value for c in group}
        command = commands.SetOrder(tuple(values), tuple(values.values()))
        self.session.execute_and_deselect(command, state.consume_drafts())
        self.app.show_screen(None)

    @handler
    def stop_order(self) -> None:
        self.session.execute_and_deselect(commands.StopOrder())
        self.app.show_screen(None)

    def _group_copies(self) -> dict[str, TurnGroup]:
        """Return the creatures that share a name stem, by that stem."""
        groups: dict[str, TurnGroup] = {}
        for creature in self.session.fight.creatures:
            stem = split_name(creature.name)[0]
            groups[stem] = (*groups.get(stem, ()), creature)
        return {stem: copies for stem, copies in groups.items() if len(copies) > 1}

    @override
    def render_content(self) -> ScreenContent:
        fight, state = self.session.fight, FormState(self, self.create_form())
        has_order, sides = fight.turn is not None, {c.side for c in fight.creatures}
        error = self.session.get_pending_error()
        if not fight.creatures:
            footer = [
                has_order and render_button("Stop turn order", self.stop_order(), error=error),
                render_button("Edit encounter", open_route("edit"), "primary"),
            ]
            return ScreenContent("Initiative", h.p["There is nobody to take turns yet."], footer)
        by_sides, asks = fight.options.by_sides, fight.options.initiative_each_round
        buttons = [
            "party" in sides and render_button("Roll the party", self.roll_side("party")),
            not fight.options.by_sides and self._render_split_buttons(error),
            has_order and render_button("Stop turn order", self.stop_order(), "danger", error),
        ]
        body = [
            h.div(class_="initiative-form")[state.render_fields()],
            self._render_order(state.value),
            h.div(class_="row small")[buttons],
            create_switch(
                "By sides", self.set_options(not by_sides, asks), is_on=by_sides, error=error
            ),
            create_switch(
                "Ask each round", self.set_options(by_sides, not asks), is_on=asks, error=error
            ),
        ]
        start_label = "Start this order" if has_order else "Start"
        footer = [
            "foes" in sides and render_button("Roll the foes", self.roll_side("foes")),
            render_button(start_label, self.start_order(), "primary", error),
        ]
        return ScreenContent("Initiative", body, footer)

    def _render_order(self, values: Initiatives) -> h.Node:
        fight = self.session.fight
        if all(value is None for value in values.values()) and not fight.options.by_sides:
            return h.p(class_="note")["Type the players’ rolls. Anyone with no number goes last."]
        labels = {g[0].id: turn_order.format_label(fight, g) for g in self._sort_groups(values)}
        buttons = [
            create_button(self.swap_tie(second))[f"Put {labels[second]} before {labels[first]}"]
            for first, second in pairwise(labels)
            if values[first] == values[second]
            and (values[first] is not None or fight.options.by_sides)
        ]
        summary = h.p(class_="note", role="status")[f"Order: {' › '.join(labels.values())}"]
        return [summary, h.div(class_="option-grid")[buttons]]

    def _render_split_buttons(self, error: str | None) -> h.Node:
        groups = {frozenset(group) for group in turn_order.get_groups(self.session.fight)}
        return [
            render_button(f"Split {stem}", self.split_copies(stem, True), error=error)
            if frozenset(copies) in groups
            else render_button(
                f"One turn for every {stem}", self.split_copies(stem, False), error=error
            )
            for stem, copies in self._group_copies().items()
        ]


def _get_draft_key(group: TurnGroup) -> str:
    """Return a key that includes the initiative, so that editing it elsewhere voids the draft."""
    return f"turn-{group[0].id}-from-{group[0].initiative}"


def _get_shared_bonus(group: TurnGroup) -> int:
    """Return the initiative bonus that all of `group` have, or 0 if their bonuses differ."""
    bonuses = {c.initiative_bonus or 0 for c in group}
    return bonuses.pop() if len(bonuses) == 1 else 0
