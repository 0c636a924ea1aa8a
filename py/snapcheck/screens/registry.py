"""Opens the screen for a route. Only the menu's code is downloaded before the page is ready."""

from snapcheck.app.app import App
from snapcheck.app.screen import Screen
from snapcheck.app.state import Route
from snapcheck.caching import cache_results


async def open_screen(app: App, route: Route) -> None:
    """Download the code for `route`, and show its screen unless a later tap has cancelled it."""
    if route.name != "menu" and not app.platform.has_all_code:
        app.notifications.show_notice("Downloading that screen…")
        await app.platform.fetch_code()
        if app.state.route is not route:
            return
        app.notifications.show_notice("")
    if route.name == "new-encounter":
        from snapcheck.screens.library.encounters import open_new_encounter

        await open_new_encounter(app)
    elif route.name == "players":
        app.session.show_to_players()
    elif route.name == "menu" and app.platform.has_all_code:
        app.platform.call_after_paint(lambda: _warm_editor_caches(app))
    screen = _create_screen(app, route)
    if task := screen.reload_data():
        await task
    app.show_screen(screen)


@cache_results(1)  # so that it runs once
def _warm_editor_caches(app: App) -> None:
    """Edit encounter is the slowest screen to render, so do that while the GM reads the menu."""
    if app.open_encounter_id:
        _create_screen(app, Route("edit")).render_content()


def _create_screen(app: App, route: Route) -> Screen:
    match route.name:
        case "menu":
            from snapcheck.screens.menu import MenuScreen

            return MenuScreen(app)
        case "edit" | "new-encounter":
            from snapcheck.screens.editor.encounter import EditScreen

            return EditScreen(app)
        case "creature":
            from snapcheck.screens.editor.creature import CreatureScreen

            return CreatureScreen(app, route.creature_id)
        case "new-creature":
            from snapcheck.screens.editor.creature import NewCreatureScreen

            return NewCreatureScreen(app)
        case "scene":
            from snapcheck.screens.editor.scene import SceneScreen

            return SceneScreen(app)
        case "tags":
            from snapcheck.screens.play.tags import TagsScreen

            return TagsScreen(app, route.creature_id)
        case "initiative":
            from snapcheck.screens.play.initiative import InitiativeScreen

            return InitiativeScreen(app)
        case "overrule":
            from snapcheck.screens.play.overrule import OverruleScreen

            return OverruleScreen(app)
        case "log":
            from snapcheck.screens.play.log import LogScreen

            return LogScreen(app)
        case "encounters":
            from snapcheck.screens.library.encounters import EncountersScreen

            return EncountersScreen(app)
        case "share":
            from snapcheck.screens.sharing.share import ShareScreen

            return ShareScreen(app)
        case "scene-card":
            from snapcheck.screens.sharing.scene_card import SceneCardScreen

            return SceneCardScreen(app)
        case "players":
            from snapcheck.screens.sharing.players import PlayersScreen

            return PlayersScreen(app)
        case "forecast":
            from snapcheck.screens.reference.forecast import ForecastScreen

            return ForecastScreen(app)
        case "falling" | "falling-here":
            from snapcheck.screens.reference.falling import FallingScreen

            return FallingScreen(app, route.name == "falling-here")
        case "rules":
            from snapcheck.screens.reference.rules import RulesScreen

            return RulesScreen(app, route.rule_code)
