"""The keypad for damage and healing. The roster stays visible, for selecting more targets."""

from typing import Literal

import htpy as h
from markupsafe import Markup

from snapcheck.app.handlers import handler, repeatable_handler
from snapcheck.app.play_screen_state import DropOffer, Keypad
from snapcheck.app.session import EncounterSession
from snapcheck.caching import cache_results
from snapcheck.components.controls import (
    create_button,
    format_bool,
    render_html,
    render_icon_button,
)
from snapcheck.components.markup import render_template
from snapcheck.rules import commands, limits
from snapcheck.rules.errors import IllegalCommandError, ValidationError
from snapcheck.rules.fight import Fight
from snapcheck.screens.play.roster import render_short_name
from snapcheck.text.initials import get_short_names

type AmountKind = Literal["deal", "heal", "temp"]

_NO_AMOUNT_MESSAGE = "Type an amount first."
_NO_TARGET_MESSAGE = "Tap whoever it is for."


@handler
def open_keypad(session: EncounterSession) -> None:
    """Open the keypad for the selected creature, unless that has just attacked."""
    session.require_no_pending_command()
    target_id = None if session.play.has_selected_acted else session.play.selected_id
    session.set_panel(Keypad({target_id: False} if target_id else {}))


@handler
def close_keypad(session: EncounterSession) -> None:
    if _get_keypad(session).is_offered:  # the attack has missed
        session.select_creature(None)
    session.set_panel(None)


@repeatable_handler
def append_digit(session: EncounterSession, digit: int) -> None:
    keypad = _get_keypad(session)
    if (amount := int(f"{keypad.digits}{digit}")) > limits.MAX_STAT:
        raise ValidationError(f"An amount is at most {limits.MAX_STAT:,}, not {amount:,}.")
    session.set_panel(keypad._replace(digits=str(amount)))


@repeatable_handler
def delete_last_digit(session: EncounterSession) -> None:
    keypad = _get_keypad(session)
    session.set_panel(keypad._replace(digits=keypad.digits[:-1]))


@handler
def set_half(session: EncounterSession, creature_id: int | None, is_half: bool) -> None:
    """Set whether `creature_id` takes half, or with None whether every target does."""
    keypad = _get_keypad(session)
    targets = {k: is_half if creature_id in (k, None) else v for k, v in keypad.targets.items()}
    session.set_panel(keypad._replace(targets=targets))


@handler
def apply_amount(session: EncounterSession, kind: AmountKind) -> None:
    keypad = _get_keypad(session)
    ValidationError.require(keypad.digits, _NO_AMOUNT_MESSAGE)
    creature_ids, amounts = tuple(keypad.targets), keypad.get_amounts()
    match kind:
        case "deal":
            session.execute_and_deselect(commands.DealDamage(creature_ids, amounts))
            for creature in session.fight.creatures:
                if creature.carrier_id and creature.carrier_id in creature_ids:
                    session.set_panel(DropOffer(creature.carrier_id))
        case "heal":
            session.execute_and_deselect(commands.Heal(creature_ids, amounts))
        case "temp":
            session.execute_and_deselect(commands.GrantTempHp(creature_ids, amounts))


def _get_keypad(session: EncounterSession) -> Keypad:
    if not (keypad := session.play.keypad):
        raise IllegalCommandError("Tap a creature, and then Damage.")
    return keypad


_HEADER_BUTTONS = (
    render_icon_button("back", "Rub out", delete_last_digit(), key="Backspace"),
    render_icon_button("close", "Close", close_keypad()),
)


def render_keypad(fight: Fight, keypad: Keypad) -> Markup:
    error = None if keypad.digits else _NO_AMOUNT_MESSAGE
    is_all_half = bool(keypad.targets) and all(keypad.targets.values())
    keys = _render_keys(is_all_half, error if keypad.targets else _NO_TARGET_MESSAGE)
    return render_template(
        t'<section id="selection" class="keypad" aria-label="Damage" tabindex="-1"'
        t' data-focus="keypad" data-enter><header><output>{keypad.digits or "…"}</output>'
        t"{_render_targets(fight, keypad)}{_HEADER_BUTTONS}</header>{keys}</section>"
    )


def _render_targets(fight: Fight, keypad: Keypad) -> Markup:
    """Name a single target, or render a Half button for each of several."""
    targets = [(fight.get_creature(id_), is_half) for id_, is_half in keypad.targets.items()]
    if len(targets) > 1:
        names = get_short_names(fight)
        buttons = [_render_half_button(c.id, c.name, names[c.name], half) for c, half in targets]
        return render_template(t'<div role="group" aria-label="Targets">{buttons}</div>')
    title, hint = "to whom?", _NO_TARGET_MESSAGE
    for creature, is_half in targets:
        title = f"to {creature.name}" + ", halved" * is_half
        armour = "" if creature.armour is None else f"Armour {creature.armour}. "
        hint = armour + "Tap others to add them." * (len(fight.creatures) > 1)
        if keypad.is_offered and not keypad.digits:
            hint = f"{armour}A miss? Just go on."
    return render_template(t"<p><b>{title}</b> <small>{hint}</small></p>")


@cache_results(64)
def _render_half_button(creature_id: int, name: str, short_name: str, is_half: bool) -> Markup:
    button = create_button(
        set_half(creature_id, not is_half),
        "chip",
        aria_pressed=format_bool(is_half),
        aria_label=f"{name} half",
    )
    return render_html(button[render_short_name(short_name), " ", "✓ half" if is_half else "half?"])


@cache_results(8)
def _render_keys(is_all_half: bool, error: str | None) -> Markup:
    digits = [create_button(append_digit(int(digit)), key=digit)[digit] for digit in "1234567890"]
    half = set_half(None, not is_all_half)
    commands = [
        create_button(half, key="/", aria_pressed=format_bool(is_all_half))["Half"],
        create_button(apply_amount("temp"), error=error, key="t")["Temp hp"],
        create_button(apply_amount("heal"), "variant-success", error=error, key="h")["Heal"],
        create_button(apply_amount("deal"), "primary", error=error, key="Enter", data_default=True)[
            "Deal"
        ],
    ]
    return render_html([h.div(class_="digits")[digits], h.div(class_="commands")[commands]])
