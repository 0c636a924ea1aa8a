"""T6: no roster change or undo repeats or skips a creature's turn within a round.

The model is built from the observed `Fight.turn`, independently of `is_turn_over`.
"""

from dataclasses import replace
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from snapcheck.history.entry import EntryMetadata
from snapcheck.history.history import History
from snapcheck.history.play_state import run_command
from snapcheck.rules import commands as cmd
from snapcheck.rules.creature import Creature
from snapcheck.rules.engine import apply_command
from snapcheck.rules.fight import Fight, Options
from tests import strategies
from tests.strategies import SEEDED, can_act

newcomers = st.builds(  # on the bank, so that no check interrupts
    Creature,
    id=st.just(0),
    name=st.sampled_from(["Gnoll", "Ogre", "Rogue"]),
    side=st.sampled_from(["foes", "party"]),
    initiative=strategies.initiatives,
    hp=st.just(9),
    hidden=st.booleans(),
)
indexes = st.integers(0, 11)
has_creatures = precondition(lambda self: self.fight.creatures)


class TurnRecord(NamedTuple):
    """The ids of the creatures that await a turn, and of those that had one, in one round."""

    pending_ids: frozenset = frozenset()
    served_ids: frozenset = frozenset()


def get_ids(creatures):
    return frozenset(c.id for c in creatures)


def get_rank(fight, creature):
    """Return the roster index of the first visible member of the creature's group (T2, H5)."""

    def get_group_key(c):
        if fight.options.by_sides:
            return c.side
        return c.id if c.is_split else (c.name.split()[0], c.side, c.initiative)

    group = [
        (c.hidden, index)
        for index, c in enumerate(fight.creatures)
        if get_group_key(c) == get_group_key(creature)
    ]
    return min(group)[1]


def record_turn(record, fight, turn):
    """Return `record` after `turn` starts. Assert that only foes that cannot act are skipped."""
    group = [fight.get_creature(creature_id) for creature_id in turn]
    assert not record.served_ids & get_ids(group), "a creature got a second turn"
    assert not group or any(c.side == "party" or can_act(c) for c in group)
    current_rank = min((get_rank(fight, c) for c in group), default=len(fight.creatures))
    waiting = [c for c in fight.creatures if c.id in record.pending_ids and c.id not in turn]
    skipped = [c for c in waiting if get_rank(fight, c) <= current_rank]
    assert not [c for c in skipped if c.side == "party" or can_act(c)], "a turn was lost"
    return TurnRecord(
        record.pending_ids - get_ids(group) - get_ids(skipped), record.served_ids | get_ids(group)
    )


def record_round_start(fight):
    return record_turn(TurnRecord(get_ids(fight.creatures)), fight, fight.turn)


class TurnMachine(RuleBasedStateMachine):
    @initialize(roster=st.lists(newcomers, min_size=3, max_size=6), by_sides=st.booleans())
    def start_fight(self, roster, by_sides):
        fight, _ = apply_command(
            Fight(options=Options(by_sides=by_sides)), cmd.Add(tuple(roster)), None
        )
        fight, _ = apply_command(fight, cmd.SetOrder((), ()), None)
        self.history, self.records = History.from_fight(fight), [record_round_start(fight)]

    @property
    def fight(self):
        return self.history.current_state.fight

    @property
    def record(self):
        return self.records[self.history.cursor]

    def get_creature(self, index):
        return self.fight.creatures[index % len(self.fight.creatures)]

    def append_state(self, state, record):
        self.records[self.history.cursor + 1 :] = [record]
        self.history = self.history.append_entry(state, EntryMetadata())

    def get_state_after(self, command):
        """Apply `command` with every die rolling 2, so that no fall lands and checks are safe."""
        return run_command(self.fight, command, (), lambda _: (2,))[0]

    def change_roster(self, command):
        before, state = self.fight, self.get_state_after(command)
        after, kept_ids = state.fight, get_ids(before.creatures) & get_ids(state.fight.creatures)
        record = TurnRecord(self.record.pending_ids & kept_ids, self.record.served_ids & kept_ids)
        assert after.round == before.round
        if before.turn and kept_ids.isdisjoint(before.turn):
            record = record_turn(record, after, after.turn)
        else:
            assert kept_ids.intersection(after.turn) == kept_ids.intersection(before.turn), (
                "the turn changed"
            )
            # A newcomer gets a turn if it ranks after every creature that has had one.
            current_rank = max(
                (
                    get_rank(after, after.get_creature(creature_id))
                    for creature_id in record.served_ids
                ),
                default=0,
            )
            new = [c for c in after.creatures if c.id not in kept_ids and before.turn]
            due_ids = get_ids(
                c for c in new if get_rank(after, c) > current_rank and not self.is_copy(after, c)
            )
            record = TurnRecord(record.pending_ids | due_ids, record.served_ids | set(after.turn))
        self.append_state(state, record)

    def is_copy(self, after, newcomer):
        """Return whether `newcomer` joins an existing group, which may have been skipped."""
        return get_rank(after, newcomer) in [get_rank(after, c) for c in self.fight.creatures]

    @rule(count=st.integers(1, 3))
    def advance_turns(self, count):
        for _ in range(count):
            before, state = self.fight, self.get_state_after(cmd.NextTurn())
            if state.fight.round == before.round:
                assert state.fight.turn
                self.append_state(state, record_turn(self.record, state.fight, state.fight.turn))
            else:
                record_turn(self.record, before, ())
                self.append_state(state, record_round_start(state.fight))

    @rule(creature=newcomers, copies=st.integers(1, 2))
    def add_creatures(self, creature, copies):
        self.change_roster(cmd.Add((creature,) * copies))

    @has_creatures
    @rule(index=indexes)
    def remove_creature(self, index):
        self.change_roster(cmd.Remove((self.get_creature(index).id,)))

    @precondition(lambda self: self.fight.turn)
    @rule()
    def remove_current_group(self):
        self.change_roster(cmd.Remove(self.fight.turn))

    @has_creatures
    @rule(index=indexes, is_manual=st.booleans())
    def toggle_down(self, index, is_manual):
        creature = self.get_creature(index)
        if strategies.is_down(creature):
            self.change_roster(cmd.Heal((creature.id,), (5,)))
        else:
            self.change_roster(
                cmd.SetDown(creature.id, True)
                if is_manual
                else cmd.DealDamage((creature.id,), (9,))
            )

    @has_creatures
    @rule(index=indexes)
    def cycle_fall_status(self, index):
        creature = self.get_creature(index)
        command_types = {"standing": cmd.Drop, "falling": cmd.LandSoftly, "landed": cmd.FlyClear}
        self.change_roster(command_types[creature.status](creature.id))

    @has_creatures
    @rule(data=st.data())
    def set_order(self, data):
        command, fight = data.draw(strategies.generate_orders(self.fight)), self.fight
        finished = [c for c in fight.creatures if c.is_turn_over]
        if fight.has_round_begun or any(
            not c.hidden and (c.side == "party" or can_act(c)) for c in finished
        ):
            self.change_roster(command)
            return
        # T7: it starts from the top, but a hidden creature that has had its turn gets no other.
        state, hidden_ids = self.get_state_after(command), get_ids(c for c in finished if c.hidden)
        record = TurnRecord(
            get_ids(fight.creatures) - hidden_ids, self.record.served_ids & hidden_ids
        )
        self.append_state(state, record_turn(record, state.fight, state.fight.turn))

    @has_creatures
    @rule(index=indexes, template=newcomers)
    def edit_creature(self, index, template):
        self.change_roster(
            cmd.Edit(
                replace(
                    self.get_creature(index), side=template.side, initiative=template.initiative
                )
            )
        )

    @has_creatures
    @rule(index=indexes, is_split=st.booleans())
    def set_split(self, index, is_split):
        stem = self.get_creature(index).name.split()[0]
        copies = tuple(c.id for c in self.fight.creatures if c.name.startswith(stem))
        self.change_roster(cmd.Split(copies, is_split))

    @rule()
    def toggle_by_sides(self):
        options = replace(self.fight.options, by_sides=not self.fight.options.by_sides)
        self.change_roster(cmd.Prepare.from_fight(self.fight)._replace(options=options))

    @precondition(lambda self: self.history.can_undo)
    @rule()
    def undo_entry(self):
        self.history = self.history.undo_entry()

    @precondition(lambda self: self.history.can_redo)
    @rule()
    def redo_entry(self):
        self.history = self.history.redo_entry()


TestTurnInvariants = TurnMachine.TestCase
TestTurnInvariants.settings = settings(SEEDED, max_examples=250, stateful_step_count=40)
