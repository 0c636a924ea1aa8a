import { encode } from "uqr";
import { callAfterPaint, findElement } from "./dom.js";

/** @type {WeakMap<Element, string>} */
const drawnTexts = new WeakMap();

/** Draws the Share screen's QR code, if it is present and has changed. */
export function updateQrCode() {
  const canvas = findElement("#qr");
  if (!(canvas instanceof HTMLCanvasElement)) return;
  // Morphing removes the `width` attribute, which clears the canvas.
  if (canvas.hasAttribute("width") && drawnTexts.get(canvas) === canvas.dataset.qr) return;
  callAfterPaint(() => drawQrCode(canvas, canvas.dataset.qr ?? ""));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} text
 */
function drawQrCode(canvas, text) {
  drawnTexts.set(canvas, text);
  const { size, data } = encode(text, { ecc: "L", border: 4 });
  const scale = Math.ceil((canvas.clientWidth * devicePixelRatio) / size) || 1;
  canvas.width = canvas.height = size * scale;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = "#000";
  for (const [y, row] of data.entries()) {
    for (const [x, isDark] of row.entries()) {
      if (isDark) context.fillRect(x * scale, y * scale, scale, scale);
    }
  }
}
