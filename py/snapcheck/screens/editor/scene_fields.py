"""The fields of each tab of the scene editor."""

from dataclasses import replace
from typing import Literal

from snapcheck.components import fields
from snapcheck.components.fields import Field, create_switch_field, create_text_field, nest_fields
from snapcheck.rules.collapse_state import ENDS
from snapcheck.rules.scene import Action, Consequence, Harm, Picture, Scene, Slot, Targets, Tint
from snapcheck.text.formatting import EFFECT_SIGNS

type SceneTab = Literal["basics", "actions", "supports"] | Slot

_DEFAULT_DAMAGE_DICE = "2d6"
_PICTURE_LABELS: dict[Picture, str] = {
    "general": "Four supports",
    "bridge": "The bridge",
    "laboratory": "The laboratory",
    "ice": "The ice",
    "airship": "The airship",
    "mine": "The mine",
}
_TINT_LABELS: dict[Tint, str] = {"none": "None", "fire": "Fire", "water": "Water", "dark": "Dark"}
_TARGET_LABELS: dict[Targets, str] = {
    "nobody": "Nobody",
    "victim": "One at random",
    "half": "That half",
    "everyone": "Everyone",
}
_HARM_LABELS: dict[Harm, str] = {
    "text": "Just the words",
    "damage": "Damage",
    "out": "Out until rescued",
    "fall": "A fall",
}


def list_scene_fields(scene: Scene, tab: SceneTab) -> list[Field[Scene]]:
    match tab:
        case "basics":
            return _list_basic_fields(scene)
        case "actions":
            return [f for i in range(len(scene.actions)) for f in list_action_fields(scene, i)]
        case "supports":
            return _list_support_fields(scene)
        case slot:
            return _list_consequence_fields(scene, slot)


def list_action_fields(scene: Scene, index: int) -> list[Field[Scene]]:
    def set_action(scene: Scene, action: Action) -> Scene:
        return replace(scene, actions=_replace_item(scene.actions, index, action))

    action = scene.actions[index]
    children: list[Field[Action]] = [
        create_text_field(f"Action {index + 1}", action.label, lambda a, v: replace(a, label=v)),
        fields.create_choice_field(
            f"Effect {index + 1}", action.effect, EFFECT_SIGNS, lambda a, v: replace(a, effect=v)
        ),
    ]
    return nest_fields(children, lambda s: s.actions[index], set_action)


def _list_basic_fields(scene: Scene) -> list[Field[Scene]]:
    def create_end_field(index: int) -> Field[Scene]:
        name = scene.end_names[index]
        return create_text_field(
            f"The {ENDS[index]} end is called", name,
            lambda s, v: replace(s, end_names=_replace_item(s.end_names, index, v or ENDS[index])),
            f"As in “the {name} half”.",
        )  # fmt: skip

    candidates: list[Field[Scene] | None] = [
        create_text_field("Scene name", scene.name, lambda s, v: replace(s, name=v)),
        create_text_field(
            "Threat", scene.threat, lambda s, v: replace(s, threat=v),
            "The mindless danger that both sides feed.",
        ),
        fields.create_choice_field("Picture", scene.picture, _PICTURE_LABELS, _set_picture),
        fields.create_choice_field(
            "Tint", scene.tint, _TINT_LABELS, lambda s, v: replace(s, tint=v)
        ) if scene.picture == "general" else None,
        *map(create_end_field, range(len(ENDS))),
        create_text_field("Safe ground is called", scene.bank, lambda s, v: replace(s, bank=v)),
        create_switch_field(
            "Gaps", scene.gaps, lambda s, v: replace(s, gaps=v),
            "A second minor consequence in one space opens a gap to jump.",
        ),
        create_text_field("A gap is called", scene.gap, lambda s, v: replace(s, gap=v)),
        create_switch_field(
            "Swings like the bridge", scene.swings, _set_swings,
            "Halves hang; disaster brings the slam, and momentum is the headcount.",
        ),
    ]  # fmt: skip
    return [field for field in candidates if field]


def _list_support_fields(scene: Scene) -> list[Field[Scene]]:
    def create_name_field(index: int, location: str) -> Field[Scene]:
        return create_text_field(
            f"{location} support", scene.supports[index],
            lambda s, v: replace(s, supports=_replace_item(s.supports, index, v)),
        )  # fmt: skip

    locations = ("West near", "West far", "East near", "East far")
    return [
        create_text_field(
            "One support is called", scene.support, lambda s, v: replace(s, support=v)
        ),
        create_text_field(
            "What supports do when lost", scene.snap, lambda s, v: replace(s, snap=v),
            "As in “1–2 break”: break, crack, give way.",
        ),
        *(create_name_field(index, location) for index, location in enumerate(locations)),
    ]  # fmt: skip


def _list_consequence_fields(scene: Scene, slot: Slot) -> list[Field[Scene]]:
    consequence = scene.get_consequence(slot)
    harm, has_saving_throw = consequence.harm, consequence.has_saving_throw
    children: list[Field[Consequence] | None] = [
        create_text_field("In a word or two", consequence.name, lambda c, v: replace(c, name=v)),
        create_text_field(
            "What happens", consequence.text, lambda c, v: replace(c, text=v),
            "{end} stands for west or east.", "lines",
        ),
        fields.create_choice_field(
            "Who is hit", consequence.targets, _TARGET_LABELS, lambda c, v: replace(c, targets=v)
        ),
        create_switch_field(
            "They get a save", has_saving_throw, lambda c, v: replace(c, has_saving_throw=v)
        ),
        create_text_field(
            "Its own save", consequence.saving_throw_name,
            lambda c, v: replace(c, saving_throw_name=v), "Empty for the encounter’s.",
        ) if has_saving_throw else None,
        fields.create_optional_field(
            "Its own difficulty", consequence.difficulty, lambda c, v: replace(c, difficulty=v),
            "Empty for the encounter’s. Only d20 + bonus saves have one.",
        ) if has_saving_throw else None,
        create_switch_field(
            "Holding on exempts them", consequence.holding_exempts,
            lambda c, v: replace(c, holding_exempts=v),
        ),
        fields.create_choice_field("What they suffer", harm, _HARM_LABELS, _set_harm),
        create_text_field(
            "What failing means", consequence.fate, lambda c, v: replace(c, fate=v),
            "After a name: “is pinned”.", "lines",
        ) if harm in ("text", "out") else None,
        fields.create_dice_field(
            "Damage dice", consequence.damage, lambda c, v: replace(c, damage=v),
            "Such as 2d6 + 3, d12 or 7.",
        ) if harm == "damage" else None,
        create_switch_field(
            "Half on a save", consequence.half_on_success,
            lambda c, v: replace(c, half_on_success=v),
        ) if harm == "damage" and has_saving_throw else None,
        create_switch_field(
            "Comes again each round", consequence.repeats, lambda c, v: replace(c, repeats=v),
            "At each round’s end, while this stage lasts.",
        ) if slot != "minor" else None,
    ]  # fmt: skip
    return nest_fields(
        children, lambda s: s.get_consequence(slot), lambda s, v: s.with_consequence(slot, v)
    )


# These setters also update dependent values, so that edits are valid in any order.


def _set_picture(scene: Scene, picture: Picture) -> Scene:
    return replace(scene, picture=picture, swings=scene.swings or picture == "bridge")


def _set_swings(scene: Scene, swings: bool) -> Scene:
    picture = "general" if scene.picture == "bridge" and not swings else scene.picture
    return replace(scene, swings=swings, picture=picture)


def _set_harm(consequence: Consequence, harm: Harm) -> Consequence:
    damage = consequence.damage or (_DEFAULT_DAMAGE_DICE if harm == "damage" else "")
    return replace(consequence, harm=harm, damage=damage)


def _replace_item[T](items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
