from random import Random

from snapcheck.history.dice_roller import DiceRoller
from snapcheck.history.entry import EntryMetadata, LogLine
from snapcheck.history.history import MAX_CARD_ENTRIES, MAX_UNDO_ENTRIES, History
from snapcheck.history.play_state import PlayState, run_command
from snapcheck.rules.commands import Act
from snapcheck.rules.creature import Creature
from snapcheck.rules.dice import Dice
from snapcheck.rules.fight import create_default_fight
from snapcheck.rules.questions import Damage, Headcount, Hit, Roll

AXE = Act("Swing axe", 2)


def create_history(*answers):
    history = History.from_fight(create_default_fight())
    for count in range(len(answers) + 1):
        state, _ = run_command(create_default_fight(), AXE, answers[:count], lambda _: None)
        history = history.append_entry(state, EntryMetadata((LogLine(f"after {count}"),)))
    return history


def test_each_answer_adds_entry():
    history = create_history((2,), (1,))
    assert history.undo_entry().current_state.question.kind == "support"
    assert [line.text for entry in history.iterate_log() for line in entry.lines] == ["after 2"]


def test_undo_reopens_last_card():
    history = create_history((2,), (1,), (0, 0, 0))
    assert history.undo_entry().current_state.pending.answers == ((2,), (1,))
    assert [line.text for entry in history.iterate_log() for line in entry.lines] == ["after 3"]
    assert history.undo_entry().redo_entry().current_state.fight.lost == (0,)


def test_card_entries_do_not_evict_completed_commands():
    history = create_history((6,))
    question, completed = history.undo_entry().current_state, history.current_state
    for state in [question, question, completed] * 300:
        history = history.append_entry(state, EntryMetadata())
    kinds = [entry.kind for entry in history.entries]
    assert kinds.count("fight") == MAX_UNDO_ENTRIES + 1
    assert kinds.count("card") == MAX_CARD_ENTRIES


def test_append_entry_discards_undone_entries():
    assert (
        not create_history((6,))
        .undo_entry()
        .append_entry(PlayState.from_fight(create_default_fight()), EntryMetadata())
        .can_redo
    )


def test_dice_roller_covers_every_face_and_skips_rulings():
    def roll_answer(question, rng):
        return DiceRoller(rng, {}).roll_answer(question)

    rng = Random(1)
    damage = Damage("scene", (Hit(Creature(1, "Ogre"), Dice(2, 3, -3)),))
    assert {roll_answer(Roll("fall", 12), rng) for _ in range(300)} == {(n,) for n in range(1, 13)}
    assert {roll_answer(damage, rng) for _ in range(300)} == {(0,), (1,), (2,), (3,)}
    assert roll_answer(Headcount(2), rng) is None
