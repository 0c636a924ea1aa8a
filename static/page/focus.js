// Moves the focus as cards and screens open and close, and scrolls the roster.
import { callAfterPaint, findElement, getElement } from "./dom.js";
import { scrollFieldIntoView } from "./virtual-keyboard.js";

let focusKey = "";
/** @type {DOMStringMap | null} of the control to refocus when a card or screen closes */
let opener = null;
/** @type {Record<string, string>} by selector: the ids of the chips that it last matched */
const chipIds = {};
let isUsingKeyboard = false;

addEventListener("keydown", () => (isUsingKeyboard = true), true);
addEventListener("pointerdown", () => (isUsingKeyboard = false), true);

// A field's `data-reveals` is the id of an element, such as a preview, to keep in view on input.
addEventListener("input", ({ target }) => {
  const { reveals } = /** @type {HTMLElement} */ (target).dataset;
  if (!reveals) return;
  callAfterPaint(() => {
    getElement(reveals)?.scrollIntoView({ block: "nearest" });
    scrollFieldIntoView(); // the field has priority if both do not fit
  });
});

/** @param {HTMLElement} active */
export function recordOpener(active) {
  if (!focusKey && active.dataset.action) opener = { ...active.dataset };
}

/** Focuses the topmost card or screen after the next paint. Returns whether that has changed. */
export function updateFocus() {
  scrollRoster();
  const topmost = findElement("#sheet[data-focus]") ?? findElement("[data-focus]");
  const key = topmost ? `${topmost.id} ${topmost.dataset.focus}` : "";
  if (key === focusKey) return false;
  focusKey = key;
  callAfterPaint(() => focusKey === key && moveFocus(topmost)); // focusing forces a layout
  return true;
}

/** Scrolls to the chips whose turn has started, that were just unfolded, or that were selected. */
function scrollRoster() {
  if (findElement("main[data-dock=card]")) return; // it is hidden, and is scrolled afterwards
  for (const selector of ["[data-order=now]", "[aria-expanded=true] + *", "[aria-pressed=true]"]) {
    const chips = [...document.querySelectorAll(`#chips > ${selector}`)];
    const ids = chips.map((chip) => chip.id).join();
    const added = chips.filter((chip) => !chipIds[selector]?.split(",").includes(chip.id));
    chipIds[selector] = ids;
    for (const chip of added.length ? [added[added.length - 1], added[0]] : []) {
      requestAnimationFrame(() => chip.scrollIntoView({ block: "nearest", inline: "nearest" }));
    }
  }
}

/** @param {HTMLElement | null} topmost */
function moveFocus(topmost) {
  topmost?.querySelector("[data-sought]")?.scrollIntoView({ block: "center" });
  if (topmost?.contains(document.activeElement)) return;
  const controls = [...getElement("play").querySelectorAll("button")];
  const openerButton = controls.find(
    ({ dataset }) => dataset.action === opener?.action && dataset.arg === opener?.arg,
  );
  (topmost ?? openerButton ?? controls.at(-1))?.focus({
    preventScroll: true,
    focusVisible: isUsingKeyboard,
  });
}
