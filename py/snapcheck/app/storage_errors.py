"""Messages about storage that has failed, or that the browser may evict."""

from snapcheck.app.platform import InstallLocation
from snapcheck.storage.database import StorageFailure

STORAGE_FAILURE_MESSAGES: dict[StorageFailure, str] = {
    "full": (
        "This device’s storage is full, so the latest changes are not saved yet. Play goes on. "
        "Delete an old encounter to make room, or use Share to keep a link or a file."
    ),
    "blocked": (
        "This browser blocks storage, so the fight is not being saved, and saved ones are out of "
        "reach. Play goes on; use Share to keep a link or a file."
    ),
}
_SEPARATE_STORAGE_NOTE = "It has its own storage: bring a fight over by link or file."
EVICTION_WARNINGS: dict[InstallLocation, str] = {
    "Home Screen": (
        "This browser may erase saved fights after a week away. To keep them, choose its Share, "
        f"then Add to Home Screen, and play there. {_SEPARATE_STORAGE_NOTE} "
        "Before iOS 18.4 it cannot keep the screen on."
    ),
    # Safari does not report the macOS version.
    "Dock": (
        "Safari may erase saved fights after a week away. Back them up under Menu > Encounters, "
        "or on macOS 14 and later choose File > Add to Dock, and play there. "
        f"{_SEPARATE_STORAGE_NOTE}"
    ),
}
