"""Buttons, icons, badges and switches."""

from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.markup import render_template
from snapcheck.rules.creature import Side

_ICON_PATHS = {
    "menu": "M4 7h16M4 12h16M4 17h16",
    "share": "M12 15V4M8 7.5l4-4 4 4M7 11H5v9h14v-9h-2",
    "undo": "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
    "close": "M6 6l12 12M18 6 6 18",
    "west": "m15 5-7 7 7 7",
    "east": "m9 5 7 7-7 7",
    "up": "m5 15 7-7 7 7",
    "down": "m5 9 7 7 7-7",
    "back": "M9 5h11v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
    "add": "M12 5v14M5 12h14",
    "less": "M5 12h14",
    "sound": "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4.5 4.5 0 0 1 0 6M18 6a8.5 8.5 0 0 1 0 12",
    "muted": "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
    "book": "M9.2 9a2.9 2.9 0 1 1 4.3 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.1",
}

type HtmlAttributes = dict[str, str | bool | None]


class Message(NamedTuple):
    """The handler name and argument that a control dispatches. Calling a handler creates one."""

    action: str
    arg: str = ""
    is_repeatable: bool = False


class Control(NamedTuple):
    """A button of the play screen, as data, so that its key works while it is under More."""

    label: str
    message: Message
    key: str | None = None
    error: str | None = None
    css_class: str | None = None
    notes: tuple[str, ...] = ()  # a line each, under the label
    is_pressed: bool | None = None
    icon: str = ""  # replaces the visible label
    subject: str = ""  # follows the label in the accessible name


@cache_results(16)
def render_icon(name: str) -> Markup:
    path = _ICON_PATHS[name]
    return render_template(
        t'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>'
    )


def render_html(node: h.Node) -> Markup:
    """Render `node` eagerly, so that the result can be cached and compared."""
    return Markup(h.fragment[node])


def create_button(
    message: Message,
    css_class: str | None = None,
    *,
    error: str | None = None,
    key: str | None = None,
    **attrs: str | int | bool | None,
) -> h.Element:
    """Create a button that dispatches `message`, with `key` as its keyboard shortcut.

    With `error` it is marked as disabled, and a tap shows that text.
    """
    standard_attrs = {
        "class": css_class,
        "aria-disabled": error and "true",
        "title": error,
        "aria-keyshortcuts": key,
    }
    return h.button(get_tap_attributes(message) | standard_attrs, **attrs)


def get_tap_attributes(message: Message) -> HtmlAttributes:
    action, arg, is_repeatable = message
    return {"data-action": action, "data-arg": arg or None, "data-repeats": is_repeatable}


def get_input_attributes(message: Message) -> HtmlAttributes:
    return {"data-input": message.action, "data-arg": message.arg or None}


@cache_results(256)
def render_button(
    label: str, message: Message, css_class: str | None = None, error: str | None = None
) -> Markup:
    return render_html(create_button(message, css_class, error=error)[label])


@cache_results(256)
def render_icon_button(
    name: str, label: str, message: Message, error: str | None = None, key: str | None = None
) -> Markup:
    return render_html(
        create_button(message, "icon-button", error=error, key=key, aria_label=label)[
            render_icon(name)
        ]
    )


@cache_results(512)
def render_control(control: Control) -> Markup:
    label, message, key, error, css_class, notes, is_pressed, icon, subject = control
    pressed = None if is_pressed is None else format_bool(is_pressed)
    name = f"{label}: {subject}" if subject else label if icon else None
    button = create_button(
        message, css_class, error=error, key=key, aria_pressed=pressed, aria_label=name
    )
    lines: h.Node = [[" ", h.small[note]] for note in notes if note]
    return render_html(button[render_icon(icon) if icon else h.span[label], lines])


@cache_results(16)
def render_disclosure(label: str, message: Message, is_open: bool) -> Markup:
    """Render a heading whose button shows or hides the section under it."""
    button = create_button(message, aria_expanded=format_bool(is_open))
    return render_html(
        h.h2(class_="disclosure")[button[label, render_icon("up" if is_open else "down")]]
    )


def format_bool(value: bool) -> str:
    return "true" if value else "false"


@cache_results(256)
def render_badge(label: str, side: Side) -> Markup:
    """Render a miniature of a creature's token."""
    return render_html(h.i(class_=f"badge {side}", aria_hidden="true", data_label=label))


def create_switch(
    label: str, message: Message, *, is_on: bool, error: str | None = None
) -> h.Element:
    attrs = get_tap_attributes(message) | {"aria-disabled": error and "true", "title": error}
    checkbox = h.input(attrs, type="checkbox", role="switch", checked=is_on)
    return h.label(class_="switch")[checkbox, h.span[label]]


def create_scroll_area(label: str, css_class: str) -> h.Element:
    """Create a scroll container that can take keyboard focus."""
    return h.div(class_=css_class, role="group", aria_label=label, tabindex=0)
