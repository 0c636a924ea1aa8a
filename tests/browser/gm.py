"""Page helpers that act as a GM does: by touch, and by accessible name."""

import re
from contextlib import contextmanager
from types import SimpleNamespace

from playwright.sync_api import expect

from snapcheck.history.play_state import PlayState
from snapcheck.serialization.links import encode_link
from snapcheck.serialization.snapshot import Snapshot

UNUSUAL_NAMES = ["Ярослава", 'D\'Arcy & "Co" #2', "🐲", "<b>Ogre</b>"]


def get_button(page, name):
    return page.get_by_role("button", name=re.compile("^" + re.escape(name).replace("/", r"\/")))


def tap_buttons(page, *names):
    for name in names:
        if name == "Copy":  # also a prefix of "Copy picture"
            page.get_by_role("button", name=name, exact=True).tap()
        else:
            get_button(page, name).tap()


def press_keys(page, *keys):
    for key in keys:
        expect(page.locator(":disabled")).to_have_count(0)
        page.keyboard.press(key)


def get_saved_names(page):
    return page.locator(".saved .title b")


def download_file(page, name):
    with page.expect_download() as download_info:
        tap_buttons(page, name)
    return download_info.value


def toggle_own_dice(page):
    page.get_by_label("My own dice").tap()


def tap_faces(page, *faces):
    for face in faces:
        page.locator(f'[data-face="{face}"]').tap()


def get_card(page, kind=None):
    return page.locator(f'[data-question="{kind}"]' if kind else "[data-question]")


def accept_card(page):
    page.locator("[data-accept]").tap()


def wait_for_reveal(page):
    expect(page.locator("main[data-reveal]")).to_have_count(0)
    return page


def accept_all_cards(page):
    while get_card(wait_for_reveal(page)).count():
        accept_card(page)


def mark_failed(page, *names):
    tap_buttons(page, *(f"Fails: {name}" for name in names))


def get_fallers(page):
    return page.locator('[data-status="falling"]')


def select_creature(page, name):
    get_button(page.get_by_role("group", name="Creatures"), f"{name},").tap()


def cut_support(page, support):
    tap_buttons(page, "Menu", "Overrule")
    page.get_by_role("button", name=re.compile(f"^(Cut|Destroy) {support}")).tap()


def paste_creatures(page, text):
    tap_buttons(page, "Menu", "Edit encounter")
    page.get_by_label("Paste creatures").fill(text)
    tap_buttons(page, "Add these", "Play")


def start_turn_order(page, **rolls):
    tap_buttons(page, "Menu", "Initiative")
    for name, number in rolls.items():
        page.get_by_label(name, exact=True).tap()
        page.keyboard.type(str(number))
    tap_buttons(page, "Roll the foes", "Start")


@contextmanager
def count_taps(page):
    """Count the block's taps, except on the keypad's digits, into the result's `count`."""
    page.evaluate("""() => {
        window.tapCount = 0;
        window.onpointerdown = ({ target }) => {
            window.tapCount += !(target.closest(".keypad") && /^\\d$/.test(target.textContent));
        };
    }""")
    taps = SimpleNamespace()
    yield taps
    taps.count = page.evaluate("window.tapCount")


def get_link(page):
    tap_buttons(page, "Share")
    url = page.get_by_label("Link", exact=True).input_value()
    tap_buttons(page, "Close")
    return url


def create_link(site_url, fight, name=""):
    return f"{site_url}#{encode_link(Snapshot(PlayState.from_fight(fight), name))}"


def get_positions(page):
    """Return each token's position by creature name, or None for one that has left the scene."""
    pairs = page.locator("[data-creature]").evaluate_all(
        "tokens => tokens.map(token => [token.dataset.creature, token.dataset.space])"
    )
    return {name: space and int(space) for name, space in pairs}


def wait_for_picture(page):
    """Wait until the scene has been resized to its container, and no transition is running."""
    page.wait_for_function(
        """(width) => {
            const [view, scene] = ["view", "scene"].map((id) => document.getElementById(id));
            const padding = Number.parseFloat(getComputedStyle(view).paddingRight);
            const availableWidth = view.clientWidth - padding;
            return innerWidth === width && Math.abs(scene.clientWidth - availableWidth) < 2
                && Math.abs(scene.clientHeight - view.clientHeight) < 2
                && scene.getAnimations({ subtree: true }).every((a) => a instanceof CSSAnimation);
        }""",
        arg=page.viewport_size["width"],
    )


def find_clipped(page, selector):
    """Return the labels of the elements matching `selector` whose top or bottom edge is hidden."""
    expect(page.locator(selector).first).to_be_visible()
    expect(page.locator(".tap-blocker, :disabled")).to_have_count(0)
    return page.locator(selector).evaluate_all("""(elements) => elements.filter((element) => {
        const { x, top, bottom, width } = element.getBoundingClientRect();
        const isAt = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
        return !(isAt(top + 3) && isAt(bottom - 3));
    }).map((element) => element.ariaLabel || element.textContent)""")


def expect_state(page, **state):
    for name, value in state.items():
        expect(page.locator("main")).to_have_attribute(f"data-{name}", str(value))


def expect_notice(page, text):
    expect(page.locator("#notice")).to_contain_text(text)


def get_log(page):
    return page.locator("#log").text_content()


def play_to_ladder(page):
    """Play to the ladder stage by snapping both west ropes. Own dice must be on."""
    tap_buttons(page, "Swing axe")
    tap_faces(page, 2, 1)
    accept_card(page)
    tap_buttons(page, "Swing axe")
    tap_faces(page, 1, 1)
    accept_all_cards(page)
