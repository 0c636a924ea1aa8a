"""Handlers that open and close screens. No screen imports another to open it."""

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.state import Route, RouteName


@handler
def open_route(app: App, name: RouteName, creature_id: int = 0) -> None:
    app.request_screen(Route(name, creature_id))


@handler
def open_rule(app: App, rule_code: str) -> None:
    app.request_screen(Route("rules", rule_code=rule_code))


@handler
def close_screen(app: App) -> None:
    app.show_screen(None)


@handler
def close_topmost(app: App) -> None:
    """Close the screen or the panel. If neither is open, clear the selection."""
    if app.open_encounter_id:
        if not (app.screen or app.session.play.panel):
            app.session.select_creature(None)
        if not app.screen:
            app.session.set_panel(None)
        app.show_screen(None)
