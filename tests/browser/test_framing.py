"""Each picture keeps every token visible at any height."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from snapcheck.rules.builtin_scenes import AIRSHIP, BRIDGE, MINE
from snapcheck.rules.creature import Creature
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Fight
from tests.browser import gm

FIGHT = Fight(
    creatures=(
        Creature(1, "Fighter", "party", 0, hp=30),
        Creature(2, "Wizard", "party", 5, status="falling", fall=Fall()),
        Creature(3, "Gnoll 1", "foes", 7, hp=22),
        Creature(4, "Gnoll 2", "foes", 7, hp=22),
        Creature(5, "Ogre", "foes", 12, hp=59, size="large"),
        Creature(6, "Dragon", "foes", 13, hp=200, size="huge"),
    ),
)
LIST_HIDDEN_TOKENS_JS = """async (height) => {
  const scene = document.getElementById("scene");
  document.getElementById("view").style.height = `${height}px`;
  do await new Promise(requestAnimationFrame);
  while (scene.clientHeight !== height);
  const view = scene.getBoundingClientRect();
  const buttons = [...document.querySelectorAll("#bar button")];
  const overlaps = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const isObscured = (box) =>
    box.left < view.left - 1 || box.right > view.right + 1 || box.top < view.top - 1 ||
    buttons.some((button) => overlaps(box, button.getBoundingClientRect()));
  const isUnderCaption = (token) =>
    token.querySelector("text").getBoundingClientRect().bottom > view.bottom - 44;
  return [...scene.querySelectorAll("[data-creature]")]
    .filter((token) => isObscured(token.getBoundingClientRect()) || isUnderCaption(token))
    .map((token) => token.dataset.creature);
}"""


@pytest.mark.parametrize("lost", [(), (3,), (0, 1), (2, 3)])
def test_no_token_is_clipped_or_under_button(new_page, new_profile, site_url, lost):
    fight = replace(FIGHT, lost=lost, momentum=6)
    fight = replace(fight, momentum=fight.collapse.normalize_momentum().momentum)
    profile = new_profile(reduced_motion="reduce")
    page = new_page(gm.create_link(site_url, fight), profile=profile)
    assert page.locator("[data-creature=Dragon]").count()
    for height in (440, 360, 255, 210, 160):
        assert page.evaluate(LIST_HIDDEN_TOKENS_JS, height) == [], height


@pytest.mark.parametrize(
    ("scene", "lost"),
    [(BRIDGE, ()), (BRIDGE, (0, 1)), (AIRSHIP, ()), (AIRSHIP, (2, 3)), (MINE, ())],
    ids=["bridge", "ladder", "airship", "hanging-gondola", "mine"],
)
def test_no_airborne_token_is_clipped_or_under_button(new_page, new_profile, site_url, scene, lost):
    creatures = (
        Creature(1, "Gnoll", "foes", 11, hp=22),
        Creature(2, "Dragon", "foes", 11, "flying", flies=True, size="gargantuan"),
        Creature(3, "Fighter", "party", 11, "carried", carrier_id=2),
        Creature(4, "Wizard", "party", 0, "flying", flies=True),
    )
    fight = Fight(scene, lost=lost, creatures=creatures)
    fight = replace(fight, momentum=fight.collapse.normalize_momentum().momentum)
    page = new_page(gm.create_link(site_url, fight), profile=new_profile(reduced_motion="reduce"))
    expect(page.locator("[data-creature][data-status=flying]")).to_have_count(2)
    for height in (440, 338, 265):
        assert page.evaluate(LIST_HIDDEN_TOKENS_JS, height) == [], height


COUNT_COVERED_TOKENS_JS = """() => {
  const getBoxes = (selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
  const panels = getBoxes(".faller, .turn-status p, #gauge, #caption p, #bar :is(a, button)");
  return getBoxes("[data-creature] > text").filter((a) =>
    panels.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
  ).length;
}"""


@pytest.mark.parametrize("lost", [(2, 3), (0, 1, 2, 3)])
def test_players_view_overlays_cover_no_faller(new_page, new_profile, site_url, lost):
    fallers = tuple(
        Creature(n, f"Hero {n}", "party", n, status="falling", fall=Fall(300, 1 + n % 3))
        for n in range(1, 11)
    )
    fight = Fight(creatures=fallers, lost=lost, turn=(1,))
    fight = replace(fight, momentum=fight.collapse.normalize_momentum().momentum)
    page = new_page(gm.create_link(site_url, fight), profile=new_profile(reduced_motion="reduce"))
    gm.tap_buttons(page, "Menu", "Show players")
    expect(page.locator(".faller")).to_have_count(3)
    for width, height in ((844, 390), (1280, 720), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        gm.wait_for_picture(page)
        assert page.evaluate(COUNT_COVERED_TOKENS_JS) == 0, width
