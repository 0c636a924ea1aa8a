"""The oldest supported browsers lack `linear()` easing and `safe` alignment."""

import re

import pytest

SUPPORTS_BLOCK = r"@supports ?\([^{]*linear\([^{]*\{(?:[^{}]*\{[^{}]*\})*\}"


@pytest.mark.parametrize("feature", [r"\blinear\(", r":\s*safe "])
def test_built_styles_have_fallback_for_each_use(site_dir, feature):
    styles = re.search("<style>(.*?)</style>", (site_dir / "index.html").read_text(), re.DOTALL)[1]
    assert re.search(feature, styles)
    unguarded = []
    for block in re.findall(r"\{([^{}]*)\}", re.sub(SUPPORTS_BLOCK, "", styles)):
        plain_properties = set()
        for declaration in block.split(";"):
            name = declaration.partition(":")[0]
            if not re.search(feature, declaration):
                plain_properties.add(name)
            # A value with var() is not checked when parsed, so it overrides the fallback.
            elif name not in plain_properties or "var(" in declaration:
                unguarded.append(declaration)
    assert unguarded == []
