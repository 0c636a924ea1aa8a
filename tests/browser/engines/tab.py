"""A tab in any engine, driven by the page contract."""

import json
import time
from abc import ABC, abstractmethod

TIMEOUT_S = 90

# The centre of a control that is enabled and uncovered. WebKitGTK cannot compute accessible names.
FIND_CENTRE_JS = """(selector, name) => {
    const getName = (control) =>
        control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).textContent;
    const topmost = document.querySelector("#sheet:not([hidden])") ?? document;
    const controls = [...topmost.querySelectorAll(selector)].filter(
        (control) => getName(control).trim().startsWith(name) && !control.disabled);
    for (const control of controls) {
        control.scrollIntoView({ block: "nearest" });
        const { left, right, top, bottom } = control.getBoundingClientRect();
        const [x, y] = [left + right, top + bottom].map((sum) => Math.round(sum / 2));
        if (control.contains(document.elementFromPoint(x, y))) return { x, y };
    }
}"""


def wait_until(get_result, description):
    """Poll `get_result` until it returns a true value, and return that."""
    deadline = time.monotonic() + TIMEOUT_S
    while not (result := get_result()):
        assert time.monotonic() < deadline, f"Timed out after {TIMEOUT_S} s: {description}"
        time.sleep(0.05)
    return result


class Tab(ABC):
    @abstractmethod
    def navigate(self, url): ...

    @abstractmethod
    def reload(self): ...

    @abstractmethod
    def evaluate(self, expression):
        """Evaluate the JavaScript `expression`, which must yield a string."""

    @abstractmethod
    def perform_actions(self, actions):
        """Perform the WebDriver input `actions`."""

    @abstractmethod
    def capture_new_window(self, open_window): ...

    @abstractmethod
    def set_viewport_size(self, width, height): ...

    @abstractmethod
    def take_screenshot(self): ...

    def call_function(self, function, *args):
        return json.loads(
            self.evaluate(f"JSON.stringify(({function})(...{json.dumps(args)}) ?? null)")
        )

    def get_texts(self, selector):
        return self.call_function(
            "(s) => [...document.querySelectorAll(s)].map((e) => e.textContent)", selector
        )

    def wait_for_texts(self, selector):
        """Wait until `selector` matches, and return the text of each match."""
        return wait_until(lambda: self.get_texts(selector), selector)

    def expect_state(self, **state):
        attributes = "".join(f'[data-{name}="{value}"]' for name, value in state.items())
        self.wait_for_texts(f"html[data-ready] main{attributes}")

    def click_element(self, selector, name=""):
        self.wait_for_texts("html[data-ready]")
        centre = wait_until(
            lambda: self.call_function(FIND_CENTRE_JS, selector, name), f"{selector} {name}"
        )
        steps = [{"type": "pointerMove", "duration": 0, **centre}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform_actions([{"type": "pointer", "id": "mouse", "actions": steps}])

    def tap_buttons(self, *names):
        for name in names:
            self.click_element("button, a, [role=switch]", name)
