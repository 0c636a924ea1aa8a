"""H5 on a phone: a card that exposes a hidden creature warns of it, and Reveal is visible."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from snapcheck.history.play_state import run_command
from snapcheck.rules import commands as do
from snapcheck.rules.builtin_scenes import BRIDGE, LABORATORY
from snapcheck.rules.fight import create_default_fight
from snapcheck.serialization.links import encode_link
from snapcheck.serialization.snapshot import Snapshot
from tests.browser import gm

CARDS = {
    "plank": (BRIDGE, (), do.EndRound(), ((1,), (6,))),
    "flask": (LABORATORY, (), do.EndRound(), ((1,), (6,))),
    "ladder": (BRIDGE, (0,), do.Cut(1), ()),
    "slam": (BRIDGE, (0,), do.Cut(1), ((0, 0, 0), (-1,) * 6)),
}


@pytest.mark.parametrize("card_name", CARDS)
def test_reveal_is_in_view_and_survives_reload(card_name, new_page, site_url, wait_until_ready):
    scene, lost, command, answers = CARDS[card_name]
    fight = replace(create_default_fight(), scene=scene, lost=lost)
    fight = fight.with_creatures(replace(fight.creatures[-1], hidden=True))
    page = new_page(f"{site_url}#{encode_link(Snapshot(run_command(fight, command, answers)[0]))}")
    expect(gm.get_card(page)).to_contain_text("gives away hidden Gnoll 3")
    expect(gm.get_button(page, "Reveal")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-accept]")).to_be_in_viewport(ratio=1)
    gm.tap_buttons(page, "Reveal")
    expect(page.locator("#pic-token-6")).not_to_contain_class("hidden")
    page.reload()
    wait_until_ready(page)
    expect(page.locator("#pic-token-6")).not_to_contain_class("hidden")
