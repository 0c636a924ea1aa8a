// Debounces double taps. An invisible overlay intercepts the second tap, so that it reaches neither
// the same control nor one that has moved there, unless the control has `data-repeats`.
const DEBOUNCE_MS = 250;
const LONG_DEBOUNCE_MS = 500; // in play, and where a second tap would reach another row
const TAP_RADIUS_PX = 22; // the greatest distance from the first tap to the second

/** @type {DOMRect | null} the area to block once the current click has been handled */
let pendingArea = null;
/** @type {DOMRect | null} the same for a repeatable control, blocked only by `blockRepeatTap` */
let repeatableArea = null;
/** @type {number | undefined} */
let enableTimer;
/** @type {{control: Element, action: string | null, x: number, y: number, isLong: boolean}} */
let lastTap;

addEventListener(
  "click",
  ({ detail, target, clientX: x, clientY: y }) => {
    repeatableArea = null;
    const control = /** @type {Element} */ (target).closest("[data-action]");
    if (!(detail && control)) return; // `detail` is 0 for a click by keyboard
    lastTap = {
      control,
      action: control.getAttribute("data-action"),
      x,
      y,
      isLong: !!control.closest("li, #play"),
    };
    const box = control.getBoundingClientRect();
    const left = Math.min(box.left, x - TAP_RADIUS_PX);
    const top = Math.min(box.top, y - TAP_RADIUS_PX);
    const right = Math.max(box.right, x + TAP_RADIUS_PX);
    const bottom = Math.max(box.bottom, y + TAP_RADIUS_PX);
    const area = new DOMRect(left, top, right - left, bottom - top);
    if (!control.hasAttribute("data-repeats")) pendingArea = area;
    else if (!control.closest("#controls")) repeatableArea = area; // Undo and Redo never move
  },
  true,
);

// This runs after Python's listener, so that its duration does not shorten the debounce.
addEventListener("click", () => {
  if (pendingArea) blockArea(pendingArea);
  pendingArea = repeatableArea = null;
});

/** Debounces the current tap if its control, though repeatable, has been replaced. */
export function blockRepeatTap() {
  if (!lastTap?.control.isConnected) pendingArea ??= repeatableArea;
}

/** @param {DOMRect} area */
function blockArea({ x, y, width, height }) {
  const overlay = document.body.appendChild(document.createElement("div"));
  overlay.className = "tap-blocker";
  overlay.onclick = () => {}; // or touch adjustment would redirect the tap to the nearest button
  overlay.style.cssText = `translate:${x}px ${y}px;width:${width}px;height:${height}px`;
  const tap = lastTap;
  setTimeout(() => {
    const isSameAction = (/** @type {Element} */ element) =>
      element.getAttribute("data-action") === tap.action;
    if (tap.isLong || document.elementsFromPoint(tap.x, tap.y).some(isSameAction)) {
      setTimeout(() => overlay.remove(), LONG_DEBOUNCE_MS - DEBOUNCE_MS);
    } else {
      overlay.remove();
    }
  }, DEBOUNCE_MS);
}

/** @param {HTMLElement} card a new card, which must not get input meant for the previous one */
export function disableButtonsBriefly(card) {
  clearTimeout(enableTimer);
  const buttons = card.querySelectorAll("button");
  for (const button of buttons) button.disabled = true;
  enableTimer = setTimeout(() => {
    for (const button of buttons) button.disabled = false;
  }, DEBOUNCE_MS);
}
