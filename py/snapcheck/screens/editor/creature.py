"""The screens that add a creature and edit one."""

from dataclasses import replace
from typing import NamedTuple, get_args, override

import htpy as h

from snapcheck.app.app import App
from snapcheck.app.forms.drafts import get_encounter_form_name, set_drafts
from snapcheck.app.forms.form_state import FormState, require_valid_drafts
from snapcheck.app.handlers import handler
from snapcheck.app.screen import Screen
from snapcheck.app.state import Route
from snapcheck.components import fields
from snapcheck.components.controls import render_button
from snapcheck.components.fields import Field, Form, create_integer_field, create_optional_field
from snapcheck.components.layout import ScreenContent
from snapcheck.rules.commands import Add, Edit, Remove
from snapcheck.rules.creature import DEFAULT_SPEED_FEET, Creature, Silhouette, Size
from snapcheck.rules.distances import format_distance
from snapcheck.rules.errors import ValidationError
from snapcheck.rules.fight import Fight
from snapcheck.rules.invariants import check_creature, check_range
from snapcheck.rules.limits import MAX_CREATURES
from snapcheck.rules.preconditions import get_valid_positions
from snapcheck.rules.roster import copy_creature, distribute_creatures
from snapcheck.screens.play.creature_controls import set_down
from snapcheck.screens.play.fallers import drop_creature
from snapcheck.screens.routes import open_route
from snapcheck.text.captions import format_caption
from snapcheck.text.formatting import SIDE_LABELS, format_position_label

_SIZE_LABELS: dict[Size, str] = {size: size.title() for size in get_args(Size)}
_FIGURE_LABELS: dict[Silhouette | None, str] = {
    None: "By its name", "warrior": "Warrior", "mage": "Mage", "rogue": "Rogue",
    "raider": "Gnoll or orc", "brute": "Brute", "beast": "Beast", "dragon": "Dragon",
}  # fmt: skip


class _CreatureFormScreen(Screen):
    name = "creature"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._is_from_editor = bool(app.screen and app.screen.name == "edit")

    def _close_form(self) -> None:
        if self._is_from_editor:
            self.app.request_screen(Route("edit"))
        else:
            self.app.show_screen(None)


class CreatureScreen(_CreatureFormScreen):
    def __init__(self, app: App, creature_id: int) -> None:
        super().__init__(app)
        self._creature_id = creature_id
        # Decided once, so that the field does not move while it is edited.
        self._is_note_first = bool(self.session.fight.get_creature(creature_id).note)

    @property
    def _form_name(self) -> str:
        return get_encounter_form_name(self.app, f"creature-{self._creature_id}")

    @override
    def create_form(self) -> Form[Creature] | None:
        for creature in self.session.fight.creatures:
            if creature.id == self._creature_id:
                return Form(self._form_name, creature, self._list_fields, self._commit_creature)
        return None

    def _list_fields(self, creature: Creature) -> list[Field[Creature]]:
        *others, note = _list_creature_fields(self.session.fight, creature, is_new=False)
        return [note, *others] if self._is_note_first else [*others, note]

    def _commit_creature(self, creature: Creature) -> None:
        """Apply the edit. Show a notice if hiding or revealing it renumbers its copies (H5)."""
        session = self.session
        expected_names = {c.id: c.name for c in session.fight.with_creatures(creature).creatures}
        session.execute_command(Edit(creature))
        if any(c.name != expected_names[c.id] for c in session.fight.creatures):
            session.notifications.show_notice(format_caption(session.history.current_entry.lines))

    @handler
    def add_copy(self) -> None:
        copy = copy_creature(self.session.fight, self._creature_id)
        self.session.execute_command(Add((copy,), self._is_from_editor))
        self.app.notifications.show_notice(self.app.notifications.announcement)

    @handler
    def remove_creature(self) -> None:
        self.session.execute_command(Remove((self._creature_id,)))
        set_drafts(self.app, self._form_name, {})
        self.set_errors({})
        self._close_form()

    @handler
    def finish_editing(self) -> None:
        require_valid_drafts(self)
        self._close_form()

    @override
    def render_content(self) -> ScreenContent:
        if (form := self.create_form()) is None:
            return ScreenContent("Gone", "That creature is no longer in the encounter.")
        creature = form.subject
        is_down, error = creature.is_down, self.session.get_pending_error()
        falls_button = render_button("Falls", drop_creature(creature.id), "danger", error)
        down_label = "Up again" if is_down else "Down"
        buttons = [
            render_button("Add a copy", self.add_copy(), error=error),
            falls_button if creature.status == "standing" else None,
            render_button(down_label, set_down(creature.id, not is_down), error=error),
            render_button("Tag", open_route("tags", creature.id)),
            render_button("Remove", self.remove_creature(), "danger", error),
        ]
        body: h.Node = [h.div(class_="row small")[buttons], FormState(self, form).render_fields()]
        footer = render_button("Done", self.finish_editing(), "primary")
        return ScreenContent(creature.name, body, footer)


class CreatureBatch(NamedTuple):
    creature: Creature
    copy_count: int


class NewCreatureScreen(_CreatureFormScreen):
    @override
    def create_form(self) -> Form[CreatureBatch]:
        def validate_batch(batch: CreatureBatch) -> None:
            check_range(batch.copy_count, 1, MAX_CREATURES, "How many")
            # The name may be empty until `add_creatures`.
            check_creature(replace(batch.creature, name=batch.creature.name or "?"), fight.spaces)

        fight, form_name = self.session.fight, get_encounter_form_name(self.app, "newcomer")
        default = CreatureBatch(distribute_creatures(fight, [Creature(1, "")])[0], 1)
        return Form(form_name, default, self._list_fields, validate_batch, is_auto_commit=False)

    def _list_fields(self, batch: CreatureBatch) -> list[Field[CreatureBatch]]:
        def set_creature(batch: CreatureBatch, creature: Creature) -> CreatureBatch:
            if creature.side != batch.creature.side:  # a draft of Place is applied after this
                creature = distribute_creatures(fight, [creature])[0]
            return batch._replace(creature=creature)

        fight = self.session.fight
        children = _list_creature_fields(fight, batch.creature, is_new=True)
        name, *others = fields.nest_fields(children, lambda b: b.creature, set_creature)
        copy_count: Field[CreatureBatch] = create_integer_field(
            "How many", batch.copy_count, lambda b, v: b._replace(copy_count=v), kind="stepper"
        )
        return [name, copy_count, *others]

    @handler
    def add_creatures(self) -> None:
        require_valid_drafts(self)
        state = FormState(self, self.create_form())
        creature, copy_count = state.value
        ValidationError.require(creature.name, "Give it a name first.")
        creatures = (creature,) * copy_count
        if fields.get_field_key("Place") not in state.drafts:
            creatures = distribute_creatures(self.session.fight, creatures)
        self.session.execute_command(Add(creatures, self._is_from_editor), state.consume_drafts())
        self._close_form()

    @override
    def render_content(self) -> ScreenContent:
        body = FormState(self, self.create_form()).render_fields()
        footer = render_button(
            "Add", self.add_creatures(), "primary", self.session.get_pending_error()
        )
        return ScreenContent("Someone new", body, footer)


def _list_creature_fields(
    fight: Fight, creature: Creature, *, is_new: bool
) -> list[Field[Creature]]:
    """Return the fields that apply to `creature`, with Name first and Note last."""
    is_metric, method = fight.options.metric, fight.options.saving_throw_method
    positions = {p: format_position_label(fight, p) for p in get_valid_positions(fight)}
    has_damage = not is_new and (creature.hp is not None or creature.damage_taken)
    candidates: list[Field[Creature] | None] = [
        fields.create_text_field("Name", creature.name, lambda c, v: replace(c, name=v)),
        fields.create_choice_field(
            "Side", creature.side, SIDE_LABELS, lambda c, v: replace(c, side=v)
        ),
        fields.create_choice_field(
            "Place", creature.position, positions, lambda c, v: replace(c, position=v)
        ) if creature.status == "standing" and len(positions) > 1 else None,
        create_optional_field("Hit points", creature.hp, Creature.with_max_hp),
        create_integer_field(
            "Damage taken", creature.damage_taken, lambda c, v: replace(c, damage_taken=v)
        ) if has_damage else None,
        create_integer_field(
            "Temporary hp", creature.temp_hp, lambda c, v: replace(c, temp_hp=v)
        ) if creature.temp_hp else None,
        create_optional_field(
            "Save bonus", creature.bonus, lambda c, v: replace(c, bonus=v), kind="stepper"
        ) if method == "bonus" else None,
        create_optional_field(
            "Save score" if method == "under" else "Save target", creature.score,
            lambda c, v: replace(c, score=v), f"It saves on a d20 at or {method} this.",
        ) if method != "bonus" else None,
        create_optional_field(
            "Armour", creature.armour, lambda c, v: replace(c, armour=v), kind="stepper"
        ),
        fields.create_decimal_field(
            "Initiative", creature.initiative, lambda c, v: replace(c, initiative=v), kind="stepper"
        ),
        create_optional_field(
            "Initiative bonus", creature.initiative_bonus,
            lambda c, v: replace(c, initiative_bonus=v), kind="stepper",
        ),
        fields.create_distance_field(
            "Speed", creature.speed, is_metric, lambda c, v: replace(c, speed=v),
            f"{format_distance(DEFAULT_SPEED_FEET, is_metric)} unless set.",
        ),
        fields.create_choice_field(
            "Size", creature.size, _SIZE_LABELS, lambda c, v: replace(c, size=v)
        ),
        fields.create_choice_field(
            "Figure", creature.figure, _FIGURE_LABELS, lambda c, v: replace(c, figure=v)
        ),
        fields.create_switch_field(
            "Hidden", creature.hidden, lambda c, v: replace(c, hidden=v),
            "From the players, until revealed.",
        ),
        fields.create_switch_field(
            "Can fly", creature.flies, lambda c, v: replace(c, flies=v),
            "Offered a rescue as soon as it falls.",
        ),
        fields.create_switch_field(
            "Well-balanced", creature.balanced, lambda c, v: replace(c, balanced=v),
            "Lands from a jump for +1, with no check.",
        ) if fight.scene.gaps else None,
        fields.create_multiline_field("Note", creature.note, lambda c, v: replace(c, note=v)),
    ]  # fmt: skip
    return [field for field in candidates if field]
