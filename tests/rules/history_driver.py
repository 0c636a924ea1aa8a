"""Applies commands to a History as the app does, without screens."""

from snapcheck.history.entry import EntryMetadata
from snapcheck.history.history import History
from snapcheck.history.play_state import run_command
from snapcheck.serialization.files import build_file_snapshot
from snapcheck.serialization.history_entries import deserialize_entry, serialize_entry
from snapcheck.serialization.player_snapshot import build_player_snapshot, get_public_lines
from snapcheck.serialization.snapshot import deserialize_snapshot, serialize_snapshot
from snapcheck.text.narration import narrate_events
from snapcheck.text.recap import format_recap
from tests.rules.rules_driver import get_default_answer


class HistoryDriver:
    def __init__(self, fight):
        self.history = History.from_fight(fight)

    @property
    def fight(self):
        return self.history.current_state.displayed_fight

    def execute_command(self, command, get_answer):
        """Run `command` with an entry for each question. Return the command's events."""
        before, answers = self.history.current_state.fight, ()
        while True:
            state, events = run_command(before, command, answers)
            self.history = self.history.append_entry(
                state, EntryMetadata(narrate_events(state.displayed_fight, events))
            )
            if not state.pending:
                return events
            answers = (*state.pending.answers, get_answer(state.question))

    def run_command(self, command, *answers):
        """Run `command` with `answers` for its first questions, and default ones for the rest."""
        remaining = list(answers)
        self.execute_command(
            command,
            lambda question: remaining.pop(0) if remaining else get_default_answer(question),
        )
        assert not remaining
        return self

    def get_id(self, name):
        return next(creature.id for creature in self.fight.creatures if creature.name == name)

    def get_players_snapshot(self):
        return build_player_snapshot("Gorge", self.history.current_entry)

    def encode_players_data(self):
        return serialize_snapshot(self.get_players_snapshot())

    def get_players_caption(self):
        return [line.text for entry in self.get_players_snapshot().log for line in entry]

    def get_recap(self):
        return format_recap("Gorge", self.history, get_public_lines)

    def copy_through_storage(self):
        copy = HistoryDriver(self.fight)
        entries = tuple(
            deserialize_entry(entry.serial, serialize_entry(entry))
            for entry in self.history.entries
        )
        copy.history = self.history._replace(entries=entries)
        return copy

    def copy_through_file(self):
        snapshot = deserialize_snapshot(
            serialize_snapshot(build_file_snapshot("Gorge", self.history))
        )
        copy = HistoryDriver(self.fight)
        copy.history = History.from_fight(snapshot.state.fight, snapshot.log)
        return copy
