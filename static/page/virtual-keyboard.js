// An on-screen keyboard covers the page without resizing it, and the browser pans only enough
// to show the focused field. This keeps the field's submit button visible as well.
import { findElement } from "./dom.js";

const MIN_KEYBOARD_HEIGHT_PX = 100; // anything shorter is a toolbar
const MIN_SCREEN_HEIGHT_PX = 220; // for a screen's header, footer and one field
const root = document.documentElement;
let cardOffset = 0;

const isKeyboardOpen = () => "keyboard" in root.dataset;

export function scrollFieldIntoView() {
  const field = document.activeElement;
  if (isKeyboardOpen() && field?.matches("input, textarea"))
    field.scrollIntoView({ block: "nearest" });
}

function fitToViewport() {
  const { height, offsetTop, scale } = /** @type {VisualViewport} */ (visualViewport);
  const coveredHeight = (findElement("main")?.clientHeight ?? 0) - height;
  if (coveredHeight < MIN_KEYBOARD_HEIGHT_PX || Math.abs(scale - 1) > 0.01) {
    delete root.dataset.keyboard; // pinch zoom also shrinks the viewport, and is ignored
    cardOffset = 0;
    return;
  }
  cardOffset = computeCardOffset(offsetTop, offsetTop + height);
  root.dataset.keyboard = height < MIN_SCREEN_HEIGHT_PX ? "cramped" : "up";
  root.style.setProperty("--keyboard-inset-top", `${offsetTop}px`);
  root.style.setProperty("--keyboard-inset-bottom", `${coveredHeight - offsetTop}px`);
  root.style.setProperty("--card-offset", `${cardOffset}px`);
}

/**
 * Returns the upward offset that shows the bottom of the focused field's card, limited so that
 * the field stays below `top`.
 * @type {(top: number, bottom: number) => number}
 */
function computeCardOffset(top, bottom) {
  const field = document.activeElement;
  const card = field?.closest("[data-question]");
  if (!(field && card)) return 0;
  const overflow = card.getBoundingClientRect().bottom - bottom;
  return Math.max(0, cardOffset + Math.min(overflow, field.getBoundingClientRect().top - top));
}

function fitAndScroll() {
  fitToViewport();
  scrollFieldIntoView();
}

visualViewport?.addEventListener("resize", fitAndScroll);
visualViewport?.addEventListener("scroll", fitToViewport);
addEventListener("focusin", () => isKeyboardOpen() && fitAndScroll());
