"""The open encounter, and every way to change it: commands, answers, Undo and Redo."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from snapcheck.app.mode import GmMode
from snapcheck.app.notifications import Notifications
from snapcheck.app.pace import plan_pace_change
from snapcheck.app.play_screen_state import Keypad, Panel, PlayScreenState
from snapcheck.app.reveal import build_reveals
from snapcheck.app.state import Route, StateContainer
from snapcheck.app.visibility import Audience, PublicScene, is_play_command
from snapcheck.history.dice_roller import DiceRoller
from snapcheck.history.entry import EntryMetadata, ExternalChange, LogLine
from snapcheck.history.history import History
from snapcheck.history.play_state import DraftAnswers, PlayState, run_command
from snapcheck.rules.commands import Command, Prepare
from snapcheck.rules.errors import IllegalCommandError, UserError, raise_if_error
from snapcheck.rules.events import Fell
from snapcheck.rules.fight import Fight
from snapcheck.rules.questions import Answer, Question, Roll, SavingThrowDice
from snapcheck.rules.turn_order import is_initiative_due
from snapcheck.storage.records import Encounter
from snapcheck.storage.settings import OWN_DICE
from snapcheck.text.captions import format_announcement
from snapcheck.text.narration import narrate_events

PENDING_COMMAND_MESSAGE = "Answer the card first, or take it back with Undo."
NAME_KEY = "name"  # the key of an ExternalChange to the name; any other key is a setting's

type Changes = Sequence[ExternalChange]


class EncounterSession:
    def __init__(
        self, state: StateContainer, notifications: Notifications, audience: Audience, rng: Random
    ) -> None:
        self._state, self._audience, self._rng = state, audience, rng
        self.notifications = notifications

    @property
    def encounter(self) -> Encounter:
        if not isinstance(mode := self._state.value.mode, GmMode):
            raise IllegalCommandError("This window only shows the fight.")
        return mode.encounter

    @property
    def history(self) -> History:
        return self.encounter.history

    @property
    def fight(self) -> Fight:
        return self.history.current_state.displayed_fight

    @property
    def play(self) -> PlayScreenState:
        return self._state.value.play

    def get_actor_id(self) -> int | None:
        actor = self.play.get_actor(self.fight)
        return actor.id if actor else None

    def select_creature(self, creature_id: int | None) -> None:
        self._set_play(self.play.with_selection(self.fight, creature_id))

    def set_actor(self, creature_id: int | None) -> None:
        """Credit the next action to `creature_id`, or with None to whoever has the turn."""
        self._set_play(PlayScreenState(actor_id=creature_id, shows_gone=self.play.shows_gone))

    def inspect_creature(self, creature_id: int | None) -> None:
        self._set_play(self.play._replace(inspected_id=creature_id))

    def set_panel(self, panel: Panel | None) -> None:
        self._set_play(self.play._replace(panel=panel))

    def toggle_group_action(self) -> None:
        play, turn = self.play, self.fight.turn or ()
        target_id = None if play.selected_id in turn else play.selected_id
        is_on = not play.is_group_action
        self._set_play(play._replace(selected_id=target_id, actor_id=None, is_group_action=is_on))

    def toggle_gone(self) -> None:
        self._set_play(self.play._replace(shows_gone=not self.play.shows_gone))

    def show_to_players(self) -> None:
        """Make the open encounter, as it is now, the scene that the players see."""
        scene = PublicScene.from_encounter(self.encounter)
        self._state.set_value(self._state.value._replace(public_scene=scene))

    def rename_encounter(self, name: str) -> None:
        """Rename it with no history entry, so that Undo and an open card are unaffected."""
        self._set_encounter(self.encounter._replace(name=name))

    def get_pending_error(self) -> str | None:
        """Return the reason that no command can run, for a button's `error`, if a card is open."""
        return PENDING_COMMAND_MESSAGE if self.history.current_state.pending else None

    def require_no_pending_command(self) -> None:
        raise_if_error(self.get_pending_error())

    def execute_command(self, command: Command, changes: Changes = ()) -> None:
        self.require_no_pending_command()
        self.force_command(command, changes)

    def execute_and_deselect(self, command: Command, changes: Changes = ()) -> None:
        """Execute a command that is finished with the selected creature."""
        self.execute_command(command, changes)
        self.select_creature(None)

    def execute_action(self, command: Command, *, can_hit: bool = False) -> None:
        """Execute the actor's `command`. If it `can_hit` and has a target, offer the keypad."""
        before, fight = self.play, self.fight
        target = before.get_target(fight)
        self.execute_command(command)
        keypad = Keypad({target.id: False}, is_offered=True) if target and can_hit else None
        actor_id = before.actor_id if keypad else None  # it may attack again
        self._set_play(
            self.play._replace(actor_id=actor_id, has_selected_acted=not target, panel=keypad)
        )

    def force_command(self, command: Command, changes: Changes = ()) -> None:
        """Execute `command` even if another is pending. Undo returns to that one."""
        self._run_command(command, (), DiceRoller(self._rng, {}), changes)
        self._set_play(self.play._replace(panel=None, is_group_action=False))

    def create_dice_roller(self) -> DiceRoller:
        """Return a roller that repeats the dice already rolled for the pending command."""
        return DiceRoller(self._rng, self.history.get_rolls())

    def answer_question(self, answer: Answer, roller: DiceRoller | None = None) -> None:
        if (pending := self.history.current_state.pending) is None:
            raise IllegalCommandError("No card is open.")
        announced = {line.text for line in self.history.current_entry.lines}
        roller = roller or self.create_dice_roller()
        self._run_command(pending.command, (*pending.answers, answer), roller)
        lines = [line for line in self.history.current_entry.lines if line.text not in announced]
        self.notifications.announce_text(format_announcement(lines))

    def set_draft_answers(self, answers: DraftAnswers) -> None:
        state = self.history.current_state.with_draft_answers(answers)
        self._set_history(self.history.replace_current_state(state))

    def record_change(self, text: str, changes: Changes, state: PlayState | None = None) -> None:
        """Add a history entry that runs no command, so that a pending one is unaffected."""
        history, line = self.history, LogLine(text, "detail")
        lines = (*history.current_entry.lines, line) if history.current_state.pending else (line,)
        metadata = EntryMetadata(lines, history.get_rolls(), tuple(changes))
        self._set_history(history.append_entry(state or history.current_state, metadata), changes)
        self.notifications.announce_text(format_announcement(lines))

    def undo_entry(self) -> None:
        changes = reversed(self.history.current_entry.metadata.changes)
        inverse = [ExternalChange(key, after, before) for key, before, after in changes]
        self._set_history(_require_readable(self.history.undo_entry(), "Undo"), inverse)

    def redo_entry(self) -> None:
        history = _require_readable(self.history.redo_entry(), "Redo")
        self._set_history(history, history.current_entry.metadata.changes)

    def _run_command(
        self,
        command: Command,
        answers: tuple[Answer, ...],
        roller: DiceRoller,
        changes: Changes = (),
    ) -> None:
        def roll_automatically(question: Question) -> Answer | None:
            if isinstance(question, Roll) and question.can_defer:  # time for a rescue (T5)
                return None
            has_own_dice = self._state.settings.get_value(OWN_DICE)
            is_automatic = isinstance(question, SavingThrowDice) or not has_own_dice
            return roller.roll_answer(question) if is_automatic else None

        fight, shown_scene = self.history.current_state.fight, self._state.value.public_scene
        shown_event_count = self.history.current_state.event_count if answers else 0
        state, events = run_command(fight, command, answers, roll_automatically)
        if not state.pending and (repick := plan_pace_change(state.fight)):
            state, repick_events = run_command(state.fight, repick)
            events += repick_events
        if any(isinstance(event, Fell) for event in events):
            self._set_play(self.play._replace(selected_id=None))  # so that a faller's controls show
        # No Undo returns to the dice of a command that has finished without a question.
        rolls = roller.rolls if answers or state.pending else {}
        lines = narrate_events(state.displayed_fight, events)
        metadata = EntryMetadata(lines, rolls, tuple(changes))
        history = self.history.append_entry(
            state, metadata, "setup" if isinstance(command, Prepare) else "fight"
        )
        self._set_history(history, changes, is_play=is_play_command(command, fight))
        reveal, public_reveal = build_reveals(state.displayed_fight, events, shown_event_count)
        if self._state.settings.get_value(OWN_DICE):  # the table has seen them
            reveal = replace(reveal, dice=())
        self.notifications.show_reveal(reveal, is_secret=not public_reveal.dice)
        if (scene := self._state.value.public_scene) and scene is not shown_scene:
            scene = scene.with_reveal(public_reveal)
            self._state.set_value(self._state.value._replace(public_scene=scene))
        is_new_round = not state.pending and state.fight.round > fight.round
        if is_new_round and state.fight.creatures and is_initiative_due(state.fight):
            self._state.set_value(self._state.value._replace(route=Route("initiative")))
        self.notifications.announce_text(format_announcement(lines))

    def _set_history(
        self, history: History, changes: Iterable[ExternalChange] = (), *, is_play: bool = False
    ) -> None:
        """Move to `history`, and apply each of `changes` whose target has not changed since.

        The players see the result if `is_play`, or if they saw the state before it, but never
        while Edit encounter is open.
        """
        state, encounter = self._state.value, self.encounter
        scenes = filter(None, [state.public_scene, *self._audience.other_tab_scenes.values()])
        is_public = not state.is_editing and (
            is_play or any(s.is_current(encounter) for s in scenes)
        )
        name = encounter.name
        for key, before, after in changes:
            if key == NAME_KEY:
                name = after if name == before else name
            elif self._state.settings.get_text(key) == before:
                self._state.set_setting(key, after)
        turn = self.fight.round, self.fight.turn
        self._set_encounter(encounter._replace(name=name, history=history))
        if turn != (self.fight.round, self.fight.turn):  # a choice of actor lasts for one turn
            self._set_play(self.play._replace(actor_id=None, is_group_action=False))
        if is_public:
            self.show_to_players()

    def _set_encounter(self, encounter: Encounter) -> None:
        play = self.play.drop_invalid(encounter.history.current_state)
        self._state.set_value(self._state.value._replace(mode=GmMode(encounter), play=play))

    def _set_play(self, play: PlayScreenState) -> None:
        play = play.drop_invalid(self.history.current_state)
        self._state.set_value(self._state.value._replace(play=play))


def _require_readable(history: History, action: str) -> History:
    try:
        _ = history.current_state
    except UserError as error:
        raise IllegalCommandError(f"{action} cannot go past this step. {error}") from None
    return history
