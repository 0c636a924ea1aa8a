"""The stored key of every stored field. A field may be renamed; a released key may not."""

from snapcheck.history.entry import EntryMetadata
from snapcheck.rules import commands
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.falling import Fall, FallRules
from snapcheck.rules.fight import Blow, Cover, Fight, InitialState, Options
from snapcheck.rules.scene import Action, Consequence, Scene
from snapcheck.serialization.snapshot_parts import Omissions, PublicTurnState, Reveal, RolledDie

WIRE_KEYS: dict[type, dict[str, str]] = {
    Fight: {
        "scene": "scene", "spaces": "spaces", "depth": "depth", "options": "options",
        "round": "round", "momentum": "momentum", "lost": "lost", "frayed": "frayed",
        "worn": "worn", "gaps": "gaps", "creatures": "creatures", "turn": "turn",
        "has_snapped": "has_snapped", "initial_state": "opening", "public_turn": "public_turn",
        "has_round_begun": "begun", "blows": "blows", "is_finished": "finished",
        "cover": "cover",
    },
    Cover: {"introduction": "introduction", "gm_notes": "gm_notes", "author": "author"},
    Blow: {
        "stage": "stage", "round": "round", "cause": "cause", "label": "label",
        "creature_id": "who",
    },
    InitialState: {
        "spaces": "spaces", "momentum": "momentum", "frayed": "frayed", "worn": "worn",
        "gaps": "gaps", "creatures": "creatures",
    },
    Options: {
        "ceiling": "ceiling", "cascade": "cascade", "stout": "stout",
        "one_per_round": "one_a_round", "graded": "graded", "saving_throw_name": "save_name",
        "saving_throw_method": "save_method", "difficulty": "difficulty",
        "trip_margin": "trip_margin", "by_sides": "by_sides",
        "initiative_each_round": "initiative_each_round", "metric": "metric", "falls": "falls",
        "check_die": "check_die", "settles": "settles", "pace_rounds": "pace",
    },
    FallRules: {
        "method": "method", "first_die": "first_die", "rounds": "rounds", "hits_from": "hits_from",
    },
    Creature: {
        "id": "id", "name": "name", "side": "side", "position": "place", "status": "status",
        "fall": "fall", "fate": "fate", "holding": "holding", "acted": "acted",
        "moved_feet": "moved", "is_turn_over": "has_gone", "is_split": "is_split",
        "balanced": "balanced", "flies": "flies", "bonus": "bonus", "score": "score",
        "initiative": "initiative", "initiative_bonus": "initiative_bonus", "hp": "hp",
        "damage_taken": "hurt", "temp_hp": "temp", "down": "down", "armour": "armour",
        "speed": "speed", "size": "size", "hidden": "hidden", "tags": "tags", "note": "note",
        "habit": "habit", "carrier_id": "carrier", "momentum_added": "added", "figure": "figure",
    },
    Tag: {"name": "name", "rounds": "rounds", "turn_id": "turn", "counted_round": "counted"},
    Fall: {
        "height": "height", "round": "round", "rolled": "rolled", "impact": "impact",
        "is_soft": "soft",
    },
    Scene: {
        "name": "name", "threat": "threat", "actions": "actions", "supports": "supports",
        "minor": "minor", "initial": "initial", "worse": "worse", "disastrous": "disastrous",
        "final": "final", "picture": "picture", "support": "support", "snap": "snap",
        "bank": "bank", "gap": "gap", "gaps": "gaps", "swings": "swings",
        "tint": "tint", "end_names": "ends",
    },
    Action: {"label": "label", "effect": "effect"},
    Consequence: {
        "name": "name", "text": "text", "targets": "who", "has_saving_throw": "save",
        "holding_exempts": "holding_exempts", "harm": "harm", "damage": "damage", "fate": "fate",
        "saving_throw_name": "save_name", "difficulty": "difficulty",
        "half_on_success": "half_on_save", "repeats": "repeats",
    },
    PublicTurnState: {
        "turn_ids": "turn", "upcoming_ids": "upcoming", "saving_throw_ids": "saving",
        "is_check_due": "is_check_due",
    },
    Reveal: {"dice": "dice", "roll_count": "roll_count", "sounds": "sounds"},
    RolledDie: {
        "sides": "sides", "face": "face", "verdict": "verdict", "momentum": "momentum",
        "faller_name": "faller",
    },
    Omissions: {"note_count": "note_count", "initial_state": "opening"},
    EntryMetadata: {
        "lines": "lines", "rolls": "rolled", "changes": "changes",
        "inherited_caption": "inherited_caption",
    },
    commands.Act: {"label": "label", "effect": "effect", "creature_id": "who"},
    commands.GroupAct: {"label": "label", "effect": "effect", "creature_ids": "whom"},
    commands.Jump: {"creature_id": "who"},
    commands.NextTurn: {},
    commands.EndRound: {"has_check": "check"},
    commands.SetOrder: {"creature_ids": "whom", "initiatives": "initiatives"},
    commands.ForceCheck: {},
    commands.Cut: {"support": "support", "creature_id": "who"},
    commands.ResolveFall: {"creature_id": "who"},
    commands.DealDamage: {"creature_ids": "whom", "amounts": "amounts"},
    commands.SetDown: {"creature_id": "who", "is_down": "down"},
    commands.Edit: {"creature": "creature"},
    commands.Remove: {"creature_ids": "whom"},
    commands.Shove: {"creature_id": "who"},
    commands.ResolveAllFalls: {},
}  # fmt: skip

COMMANDS_BY_VERB: dict[str, type[commands.InteractiveCommand]] = {
    "act": commands.Act, "act together": commands.GroupAct, "jump": commands.Jump,
    "next turn": commands.NextTurn, "end round": commands.EndRound, "order": commands.SetOrder,
    "check": commands.ForceCheck, "cut": commands.Cut, "fall": commands.ResolveFall,
    "wound": commands.DealDamage, "down": commands.SetDown, "edit": commands.Edit,
    "remove": commands.Remove, "shove": commands.Shove, "all falls": commands.ResolveAllFalls,
}  # fmt: skip
