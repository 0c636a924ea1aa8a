"""User agent sniffing, for the behaviours that feature detection cannot find."""

from pyscript import window

from snapcheck.app.platform import InstallLocation

_navigator = window.navigator
_agent: str = _navigator.userAgent
# An iPad's user agent says Macintosh, but no Mac has a touch screen.
_is_mac = "Macintosh" in _agent and _navigator.maxTouchPoints <= 1
_is_ios = not _is_mac and any(name in _agent for name in ("iPhone", "iPad", "iPod", "Macintosh"))
_is_mac_safari = _is_mac and "Safari/" in _agent and "Chrom" not in _agent
_is_installed = bool(
    getattr(_navigator, "standalone", False)
    or window.matchMedia("(display-mode: standalone)").matches
)

IS_FIREFOX = "Firefox/" in _agent  # false on iOS, where it is WebKit and says FxiOS
IS_IPHONE_APP = _is_ios and _is_installed


def get_install_location() -> InstallLocation | None:
    """Return where to install the app, or None unless this is a tab on iOS or in Mac Safari."""
    if _is_installed or not (_is_ios or _is_mac_safari):
        return None
    return "Home Screen" if _is_ios else "Dock"
