"""The cover of a published encounter, which opens under its picture."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.state import Route
from snapcheck.components.controls import create_scroll_area, render_button, render_html
from snapcheck.rules.commands import ReplaceParty
from snapcheck.rules.fight import Fight
from snapcheck.screens.play.panels import open_panel
from snapcheck.storage.settings import PARTY_KEY
from snapcheck.text.formatting import format_list


@handler
async def use_own_party(app: App) -> None:
    """Replace the party with the default one or, if none is kept, make room for a new one."""
    await app.platform.fetch_code()
    from snapcheck.storage.presets import adapt_party

    party, notice = adapt_party(app.settings, PARTY_KEY, app.session.fight.options)
    replaced = [c.name for c in app.session.fight.creatures if c.side == "party"]
    if party or replaced:
        app.session.execute_command(ReplaceParty(party))
    app.session.set_panel(None)
    if not party:
        notice = "You have no kept party yet. Paste or add your heroes, then tap Play."
        app.request_screen(Route("edit"))
    removal = f"Removed {format_list(replaced)}." if replaced else ""
    app.notifications.show_notice(f"{removal} {notice}".strip())


def render_cover(name: str, fight: Fight, *, is_edited: bool) -> Markup:
    """Once the encounter `is_edited`, its party may be the reader's, so it is not replaced."""
    cover = fight.cover
    body = create_scroll_area("About this encounter", "body")[
        cover.introduction and h.p(class_="introduction")[cover.introduction],
        cover.gm_notes and h.p[h.b["For the GM: "], cover.gm_notes],
    ]
    buttons = [render_button("Back to the fight", open_panel(None), "primary")]
    if fight.initial_state is None and not is_edited:
        buttons = [
            render_button("Play as it is", open_panel(None)),
            render_button("Play with my party", use_own_party(), "primary"),
        ]
    header = h.header[h.div[h.h2[name], cover.author and h.p[f"By {cover.author}"]]]
    card = h.section(
        id="dock", class_="card cover", aria_label="Cover", tabindex=-1, data_focus="cover"
    )
    return render_html(card[header, body, h.div(class_="row")[buttons]])
