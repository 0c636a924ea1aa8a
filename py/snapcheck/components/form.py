"""The markup of each kind of form field."""

from typing import Literal, NamedTuple

import htpy as h
from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.controls import (
    Message,
    get_input_attributes,
    render_html,
    render_icon_button,
)

type FieldKind = Literal[
    "text", "lines", "short", "number", "decimal", "stepper", "switch", "choice"
]

_INPUT_MODES = {"number": "numeric", "stepper": "numeric", "decimal": "decimal"}


class FieldSpec(NamedTuple):
    key: str
    label: str
    kind: FieldKind
    text: str
    note: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # (value, label)


def render_field(
    spec: FieldSpec, error: str, on_input: Message, steps: tuple[Message, Message] | None = None
) -> Markup:
    """`steps` are the messages of − and + buttons, as the iPhone's number pad has no minus key."""
    key, kind, text = f"field-{spec.key}", spec.kind, spec.text
    described_by = " ".join(
        f"{key}-{part}" for part, content in (("note", spec.note), ("error", error)) if content
    )
    attrs = get_input_attributes(on_input) | {
        "id": key,
        "aria-describedby": described_by or None,
        "aria-invalid": "true" if error else None,
    }
    label = h.label(for_=key)[spec.label]
    control: h.Node
    if kind == "switch":
        toggle = h.input(attrs, type="checkbox", role="switch", checked=bool(text))
        control = h.label(class_="switch")[toggle, h.span[spec.label]]
    elif kind == "choice":
        control = [label, h.select(attrs)[render_options(spec.choices, text)]]
    elif kind == "lines":
        # The HTML parser drops a textarea's leading newline, so add one.
        rows = min(12, max(3, text.count("\n") + len(text) // 34))
        control = [label, h.textarea(attrs, rows=rows)["\n" + text]]
    else:
        input_mode = _INPUT_MODES.get(kind)
        text_input = h.input(attrs, value=text, inputmode=input_mode, autocomplete="off")
        control = [label, text_input]
        if steps:
            decrement = render_icon_button("less", f"Lower {spec.label.lower()}", steps[0])
            increment = render_icon_button("add", f"Raise {spec.label.lower()}", steps[1])
            control = [label, h.div(class_="stepper")[decrement, text_input, increment]]
    return render_html(
        h.div(class_=f"field is-{kind}")[
            control,
            spec.note and h.p(id=f"{key}-note", class_="note")[spec.note],
            error and h.p(id=f"{key}-error", class_="error", role="alert")[error],
        ]
    )


@cache_results(64)
def render_options(choices: tuple[tuple[str, str], ...], selected: str) -> Markup:
    return Markup().join(
        [_render_option(value, text, value == selected) for value, text in choices]
    )


@cache_results(512)
def _render_option(value: str, text: str, is_selected: bool) -> Markup:
    return render_html(h.option(value=value, selected=is_selected)[text])
