import json
import re

import pytest

from snapcheck.tooling.cli import main


def export_site(directory, *options):
    main(["export", str(directory), *options])
    page = (directory / "index.html").read_text()
    release = json.loads((directory / "sw.js").read_text().partition(" = ")[2].partition(";\n")[0])
    assert release["id"] in page
    return re.search("connect-src ([^;]*)", page)[1].split(), release["id"]


def test_content_security_policy_allows_only_configured_relays(tmp_path):
    (tmp_path / "live.json").write_text('{"relays": ["wss://relay.example.org:8443/nostr"]}')
    (default, default_id), (custom, custom_id), (disabled, disabled_id) = (
        export_site(tmp_path / "site", *options)
        for options in ([], ["--live", str(tmp_path / "live.json")], ["--no-live"])
    )
    assert [origin[:6] for origin in default] == ["'self'", *["wss://"] * 5]
    assert custom == ["'self'", "wss://relay.example.org:8443"]
    assert disabled == ["'self'"]
    assert len({default_id, custom_id, disabled_id}) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("relays", "is not JSON"),
        ('{"relays": []}', "needs a list"),
        ('{"relays": ["wss://a; script-src *"]}', "not a relay's address"),
        ('{"relays": ["wss://a"], "iceServers": ["turn:b"]}', 'each with "urls"'),
    ],
)
def test_invalid_settings_are_rejected(tmp_path, text, message):
    (tmp_path / "live.json").write_text(text)
    with pytest.raises(SystemExit, match=message):
        main(["export", str(tmp_path / "site"), "--live", str(tmp_path / "live.json")])
