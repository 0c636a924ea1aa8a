"""Converts events to log lines."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from snapcheck.history.entry import LogLine, Severity
from snapcheck.rules import events as ev
from snapcheck.rules import limits, turn_order
from snapcheck.rules.creature import Creature
from snapcheck.rules.distances import format_distance
from snapcheck.rules.fight import Fight
from snapcheck.rules.questions import FAILED, SAVED, TRIPPED
from snapcheck.text import edits, formatting, line_sources
from snapcheck.text.formatting import describe_harm, format_count, format_position, format_signed
from snapcheck.text.line_sources import NO_CHECK_TEXT, TracedEvent
from snapcheck.text.measurements import format_height

_OUTCOMES = {SAVED: "saves", FAILED: "fails the save", TRIPPED: "trips, and is prone"}
_SLAM_TEXT = "All who hang on slam into the wall."


def narrate_events(fight: Fight, events: Sequence[ev.Event]) -> tuple[LogLine, ...]:
    """Return the log lines for `events`. `fight` is the state after them."""
    lines: list[LogLine] = []
    for _, group in groupby(line_sources.trace_events(fight, events), lambda e: type(e.event)):
        run = list(group)
        if _summarize_run(fight, run):  # summarize visible and hidden events separately
            parts = [[e for e in run if e.is_hidden == is_hidden] for is_hidden in (False, True)]
        else:
            parts = [[traced] for traced in run]
        lines += [line for part in parts if part for line in _narrate_run(fight, part)]
    return tuple(lines)


def _narrate_run(fight: Fight, run: Sequence[TracedEvent]) -> list[LogLine]:
    summary, is_hidden = _summarize_run(fight, run), run[0].is_hidden
    lines = []
    if summary:
        named = [creature for traced in run for creature in traced.subjects]
        if isinstance(run[0].event, ev.FallRolled):  # its summary names every faller
            named += fight.fallers
        source = line_sources.create_summary_source(run, named)
        lines.append(summary._replace(is_hidden=is_hidden, source=source))
    for traced in run:
        source = line_sources.create_source(traced, is_summarized=bool(summary))
        for line in _describe_event(fight, traced.event):
            severity, hidden = "detail" if summary else line.severity, is_hidden or line.is_hidden
            lines.append(LogLine(line.text, severity, line.secret, hidden, line.die, source))
    return lines


def _summarize_run(fight: Fight, traced_run: Sequence[TracedEvent]) -> LogLine | None:
    """Return one line, short enough for the caption, for several events of one type, or None."""
    if len(traced_run) < 2:
        return None
    run = [traced.event for traced in traced_run]
    names = _format_names([c.name for traced in traced_run for c in traced.subjects])
    match run[0]:
        case ev.Fell():
            return LogLine(f"{names} fall.", "grave")
        case ev.FallRolled():
            landed = {e.name: e.landed for e in run if isinstance(e, ev.FallRolled)}
            fallers = [c for c in fight.creatures if not landed.get(c.name, c.status != "falling")]
            visible = _format_names([c.name for c in fallers if not c.hidden])
            return LogLine(f"Still falling: {visible or 'nobody'}.", "plain", _list_hidden(fallers))
        case ev.DamageTaken("slam"):
            return LogLine(_SLAM_TEXT)
        case ev.DamageTaken(cause):
            hits = [event.hit for event in run if isinstance(event, ev.DamageTaken)]
            totals = [
                f"{h.creature.name} ({f'{h.dice}, not rolled' if h.total is None else h.amount})"
                for h in hits
            ]
            label = "Damage from the ground" if cause == "fall" else "Damage"
            return LogLine(f"{label}: {_format_names(totals)}.", "grave")
        case ev.Suffered(_, slot):
            return LogLine(f"Each of {names} {describe_harm(fight.scene, slot)}.", "grave")
        case ev.DownChanged():
            return LogLine(f"{names} are down.", "grave")
        case ev.GripChanged(holding=holding):
            return LogLine(f"{names} {'hold on' if holding else 'let go'}.")
        case ev.FellWhileDown():
            return LogLine(f"{names} fall, and are gone.", "grave")
        case ev.Joined():
            return LogLine(f"{names} join.")
        case ev.Removed():
            return LogLine(f"{names} leave.", "detail")
    return None


def _describe_event(fight: Fight, event: ev.Event) -> list[LogLine]:
    scene, metric = fight.scene, fight.options.metric
    match event:
        case ev.Acted(label, effect, name, momentum, is_on_ladder):
            actor = f"{name}: " if name else ""
            if is_on_ladder:
                return _to_lines(f"{actor}{label}. Momentum is the headcount, {momentum}.")
            return _to_lines(f"{actor}{label} ({format_signed(effect)}). Momentum {momentum}.")
        case ev.MomentumChanged(momentum, is_manual):
            prefix = "The GM sets momentum to" if is_manual else "Momentum is now"
            return _to_lines(f"{prefix} {momentum}.")
        case ev.RoundEnded(number):
            return _to_lines(f"Round {number} ends.")
        case ev.RoundStarted():
            return []
        case ev.CheckForced():
            return _to_lines("The GM calls for a check.")
        case ev.CheckSkipped():
            return _to_lines("The GM skips the check.")
        case ev.CheckOmitted():
            return _to_lines(NO_CHECK_TEXT)
        case ev.Checked(roll, momentum, verdict):
            comparison = "under" if roll < momentum else "equal to" if roll == momentum else "over"
            result = ": safe" if verdict == "safe" else ""
            if verdict == "minor" and roll < momentum:
                result = f", but one {scene.support} has gone this round"
            return [LogLine(f"Check: rolled {roll}, {comparison} {momentum}{result}.", die=roll)]
        case ev.Picked(name, face, sides):
            return _to_lines(f"Rolled {_format_roll(face, sides)}: {name}.", "detail")
        case ev.Snapped(support):
            return _to_lines(f"{support} {formatting.get_loss_verb(scene)}!", "grave")
        case ev.Destroyed(support):
            return _to_lines(f"{support} is destroyed!", "grave")
        case ev.Frayed(support):
            return _to_lines(f"{support} is damaged: it will be the next to go.")
        case ev.Mended(support):
            return _to_lines(f"{support} is mended.")
        case ev.StageUnchanged():
            return _to_lines(f"One {scene.support} is left.", "grave")
        case ev.NoVictim():
            return _to_lines("Nobody is out there for it to catch.")
        case ev.ConsequenceApplied(slot, ends):
            lines = _to_lines(formatting.describe_consequence(scene, slot, ends), "grave")
            if not fight.creatures:
                lines += _to_lines(formatting.describe_manual_steps(fight, slot, ends))
            return lines
        case ev.FootingChanged(space, footing):
            labels = {"sound": "sound again", "worn": "difficult ground"}
            return _to_lines(f"Space {space} is {labels.get(footing, f'an open {scene.gap}')}.")
        case ev.SavingThrowResolved():
            return [_describe_saving_throw(fight, event)]
        case ev.DamageTaken():
            return [_describe_damage(event, metric)]
        case ev.Suffered(name, slot):
            return _to_lines(f"{name} {describe_harm(scene, slot)}.", "grave")
        case ev.Fell(name, fall):
            height = format_height(fall.height, metric)
            return _to_lines(f"{name} is falling from {height}.", "grave")
        case ev.FallRolled(name, face, sides, landed):
            suffix = "" if landed else ": still falling"
            return _to_lines(f"{name} rolled {_format_roll(face, sides)}{suffix}.")
        case ev.Rescued(name, position):
            return _to_lines(f"{name} is rescued, to {format_position(fight, position)}.")
        case ev.FallEnded(name, round_number):
            return _to_lines(f"{name} lands in round {round_number}.")
        case ev.Finished(is_finished):
            return _to_lines("The fight is over." if is_finished else "The fight goes on.")
        case ev.TookOff(name):
            return _to_lines(f"{name} takes off.")
        case ev.TouchedDown(name, position):
            return _to_lines(f"{name} comes down on {format_position(fight, position)}.")
        case ev.Carried(name, carrier_name):
            return _to_lines(f"{name} is carried off by {carrier_name}.", "grave")
        case ev.Moved(name, position):
            return _to_lines(f"{name} moves to {format_position(fight, position)}.")
        case ev.Scrambled(name, position):
            return _to_lines(f"{name} scrambles to {format_position(fight, position)}.")
        case ev.Jumped(name, position):
            if position is None:
                return _to_lines(f"{name} jumps on the spot: level ground leads to no {scene.gap}.")
            return _to_lines(f"{name} lands on {format_position(fight, position)}.")
        case ev.MissedJump(name):
            return _to_lines(f"{name} misses the jump.")
        case ev.GripChanged(name, holding):
            return _to_lines(f"{name} {'holds on' if holding else 'lets go'}.")
        case ev.Joined(name, position):
            return _to_lines(f"{name} joins, on {format_position(fight, position)}.")
        case ev.Removed(creature):
            return _to_lines(f"{creature.name} leaves the encounter.")
        case ev.Renumbered():
            return _describe_renumbering(event)
        case ev.Edited(before, after):
            return edits.describe_creature_edit(fight, before, after)
        case ev.Prepared(before_fight, after_fight):
            return edits.describe_fight_edit(before_fight, after_fight)
        case ev.HabitsSet(names):
            return _to_lines(f"A typical action is set for {_format_names(names)}.", "detail")
        case ev.StartedOver():
            visible, hidden = (_list_roster_changes(event, is_hidden=b) for b in (False, True))
            secret = hidden and f"Also, hidden:{hidden}"
            return [LogLine(f"The encounter starts over.{visible}", "plain", secret)]
        case ev.NotesDropped(note_count):
            notes = format_count(note_count, "note")
            limit = f"an encounter’s notes hold {limits.MAX_TOTAL_NOTE_LENGTH:,} characters"
            return [LogLine(f"Left out {notes} of those who returned: {limit}.", is_hidden=True)]
        case ev.InitialStateTruncated(creature_count):
            removed = format_count(creature_count, "removed creature")
            limit = f"an encounter holds {limits.MAX_CREATURES}"
            text = f"Start over can no longer bring back {removed}: {limit}."
            return [LogLine(text, is_hidden=True)]
        case ev.Healed(creature, amount, was_down):
            recovery = ", and is up again" * (was_down and not creature.is_down)
            secret = (f"By {amount}. " * bool(amount) + _format_remaining_hp(creature)).strip()
            return [LogLine(f"{creature.name} is healed{recovery}.", "plain", secret)]
        case ev.TempHpGranted(name, amount, previous):
            change = f"keeps {previous}" if previous >= amount else f"has {amount}"
            return [LogLine(f"{name} is given temporary hit points.", "plain", f"{name} {change}.")]
        case ev.DownChanged(name, is_down):
            if is_down:
                return _to_lines(f"{name} is down.", "grave")
            return _to_lines(f"{name} is up again.")
        case ev.Tagged(name, tag, is_on):
            rounds = f", for {format_count(tag.rounds, 'round')}" if tag.rounds else ""
            return _to_lines(f"{name}: {tag.name}{rounds if is_on else ' ends'}.", "detail")
        case ev.Revealed(name):
            return _to_lines(f"{name} is revealed!", "grave")
        case ev.HiddenCounted(name):
            return _to_lines(f"Momentum counts hidden {name}, which gives it away.")
        case ev.FellWhileDown(name):
            return _to_lines(f"{name} falls, and is gone.", "grave")
        case ev.LandedSoftly(name):
            return _to_lines(f"{name} lands softly, unhurt.")
        case ev.OrderSet(is_new):
            text = "Turn order starts." if is_new else "The turn order is changed."
            return _to_lines(text, "detail")
        case ev.OrderStopped():
            return _to_lines("Turn order stops.")
        case ev.SplitChanged(names, is_split):
            turns = "each have a turn" if is_split else "share a turn"
            return _to_lines(f"{_format_names(names)} {turns}.", "detail")
        case ev.TurnStarted():
            return [_describe_turn(fight, event)]
        case ev.TurnAnnounced(label):
            return _to_lines(f"The players are shown the turn of {label}.", "detail")
        case ev.Slammed():
            return _to_lines(f"{_SLAM_TEXT} {formatting.describe_slam_rule(fight)}", "grave")
        case _:
            assert_never(event)


def _to_lines(text: str, severity: Severity = "plain") -> list[LogLine]:
    return [LogLine(text, severity)]


def _format_names(names: Sequence[str]) -> str:
    return formatting.format_list(names, limit=4)


def _describe_turn(fight: Fight, event: ev.TurnStarted) -> LogLine:
    if event.visibility == "hidden":
        return LogLine(f"Turn: {event.label}.")
    group = [c for c in fight.creatures if c.name in event.names]
    label = turn_order.format_label(fight, [c for c in group if not c.hidden])
    return LogLine(f"Turn: {label}.", "plain", _list_hidden(group))


def _describe_renumbering(event: ev.Renumbered) -> list[LogLine]:
    changes = [
        f"{'hidden ' * old.hidden}{old.name} is now {new.name}"
        for old, new in zip(event.before, event.after, strict=True)
        if old.name != new.name
    ]
    return _to_lines(f"Renumbered: {_format_names(changes)}.") if changes else []


def _list_roster_changes(event: ev.StartedOver, *, is_hidden: bool) -> str:
    text = ""
    for label, group in (("Back again", event.restored), ("Reinforcements gone", event.removed)):
        if names := [creature.name for creature in group if creature.hidden == is_hidden]:
            text += f" {label}: {_format_names(names)}."
    return text


def _list_hidden(creatures: Sequence[Creature]) -> str:
    names = [c.name for c in creatures if c.hidden]
    return f"Also, hidden: {_format_names(names)}." if names else ""


def _format_roll(face: int, sides: int) -> str:
    if d6_faces := formatting.format_d6_faces(face, sides):
        return f"{face} on a d{sides} ({d6_faces} on a d6)"
    die = formatting.get_physical_die(sides)
    return f"{face} on a d{die}" if die else f"{face} of {sides}"


def _describe_saving_throw(fight: Fight, event: ev.SavingThrowResolved) -> LogLine:
    throw, outcome = event
    is_rolled = throw.roll is not None
    secret = f"d20: {formatting.format_saving_throw(throw, fight.options)}." if is_rolled else ""
    is_overruled = is_rolled and outcome != throw.outcome
    text = f"{throw.creature.name} {_OUTCOMES[outcome]}{', by the GM’s ruling' * is_overruled}."
    return LogLine(text, "plain" if outcome == TRIPPED else "detail", secret)


def _describe_damage(event: ev.DamageTaken, metric: bool) -> LogLine:
    creature, dice, feet, total, is_halved = event.hit
    if not dice.maximum:
        damage = "no damage"
    elif total is None:
        damage = f"{'half of ' * is_halved}{dice} damage, not rolled"
    else:
        damage = f"{dice} = {total}" if dice.die_count else str(total)
        damage += f", halved to {event.hit.amount} damage" if is_halved else " damage"
    distance = "" if feet is None else format_distance(feet, metric)
    default = f"{'is due' if total is None else 'takes'} {damage}"
    text = {
        "slam": f"slams for {distance} ({damage})",
        "fall": f"hits the ground{distance and ' from ' + distance}: {damage}",
    }.get(event.cause, default)
    secret = "" if total is None else _format_remaining_hp(creature)
    return LogLine(
        f"{creature.name} {text}.", "grave" if event.cause == "fall" else "plain", secret
    )


def _format_remaining_hp(creature: Creature) -> str:
    temp = f", and {creature.temp_hp} temporary" if creature.temp_hp else ""
    return "" if creature.hp is None else f"{creature.hp_left} of {creature.hp} hp left{temp}."
