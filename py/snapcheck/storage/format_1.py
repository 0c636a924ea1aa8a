"""Migrates format 1's localStorage items into the store. Snapshots are copied undecoded."""

from collections.abc import Mapping

from snapcheck.rules.errors import UserError
from snapcheck.serialization.decode import parse_json
from snapcheck.serialization.encode import to_json
from snapcheck.serialization.links import decode_link, decompress_link, encode_link, get_fingerprint
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.storage.database import Json
from snapcheck.storage.records import EncounterMetadata, generate_id, is_valid_id
from snapcheck.storage.version_vectors import includes_version
from snapcheck.storage.write_queue import PendingWrite, WriteQueue

Entries = dict[str, str]  # by serial: a link, a line break, and its log lines


def migrate_storage(stored: Mapping[str, str], queue: WriteQueue) -> dict[str, str]:
    """Queue the items in `stored`, and return those to remove once `queue` is on disk."""
    metadata_texts: dict[str, str] = {}
    entries: dict[str, Entries] = {}
    for key, text in stored.items():
        kind, _, rest = key.partition(":")
        if kind == "encounter":
            metadata_texts[rest] = text
        elif kind == "step":
            encounter_id, _, serial = rest.partition(":")
            if serial.isdecimal():
                entries.setdefault(encounter_id, {})[serial] = text
        elif kind != "glimpse" and text and key not in queue.settings:  # a preset or a preference
            queue.add_setting(key, text, "")
    is_all_migrated = True
    for encounter_id, text in metadata_texts.items():
        write = _migrate_encounter(encounter_id, text, entries.get(encounter_id, {}))
        if pending := queue.writes.get(write.metadata.id):  # played on while storage was full
            is_all_migrated &= includes_version(pending.metadata.version, write.metadata.version)
        else:
            queue.add_write(write)
    return dict(stored) if is_all_migrated else {}


def _migrate_encounter(encounter_id: str, text: str, entries: Entries) -> PendingWrite:
    old = _decode_metadata(text, entries)
    serials = [serial for serial in old["serials"].split() if serial in entries]
    links = {serial: entries[serial].partition("\n")[0] for serial in serials}
    initial_serial = next((int(s) for s in reversed(serials) if links[s] == old["opening"]), -1)
    pending_serials = _find_pending_serials(serials, links, old["serial"])
    migrated = {}
    for serial in serials:
        link, lines = links[serial], entries[serial].partition("\n")[2]
        if int(serial) == old["serial"] and old["marks"]:
            link = _attach_draft_answers(link, old["marks"])
        initial_link = old["opening"] if int(serial) > initial_serial else ""
        kind = "card" if serial in pending_serials else "fight"
        migrated[serial] = f'{kind}\n{link}\n{{"lines":{lines}}}\n{initial_link}'
    metadata = EncounterMetadata(
        encounter_id if is_valid_id(encounter_id) else generate_id(),
        f"v1:{int(old['saved'] * 1000)}",
        old["name"],
        old["summary"],
        old["saved"],
        " ".join(serials),
        old["serial"],
        # Format 1 put each of these in the address bar, so a bookmark may hold any of them.
        tuple(dict.fromkeys(filter(None, [old["origin"], *map(get_fingerprint, links.values())]))),
    )
    if not migrated:  # nothing can be played, but the GM can still export what there was
        metadata, migrated = metadata._replace(serials="0"), {"0": to_json(text)}
    return PendingWrite(EncounterMetadata.from_json(metadata.to_json()), "", migrated, is_bulk=True)


def _decode_metadata(text: str, entries: Entries) -> Json:
    """A field that is missing or corrupt gets a default derived from `entries`."""
    serials = sorted(entries, key=int)
    metadata: Json = {
        "name": "A damaged save", "summary": "", "saved": 1.0,
        "serials": " ".join(serials), "serial": int(serials[-1]) if serials else 0, "origin": "",
        "opening": "", "marks": {},
    }  # fmt: skip
    try:
        stored = parse_json(text)
        return {
            key: stored[key] if type(stored.get(key)) is type(default) else default
            for key, default in metadata.items()
        }
    except ValueError, AttributeError, UserError:
        return metadata


def _find_pending_serials(
    serials: list[str], links: Mapping[str, str], current_serial: int
) -> set[str]:
    """Format 1 kept such entries only for its unfinished command, so scan from the end."""
    pending_serials = set()
    for serial in reversed(serials):
        try:
            is_pending = "card" in parse_json(decompress_link(links[serial]))
        except ValueError, TypeError, UserError:
            continue
        if is_pending:
            pending_serials.add(serial)
        elif int(serial) <= current_serial:
            break
    return pending_serials


def _attach_draft_answers(link: str, answers: Mapping[str, object]) -> str:
    """Format 1 kept draft answers in the metadata. Return `link` with them in its snapshot."""
    row_count = 1 + max((int(r) for r in answers if r.isdecimal() and len(r) < 4), default=0)
    drafts = tuple(str(answers.get(str(row), "")) for row in range(row_count))
    try:
        state = decode_link(link).state
    except UserError:
        return link
    return encode_link(Snapshot(state.with_draft_answers(drafts))) if state.pending else link
