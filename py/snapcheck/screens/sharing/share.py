"""The Share screen: the open encounter as a link, a QR code or a file."""

import re
from typing import override

import htpy as h

from snapcheck.app.handlers import handler
from snapcheck.app.live_room import append_room, get_hosted_room
from snapcheck.app.loading import create_link_snapshot, describe_omissions
from snapcheck.app.screen import Screen
from snapcheck.app.visibility import PublicScene
from snapcheck.components.controls import create_button, format_bool, render_button
from snapcheck.components.layout import ScreenContent, join_layers
from snapcheck.history.history import History
from snapcheck.illustration import render_picture
from snapcheck.rules.fight import Fight
from snapcheck.screens.file_download import OutgoingFile, download_file
from snapcheck.screens.routes import open_route
from snapcheck.screens.sharing import live_controls
from snapcheck.serialization.files import build_file_snapshot, format_file_name
from snapcheck.serialization.gm_links import GmLink, encode_gm_link
from snapcheck.serialization.links import encode_link
from snapcheck.serialization.player_snapshot import build_player_snapshot, get_public_lines
from snapcheck.serialization.snapshot import serialize_snapshot
from snapcheck.text.recap import format_recap

MAX_CHAT_LINK_LENGTH = 1_900  # Discord's limit for a message is 2,000
MAX_QR_LENGTH = 858  # 97 modules a side: 3 px each on a phone, the minimum for a reliable scan
_LOOPBACK_URL = r"https?://(localhost|[^/]*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])(:\d+)?/"
_LOOPBACK_WARNING = (
    "Other devices cannot open this address: it means this device itself. Send the file, "
    "or have them paste the link under Encounters in their own Snapcheck."
)


class ShareScreen(Screen):
    name = "share"
    _is_for_players = False

    @handler
    def set_audience(self, is_for_players: bool) -> None:
        self._is_for_players = is_for_players

    @handler
    async def copy_link(self) -> None:
        await self._copy_text(self._build_url(), "link")

    @handler
    async def copy_recap(self) -> None:
        await self._copy_text(self._format_recap(), "recap")

    @handler
    async def copy_picture(self) -> None:
        fight = build_player_snapshot("", self.session.history.current_entry).state.fight
        is_copied = await self.app.platform.copy_picture(join_layers(render_picture(fight)))
        error = "This browser would not copy it. Take a screenshot of Menu > Show players."
        self.app.notifications.show_notice("Copied." if is_copied else error)

    @handler
    def send_link(self) -> None:
        self.app.platform.share_link(self.session.encounter.name, self._build_url())

    @handler
    async def save_file(self) -> None:
        name, history = self.session.encounter.name, self.session.history
        if self._is_for_players:
            suffix, snapshot = "-players", build_player_snapshot(name, history.current_entry)
        else:
            suffix, snapshot = "", build_file_snapshot(name, history)
        file = OutgoingFile(format_file_name(name, suffix), [serialize_snapshot(snapshot)])
        await download_file(self.app, file)

    async def _copy_text(self, text: str, element_id: str) -> None:
        """Copy `text` or, if the browser refuses, select it in the element `element_id`."""
        is_copied = await self.app.platform.copy_text(text, element_id)
        error = "This browser would not copy it. It is selected: copy it yourself."
        self.app.notifications.show_notice("Copied." if is_copied else error)

    def _format_recap(self) -> str:
        return format_recap(self.session.encounter.name, self.session.history, get_public_lines)

    def _encode_gm_link(self) -> GmLink:
        max_length = MAX_CHAT_LINK_LENGTH - len(f"{self.app.platform.base_url}#")
        return encode_gm_link(create_link_snapshot(self.session.encounter), max_length)

    def _encode_player_link(self) -> str:
        if (room := get_hosted_room(self.app)) is None:
            return PublicScene.from_encounter(self.session.encounter).link
        # A live link starts from the last scene shown, which may not be the open encounter.
        if scene := self.app.state.public_scene:
            return append_room(scene.link, room.name)
        placeholder = build_player_snapshot("Snapcheck", History.from_fight(Fight()).current_entry)
        return append_room(encode_link(placeholder), room.name)

    def _build_url(self) -> str:
        is_public = self._is_for_players
        fragment = self._encode_player_link() if is_public else self._encode_gm_link().fragment
        return f"{self.app.platform.base_url}#{fragment}"

    @override
    def render_content(self) -> ScreenContent:
        app, is_public = self.app, self._is_for_players
        gm_link = None if is_public else self._encode_gm_link()
        url = f"{app.platform.base_url}#{gm_link.fragment}" if gm_link else self._build_url()
        omissions = describe_omissions(gm_link.omissions) if gm_link else ""
        omission_warning = (
            f"To fit a chat message, this link leaves out {omissions}. Save file keeps everything."
        )
        tabs = [
            create_button(self.set_audience(value), aria_pressed=format_bool(value == is_public))[
                text
            ]
            for text, value in (("For a GM", False), ("For the players", True))
        ]
        url_field = h.label(for_="link")["Link"], h.input(id="link", readonly=True, value=url)
        body = [
            h.div(class_="row tabs")[tabs],
            live_controls.render_live_controls(app) if is_public else None,
            h.p(class_="note")[self._describe_link()],
            h.p(class_="error")[omission_warning] if omissions else None,
            h.p(class_="error")[_LOOPBACK_WARNING] if re.match(_LOOPBACK_URL, url) else None,
            _render_qr_code(url),
            h.div(class_="field")[url_field],
            self._render_chat_section() if is_public else None,
            h.div(class_="row")[render_button("Print a card", open_route("scene-card"))]
            if not is_public and self.session.fight.scene.supports
            else None,
        ]
        is_too_long = len(url) > MAX_CHAT_LINK_LENGTH
        footer = [
            render_button("Save file", self.save_file(), "primary" if is_too_long else None),
            render_button("Send…", self.send_link()) if app.platform.has_share_sheet else None,
            render_button("Copy", self.copy_link(), None if is_too_long else "primary"),
        ]
        return ScreenContent("Share", body, footer)

    def _describe_link(self) -> str:
        scope = "secrets and all"
        if self._is_for_players:
            scope = "with no hidden creatures, difficulties or hit points"
            if get_hosted_room(self.app):
                return f"This link follows the fight, {scope}."
        return f"A snapshot of the encounter as it stands, {scope}. It won’t follow later moves."

    def _render_chat_section(self) -> h.Node:
        buttons = h.div(class_="row")[
            render_button("Copy picture", self.copy_picture()),
            render_button("Copy recap", self.copy_recap()),
        ]
        text_area = h.textarea(id="recap", readonly=True, rows=4, aria_label="Recap")
        return [h.h2["For a chat"], buttons, h.div(class_="field")[text_area[self._format_recap()]]]


def _render_qr_code(url: str) -> h.Element:
    if len(url) > MAX_CHAT_LINK_LENGTH:
        error = "This is too long for a QR code, and chat apps may cut it. Send the file instead."
        return h.p(class_="error")[error]
    if len(url) > MAX_QR_LENGTH:
        return h.p(class_="note")["This is too long for a QR code that a camera could read."]
    return h.canvas(id="qr", role="img", aria_label="QR code", data_qr=url)
