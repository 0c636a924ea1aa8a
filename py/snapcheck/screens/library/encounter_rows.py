"""The Encounters screen's rows. Handlers are passed in, to avoid an import cycle."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.controls import Message, create_button, render_button, render_html
from snapcheck.components.markup import render_template
from snapcheck.storage.encounters import RETENTION_DAYS
from snapcheck.storage.records import EncounterMetadata
from snapcheck.text.formatting import format_age, format_count

type RowHandler = Callable[[str], Message]  # takes the row's id, which is its encounter's
type RowActions = tuple[tuple[str, RowHandler], ...]  # each button's text and handler

_SECONDS_PER_DAY = 86_400


class RowLabel(NamedTuple):
    name: str
    qualifier: str = ""  # only if another row has the same name


def label_encounters(encounters: Sequence[EncounterMetadata]) -> dict[str, RowLabel]:
    """Return a distinct label by id. Equal `encounters` get equal labels on every device."""
    name_counts, ordinals = Counter(each.name for each in encounters), Counter[str]()
    labels = {}
    for metadata in sorted(encounters, key=lambda each: (each.played_at, each.edit_version)):
        name, count = metadata.name, name_counts[metadata.name]
        ordinals[name] += 1
        qualifier = f"({ordinals[name]} of {count}, {format_timestamp(metadata.played_at)})"
        labels[metadata.id] = RowLabel(name, qualifier if count > 1 else "")
    return labels


def format_timestamp(timestamp: float) -> str:
    local_time = time.localtime(timestamp)
    return f"{local_time.tm_mday} {time.strftime('%b, %H:%M', local_time)}"


def describe_encounter(metadata: EncounterMetadata, is_open: bool, is_unsaved: bool) -> str:
    notes = [metadata.summary, f"played {format_age(time.time() - metadata.played_at)}"]
    notes += ["not saved yet"] * is_unsaved + ["open now"] * is_open
    return " · ".join(filter(None, notes))


@cache_results(128)
def render_saved_row(
    row_id: str, label: RowLabel, note: str, is_open: bool, on_open: RowHandler, actions: RowActions
) -> Markup:
    title = create_button(on_open(row_id), "title", aria_current=is_open and "true")[
        h.span(class_="visually-hidden")["Open "], _render_label(label, note)
    ]
    buttons = h.div(class_="row small")[_create_buttons(row_id, label, actions)]
    return render_html(h.li(id=f"saved-{row_id}")[title, buttons])


def render_rename_row(row_id: str, field: Markup, save: Message, cancel: Message) -> Markup:
    form = render_field_with_button(field, "Save name", save)
    buttons = h.div(class_="row small")[render_button("Cancel", cancel)]
    return render_html(h.li(id=f"saved-{row_id}")[form, buttons])


def render_field_with_button(field: Markup, text: str, message: Message) -> h.Element:
    button = create_button(message, data_default=True)[text]
    return h.div(class_="input-group", data_enter=True)[field, button]


def render_deleted_rows(encounters: Sequence[EncounterMetadata], actions: RowActions) -> h.Node:
    rows, labels = [], label_encounters(encounters)
    for metadata in encounters:
        days_left = RETENTION_DAYS - int((time.time() - metadata.deleted_at) / _SECONDS_PER_DAY)
        note = f"{metadata.summary} · kept for {format_count(days_left, 'more day')}"
        rows.append(_render_deleted_row(metadata.id, labels[metadata.id], note, actions))
    return rows and [h.h2["Recently deleted"], h.ul(class_="deleted")[render_template(t"{rows}")]]


@cache_results(128)
def _render_deleted_row(row_id: str, label: RowLabel, note: str, actions: RowActions) -> Markup:
    buttons = _create_buttons(row_id, label, actions)
    return render_html(h.li(id=f"deleted-{row_id}")[h.p[_render_label(label, note)], buttons])


def _create_buttons(row_id: str, label: RowLabel, actions: RowActions) -> list[h.Element]:
    return [
        create_button(handler(row_id), aria_label=" ".join(filter(None, (text, *label))))[text]
        for text, handler in actions
    ]


def _render_label(label: RowLabel, note: str) -> h.Node:
    name, qualifier = label
    return [h.b[name], qualifier and [" ", h.small[qualifier]], " ", h.small[note]]
