"""The Forecast screen: the probability of each stage after each round."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import override

import htpy as h
from markupsafe import Markup

from snapcheck.app.forms.drafts import get_drafts, get_encounter_form_name, set_drafts
from snapcheck.app.handlers import handler, input_handler
from snapcheck.app.pace import DEFAULT_HABITS, get_fresh_state
from snapcheck.app.screen import Screen
from snapcheck.caching import cache_results
from snapcheck.components import controls
from snapcheck.components.controls import create_button, format_bool, render_button, render_html
from snapcheck.components.forecast import render_stage_chart, render_stage_table
from snapcheck.components.form import render_options
from snapcheck.components.layout import ScreenContent
from snapcheck.components.markup import render_template
from snapcheck.history.play_state import replay_pending_command, run_command
from snapcheck.rules.commands import SetHabits
from snapcheck.rules.creature import Habit
from snapcheck.screens.reference.habits import Actor, forecast_rounds, list_actors
from snapcheck.text.narration import narrate_events
from snapcheck.text.odds import describe_forecast, describe_pace

_HABIT_LABELS: dict[Habit, str] = {
    "2": "+2 wild",
    "1": "+1 quick",
    "0": "0 careful",
    "-1": "−1 still",
    "away": "Not there",
}
_HABIT_PRESETS: dict[str, tuple[Habit, ...]] = {
    "All-out": ("2",),
    "Mixed": DEFAULT_HABITS,
    "Truce": ("-1",),
}
_COMPARED_STYLES = (
    ("Careful", "No wild moves, and one in three stands still.", (1, 1, -1)),
    ("All-out", "Everyone makes a +2, every round.", (2,)),
)
_NOTE = "It assumes that everyone stays aboard and does the same each round, from a new round."


class ForecastScreen(Screen):
    name = "forecast"
    _from_now = _shows_habits = False

    @handler
    def toggle_habits(self) -> None:
        self._shows_habits = not self._shows_habits

    @handler
    def set_origin(self, from_now: bool) -> None:
        self._from_now = from_now

    @handler
    def apply_preset(self, name: str) -> None:
        actors = list_actors(self.app, from_now=self._from_now)
        present_ids = [actor.id for actor in actors if actor.habit != "away"]
        self._set_habits(dict(zip(present_ids, cycle(_HABIT_PRESETS[name]))))

    @input_handler
    def choose_habit(self, text: str, actor_id: int) -> None:
        self._set_habits({actor_id: next(habit for habit in _HABIT_LABELS if habit == text)})

    def _set_habits(self, habits: Mapping[int, Habit]) -> None:
        """Store `habits` on the creatures, or as drafts if the fight has no creatures."""
        app, state = self.app, self.session.history.current_state
        if not state.fight.creatures:
            name = get_encounter_form_name(app, "habits")
            set_drafts(app, name, get_drafts(app, name) | {str(k): v for k, v in habits.items()})
        elif changed := {k: v for k, v in habits.items() if state.fight.get_creature(k).habit != v}:
            result, events = run_command(state.fight, SetHabits(changed))
            *_, line = narrate_events(result.fight, events)
            # No pending command depends on habits, so its answers remain valid.
            new_state = replay_pending_command(result.fight, state.pending)
            self.session.record_change(line.text, (), new_state)

    @override
    def render_content(self) -> ScreenContent:
        scene, from_now = self.session.fight.scene, self._from_now
        if not scene.supports:
            text = "A fall has no stages. Its odds are under Menu, then Falling."
            return ScreenContent("Forecast", text)
        odds = forecast_rounds(self.app, from_now=from_now)
        tabs = [
            create_button(self.set_origin(value), aria_pressed=format_bool(value == from_now))[text]
            for text, value in (("From fresh", False), ("As it stands", True))
        ]
        presets = [render_button(name, self.apply_preset(name)) for name in _HABIT_PRESETS]
        actors = list_actors(self.app, from_now=from_now) if self._shows_habits else []
        fields = list(map(_render_habit_field, actors))
        body: h.Node = [
            self._render_comparison(),
            h.h2["With typical actions"],
            h.div(class_="row tabs")[tabs],
            h.p(class_="lead", role="status")[describe_forecast(scene, odds)],
            render_stage_chart(scene, odds),
            h.p(class_="note")[_NOTE],
            h.div(class_="row small")[presets],
            controls.render_disclosure("Each creature", self.toggle_habits(), self._shows_habits),
            h.div(id="habits", class_="behaviour-list")[render_template(t"{fields}")],
            h.h2["After each round"],
            render_stage_table(scene, odds),
        ]
        return ScreenContent("Forecast", body)

    def _render_comparison(self) -> h.Node:
        fight = self.session.fight
        count = sum(actor.habit != "away" for actor in list_actors(self.app, from_now=False))
        cards = []
        for title, note, pattern in _COMPARED_STYLES:
            fresh, effects = get_fresh_state(fight, count), tuple(islice(cycle(pattern), count))
            summary = describe_pace(fight.scene, fresh, effects)
            cards.append(h.div[h.h2[title], h.p[summary], h.small[note]])
        return h.div(class_="comparison")[cards]


@cache_results(512)
def _render_habit_field(actor: Actor) -> Markup:
    element_id, message = f"habit-{actor.id}", ForecastScreen.choose_habit(actor.id)
    select = h.select(controls.get_input_attributes(message), id=element_id)
    options = render_options(tuple(_HABIT_LABELS.items()), actor.habit)
    return render_html(h.div[h.label(for_=element_id)[actor.name], select[options]])
