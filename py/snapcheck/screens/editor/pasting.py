"""The Paste creatures section of Edit encounter: a text area, and a preview of its parse result."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler, input_handler, repeatable_handler
from snapcheck.caching import cache_results
from snapcheck.components import controls
from snapcheck.components.controls import create_button, render_html, render_icon_button
from snapcheck.components.markup import render_template
from snapcheck.rules.commands import Add
from snapcheck.rules.copy_numbers import append_numbered
from snapcheck.rules.creature import Side
from snapcheck.rules.errors import IllegalCommandError, ValidationError
from snapcheck.rules.limits import MAX_CREATURES, MAX_NAME_LENGTH
from snapcheck.rules.roster import distribute_creatures
from snapcheck.screens.editor.paste_drafts import (
    archive_paste_drafts,
    get_paste_drafts,
    set_paste_drafts,
)
from snapcheck.screens.editor.paste_preview import Preview, PreviewRow, build_preview
from snapcheck.text.formatting import SIDE_LABELS, format_count, format_stats

_MAX_GUESSES = 5  # shown for one row
_MAX_TEXT_LENGTH = 110_000  # over the parser's limit, so that truncated text is still rejected


def has_pasted_text(app: App) -> bool:
    drafts = get_paste_drafts(app)
    return bool(drafts.get("text", "").strip() or drafts.get("file"))


@input_handler
def set_pasted_text(app: App, text: str) -> None:
    drafts = get_paste_drafts(app) | {"text": text[:_MAX_TEXT_LENGTH]}
    set_paste_drafts(app, drafts if text or drafts.get("file") else {})


@handler
def discard_file(app: App) -> None:
    text = get_paste_drafts(app).get("text")
    set_paste_drafts(app, get_paste_drafts(app) | {"file": ""} if text else {})


@input_handler
def select_group(app: App, index_text: str) -> None:
    set_paste_drafts(app, get_paste_drafts(app) | {"group": index_text})


@handler
def set_leading_numbers(app: App, reading: str) -> None:
    set_paste_drafts(app, get_paste_drafts(app) | {"numbers": reading})


@handler
def set_side(app: App, index: int, side: Side) -> None:
    _set_override(app, index, "side", side)


@input_handler
def set_name(app: App, name: str, index: int) -> None:
    _set_override(app, index, "name", name[:MAX_NAME_LENGTH])


@repeatable_handler
def adjust_count(app: App, index: int, delta: int) -> None:
    copy_count = min(max(0, _get_row(app, index).copy_count + delta), MAX_CREATURES)
    _set_override(app, index, "count", str(copy_count))


@handler
def toggle_included(app: App, index: int) -> None:
    row = _get_row(app, index)
    _set_override(app, index, "count", str(0 if row.copy_count else row.parsed_count))


@handler
def toggle_joined(app: App, index: int) -> None:
    _set_override(app, index, "join", "" if _get_row(app, index).is_joined else "yes")


@handler
def set_expanded(app: App, index: int, is_expanded: bool) -> None:
    _set_override(app, index, "expanded", controls.format_bool(is_expanded))


@handler
def add_pasted_creatures(app: App) -> None:
    """Add the rows that are not left out, as one command."""
    preview = _build_preview(app)
    errors = preview.unresolved_errors
    if not preview.creatures:
        ValidationError.require(
            preview.rows or errors, "Type or paste some creatures first, one to a line."
        )
        raise ValidationError(
            f"Nothing was added. {errors[0] if errors else 'Every row is left out.'}"
        )
    creatures = distribute_creatures(app.session.fight, preview.creatures)
    app.session.execute_command(Add(creatures, is_prepared=True), archive_paste_drafts(app))
    left_out = f" Left out {len(errors)} that could not be read. {errors[0]}" if errors else ""
    app.notifications.show_notice(f"Added {format_count(len(creatures), 'creature')}.{left_out}")


def render_paste_section(app: App) -> h.Element:
    preview, fight, drafts = _build_preview(app), app.session.fight, get_paste_drafts(app)
    added = append_numbered(fight.creatures, preview.creatures)[len(fight.creatures) :]
    names, rows = (creature.name for creature in added), []
    for index, row in enumerate(preview.rows):
        is_marked = controls.format_bool(bool(row.guesses or row.error))
        is_expanded = drafts.get(f"expanded {row.key}", is_marked) == "true"
        name_text = drafts.get(f"name {row.key}", row.creature.name) if is_expanded else None
        copy_names = tuple(next(names) for _ in range(row.copy_count))
        rows.append(_render_row(index, row, copy_names, name_text, fight.options.metric))
    marked_count = sum(bool(row.guesses or row.error) and not row.is_joined for row in preview.rows)
    status = h.div(role="status")[
        [h.p(class_="error")[error] for error in preview.errors],
        h.p(class_="guess")[f"{format_count(marked_count, 'row')} to check."]
        if marked_count
        else None,
    ]
    result = h.div(id="preview")[
        status,
        _render_file_button() if drafts.get("file") else None,
        _render_group_picker(preview) if len(preview.groups) > 1 else None,
        preview.leading_numbers and _render_numbers_switch(preview.leading_numbers == "initiative"),
        h.ul(class_="parsed-entries")[render_template(t"{rows}")] if rows else None,
        [h.p(class_="note")[note] for note in preview.notes],
    ]
    return h.div(id="pasting")[_render_text_area(drafts.get("text", "")), result]


def _get_row(app: App, index: int) -> PreviewRow:
    rows = _build_preview(app).rows
    IllegalCommandError.require(index < len(rows), "That creature is no longer in the pasted text.")
    return rows[index]


def _set_override(app: App, index: int, field: str, value: str) -> None:
    set_paste_drafts(app, get_paste_drafts(app) | {f"{field} {_get_row(app, index).key}": value})


def _build_preview(app: App) -> Preview:
    return build_preview(get_paste_drafts(app), app.session.fight.options)


@cache_results(1)
def _render_text_area(text: str) -> Markup:
    text_area = h.textarea(
        controls.get_input_attributes(set_pasted_text()), id="paste", rows=4, spellcheck="false",
        data_reveals="pasting", placeholder="Party:\nMirabel\nFoes:\n3 gnolls",
        aria_describedby="paste-note",
    )  # fmt: skip
    note = "A list, a table, stat blocks or another tool's JSON. Foes, unless under “Party:”."
    return render_html(
        h.div(class_="field")[
            h.label(for_="paste")["Paste creatures"],
            h.p(id="paste-note", class_="note")[note],
            text_area["\n" + text],  # the HTML parser drops a text area's first line break
        ]
    )


def _render_file_button() -> h.Element:
    """The screen opens scrolled to this, which is just above the file's rows."""
    button = controls.render_button("Discard the file", discard_file())
    return h.div(class_="row small", data_sought=True)[button]


def _render_group_picker(preview: Preview) -> h.Element:
    options = [
        h.option(value=index, selected=title == preview.group)[title]
        for index, title in enumerate(preview.groups)
    ]
    return h.div(class_="field")[
        h.label(for_="paste-group")["List to add"],
        h.select(controls.get_input_attributes(select_group()), id="paste-group")[options],
    ]


def _render_numbers_switch(is_initiative: bool) -> h.Element:
    message = set_leading_numbers("count" if is_initiative else "initiative")
    reading = "initiative" if is_initiative else "counts"
    return h.div[
        h.p(class_="guess")[
            f"The numbers may be counts or initiative. They are read as {reading}."
        ],
        controls.create_switch("Numbers are initiative", message, is_on=is_initiative),
    ]


@cache_results(256)
def _render_row(
    index: int, row: PreviewRow, names: tuple[str, ...], name_text: str | None, is_metric: bool
) -> Markup:
    """Render one row. `names` has each copy's name. `name_text` is None unless it is expanded."""
    creature = row.creature
    name, side = creature.name, creature.side
    if row.is_joined:
        button = create_button(toggle_joined(index), aria_label=f"Separate {name}")["Separate"]
        return render_html(
            h.li(class_="joined")[h.span[f"{name}: joined to the row above"], button]
        )
    title = " to ".join(dict.fromkeys(names[:1] + names[-1:])) or f"{name}: left out"
    message = set_side(index, "foes" if side == "party" else "party")
    toggle = create_button(message, "side", aria_label=f"{SIDE_LABELS[side]}: {name}. Change side")
    expander = create_button(
        set_expanded(index, name_text is None),
        aria_label=f"Edit row {name}",
        aria_expanded=controls.format_bool(name_text is not None),
    )
    return render_html(
        h.li[
            h.p[h.b[title], h.small[format_stats(creature, is_metric)]],
            row.error and h.p(class_="error")[row.error],
            [h.p(class_="guess")[f"Guess: {guess}"] for guess in row.guesses[:_MAX_GUESSES]],
            creature.note and h.p(class_="note")[f"Note: {creature.note}"],
            toggle[controls.render_badge("", side), SIDE_LABELS[side]],
            h.div(class_="stepper")[
                render_icon_button("less", f"One fewer {name}", adjust_count(index, -1)),
                h.output(aria_label=f"How many {name}")[len(names)],
                render_icon_button("add", f"One more {name}", adjust_count(index, 1)),
            ],
            expander["Edit"],
            None if name_text is None else _render_row_editor(index, row, name_text),
        ]
    )


def _render_row_editor(index: int, row: PreviewRow, name_text: str) -> h.Element:
    def render_action(label: str, message: controls.Message) -> h.Element:
        return create_button(message, aria_label=f"{label}: {row.creature.name}")[label]

    field = h.input(
        controls.get_input_attributes(set_name(index)), id=f"paste-name-{index}", value=name_text,
        maxlength=MAX_NAME_LENGTH, autocomplete="off",
    )  # fmt: skip
    return h.div(class_="row-editor")[
        h.label[f"Rename row {index + 1}", field],
        render_action("Leave out" if row.copy_count else "Include", toggle_included(index)),
        render_action("Join to above", toggle_joined(index)) if index else None,
    ]
