"""The scene's card, which prints on half a page."""

from typing import override

import htpy as h

from snapcheck.app.handlers import handler
from snapcheck.app.loading import create_link_snapshot, describe_omissions
from snapcheck.app.screen import Screen
from snapcheck.components.controls import render_button
from snapcheck.components.layout import ScreenContent
from snapcheck.history.play_state import run_command
from snapcheck.rules.commands import StartOver
from snapcheck.rules.fight import Fight
from snapcheck.rules.saving_throws import get_base_difficulty, get_saving_throw_name
from snapcheck.rules.scene import Slot
from snapcheck.screens.sharing.share import MAX_CHAT_LINK_LENGTH
from snapcheck.serialization.gm_links import encode_gm_link
from snapcheck.text import formatting
from snapcheck.text.rules_summary import TRIGGERS, describe_check

_QR_CODE_CAPTION = "For a GM only: it opens the whole encounter, secrets included."
_NO_QR_CODE_NOTE = "This encounter is too long for a QR code. Share its file."


class SceneCardScreen(Screen):
    name = "scene-card"

    @handler
    def print_card(self) -> None:
        self.app.platform.print_page()

    @override
    def render_content(self) -> ScreenContent:
        encounter, prefix = self.session.encounter, self.app.platform.base_url
        fight, snapshot = self.session.fight, create_link_snapshot(encounter)
        if fight.initial_state:  # a card publishes the scene, not the fight in progress
            snapshot = snapshot._replace(state=run_command(fight, StartOver())[0])
        link = encode_gm_link(snapshot, MAX_CHAT_LINK_LENGTH - len(prefix) - 1)
        omissions = describe_omissions(link.omissions)
        caption = _QR_CODE_CAPTION + f" It leaves out {omissions}." * bool(omissions)
        url, cover = f"{prefix}#{link.fragment}", fight.cover
        actions = [
            h.p[h.b[sign], " ", ", ".join(labels)]
            for effect, sign in formatting.EFFECT_SIGNS.items()
            if (labels := [a.label for a in fight.scene.actions if a.effect == effect])
        ]
        rows = [
            h.tr[h.th(scope="row")[trigger], h.td[_describe_consequence(fight, slot)]]
            for slot, trigger in TRIGGERS.items()
        ]
        check = describe_check(fight.scene, fight.options)
        card = h.article(class_="scene-card")[
            h.figure[
                h.canvas(id="qr", role="img", aria_label="QR code", data_qr=url),
                h.figcaption(class_="note")[caption],
            ]
            if len(url) <= MAX_CHAT_LINK_LENGTH
            else h.p(class_="note")[_NO_QR_CODE_NOTE],
            h.h2[encounter.name],
            cover.author and h.p(class_="note")[f"By {cover.author}"],
            cover.introduction and h.p(class_="introduction")[cover.introduction],
            h.div[actions, h.p[check]],
            h.table(class_="consequences")[rows],
        ]
        return ScreenContent(
            "Scene card", card, render_button("Print", self.print_card(), "primary")
        )


def _describe_consequence(fight: Fight, slot: Slot) -> h.Node:
    scene, consequence = fight.scene, fight.scene.get_consequence(slot)
    text = formatting.describe_consequence(scene, slot, ())
    text += f" {formatting.describe_targets(scene, slot)}"
    if consequence.targets == "nobody" or not consequence.has_saving_throw:
        return text
    has_difficulty = fight.options.saving_throw_method == "bonus"
    difficulty = f", difficulty {get_base_difficulty(fight, slot)}" * has_difficulty
    return [text, " ", h.b[get_saving_throw_name(fight, slot) + difficulty]]
