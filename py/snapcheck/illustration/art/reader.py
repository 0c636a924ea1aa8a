"""Parses an SVG file into parts, dropping editor metadata. The build omits this module."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from markupsafe import Markup

from snapcheck.components.markup import render_template
from snapcheck.illustration.geometry import Point

ART_DIRECTORY = Path(__file__).parent
_SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"
_XLINK_NAMESPACE = "{http://www.w3.org/1999/xlink}"
_METADATA_TAGS = {f"{_SVG_NAMESPACE}{tag}" for tag in ("title", "desc", "metadata")}


def read_parts(path: Path) -> dict[str, tuple[str, Point]]:
    """Map "defs" and the id of each top-level group except "preview" to its content and origin.

    The content is a plain `str`, because the build writes the result's `repr` as a module.
    """
    source = path.read_text(encoding="utf-8")
    root = fromstring(source)
    linked_ids = set(re.findall(r"#([\w.-]+)", source))
    parts = {
        group.attrib["id"]: (str(_render_children(group, linked_ids)), _parse_origin(group))
        for group in root.iterfind(f"{_SVG_NAMESPACE}g")
        if group.attrib["id"] != "preview"
    }
    defs = [_render_children(e, linked_ids) for e in root.iterfind(f"{_SVG_NAMESPACE}defs")]
    return parts | {"defs": ("".join(defs), (0, 0))}


def _parse_origin(group: Element) -> Point:
    # Editors write a translation as translate(x), translate(x y) or matrix(a b c d x y).
    match = re.match(r"\s*(?:translate|matrix)\(([^)]*)\)", group.get("transform", ""))
    numbers = match[1].replace(",", " ").split()[-2:] if match else []
    x, y = [*numbers, "0", "0"][:2]
    return float(x), float(y)


def _render_children(element: Element, linked_ids: set[str]) -> Markup:
    children = [(_render_element(e, linked_ids), _collapse_whitespace(e.tail)) for e in element]
    return render_template(t"{_collapse_whitespace(element.text)}{children}")


def _render_element(element: Element, linked_ids: set[str]) -> Markup:
    if not element.tag.startswith(_SVG_NAMESPACE) or element.tag in _METADATA_TAGS:
        return Markup()
    tag, content = element.tag.removeprefix(_SVG_NAMESPACE), _render_children(element, linked_ids)
    attributes = [
        render_template(t' {name.removeprefix(_XLINK_NAMESPACE)}="{_collapse_whitespace(value)}"')
        for name, value in element.items()
        if _is_attribute_kept(name, value, linked_ids)
    ]
    if tag == "g" and not attributes:  # the group only labelled its content
        return content
    end = t">{content}</{tag}>" if content else t"/>"
    return render_template(t"<{tag}{attributes}" + end)


def _is_attribute_kept(name: str, value: str, linked_ids: set[str]) -> bool:
    if name == "id":  # other ids are labels, which a part rendered twice would duplicate
        return value.startswith("pic-") or value in linked_ids
    return name.startswith(_XLINK_NAMESPACE) or not name.startswith("{")


def _collapse_whitespace(text: str | None) -> str:
    return " ".join((text or "").split())
