"""Serializes a snapshot, the unit of data in history entries, files and links."""

from typing import NamedTuple

from snapcheck.history.entry import MAX_LOG_LINES, LogLines
from snapcheck.history.play_state import PendingCommand, PlayState, replay_pending_command
from snapcheck.rules.errors import UserError
from snapcheck.rules.fight import Fight
from snapcheck.rules.invariants import check_fight, check_size, check_text
from snapcheck.serialization import errors, notes
from snapcheck.serialization.decode import check_keys, decode_dataclass
from snapcheck.serialization.encode import Json, encode_dataclass, to_json
from snapcheck.serialization.log_lines import decode_lines, select_newest_entries
from snapcheck.serialization.snapshot_parts import Omissions, PublicTurnState, Reveal
from snapcheck.serialization.versions import FORMAT_VERSION, parse_document
from snapcheck.serialization.wire_names import COMMANDS_BY_VERB

MAX_SNAPSHOT_BYTES = 3_000_000  # above the size of any valid fight, so only the reader checks it
TOO_LARGE_MESSAGE = "It is too big: an encounter is at most 3 MB."

_KEYS = {
    "snapcheck", "name", "from", "fight", "card", "players", "notes", "log", "table", "omitted",
    "reveal",
}  # fmt: skip
_VERBS_BY_COMMAND = {cls: verb for verb, cls in COMMANDS_BY_VERB.items()}


class Snapshot(NamedTuple):
    state: PlayState
    name: str = ""  # empty to use the scene's name
    log: tuple[LogLines, ...] = ()  # oldest first
    is_public: bool = False  # built for the players
    encounter_id: str = ""  # in a GM's link, the encounter that it was made from
    turn_state: PublicTurnState = PublicTurnState()
    omissions: Omissions = Omissions()
    reveal: Reveal = Reveal()

    @property
    def title(self) -> str:
        return self.name or self.state.fight.scene.name


def serialize_snapshot(snapshot: Snapshot) -> bytes:
    data: Json = {"snapcheck": FORMAT_VERSION, "from": snapshot.encounter_id, "name": snapshot.name}
    data["fight"], data["notes"] = notes.extract_notes(encode_dataclass(snapshot.state.fight))
    if pending := snapshot.state.pending:
        verb, fields = _VERBS_BY_COMMAND[type(pending.command)], encode_dataclass(pending.command)
        data["card"] = {"do": verb, "with": fields, "answers": pending.answers}
        if any(pending.draft_answers):
            data["card"]["marks"] = pending.draft_answers
    data["players"], data["table"] = snapshot.is_public, encode_dataclass(snapshot.turn_state)
    data["omitted"] = encode_dataclass(snapshot.omissions)
    data["reveal"] = encode_dataclass(snapshot.reveal)
    if snapshot.log:
        max_log_bytes = MAX_SNAPSHOT_BYTES - len(to_json(data).encode()) - 100
        data["log"] = select_newest_entries(snapshot.log, max_log_bytes)
    return to_json({key: value for key, value in data.items() if value or key == "fight"}).encode()


def deserialize_snapshot(raw: bytes) -> Snapshot:
    """Parse, migrate and validate the JSON in `raw`.

    Raise an error from errors.py, or ValidationError if the fight breaks an invariant.
    """
    errors.DataTooLargeError.require(len(raw) <= MAX_SNAPSHOT_BYTES, TOO_LARGE_MESSAGE)
    data = parse_document(raw)
    match data.get("fight"):
        case {"creatures": [*creatures]}:  # check the count before decoding any
            check_size(Fight.spaces, len(creatures))
    if data["snapcheck"] == 1:
        from snapcheck.serialization.migrations import format_1

        data = format_1.migrate_document(data)
    check_keys(data.keys(), _KEYS)
    fight = decode_dataclass(Fight, notes.inline_notes(data.get("fight"), data.get("notes", [])))
    is_public = data.get("players") is True
    check_fight(fight, is_complete=not is_public)
    name, encounter_id = _get_field(data, "name", ""), _get_field(data, "from", "")
    check_text(name, "The encounter's name", optional=not name)
    check_text(encounter_id, "Its id", optional=True)
    entries: list[object] = _get_field(data, "log", [])
    if (count := len(entries)) > MAX_LOG_LINES:
        raise errors.DataTooLargeError(f"Its log has {count:,} entries, over {MAX_LOG_LINES:,}.")
    log, state = tuple(map(decode_lines, entries)), _decode_play_state(fight, data.get("card"))
    turn_state = _decode_optional(PublicTurnState, data, "table")
    omissions = _decode_optional(Omissions, data, "omitted")
    reveal = _decode_optional(Reveal, data, "reveal")
    return Snapshot(state, name, log, is_public, encounter_id, turn_state, omissions, reveal)


def _get_field[T](data: Json, key: str, default: T) -> T:
    """Return `data[key]`, which must have the type of `default`, or `default` if it is absent."""
    if not isinstance(value := data.get(key, default), type(default)):
        raise errors.CorruptDataError(f"its “{key}” cannot be {errors.quote_value(value)}")
    return value


def _decode_optional[T](cls: type[T], data: Json, key: str) -> T:
    return decode_dataclass(cls, data[key]) if key in data else cls()


def _decode_play_state(fight: Fight, card: object) -> PlayState:
    try:
        pending = None if card is None else _decode_pending_command(card)
        return replay_pending_command(fight, pending)
    except errors.UnsupportedVersionError:
        raise
    except UserError:  # drop an invalid command, and keep the fight
        return PlayState(fight, fight, has_lost_card=True)


def _decode_pending_command(card: object) -> PendingCommand:
    match card:
        case {"do": str(verb), "with": fields, "answers": rows, **rest} if verb in COMMANDS_BY_VERB:
            drafts = _decode_list(str, rest.get("marks", []))
            check_keys(rest.keys(), {"marks"})
            for draft in drafts:
                check_text(draft, "A mark", optional=True)
            answers = tuple(_decode_list(int, row) for row in _decode_list(list, rows))
            return PendingCommand(decode_dataclass(COMMANDS_BY_VERB[verb], fields), answers, drafts)
    raise errors.CorruptDataError(f"its “card” cannot be {errors.quote_value(card)}")


def _decode_list[T](item_type: type[T], data: object) -> tuple[T, ...]:
    if not (isinstance(data, list) and all(type(item) is item_type for item in data)):
        raise errors.CorruptDataError(f"its “card” cannot contain {errors.quote_value(data)}")
    return tuple(data)
