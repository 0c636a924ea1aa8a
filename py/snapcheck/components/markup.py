"""Markup from t-strings, escaped by default. It serves where htpy is too slow, as for SVG."""

import re
from collections.abc import Iterable
from string.templatelib import Template

from markupsafe import Markup, escape

# A third of the cost of Markup's own constructor. A picture calls this over a hundred times.
_create_string = str.__new__
_TEXT_FIELD = re.compile(r"%(?!d|\.\df)")


def render_template(template: Template) -> Markup:
    """Return `template` with each value escaped, unless it is Markup.

    A list or tuple is rendered item by item, with no separator.
    """
    strings = iter(template.strings)
    parts = [next(strings)]
    for field in template.interpolations:
        value, spec = field.value, field.format_spec
        # The common types are handled inline, because a function call costs as much as they do.
        if type(value) is Markup:
            parts.append(value)
        elif type(value) is str and not spec:
            is_unsafe = "&" in value or "<" in value or ">" in value or '"' in value or "'" in value
            parts.append(escape(value) if is_unsafe else value)
        elif type(value) is tuple or type(value) is list:
            parts += [v if type(v) is Markup else _render_value(v, spec) for v in value]
        elif type(value) is int or type(value) is float:
            parts.append(format(value, spec))
        else:
            parts.append(_render_value(value, spec))
        parts.append(next(strings))
    return _create_string(Markup, "".join(parts))


def render_number_rows(pattern: Markup, rows: Iterable[tuple[float, ...]]) -> Markup:
    """Repeat the %-format `pattern` for each of `rows`. It is for long runs of coordinates.

    Raise ValueError if `pattern` has a field that could take text, which would not be escaped.
    """
    if _TEXT_FIELD.search(pattern):
        raise ValueError(f"pattern {pattern!r} has a field other than %d or %.Nf")
    return _create_string(Markup, "".join(map(str(pattern).__mod__, rows)))


def _render_value(value: object, format_spec: str) -> str:
    if isinstance(value, (list, tuple)):
        return "".join([_render_value(item, format_spec) for item in value])
    return value if isinstance(value, Markup) else escape(format(value, format_spec))
