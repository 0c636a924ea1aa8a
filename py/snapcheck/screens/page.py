"""Renders the page as regions that are patched independently."""

import htpy as h
from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.mode import GmMode
from snapcheck.caching import cache_results
from snapcheck.components.controls import (
    create_button,
    render_html,
    render_icon,
    render_icon_button,
)
from snapcheck.components.layout import Page, ScreenContent, render_empty_region
from snapcheck.components.markup import render_template
from snapcheck.history.history import History
from snapcheck.rules.fight import create_default_fight
from snapcheck.screens.play.view import PlayViewModel, render_gm_page, render_play_page
from snapcheck.screens.reveal import render_reveal
from snapcheck.screens.routes import close_screen, open_route
from snapcheck.screens.visibility_badge import render_visibility_badge

_NO_SCREEN = render_html(h.section(id="sheet", hidden=True))


def render_page(app: App) -> Page:
    """Render the state of `app`, without changing it."""
    mode, screen, notifications = app.mode, app.screen, app.notifications
    if not isinstance(mode, GmMode) or app.is_showing_players:
        from snapcheck.screens.sharing.players import render_read_only_page, render_shown_page

        if isinstance(mode, GmMode):  # no notice, because one may name any encounter
            return _add_overlays(render_shown_page(app))
        return _add_overlays(render_read_only_page(app, mode), notifications.format_banner(None))
    page, sheet = render_gm_page(app), _NO_SCREEN
    page.regions["reveal"] = render_reveal(app, app.session.fight)
    if screen:
        page.attributes["data-screen"] = screen.name
        if content := screen.render_content():
            sheet = _render_screen(screen.name, content, render_visibility_badge(app))
    notice = notifications.format_banner(app.store.last_error)
    return _add_overlays(page, notice, notifications.announcement, sheet)


def render_first_paint() -> str:
    """Return the HTML that is shown until Python has loaded, with every control disabled."""
    fight = create_default_fight()
    page = render_play_page(fight.scene.name, History.from_fight(fight), PlayViewModel())
    html = _add_overlays(page).to_html()
    return html.replace("<button ", "<button disabled ").replace("<input ", "<input disabled ")


@handler
def dismiss_notice(app: App) -> None:
    app.notifications.dismiss_banner(app.store.last_error)


@handler
def show_notice(app: App, notice: str) -> None:
    app.notifications.show_notice(notice)


def _add_overlays(
    page: Page, notice: str = "", announcement: str = "", sheet: Markup = _NO_SCREEN
) -> Page:
    live_region = render_template(t'<p id="announcement">{announcement}</p>')
    overlays = {"sheet": sheet, "notice": _render_notice(notice), "announcement": live_region}
    return page._replace(
        regions={"reveal": render_empty_region("reveal")} | page.regions | overlays
    )


def _render_screen(name: str, content: ScreenContent, badge: Markup | None) -> Markup:
    menu = None if name == "menu" else render_icon_button("menu", "Menu", open_route("menu"))
    close = render_icon_button("close", "Close", close_screen())
    section = h.section(id="sheet", aria_labelledby="sheet-title", tabindex=-1, data_focus=name)
    # The id differs for each screen, so that the scroll position is reset.
    body = h.div(
        id=f"screen-{name}", class_="body", tabindex=0, role="group", aria_label="Contents"
    )
    title = h.h1(id="sheet-title", class_="has-badge" if badge else None)[content.title]
    footer = content.footer and h.footer(class_="row")[content.footer]
    return render_html(section[h.header[title, badge, menu, close], body[content.body], footer])


@cache_results(4)
def _render_notice(text: str) -> Markup:
    if not text:
        return render_html(h.div(id="notice"))
    close = create_button(dismiss_notice(), "icon-button", aria_label="Dismiss")[
        render_icon("close")
    ]
    return render_html(h.div(id="notice")[h.p[text], close])
