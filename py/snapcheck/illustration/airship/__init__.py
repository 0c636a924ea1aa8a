"""An airship's gondola, suspended by four stays above the clouds."""

from snapcheck.components.layout import Layer
from snapcheck.illustration.airship.gondola import GONDOLA, render_gondola
from snapcheck.illustration.airship.placement import render_airship_tokens
from snapcheck.illustration.airship.stays import ENVELOPE, render_stays
from snapcheck.illustration.art import Art
from snapcheck.illustration.canvas import render_layer, render_sprite, stack_sprites
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.spaces import DAMAGE_PARTS, SpaceDamage
from snapcheck.illustration.token_art import render_token_defs
from snapcheck.rules.fight import Fight

_SKY = Art("airship_sky")
_DEFS = (
    _SKY.render_defs(),
    ENVELOPE.render_defs("stay", "parted-stay", "strands"),
    GONDOLA.render_defs("deck", "hull", "notch", *DAMAGE_PARTS),
)
_CLOUDS = render_sprite("pic-drift", _SKY["clouds"]), render_sprite("pic-wind", _SKY["wind"])
_PROPELLER = render_sprite("pic-rotor", ENVELOPE["propeller"])
_STATIC_LAYERS = (
    render_layer("dawn", render_token_defs("glare"), *_DEFS, _SKY["sky"]),
    stack_sprites("clouds", *_CLOUDS),
    render_layer("near-clouds", _SKY["near-clouds"], classes="pic-drift-reverse"),
    stack_sprites("envelope", render_sprite("", ENVELOPE["envelope"]), _PROPELLER),
)


def render_layers(fight: Fight, focus: Focus) -> tuple[Layer, ...]:
    return (
        *_STATIC_LAYERS,
        render_gondola(fight.lost, SpaceDamage(fight.spaces, fight.worn, fight.gaps)),
        render_stays(fight.lost, fight.frayed, fight.spaces),
        render_airship_tokens(fight, focus),
    )
