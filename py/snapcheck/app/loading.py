"""Opens encounters from the store, from links and from files."""

from snapcheck.app.app import App
from snapcheck.app.mode import GmMode, LiveViewerMode, SecondWindowMode, SnapshotMode
from snapcheck.history.entry import EntryMetadata
from snapcheck.history.history import History
from snapcheck.history.play_state import run_command
from snapcheck.rules.errors import UserError
from snapcheck.rules.fight import create_default_fight
from snapcheck.rules.names import make_unique_names, split_name
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.serialization.snapshot_parts import Omissions
from snapcheck.storage.records import (
    LOST_COMMAND_MESSAGE,
    Encounter,
    EncounterNotFoundError,
    generate_id,
)
from snapcheck.storage.settings import LAST_ENCOUNTER_ID
from snapcheck.text.formatting import format_count
from snapcheck.text.narration import narrate_events

_MAX_FALLBACK_ENCOUNTERS = 3
_MAX_NAME_MATCHES = 100_000
_MAX_STEM_LENGTH = 70  # numbering a long name truncates its stem
_PREPARATION = "the preparation that Start over returns to (places, hiding and removed creatures)"


def create_link_snapshot(encounter: Encounter) -> Snapshot:
    return Snapshot(encounter.history.current_state, encounter.name, encounter_id=encounter.id)


def describe_omissions(omissions: Omissions) -> str:
    """Return a noun phrase for what a link lacks, or "" if it is complete."""
    notes = [format_count(omissions.note_count, "long note")] if omissions.note_count else []
    return " and ".join(notes + [_PREPARATION] * omissions.initial_state)


async def load_encounter(app: App, encounter_id: str) -> Encounter:
    """Return the open encounter if it has this id, or else the stored one."""
    if encounter_id == app.open_encounter_id:
        return app.session.encounter
    return await app.store.load_encounter(encounter_id)


async def make_name_unique(app: App, name: str, *, is_own: bool = False) -> str:
    """Number `name` if a stored encounter has it. With `is_own`, it is for the open encounter."""
    stored = await app.store.list_recent(_MAX_NAME_MATCHES, split_name(name)[0][:_MAX_STEM_LENGTH])
    names = [each.name for each in stored if not (is_own and each.id == app.open_encounter_id)]
    is_taken = name.casefold() in map(str.casefold, names)
    return make_unique_names([name], names)[0] if is_taken else name


async def resume_encounter(app: App, encounter_id: str) -> bool:
    """Open a stored encounter. Return False if it is missing or, with a warning, unreadable."""
    try:
        app.open_encounter(await app.store.load_encounter(encounter_id))
    except EncounterNotFoundError:
        return False
    except UserError as error:
        warning = f"A saved fight will not load. {error} It is kept under Encounters, to export."
        app.notifications.show_warning(warning)
        return False
    if not app.session.history.can_undo:  # its reader may not have picked a party yet
        _open_cover_panel(app)
    return True


async def resume_latest(app: App) -> None:
    """Open the last encounter, or else a recent one, or else the default fight."""
    last_id = app.settings.get_value(LAST_ENCOUNTER_ID)
    if last_id and await resume_encounter(app, last_id):
        return
    for metadata in await app.store.list_recent(_MAX_FALLBACK_ENCOUNTERS):
        if metadata.id != last_id and await resume_encounter(app, metadata.id):
            return
    app.open_encounter(Encounter.from_fight(create_default_fight()))


def open_snapshot(app: App, snapshot: Snapshot, *links: str) -> None:
    """Open `snapshot` as a new encounter, or read-only if it is the players'."""
    if snapshot.is_public:
        open_player_snapshot(app, snapshot)
    else:
        app.open_encounter(import_snapshot(snapshot, links))
        show_cover(app)


def show_cover(app: App) -> None:
    """Show the play screen, with the encounter's cover if it has one and is unplayed."""
    app.show_screen(None)
    _open_cover_panel(app)


def _open_cover_panel(app: App) -> None:
    if app.session.fight.cover and app.session.fight.initial_state is None:
        app.session.set_panel("cover")


def open_player_snapshot(app: App, snapshot: Snapshot, room: str = "") -> None:
    mode, connection = app.mode, app.platform.live_connection
    is_gm_window = isinstance(mode, GmMode) or (
        not isinstance(mode, SecondWindowMode) and mode.can_close
    )
    can_close = app.state.has_started and is_gm_window
    if not room:
        app.switch_mode(SnapshotMode(snapshot, can_close))
    elif not (isinstance(mode, LiveViewerMode) and mode.room == room):  # else it has a later scene
        can_connect = connection.is_offered and connection.is_possible
        app.switch_mode(
            LiveViewerMode(room, snapshot, can_close, "waiting" if can_connect else "failed")
        )
    app.show_screen(None)


def import_snapshot(snapshot: Snapshot, links: tuple[str, ...] = ()) -> Encounter:
    state, log = snapshot.state, list(snapshot.log)
    if state.pending:  # it gets an entry of its own, so that Undo can close its card
        metadata = get_pending_metadata(snapshot)
        pending_texts = {line.text for line in metadata.lines}
        while log and pending_texts.issuperset(line.text for line in log[-1]):
            log.pop()
        history = History.from_fight(state.fight, log).append_entry(state, metadata)
    else:
        history = History.from_fight(state.fight, log)
    warnings = [LOST_COMMAND_MESSAGE] if state.has_lost_card else []
    if omitted := describe_omissions(snapshot.omissions):
        warnings.append(f"To stay short, its link left out {omitted}. Ask for the file.")
    return Encounter(generate_id(), snapshot.title, history, links, warning=" ".join(warnings))


def get_pending_metadata(snapshot: Snapshot) -> EntryMetadata:
    """Return the log lines that the snapshot's pending command has produced so far."""
    fight, displayed_fight, pending, *_ = snapshot.state
    events = run_command(fight, pending.command, pending.answers)[1] if pending else ()
    return EntryMetadata(narrate_events(displayed_fight, events))
