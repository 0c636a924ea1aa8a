"""The card that closes a fight, and the controls that lead to it and away from it."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.session import EncounterSession
from snapcheck.components.controls import Control, create_scroll_area, render_button, render_html
from snapcheck.components.layout import join_layers
from snapcheck.illustration import render_picture
from snapcheck.rules import commands, preconditions
from snapcheck.rules.ending import is_decided
from snapcheck.rules.fight import Fight
from snapcheck.screens.routes import open_route
from snapcheck.serialization.player_snapshot import build_player_snapshot
from snapcheck.text.ending import format_ending, format_ending_title, summarize_ending

_TEXT_FIELD_ID = "ending-text"


@handler
def resolve_all_falls(session: EncounterSession) -> None:
    session.execute_and_deselect(commands.ResolveAllFalls())


@handler
def set_finished(session: EncounterSession, is_finished: bool) -> None:
    session.execute_and_deselect(commands.Finish(is_finished))


@handler
def restart_fight(session: EncounterSession) -> None:
    if session.fight.initial_state:
        session.force_command(commands.StartOver())
    else:
        session.notifications.show_notice("Nothing has happened yet: it is as it was prepared.")


@handler
async def copy_ending_text(app: App) -> None:
    is_copied = await app.platform.copy_text(format_public_ending(app.session), _TEXT_FIELD_ID)
    app.notifications.show_notice("Copied." if is_copied else "This browser would not copy it.")


@handler
async def copy_ending_picture(app: App) -> None:
    fight = _get_public_fight(app.session)
    card = render_html(h.section(class_="card ending")[render_summary(fight)])
    is_copied = await app.platform.copy_picture(join_layers(render_picture(fight)) + card)
    error = "This browser would not copy it. Take a screenshot of Menu > Show players."
    app.notifications.show_notice("Copied." if is_copied else error)


def format_public_ending(session: EncounterSession) -> str:
    return format_ending(session.encounter.name, _get_public_fight(session))


def get_ending_offer(fight: Fight) -> Control | None:
    """Return the control that brings `fight` to its end, if that is near."""
    if not preconditions.get_resolve_all_error(fight):
        # While there is ground, or for a fall on its own, play is likelier to go on.
        css_class = "primary" if fight.stage == "final" else None
        return Control("Resolve falls", resolve_all_falls(), css_class=css_class)
    return Control("Finish", set_finished(True), css_class="primary") if is_decided(fight) else None


def list_closing_controls(fight: Fight) -> list[Control]:
    return [
        Control("Play on", set_finished(False)),
        *[Control("Start over", restart_fight())] * bool(fight.initial_state),
        Control("New encounter", open_route("new-encounter")),
    ]


def render_summary(fight: Fight) -> Markup:
    rows = [h.p[h.b[label], " ", text] for label, text in summarize_ending(fight)]
    return render_html(
        [h.h2[format_ending_title(fight)], create_scroll_area("How it ended", "body")[rows]]
    )


def render_ending_card(fight: Fight, public_text: str) -> Markup:
    """Render the GM's card. What is copied is the players' version, `public_text`."""
    buttons = [
        render_button("Copy text", copy_ending_text()),
        render_button("Copy picture", copy_ending_picture()),
    ]
    if not fight.creatures and fight.stage == "final" and fight.scene.final.harm == "fall":
        buttons.append(render_button("Track the fall", open_route("falling-here"), "primary"))
    # Over plain http, only a field's text can be copied.
    field = h.textarea(
        id=_TEXT_FIELD_ID, class_="visually-hidden", readonly=True, tabindex=-1, aria_hidden="true"
    )
    card = h.section(id="dock", class_="card ending", aria_label="The ending")
    return render_html(
        card[render_summary(fight), h.div(class_="row")[buttons], field[public_text]]
    )


def _get_public_fight(session: EncounterSession) -> Fight:
    return build_player_snapshot("", session.history.current_entry).state.fight
