"""Fakes of the APIs that a headless browser on Linux lacks. Each follows its specification."""

from pathlib import Path

_SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) {_SAFARI} Mobile Safari/604.1"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"
MAC_SAFARI = f"{MAC} {_SAFARI} Safari/605.1.15"


def install_fakes(profile, *names):
    for name in names:
        profile.add_init_script(path=Path(__file__).with_name(f"{name}.js"))
    return profile
