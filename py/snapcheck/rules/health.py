"""Commands that set a creature's hit points and down state (H1, H2)."""

from collections.abc import Sequence
from dataclasses import replace

from snapcheck.rules import events as ev
from snapcheck.rules import harm, limits
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import Creature
from snapcheck.rules.dice import Dice
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.rules.invariants import check_range
from snapcheck.rules.questions import Damage, Hit


def damage_creatures(ctx: CommandContext, ids: Sequence[int], amounts: Sequence[int]) -> None:
    hits = [Hit(c, Dice(0, modifier=amount)) for c, amount in _get_targets(ctx, ids, amounts)]
    harm.deal_damage(ctx, Damage("attack", tuple(hits)))


def heal_creatures(ctx: CommandContext, ids: Sequence[int], amounts: Sequence[int]) -> None:
    for target, amount in _get_targets(ctx, ids, amounts):
        damage = target.damage_taken if target.hp is None else min(target.damage_taken, target.hp)
        restored = min(damage, amount)
        healed = replace(target, damage_taken=damage - restored, down=target.down and not amount)
        ctx.update_creatures(healed)
        ctx.emit_events(ev.Healed(healed, restored, was_down=target.is_down))


def grant_temp_hp(ctx: CommandContext, ids: Sequence[int], amounts: Sequence[int]) -> None:
    """Raise each creature's temporary hit points to its amount. They do not stack (H1)."""
    for target, amount in _get_targets(ctx, ids, amounts):
        ctx.update_creatures(replace(target, temp_hp=max(target.temp_hp, amount)))
        ctx.emit_events(ev.TempHpGranted(target.name, amount, target.temp_hp))


def set_down(ctx: CommandContext, target: Creature, *, is_down: bool) -> None:
    if not is_down and target.hp_left == 0:
        raise IllegalCommandError(f"{target.name} is at 0 hit points: heal them.")
    if target.is_down == is_down:
        raise IllegalCommandError(f"{target.name} is {'already' if is_down else 'not'} down.")
    updated = replace(target, down=is_down, holding=False)
    ctx.update_creatures(updated)
    ctx.emit_events(ev.DownChanged(target.name, is_down))
    harm.check_grip(ctx, [Hit(updated, Dice(0))] if is_down else [])


def _get_targets(
    ctx: CommandContext, ids: Sequence[int], amounts: Sequence[int]
) -> list[tuple[Creature, int]]:
    if not 0 < len(set(ids)) == len(ids) == len(amounts):
        raise IllegalCommandError("Tap whoever it is for.")
    for amount in amounts:
        check_range(amount, 0, limits.MAX_STAT, "The amount")
    return list(zip(map(ctx.fight.get_creature, ids), amounts, strict=True))
