"""Harm to creatures: damage, falls and being out. All damage goes through `deal_damage`."""

from collections.abc import Sequence
from dataclasses import replace

from snapcheck.rules import events as ev
from snapcheck.rules import limits
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import Creature, Status
from snapcheck.rules.dice import parse_dice
from snapcheck.rules.errors import raise_if_error
from snapcheck.rules.falling import Fall, is_landing_roll
from snapcheck.rules.fight import Fight
from snapcheck.rules.preconditions import get_resolve_all_error
from snapcheck.rules.questions import DEFER, REVEAL, SKIPPED, Damage, Hit, LetGo, Roll
from snapcheck.rules.scene import Slot
from snapcheck.rules.visibility import reveal_creatures


def apply_harm(
    ctx: CommandContext, slot: Slot, victims: Sequence[Creature], before: Fight,
    succeeded: Sequence[Creature] = (),
) -> None:  # fmt: skip
    """Harm `victims`. Those who `succeeded` on the saving throw may take half damage."""
    consequence = ctx.fight.scene.get_consequence(slot)
    if consequence.harm == "fall":
        start_falls(ctx, victims, before)
    elif consequence.harm == "damage":
        dice = parse_dice(consequence.damage)
        halved = [Hit(c, dice, is_halved=True) for c in succeeded if consequence.half_on_success]
        deal_damage(ctx, Damage("scene", (*(Hit(c, dice) for c in victims), *halved)))
    else:
        if consequence.harm == "out":
            fate = consequence.fate.strip()
            updated = (replace(c, status="out", fate=fate, holding=False) for c in victims)
            ctx.update_creatures(*updated)
        ctx.emit_events(*(ev.Suffered(c.name, slot) for c in victims))


def deal_damage(ctx: CommandContext, damage: Damage) -> tuple[Hit, ...]:
    """Apply `damage.hits` and return them resolved. Request a total only where it can vary."""
    to_roll = tuple(hit for hit in damage.hits if hit.dice.minimum < hit.dice.maximum)
    answer = ctx.request_answer(Damage(damage.cause, to_roll, ctx.roll_scope)) if to_roll else ()
    totals = {hit.creature.id: total for hit, total in zip(to_roll, answer, strict=True)}
    hits = [_apply_hit(hit, totals.get(hit.creature.id, hit.dice.minimum)) for hit in damage.hits]
    down_ids = {hit.creature.id for hit in damage.hits if hit.creature.is_down}
    knockouts = [hit for hit in hits if hit.creature.is_down and hit.creature.id not in down_ids]
    ctx.update_creatures(*(hit.creature for hit in hits))
    ctx.emit_events(*(ev.DamageTaken(damage.cause, hit) for hit in hits))
    ctx.emit_events(*(ev.DownChanged(hit.creature.name, is_down=True) for hit in knockouts))
    if damage.cause != "slam" and not ctx.is_slam_due:  # the slam asks LetGo of everyone
        check_grip(ctx, knockouts)
    return tuple(hits)


def check_grip(ctx: CommandContext, knockouts: Sequence[Hit]) -> None:
    """Ask whether the creatures in `knockouts` that are on a hanging part let go (H2)."""
    fight = ctx.fight
    aboard = (hit for hit in knockouts if fight.is_aboard(hit.creature))
    hanging = tuple(hit for hit in aboard if fight.is_hanging(hit.creature.position))
    if hanging and fight.has_ground:
        resolve_let_go(ctx, LetGo(hanging, after_slam=False))


def resolve_let_go(ctx: CommandContext, question: LetGo) -> None:
    while (answer := ctx.request_answer(question)) == REVEAL:
        reveal_creatures(ctx, question.exposed_ids)
        hits = (h._replace(creature=ctx.fight.get_creature(h.creature.id)) for h in question.hits)
        question = question._replace(hits=tuple(hits), exposed_ids=())
    fallers = [hit.creature for hit, lets_go in zip(question.hits, answer, strict=True) if lets_go]
    ctx.emit_events(*(ev.GripChanged(c.name, holding=False) for c in fallers))
    start_falls(ctx, fallers, ctx.fight)


def start_falls(ctx: CommandContext, creatures: Sequence[Creature], before: Fight) -> None:
    """Drop `creatures` from their height in `before`. A foe that is down lands at once (H3)."""
    fallers = []
    for creature in creatures:
        status: Status = "landed" if creature.side == "foes" and creature.is_down else "falling"
        fall = Fall(before.get_fall_height(creature))
        fallers.append(replace(creature, status=status, fall=fall, holding=False, carrier_id=None))
    ctx.update_creatures(*fallers)
    ctx.emit_events(*(ev.Fell(c.name, c.fall) for c in fallers if c.fall and c.status == "falling"))
    ctx.emit_events(*(ev.FellWhileDown(c.name) for c in fallers if c.status == "landed"))


def resolve_falls(
    ctx: CommandContext, fallers: Sequence[Creature], *, can_defer: bool = False
) -> None:
    """Roll or land each fall that is due (F6). With `can_defer`, the GM may postpone it (T5)."""
    rules = ctx.fight.options.falls
    airborne, hits = [], []
    for faller in fallers:
        fall = faller.fall
        if not (fall and fall.is_due(rules)):
            continue
        sides, face = fall.get_die_sides(rules), None
        if sides or can_defer:
            roll = Roll("fall", sides or 1, (faller.id,), "minor", can_defer, ctx.roll_scope)
            if (answer := ctx.request_answer(roll)) == DEFER:
                continue
        if sides:
            (face,) = answer
            ctx.emit_events(ev.FallRolled(faller.name, face, sides, is_landing_roll(rules, face)))
        if is_landing_roll(rules, face):
            hits.append(Hit(replace(faller, status="landed"), fall.damage, fall.height))
        else:
            airborne.append(replace(faller, fall=replace(fall, rolled=True)))
    ctx.update_creatures(*airborne)
    landed = deal_damage(ctx, Damage("fall", tuple(hits)))
    ctx.update_creatures(
        *(replace(c, fall=replace(c.fall, impact=total)) for c, _, _, total, _ in landed if c.fall)
    )


def resolve_all_falls(ctx: CommandContext) -> None:
    """Resolve every fall to its end, round by round, without ending the fight's own round (F9)."""
    raise_if_error(get_resolve_all_error(ctx.fight))
    round_number = ctx.fight.round
    while fallers := ctx.fight.fallers:
        ctx.roll_scope = f"round {round_number}"
        resolve_falls(ctx, fallers)
        remaining = {c.id: c for c in ctx.fight.fallers}
        landed = (c for c in fallers if c.id not in remaining)
        ctx.emit_events(*(ev.FallEnded(c.name, round_number) for c in landed))
        ctx.update_creatures(
            *(replace(c, fall=c.fall.advance_round()) for c in remaining.values() if c.fall)
        )
        round_number += 1


def _apply_hit(hit: Hit, total: int) -> Hit:
    """Subtract the damage from temporary hit points, and then from hit points down to 0 (H1)."""
    if total == SKIPPED:
        return hit
    hit = hit._replace(total=total)
    creature, amount = hit.creature, hit.amount or 0
    absorbed = min(creature.temp_hp, amount)
    limit = limits.MAX_COUNT if creature.hp is None else max(creature.hp, creature.damage_taken)
    damage_taken = min(creature.damage_taken + amount - absorbed, limit)
    creature = replace(creature, temp_hp=creature.temp_hp - absorbed, damage_taken=damage_taken)
    return hit._replace(creature=replace(creature, holding=False) if creature.is_down else creature)
