"""Renders forms and applies their drafts. An invalid draft is kept, with its error."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.forms.drafts import get_drafts, set_drafts
from snapcheck.app.handlers import handler, input_handler, repeatable_handler
from snapcheck.app.screen import Screen
from snapcheck.app.session import Changes
from snapcheck.caching import cache_results
from snapcheck.components.fields import Field, Form
from snapcheck.components.form import FieldSpec, render_field
from snapcheck.components.markup import render_template
from snapcheck.history.entry import ExternalChange
from snapcheck.rules.errors import UserError, ValidationError
from snapcheck.storage.settings import DRAFTS
from snapcheck.text.measurements import parse_decimal

MAX_DRAFT_LENGTH = 6_100_000  # characters: over the limit of a link, so that it is still rejected


class FormState[S]:
    """A form with its drafts and errors."""

    def __init__(self, screen: Screen, form: Form[S]) -> None:
        self._app, self._form, self._errors = screen.app, form, screen.errors
        self.drafts = get_drafts(screen.app, form.name)
        # The subject with every valid draft. An auto-commit form has applied those already.
        self.value = form.subject if form.is_auto_commit else _validate_drafts(form, self.drafts)[0]

    def render_fields(self, fields: Iterable[Field[S]] | None = None) -> Markup:
        fields = self._form.list_fields(self.value) if fields is None else fields
        return render_template(t'<div class="fields">{list(map(self.render_field, fields))}</div>')

    def render_field(self, field: Field[S]) -> Markup:
        key = field.spec.key
        return _render_field(
            field.spec, self.drafts.get(key, field.spec.text), self._errors.get(key, "")
        )

    def clear_drafts(self, *keys: str) -> None:
        """Discard the drafts of `keys`, or all drafts if none is given."""
        remaining = {key: text for key, text in self.drafts.items() if keys and key not in keys}
        set_drafts(self._app, self._form.name, remaining)

    def consume_drafts(self) -> Changes:
        """Return the change that discards the drafts, for a command whose Undo restores them."""
        setting = DRAFTS.with_suffix(self._form.name)
        text = self._app.settings.get_text(setting.key)
        return [ExternalChange(setting.key, text, setting.encode({}))] if self.drafts else []


def commit_drafts(app: App) -> None:
    """Apply the open form's drafts, or only validate them if it is not an auto-commit form.

    They are tried together first, because a new length may be valid only with a new depth.
    """
    screen = app.screen
    if not (screen and (form := screen.create_form())):
        return
    drafts = get_drafts(app, form.name)
    if not form.is_auto_commit:
        screen.set_errors(_validate_drafts(form, drafts)[1])
        return

    def commit_subject(subject: object) -> Form[object]:
        current_form = screen.create_form() or form
        if subject != current_form.subject:
            current_form.commit_subject(subject)
        return screen.create_form() or form

    with suppress(UserError):
        subject = form.subject
        for field in form.list_fields(subject) if drafts else ():
            if field.spec.key in drafts:
                subject = field.apply_text(subject, drafts[field.spec.key])
        commit_subject(subject)
        drafts = {}
    screen.set_errors(_apply_each_draft(form, drafts, commit_subject)[1])
    set_drafts(app, form.name, {key: drafts[key] for key in screen.errors})


def discard_invalid_drafts(app: App) -> bool:
    """Return whether the open form had any."""
    screen = app.screen
    if not (screen and screen.errors and (form := screen.create_form())):
        return False
    drafts = get_drafts(app, form.name)
    set_drafts(app, form.name, {k: text for k, text in drafts.items() if k not in screen.errors})
    screen.set_errors({})
    return True


def require_valid_drafts(screen: Screen) -> None:
    for error in screen.errors.values():
        raise ValidationError(f"One field still needs mending. {error}")


@input_handler
def update_draft(app: App, text: str, key: str) -> None:
    if form := app.screen and app.screen.create_form():
        set_drafts(app, form.name, get_drafts(app, form.name) | {key: text[:MAX_DRAFT_LENGTH]})


@handler
def handle_field_change(_: App) -> None:
    """Do nothing: the dispatcher commits the drafts before every handler."""


@repeatable_handler
def adjust_number(app: App, key: str, text: str, change: int) -> None:
    number: float = 0
    with suppress(UserError):
        number = parse_decimal(text) or 0
    update_draft.function(app, str(round(number + change, 2)), key)
    commit_drafts(app)


def _validate_drafts[S](form: Form[S], drafts: Mapping[str, str]) -> tuple[S, dict[str, str]]:
    def accept_subject(subject: S) -> Form[S]:
        form.commit_subject(subject)
        return form._replace(subject=subject)

    return _apply_each_draft(form, drafts, accept_subject)


def _apply_each_draft[S](
    form: Form[S], drafts: Mapping[str, str], commit_subject: Callable[[S], Form[S]]
) -> tuple[S, dict[str, str]]:
    """Return the resulting subject, and errors by field key. A draft may add another's field."""
    remaining, errors = dict(drafts), {}
    while remaining:
        field = next((f for f in form.list_fields(form.subject) if f.spec.key in remaining), None)
        if field is None:
            break
        try:
            form = commit_subject(field.apply_text(form.subject, remaining.pop(field.spec.key)))
        except UserError as error:
            errors[field.spec.key] = str(error)
    return form.subject, errors


@cache_results(512)
def _render_field(spec: FieldSpec, text: str, error: str) -> Markup:
    steps = None
    if spec.kind == "stepper":
        steps = adjust_number(spec.key, text, -1), adjust_number(spec.key, text, 1)
    return render_field(spec._replace(text=text), error, update_draft(spec.key), steps)
