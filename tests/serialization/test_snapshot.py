import json
import re
import tracemalloc
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snapcheck.app.loading import import_snapshot
from snapcheck.history.entry import LogLine
from snapcheck.history.play_state import PlayState
from snapcheck.rules import commands as do
from snapcheck.rules import limits
from snapcheck.rules.builtin_scenes import BLANK
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.errors import UserError, ValidationError
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Fight, InitialState, create_default_fight
from snapcheck.rules.scene import Action
from snapcheck.screens.play.view import PlayViewModel, render_play_page
from snapcheck.serialization.errors import (
    AlteredLinkError,
    CorruptDataError,
    DataTooLargeError,
    TruncatedLinkError,
    UnrecognizedFormatError,
    UnsupportedVersionError,
)
from snapcheck.serialization.gm_links import encode_gm_link
from snapcheck.serialization.links import compress_link, decode_link, encode_link
from snapcheck.serialization.snapshot import Snapshot, deserialize_snapshot, serialize_snapshot
from tests.rules.rules_driver import RulesDriver
from tests.strategies import SEEDED, generate_play_states

DEFAULT_SNAPSHOT = Snapshot(PlayState.from_fight(create_default_fight()))
LINK = f"https://example.com/snapcheck/#{encode_link(DEFAULT_SNAPSHOT)}"

arbitrary_json = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 300) | st.floats() | st.sampled_from(["", "ice"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("name"), inner),
    max_leaves=4,
)


@SEEDED
@given(generate_play_states())
def test_snapshot_round_trips_through_file_and_link(state):
    snapshot = Snapshot(
        state, "Gorge", ((LogLine("Ярослава 🐲", "grave", "3 hp"),),), encounter_id="ab12"
    )
    assert deserialize_snapshot(serialize_snapshot(snapshot)) == snapshot
    assert decode_link(encode_link(snapshot)) == snapshot


@SEEDED
@given(generate_play_states(), st.data())
def test_mutated_file_is_rejected_or_renders_and_round_trips(state, data):
    document = node = json.loads(serialize_snapshot(Snapshot(state)))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 4))):
            break
        node = node[key]
    node[key] = data.draw(arbitrary_json)
    try:
        snapshot = deserialize_snapshot(json.dumps(document).encode())
    except CorruptDataError, UnsupportedVersionError, ValidationError:
        return
    page = render_play_page("", import_snapshot(snapshot).history, PlayViewModel())
    assert page.attributes["data-stage"] == snapshot.state.displayed_fight.stage
    assert deserialize_snapshot(serialize_snapshot(snapshot)).state[:4] == snapshot.state[:4]


@SEEDED
@given(st.integers(LINK.index("#"), len(LINK) - 1), st.integers(0, 5), st.text(max_size=3))
def test_mutated_link_is_rejected_or_decodes_unchanged(index, deleted_count, inserted):
    with suppress(UserError):
        assert (
            decode_link(LINK[:index] + inserted + LINK[index + deleted_count :]) == DEFAULT_SNAPSHOT
        )


def test_decode_link_detects_truncation_at_any_index():
    for end in range(LINK.index("#") + 2, len(LINK)):
        for suffix in ("", "."):
            with pytest.raises(TruncatedLinkError):
                decode_link(LINK[:end] + suffix)


@pytest.mark.parametrize(
    "text",
    [f" {LINK}.\n", f"<{LINK}>", f"({LINK}), then", f"{LINK[:60]}\r\n{LINK[60:]}", f"{LINK}%20"],
)
def test_decode_link_ignores_surrounding_punctuation(text):
    assert decode_link(text) == DEFAULT_SNAPSHOT


def test_link_of_twelve_creatures_fits_600_characters():
    names = [
        "Aldric Brightwater",
        "Mirabel",
        "Thokk",
        "Ярослава",
        "Sister Quill",
        "Gnoll pack lord",
        "Hyena",
    ]
    names += [f"Gnoll {n}" for n in range(1, 6)]
    creatures = [
        Creature(
            n, name, "party" if n < 6 else "foes", n, acted=n % 2 == 0, bonus=n % 5 - 1,
            initiative=25 - 2 * n, hp=13 + 7 * n, damage_taken=n * 3 % 11,
        )
        for n, name in enumerate(names, 1)
    ]  # fmt: skip
    creatures[3] = replace(creatures[3], status="falling", fall=Fall(300, 2))
    fight = Fight(round=3, momentum=5, lost=(1,), worn=(4, 9))
    fragment = encode_link(
        Snapshot(
            PlayState.from_fight(replace(fight, creatures=tuple(creatures))),
            "The Gnoll Gorge",
            encounter_id="0f1e2d3c4b5a",
        )
    )
    assert len(fragment) <= 600
    assert re.fullmatch(r"([A-Za-z0-9]{1,100}-)+[A-Za-z0-9]{1,100}", fragment)


def test_link_of_twelve_stat_blocks_and_turn_order_fits_800_characters():
    heroes = ["Aldric Brightwater", "Mirabel", "Thokk", "Ярослава"]
    creatures = [
        Creature(0, name, "party", n, hp=24 + 7 * n, armour=12 + n, bonus=n - 1)
        for n, name in enumerate(heroes, 1)
    ]
    stat_block = {"initiative_bonus": 1, "armour": 15, "bonus": 1, "note": "Bite +4. " * 60}
    creatures += [Creature(0, "Gnoll", position=6 + n, hp=22, **stat_block) for n in range(6)]
    creatures += [
        Creature(0, "Gnoll pack lord", position=12, hp=49, **stat_block),
        Creature(0, "Giant hyena", position=13, hp=45, speed=50, size="large", hidden=True),
    ]
    driver = RulesDriver(creatures=()).run_command(do.Add(tuple(creatures)))
    creature_ids = tuple(range(1, 13))
    driver.run_command(do.SetOrder(creature_ids, (17, 9, 21, 4, *[13] * 6, 15, 6))).run_command(
        do.EndRound(), 1, 3
    )
    driver.run_command(
        do.DealDamage(creature_ids[:10], (5, 11, 3, 14, 22, 7, 9, 4, 13, 2))
    ).cut_supports(3).run_command(do.Drop(6))
    driver.run_command(do.SetTag(2, Tag("blessed", 3), True)).run_command(
        do.Move(3, 6)
    ).run_command(do.Act("Swing", 1, 3))
    state = PlayState.from_fight(driver.run_command(do.NextTurn()).run_command(do.NextTurn()).fight)
    snapshot = Snapshot(state, "The Gnoll Gorge", encounter_id="0f1e2d3c4b5a")
    fragment = encode_gm_link(snapshot).fragment
    assert len(fragment) <= 800
    assert decode_link(fragment) == snapshot


@pytest.mark.parametrize(
    "document",
    [{"fight": [""]}, {"fight": {"creatures": [{"id": 1, "name": "Ogre", "note": 4}]}}],
)
def test_notes_that_do_not_match_fight_are_corrupt(document):
    with pytest.raises(CorruptDataError, match="Spy"):
        deserialize_snapshot(json.dumps({"snapcheck": 2, "notes": ["Spy"]} | document).encode())


@pytest.mark.parametrize(
    ("fight", "value"),
    [
        ({"momentum": -3}, "Momentum"),
        ({"momentum": 7}, "Momentum.* 7"),
        ({"spaces": 201, "depth": None}, "200"),
        ({"creatures": [{"id": 1, "name": "Ogre", "place": 14}]}, "Ogre"),
        ({"creatures": [{"id": 1, "name": "x" * 81}]}, "80"),
        ({"creatures": [{"id": 1, "name": "\ud800"}]}, "cannot be shown"),
        ({"creatures": [0] * 201}, "200"),
    ],
)
def test_fight_that_breaks_an_invariant_is_rejected(fight, value):
    with pytest.raises(ValidationError, match=value):
        deserialize_snapshot(json.dumps({"snapcheck": 1, "fight": fight}).encode())


@pytest.mark.parametrize(
    ("document", "value"),
    [
        ({"snapcheck": 4, "fight": {}}, "format 4"),
        ({"fight": {}, "weather": "rain"}, "weather"),
        ({"fight": {"weather": "rain"}}, "weather"),
        ({"fight": {"creatures": [{"id": 1, "name": "Ogre", "mood": "grim"}]}}, "mood"),
        ({"fight": {"options": {"falls": {"wind": 3}}}}, "wind"),
        ({"fight": {"scene": "volcano"}}, "volcano"),
        ({"card": {"do": "cut", "with": {"support": 0, "tool": 1}, "answers": []}}, "tool"),
        ({"card": {"do": "check", "with": {}, "answers": [], "timer": 1}}, "timer"),
    ],
)
def test_unknown_version_key_or_scene_is_unsupported(document, value):
    with pytest.raises(UnsupportedVersionError, match=value):
        deserialize_snapshot(json.dumps({"snapcheck": 2, "fight": {}} | document).encode())


@pytest.mark.parametrize(
    ("document", "value"),
    [
        ({"snapcheck": "three"}, "three"),
        ({"snapcheck": 1, "fight": {"scene": "volcano"}}, "volcano"),
        ({"snapcheck": 1, "fight": {"momentum": True}}, "momentum"),
        ({"fight": {"momentum": "high"}}, "high"),
        ({"name": 17}, "17"),
        ({"log": [[["Hello.", "loud", ""]]]}, "loud"),
        ({"log": [[["Hello.", "plain", "", False, 0, [1, "rumour", [], ""]]]]}, "rumour"),
    ],
)
def test_corrupt_data_error_names_the_value(document, value):
    with pytest.raises(CorruptDataError, match=value):
        deserialize_snapshot(json.dumps({"snapcheck": 3, "fight": {}} | document).encode())


def test_error_message_truncates_and_sanitizes_the_value():
    document = {"snapcheck": 3, "fight": {"momentum": "\ud800" * 9_000}}
    with pytest.raises(CorruptDataError) as error:
        deserialize_snapshot(json.dumps(document).encode())
    assert len(str(error.value).encode()) < 100


@pytest.mark.parametrize(
    ("raw", "error_class"),
    [
        pytest.param(b" ", UnrecognizedFormatError, id="empty"),
        pytest.param(b"GIF89a", UnrecognizedFormatError, id="not JSON"),
        pytest.param(b'{"name":"Ambush"}', UnrecognizedFormatError, id="no version"),
        pytest.param(b'{"snapcheck":3,"fight":{"na', CorruptDataError, id="truncated"),
        pytest.param(b" " * 3_000_001, DataTooLargeError, id="oversized"),
    ],
)
def test_unreadable_file_raises_class_for_its_cause(raw, error_class):
    with pytest.raises(error_class):
        deserialize_snapshot(raw)


@pytest.mark.parametrize(
    ("text", "error_class"),
    [
        pytest.param("https://example.com/#top", UnrecognizedFormatError, id="other fragment"),
        pytest.param(LINK[:-4] + LINK[-4:].swapcase(), AlteredLinkError, id="altered body"),
        pytest.param(LINK.replace("snap3-", "snap3-x"), AlteredLinkError, id="altered header"),
        pytest.param(LINK.replace("snap3", "snap4"), UnsupportedVersionError, id="newer"),
        pytest.param(LINK + " " * 6_000_000, DataTooLargeError, id="oversized"),
    ],
)
def test_unreadable_link_raises_class_for_its_cause(text, error_class):
    with pytest.raises(error_class):
        decode_link(text)


@pytest.mark.parametrize(
    ("text", "error_class", "detail"),
    [
        ("", UnrecognizedFormatError, r"to an encounter\.$"),
        ("https://example.com/#top", UnrecognizedFormatError, '"top"'),
        ("#" + "x" * 5000, UnrecognizedFormatError, '"x{38}…'),
        ("#sna", TruncatedLinkError, 'ends at "sna"'),
        ("#snap3-12-0a", TruncatedLinkError, 'ends at "snap3-12-0a"'),
        ("#snap3-12-0123abcd-abc", TruncatedLinkError, "9 of 12 characters missing"),
        ("#snap3-x", AlteredLinkError, 'starts with "snap3-x"'),
        ("#snap3-3-0123abcd-abc", AlteredLinkError, "checksum is not 0123abcd"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_link_error_names_offending_value(text, error_class, detail):
    with pytest.raises(error_class, match=detail):
        decode_link(text)


@pytest.mark.parametrize(
    "card",
    [
        {"do": "cut", "with": {"support": 0}, "answers": [[7, 7, 7]]},
        {"do": "check", "with": {}, "answers": [[6]]},
        {"do": "dance", "with": {}, "answers": []},
        "not an object",
    ],
)
def test_invalid_pending_command_is_dropped(card):
    document = json.loads(serialize_snapshot(DEFAULT_SNAPSHOT)) | {"card": card}
    assert deserialize_snapshot(
        json.dumps(document).encode()
    ).state == DEFAULT_SNAPSHOT.state._replace(has_lost_card=True)


@pytest.mark.parametrize("prefix", ["[", '{"a":'])
def test_deep_nesting_is_rejected_before_parsing(prefix):
    with pytest.raises(DataTooLargeError, match="6,001"):
        decode_link(compress_link(('{"snapcheck":2,"fight":' + prefix * 6000).encode()))


def test_depth_limit_ignores_brackets_in_strings():
    snapshot = DEFAULT_SNAPSHOT._replace(name='\\"' + "[" * 70 + "\\")
    assert deserialize_snapshot(serialize_snapshot(snapshot)) == snapshot


def test_oversized_link_is_rejected_in_bounded_memory():
    link = compress_link(b" " * 60_000_000)
    tracemalloc.start()
    with pytest.raises(DataTooLargeError):
        decode_link(link)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 12_000_000


def test_largest_fight_with_longest_log_round_trips():
    def create_name(n):
        return f"{n:03}" + "🐲" * (limits.MAX_NAME_LENGTH - 3)

    scene = replace(
        BLANK, actions=tuple(Action(create_name(n), "+1") for n in range(limits.MAX_ACTIONS))
    )
    tags = tuple(
        Tag(create_name(n)[: limits.MAX_TAG_LENGTH], limits.MAX_TAG_ROUNDS)
        for n in range(limits.MAX_TAGS)
    )
    numbers = dict.fromkeys(
        ("hp", "damage_taken", "temp_hp", "armour", "speed", "bonus", "score"), 9999
    )

    def create_creatures(note_count, note_prefix):
        notes = [
            (f"{note_prefix}{n}" + "🐲" * limits.MAX_NOTE_LENGTH)[: limits.MAX_NOTE_LENGTH]
            for n in range(note_count)
        ]
        return tuple(
            Creature(
                n + 1,
                create_name(n),
                fate=create_name(n),
                tags=tags,
                note=notes[n % note_count],
                **numbers,
            )
            for n in range(limits.MAX_CREATURES)
        )

    creatures = create_creatures(limits.MAX_TOTAL_NOTE_LENGTH // limits.MAX_NOTE_LENGTH, "now")
    initial_state = InitialState(creatures=create_creatures(limits.MAX_CREATURES, "then"))
    state = PlayState.from_fight(
        Fight(scene, limits.MAX_SPACES, creatures=creatures, initial_state=initial_state)
    )
    log = tuple((LogLine(create_name(n % 1000) * 5),) for n in range(5000))
    decoded = deserialize_snapshot(serialize_snapshot(Snapshot(state, log=log)))
    assert decoded.state == state
    assert decoded.log[-1] == log[-1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reformatted_file_opens_in_any_unicode_encoding(encoding):
    text = json.dumps(json.loads(serialize_snapshot(DEFAULT_SNAPSHOT)), indent=2).replace(
        "\n", "\r\n"
    )
    assert deserialize_snapshot(text.encode(encoding)) == DEFAULT_SNAPSHOT
