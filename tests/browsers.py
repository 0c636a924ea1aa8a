"""Finds the browsers that the tests and benchmarks use. Run it to install the missing ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PHONE_OPTIONS = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Resolves to loopback but is not a secure context, like plain HTTP on a LAN.
LAN_HOSTNAME = "table.test"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
WEBKIT_PROGRAMS = ("WebKitWebDriver", "Xvfb")
FIREFOX_NAMES = ("firefox-esr", "firefox")
NEEDS_WEBKIT = "The WebKit run needs Debian's webkit2gtk-driver and xvfb."
NEEDS_FIREFOX = "The Firefox run needs Debian's firefox-esr, or a Firefox in SNAPCHECK_FIREFOX."


def find_chromium(playwright):
    """Return SNAPCHECK_CHROMIUM, else a Chromium on PATH, else Playwright's."""
    on_path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    return os.environ.get("SNAPCHECK_CHROMIUM") or on_path or playwright.chromium.executable_path


def has_webkit():
    return all(map(shutil.which, WEBKIT_PROGRAMS))


def find_firefox():
    """Return SNAPCHECK_FIREFOX, else a Firefox on PATH, else None."""
    configured = os.environ.get("SNAPCHECK_FIREFOX")
    return next(
        filter(None, map(shutil.which, [configured] if configured else FIREFOX_NAMES)), None
    )


def try_command(*command):
    return subprocess.run(command, check=False).returncode == 0


def install_apt_packages(*packages):
    """Install `packages` if apt is usable without a password, and return whether that succeeded."""
    if not shutil.which("apt-get"):
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and not shutil.which("sudo"):
        return False
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    try_command(*apt, "update")  # an unreachable source must not abort the installation
    return try_command(*apt, "install", "-y", "--no-install-recommends", *packages)


def install_browsers():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
    if not (shutil.which(chromium) or Path(chromium).exists()):
        if "SNAPCHECK_CHROMIUM" in os.environ:
            sys.exit(f"SNAPCHECK_CHROMIUM names {chromium}, which does not exist.")
        downloaded = try_command(sys.executable, "-m", "playwright", "install", "chromium")
        if not (downloaded or install_apt_packages("chromium", "fonts-dejavu-core")):
            sys.exit("Install Chromium, or set SNAPCHECK_CHROMIUM to where it is.")
    if not (has_webkit() or install_apt_packages("webkit2gtk-driver", "xvfb")):
        print(NEEDS_WEBKIT, file=sys.stderr)
    if not find_firefox():
        if configured := os.environ.get("SNAPCHECK_FIREFOX"):
            sys.exit(f"SNAPCHECK_FIREFOX names {configured}, which does not exist.")
        if not install_apt_packages("firefox-esr"):
            print(NEEDS_FIREFOX, file=sys.stderr)


if __name__ == "__main__":
    install_browsers()
