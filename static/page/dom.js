/** @param {string} id of an element that the page always has */
export const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const findElement = (selector) => document.querySelector(selector);

/** @param {() => unknown} callback */
export function callAfterPaint(callback) {
  // A hidden tab has no animation frames.
  if (document.hidden) setTimeout(callback);
  else requestAnimationFrame(() => setTimeout(callback));
}

/** @param {() => void} callback an optional write to web storage or the history */
export function ignoreErrors(callback) {
  try {
    callback();
  } catch {
    // Saving the encounter is what reports that storage is full or blocked.
  }
}
