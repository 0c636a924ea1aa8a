"""The protocols in browser/page_api.py match what static/page exposes in the built site."""

import inspect
import sys
from typing import get_protocol_members, get_type_hints, is_protocol
from unittest.mock import Mock

from tests.checkout import ROOT

PAGE_API_PATH = ROOT / "py/snapcheck/browser/page_api.py"
DESCRIBE_PAGE_JS = """() => {
    const describeValue = (value) => {
        if (typeof value === "function") return value.length;
        if (typeof value !== "object") return typeof value;
        return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, describeValue(v)]));
    };
    return describeValue(snapcheckPage);
}"""


def describe_protocol(protocol):
    """Map each member of `protocol` to its parameter count, JavaScript type or nested members."""
    hints, members = get_type_hints(protocol), {}
    for name in get_protocol_members(protocol):
        if name not in hints:
            members[name] = len(inspect.signature(getattr(protocol, name)).parameters) - 1
        elif hints[name] is bool:
            members[name] = "boolean"
        elif is_protocol(hints[name]):
            members[name] = describe_protocol(hints[name])
        else:  # an alias of Callable, whose last argument is the return type
            members[name] = len(hints[name].__value__.__args__) - 1
    return members


def test_protocol_members_equal_those_of_built_page(page, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyscript", Mock())
    namespace = {}
    exec(PAGE_API_PATH.read_text(encoding="utf-8"), namespace)
    assert page.evaluate(DESCRIBE_PAGE_JS) == describe_protocol(namespace["PageApi"])


def test_only_page_api_accesses_untyped_global():
    paths = (ROOT / "py").rglob("*.py")
    assert [p for p in paths if "snapcheckPage" in p.read_text(encoding="utf-8")] == [PAGE_API_PATH]
