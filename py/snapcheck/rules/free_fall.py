"""A standalone fall: an encounter whose scene has no supports.

`Fight.has_ground` is false, as for a destroyed bridge, so the same rules apply. The only position
is WEST_BANK, where rescued creatures stand.
"""

from dataclasses import replace

from snapcheck.rules.builtin_scenes import BLANK
from snapcheck.rules.creature import Creature
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Fight

FREE_FALL = replace(
    BLANK, name="Falling", threat="the ground", picture="sky", actions=(), supports=()
)


def apply_free_fall(fight: Fight, newcomer: Creature) -> Creature:
    """Return `newcomer`, set to falling if `fight` is a standalone fall."""
    if fight.scene.supports:
        return newcomer
    return replace(newcomer, status="falling", fall=Fall(fight.depth))
