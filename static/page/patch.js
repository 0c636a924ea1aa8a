// Patches the DOM with the markup that Python has rendered.
import { Idiomorph } from "idiomorph";
import { callAfterPaint, findElement, getElement, ignoreErrors } from "./dom.js";
import { blockRepeatTap, disableButtonsBriefly } from "./double-tap.js";
import { recordOpener, updateFocus } from "./focus.js";
import { updateQrCode } from "./qr.js";
import { endReveal, isRevealing, startReveal } from "./reveal.js";

const PREVIEW_DELAY_MS = 1800; // longer than the animations
// What a reveal does not hold back: the result in <main>'s attributes, and messages.
const IMMEDIATE_KEYS = /^(data-(momentum|round|stage|turn)|announcement|notice)$/;
const MORPH_OPTIONS = {
  callbacks: {
    /** @type {(oldNode: Node, newNode: Node) => boolean} */
    beforeNodeMorphed(oldNode, newNode) {
      // `data-keeps-contents` updates only the class, so that the deck falls in its last pose.
      if (!(newNode instanceof HTMLElement && "keepsContents" in newNode.dataset)) {
        return !oldNode.isEqualNode(newNode);
      }
      /** @type {Element} */ (oldNode).className = newNode.className;
      return false;
    },
  },
};

/** @type {Record<string, string>} */
let pendingScenery = {};
/** @type {number | undefined} */
let previewTimer;

/** @typedef {Record<"attributes" | "patches" | "scenery", Record<string, string>>} Changes */

/** @type {Changes} what a reveal is holding back */
const held = { attributes: {}, patches: {}, scenery: {} };

/**
 * @param {Record<string, string>} attributes of <main>; an empty one is removed
 * @param {Record<string, string>} patches markup by element id
 * @param {Record<string, string>} scenery the same, for layers that can be patched one frame later
 * @param {string} [scene] replaces the whole picture
 */
export function patchPage(attributes, patches, scenery, scene) {
  const { reveal, ...others } = patches;
  if (reveal || scene !== undefined) endReveal();
  if (reveal) {
    getElement("reveal").replaceWith(parseMarkup(reveal));
    if (scene === undefined)
      startReveal(
        () => releaseChanges(/^layer-/),
        () => releaseChanges(/./),
      );
  }
  if (!isRevealing()) return applyChanges({ attributes, patches: others, scenery }, scene);
  // A layer may change between a patch and scenery, and only its latest markup counts.
  for (const id in scenery) delete held.patches[id];
  for (const id in others) delete held.scenery[id];
  Object.assign(held.attributes, attributes);
  Object.assign(held.patches, others);
  Object.assign(held.scenery, scenery);
  releaseChanges(IMMEDIATE_KEYS);
}

/** @param {RegExp} keyPattern selects the held attributes and element ids to apply */
function releaseChanges(keyPattern) {
  /** @param {Record<string, string>} values */
  const takeMatches = (values) => {
    const matches = Object.entries(values).filter(([key]) => keyPattern.test(key));
    for (const [key] of matches) delete values[key];
    return Object.fromEntries(matches);
  };
  const [attributes, patches, scenery] = Object.values(held).map(takeMatches);
  applyChanges({ attributes, patches, scenery });
}

/**
 * @param {Changes} changes
 * @param {string} [scene]
 */
function applyChanges({ attributes, patches, scenery }, scene) {
  const active = /** @type {HTMLElement} */ (document.activeElement);
  recordOpener(active);
  const pairs = Object.entries(patches).map(([id, markup]) => [
    getElement(id),
    parseMarkup(markup),
  ]);
  // Removing the focused element forces a layout, which is cheap only before the DOM changes.
  if (
    pairs.some(([oldNode, newNode]) => shouldReplace(oldNode, newNode) && oldNode.contains(active))
  )
    active.blur();
  for (const [oldNode, newNode] of pairs) {
    if (shouldReplace(oldNode, newNode)) oldNode.replaceWith(newNode);
    else Idiomorph.morph(oldNode, newNode, MORPH_OPTIONS);
    if (newNode.dataset.question && newNode.isConnected) disableButtonsBriefly(newNode);
  }
  if (scene !== undefined) getElement("scene").innerHTML = scene;
  pendingScenery = scene === undefined ? { ...pendingScenery, ...scenery } : {};
  for (const id in patches) delete pendingScenery[id];
  if (Object.keys(scenery).length) callAfterPaint(patchScenery);
  const main = /** @type {HTMLElement} */ (findElement("main"));
  for (const [name, value] of Object.entries(attributes)) {
    if (value) main.setAttribute(name, value);
    else main.removeAttribute(name);
  }
  if (updateFocus()) blockRepeatTap();
  updateQrCode();
}

// Repainting the deck is slow, so this runs after the card has been painted.
function patchScenery() {
  for (const [id, markup] of Object.entries(pendingScenery)) {
    Idiomorph.morph(getElement(id), parseMarkup(markup), MORPH_OPTIONS);
  }
  pendingScenery = {};
}

/** @param {string} markup */
function parseMarkup(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return /** @type {HTMLElement} */ (template.content.firstElementChild);
}

/**
 * Whether `newNode` is a different card or screen, where replacing is faster than MORPH_OPTIONS.
 * @type {(oldNode: HTMLElement, newNode: HTMLElement) => boolean}
 */
const shouldReplace = (oldNode, newNode) => oldNode.dataset.focus !== newNode.dataset.focus;

/** Schedules storing the picture, which the loader shows at the next start. */
export function schedulePreviewSave() {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(savePreview, PREVIEW_DELAY_MS);
}

function savePreview() {
  clearTimeout(previewTimer);
  previewTimer = undefined;
  patchScenery();
  ignoreErrors(() =>
    localStorage.setItem("snapcheck:scene-preview", getElement("scene").innerHTML),
  );
}

addEventListener("visibilitychange", () => previewTimer && savePreview());
