// Runs before the body is parsed, and manages startup until <html> has `data-ready`.
import { isBrowserTooOld } from "./browser-support.js";
import { preloadModules, startDownloads } from "./downloads.js";
import { enableOfflineUse } from "./offline.js";
import { closePanel, openPanel, reportInterpreterLoaded, showError } from "./panel.js";
import { getAssetUrl } from "./release.js";
import { showScenePreview } from "./scene-preview.js";
import { trackStageSize } from "./stage-size.js";

const PAINT_TIMEOUT_MS = 300; // a background tab never paints

const waitForPaint = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, PAINT_TIMEOUT_MS);
  });

/** @param {unknown} error */
function reportException(error) {
  const isImportError = error instanceof TypeError && /import.* module/i.test(error.message);
  showError(isImportError ? "download" : "start");
}

/** @param {Promise<void>} bodyParsed */
async function startApp(bodyParsed) {
  const firstPaint = bodyParsed.then(waitForPaint);
  const restoreGlobals = startDownloads(firstPaint);
  addEventListener("py:progress", (event) => {
    if (event instanceof CustomEvent && event.detail === "Loaded interpreter")
      reportInterpreterLoaded();
  });
  addEventListener("snapcheck:code-download-failed", () => showError("download"));
  addEventListener("unhandledrejection", ({ reason }) => reportException(reason));

  await firstPaint;
  preloadModules("pyodide.asm.js", "core.js", "interpreter.js", "page.js");
  const pythonDone = new Promise((resolve) => addEventListener("py:done", resolve, { once: true }));
  await import(getAssetUrl("page.js"));
  await import(getAssetUrl("core.js"));
  await pythonDone;

  // PyScript logs an exception from main.py and still fires `py:done`.
  if (!("ready" in document.documentElement.dataset)) return showError("start");
  restoreGlobals();
  closePanel();
  enableOfflineUse();
}

// Unlike DOMContentLoaded, this resolves before the first frame.
/** @type {Promise<void>} */
const bodyParsed = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!document.getElementById("boot-retry")) return;
    observer.disconnect();
    resolve();
  }).observe(document, { childList: true, subtree: true });
});
showScenePreview(bodyParsed);
openPanel(bodyParsed);
trackStageSize(bodyParsed);
if (isBrowserTooOld()) {
  showError("tooOld");
} else if (typeof WebAssembly === "undefined") {
  showError("noWasm");
} else {
  startApp(bodyParsed).catch((error) => {
    console.error(error);
    reportException(error);
  });
}
