"""The Overrule screen, where the GM sets momentum, checks, supports and spaces manually."""

from typing import override

import htpy as h

from snapcheck.app.handlers import handler
from snapcheck.app.screen import Screen
from snapcheck.app.session import PENDING_COMMAND_MESSAGE
from snapcheck.components.controls import (
    create_button,
    format_bool,
    render_button,
    render_icon_button,
)
from snapcheck.components.layout import ScreenContent
from snapcheck.components.markup import render_template
from snapcheck.rules import commands
from snapcheck.rules.preconditions import get_scene_error
from snapcheck.rules.terrain import get_footing
from snapcheck.screens.play.gauge import adjust_momentum
from snapcheck.screens.play.panels import render_space_button, render_supports
from snapcheck.screens.routes import close_screen
from snapcheck.text import formatting


class OverruleScreen(Screen):
    name = "overrule"
    selected_space: int | None = None

    @handler
    def select_space(self, space: int) -> None:
        self.selected_space = None if space == self.selected_space else space

    @handler
    def set_footing(self, space: int, footing: commands.Footing) -> None:
        if footing != get_footing(self.session.fight, space):
            self.session.execute_command(commands.SetFooting(space, footing))
            self.app.notifications.show_notice(self.app.notifications.announcement)
        self.selected_space = None

    @handler
    def force_check(self) -> None:
        self.session.execute_command(commands.ForceCheck())
        self.app.show_screen(None)

    @handler
    def skip_check(self) -> None:
        self.session.execute_command(commands.EndRound(has_check=False))
        self.app.show_screen(None)

    @override
    def render_content(self) -> ScreenContent:
        fight, selected = self.session.fight, self.selected_space
        footer: h.Node = render_button("Play", close_screen(), "primary")
        if self.session.history.current_state.pending:
            return ScreenContent("Overrule", h.p[PENDING_COMMAND_MESSAGE], footer)
        supports: h.Node = None
        if fight.scene.supports:
            heading = formatting.pluralize_noun(fight.scene.support, "supports")
            supports = [h.h2[formatting.capitalize_first(heading)], render_supports(fight, None)]
        if error := get_scene_error(fight):
            return ScreenContent("Overrule", [h.p[error], supports], footer)
        spaces = [
            render_space_button(
                self.select_space(space),
                space,
                get_footing(fight, space),
                is_selected=space == selected,
            )
            for space in range(1, fight.east_bank)
        ]
        body: h.Node = [
            h.h2["Momentum"],
            h.div(class_="stepper")[
                render_icon_button("less", "Lower momentum", adjust_momentum(-1)),
                h.output(aria_label="Momentum")[fight.momentum],
                render_icon_button("add", "Raise momentum", adjust_momentum(1)),
            ],
            h.h2["Checks"],
            h.div(class_="row")[
                render_button("Force a check", self.force_check()),
                render_button("Next round, no check", self.skip_check()),
            ],
            supports,
            h.h2["Spaces"],
            h.p(class_="note")["Tap one, then pick its state."],
            render_template(t'<div class="spaces">{spaces}</div>'),
        ]
        if selected:
            footer = self._render_footing_buttons(selected)
        return ScreenContent("Overrule", body, footer)

    def _render_footing_buttons(self, space: int) -> h.Node:
        scene, current = self.session.fight.scene, get_footing(self.session.fight, space)
        labels: dict[commands.Footing, str] = {"sound": "Sound", "worn": "Difficult"}
        if scene.gaps:
            labels["gap"] = f"Open {scene.gap}"
        return [
            create_button(
                self.set_footing(space, footing), aria_pressed=format_bool(footing == current)
            )[label]
            for footing, label in labels.items()
        ]
