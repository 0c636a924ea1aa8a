"""The players' view. In every mode it renders only the result of `build_player_snapshot`."""

from collections.abc import Sequence
from typing import override

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.loading import resume_latest
from snapcheck.app.mode import (
    LiveViewerMode,
    ReadOnlyMode,
    SecondWindowMode,
    SnapshotMode,
    ViewerState,
)
from snapcheck.app.screen import Screen
from snapcheck.components import log
from snapcheck.components.controls import Control, render_control, render_html, render_icon_button
from snapcheck.components.dice import render_die
from snapcheck.components.layout import Page, render_empty_region
from snapcheck.history.entry import LogLine
from snapcheck.illustration import render_picture
from snapcheck.illustration.focus import Focus
from snapcheck.rules import turn_order
from snapcheck.rules.creature import Creature
from snapcheck.rules.ending import has_ended
from snapcheck.rules.fight import Fight
from snapcheck.screens.play.actions import list_prices
from snapcheck.screens.play.ending import render_summary
from snapcheck.screens.play.fallers import render_public_fallers
from snapcheck.screens.play.gauge import render_gauge
from snapcheck.screens.play.stakes import render_stakes
from snapcheck.screens.play.view import get_main_attributes, render_title_bar
from snapcheck.screens.reveal import render_reveal, toggle_viewer_sound
from snapcheck.screens.routes import close_screen
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.text.captions import describe_scene, format_caption
from snapcheck.text.formatting import format_list

_GM_REGIONS = {
    region: render_empty_region(region)
    for region in ("stakes", "roster", "selection", "dock", "controls", "log")
}
_VIEWER_STATUSES: dict[ViewerState, str] = {
    "on": "Live",
    "waiting": "Not connected: the GM is away, or has stopped this link",
    "no-relay": "Not connected: no relay can be used from here. It keeps trying",
    "unreachable": "Not connected: the devices cannot reach each other. Try the GM’s Wi-Fi",
    "idle": "An earlier scene: the GM is showing nothing yet",
    "outdated": "Not live: the GM has a newer Snapcheck. Reload to update",
    "unreadable": "Not live: the GM’s latest scene will not open",
    "stopped": "The GM has stopped this link",
    "failed": "Not live: this page cannot connect",
}
_DISCONNECTED_STATUS = "Not connected: the GM’s tab is closed or asleep"
_NO_SCENE_MESSAGE = "The GM is showing nothing yet."
_NO_GM_MESSAGE = (
    "This window follows a GM’s Snapcheck in this same browser, and none is open. "
    "On another device, ask the GM for Share, then For the players."
)


class PlayersScreen(Screen):
    """The view on the GM's device. It has no content: `render_shown_page` renders the page."""

    name = "players"

    @override
    def render_content(self) -> None:
        return None


@handler
async def close_snapshot(app: App) -> None:
    await resume_latest(app)


def render_shown_page(app: App) -> Page:
    link = h.a(class_="button", href=f"#players-{app.tab_id}", target="_blank")["Second window"]
    close_button = render_icon_button("close", "Close", close_screen())
    buttons = render_html([None if app.platform.is_iphone_app else link, close_button])
    if app.state.public_scene is None:  # it was not restored after a reload
        return _render_placeholder(_NO_SCENE_MESSAGE, buttons)
    return _render_snapshot(app.state.public_scene.snapshot, buttons)


def render_read_only_page(app: App, mode: ReadOnlyMode) -> Page:
    if mode.snapshot is None:
        assert isinstance(mode, SecondWindowMode)
        return _render_placeholder(
            _NO_SCENE_MESSAGE if mode.is_connected else _NO_GM_MESSAGE, Markup()
        )
    buttons, status, is_live = Markup(), "", False
    if isinstance(mode, SecondWindowMode):
        status, is_live = "" if mode.is_connected else _DISCONNECTED_STATUS, mode.is_connected
    elif isinstance(mode, LiveViewerMode):
        status, is_live = _VIEWER_STATUSES[mode.state], mode.state == "on"
    if not isinstance(mode, SnapshotMode):
        is_on = app.state.has_viewer_sound
        sound = Control("Sound", toggle_viewer_sound(), css_class="icon-button", is_pressed=is_on)
        buttons += render_control(sound._replace(icon="sound" if is_on else "muted"))
    if not isinstance(mode, SecondWindowMode) and mode.can_close:
        buttons += render_icon_button("close", "Close", close_snapshot())
    page = _render_snapshot(mode.snapshot, buttons, status, is_live=is_live)
    page.regions["reveal"] = render_reveal(app, mode.snapshot.state.fight)
    return page


def _render_snapshot(
    snapshot: Snapshot, buttons: Markup, status: str = "", *, is_live: bool = False
) -> Page:
    fight, turn_state = snapshot.state.fight, snapshot.turn_state
    lines = snapshot.log[-1] if snapshot.log else ()
    turn = _format_turn(fight, turn_state.turn_ids)
    targets = _select_creatures(fight, turn_state.saving_throw_ids)
    facts = [
        ("turn", "Turn", turn),
        ("next", "Next", _format_turn(fight, turn_state.upcoming_ids)),
        ("saving", "Must save", format_list([c.name for c in targets])),
        ("down", "Down", format_list([c.name for c in fight.creatures if c.is_down])),
    ]
    rows = [h.p(class_=style)[h.small[label], " ", text] for style, label, text in facts if text]
    subtitle = " · ".join(filter(None, [f"Round {fight.round}", status]))
    regions = _GM_REGIONS | {
        "bar": render_title_bar(snapshot.title, subtitle, buttons),
        "caption": log.render_caption(format_caption(lines)),
        "gauge": render_gauge(fight.scene, fight.collapse, None),
        "fallers": render_public_fallers(fight),
        "roster": render_html(h.div(id="roster", class_="turn-status")[rows]),
        "stakes": render_stakes(fight),
        "selection": _render_prices(fight),
        "dock": _render_check(lines, fight.options.check_die, turn_state.is_check_due),
    }
    if has_ended(fight):
        summary = h.section(id="dock", class_="card ending")[render_summary(fight)]
        regions |= _GM_REGIONS | {"dock": render_html(summary)}
    attributes = get_main_attributes(fight) | {"data-screen": "players", "data-turn": turn}
    focus = Focus(current_ids=turn_state.turn_ids, next_ids=turn_state.upcoming_ids)
    layers = render_picture(fight, focus, describe_scene(fight))
    return Page(attributes, layers, regions, is_live)


def _select_creatures(fight: Fight, creature_ids: Sequence[int]) -> list[Creature]:
    id_set = set(creature_ids)
    return [c for c in fight.creatures if c.id in id_set]


def _format_turn(fight: Fight, creature_ids: Sequence[int]) -> str:
    creatures = _select_creatures(fight, creature_ids)
    return turn_order.format_label(fight, creatures) if creatures else ""


def _render_check(lines: Sequence[LogLine], sides: int, is_due: bool) -> Markup:
    """Render the die of the latest check, or a placeholder while it is being rolled."""
    if is_due:
        return render_html(h.div(id="dock", class_="check suggested")[h.b["?"], h.p["Check"]])
    if not (faces := [line.die for line in lines if line.die]):
        return render_empty_region("dock")
    die = render_die(faces[-1], sides)
    return render_html(h.div(id="dock", class_="check")[die, h.p[f"Check: {faces[-1]}"]])


def _render_prices(fight: Fight) -> Markup:
    """Render what each kind of action would do to the odds, since the players choose them."""
    prices = [
        h.li(class_=control.css_class)[h.b[control.label], " ", h.small[" · ".join(control.notes)]]
        for control in list_prices(fight)
    ]
    if not prices:
        return render_empty_region("selection")
    return render_html(h.ul(id="selection", class_="prices", aria_label="Actions")[prices])


def _render_placeholder(message: str, buttons: Markup) -> Page:
    regions = {region: render_empty_region(region) for region in ("caption", "fallers")}
    regions["bar"] = render_title_bar("Snapcheck", "Waiting for the GM", buttons)
    regions["gauge"] = render_html(h.div(id="gauge")[h.p(role="status")[message]])
    attributes = dict.fromkeys(("data-momentum", "data-round", "data-stage"), "")
    return Page(attributes | {"data-screen": "players"}, (), regions | _GM_REGIONS)
