// Rasterizes the picture to a PNG, using the page's own styles.
import { findElement } from "./dom.js";

const [WIDTH_PX, HEIGHT_PX] = [1200, 750];

/** @param {string} markup */
async function renderPng(markup) {
  const container = document.createElement("div");
  const style = `font-family:var(--sans);--width:${WIDTH_PX};--height:${HEIGHT_PX}`;
  container.innerHTML = `<div id="view"><div id="scene" style="${style}">${markup}</div></div>`;
  container.prepend(/** @type {Element} */ (findElement("head > style")).cloneNode(true));
  const xhtml = new XMLSerializer().serializeToString(container);
  const size = `width="${WIDTH_PX}" height="${HEIGHT_PX}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${xhtml}`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(`${svg}</foreignObject></svg>`)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(WIDTH_PX, HEIGHT_PX);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/**
 * Safari allows a clipboard write only during the gesture, so the item holds a promise of the PNG.
 * @param {string} markup
 */
export async function copyPicture(markup) {
  await navigator.clipboard.write([new ClipboardItem({ "image/png": renderPng(markup) })]);
}
