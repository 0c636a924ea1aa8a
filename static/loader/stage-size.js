// Sizes the scene to its container, and exposes that size as unitless custom properties, since
// not every browser's CSS can divide one length by another.
import { callAfterPaint, getElement } from "../page/dom.js";

/** @param {Promise<unknown>} bodyParsed */
export async function trackStageSize(bodyParsed) {
  await bodyParsed;
  const { style } = getElement("scene");
  const { dataset } = document.documentElement;
  new ResizeObserver(([{ contentRect }]) => {
    const applySize = () => {
      style.setProperty("--width", String(contentRect.width));
      style.setProperty("--height", String(contentRect.height));
    };
    // Repainting at a new scale is slow, so the card that caused the resize is painted first.
    if ("settled" in dataset) setTimeout(applySize);
    else applySize();
  }).observe(getElement("view"));
  // `data-settled` enables the view's transitions, which would otherwise play at every load.
  const enableTransitions = () => (dataset.settled = "");
  addEventListener("py:done", () => callAfterPaint(enableTransitions), { once: true });
}
