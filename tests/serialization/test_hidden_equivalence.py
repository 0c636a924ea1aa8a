"""H5: the players' data with idle hidden creatures equals their data without them.

One random fight is played twice, as a control with no hidden creature and as a variant with some.
"""

from dataclasses import fields, is_dataclass, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snapcheck.rules import commands as do
from snapcheck.rules import questions as q
from snapcheck.rules import turn_order
from snapcheck.rules.builtin_scenes import BRIDGE, BUILTIN_SCENES
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.fight import Fight, Options
from snapcheck.rules.preconditions import get_valid_positions
from snapcheck.rules.public_turn import exclude_hidden, is_visible_turn
from snapcheck.rules.visibility import get_counted_hidden
from tests import strategies as some
from tests.rules.history_driver import HistoryDriver

STEMS = ("Gnoll", "Gnoll", "Gnoll", "Ogre", "Rogue")


class HiddenCreatureExposedError(Exception):
    """The rules make a hidden creature affect the scene, so the two fights may now differ."""


def generate_creatures(fight, *, hidden):
    return st.builds(
        Creature,
        id=st.just(1),
        name=st.sampled_from(STEMS),
        side=st.sampled_from(["foes", "foes", "party"]),
        position=st.sampled_from(get_valid_positions(fight)),
        initiative=some.initiatives,
        hp=st.sampled_from([None, 4]),
        hidden=st.just(hidden),
    )


def get_row_ids(question):
    """Return the id of the creature on each row or face of `question`, or None if it has none."""
    match question:
        case q.SavingThrows(throws=throws):
            return [throw.creature.id for throw in throws]
        case q.Damage(hits=hits) | q.LetGo(hits=hits):
            return [hit.creature.id for hit in hits]
        case q.SavingThrowDice(creature_ids):
            return list(creature_ids)
        case q.Roll("victim" | "fall", subjects=subjects):
            return list(subjects)
    return None


def get_idle_value(question):
    """Return the answer for the row of a hidden creature."""
    return {q.Damage: q.SKIPPED, q.SavingThrowDice: q.SAVING_THROW_DIE}.get(type(question), 0)


class PairedFights:
    def __init__(self, draw, fight):
        self.draw = draw
        self.control, self.variant = HistoryDriver(fight), HistoryDriver(fight)
        self.cards = []  # the control's: (question, answer, players' data while it was open)
        self.variant_ids = {}  # by the control's id

    def assert_equal(self):
        assert self.variant.encode_players_data() == self.control.encode_players_data()

    def execute_in_both(self, command):
        def answer_control(question):
            answer = self.draw(some.generate_answers(question))
            self.cards.append((question, answer, self.control.encode_players_data()))
            return answer

        self.variant_ids = {c.id: self.variant.get_id(c.name) for c in self.control.fight.creatures}
        had_no_turn = self.control.fight.turn == ()
        self.control.execute_command(command, answer_control)
        # A foe revived in a round with no visible turn has been passed over in the control, but
        # may still get its turn in the variant. draw_command excludes Add for the same reason.
        if had_no_turn and self._is_control_passing_over_creature():
            raise HiddenCreatureExposedError
        if isinstance(command, do.NextTurn):
            self._advance_to_last_hidden_turn()
        self._execute_in_variant(self._translate_command(command))
        while self._is_hidden_turn() and turn_order.get_next_group(self._get_real_order()):
            self._execute_in_variant(do.NextTurn())
        assert not self.cards
        self.assert_equal()

    def execute_hidden_command(self):
        """Run a command that concerns only hidden creatures, in the variant."""
        fight = self.variant.fight
        commands = [do.Add((self.draw(generate_creatures(fight, hidden=True)),))]
        for creature in (c for c in fight.creatures if c.hidden):
            position = self.draw(st.sampled_from(get_valid_positions(fight)))
            commands += [
                do.DealDamage((creature.id,), (4,)),
                do.Heal((creature.id,), (4,)),
                do.SetTag(creature.id, Tag("lurking", 1), Tag("lurking", 1) not in creature.tags),
                do.Edit(replace(creature, initiative=self.draw(some.initiatives))),
            ]
            if creature.status == "standing" and position != creature.position:
                commands.append(do.Move(creature.id, position, overrule=True))
            if creature.id not in (fight.turn or ()):
                commands.append(do.Remove((creature.id,)))
        self._assert_data_unchanged(self.draw(st.sampled_from(commands)))

    def _assert_data_unchanged(self, command):
        expected, cards, self.cards = self.variant.encode_players_data(), self.cards, []
        self._execute_in_variant(command)
        self.cards = cards
        assert self.variant.encode_players_data() == expected

    def _advance_to_last_hidden_turn(self):
        while (group := turn_order.get_next_group(self.variant.fight)) and not is_visible_turn(
            group
        ):
            self._assert_data_unchanged(do.NextTurn())

    def _is_control_passing_over_creature(self):
        fight = self.control.fight
        return fight.turn == () and any(map(turn_order.can_take_turn, fight.creatures))

    def _is_hidden_turn(self):
        return self.variant.fight.public_turn is not None

    def _get_real_order(self):
        return exclude_hidden(replace(self.variant.fight, public_turn=()))

    def _execute_in_variant(self, command):
        fight = self.variant.fight
        is_blocked = {do.ResolveAllFalls: fight.aboard, do.Finish: fight.fallers}.get(type(command))
        if is_blocked:  # by a hidden creature, so the GM is not offered it
            raise HiddenCreatureExposedError
        self.variant.execute_command(command, self._answer_variant)
        if get_counted_hidden(self.variant.fight):
            raise HiddenCreatureExposedError

    def _translate_command(self, command):
        is_record = is_dataclass(command)
        names = [field.name for field in fields(command)] if is_record else command._fields
        ids, changes = self.variant_ids, {}
        for name, value in ((name, getattr(command, name)) for name in names):
            if name in ("creature_id", "carrier_id", "passenger_id"):
                changes[name] = value and ids[value]
            elif name in ("creature_ids", "other_ids"):
                changes[name] = tuple(ids[creature_id] for creature_id in value)
            elif name == "creature":
                changes[name] = replace(value, id=ids[value.id])
            elif name == "habits":
                changes[name] = {ids[creature_id]: habit for creature_id, habit in value.items()}
        return replace(command, **changes) if is_record else command._replace(**changes)

    def _answer_variant(self, question):
        """Answer as the control did for visible creatures, and with no effect for hidden ones."""
        fight, row_ids = self.variant.fight, get_row_ids(question)
        kind = getattr(question, "kind", None)
        if get_counted_hidden(fight) or getattr(question, "exposed_ids", ()):
            raise HiddenCreatureExposedError
        visible_ids = [n for n in row_ids or () if not fight.get_creature(n).hidden]
        if kind == "victim" and len(visible_ids) <= 1:
            if not visible_ids:
                raise HiddenCreatureExposedError
            return (row_ids.index(visible_ids[0]) + 1,)
        if row_ids and not visible_ids:
            if kind == "fall":
                return (question.sides,)
            return (get_idle_value(question),) * len(row_ids)
        is_round_end = fight.round > self.variant.history.current_state.fight.round
        if kind == "check" and is_round_end and all(c.hidden for c in fight.aboard):
            if fight.momentum >= fight.options.check_die:
                raise HiddenCreatureExposedError
            return (fight.options.check_die,)
        _, answer, expected = self.cards.pop(0)
        assert self.variant.encode_players_data() == expected
        if kind == "victim":
            return (row_ids.index(visible_ids[answer[0] - 1]) + 1,)
        if kind or not row_ids or is_roll_request(question, answer):
            return answer
        values = dict(zip(visible_ids, answer, strict=True))
        return tuple(values.get(n, get_idle_value(question)) for n in row_ids)


def is_roll_request(question, answer):
    return isinstance(question, q.SavingThrows) and answer in (q.ROLL_ALL, q.ROLL_FOES)


def is_comparable(fight, command):
    """The control must keep a roster, and must have no hidden creature."""
    match command:
        case do.Edit(creature):
            return not creature.hidden
        case do.Remove():
            return len(fight.creatures) > 1
    return True


def draw_command(draw, fight, has_turn_order):
    if fight.turn is not None and draw(st.booleans()):
        return do.NextTurn()
    command = draw(some.generate_legal_commands(fight))
    # A round with no visible turn is over in the control, but may still be running in the variant.
    if isinstance(command, do.Add) and fight.turn == ():
        return do.EndRound()
    if isinstance(command, do.Add):
        return do.Add(tuple(replace(c, hidden=False) for c in command.creatures))
    if isinstance(command, do.SetOrder) and not has_turn_order:
        return do.EndRound()
    return command if is_comparable(fight, command) else do.EndRound()


def create_paired_fights(draw, *, by_sides):
    scene = draw(st.sampled_from([BRIDGE, BRIDGE, *BUILTIN_SCENES]))
    fight = Fight(scene, draw(some.lengths), options=Options(by_sides=by_sides))
    visible = draw(st.lists(generate_creatures(fight, hidden=False), min_size=1, max_size=6))
    hidden = draw(st.lists(generate_creatures(fight, hidden=True), min_size=1, max_size=3))
    roster = list(visible)
    for creature in hidden:
        roster.insert(draw(st.integers(0, len(roster))), creature)
    pair = PairedFights(draw, fight)
    pair.control.run_command(do.Add(tuple(visible)))
    if draw(st.booleans()):
        pair.variant.run_command(do.Add(tuple(roster)))
        return pair
    pair.variant.run_command(do.Add(tuple(replace(creature, hidden=False) for creature in roster)))
    for creature_id in (n for n, creature in enumerate(roster, 1) if creature.hidden):
        pair.variant.run_command(
            do.Edit(replace(pair.variant.fight.get_creature(creature_id), hidden=True))
        )
    return pair


@pytest.mark.parametrize("order_kind", ["none", "initiative", "sides"])
@settings(some.SEEDED, max_examples=40)
@given(st.data())
def test_idle_hidden_creatures_do_not_change_players_data(order_kind, data):
    pair = create_paired_fights(data.draw, by_sides=order_kind == "sides")
    pair.assert_equal()
    try:
        if order_kind != "none":
            pair.execute_in_both(do.SetOrder((), ()))
        for _ in range(16):
            if data.draw(st.integers(0, 3)) == 3:
                pair.execute_hidden_command()
            pair.execute_in_both(draw_command(data.draw, pair.control.fight, order_kind != "none"))
    except HiddenCreatureExposedError:
        return
    expected = pair.control.encode_players_data()
    assert pair.variant.copy_through_storage().encode_players_data() == expected
