"""The scene editor. Each edit changes both the open encounter's scene and its saved preset."""

from dataclasses import replace
from typing import override
from zlib import crc32

import htpy as h

from snapcheck.app.forms.drafts import get_encounter_form_name
from snapcheck.app.forms.form_state import FormState, require_valid_drafts
from snapcheck.app.handlers import handler
from snapcheck.app.screen import Screen
from snapcheck.app.state import Route
from snapcheck.components.controls import render_button, render_icon_button
from snapcheck.components.fields import Form
from snapcheck.components.layout import ScreenContent
from snapcheck.rules.builtin_scenes import BLANK, BUILTIN_SCENES
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight
from snapcheck.rules.questions import SavingThrows
from snapcheck.rules.saving_throws import create_saving_throw
from snapcheck.rules.scene import SLOTS, Action, Scene, Slot
from snapcheck.screens.configuration import use_scene
from snapcheck.screens.editor.scene_fields import SceneTab, list_action_fields, list_scene_fields
from snapcheck.screens.play.card import format_saving_throw_heading
from snapcheck.screens.play.controls import render_form_undo_button
from snapcheck.storage import presets
from snapcheck.text.formatting import describe_targets, format_target_number

_TABS: tuple[SceneTab, ...] = ("basics", "actions", "supports", *SLOTS)
_TRIGGER_NOTES: dict[SceneTab, str] = {
    "minor": "A check rolls exactly the momentum. It brings the end no nearer.",
    "initial": "The first support is lost.",
    "worse": "One support is lost at each end.",
    "disastrous": "Both supports are lost at one end.",
    "final": "All four are lost.",
}
_PLACEHOLDER_CREATURE = Creature(1, "Someone", position=1)


class SceneScreen(Screen):
    name = "scene"
    _tab: SceneTab = "basics"

    @override
    def create_form(self) -> Form[Scene]:
        scene = self.session.fight.scene
        # A draft that waits for a card to be answered must not reach another scene.
        name = get_encounter_form_name(self.app, f"scene-{self._tab}-{crc32(scene.name.encode())}")
        return Form(name, scene, lambda s: list_scene_fields(s, self._tab), self._commit_scene)

    def _commit_scene(self, scene: Scene) -> None:
        settings, old_scene = self.app.settings, self.session.fight.scene
        is_saved = old_scene in presets.get_scenes(settings)
        changes = [presets.plan_scene_removal(settings, old_scene)] if is_saved else []
        if settings.is_loaded and scene not in (*BUILTIN_SCENES, BLANK):
            scene = presets.make_scene_name_unique(settings, scene, in_place_of=old_scene)
            addition = presets.plan_scene_save(settings, scene)
            changes = [*(change for change in changes if change.key != addition.key), addition]
        use_scene(self.session, scene, changes)
        if len(changes) > 1:
            notice = f"In my scenes, “{scene.name}” has taken the place of “{old_scene.name}”."
            self.app.notifications.show_notice(notice)

    @handler
    def show_part(self, tab: SceneTab) -> None:
        require_valid_drafts(self)
        self._tab = tab

    @handler
    def add_action(self) -> None:
        scene = self.session.fight.scene
        self._commit_scene(replace(scene, actions=(*scene.actions, Action("New action", "+1"))))

    @handler
    def remove_action(self, index: int) -> None:
        scene = self.session.fight.scene
        actions = scene.actions[:index] + scene.actions[index + 1 :]
        self._commit_scene(replace(scene, actions=actions))
        FormState(self, self.create_form()).clear_drafts()  # their keys contain the old indexes
        self.set_errors({})

    @handler
    def delete_scene(self) -> None:
        scene = self.session.fight.scene
        change = presets.plan_scene_removal(self.app.settings, scene)
        self.session.record_change(f"“{scene.name}” is dropped from my scenes.", [change])
        notice = "It is no longer offered to other encounters. This one keeps it."
        self.app.notifications.show_notice(notice)

    @handler
    def finish_editing(self) -> None:
        require_valid_drafts(self)
        self.app.request_screen(Route("edit"))

    @override
    def render_content(self) -> ScreenContent:
        scene, tab, state = self.session.fight.scene, self._tab, FormState(self, self.create_form())
        tabs = [
            render_button(each.title(), self.show_part(each), "selected" if each == tab else None)
            for each in _TABS
        ]
        body: list[h.Node] = [h.div(class_="row tabs small wrap")[tabs], h.h2[tab.title()]]
        if tab == "actions":
            error = self.session.get_pending_error()
            for index in range(len(scene.actions)):
                label, message = f"Remove action {index + 1}", self.remove_action(index)
                remove_button = render_icon_button("close", label, message, error)
                fields = state.render_fields(list_action_fields(scene, index))
                body.append(h.div(class_="action")[fields, remove_button])
            note = "A +2 rolls a check at once. A trigger destroys a support outright."
            add_button = render_button("Add an action", self.add_action(), error=error)
            body += h.div(class_="row")[add_button], h.p(class_="note")[note]
        elif tab in SLOTS:
            body += h.p(class_="note")[_TRIGGER_NOTES[tab]], state.render_fields()
            body += h.h2["In play"], _render_card_preview(self.session.fight, tab)
        else:
            body.append(state.render_fields())
        if tab == "basics" and scene in presets.get_scenes(self.app.settings):
            delete_button = render_button("Drop from my scenes", self.delete_scene(), "danger")
            body.append(h.div(class_="row")[delete_button])
        undo_button = render_form_undo_button(self)
        footer = [undo_button, render_button("Done", self.finish_editing(), "primary")]
        return ScreenContent("Scene editor", body, footer)


def _render_card_preview(fight: Fight, slot: Slot) -> h.Element:
    """Render the card for `slot`, with no controls and with the first creatures as its targets."""
    consequence, creatures = fight.scene.get_consequence(slot), fight.creatures
    targets = (creatures or (_PLACEHOLDER_CREATURE,))[: 1 if consequence.targets == "victim" else 2]
    throws = tuple(create_saving_throw(fight, slot, target) for target in targets)
    title, subtitle = format_saving_throw_heading(fight, SavingThrows(slot, ("west",), throws))
    rows = [
        h.li[h.p[h.b[t.creature.name], " ", h.small[format_target_number(t, fight.options)]]]
        for t in throws
    ]
    if consequence.targets == "nobody" or not consequence.has_saving_throw:
        subtitle, rows = describe_targets(fight.scene, slot), []
    return h.div(id="card-preview", class_="card")[
        h.header[h.div[h.h3[title], h.p[subtitle]]],
        h.ul(class_="outcome-rows")[rows] if rows else None,
    ]
