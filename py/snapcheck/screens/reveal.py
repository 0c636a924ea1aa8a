"""The overlay of a reveal. static/page/reveal.js runs its sequence, and reveal.css animates it."""

from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.mode import GmMode
from snapcheck.app.reveal import MAX_DICE, get_worst_die
from snapcheck.components.dice import render_die
from snapcheck.components.layout import render_empty_region
from snapcheck.components.markup import render_template
from snapcheck.rules.falling import RECHARGE_DIE, is_landing_roll
from snapcheck.rules.fight import Fight
from snapcheck.serialization.snapshot_parts import Reveal, RolledDie
from snapcheck.storage.settings import REVEAL_DISABLED, SOUND_ENABLED, VIBRATION_ENABLED
from snapcheck.text import formatting

SAMPLE_REVEAL = Reveal(sounds=("creak",))  # confirms that sound or vibration is on


@handler
def toggle_viewer_sound(app: App) -> None:
    app.set_viewer_sound(not app.state.has_viewer_sound)
    app.notifications.show_reveal(SAMPLE_REVEAL)


def render_reveal(app: App, fight: Fight) -> Markup:
    reveal, serial, is_secret = app.notifications.reveal
    if not (reveal.dice or reveal.sounds):
        return render_empty_region("reveal")
    settings, is_gm = app.settings, isinstance(app.mode, GmMode)
    dice = () if settings.get_value(REVEAL_DISABLED) else reveal.dice[:MAX_DICE]
    sounds = " ".join([*["die"] * bool(dice and not is_secret), *reveal.sounds])
    has_sound = settings.get_value(SOUND_ENABLED) if is_gm else app.state.has_viewer_sound
    has_vibration = is_gm and settings.get_value(VIBRATION_ENABLED)
    tag = (
        t'<div id="reveal" aria-hidden="true" data-serial="{serial}"'
        t' data-sounds="{sounds * has_sound}" data-vibrations="{sounds * has_vibration}"'
    )
    if not dice:
        return render_template(tag + t"></div>")
    worst = get_worst_die(dice)
    is_close = len(dice) == 1 and _get_adjacent_face(fight, worst) is not None
    need = _describe_need(fight, worst) if len(dice) == 1 else f"{reveal.roll_count} rolls"
    strain = "wind" if worst.faller_name else "creak"
    rolled = [_render_rolled_die(fight, die, is_close, len(dice) > 1) for die in dice]
    return render_template(
        tag + t' class="{worst.verdict}{" is-close" * is_close}" data-strain="{strain}">'
        t'<p class="need">{need}</p>'
        t'<div class="rolled-dice" style="--count:{len(dice)}">{rolled}</div>'
        t'<p class="verdict">{_describe_verdict(fight, worst, is_close)}</p></div>'
    )


def _get_adjacent_face(fight: Fight, die: RolledDie) -> int | None:
    """Return a face next to that of `die` that is safe if it is not, or unsafe if it is."""

    def is_safe(face: int) -> bool:
        if die.faller_name:
            return not is_landing_roll(fight.options.falls, face)
        return face > die.momentum

    faces = (face for face in (die.face - 1, die.face + 1) if 1 <= face <= die.sides)
    return next((face for face in faces if is_safe(face) != is_safe(die.face)), None)


def _render_rolled_die(fight: Fight, die: RolledDie, is_close: bool, has_label: bool) -> Markup:
    """Stack the faces that `die` shows: two as it tumbles, the one it lands on, and its result."""
    sides = max(1, die.sides)
    landing_face = (is_close and _get_adjacent_face(fight, die)) or die.face
    faces = [
        (die.face + sides // 2) % sides + 1,
        (die.face + 1) % sides + 1,
        landing_face,
        die.face,
    ]
    label = (die.faller_name or f"vs {die.momentum}") * has_label
    return render_template(
        t'<div class="{die.verdict}"><div>{[render_die(face, sides) for face in faces]}</div>'
        t"<small>{label}</small></div>"
    )


def _describe_need(fight: Fight, die: RolledDie) -> str:
    if die.faller_name:
        rules = fight.options.falls
        is_recharge = rules.method == "recharge"
        faces = formatting.format_range(rules.hits_from, RECHARGE_DIE) if is_recharge else "1"
        return f"{die.faller_name}: the ground on {faces}"
    if die.momentum >= die.sides:
        return f"Momentum {die.momentum}: no roll is safe"
    return f"Needs {die.momentum + 1}" + " or more" * (die.momentum + 1 < die.sides)


def _describe_verdict(fight: Fight, die: RolledDie, is_close: bool) -> str:
    scene = fight.scene
    if die.faller_name:
        if die.verdict == "safe":
            return "Still falling. Just." if is_close else "Still falling."
        return f"{die.faller_name} hits the ground!"
    support = formatting.capitalize_first(formatting.add_article(scene.support))
    return {
        "safe": "It holds. Just." if is_close else "It holds.",
        "minor": formatting.describe_consequence(scene, "minor", ()),
        "fray": f"{support} {'frays' if scene.swings else 'is damaged'}.",
        "snap": f"{support} {formatting.get_loss_verb(scene)}!",
    }[die.verdict]
