"""Sets a site's public URL and live link servers. It edits a built site, so it needs no Node."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from snapcheck.components.markup import render_template
from snapcheck.tooling.builder.node import BuildError
from snapcheck.tooling.builder.release import compute_fingerprint

RelaySettings = Mapping[str, Sequence[object]]  # "relays", and optionally "iceServers"

PREVIEW_IMAGE = "preview.jpg"
# Public Nostr relays. A GM and a viewer connect only through a relay that both list, and their
# releases may differ. Replace at most two in a release: tests/tooling/test_relays.py checks that.
DEFAULT_RELAYS = (
    "wss://relay.piazza.today",
    "wss://nostr.stakey.net",
    "wss://cdn.satellite.earth",
    "wss://0x-nostr-relay.fly.dev",
    "wss://relay.hackshed.dev",
)
NO_LIVE: RelaySettings = {"relays": []}
_RELAY_URL = re.compile(r"(wss?://[a-z0-9.-]+(?::\d+)?)(/[\w./-]*)?", re.IGNORECASE)


def apply_public_url(site: Mapping[str, bytes], url: str) -> dict[str, bytes]:
    """Make the link preview image's URL absolute, which most chat apps require."""
    if not re.fullmatch(r"https?://[^/?#\s]+(/[^?#\s]*)?", url):
        raise BuildError(f"{url} is not a site's address, such as https://example.org/snapcheck/")
    base_url = url.removesuffix("index.html").rstrip("/")
    relative = render_template(t'content="{PREVIEW_IMAGE}"')
    absolute = render_template(t'content="{base_url}/{PREVIEW_IMAGE}"')
    return _replace_page(site, site["index.html"].decode().replace(relative, absolute))


def read_settings(path: Path) -> RelaySettings:
    try:
        data = json.loads(path.read_bytes())
    except ValueError as error:
        raise BuildError(f"{path} is not JSON: {error}") from None
    match data:
        case {"relays": [_, *_] as relays} if data.keys() <= {"relays", "iceServers"}:
            for relay in relays:
                if not _RELAY_URL.fullmatch(str(relay)):
                    raise BuildError(f"{relay} is not a relay's address, such as wss://example.org")
            servers = data.get("iceServers", [])
            if isinstance(servers, list) and all(
                isinstance(s, dict) and "urls" in s for s in servers
            ):
                return dict(data)
    raise BuildError(
        f'{path} needs a list of "relays", and may have "iceServers", each with "urls".'
    )


def apply_live_settings(site: Mapping[str, bytes], settings: RelaySettings) -> dict[str, bytes]:
    return _replace_page(site, inject_live_settings(site["index.html"].decode(), settings))


def inject_live_settings(page: str, settings: RelaySettings) -> str:
    origins = [_RELAY_URL.sub(r" \1", str(relay)) for relay in settings["relays"]]
    content = json.dumps(settings, separators=(",", ":"))
    attributes = render_template(t'name="snapcheck-live" content="{content}"')
    page = re.sub("(connect-src 'self')[^;]*", lambda match: match[1] + "".join(origins), page)
    return re.sub('name="snapcheck-live" content="[^"]*"', lambda _: attributes, page)


def _replace_page(site: Mapping[str, bytes], page: str) -> dict[str, bytes]:
    """Return `site` with `page` as its index and a new release id, so offline caches update."""
    worker = site["sw.js"].decode()
    old_id, new_id = worker.split('"')[3], compute_fingerprint(page.encode())
    changed = {"index.html": page, "sw.js": worker}
    return {
        **site,
        **{name: text.replace(old_id, new_id).encode() for name, text in changed.items()},
    }
