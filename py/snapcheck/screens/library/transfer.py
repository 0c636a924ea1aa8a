"""Imports and exports files: one encounter, a backup of everything, or another tool's creatures."""

import time

from snapcheck.app.app import App
from snapcheck.app.handlers import file_handler, handler
from snapcheck.app.loading import load_encounter, open_snapshot
from snapcheck.app.state import Route
from snapcheck.rules.errors import UserError
from snapcheck.screens.editor.paste_drafts import get_paste_drafts, set_paste_drafts
from snapcheck.screens.file_download import OutgoingFile, download_file
from snapcheck.serialization import snapshot
from snapcheck.serialization.encode import to_json
from snapcheck.serialization.errors import DataTooLargeError, UnrecognizedFormatError
from snapcheck.serialization.files import build_file_snapshot, format_file_name
from snapcheck.serialization.json_stream import ReadableFile
from snapcheck.storage import backup
from snapcheck.storage.backup_format import is_backup
from snapcheck.storage.records import EncounterNotFoundError
from snapcheck.text.formatting import format_count

PROGRESS_INTERVAL_S = 0.25
_OUTCOME_LABELS = {
    "added": "added",
    "updated": "brought up to date",
    "renamed": "renamed",
    "forked": "changed on both devices and kept twice",
    "unchanged": "already here",
    "unreadable": "unreadable and left out",
}


class FileImportError(UserError):
    """A file is not a valid snapshot, backup or export of another tool."""


class BackupReadError(UserError):
    """No encounter could be read from storage for a backup."""


@handler
async def export_encounter(app: App, encounter_id: str) -> None:
    """Download the encounter or, if it cannot be loaded, a backup of its stored record."""
    try:
        encounter = await load_encounter(app, encounter_id)
    except UserError:
        if (record := await app.store.read_record(encounter_id)) is None:
            raise EncounterNotFoundError from None
        file = await app.platform.spool_file(backup.export_record(record))
        await download_file(app, OutgoingFile(format_file_name("damaged save"), [file]))
    else:
        name, history = encounter.name, encounter.history
        content = snapshot.serialize_snapshot(build_file_snapshot(name, history))
        await download_file(app, OutgoingFile(format_file_name(name), [content]))


@handler
async def create_backup(app: App) -> None:
    app.platform.request_persistent_storage()  # Firefox prompts for this, so ask only here
    failed_read_count = app.store.failed_read_count
    export = backup.BackupExport(app.store, _start_progress(app, "Backing up"))
    file = await app.platform.spool_file(export.generate_chunks())
    encounters = format_count(export.encounter_count, "encounter")
    notice = f"Backed up {encounters}, with your parties and scenes."
    if app.store.failed_read_count > failed_read_count:
        message = "Storage is out of reach, so nothing was backed up. Try again later."
        BackupReadError.require(export.encounter_count, message)
        notice = f"This backup is not whole. It has only the latest changes to {encounters}."
    name = format_file_name(f"Snapcheck backup {time.strftime('%Y %m %d')}")
    await download_file(app, OutgoingFile(name, [file], notice))


@file_handler
async def import_file(app: App, file: ReadableFile) -> None:
    on_progress = _start_progress(app, "Importing")
    try:
        if not await is_backup(file):
            await _import_document(app, file)
            return
        report = await backup.import_backup(app.store, file, on_progress)
    except UserError as error:
        raise FileImportError(f"That file will not open. {error}") from None
    app.notifications.show_notice(_describe_import(report))
    app.notifications.reset_dismissed_failure()


async def _import_document(app: App, file: ReadableFile) -> None:
    """Open a snapshot, or show the creatures of another tool's file in the paste preview."""
    # One byte over the limit is enough for an oversized snapshot to be rejected.
    content = await file.read_bytes(0, snapshot.MAX_SNAPSHOT_BYTES + 1)
    try:
        open_snapshot(app, snapshot.deserialize_snapshot(content))
        app.notifications.show_notice("")
    except UnrecognizedFormatError, DataTooLargeError:
        from snapcheck.screens.editor import paste_json

        if not paste_json.is_foreign_json(content):
            raise
        records = await paste_json.read_json_file(file)
        text = get_paste_drafts(app).get("text")
        drafts = get_paste_drafts(app) if text else {}  # the overrides of an earlier file are stale
        set_paste_drafts(app, drafts | {"file": to_json(records), "group": ""})
        app.request_screen(Route("edit"))
        app.notifications.show_notice("Check the file's creatures, then tap Add these.")


def _start_progress(app: App, activity: str) -> backup.ProgressCallback:
    """Show `activity` in the notice, and return a callback that adds the percentage done."""
    app.notifications.show_notice(f"{activity}…")
    rendered_at = time.monotonic()

    def show_progress(fraction: float) -> None:
        nonlocal rendered_at
        if time.monotonic() - rendered_at >= PROGRESS_INTERVAL_S:
            notice = f"{activity}… {min(fraction, 0.99):.0%}. Keep this page open."
            app.notifications.show_progress(notice)
            rendered_at = time.monotonic()

    return show_progress


def _describe_import(report: backup.ImportReport) -> str:
    if not report.is_saved:
        part = f"{report.saved_count:,} of its {format_count(report.total_count, 'encounter')}"
        return f"The import is not complete, with {part} saved. Keep the file, and import it again."
    outcomes = {str(outcome): count for outcome, count in report.encounters.items()}
    added = f"{format_count(outcomes.pop('added', 0), 'encounter')} added"
    sentences = [f"From the backup: {', '.join([added, *_describe_outcomes(outcomes)])}."]
    for kind, heading in (("party", "Parties"), ("scene", "Scenes")):
        outcomes = {outcome: n for (each, outcome), n in report.presets.items() if each == kind}
        if outcomes:
            sentences.append(f"{heading}: {', '.join(_describe_outcomes(outcomes))}.")
    return " ".join(sentences)


def _describe_outcomes(counts: dict[str, int]) -> list[str]:
    return [f"{counts[key]:,} {label}" for key, label in _OUTCOME_LABELS.items() if key in counts]
