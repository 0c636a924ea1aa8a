"""The fights that the page benchmarks play, and helpers that send touch input."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from playwright.sync_api import Page

from bench.harness import launch_browser, load_page
from snapcheck.history.play_state import PlayState
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight
from snapcheck.rules.roster import distribute_creatures
from snapcheck.serialization.links import encode_link
from snapcheck.serialization.snapshot import Snapshot

FIGHT_SIZES = {10: 12, 100: 120}  # creature count -> space count
PAUSE_MS = 450  # between taps: a fast user, who does not wait for animations

SWORD, AXE, STILL, END = "Swing sword", "Swing axe", "Stand still", "End round"
ACCEPT, OWN_DICE = "[data-accept]", "My own dice"
FACES = {number: f'[data-face="{number}"]' for number in range(1, 7)}

# Finds a visible control by its name or name prefix. A name starting with "[" or "#" is a selector.
FIND_CONTROL_JS = """(name) => {
    const getName = (control) => (control.ariaLabel ?? control.textContent).trim();
    const queryVisible = (selector) => [...document.querySelectorAll(selector)]
        .filter((control) => !control.closest("[inert]") && control.checkVisibility());
    const findByName = () => {
        const all = queryVisible("button, label").filter((item) => getName(item).startsWith(name));
        return all.find((item) => getName(item) === name) ?? all[0];
    };
    const control = "[#".includes(name[0]) ? queryVisible(name)[0] : findByName();
    if (!control) throw new Error(`No visible control is named ${name}`);
    if (control.ariaDisabled === "true") throw new Error(`${name} is disabled: ${control.title}`);
    return control;
}"""
# Waits until the control is hit-testable: an intercepted touch would be timed as a very fast tap.
_LOCATE_CONTROL_JS = f"""async (name) => {{
    for (let attempt = 0; attempt < 100; attempt++) {{
        const control = ({FIND_CONTROL_JS})(name);
        control.scrollIntoView({{ block: "nearest", inline: "nearest" }});
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        const box = control.getBoundingClientRect();
        const center = [box.x + box.width / 2, box.y + box.height / 2];
        if (!control.disabled && control.contains(document.elementFromPoint(...center)))
            return center;
    }}
    throw new Error(`${{name}} is covered`);
}}"""


def build_fight_url(site_url: str, creature_count: int) -> str:
    """Return the URL of a fight in which each creature has hit points and a separate turn."""
    fight = Fight(spaces=FIGHT_SIZES[creature_count], depth=1000)
    roster = [
        Creature(n, f"Hero {n}", "party", hp=200, bonus=n % 5)
        if n % 2
        else Creature(n, f"Gnoll {n}", hp=220)
        for n in range(1, creature_count + 1)
    ]
    roster = [replace(c, is_split=True, initiative=creature_count - c.id) for c in roster]
    fight = replace(fight, creatures=distribute_creatures(fight, roster))
    return f"{site_url}#{encode_link(Snapshot(PlayState.from_fight(fight)))}"


@contextmanager
def open_fight(site_url: str, creature_count: int) -> Iterator[Page]:
    """Load that fight in a new profile, and wait until the site is cached for offline use."""
    with launch_browser() as page:
        load_page(page, build_fight_url(site_url, creature_count))
        page.wait_for_selector("[data-offline=ready]", state="attached")
        yield page


def touch_control(page: Page, name: str, pause_ms: int = PAUSE_MS) -> None:
    """Touch the control `name`, without Playwright's actionability checks, which use page CPU."""
    page.touchscreen.tap(*page.evaluate(_LOCATE_CONTROL_JS, name))
    page.wait_for_timeout(pause_ms)


def run_python(page: Page, code: str) -> object:
    """Run `code` in the page's interpreter, and return its last expression."""
    return page.evaluate(
        """async (code) => {
            const { interpreter } = await self[Symbol.for("@pyscript/core")].whenDefined("py");
            return interpreter.runPythonAsync(code);
        }""",
        code,
    )
