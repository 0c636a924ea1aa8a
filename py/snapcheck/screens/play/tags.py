"""The Tags screen, which adds and removes one creature's tags."""

from dataclasses import replace
from typing import override

import htpy as h

from snapcheck.app.app import App
from snapcheck.app.forms.drafts import get_encounter_form_name
from snapcheck.app.forms.form_state import FormState, require_valid_drafts
from snapcheck.app.handlers import handler
from snapcheck.app.screen import Screen
from snapcheck.components import fields
from snapcheck.components.controls import create_button, render_button
from snapcheck.components.fields import Field, Form
from snapcheck.components.layout import ScreenContent
from snapcheck.rules.commands import SetTag
from snapcheck.rules.creature import Tag
from snapcheck.rules.errors import ValidationError
from snapcheck.rules.invariants import check_tag
from snapcheck.rules.saving_throws import PRONE
from snapcheck.storage.settings import RECENT_TAGS
from snapcheck.text import formatting

_MAX_RECENT_TAGS = 18


class TagsScreen(Screen):
    name = "tags"

    def __init__(self, app: App, creature_id: int) -> None:
        super().__init__(app)
        self.creature_id = creature_id

    @override
    def create_form(self) -> Form[Tag]:
        def check_draft(tag: Tag) -> None:
            check_tag(replace(tag, name=tag.name or "?"))  # only add_tag requires a name

        name = get_encounter_form_name(self.app, f"tag-{self.creature_id}")
        return Form(name, Tag(""), _list_fields, check_draft, is_auto_commit=False)

    @handler
    def add_tag(self, name: str) -> None:
        """Add the tag `name`, or the form's if `name` is empty, for the form's number of rounds."""
        require_valid_drafts(self)
        state = FormState(self, self.create_form())
        tag = replace(state.value, name=name or state.value.name)
        ValidationError.require(tag.name, "Type a tag first, or tap one of those offered.")
        self.session.execute_and_deselect(
            SetTag(self.creature_id, tag, is_on=True), state.consume_drafts()
        )
        recent_names = list(dict.fromkeys([tag.name, *self._list_recent_tags()]))
        self.app.set_setting(RECENT_TAGS, recent_names[:_MAX_RECENT_TAGS])
        self.app.show_screen(None)

    @handler
    def remove_tag(self, name: str) -> None:
        self.session.execute_and_deselect(SetTag(self.creature_id, Tag(name), is_on=False))
        self.app.show_screen(None)

    def _list_recent_tags(self) -> list[str]:
        names = [tag.name for c in self.session.fight.creatures for tag in c.tags]
        return list(dict.fromkeys([*self.app.settings.get_value(RECENT_TAGS), *names, PRONE.name]))

    @override
    def render_content(self) -> ScreenContent:
        creature = next((c for c in self.session.fight.creatures if c.id == self.creature_id), None)
        if creature is None:
            return ScreenContent("Gone", "That creature is no longer in the encounter.")
        error = self.session.get_pending_error()
        buttons = [
            render_button(f"Remove {_format_tag(tag)}", self.remove_tag(tag.name), "danger", error)
            for tag in creature.tags
        ]
        existing_names = {tag.name.casefold() for tag in creature.tags}
        buttons += [
            render_button(name, self.add_tag(name), error=error)
            for name in self._list_recent_tags()
            if name.casefold() not in existing_names
        ]
        inputs = FormState(self, self.create_form()).render_fields()
        submit = create_button(self.add_tag(""), "primary", error=error, data_default=True)
        form = h.div(data_enter=True)[inputs, h.div(class_="row")[submit["Add this tag"]]]
        return ScreenContent(f"Tags: {creature.name}", [h.div(class_="option-grid")[buttons], form])


def _format_tag(tag: Tag) -> str:
    return tag.name + (f" ({formatting.format_count(tag.rounds, 'round')})" if tag.rounds else "")


def _list_fields(tag: Tag) -> list[Field[Tag]]:
    note = "It ends this many rounds later. Leave it empty to keep it."
    return [
        fields.create_text_field("New tag", tag.name, lambda t, v: replace(t, name=v)),
        fields.create_optional_field(
            "Rounds", tag.rounds, lambda t, v: replace(t, rounds=v), note, "stepper"
        ),
    ]
