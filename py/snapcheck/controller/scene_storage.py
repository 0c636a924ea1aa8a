"""Stores the scene that the players last saw, so that a reload shows them the same one.

Each tab that has had an audience has a setting. Its NavigationState holds a copy, in case storage
fails.
"""

import time
from contextlib import suppress

from snapcheck.app.app import App
from snapcheck.app.live_room import has_audience
from snapcheck.app.visibility import PublicScene
from snapcheck.rules.errors import UserError
from snapcheck.storage.settings import SHOWN_SCENE, ShownScene

MAX_STORED_SCENES = 8


def _get_shown_scene(app: App) -> ShownScene | None:
    return app.settings.get_value(SHOWN_SCENE.with_suffix(app.tab_id))


def save_scene(app: App) -> None:
    scene, stored = app.state.public_scene, _get_shown_scene(app)
    if not (scene and (stored or has_audience(app) or app.is_showing_players)):
        return
    if not stored:
        _delete_oldest_scenes(app)
    if not stored or (stored.encounter_id, stored.link) != (scene.encounter_id, scene.link):
        shown = ShownScene(time.time(), scene.encounter_id, scene.link)
        app.set_setting(SHOWN_SCENE.with_suffix(app.tab_id), shown)


def restore_scene(app: App, fallback: ShownScene | None) -> None:
    """Restore the later of the stored scene and `fallback`, if it can be decoded."""
    if shown := max(filter(None, [_get_shown_scene(app), fallback]), default=None):
        with suppress(UserError):
            scene = PublicScene(shown.encounter_id, shown.link)
            if scene.snapshot.is_public:
                app.set_public_scene(scene)
                app.set_setting(SHOWN_SCENE.with_suffix(app.tab_id), shown)


def _delete_oldest_scenes(app: App) -> None:
    """Make room for one more. A closing tab cannot delete its own, as it may be reloading."""
    texts = app.settings.find_texts(SHOWN_SCENE.key)
    keys = sorted(texts, key=lambda key: SHOWN_SCENE.decode(texts[key]) or (), reverse=True)
    for key in keys[MAX_STORED_SCENES - 1 :]:
        app.container.set_setting(key, "")
