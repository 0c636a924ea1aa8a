"""The Pace section of Edit encounter (C11)."""

from dataclasses import replace

import htpy as h

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.pace import get_fresh_state, get_pace_options, list_effects
from snapcheck.app.session import EncounterSession
from snapcheck.components.controls import Control, render_control
from snapcheck.rules.commands import Prepare
from snapcheck.rules.fight import Fight, Options
from snapcheck.screens.configuration import apply_configuration
from snapcheck.text.formatting import capitalize_first, format_list, pluralize_noun
from snapcheck.text.odds import describe_pace

_PACE_LABELS = {None: "As published", 3: "About 3 rounds", 5: "About 5 rounds"}


@handler
def choose_pace(session: EncounterSession, rounds: int | None) -> None:
    if (options := _get_options(session.fight, rounds)) != session.fight.options:
        apply_configuration(session, Prepare.from_fight(session.fight)._replace(options=options))


class PaceSection:
    """Renders the last forecasts, and updates them after the paint, so that no tap waits."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._forecast_fight: Fight | None = None
        self._notes: dict[int | None, tuple[str, str]] = {}  # by the pace's rounds
        self._current_notes = "", ""

    def render_html(self, fight: Fight, error: str | None) -> h.Node:
        """`error` disables the buttons that would change the fight."""
        if fight is not self._forecast_fight:
            self._forecast_fight = fight
            self._app.platform.call_after_paint(lambda: self._update_notes(fight))
        controls = []
        for rounds, label in _PACE_LABELS.items():
            is_current = _is_current(fight, rounds)
            controls.append(
                Control(
                    label, choose_pace(rounds), error=None if is_current else error,
                    notes=self._notes.get(rounds, ("…",)), is_pressed=is_current,
                )
            )  # fmt: skip
        note = "With this roster’s typical actions, which Forecast sets."
        if any(creature.hidden for creature in fight.creatures):
            note += " A pace is picked without the hidden creatures, or it would give them away."
            note += " For an ambush, set the options under Advanced."
        if not any(control.is_pressed for control in controls):
            note = " ".join(["Your own mix, under Advanced.", *self._current_notes])
        buttons = h.div(class_="paces")[map(render_control, controls)]
        return [h.h2["Pace"], buttons, h.p(class_="note", role="status")[note]]

    def _update_notes(self, fight: Fight) -> None:
        if fight is not self._forecast_fight:
            return
        previous = self._notes, self._current_notes
        self._notes = {n: _describe_options(fight, _get_options(fight, n)) for n in _PACE_LABELS}
        self._current_notes = _describe_options(fight, fight.options)
        if (self._notes, self._current_notes) != previous:
            self._app.notifications.request_render()


def _is_current(fight: Fight, rounds: int | None) -> bool:
    if rounds:
        return rounds == fight.options.pace_rounds
    return get_pace_options(fight, None) == fight.options


def _describe_options(fight: Fight, options: Options) -> tuple[str, str]:
    effects = list_effects(fight.creatures)
    fresh = get_fresh_state(replace(fight, options=options), len(effects))
    return describe_pace(fight.scene, fresh, effects), _list_changes(fight, options)


def _get_options(fight: Fight, rounds: int | None) -> Options:
    """The current pace keeps its mix, which after the first blow may differ from a new pick."""
    return fight.options if _is_current(fight, rounds) else get_pace_options(fight, rounds)


def _list_changes(fight: Fight, options: Options) -> str:
    changes = [
        f"checks on a d{options.check_die}" * (options.check_die != Options.check_die),
        f"stout {pluralize_noun(fight.scene.support, 'supports')}" * options.stout,
        "momentum settles each round" * options.settles,
    ]
    text = capitalize_first(format_list(list(filter(None, changes))))
    return f"{text}." if text else "No option gets it nearer." * bool(options.pace_rounds)
