"""Setting tags, and counting their rounds down (H4)."""

from collections.abc import Callable, Container
from dataclasses import replace

from snapcheck.rules import events as ev
from snapcheck.rules import turn_order
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.rules.fight import Fight


def set_tag(ctx: CommandContext, target: Creature, tag: Tag, *, is_on: bool) -> None:
    if tag.rounds and (group := turn_order.get_current_group(ctx.fight)):
        tag = replace(tag, turn_id=group[0].id, counted_round=ctx.fight.round)
    updated = target.add_tag(tag) if is_on else target.remove_tag(tag.name)
    if updated == target:
        raise IllegalCommandError(f"{target.name} is {'already' if is_on else 'not'} {tag.name}.")
    ctx.update_creatures(updated)
    ctx.emit_events(ev.Tagged(target.name, tag, is_on))


def count_down_tags(ctx: CommandContext, finished_ids: Container[int | None] | None = None) -> None:
    """Count down the tags that were set on the turns of `finished_ids`, at most once a round.

    With None, at a round's end, count down every tag that this round has not counted yet.
    """
    round_number = ctx.fight.round

    def count_down(creature: Creature, tag: Tag) -> Tag | None:
        is_due = finished_ids is None or tag.turn_id in finished_ids
        if not (tag.rounds and is_due and tag.counted_round < round_number):
            return tag
        if tag.rounds == 1:
            ctx.emit_events(ev.Tagged(creature.name, tag, is_on=False))
            return None
        return replace(tag, rounds=tag.rounds - 1, counted_round=round_number if tag.turn_id else 0)

    _update_tags(ctx, count_down)


def transfer_countdowns(ctx: CommandContext, removed_ids: Container[int]) -> None:
    """Move each countdown on the turn of one of `removed_ids` to the turn that follows it.

    With no later turn it keeps its `turn_id`, and so is counted at the round's end.
    """
    successor_ids: dict[int | None, int] = {}
    next_id = None
    for creature in reversed([c for group in turn_order.get_groups(ctx.fight) for c in group]):
        if creature.id not in removed_ids:
            next_id = creature.id
        elif next_id:
            successor_ids[creature.id] = next_id
    _update_tags(ctx, lambda _, t: replace(t, turn_id=successor_ids.get(t.turn_id, t.turn_id)))


def follow_bearers(ctx: CommandContext, before: Fight) -> None:
    """Keep a new order from ending a tag before its bearer's turn, if `before` would not."""
    old, new = (
        {c.id: index for index, group in enumerate(turn_order.get_groups(fight)) for c in group}
        for fight in (before, ctx.fight)
    )

    def move_countdown(bearer: Creature, tag: Tag) -> Tag:
        if not (tag.turn_id and tag.turn_id in new):
            return tag
        is_overtaken = old[bearer.id] <= old[tag.turn_id] and new[bearer.id] > new[tag.turn_id]
        return replace(tag, turn_id=bearer.id) if is_overtaken else tag

    _update_tags(ctx, move_countdown)


def _update_tags(ctx: CommandContext, update: Callable[[Creature, Tag], Tag | None]) -> None:
    """Replace each tag with the result of `update`, or remove it if that is None."""
    tagged = [creature for creature in ctx.fight.creatures if creature.tags]
    ctx.update_creatures(
        *(replace(c, tags=tuple(filter(None, (update(c, t) for t in c.tags)))) for c in tagged)
    )
