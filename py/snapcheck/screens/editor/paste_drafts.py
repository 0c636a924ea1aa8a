"""Stores the drafts of Paste creatures, and keeps the latest added ones for Undo.

A history entry is written to backups, so it holds only a key to those drafts, never their text.
"""

from snapcheck.app.app import App
from snapcheck.app.forms.drafts import get_drafts, get_encounter_form_name, set_drafts
from snapcheck.app.session import Changes
from snapcheck.history.entry import ExternalChange
from snapcheck.storage.records import generate_id
from snapcheck.storage.settings import DRAFTS

MAX_ARCHIVED_PASTES = 3  # per encounter
_FORM_NAME, _ARCHIVE_NAME = "paste", "paste-archive"
_REFERENCE_KEY = "archived"  # the only draft after an Undo; its value is a key of the archive


def get_paste_drafts(app: App) -> dict[str, str]:
    drafts = get_drafts(app, get_encounter_form_name(app, _FORM_NAME))
    if key := drafts.get(_REFERENCE_KEY):
        archive = get_drafts(app, get_encounter_form_name(app, _ARCHIVE_NAME))
        return DRAFTS.decode(archive.get(key, ""))
    return drafts


def set_paste_drafts(app: App, drafts: dict[str, str]) -> None:
    set_drafts(app, get_encounter_form_name(app, _FORM_NAME), drafts)


def archive_paste_drafts(app: App) -> Changes:
    """Archive the drafts, and return the change that discards them and that Undo reverts."""
    archive_name, key = get_encounter_form_name(app, _ARCHIVE_NAME), generate_id()
    text = DRAFTS.encode(get_paste_drafts(app))
    archive = [*get_drafts(app, archive_name).items(), (key, text)]
    set_drafts(app, archive_name, dict(archive[-MAX_ARCHIVED_PASTES:]))
    reference = {_REFERENCE_KEY: key}
    set_paste_drafts(app, reference)
    setting = DRAFTS.with_suffix(get_encounter_form_name(app, _FORM_NAME))
    return [ExternalChange(setting.key, setting.encode(reference), setting.encode({}))]
