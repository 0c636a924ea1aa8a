"""Text that is typed into a form and not yet applied. It is stored, so a reload keeps it."""

from snapcheck.app.app import App
from snapcheck.storage.settings import DRAFTS


def get_drafts(app: App, form_name: str) -> dict[str, str]:
    """Return the form's drafts by field key."""
    return app.settings.get_value(DRAFTS.with_suffix(form_name))


def set_drafts(app: App, form_name: str, drafts: dict[str, str]) -> None:
    app.set_setting(DRAFTS.with_suffix(form_name), drafts)


def get_encounter_form_name(app: App, form_name: str) -> str:
    """Return a form name whose drafts belong to the open encounter, and are erased with it."""
    return f"{form_name}:{app.session.encounter.id}"
