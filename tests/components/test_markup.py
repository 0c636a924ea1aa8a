"""Escaping in t-string markup."""

import pytest
from markupsafe import Markup, escape

from snapcheck.components.markup import render_number_rows, render_template


@pytest.mark.parametrize("character", "&<>\"'")
def test_render_template_escapes_text_in_every_container(character: str) -> None:
    text, expected = f"a{character}", escape(f"a{character}")
    assert render_template(t"{text}") == expected
    assert render_template(t"{text:2}") == expected
    assert render_template(t"{[text]}") == expected
    assert render_template(t"{([text],)}") == expected
    assert render_template(t"{ValueError(text)}") == expected


def test_render_template_keeps_markup_and_literal_text() -> None:
    child = Markup("<br>")
    markup = render_template(t"<p>{child}{[child, (child,)]}</p>")
    assert markup == "<p><br><br><br></p>"
    assert isinstance(markup, Markup)


def test_render_template_applies_format_specs() -> None:
    assert render_template(t"{1.26:.1f} {7} {[0.5, 2]:.2f}") == "1.3 7 0.502.00"


def test_render_number_rows_repeats_the_pattern() -> None:
    markup = render_number_rows(Markup('<a x="%.1f">%d</a>'), [(0.26, 1), (3, 2)])
    assert markup == '<a x="0.3">1</a><a x="3.0">2</a>'
    assert isinstance(markup, Markup)


def test_render_number_rows_rejects_a_text_field() -> None:
    with pytest.raises(ValueError, match="%s"):
        render_number_rows(Markup("<a>%s</a>"), [])


def test_render_number_rows_rejects_a_text_value() -> None:
    with pytest.raises(TypeError):
        render_number_rows(Markup("<a>%d</a>"), [("<b>",)])
