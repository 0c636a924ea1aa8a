"""The Encounters screen and its handlers. encounter_rows.py renders its rows."""

from dataclasses import replace
from typing import NamedTuple, override

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.forms.drafts import get_drafts, set_drafts
from snapcheck.app.forms.form_state import FormState, require_valid_drafts
from snapcheck.app.handlers import handler, input_handler
from snapcheck.app.loading import load_encounter, make_name_unique, resume_encounter, resume_latest
from snapcheck.app.screen import Screen
from snapcheck.app.state import Deletion
from snapcheck.components.controls import get_input_attributes, render_button
from snapcheck.components.fields import Field, Form, create_text_field, get_field_key
from snapcheck.components.layout import ScreenContent
from snapcheck.components.markup import render_template
from snapcheck.rules.errors import UserError
from snapcheck.rules.fight import Fight
from snapcheck.rules.invariants import check_text
from snapcheck.rules.roster import distribute_creatures
from snapcheck.screens.library import encounter_rows, transfer
from snapcheck.screens.library.link import open_link
from snapcheck.screens.play.ending import restart_fight
from snapcheck.screens.routes import open_route
from snapcheck.storage.presets import get_default_party, get_party_options
from snapcheck.storage.records import Encounter, EncounterMetadata, EncounterNotFoundError
from snapcheck.text.formatting import capitalize_first, summarize_fight

_PAGE_SIZE = 20
_MAX_SEARCH_LENGTH = 80
_FORM_NAME = "encounters"
_LINK_LABEL, _NEW_NAME_LABEL = "Paste a link", "New name"
_LINK_KEY, _NEW_NAME_KEY = get_field_key(_LINK_LABEL), get_field_key(_NEW_NAME_LABEL)
_RENAME_TARGET_KEY = "renaming"  # the draft that holds the id of the encounter being renamed


class EncounterLoadError(UserError):
    """A listed encounter cannot be loaded."""


class LibraryInput(NamedTuple):
    link: str
    new_name: str


class EncountersScreen(Screen):
    name = "encounters"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._limit, self._search_text = _PAGE_SIZE, ""
        # Each list has up to `_limit` + 1 items. The extra one indicates another page.
        self._saved: list[EncounterMetadata] = []
        self._deleted: list[EncounterMetadata] = []
        self._erase_candidate: EncounterMetadata | None = None  # awaits the GM's confirmation

    @override
    async def reload_data(self) -> None:
        self._saved = await self.app.store.list_recent(self._limit + 1, self._search_text)
        self._deleted = await self.app.store.list_deleted(self._limit + 1, self._search_text)

    @override
    def create_form(self) -> Form[LibraryInput]:
        def validate_input(value: LibraryInput) -> None:
            check_text(value.new_name, "The encounter's name", optional=not target)

        target = self._get_rename_target()
        default = LibraryInput("", target.name if target else "")
        return Form(_FORM_NAME, default, _list_fields, validate_input, is_auto_commit=False)

    @override
    def handle_close(self) -> None:
        """Show no notice about invalid drafts: they reappear when the screen is reopened."""

    def _get_rename_target(self) -> EncounterMetadata | None:
        target_id = get_drafts(self.app, _FORM_NAME).get(_RENAME_TARGET_KEY)
        return next((metadata for metadata in self._saved if metadata.id == target_id), None)

    async def _read_metadata(self, encounter_id: str) -> EncounterMetadata:
        """Read from the store, because another tab may have changed the listed metadata."""
        if (metadata := await self.app.store.read_metadata(encounter_id)) is None:
            await self.reload_data()
            raise EncounterNotFoundError
        return metadata

    @input_handler
    async def search_names(self, text: str) -> None:
        self._search_text, self._limit = text[:_MAX_SEARCH_LENGTH], _PAGE_SIZE
        await self.reload_data()

    @handler
    async def show_more(self) -> None:
        self._limit += _PAGE_SIZE
        await self.reload_data()

    @handler
    async def open_encounter(self, encounter_id: str) -> None:
        self.app.open_encounter(await _load_playable(self.app, encounter_id))
        self.app.show_screen(None)

    @handler
    async def restart_encounter(self, encounter_id: str) -> None:
        """Open the encounter and restart it with a history entry, which Undo reverses."""
        self.app.open_encounter(await _load_playable(self.app, encounter_id))
        self.app.show_screen(None)
        restart_fight.call_function(self.session)

    @handler
    async def open_pasted_link(self) -> None:
        state = FormState(self, self.create_form())
        try:
            await open_link(self.app, state.value.link)
        except UserError as error:
            self.set_errors({**self.errors, _LINK_KEY: f"That link will not open. {error}"})
        else:
            state.clear_drafts(_LINK_KEY)

    @handler
    def begin_rename(self, encounter_id: str) -> None:
        drafts = get_drafts(self.app, _FORM_NAME)
        drafts.pop(_NEW_NAME_KEY, None)
        set_drafts(self.app, _FORM_NAME, drafts | {_RENAME_TARGET_KEY: encounter_id})
        self.set_errors({})

    @handler
    def cancel_rename(self) -> None:
        FormState(self, self.create_form()).clear_drafts(_NEW_NAME_KEY, _RENAME_TARGET_KEY)
        self.set_errors({})

    @handler
    async def save_name(self, encounter_id: str) -> None:
        """Rename with no history entry, so that Undo, Redo and an open card are unaffected."""
        require_valid_drafts(self)
        state = FormState(self, self.create_form())
        metadata = await self._read_metadata(encounter_id)
        if encounter_id == self.session.encounter.id:
            self.session.rename_encounter(state.value.new_name)
        else:
            self.app.store.rename_encounter(metadata, state.value.new_name)
        state.clear_drafts(_NEW_NAME_KEY, _RENAME_TARGET_KEY)

    @handler
    async def duplicate_encounter(self, encounter_id: str) -> None:
        original = await _load_playable(self.app, encounter_id)
        copy = original.create_copy(await make_name_unique(self.app, original.name))
        summary = summarize_fight(copy.history.current_state.displayed_fight)
        self.app.store.save_encounter(copy, summary)

    @handler
    async def delete_encounter(self, encounter_id: str) -> None:
        app, metadata, placeholder_id = self.app, await self._read_metadata(encounter_id), ""
        if metadata.deleted_at:
            return
        if app.store.last_error == "full":  # a soft delete frees no space
            self._erase_candidate = metadata
            return
        was_open = encounter_id == self.session.encounter.id
        app.store.delete_encounter(metadata)
        if was_open:
            await resume_latest(app)
            placeholder_id = "" if self.session.encounter.saved else self.session.encounter.id
        app.add_deletion(Deletion(metadata.id, was_open, placeholder_id))
        if await app.store.drain_writes() == "full":
            self._erase_candidate = await self._read_metadata(encounter_id)

    @handler
    async def restore_deleted(self, encounter_id: str) -> None:
        app, metadata = self.app, await self._read_metadata(encounter_id)
        if metadata.deleted_at:
            app.store.restore_deleted(metadata)
        deletion = app.pop_deletion(encounter_id)
        if deletion and deletion.was_open and await resume_encounter(app, encounter_id):
            placeholder = await app.store.read_metadata(deletion.placeholder_id)
            if placeholder and placeholder.is_untouched:
                app.store.erase_encounter(placeholder)

    @handler
    async def request_erase(self, encounter_id: str) -> None:
        self._erase_candidate = await self._read_metadata(encounter_id)

    @handler
    def cancel_erase(self) -> None:
        self._erase_candidate = None

    @handler
    async def confirm_erase(self) -> None:
        app, candidate, self._erase_candidate = self.app, self._erase_candidate, None
        if candidate is None:
            return
        metadata = await self._read_metadata(candidate.id)
        if metadata.version == candidate.version:
            app.store.erase_encounter(metadata)
            app.pop_deletion(metadata.id)
            if metadata.id == self.session.encounter.id:
                await resume_latest(app)
        else:
            notice = f"“{metadata.name}” changed in another tab, so it was not erased."
            app.notifications.show_notice(notice)

    @override
    def render_content(self) -> ScreenContent:
        if self._erase_candidate:
            return self._render_erase_confirmation(self._erase_candidate)
        state = FormState(self, self.create_form())
        link_field, name_field = map(state.render_field, _list_fields(state.value))
        file = h.input(
            get_input_attributes(transfer.import_file()), type="file", class_="visually-hidden"
        )
        has_more = max(len(self._saved), len(self._deleted)) > self._limit
        has_search = has_more or self._search_text or self._limit > _PAGE_SIZE
        row = h.div(class_="row")
        body = [
            row[render_button("New encounter", open_route("new-encounter"), "primary")],
            row[
                h.label(class_="button")["Import a file", file],
                render_button("Back up everything", transfer.create_backup()),
            ],
            encounter_rows.render_field_with_button(link_field, "Open it", self.open_pasted_link()),
            self._render_search_field() if has_search else None,
            h.ul(class_="saved")[self._render_saved_rows(name_field)],
            row[render_button("Show older", self.show_more())] if has_more else None,
            encounter_rows.render_deleted_rows(self._deleted[: self._limit], _DELETED_ROW_ACTIONS),
        ]
        return ScreenContent("Encounters", body, self._render_undo_delete())

    def _render_erase_confirmation(self, metadata: EncounterMetadata) -> ScreenContent:
        is_full = self.app.store.last_error == "full"
        played_at = encounter_rows.format_timestamp(metadata.played_at)
        body = [
            h.p(class_="lead")[f"Erase “{metadata.name}” for good?"],
            h.p[f"{capitalize_first(metadata.summary)}; played {played_at}."],
            h.p["Storage is full, so it cannot stay under Recently deleted."] if is_full else None,
            h.p(class_="note")["It cannot be brought back, except from a file or a backup."],
        ]
        footer = [
            render_button("Erase for good", self.confirm_erase(), "danger"),
            render_button("Cancel", self.cancel_erase(), "primary"),
        ]
        return ScreenContent("Erase", body, footer)

    def _render_search_field(self) -> h.Element:
        attributes = get_input_attributes(self.search_names())
        field = h.input(attributes, id="find", value=self._search_text, autocomplete="off")
        return h.div(class_="field")[h.label(for_="find")["Find by name"], field]

    def _render_saved_rows(self, name_field: Markup) -> h.Node:
        """Render the open encounter first, and `name_field` in the row that is being renamed."""
        open_id, rename_target = self.session.encounter.id, self._get_rename_target()
        encounters = sorted(self._saved[: self._limit], key=lambda each: each.id != open_id)
        rows, labels = [], encounter_rows.label_encounters(encounters)
        for metadata in encounters:
            row_id, is_open = metadata.id, metadata.id == open_id
            if metadata is rename_target:
                messages = self.save_name(row_id), self.cancel_rename()
                row = encounter_rows.render_rename_row(row_id, name_field, *messages)
            else:
                is_unsaved = self.app.store.is_unsaved(row_id)
                note = encounter_rows.describe_encounter(metadata, is_open, is_unsaved)
                row = encounter_rows.render_saved_row(
                    row_id, labels[row_id], note, is_open, self.open_encounter, _SAVED_ROW_ACTIONS
                )
            rows.append(row)
        if not rows:
            return h.li(class_="note")["No encounter has that in its name."]
        return render_template(t"{rows}")

    def _render_undo_delete(self) -> h.Node:
        """Render Undo delete for this tab's latest deletion that is still in effect."""
        deleted_names = {metadata.id: metadata.name for metadata in self._deleted}
        for deletion in reversed(self.app.state.deletions):
            if name := deleted_names.get(deletion.id):
                button = render_button("Undo delete", self.restore_deleted(deletion.id))
                return [h.p[f"Deleted “{name}”."], button]
        return None


_SAVED_ROW_ACTIONS = (
    ("Rename", EncountersScreen.begin_rename),
    ("Duplicate", EncountersScreen.duplicate_encounter),
    ("Start over", EncountersScreen.restart_encounter),
    ("Export", transfer.export_encounter),
    ("Delete", EncountersScreen.delete_encounter),
)
_DELETED_ROW_ACTIONS = (
    ("Bring back", EncountersScreen.restore_deleted),
    ("Erase", EncountersScreen.request_erase),
)


async def open_new_encounter(app: App) -> None:
    """Open one with the default party, its saving throw options and the current units."""
    options = replace(get_party_options(app.settings), metric=app.session.fight.options.metric)
    fight = Fight(options=options)
    fight = replace(fight, creatures=distribute_creatures(fight, get_default_party(app.settings)))
    name = await make_name_unique(app, fight.scene.name)
    app.open_encounter(Encounter.from_fight(fight, name))


async def _load_playable(app: App, encounter_id: str) -> Encounter:
    try:
        return await load_encounter(app, encounter_id)
    except UserError as error:
        message = f"That save will not load. {error} You can still export it."
        raise EncounterLoadError(message) from None


def _list_fields(value: LibraryInput) -> list[Field[LibraryInput]]:
    return [
        create_text_field(_LINK_LABEL, value.link, lambda s, v: s._replace(link=v)),
        create_text_field(_NEW_NAME_LABEL, value.new_name, lambda s, v: s._replace(new_name=v)),
    ]
