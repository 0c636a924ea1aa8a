"""The Falling screen, which shows the odds of a fall and starts one as its own encounter."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, override

import htpy as h

from snapcheck.app.app import App
from snapcheck.app.forms.form_state import FormState, require_valid_drafts
from snapcheck.app.handlers import handler
from snapcheck.app.loading import load_encounter
from snapcheck.app.screen import Screen
from snapcheck.components import fall_odds
from snapcheck.components.controls import render_button
from snapcheck.components.fields import Field, Form, create_text_field, get_field_key, nest_fields
from snapcheck.components.layout import ScreenContent
from snapcheck.history.entry import EntryMetadata
from snapcheck.history.history import History
from snapcheck.history.play_state import PlayState, run_command
from snapcheck.odds.falls import compute_fall_odds
from snapcheck.rules.commands import Add
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import UserError
from snapcheck.rules.fight import Fight, Options
from snapcheck.rules.free_fall import FREE_FALL
from snapcheck.screens.editor.encounter_fields import create_depth_field, list_fall_fields
from snapcheck.storage.records import Encounter, generate_id
from snapcheck.storage.settings import BEFORE_FALL_ID, LATEST_FALL_ID
from snapcheck.text.captions import format_announcement
from snapcheck.text.narration import narrate_events
from snapcheck.text.odds import format_mean_rounds

_NAMES_LABEL = "Who falls"


class FallPlan(NamedTuple):
    names: str  # comma-separated
    fight: Fight


class FallingScreen(Screen):
    name = "falling"

    def __init__(self, app: App, inherits_options: bool) -> None:
        """With `inherits_options`, start from the open fight's depth and options."""
        super().__init__(app)
        self._inherits_options = inherits_options

    @override
    def create_form(self) -> Form[FallPlan]:
        current, name = self.session.fight, "falling-here" if self._inherits_options else "falling"
        fight = Fight(FREE_FALL, depth=None, options=Options(metric=current.options.metric))
        if self._inherits_options:
            fight = replace(fight, depth=current.depth, options=current.options)
        return Form(name, FallPlan("", fight), _list_fields, _run_fall, is_auto_commit=False)

    @handler
    async def start_fall(self) -> None:
        """Append the fall to the previous fall's encounter, unless the GM has renamed that."""
        require_valid_drafts(self)
        app, form_state = self.app, FormState(self, self.create_form())
        play_state, metadata = _run_fall(form_state.value)
        history = History.from_fight(play_state.fight, [metadata.lines])
        fall = Encounter(generate_id(), FREE_FALL.name, history)
        with suppress(UserError):
            previous = await load_encounter(app, app.settings.get_value(LATEST_FALL_ID))
            if previous.name == FREE_FALL.name:
                if previous.history.current_state.displayed_fight.fallers:
                    notice = "The last fall was not over. Undo brings it back."
                    app.notifications.show_notice(notice)
                history = previous.history.append_entry(play_state, metadata)
                fall = previous._replace(history=history)
        if self.session.fight.scene != FREE_FALL:
            app.set_setting(BEFORE_FALL_ID, self.session.encounter.id)
        app.set_setting(LATEST_FALL_ID, fall.id)
        form_state.clear_drafts(*([] if self._inherits_options else [get_field_key(_NAMES_LABEL)]))
        app.open_encounter(fall)
        app.show_screen(None)
        app.notifications.announce_text(format_announcement(metadata.lines))

    @override
    def render_content(self) -> ScreenContent:
        state = FormState(self, self.create_form())
        rules, fields = state.value.fight.options.falls, _list_fields(state.value)
        odds = compute_fall_odds(rules, fall_odds.CHART_ROUNDS)
        body: h.Node = [
            state.render_fields(fields[:2]),
            state.render_fields(fields[2:]),
            h.h2["Chance to have landed"],
            h.p[
                f"A long fall is as likely as not to be over by round {odds.median_round}, "
                f"and lasts {format_mean_rounds(odds)} rounds on average."
            ],
            fall_odds.render_fall_chart(rules),
            fall_odds.render_fall_table(),
        ]
        footer = render_button("Start a fall", self.start_fall(), "primary")
        return ScreenContent("Falling", body, footer)


def _list_fields(plan: FallPlan) -> list[Field[FallPlan]]:
    note = "Optional: names, with commas between."
    children = create_depth_field(plan.fight, "Height"), *list_fall_fields(plan.fight.options.falls)
    return [
        create_text_field(_NAMES_LABEL, plan.names, lambda p, v: p._replace(names=v), note),
        *nest_fields(children, lambda p: p.fight, lambda p, v: p._replace(fight=v)),
    ]


def _run_fall(plan: FallPlan) -> tuple[PlayState, EntryMetadata]:
    """Return the fall's first history entry, or raise UserError if `plan` is invalid."""
    names = [name.strip() for name in plan.names.split(",") if name.strip()] or ["Faller"]
    fallers = tuple(Creature(1, name, "party") for name in names)
    state, events = run_command(plan.fight, Add(fallers))
    return state, EntryMetadata(narrate_events(state.fight, events))
