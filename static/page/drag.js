// Converts a tap near a space, or a token dragged to one, into a `snapcheck:position` event.
import { getElement } from "./dom.js";

const DRAGGABLE_TOKENS = "[data-space][data-action]:not([data-status=carried])";
const DRAG_THRESHOLD_PX = 10;
const MAX_TAP_DISTANCE_PX = 64; // from a position's marker

/** @type {{token: SVGElement | null, x: number, y: number, isDrag: boolean} | null} */
let gesture = null;
let wasDrag = false;

/** @param {MouseEvent} event */
const isInPicture = ({ target }) => getElement("scene").contains(/** @type {Node} */ (target));

/**
 * Emits the position nearest to the pointer, as the JSON `[creature id or null, position]`.
 * @param {MouseEvent} event
 * @param {string} [creatureId] of the dragged token
 */
function emitPosition({ clientX, clientY }, creatureId) {
  let [nearest, minDistance] = ["", creatureId ? Infinity : MAX_TAP_DISTANCE_PX];
  for (const marker of getElement("scene").querySelectorAll("[data-place]")) {
    const { x, y } = marker.getBoundingClientRect();
    const distance = Math.hypot(x - clientX, y - clientY);
    if (distance < minDistance)
      [nearest, minDistance] = [marker.getAttribute("data-place") ?? "", distance];
  }
  const detail = `[${creatureId ?? null},${nearest}]`;
  if (nearest) document.dispatchEvent(new CustomEvent("snapcheck:position", { detail }));
}

addEventListener("pointerdown", (event) => {
  wasDrag = false;
  const target = /** @type {Element} */ (event.target);
  const token = /** @type {SVGElement | null} */ (target.closest(DRAGGABLE_TOKENS));
  gesture = token && { token, x: event.clientX, y: event.clientY, isDrag: false };
});

addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!gesture?.token) return;
  const [deltaX, deltaY] = [clientX - gesture.x, clientY - gesture.y];
  gesture.isDrag ||= Math.hypot(deltaX, deltaY) > DRAG_THRESHOLD_PX;
  const svg = gesture.token.ownerSVGElement;
  if (!(gesture.isDrag && svg)) return;
  const scale = svg.viewBox.baseVal.width / svg.getBoundingClientRect().width;
  gesture.token.style.translate = `${deltaX * scale}px ${deltaY * scale}px`;
});

for (const eventType of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(eventType, (event) => {
    const { token, isDrag } = gesture ?? {};
    gesture = null;
    if (!(token && isDrag)) return;
    wasDrag = true;
    token.style.translate = "";
    const dropTarget = document.elementFromPoint(event.clientX, event.clientY);
    if (eventType === "pointerup" && dropTarget?.closest("#stage"))
      emitPosition(event, token.dataset.arg);
  });
}

addEventListener(
  "click",
  (event) => {
    if (!isInPicture(event)) return;
    if (wasDrag) event.stopImmediatePropagation();
    else if (!(/** @type {Element} */ (event.target).closest("[data-action]"))) emitPosition(event);
  },
  true,
);

// Without a handler, touch adjustment redirects a tap on a space's number to the token above it.
getElement("scene").onclick = () => {};
