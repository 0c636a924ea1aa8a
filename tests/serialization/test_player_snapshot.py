"""The players' data and markup contain no hidden creature (H5) and no private field."""

import re
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from snapcheck.app.mode import SnapshotMode
from snapcheck.components import log
from snapcheck.history.entry import EntryMetadata, HistoryEntry
from snapcheck.history.play_state import PlayState, run_command
from snapcheck.rules import commands as do
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Cover
from snapcheck.rules.names import split_name
from snapcheck.screens.sharing.players import render_read_only_page
from snapcheck.serialization.links import decode_link, decompress_link, encode_link
from snapcheck.serialization.player_snapshot import build_player_snapshot
from snapcheck.text.captions import format_announcement
from snapcheck.text.narration import narrate_events
from tests import strategies as some
from tests.app.driver import AppDriver
from tests.rules.rules_driver import (
    GNOLL_1,
    GNOLL_2,
    GNOLL_3,
    A,
    B,
    C,
    RulesDriver,
    place_creatures,
)

HIDDEN_NAMES = ("Lurker", "Тень")
# Values that no position, roll or other text can equal.
SENTINEL_FIELDS = {"hp": 7919, "armour": 7907, "speed": 7901, "bonus": 7883, "note": "Quisling"}
SECRET_NUMBERS = r"\b7\d\d\d\b"
SECRET_WORDS = "Quisling|Bribed|Rampage|Blessed|dazed|hp left|d20:|hidden:"


def create_entry(state, events):
    return HistoryEntry.from_state(
        1, state, EntryMetadata(narrate_events(state.displayed_fight, events))
    )


def get_player_output(entry):
    """Return the players' decompressed link, and the page, log and announcement made from it."""
    link = encode_link(build_player_snapshot("Gorge", entry))
    public = decode_link(link)
    lines = public.log[-1] if public.log else ()
    log_markup = log.render_log_entries(
        [HistoryEntry.from_state(1, public.state, EntryMetadata(lines))], "log", 99
    )
    page = render_read_only_page(AppDriver().app, SnapshotMode(public, can_close=False))
    layers = [layer.markup for layer in page.layers]
    markup = [*page.attributes.values(), *layers, *page.regions.values(), log_markup]
    return decompress_link(link).decode(), " ".join([*markup, format_announcement(lines)])


@st.composite
def generate_entries(draw):
    """Return the history entries, pending ones included, of a fight with hidden creatures."""
    fight = draw(some.generate_initial_fights())
    (template, *_) = draw(some.generate_additions(fight)).creatures
    hidden = [
        replace(template, name=name, hidden=True) for name in (*HIDDEN_NAMES, HIDDEN_NAMES[0])
    ]
    sentinel = replace(template, name="Duke", hidden=False, **SENTINEL_FIELDS)
    commands = [do.Add((*hidden, sentinel)), *[do.SetOrder((), ())] * draw(st.booleans())]
    entries = []
    for n in range(draw(st.integers(6, 14))):
        command = commands[n] if n < len(commands) else draw(some.generate_legal_commands(fight))
        state, events = run_command(fight, command)
        entries.append(create_entry(state, events))
        while state.pending:
            answers = (*state.pending.answers, draw(some.generate_answers(state.question)))
            state, events = run_command(fight, command, answers)
            entries.append(create_entry(state, events))
        fight = state.fight
    return entries


@settings(some.SEEDED, max_examples=150)
@given(generate_entries())
def test_player_output_has_no_hidden_name_or_secret(entries):
    before = ()
    for entry in entries:
        data, markup = get_player_output(entry)
        current = entry.state.displayed_fight.creatures
        # A revealed copy's stem is public, but the numbers of its hidden copies are not.
        known = {split_name(c.name)[0] for c in (*before, *current) if not c.hidden}
        names = {c.name for c in (*before, *current) if c.name.startswith((*HIDDEN_NAMES, "Duke"))}
        visible_names = {c.name for c in current if not c.hidden}
        visible_names |= {c.name for c in before if not c.hidden} - {
            c.name for c in current
        }  # removed
        for name in {*names, *HIDDEN_NAMES} - visible_names - known:
            assert not re.search(rf"{name}\b", data + markup), name
        assert not re.search(SECRET_WORDS, data + markup)
        assert not re.search(SECRET_NUMBERS, data + re.sub(r"<[^>]*>", " ", markup))
        before = entry.state.fight.creatures


@settings(some.SEEDED, max_examples=150)
@given(some.generate_play_states())
def test_player_snapshot_is_independent_of_private_fields(state):
    def get_public_fight(fight):
        return build_player_snapshot(
            "", HistoryEntry.from_state(1, PlayState.from_fight(fight), EntryMetadata())
        ).state.fight

    def change_private_fields(c):
        return replace(
            c, id=c.id + 50, hp=40, damage_taken=7, down=some.is_down(c), temp_hp=3, armour=9,
            speed=15, bonus=4, score=3, initiative=1, initiative_bonus=6, tags=(Tag("cursed"),),
            note="Spy", habit="0", is_turn_over=True, carrier_id=c.carrier_id and c.carrier_id + 50,
        )  # fmt: skip

    fight = state.displayed_fight
    options = replace(fight.options, difficulty=33, trip_margin=7)
    visible = tuple(change_private_fields(c) for c in fight.creatures if not c.hidden)
    other = replace(fight, creatures=visible, options=options, initial_state=None, turn=None)
    blows = (replace(b, creature_id=b.creature_id and b.creature_id + 50) for b in fight.blows)
    other = replace(other, blows=tuple(blows), cover=Cover("Read this.", "A secret."))
    # Momentum is public, and on a ladder it includes hidden creatures.
    assert replace(
        get_public_fight(other), momentum=get_public_fight(fight).momentum
    ) == get_public_fight(fight)
    assert [c.name for c in get_public_fight(fight).creatures] == [c.name for c in visible]


def get_log_texts(driver, command, *faces):
    """Run `command`, and return the GM's and the players' log lines."""
    driver.run_command(command, *faces)
    entry = create_entry(PlayState.from_fight(driver.fight), driver.events)
    public = build_player_snapshot("", entry).log
    return (
        [f"{line.text} {line.secret}".strip() for line in entry.lines],
        [f"{line.text}{line.secret}" for lines in public for line in lines],
    )


def hide_creatures(driver, *creature_ids):
    driver.fight = driver.with_creatures(*(replace(driver[n], hidden=True) for n in creature_ids))
    return driver


def test_h5_hidden_creature_has_public_effects():
    driver = hide_creatures(RulesDriver(creatures=place_creatures(3, 9)), A)
    assert get_log_texts(driver, do.Act("Swing axe", 2, A), 3, 1)[1] == [
        "Check: rolled 3, equal to 3.", "A plank fails.", "Space 3 is difficult ground.",
    ]  # fmt: skip
    assert driver.thrower_names == ["A"]
    entry = create_entry(PlayState.from_fight(driver.cut_supports(0, 1).fight), ())
    public = decode_link(encode_link(build_player_snapshot("", entry))).state.fight
    assert public.momentum == 2
    assert [c.name for c in public.creatures] == ["B"]


def test_h5_removed_hidden_creature_is_not_named():
    driver = hide_creatures(RulesDriver(), GNOLL_3)
    gm_lines, player_lines = get_log_texts(driver, do.Remove((GNOLL_3,)))
    assert gm_lines == ["Gnoll 3 leaves the encounter."]
    assert player_lines == []


def test_h5_revealed_creature_appears_in_player_log():
    driver = hide_creatures(RulesDriver(), GNOLL_3)
    gm_lines, player_lines = get_log_texts(driver, do.DealDamage((GNOLL_3,), (3,)))
    assert gm_lines == ["Gnoll 3 takes 3 damage."]
    assert player_lines == []
    assert get_log_texts(driver, do.Reveal(GNOLL_3))[1] == ["Gnoll 3 is revealed!"]
    assert get_log_texts(driver, do.DealDamage((GNOLL_3,), (3,)))[1] == ["Gnoll 3 takes 3 damage."]


def test_h5_shared_turn_label_ignores_hidden_creatures():
    def start_foes_turn(*hidden, by_sides=False):
        driver = hide_creatures(RulesDriver(by_sides=by_sides), *hidden)
        return get_log_texts(driver, do.SetOrder((GNOLL_1, GNOLL_2, GNOLL_3), (9, 9, 9)))

    assert start_foes_turn(GNOLL_2, by_sides=True)[1] == ["Turn: Foes."]
    assert start_foes_turn(GNOLL_2)[1] == ["Turn: Gnoll."]
    gm_lines, player_lines = start_foes_turn(GNOLL_1, GNOLL_2)
    assert gm_lines[-1] == "Turn: Gnoll. Also, hidden: Gnoll 2 and Gnoll 3."
    assert player_lines == ["Turn: Gnoll."]
    assert start_foes_turn(GNOLL_1, GNOLL_2, GNOLL_3, by_sides=True)[1] == ["Turn: Party."]


def test_h5_fall_summary_omits_only_hidden_fallers():
    driver = hide_creatures(
        RulesDriver(creatures=place_creatures(1, 2, 3, status="falling", fall=Fall(300, 2))), C
    )
    gm_lines, player_lines = get_log_texts(driver, do.EndRound(), 5, 5, 5)
    assert "Still falling: A and B." in player_lines
    assert "Still falling: A and B. Also, hidden: C." in gm_lines


def test_player_snapshot_has_down_state_without_hit_points():
    driver = RulesDriver(
        creatures=(Creature(A, "Ogre", position=2, hp=30), Creature(B, "Imp", hp=4))
    )
    gm_lines, player_lines = get_log_texts(driver, do.DealDamage((A, B), (7, 7)))
    assert "Ogre takes 7 damage. 23 of 30 hp left." in gm_lines
    assert player_lines == ["Damage: Ogre (7) and Imp (7).", "Imp is down."]
    public = build_player_snapshot(
        "", create_entry(PlayState.from_fight(driver.fight), ())
    ).state.fight
    assert [c.is_down for c in public.creatures] == [False, True]
    assert [c.hp for c in public.creatures] == [None, None]
    assert [c.damage_taken for c in public.creatures] == [0, 0]
