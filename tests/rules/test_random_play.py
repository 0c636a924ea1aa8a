"""Random commands, answers, undos and redos, in every scene and with every option."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from snapcheck.history.entry import EntryMetadata
from snapcheck.history.history import History
from snapcheck.history.play_state import replay_pending_command, run_command
from snapcheck.rules import commands as cmd
from snapcheck.rules.errors import UserError
from tests import strategies
from tests.strategies import SEEDED, get_aboard, is_hanging, is_ladder


class RandomPlayMachine(RuleBasedStateMachine):
    @initialize(fight=strategies.generate_initial_fights())
    def start_fight(self, fight):
        self.history = History.from_fight(fight)
        # Stored as text, so that an in-place mutation of an earlier fight is detected.
        self.past, self.future = [repr(fight)], []

    @property
    def fight(self):
        return self.history.current_state.fight

    def play_command(self, command, data):
        """Answer the questions of `command` one at a time, and check the undo of each answer."""
        before, history = self.fight, self.history
        state, _ = run_command(before, command)
        history = history.append_entry(state, EntryMetadata())
        while state.pending:
            previous, answer = state, data.draw(strategies.generate_answers(state.question))
            state, _ = run_command(before, command, (*previous.pending.answers, answer))
            history = history.append_entry(state, EntryMetadata())
            assert history.undo_entry().current_state == previous
        if not isinstance(command, cmd.Mend | cmd.StartOver):
            assert set(before.lost) <= set(state.fight.lost)
        self.history = history
        self.past, self.future = [*self.past, repr(self.fight)], []

    @rule(data=st.data(), count=st.integers(1, 5))
    def play_legal_commands(self, data, count):
        for _ in range(count):
            self.play_command(data.draw(strategies.generate_legal_commands(self.fight)), data)
            self.check_fight_invariants()

    @rule(data=st.data(), command=strategies.any_commands)
    def play_arbitrary_command(self, data, command):
        with suppress(UserError):
            self.play_command(command, data)

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo_command(self):
        self.history = self.history.undo_entry()
        while self.history.current_state.pending:
            self.history = self.history.undo_entry()
        self.future.append(self.past.pop())

    @precondition(lambda self: self.future)
    @rule()
    def redo_command(self):
        self.history = self.history.redo_entry()
        while self.history.current_state.pending:
            self.history = self.history.redo_entry()
        self.past.append(self.future.pop())

    @invariant()
    def check_history_matches_model(self):
        assert repr(self.fight) == self.past[-1]
        assert self.history.can_undo == (len(self.past) > 1)
        assert self.history.can_redo == bool(self.future)

    @invariant()
    def check_fight_invariants(self):
        fight = self.fight
        if not is_ladder(fight):
            assert fight.momentum >= 1
            assert fight.momentum <= fight.options.check_die or not fight.options.ceiling
        elif fight.creatures:
            assert fight.momentum == len(get_aboard(fight))
        assert all(
            is_hanging(fight, c.position) for c in get_aboard(fight) if c.position in fight.gaps
        )
        if len(fight.lost) == 4:
            assert not get_aboard(fight)
        assert not set(fight.lost) & set(fight.frayed)
        assert not set(fight.worn) & set(fight.gaps)
        assert len({c.name.casefold() for c in fight.creatures}) == len(fight.creatures)
        for creature in fight.creatures:
            assert 0 <= creature.position <= fight.spaces + 1
            assert (creature.fall is not None) == (creature.status in ("falling", "landed"))
            assert creature.status != "flying" or (
                creature.flies and not strategies.is_down(creature)
            )
            if creature.status == "carried":
                carrier = fight.get_creature(creature.carrier_id)
                assert carrier.status == "flying"
                assert carrier.position == creature.position
            assert creature in get_aboard(fight) or not creature.holding
            assert not (strategies.is_down(creature) and creature.holding)
            assert creature.hp is None or 0 <= creature.hp_left <= creature.hp
            assert fight.turn is not None or not creature.is_turn_over


TestRandomPlay = RandomPlayMachine.TestCase
TestRandomPlay.settings = settings(SEEDED, max_examples=300, stateful_step_count=25)


@settings(SEEDED, max_examples=100)
@given(strategies.generate_play_states())
def test_replay_restores_pending_state(state):
    assert replay_pending_command(state.fight, state.pending) == state
