"""The snap check, changes to the supports, and the consequences that follow."""

from dataclasses import replace

from snapcheck.rules import collapse_state, harm, limits, questions, terrain
from snapcheck.rules import events as ev
from snapcheck.rules.collapse_state import ENDS, STAGES, CollapseState, End, get_support_end
from snapcheck.rules.context import CommandContext
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import IllegalCommandError, raise_if_error
from snapcheck.rules.falling import get_impact_dice
from snapcheck.rules.fight import Fight
from snapcheck.rules.preconditions import get_scene_error
from snapcheck.rules.questions import Damage, Exposure, Headcount, Hit, LetGo, Roll, SavingThrows
from snapcheck.rules.saving_throws import resolve_saving_throws
from snapcheck.rules.scene import Slot
from snapcheck.rules.visibility import get_hidden_ids, is_publicly_unoccupied, reveal_creatures


def run_snap_check(ctx: CommandContext, *, is_concealed: bool = False) -> None:
    """Roll the check die against momentum, and apply the result (C1, C2, C4, C6, C7).

    With `is_concealed`, the players see the check only if it fails (H5).
    """
    state, names = ctx.fight.collapse, ctx.fight.scene.supports
    answer = ctx.request_answer(Roll("check", state.check_die, roll_scope=ctx.roll_scope))
    if answer == questions.SKIP_CHECK:
        ctx.emit_events(ev.CheckSkipped(is_concealed))
        return
    (roll,) = answer
    verdict = state.get_verdict(roll)
    ctx.emit_events(ev.Checked(roll, state.momentum, verdict, is_concealed and verdict == "safe"))

    def pick_support(candidates: tuple[int, ...], is_fray: bool) -> int:
        question = Roll("support", len(candidates), candidates)
        support = ctx.pick_subject(question, [names[s] for s in candidates])
        ctx.emit_events(ev.Frayed(names[support]) if is_fray else ev.Snapped(names[support]))
        return support

    match verdict:
        case "snap":
            _apply_support_loss(ctx, state.apply_roll(roll, pick_support))
        case "fray":
            ctx.fight = ctx.fight.with_collapse(state.apply_roll(roll, pick_support))
        case "minor":
            _apply_minor(ctx)
    if ctx.roll_scope:  # another action may follow in the same command
        terrain.normalize_fight(ctx)


def cut_support(ctx: CommandContext, support: int, actor_id: int | None) -> None:
    ctx.emit_events(ev.Destroyed(_require_support(ctx.fight, support)))
    ctx.mark_acted(actor_id)
    ctx.blow = replace(ctx.blow, cause="cut", creature_id=actor_id)
    _apply_support_loss(ctx, ctx.fight.collapse.remove_support(support))


def fray_support(ctx: CommandContext, support: int, actor_id: int | None) -> None:
    name = _require_support(ctx.fight, support)
    IllegalCommandError.require(support not in ctx.fight.frayed, f"{name} is damaged already.")
    ctx.mark_acted(actor_id)
    ctx.fight = replace(ctx.fight, frayed=tuple(sorted((*ctx.fight.frayed, support))))
    ctx.emit_events(ev.Frayed(name))


def mend_support(ctx: CommandContext, support: int) -> None:
    """Restore `support`. The stage may change, but its consequence is not applied (R13)."""
    fight = ctx.fight
    IllegalCommandError.require(support in fight.lost + fight.frayed, "That needs no mending.")
    lost = tuple(s for s in fight.lost if s != support)
    ctx.fight = replace(fight, lost=lost, frayed=tuple(s for s in fight.frayed if s != support))
    reached = STAGES[: STAGES.index(ctx.fight.stage) + 1]
    ctx.fight = replace(ctx.fight, blows=tuple(b for b in fight.blows if b.stage in reached))
    ctx.emit_events(ev.Mended(fight.scene.supports[support]))


def repeat_consequence(ctx: CommandContext) -> None:
    """Apply the current stage's consequence again, if it repeats at each round's end (G2)."""
    fight, stage = ctx.fight, ctx.fight.stage
    if stage == "intact" or fight.collapse.is_unoccupied:
        return
    if fight.scene.get_consequence(stage).repeats:
        ctx.roll_scope = "again"
        anchor = collapse_state.get_anchored_end(fight.lost)
        ends = tuple(e for e in ENDS if e != anchor and e in map(get_support_end, fight.lost))
        _apply_stage(ctx, stage, ends, fight, is_concealed=is_publicly_unoccupied(fight))
        terrain.normalize_fight(ctx)
        ctx.roll_scope = ""


def _apply_support_loss(ctx: CommandContext, state: CollapseState) -> None:
    """Change to `state`, and apply only its stage, however many supports it loses (R4 to R9)."""
    before = ctx.fight
    ctx.fight = before.with_collapse(state)
    stage = state.stage
    if stage in ("intact", before.stage):
        ctx.emit_events(ev.StageUnchanged())  # R8
        return
    ctx.fight = replace(ctx.fight, blows=(*before.blows, replace(ctx.blow, stage=stage)))
    ctx.is_slam_due = state.is_ladder
    _apply_stage(ctx, stage, collapse_state.get_failed_ends(before.lost, state.lost), before)
    ctx.is_slam_due = False
    if state.is_ladder:
        _apply_slam(ctx)
        _request_headcount(ctx, after_slam=True)


def _apply_stage(
    ctx: CommandContext, slot: Slot, ends: tuple[End, ...], before: Fight, *,
    is_concealed: bool = False,
) -> None:  # fmt: skip
    ctx.emit_events(ev.ConsequenceApplied(slot, ends, is_concealed))
    has_victim = before.scene.get_consequence(slot).targets == "victim" and before.aboard
    _apply_consequence(ctx, slot, ends, _pick_victim(ctx, slot) if has_victim else None, before)


def _require_support(fight: Fight, support: int) -> str:
    """Return the name of `support`. Raise IllegalCommandError if it is lost or does not exist."""
    raise_if_error(get_scene_error(fight))
    if support not in collapse_state.SUPPORTS:
        raise IllegalCommandError(f"There is no such {fight.scene.support}: {support}.")
    name = fight.scene.supports[support]
    IllegalCommandError.require(support not in fight.lost, f"{name} is gone already.")
    return name


def _apply_minor(ctx: CommandContext) -> None:
    """Apply the minor consequence, such as a failing plank, to a random victim (P1, P2, P6)."""
    fight = ctx.fight
    if fight.collapse.is_unoccupied:
        ctx.emit_events(ev.NoVictim())
        return
    victim = _pick_victim(ctx, "minor") if fight.creatures else None
    ends = tuple(end for end in ENDS if victim and fight.is_in_half(victim.position, end))
    ctx.emit_events(ev.ConsequenceApplied("minor", ends))
    if victim:
        terrain.degrade_footing(ctx, victim.position)
    _apply_consequence(ctx, "minor", ends, victim, fight)
    if fight.collapse.is_ladder:
        _request_headcount(ctx, after_slam=False)


def _pick_victim(ctx: CommandContext, slot: Slot) -> Creature:
    aboard = ctx.fight.aboard
    roll = Roll("victim", len(aboard), tuple(c.id for c in aboard), slot)
    return ctx.fight.get_creature(ctx.pick_subject(roll, [c.name for c in aboard]))


def select_targets(
    fight: Fight, slot: Slot, ends: tuple[End, ...], victim: Creature | None
) -> tuple[list[Creature], list[Creature]]:
    """Return the creatures that `slot` hits, and those that it would but for holding on (G2)."""
    consequence = fight.scene.get_consequence(slot)
    candidates = [victim] if victim and consequence.targets == "victim" else []
    if consequence.targets == "everyone":
        candidates = list(fight.aboard)
    elif consequence.targets == "half":
        candidates = [c for c in fight.aboard if any(fight.is_in_half(c.position, e) for e in ends)]
    targets: list[Creature] = []
    exempt: list[Creature] = []
    for c in candidates:
        (exempt if consequence.holding_exempts and fight.is_holding(c) else targets).append(c)
    return targets, exempt


def _apply_consequence(
    ctx: CommandContext, slot: Slot, ends: tuple[End, ...], victim: Creature | None, before: Fight
) -> None:
    """Harm the consequence's targets, selected from `before`, the fight preceding it (G2)."""
    consequence = before.scene.get_consequence(slot)
    if not before.creatures:
        if consequence.targets != "nobody":
            ctx.request_answer(SavingThrows(slot, ends))  # S4
        return
    targets, exempt = select_targets(before, slot, ends, victim)
    failed_ids = {c.id for c in targets}
    hidden_ids = get_hidden_ids([victim] if victim and slot == "minor" else [])
    if targets and consequence.has_saving_throw:
        exposed_ids = get_hidden_ids(before.aboard) if ctx.is_slam_due else hidden_ids
        failed_ids = resolve_saving_throws(ctx, slot, ends, targets, exempt, exposed_ids)
    elif hidden_ids and ctx.request_answer(Exposure(slot, ends, hidden_ids)) == questions.REVEAL:
        reveal_creatures(ctx, hidden_ids)
    targets = [ctx.fight.get_creature(c.id) for c in targets]
    victims = [c for c in targets if c.id in failed_ids]
    harm.apply_harm(ctx, slot, victims, before, [c for c in targets if c.id not in failed_ids])


def _apply_slam(ctx: CommandContext) -> None:
    """Deal impact damage to everyone on the ladder, and ask who lets go (R6)."""
    fight = ctx.fight
    if not fight.creatures:
        ctx.emit_events(ev.Slammed())
    if fight.aboard:
        distances = [(c, fight.get_ladder_distance(c.position)) for c in fight.aboard]
        hits = tuple(Hit(c, get_impact_dice(feet), feet) for c, feet in distances)
        hits = harm.deal_damage(ctx, Damage("slam", hits))
        harm.resolve_let_go(ctx, LetGo(hits, exposed_ids=get_hidden_ids(fight.aboard)))


def _request_headcount(ctx: CommandContext, *, after_slam: bool) -> None:
    """Ask the GM for the ladder's headcount if there is no roster to count (S4)."""
    if not ctx.fight.creatures:
        last_count = min(ctx.fight.momentum, limits.MAX_CREATURES)
        (headcount,) = ctx.request_answer(Headcount(last_count, after_slam))
        ctx.fight = replace(ctx.fight, momentum=headcount)
        ctx.emit_events(ev.MomentumChanged(headcount))
