"""Changes to the open encounter's scene, length and options, shared by several screens."""

from collections.abc import Sequence
from contextlib import suppress

from snapcheck.app.app import App
from snapcheck.app.loading import make_name_unique
from snapcheck.app.session import NAME_KEY, EncounterSession
from snapcheck.history.entry import ExternalChange
from snapcheck.history.history import History
from snapcheck.rules.commands import Prepare
from snapcheck.rules.errors import UserError
from snapcheck.rules.fight import Fight
from snapcheck.rules.names import split_name
from snapcheck.rules.scene import Scene
from snapcheck.text.measurements import format_height


def apply_configuration(
    session: EncounterSession,
    command: Prepare,
    changes: Sequence[ExternalChange] = (),
    new_name: str = "",
) -> None:
    """Execute `command`, and show its side effects in a notice.

    It applies to the fight before the latest setup entries, so a reverted change loses nothing.
    An encounter that is named after its scene is renamed, to `new_name` or else the new scene's.
    """
    name, scene_name = session.encounter.name, session.fight.scene.name
    if command.scene.name != scene_name and scene_name in (name, split_name(name)[0]):
        changes = [*changes, ExternalChange(NAME_KEY, name, new_name or command.scene.name)]
    command = command._replace(base_fight=session.history.get_fight_before_setup())
    session.execute_command(command, changes)
    texts = [line.text for line in session.history.current_entry.lines if line.severity != "detail"]
    session.notifications.show_notice(" ".join(texts))


def use_scene(
    session: EncounterSession, scene: Scene, changes: Sequence[ExternalChange] = ()
) -> None:
    if scene != session.fight.scene:
        command = Prepare.from_fight(session.fight)._replace(scene=scene)
        apply_configuration(session, command, changes)


async def pick_scene(app: App, scene: Scene) -> None:
    """Switch to `scene`. An airship has an unknown depth (G4); leaving it restores the last one."""
    name, session = await make_name_unique(app, scene.name, is_own=True), app.session
    fight, depth = session.fight, session.fight.depth
    if scene.picture == "airship":
        depth = None
    elif fight.scene.picture == "airship" and depth is None:
        depth = _find_previous_depth(session.history)
    if scene != fight.scene:
        command = Prepare.from_fight(fight)._replace(scene=scene, depth=depth)
        apply_configuration(session, command, new_name=name)
    if scene != fight.scene and depth != fight.depth:
        old, new = (format_height(feet, fight.options.metric) for feet in (fight.depth, depth))
        notice = f"Depth: falls are now from {new}, not {old}. {app.notifications.notice}"
        app.notifications.show_notice(notice.strip())


def _find_previous_depth(history: History) -> int | None:
    with suppress(UserError):  # a corrupt entry
        for entry in history.iterate_log():
            if entry.kind != "log" and entry.state.fight.scene.picture != "airship":
                return entry.state.fight.depth
    return Fight.depth
