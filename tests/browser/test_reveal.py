"""The order of a reveal, how a tap ends it, and its sounds."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from snapcheck.rules.fight import Options, create_default_fight
from tests.browser import gm

SOUND_MODULE = Path(__file__).parents[2] / "static/page/sound.js"
CERTAIN_SNAP = replace(create_default_fight(), momentum=7, options=Options(ceiling=False))
ALL_ON_BANK = create_default_fight().with_creatures(
    *(replace(c, position=0) for c in create_default_fight().creatures)
)
MEASURE_SOUND_JS = """async ([source, name]) => {
    const { scheduleSound } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    const sampleRate = 44100;
    const context = new OfflineAudioContext(1, 3 * sampleRate, sampleRate);
    let seed = 1;
    Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    scheduleSound(context.destination, name, 0.5);
    const samples = (await context.startRendering()).getChannelData(0);
    const levels = samples.map(Math.abs);
    const peak = levels.reduce((a, b) => Math.max(a, b));
    const [first, last] = [levels.findIndex((v) => v > 0), levels.findLastIndex((v) => v > 0.002)];
    const sumSquares = (values) => values.reduce((sum, value) => sum + value * value, 0);
    const slopes = samples.map((value, index) => value - (samples[index - 1] ?? 0));
    return {
        peak,
        start: first / sampleRate,
        seconds: (last - first) / sampleRate,
        attack: (levels.indexOf(peak) - first) / sampleRate,
        frequency: Math.sqrt(sumSquares(slopes) / sumSquares(samples)) * sampleRate / (2 * Math.PI),
    };
}"""


@pytest.fixture
def open_paused(profile, new_page, site_url):
    """A function that opens a fight, and pauses the page's clock."""

    def open_fight(fight):
        profile.clock.install()
        page = new_page(gm.create_link(site_url, fight))
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        return page

    return open_fight


def tap_centre(page, selector):
    """Tap with no wait for animation frames, which a paused clock does not deliver."""
    box = page.locator(selector).first.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_result_is_in_the_attributes_at_once_and_on_screen_in_order(open_paused):
    page = open_paused(CERTAIN_SNAP)
    tap_centre(page, "text=Swing axe")
    gm.expect_state(page, stage="initial", momentum=9, reveal="strain")
    expect(page.locator("#reveal .need")).to_be_visible()
    expect(page.locator("#layer-markers")).to_have_attribute("data-phase", "intact")
    page.clock.run_for(1100)
    expect(page.locator("#reveal .verdict")).to_be_visible()
    expect(page.locator("#layer-markers")).to_have_attribute("data-phase", "initial")
    expect(gm.get_card(page)).to_have_count(0)
    page.clock.run_for(500)
    expect(gm.get_card(page, "save")).to_be_visible()
    expect(page.locator("#caption")).to_contain_text("snaps!")
    expect(page.locator("main[data-reveal], #reveal:visible")).to_have_count(0)


@pytest.mark.parametrize("selector", ["text=Swing sword", "text=End round", "#reveal"])
def test_tap_ends_the_reveal_and_does_nothing_if_its_button_has_gone(open_paused, selector):
    page = open_paused(CERTAIN_SNAP)
    tap_centre(page, "text=Swing axe")
    tap_centre(page, selector)
    expect(gm.get_card(page, "save")).to_be_visible()
    gm.expect_state(page, momentum=9, round=1)
    expect(page.locator("#notice")).to_be_empty()


def test_tap_ends_the_reveal_and_acts_if_its_button_is_still_there(open_paused):
    page = open_paused(replace(ALL_ON_BANK, options=Options(stout=True)))  # no result has a card
    tap_centre(page, "text=Swing axe")
    gm.expect_state(page, reveal="strain")
    tap_centre(page, "text=Swing sword")
    gm.expect_state(page, momentum=4)
    expect(page.locator("main[data-reveal]")).to_have_count(0)


def test_reload_during_a_reveal_shows_the_result(new_page, site_url, wait_until_ready):
    page = new_page(gm.create_link(site_url, CERTAIN_SNAP))
    gm.tap_buttons(page, "Swing axe")
    page.reload()
    expect(gm.get_card(wait_until_ready(page), "save")).to_be_visible()
    expect(page.locator("#reveal")).to_be_empty()


@pytest.mark.parametrize(
    ("name", "seconds", "max_attack", "frequencies"),
    [
        ("creak", (0.4, 0.8), 0.5, (400, 1500)),
        ("die", (0.4, 0.6), 0.3, (1500, 5000)),
        ("crack", (0.15, 0.4), 0.1, (2000, 9000)),
        ("slam", (0.5, 0.9), 0.1, (40, 750)),
        ("wind", (1.2, 1.8), 1.0, (400, 2000)),
    ],
)
def test_sound_renders_offline(browser, name, seconds, max_attack, frequencies):
    page = browser.new_page()
    sound = page.evaluate(MEASURE_SOUND_JS, [SOUND_MODULE.read_text(), name])
    page.close()
    assert 0.1 < sound["peak"] < 1
    assert sound["start"] == pytest.approx(0.5, abs=0.01)
    assert seconds[0] < sound["seconds"] < seconds[1]
    assert sound["attack"] < max_attack
    assert frequencies[0] < sound["frequency"] < frequencies[1]


def test_sound_and_vibration_are_off_until_the_menu_turns_them_on(profile, new_page):
    profile.add_init_script("""
        window.outputs = [];
        navigator.vibrate = (pattern) => pattern.length && outputs.push("vibration");
        AudioContext.prototype.resume = async () => outputs.push("sound");
    """)
    page = new_page()
    gm.tap_buttons(page, "Swing axe", "Undo", "Menu")
    assert page.evaluate("outputs") == []
    for label in ("Sound", "Vibration"):
        page.get_by_label(label).tap()
    page.evaluate("outputs.length = 0")
    gm.tap_buttons(page, "Close", "Swing axe")
    assert page.evaluate("outputs") == ["sound", "vibration"]
