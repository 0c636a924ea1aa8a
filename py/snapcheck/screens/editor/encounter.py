"""The Edit encounter screen: the scene, the creatures and the options."""

from typing import NamedTuple, override

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.forms.drafts import get_encounter_form_name
from snapcheck.app.forms.form_state import FormState, require_valid_drafts
from snapcheck.app.handlers import handler
from snapcheck.app.screen import Screen
from snapcheck.app.session import NAME_KEY
from snapcheck.app.state import Route
from snapcheck.caching import cache_results
from snapcheck.components import controls
from snapcheck.components.controls import create_button, format_bool, render_button, render_html
from snapcheck.components.fields import Field, Form, create_text_field, nest_fields
from snapcheck.components.layout import ScreenContent
from snapcheck.components.markup import render_template
from snapcheck.history.entry import ExternalChange
from snapcheck.illustration.thumbnails import render_thumbnail
from snapcheck.rules.builtin_scenes import BLANK, BUILTIN_SCENES
from snapcheck.rules.commands import Prepare, Remove
from snapcheck.rules.creature import Side
from snapcheck.rules.fight import Fight
from snapcheck.rules.invariants import check_text
from snapcheck.rules.scene import Scene
from snapcheck.screens.configuration import apply_configuration, pick_scene, use_scene
from snapcheck.screens.editor import pace, parties, pasting
from snapcheck.screens.editor.encounter_fields import ADVANCED_TITLE, group_fight_fields
from snapcheck.screens.play.controls import render_form_undo_button
from snapcheck.screens.routes import open_route
from snapcheck.storage import presets
from snapcheck.text.formatting import describe_location, format_stats
from snapcheck.text.initials import get_badge_labels


class EncounterDraft(NamedTuple):
    name: str
    fight: Fight


class EditScreen(Screen):
    name = "edit"
    _shows_advanced = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._pace_section = pace.PaceSection(app)

    @override
    def create_form(self) -> Form[EncounterDraft]:
        return Form(
            get_encounter_form_name(self.app, "edit"),
            EncounterDraft(self.session.encounter.name, self.session.fight),
            lambda draft: [field for group in _group_fields(draft).values() for field in group],
            self._commit_draft,
        )

    def _commit_draft(self, draft: EncounterDraft) -> None:
        old_name = self.session.encounter.name
        check_text(draft.name, "The encounter's name")
        if draft.fight != self.session.fight:
            apply_configuration(self.session, Prepare.from_fight(draft.fight))
        if draft.name == old_name:
            return
        if self.session.history.current_state.pending:  # Undo is reserved for the card's answers
            self.session.rename_encounter(draft.name)
        else:
            change = ExternalChange(NAME_KEY, old_name, draft.name)
            self.session.record_change(f"Renamed “{draft.name}”.", [change])

    @override
    def handle_close(self) -> None:
        if pasting.has_pasted_text(self.app):
            notice = "The pasted creatures have not been added. They wait in Edit encounter."
            self.app.notifications.show_notice(notice)
        else:
            super().handle_close()

    @handler
    def toggle_advanced(self) -> None:
        self._shows_advanced = not self._shows_advanced

    @handler
    def finish_editing(self) -> None:
        require_valid_drafts(self)
        self.session.show_to_players()
        self.app.show_screen(None)

    @handler
    async def choose_scene(self, index: int) -> None:
        await pick_scene(self.app, self._list_scenes()[index])

    @handler
    async def create_blank_scene(self) -> None:
        await pick_scene(self.app, BLANK)
        self.app.request_screen(Route("scene"))

    @handler
    def save_scene(self) -> None:
        scene = presets.make_scene_name_unique(self.app.settings, self.session.fight.scene)
        change = presets.plan_scene_save(self.app.settings, scene)
        if scene == self.session.fight.scene:
            self.session.record_change(f"“{scene.name}” is kept.", [change])
        use_scene(self.session, scene, [change])
        self.app.notifications.show_notice(f"“{scene.name}” will be offered in other encounters.")

    @handler
    def remove_creature(self, creature_id: int) -> None:
        self.session.execute_command(Remove((creature_id,)))

    @handler
    def remove_side(self, side: Side | None) -> None:
        """Remove the creatures of `side`, or all creatures if it is None."""
        creature_ids = tuple(c.id for c in self.session.fight.creatures if side in (None, c.side))
        self.session.execute_command(Remove(creature_ids))

    def _list_scenes(self) -> tuple[Scene, ...]:
        scenes = [*BUILTIN_SCENES, *presets.get_scenes(self.app.settings), self.session.fight.scene]
        return tuple(dict.fromkeys(scenes))

    @override
    def render_content(self) -> ScreenContent:
        """Render the most used sections first: scene, length, pace and creatures."""
        app, state = self.app, FormState(self, self.create_form())
        groups, body = _group_fields(state.value), list[h.Node]()
        error = self.session.get_pending_error()
        if self.session.fight.scene.supports:
            body += self._render_scene_section(error), state.render_fields(groups.pop("Length"))
            body.append(self._pace_section.render_html(self.session.fight, error))
        body.append(_render_creatures(self.session.fight, error))
        body += pasting.render_paste_section(app), parties.render_parties(app)
        for title, group in groups.items():
            if title != ADVANCED_TITLE:
                body += h.h2[title], state.render_fields(group)
                continue
            is_open = self._shows_advanced or any(f.spec.key in self.errors for f in group)
            body.append(controls.render_disclosure(title, self.toggle_advanced(), is_open))
            body.append(state.render_fields(group) if is_open else None)
        is_pasting = pasting.has_pasted_text(app)
        add_class = "primary" if is_pasting else None
        footer = [
            render_form_undo_button(self),
            render_button("Add these", pasting.add_pasted_creatures(), add_class, error),
            render_button("Play", self.finish_editing(), None if is_pasting else "primary"),
        ]
        return ScreenContent("Edit encounter", body, footer)

    def _render_scene_section(self, error: str | None) -> h.Node:
        """`error` disables the buttons that would change the fight's scene, or its name."""
        settings, scene = self.app.settings, self.session.fight.scene
        blank_error = None if scene == BLANK else error
        buttons = [
            render_button("Edit this scene", open_route("scene")),
            render_button("Blank scene", self.create_blank_scene(), error=blank_error),
        ]
        if scene not in (*BUILTIN_SCENES, BLANK, *presets.get_scenes(settings)):
            save_error = None if presets.make_scene_name_unique(settings, scene) == scene else error
            buttons.append(render_button("Keep this scene", self.save_scene(), error=save_error))
        picker = _render_scene_picker(self._list_scenes(), scene, error)
        return [h.h2["Scene"], picker, h.div(class_="row small")[buttons]]


def _group_fields(draft: EncounterDraft) -> dict[str, list[Field[EncounterDraft]]]:
    groups: dict[str, list[Field[EncounterDraft]]] = {
        title: nest_fields(group, lambda d: d.fight, lambda d, v: d._replace(fight=v))
        for title, group in group_fight_fields(draft.fight).items()
    }
    groups["The encounter" if draft.fight.scene.supports else "The fall"].insert(
        0, create_text_field("Encounter name", draft.name, lambda d, v: d._replace(name=v))
    )
    return groups


@cache_results(4)
def _render_scene_picker(scenes: tuple[Scene, ...], current: Scene, error: str | None) -> Markup:
    names = [scene.name for scene in scenes]
    choices = [
        create_button(
            EditScreen.choose_scene(index),
            error=None if scene == current else error,
            aria_pressed=format_bool(scene == current),
        )[
            render_thumbnail(scene.picture),
            h.span[scene.name + (" (my own)" if scene.name in names[:index] else "")],
        ]
        for index, scene in enumerate(scenes)
    ]
    return render_html(h.div(class_="scenes")[choices])


def _render_creatures(fight: Fight, error: str | None) -> h.Node:
    labels, sides, rows = get_badge_labels(fight), {c.side for c in fight.creatures}, []
    for c in fight.creatures:
        detail = describe_location(fight, c) + format_stats(c, fight.options.metric)
        rows.append(_render_creature_row(c.id, c.name, labels[c.name], c.side, detail, error))
    remove_foes = render_button("Remove foes", EditScreen.remove_side("foes"), error=error)
    buttons = h.div(class_="row small wrap")[
        render_button("Add a creature", open_route("new-creature")),
        render_button("Keep this party", parties.save_party()) if "party" in sides else None,
        remove_foes if len(sides) > 1 else None,
        render_button("Remove all", EditScreen.remove_side(None), error=error) if sides else None,
    ]
    creature_list = h.ul(id="creatures", class_="creatures")[render_template(t"{rows}")]
    return [h.h2["Creatures"], creature_list, buttons]


@cache_results(256)
def _render_creature_row(
    creature_id: int, name: str, label: str, side: Side, detail: str, error: str | None
) -> Markup:
    open_button = create_button(open_route("creature", creature_id), "creature-button")[
        controls.render_badge(label, side), h.span[h.b[name], " ", h.small[detail]]
    ]
    message = EditScreen.remove_creature(creature_id)
    remove_button = controls.render_icon_button("close", f"Remove {name}", message, error)
    return render_html(h.li(id=f"row-{creature_id}")[open_button, remove_button])
