"""Opens a link, and asks the GM to choose if it conflicts with a saved encounter."""

from typing import override

import htpy as h

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.live_room import extract_room
from snapcheck.app.loading import load_encounter, open_player_snapshot, open_snapshot, show_cover
from snapcheck.app.screen import Screen
from snapcheck.components.controls import render_button
from snapcheck.components.layout import ScreenContent
from snapcheck.rules.errors import UserError
from snapcheck.screens.routes import close_screen
from snapcheck.serialization.gm_links import is_subset
from snapcheck.serialization.links import decode_link, extract_link, get_fingerprint
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.storage.records import is_valid_id
from snapcheck.text.formatting import summarize_fight


async def open_link(app: App, text: str) -> None:
    link = extract_link(text)
    snapshot, fingerprint = decode_link(link), get_fingerprint(link)
    if snapshot.is_public:
        open_player_snapshot(app, snapshot, extract_room(text))
        return
    ids = [metadata.id for metadata in await app.store.find_by_link(fingerprint)]
    if is_valid_id(snapshot.encounter_id):  # prefer the encounter that the link was made from
        ids.insert(0, snapshot.encounter_id)
    for encounter_id in ids:
        try:
            encounter = await load_encounter(app, encounter_id)
        except UserError:
            continue
        app.open_encounter(encounter)
        saved, linked = encounter.history.current_state, snapshot.state
        is_same = is_subset(linked.fight, saved.fight) and linked.pending == saved.pending
        if is_same:
            show_cover(app)
        else:
            app.show_screen(LinkConflictScreen(app, snapshot, fingerprint))
        return
    open_snapshot(app, snapshot, fingerprint)


class LinkConflictScreen(Screen):
    """Offers the saved encounter, which is already open, or a new copy from the link."""

    name = "again"

    def __init__(self, app: App, snapshot: Snapshot, fingerprint: str) -> None:
        super().__init__(app)
        self._snapshot, self._fingerprint = snapshot, fingerprint

    @handler
    def open_copy(self) -> None:
        open_snapshot(self.app, self._snapshot, self._fingerprint)

    @override
    def render_content(self) -> ScreenContent:
        name, linked_fight = self.session.encounter.name, self._snapshot.state.displayed_fight
        body = [
            h.p(class_="lead")[f"This link leads to “{name}”, which is saved here and differs."],
            h.p[h.b["Continue"], f" with the saved fight: {summarize_fight(self.session.fight)}."],
            h.p[h.b["Start over"], f" from the link: {summarize_fight(linked_fight)}."],
            h.p(class_="note")["Either way, the saved fight stays under Encounters."],
        ]
        footer = [
            render_button("Start over", self.open_copy()),
            render_button("Continue", close_screen(), "primary"),
        ]
        return ScreenContent("Welcome back", body, footer)
