"""The saved parties' section of Edit encounter."""

from collections import Counter

import htpy as h

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.components.controls import render_button, render_icon_button
from snapcheck.rules.commands import Add
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.rules.fight import Fight
from snapcheck.rules.roster import distribute_creatures
from snapcheck.storage import presets
from snapcheck.storage.presets import Party
from snapcheck.storage.settings import PARTY_KEY, Settings
from snapcheck.text.formatting import format_list, format_stats

_NO_PARTY_MESSAGE = "That party is no longer kept."


@handler
def save_party(app: App) -> None:
    heroes = [creature for creature in app.session.fight.creatures if creature.side == "party"]
    old_key = presets.find_earlier_party(app.settings, heroes)
    detail = ""
    if changes := presets.plan_party_save(app.settings, app.session.fight):
        if old_key:
            detail = f" It replaces {_format_names(_get_party(app.settings, old_key))}."
        app.session.record_change("The party is kept for new encounters.", changes)
    size = len(presets.get_default_party(app.settings))
    app.notifications.show_notice(f"New encounters will start with this party of {size}.{detail}")


@handler
def add_party(app: App, key: str) -> None:
    fight = app.session.fight
    party, notice = presets.adapt_party(app.settings, key, fight.options)
    IllegalCommandError.require(party, _NO_PARTY_MESSAGE)
    creatures = distribute_creatures(fight, _select_absent(fight, party))
    app.session.execute_command(Add(creatures, is_prepared=True))
    app.notifications.show_notice(notice)


@handler
def delete_party(app: App, key: str) -> None:
    notice = f"The party of {_format_names(_get_party(app.settings, key))} is forgotten."
    app.session.record_change(notice, [presets.plan_party_removal(app.settings, key)])
    app.notifications.show_notice(notice)


def render_parties(app: App) -> h.Node:
    fight, parties, rows = app.session.fight, presets.get_parties(app.settings), []
    name_counts = Counter(map(_format_names, parties.values()))
    add_label = "Add my party" if len(parties) == 1 else "Add"
    error = app.session.get_pending_error()
    for key, party in parties.items():
        names = _format_names(party)
        # An imported backup may add a party with the same names. Its stats distinguish it.
        ambiguous = party if name_counts[names] > 1 else ()
        stats = [h.small[c.name, format_stats(c, fight.options.metric)] for c in ambiguous]
        add_button = render_button(add_label, add_party(key), error=error)
        row = h.li(id=key)[
            h.span[h.b[names], key == PARTY_KEY and h.small["Starts new encounters"], stats],
            add_button if _select_absent(fight, party) else None,
            render_icon_button("close", f"Forget {names}", delete_party(key)),
        ]
        rows.append(row)
    return [h.h2["Kept parties"], h.ul(class_="parties")[rows]] if rows else None


def _get_party(settings: Settings, key: str) -> Party:
    party = presets.get_parties(settings).get(key, ())
    IllegalCommandError.require(party, _NO_PARTY_MESSAGE)
    return party


def _select_absent(fight: Fight, party: Party) -> Party:
    present_names = {c.name for c in fight.creatures}
    return tuple(c for c in party if c.name not in present_names)


def _format_names(party: Party) -> str:
    return format_list([c.name for c in party])
