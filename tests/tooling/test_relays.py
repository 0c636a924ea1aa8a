"""A GM and a viewer on different releases must have relays in common."""

import pytest

from snapcheck.tooling.builder.host_settings import DEFAULT_RELAYS

# Add a row for each release that changes the list. Never edit one.
RELAYS_BY_RELEASE = {
    "34ebe3b": {
        "wss://relay.piazza.today",
        "wss://nostr.stakey.net",
        "wss://cdn.satellite.earth",
        "wss://0x-nostr-relay.fly.dev",
        "wss://relay.hackshed.dev",
    },
}


def test_default_relays_share_three_with_the_latest_release():
    *_, latest = RELAYS_BY_RELEASE.values()
    assert len(latest.intersection(DEFAULT_RELAYS)) >= 3


@pytest.mark.parametrize("release", RELAYS_BY_RELEASE)
def test_default_relays_share_one_with_every_release(release):
    assert RELAYS_BY_RELEASE[release].intersection(DEFAULT_RELAYS)


def test_page_allows_exactly_default_relays(site_dir):
    policy = f"connect-src 'self' {' '.join(DEFAULT_RELAYS)};"
    assert policy in (site_dir / "index.html").read_text()
