"""Pins the bytes that are written, and the map from fields to stored keys."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from snapcheck.history.entry import EntryMetadata, ExternalChange, HistoryEntry, LineSource, LogLine
from snapcheck.history.play_state import PendingCommand, PlayState
from snapcheck.rules.commands import InteractiveCommand, ResolveAllFalls, Shove
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Blow, Cover, Fight, Options
from snapcheck.serialization.history_entries import serialize_entry
from snapcheck.serialization.links import decode_link, decompress_link, encode_link
from snapcheck.serialization.snapshot import Snapshot, deserialize_snapshot, serialize_snapshot
from snapcheck.serialization.snapshot_parts import Omissions, PublicTurnState, Reveal, RolledDie
from snapcheck.serialization.wire_names import COMMANDS_BY_VERB, WIRE_KEYS
from tests.serialization.format_2_values import CARDS

ROOT = Path(__file__).parents[2]
FIXTURE_DIRECTORY = Path(__file__).parent / "format_2"
LINE = LogLine("Imp falls.", "grave", "3 hp", True, 4, LineSource(2, "item", ((7, "Imp"),), "Hm."))
LINE_JSON = '["Imp falls.","grave","3 hp",true,4,[2,"item",[[7,"Imp"]],"Hm."]]'
FORMAT_3_CARDS = {"shove": (Shove(1), '{"who":1}'), "all falls": (ResolveAllFalls(), "{}")}


def read_frozen_link(file_name, key):
    """Return the JSON in a link that release 2.0.0 wrote, with only its version updated."""
    link = json.loads((FIXTURE_DIRECTORY / file_name).read_bytes())[key]
    return decompress_link(link).replace(b'{"snapcheck":2,', b'{"snapcheck":3,')


def find_dataclasses(annotation):
    """Yield each dataclass that is reachable from `annotation`."""
    is_record = is_dataclass(annotation)
    if is_record:
        yield annotation
    for child in get_type_hints(annotation).values() if is_record else get_args(annotation):
        yield from find_dataclasses(child)


@pytest.mark.parametrize("verb", CARDS)
def test_format_2_values_serialize_to_frozen_bytes(verb):
    expected = read_frozen_link("cards.json", verb)
    fight, command = CARDS[verb]
    pending = PendingCommand(command, tuple(json.loads(expected)["card"]["answers"]), ("1",))
    assert serialize_snapshot(Snapshot(PlayState(fight, fight, pending), "Act three")) == expected


@pytest.mark.parametrize("key", ["gm", "Laboratory", "Thin ice", "Airship", "Mine"])
def test_frozen_link_reserializes_to_same_bytes(key):
    expected = read_frozen_link("links.json", key)
    assert serialize_snapshot(deserialize_snapshot(expected)) == expected


def test_player_and_format_3_fields_serialize_to_released_keys():
    snapshot = Snapshot(
        PlayState.from_fight(Fight(public_turn=(1,))),
        log=((LINE,),),
        is_public=True,
        turn_state=PublicTurnState((1,), (2,), (3,), is_check_due=True),
        omissions=Omissions(note_count=2, initial_state=True),
    )
    assert serialize_snapshot(snapshot).decode() == (
        '{"snapcheck":3,"fight":{"public_turn":[1]},"players":true,'
        '"table":{"turn":[1],"upcoming":[2],"saving":[3],"is_check_due":true},'
        f'"omitted":{{"note_count":2,"opening":true}},"log":[[{LINE_JSON}]]}}'
    )


@pytest.mark.parametrize("verb", FORMAT_3_CARDS)
def test_format_3_command_serializes_to_released_keys(verb):
    command, fields_json = FORMAT_3_CARDS[verb]
    state = PlayState(Fight(), Fight(), PendingCommand(command, ()))
    expected = f'"card":{{"do":"{verb}","with":{fields_json},"answers":[]}}'
    assert expected in serialize_snapshot(Snapshot(state)).decode()


def test_format_3_fields_of_play_serialize_to_released_keys():
    creatures = (
        Creature(1, "A", status="flying", figure="mage", momentum_added=2, initiative=1.25),
        Creature(2, "B", status="carried", carrier_id=1, tags=(Tag("x", 1, 1, 1),)),
        Creature(3, "C", status="landed", fall=Fall(impact=66, is_soft=True)),
    )
    fight = Fight(
        options=Options(check_die=8, settles=True, pace_rounds=3, initiative_each_round=True),
        creatures=creatures, has_round_begun=True, cover=Cover("a", "b", "c"),
        blows=(Blow("final", 2, "action", "Axe", 1),), is_finished=False,
    )  # fmt: skip
    reveal = Reveal((RolledDie(6, 2, "snap", 3, "C"),), 1, ("crack",))
    snapshot = Snapshot(PlayState.from_fight(fight), reveal=reveal)
    expected = (
        '{"snapcheck":3,"fight":{"options":{"check_die":8,"settles":true,"pace":3,'
        '"initiative_each_round":true},"creatures":['
        '{"id":1,"name":"A","status":"flying","added":2,"initiative":1.25,"figure":"mage"},'
        '{"id":2,"name":"B","status":"carried","carrier":1,'
        '"tags":[{"name":"x","rounds":1,"turn":1,"counted":1}]},'
        '{"id":3,"name":"C","status":"landed","fall":{"impact":66,"soft":true}}],"begun":true,'
        '"cover":{"introduction":"a","gm_notes":"b","author":"c"},'
        '"blows":[{"stage":"final","round":2,"cause":"action","label":"Axe","who":1}],'
        '"finished":false},"reveal":{"dice":[{"sides":6,"face":2,"verdict":"snap","momentum":3,'
        '"faller":"C"}],"roll_count":1,"sounds":["crack"]}}'
    )
    assert serialize_snapshot(snapshot).decode() == expected
    assert deserialize_snapshot(expected.encode()) == snapshot


def test_history_entry_serializes_to_released_keys():
    state, change = PlayState.from_fight(Fight()), ExternalChange("party", "old", "new")
    metadata = EntryMetadata((LINE,), {"check": 4}, (change,), (LINE,))
    assert serialize_entry(HistoryEntry.from_state(1, state, metadata, "setup")).split("\n") == [
        "setup",
        encode_link(Snapshot(state)),
        (
            f'{{"lines":[{LINE_JSON}],"rolled":{{"check":4}},"changes":[["party","old","new"]],'
            f'"inherited_caption":[{LINE_JSON}]}}'
        ),
    ]


def test_released_format_3_link_decodes():
    """The link has back-references into the preset dictionary of format 3."""
    assert decode_link("snap3-31-8f21170d-wyGcmGRohAg6x9yk0uIM5KBDyrC1tQA") == Snapshot(
        PlayState.from_fight(Fight(momentum=3)), "Ambush", encounter_id="ab12"
    )


def test_wire_keys_cover_every_stored_class():
    roots = (Fight, InteractiveCommand, PublicTurnState, Omissions, Reveal)
    expected = {cls for root in roots for cls in find_dataclasses(root)}
    assert WIRE_KEYS.keys() == expected | {EntryMetadata}


@pytest.mark.parametrize("cls", WIRE_KEYS, ids=lambda cls: cls.__name__)
def test_wire_keys_map_every_field_to_a_distinct_key(cls):
    names = [field.name for field in fields(cls)] if is_dataclass(cls) else cls._fields
    assert WIRE_KEYS[cls].keys() == set(names)
    assert len(set(WIRE_KEYS[cls].values())) == len(names)


def test_every_interactive_command_has_a_verb_and_a_fixture():
    assert set(COMMANDS_BY_VERB.values()) == set(get_args(InteractiveCommand))
    assert COMMANDS_BY_VERB.keys() == CARDS.keys() | FORMAT_3_CARDS.keys()


def test_format_documentation_lists_every_key_and_verb():
    text = (ROOT / "docs" / "format.md").read_text(encoding="utf-8")
    keys = {key for keys in WIRE_KEYS.values() for key in keys.values()} | COMMANDS_BY_VERB.keys()
    assert {key for key in keys if f"`{key}`" not in text} == set()
