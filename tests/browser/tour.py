"""Visits every screen and every kind of card, for checks that apply to them all."""

from dataclasses import replace

from snapcheck.rules.fight import create_default_fight
from tests.browser import gm

LONG_NAME = "Wilhelmina Featherstonehaugh-Cholmondeley, Warden of the Northern Marches, III"


def create_long_name_fight():
    fight = create_default_fight()
    wizard = replace(fight.creatures[2], name=LONG_NAME, hp=30, flies=True)
    return replace(fight, gaps=(6,)).with_creatures(wizard)


def visit_all_screens(page):
    """Yield the name of each screen or card while `page` shows it."""
    gm.toggle_own_dice(page)
    yield "play"
    gm.select_creature(page, LONG_NAME)
    yield "selected"
    gm.tap_buttons(page, "More")
    yield "More"
    gm.tap_buttons(page, "Close")
    for panel in ("Place", "Attack a rope", "Add a creature"):
        gm.tap_buttons(page, "More", panel)
        yield panel
        gm.tap_buttons(page, "Close")
    gm.tap_buttons(page, "Damage", "4")
    yield "keypad"
    gm.tap_buttons(page, "Deal")
    gm.select_creature(page, LONG_NAME)
    gm.tap_buttons(page, "More", "Tag")
    yield "tags"
    gm.tap_buttons(page, "prone", "Menu", "Initiative")
    for name, number in ((LONG_NAME, "20"), ("Fighter", "5"), ("Rogue", "5"), ("Gnoll", "20")):
        page.get_by_label(name, exact=True).fill(number)
    gm.get_button(page, "Put Gnoll before Wilhelmina").wait_for()
    yield "Initiative"
    gm.tap_buttons(page, "Start")
    yield "turns"
    gm.select_creature(page, "Gnoll 1")
    yield "target"
    gm.tap_buttons(page, "Swing sword", "8")
    gm.select_creature(page, "Gnoll 2")
    yield "keypad after an attack"
    while gm.get_button(page, "Next").count() or page.locator("#chips .tags").count():
        gm.tap_buttons(page, "Undo")
    gm.select_creature(page, LONG_NAME)
    gm.tap_buttons(page, "Jump gap")
    yield "jump"
    gm.accept_card(page)
    yield "check"
    gm.tap_faces(page, 3)
    yield "victim"
    gm.tap_faces(page, 3)
    gm.mark_failed(page, "Wilhelmina")
    yield "plank saving throw"
    gm.accept_card(page)
    yield "a faller"
    gm.tap_buttons(page, "Fly clear", "Swing axe")
    gm.tap_faces(page, 1)
    yield "support"
    gm.tap_faces(page, 1)
    gm.accept_card(page)
    gm.cut_support(page, "West far")
    yield "ladder saving throw"
    gm.accept_card(page)
    yield "damage"
    gm.accept_card(page)
    yield "slam"
    gm.accept_card(page)
    for screen in (
        "Edit encounter",
        "Overrule",
        "Forecast",
        "Falling",
        "Rules",
        "Log",
    ):
        gm.tap_buttons(page, "Menu", screen)
        yield screen
    gm.tap_buttons(page, "Menu", "Forecast", "Each creature")
    yield "typical actions"
    gm.tap_buttons(page, "Menu", "Rules", "Every rule")
    yield "every rule"
    gm.tap_buttons(page, "Scene card")
    yield "Scene card"
    gm.tap_buttons(page, "Menu", "Edit encounter", "Advanced")
    yield "Advanced"
    gm.tap_buttons(page, "Menu", "Encounters", "Duplicate")
    gm.get_button(page, "Delete WWW").nth(1).tap()
    gm.get_button(page, "Undo delete").wait_for()
    yield "Encounters"
    gm.tap_buttons(page, "Menu")
    yield "Menu"
    gm.tap_buttons(page, "Edit encounter", "Wilhelmina")
    yield "creature"
    gm.tap_buttons(page, "Done", "Keep this party")
    page.get_by_label("Paste creatures").fill(
        f"{LONG_NAME}\nAC 15, HP 45\nTongs. +4 to hit.\n\n3 orcs"
    )
    yield "pasted"
    page.get_by_label("Paste creatures").fill("")
    gm.tap_buttons(page, "Edit this scene")
    for section in ("Basics", "Actions", "Worse"):
        gm.tap_buttons(page, section)
        yield section
    gm.tap_buttons(page, "Close", "Share")
    yield "Share"
    gm.tap_buttons(page, "For the players")
    yield "Share with players"
    gm.tap_buttons(page, "Menu", "Show players")
    yield "players"
    gm.tap_buttons(page, "Close")
    gm.cut_support(page, "East near")
    gm.cut_support(page, "East far")
    gm.tap_buttons(page, "End round")
    yield "all falling"
    gm.tap_buttons(page, "End round")
    yield "fall"
    gm.tap_buttons(page, "Undo")
    gm.toggle_own_dice(page)
    gm.tap_buttons(page, "Resolve falls")
    gm.get_button(page, "Play on").wait_for()
    yield "ending"
    gm.tap_buttons(page, "Undo")
    gm.toggle_own_dice(page)
    gm.tap_buttons(page, "Menu", "Encounters", "New encounter", "Play")
    yield "no creatures"
    gm.cut_support(page, "West near")
    yield "saving throw with no creatures"
    gm.accept_card(page)
    gm.cut_support(page, "West far")
    gm.accept_card(page)
    yield "headcount"
    gm.tap_buttons(page, "Menu", "Falling", "Start a fall")
    gm.get_button(page, "Back to the fight").wait_for()
    yield "sky"
