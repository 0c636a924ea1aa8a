// The loader for `make dev`: no prefetching, no service worker, and unmodified PyScript.
import { trackStageSize } from "../loader/stage-size.js";

/** @param {string} path */
const importModule = (path) => import(new URL(path, location.href).href);

addEventListener("DOMContentLoaded", async () => {
  trackStageSize(Promise.resolve());
  await importModule("assets/page.js");
  await importModule("pyscript/core.js");
});
